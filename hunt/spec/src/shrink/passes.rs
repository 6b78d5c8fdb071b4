//! Lists the moves that an input allows, kind by kind, with the largest changes first.

use super::moves::{Map, Move, ValueId, plain_numbers};
use crate::{
    Input,
    change::{Cut, CutKind},
    generate::Generator,
    model::{Kind, Model, VarId},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    iter::successors,
};

pub const PASSES: [fn(&Input) -> Vec<Move>; 8] = [
    tiniest_cases,
    cuts,
    whole_columns,
    equal_values,
    single_values,
    letters,
    pairs,
    cuts_with_changes,
];

/// How many of the spec's first cases are tried in place of the input.
const TINIEST_CASES: u64 = 24;
/// This many of the simplest values are tried one by one. A failure may need an even number, or a
/// multiple of something, and a binary search would then miss most values that fail.
const SMALL_VALUES: i128 = 12;
/// A move costs time in proportion to the input, so a pass limits its moves times the input's
/// values to about this.
const PASS_VALUES: usize = 4_000_000;
/// Random changes are tried only on inputs of at most this many values. In a larger one they seldom
/// help.
const MOST_VALUES_TO_CHANGE: usize = 200;
const MAX_CUTS_WITH_CHANGES: usize = 10_000;
/// How many numbers are lowered in pairs.
const PAIRED: usize = 12;

fn most_moves(input: &Input) -> usize {
    (PASS_VALUES / input.size().values.max(1)).clamp(300, 20_000)
}

/// `most`, and then the powers of two below it.
fn halvings(most: usize) -> impl Iterator<Item = usize> {
    successors(Some(most).filter(|&most| most > 0), |&count| {
        (count > 1).then(|| 1 << (count - 1).ilog2())
    })
}

/// Where blocks of `count` start among `len` positions, from the last to the first. If there are
/// too many for the size of the input, they are spread evenly.
fn starts(input: &Input, len: usize, count: usize) -> impl Iterator<Item = usize> + use<> {
    let values = input.size().values.max(1);
    let most = (PASS_VALUES / 32 / values).min(2 * values).max(3);
    let last = len.saturating_sub(count);
    let stride = if count <= 2 { 1 } else { count }.max(last.div_ceil(most));
    (1..=last).rev().step_by(stride).chain([0])
}

/// Candidates to replace `value`, from `target` towards it: the first few one by one, then ever
/// larger strides, and last `value` moved by each power of two, all but one of which keep its
/// parity.
fn towards(target: i64, value: i64) -> impl Iterator<Item = i64> {
    let sign = (i128::from(value) - i128::from(target)).signum();
    let distance = i128::from(value.abs_diff(target));
    let strides = successors(Some(16), |stride| Some(stride * 4));
    let rising = (0..=SMALL_VALUES).chain(strides).take_while(move |&offset| offset < distance);
    let powers = (0..distance.max(1).ilog2()).rev();
    let falling = powers.map(move |power| distance - (1 << power));
    let offsets = rising.chain(falling.filter(|&offset| offset > SMALL_VALUES));
    offsets.map(move |offset| (i128::from(target) + sign * offset) as i64)
}

fn stored(model: &Model) -> impl Iterator<Item = VarId> {
    (0..model.vars.len()).filter(|&var| model.vars[var].is_stored())
}

/// Each value of a variable that is not missing.
fn values(input: &Input, var: VarId) -> impl Iterator<Item = (ValueId, i64)> {
    let numbers = input.table().numbers(input.model(), var).enumerate();
    numbers.filter_map(move |(nth, value)| Some(((var, nth), value?)))
}

fn tiniest_cases(input: &Input) -> Vec<Move> {
    let generator = Generator::new(input.model());
    let cases = (0..TINIEST_CASES).map_while(|index| generator.case(0, index).ok());
    BTreeSet::from_iter(cases).into_iter().map(Move::Replace).collect()
}

fn all_cuts(input: &Input) -> Vec<Cut> {
    let model = &**input.model();
    let mut cuts = Vec::new();
    for var in stored(model).filter(|&var| model.vars[var].is_size) {
        if model.vars[var]
            .pattern
            .as_ref()
            .is_some_and(|pattern| pattern.lengths.0 == pattern.lengths.1)
        {
            continue;
        }
        let kinds = CutKind::all(model, var);
        let end = cuts.len() + most_moves(input);
        for ((_, nth), size) in values(input, var) {
            let room = usize::try_from(i128::from(size) - model.bounds[var].lo).unwrap_or(0);
            for count in halvings(room) {
                for &kind in &kinds {
                    let len = match kind {
                        CutKind::Contract { edges, .. } => input.table().all(model, edges)[nth].len,
                        _ => size.max(0) as usize,
                    };
                    cuts.extend(starts(input, len, count).map(|at| Cut {
                        var,
                        nth,
                        at,
                        count,
                        kind,
                    }));
                }
            }
            if cuts.len() >= end {
                break;
            }
        }
    }
    cuts
}

fn cuts(input: &Input) -> Vec<Move> {
    all_cuts(input).into_iter().map(Move::Cut).collect()
}

fn whole_columns(input: &Input) -> Vec<Move> {
    let model = &**input.model();
    let mut moves = Vec::new();
    for var in stored(model).filter(|&var| !model.vars[var].is_size) {
        let to = model.simplest(var);
        let column = Vec::from_iter(input.table().numbers(model, var));
        for count in halvings(column.len()).take_while(|&count| count > 1) {
            let is_new =
                |&at: &usize| column[at..at + count].iter().flatten().any(|&value| value != to);
            moves.extend(starts(input, column.len(), count).filter(is_new).map(|at| Move::Set {
                first: (var, at),
                count,
                to,
            }));
        }
    }
    for scope in [None].into_iter().chain(plain_numbers(model).map(Some)) {
        let vars = || plain_numbers(model).filter(|&var| scope.is_none_or(|own| own == var));
        let distances = vars()
            .flat_map(|var| values(input, var).map(move |(_, value)| value - model.simplest(var)));
        let distances: Vec<i64> = distances.filter(|&distance| distance != 0).collect();
        if distances.len() < 2 {
            continue;
        }
        let nearest = distances.into_iter().min_by_key(|distance| distance.abs()).unwrap_or(0);
        moves.extend(
            [Map::Ranks, Map::Divide(1000), Map::Divide(10), Map::Divide(2)]
                .map(|map| Move::Map(scope, map)),
        );
        moves.extend(
            towards(0, nearest).map(|left| Move::Map(scope, Map::Subtract(nearest - left))),
        );
    }
    moves
}

fn equal_values(input: &Input) -> Vec<Move> {
    let model = &**input.model();
    let mut groups = BTreeMap::<i64, (usize, i64)>::new();
    for var in plain_numbers(model) {
        for (_, value) in values(input, var) {
            let (count, target) = groups.entry(value).or_default();
            *count += 1;
            *target = std::cmp::max_by_key(*target, model.simplest(var), |simplest| simplest.abs());
        }
    }
    let repeated = groups.into_iter().filter(|&(_, (count, _))| count > 1);
    let moves = repeated.flat_map(|(from, (_, target))| {
        towards(target, from).map(move |to| Move::Map(None, Map::Replace { from, to }))
    });
    moves.take(most_moves(input)).collect()
}

fn single_values(input: &Input) -> Vec<Move> {
    let model = &**input.model();
    let each = |var: VarId| {
        let moves = values(input, var).flat_map(move |(first, value)| {
            let can_be_positive = value < 0 && model.bounds[var].contains((-value).into());
            let positive = can_be_positive.then_some(-value);
            towards(model.simplest(var), value).chain(positive).map(move |to| Move::Set {
                first,
                count: 1,
                to,
            })
        });
        moves.take(most_moves(input))
    };
    stored(model).filter(|&var| !model.vars[var].is_size).flat_map(each).collect()
}

fn letters(input: &Input) -> Vec<Move> {
    let model = &**input.model();
    let mut moves = Vec::new();
    for (id, var) in model.vars.iter().enumerate().filter(|(_, var)| var.kind == Kind::Text) {
        let Some(pattern) = &var.pattern else { continue };
        // The characters to try: the least three, and the first digits and letters, since a
        // position in the pattern may allow only digits, or only capitals.
        let ranked = pattern.letters().into_iter().enumerate();
        let simple: Vec<char> =
            ranked.filter(|&(rank, c)| rank < 3 || "01Aa".contains(c)).map(|(_, c)| c).collect();
        let texts = Vec::from_iter(
            input
                .table()
                .all(model, var.list)
                .into_iter()
                .flat_map(|table| &table.columns[var.slot].texts),
        );
        let end = moves.len() + most_moves(input);
        for from in BTreeSet::from_iter(texts.iter().flat_map(|text| text.chars())) {
            moves.extend(
                simple.iter().filter(|&&to| to < from).map(|&to| Move::ReplaceLetter { from, to }),
            );
        }
        for (nth, text) in texts.into_iter().enumerate() {
            let characters: Vec<char> = text.chars().collect();
            for count in halvings(characters.len()) {
                for at in starts(input, characters.len(), count) {
                    let lower = simple
                        .iter()
                        .filter(|&&to| characters[at..at + count].iter().any(|&c| c > to));
                    let tried = if count == 1 { simple.len() } else { 1 };
                    moves.extend(lower.take(tried).map(|&to| Move::SetLetters {
                        text: (id, nth),
                        at,
                        count,
                        to,
                    }));
                }
            }
            if moves.len() >= end {
                break;
            }
        }
        moves.truncate(end);
    }
    moves
}

/// Two numbers lowered by the same amount, which keeps their difference.
fn pairs(input: &Input) -> Vec<Move> {
    let model = &**input.model();
    let mut moves = Vec::new();
    let distance = |&((var, _), value): &(ValueId, i64)| value - model.simplest(var);
    let numbers = plain_numbers(model).flat_map(|var| values(input, var));
    let numbers: Vec<_> = numbers.filter(|number| distance(number) != 0).take(PAIRED).collect();
    for (at, a) in numbers.iter().enumerate() {
        for b in &numbers[..at] {
            let most = distance(a).abs().min(distance(b).abs());
            for amount in BTreeSet::from([most, most / 2, most / 8, 1])
                .into_iter()
                .rev()
                .filter(|&amount| amount > 0)
            {
                moves.push(Move::SetBoth(
                    [a, b].map(|number| (number.0, number.1 - distance(number).signum() * amount)),
                ));
            }
        }
    }
    moves
}

/// Cuts of one row, column or character, over and over, each after other random changes.
fn cuts_with_changes(input: &Input) -> Vec<Move> {
    let values = input.size().values;
    if values > MOST_VALUES_TO_CHANGE {
        return Vec::new();
    }
    let cuts: Vec<Cut> = all_cuts(input).into_iter().filter(|cut| cut.count == 1).collect();
    let seeds = 0..(values * values * values).min(MAX_CUTS_WITH_CHANGES) as u64;
    seeds.zip(cuts.iter().cycle()).map(|(seed, &cut)| Move::ChangeAndCut { seed, cut }).collect()
}
