//! Keeps the range that is left for each variable, as others get their values.
//!
//! Given `N*M <= 100` and `M >= 2`, it knows that `N <= 50`; once `N` is 30, it knows that
//! `M <= 3`. Each constraint narrows its variables by interval arithmetic, forwards and then
//! backwards through its expressions, until nothing changes. That never loses a legal value. It may
//! keep illegal ones, so whatever is generated is still checked as a whole.
//!
//! The range of a variable within a list covers all rows, except while one row is being drawn.

use crate::{
    error::Place,
    model::{
        Condition, ConstraintId, Expr, Guard, ListId, Model, ROOT, Range, Relation, Test, VarId,
    },
};
use std::collections::VecDeque;

/// A range that became empty.
struct Empty;

pub struct Solver<'a> {
    model: &'a Model,
    pub ranges: Vec<Range>,
    /// The list whose row is being drawn. Constraints outside that list are about all its rows, so
    /// the values of one row must not narrow through them.
    pub list: ListId,
    /// Earlier ranges, for undoing.
    trail: Vec<(VarId, Range)>,
    queue: VecDeque<ConstraintId>,
    is_queued: Vec<bool>,
    /// Constraints from this one on are not in force yet.
    in_force: ConstraintId,
    /// Those guards of the constraint being revised that the ranges do not decide yet.
    undecided: Vec<Guard>,
    /// Whether an option of an `or` is being tried. Narrowing then queues no other constraint.
    is_trying: bool,
    /// How many constraints have been looked at.
    pub work: usize,
}

impl<'a> Solver<'a> {
    pub fn new(model: &'a Model, ranges: Vec<Range>) -> Self {
        Self {
            model,
            ranges,
            list: ROOT,
            trail: Vec::new(),
            queue: VecDeque::new(),
            is_queued: vec![false; model.constraints.len()],
            in_force: model.constraints.len(),
            undecided: Vec::new(),
            is_trying: false,
            work: 0,
        }
    }

    /// The bounds of every variable, or the first rule that contradicts the rules before it.
    pub fn bounds(model: &'a Model) -> Result<Vec<Range>, Place> {
        let mut solver = Self::new(model, vec![Range::ALL; model.vars.len()]);
        for (id, constraint) in model.constraints.iter().enumerate() {
            solver.in_force = id + 1;
            solver.queue.push_back(id);
            solver.propagate(true).map_err(|_| constraint.place)?;
        }
        Ok(solver.ranges)
    }

    /// The current state, for [`undo`](Self::undo) to return to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// Takes back all narrowing since `mark`.
    pub fn undo(&mut self, mark: usize) {
        for (var, range) in self.trail.drain(mark..).rev() {
            self.ranges[var] = range;
        }
    }

    /// Confines `expr` to `range`. If that is impossible, nothing changes. The error is then the
    /// rule that failed, or `origin` if `expr` could not reach `range` even before propagation.
    pub fn confine(&mut self, expr: &Expr, range: Range, origin: Place) -> Result<(), Place> {
        let mark = self.mark();
        self.undecided.clear();
        let narrowed = self.narrow(expr, range).map_err(|Empty| origin);
        let outcome = narrowed.and(self.propagate(false));
        if outcome.is_err() {
            self.undo(mark);
        }
        outcome
    }

    pub fn assign(&mut self, var: VarId, value: i128) -> Result<(), Place> {
        self.confine(&Expr::Var(var), Range::only(value), self.model.vars[var].place)
    }

    /// Confines `var` to `range`, calls `look`, and undoes the narrowing. Returns `None` if `var`
    /// cannot be in `range`.
    pub fn suppose<T>(
        &mut self,
        var: VarId,
        range: Range,
        look: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        let mark = self.mark();
        self.confine(&Expr::Var(var), range, Place::default()).ok()?;
        let seen = look(self);
        self.undo(mark);
        Some(seen)
    }

    pub fn allows(&mut self, var: VarId, value: i128) -> bool {
        self.suppose(var, Range::only(value), |_| ()).is_some()
    }

    /// Whether a constraint holds for all values that are left.
    pub fn is_certain(&self, id: ConstraintId) -> bool {
        let Test::Compare(left, relation, right) = &self.model.constraints[id].test else {
            return false;
        };
        let left = left.range(&self.ranges);
        let right = right.range(&self.ranges);
        match relation {
            Relation::Less => left.hi < right.lo,
            Relation::AtMost => left.hi <= right.lo,
            Relation::Equal => left == right && left.single().is_some(),
            Relation::Differs => left.intersect(right).is_empty(),
        }
    }

    /// Revises the queued constraints until none is left. A constraint with an undecided guard may
    /// not apply, so its failure is an error only if `is_strict`.
    fn propagate(&mut self, is_strict: bool) -> Result<(), Place> {
        let mut outcome = Ok(());
        // The steps are limited, since `a < b` with `b < a` narrows the ranges by only one each
        // time.
        let last_step = self.work + 200 + 4 * self.in_force;
        while let Some(id) = self.queue.pop_front() {
            self.is_queued[id] = false;
            if outcome.is_ok() && self.work < last_step {
                self.work += 1;
                if self.revise(id).is_err() && (is_strict || self.undecided.is_empty()) {
                    outcome = Err(self.model.constraints[id].place);
                }
            }
        }
        outcome
    }

    /// Narrows the variables of one constraint.
    fn revise(&mut self, id: ConstraintId) -> Result<(), Empty> {
        let constraint = &self.model.constraints[id];
        self.undecided.clear();
        for &guard in &constraint.guards {
            match guard.is_met(&self.ranges) {
                Some(true) => {}
                Some(false) => return Ok(()),
                None => self.undecided.push(guard),
            }
        }
        match &constraint.test {
            Test::Compare(left, relation, right) => self.compare(left, *relation, right),
            Test::Among(var, set) => self.keep_among(*var, set),
            Test::Logic(condition) => self.enforce(condition),
            Test::Total { sum, length, term, is_optional } => {
                let term = term.range(&self.ranges);
                let term = if *is_optional { term.or_zero() } else { term };
                self.set(*sum, self.ranges[*length].times(term))?;
                // Any number of terms may be zero.
                let lengths = self.ranges[*sum].over(term);
                self.set(
                    *length,
                    if term.contains(0) { Range::at_least(lengths.lo) } else { lengths },
                )
            }
            Test::Term { sum, length, term } => {
                let others =
                    self.ranges[*length].minus(Range::only(1)).intersect(Range::at_least(0));
                let rest = others.times(term.range(&self.ranges));
                self.narrow(term, self.ranges[*sum].minus(rest))
            }
            Test::Room { length, key } => self.set(*length, Range::at_most(self.room(key))),
            Test::Within { cell, of } => self.set(*cell, self.ranges[*of]),
        }
    }

    fn compare(&mut self, left: &Expr, relation: Relation, right: &Expr) -> Result<(), Empty> {
        let a = left.range(&self.ranges);
        let b = right.range(&self.ranges);
        let (for_left, for_right) = relation.narrowed(a, b);
        if for_left != a {
            self.narrow(left, for_left)?;
        }
        if for_right != b {
            self.narrow(right, for_right)?;
        }
        Ok(())
    }

    fn keep_among(&mut self, var: VarId, set: &[i64]) -> Result<(), Empty> {
        let range = self.ranges[var];
        let mut left = set.iter().map(|&member| member.into()).filter(|&it| range.contains(it));
        let lo = left.next().ok_or(Empty)?;
        self.set(var, Range::new(lo, left.next_back().unwrap_or(lo)))
    }

    fn enforce(&mut self, condition: &Condition) -> Result<(), Empty> {
        match condition {
            Condition::Compare(left, relation, right) => self.compare(left, *relation, right),
            Condition::Among(var, set) => self.keep_among(*var, set),
            Condition::All(parts) => parts.iter().try_for_each(|part| self.enforce(part)),
            Condition::Any(options) => self.enforce_any(options),
        }
    }

    /// Tries each option, and narrows each range to the hull of what the possible options leave of
    /// it.
    fn enforce_any(&mut self, options: &[Condition]) -> Result<(), Empty> {
        let mark = self.mark();
        let was_trying = std::mem::replace(&mut self.is_trying, true);
        let mut left: Option<Vec<(VarId, Range)>> = None;
        for option in options {
            if self.enforce(option).is_ok() {
                let narrowed = self.trail[mark..].iter().map(|&(var, _)| (var, self.ranges[var]));
                for (var, range) in left.get_or_insert_with(|| narrowed.collect()) {
                    *range = range.hull(self.ranges[*var]);
                }
            }
            self.undo(mark);
        }
        self.is_trying = was_trying;
        left.ok_or(Empty)?.into_iter().try_for_each(|(var, range)| self.set(var, range))
    }

    /// At most how many different values a key can have.
    fn room(&self, key: &[VarId]) -> i128 {
        let all = key.iter().map(|&var| self.ranges[var].size()).fold(1, i128::saturating_mul);
        let &[u, v] = key else { return all };
        let a = self.ranges[u];
        let b = self.ranges[v];
        let values = a.hull(b).size();
        let unequal = values.saturating_mul(values - 1);
        all.min(match self.model.relation(u, v).or_else(|| self.model.relation(v, u)) {
            Some(Relation::Less) => unequal / 2,
            Some(Relation::AtMost) => values.saturating_mul(values + 1) / 2,
            Some(Relation::Differs) => unequal,
            Some(Relation::Equal) | None => all,
        })
    }

    fn narrow(&mut self, expr: &Expr, wanted: Range) -> Result<(), Empty> {
        if let Expr::Var(var) = expr {
            return self.set(*var, wanted);
        }
        let wanted = wanted.intersect(expr.range(&self.ranges));
        match expr {
            _ if wanted.is_empty() => Err(Empty),
            Expr::Const(_) | Expr::Var(_) => Ok(()),
            Expr::Abs(inner) => {
                let now = inner.range(&self.ranges);
                let lo = if now.lo > -wanted.lo { wanted.lo } else { -wanted.hi };
                let hi = if now.hi < wanted.lo { -wanted.lo } else { wanted.hi };
                self.narrow(inner, Range::new(lo, hi))
            }
            Expr::Binary(op, sides) => {
                let (left, right) =
                    op.operands(wanted, sides.0.range(&self.ranges), sides.1.range(&self.ranges));
                self.narrow(&sides.0, left)?;
                self.narrow(&sides.1, right)
            }
        }
    }

    fn set(&mut self, id: VarId, wanted: Range) -> Result<(), Empty> {
        let old = self.ranges[id];
        let var = &self.model.vars[id];
        let new = old.intersect(wanted);
        if new.is_empty() {
            return Err(Empty);
        }
        // A rule of a list that may be empty says nothing about the variables outside that list.
        let applies =
            |open_guard: &Guard| var.guards.iter().any(|guard| guard.implies(*open_guard));
        if new == old || !self.undecided.iter().all(applies) {
            return Ok(());
        }
        self.trail.push((id, old));
        self.ranges[id] = new;
        for &watcher in &var.watchers {
            let is_active = !self.is_trying
                && watcher < self.in_force
                && self.model.encloses(self.list, self.model.constraints[watcher].list);
            if is_active && !self.is_queued[watcher] {
                self.is_queued[watcher] = true;
                self.queue.push_back(watcher);
            }
        }
        Ok(())
    }
}
