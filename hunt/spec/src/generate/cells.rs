//! Puts into a proposed column what `border`, `G[r][c]` and `count` ask for.

use super::{Builder, Built, style::Style};
use crate::{
    column::Column,
    model::{Kind, ListId, VarId},
    row::position,
    table::Table,
};

/// How often a counted value occurs in a column, and how often it should.
struct ValueQuota {
    value: i64,
    now: usize,
    target: usize,
    most: usize,
    may_be_on_border: bool,
}

impl<'a> Builder<'a> {
    /// Each `count` of this variable, with the value that it counts.
    pub(super) fn counts(&self, var: VarId) -> impl Iterator<Item = (VarId, i64)> + use<'a> {
        let model = self.model;
        let parent = &model.lists[model.lists[model.vars[var].list].parent];
        parent.derived.iter().filter_map(move |&count| match model.vars[count].kind {
            Kind::Count { of, value } if of == var => Some((count, value)),
            _ => None,
        })
    }

    /// Places the border, the named cells and the counted values, and says whether there are any.
    pub(super) fn place_cells(&mut self, id: ListId, table: &mut Table) -> Built<bool> {
        let model = self.model;
        let list = &self.model.lists[id];
        let border = list
            .derived
            .iter()
            .copied()
            .find(|&var| matches!(model.vars[var].kind, Kind::Border { .. }));
        if let Some(border) = border {
            self.place_border(border, table)?;
        }
        let mut applies = border.is_some();
        for &var in list.stored.iter().filter(|&&var| !model.vars[var].is_size) {
            let fixed = self.place_fixed(var, table)?;
            applies |= !fixed.is_empty();
            if model.vars[var].picked.is_none() && self.counts(var).next().is_some() {
                applies = true;
                self.place_counted(var, border, &fixed, table)?;
            }
        }
        Ok(applies)
    }

    fn place_border(&mut self, border: VarId, table: &mut Table) -> Built<()> {
        let range = self.solver.ranges[border];
        for cell in 0..table.len {
            if !table.is_on_border(cell) {
                continue;
            }
            let proposed = table.columns[0].number(cell);
            let value = match range.single() {
                Some(only) => only as i64,
                None => {
                    let mark = self.solver.mark();
                    let settled =
                        self.assign_near(border, range.nearest(proposed.into()) as i64)?;
                    self.solver.undo(mark);
                    settled
                }
            };
            table.columns[0].set(cell, value);
        }
        Ok(())
    }

    /// Gives the cells that rules name their values, and returns their positions.
    fn place_fixed(&mut self, var: VarId, table: &mut Table) -> Built<Vec<usize>> {
        let model = self.model;
        let mut fixed = Vec::new();
        for &cell in &model.lists[model.lists[model.vars[var].list].parent].derived {
            if let Kind::Cell { of, at } = &model.vars[cell].kind
                && *of == var
                && let Ok(at) = position(table, at, &self.values)
            {
                let column = table.column_mut(model, var);
                let wanted = self.solver.ranges[cell].nearest(column.number(at).into());
                column.set(at, self.assign_near(cell, wanted as i64)?);
                fixed.push(at);
            }
        }
        Ok(fixed)
    }

    fn place_counted(
        &mut self,
        var: VarId,
        border: Option<VarId>,
        fixed: &[usize],
        table: &mut Table,
    ) -> Built<()> {
        let slot = self.model.vars[var].slot;
        let len = table.len;
        let mut quotas = self.quotas(var, border, &table.columns[slot])?;
        let domain = self.domain(var, len);
        let mut cells = Vec::new();
        if quotas.iter().any(|quota| quota.now != quota.target) {
            cells.extend(0..len);
        }
        // Visits the cells in random order, and changes those that no rule fixes and no quota
        // needs.
        for visited in 0..cells.len() {
            if quotas.iter().all(|quota| quota.now == quota.target) {
                break;
            }
            cells.swap(visited, visited + self.random.below(len - visited));
            let cell = cells[visited];
            let old = table.columns[slot].number(cell);
            let own = quotas.iter().position(|quota| quota.value == old);
            if fixed.contains(&cell) || own.is_some_and(|own| quotas[own].now <= quotas[own].target)
            {
                continue;
            }
            let is_on_border = border.is_some() && table.is_on_border(cell);
            let may_stand = |quota: &ValueQuota| !is_on_border || quota.may_be_on_border;
            let new = match quotas.iter().find(|quota| quota.now < quota.target && may_stand(quota))
            {
                Some(lacking) => lacking.value,
                None if own.is_none() || is_on_border => continue,
                None => {
                    let mut draws = (0..20)
                        .map(|_| domain.value(Style::UNIFORM.one(domain.indices(), self.random)));
                    let has_room = |value: i64| {
                        quotas.iter().all(|quota| quota.value != value || quota.now < quota.most)
                    };
                    draws.find(|&value| value != old && has_room(value)).unwrap_or(old)
                }
            };
            for quota in &mut quotas {
                quota.now =
                    quota.now + usize::from(quota.value == new) - usize::from(quota.value == old);
                if quota.value == new && new != old {
                    quota.target = quota.target.max(quota.now);
                }
            }
            table.columns[slot].set(cell, new);
        }
        Ok(())
    }

    /// Picks a target for each `count` of `var`: the allowed number that is nearest to what the
    /// column has. For a rare value that the column lacks, it is a random allowed number.
    fn quotas(
        &mut self,
        var: VarId,
        border: Option<VarId>,
        column: &Column,
    ) -> Built<Vec<ValueQuota>> {
        let mark = self.solver.mark();
        let mut quotas = Vec::new();
        for (count, value) in self.counts(var) {
            let range = self.solver.ranges[count];
            let now = column.count(value);
            let wanted = match now {
                0 if range.hi < column.len() as i128 || self.is_rare(count, column.len()) => {
                    self.random.within(range)
                }
                _ => range.nearest(now as i128) as i64,
            };
            let may_be_on_border =
                border.is_none_or(|border| self.solver.allows(border, value.into()));
            quotas.push(ValueQuota {
                value,
                now,
                target: self.assign_near(count, wanted)? as usize,
                most: range.hi as usize,
                may_be_on_border,
            });
        }
        self.solver.undo(mark);
        Ok(quotas)
    }
}
