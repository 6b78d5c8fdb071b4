//! Solutions that are functions, as LeetCode and Programmers take them.

use crate::support::{Fixture, can_build};

const SPEC: &str = "call depth(root[n] as tree)\nwhere\n  0 <= n <= 20\n  0 <= root <= 9\n";
const BRUTE: &str = "class Solution:
    def depth(self, root: Optional[TreeNode]) -> float:
        print('thinking')
        return root and 1.0 + max(self.depth(root.left), self.depth(root.right)) or 0";

/// A fixture with the problem of a tree's depth, and that source.
fn fixture(name: &str, text: &str) -> Option<Fixture> {
    let fixture = Fixture::with(name, text).filter(|_| can_build("brute.py"))?;
    fixture.write("input.spec", SPEC);
    fixture.write("brute.py", BRUTE);
    Some(fixture)
}

#[test]
fn a_finding_is_the_text_of_the_test_case_box_and_shows_what_was_printed() {
    let wrong =
        "const depth = (t) => { console.log('at', t?.val); return t ? 1 + depth(t.left) : 0; }";
    let Some(fixture) = fixture("a.js", wrong) else { return };
    let failure = fixture.hunt("a.js --cases 200 --json").failure();
    assert_eq!(failure["input"], "[0,null,0]\n");
    assert_eq!((&failure["expected"], &failure["got"]), (&"2.0".into(), &"1".into()));
    fixture.hunt("a.js --cases 200").expect(1, &["not judged:\n    at 0\n    at undefined"]);

    fixture
        .write("a.js", &wrong.replace("depth(t.left)", "Math.max(depth(t.left), depth(t.right))"));
    fixture.hunt("a.js --cases 50").expect(0, &["Nothing found"]);

    // A judge that has trees as deep as this lets a solution recurse through them.
    fixture.write("input.spec", &SPEC.replace("20", "30000"));
    fixture.write("path", &format!("[0{}]", ",null,0".repeat(29_999)));
    fixture.hunt("a.js --input path").expect(0, &["Right"]);
}

#[test]
fn real_answers_may_differ_a_little_unless_the_tolerance_is_zero() {
    let nearly = BRUTE.replace("1.0 +", "1.000001 +");
    let Some(fixture) = fixture("a.py", &nearly) else { return };
    fixture.hunt("a.py --cases 20").expect(0, &["Nothing found"]);
    fixture.hunt("a.py --cases 20 --tolerance 0").expect(1, &["Wrong answer"]);
}

#[test]
fn errors_carry_the_line_numbers_of_the_source() {
    let crash = "class Solution:\n    def depth(self, root):\n        return root.val";
    let Some(fixture) = fixture("a.py", crash) else { return };
    let failure = fixture.hunt("a.py --cases 20 --json").failure();
    let stderr = failure["stderr"].as_str().unwrap();
    assert!(stderr.contains("\"a.py\", line 3, in depth"), "{stderr}");
    assert!(!stderr.contains("gridproof_"), "{stderr}");

    fixture.write("a.py", &crash.replace("root.val", "1 +"));
    fixture.hunt("a.py").expect(3, &["\"a.py\", line 3\n"]);
}

#[test]
fn a_source_that_does_not_fit_the_spec_gets_the_call_to_write() {
    let source = "class Solution { public: int depth(vector<int>& nums, int k) { return k; } };";
    let Some(fixture) = fixture("a.cpp", source) else { return };
    let call = "\n    call depth(nums[n], k)";
    fixture.hunt("a.cpp").expect(3, &["a.cpp: `depth` does not fit", "takes 2 arguments", call]);

    fixture.write("a.go", "func depth(root *TreeNode) int { return 0 }");
    fixture.hunt("a.go").expect(3, &["a.go: ", "but not in Go"]);

    fixture.write("input.spec", "n\nwhere\n  1 <= n <= 9\n");
    fixture.hunt("a.cpp").expect(3, &["a.cpp: it is a function", call]);
}

#[test]
fn a_class_is_checked_on_its_calls_in_any_order_of_the_answer() {
    let right = "class Bag:
    def __init__(self): self.items = []
    def add(self, x): self.items.append(x)
    def all(self): return self.items";
    let Some(fixture) = Fixture::with("brute.py", right) else { return };
    let calls = "new Bag()\nrepeat q: one of\n  call add(x)\n  call all()\n";
    fixture.write("input.spec", &format!("{calls}where\n  1 <= q <= 9\n  1 <= x <= 9\n"));
    fixture.write("a.py", &right.replace("append(x)", "insert(0, x)"));
    let failure = fixture.hunt("a.py --cases 300 --json").failure();
    let names = failure["input"].as_str().unwrap().lines().next();
    assert_eq!(names, Some(r#"["Bag","add","add","all"]"#));
    fixture.hunt("a.py --cases 100 --any-order=deep").expect(0, &["Nothing found"]);
}

#[test]
fn carts_calls_solution_and_judges_only_what_it_returns() {
    let source = "def solution(maze):\n    print(0)\n    return len(maze[0]) - 1\n";
    let Some(fixture) = Fixture::with("a.py", source) else { return };
    fixture.write("board", "[[1,3],[2,4]]");
    fixture.hunt("carts a.py --board board").expect(0, &["Right"]);
}
