//! The driver of Python.

use std::collections::HashSet;

use super::{
    Additions, Regions,
    script::{Returns, conversions},
};
use crate::{
    code::{Code, words},
    plan::{CallPlan, Callee},
};

const DRIVER: &str = include_str!("../../embedded/driver.py");

/// The modules whose every name LeetCode imports, in its order, with the names that solutions use.
/// A module is imported only for a source that has one of these, since imports take most of the
/// time of a small case.
const MODULES: &str = include_str!("../../embedded/modules.txt");

/// LeetCode raises the limit so far that a solution may recurse once for each value.
const RECURSION_LIMIT: u32 = 550_000;

pub fn additions(code: &Code, plan: &CallPlan, regions: &Regions) -> Additions {
    let mut head = regions.select(DRIVER);
    if plan.is_for_leetcode() {
        head += &implicit_imports(code);
    }
    if code.has(r"(?m)^\S.*\b(input\s*\(|stdin\b)") {
        // The source also reads the input at its top level, to try the function out.
        head += "import io\nsys.stdin = io.TextIOWrapper(io.BytesIO(gridproof_input.encode()))\n";
    }

    let tail = match plan {
        CallPlan::Function(callee) => function(callee, regions),
        CallPlan::Class { constructor, methods } => class(constructor, methods, regions),
    };

    // The source's own top-level calls of the function are turned off, since they could change its
    // global variables.
    let name = regex_lite::escape(&plan.callees()[0].call.name);
    let trial = format!(r"(?m)^()(print\s*\(.*\b)?(Solution\(\)\.)?{name}\s*\(");
    let mut edits = code.replacements(&trial, "0 and ");
    edits.extend(code.replacements(r"(?m)^if\b[ (]*()__name__\s*==", "0 and "));
    // An import from `__future__` must come first in a file, where the driver has its own.
    edits.extend(code.replacements(r"(?m)^(from +__future__ +import [\w, ]+)", "pass"));
    Additions { head, edits, tail }
}

fn function(callee: &Callee, regions: &Regions) -> String {
    let mut lines = vec!["gridproof_arguments = gridproof_read()".to_owned()];
    lines.extend(conversions(callee, "gridproof_arguments", "gridproof_"));
    let function = &callee.function;
    let classes: Vec<&str> = function.owners.iter().map(|class| class.name.as_str()).collect();
    let object = if classes.is_empty() { String::new() } else { classes.join(".") + "()." };
    let call = format!("{object}{}(*gridproof_arguments)", function.name);
    let answer = match callee.call.arguments.first() {
        Some(first) if function.returns_nothing() => {
            lines.push(call);
            let returns = if first.nodes.is_some() { Returns::Nodes } else { Returns::Plain };
            answer("gridproof_arguments[0]", returns)
        }
        _ => answer(&call, Returns::of(callee, regions.has_nodes())),
    };
    lines.push(format!("gridproof_print(gridproof_json({answer}))\n"));
    lines.join("\n")
}

fn class(constructor: &Callee, methods: &[Callee], regions: &Regions) -> String {
    let mut lines = vec!["gridproof_names, gridproof_lists = gridproof_read()".to_owned()];
    lines.extend(conversions(constructor, "gridproof_lists[0]", "gridproof_"));
    lines.push(format!("gridproof_object = {}(*gridproof_lists[0])", constructor.call.name));
    lines.push("gridproof_calls = zip(gridproof_names[1:], gridproof_lists[1:])".into());
    lines.push("gridproof_answers = ['null']".into());
    lines.push("for gridproof_name, gridproof_arguments in gridproof_calls:".into());
    for method in methods {
        let name = &method.call.name;
        lines.push(format!("    if gridproof_name == '{name}':"));
        let converted = conversions(method, "gridproof_arguments", "gridproof_");
        lines.extend(converted.iter().map(|statement| format!("        {statement}")));
        let call = format!("gridproof_object.{name}(*gridproof_arguments)");
        let answer = answer(&call, Returns::of(method, regions.has_nodes()));
        // The answer becomes text at once, since a later call may change a list that was returned.
        lines.push(format!("        gridproof_answers.append(gridproof_json({answer}))"));
    }
    lines.push("gridproof_print('[' + ','.join(gridproof_answers) + ']')\n".into());
    lines.join("\n")
}

fn answer(value: &str, returns: Returns) -> String {
    match returns {
        Returns::Nothing => format!("({value}, None)[1]"),
        Returns::Boolean => format!("True if {value} else False"),
        Returns::Nodes => format!("gridproof_nodes({value})"),
        Returns::Plain => value.into(),
    }
}

fn implicit_imports(code: &Code) -> String {
    // An f-string holds code too, so the whole text counts.
    let words: HashSet<&str> = words(code.text).collect();
    let mut starred = String::new();
    let mut plain = String::new();
    for (module, names) in MODULES.lines().filter_map(|line| line.split_once(':')) {
        if names.split_whitespace().any(|name| words.contains(name)) {
            starred += &format!("from {module} import *\n");
        }
        // `import bisect` hides the function `bisect`, so it is added only if the source writes
        // `bisect.`.
        if code.has(&format!(r"\b{module}\s*\.")) {
            plain += &format!("import {module}\n");
        }
    }
    // `math` and `operator` have a `pow` that takes no modulus.
    let restored =
        if starred.contains(" math ") || starred.contains(" operator ") { "del pow\n" } else { "" };
    let system = format!(
        "from sys import maxsize, setrecursionlimit\nsetrecursionlimit({RECURSION_LIMIT})\n"
    );
    [&starred, restored, &plain, &system].concat()
}
