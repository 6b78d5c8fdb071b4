// 재귀. Halves its way down, since Node's stack is small.
const count = (n) => (n < 2 ? n : count(n >> 1) + count(n - (n >> 1)));
console.log(count(Number(require("fs").readFileSync("/dev/stdin", "utf8"))));
