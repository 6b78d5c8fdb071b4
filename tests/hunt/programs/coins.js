const [, ...board] = require("fs").readFileSync("/dev/stdin").toString().trim().split("\n");
const STEPS = [[-1, 0], [1, 0], [0, -1], [0, 1]];

function push([r, c], [dr, dc]) {
  const cell = board[r + dr]?.[c + dc];
  if (cell === undefined) return null;
  return cell === "#" ? [r, c] : [r + dr, c + dc];
}

function fewestPresses() {
  let frontier = [board.flatMap((row, r) => [...row].flatMap((cell, c) => (cell === "o" ? [[r, c]] : [])))];
  const seen = new Set([String(frontier[0])]);
  for (let presses = 1; presses <= 10; presses++) {
    const next = [];
    for (const coins of frontier) {
      for (const step of STEPS) {
        const moved = coins.map((coin) => push(coin, step));
        const fallen = moved.filter((coin) => coin === null).length;
        if (fallen === 1) return presses;
        if (fallen === 2 || seen.has(String(moved))) continue;
        seen.add(String(moved));
        next.push(moved);
      }
    }
    frontier = next;
  }
  return -1;
}

console.log(fewestPresses());
