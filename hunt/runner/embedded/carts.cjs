// Calls `solution(maze)` in the file that the first argument names, as the judge of `carts` does.
"use strict";

const fs = require("node:fs");
const { pathToFileURL } = require("node:url");

async function main() {
  // Reading at a position leaves standard input unread, for a source that reads it too.
  const buffer = Buffer.alloc(4096);
  const length = fs.readSync(0, buffer, 0, buffer.length, 0);
  const maze = JSON.parse(buffer.toString("utf8", 0, length));

  const path = process.argv[2];
  const exported = path.endsWith(".mjs") ? await import(pathToFileURL(path).href) : require(path);
  /** @type {(maze: number[][]) => unknown} */
  const solution = Reflect.get(globalThis, "solution") ?? exported.solution ?? exported;
  const answer = await solution(maze);
  const text = typeof answer === "string" ? JSON.stringify(answer) : String(answer);
  fs.writeFileSync(String(process.env.GRIDPROOF_ANSWER), text);
  process.exit(0);
}

main();
