//! `sum`, `count`, `border`, `index` and `G[r][c]`: each becomes a derived variable.

use super::{Cursor, Parsed, Parser};
use crate::{
    error::Place,
    model::{
        Constraint, Expr, Guard, Kind, ListId, ListKind, Op, ROOT, Relation, Test, Var, VarId,
    },
};

impl Parser {
    pub(super) fn total(&mut self, cursor: &mut Cursor, start: Place) -> Parsed<VarId> {
        let term = self.enclosed(cursor, ")")?;
        let (place, term_vars) = (cursor.since(start), term.vars());
        let list = self.deepest(&term_vars, place)?;
        if list == ROOT {
            return place.refuse("`sum` adds up a name that is in an array, a grid or a `repeat`");
        }
        let (parent, length) = (self.model.lists[list].parent, self.model.lists[list].length);
        let kind = Kind::Sum { list, term: term.clone() };
        let (sum, is_new) = self.derive(kind, parent, &[length], &term_vars, place)?;
        if is_new {
            let (own, of_term) = (self.guards(&[sum]), self.guards(&term_vars));
            let is_optional = of_term
                .iter()
                .any(|guard| matches!(guard, Guard::Picked(_)) && !own.contains(guard));
            let vars = [&[sum, length], &term_vars[..]].concat();
            let total = Test::Total { sum, length, term: term.clone(), is_optional };
            self.add_constraint(Constraint {
                place,
                test: total,
                list: parent,
                vars: vars.clone(),
                guards: own,
            })?;
            if !is_optional {
                let test = Test::Term { sum, length, term };
                self.add_constraint(Constraint {
                    place,
                    test,
                    list: parent,
                    vars,
                    guards: of_term,
                })?;
            }
        }
        Ok(sum)
    }

    /// `count(G, '#')`, or `count(x)` for the number of rows that have an `x`.
    pub(super) fn occurrences(&mut self, cursor: &mut Cursor, start: Place) -> Parsed<Expr> {
        let (of, list) = self.listed(cursor)?;
        if cursor.eat(")") {
            let Some(picked) = self.model.vars[of].picked else {
                return Ok(Expr::Var(self.model.lists[list].length));
            };
            let mut all = Expr::Const(0);
            for line in (0..64).filter(|line| picked.mask >> line & 1 == 1) {
                all = all.with(Op::Add, self.count_of(picked.choice, line, cursor.since(start))?);
            }
            return Ok(all);
        }
        cursor.expect(",")?;
        if self.model.vars[of].kind == Kind::Text {
            return cursor.since(start).refuse(
                "`count` counts the cells of a grid or the numbers of a list, and this is a string",
            );
        }
        let value = self.constant(of, cursor)?;
        cursor.expect(")")?;
        self.count_of(of, value, cursor.since(start))
    }

    fn count_of(&mut self, of: VarId, value: i64, place: Place) -> Parsed<Expr> {
        let list = &self.model.lists[self.model.vars[of].list];
        let (parent, length) = (list.parent, list.length);
        let (count, is_new) =
            self.derive(Kind::Count { of, value }, parent, &[length], &[], place)?;
        if is_new {
            self.imply_up_to(count, Expr::Var(length), place)?;
            let is_peer = |&var: &VarId| matches!(self.model.vars[var].kind, Kind::Count { of: other, .. } if other == of);
            let peers = (0..=count).rev().filter(is_peer).take(16).map(Expr::Var);
            let all = peers.fold(Expr::Const(0), |all, peer| all.with(Op::Add, peer));
            self.imply(all, Relation::AtMost, Expr::Var(length), place)?;
        }
        Ok(Expr::Var(count))
    }

    pub(super) fn border(&mut self, cursor: &mut Cursor, start: Place) -> Parsed<VarId> {
        let (of, list) = self.listed(cursor)?;
        cursor.expect(")")?;
        let place = cursor.since(start);
        if !matches!(self.model.lists[list].kind, ListKind::Grid { .. }) {
            return place.refuse("only a grid has a border");
        }
        let (border, is_new) = self.derive(Kind::Border { of }, list, &[of], &[], place)?;
        if is_new {
            self.imply_within(border, of, place)?;
        }
        Ok(border)
    }

    pub(super) fn index(&mut self, cursor: &mut Cursor, start: Place) -> Parsed<VarId> {
        let (_, list) = self.listed(cursor)?;
        cursor.expect(")")?;
        let place = cursor.since(start);
        let (index, is_new) = self.derive(Kind::Index, list, &[], &[], place)?;
        if is_new {
            self.imply(Expr::Const(1), Relation::AtMost, Expr::Var(index), place)?;
            self.imply(
                Expr::Var(index),
                Relation::AtMost,
                Expr::Var(self.model.lists[list].length),
                place,
            )?;
        }
        Ok(index)
    }

    /// `a[i]` or `G[r][c]`, from its first `[`.
    pub(super) fn cell(&mut self, of: VarId, cursor: &mut Cursor, start: Place) -> Parsed<VarId> {
        let Var { name, list, .. } = &self.model.vars[of];
        let (name, is_single, list) = (name.clone(), *list == ROOT, &self.model.lists[*list]);
        if is_single {
            return start.refuse(format!("`{name}` is a single value, so it takes no index"));
        }
        if self.in_layout {
            return start.refuse("one value of a list can stand in a rule, but not in a count");
        }
        let (length, sides) = match &list.kind {
            ListKind::Grid { rows, cols, .. } => (list.length, vec![rows.clone(), cols.clone()]),
            _ => (list.length, vec![Expr::Var(list.length)]),
        };
        let (mut at, mut vars) = (Vec::new(), vec![length]);
        while cursor.eat("[") {
            let place = cursor.place();
            if matches!(cursor.peek(0), Some(super::Token::Name(index)) if index == "i" && !self.names.contains_key(index))
            {
                return place.refuse(format!(
                    "a rule on `{name}` holds for each of its values, \
                 so write `{name}` with no index"
                ));
            }
            let index = self.enclosed(cursor, "]")?;
            if matches!(index, Expr::Const(..1)) {
                return place.refuse("rows, columns and indices count from 1");
            }
            index.collect_vars(&mut vars);
            at.push(index);
        }
        let place = cursor.since(start);
        if at.len() != sides.len() {
            let form = if sides.len() == 2 { "[ROW][COLUMN]" } else { "[INDEX]" };
            return place.refuse(format!("one value of `{name}` is written `{name}{form}`"));
        }
        let list = self.deepest(&vars, place)?;
        let (cell, is_new) =
            self.derive(Kind::Cell { of, at: at.clone() }, list, &vars, &vars, place)?;
        if is_new {
            for (index, side) in at.into_iter().zip(sides) {
                self.require(Expr::Const(1), Relation::AtMost, index.clone(), place)?;
                self.require(index, Relation::AtMost, side, place)?;
            }
            self.imply_within(cell, of, place)?;
        }
        Ok(cell)
    }

    /// A name that is in a list, and that list.
    pub(super) fn listed(&self, cursor: &mut Cursor) -> Parsed<(VarId, ListId)> {
        let place = cursor.place();
        let var = self.name(cursor)?;
        match &self.model.vars[var] {
            Var { list: ROOT, name, .. } => place.refuse(format!(
                "`{name}` is a single value; this needs a name in an array, a grid or a `repeat`"
            )),
            Var { list, .. } => Ok((var, *list)),
        }
    }

    /// The derived variable of this kind, and whether it is new. It exists where all of `needs` do,
    /// and is computed from `inputs`.
    fn derive(
        &mut self,
        kind: Kind,
        list: ListId,
        needs: &[VarId],
        inputs: &[VarId],
        place: Place,
    ) -> Parsed<(VarId, bool)> {
        let vars = &self.model.vars;
        if let Some(known) = vars.iter().position(|var| var.list == list && var.kind == kind) {
            return Ok((known, false));
        }
        let guards =
            if needs.is_empty() { self.guards_within(list, None) } else { self.guards(needs) };
        let var = Var {
            name: place.text(&self.model.source).to_owned(),
            picked: needs.first().and_then(|&var| vars[var].picked),
            inputs: inputs.iter().copied().filter(|&var| !vars[var].is_stored()).collect(),
            place,
            list,
            kind,
            guards,
            ..Var::default()
        };
        Ok((self.add_var(var)?, true))
    }

    fn imply_within(&mut self, cell: VarId, of: VarId, place: Place) -> Parsed<()> {
        let list = self.model.lists[self.model.vars[of].list].parent;
        let (test, guards) = (Test::Within { cell, of }, self.guards(&[cell]));
        self.add_constraint(Constraint { place, test, list, vars: vec![cell, of], guards })
    }
}
