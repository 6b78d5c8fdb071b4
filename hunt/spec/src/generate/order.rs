//! Draws whole columns: values from a style's window, arranged in the style's order.

use super::{catalogue::Order, style::Style};
use crate::{model::Range, random::Random};

impl Style {
    pub fn column(self, range: Range, len: usize, random: &mut Random) -> Vec<i64> {
        let span = self.span(range, 1);
        let has_room = range.size() >= len as i128;
        match self.order {
            _ if len == 0 => Vec::new(),
            Order::Distinct | Order::Increasing | Order::Decreasing | Order::Progression
                if has_room =>
            {
                self.distinct_column(range, len, random)
            }
            Order::Balanced if span.size() > 1 => brackets(span, len, random),
            _ => self.repeating_column(span, len, random),
        }
    }

    /// Draws `len` different values. `range` must have at least that many.
    pub fn distinct_column(self, range: Range, len: usize, random: &mut Random) -> Vec<i64> {
        let span = self.span(range, len);
        if self.order == Order::Progression && len > 1 {
            return progression(span, len, random);
        }
        let mut column = random.distinct(span, len);
        self.arrange(&mut column, random);
        column
    }

    /// Draws a column whose values may repeat.
    fn repeating_column(self, span: Range, len: usize, random: &mut Random) -> Vec<i64> {
        // For `Mostly`, the percentage of rows that are drawn anew. For `Runs` and `Periodic`, the
        // length of a run or a period.
        let setting = match self.order {
            Order::Mostly => random.pick(&[5, 15, 30, 50]),
            Order::Runs | Order::Periodic => self.length(len, random),
            _ => 0,
        };
        let are_runs_even = self.order == Order::Runs && random.one_in(3);
        let mut column = Vec::with_capacity(len);
        column.push(self.far_value(span, random));
        for row in 1..len {
            let copied = match self.order {
                Order::Equal | Order::OneChange => Some(0),
                Order::Mostly => (!random.percent(setting)).then_some(0),
                Order::Runs if are_runs_even => (row % setting != 0).then_some(row - 1),
                Order::Runs => (!random.one_in(setting)).then_some(row - 1),
                Order::Periodic => row.checked_sub(setting),
                Order::Mirrored => (2 * row >= len).then_some(len - 1 - row),
                _ => None,
            };
            column.push(match copied {
                Some(earlier) => column[earlier],
                None => self.one_of_span(span, random),
            });
        }
        match self.order {
            Order::Any | Order::Mostly => column.swap(0, random.below(len)),
            Order::OneChange if len > 1 => change_one(&mut column, span, random),
            Order::Periodic | Order::Mirrored if random.one_in(4) => {
                change_one(&mut column, span, random);
            }
            _ => self.arrange(&mut column, random),
        }
        column
    }

    /// The length of a run or a period among `len` rows.
    fn length(self, len: usize, random: &mut Random) -> usize {
        if (3..len as i64).contains(&self.constant) && random.one_in(3) {
            self.constant as usize - 1 + random.below(3)
        } else {
            2 + random.scaled(len as i128 / 3) as usize
        }
    }

    fn arrange(self, column: &mut [i64], random: &mut Random) {
        match self.order {
            Order::Ascending | Order::Increasing => column.sort_unstable(),
            Order::Descending | Order::Decreasing => column.sort_unstable_by(|a, b| b.cmp(a)),
            Order::OneSwap if !column.is_empty() => {
                column.sort_unstable();
                column.swap(random.below(column.len()), random.below(column.len()));
            }
            Order::Mountain => {
                let (rise, fall) = column.split_at_mut(random.below(column.len() + 1));
                rise.sort_unstable();
                fall.sort_unstable_by(|a, b| b.cmp(a));
            }
            _ => {}
        }
    }
}

/// Draws a position in `0..len`. Half of the time it is the first or the last.
pub fn notable_place(len: usize, random: &mut Random) -> usize {
    let any = random.below(len);
    random.pick(&[0, len - 1, any, any])
}

/// Gives one row another value of the span, if there is one.
fn change_one(column: &mut [i64], span: Range, random: &mut Random) {
    let value = &mut column[notable_place(column.len(), random)];
    if span.size() > 1 {
        let other = random.within(Range::new(span.lo, span.hi - 1));
        *value = other + i64::from(other >= *value);
    }
}

/// Values at equal steps, up or down.
fn progression(span: Range, len: usize, random: &mut Random) -> Vec<i64> {
    let step = 1 + random.scaled((span.size() - 1) / (len as i128 - 1) - 1);
    let first = i128::from(random.within(Range::new(span.lo, span.hi - step * (len as i128 - 1))));
    let mut column: Vec<i64> = (0..len as i128).map(|row| (first + row * step) as i64).collect();
    if random.one_in(3) {
        column.reverse();
    }
    column
}

/// A sequence of matched brackets, which sometimes cross or have one mistake. The values of the
/// span are taken as opening and closing brackets in turn, like the characters of `()[]{}`.
fn brackets(span: Range, len: usize, random: &mut Random) -> Vec<i64> {
    let opening_percent = random.pick(&[20, 50, 50, 80, 100]);
    let may_cross = random.one_in(3);
    let kinds = Range::new(0, span.size() / 2 - 1);
    let mut column = Vec::with_capacity(len);
    let mut open = Vec::new();
    for to_go in (1..=len).rev() {
        let closes = open.len() + 2 > to_go || !random.percent(opening_percent);
        if closes && !open.is_empty() {
            let at = if may_cross { random.below(open.len()) } else { open.len() - 1 };
            column.push(open.swap_remove(at) + 1);
        } else {
            let opening = (span.lo + 2 * i128::from(random.within(kinds))) as i64;
            column.push(opening);
            open.push(opening);
        }
    }
    if random.one_in(4) {
        change_one(&mut column, span, random);
    }
    column
}
