// Reads a function's arguments as JSON, and prints its answer. This stands above the source.
/* eslint-disable no-unused-vars -- the calls that use these names come below the source. */

// region TreeNode
class TreeNode {
  /** @param {any} val @param {TreeNode | null} left @param {TreeNode | null} right */
  constructor(val = 0, left = null, right = null) {
    this.val = val;
    this.left = left;
    this.right = right;
  }
}
// endregion
// region ListNode
class ListNode {
  /** @param {any} val @param {ListNode | null} next */
  constructor(val = 0, next = null) {
    this.val = val;
    this.next = next;
  }
}
// endregion

const gridproof = {
  // Opened by path and not as descriptor 0, so that a source that reads it too still finds it unread.
  input: require("fs").readFileSync("/dev/stdin", "utf8"),

  /** @returns {any[]} */
  read() {
    return this.input.split("\n").filter((line) => line.trim()).map((line) => JSON.parse(line));
  },

  /**
   * @param {any} value
   * @param {string} missing What `null` is written as: among nodes, it is the empty tree or list.
   * @returns {string}
   */
  json(value, missing = "null") {
    if (value === null) return missing;
    if (value === undefined) return "null";
    if (typeof value === "string") return JSON.stringify(value);
    if (typeof value !== "object") return String(value);
    // region trees
    if ("left" in value) return this.json(this.levels(value));
    // endregion
    // region lists
    if ("val" in value) return this.json(this.values(value));
    // endregion
    if (!(Symbol.iterator in value)) return JSON.stringify(value);
    return `[${Array.from(value, (element) => this.json(element, missing))}]`;
  },

  /** @param {string} answer */
  print(answer) {
    process.stdout.write(`\ngridproof answer: ${answer}\n`);
  },

  /**
   * Prints the answer, once a function that is `async` has it.
   * @param {unknown} returned
   * @param {(value: unknown) => string} toJson
   */
  finish(returned, toJson) {
    if (returned instanceof Promise) returned.then((value) => this.print(toJson(value)));
    else this.print(toJson(returned));
  },

  // region trees
  /** @param {any[]} values @param {number} depth @returns {unknown} */
  tree(values, depth) {
    if (depth > 0) return values.map((inner) => this.tree(inner, depth - 1));
    const nodes = values.map((value) => (value === null ? null : new TreeNode(value)));
    let child = 1;
    for (const node of nodes) {
      if (node === null) continue;
      node.left = nodes[child++] ?? null;
      node.right = nodes[child++] ?? null;
    }
    return nodes[0] ?? null;
  },

  /** @param {TreeNode} root */
  levels(root) {
    const values = [];
    const seen = new Set();
    /** @type {(TreeNode | null)[]} */
    let level = [root];
    for (let depth = 0; level.length > 0; depth++) {
      // Subtrees may be shared, but only a cycle gives more levels than there are nodes.
      if (depth > seen.size) throw new Error("the tree that was returned has a cycle");
      for (const node of level) {
        values.push(node ? node.val : null);
        if (node) seen.add(node);
      }
      level = level.flatMap((node) => (node ? [node.left, node.right] : []));
    }
    while (values.at(-1) === null) values.pop();
    return values;
  },
  // endregion

  // region lists
  /** @param {any[]} values @param {number} depth @returns {unknown} */
  list(values, depth) {
    if (depth > 0) return values.map((inner) => this.list(inner, depth - 1));
    const nodes = values.map((value) => new ListNode(value));
    nodes.forEach((node, index) => (node.next = nodes[index + 1] ?? null));
    return nodes[0] ?? null;
  },

  /** @param {ListNode | null} node */
  values(node) {
    const seen = new Set();
    for (; node; node = node.next) {
      if (seen.has(node)) throw new Error("the list that was returned has a cycle");
      seen.add(node);
    }
    return Array.from(seen, (each) => each.val);
  },
  // endregion
};
