//! From an input's values to its text.

use crate::{
    calls,
    model::{Item, Kind, Line, ListId, ListKind, Model, ROOT, VarId},
    table::Table,
};

/// The text of an input. `values` is roughly its number of values, and only sets the buffer's
/// capacity.
pub fn print(model: &Model, table: &Table, values: usize) -> String {
    if model.interface.is_some() {
        return calls::print(model, table);
    }
    let mut printer =
        Printer { model, text: String::with_capacity(2 * values + 32), is_line_empty: true };
    printer.list(ROOT, table);
    printer.text
}

struct Printer<'a> {
    model: &'a Model,
    text: String,
    is_line_empty: bool,
}

impl Printer<'_> {
    fn list(&mut self, id: ListId, table: &Table) {
        let list = &self.model.lists[id];
        if let ListKind::Grid { spaced, .. } = list.kind {
            return self.grid(list.stored[0], table, spaced);
        }
        for row in 0..table.len {
            for line in &list.lines {
                match line {
                    Line::Items(items) => self.line(items, table, row),
                    Line::OneOf { choice, alternatives } => {
                        let picked = table.column(self.model, *choice).number(row);
                        self.line(&alternatives[picked as usize], table, row);
                    }
                    Line::Calls { .. } => {}
                    Line::List(child) => {
                        self.list(*child, &table.children[self.model.lists[*child].slot][row])
                    }
                }
            }
        }
        if let ListKind::Until(Some(closing)) = &list.kind {
            self.word(&closing.join(" "));
            self.end_line();
        }
    }

    fn grid(&mut self, var: VarId, table: &Table, is_spaced: bool) {
        let letters = &self.model.vars[var].letters;
        for row in 0..table.height {
            for &cell in table.columns[0].numbers(row * table.width..(row + 1) * table.width) {
                if letters.is_empty() {
                    self.number(var, cell);
                } else if is_spaced {
                    self.word(letters[cell as usize].encode_utf8(&mut [0; 4]));
                } else {
                    self.text.push(letters[cell as usize]);
                }
            }
            self.end_line();
        }
    }

    fn line(&mut self, items: &[Item], table: &Table, row: usize) {
        for item in items {
            match item {
                Item::Word(word) => self.word(word),
                Item::Value(var) => self.value(*var, table, row),
                Item::Array(id) => {
                    let list = &self.model.lists[*id];
                    let array = &table.children[list.slot][row];
                    for at in 0..array.len {
                        self.value(list.stored[0], array, at);
                    }
                }
            }
        }
        self.end_line();
    }

    fn number(&mut self, var: VarId, number: i64) {
        self.word("");
        self.model.vars[var].notation.write(number, &mut self.text);
    }

    fn value(&mut self, id: VarId, table: &Table, row: usize) {
        let var = &self.model.vars[id];
        let column = &table.columns[var.slot];
        if !matches!(var.kind, Kind::Text) {
            self.number(id, column.number(row));
        } else if !column.texts[row].is_empty() {
            self.word(&column.texts[row]);
        }
    }

    fn word(&mut self, word: &str) {
        if !self.is_line_empty {
            self.text.push(' ');
        }
        self.text.push_str(word);
        self.is_line_empty = false;
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        self.is_line_empty = true;
    }
}
