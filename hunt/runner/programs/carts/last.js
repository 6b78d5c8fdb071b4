let calls = 0;

const solution = (maze) => {
  console.log("debug:", maze);
  return ++calls * 100 + maze.length * 10 + maze.at(-1).at(-1);
};

console.log(solution([[1, 2], [3, 4]]));
if (require.main === module) process.exit(1);
