//! Solutions that are functions, as LeetCode and Programmers take them.

use crate::support::{Desk, can_build};

const SPEC: &str = "call depth(root[n] as tree)\nwhere\n  0 <= n <= 20\n  0 <= root <= 9\n";
const BRUTE: &str = "class Solution:
    def depth(self, root: Optional[TreeNode]) -> float:
        print('thinking')
        return root and 1.0 + max(self.depth(root.left), self.depth(root.right)) or 0";

/// A desk with the problem of a tree's depth, and that source.
fn desk(name: &str, text: &str) -> Option<Desk> {
    let desk = Desk::with(name, text).filter(|_| can_build("brute.py"))?;
    desk.write("input.spec", SPEC);
    desk.write("brute.py", BRUTE);
    Some(desk)
}

#[test]
fn a_finding_is_the_text_of_the_test_case_box_and_shows_what_was_printed() {
    let wrong =
        "const depth = (t) => { console.log('at', t?.val); return t ? 1 + depth(t.left) : 0; }";
    let Some(desk) = desk("a.js", wrong) else { return };
    let failure = desk.hunt("a.js --cases 200 --json").failure();
    assert_eq!(failure["input"], "[0,null,0]\n");
    assert_eq!((&failure["expected"], &failure["got"]), (&"2.0".into(), &"1".into()));
    desk.hunt("a.js --cases 200").expect(1, &["not judged:\n    at 0\n    at undefined"]);

    desk.write("a.js", &wrong.replace("depth(t.left)", "Math.max(depth(t.left), depth(t.right))"));
    desk.hunt("a.js --cases 50").expect(0, &["Nothing found"]);

    // A judge that has trees as deep as this lets a solution recurse through them.
    desk.write("input.spec", &SPEC.replace("20", "30000"));
    desk.write("path", &format!("[0{}]", ",null,0".repeat(29_999)));
    desk.hunt("a.js --input path").expect(0, &["Right"]);
}

#[test]
fn real_answers_may_differ_a_little_unless_the_tolerance_is_zero() {
    let nearly = BRUTE.replace("1.0 +", "1.000001 +");
    let Some(desk) = desk("a.py", &nearly) else { return };
    desk.hunt("a.py --cases 20").expect(0, &["Nothing found"]);
    desk.hunt("a.py --cases 20 --tolerance 0").expect(1, &["Wrong answer"]);
}

#[test]
fn errors_carry_the_line_numbers_of_the_source() {
    let crash = "class Solution:\n    def depth(self, root):\n        return root.val";
    let Some(desk) = desk("a.py", crash) else { return };
    let failure = desk.hunt("a.py --cases 20 --json").failure();
    let stderr = failure["stderr"].as_str().unwrap();
    assert!(stderr.contains("\"a.py\", line 3, in depth"), "{stderr}");
    assert!(!stderr.contains("gridproof_"), "{stderr}");

    desk.write("a.py", &crash.replace("root.val", "1 +"));
    desk.hunt("a.py").expect(3, &["\"a.py\", line 3\n"]);
}

#[test]
fn a_source_that_does_not_fit_the_spec_gets_the_call_to_write() {
    let source = "class Solution { public: int depth(vector<int>& nums, int k) { return k; } };";
    let Some(desk) = desk("a.cpp", source) else { return };
    let call = "\n    call depth(nums[n], k)";
    desk.hunt("a.cpp").expect(3, &["a.cpp: `depth` does not fit", "takes 2 arguments", call]);

    desk.write("a.go", "func depth(root *TreeNode) int { return 0 }");
    desk.hunt("a.go").expect(3, &["a.go: ", "but not in Go"]);

    desk.write("input.spec", "n\nwhere\n  1 <= n <= 9\n");
    desk.hunt("a.cpp").expect(3, &["a.cpp: it is a function", call]);
}

#[test]
fn a_class_is_checked_on_its_calls_in_any_order_of_the_answer() {
    let right = "class Bag:
    def __init__(self): self.items = []
    def add(self, x): self.items.append(x)
    def all(self): return self.items";
    let Some(desk) = Desk::with("brute.py", right) else { return };
    let calls = "new Bag()\nrepeat q: one of\n  call add(x)\n  call all()\n";
    desk.write("input.spec", &format!("{calls}where\n  1 <= q <= 9\n  1 <= x <= 9\n"));
    desk.write("a.py", &right.replace("append(x)", "insert(0, x)"));
    let failure = desk.hunt("a.py --cases 300 --json").failure();
    let names = failure["input"].as_str().unwrap().lines().next();
    assert_eq!(names, Some(r#"["Bag","add","add","all"]"#));
    desk.hunt("a.py --cases 100 --any-order=deep").expect(0, &["Nothing found"]);
}

#[test]
fn carts_calls_solution_and_judges_only_what_it_returns() {
    let source = "def solution(maze):\n    print(0)\n    return len(maze[0]) - 1\n";
    let Some(desk) = Desk::with("a.py", source) else { return };
    desk.write("board", "[[1,3],[2,4]]");
    desk.hunt("carts a.py --board board").expect(0, &["Right"]);
}
