//! A spec while it is being written.
//!
//! A fact is added only if the spec still parses with it, and still accepts every sample.
//!
//! A spec parses only if each value has bounds, so a new draft gives each the widest bounds there
//! are, as placeholders. They are removed at the end. One that is still needed then shows a value
//! that the statement left unbounded.

mod print;

use gridproof_spec::Spec;

use crate::{
    alphabet,
    shape::{Shape, Value, ValueId},
};

/// One thing that a sentence says about the input.
#[derive(Clone, PartialEq)]
pub enum Fact {
    /// A rule in the spec's syntax.
    Rule(String),
    /// The characters of a string.
    Letters(ValueId, Vec<char>),
    /// The pattern or the set of words that a string matches: the text after `in` in its rule.
    Pattern(ValueId, String),
    /// A rule holds for each of these strings, so they must not become one grid.
    NotGrid(ValueId),
}

/// A bound that stands in until the statement gives one.
#[derive(Clone)]
struct Placeholder {
    value: ValueId,
    is_upper: bool,
    limit: i64,
}

/// How many small cases a finished spec is asked for.
const TRIAL_CASES: u64 = 6;
/// A value with no stated bound may go at least this high.
const LEAST_GUESSED_LIMIT: i64 = 10;

pub struct Draft {
    pub shape: Shape,
    pub facts: Vec<Fact>,
    placeholders: Vec<Placeholder>,
    /// The inputs that the spec must accept, or `None` if every fact is taken on trust.
    samples: Option<Vec<String>>,
}

impl Draft {
    /// A draft that takes every fact, with no check against samples.
    pub fn trusting(shape: Shape) -> Self {
        Self { shape, facts: Vec::new(), placeholders: Vec::new(), samples: None }
    }

    /// A draft with no facts yet, if a spec of that shape accepts the samples.
    pub fn new(shape: Shape, samples: &[&str]) -> Option<Self> {
        let mut draft = Self::trusting(shape);
        draft.samples = Some(samples.iter().map(|&it| it.to_owned()).collect());
        for (id, value) in draft.shape.values.iter().enumerate().filter(|(_, it)| !it.is_boolean())
        {
            // A spec stores a real number as an integer, scaled by its decimals, so it has less
            // room.
            let limit = if value.decimals().is_some() { 1_000_000_000 } else { i64::MAX };
            if !value.is_text {
                draft.placeholders.push(Placeholder { value: id, is_upper: false, limit: -limit });
            }
            draft.placeholders.push(Placeholder { value: id, is_upper: true, limit });
            if let Some(length) = &value.length {
                draft.facts.push(Fact::Rule(format!("len({}) = {length}", value.name)));
            }
        }
        draft.holds().then_some(draft)
    }

    /// Adds all the facts, or none if the spec does not hold with them. Returns whether it added
    /// them.
    pub fn add(&mut self, facts: Vec<Fact>) -> bool {
        let before = self.facts.len();
        for fact in facts {
            if !self.facts.contains(&fact) {
                self.facts.push(fact);
            }
        }
        let holds = self.facts.len() == before || self.holds();
        if !holds {
            self.facts.truncate(before);
        }
        holds
    }

    /// Whether the spec parses, and accepts every sample.
    fn holds(&self) -> bool {
        let Some(samples) = &self.samples else { return true };
        Spec::parse(&self.text()).is_ok_and(|spec| samples.iter().all(|it| spec.read(it).is_ok()))
    }

    /// The spec's text. What the statement did not say is added to `todos`.
    pub fn finish(mut self, todos: &mut Vec<String>) -> String {
        let widest = self.placeholders.clone();
        loop {
            let unbounded = self.settle_bounds();
            let Some(at) = self.rule_that_no_case_meets() else {
                todos.extend(unbounded);
                todos.extend((0..self.shape.values.len()).filter_map(|id| self.guessed_form(id)));
                return self.text();
            };
            if let Fact::Rule(rule) = self.facts.remove(at) {
                todos.push(format!("{rule} (no input that meets this could be generated)"));
            }
            self.placeholders = widest.clone();
        }
    }

    /// Drops each placeholder that the facts make needless, and narrows the others to the samples.
    /// Gives a sentence for each value that keeps one.
    fn settle_bounds(&mut self) -> Vec<String> {
        let mut unbounded = Vec::new();
        for at in (0..self.placeholders.len()).rev() {
            let placeholder = self.placeholders.remove(at);
            // A spec still parses if a grid has no bounds, or a count has no lower one. So those
            // stay unless a rule mentions the value.
            let is_optional = self.shape.is_grid(placeholder.value)
                || self.placeholders.get(at).is_some_and(|upper| upper.value == placeholder.value);
            if (is_optional && !self.is_mentioned(placeholder.value))
                || Spec::parse(&self.text()).is_err()
            {
                self.placeholders.insert(at, placeholder);
            }
        }
        for at in 0..self.placeholders.len() {
            let Placeholder { value, is_upper, limit: widest } = self.placeholders[at];
            let value = &self.shape.values[value];
            let what = if value.is_text { "the length of " } else { "" };
            let todo = format!(
                "{what}{} has no stated bounds; those below are from the samples",
                value.name
            );
            self.placeholders[at].limit = limit_in_samples(value, is_upper);
            if !self.holds() {
                self.placeholders[at].limit = widest;
            }
            if !unbounded.contains(&todo) {
                unbounded.push(todo);
            }
        }
        unbounded
    }

    fn is_mentioned(&self, id: ValueId) -> bool {
        let name = regex_lite::escape(&self.shape.values[id].name);
        let name = crate::compile(&format!(r"\b{name}([^\w\[]|$)"));
        self.rules().any(|rule| name.is_match(rule) && !rule.starts_with("distinct"))
    }

    /// If over half of the trial cases cannot be generated, the index of the fact that is to blame.
    fn rule_that_no_case_meets(&self) -> Option<usize> {
        let text = self.text();
        let spec = Spec::parse(&text).ok()?;
        let errors: Vec<_> =
            (0..TRIAL_CASES).filter_map(|index| spec.generate(0, index).err()).collect();
        let error = errors.get(TRIAL_CASES as usize / 2)?;
        let line = text.lines().nth(error.line() - 1)?.trim();
        self.facts.iter().position(|fact| matches!(fact, Fact::Rule(rule) if rule == line))
    }

    /// A sentence for a string or a real number whose form only the samples show.
    fn guessed_form(&self, id: ValueId) -> Option<String> {
        let value = &self.shape.values[id];
        let name = &value.name;
        if value.is_text && self.letters(id).is_none() && self.pattern(id).is_none() {
            Some(format!(
                "the characters of {name} are not stated; those below are from the samples"
            ))
        } else if value.decimals().is_some() && !self.states_decimals(id) {
            Some(format!("the decimals of {name} are not stated; those below are from the samples"))
        } else {
            None
        }
    }

    fn states_decimals(&self, id: ValueId) -> bool {
        self.rules()
            .any(|rule| rule.starts_with(&format!("decimals({})", self.shape.values[id].name)))
    }

    fn rules(&self) -> impl Iterator<Item = &String> {
        self.facts.iter().filter_map(|fact| match fact {
            Fact::Rule(rule) => Some(rule),
            _ => None,
        })
    }

    /// The characters that every sentence on the string allows.
    fn letters(&self, id: ValueId) -> Option<Vec<char>> {
        let stated = self.facts.iter().filter_map(|fact| match fact {
            Fact::Letters(value, letters) if *value == id => Some(letters.clone()),
            _ => None,
        });
        stated.reduce(|all, more| all.into_iter().filter(|it| more.contains(it)).collect())
    }

    fn pattern(&self, id: ValueId) -> Option<&String> {
        self.facts.iter().find_map(|fact| match fact {
            Fact::Pattern(value, pattern) if *value == id => Some(pattern),
            _ => None,
        })
    }

    /// The class of a string's characters: the stated ones, or else those of the samples.
    fn class(&self, id: ValueId) -> String {
        let seen: Vec<char> = self.shape.values[id].seen.iter().flat_map(|it| it.chars()).collect();
        let guessed = if seen.is_empty() { ('a'..='z').collect() } else { seen };
        alphabet::class(&self.letters(id).unwrap_or(guessed))
    }
}

/// A round upper or lower bound that all the samples obey. For a string, it bounds the length.
fn limit_in_samples(value: &Value, is_upper: bool) -> i64 {
    let size = |it: &String| match it.parse::<f64>() {
        Ok(number) if !value.is_text => number,
        _ => it.chars().count() as f64,
    };
    let round_up =
        |number: f64| 10_f64.powf(number.log10().ceil()).max(LEAST_GUESSED_LIMIT as f64) as i64;
    let sizes = value.seen.iter().map(size);
    if is_upper {
        return round_up(sizes.fold(1.0, f64::max));
    }
    let least = sizes.fold(1.0, f64::min);
    if least < 0.0 { -round_up(-least) } else { least as i64 }
}
