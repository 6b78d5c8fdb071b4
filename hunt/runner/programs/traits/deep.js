// 깊은 재귀. Reads one file on the judge's machine, and another at home.
const fs = require("fs");
const read = (path) => Number(fs.readFileSync(path, "utf8"));
const count = (n) => (n === 0 ? 0 : 1 + count(n - 1));
console.log(count(Math.min(read("/dev/stdin"), read(__dirname + "/input.txt"))));
