//! The quantities of an input that a user can name: each number, and each length or count that can
//! vary.

use crate::model::{Expr, Kind, Model, Node, Notation, Relation, Test, Var, VarId};

/// A number of a spec, or a length or a count that the spec leaves free.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    /// As a rule would write it: `N`, `len(S)` or `count(x)`.
    pub name: String,
    /// The least value that the rules allow.
    pub least: i128,
    /// The greatest value that the rules allow.
    pub most: i128,
    /// Whether it is a length, or a count of rows or nodes.
    pub is_size: bool,
    pub(crate) var: VarId,
    notation: Notation,
    /// Whether a rule keeps it below another name, as in `1 <= l <= N`.
    pub(crate) has_named_bound: bool,
}

impl Name {
    /// One of its values, as an input would write it.
    pub fn show(&self, value: i128) -> String {
        self.notation.show(value)
    }
}

pub fn names(model: &Model) -> Vec<Name> {
    let name = |var: VarId| Name {
        name: spelling(model, var),
        least: model.bounds[var].lo,
        most: model.bounds[var].hi,
        is_size: model.vars[var].is_size,
        var,
        notation: model.vars[var].notation,
        has_named_bound: has_named_bound(model, var),
    };
    named_vars(model).map(name).collect()
}

/// The variable of each name, in order.
pub fn named_vars(model: &Model) -> impl Iterator<Item = VarId> {
    (0..model.vars.len()).filter(|&var| is_named(&model.vars[var]))
}

fn is_named(var: &Var) -> bool {
    let is_fixed = |(least, most): &(Expr, Expr)| least == most;
    match &var.pattern {
        Some(pattern) => match &pattern.root {
            Node::Either(words) => !words.iter().all(|word| is_fixed(&word.lengths())),
            _ => !is_fixed(&pattern.lengths),
        },
        None => var.is_number() || var.kind == Kind::Repeats,
    }
}

fn spelling(model: &Model, id: VarId) -> String {
    let var = &model.vars[id];
    if var.kind == Kind::Text {
        return format!("len({})", var.name);
    }
    if var.kind == Kind::Repeats {
        let is_in_each_row = |inner: &&Var| {
            inner.is_written()
                && inner.picked.is_none()
                && model.lists[inner.list].count == Expr::Var(id)
        };
        if let Some(inner) = model.vars.iter().find(is_in_each_row) {
            return format!("count({})", inner.name);
        }
    }
    var.name.clone()
}

fn has_named_bound(model: &Model, id: VarId) -> bool {
    model.vars[id].watchers.iter().any(|&rule| match &model.constraints[rule].test {
        Test::Compare(below, Relation::Less | Relation::AtMost, above) => {
            below.vars().contains(&id) && !above.vars().is_empty()
        }
        _ => false,
    })
}
