//! The driver of JavaScript.

use super::{
    Additions, Regions,
    script::{Returns, conversions},
};
use crate::{
    code::Code,
    plan::{CallPlan, Callee},
};

const DRIVER: &str = include_str!("../../embedded/driver.js");
const COLLECTIONS: &str = include_str!("../../embedded/collections.js");

/// Loads lodash, which LeetCode provides as `_`. If it is missing, this exits with 127, which the
/// runner takes for a program that could not start.
const LODASH: &str = r#"let _;
try { _ = require("lodash"); } catch {
  console.error("It needs a package of the judge's: put lodash in a folder on NODE_PATH");
  process.exit(127);
}
"#;

/// LeetCode's trees may be paths of 10^5 nodes, and its solutions recurse. Node's own stack holds a
/// tenth of that. The size is in kB, and is within the most that macOS gives.
pub const DEEP_STACK: &str = "--stack-size=60000";

pub fn additions(code: &Code, plan: &CallPlan, regions: &Regions, is_module: bool) -> Additions {
    let mut head = String::new();
    if code.text.lines().any(|line| line.trim_start_matches(['"', '\'']).starts_with("use strict"))
    {
        head += "\"use strict\";\n";
    }
    let driver = regions.select(DRIVER);
    if is_module {
        head += "import gridproofFiles from \"fs\";\n";
        head += &driver.replace("require(\"fs\")", "gridproofFiles");
    } else {
        head += &driver;
    }
    head += &regions.select(COLLECTIONS);
    let uses_lodash = code.has(r"(^|[^\w$.])_\.\w") && !code.has(r"\b(const|let|var|import)\s+_\b");
    if uses_lodash && plan.is_for_leetcode() && !is_module {
        head += LODASH;
    }

    let tail = match plan {
        CallPlan::Function(callee) => function(code, callee, regions),
        CallPlan::Class { constructor, methods } => class(constructor, methods, regions),
    };

    // The source's own top-level calls of the function are turned off, since they could change its
    // global variables.
    let name = regex_lite::escape(&plan.callees()[0].call.name);
    let trial = format!(r"(?m)^()(console\.log\s*\(.*\b)?{name}\s*\(");
    let mut edits = code.replacements(&trial, "0 && ");
    edits.extend(code.replacements(r"\bif\s*\(\s*()require\.main\s*===?\s*module\b", "0 && "));
    Additions { head, edits, tail: format!(";{{\n{tail};\n}}\n") }
}

fn function(code: &Code, callee: &Callee, regions: &Regions) -> String {
    let name = &callee.call.name;
    let function = match callee.function.owner() {
        Some(class) => format!("new {class}().{name}"),
        None if code.has(r"\bexports\b") => {
            format!(
                "(typeof {name} === 'function' ? {name} : module.exports.{name} ?? module.exports)"
            )
        }
        None => name.clone(),
    };
    let mut lines = vec!["const gridproofArguments = gridproof.read()".to_owned()];
    lines.extend(conversions(callee, "gridproofArguments", "gridproof."));
    let is_nodes = callee.call.arguments.first().is_some_and(|first| first.nodes.is_some());
    let first =
        answer("gridproofArguments[0]", if is_nodes { Returns::Nodes } else { Returns::Plain });
    let returned = answer("value", Returns::of(callee, regions.has_nodes()));
    let answer = if callee.function.returns_nothing() {
        first
    } else if callee.function.returns.is_empty() {
        format!("value === undefined ? {first} : {returned}")
    } else {
        returned
    };
    lines.push(format!("gridproof.finish({function}(...gridproofArguments), (value) => {answer})"));
    lines.join(";\n")
}

fn class(constructor: &Callee, methods: &[Callee], regions: &Regions) -> String {
    let mut lines = vec!["const [gridproofNames, gridproofLists] = gridproof.read()".to_owned()];
    lines.extend(conversions(constructor, "gridproofLists[0]", "gridproof."));
    lines.push(format!(
        "const gridproofObject = new {}(...gridproofLists[0])",
        constructor.call.name
    ));
    let mut branches = String::new();
    for method in methods {
        let name = &method.call.name;
        let mut statements = conversions(method, "gridproofLists[call]", "gridproof.");
        let call = format!("gridproofObject.{name}(...gridproofLists[call])");
        statements
            .push(format!("return {}", answer(&call, Returns::of(method, regions.has_nodes()))));
        branches += &format!("if (name === '{name}') {{ {}; }}\n", statements.join("; "));
    }
    // The answer becomes text at once, since a later call may change a list that was returned.
    lines.push(format!(
        "const gridproofAnswers = gridproofNames.map((name, call) => {{\n\
         if (call === 0) return 'null';\n{branches}}})"
    ));
    lines.push("gridproof.print(`[${gridproofAnswers}]`)".into());
    lines.join(";\n")
}

/// An expression for the JSON text of `value`.
fn answer(value: &str, returns: Returns) -> String {
    match returns {
        Returns::Nothing => format!("({value}, 'null')"),
        Returns::Boolean => format!("gridproof.json(!!{value})"),
        Returns::Nodes => format!("gridproof.json({value}, '[]')"),
        Returns::Plain => format!("gridproof.json({value})"),
    }
}
