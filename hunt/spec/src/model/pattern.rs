//! Regular expressions whose counts may be names.
//!
//! A match carries the set of positions that it may have reached, so nothing backtracks.

use super::{Expr, Op, Values};
use crate::error::Place;
use rustc_hash::FxHashSet;

#[derive(Clone, Debug)]
pub struct Pattern {
    pub place: Place,
    pub root: Node,
    /// The least and the greatest length of a match.
    pub lengths: (Expr, Expr),
}

#[derive(Clone, Debug)]
pub enum Node {
    /// One of these characters, which are sorted.
    Class(Vec<char>),
    Sequence(Vec<Node>),
    Either(Vec<Node>),
    Repeat {
        body: Box<Node>,
        least: Expr,
        most: Expr,
    },
}

/// A match that was given up, since it took too many steps for the length of the text.
#[derive(Debug)]
pub struct TooCostly;

impl Pattern {
    pub fn new(place: Place, root: Node) -> Self {
        Self { place, lengths: root.lengths(), root }
    }

    pub fn matches(&self, text: &str, values: &Values) -> Result<bool, TooCostly> {
        let text: Vec<char> = text.chars().collect();
        let mut matcher = Matcher { steps_left: 1_000_000 + 100 * text.len(), text: &text, values };
        Ok(matcher.ends(&self.root, vec![0])?.last() == Some(&text.len()))
    }

    /// Every character that can occur, sorted.
    pub fn letters(&self) -> Vec<char> {
        let mut letters = Vec::new();
        self.root.collect_letters(&mut letters);
        letters.sort_unstable();
        letters.dedup();
        letters
    }
}

impl Node {
    /// The least and the greatest length of a match.
    pub fn lengths(&self) -> (Expr, Expr) {
        let combine = |parts: &[Self], least: Op, most: Op| {
            let lengths = parts.iter().map(Self::lengths);
            let both = lengths.reduce(|a, b| (a.0.with(least, b.0), a.1.with(most, b.1)));
            both.unwrap_or((Expr::Const(0), Expr::Const(0)))
        };
        match self {
            Self::Class(_) => (Expr::Const(1), Expr::Const(1)),
            Self::Sequence(parts) => combine(parts, Op::Add, Op::Add),
            Self::Either(parts) => combine(parts, Op::Min, Op::Max),
            Self::Repeat { body, least, most } => {
                let (shortest, longest) = body.lengths();
                (least.clone().with(Op::Mul, shortest), most.clone().with(Op::Mul, longest))
            }
        }
    }

    /// The string that it matches, if it is a plain word.
    pub fn only_match(&self) -> Option<String> {
        match self {
            Self::Class(class) if class.len() == 1 => Some(class[0].into()),
            Self::Sequence(parts) => parts.iter().map(Self::only_match).collect(),
            _ => None,
        }
    }

    /// Removes the characters that are not among `letters`. Returns false if that empties a class.
    pub fn keep_letters(&mut self, letters: &[char]) -> bool {
        match self {
            Self::Class(class) => {
                class.retain(|letter| letters.binary_search(letter).is_ok());
                !class.is_empty()
            }
            Self::Sequence(parts) | Self::Either(parts) => {
                parts.iter_mut().all(|part| part.keep_letters(letters))
            }
            Self::Repeat { body, .. } => body.keep_letters(letters),
        }
    }

    fn collect_letters(&self, letters: &mut Vec<char>) {
        match self {
            Self::Class(class) => letters.extend(class),
            Self::Sequence(parts) | Self::Either(parts) => {
                for part in parts {
                    part.collect_letters(letters);
                }
            }
            Self::Repeat { body, .. } => body.collect_letters(letters),
        }
    }
}

struct Matcher<'a> {
    text: &'a [char],
    values: &'a Values,
    steps_left: usize,
}

impl Matcher<'_> {
    /// Where a match of `node` can end, if it starts at one of `starts`. Both are sorted.
    fn ends(&mut self, node: &Node, mut starts: Vec<usize>) -> Result<Vec<usize>, TooCostly> {
        if starts.is_empty() {
            return Ok(starts);
        }
        self.spend(starts.len())?;
        match node {
            Node::Class(class) => {
                starts.retain(|&at| self.is_among(class, at));
                for at in &mut starts {
                    *at += 1;
                }
                Ok(starts)
            }
            Node::Sequence(parts) => parts.iter().try_fold(starts, |at, part| self.ends(part, at)),
            Node::Either(parts) => {
                let mut ends = Vec::new();
                for part in parts {
                    ends.extend(self.ends(part, starts.clone())?);
                }
                ends.sort_unstable();
                ends.dedup();
                Ok(ends)
            }
            Node::Repeat { body, least, most } => {
                let count = |count: &Expr| {
                    let count = count.value(self.values).ok().filter(|&count| count >= 0)?;
                    Some(count.min(self.text.len() as i128 + 1) as usize)
                };
                let (Some(least), Some(most)) = (count(least), count(most)) else {
                    return Ok(Vec::new());
                };
                if least > most {
                    Ok(Vec::new())
                } else if let Node::Class(class) = &**body {
                    self.run(class, least, most, &starts)
                } else {
                    self.repeat(body, least, most, starts)
                }
            }
        }
    }

    /// Where a repeated class can end. This takes one pass over the text.
    fn run(
        &mut self,
        class: &[char],
        least: usize,
        most: usize,
        starts: &[usize],
    ) -> Result<Vec<usize>, TooCostly> {
        let mut ends = Vec::new();
        let mut reach = 0;
        for &start in starts {
            reach = reach.max(start);
            while reach < start + most && self.is_among(class, reach) {
                reach += 1;
                self.spend(1)?;
            }
            let fresh = ends.last().map_or(0, |last| last + 1);
            ends.extend((start + least).max(fresh)..=reach);
        }
        Ok(ends)
    }

    fn repeat(
        &mut self,
        body: &Node,
        least: usize,
        most: usize,
        mut reached: Vec<usize>,
    ) -> Result<Vec<usize>, TooCostly> {
        for _ in 0..least {
            let next = self.ends(body, reached.clone())?;
            if next == reached {
                break;
            }
            reached = next;
        }
        let mut ends = reached.clone();
        let mut seen: FxHashSet<usize> = reached.iter().copied().collect();
        for _ in least..most {
            reached = self.ends(body, reached)?;
            reached.retain(|&at| seen.insert(at));
            if reached.is_empty() {
                break;
            }
            ends.extend(&reached);
        }
        ends.sort_unstable();
        Ok(ends)
    }

    fn is_among(&self, class: &[char], at: usize) -> bool {
        self.text.get(at).is_some_and(|c| class.binary_search(c).is_ok())
    }

    fn spend(&mut self, steps: usize) -> Result<(), TooCostly> {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or(TooCostly)?;
        Ok(())
    }
}
