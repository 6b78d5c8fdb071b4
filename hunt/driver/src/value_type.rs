//! What a declared type holds, whichever language it is written in.

use gridproof_spec::{Argument, Element, Nodes};

use crate::code::words;

/// The type of a value: `leaf`, inside `depth` levels of lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValueType {
    pub depth: usize,
    pub leaf: Leaf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaf {
    Integer,
    /// A number that need not be whole.
    Real,
    Boolean,
    /// A string or a character.
    Text,
    Nodes(Nodes),
}

impl ValueType {
    /// Reads a declared type. `None` if it has a word that is not known here, such as the source's
    /// own alias.
    pub fn of_type(type_name: &str) -> Option<Self> {
        let mut depth = type_name.replace(' ', "").matches("[]").count();
        let mut leaves = Vec::new();
        for word in words(type_name) {
            match word {
                "vector" | "List" | "ArrayList" | "list" | "Array" => depth += 1,
                "int" | "long" | "short" | "unsigned" | "Integer" | "Long" | "uint32_t"
                | "int64_t" => leaves.push(Leaf::Integer),
                "double" | "float" | "Double" | "number" => leaves.push(Leaf::Real),
                "bool" | "boolean" | "Boolean" => leaves.push(Leaf::Boolean),
                "string" | "String" | "str" | "char" | "Character" | "character" => {
                    leaves.push(Leaf::Text);
                }
                "TreeNode" => leaves.push(Leaf::Nodes(Nodes::Tree)),
                "ListNode" => leaves.push(Leaf::Nodes(Nodes::List)),
                "const" | "final" | "std" | "struct" | "Optional" | "None" | "null" => {}
                _ => return None,
            }
        }
        leaves.dedup();
        match leaves[..] {
            [leaf] => Some(Self { depth, leaf }),
            _ => None,
        }
    }

    /// The type of a spec's argument. `None` for a tuple whose items differ in type.
    pub fn of_argument(argument: &Argument) -> Option<Self> {
        if let Some(nodes) = argument.nodes {
            return Some(Self { depth: argument.depth - 1, leaf: Leaf::Nodes(nodes) });
        }
        let leaf = match argument.element {
            Element::Integer => Leaf::Integer,
            Element::Real => Leaf::Real,
            Element::Boolean => Leaf::Boolean,
            Element::String => Leaf::Text,
            Element::Mixed => return None,
        };
        Some(Self { depth: argument.depth, leaf })
    }

    /// Whether a parameter of this type can be handed a value of the type `passed`.
    pub fn takes(self, passed: Self) -> bool {
        let widens = self.leaf == Leaf::Real && passed.leaf == Leaf::Integer;
        self.depth == passed.depth && (self.leaf == passed.leaf || widens)
    }

    /// Such as "a list of lists of integers".
    pub fn in_words(self) -> String {
        let (one, many) = match self.leaf {
            Leaf::Integer => ("an integer", "integers"),
            Leaf::Real => ("a real number", "real numbers"),
            Leaf::Boolean => ("a boolean", "booleans"),
            Leaf::Text => ("a string", "strings"),
            Leaf::Nodes(Nodes::Tree) => ("a tree", "trees"),
            Leaf::Nodes(Nodes::List) => ("a linked list", "linked lists"),
        };
        match self.depth {
            0 => one.into(),
            depth => format!("a list of {}{many}", "lists of ".repeat(depth - 1)),
        }
    }
}
