//! The values that one variable has in the rows of a table.

use std::ops::Range;

/// Stands for `None` among a column's numbers. No input can hold this number.
const MISSING: i64 = i64::MIN;

/// For each row, a number, a string or nothing. A value is *missing* if its line of a `one of` was
/// not picked, or if it has not been read or drawn yet. The number of a string is its length.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Column {
    /// An `Option<i64>` for each row, packed into eight bytes because there can be tens of
    /// millions.
    numbers: Vec<i64>,
    /// Empty unless the column holds strings.
    pub texts: Vec<String>,
}

/// One value of a column: a string with its length, or a number.
pub type Entry<'a> = (Option<&'a str>, i64);

fn unpack(number: i64) -> Option<i64> {
    (number != MISSING).then_some(number)
}

impl From<Vec<i64>> for Column {
    fn from(numbers: Vec<i64>) -> Self {
        Self { numbers, texts: Vec::new() }
    }
}

impl Column {
    /// A column of `len` missing values.
    pub fn missing(len: usize, holds_strings: bool) -> Self {
        let texts = if holds_strings { vec![String::new(); len] } else { Vec::new() };
        Self { numbers: vec![MISSING; len], texts }
    }

    pub fn push_missing(&mut self, holds_strings: bool) {
        self.numbers.push(MISSING);
        if holds_strings {
            self.texts.push(String::new());
        }
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    /// The number of a row, unless it is missing.
    pub fn get(&self, row: usize) -> Option<i64> {
        unpack(self.numbers[row])
    }

    /// The number of a row that is known to have one, such as a grid's cell or the end of an edge.
    pub fn number(&self, row: usize) -> i64 {
        self.get(row).expect("the row has a value")
    }

    /// The numbers of rows that are all known to have one.
    pub fn numbers(&self, rows: Range<usize>) -> &[i64] {
        let numbers = &self.numbers[rows];
        debug_assert!(!numbers.contains(&MISSING), "each row has a value");
        numbers
    }

    /// What [`get`](Self::get) gives for each row.
    pub fn iter(&self) -> impl Iterator<Item = Option<i64>> {
        self.numbers.iter().copied().map(unpack)
    }

    /// How many rows have this number.
    pub fn count(&self, number: i64) -> usize {
        self.numbers.iter().filter(|&&own| own == number).count()
    }

    /// The value of a row, unless it is missing.
    pub fn entry(&self, row: usize) -> Option<Entry<'_>> {
        let number = self.get(row)?;
        Some((self.texts.get(row).map(String::as_str), number))
    }

    /// The values that are not missing.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        (0..self.len()).filter_map(|row| self.entry(row))
    }

    pub fn set(&mut self, row: usize, number: i64) {
        self.numbers[row] = number;
    }

    pub fn set_text(&mut self, row: usize, text: String) {
        self.numbers[row] = text.chars().count() as i64;
        self.texts[row] = text;
    }

    pub fn set_entry(&mut self, row: usize, (text, number): Entry) {
        self.numbers[row] = number;
        if let Some(text) = text {
            text.clone_into(&mut self.texts[row]);
        }
    }

    /// Makes the value of a row missing.
    pub fn clear(&mut self, row: usize) {
        self.numbers[row] = MISSING;
        if let Some(text) = self.texts.get_mut(row) {
            text.clear();
        }
    }

    /// Keeps these rows, in this order. A row may be named twice.
    pub fn select(&mut self, rows: &[usize]) {
        select(&mut self.numbers, rows);
        select(&mut self.texts, rows);
    }
}

/// Keeps the items at these positions, in this order. An empty vector stays empty.
pub fn select<T: Clone>(items: &mut Vec<T>, rows: &[usize]) {
    if !items.is_empty() {
        *items = rows.iter().map(|&row| items[row].clone()).collect();
    }
}
