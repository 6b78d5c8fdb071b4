//! The values of an input: a table for each list, with a column for each stored variable.

use crate::{
    column::{Column, select},
    model::{Kind, ListId, Model, ROOT, VarId},
};

/// The rows of one occurrence of a list. A list within another has a table for each outer row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// The number of rows.
    pub len: usize,
    /// A grid's sides. Its cells are the table's rows, in reading order.
    pub height: usize,
    pub width: usize,
    pub columns: Vec<Column>,
    /// For each list within this one, a table for each row.
    pub children: Vec<Vec<Table>>,
}

impl Table {
    pub fn new(model: &Model, id: ListId) -> Self {
        let list = &model.lists[id];
        Self {
            columns: vec![Column::default(); list.stored.len()],
            children: vec![Vec::new(); list.children.len()],
            ..Self::default()
        }
    }

    /// Adds a row whose values are missing and whose lists are empty.
    pub fn push_row(&mut self, model: &Model, id: ListId) {
        let list = &model.lists[id];
        self.len += 1;
        for (&var, column) in list.stored.iter().zip(&mut self.columns) {
            column.push_missing(model.vars[var].kind == Kind::Text);
        }
        for (&child, tables) in list.children.iter().zip(&mut self.children) {
            tables.push(Self::new(model, child));
        }
    }

    /// Keeps these rows, in this order. A row may be named twice.
    pub fn select(&mut self, rows: &[usize]) {
        self.len = rows.len();
        for column in &mut self.columns {
            column.select(rows);
        }
        for tables in &mut self.children {
            select(tables, rows);
        }
    }

    pub fn column(&self, model: &Model, var: VarId) -> &Column {
        &self.columns[model.vars[var].slot]
    }

    pub fn column_mut(&mut self, model: &Model, var: VarId) -> &mut Column {
        &mut self.columns[model.vars[var].slot]
    }

    /// The table of a list within one of this table's rows.
    pub fn child(&self, model: &Model, list: ListId, row: usize) -> &Self {
        &self.children[model.lists[list].slot][row]
    }

    /// Whether a cell of this grid is on its border.
    pub fn is_on_border(&self, cell: usize) -> bool {
        let row = cell / self.width;
        let column = cell % self.width;
        row == 0 || column == 0 || row + 1 == self.height || column + 1 == self.width
    }

    /// All tables of a list, in reading order. `self` must be the root's table, as for `all_mut`,
    /// `nth_row`, `numbers` and `update_numbers`.
    pub fn all(&self, model: &Model, id: ListId) -> Vec<&Self> {
        if id == ROOT {
            return vec![self];
        }
        let list = &model.lists[id];
        self.all(model, list.parent)
            .into_iter()
            .flat_map(|table| &table.children[list.slot])
            .collect()
    }

    pub fn all_mut(&mut self, model: &Model, id: ListId) -> Vec<&mut Self> {
        if id == ROOT {
            return vec![self];
        }
        let list = &model.lists[id];
        self.all_mut(model, list.parent)
            .into_iter()
            .flat_map(|table| &mut table.children[list.slot])
            .collect()
    }

    /// Finds the `nth` row of a list, counting through all its tables. Returns the row's table, and
    /// its position there.
    pub fn nth_row(
        &mut self,
        model: &Model,
        id: ListId,
        mut nth: usize,
    ) -> Option<(&mut Self, usize)> {
        for table in self.all_mut(model, id) {
            if nth < table.len {
                return Some((table, nth));
            }
            nth -= table.len;
        }
        None
    }

    /// A variable's number in each row of its list, with `None` where it is missing.
    pub fn numbers(&self, model: &Model, var: VarId) -> impl Iterator<Item = Option<i64>> {
        let var = &model.vars[var];
        let slot = var.slot;
        self.all(model, var.list).into_iter().flat_map(move |table| table.columns[slot].iter())
    }

    /// Replaces each number of a variable that is not missing. `new` gets its position among all
    /// rows of the list, and the old number.
    pub fn update_numbers(&mut self, model: &Model, var: VarId, new: impl Fn(usize, i64) -> i64) {
        let var = &model.vars[var];
        let mut rows_before = 0;
        for table in self.all_mut(model, var.list) {
            let column = &mut table.columns[var.slot];
            for row in 0..table.len {
                if let Some(old) = column.get(row) {
                    column.set(row, new(rows_before + row, old));
                }
            }
            rows_before += table.len;
        }
    }

    /// The two ends of each edge, in the table of a tree's or a graph's edges.
    pub fn edges(&self, model: &Model, ends: [VarId; 2]) -> Vec<(i64, i64)> {
        let [from, to] = ends.map(|end| self.column(model, end));
        (0..self.len).map(|row| (from.number(row), to.number(row))).collect()
    }
}
