//! Adjusts an input after a change. Lists and strings get the lengths that their counts now call
//! for, and a value that is beyond a bound is moved to that bound.

use crate::{
    model::{Constraint, Expr, Kind, ListId, ListKind, Model, ROOT, Relation, Test, Values, VarId},
    row::Row,
    table::Table,
};

/// Where lists lose or gain rows.
#[derive(Default)]
pub struct Gap {
    /// The position of the first row that is dropped or doubled.
    pub at: usize,
    /// By how much a size changed.
    pub count: usize,
    /// The rows to drop, in order, if they are not in one block.
    pub scattered: Vec<usize>,
}

impl Gap {
    /// The rows to keep, or to repeat, so that a list of `len` rows gets `wanted` rows.
    ///
    /// `skipped` is how many positions come before the list's first row. It is 1 for a list of
    /// `N-1` parents, in which the root has no row.
    fn kept(&self, len: usize, wanted: usize, skipped: usize) -> Vec<usize> {
        let Some(excess) = len.checked_sub(wanted) else {
            let doubled = self.at.min(len - 1);
            return (0..doubled)
                .chain(std::iter::repeat_n(doubled, wanted - len))
                .chain(doubled..len)
                .collect();
        };
        if self.scattered.len() == excess
            && skipped == 0
            && self.scattered.iter().all(|&row| row < len)
        {
            return (0..len).filter(|row| self.scattered.binary_search(row).is_err()).collect();
        }
        let rows_each = (excess / self.count.max(1)).max(1);
        let start = self.at.saturating_mul(rows_each).saturating_sub(skipped).min(wanted);
        (0..start).chain(start + excess..len).collect()
    }
}

/// Adjusts `table`. Returns `None` if a count is undefined, or calls for too many new rows.
pub fn refit(model: &Model, table: &mut Table, gap: &Gap) -> Option<()> {
    Refit { model, gap, values: Values::new(model.vars.len()), new_rows_left: 10_000 }
        .table(ROOT, table, None)
}

struct Refit<'a> {
    model: &'a Model,
    gap: &'a Gap,
    values: Values,
    new_rows_left: usize,
}

impl Refit<'_> {
    fn table(&mut self, id: ListId, table: &mut Table, outer: Option<&Row>) -> Option<()> {
        let model = self.model;
        let list = &self.model.lists[id];
        self.resize(id, table)?;
        for at in 0..table.len {
            self.fill(id, table, at);
            // Twice, since in `l <= r <= N` a lower `r` may call for a lower `l`.
            if self.repair_row(id, table, at, false) {
                self.repair_row(id, table, at, false);
            }
            for &var in
                list.stored.iter().filter(|&&var| matches!(model.vars[var].kind, Kind::Text))
            {
                let (least, most) = &model.vars[var].pattern.as_ref()?.lengths;
                if let (Ok(least), Ok(most), Ok(length)) =
                    (least.value(&self.values), most.value(&self.values), self.values.get(var))
                {
                    self.set(var, length.max(least).min(most), table, at);
                }
            }
            for (slot, &child) in list.children.iter().enumerate() {
                let mut inner = std::mem::take(&mut table.children[slot][at]);
                self.table(child, &mut inner, Some(&Row { list: id, table, at, outer }))?;
                table.children[slot][at] = inner;
            }
            if !list.derived.is_empty() {
                Row { list: id, table, at, outer }.derive_all(model, &mut self.values);
                self.repair_row(id, table, at, true);
            }
        }
        Some(())
    }

    fn resize(&mut self, id: ListId, table: &mut Table) -> Option<()> {
        let model = self.model;
        let list = &self.model.lists[id];
        let is_present = list.picked.is_none_or(|picked| picked.holds(&self.values));
        let wanted = if is_present { list.count.count(&self.values)? } else { 0 };
        self.new_rows_left = self.new_rows_left.checked_sub(wanted.saturating_sub(table.len))?;
        let old_sides = (table.height, table.width);
        if let ListKind::Grid { rows, cols, .. } = &list.kind {
            table.height = rows.count(&self.values)?;
            table.width = cols.count(&self.values)?;
            self.new_rows_left =
                self.new_rows_left.checked_sub(table.height.saturating_sub(old_sides.0))?;
        }
        if table.len == 0 || wanted == 0 {
            table.select(&[]);
            for _ in 0..wanted {
                table.push_row(model, id);
            }
        } else if old_sides != (table.height, table.width) {
            let rows = self.gap.kept(old_sides.0, table.height, 0);
            let columns = self.gap.kept(old_sides.1, table.width, 0);
            let cells = rows
                .iter()
                .flat_map(|row| columns.iter().map(move |column| row * old_sides.1 + column));
            table.select(&Vec::from_iter(cells));
        } else if wanted != table.len {
            let size = list.count.shifted_var().and_then(|size| self.values.get(size).ok());
            let skipped = size.map_or(0, |size| (size - wanted as i128).max(0));
            table.select(&self.gap.kept(table.len, wanted, skipped as usize));
        }
        Some(())
    }

    /// Loads a row into `values`. The row may now pick another line of a `one of`, so values that
    /// the line does not have are cleared, and values that it lacks are set to the simplest.
    fn fill(&mut self, id: ListId, table: &mut Table, at: usize) {
        self.values.clear(&self.model.lists[id].derived);
        if let Some(index) = self.model.lists[id].index {
            self.values.set(index, at as i128 + 1);
        }
        for (&var, column) in self.model.lists[id].stored.iter().zip(&mut table.columns) {
            if !self.model.vars[var].is_present(&self.values) {
                column.clear(at);
            } else if column.get(at).is_none() {
                column.set(at, if column.texts.is_empty() { self.model.simplest(var) } else { 0 });
            }
            self.values.set_stored(var, column.get(at));
        }
    }

    /// Changes one value for each comparison that fails, and returns whether any value changed.
    /// `keeps_sizes` forbids changing a size, which is needed once the row's lists have been
    /// resized.
    fn repair_row(&mut self, id: ListId, table: &mut Table, at: usize, keeps_sizes: bool) -> bool {
        let model = self.model;
        let mut is_changed = false;
        for constraint in model.lists[id].checks.iter().map(|&check| &model.constraints[check]) {
            if constraint.holds(&self.values) == Ok(false)
                && let Some((var, value)) = self.remedy(constraint, keeps_sizes)
            {
                self.set(var, value, table, at);
                is_changed = true;
            }
        }
        is_changed
    }

    /// Finds a variable that is one side of a failing comparison, and a value for it that would
    /// make the comparison hold. Lowering the greater side is preferred to raising the other.
    fn remedy(&self, constraint: &Constraint, keeps_sizes: bool) -> Option<(VarId, i128)> {
        let Test::Compare(left, relation, right) = &constraint.test else { return None };
        let a = left.value(&self.values).ok()?;
        let b = right.value(&self.values).ok()?;
        let remedies = match relation {
            Relation::Less => [(left, b - 1), (right, a + 1)],
            Relation::AtMost | Relation::Equal if a > b => [(left, b), (right, a)],
            Relation::AtMost | Relation::Equal => [(right, a), (left, b)],
            Relation::Differs => return None,
        };
        remedies.into_iter().find_map(|(side, value)| {
            let Expr::Var(id) = *side else { return None };
            let var = &self.model.vars[id];
            let can_move =
                var.is_stored() && var.list == constraint.list && !(keeps_sizes && var.is_size);
            (can_move && self.model.bounds[id].contains(value)).then_some((id, value))
        })
    }

    /// Sets a number, or the length of a string. A string is left as it is if it is empty, and so
    /// has no character to repeat, or if it would grow by much.
    fn set(&mut self, var: VarId, value: i128, table: &mut Table, at: usize) {
        let column = table.column_mut(self.model, var);
        if let Some(text) = column.texts.get(at) {
            let Ok(old) = self.values.get(var) else { return };
            if old == value || old == 0 || !(0..=old + 64).contains(&value) {
                return;
            }
            let characters: Vec<char> = text.chars().collect();
            let kept = self.gap.kept(characters.len(), value as usize, 0);
            column.set_text(at, kept.into_iter().map(|index| characters[index]).collect());
        } else {
            column.set(at, value as i64);
        }
        self.values.set(var, value);
    }
}
