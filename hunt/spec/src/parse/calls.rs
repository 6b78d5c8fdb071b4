//! The lines `call f(...)` and `new C(...)`, and their *hidden* sizes: those that no argument
//! holds.

use super::{Cursor, Parsed, Parser, Scope, Token};
use crate::{
    Call, Interface,
    error::Place,
    model::{CallLine, Expr, Line, ListId, ROOT, VarId},
};

pub fn is_call(cursor: &Cursor) -> bool {
    (cursor.has(0, "call") || cursor.has(0, "new")) && cursor.has(2, "(")
}

impl Parser {
    pub(super) fn call_line(&mut self, scope: Scope, cursor: &mut Cursor) -> Parsed<CallLine> {
        let place = cursor.rest();
        if !is_call(cursor) {
            return place.refuse("expected a call, such as `call f(x)`, since the spec has others");
        }
        if cursor.names().filter(|&word| word == "of").count() > super::MAX_OPERANDS {
            return place.refuse(format!("a call has at most {} tuples", super::MAX_OPERANDS));
        }
        let is_constructor = cursor.has(0, "new");
        cursor.take();
        let Some(Token::Name(name)) = cursor.take() else { return place.refuse("expected a name") };
        let (shapes, arguments) = self.arguments(scope, cursor)?;
        cursor.expect_end()?;
        let call = Call { name: name.clone(), arguments };
        let stands_alone = scope.list == ROOT && scope.picked.is_none();
        match &mut self.model.interface {
            None if stands_alone && is_constructor => {
                self.model.interface = Some(Interface::Class { constructor: call, methods: vec![] })
            }
            None if stands_alone => self.model.interface = Some(Interface::Function(call)),
            Some(Interface::Class { methods, .. }) if !is_constructor => {
                if methods.iter().all(|method| method.name != name) {
                    methods.push(call);
                }
            }
            _ => {
                return place.refuse(
                    "a function is called once; for a class, start with one line `new Name(...)`",
                );
            }
        }
        Ok(CallLine { name, arguments: shapes })
    }

    pub(super) fn single_call(&mut self, list: ListId, cursor: &mut Cursor) -> Parsed<Line> {
        Ok(Line::Calls { choice: None, calls: vec![self.call_line(Scope::of(list), cursor)?] })
    }

    /// Parses a count. A name in it that has not been declared yet is declared as a hidden size.
    pub(super) fn hidden_count(&mut self, scope: Scope, cursor: &mut Cursor) -> Parsed<Expr> {
        let mut ahead = cursor.clone();
        let mut has_new_size = false;
        while !(ahead.is_done() || ahead.has(0, "]") || ahead.has(0, ":")) {
            let place = ahead.place();
            let Some(Token::Name(name)) = ahead.take() else { continue };
            let is_function = ahead.has(0, "(");
            if is_function {
                continue;
            }
            let is_known = self.counter(&name, place)?.is_some()
                || self.names.get(&name).is_some_and(|&var| !self.is_on_other_line(var, scope));
            if is_known {
                continue;
            }
            if has_new_size {
                return place
                    .refuse("a length cannot tell two sizes; pass one as an argument first");
            }
            has_new_size = true;
            self.declare_size(name, place, scope)?;
        }
        self.count(cursor, scope)
    }

    /// Whether `var` is a size that only other lines of the current `one of` have named.
    fn is_on_other_line(&self, var: VarId, scope: Scope) -> bool {
        let var = &self.model.vars[var];
        let (Some(own), Some(here)) = (var.picked, scope.picked) else { return false };
        var.is_hidden && own.choice == here.choice && own.mask & here.mask == 0
    }

    /// Declares the `m` of `words in [a-z]{m}`, if no argument has it.
    pub(super) fn declare_lengths(&mut self, rules: &[Cursor]) -> Parsed<()> {
        for rule in rules {
            let Some(Token::Pattern(pattern)) = rule.tokens().last() else { continue };
            if let Some((_, name)) = pattern.strip_suffix('}').and_then(|it| it.rsplit_once('{'))
                && name.starts_with(char::is_alphabetic)
                && name.chars().all(char::is_alphanumeric)
                && self.written.insert(name.to_owned())
            {
                self.declare_size(name.to_owned(), rule.rest(), Scope::of(ROOT))?;
            }
        }
        Ok(())
    }

    pub(super) fn declare_size(&mut self, name: String, at: Place, scope: Scope) -> Parsed<VarId> {
        if self.types.get(&name).is_some() {
            return at.refuse(format!("`{name}` is a size, so it must be an integer"));
        }
        let size = self.declare(name, at, scope)?;
        self.model.vars[size].is_hidden = true;
        Ok(size)
    }
}
