//! What the drivers of Python and JavaScript share: with no declared types to go by, the spec says
//! which arguments are nodes, and a hint in the source says how a result is to be read.

use gridproof_spec::Nodes;

use crate::plan::Callee;

/// How the judge reads what a function returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Returns {
    /// It is ignored.
    Nothing,
    /// Any value counts as true or false.
    Boolean,
    /// A missing node is the empty tree or list.
    Nodes,
    Plain,
}

impl Returns {
    /// `has_nodes` says whether the program has trees or linked lists at all.
    pub fn of(callee: &Callee, has_nodes: bool) -> Self {
        match callee.function.returns.as_str() {
            _ if callee.function.returns_nothing() => Self::Nothing,
            "bool" | "boolean" => Self::Boolean,
            returns if has_nodes && (returns.is_empty() || returns.contains("Node")) => Self::Nodes,
            _ => Self::Plain,
        }
    }
}

/// For each argument that is made of nodes, a statement that turns its JSON in the list `arguments`
/// into them. `converter` is what the names of the embedded file's functions start with.
pub fn conversions(callee: &Callee, arguments: &str, converter: &str) -> Vec<String> {
    let mut statements = Vec::new();
    for (index, argument) in callee.call.arguments.iter().enumerate() {
        let kind = match argument.nodes {
            Some(Nodes::Tree) => "tree",
            Some(Nodes::List) => "list",
            None => continue,
        };
        let place = format!("{arguments}[{index}]");
        statements.push(format!("{place} = {converter}{kind}({place}, {})", argument.depth - 1));
    }
    statements
}
