//! The values of an input: a table for each list, with a column for each stored variable.

use crate::model::{ABSENT, Kind, ListId, Model, ROOT, VarId};

/// Stored for a name whose line was not picked, or that has no value yet.
pub const MISSING: i64 = i64::MIN;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub len: usize,
    /// A grid's sides. Its cells are the table's rows, in reading order.
    pub height: usize,
    pub width: usize,
    pub columns: Vec<Column>,
    /// For each list within this one, a table for each row.
    pub children: Vec<Vec<Table>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Column {
    /// For strings, their lengths.
    pub numbers: Vec<i64>,
    /// Empty unless the column holds strings.
    pub texts: Vec<String>,
}

/// A stored number as arithmetic sees it.
pub fn widen(number: i64) -> i128 {
    if number == MISSING { ABSENT } else { number.into() }
}

/// One value of a column: a string with its length, or a number.
pub type Entry<'a> = (Option<&'a str>, i64);

impl Column {
    /// The value of a row, unless it is missing.
    pub fn entry(&self, row: usize) -> Option<Entry<'_>> {
        let number = self.numbers[row];
        (number != MISSING).then(|| (self.texts.get(row).map(String::as_str), number))
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        (0..self.numbers.len()).filter_map(|row| self.entry(row))
    }

    pub fn set_entry(&mut self, row: usize, (text, number): Entry) {
        self.numbers[row] = number;
        if let Some(text) = text {
            text.clone_into(&mut self.texts[row]);
        }
    }

    pub fn set_text(&mut self, row: usize, text: String) {
        self.numbers[row] = text.chars().count() as i64;
        self.texts[row] = text;
    }

    pub fn clear(&mut self, row: usize) {
        self.numbers[row] = MISSING;
        if let Some(text) = self.texts.get_mut(row) {
            text.clear();
        }
    }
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
            column.numbers.push(MISSING);
            if model.vars[var].kind == Kind::Text {
                column.texts.push(String::new());
            }
        }
        for (&child, tables) in list.children.iter().zip(&mut self.children) {
            tables.push(Self::new(model, child));
        }
    }

    /// Keeps these rows, in this order. A row may be named twice.
    pub fn select(&mut self, rows: &[usize]) {
        fn select<T: Clone>(all: &mut Vec<T>, rows: &[usize]) {
            if !all.is_empty() {
                *all = rows.iter().map(|&row| all[row].clone()).collect();
            }
        }
        self.len = rows.len();
        for column in &mut self.columns {
            select(&mut column.numbers, rows);
            select(&mut column.texts, rows);
        }
        for tables in &mut self.children {
            select(tables, rows);
        }
    }

    pub fn column(&self, model: &Model, var: VarId) -> &Column {
        &self.columns[model.vars[var].slot]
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

    /// All tables of a list, in reading order. `self` is the root's table, here and below.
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

    /// The table that has the `nth` of all rows of a list, and that row's place in it.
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

    /// A variable's value in each row of its list, missing ones included.
    pub fn numbers(&self, model: &Model, var: VarId) -> impl Iterator<Item = i64> {
        let var = &model.vars[var];
        let slot = var.slot;
        self.all(model, var.list)
            .into_iter()
            .flat_map(move |table| table.columns[slot].numbers.iter().copied())
    }

    pub fn numbers_mut(&mut self, model: &Model, var: VarId) -> impl Iterator<Item = &mut i64> {
        let var = &model.vars[var];
        let slot = var.slot;
        self.all_mut(model, var.list)
            .into_iter()
            .flat_map(move |table| &mut table.columns[slot].numbers)
    }
}
