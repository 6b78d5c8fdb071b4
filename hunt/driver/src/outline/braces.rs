//! The outline of C, C++, Java and Rust.

use super::{Class, Declaration, Function, Outline, Parameter, parameters_at};
use crate::{
    code::{Code, is_in_word, squeezed},
    regex,
};

pub fn outline(code: &Code) -> Outline {
    let class_head = regex(r"(?s)^(.*)\b(?:class|struct|interface|enum)\s+([^\s:<]+)[^(=]*$");
    let modifier = regex(r"\b(public|protected|private)\b\s*:?|\b(static|final|inline|virtual)\b");
    let mut outline = Outline::default();
    let mut owners: Vec<Class> = Vec::new();
    // The declaration that is being read begins at `start`.
    let mut start = 0;
    let mut next = 0;
    while let Some(place) = find(code, next, &['(', '{', '}', ';']) {
        let head = &code.bare[start..place];
        next = place + 1;
        match code.bare.as_bytes()[place] {
            b'(' => {
                let (before, name) = split_last_word(head);
                next = code.closing(place) + 1;
                if name.is_empty() || head.contains('=') {
                    continue;
                }
                let is_annotation = before.ends_with('@');
                if !is_annotation {
                    next = end_of_function(code, next);
                    let has_body = code.bare[..next].ends_with('}');
                    if has_body || !owners.is_empty() {
                        outline.functions.push(Function {
                            name: name.into(),
                            owners: owners.clone(),
                            parameters: parameters_at(code, place).iter().map(parameter).collect(),
                            returns: squeezed(&modifier.replace_all(before, "")),
                            modifiers: start..start + before.len(),
                            end: next,
                        });
                    }
                }
            }
            b'{' => match class_head.captures(head) {
                Some(found) => {
                    let modifiers = start..start + found[1].len();
                    let class = Class { name: found[2].into(), modifiers };
                    outline.classes.push(class.clone());
                    owners.push(class);
                }
                None => next = code.closing(place) + 1,
            },
            b'}' => drop(owners.pop()),
            _ => {}
        }
        start = next;
    }
    outline
}

fn find(code: &Code, from: usize, delimiters: &[char]) -> Option<usize> {
    Some(from + code.bare.get(from..)?.find(delimiters)?)
}

/// The place after the body or the `;` of a function whose parameters end before `from`.
fn end_of_function(code: &Code, mut from: usize) -> usize {
    while let Some(place) = find(code, from, &['(', '{', ';']) {
        let delimiter = code.bare.as_bytes()[place];
        if delimiter == b';' {
            return place + 1;
        }
        let close = code.closing(place);
        from = close + 1;
        // In `Stack(int n) : size{n}, top{0} {}`, only the last braces are the body.
        if delimiter == b'{' && !code.after(close).trim_start().starts_with([',', '{']) {
            return from.min(code.bare.len());
        }
    }
    code.bare.len()
}

fn split_last_word(text: &str) -> (&str, &str) {
    let text = text.trim_end();
    text.split_at(text.trim_end_matches(is_in_word).len())
}

fn parameter(Declaration { text, has_default }: &Declaration) -> Parameter {
    // Java's `int a[]` and `int... a` both mean `int[] a`.
    let declaration = text.replace("...", "[] ");
    let named = declaration.trim_end_matches(['[', ']', ' ']);
    let brackets = &declaration[named.len()..];
    let (type_name, name) = match split_last_word(named) {
        ("", unnamed) => (unnamed, ""),
        parts => parts,
    };
    Parameter {
        name: name.into(),
        type_name: format!("{}{}", type_name.trim_end(), brackets.trim()),
        is_optional: *has_default,
        is_rest: false,
    }
}
