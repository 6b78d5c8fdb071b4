//! The outline of JavaScript. Types come from the comments that LeetCode puts above a function.

use super::{Class, Declaration, Function, Outline, Parameter, parameters_at};
use crate::{code::Code, regex};

pub fn outline(code: &Code) -> Outline {
    // It matches the head of a class, a function that is assigned to a name, a function or a method
    // that is declared, or else a bracket.
    let landmark = regex(concat!(
        r"\bclass\s+(?<class>[\w$]+)[^{]*\{",
        r"|(?:(?<prototype>[\w$]+)\.prototype\.)?(?<assigned>[\w$]+)\s*=\s*(?:async\s*)?",
        r"(?:function\b[\s*]*(?<own_name>[\w$]*)\s*\(|(?<arrow>\()|(?<lone>[\w$]+)\s*=>)",
        r"|(?<keyword>\bfunction\b[\s*]*)?(?<declared>[\w$]+)\s*\(|[({}]",
    ));
    let mut outline = Outline::default();
    let mut owner: Option<Class> = None;
    // The comment of a function lies between the end of the last one and its name.
    let mut last_end = 0;
    let mut next = 0;
    while let Some(found) = landmark.captures_at(&code.bare, next) {
        let whole = found.get(0).expect("a match has a whole").range();
        let part = |name| found.name(name).map(|part| part.as_str());
        let comment = &code.text[last_end..whole.start];
        let open = whole.end - 1;
        next = whole.end;
        if let Some(name) = part("class") {
            owner = Some(class(name));
            outline.classes.push(class(name));
        } else if &found[0] == "}" {
            owner = None;
        } else if part("lone").is_none() {
            next = (code.closing(open) + 1).min(code.bare.len());
        }
        last_end = next;

        let follows = |sign| code.bare[next..].trim_start().starts_with(sign);
        let is_method = owner.is_some() && follows("{");
        let name = match (part("assigned"), part("declared")) {
            (Some("exports"), _) => part("own_name"),
            (Some(name), _) if part("arrow").is_none() || follows("=>") => Some(name),
            (_, Some("constructor")) if is_method => owner.as_ref().map(|class| &*class.name),
            (_, Some(name)) if is_method || part("keyword").is_some() => Some(name),
            _ => None,
        };
        let Some(name) = name else { continue };
        let declarations = match part("lone") {
            Some(parameter) => vec![Declaration { text: parameter.into(), has_default: false }],
            None => parameters_at(code, open),
        };
        if let Some(name) = part("prototype") {
            adopt_constructor(&mut outline, name);
        }
        outline.functions.push(Function {
            name: name.into(),
            owners: part("prototype").map(class).or(owner.clone()).into_iter().collect(),
            parameters: declarations.iter().map(|it| parameter(it, comment)).collect(),
            returns: documented_type(comment, r"@returns?\s*\{([^}]*)\}"),
            ..Function::default()
        });
    }
    outline
}

fn class(name: &str) -> Class {
    Class { name: name.into(), ..Class::default() }
}

/// Records the function `name` as a class and its constructor, since its prototype has got a
/// method.
fn adopt_constructor(outline: &mut Outline, name: &str) {
    let is_free = |function: &&mut Function| function.name == name && function.owners.is_empty();
    if let Some(constructor) = outline.functions.iter_mut().find(is_free) {
        constructor.owners.push(class(name));
        outline.classes.push(class(name));
    }
}

fn parameter(Declaration { text: name, has_default }: &Declaration, comment: &str) -> Parameter {
    let is_rest = name.starts_with("...");
    let tag = format!(r"@param\s*\{{([^}}]*)\}}\s*{}\s", regex_lite::escape(name));
    Parameter {
        name: name.clone(),
        type_name: documented_type(comment, &tag),
        is_optional: *has_default || is_rest,
        is_rest,
    }
}

fn documented_type(comment: &str, tag: &str) -> String {
    let last = regex(tag).captures_iter(comment).last().map(|found| found[1].trim().to_owned());
    last.unwrap_or_default()
}
