//! The outline of Python.

use super::{Class, Declaration, Function, Outline, Parameter, parameters_at};
use crate::{
    code::{Code, squeezed},
    regex,
};

/// A `class` or a `def` whose block has not ended.
struct Block {
    indent: usize,
    class: Option<Class>,
    /// For a function of the outline that has no return annotation, its index there.
    unannotated: Option<usize>,
}

pub fn outline(code: &Code) -> Outline {
    let statement = regex(concat!(
        r"(?m)^(?<indent>[ \t]*)(?:class\s+(?<class>[^\s(:]+)|def\s+(?<def>[^\s(]+)\s*\(",
        r"|(?<assigned>\w+)\s*=\s*lambda\b|\S)",
    ));
    let returning = regex(r"\b(return|yield)\b");
    let no_value = regex(r"\A[ \t]*(None[ \t]*)?([#;\n]|\z)");
    let mut outline = Outline::default();
    let mut blocks: Vec<Block> = Vec::new();
    for found in statement.captures_iter(&code.bare) {
        let whole = found.get(0).expect("a match has a whole").range();
        let indent = found["indent"].len();
        // A line that starts with a closing bracket continues a statement, so it ends no block.
        if !found[0].ends_with([')', ']', '}']) {
            blocks.retain(|block| block.indent < indent);
        }
        // This is `None` inside a function, whose definitions cannot be called from outside.
        let owners: Option<Vec<Class>> = blocks.iter().map(|block| block.class.clone()).collect();
        if let Some(name) = found.name("class") {
            let class = Class { name: name.as_str().into(), ..Class::default() };
            if owners.is_some() {
                outline.classes.push(class.clone());
            }
            blocks.push(Block { indent, class: Some(class), unannotated: None });
        } else if let Some(name) = found.name("def") {
            let mut unannotated = None;
            if let Some(owners) = owners {
                let mut function = function(code, name.as_str(), owners, whole.end - 1);
                if function.returns.is_empty() {
                    function.returns = "None".into();
                    unannotated = Some(outline.functions.len());
                }
                outline.functions.push(function);
            }
            blocks.push(Block { indent, class: None, unannotated });
        } else if let (Some(name), Some(owners)) = (found.name("assigned"), owners) {
            let any = Parameter { is_optional: true, is_rest: true, ..Parameter::default() };
            let name = name.as_str().into();
            outline.functions.push(Function {
                name,
                owners,
                parameters: vec![any],
                ..Function::default()
            });
        }
        // A function with no annotation is taken to return `None`, until one of its lines returns a
        // value.
        if let Some(index) = blocks.last().and_then(|block| block.unannotated) {
            let line = code.bare[whole.start..].lines().next().unwrap_or_default();
            if let Some(keyword) = returning.find(line) {
                // This reads `text`, since a string that is returned is blanked out of `bare`.
                let value = &code.text[whole.start + keyword.end()..];
                if !no_value.is_match(value) {
                    outline.functions[index].returns.clear();
                }
            }
        }
    }
    outline
}

/// The function whose parameters open at `open`.
fn function(code: &Code, name: &str, owners: Vec<Class>, open: usize) -> Function {
    let close = code.closing(open);
    let mut parameters: Vec<Parameter> = parameters_at(code, open)
        .iter()
        .filter(|declaration| !matches!(declaration.text.as_str(), "*" | "/"))
        .map(|Declaration { text: declaration, has_default }| {
            let (name, type_name) = declaration.split_once(':').unwrap_or((declaration, ""));
            let is_rest = name.starts_with('*');
            let name = name.trim();
            let quoted = quoted_type(&code.text[open..close], name);
            Parameter {
                name: name.into(),
                type_name: quoted.unwrap_or(type_name.trim()).into(),
                is_optional: *has_default || is_rest,
                is_rest,
            }
        })
        .collect();
    let line_above = code.bare[..open].lines().rev().nth(1).unwrap_or_default();
    let takes_self = !owners.is_empty() && !line_above.contains("@staticmethod");
    if takes_self && parameters.first().is_some_and(|first| !first.is_rest) {
        parameters.remove(0);
    }
    // The type is read from `text`, since it may be written as a string.
    let annotation = code.after(close).split(':').next().unwrap_or_default();
    let written = code.text.get(close + 1..close + 1 + annotation.len()).unwrap_or_default();
    let returns = squeezed(&written.replace("->", "").replace(['"', '\''], ""));
    let name = match owners.last() {
        Some(class) if name == "__init__" => class.name.clone(),
        _ => name.into(),
    };
    Function { name, owners, parameters, returns, ..Function::default() }
}

/// The type of the parameter `name` in the text `parameters`, if that type is written as a string.
fn quoted_type<'a>(parameters: &'a str, name: &str) -> Option<&'a str> {
    let annotation = regex(&format!(r#"\b{}\s*:\s*['"]([^'"]*)"#, regex_lite::escape(name)));
    Some(annotation.captures(parameters)?.get(1)?.as_str())
}
