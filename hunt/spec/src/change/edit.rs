//! Small random changes, for steering a search towards inputs like an earlier one.

use super::{Cut, CutKind, Gap, finish};
use crate::{
    Input,
    model::{Kind, Model, Range, VarId},
    random::{Purpose, Random},
    table::Table,
};

/// How many edits are tried before giving up. The second half make one change each, which is
/// likelier to be legal.
const TRIES: usize = 40;

impl Input {
    /// Another legal input that differs by a few small changes: a value is set or computed from
    /// others, two values are swapped, or a row is dropped or doubled.
    ///
    /// The result depends only on this input, `seed` and `index`. It is `None` if no change that
    /// was tried is legal.
    pub fn edit(&self, seed: u64, index: u64) -> Option<Self> {
        let mut random = Random::new(Purpose::Edit, seed, index);
        for tries in 0..TRIES {
            let changes = if tries < TRIES / 2 { random.pick(&[1, 1, 1, 2, 2, 3, 4]) } else { 1 };
            if let Some(edited) = changed(self, changes, &mut random)
                && edited != *self
            {
                return Some(edited);
            }
        }
        None
    }
}

/// The input after `changes` random changes, if it is still legal.
fn changed(input: &Input, changes: usize, random: &mut Random) -> Option<Input> {
    let mut table = input.table().clone();
    let resizes = random.one_in(4);
    for _ in usize::from(resizes)..changes {
        if !random.one_in(6) || compute_a_value(input.model(), &mut table, random).is_none() {
            change_a_value(input, &mut table, random);
        }
    }
    let gap = if resizes { resize(input.model(), &mut table, random)? } else { Gap::default() };
    finish(input, table, &gap)
}

/// Picks a stored variable for which `passes` is true, and one of all the rows of its list. Longer
/// columns are picked more often.
fn pick_value(
    model: &Model,
    root: &Table,
    random: &mut Random,
    passes: impl Fn(VarId) -> bool,
) -> Option<(VarId, usize)> {
    let mut tickets = Vec::new();
    for var in (0..model.vars.len()).filter(|&var| model.vars[var].is_stored() && passes(var)) {
        let rows: usize = root.all(model, model.vars[var].list).iter().map(|table| table.len).sum();
        tickets.extend(std::iter::repeat_n((var, rows), rows.min(4)));
    }
    let (var, rows) = *tickets.get(random.below(tickets.len()))?;
    Some((var, random.below(rows)))
}

/// Drops or doubles one row, column or character.
fn resize(model: &Model, root: &mut Table, random: &mut Random) -> Option<Gap> {
    let (id, nth) = pick_value(model, root, random, |var| model.vars[var].is_size)?;
    let var = &model.vars[id];
    let (table, row) = root.nth_row(model, var.list, nth)?;
    let column = &mut table.columns[var.slot];
    let size = column.get(row)?;
    let at = random.below(usize::try_from(size).ok()?);
    if random.one_in(2) {
        return Cut { var: id, nth, at, count: 1, kind: random.pick(&CutKind::all(model, id)) }
            .apply(model, root);
    }
    if let Some(text) = column.texts.get(row) {
        let mut characters: Vec<char> = text.chars().collect();
        characters.insert(at, *characters.get(at)?);
        column.set_text(row, characters.into_iter().collect());
    } else {
        column.set(row, size.checked_add(1)?);
    }
    Some(Gap { at, count: 1, scattered: Vec::new() })
}

/// Sets a number to the sum, the product or the difference of a few others, if that is within its
/// bounds. Many problems ask whether some values add up to a target, which large random numbers
/// never do.
fn compute_a_value(model: &Model, root: &mut Table, random: &mut Random) -> Option<()> {
    let is_value = |var: VarId| model.vars[var].is_number() && !model.vars[var].is_size;
    let (id, nth) = pick_value(model, root, random, is_value)?;
    let mut operands: Vec<i64> = (0..model.vars.len())
        .filter(|&var| is_value(var))
        .flat_map(|var| root.numbers(model, var))
        .flatten()
        .collect();
    random.shuffle(&mut operands);
    let count = random.pick(&[2, 2, 3, 3, 4, operands.len()]);
    let mut operands = operands.into_iter().take(count).map(i128::from);
    let result = match random.below(3) {
        0 => operands.sum(),
        1 => operands.fold(1, i128::saturating_mul),
        _ => (operands.next()? - operands.next()?).abs(),
    };
    let (table, row) = root.nth_row(model, model.vars[id].list, nth)?;
    let column = table.column_mut(model, id);
    if column.get(row).is_none() || !model.bounds[id].contains(result) {
        return None;
    }
    column.set(row, result as i64);
    Some(())
}

/// Sets a character or a number that is not a size, or swaps two. `root` is a copy of the values of
/// `input`.
pub fn change_a_value(input: &Input, root: &mut Table, random: &mut Random) -> Option<()> {
    let model = &**input.model();
    let (id, nth) = pick_value(model, root, random, |var| {
        !model.vars[var].is_size || model.vars[var].kind == Kind::Text
    })?;
    let var = &model.vars[id];
    let (table, row) = root.nth_row(model, var.list, nth)?;
    let len = table.len;
    let width = table.width;
    let column = &mut table.columns[var.slot];
    if let Some(pattern) = &var.pattern {
        let mut characters: Vec<char> = column.texts[row].chars().collect();
        let at = random.below(characters.len());
        let other = *characters.get(random.below(characters.len()))?;
        characters[at] = if random.one_in(2) { other } else { random.pick(&pattern.letters()) };
        column.texts[row] = characters.into_iter().collect();
        return Some(());
    }

    let is_counted =
        |value: i64| model.vars.iter().any(|count| count.kind == Kind::Count { of: id, value });
    // Overwriting a cell that a `count` names, such as the start of a maze, would break the rule.
    // So such a piece is swapped with another cell.
    let pieces: Vec<usize> = if width > 0 && random.one_in(4) {
        (0..len).filter(|&cell| column.get(cell).is_some_and(is_counted)).collect()
    } else {
        Vec::new()
    };
    let row = if pieces.is_empty() { row } else { random.pick(&pieces) };
    let other = match random.below(3) {
        0 => random.below(len),
        _ => (row + random.pick(&[1, len - 1, width.max(1), len - width.max(1)])) % len,
    };
    let old = column.get(row)?;
    let others_value = column.get(other)?;
    if len > 1 && (!pieces.is_empty() || random.one_in(4)) {
        column.set(row, others_value);
        column.set(other, old);
        return Some(());
    }

    let bounds = model.bounds[id];
    let reach = if var.is_number() { i128::from(input.size().magnitude) + 2 } else { bounds.hi };
    let range = Range::new(bounds.nearest(-reach), bounds.nearest(reach));
    let new = match random.below(4) {
        0 if range.size() > 4 => others_value.into(),
        1 | 2 if range.size() > 4 => i128::from(old) + random.pick(&[-2, -1, -1, 1, 1, 2]),
        _ => random.within(range).into(),
    };
    column.set(row, bounds.nearest(new) as i64);
    Some(())
}
