//! Checks an input's values against every rule. Every input that is read, generated, edited or
//! shrunk goes through this.

mod structures;

use crate::{
    characters::clip,
    column::Entry,
    error::Place,
    model::{Constraint, Kind, ListId, Lookup, Model, NoValue, Part, ROOT, Values, VarId},
    row::{Row, position},
    table::Table,
};
use rustc_hash::FxHashSet;

/// A broken rule, and the value to point at.
#[derive(Debug)]
pub struct Violation {
    pub rule: Place,
    pub detail: String,
    pub var: Option<VarId>,
    /// The row of each list that holds that value.
    pub rows: Vec<usize>,
}

impl Violation {
    pub fn cause(&self, model: &Model) -> String {
        broken_rule(model, self.rule, &self.detail)
    }
}

pub fn broken_rule(model: &Model, rule: Place, detail: &str) -> String {
    format!("{detail}, which breaks {}", model.quote(rule))
}

pub fn check(model: &Model, table: &Table) -> Result<(), Violation> {
    let mut checker = Checker {
        model,
        values: Values::new(model.vars.len()),
        rows: vec![0; model.lists.len()],
        members: vec![FxHashSet::default(); model.memberships.len()],
    };
    checker.table(ROOT, table, None)
}

/// What is wrong with a string, if it does not match its pattern.
pub fn mismatch(model: &Model, var: VarId, text: &str, values: &Values) -> Option<(Place, String)> {
    let name = &model.vars[var].name;
    let pattern = model.vars[var].pattern.as_ref()?;
    let detail = match pattern.matches(text, values) {
        Ok(true) => return None,
        Err(_) => format!("{name} takes too many steps to match"),
        Ok(false) => {
            let letters = pattern.letters();
            match text.chars().find(|c| letters.binary_search(c).is_err()) {
                Some(foreign) => format!("{name} has the character '{foreign}'"),
                None => {
                    format!("{name} is \"{}\", of length {}", clip(text, 20), text.chars().count())
                }
            }
        }
    };
    Some((pattern.place, detail))
}

/// Lists the values of a constraint's variables for a message, as in "N = 3 and a = 4".
pub fn describe(model: &Model, constraint: &Constraint, values: &Values) -> String {
    let one = |&var: &VarId| {
        let name = &model.vars[var].name;
        let value = match values.get(var) {
            Ok(value) => value,
            Err(NoValue::Absent) => return format!("{name} has no value"),
            Err(NoValue::Undefined) => return format!("{name} cannot be computed"),
        };
        let letter = usize::try_from(value).ok().and_then(|index| model.letters(var).get(index));
        match (&model.vars[var].kind, letter) {
            (Kind::Sweep(_), _) => "there are such values".to_owned(),
            (Kind::Lookup(Lookup { part: Part::Text, .. }), _) => format!("{name} is this string"),
            (Kind::Text, _) => format!("len({name}) = {value}"),
            (Kind::Length(_), _) | (Kind::Index | Kind::Coordinate(_), _) if name.contains(' ') => {
                format!("{name} is {value}")
            }
            (_, Some(letter)) => format!("{name} = '{letter}'"),
            (_, None) => format!("{name} = {}", model.vars[var].notation.show(value)),
        }
    };
    if constraint.vars.is_empty() {
        return "there is an input".to_owned();
    }
    constraint.vars.iter().map(one).collect::<Vec<_>>().join(" and ")
}

struct Checker<'a> {
    model: &'a Model,
    values: Values,
    rows: Vec<usize>,
    /// For each `a in ids`, the values of the current table of `ids`.
    members: Vec<FxHashSet<Entry<'a>>>,
}

impl<'a> Checker<'a> {
    fn table(
        &mut self,
        id: ListId,
        table: &'a Table,
        outer: Option<&Row>,
    ) -> Result<(), Violation> {
        let model = self.model;
        let list = &self.model.lists[id];
        if !(list.is_flat && list.checks.is_empty()) {
            for at in 0..table.len {
                self.rows[id] = at;
                self.members(id, table, at)?;
                self.row(table, &Row { list: id, table, at, outer })?;
            }
        }
        if list.picked.is_some_and(|picked| !picked.holds(&self.values)) {
            return Ok(());
        }
        for structure in &list.structures {
            if let Err(flaw) = structures::check(model, &structure.form, table, &self.values) {
                self.rows[id] = flaw.row;
                return Err(self.violation(structure.place, flaw.detail, Some(flaw.var)));
            }
        }
        Ok(())
    }

    /// Handles each rule `a in ids` for one row: collects `ids` if that list is within the row, and
    /// checks `a` if the row has it.
    fn members(&mut self, id: ListId, table: &'a Table, at: usize) -> Result<(), Violation> {
        let model = self.model;
        for (nth, rule) in model.memberships.iter().enumerate() {
            let source = model.vars[rule.of].list;
            if model.lists[source].parent == id {
                let column = table.child(model, source, at).column(model, rule.of);
                self.members[nth] = column.entries().collect();
            }
            if model.vars[rule.var].list == id
                && let Some(entry) = table.column(model, rule.var).entry(at)
                && !self.members[nth].contains(&entry)
            {
                let [name, list] = [rule.var, rule.of].map(|var| &model.vars[var].name);
                let detail = format!("this {name} is no value of {list}");
                return Err(self.violation(rule.place, detail, Some(rule.var)));
            }
        }
        Ok(())
    }

    /// Checks a row and the lists within it. `table` is `row.table`, with a longer lifetime.
    fn row(&mut self, table: &'a Table, row: &Row) -> Result<(), Violation> {
        let model = self.model;
        let list = &self.model.lists[row.list];
        row.load(model, &mut self.values);
        row.derive_all(model, &mut self.values);
        for (&var, column) in list.stored.iter().zip(&row.table.columns) {
            if let Some(text) = column.texts.get(row.at)
                && !self.values.is_absent(var)
                && let Some((rule, detail)) = mismatch(model, var, text, &self.values)
            {
                return Err(self.violation(rule, detail, Some(var)));
            }
        }
        for &id in &list.checks {
            let constraint = &model.constraints[id];
            if constraint.holds(&self.values) != Ok(true) {
                let last =
                    constraint.vars.iter().copied().max_by_key(|&var| (model.vars[var].list, var));
                let var = last.and_then(|var| self.written(var, row));
                return Err(self.violation(
                    constraint.place,
                    describe(model, constraint, &self.values),
                    var,
                ));
            }
        }
        for (&child, tables) in list.children.iter().zip(&table.children) {
            self.table(child, &tables[row.at], Some(row))?;
        }
        Ok(())
    }

    /// The variable in the input's text that an error about `var` should point at. A derived
    /// variable is not in the text, so for a sum, say, this is the first value of its list.
    fn written(&mut self, var: VarId, row: &Row) -> Option<VarId> {
        let model = self.model;
        let first_of = |list: ListId| {
            model.lists[list].stored.iter().copied().find(|&var| model.vars[var].is_written())
        };
        let (var, at) = match &model.vars[var].kind {
            Kind::Cell { of, at } => (
                *of,
                position(row.table_of(model, model.vars[*of].list)?, at, &self.values).unwrap_or(0),
            ),
            Kind::Count { of, .. } => (*of, 0),
            Kind::Sum { list, .. } | Kind::Length(list) => (first_of(*list)?, 0),
            Kind::Border { of } => return Some(*of),
            Kind::Letters { of, .. } | Kind::IsWord { of, .. } => return Some(*of),
            Kind::Lookup(Lookup { of, .. }) if model.encloses(model.vars[*of].list, row.list) => {
                return Some(*of);
            }
            Kind::Sweep(sweep) if let Some(&last) = sweep.needs.last() => return Some(last),
            Kind::Index
            | Kind::Coordinate(_)
            | Kind::Lookup(_)
            | Kind::Sweep(_)
            | Kind::Swept { .. } => {
                return first_of(model.vars[var].list);
            }
            Kind::Number | Kind::Text | Kind::Choice | Kind::Repeats => return Some(var),
        };
        self.rows[model.vars[var].list] = at;
        Some(var)
    }

    fn violation(&self, rule: Place, detail: String, var: Option<VarId>) -> Violation {
        Violation { rule, detail, var, rows: self.rows.clone() }
    }
}
