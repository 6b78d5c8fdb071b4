// The queues that LeetCode gives JavaScript, with the methods of the datastructures-js packages.
/* eslint-disable no-unused-vars -- the source uses them. */

// region PriorityQueue MinPriorityQueue MaxPriorityQueue
/** @typedef {(a: any, b: any) => number} Compare */
/** @typedef {(element: any) => any} Priority */

/** A binary heap. An element for which `compare(element, other)` is negative leaves first. */
class GridproofHeap {
  /** @type {any[]} */
  #elements = [];
  #compare;

  /** @param {Compare | {compare: Compare}} compare @param {any[]} elements */
  constructor(compare, elements = []) {
    this.#compare = typeof compare === "function" ? compare : compare.compare;
    for (const element of elements) this.enqueue(element);
  }

  /** @param {any} element */
  enqueue(element) {
    const heap = this.#elements;
    let place = heap.length;
    while (place > 0 && this.#compare(heap[(place - 1) >> 1], element) > 0) {
      heap[place] = heap[(place - 1) >> 1];
      place = (place - 1) >> 1;
    }
    heap[place] = element;
    return this;
  }

  dequeue() {
    const heap = this.#elements;
    const first = this.front();
    const last = heap.pop();
    let place = 0;
    for (let child = 1; child < heap.length; child = 2 * place + 1) {
      if (child + 1 < heap.length && this.#compare(heap[child], heap[child + 1]) > 0) child++;
      if (!(this.#compare(last, heap[child]) > 0)) break;
      heap[place] = heap[child];
      place = child;
    }
    if (heap.length > 0) heap[place] = last;
    return first;
  }

  /** @param {any} element */
  push(element) { return this.enqueue(element); }
  pop() { return this.dequeue(); }
  front() { return this.#elements[0] ?? null; }
  back() { return this.toArray().at(-1) ?? null; }
  size() { return this.#elements.length; }
  isEmpty() { return this.#elements.length === 0; }
  clear() { this.#elements = []; }
  toArray() { return [...this.#elements].sort(this.#compare); }

  /** @param {number} sign @param {Priority | {compare: Compare}} priority @returns {Compare} */
  static order(sign, priority = (element) => element) {
    if (typeof priority !== "function") return priority.compare;
    return (a, b) => (priority(a) < priority(b) ? -sign : priority(a) > priority(b) ? sign : 0);
  }
}
// endregion
// region PriorityQueue
class PriorityQueue extends GridproofHeap {}
// endregion
// region MinPriorityQueue
class MinPriorityQueue extends GridproofHeap {
  /** @param {Priority} [priority] */
  constructor(priority) { super(GridproofHeap.order(1, priority)); }
}
// endregion
// region MaxPriorityQueue
class MaxPriorityQueue extends GridproofHeap {
  /** @param {Priority} [priority] */
  constructor(priority) { super(GridproofHeap.order(-1, priority)); }
}
// endregion

// region Queue Deque
/** Elements by their place, which runs from `#start` to just before `#end`. */
class GridproofDeque {
  /** @type {Map<number, any>} */
  #elements = new Map();
  #start = 0;
  #end = 0;

  /** @param {any[]} elements */
  constructor(elements = []) {
    for (const element of elements) this.pushBack(element);
  }

  /** @param {number} place */
  #take(place) {
    const element = this.#elements.get(place);
    this.#elements.delete(place);
    return element;
  }

  /** @param {any} element */
  pushBack(element) { this.#elements.set(this.#end++, element); return this; }
  /** @param {any} element */
  pushFront(element) { this.#elements.set(--this.#start, element); return this; }
  popBack() { return this.isEmpty() ? null : this.#take(--this.#end); }
  popFront() { return this.isEmpty() ? null : this.#take(this.#start++); }
  front() { return this.#elements.get(this.#start) ?? null; }
  back() { return this.#elements.get(this.#end - 1) ?? null; }
  size() { return this.#elements.size; }
  isEmpty() { return this.#elements.size === 0; }
  clear() { this.#elements.clear(); this.#start = this.#end; }
  toArray() { return Array.from({ length: this.size() }, (_, i) => this.#elements.get(this.#start + i)); }
}
// endregion
// region Deque
class Deque extends GridproofDeque {}
// endregion
// region Queue
class Queue extends GridproofDeque {
  /** @param {any} element */
  enqueue(element) { return this.pushBack(element); }
  /** @param {any} element */
  push(element) { return this.pushBack(element); }
  dequeue() { return this.popFront(); }
  pop() { return this.popFront(); }
}
// endregion
