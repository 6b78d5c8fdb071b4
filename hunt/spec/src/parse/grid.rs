//! The line `grid G N x M of ...`.

use super::{Cursor, Parsed, Parser, Scope, Token, side::Side};
use crate::{
    characters::is_blank,
    error::Place,
    model::{Line, ListId, ListKind, Node, Op, Relation},
};

impl Parser {
    pub(super) fn grid(
        &mut self,
        parent: ListId,
        cursor: &mut Cursor,
        place: Place,
    ) -> Parsed<Line> {
        const FORM: &str = "a grid is written `grid G N x M of \".#\"` or `grid G N x M of 0..9`";
        let scope = Scope::of(parent);
        let name_place = cursor.place();
        // In `grid N x M`, the first name is a side.
        let lacks_name = cursor.has(1, "x") && !self.names.contains_key("x");
        let name = match cursor.take() {
            Some(Token::Name(name)) if !lacks_name => name,
            _ => return name_place.refuse(format!("expected the grid's name; {FORM}")),
        };
        if !cursor.contains("x") {
            cursor.separate_sides();
        }
        if !cursor.contains("x") {
            return cursor.rest().refuse(format!("expected ` x ` between the sides; {FORM}"));
        }
        let rows = self.count(cursor, scope)?;
        if !cursor.eat("x") {
            return cursor.place().refuse(format!("expected `x`; {FORM}"));
        }
        let cols = self.count(cursor, scope)?;
        cursor.expect("of")?;
        let cells = cursor.place();
        let letters = self.grid_letters(cursor)?;
        let mut range = None;
        if letters.is_empty() {
            let lo = self.known_number(cursor, scope)?;
            cursor.expect("..")?;
            range = Some([lo, self.known_number(cursor, scope)?]);
        }
        let cells = cursor.since(cells);
        let spaced = cursor.eat("spaced") || letters.is_empty();
        cursor.expect_end()?;
        if spaced && letters.contains(&' ') {
            return cells.refuse("a cell of a `spaced` grid cannot be a space");
        }
        if self.types.is_text(&name) {
            return name_place.refuse(
                "a grid cannot have a pattern too; for rows that match one, write `repeat N: S`",
            );
        }
        let count = rows.clone().with(Op::Mul, cols.clone());
        let list = self.open(scope, ListKind::Grid { rows, cols, spaced }, count, place)?;
        let var = self.declare(name, name_place, Scope::of(list))?;
        self.model.vars[var].letters = letters;
        if let Some([lo, hi]) = range {
            let sides = [lo, self.term_of(var), hi].map(|term| (Side::Value(term), cells));
            for pair in sides.windows(2) {
                let condition = self.compare(&pair[0], Relation::AtMost, &pair[1], cells)?;
                self.grid_ranges.push((condition, cells));
            }
        }
        Ok(Line::List(self.close(list)))
    }

    /// The characters after `of`, or none if numbers follow.
    fn grid_letters(&mut self, cursor: &mut Cursor) -> Parsed<Vec<char>> {
        let place = cursor.place();
        let mut letters = Vec::new();
        if let Some(Token::Quoted(text) | Token::Pattern(text)) = cursor.peek(0)
            && reads_as_a_list(text)
        {
            return place.refuse(
                "each character here is a cell, and this has separators; drop them, \
                 or put a comma or a space that is a cell last",
            );
        }
        match cursor.peek(0).cloned() {
            Some(Token::Quoted(text)) => {
                let written: Vec<char> = text.chars().collect();
                let is_range = |three: &[char]| {
                    three[1] == '-' && three[0].is_alphanumeric() && three[2].is_alphanumeric()
                };
                if written.windows(3).any(is_range) {
                    return place.refuse(format!(
                        "for a range of characters write `[{text}]`; for a dash, put it last"
                    ));
                }
                if written.is_empty() || written.iter().any(|&c| c != ' ' && is_blank(c)) {
                    return place.refuse("expected the grid's characters between the quotes");
                }
                for c in written {
                    if !letters.contains(&c) {
                        letters.push(c);
                    }
                }
            }
            Some(Token::Pattern(text))
                if let Node::Class(class) = self.pattern(&text, place, None)?.root =>
            {
                letters = class
            }
            _ => return Ok(letters),
        }
        cursor.take();
        Ok(letters)
    }
}

/// Whether the characters of a grid are written as `0, 1`, `0,1` or `0 1`.
fn reads_as_a_list(text: &str) -> bool {
    let written: Vec<char> = text.chars().collect();
    written.windows(3).any(|three| match three {
        [',', ' ', next] => *next != ']',
        [before, ',' | ' ', after] => before.is_alphanumeric() && after.is_alphanumeric(),
        _ => false,
    })
}
