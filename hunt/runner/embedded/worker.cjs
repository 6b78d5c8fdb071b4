// Runs one script many times in a warm Node. src/process/worker.rs describes the protocol.
//
// The script is a function, as each CommonJS module is, so its variables are new in each run. It gets
// stand-ins for `require`, `process` and `console`. If it asks them for anything that they lack, the
// worker kills itself, and the script gets fresh processes from then on.
"use strict";

const { Console } = require("node:console");
const fs = require("node:fs");
const path = require("node:path");
const { Readable, Writable } = require("node:stream");
const util = require("node:util");
const vm = require("node:vm");

const SCRIPT = path.resolve(process.argv[2]);
/** Modules that keep nothing from one run to the next. */
const SHARED = ["assert", "os", "path", "readline", "readline/promises", "util"];
const EXIT = Symbol("exit");
const STDIN = fs.openSync(String(process.env.GRIDPROOF_STDIN), "r");
const STDOUT = fs.openSync(String(process.env.GRIDPROOF_STDOUT), "a");
const STDERR = fs.openSync(String(process.env.GRIDPROOF_STDERR), "a");

/** @returns {never} */
function giveUp() {
  for (;;) process.kill(process.pid, "SIGKILL");
}

/** A stand-in with only these members. To use another, or to set any but `exitCode`, gives up.
 * @type {<T extends object>(members: T) => T} */
const only = (members) =>
  new Proxy(members, {
    get: (target, name) => (name in target || name === "__esModule" ? Reflect.get(target, name) : giveUp()),
    set: (target, name, value) => (name === "exitCode" ? Reflect.set(target, name, value) : giveUp()),
  });

/** One run: its input, what it has printed, and how it ended. */
class Run {
  /** @param {string[]} words */
  constructor(words) {
    this.began = process.cpuUsage();
    const input = Buffer.allocUnsafe(fs.fstatSync(STDIN).size);
    this.unread = input.subarray(0, fs.readSync(STDIN, input, 0, input.length, 0));
    this.printed = "";
    /** @type {number | undefined} */
    this.status = undefined;
    /** @type {Function[]} */
    this.onExit = [];
    /** @type {Map<string, unknown>} */
    this.made = new Map();
    this.process = this.makeProcess(words);
  }

  /** Most scripts need few of the stand-ins, so each is made when it is first asked for.
   * @type {<T>(name: string, make: () => T) => T} */
  once(name, make) {
    if (!this.made.has(name)) this.made.set(name, make());
    return /** @type {never} */ (this.made.get(name));
  }

  /** @type {(length?: number) => Buffer} */
  read(length = this.unread.length) {
    const bytes = this.unread.subarray(0, length);
    this.unread = this.unread.subarray(length);
    return bytes;
  }

  /** @type {(file: number, data: string | Uint8Array) => void} */
  write(file, data) {
    if (this.status !== undefined) return;
    if (file === STDOUT && typeof data === "string" && this.printed.length < 65536) {
      this.printed += data;
    } else {
      this.flush();
      fs.writeFileSync(file, data);
    }
  }

  flush() {
    if (this.printed) fs.writeFileSync(STDOUT, this.printed);
    this.printed = "";
  }

  /** @param {number} file */
  stream(file) {
    /** @type {(chunk: Buffer, encoding: string, done: () => void) => void} */
    const write = (chunk, _encoding, done) => {
      this.write(file, chunk);
      done();
    };
    return this.once(`stream ${file}`, () => Object.assign(new Writable({ write }), { fd: file === STDOUT ? 1 : 2 }));
  }

  /** @param {number} status */
  end(status) {
    for (const listener of this.onExit.splice(0)) listener(status);
    this.status ??= status & 0xff;
  }

  /** @param {string[]} words */
  makeProcess(words) {
    const run = this;
    const readAll = () => Readable.from([run.read()], { objectMode: false });
    return only({
      argv: [process.execPath, SCRIPT, ...words],
      env: process.env,
      exitCode: 0,
      hrtime: process.hrtime,
      nextTick: process.nextTick,
      platform: process.platform,
      get stdin() { return run.once("stdin", () => Object.assign(readAll(), { fd: 0 })); },
      get stdout() { return run.stream(STDOUT); },
      get stderr() { return run.stream(STDERR); },
      /** @type {(event: string, listener: Function) => unknown} */
      on: (event, listener) => (event === "exit" ? run.onExit.push(listener) : giveUp()),
      /** @type {(status?: number) => never} */
      exit(status) {
        run.end(status ?? run.process.exitCode);
        throw EXIT;
      },
    });
  }

  makeConsole() {
    const whole = () => this.once("console", () => new Console(this.stream(STDOUT), this.stream(STDERR)));
    /** @type {(...values: unknown[]) => void} */
    const log = (...values) => this.write(STDOUT, util.format(...values) + "\n");
    return new Proxy({ log }, { get: (own, name) => Reflect.get(name in own ? own : whole(), name) });
  }

  makeFs() {
    /** @type {(file: unknown, data: string | Uint8Array, ...rest: unknown[]) => number} */
    const write = (file, data, ...rest) => {
      if (rest.length > 0 || ![1, 2, "/dev/stdout"].some((it) => it === file)) giveUp();
      this.write(file === 2 ? STDERR : STDOUT, data);
      return Buffer.byteLength(data);
    };
    return only({
      existsSync: fs.existsSync,
      /** @type {(file: string | number, options?: BufferEncoding) => string | Buffer} */
      readFileSync: (file, options) => {
        // To open the file again is to read it from its start.
        if (file === "/dev/stdin") return fs.readFileSync(String(process.env.GRIDPROOF_STDIN), options);
        if (file !== 0) return fs.readFileSync(file, options);
        const encoding = typeof options === "string" ? options : Object(options).encoding;
        return encoding ? this.read().toString(encoding) : this.read();
      },
      /** @type {(file: number, to: Uint8Array, at?: number, length?: number, position?: unknown) => number} */
      readSync: (file, to, at = 0, length = to.length - at, position = null) => {
        if (file !== 0 || position !== null || typeof at !== "number") giveUp();
        return this.read(length).copy(to, at);
      },
      writeFileSync: write,
      writeSync: write,
    });
  }

  /** @param {string} specifier */
  require(specifier) {
    const name = specifier.replace(/^node:/, "");
    if (name === "fs") return this.once("fs", () => this.makeFs());
    if (name === "process") return this.process;
    return SHARED.includes(name) ? require(name) : giveUp();
  }
}

const request = Buffer.alloc(1 << 16);

/** Waits for a request, and returns its arguments. */
function awaitRequest() {
  let have = 0;
  while (have < 4 || have < 4 + request.readUInt32BE(0)) {
    const more = fs.readSync(0, request, have, request.length - have, null);
    if (more === 0) giveUp();
    have += more;
  }
  return request.toString("utf8", 4, have).split("\0").slice(0, -1);
}

// The outer function lets the script declare a `process` or a `console` of its own.
const text = fs.readFileSync(SCRIPT, "utf8").replace(/^#!/, "//");
const wrapped = `(process, console) => function (exports, require, module, __filename, __dirname) {${text}\n}`;
const script = vm.runInThisContext(wrapped, { filename: SCRIPT });
const globals = new Set(Object.keys(globalThis));
/** @type {Run} */
let run;

function start() {
  const started = (run = new Run(awaitRequest()));
  const main = { exports: {} };
  const load = Object.assign(started.require.bind(started), { main });
  script(started.process, started.makeConsole()).call(main.exports, main.exports, load, main, SCRIPT, path.dirname(SCRIPT));
}

process.on("uncaughtException", (/** @type {unknown} */ thrown) => {
  if (thrown === EXIT) return;
  run.write(STDERR, util.inspect(thrown) + "\n");
  run.end(1);
});

// As for a script of its own, the run is over when nothing is left to do.
process.on("beforeExit", () => {
  run.end(run.process.exitCode);
  run.flush();
  // An assignment to an undeclared name makes a global.
  for (const name of Object.keys(globalThis)) {
    if (!globals.has(name)) Reflect.deleteProperty(globalThis, name);
  }
  const used = process.resourceUsage();
  const micros = used.userCPUTime + used.systemCPUTime - run.began.user - run.began.system;
  fs.writeSync(1, `${Number(run.status) << 8} ${Math.max(0, micros)} ${used.maxRSS}\n`);
  setImmediate(start);
});

fs.writeSync(1, "0\n");
setImmediate(start);
