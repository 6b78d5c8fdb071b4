//! From an input's text to its values.

mod grid;
mod lines;

use crate::{
    MAX_INPUT_BYTES, calls,
    characters::is_blank,
    check::{Violation, broken_rule, check, describe, mismatch},
    error::{Mistake, Parsed, Place},
    model::{Expr, Item, Kind, Line, ListId, ListKind, Model, ROOT, Values, Var, VarId},
    table::Table,
};
use lines::Lines;

/// How many rows that take no text an input may have. Without a limit, a huge count of empty arrays
/// would use up the memory.
const MAX_EMPTY_ROWS: usize = 1_000_000;
/// The most rows that can start at one byte: one in the root and one in each level of nested lists.
const MAX_LEVELS: usize = crate::parse::MAX_DEPTH + 1;

pub fn read(model: &Model, text: &str) -> Parsed<Table> {
    if text.len() > MAX_INPUT_BYTES {
        return Place::default()
            .refuse(format!("an input has at most {} MiB", MAX_INPUT_BYTES >> 20));
    }
    if model.interface.is_some() {
        return calls::read(model, text);
    }
    let table = Reader::new(model, text, None).input()?;
    let Err(violation) = check(model, &table) else { return Ok(table) };
    // A table does not record where its values stood, so the text is read again to find the one at
    // fault.
    let mut reader = Reader::new(model, text, Some(&violation));
    reader.input()?;
    reader.found.unwrap_or_default().refuse(violation.cause(model))
}

struct Reader<'a> {
    model: &'a Model,
    lines: Lines<'a>,
    values: Values,
    /// The row that is being read, in each list.
    rows: Vec<usize>,
    /// How many more rows the input may have.
    rows_left: usize,
    /// On a second reading, the violation whose value is looked for. Its place goes into `found`.
    sought: Option<&'a Violation>,
    found: Option<Place>,
}

impl<'a> Reader<'a> {
    fn new(model: &'a Model, text: &'a str, sought: Option<&'a Violation>) -> Self {
        Self {
            model,
            lines: Lines::new(text),
            values: Values::new(model.vars.len()),
            rows: vec![0; model.lists.len()],
            rows_left: text.len().saturating_mul(model.lists.len().min(MAX_LEVELS))
                + MAX_EMPTY_ROWS,
            sought,
            found: None,
        }
    }

    fn input(&mut self) -> Parsed<Table> {
        let table = self.list(ROOT)?;
        if self.lines.advance_to_words() {
            return self
                .lines
                .word()
                .1
                .refuse("the input goes on after the last line that the spec describes");
        }
        Ok(table)
    }

    fn list(&mut self, id: ListId) -> Parsed<Table> {
        let model = self.model;
        let list = &self.model.lists[id];
        let mut table = Table::new(model, id);
        match &list.kind {
            ListKind::Grid { rows, cols, spaced } => {
                table.height = self.count(rows, id)?;
                table.width = self.count(cols, id)?;
                for _ in 0..table.height {
                    self.grid_row(id, &mut table, *spaced)?;
                }
            }
            ListKind::Array => {
                for _ in 0..self.count(&list.count, id)? {
                    self.start_row(id, &mut table)?;
                    self.value(list.stored[0], &mut table)?;
                }
            }
            ListKind::Repeat => {
                for _ in 0..self.count(&list.count, id)? {
                    self.row(id, &mut table)?;
                }
            }
            ListKind::Until(closing) => {
                while !self.is_closed(closing.as_deref())? {
                    self.row(id, &mut table)?;
                }
            }
        }
        Ok(table)
    }

    fn count(&self, count: &Expr, list: ListId) -> Parsed<usize> {
        count.count(&self.values).ok_or_else(|| {
            let list = self.model.quote(self.model.lists[list].place);
            self.lines.place().mistake(format!(
                "the values so far give {list} a count that is negative, undefined or too large"
            ))
        })
    }

    /// Whether a `repeat until` ends here. If so, its closing line is consumed.
    fn is_closed(&mut self, closing: Option<&[String]>) -> Parsed<bool> {
        let mut next = self.lines;
        let has_more = next.advance_to_words();
        let Some(words) = closing else { return Ok(!has_more) };
        if !has_more {
            return next
                .place()
                .refuse(format!("the input ends before the closing line `{}`", words.join(" ")));
        }
        let is_closed = words.iter().all(|word| next.word().0 == word) && next.is_line_done();
        if is_closed {
            self.lines = next;
        }
        Ok(is_closed)
    }

    fn spend_row(&mut self) -> Parsed<()> {
        let Some(left) = self.rows_left.checked_sub(1) else {
            return self
                .lines
                .place()
                .refuse("the counts call for over a million rows that hold nothing");
        };
        self.rows_left = left;
        Ok(())
    }

    fn start_row(&mut self, id: ListId, table: &mut Table) -> Parsed<()> {
        self.spend_row()?;
        self.rows[id] = table.len;
        table.push_row(self.model, id);
        self.values.clear(&self.model.lists[id].stored);
        if let Some(index) = self.model.lists[id].index {
            self.values.set(index, table.len as i128);
        }
        Ok(())
    }

    fn row(&mut self, id: ListId, table: &mut Table) -> Parsed<()> {
        let model = self.model;
        self.start_row(id, table)?;
        for line in &model.lists[id].lines {
            match line {
                Line::Items(items) => self.line(items, table)?,
                Line::OneOf { choice, alternatives } => {
                    self.one_of(*choice, alternatives, table)?
                }
                Line::Calls { .. } => {}
                Line::List(child) => {
                    let list = &model.lists[*child];
                    let row = table.len - 1;
                    let inner = self.list(*child)?;
                    if let (ListKind::Until(_), Expr::Var(repeats)) = (&list.kind, &list.count) {
                        table.column_mut(model, *repeats).set(row, inner.len as i64);
                    }
                    table.children[list.slot][row] = inner;
                }
            }
        }
        Ok(())
    }

    /// Takes the first alternative that fits. If none does, the mistake is that of the one that got
    /// furthest.
    fn one_of(
        &mut self,
        choice: VarId,
        alternatives: &[Vec<Item>],
        table: &mut Table,
    ) -> Parsed<()> {
        let model = self.model;
        let start = self.lines;
        let row = table.len - 1;
        let mut next = start;
        let has_line = next.advance_to_words();
        let (first_word, first_place) = next.word();
        let mut furthest: Option<Mistake> = None;
        for (index, items) in alternatives.iter().enumerate() {
            if has_line && matches!(items.first(), Some(Item::Word(word)) if word != first_word) {
                continue;
            }
            self.values.set(choice, index as i128);
            table.column_mut(model, choice).set(row, index as i64);
            let Err(mistake) = self.line(items, table) else { return Ok(()) };
            if furthest.as_ref().is_none_or(|furthest| furthest.place < mistake.place) {
                furthest = Some(mistake);
            }
            self.lines = start;
            for item in items {
                match item {
                    Item::Value(var) => {
                        self.values.clear(&[*var]);
                        table.column_mut(model, *var).clear(row);
                    }
                    Item::Array(id) => {
                        table.children[model.lists[*id].slot][row] = Table::new(model, *id)
                    }
                    Item::Word(_) => {}
                }
            }
        }
        Err(furthest.unwrap_or_else(|| {
            first_place.mistake(format!(
                "no line of {} starts with this",
                model.quote(model.vars[choice].place)
            ))
        }))
    }

    fn line(&mut self, items: &[Item], table: &mut Table) -> Parsed<()> {
        let model = self.model;
        let may_be_empty =
            |var: VarId| model.vars[var].kind == Kind::Text && model.bounds[var].lo == 0;
        let is_nothing = |item: &Item| match item {
            Item::Array(id) => model.lists[*id].count.value(&self.values) == Ok(0),
            _ => false,
        };
        let may_be_blank = |item: &Item| match item {
            Item::Value(var) => may_be_empty(*var) || model.vars[*var].has_spaces,
            _ => false,
        };
        if items.iter().all(is_nothing) {
            self.lines.skip_blank_line();
            return Ok(());
        }
        if items.iter().all(|item| is_nothing(item) || may_be_blank(item)) {
            self.lines.advance();
        } else if !self.lines.advance_to_words() {
            let first = match &items[0] {
                Item::Word(word) => word,
                Item::Value(var) => &model.vars[*var].name,
                Item::Array(id) => &model.vars[model.lists[*id].stored[0]].name,
            };
            return self
                .lines
                .place()
                .refuse(format!("the input ends before the line with `{first}`"));
        }
        for item in items {
            match item {
                Item::Word(expected) => {
                    let (word, place) = self.lines.word();
                    if word != expected {
                        return place.refuse(format!("expected `{expected}`"));
                    }
                }
                Item::Value(var) => self.value(*var, table)?,
                Item::Array(id) => {
                    table.children[model.lists[*id].slot][table.len - 1] = self.list(*id)?
                }
            }
        }
        self.end_line(|| "the line has more values than the spec describes".to_owned())
    }

    fn end_line(&mut self, cause: impl FnOnce() -> String) -> Parsed<()> {
        if self.lines.is_line_done() { Ok(()) } else { self.lines.word().1.refuse(cause()) }
    }

    fn value(&mut self, id: VarId, table: &mut Table) -> Parsed<()> {
        let model = self.model;
        let var = &self.model.vars[id];
        let (mut word, place) = if var.has_spaces { self.lines.rest() } else { self.lines.word() };
        if word.is_empty() && !(var.kind == Kind::Text && model.bounds[id].lo == 0) {
            let list = &model.lists[var.list];
            return place.refuse(match (&list.kind, list.count.count(&self.values)) {
                (ListKind::Array, Some(count)) => {
                    format!(
                        "the line ends after {} of the {count} values of {}",
                        table.len - 1,
                        model.quote(list.place)
                    )
                }
                _ => format!("the line ends before `{}`", var.name),
            });
        }
        if var.kind != Kind::Text {
            return self.store(id, number(var, word, place)?, place, table);
        }
        if var.has_spaces && mismatch(model, id, word, &self.values).is_some() {
            word = word.trim_matches(is_blank);
        }
        if let Some((rule, detail)) = mismatch(model, id, word, &self.values) {
            return place.refuse(broken_rule(model, rule, &detail));
        }
        table.columns[var.slot].texts[table.len - 1] = word.to_owned();
        self.store(id, word.chars().count() as i64, place, table)
    }

    /// Stores a value, and checks the constraints that it completes. So a count that is out of
    /// bounds is reported itself, instead of the missing lines that follow from it.
    fn store(&mut self, id: VarId, value: i64, place: Place, table: &mut Table) -> Parsed<()> {
        let model = self.model;
        let var = &self.model.vars[id];
        self.values.set(id, value.into());
        table.columns[var.slot].set(table.len - 1, value);
        if let Some(sought) = self.sought
            && sought.var == Some(id)
            && (0..=var.list)
                .all(|list| !model.encloses(list, var.list) || self.rows[list] == sought.rows[list])
        {
            self.found = Some(place);
        }
        let mut constraints =
            var.early_checks.iter().map(|&constraint| &model.constraints[constraint]);
        match constraints.find(|constraint| constraint.holds(&self.values) != Ok(true)) {
            Some(constraint) => place.refuse(broken_rule(
                model,
                constraint.place,
                &describe(model, constraint, &self.values),
            )),
            None => Ok(()),
        }
    }
}

fn number(var: &Var, word: &str, place: Place) -> Parsed<i64> {
    var.notation.read(word, &var.name).map_err(|cause| place.mistake(cause))
}
