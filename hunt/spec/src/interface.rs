//! What a spec of `call` lines asks of a solution: the calls, and the shape of each argument.

/// The function or the class that an input is handed to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Interface {
    /// An input has one JSON value a line, for each argument.
    Function(Call),
    /// An input has a line of names, the class's first, and a line of argument lists.
    Class {
        /// The `new` line, whose name is the class's.
        constructor: Call,
        /// Each method once, in the spec's order.
        methods: Vec<Call>,
    },
}

/// One `call` or `new` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// The name of the function, the method or the class.
    pub name: String,
    /// What is passed, in order.
    pub arguments: Vec<Argument>,
}

/// One argument of a [`Call`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument {
    /// Its name in the spec.
    pub name: String,
    /// How deep its JSON lists nest: 0 for `x`, 1 for `a[n]` and `root[n] as tree`, and 2 for
    /// `G[n][m]` and `edges[m] of (u, v)`.
    pub depth: usize,
    /// What the innermost lists hold.
    pub element: Element,
    /// The linked structure that each innermost list is passed as, if it is not a plain list.
    pub nodes: Option<Nodes>,
}

/// The JSON type of an [`Argument`]'s values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    /// Whole numbers.
    Integer,
    /// Numbers with digits after the point.
    Real,
    /// `true` and `false`.
    Boolean,
    /// Strings. A character is a string of length one.
    String,
    /// Tuples whose elements differ in type.
    Mixed,
}

/// A list that is passed as linked nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nodes {
    /// A `TreeNode`, written level by level with `null` for a missing child, as in `[1,null,2]`.
    Tree,
    /// A `ListNode`.
    List,
}
