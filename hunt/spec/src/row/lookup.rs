//! The values of a row's [`Lookup`]s and [`Sweep`]s.

use super::{Row, position};
use crate::{
    model::{Expr, Kind, ListId, Lookup, Model, Part, Sweep, Values, VarId, fingerprint},
    table::Table,
};
use std::ops::RangeInclusive;

/// The row that a lookup points at.
#[derive(Clone, Copy)]
struct Found<'a> {
    table: &'a Table,
    at: usize,
    /// Whether it is the current row, or one that encloses the current row.
    is_own: bool,
    /// Whether it comes after such a row in the same table.
    is_ahead: bool,
}

impl<'a> Row<'a> {
    /// The row of `list` that is this row or encloses it.
    fn of_list(&self, list: ListId) -> Option<&Self> {
        if self.list == list { Some(self) } else { self.outer?.of_list(list) }
    }

    /// The string that `var` has in this row or an enclosing row, unless it is absent.
    pub fn text(&self, model: &Model, var: VarId, values: &Values) -> Option<&'a str> {
        if values.is_absent(var) {
            return None;
        }
        let row = self.of_list(model.vars[var].list)?;
        Some(&row.table.column(model, var).texts[row.at])
    }

    pub fn look_up(&self, model: &Model, lookup: &Lookup, values: &Values) -> Option<i128> {
        let Found { table, at, is_own, .. } = self.find(model, lookup, values)?;
        let column = table.column(model, lookup.of);
        // While a row is being drawn, its columns still hold what was proposed.
        let number = if is_own { values.get(lookup.of).ok()? } else { column.get(at)?.into() };
        match &lookup.part {
            Part::Number => Some(number),
            Part::Text => Some(fingerprint(&column.texts[at])),
            Part::Letter(position) => {
                let text = &column.texts[at];
                let position = position.count(values)?.checked_sub(1)?;
                if text.len() as i128 == number {
                    text.as_bytes().get(position).map(|&ascii| ascii.into())
                } else {
                    text.chars().nth(position).map(|letter| u32::from(letter).into())
                }
            }
        }
    }

    /// Whether `var` looks up a later row of this table, which a generator has only proposed so
    /// far.
    pub fn looks_ahead(&self, model: &Model, var: VarId, values: &Values) -> bool {
        let Kind::Lookup(lookup) = &model.vars[var].kind else { return false };
        self.find(model, lookup, values).is_some_and(|found| found.is_ahead)
    }

    fn find(&self, model: &Model, lookup: &Lookup, values: &Values) -> Option<Found<'a>> {
        if lookup.path.is_empty() {
            let row = self.of_list(model.vars[lookup.of].list)?;
            return Some(Found { table: row.table, at: row.at, is_own: true, is_ahead: false });
        }
        let mut found: Option<Found> = None;
        for (list, indices) in &lookup.path {
            let own = self.of_list(*list).filter(|_| found.is_none_or(|outer| outer.is_own));
            let table = match (own, found) {
                (Some(own), _) => own.table,
                (None, None) => self.table_of(model, *list)?,
                (None, Some(outer)) => {
                    outer.table.children[model.lists[*list].slot].get(outer.at)?
                }
            };
            let at = position(table, indices, values).ok()?;
            let is_own = own.is_some_and(|own| own.at == at);
            found = Some(Found { table, at, is_own, is_ahead: own.is_some_and(|own| own.at < at) });
        }
        found
    }

    /// Whether the sweep's condition holds for all values of its indices. It is `None` while a
    /// value that the sweep needs is absent.
    pub fn sweep(&self, model: &Model, sweep: &Sweep, values: &mut Values) -> Option<bool> {
        if values.any_absent(&sweep.needs) {
            return None;
        }
        let holds = self.holds_for_all(model, sweep, &sweep.indices, values);
        sweep.forget(values);
        Some(holds)
    }

    fn holds_for_all(
        &self,
        model: &Model,
        sweep: &Sweep,
        indices: &[VarId],
        values: &mut Values,
    ) -> bool {
        let [index, inner @ ..] = indices else { return self.holds_here(model, sweep, values) };
        swept_range(model, *index, values).all(|value| {
            values.set(*index, value);
            self.holds_for_all(model, sweep, inner, values)
        })
    }

    /// Whether the sweep's condition holds at the indices in `values`. It does if one of its
    /// variables is absent there.
    pub fn holds_here(&self, model: &Model, sweep: &Sweep, values: &mut Values) -> bool {
        for &lookup in &sweep.lookups {
            self.derive(model, lookup, values);
        }
        values.any_absent(&sweep.vars) || sweep.condition.is_true(values)
    }
}

impl Sweep {
    /// Makes the sweep's indices, and the lookups that depend on them, absent again.
    pub fn forget(&self, values: &mut Values) {
        values.clear(&self.indices);
        values.clear(&self.lookups);
    }
}

/// The values that a swept index takes.
pub fn swept_range(model: &Model, index: VarId, values: &Values) -> RangeInclusive<i128> {
    let end = |end: &Expr| end.value(values).ok();
    if let Kind::Swept { first, last } = &model.vars[index].kind
        && let (Some(first), Some(last)) = (end(first), end(last))
    {
        return first..=last;
    }
    RangeInclusive::new(1, 0)
}
