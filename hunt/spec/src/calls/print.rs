//! From the values of calls to their JSON.

use super::tree;
use crate::{
    Interface,
    model::{CallLine, Kind, Line, ListId, Model, ROOT, Shape, VarId},
    table::Table,
};
use serde_json::Value;

/// A call that is made, and the row that holds its arguments.
type MadeCall<'a> = (&'a CallLine, &'a Table, usize);

pub fn print(model: &Model, table: &Table) -> String {
    let mut calls = Vec::new();
    collect_calls(model, ROOT, table, &mut calls);
    let mut printer = CallPrinter { model, text: String::new() };
    if let Some(Interface::Function(_)) = model.interface {
        for argument in &calls[0].0.arguments {
            printer.shape(argument, table, 0);
            printer.text.push('\n');
        }
        return printer.text;
    }
    printer.list(&calls, |printer, (call, ..)| printer.string(&call.name));
    printer.text.push('\n');
    printer.list(&calls, |printer, &(call, table, row)| printer.tuple(&call.arguments, table, row));
    printer.text + "\n"
}

fn collect_calls<'a>(model: &'a Model, id: ListId, table: &'a Table, made: &mut Vec<MadeCall<'a>>) {
    for row in 0..table.len {
        for line in &model.lists[id].lines {
            match line {
                Line::Calls { choice, calls } => {
                    let picked = choice.map_or(0, |var| table.column(model, var).number(row));
                    made.push((&calls[picked as usize], table, row));
                }
                Line::List(child) => {
                    collect_calls(model, *child, table.child(model, *child, row), made)
                }
                Line::Items(_) | Line::OneOf { .. } => {}
            }
        }
    }
}

struct CallPrinter<'a> {
    model: &'a Model,
    text: String,
}

impl CallPrinter<'_> {
    fn shape(&mut self, shape: &Shape, table: &Table, row: usize) {
        let model = self.model;
        match shape {
            Shape::Constant(value) => self.text += &value.to_string(),
            Shape::Value(var) => self.value(*var, table, row),
            Shape::Tuple(places) => self.tuple(places, table, row),
            Shape::List { list, each } => {
                let rows = table.child(model, *list, row);
                self.list(0..rows.len, |printer, at| printer.shape(each, rows, at));
            }
            Shape::Grid { list, has_string_rows } => {
                let grid = table.child(model, *list, row);
                self.grid(model.lists[*list].stored[0], grid, *has_string_rows);
            }
            Shape::Tree { list, value, depth } => {
                let nodes = table.child(model, *list, row);
                let order = tree::level_order(nodes.column(model, *depth).numbers(0..nodes.len));
                self.list(order, |printer, entry| match entry {
                    Some(node) => printer.value(*value, nodes, node),
                    None => printer.text += "null",
                });
            }
        }
    }

    fn tuple(&mut self, places: &[Shape], table: &Table, row: usize) {
        self.list(places, |printer, place| printer.shape(place, table, row));
    }

    fn grid(&mut self, var: VarId, grid: &Table, has_string_rows: bool) {
        let letters = &self.model.vars[var].letters;
        self.list(0..grid.height, |printer, row| {
            let cells = row * grid.width..(row + 1) * grid.width;
            if has_string_rows {
                let indices = grid.columns[0].numbers(cells).iter();
                printer.string(&String::from_iter(indices.map(|&cell| letters[cell as usize])));
            } else {
                printer.list(cells, |printer, cell| printer.value(var, grid, cell));
            }
        });
    }

    fn value(&mut self, id: VarId, table: &Table, row: usize) {
        let var = &self.model.vars[id];
        let column = table.column(self.model, id);
        if var.kind == Kind::Text {
            self.string(&column.texts[row]);
        } else if var.letters.is_empty() {
            var.notation.write(column.number(row), &mut self.text);
        } else {
            self.string(&var.letters[column.number(row) as usize].to_string());
        }
    }

    fn string(&mut self, text: &str) {
        self.text += &Value::from(text).to_string();
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut each: impl FnMut(&mut Self, T)) {
        self.text.push('[');
        for (at, item) in items.into_iter().enumerate() {
            if at > 0 {
                self.text.push(',');
            }
            each(self, item);
        }
        self.text.push(']');
    }
}
