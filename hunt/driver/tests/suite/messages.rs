//! What is said of a source that cannot be called as the spec asks.

use std::path::Path;

use gridproof_driver::{call_to_write, drive};

use crate::interface;

#[test]
fn a_signature_that_does_not_fit_gets_the_call_to_write() {
    for (name, source, calls, said) in [
        (
            "a.cpp",
            "class Solution { public: int f(vector<vector<int>>& g, int n) { return 0; } };",
            "f(int[], int)",
            "its `g` is `vector<vector<int>>&`, and the argument `x` is a list of integers; \
             call f(g[m][k], n)",
        ),
        (
            "a.java",
            "class Solution { int f(TreeNode root) {} }",
            "f(int[])",
            "call f(root[n] as tree)",
        ),
        ("a.java", "class Solution { int f(int a) {} }", "f(real)", "`x` is a real number"),
        (
            "a.py",
            "def f(a, b=1): return a",
            "f(int, int, int)",
            "takes 1 argument, and is passed 3",
        ),
        ("a.py", "class Solution:\n def g(self, s: str): return 1", "f(int)", "no function `f(x)`"),
        (
            "a.js",
            "/** @param {string[]} w\n */ var f = function (w) {};",
            "f(string)",
            "call f(w[n])",
        ),
        (
            "a.js",
            "class Q { constructor(k) {} pop() {} }",
            "Q(int); push(int)",
            "no method `push(x)`",
        ),
        ("a.cpp", "struct Q { void pop() {} };", "Q(int); pop()", "no constructor `Q(x)`"),
        ("a.py", "def f(root: 'Optional[Node]') -> int: return 1", "f(tree)", "the judge's `Node`"),
        ("a.py", "def f(root) -> 'Node': return root", "f(tree)", "the judge's `Node`"),
        ("a.js", "/** @param {_Node} r\n */ var f = (r) => 1;", "f(tree)", "the judge's `_Node`"),
        ("a.py", "def f(a, r: 'TreeNode'): return 1", "f(int, int)", "call f(a, r[n] as tree)"),
        ("a.go", "func f(x int) int {}", "f(int)", "but not in Go"),
        ("a.rs", "fn f(x: i32) {}", "f(int)", "but not in Rust"),
        ("a.rs", "impl Solution { fn f(x: i32) {} }", "f(int)", "but not in Rust"),
    ] {
        let error = drive(Path::new(name), source, &interface(calls)).unwrap_err();
        let error = format!("{error}; {}", error.spec_lines.as_deref().unwrap_or_default());
        assert!(error.contains(said), "{error}");
    }
}

#[test]
fn a_function_with_a_spec_of_lines_gets_the_call_to_write() {
    for (name, source, lines) in [
        ("a.py", "def solution(a, b):\n  return a\nprint(solution(1, 2))", "call solution(a, b)"),
        (
            "a.cpp",
            "class Solution { void dfs(int u) {} public: int f(vector<int>& nums, ListNode* l) {} };",
            "call f(nums[n], l[m] as list)",
        ),
        (
            "a.java",
            "class Node { Node() {} } class Cache { Cache(int size) {} int get(int key) {} }",
            "new Cache(size)\nrepeat q: one of\n  call get(key)",
        ),
        ("a.js", "/** @param {number[]} a\n */\nvar f = function (a) {};", "call f(a[n])"),
    ] {
        assert_eq!(call_to_write(Path::new(name), source).as_deref(), Some(lines));
    }
}

#[test]
fn a_whole_program_is_left_alone() {
    for (name, source) in [
        ("a.py", "def solution():\n  print(input())\nsolution()"),
        ("a.py", "def twice(x):\n  return 2 * x\nprint(twice(1))"),
        ("a.py", "from helpers import run\ndef twice(x):\n  return 2 * x\nrun(twice)"),
        ("a.py", ""),
        ("a.cpp", "void solution() {} int main() {}"),
        ("a.java", "class Solution { public static void main(String[] a) {} }"),
        ("a.js", "function f(x) {} f(require('fs').readFileSync(0));"),
    ] {
        assert_eq!(call_to_write(Path::new(name), source), None, "{source}");
        let driven = drive(Path::new(name), source, &interface("solution(int[][])"));
        assert!(matches!(driven, Ok(None)), "{source}");
    }
}

#[test]
fn no_prefix_of_a_source_makes_a_panic() {
    let source = "class Solution: {\n def f(self, 가: 'a') -> é: return \"é\"\n\
        int f(int 가[], A<b>= c) : x{1}, y(2) { /* é */ } var f = (é) => { f = é => 1 } } )";
    for name in ["a.cpp", "a.java", "a.js", "a.py", "a.rs"] {
        for (end, _) in source.char_indices().step_by(2) {
            let driven = drive(Path::new(name), &source[..end], &interface("f(int)"));
            assert!(driven.ok().flatten().is_none_or(|it| it.text.contains("gridproof answer")));
            call_to_write(Path::new(name), &source[..end]);
        }
    }
}
