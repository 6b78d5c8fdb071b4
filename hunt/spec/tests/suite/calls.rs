//! Specs with `call` lines, whose inputs are JSON.

use crate::{small_cases, spec};
use gridproof_spec::{Argument, Element, Interface, Nodes, Spec};
use serde_json::Value;
use std::collections::HashSet;

const SEARCH: &str = "call search(nums[n], target)
where
  1 <= n <= 5000
  -10^4 <= nums, target <= 10^4
  distinct nums";

const CACHE: &str = "new LRUCache(capacity)
repeat q: one of
  call get(key)
  call put(key, value)
  call clear()
where
  1 <= capacity <= 3000
  1 <= q <= 10^4
  0 <= key, value <= 10^4";

const TREE: &str = "call f(root[n] as tree)\nwhere\n0 <= n <= 1000\n-100 <= root <= 100";

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn shrunk(spec: &Spec, fails: impl Fn(&[Value]) -> bool) -> String {
    let fails = |input: &gridproof_spec::Input| fails(&json_lines(input.text()));
    let found = small_cases(spec, 1, 2000).skip(100).find(fails).expect("a failing case");
    found.shrink(fails).text().to_owned()
}

#[test]
fn each_form_of_argument_reads_and_prints_as_in_the_test_case_box() {
    let forms = [
        (
            "x, ok, c",
            "decimals(x) = 2\n-5 <= x <= 5\nok in {true, false}\nc in [a-z]",
            "-0.50\ntrue\n\"q\"\n",
        ),
        ("s", "s in [ -~]{0,9}", "\" \\\"a\\\\ \"\n"),
        ("words[n]", "0 <= n <= 5\nwords in [a-z]{0,3}", "[\"ab\",\"\"]\n"),
        ("words[n]", "1 <= n, m <= 5\nwords[i] in [a-z]{m}", "[\"ab\",\"cd\"]\n"),
        (
            "words[]",
            "1 <= words.length <= 2\n3 <= words[i].length <= 4\nwords in [a-z]+",
            "[\"abc\"]\n",
        ),
        ("grid[n][m]", "0 <= n, m, grid <= 5", "[[1,2],[3,4],[5,0]]\n"),
        ("grid[n][m]", "0 <= n, m, grid <= 5", "[[],[]]\n"),
        ("grid[n][m]", "0 <= n, grid <= 5\n1 <= m <= 5", "[]\n"),
        ("board[n][n]", "1 <= n <= 5\nboard in {\"0\", \"1\"}", "[[\"1\",\"0\"],[\"0\",\"0\"]]\n"),
        (
            "maps[n][m] as strings",
            "2 <= n, m <= 5\nmaps in [.#S]\ncount(maps, 'S') = 1",
            "[\"S.#\",\"...\"]\n",
        ),
        ("edges[n-1] of (u, v), n", "1 <= n <= 9\ntree (u, v) on 0..n-1", "[[0,1],[2,1]]\n3\n"),
        (
            "logs[n] of (name, time)",
            "1 <= n, time <= 9\nname in [a-z]+\nlen(name) <= 3",
            "[[\"ab\",7]]\n",
        ),
        ("point of (x, y)", "0 <= x <= y <= 9", "[1,2]\n"),
        ("pairs[2*n]", "1 <= n, pairs <= 9", "[1,2,3,4]\n"),
        (
            "lists[k][] as list",
            "0 <= k, lists, len(lists[i]) <= 5\nsorted lists",
            "[[1,4],[],[2]]\n",
        ),
        ("rows[n][]", "1 <= n, rows <= 5\nlen(rows[i]) = i", "[[2],[3,4]]\n"),
        ("root[n] as tree", "0 <= n, root <= 9", "[1,null,2,3]\n"),
        ("root[n] as tree", "0 <= n, root <= 9", "[]\n"),
        ("root[n] as bst, p", "1 <= n, root <= 9\np in root", "[4,2,7,1,3]\n7\n"),
    ];
    for (arguments, rules, text) in forms {
        let spec = spec(&format!("call f({arguments})\nwhere\n{rules}"));
        let read = spec.read(text).unwrap_or_else(|error| panic!("{arguments}: {error}"));
        assert_eq!(read.text(), text);
        for case in small_cases(&spec, 1, 100) {
            assert_eq!(json_lines(case.text()).len(), text.lines().count());
            assert_eq!(spec.read(case.text()).unwrap(), case);
        }
    }
}

#[test]
fn blanks_line_ends_and_final_nulls_are_forgiven() {
    let read = spec(SEARCH).read("\u{feff} [4, 5,6 ]\r\n\r\n5").unwrap();
    assert_eq!(read.text(), "[4,5,6]\n5\n");
    assert_eq!(spec(TREE).read("[1,2,null,null,null]").unwrap().text(), "[1,2]\n");
}

#[test]
fn a_wrong_input_gets_its_line_and_its_cause() {
    let square = "call f(n, G[n][n])\nwhere\n1 <= n, G <= 9";
    let search_tree = "call f(root[n] as bst)\nwhere\n1 <= n, root <= 9";
    for (source, text, line, cause) in [
        (SEARCH, "[1,1]\n1", 1, "breaks `distinct nums`"),
        (SEARCH, "[]\n1", 1, "n = 0, which breaks"),
        (SEARCH, "[1]\n99999", 2, "target = 99999, which breaks"),
        (SEARCH, "[1]", 1, "arguments is 1 here, and 2 for `search`"),
        (SEARCH, "[1.5]\n1", 1, "expected an integer for `nums`"),
        (SEARCH, "[1]\ntarget = 1", 2, "expected one JSON value"),
        (square, "2\n[[1,2],[3]]", 2, "length 1, where `G[n][n]` (line 1 of the spec) calls for 2"),
        (TREE, "[1,null,null,2]", 1, "has no parent"),
        (search_tree, "[2,3,1]", 1, "less than the one before"),
        (CACHE, "[\"LRUCache\",\"get\",\"peek\"]\n[[1],[1],[]]", 1, "no call of `peek`"),
        (CACHE, "[\"get\"]\n[[1]]", 1, "expected a call of `LRUCache`"),
        (CACHE, "[\"LRUCache\",\"get\"]\n[[1]]", 2, "a list of arguments for each"),
    ] {
        let error = spec(source).read(text).expect_err(text);
        assert!(error.line() == line && error.cause().contains(cause), "{error}");
    }
}

#[test]
fn a_wrong_call_gets_its_cause() {
    for (text, cause) in [
        ("call f(x)\ncall g(y)", "start with one line `new"),
        ("N\ncall f(x)", "has no other lines"),
        ("call f(x)\nN", "expected a call"),
        ("call f(root as tree)", "write the number of nodes"),
        ("call f(a[n])\nwhere\na[a.length - 1] = 0", "the last value or the one before"),
        ("call f(a[n + m])", "cannot tell two sizes"),
        ("call f(a[n])\nwhere\n1 <= a <= 5", "`n` has no upper bound"),
    ] {
        let error = Spec::parse(text).expect_err(text);
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn the_interface_names_each_call_and_argument() {
    let source = "call f(root[n] as tree, words[n], edges[n] of (u, v), x)
        where\n1 <= n, root, u, v, x <= 9\nwords in [a-z]\ndecimals(x) = 1";
    let Some(Interface::Function(call)) = spec(source).interface().cloned() else { panic!() };
    let argument =
        |name: &str, depth, element, nodes| Argument { name: name.into(), depth, element, nodes };
    assert_eq!(
        call.arguments,
        [
            argument("root", 1, Element::Integer, Some(Nodes::Tree)),
            argument("words", 1, Element::String, None),
            argument("edges", 2, Element::Integer, None),
            argument("x", 0, Element::Real, None),
        ]
    );
    let Some(Interface::Class { constructor, methods }) = spec(CACHE).interface().cloned() else {
        panic!()
    };
    let names: Vec<_> =
        methods.iter().map(|method| (&*method.name, method.arguments.len())).collect();
    assert_eq!(
        (&*constructor.name, names),
        ("LRUCache", vec![("get", 1), ("put", 2), ("clear", 0)])
    );
    assert_eq!(spec("x\nwhere\nx = 1").interface(), None);
}

#[test]
fn every_shape_of_a_small_tree_is_generated() {
    let spec = spec("call f(root[n] as tree)\nwhere\n0 <= n <= 4\nroot = 1");
    let shapes: HashSet<_> = small_cases(&spec, 1, 3000).collect();
    // The Catalan numbers.
    assert_eq!(shapes.len(), 1 + 1 + 2 + 5 + 14);
}

#[test]
fn a_path_of_many_nodes_needs_no_deep_stack() {
    let spec = spec("call f(root[n] as tree)\nwhere\n1 <= n <= 10^5\nroot = 1");
    let path = format!("[1{}]\n", ",null,1".repeat(99_999));
    assert!(spec.read(&path).unwrap().text() == path);
}

#[test]
fn calls_shrink() {
    let is_found = |lines: &[Value]| lines[0].as_array().unwrap()[1..].contains(&lines[1]);
    assert!(["[0,1]\n1\n", "[1,0]\n0\n"].contains(&&*shrunk(&spec(SEARCH), is_found)));
    let has_no_left_child = |lines: &[Value]| lines[0].get(1) == Some(&Value::Null);
    assert_eq!(shrunk(&spec(TREE), has_no_left_child), "[0,null,0]\n");
    let gets_after_put = |lines: &[Value]| lines[0].to_string().contains("\"put\",\"get\"");
    assert_eq!(
        shrunk(&spec(CACHE), gets_after_put),
        "[\"LRUCache\",\"put\",\"get\"]\n[[1],[0,0],[0]]\n"
    );
}
