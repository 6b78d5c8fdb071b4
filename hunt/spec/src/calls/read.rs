//! From the JSON of calls to their values. A size that no argument holds is worked out from the
//! first list or string that it counts.

use super::tree;
use crate::{
    Interface,
    characters::{clip, is_blank},
    check::check,
    error::{Parsed, Place},
    model::{
        CallLine, Expr, Kind, Line, ListId, ListKind, Model, Notation, ROOT, Shape, Values, VarId,
        last_passing,
    },
    table::Table,
};
use serde_json::Value;

/// A call in the input, with the place of each argument.
struct WrittenCall {
    name: String,
    arguments: Vec<(Value, Place)>,
}

pub fn read(model: &Model, text: &str) -> Parsed<Table> {
    let lines = json_lines(text)?;
    let name_place = lines.first().map_or(Place::default(), |line| line.1);
    let mut calls = match &model.interface {
        Some(Interface::Function(call)) => {
            vec![WrittenCall { name: call.name.clone(), arguments: lines }]
        }
        _ => calls_of_class(lines)?,
    };
    calls.reverse();
    let mut reader = CallReader {
        model,
        calls,
        name_place,
        values: Values::new(model.vars.len()),
        place: name_place,
        places: vec![name_place; model.vars.len()],
    };
    let mut table = Table::new(model, ROOT);
    reader.row(ROOT, &mut table, |reader, table| reader.lines(ROOT, table))?;
    if let Some(extra) = reader.calls.last() {
        return name_place.refuse(format!("the spec allows no call of `{}` here", extra.name));
    }
    match check(model, &table) {
        Ok(()) => Ok(table),
        Err(violation) => {
            let place = violation.var.map_or(name_place, |var| reader.places[var]);
            place.refuse(violation.cause(model))
        }
    }
}

/// The value on each line that is not blank.
fn json_lines(text: &str) -> Parsed<Vec<(Value, Place)>> {
    let mut values = Vec::new();
    for (line, written) in text.split('\n').enumerate() {
        let json = written.trim_matches(is_blank);
        if json.is_empty() {
            continue;
        }
        let start = written.len() - written.trim_start_matches(is_blank).len();
        let value = serde_json::from_str(json).map_err(|error| {
            let start = start + json.floor_char_boundary(error.column().saturating_sub(1));
            Place { line, start, end: start }
                .mistake("expected one JSON value on the line, such as `[1,2]` or `\"ab\"`")
        })?;
        values.push((value, Place { line, start, end: start + json.len() }));
    }
    Ok(values)
}

fn calls_of_class(lines: Vec<(Value, Place)>) -> Parsed<Vec<WrittenCall>> {
    const FORM: &str = "expected a line of names, and a line with a list of arguments for each";
    let Ok([(Value::Array(names), _), (Value::Array(lists), place)]) = <[_; 2]>::try_from(lines)
    else {
        return Place::default().refuse(FORM);
    };
    if names.len() != lists.len() {
        return place.refuse(FORM);
    }
    let call = |pair| match pair {
        (Value::String(name), Value::Array(list)) => {
            Ok(WrittenCall { name, arguments: list.into_iter().map(|it| (it, place)).collect() })
        }
        _ => place.refuse(FORM),
    };
    names.into_iter().zip(lists).map(call).collect()
}

struct CallReader<'a> {
    model: &'a Model,
    /// The calls that are yet to be read, the next one last.
    calls: Vec<WrittenCall>,
    /// The first line of the input, which for a class has the names of the calls.
    name_place: Place,
    /// The values of the rows that are being read.
    values: Values,
    /// The argument that is being read.
    place: Place,
    /// The argument that gave each variable its value.
    places: Vec<Place>,
}

impl CallReader<'_> {
    /// Adds a row whose values `fill` reads.
    fn row(
        &mut self,
        id: ListId,
        table: &mut Table,
        fill: impl FnOnce(&mut Self, &mut Table) -> Parsed<()>,
    ) -> Parsed<()> {
        let model = self.model;
        let list = &model.lists[id];
        table.push_row(model, id);
        self.values.clear(&list.stored);
        if let Some(index) = list.index {
            self.values.set(index, table.len as i128);
        }
        fill(self, table)?;
        for (&var, column) in list.stored.iter().zip(&mut table.columns) {
            // A size that nothing has determined, such as the width of a grid with no rows, gets
            // its lower bound.
            if self.values.is_absent(var) && model.vars[var].is_present(&self.values) {
                self.values.set(var, model.bounds[var].lo);
            }
            if let Ok(value) = self.values.get(var) {
                column.set(table.len - 1, value as i64);
            }
        }
        Ok(())
    }

    fn lines(&mut self, id: ListId, table: &mut Table) -> Parsed<()> {
        for line in &self.model.lists[id].lines {
            match line {
                Line::Calls { choice, calls } => self.call(*choice, calls, table)?,
                Line::List(child) => self.repeat(*child, table)?,
                Line::Items(_) | Line::OneOf { .. } => {}
            }
        }
        Ok(())
    }

    /// Reads the rows of a `repeat`, as long as the next call can start a row and the count, if it
    /// is known, has not been reached.
    fn repeat(&mut self, id: ListId, outer: &mut Table) -> Parsed<()> {
        let model = self.model;
        let known_count = model.lists[id].count.count(&self.values);
        let mut table = Table::new(model, id);
        while known_count != Some(table.len) && self.starts_row(id) {
            let calls_before = self.calls.len();
            self.row(id, &mut table, |reader, table| reader.lines(id, table))?;
            if self.calls.len() == calls_before {
                break;
            }
        }
        self.place = self.name_place;
        self.attach_list(id, table, outer)
    }

    fn starts_row(&self, id: ListId) -> bool {
        let Some(next) = self.calls.last() else { return false };
        for line in &self.model.lists[id].lines {
            match line {
                Line::Calls { calls, .. } => return calls.iter().any(|own| own.name == next.name),
                Line::List(child) if self.starts_row(*child) => return true,
                _ => {}
            }
        }
        false
    }

    fn call(&mut self, choice: Option<VarId>, calls: &[CallLine], table: &mut Table) -> Parsed<()> {
        let next = self.calls.pop_if(|next| calls.iter().any(|own| own.name == next.name));
        let Some(WrittenCall { name, arguments }) = next else {
            let names: Vec<&str> = calls.iter().map(|call| call.name.as_str()).collect();
            return self
                .name_place
                .refuse(format!("expected a call of `{}`", names.join("` or `")));
        };
        let picked = calls.iter().take_while(|own| own.name != name).count();
        if let Some(choice) = choice {
            self.values.set(choice, picked as i128);
        }
        let shapes = &calls[picked].arguments;
        if arguments.len() != shapes.len() {
            return arguments.last().map_or(self.name_place, |last| last.1).refuse(format!(
                "the number of arguments is {} here, and {} for `{name}` in the spec",
                arguments.len(),
                shapes.len()
            ));
        }
        for at in scalars_first(shapes) {
            self.place = arguments[at].1;
            self.shape(&shapes[at], &arguments[at].0, table)?;
        }
        Ok(())
    }

    /// Reads into the last row of `table`.
    fn shape(&mut self, shape: &Shape, json: &Value, table: &mut Table) -> Parsed<()> {
        match shape {
            Shape::Constant(constant) if constant == json => Ok(()),
            Shape::Constant(constant) => self.expected(&constant.to_string(), json),
            Shape::Value(var) => self.value(*var, json, table),
            Shape::Tuple(places) => {
                let items = self.items(json)?;
                if items.len() != places.len() {
                    return self.expected(&format!("a list of length {}", places.len()), json);
                }
                scalars_first(places).try_for_each(|at| self.shape(&places[at], &items[at], table))
            }
            Shape::List { list, each } => {
                let mut rows = Table::new(self.model, *list);
                for item in self.items(json)? {
                    self.row(*list, &mut rows, |reader, rows| reader.shape(each, item, rows))?;
                }
                self.attach_list(*list, rows, table)
            }
            Shape::Grid { list, has_string_rows } => {
                self.grid(*list, *has_string_rows, json, table)
            }
            Shape::Tree { list, value, depth } => {
                let entries = self.items(json)?;
                let is_node: Vec<bool> = entries.iter().map(|entry| !entry.is_null()).collect();
                let Some(nodes) = tree::left_to_right(&is_node) else {
                    return self.place.refuse("a node of this tree has no parent");
                };
                let mut rows = Table::new(self.model, *list);
                for (entry, own_depth) in nodes {
                    self.row(*list, &mut rows, |reader, rows| {
                        reader.values.set(*depth, own_depth.into());
                        reader.value(*value, &entries[entry], rows)
                    })?;
                }
                self.attach_list(*list, rows, table)
            }
        }
    }

    fn grid(
        &mut self,
        id: ListId,
        is_strings: bool,
        json: &Value,
        outer: &mut Table,
    ) -> Parsed<()> {
        let list = &self.model.lists[id];
        let ListKind::Grid { rows, cols, .. } = &list.kind else { return Ok(()) };
        let mut grid = Table::new(self.model, id);
        let lines = self.items(json)?;
        self.require_count(id, rows, lines.len())?;
        for line in lines {
            let letters: Vec<Value>;
            let cells = match line {
                Value::String(text) if is_strings => {
                    letters = text.chars().map(|c| c.to_string().into()).collect();
                    &letters
                }
                _ if is_strings => return self.expected("a string", line),
                _ => self.items(line)?,
            };
            self.require_count(id, cols, cells.len())?;
            for cell in cells {
                self.row(id, &mut grid, |reader, grid| reader.value(list.stored[0], cell, grid))?;
            }
        }
        grid.height = lines.len();
        grid.width = grid.len / lines.len().max(1);
        outer.children[list.slot][outer.len - 1] = grid;
        Ok(())
    }

    fn value(&mut self, id: VarId, json: &Value, table: &mut Table) -> Parsed<()> {
        let var = &self.model.vars[id];
        let name = &var.name;
        self.places[id] = self.place;
        let value = match (json, &var.pattern) {
            (Value::String(text), Some(pattern)) => {
                let length = text.chars().count();
                table.columns[var.slot].texts[table.len - 1].clone_from(text);
                if pattern.lengths.0 == pattern.lengths.1 {
                    self.solve(&pattern.lengths.0, length);
                }
                length as i128
            }
            _ if var.kind == Kind::Text => {
                return self.expected(&format!("a string for `{name}`"), json);
            }
            _ if var.letters.is_empty() => self.number(id, json)?.into(),
            _ => {
                let is_it =
                    |&letter: &char| json.as_str().and_then(|it| it.parse().ok()) == Some(letter);
                match var.letters.iter().position(is_it) {
                    Some(index) => index as i128,
                    None => return self.expected(&format!("a cell of `{name}`"), json),
                }
            }
        };
        self.values.set(id, value);
        Ok(())
    }

    fn number(&self, id: VarId, json: &Value) -> Parsed<i64> {
        let var = &self.model.vars[id];
        let number = match (var.notation, json.as_i64(), json.as_f64()) {
            (Notation::Integer, Some(integer), _) if integer != i64::MIN => Ok(integer),
            // In JSON, zeros at the end of a number mean nothing.
            (Notation::Real { decimals, .. }, _, Some(real)) => {
                Notation::Real { decimals, is_exact: false }.read(&real.to_string(), &var.name)
            }
            (notation, ..) => notation.read(&json.to_string(), &var.name),
        };
        number.map_err(|cause| self.place.mistake(cause))
    }

    /// Puts `table` into the last row of `outer`, if it is as long as its count says.
    fn attach_list(&mut self, id: ListId, table: Table, outer: &mut Table) -> Parsed<()> {
        let list = &self.model.lists[id];
        self.require_count(id, &list.count, table.len)?;
        outer.children[list.slot][outer.len - 1] = table;
        Ok(())
    }

    fn require_count(&mut self, list: ListId, count: &Expr, length: usize) -> Parsed<()> {
        let known = count.count(&self.values);
        self.solve(count, length);
        if count.count(&self.values) == Some(length) {
            return Ok(());
        }
        let list = self.model.quote(self.model.lists[list].place);
        self.place.refuse(match known {
            Some(known) => format!("a list has length {length}, where {list} calls for {known}"),
            None => format!("a list has length {length}, which {list} cannot have"),
        })
    }

    /// If `count` has a hidden size with no value yet, sets that size to the least value for which
    /// `count` is at least `length`.
    fn solve(&mut self, count: &Expr, length: usize) {
        if count.value(&self.values).is_ok() {
            return;
        }
        for size in count.vars() {
            if self.values.is_absent(size) && self.model.vars[size].is_hidden {
                let too_small = last_passing(-1, u32::MAX.into(), |value| {
                    self.values.set(size, value);
                    count.value(&self.values).is_ok_and(|count| count < length as i128)
                });
                self.values.set(size, too_small + 1);
                self.places[size] = self.place;
            }
        }
    }

    fn items<'j>(&self, json: &'j Value) -> Parsed<&'j Vec<Value>> {
        json.as_array().map_or_else(|| self.expected("a list", json), Ok)
    }

    fn expected<T>(&self, what: &str, json: &Value) -> Parsed<T> {
        self.place.refuse(format!("expected {what}, and not {}", clip(&json.to_string(), 30)))
    }
}

/// The positions of `shapes` in the order in which to read them. Scalars come first, because a size
/// may be passed after the list that it counts.
fn scalars_first(shapes: &[Shape]) -> impl Iterator<Item = usize> {
    let is_scalar = |at: &usize| matches!(shapes[*at], Shape::Value(_));
    let all = 0..shapes.len();
    all.clone().filter(is_scalar).chain(all.filter(move |at| !is_scalar(at)))
}
