//! What a comparison found, and how that is put to people.

use super::subject::{CaseId, Mismatch, Party, Shrinking};
use crate::report::Kind;
use std::fmt;

/// The outcome of a [`Comparison`](super::Comparison). It prints for people.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "the report may hold a failure: call `assert_agree`, or read it"]
pub struct ComparisonReport {
    /// The seed of the generated cases.
    pub seed: u64,
    /// The generated cases that were compared, up to and including one that failed.
    pub cases: u64,
    /// The kept cases that were compared before those, or the one that was replayed.
    pub kept: u64,
    /// The first failure.
    pub failure: Option<ComparisonFailure>,
    /// How many of the kept cases are no longer those that failed, as the strategy has changed.
    pub(super) changed: u64,
    pub(super) names: [String; 2],
    pub(super) is_replay: bool,
}

/// A case on which the answers differ, or on which something panicked or hung.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ComparisonFailure {
    /// [`Kind::Wrong`], [`Kind::Panic`] or [`Kind::Hang`]. A strategy that gives up counts as a panic.
    pub kind: Kind,
    /// The seed of the case on which it was found.
    pub seed: u64,
    /// That case's index.
    pub index: u64,
    /// The shrunk case as `Debug` prints it, if the strategy made one.
    pub case: Option<String>,
    /// The reference's answer or what happened instead, if it was called.
    pub reference: Option<String>,
    /// Likewise for the fast function.
    pub fast: Option<String>,
    culprit: Party,
    /// What happened to the strategy or to `agree`, if one of them is the culprit.
    fault: Option<String>,
    shrinking: Shrinking,
    keeping: Option<String>,
    replay: String,
}

impl ComparisonFailure {
    pub(super) fn new(
        CaseId { seed, index }: CaseId,
        Mismatch { culprit, kind, said: [mut case, reference, fast, agree] }: Mismatch,
        shrinking: Shrinking,
        keeping: Option<String>,
        replay: String,
    ) -> Self {
        let fault = if culprit == Party::Strategy { case.take() } else { agree };
        Self {
            kind,
            seed,
            index,
            case,
            reference,
            fast,
            culprit,
            fault,
            shrinking,
            keeping,
            replay,
        }
    }

    fn write(&self, f: &mut fmt::Formatter, [reference, fast]: &[String; 2]) -> fmt::Result {
        let culprit = ["strategy", reference, fast, "agree"][self.culprit as usize];
        let id = format!("case {} of seed {}", self.index, self.seed);
        match (self.culprit, self.kind) {
            (Party::Strategy, _) => write!(f, "The strategy could not make {id}")?,
            (_, Kind::Wrong) => write!(f, "`{fast}` and `{reference}` differ on {id}")?,
            (_, Kind::Hang) => write!(f, "`{culprit}` hung on {id}")?,
            _ => write!(f, "`{culprit}` panicked on {id}")?,
        }
        let (shrunk, remark) = match self.shrinking {
            _ if self.culprit == Party::Strategy => ("", ""),
            Shrinking::Done => (", which shrinks to", ""),
            Shrinking::NotTried => (", which was not shrunk", ""),
            Shrinking::NotRepeated => (
                ", which was not shrunk",
                "It did not fail in that way a second time: something besides the case decides.\n",
            ),
            Shrinking::Stopped => (
                ", which shrinks to",
                "Shrinking stopped early, at a hang or at a panic of the strategy.\n",
            ),
            Shrinking::OutOfSteps => {
                (", which shrinks to", "Shrinking ran out of steps: `shrink_steps` allows more.\n")
            }
        };
        writeln!(f, "{shrunk}:\n")?;

        let rows = [("case", &self.case), (reference, &self.reference), (fast, &self.fast)];
        let rows = rows.into_iter().chain([(culprit, &self.fault)]);
        let rows: Vec<_> = rows.filter_map(|(name, text)| Some((name, text.as_ref()?))).collect();
        let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        for (name, text) in rows {
            let text = text.trim_end_matches('\n').replace('\n', &format!("\n    {:width$}  ", ""));
            writeln!(f, "    {name:width$}  {text}")?;
        }

        write!(f, "\n{remark}")?;
        if self.kind == Kind::Wrong && self.reference == self.fast {
            writeln!(f, "The answers print alike. If they hold a NaN, compare with `compare_by`.")?;
        }
        if let Some(keeping) = &self.keeping {
            writeln!(f, "{keeping}")?;
        }
        f.write_str(&self.replay)
    }
}

impl ComparisonReport {
    /// # Panics
    /// With the report as the message, if it holds a failure or if nothing was compared.
    #[track_caller]
    pub fn assert_agree(&self) {
        assert!(self.failure.is_none() && self.cases + self.kept > 0, "{self}");
    }
}

impl fmt::Display for ComparisonReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { seed, cases, kept, changed, names: [reference, fast], .. } = self;
        if let Some(failure) = &self.failure {
            return failure.write(f, &self.names);
        }
        if cases + kept == 0 {
            return f.write_str("Nothing was compared: the number of cases is 0.");
        }
        write!(f, "`{fast}` agreed with `{reference}` on ")?;
        if self.is_replay {
            return f.write_str("the one case that GRIDPROOF_REPLAY names.");
        }
        write!(f, "{cases} {} of seed {seed}", if *cases == 1 { "case" } else { "cases" })?;
        if kept > changed {
            write!(f, ", and on {} that failed before", kept - changed)?;
        }
        if *changed > 0 {
            write!(
                f,
                ". The strategy has changed, and no longer makes {changed} that failed before"
            )?;
        }
        f.write_str(".")
    }
}
