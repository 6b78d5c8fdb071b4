//! The lines of a spec that would call what a source defines.

use gridproof_spec::Nodes;

use crate::{
    outline::{Function, Outline},
    value_type::{Leaf, ValueType},
};

/// `call` for the function that a judge would call, or else `new` and a `call` for each method.
pub fn spec_lines(outline: &Outline) -> Option<String> {
    let functions = || outline.functions.iter();
    let of_solution = || functions().filter(|function| function.owner() == Some("Solution"));
    let has_constructor =
        of_solution().any(|method| method.is_constructor() && !method.parameters.is_empty());
    let named = functions().rfind(|function| function.name == "solution");
    let method = of_solution().filter(|method| !has_constructor && !method.is_constructor());
    if let Some(function) = named.or(likeliest(method)) {
        return Some(call_line(function));
    }
    // Helpers come before the class that uses them.
    let Some(class) = functions().rev().find_map(Function::owner) else {
        return likeliest(functions()).map(call_line);
    };
    let members = || functions().filter(|function| function.owner() == Some(class));
    let constructor = members().find(|member| member.is_constructor());
    let mut lines = format!("new {}", constructor.map_or(format!("{class}()"), written));
    lines += "\nrepeat q: one of";
    for method in members().filter(|member| !member.is_constructor()) {
        lines += &format!("\n  {}", call_line(method));
    }
    Some(lines)
}

/// The function that a judge most likely calls. Unlike a helper, it usually returns something, and
/// has few parameters.
fn likeliest<'a>(functions: impl Iterator<Item = &'a Function>) -> Option<&'a Function> {
    functions.min_by_key(|function| {
        (function.parameters.is_empty(), function.returns_nothing(), function.parameters.len())
    })
}

pub fn call_line(function: &Function) -> String {
    let keyword = if function.is_constructor() { "new" } else { "call" };
    format!("{keyword} {}", written(function))
}

/// The function's signature as a spec writes it, such as `search(nums[n], target)`.
fn written(function: &Function) -> String {
    let is_taken = |name: &str| function.parameters.iter().any(|it| it.name == name);
    let letters = ["n", "m", "k"].map(String::from).into_iter();
    let mut sizes =
        letters.chain((2..).map(|number| format!("n{number}"))).filter(|it| !is_taken(it));
    let mut arguments = Vec::new();
    for parameter in function.parameters.iter().filter(|parameter| !parameter.is_optional) {
        let (depth, suffix) = match ValueType::of_type(&parameter.type_name) {
            Some(ValueType { depth, leaf: Leaf::Nodes(Nodes::Tree) }) => (depth + 1, " as tree"),
            Some(ValueType { depth, leaf: Leaf::Nodes(Nodes::List) }) => (depth + 1, " as list"),
            Some(ValueType { depth, .. }) => (depth, ""),
            None => (0, ""),
        };
        let brackets: String = sizes.by_ref().take(depth).map(|size| format!("[{size}]")).collect();
        arguments.push(format!("{}{brackets}{suffix}", parameter.name));
    }
    format!("{}({})", function.name, arguments.join(", "))
}
