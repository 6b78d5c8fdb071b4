//! Rules that are made of comparisons: `if`, `or`, `and` and `in`, and the constraints they become.

use super::{
    Cursor, MAX_DEPTH, Parsed, Parser, Token,
    side::{Group, Side},
};
use crate::{
    error::Place,
    model::{Condition, Constraint, Expr, Kind, Lookup, Part, Relation, Sweep, Test, VarId},
};

impl Parser {
    pub(super) fn logical_rule(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let place = cursor.rest();
        let checkpoint = self.checkpoint();
        self.find_indices(cursor)?;
        let mut exceptions = self.other_cells()?;
        if let Some(mut premise) = cursor.split_off_premise() {
            exceptions.push(self.condition(&mut premise, 0)?.negated());
            premise.expect_end()?;
        }
        let stated = self.condition(cursor, 0)?;
        let options = Condition::any(exceptions.into_iter().chain([stated])).into_options();
        let rule = Condition::any(options.into_iter().filter(|it| !self.is_out_of_range(it)));
        self.indices = Default::default();
        if let Some((list, forms)) = self.as_structure(&rule) {
            self.roll_back(checkpoint);
            return self.add_structures(list, forms, place);
        }
        let parts: Vec<Condition> =
            rule.into_conjuncts().into_iter().map(|part| self.on_own_rows(part)).collect();
        if parts.iter().flat_map(Condition::vars).all(|var| checkpoint.has(var)) {
            self.roll_back(checkpoint);
        }
        parts.into_iter().try_for_each(|part| self.require_that(part, place))
    }

    /// Parses `if A then B`, or options with `or` between them.
    fn condition(&mut self, cursor: &mut Cursor, depth: usize) -> Parsed<Condition> {
        if depth > MAX_DEPTH {
            return cursor.place().refuse(format!("conditions nest at most {MAX_DEPTH} deep"));
        }
        if !self.names.contains_key("if") && cursor.eat("if") {
            let premise = self.condition(cursor, depth + 1)?;
            cursor.expect("then")?;
            return Ok(Condition::any([premise.negated(), self.condition(cursor, depth + 1)?]));
        }
        let mut options = Vec::new();
        while options.is_empty() || cursor.eat("or") {
            let mut parts = Vec::new();
            while parts.is_empty() || cursor.eat("and") {
                parts.push(self.simple_condition(cursor, depth)?);
            }
            options.push(Condition::all(parts));
        }
        Ok(Condition::any(options))
    }

    fn simple_condition(&mut self, cursor: &mut Cursor, depth: usize) -> Parsed<Condition> {
        let inside = cursor.peek_parenthesised();
        if inside.is_some_and(|inside| inside.has_comparison() || inside.contains("in")) {
            cursor.take();
            let condition = self.condition(cursor, depth + 1)?;
            cursor.expect(")")?;
            return Ok(condition);
        }
        let place = cursor.rest();
        let first = self.group(cursor)?;
        if cursor.eat("in") {
            self.among(&first, cursor, place)
        } else {
            self.chain(first, cursor, place)
        }
    }

    /// Parses what follows the `in` of `x in {0, 2, 4}` or `x in 1..N`.
    fn among(&mut self, group: &Group, cursor: &mut Cursor, place: Place) -> Parsed<Condition> {
        if let Some(Token::Pattern(_)) = cursor.peek(0) {
            return group[0].1.refuse("only a name can have a pattern, in a rule of its own");
        }
        let mut parts = Vec::new();
        if cursor.eat("{") {
            self.is_in_set = true;
            let members = self.group(cursor)?;
            self.is_in_set = false;
            cursor.expect("}")?;
            for own in group {
                let options =
                    members.iter().map(|it| self.compare(own, Relation::Equal, it, place));
                parts.push(as_set(options.collect::<Parsed<_>>()?));
            }
        } else {
            let start = cursor.place();
            let lo = (Side::Value(self.side(cursor)?), start);
            cursor.expect("..")?;
            let hi = (Side::Value(self.side(cursor)?), start);
            for own in group {
                parts.push(self.compare(&lo, Relation::AtMost, own, place)?);
                parts.push(self.compare(own, Relation::AtMost, &hi, place)?);
            }
        }
        Ok(Condition::all(parts))
    }

    /// Adds a condition that every input is checked against.
    pub(super) fn require_that(&mut self, condition: Condition, place: Place) -> Parsed<()> {
        let vars = condition.vars();
        let guards = self.guards(&vars);
        if guards.iter().any(|own| guards.iter().any(|&other| own.excludes(other))) {
            return place.refuse(
                "these names are never on the same line of their `one of`, \
                 so the rule would never apply",
            );
        }
        let list = self.deepest(&vars, place)?;
        if let Some(sweep) = self.as_sweep(&condition) {
            let is_fixed =
                |var: &VarId| !sweep.indices.contains(var) && !sweep.lookups.contains(var);
            let inputs: Vec<VarId> = vars.into_iter().filter(is_fixed).collect();
            let (holds, _) =
                self.find_or_add_derived(Kind::Sweep(sweep.into()), list, &[], &inputs, place)?;
            return self.require(Expr::Var(holds), Relation::Equal, Expr::Const(1), place);
        }
        self.note_trend(&condition, list, place)?;
        let test = match condition {
            Condition::Compare(left, relation, right) => Test::Compare(left, relation, right),
            Condition::Among(var, set) => Test::Among(var, set),
            other => Test::Logic(other),
        };
        let id = self.add_constraint(Constraint { place, test, list, vars, guards })?;
        self.model.lists[list].checks.push(id);
        Ok(())
    }

    /// The condition as a sweep, if it has a swept index or a character of a string.
    fn as_sweep(&self, condition: &Condition) -> Option<Sweep> {
        let model = &self.model;
        let vars = condition.vars();
        let mut involved = vars.clone();
        let mut next = 0;
        while let Some(&var) = involved.get(next) {
            if let Kind::Lookup(_) = model.vars[var].kind {
                let new = model.vars[var].inputs.iter().filter(|input| !involved.contains(input));
                involved.extend(new.copied().collect::<Vec<_>>());
            }
            next += 1;
        }
        involved.sort_unstable();
        let mut sweep = Sweep {
            indices: Vec::new(),
            lookups: Vec::new(),
            needs: Vec::new(),
            condition: condition.clone(),
            vars,
        };
        let mut has_letters = false;
        for var in involved {
            match &model.vars[var].kind {
                Kind::Swept { .. } => sweep.indices.push(var),
                Kind::Lookup(Lookup { of, path, part, .. }) => {
                    has_letters |= matches!(part, Part::Letter(_));
                    if path.is_empty() {
                        sweep.needs.push(*of);
                    }
                    // A lookup that depends on no swept index is an ordinary value of the row.
                    let is_moved = |input: &VarId| {
                        sweep.indices.contains(input) || sweep.lookups.contains(input)
                    };
                    if matches!(part, Part::Letter(_))
                        || model.vars[var].inputs.iter().any(is_moved)
                    {
                        sweep.lookups.push(var);
                    }
                }
                _ if model.vars[var].is_stored() => sweep.needs.push(var),
                _ => {}
            }
        }
        (has_letters || !sweep.indices.is_empty()).then_some(sweep)
    }
}

/// The condition that one of these equalities holds. If each compares the variable with a constant,
/// it becomes a set, which the generator can draw from.
fn as_set(options: Vec<Condition>) -> Condition {
    let member = |option: &Condition| match *option {
        Condition::Compare(Expr::Var(var), _, Expr::Const(value)) => {
            Some((var, i64::try_from(value).ok()?))
        }
        _ => None,
    };
    let Some(members) = options.iter().map(member).collect::<Option<Vec<_>>>() else {
        return Condition::any(options);
    };
    let mut set: Vec<i64> = members.iter().map(|&(_, value)| value).collect();
    set.sort_unstable();
    set.dedup();
    Condition::Among(members[0].0, set)
}
