//! The lines above `where`: what the input consists of.

use super::{Cursor, MAX_DEPTH, Parsed, Parser, Token, UNCLOSED};
use crate::{
    error::Place,
    model::{Expr, Guard, Item, Kind, Line, List, ListId, ListKind, Picked, ROOT, Var, VarId},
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

    /// The guards of a variable of `list`.
    pub(super) fn guards_within(&self, mut list: ListId, picked: Option<Picked>) -> Vec<Guard> {
        let mut guards = Vec::new();
        if let Some(picked) = picked {
            guards.push(Guard::Picked(picked));
        }
        while list != ROOT {
            let List { length, picked, parent, .. } = self.model.lists[list];
            guards.push(Guard::HasRows(length));
            if let Some(picked) = picked {
                guards.push(Guard::Picked(picked));
            }
            list = parent;
        }
        guards
    }

    /// Parses the lines that are indented as far as the next one.
    fn block(&mut self, list: ListId) -> Parsed<()> {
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

    fn line(&mut self, list: ListId, cursor: &mut Cursor, indent: usize) -> Parsed<()> {
        let place = cursor.rest();
        if self
            .model
            .lists
            .iter()
            .any(|other| matches!(other.kind, ListKind::Until(None)) && other.end != UNCLOSED)
        {
            return place.refuse("nothing can follow `repeat until end`");
        }
        let line = if cursor.eat("repeat") {
            self.repeat(list, cursor, indent, place)?
        } else if cursor.eat("grid") {
            self.grid(list, cursor, place)?
        } else if cursor.has(0, "one") && cursor.has(1, "of") {
            self.one_of(list, cursor, indent)?
        } else {
            Line::Items(self.items(list, cursor, None)?)
        };
        self.model.lists[list].lines.push(line);
        Ok(())
    }

    fn repeat(
        &mut self,
        parent: ListId,
        cursor: &mut Cursor,
        indent: usize,
        start: Place,
    ) -> Parsed<Line> {
        let (kind, count) = if cursor.eat("until") {
            let place = cursor.place();
            let closing = match cursor.take() {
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
            let (name, place) = ("the number of repeats".to_owned(), cursor.since(start));
            let repeats = self.add_var(Var {
                name,
                place,
                list: parent,
                kind: Kind::Repeats,
                ..Var::default()
            })?;
            (ListKind::Until(closing), Expr::Var(repeats))
        } else {
            (ListKind::Repeat, self.count(cursor, parent, None)?)
        };
        let place = cursor.since(start);
        cursor.expect(":")?;
        let list = self.open(parent, kind, count, None, place)?;
        if !cursor.is_done() {
            self.line(list, cursor, indent)?;
        } else if self.layout.front().is_some_and(|line| line.indent > indent) {
            self.block(list)?;
        } else {
            return place.refuse(
                "nothing is repeated; put a line after the colon, or indent the lines below",
            );
        }
        Ok(Line::List(self.close(list)))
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
        while let Some(mut source) = self.layout.pop_front_if(|line| line.indent > indent) {
            if ["repeat", "grid"].iter().any(|word| source.cursor.has(0, word))
                || source.cursor.has(1, "of")
            {
                return source
                    .cursor
                    .rest()
                    .refuse("each alternative of a `one of` is one plain line");
            }
            let Some(mask) = 1_u64.checked_shl(alternatives.len() as u32) else {
                return source.cursor.rest().refuse("a `one of` has at most 64 lines");
            };
            alternatives.push(self.items(
                list,
                &mut source.cursor,
                Some(Picked { choice, mask }),
            )?);
        }
        if alternatives.is_empty() {
            return place.refuse("expected the alternatives below, indented");
        }
        Ok(Line::OneOf { choice, alternatives })
    }

    fn items(
        &mut self,
        list: ListId,
        cursor: &mut Cursor,
        picked: Option<Picked>,
    ) -> Parsed<Vec<Item>> {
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
                    let count = self.count(cursor, list, picked)?;
                    cursor.expect("]")?;
                    if cursor.has(0, "[") {
                        return cursor.place().refuse(format!(
                            "an array has one count; \
                 for a table write `grid {name} N x M of LO..HI`"
                        ));
                    }
                    let array =
                        self.open(list, ListKind::Array, count, picked, cursor.since(place))?;
                    self.declare(name, place, array, None)?;
                    items.push(Item::Array(self.close(array)));
                }
                Some(Token::Name(name)) => {
                    items.push(Item::Value(self.declare(name, place, list, picked)?))
                }
                _ => {
                    return place
                        .refuse("expected a name, an array such as `a[N]`, or a word in quotes");
                }
            }
        }
        Ok(items)
    }

    /// A new name. The alternatives of one `one of` may share it.
    pub(super) fn declare(
        &mut self,
        name: String,
        place: Place,
        list: ListId,
        picked: Option<Picked>,
    ) -> Parsed<VarId> {
        if KEYWORDS.contains(&name.as_str()) {
            return place
                .refuse(format!("`{name}` is a word of the language, and cannot name a value"));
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
        let kind = if self.strings.contains(&name) { Kind::Text } else { Kind::Number };
        let id =
            self.add_var(Var { name: name.clone(), place, list, kind, picked, ..Var::default() })?;
        self.names.insert(name, id);
        Ok(id)
    }

    pub(super) fn open(
        &mut self,
        parent: ListId,
        kind: ListKind,
        count: Expr,
        picked: Option<Picked>,
        place: Place,
    ) -> Parsed<ListId> {
        if self.model.lists.iter().filter(|list| list.end == UNCLOSED).count() > MAX_DEPTH {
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
            end: UNCLOSED,
            kind,
            count,
            length,
            picked,
            ..List::default()
        });
        Ok(id)
    }

    pub(super) fn close(&mut self, list: ListId) -> ListId {
        self.model.lists[list].end = self.model.lists.len();
        list
    }
}

fn refuse_a_rule(cursor: &Cursor) -> Parsed<()> {
    if ["<", "<=", "=", "!=", ">=", ">", "in"].iter().any(|symbol| cursor.contains(symbol)) {
        return cursor.rest().refuse("this is a rule; put a line with `where` above the rules");
    }
    Ok(())
}
