//! Parses a regular expression.

use super::{
    Cursor, MAX_DEPTH, Parsed, Parser, Scope, Token,
    scanner::Scanner,
    tokens::{self, Context},
};
use crate::{
    characters::is_blank,
    error::Place,
    model::{Expr, HUGE, Node, Pattern, VarId},
};

impl Parser {
    pub(super) fn pattern(
        &mut self,
        written: &str,
        place: Place,
        owner: Option<VarId>,
    ) -> Parsed<Pattern> {
        if let Some(owner) = owner {
            self.refuse_interval(written, place, owner)?;
        }
        let mut text = Scanner { rest: written, whole: place, owner };
        text.eat('^');
        let root = self.either(&mut text, 0)?;
        if text.rest.starts_with(')') {
            return text.place().refuse("this `)` closes nothing; for the character, write `\\)`");
        }
        Ok(Pattern::new(place, root))
    }

    /// Refuses `[1, N]`, `[1..N]`, `[1-100]` and `(0, N)`. They are regular expressions, but are
    /// surely meant as ranges of numbers.
    fn refuse_interval(&self, written: &str, place: Place, owner: VarId) -> Parsed<()> {
        let within = |open, close| written.strip_prefix(open)?.strip_suffix(close);
        let Some(inside) = within('[', ']').or(within('(', ')')) else { return Ok(()) };
        let is_number = |text: &str| text.parse::<u64>().is_ok();
        let ends = match inside.split_once("..").or(inside.split_once(',')) {
            Some((lo, hi)) if self.is_arithmetic(lo) && self.is_arithmetic(hi) => Some((lo, hi)),
            Some(_) => None,
            None => inside
                .split_once('-')
                .filter(|(lo, hi)| is_number(lo) && is_number(hi) && hi.len() > 1),
        };
        let Some((lo, hi)) = ends else { return Ok(()) };
        let lo = lo.trim();
        let hi = hi.trim();
        let name = &self.model.vars[owner].name;
        place.refuse(if written.starts_with('[') {
            format!("brackets hold characters; for a range of numbers write `{lo}..{hi}`")
        } else {
            format!("this is a pattern; for a range of numbers write `{lo} < {name} < {hi}`")
        })
    }

    /// Whether `text` has only numbers, known names and operators, and ends as an expression does.
    fn is_arithmetic(&self, text: &str) -> bool {
        let Ok(tokens) = tokens::cut(text, Place::default(), Context::Rule) else { return false };
        let is_operand = |token: &Token| match token {
            Token::Name(name) => self.names.contains_key(name),
            other => matches!(other, Token::Number(_) | Token::Symbol(")" | "}")),
        };
        let is_operator =
            |token: &Token| matches!(token, Token::Symbol("+" | "-" | "*" | "/" | "^" | "(" | "{"));
        tokens.last().is_some_and(|(last, _)| is_operand(last))
            && tokens.iter().all(|(token, _)| is_operand(token) || is_operator(token))
    }

    fn either(&mut self, text: &mut Scanner, depth: usize) -> Parsed<Node> {
        let mut alternatives = Vec::new();
        while alternatives.is_empty() || text.eat('|') {
            let mut parts = Vec::new();
            while !matches!(text.rest, "" | "$") && !text.rest.starts_with(['|', ')']) {
                let atom = self.atom(text, depth)?;
                parts.push(self.counted(atom, text)?);
            }
            alternatives.push(if parts.len() == 1 {
                parts.remove(0)
            } else {
                Node::Sequence(parts)
            });
        }
        Ok(if alternatives.len() == 1 {
            alternatives.remove(0)
        } else {
            Node::Either(alternatives)
        })
    }

    fn atom(&mut self, text: &mut Scanner, depth: usize) -> Parsed<Node> {
        let place = text.place();
        if text.eat('(') {
            if depth == MAX_DEPTH {
                return place.refuse(format!("groups nest at most {MAX_DEPTH} deep"));
            }
            text.rest = text.rest.strip_prefix("?:").unwrap_or(text.rest);
            let group = self.either(text, depth + 1)?;
            return if text.eat(')') {
                Ok(group)
            } else {
                place.refuse("this `(` is never closed; for the character, write `\\(`")
            };
        }
        if let Some(c @ ('*' | '+' | '?' | '{')) = text.rest.chars().next() {
            return place.refuse(format!(
                "there is nothing for `{c}` to repeat; for the character, write `\\{c}`"
            ));
        }
        if text.rest.starts_with(['"', '\'']) && place.start == text.whole.start {
            return place.refuse(
                "a pattern has no quotes; write `[abc]` for one of some characters, \
                 or `{\"yes\", \"no\"}` for words",
            );
        }
        let mut class = if text.eat('[') {
            text.class(place)?
        } else if text.eat('.') {
            ('!'..='~').collect()
        } else {
            text.literal()?
        };
        class.sort_unstable();
        class.dedup();
        if class.is_empty() || class.iter().any(|&c| c != ' ' && (is_blank(c) || c.is_control())) {
            return place.refuse("expected some characters that can be seen, or a plain space");
        }
        Ok(Node::Class(class))
    }

    /// `atom` with the count that follows it, if one does.
    fn counted(&mut self, atom: Node, text: &mut Scanner) -> Parsed<Node> {
        let open = text.place();
        let body = Box::new(atom);
        for (symbol, least, most) in [('*', 0, HUGE), ('+', 1, HUGE), ('?', 0, 1)] {
            if text.eat(symbol) {
                return Ok(Node::Repeat {
                    body,
                    least: Expr::Const(least),
                    most: Expr::Const(most),
                });
            }
        }
        let Some(owner) = text.owner else { return Ok(*body) };
        if !text.eat('{') {
            return Ok(*body);
        }
        let Some((inside, rest)) = text.rest.split_once('}') else {
            return open.refuse("this `{` is never closed");
        };
        let mut cursor = Cursor::new(tokens::cut(inside, text.place(), Context::Braces)?, open);
        text.rest = rest;
        let scope =
            Scope { list: self.model.vars[owner].list, picked: self.model.vars[owner].picked };
        let least = self.count(&mut cursor, scope)?;
        let most = if !cursor.eat(",") {
            least.clone()
        } else if cursor.is_done() {
            Expr::Const(HUGE)
        } else {
            self.count(&mut cursor, scope)?
        };
        if !cursor.is_done() {
            return cursor.rest().refuse("expected `}`; within braces a number has no commas");
        }
        let place = cursor.since(open);
        if let Some(late) =
            [least.vars(), most.vars()].concat().into_iter().find(|&var| var >= owner)
        {
            let late = &self.model.vars[late].name;
            let name = &self.model.vars[owner].name;
            return place.refuse(format!(
                "`{late}` is not read before `{name}`; write a rule on `len({name})` instead"
            ));
        }
        if matches!((&least, &most), (Expr::Const(least), Expr::Const(most)) if least > most || *least < 0)
        {
            return place.refuse("no count lies between these");
        }
        Ok(Node::Repeat { body, least, most })
    }
}
