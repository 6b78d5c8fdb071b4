//! How large an input is and may be, in values and in bytes.

use super::{
    Builder, Generator,
    plan::{Plan, Tests},
};
use crate::{
    Error, MAX_INPUT_BYTES,
    error::Place,
    model::{Guard, Item, Kind, Line, ListId, ListKind, Model, Picked, ROOT, Range},
    random::{Purpose, Random},
};

/// The most values in a generated input, which takes eight bytes of memory for each.
pub const MAX_VALUES: usize = 32_000_000;
/// The most values in a case if the spec's limits allow more than can be generated, as when it
/// lacks its `sum(n) <= ...`. No real test is that large, so larger cases would only raise false
/// alarms.
const USUAL_VALUES: usize = 5_000_000;

impl Generator {
    /// The most values that a case may aim at, or the error if even the least input is too large.
    pub(super) fn budget(&self) -> Result<usize, Error> {
        let mut random = Random::new(Purpose::Case, 0, 0);
        let limits = self.all_at_limits(0, Plan::TINIEST, &mut random);
        let mut builder = Builder::new(self, limits, &mut random);
        if builder.least_values(ROOT) > builder.values_that_fit() {
            return Err(too_large(&self.model));
        }
        let mut most = 0;
        for tests in [Tests::Most, Tests::Fewest] {
            builder.solver.undo(0);
            builder.plan = Plan { tests, values: 4 * MAX_VALUES, ..limits };
            builder.aim();
            let values = builder.least_values(ROOT);
            let fit = builder.values_that_fit();
            let wanted = if values <= fit { USUAL_VALUES.max(2 * values) } else { USUAL_VALUES };
            most = most.max(wanted.min(fit));
        }
        Ok(most)
    }
}

impl Builder<'_> {
    /// The fewest values that a row of the list can still have.
    pub(super) fn least_values(&self, id: ListId) -> usize {
        values_in_row(self.model, &self.solver.ranges, id, |range| range.lo, None)
    }

    pub(super) fn most_values(&self, id: ListId) -> usize {
        values_in_row(self.model, &self.solver.ranges, id, |range| range.hi, None)
    }

    /// How many values fit into an input, if on average they take as many bytes as those of the
    /// smallest input that the solver's ranges allow.
    fn values_that_fit(&self) -> usize {
        let row_bytes = Some(&self.generator.row_bytes[..]);
        let bytes =
            values_in_row(self.model, &self.solver.ranges, ROOT, |range| range.lo, row_bytes);
        let fit = self.least_values(ROOT) as u128 * MAX_INPUT_BYTES as u128 / bytes as u128;
        fit.min(MAX_VALUES as u128) as usize
    }
}

/// The error for a spec whose smallest input is too large. It points at the greatest size.
fn too_large(model: &Model) -> Error {
    let sizes =
        model.vars.iter().zip(&model.bounds).filter(|(var, _)| var.is_size || !var.is_stored());
    let place =
        sizes.max_by_key(|(_, bounds)| bounds.lo).map_or(Place::default(), |(var, _)| var.place);
    let cause = format!(
        "every input has over {MAX_VALUES} values or {} MiB, which is the most that is generated",
        MAX_INPUT_BYTES >> 20
    );
    model.error(place.mistake(cause))
}

/// The most bytes that a row of a list takes, without its strings and its own lists.
pub fn row_bytes(model: &Model, id: ListId) -> usize {
    let list = &model.lists[id];
    let numbers = list.stored.iter().map(|&var| match model.letters(var) {
        [] if model.vars[var].kind == Kind::Text => 1,
        [] => {
            let Range { lo, hi } = model.bounds[var];
            let width = |value| model.vars[var].notation.show(value).len();
            width(lo).max(width(hi)) + 1
        }
        letters => {
            let is_spaced = matches!(list.kind, ListKind::Grid { spaced: true, .. });
            letters.iter().map(|letter| letter.len_utf8()).max().unwrap_or(1)
                + usize::from(is_spaced)
        }
    });
    let words = |items: &Vec<Item>| -> usize {
        items.iter().map(|item| if let Item::Word(word) = item { word.len() + 1 } else { 0 }).sum()
    };
    let lines = list.lines.iter().map(|line| match line {
        Line::Items(items) => words(items),
        Line::OneOf { alternatives, .. } => alternatives.iter().map(words).max().unwrap_or(0),
        // Two quotes, two brackets and two commas.
        Line::Calls { calls, .. } => {
            calls.iter().map(|call| call.name.len() + 6).max().unwrap_or(0)
        }
        Line::List(child) => match &model.lists[*child].kind {
            ListKind::Until(Some(closing)) => closing.iter().map(|word| word.len() + 1).sum(),
            _ => 0,
        },
    });
    numbers.chain(lines).sum::<usize>().max(1)
}

/// How many values a row has if every size is at one `end` of its range. An empty row counts as
/// one. Given the `row_bytes` of each list, it counts bytes instead.
pub fn values_in_row(
    model: &Model,
    ranges: &[Range],
    id: ListId,
    end: fn(Range) -> i128,
    row_bytes: Option<&[usize]>,
) -> usize {
    let list = &model.lists[id];
    let count = |range: Range, picked: Option<Picked>| {
        let range = match picked.map_or(Some(true), |picked| Guard::Picked(picked).is_met(ranges)) {
            Some(true) => range,
            Some(false) => Range::only(0),
            None => range.or_zero(),
        };
        usize::try_from(end(range).max(0)).unwrap_or(usize::MAX)
    };
    let mut total = row_bytes.map_or(0, |bytes| bytes[id]);
    for &id in &list.stored {
        let var = &model.vars[id];
        if matches!(var.kind, Kind::Text) {
            total = total.saturating_add(count(ranges[id], var.picked));
        } else if row_bytes.is_none() {
            total = total.saturating_add(count(Range { lo: 1, hi: 1 }, var.picked));
        }
    }
    for &child in &list.children {
        let inner = &model.lists[child];
        let mut rows = count(ranges[inner.length], inner.picked);
        if let ListKind::Grid { rows: lines, .. } = &inner.kind {
            rows = rows.max(count(lines.range(ranges), None));
        }
        let each = values_in_row(model, ranges, child, end, row_bytes);
        total = total.saturating_add(rows.saturating_mul(each));
    }
    total.max(1)
}
