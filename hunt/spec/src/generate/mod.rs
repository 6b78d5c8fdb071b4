//! Builds legal inputs.
//!
//! A [`Plan`] says how large a case is to be. For each list, whole columns are *proposed* first, in
//! the styles that break programs, with what can be constructed already in place: distinct values,
//! trees, fixed cells, counts. Then each row that breaks a rule, or that has sizes of its own, is
//! drawn value by value from the ranges that the [`Solver`] leaves. The result is checked as a whole,
//! and the case starts again if that fails.
//!
//! Any change to the order of draws here changes which input a seed and an index name.

mod cells;
mod columns;
mod graph;
mod grid;
mod plan;
mod rows;
mod sizes;
mod spare;
mod style;
mod sums;
mod text;
mod tree;

pub use plan::Plan;

use crate::{
    Error, Input,
    error::Place,
    model::{ABSENT, Model, ROOT},
    random::Random,
    solver::Solver,
};
use std::{collections::BTreeMap, sync::Arc};

/// The most values in a generated input.
const MAX_VALUES: usize = 5_000_000;
const MAX_ATTEMPTS: usize = 2000;
/// How many values and steps of the solver the attempts may take, once they are small.
const MAX_WORK: usize = 10_000_000;
/// How many legal inputs may pass the cap before the smallest of them is taken.
const MAX_OVER_CAP: usize = 12;

/// What was built, or the rule that was in the way.
type Built<T> = Result<T, Place>;

struct Builder<'a> {
    model: &'a Model,
    solver: Solver<'a>,
    random: &'a mut Random,
    plan: Plan,
    /// The value of each variable in the rows that are being built.
    values: Vec<i128>,
    /// How many values this attempt has made.
    made: usize,
}

pub fn generate(model: &Arc<Model>, plan: Plan, random: &mut Random) -> Result<Input, Error> {
    let solver = Solver::new(model, model.bounds.clone());
    let mut builder =
        Builder { model, solver, random, plan, values: vec![ABSENT; model.vars.len()], made: 0 };
    if builder.least_values(ROOT) > MAX_VALUES {
        return Err(too_large(model));
    }
    let (mut failures, mut over_cap) = (BTreeMap::<Place, usize>::new(), Vec::new());
    let (mut work, mut largest) = (0, 0);
    for attempt in 1..=MAX_ATTEMPTS {
        (builder.made, builder.solver.work, builder.solver.list) = (0, 0, ROOT);
        builder.solver.undo(0);
        match builder
            .table(ROOT, None, builder.plan.values)
            .and_then(|table| Input::checked(model, table))
        {
            Ok(input) if input.size().fits(plan.cap) => return Ok(input),
            Ok(input) => {
                // The budget counts on the shortest line of each `one of`, so it can be too generous.
                builder.plan.values -= builder.plan.values / 4;
                over_cap.push(input);
            }
            Err(rule) => *failures.entry(rule).or_default() += 1,
        }
        if builder.plan.is_small() {
            work += builder.made + builder.solver.work;
        }
        if work > MAX_WORK || over_cap.len() == MAX_OVER_CAP || builder.made > plan.give_up_above {
            break;
        }
        largest = largest.max(builder.made);
        builder.plan.ease(attempt, largest, builder.random);
    }
    over_cap.into_iter().min().ok_or_else(|| none_found(model, &failures))
}

/// Points at the greatest size.
fn too_large(model: &Model) -> Error {
    let sizes =
        model.vars.iter().zip(&model.bounds).filter(|(var, _)| var.is_size || !var.is_stored());
    let place =
        sizes.max_by_key(|(_, bounds)| bounds.lo).map_or(Place::default(), |(var, _)| var.place);
    let cause =
        format!("every input has over {MAX_VALUES} values, which is the most that is generated");
    place.mistake(cause).within(&model.source)
}

/// Points at the rule that failed most often.
fn none_found(model: &Model, failures: &BTreeMap<Place, usize>) -> Error {
    let tries: usize = failures.values().sum();
    let counts = failures.iter().map(|(&rule, &count)| (count, rule));
    let (count, rule) = counts.max().unwrap_or_default();
    let cause = format!(
        "no legal input was found, and this failed in {count} of {tries} tries; \
         if it can be met, write a generator"
    );
    rule.mistake(cause).within(&model.source)
}
