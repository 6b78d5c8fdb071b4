//! Recognises rules with indices that the generator can meet by construction: `a[i] != a[j]` is
//! `distinct a`, `a[i] <= a[i+1]` is `sorted a`, and `r[i] < l[i+1]` is a [`Trend`].

use super::{Parsed, Parser};
use crate::{
    error::Place,
    model::{Condition, Expr, Form, Kind, ListId, Lookup, Op, Part, Relation, Trend, VarId},
};

/// How many variables and constraints a model had.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    vars: usize,
    constraints: usize,
}

impl Checkpoint {
    pub fn has(self, var: VarId) -> bool {
        var < self.vars
    }
}

impl Parser {
    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { vars: self.model.vars.len(), constraints: self.model.constraints.len() }
    }

    /// Drops the variables and constraints that were added since `checkpoint`. A rule that was
    /// rewritten without its lookups no longer needs them.
    pub(super) fn roll_back(&mut self, checkpoint: Checkpoint) {
        self.model.vars.truncate(checkpoint.vars);
        self.model.constraints.truncate(checkpoint.constraints);
        for list in &mut self.model.lists {
            list.derived.retain(|&var| var < checkpoint.vars);
            list.checks.retain(|&check| check < checkpoint.constraints);
            list.index = list.index.filter(|&var| var < checkpoint.vars);
        }
    }

    /// If a part of a rule only looks into one other list, rewrites it as a condition on every row
    /// of that list. So `1 <= a[i], b[i] <= 9` bounds both arrays, whatever their lengths.
    pub(super) fn on_own_rows(&self, mut part: Condition) -> Condition {
        let model = &self.model;
        let lookup = |var: VarId| match &model.vars[var].kind {
            Kind::Lookup(lookup) => Some(lookup),
            _ => None,
        };
        let is_index = |var: VarId| {
            matches!(model.vars[var].kind, Kind::Index | Kind::Coordinate(_) | Kind::Swept { .. })
        };
        let vars = part.vars();
        let Some(Lookup { path, .. }) = vars.iter().find_map(|&var| lookup(var)) else {
            return part;
        };
        let Some(&(outermost, _)) = path.first() else { return part };
        let positions = path.iter().flat_map(|(_, positions)| positions);
        let indices: Vec<Option<VarId>> = positions.map(Expr::shifted_var).collect();
        let is_every_row = (0..indices.len()).all(|nth| {
            indices[nth].is_some_and(is_index) && !indices[..nth].contains(&indices[nth])
        });
        let is_visible_in_that_list = |&var: &VarId| match lookup(var) {
            Some(own) => own.path == *path && own.part == Part::Number,
            None => {
                !is_index(var)
                    && model.encloses(model.vars[var].list, model.lists[outermost].parent)
            }
        };
        if is_every_row && vars.iter().all(is_visible_in_that_list) {
            part.rename(&|var| lookup(var).map_or(var, |lookup| lookup.of));
        }
        part
    }

    /// The list and the `sorted` or `distinct` forms that this rule amounts to, if it does.
    pub(super) fn as_structure(&self, rule: &Condition) -> Option<(ListId, Vec<Form>)> {
        if let Condition::Compare(left, relation @ (Relation::Less | Relation::AtMost), right) =
            rule
            && let (own, [Expr::Binary(Op::Sub, sides)]) = self.own_and_other(right, left)?
            && matches!(**sides, (Expr::Var(index), Expr::Const(1)) if self.model.vars[index].kind == Kind::Index)
            && self.model.vars[own].picked.is_none()
            && self.model.vars[own].kind == Kind::Number
        {
            let forms = if *relation == Relation::Less {
                vec![Form::Distinct(vec![own]), Form::Sorted(own)]
            } else {
                vec![Form::Sorted(own)]
            };
            return Some((self.model.vars[own].list, forms));
        }
        let mut key = Vec::new();
        let mut rows = Vec::new();
        for option in rule.clone().into_options().iter().filter(|it| !self.is_same_row(it)) {
            let Condition::Compare(left, Relation::Differs, right) = option else { return None };
            let (own, indices) =
                self.own_and_other(left, right).or(self.own_and_other(right, left))?;
            key.push(own);
            rows.push(indices);
        }
        let list = self.model.vars[*key.first()?].list;
        let is_swept = |index: &Expr| matches!(index, Expr::Var(var) if matches!(self.model.vars[*var].kind, Kind::Swept { .. }));
        let is_any_row = |indices: &&[Expr]| {
            *indices == rows[0] && indices.iter().all(is_swept) && indices.first() != indices.get(1)
        };
        let is_distinct =
            rows.iter().all(is_any_row) && key.iter().all(|&var| self.model.vars[var].list == list);
        is_distinct.then(|| (list, vec![Form::Distinct(key)]))
    }

    /// If `own` is a variable's value in the rule's row, and `other` is its value in another row of
    /// the same table, returns that variable and the indices of the other row.
    fn own_and_other(&self, own: &Expr, other: &Expr) -> Option<(VarId, &[Expr])> {
        let (&Expr::Var(own), &Expr::Var(other)) = (own, other) else { return None };
        let Kind::Lookup(Lookup { of, path, part, .. }) = &self.model.vars[other].kind else {
            return None;
        };
        let is_own = match &self.model.vars[own].kind {
            Kind::Lookup(lookup) => {
                lookup.of == *of
                    && lookup.path.is_empty()
                    && lookup.part == Part::Text
                    && *part == Part::Text
            }
            kind => own == *of && *kind == Kind::Number,
        };
        match &path[..] {
            [(_, indices)] if is_own => Some((*of, indices)),
            _ => None,
        }
    }

    /// Whether `option` is the negated premise of `if i != j` or `if i < j`. Such a premise only
    /// skips the pair of a row with itself, and at most one of the two orders of any other pair.
    fn is_same_row(&self, option: &Condition) -> bool {
        let is_pair = |left: &Expr, right: &Expr| {
            let is_swept = |var: VarId| matches!(self.model.vars[var].kind, Kind::Swept { .. });
            let is_row =
                |var: VarId| matches!(self.model.vars[var].kind, Kind::Index | Kind::Coordinate(_));
            matches!((left, right), (&Expr::Var(a), &Expr::Var(b))
                if (is_row(a) && is_swept(b)) || (is_swept(a) && is_row(b)))
        };
        let is_equality = |part: &Condition| matches!(part, Condition::Compare(a, Relation::Equal, b) if is_pair(a, b));
        match option {
            Condition::All(parts) => parts.len() == 2 && parts.iter().all(is_equality),
            Condition::Compare(a, Relation::Equal | Relation::AtMost, b) => {
                is_pair(a, b)
                    && option.vars().iter().any(|&var| self.model.vars[var].kind == Kind::Index)
            }
            _ => false,
        }
    }

    /// Records a [`Trend`] if the rule puts a row's value above or below one of an earlier row.
    pub(super) fn note_trend(
        &mut self,
        rule: &Condition,
        list: ListId,
        place: Place,
    ) -> Parsed<()> {
        let model = &self.model;
        let is_on_indices = |option: &Condition| {
            option
                .vars()
                .iter()
                .all(|&var| model.vars[var].list != list || model.vars[var].kind == Kind::Index)
        };
        let mut options = rule.clone().into_options();
        let is_unconditional = options.len() == 1;
        options.retain(|option| !is_on_indices(option));
        let [Condition::Compare(left, relation @ (Relation::Less | Relation::AtMost), right)] =
            &options[..]
        else {
            return Ok(());
        };
        let is_plain = |var: VarId| {
            model.vars[var].list == list
                && model.vars[var].is_number()
                && model.vars[var].picked.is_none()
        };
        for (earlier, own, is_descending) in [(left, right, false), (right, left, true)] {
            let in_list =
                |side: &Expr| side.vars().into_iter().find(|&var| model.vars[var].list == list);
            let (Some(earlier), Some(own)) = (in_list(earlier), in_list(own)) else { continue };
            let Kind::Lookup(Lookup { of, path, .. }) = &model.vars[earlier].kind else { continue };
            if !is_plain(own) || !is_plain(*of) || path.len() != 1 {
                continue;
            }
            let is_bare = matches!((left, right), (Expr::Var(_), Expr::Var(_)));
            let is_strict = *relation == Relation::Less || !is_bare;
            let is_previous = model.lists[list]
                .index
                .is_some_and(|index| path[0].1 == [Expr::Var(index).with(Op::Sub, Expr::Const(1))]);
            let is_distinct = is_strict && is_bare && is_unconditional && is_previous && own == *of;
            let columns = if own == *of { vec![own] } else { vec![own, *of] };
            self.model.lists[list].trends.push(Trend { columns, is_descending, is_strict });
            return if is_distinct { self.imply_room(&[own], list, place) } else { Ok(()) };
        }
        Ok(())
    }
}
