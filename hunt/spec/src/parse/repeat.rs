//! The line `repeat ...:`, with a count, a counter or a closing line.

use super::{Cursor, Parsed, Parser, Scope, Token};
use crate::{
    error::Place,
    model::{Expr, Kind, Line, ListId, ListKind, Op, ROOT, Var},
};

/// The `i` of `repeat i in 1..N`. Several repeats may each have an `i`.
pub struct Counter {
    pub name: String,
    pub list: ListId,
}

impl Parser {
    /// Parses what follows the word `repeat`, which is at `start`.
    pub(super) fn repeat(
        &mut self,
        parent: ListId,
        cursor: &mut Cursor,
        indent: usize,
        start: Place,
    ) -> Parsed<Line> {
        let scope = Scope::of(parent);
        let list = if cursor.eat("until") {
            self.open_until(parent, cursor, start)?
        } else if cursor.has(1, "in") {
            self.open_with_counter(scope, cursor, start)?
        } else {
            let count = self.repeats(scope, cursor)?;
            self.open(scope, ListKind::Repeat, count, cursor.since(start))?
        };
        cursor.expect(":")?;
        if !cursor.is_done() {
            self.line(list, cursor, indent)?;
        } else if self.layout.front().is_some_and(|line| line.indent > indent) {
            self.block(list)?;
        } else {
            return self.model.lists[list].place.refuse(
                "nothing is repeated; put a line after the colon, or indent the lines below",
            );
        }
        Ok(Line::List(self.close(list)))
    }

    /// Parses the count of a `repeat`. Among calls it may be a new name, since no argument holds
    /// it.
    fn repeats(&mut self, scope: Scope, cursor: &mut Cursor) -> Parsed<Expr> {
        if self.has_calls { self.hidden_count(scope, cursor) } else { self.count(cursor, scope) }
    }

    fn open_until(&mut self, parent: ListId, cursor: &mut Cursor, start: Place) -> Parsed<ListId> {
        let place = cursor.place();
        let closing = match cursor.take() {
            _ if self.has_calls => return place.refuse("calls are repeated with `repeat q:`"),
            Some(Token::Quoted(line)) if !line.trim().is_empty() => {
                Some(line.split_whitespace().map(String::from).collect())
            }
            Some(Token::Name(name)) if name == "end" && parent == ROOT => None,
            Some(Token::Name(name)) if name == "end" => {
                return place.refuse("`repeat until end` cannot be inside another `repeat`");
            }
            _ => {
                return place
                    .refuse("expected `end`, or the closing line in quotes, such as \"0 0\"");
            }
        };
        let place = cursor.since(start);
        let name = "the number of repeats".to_owned();
        let repeats =
            self.add_var(Var { name, place, list: parent, kind: Kind::Repeats, ..Var::default() })?;
        self.open(Scope::of(parent), ListKind::Until(closing), Expr::Var(repeats), place)
    }

    fn open_with_counter(
        &mut self,
        scope: Scope,
        cursor: &mut Cursor,
        start: Place,
    ) -> Parsed<ListId> {
        let name_place = cursor.place();
        let Some(Token::Name(name)) = cursor.take() else {
            return name_place.refuse("expected a counter, as in `repeat i in 1..N:`");
        };
        cursor.expect("in")?;
        if self.names.contains_key(&name) || self.counter(&name, name_place)?.is_some() {
            return name_place.refuse(format!("`{name}` already names a value"));
        }
        let first = self.count(cursor, scope)?;
        cursor.expect("..")?;
        let skipped = first.clone().with(Op::Sub, Expr::Const(1));
        let count = self.repeats(scope, cursor)?.with(Op::Sub, skipped);
        let list = self.open(scope, ListKind::Repeat, count, cursor.since(start))?;
        self.model.lists[list].first_index = first;
        self.model.lists[list].looks_back = true;
        self.row_number(list, name_place)?;
        self.counters.push(Counter { name, list });
        Ok(list)
    }

    /// The value of the counter that `name` means here, if it means one.
    pub(super) fn counter(&self, name: &str, place: Place) -> Parsed<Option<Expr>> {
        let is_visible = |list: ListId| !self.in_layout || self.model.lists[list].end.is_none();
        let mut meant = self.counters.iter().filter(|it| it.name == name && is_visible(it.list));
        let Some(&Counter { list, .. }) = meant.next() else { return Ok(None) };
        if meant.next().is_some() {
            return place.refuse(format!("two repeats count with `{name}`; give one another name"));
        }
        let row = self.model.lists[list].index.map(Expr::Var);
        Ok(row.map(|row| row.with(Op::Add, self.shift_of(list))))
    }
}
