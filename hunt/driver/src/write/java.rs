//! The driver of Java. Its calls are written out with their types, so it needs no reflection.

use std::ops::Range;

use super::{Additions, Regions};
use crate::{
    code::{Code, Replacement, words},
    plan::{CallPlan, Callee},
};

const DRIVER: &str = include_str!("../../embedded/GridproofDriver.java");
/// The line of `DRIVER` that the calls replace.
const CALLS: &str = "        // The calls go here.\n";

const IMPORTS: &str = "import java.math.*; import java.util.*; import java.util.concurrent.*; \
    import java.util.concurrent.atomic.*; import java.util.function.*; import java.util.regex.*; \
    import java.util.stream.*;\n";

pub fn additions(code: &Code, plan: &CallPlan, regions: &Regions) -> Additions {
    let calls = match plan {
        CallPlan::Function(callee) => {
            let owner = owner(code, callee, is_static(code, &callee.function.modifiers));
            let first = if callee.call.arguments.is_empty() { "null" } else { "argument0" };
            call(callee, &owner, first)
        }
        CallPlan::Class { constructor, methods } => {
            let class = owner(code, constructor, true);
            let (reading, arguments) = arguments(constructor, "initial");
            let mut text = format!(
                "beginCalls();\n{reading}{class} object = new {class}({arguments});\n\
                 while (nextCall()) {{\n"
            );
            for method in methods {
                let call = call(method, "object", "null");
                text += &format!("if (callIs(\"{}\")) {{\n{call}}}\n", method.call.name);
            }
            text + "}\n"
        }
    };

    // The imports must come first, and the driver's `main` must be the only one.
    let mut edits = code.replacements(r"(?m)^\s*(package\s[^;\n]*;)", "");
    edits.extend(code.replacements(r"\b(main)\s*\(", "unusedMain"));
    for callee in plan.callees() {
        let classes = callee.function.owners.iter().map(|class| &class.modifiers);
        for modifiers in classes.chain([&callee.function.modifiers]) {
            let Some(offset) = code.bare[modifiers.clone()].find("private") else { continue };
            let start = modifiers.start + offset;
            edits.push(Replacement { range: start..start + "private".len(), text: " ".repeat(7) });
        }
    }
    let head = if plan.is_for_leetcode() { IMPORTS } else { "" };
    Additions { head: head.into(), edits, tail: regions.select(DRIVER).replace(CALLS, &calls) }
}

/// Statements that make the call and add its answer, which is `otherwise` if it returns nothing.
fn call(callee: &Callee, object: &str, otherwise: &str) -> String {
    let function = &callee.function;
    let (reading, arguments) = arguments(callee, "argument");
    let call = format!("{object}.{}({arguments})", function.name);
    if function.returns_nothing() {
        let first = callee.call.arguments.first();
        let is_nodes = otherwise != "null" && first.is_some_and(|first| first.nodes.is_some());
        format!("{reading}{call};\nwrite({otherwise}, {is_nodes});\n")
    } else {
        format!("{reading}write({call}, {});\n", function.returns.contains("Node"))
    }
}

/// Statements that read the arguments into variables, and the list that passes them.
fn arguments(callee: &Callee, variable: &str) -> (String, String) {
    let mut reading = String::new();
    let mut names = Vec::new();
    for (index, parameter) in callee.function.parameters.iter().enumerate() {
        let declared = parameter.type_name.trim_start_matches("final ");
        // `List<int[]>` is read as `List.class, int[].class`.
        let layers = declared.split('<').map(|layer| layer.replace('>', "") + ".class");
        let layers = layers.collect::<Vec<_>>().join(", ");
        reading += &format!("{declared} {variable}{index} = ({declared}) read(0, {layers});\n");
        names.push(format!("{variable}{index}"));
    }
    (reading, names.join(", "))
}

/// The name of the callee's class if `as_name`, or else an expression that makes an object of it.
fn owner(code: &Code, callee: &Callee, as_name: bool) -> String {
    let mut name = String::new();
    let mut object = String::new();
    for class in &callee.function.owners {
        let is_inner = !name.is_empty() && !is_static(code, &class.modifiers);
        name = if name.is_empty() { class.name.clone() } else { format!("{name}.{}", class.name) };
        object = if is_inner {
            format!("{object}.new {}()", class.name)
        } else {
            format!("new {name}()")
        };
    }
    if as_name { name } else { object }
}

fn is_static(code: &Code, modifiers: &Range<usize>) -> bool {
    words(&code.bare[modifiers.clone()]).any(|word| word == "static")
}
