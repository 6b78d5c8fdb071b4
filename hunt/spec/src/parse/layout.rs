//! The lines above `where`: what the input consists of.

use super::{Cursor, MAX_DEPTH, Parsed, Parser, Scope, Token, calls};
use crate::{
    error::Place,
    model::{CallLine, Expr, Item, Kind, Line, List, ListId, ListKind, Picked, ROOT, Var, VarId},
};

const KEYWORDS: [&str; 7] = ["repeat", "grid", "where", "of", "in", "until", "on"];

impl Parser {
    pub(super) fn layout(&mut self) -> Parsed<()> {
        self.block(ROOT)?;
        if let Some(line) = self.layout.front() {
            return line.cursor.rest().refuse("this line is indented less than the first one");
        }
        for var in 0..self.model.vars.len() {
            let Var { list, picked, .. } = self.model.vars[var];
            self.model.vars[var].guards = self.guards_within(list, picked);
        }
        self.imply_layout()
    }

    /// Parses the lines that are indented as far as the next one.
    pub(super) fn block(&mut self, list: ListId) -> Parsed<()> {
        let indent = self.layout[0].indent;
        while let Some(mut source) = self.layout.pop_front_if(|line| line.indent >= indent) {
            if source.indent > indent {
                refuse_a_rule(&source.cursor)?;
                return source.cursor.rest().refuse(
                    "this line is indented, but no `repeat` or `one of` opens a block for it",
                );
            }
            self.line(list, &mut source.cursor, indent)?;
        }
        Ok(())
    }

    pub(super) fn line(&mut self, list: ListId, cursor: &mut Cursor, indent: usize) -> Parsed<()> {
        let place = cursor.rest();
        if self
            .model
            .lists
            .iter()
            .any(|other| matches!(other.kind, ListKind::Until(None)) && other.end.is_some())
        {
            return place.refuse("nothing can follow `repeat until end`");
        }
        let line = if cursor.eat("repeat") {
            self.repeat(list, cursor, indent, place)?
        } else if cursor.has(0, "one") && cursor.has(1, "of") {
            self.one_of(list, cursor, indent)?
        } else if self.has_calls {
            refuse_a_rule(cursor)?;
            self.single_call(list, cursor)?
        } else if cursor.eat("grid") {
            self.grid(list, cursor, place)?
        } else {
            Line::Items(self.items(Scope::of(list), cursor)?)
        };
        self.model.lists[list].lines.push(line);
        Ok(())
    }

    fn one_of(&mut self, list: ListId, cursor: &mut Cursor, indent: usize) -> Parsed<Line> {
        let place = cursor.rest();
        cursor.take();
        cursor.take();
        cursor.eat(":");
        cursor.expect_end()?;
        let name = "the choice of a line".to_owned();
        let choice =
            self.add_var(Var { name, place, list, kind: Kind::Choice, ..Var::default() })?;
        let mut alternatives = Vec::new();
        let mut calls: Vec<CallLine> = Vec::new();
        while let Some(mut source) = self.layout.pop_front_if(|line| line.indent > indent) {
            let cursor = &mut source.cursor;
            let line = cursor.rest();
            if cursor.has(0, "repeat") || cursor.has(0, "grid") || cursor.has(1, "of") {
                return line.refuse("each alternative of a `one of` is one plain line");
            }
            let Some(mask) = 1_u64.checked_shl((alternatives.len() + calls.len()) as u32) else {
                return line.refuse("a `one of` has at most 64 lines");
            };
            let scope = Scope { list, picked: Some(Picked { choice, mask }) };
            if !self.has_calls {
                alternatives.push(self.items(scope, cursor)?);
                continue;
            }
            let call = self.call_line(scope, cursor)?;
            if calls.iter().any(|earlier| earlier.name == call.name) {
                return line.refuse(format!("this `one of` already calls `{}`", call.name));
            }
            calls.push(call);
        }
        if !calls.is_empty() {
            return Ok(Line::Calls { choice: Some(choice), calls });
        }
        if alternatives.is_empty() {
            return place.refuse("expected the alternatives below, indented");
        }
        Ok(Line::OneOf { choice, alternatives })
    }

    fn items(&mut self, scope: Scope, cursor: &mut Cursor) -> Parsed<Vec<Item>> {
        if calls::is_call(cursor) {
            return cursor.rest().refuse(
                "a spec with calls starts with `call f(...)` or `new Name(...)`, and has no other lines",
            );
        }
        let mut items = Vec::new();
        refuse_a_rule(cursor)?;
        if cursor.contains(":") {
            return cursor
                .rest()
                .refuse("only `repeat`, `one of` and `where` take a colon; is one misspelt?");
        }
        while !cursor.is_done() {
            let place = cursor.place();
            match cursor.take() {
                Some(Token::Quoted(words)) => {
                    items.extend(words.split_whitespace().map(|word| Item::Word(word.to_owned())))
                }
                Some(Token::Number(number)) => items.push(Item::Word(number.to_string())),
                Some(Token::Name(name)) if cursor.eat("[") => {
                    let count = self.count(cursor, scope)?;
                    cursor.expect("]")?;
                    if cursor.has(0, "[") {
                        return cursor.place().refuse(format!(
                            "an array has one count; \
                             for a table write `grid {name} N x M of LO..HI`"
                        ));
                    }
                    let array = self.open(scope, ListKind::Array, count, cursor.since(place))?;
                    self.declare(name, place, Scope::of(array))?;
                    items.push(Item::Array(self.close(array)));
                }
                Some(Token::Name(name)) => {
                    items.push(Item::Value(self.declare(name, place, scope)?))
                }
                _ => {
                    return place
                        .refuse("expected a name, an array such as `a[N]`, or a word in quotes");
                }
            }
        }
        Ok(items)
    }

    /// Adds the variable for a name. Several alternatives of one `one of` may declare the same
    /// name.
    pub(super) fn declare(
        &mut self,
        name: String,
        place: Place,
        Scope { list, picked }: Scope,
    ) -> Parsed<VarId> {
        // Among calls no line starts with a name, so these words are not ambiguous there.
        let starts_no_line = self.has_calls && ["repeat", "grid", "until"].contains(&name.as_str());
        if KEYWORDS.contains(&name.as_str()) && !starts_no_line {
            return place
                .refuse(format!("`{name}` is a word of the language, and cannot name a value"));
        }
        if self.counters.iter().any(|counter| counter.name == name) {
            return place.refuse(format!("`{name}` already names a counter"));
        }
        if let Some(&id) = self.names.get(&name) {
            let earlier = &mut self.model.vars[id];
            return match (&mut earlier.picked, picked) {
                (Some(own), Some(new)) if own.choice == new.choice && own.mask & new.mask == 0 => {
                    own.mask |= new.mask;
                    Ok(id)
                }
                _ => place.refuse(format!(
                    "`{name}` already names a value on line {}",
                    earlier.place.line + 1
                )),
            };
        }
        let id = self.add_var(Var {
            name: name.clone(),
            place,
            list,
            kind: if self.types.is_text(&name) { Kind::Text } else { Kind::Number },
            notation: self.types.notation(&name),
            picked,
            ..Var::default()
        })?;
        self.names.insert(name, id);
        Ok(id)
    }

    /// Adds a list. The lists that are added before it is [closed](Self::close) lie within it.
    pub(super) fn open(
        &mut self,
        Scope { list: parent, picked }: Scope,
        kind: ListKind,
        count: Expr,
        place: Place,
    ) -> Parsed<ListId> {
        if self.model.lists.iter().filter(|list| list.end.is_none()).count() > MAX_DEPTH {
            return place.refuse(format!("lists nest at most {MAX_DEPTH} deep"));
        }
        let id = self.model.lists.len();
        let name = "the number of values".to_owned();
        let length = self.add_var(Var {
            name,
            place,
            list: parent,
            kind: Kind::Length(id),
            picked,
            ..Var::default()
        })?;
        let slot = self.model.lists[parent].children.len();
        self.model.lists[parent].children.push(id);
        self.model.lists.push(List {
            place,
            parent,
            slot,
            end: None,
            kind,
            count,
            length,
            picked,
            ..List::default()
        });
        Ok(id)
    }

    pub(super) fn close(&mut self, list: ListId) -> ListId {
        self.model.lists[list].end = Some(self.model.lists.len());
        list
    }
}

fn refuse_a_rule(cursor: &Cursor) -> Parsed<()> {
    if cursor.has_comparison() || cursor.contains("in") {
        return cursor.rest().refuse("this is a rule; put a line with `where` above the rules");
    }
    Ok(())
}
