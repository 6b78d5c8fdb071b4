//! Lists: how their rows are written, and the rules on a list as a whole.

use super::{ConstraintId, Expr, ListId, Picked, Trend, VarId};
use crate::error::Place;

#[derive(Debug, Default)]
pub struct List {
    pub place: Place,
    pub parent: ListId,
    /// Its position among its parent's children.
    pub slot: usize,
    /// One past the last of its descendants. It is `None` for the root, and while the list's lines
    /// are still being parsed.
    pub end: Option<ListId>,
    pub kind: ListKind,
    /// How many rows it has. A grid has a row for each cell.
    pub count: Expr,
    /// The variable, of its parent, that equals `count`.
    pub length: VarId,
    /// The alternatives of a `one of` that hold it, if it is in one.
    pub picked: Option<Picked>,
    /// The variable with the row's number, if a rule or a counter needs it.
    pub index: Option<VarId>,
    /// The index of the first row: 1, or where the list's counter starts.
    pub first_index: Expr,
    /// How one row is written. An array and a grid have no lines of their own.
    pub lines: Vec<Line>,
    pub stored: Vec<VarId>,
    /// The stored variables in the order in which they are drawn: choices, sizes, and the rest.
    pub draw_order: Vec<VarId>,
    pub derived: Vec<VarId>,
    pub children: Vec<ListId>,
    /// The children in the order in which they are generated: first those whose cells a rule names.
    pub build_order: Vec<ListId>,
    /// The constraints that the spec states for each row.
    pub checks: Vec<ConstraintId>,
    pub structures: Vec<Structure>,
    pub trends: Vec<Trend>,
    /// Whether derived values of a row, such as lookups of its neighbours, affect how its stored
    /// values are drawn.
    pub looks_back: bool,
    /// Whether its rows hold numbers or cells and nothing else.
    pub is_flat: bool,
}

#[derive(Debug, Default)]
pub enum ListKind {
    #[default]
    Repeat,
    Array,
    /// The words of the closing line, or none if the end of the input closes it.
    Until(Option<Vec<String>>),
    Grid {
        rows: Expr,
        cols: Expr,
        spaced: bool,
    },
}

#[derive(Debug)]
pub enum Line {
    Items(Vec<Item>),
    OneOf {
        choice: VarId,
        alternatives: Vec<Vec<Item>>,
    },
    List(ListId),
    /// One call, or with a choice one of several.
    Calls {
        choice: Option<VarId>,
        calls: Vec<CallLine>,
    },
}

#[derive(Debug)]
pub struct CallLine {
    pub name: String,
    pub arguments: Vec<Shape>,
}

/// How values are written in JSON.
#[derive(Debug)]
pub enum Shape {
    Constant(serde_json::Value),
    Value(VarId),
    /// A list with one entry for each of these.
    Tuple(Vec<Shape>),
    List {
        list: ListId,
        each: Box<Shape>,
    },
    Grid {
        list: ListId,
        has_string_rows: bool,
    },
    Tree {
        list: ListId,
        value: VarId,
        depth: VarId,
    },
}

#[derive(Debug)]
pub enum Item {
    Word(String),
    Value(VarId),
    Array(ListId),
}

/// A rule on a list as a whole.
#[derive(Debug)]
pub struct Structure {
    pub place: Place,
    pub form: Form,
}

#[derive(Debug)]
pub enum Form {
    Distinct(Vec<VarId>),
    Sorted(VarId),
    Graph(Graph),
}

/// A tree is a connected graph with one edge fewer than nodes.
#[derive(Debug)]
pub struct Graph {
    pub ends: [VarId; 2],
    pub first: Expr,
    pub last: Expr,
    pub is_tree: bool,
    pub is_simple: bool,
    pub is_connected: bool,
    pub is_acyclic: bool,
}

impl List {
    /// What each `distinct` rule names.
    pub fn keys(&self) -> impl Iterator<Item = &[VarId]> {
        self.structures.iter().filter_map(|structure| match &structure.form {
            Form::Distinct(key) => Some(&key[..]),
            _ => None,
        })
    }

    pub fn graphs(&self) -> impl Iterator<Item = &Graph> {
        self.structures.iter().filter_map(|structure| match &structure.form {
            Form::Graph(graph) => Some(graph),
            _ => None,
        })
    }
}
