//! Drivers, from a source to the answer that the built program prints.

mod messages;
mod running;
mod values;

use gridproof_spec::{Argument, Call, Element, Interface, Nodes};

/// Reads `name(int, string[], tree)`, which says what a spec's line and its rules would.
fn call(line: &str) -> Call {
    let (name, arguments) = line.trim_end_matches(')').split_once('(').unwrap();
    let argument = |written: &str| {
        let (element, nodes) = match written.trim_end_matches("[]") {
            "int" => (Element::Integer, None),
            "real" => (Element::Real, None),
            "bool" => (Element::Boolean, None),
            "string" => (Element::String, None),
            "tree" => (Element::Integer, Some(Nodes::Tree)),
            "list" => (Element::Integer, Some(Nodes::List)),
            other => panic!("{other}"),
        };
        let depth = written.matches("[]").count() + usize::from(nodes.is_some());
        Argument { name: "x".into(), depth, element, nodes }
    };
    let arguments = arguments.split(", ").filter(|it| !it.is_empty()).map(argument).collect();
    Call { name: name.into(), arguments }
}

/// One line is a function. Several are a constructor and its methods.
fn interface(lines: &str) -> Interface {
    let mut calls: Vec<Call> = lines.split("; ").map(call).collect();
    let first = calls.remove(0);
    if calls.is_empty() {
        Interface::Function(first)
    } else {
        Interface::Class { constructor: first, methods: calls }
    }
}
