//! Adds variables and constraints to the model, each in the list where it belongs.

use super::{MAX_CONSTRAINTS, MAX_VARS, Parsed, Parser, too_many_comparisons};
use crate::{
    error::Place,
    model::{
        Condition, Constraint, ConstraintId, Expr, Guard, Kind, List, ListId, Picked, ROOT,
        Relation, Test, Var, VarId,
    },
};

impl Parser {
    pub(super) fn add_var(&mut self, mut var: Var) -> Parsed<VarId> {
        let id = self.model.vars.len();
        if id == MAX_VARS {
            return var
                .place
                .refuse(format!("a spec has at most {MAX_VARS} names, lists and sums"));
        }
        let list = &mut self.model.lists[var.list];
        let peers = if var.is_stored() { &mut list.stored } else { &mut list.derived };
        var.slot = peers.len();
        peers.push(id);
        self.model.vars.push(var);
        Ok(id)
    }

    /// Returns the derived variable of this kind in `list`, and whether it had to be added.
    pub(super) fn find_or_add_derived(
        &mut self,
        kind: Kind,
        list: ListId,
        needs: &[VarId],
        inputs: &[VarId],
        place: Place,
    ) -> Parsed<(VarId, bool)> {
        match self.model.vars.iter().position(|var| var.list == list && var.kind == kind) {
            Some(known) => Ok((known, false)),
            None => Ok((self.add_derived(kind, list, needs, inputs, place)?, true)),
        }
    }

    /// Adds a derived variable that is computed from `inputs`. It exists wherever all of `needs`
    /// exist, and in every row of `list` if there are none.
    pub(super) fn add_derived(
        &mut self,
        kind: Kind,
        list: ListId,
        needs: &[VarId],
        inputs: &[VarId],
        place: Place,
    ) -> Parsed<VarId> {
        let vars = &self.model.vars;
        let guards =
            if needs.is_empty() { self.guards_within(list, None) } else { self.guards(needs) };
        self.add_var(Var {
            name: place.text(&self.model.source).to_owned(),
            picked: needs.first().and_then(|&var| vars[var].picked),
            inputs: inputs.iter().copied().filter(|&var| !vars[var].is_stored()).collect(),
            place,
            list,
            kind,
            guards,
            ..Var::default()
        })
    }

    /// The deepest list among those of `vars`, which must all enclose it.
    pub(super) fn deepest(&self, vars: &[VarId], place: Place) -> Parsed<ListId> {
        let model = &self.model;
        let mut vars = vars.iter().map(|&var| &model.vars[var]);
        let Some(inner) = vars.clone().max_by_key(|var| var.list) else { return Ok(ROOT) };
        match vars.find(|var| !model.encloses(var.list, inner.list)) {
            None => Ok(inner.list),
            Some(other) => place.refuse(format!(
                "`{}` and `{}` are in different lists; to pair their values, give both an index, \
                 as in `a[i] <= b[i]`",
                other.name, inner.name
            )),
        }
    }

    /// The guards of a variable of `list`.
    pub(super) fn guards_within(&self, mut list: ListId, picked: Option<Picked>) -> Vec<Guard> {
        let mut guards = Vec::from_iter(picked.map(Guard::Picked));
        while list != ROOT {
            let List { length, picked, parent, .. } = self.model.lists[list];
            guards.push(Guard::HasRows(length));
            guards.extend(picked.map(Guard::Picked));
            list = parent;
        }
        guards
    }

    /// The guards under which all of `vars` exist.
    pub(super) fn guards(&self, vars: &[VarId]) -> Vec<Guard> {
        let mut guards = Vec::new();
        for &id in vars {
            let var = &self.model.vars[id];
            let may_be_absent = matches!(&var.kind, Kind::Lookup(lookup) if !lookup.is_one_to_one);
            for guard in var.guards.iter().copied().chain(may_be_absent.then_some(Guard::Known(id)))
            {
                if !guards.contains(&guard) {
                    guards.push(guard);
                }
            }
        }
        guards
    }

    pub(super) fn add_constraint(&mut self, constraint: Constraint) -> Parsed<ConstraintId> {
        let id = self.model.constraints.len();
        if id == MAX_CONSTRAINTS {
            return Err(too_many_comparisons(constraint.place));
        }
        self.model.constraints.push(constraint);
        Ok(id)
    }

    /// Adds a comparison that follows from a rule which is checked in another way. The solver uses
    /// it to narrow ranges, but inputs are not checked against it.
    pub(super) fn imply(
        &mut self,
        left: Expr,
        relation: Relation,
        right: Expr,
        place: Place,
    ) -> Parsed<ConstraintId> {
        let mut vars = left.vars();
        right.collect_vars(&mut vars);
        let list = self.deepest(&vars, place)?;
        let guards = self.guards(&vars);
        let test = Test::Compare(left, relation, right);
        self.add_constraint(Constraint { place, test, list, vars, guards })
    }

    /// Adds a comparison that every input is checked against.
    pub(super) fn require(
        &mut self,
        left: Expr,
        relation: Relation,
        right: Expr,
        place: Place,
    ) -> Parsed<()> {
        self.require_that(Condition::Compare(left, relation, right), place)
    }

    /// Implies `least <= var <= most`.
    pub(super) fn imply_between(
        &mut self,
        least: i128,
        var: VarId,
        most: Expr,
        place: Place,
    ) -> Parsed<()> {
        self.imply(Expr::Const(least), Relation::AtMost, Expr::Var(var), place)?;
        self.imply(Expr::Var(var), Relation::AtMost, most, place).map(drop)
    }

    /// Implies that `one` is among the values of the list that has `of`.
    pub(super) fn imply_within(&mut self, one: VarId, of: VarId, place: Place) -> Parsed<()> {
        let list = self.model.lists[self.model.vars[of].list].parent;
        let test = Test::Within { cell: one, of };
        let guards = self.guards(&[one]);
        self.add_constraint(Constraint { place, test, list, vars: vec![one, of], guards }).map(drop)
    }
}
