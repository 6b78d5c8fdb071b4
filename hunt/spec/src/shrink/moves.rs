//! The changes that shrinking tries.

use crate::{
    Input,
    change::{self, Cut, Gap},
    model::{Model, VarId},
    random::{Purpose, Random},
    table::Table,
};

/// One value of an input: a variable, and a row of its list, counted through all the list's tables.
pub type ValueId = (VarId, usize);

#[derive(Clone)]
pub enum Move {
    /// Takes another input altogether.
    Replace(Input),
    Cut(Cut),
    /// Sets `count` values, from this one on.
    Set {
        first: ValueId,
        count: usize,
        to: i64,
    },
    SetBoth([(ValueId, i64); 2]),
    /// Changes the numbers of one variable, or with `None` of all variables that are not sizes.
    Map(Option<VarId>, Map),
    /// Sets `count` characters of a string, from `at` on.
    SetLetters {
        text: ValueId,
        at: usize,
        count: usize,
        to: char,
    },
    /// Replaces a character in all strings.
    ReplaceLetter {
        from: char,
        to: char,
    },
    /// A few random changes, and then a cut.
    ChangeAndCut {
        seed: u64,
        cut: Cut,
    },
}

/// A function that is applied to many numbers at once.
#[derive(Clone, Copy)]
pub enum Map {
    /// Replaces each number with the rank of its absolute value, which keeps order and signs.
    Ranks,
    Divide(i64),
    Subtract(i64),
    Replace {
        from: i64,
        to: i64,
    },
}

/// The variables that hold numbers and are not sizes.
pub fn plain_numbers(model: &Model) -> impl Iterator<Item = VarId> {
    (0..model.vars.len()).filter(|&var| model.vars[var].is_number() && !model.vars[var].is_size)
}

impl Move {
    pub fn apply(self, input: &Input) -> Option<Input> {
        let model = &**input.model();
        let mut root = input.table().clone();
        let mut gap = Gap::default();
        match self {
            Self::Replace(other) => return Some(other),
            Self::Cut(cut) => gap = cut.apply(model, &mut root)?,
            Self::Set { first: (var, nth), count, to } => {
                let block = nth..nth + count;
                root.update_numbers(
                    model,
                    var,
                    |at, old| if block.contains(&at) { to } else { old },
                );
            }
            Self::SetBoth(both) => {
                for ((var, nth), to) in both {
                    let (table, row) = root.nth_row(model, model.vars[var].list, nth)?;
                    table.column_mut(model, var).set(row, to);
                }
            }
            Self::Map(var, map) => map.apply(
                model,
                &var.map_or_else(|| plain_numbers(model).collect(), |var| vec![var]),
                &mut root,
            ),
            Self::SetLetters { text: (var, nth), at, count, to } => {
                let (table, row) = root.nth_row(model, model.vars[var].list, nth)?;
                let text = &mut table.columns[model.vars[var].slot].texts[row];
                *text = text
                    .chars()
                    .enumerate()
                    .map(|(index, c)| if (at..at + count).contains(&index) { to } else { c })
                    .collect();
            }
            Self::ReplaceLetter { from, to } => {
                for var in model.vars.iter().filter(|var| var.pattern.is_some()) {
                    for text in root
                        .all_mut(model, var.list)
                        .into_iter()
                        .flat_map(|table| &mut table.columns[var.slot].texts)
                    {
                        *text = text.replace(from, to.encode_utf8(&mut [0; 4]));
                    }
                }
            }
            Self::ChangeAndCut { seed, cut } => {
                let mut random = Random::new(Purpose::Shrink, seed, 0);
                for _ in 0..random.pick(&[1, 1, 2, 2, 3, 4, 6]) {
                    change::change_a_value(input, &mut root, &mut random);
                }
                gap = cut.apply(model, &mut root)?;
            }
        }
        change::finish(input, root, &gap)
    }
}

impl Map {
    fn apply(self, model: &Model, vars: &[VarId], root: &mut Table) {
        let mut magnitudes = Vec::new();
        if let Self::Ranks = self {
            magnitudes.extend(
                vars.iter()
                    .flat_map(|&var| root.numbers(model, var))
                    .flatten()
                    .map(i64::unsigned_abs),
            );
            magnitudes.push(0);
            magnitudes.sort_unstable();
            magnitudes.dedup();
        }
        for &var in vars {
            let floor = (model.simplest(var) - 1).max(0);
            root.update_numbers(model, var, |_, number| {
                let new = match self {
                    Self::Ranks => {
                        let rank = magnitudes
                            .partition_point(|&other| other < number.unsigned_abs())
                            as i64;
                        floor.saturating_add(number.signum() * rank)
                    }
                    Self::Divide(divisor) => number / divisor,
                    Self::Subtract(amount) => number.saturating_sub(amount),
                    Self::Replace { from, to } if number == from => to,
                    Self::Replace { .. } => return number,
                };
                model.bounds[var].nearest(new.into()) as i64
            });
        }
    }
}
