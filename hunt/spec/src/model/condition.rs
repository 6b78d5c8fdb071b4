//! Comparisons, joined by `and` and `or`.

use super::{Expr, Relation, Values, VarId};

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Compare(Expr, Relation, Expr),
    /// The numbers are sorted.
    Among(VarId, Vec<i64>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts: Vec<Self> = parts.into_iter().flat_map(Self::into_conjuncts).collect();
        <[Self; 1]>::try_from(parts).map_or_else(Self::All, |[only]| only)
    }

    pub fn any(options: impl IntoIterator<Item = Self>) -> Self {
        let options: Vec<Self> = options.into_iter().flat_map(Self::into_options).collect();
        <[Self; 1]>::try_from(options).map_or_else(Self::Any, |[only]| only)
    }

    /// The conditions that must all hold for this one to hold.
    pub fn into_conjuncts(self) -> Vec<Self> {
        match self {
            Self::All(parts) => parts,
            other => vec![other],
        }
    }

    /// The conditions of which one must hold for this one to hold.
    pub fn into_options(self) -> Vec<Self> {
        match self {
            Self::Any(options) => options,
            other => vec![other],
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Compare(a, Relation::Less, b) => Self::Compare(b, Relation::AtMost, a),
            Self::Compare(a, Relation::AtMost, b) => Self::Compare(b, Relation::Less, a),
            Self::Compare(a, Relation::Equal, b) => Self::Compare(a, Relation::Differs, b),
            Self::Compare(a, Relation::Differs, b) => Self::Compare(a, Relation::Equal, b),
            Self::Among(var, set) => Self::all(set.into_iter().map(|member| {
                Self::Compare(Expr::Var(var), Relation::Differs, Expr::Const(member.into()))
            })),
            Self::All(parts) => Self::any(parts.into_iter().map(Self::negated)),
            Self::Any(options) => Self::all(options.into_iter().map(Self::negated)),
        }
    }

    /// A comparison that cannot be computed is not true.
    pub fn is_true(&self, values: &Values) -> bool {
        match self {
            Self::Compare(left, relation, right) => {
                relation.holds_between(left, right, values) == Ok(true)
            }
            Self::Among(var, set) => {
                set.iter().any(|&member| values.get(*var) == Ok(member.into()))
            }
            Self::All(parts) => parts.iter().all(|part| part.is_true(values)),
            Self::Any(options) => options.iter().any(|option| option.is_true(values)),
        }
    }

    pub fn rename(&mut self, new: &impl Fn(VarId) -> VarId) {
        match self {
            Self::Compare(left, _, right) => {
                left.rename(new);
                right.rename(new);
            }
            Self::Among(var, _) => *var = new(*var),
            Self::All(parts) | Self::Any(parts) => {
                for part in parts {
                    part.rename(new);
                }
            }
        }
    }

    /// The variables in it, each once, in order of appearance.
    pub fn vars(&self) -> Vec<VarId> {
        let mut vars = Vec::new();
        self.collect_vars(&mut vars);
        vars
    }

    fn collect_vars(&self, vars: &mut Vec<VarId>) {
        match self {
            Self::Compare(left, _, right) => {
                left.collect_vars(vars);
                right.collect_vars(vars);
            }
            Self::Among(var, _) => Expr::Var(*var).collect_vars(vars),
            Self::All(parts) | Self::Any(parts) => {
                for part in parts {
                    part.collect_vars(vars);
                }
            }
        }
    }
}
