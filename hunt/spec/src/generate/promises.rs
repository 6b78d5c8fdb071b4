//! Meets by construction the rules that random draws would seldom meet: `a in ids`, and columns
//! that keep going up or down.

use super::{Builder, Built, style::Style};
use crate::{
    column::Column,
    model::{ListId, VarId},
    row::Row,
    table::Table,
};

/// For `a in ids`, how many values of `ids` are tried for `a`. Other rules on `a` may refuse some.
const MOST_OFFERS: usize = 64;

impl Builder<'_> {
    /// If `var` is the `a` of a rule `a in ids`, gives it one of the values of `ids` and returns
    /// true.
    ///
    /// An `a` in the row that holds `ids` is drawn before that list exists. It is then left to
    /// [`insert_members`](Self::insert_members).
    pub(super) fn pick_member(
        &mut self,
        var: VarId,
        outer: Option<&Row>,
        column: &mut Column,
        at: usize,
    ) -> Built<bool> {
        let model = self.model;
        let Some(rule) = model.memberships.iter().find(|rule| rule.var == var) else {
            return Ok(false);
        };
        let source = model.vars[rule.of].list;
        if model.lists[source].parent == model.vars[var].list {
            return Ok(false);
        }
        let table = outer.and_then(|outer| outer.table_of(model, source)).ok_or(rule.place)?;
        let first = self.random.below(table.len);
        for row in (first..table.len).chain(0..first).take(MOST_OFFERS) {
            if let Some(entry @ (_, number)) = table.column(model, rule.of).entry(row)
                && self.solver.assign(var, number.into()).is_ok()
            {
                column.set_entry(at, entry);
                self.spend(entry.0.map_or(0, str::len), rule.place)?;
                return Ok(true);
            }
        }
        Err(rule.place)
    }

    /// For each rule `a in ids` where `ids` is in this table and `a` is in `outer`, writes `a` over
    /// a random row, unless some row has it already.
    pub(super) fn insert_members(&mut self, id: ListId, table: &mut Table, outer: Option<&Row>) {
        let model = self.model;
        let Some(outer) = outer else { return };
        for rule in &model.memberships {
            let member = &model.vars[rule.var];
            let source = &model.vars[rule.of];
            if source.list == id
                && member.list == outer.list
                && let Some(entry) = outer.table.column(model, rule.var).entry(outer.at)
                && let column = &mut table.columns[source.slot]
                && column.entries().all(|own| own != entry)
            {
                column.set_entry(self.random.below(table.len), entry);
            }
        }
    }

    /// Deals sorted values out to the columns of each trend, row by row.
    pub(super) fn follow_trends(&mut self, id: ListId, table: &mut Table, styles: &[Style]) {
        let model = self.model;
        for trend in &model.lists[id].trends {
            let slots: Vec<usize> = trend.columns.iter().map(|&var| model.vars[var].slot).collect();
            if slots.iter().any(|&slot| table.columns[slot].get(0).is_none()) {
                continue;
            }
            let style = styles[slots[0]];
            let count = table.len * slots.len();
            let mut range = self.capped(trend.columns[0]);
            if trend.is_strict && range.size() < count as i128 {
                range = self.solver.ranges[trend.columns[0]].near_zero(2 * count as i128);
            }
            let mut values = if trend.is_strict && range.size() >= count as i128 {
                style.distinct_column(range, count, self.random)
            } else {
                style.column(range, count, self.random)
            };
            values.sort_unstable();
            if trend.is_descending {
                values.reverse();
            }
            for (nth, value) in values.into_iter().enumerate() {
                table.columns[slots[nth % slots.len()]].set(nth / slots.len(), value);
            }
        }
    }
}
