//! Builds legal inputs.
//!
//! The index of a case picks a [`Plan`], and the plan gives each name an *aim*: how large it is to
//! be. Each list is then built in two steps:
//!
//! 1. Whole columns are *proposed* in the styles of the [`catalogue`]. What can be constructed
//!    directly is already in place: distinct values, trees, fixed cells and counts.
//! 2. Each row that breaks a rule, or that has sizes of its own, is drawn value by value from the
//!    ranges that the [`Solver`] leaves.
//!
//! The result is checked as a whole. If it is illegal, a new *attempt* at the case starts.

mod aims;
mod budget;
mod catalogue;
mod cells;
mod columns;
mod echo;
mod edges;
mod graph;
mod grid;
mod letters;
mod order;
mod plan;
mod promises;
mod reals;
mod rows;
mod sizes;
mod spare;
mod style;
mod sums;
mod text;
mod tree;

use crate::{
    Error, Input, MAX_INPUT_BYTES, Name,
    error::Place,
    model::{Model, Node, Pattern, ROOT, Values},
    names::names,
    random::{Purpose, Random},
    solver::Solver,
};
use catalogue::Sizes;
use echo::Earlier;
use plan::{Plan, SMALL_VALUES};
use std::{collections::BTreeMap, sync::Arc};
use style::Theme;

const MAX_ATTEMPTS: usize = 2000;
/// How many attempts keep the plan of the case. After them, any small case is accepted.
const AIMED_ATTEMPTS: usize = 12;
/// The most values and solver steps that the small attempts at one case may take together. If no
/// input meets a spec, each of its cases costs this much: some tens of milliseconds.
const MAX_WORK: usize = 400_000;

/// What was built, or the place of the rule that could not be met.
type Built<T> = Result<T, Place>;

/// The data that all cases of a spec share.
#[derive(Clone)]
pub struct Generator {
    model: Arc<Model>,
    pub names: Vec<Name>,
    /// The numbers of the programs' sources that some name can take.
    constants: Vec<i64>,
    /// The words of the programs' sources whose letters some string can have.
    words: Vec<Vec<char>>,
    /// The letters that the programs' sources quote singly, as in `s[i] == 'o'`.
    letters: Vec<char>,
    /// For each list, the most bytes that a row's own numbers and words take.
    row_bytes: Vec<usize>,
    /// The most values that a case may aim at.
    most_values: usize,
    /// The error that every case gives, if even the smallest input is too large to generate.
    refusal: Option<Error>,
}

/// The state of one case while it is built.
struct Builder<'a> {
    generator: &'a Generator,
    model: &'a Model,
    solver: Solver<'a>,
    random: &'a mut Random,
    plan: Plan,
    /// The aim of each variable. For a size or a number outside all lists, it is the value to take.
    /// For the numbers of a list, it is the farthest from zero that they may get.
    aims: Vec<i64>,
    /// The value of each variable in the rows that are being built.
    values: Values,
    /// Whether the current row is a *peak*: one whose sizes equal their aims. In other rows they
    /// may be smaller.
    is_peak: bool,
    earlier: Earlier,
    /// How many values this attempt has made.
    made: usize,
    /// The most bytes that those values take in the text, not counting strings.
    bytes: usize,
}

impl Generator {
    pub fn new(model: &Arc<Model>) -> Self {
        let mut generator = Self {
            model: model.clone(),
            names: names(model),
            constants: Vec::new(),
            words: Vec::new(),
            letters: Vec::new(),
            row_bytes: (0..model.lists.len()).map(|id| budget::row_bytes(model, id)).collect(),
            most_values: 0,
            refusal: None,
        };
        match generator.budget() {
            Ok(most) => generator.most_values = most,
            Err(error) => generator.refusal = Some(error),
        }
        generator
    }

    pub fn with_constants(&self, numbers: &[i128]) -> Self {
        let limit = self.names.iter().map(|name| name.most.max(-name.least)).max().unwrap_or(0);
        // Tiny cases have the numbers below 4 anyway.
        let magnitudes = numbers.iter().map(|number| number.saturating_abs());
        let usable = magnitudes.filter(|number| (4..=limit + 1).contains(number));
        let mut constants: Vec<i64> = usable.filter_map(|number| number.try_into().ok()).collect();
        constants.sort_unstable();
        constants.dedup();
        Self { constants, ..self.clone() }
    }

    pub fn with_words(&self, words: &[&str]) -> Self {
        let patterns = self.model.vars.iter().filter_map(|var| var.pattern.as_ref());
        // The letters and the words that a pattern lists come up often anyway.
        let free_form =
            patterns.filter(|pattern| !matches!(pattern.root, Node::Either(_) | Node::Class(_)));
        let alphabets: Vec<Vec<char>> = free_form.map(Pattern::letters).collect();
        let mut words: Vec<Vec<char>> = words.iter().map(|word| word.chars().collect()).collect();
        words.retain(|word| {
            alphabets.iter().any(|alphabet| word.iter().all(|c| alphabet.contains(c)))
        });
        words.sort_unstable();
        words.dedup();
        let (letters, words): (Vec<_>, Vec<_>) =
            words.into_iter().partition(|word| word.len() <= 1);
        Self { words, letters: letters.concat(), ..self.clone() }
    }

    pub fn scale(&self, seed: u64, index: u64) -> Vec<u64> {
        let mut random = Random::new(Purpose::Case, seed, index);
        let mut builder = Builder::new(self, self.plan(index, &mut random), &mut random);
        builder.aim();
        builder.scale()
    }

    pub fn case(&self, seed: u64, index: u64) -> Result<Input, Error> {
        let mut random = Random::new(Purpose::Case, seed, index);
        Builder::new(self, self.plan(index, &mut random), &mut random).build()
    }

    pub fn uniform(&self, seed: u64, index: u64, most_values: usize) -> Result<Input, Error> {
        let mut random = Random::new(Purpose::Uniform, seed, index);
        let plan = Plan::uniform(most_values.min(self.most_values));
        Builder::new(self, plan, &mut random).build()
    }
}

impl<'a> Builder<'a> {
    fn new(generator: &'a Generator, plan: Plan, random: &'a mut Random) -> Self {
        let model = &*generator.model;
        Self {
            generator,
            model,
            solver: Solver::new(model, model.bounds.clone()),
            random,
            plan,
            aims: vec![i64::MAX; model.vars.len()],
            values: Values::new(model.vars.len()),
            is_peak: true,
            earlier: Earlier::default(),
            made: 0,
            bytes: 0,
        }
    }

    fn build(&mut self) -> Result<Input, Error> {
        if let Some(refusal) = &self.generator.refusal {
            return Err(refusal.clone());
        }
        self.aim();
        let mut failures = BTreeMap::<Place, usize>::new();
        let mut work = 0;
        let mut largest = 0;
        for attempt in 1..=MAX_ATTEMPTS {
            match self.attempt() {
                Ok(input) => return Ok(input),
                Err(rule) => *failures.entry(rule).or_default() += 1,
            }
            if self.plan.values <= SMALL_VALUES {
                work += self.made + self.solver.work;
            }
            if work > MAX_WORK {
                break;
            }
            largest = largest.max(self.made);
            self.relax_plan(attempt, largest);
        }
        Err(none_found(self.model, &failures))
    }

    fn attempt(&mut self) -> Built<Input> {
        self.restart();
        let table = self.table(ROOT, None, self.plan.values)?;
        let input = Input::checked(&self.generator.model, table)?;
        if input.text().len() > MAX_INPUT_BYTES {
            return Err(self.model.lists[ROOT].place);
        }
        Ok(input)
    }

    fn restart(&mut self) {
        self.solver.undo(0);
        self.solver.work = 0;
        self.solver.list = ROOT;
        self.is_peak = true;
        self.earlier = Earlier::default();
        self.made = 0;
        self.bytes = 0;
    }

    /// Changes the plan so that the next attempt is likelier to succeed.
    ///
    /// A tiny case may lack room, so its aims grow. A large case has more rows that can go wrong,
    /// so after a few failures its number of values is halved. `largest` is the most values that an
    /// attempt has made.
    fn relax_plan(&mut self, failures: usize, largest: usize) {
        if failures >= 3 && self.plan.values > SMALL_VALUES {
            self.plan.values = (self.plan.values.min(largest) / 2).max(SMALL_VALUES);
        }
        if self.plan.sizes == Sizes::Uniform && failures < AIMED_ATTEMPTS {
            return;
        }
        if failures >= 2 {
            self.plan.theme = Theme::Mixed;
        }
        if failures < AIMED_ATTEMPTS || self.plan.values > SMALL_VALUES {
            self.loosen_aims(failures);
        } else {
            self.plan = self.plan.fallback(failures, self.random);
            self.restart();
            self.aim();
        }
    }
}

/// The error for a case whose attempts all failed. It points at the rule that failed most often.
fn none_found(model: &Model, failures: &BTreeMap<Place, usize>) -> Error {
    let tries: usize = failures.values().sum();
    let counts = failures.iter().map(|(&rule, &count)| (count, rule));
    let (count, rule) = counts.max().unwrap_or_default();
    let cause = format!(
        "no legal input was found, and this failed in {count} of {tries} tries; \
         if it can be met, write a generator"
    );
    model.error(rule.mistake(cause))
}
