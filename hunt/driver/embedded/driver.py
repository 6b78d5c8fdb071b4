"""Reads a function's arguments as JSON, and prints its answer. This stands above the source."""

from __future__ import annotations

import json
import sys

# region annotations
from typing import Any

# endregion
# region SortedDict SortedList SortedSet
try:
    from sortedcontainers import SortedDict, SortedList, SortedSet  # type: ignore # noqa: F401
except ImportError:
    # With the input still unread, exit code 127 says that the program could not start.
    print("It needs a package of the judge's: pip install sortedcontainers", file=sys.stderr)
    sys.exit(127)
# endregion

gridproof_input = sys.stdin.read()
# The source may give these names to things of its own.
gridproof_loads = json.loads
gridproof_write = sys.stdout.write


def gridproof_read() -> list[Any]:
    return [gridproof_loads(line) for line in gridproof_input.split("\n") if line.strip()]


def gridproof_plain(value: Any) -> Any:
    """What stands for a value that JSON has no form for."""
    # region trees
    if hasattr(value, "left"):
        return gridproof_levels(value)
    # endregion
    # region lists
    if hasattr(value, "next"):
        return gridproof_values(value)
    # endregion
    if hasattr(value, "tolist"):
        return value.tolist()
    return [*value] if hasattr(value, "__iter__") else float(value)


gridproof_json = json.JSONEncoder(
    ensure_ascii=False, separators=(",", ":"), default=gridproof_plain
).encode


def gridproof_print(answer: str) -> None:
    gridproof_write("\ngridproof answer: " + answer + "\n")


# region trees lists
def gridproof_nodes(value: Any) -> Any:
    """Among nodes, None is the empty tree or list."""
    if isinstance(value, list):
        return [gridproof_nodes(element) for element in value]
    return [] if value is None else value


# endregion
# region TreeNode
class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val = val
        self.left = left
        self.right = right


# endregion
# region trees
def gridproof_tree(values: list[Any], depth: int) -> Any:
    if depth > 0:
        return [gridproof_tree(inner, depth - 1) for inner in values]
    nodes = [None if value is None else TreeNode(value) for value in values]
    children = iter(nodes[1:])
    for node in nodes:
        if node is not None:
            node.left = next(children, None)
            node.right = next(children, None)
    return nodes[0] if nodes else None


def gridproof_levels(root: Any) -> list[Any]:
    values: list[Any] = []
    seen: set[int] = set()
    level = [root]
    depth = 0
    while level:
        values += [None if node is None else node.val for node in level]
        nodes = [node for node in level if node is not None]
        seen.update(map(id, nodes))
        # Subtrees may be shared, but only a cycle gives more levels than there are nodes.
        if depth > len(seen):
            raise ValueError("the tree that was returned has a cycle")
        level = [child for node in nodes for child in (node.left, node.right)]
        depth += 1
    while values and values[-1] is None:
        values.pop()
    return values


# endregion
# region ListNode
class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val = val
        self.next = next


# endregion
# region lists
def gridproof_list(values: list[Any], depth: int) -> Any:
    if depth > 0:
        return [gridproof_list(inner, depth - 1) for inner in values]
    head = None
    for value in values[::-1]:
        node = ListNode(value)
        node.next = head
        head = node
    return head


def gridproof_values(node: Any) -> list[Any]:
    values, seen = [], set()
    while node is not None:
        if id(node) in seen:
            raise ValueError("the list that was returned has a cycle")
        seen.add(id(node))
        values.append(node.val)
        node = node.next
    return values


# endregion
