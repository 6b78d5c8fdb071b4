//! Strings and columns that resemble earlier ones. Two that are drawn independently are almost
//! never equal, and one almost never contains the other. In the same way, a string may resemble a
//! word of the programs' sources.

use super::{Builder, catalogue::Echo, order::notable_place, plan::SMALL_CASES};
use crate::{
    check::mismatch,
    model::{Range, VarId},
    random::Random,
};

/// How many strings and columns are kept for later ones to resemble. With few, each comes again
/// often.
const MOST_KEPT: usize = 6;

/// The first strings and columns of a case.
#[derive(Default)]
pub struct Earlier {
    texts: Vec<Vec<char>>,
    /// Each column, with the bounds of its variable.
    columns: Vec<(Range, Vec<i64>)>,
}

impl Builder<'_> {
    /// Perhaps makes a new string resemble an earlier one or a source's word. The string does not
    /// get longer.
    pub(super) fn echo_text(&mut self, var: VarId, text: &mut String) {
        let mut own: Vec<char> = text.chars().collect();
        let kept = &mut self.earlier.texts;
        let words = &self.generator.words;
        let may_take_word = !words.is_empty() && self.plan.index >= SMALL_CASES;
        let earlier = if may_take_word && self.random.one_in(2) {
            &words[self.random.below(words.len())]
        } else if kept.is_empty() || self.random.one_in(4) {
            if kept.len() < MOST_KEPT {
                kept.push(own);
            }
            return;
        } else {
            &kept[self.random.below(kept.len())]
        };
        if self.solver.ranges[var].contains(earlier.len() as i128) && !self.random.one_in(3) {
            own.truncate(earlier.len());
        }
        echo(&mut own, earlier, self.random);
        let echoed = String::from_iter(own);
        if mismatch(self.model, var, &echoed, &self.values).is_none() {
            *text = echoed;
        }
    }

    /// Perhaps makes a new column, whose values lie in `range`, resemble an earlier one of its
    /// kind.
    pub(super) fn echo_column(&mut self, var: VarId, range: Range, column: &mut [i64]) {
        let bounds = self.model.bounds[var];
        let kept = &mut self.earlier.columns;
        match kept.iter().rfind(|(other, _)| *other == bounds) {
            Some((_, earlier)) if !self.random.one_in(3) => {
                echo(column, earlier, self.random);
                for value in column {
                    *value = range.nearest((*value).into()) as i64;
                }
            }
            _ if kept.len() < MOST_KEPT => kept.push((bounds, column.to_vec())),
            _ => {}
        }
    }
}

/// Overwrites a stretch of `own` with one of `earlier`, as long as the shorter of the two. The copy
/// is then changed in one of the ways of [`Echo`].
fn echo<T: Copy>(own: &mut [T], earlier: &[T], random: &mut Random) {
    let len = own.len().min(earlier.len());
    if len == 0 {
        return;
    }
    let from = notable_place(earlier.len() - len + 1, random);
    let to = notable_place(own.len() - len + 1, random);
    let copy = &mut own[to..to + len];
    let place = notable_place(len, random);
    let own_value = copy[place];
    copy.copy_from_slice(&earlier[from..from + len]);
    match Echo::draw(random) {
        Echo::Same => {}
        Echo::OneChange => copy[place] = own_value,
        Echo::Shuffled => random.shuffle(copy),
        Echo::Reversed => copy.reverse(),
        Echo::Rotated => copy.rotate_left(random.below(len)),
    }
}
