//! A formula of one bit, as a node of an and-inverter graph.
//!
//! The graph belongs to the thread, so that a [`Bit`] is `Copy` and has operators, as the kernels
//! ask of a word. Constants are folded and equal gates are shared. Nothing else is simplified.

use rustc_hash::FxHashMap;
use std::{
    cell::RefCell,
    ops::{BitAnd, BitOr, BitXor, Not},
};

/// Twice the number of a node, plus one if it is negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bit(u32);

/// A gate comes after the nodes that it reads.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Node {
    False,
    Input(&'static str, usize),
    And(Bit, Bit),
}

struct Graph {
    nodes: Vec<Node>,
    known: FxHashMap<Node, Bit>,
}

thread_local! {
    static GRAPH: RefCell<Graph> =
        RefCell::new(Graph { nodes: vec![Node::False], known: FxHashMap::default() });
}

impl Bit {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    /// A free variable. The same name and index give the same variable.
    pub fn input(name: &'static str, index: usize) -> Self {
        Self::of(Node::Input(name, index))
    }

    pub fn implies(self, other: Self) -> Self {
        !self | other
    }

    pub fn iff(self, other: Self) -> Self {
        !(self ^ other)
    }

    /// `then` where this holds, and `otherwise` where it does not.
    pub fn choose(self, then: Self, otherwise: Self) -> Self {
        self & then | !self & otherwise
    }

    fn of(node: Node) -> Self {
        GRAPH.with_borrow_mut(|Graph { nodes, known }| {
            *known.entry(node).or_insert_with(|| {
                nodes.push(node);
                Self(u32::try_from(2 * (nodes.len() - 1)).unwrap())
            })
        })
    }

    pub(super) fn node(self) -> Node {
        GRAPH.with_borrow(|graph| graph.nodes[self.number()])
    }

    pub(super) fn number(self) -> usize {
        self.0 as usize / 2
    }

    pub(super) fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }
}

impl From<bool> for Bit {
    fn from(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }
}

impl Not for Bit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl BitAnd for Bit {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        let low = Self(self.0.min(other.0));
        let high = Self(self.0.max(other.0));
        if low == Self::FALSE || low == !high {
            Self::FALSE
        } else if low == Self::TRUE || low == high {
            high
        } else {
            Self::of(Node::And(low, high))
        }
    }
}

impl BitOr for Bit {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        !(!self & !other)
    }
}

impl BitXor for Bit {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        self.choose(!other, other)
    }
}

pub fn all(bits: impl IntoIterator<Item = Bit>) -> Bit {
    bits.into_iter().fold(Bit::TRUE, BitAnd::bitand)
}

pub fn any(bits: impl IntoIterator<Item = Bit>) -> Bit {
    bits.into_iter().fold(Bit::FALSE, BitOr::bitor)
}

/// The value of every node in 64 *lanes*, each with inputs of its own.
#[derive(Default)]
pub struct Evaluator(Vec<u64>);

impl Evaluator {
    /// An input that is not set is false.
    pub fn set(&mut self, input: Bit, lane: usize) {
        assert!(matches!(input.node(), Node::Input(..)) && !input.is_negated(), "not an input");
        if self.0.len() <= input.number() {
            self.0.resize(input.number() + 1, 0);
        }
        self.0[input.number()] |= 1 << lane;
    }

    /// Works out all the gates that there are.
    pub fn run(&mut self) {
        GRAPH.with_borrow(|graph| {
            self.0.resize(graph.nodes.len(), 0);
            for (number, node) in graph.nodes.iter().enumerate() {
                if let Node::And(a, b) = *node {
                    self.0[number] = self.lanes(a) & self.lanes(b);
                }
            }
        });
    }

    pub fn get(&self, bit: Bit, lane: usize) -> bool {
        self.lanes(bit) >> lane & 1 == 1
    }

    fn lanes(&self, bit: Bit) -> u64 {
        if bit.is_negated() { !self.0[bit.number()] } else { self.0[bit.number()] }
    }
}
