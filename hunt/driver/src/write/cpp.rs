//! The driver of C++.
//!
//! Each parameter's type gets an alias right after its function, where the class's own names and
//! the source's macros mean what they meant in the signature. Templates then read that type. They
//! stand above the source, out of its macros' reach.

use super::{Additions, Regions};
use crate::{
    code::Replacement,
    plan::{CallPlan, Callee},
};

const DRIVER: &str = include_str!("../../embedded/driver.cpp");

pub fn additions(plan: &CallPlan, regions: &Regions) -> Additions {
    let mut head = String::new();
    if plan.is_for_leetcode() {
        head += "#include <bits/stdc++.h>\nusing namespace std;\n";
    }
    head += &regions.select(DRIVER);
    head += "#define main gridproof_unused_main\n";

    let calls = match plan {
        CallPlan::Function(callee) => {
            let object = match callee.function.owner() {
                Some(_) => format!("{}().", class_of(callee)),
                None => String::new(),
            };
            let first = if callee.call.arguments.is_empty() { "nullptr" } else { "gridproof_0" };
            call(callee, &object, first)
        }
        CallPlan::Class { constructor, methods } => {
            let (reading, arguments) = arguments(constructor);
            let class = class_of(constructor);
            let mut text = format!(
                "gridproof_driver.begin_calls();\n{reading}\
                 auto gridproof_object = new {class}({arguments});\n\
                 while (gridproof_driver.next_call()) {{\n"
            );
            for method in methods {
                let name = &method.call.name;
                let call = call(method, "gridproof_object->", "nullptr");
                text += &format!("if (gridproof_driver.call_is(\"{name}\")) {{\n{call}}}\n");
            }
            text + "}\n"
        }
    };
    // `main` returns `signed`, since many sources define `int` as `long long`.
    let tail = format!(
        "#undef main\nsigned main() {{\ngridproof::Driver gridproof_driver;\n{calls}\
         gridproof_driver.print_answer();\nreturn 0;\n}}\n"
    );
    Additions { head, edits: plan.callees().into_iter().map(aliases).collect(), tail }
}

/// Statements that make the call and add its answer, which is `otherwise` if it returns nothing.
fn call(callee: &Callee, object: &str, otherwise: &str) -> String {
    let (reading, arguments) = arguments(callee);
    let call = format!("{object}{}({arguments})", callee.call.name);
    if callee.function.returns_nothing() {
        format!("{reading}{call};\ngridproof_driver.add_answer({otherwise});\n")
    } else {
        format!("{reading}gridproof_driver.add_answer({call});\n")
    }
}

/// Statements that read the arguments, and the list that passes them.
fn arguments(callee: &Callee) -> (String, String) {
    let class = class_of(callee);
    let mut reading = String::new();
    let mut names = Vec::new();
    for index in 0..callee.call.arguments.len() {
        let alias = alias(callee, index);
        reading += &format!(
            "auto gridproof_{index} = gridproof_driver.next_argument<{class}::{alias}>();\n"
        );
        names.push(format!("gridproof_{index}"));
    }
    (reading, names.join(", "))
}

/// Inserts a `using` alias for the type of each parameter, right after the function.
fn aliases(callee: &Callee) -> Replacement {
    let passed = callee.function.parameters.iter().take(callee.call.arguments.len());
    let text = passed
        .enumerate()
        .map(|(index, parameter)| {
            format!(" using {} = {};", alias(callee, index), parameter.type_name)
        })
        .collect();
    Replacement { range: callee.function.end..callee.function.end, text }
}

fn alias(callee: &Callee, index: usize) -> String {
    format!("gridproof_{}_{index}", callee.call.name)
}

/// The full name of the callee's class, or empty for a free function.
fn class_of(callee: &Callee) -> String {
    let names: Vec<&str> = callee.function.owners.iter().map(|class| class.name.as_str()).collect();
    names.join("::")
}
