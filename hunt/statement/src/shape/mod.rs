//! The shape of an input: the lines above a spec's `where`, and the values in them.
//!
//! It comes from a statement's `format` block, from the examples of a `call`, or by a `guess` from
//! the samples.

pub mod call;
pub mod count;
pub mod examples;
pub mod format;
pub mod formula;
pub mod guess;
mod observe;

use regex_lite::Regex;

/// The most values of a shape. No real input has more, and the work grows quickly with their
/// number.
pub const MOST_NAMES: usize = 64;

/// The place of a value in [`Shape::values`].
pub type ValueId = usize;

#[derive(Clone, Default)]
pub struct Shape {
    pub lines: Vec<Line>,
    pub values: Vec<Value>,
    /// What a statement may write, such as `nums.length`, and the plain notation for it.
    pub synonyms: Vec<(Regex, String)>,
    /// The ends of the edges, if the statement speaks of a graph.
    pub edge: Option<(ValueId, ValueId)>,
    /// The arguments that are trees or linked lists, as they are written.
    pub node_lists: Vec<String>,
}

/// A line of a shape, or a group of lines. Its counts are expressions in the spec's own syntax.
#[derive(Clone)]
pub enum Line {
    Items(Vec<Item>),
    /// With `has_counter`, the counts in the body may use `i`.
    Repeat {
        count: String,
        has_counter: bool,
        body: Vec<Line>,
    },
    OneOf(Vec<Line>),
    Grid {
        value: ValueId,
        rows: String,
        columns: String,
    },
    /// A whole line of a spec for a function, such as `call f(nums[n])`.
    Call(String),
}

/// What stands on a line: fixed text, one value, or a value repeated that many times.
#[derive(Clone)]
pub enum Item {
    Word(String),
    Value(ValueId),
    Array(ValueId, String),
}

/// A named number or string of the input. In a list, it stands for all the items.
#[derive(Clone, Default)]
pub struct Value {
    /// Its name in the spec.
    pub name: String,
    /// Its name in the statement: `A` for the list of the `A[i]`, and `x[1]` for a lone value.
    pub written: String,
    /// For each of its subscripts, the index from which the statement counts. A single value has
    /// none.
    pub first_indices: Vec<i64>,
    /// Ids of the lists that hold it, from the outermost. They serve only to tell whether two
    /// values are in the same list.
    pub lists: Vec<usize>,
    /// The kind of query that has it.
    pub query: Option<String>,
    /// Its length, if the shape shows that it is a string.
    pub length: Option<String>,
    /// Whether it is a string.
    pub is_text: bool,
    /// Every token that the samples have for it.
    pub seen: Vec<String>,
}

/// Words that mean something in a spec, and so make bad names.
const RESERVED: &str = "repeat grid where of in until on call new as or and if then len sum count \
                        index min max abs tree graph sorted distinct increasing border one list";

impl Shape {
    /// Adds a value, under a name that no other has.
    pub fn declare(&mut self, mut value: Value) -> ValueId {
        value.name = self.unused_name(&value.written, value.query.as_deref());
        self.values.push(value);
        self.values.len() - 1
    }

    /// A name for the spec that is as near to the written one as can be.
    fn unused_name(&self, written: &str, query: Option<&str>) -> String {
        let letters = |text: &str| regex!(r"\W").replace_all(text, "").into_owned();
        let mut stem = letters(&written.replace('\'', "p"));
        if RESERVED.split(' ').any(|word| word == stem) {
            stem = stem[..1].to_uppercase() + &stem[1..];
        }
        let numbered = (2..).map(|number| format!("{stem}{number}"));
        [stem.clone(), stem.clone() + &letters(query.unwrap_or_default())]
            .into_iter()
            .chain(numbered)
            .find(|name| self.values.iter().all(|other| other.name != *name))
            .expect("the numbers do not end")
    }

    /// The sentence with each synonym replaced.
    pub fn reworded(&self, sentence: &str) -> String {
        let mut sentence = sentence.to_owned();
        for (written, meaning) in &self.synonyms {
            sentence = written.replace_all(&sentence, meaning).into_owned();
        }
        sentence
    }

    /// The first word of each line of a `one of`, or the name of each method.
    pub fn kinds(&self) -> Vec<String> {
        fn of(line: &Line) -> Vec<String> {
            let kind = |line: &Line| match line {
                Line::Items(items) if let Some(Item::Word(word)) = items.first() => {
                    Some(word.clone())
                }
                Line::Call(call) => call.split([' ', '(']).nth(1).map(String::from),
                _ => None,
            };
            match line {
                Line::OneOf(lines) => lines.iter().filter_map(kind).collect(),
                Line::Repeat { body, .. } => body.iter().flat_map(of).collect(),
                _ => Vec::new(),
            }
        }
        self.lines.iter().flat_map(of).collect()
    }

    /// Whether the value is the cell of a grid of numbers.
    pub fn is_grid(&self, id: ValueId) -> bool {
        fn holds(line: &Line, id: ValueId) -> bool {
            match line {
                Line::Grid { value, .. } => *value == id,
                Line::Repeat { body, .. } => body.iter().any(|line| holds(line, id)),
                _ => false,
            }
        }
        self.lines.iter().any(|line| holds(line, id))
    }

    pub fn is_call(&self) -> bool {
        matches!(self.lines.first(), Some(Line::Call(_)))
    }

    /// Takes the first two values that start the rows of one list, and are no strings, for the ends
    /// of an edge. Names that edges usually have go first.
    pub fn find_edge(&mut self) {
        let starts_rows = |&id: &ValueId| {
            let u = &self.values[id];
            let v = &self.values[id + 1];
            let is_first = self.values[..id].iter().all(|it| it.lists != u.lists);
            u.first_indices.len() == 1 && u.lists == v.lists && !u.is_text && !v.is_text && is_first
        };
        let pairs = (0..self.values.len().saturating_sub(1)).filter(starts_rows);
        let is_unusual =
            |&id: &ValueId| !regex!("(?i)^([ua]$|edge|from)").is_match(&self.values[id].name);
        self.edge = pairs.min_by_key(is_unusual).map(|id| (id, id + 1));
    }
}

impl Value {
    pub fn new(written: &str, first_indices: &[i64], lists: &[usize]) -> Self {
        let first_indices = first_indices.to_vec();
        let lists = lists.to_vec();
        Self { written: written.to_owned(), first_indices, lists, ..Self::default() }
    }

    /// The most digits after the point that the samples have, if some number there has a point.
    pub fn decimals(&self) -> Option<usize> {
        let digits = self.seen.iter().filter_map(|it| Some(it.split_once('.')?.1.len()));
        digits.max().filter(|_| !self.is_text)
    }

    pub fn is_boolean(&self) -> bool {
        !self.is_text && self.seen.iter().any(|it| it == "true" || it == "false")
    }
}
