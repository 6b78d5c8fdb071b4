//! Writes the program: a head, the source, and a tail that makes the calls.
//!
//! What does not depend on the signature is in `embedded/`, as files that a linter can read.

mod cpp;
mod grid;
mod java;
mod javascript;
mod python;
mod script;

use gridproof_spec::Nodes;

use crate::{
    Driven, LineMap,
    code::{Code, Replacement},
    language::Language,
    outline::Outline,
    plan::{CallPlan, Callee},
};

/// The classes that LeetCode adds to one language or another. Each has a region of its name.
const LIBRARY: &str = "Pair PriorityQueue MinPriorityQueue MaxPriorityQueue Queue Deque \
    SortedDict SortedList SortedSet";

/// What a language's driver adds to a source.
struct Additions {
    /// The text above the source.
    head: String,
    edits: Vec<Replacement>,
    /// The text below the source.
    tail: String,
}

pub fn program(code: &Code, outline: &Outline, plan: &CallPlan) -> Driven {
    let regions = Regions::needed(code, outline, plan);
    let Additions { head, edits, tail } = match code.language {
        Language::C => grid::c(),
        Language::Cpp => cpp::additions(plan, &regions),
        Language::Java => java::additions(code, plan, &regions),
        Language::JavaScript { is_module } => {
            javascript::additions(code, plan, &regions, is_module)
        }
        Language::Python => python::additions(code, plan, &regions),
        Language::Rust => grid::rust(code, plan),
    };
    let source = code.edited(edits);
    let is_javascript = matches!(code.language, Language::JavaScript { .. });
    Driven {
        flags: if is_javascript && plan.is_for_leetcode() {
            &[javascript::DEEP_STACK]
        } else {
            &[]
        },
        lines: LineMap { above: head.matches('\n').count(), count: source.lines().count() },
        // The blank line ends a last line that a backslash would continue.
        text: format!("{head}{source}\n\n{tail}"),
    }
}

/// The optional parts of an embedded file that a program needs. Each lies between the comments
/// `region NAME` and `endregion`.
struct Regions(Vec<&'static str>);

impl Regions {
    fn needed(code: &Code, outline: &Outline, plan: &CallPlan) -> Self {
        let words = code.words();
        let mut names = Vec::new();
        for (nodes, class, conversion) in
            [(Nodes::Tree, "TreeNode", "trees"), (Nodes::List, "ListNode", "lists")]
        {
            let is_declared = |callee: &&Callee| callee.function.returns.contains(class);
            let is_own = outline.defines(class);
            // A source's own class of that name may be something else, such as a trie.
            let is_judges = words.contains(class) && !is_own;
            if plan.passes(nodes) || plan.callees().iter().any(is_declared) || is_judges {
                names.push(conversion);
                if !is_own {
                    names.push(class);
                }
            }
        }
        if plan.is_for_leetcode() {
            let is_missing = |name: &&str| {
                let import_pattern =
                    format!(r"\b(import|const|let|var)\b[^;=\n]*\b{name}\b\s*([,;}}=]|from)");
                words.contains(name) && !outline.defines(name) && !code.has(&import_pattern)
            };
            names.extend(LIBRARY.split(' ').filter(is_missing));
        }
        if matches!(plan, CallPlan::Class { .. }) {
            names.push("class");
        }
        Self(names)
    }

    fn has_nodes(&self) -> bool {
        self.0.contains(&"trees") || self.0.contains(&"lists")
    }

    /// `file` without the regions that are not needed. A region with several names is kept if any
    /// of them is needed.
    fn select(&self, file: &str) -> String {
        let mut selected = String::new();
        let mut is_needed = true;
        for line in file.split_inclusive('\n') {
            let comment = line.trim().trim_start_matches(['/', '#']);
            if let Some(names) = comment.strip_prefix(" region ") {
                is_needed = names.split(' ').any(|name| self.0.contains(&name));
            } else if comment == " endregion" {
                is_needed = true;
            } else if is_needed {
                selected += line;
            }
        }
        selected
    }
}
