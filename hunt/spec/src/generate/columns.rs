//! Proposes the columns of a table.

use super::{
    Builder, Built,
    catalogue::Sizes,
    style::{Style, Theme},
};
use crate::{
    column::Column,
    model::{Form, Kind, ListId, ROOT, Range, Test, VarId},
    table::Table,
};

/// The values that a column may hold, by their index.
pub enum Domain {
    Range(Range),
    Set(Vec<i64>),
}

impl Domain {
    pub fn indices(&self) -> Range {
        match self {
            Self::Range(range) => *range,
            Self::Set(set) => Range::new(0, set.len() as i128 - 1),
        }
    }

    pub fn value(&self, index: i64) -> i64 {
        match self {
            Self::Range(_) => index,
            Self::Set(set) => set[index as usize],
        }
    }
}

impl Builder<'_> {
    /// A style for each column.
    pub(super) fn styles(&mut self, id: ListId) -> Vec<Style> {
        let model = self.model;
        let style = |&var: &VarId| match &model.vars[var] {
            own if own.is_size && own.kind != Kind::Text => Style::UNIFORM,
            _ => self.style(var, self.capped(var)),
        };
        model.lists[id].stored.iter().map(style).collect()
    }

    /// Fills the columns, and says whether that already meets every `distinct`. Sizes and strings
    /// stay missing.
    pub(super) fn propose(
        &mut self,
        id: ListId,
        table: &mut Table,
        styles: &[Style],
    ) -> Built<bool> {
        let model = self.model;
        let list = &self.model.lists[id];
        let len = table.len;
        let mut distinct_columns = 0;
        for (&var, &style) in list.stored.iter().zip(styles) {
            let slot = model.vars[var].slot;
            let is_end = list.graphs().any(|graph| graph.ends.contains(&var));

            if id == ROOT && model.vars[var].is_number() && self.plan.sizes != Sizes::Uniform {
                table.columns[slot] = Column::from(vec![self.aims[var]]);
                continue;
            }
            if id == ROOT || model.vars[var].is_size || is_end {
                table.columns[slot] = Column::missing(len, model.vars[var].kind == Kind::Text);
                continue;
            }
            let domain = self.domain(var, len);
            let mut column =
                if list.keys().any(|key| key == [var]) && domain.indices().size() >= len as i128 {
                    distinct_columns += 1;
                    style.distinct_column(domain.indices(), len, self.random)
                } else if table.width > 0 {
                    self.grid(table, domain.indices(), style)
                } else {
                    style.column(domain.indices(), len, self.random)
                };
            match domain {
                Domain::Set(_) => {
                    for index in &mut column {
                        *index = domain.value(*index);
                    }
                }
                Domain::Range(range) => {
                    if list.keys().next().is_none() {
                        self.round_reals(var, range, &mut column);
                    }
                    let is_value = model.vars[var].kind != Kind::Choice;
                    if self.plan.has_echoes && is_value && list.keys().next().is_none() {
                        self.echo_column(var, range, &mut column);
                    }
                }
            }
            if list
                .structures
                .iter()
                .any(|structure| matches!(structure.form, Form::Sorted(own) if own == var))
            {
                column.sort_unstable();
            }
            table.columns[slot] = Column::from(column);
        }
        if id == ROOT {
            return Ok(true);
        }
        if list.structures.is_empty()
            && list.stored.len() > 1
            && self.is_varied()
            && self.random.one_in(6)
        {
            self.repeat_rows(table);
        }
        for structure in &list.structures {
            if let Form::Graph(graph) = &structure.form {
                self.graph(graph, structure.place, table)?;
            }
        }
        self.follow_trends(id, table, styles);
        let is_changed = self.place_cells(id, table)? || !list.trends.is_empty();
        Ok(distinct_columns == list.keys().count() && !is_changed)
    }

    /// Whether the styles of this case are drawn at random, and not fixed by its plan.
    pub(super) fn is_varied(&self) -> bool {
        !matches!(self.plan.theme, Theme::Fixed(..))
    }

    /// Whether a `count` keeps its value rare among `len` rows.
    pub(super) fn is_rare(&self, count: VarId, len: usize) -> bool {
        let most = self.solver.ranges[count].hi;
        most < len as i128 / 2 || most <= 2
    }

    /// The values that a column is filled with. Those that a `count` keeps rare are placed later.
    pub(super) fn domain(&self, var: VarId, len: usize) -> Domain {
        let model = self.model;
        let range = self.capped(var);
        let among = model.vars[var].watchers.iter().find_map(|&watcher| {
            match &model.constraints[watcher].test {
                Test::Among(own, set) if *own == var => Some(set),
                _ => None,
            }
        });
        let rare: Vec<i64> = self
            .counts(var)
            .filter(|&(count, _)| self.is_rare(count, len))
            .map(|(_, value)| value)
            .collect();
        let mut set = match among {
            Some(set) => set.clone(),
            None if !rare.is_empty() && range.size() <= 256 => {
                (range.lo as i64..=range.hi as i64).collect()
            }
            None => return Domain::Range(range),
        };
        set.retain(|value| range.contains((*value).into()) && !rare.contains(value));
        if set.is_empty() { Domain::Range(range) } else { Domain::Set(set) }
    }

    /// Makes some rows copies of earlier ones.
    fn repeat_rows(&mut self, table: &mut Table) {
        let chance = self.random.pick(&[20, 50, 90]);
        for row in 1..table.len {
            if self.random.percent(chance) {
                let earlier = self.random.below(row);
                for column in &mut table.columns {
                    if let Some(number) = column.get(earlier) {
                        column.set(row, number);
                    }
                }
            }
        }
    }
}
