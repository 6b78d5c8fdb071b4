//! A report as a test uses it: asserted, and printed for people.

use super::{Failure, Kind, PuzzleReport, abridged, difference::first_difference};
use std::fmt;

impl PuzzleReport {
    /// # Panics
    /// With the report as the message, unless it [has passed](Self::has_passed).
    #[track_caller]
    pub fn assert_agree(&self) {
        assert!(self.has_passed(), "{self}");
    }

    /// Whether the run was whole, compared something, had the kinds of case that it required, and
    /// found no failure.
    pub fn has_passed(&self) -> bool {
        self.failures.is_empty()
            && self.has_comparisons()
            && self.complete
            && self.shortfalls().is_empty()
    }

    pub(super) fn has_comparisons(&self) -> bool {
        if let Some(folder) = &self.folder {
            return self.cases.saturating_add(self.stored.cases) > folder.uncompared;
        }
        self.compared().any(|(_, cases)| cases > 0 || self.stored.cases > 0)
    }

    /// Each solver but the reference, with the generated and aimed cases that it ran on.
    fn compared(&self) -> impl Iterator<Item = (String, u64)> {
        let mut counts = self.solvers.clone();
        for aimed in &self.aimed {
            super::add_counts(&mut counts, &aimed.solvers);
        }
        counts.remove(&self.arbiter);
        counts.into_iter()
    }

    /// A sentence for each kind of case that was rarer than required.
    fn shortfalls(&self) -> Vec<String> {
        let cases = self.cases;
        let shortfall = |(kind, &share): (&String, &f64)| {
            let count = self.events.get(kind).copied().unwrap_or(0);
            let needed = (share * cases as f64).ceil() as u64;
            let sentence = format!(
                "Only {count} of the {cases} cases are `{kind}`, and {needed} are required."
            );
            (count < needed).then_some(sentence)
        };
        self.required.iter().filter_map(shortfall).collect()
    }

    /// What the generated cases come from.
    fn source(&self, generator: Option<&str>) -> String {
        match (self.seed, generator) {
            (Some(seed), _) => format!("seed {seed}"),
            (None, Some(generator)) => format!("`{generator}` for {}", self.puzzle),
            (None, None) => self.puzzle.clone(),
        }
    }

    fn write_failure(&self, f: &mut fmt::Formatter, failure: &Failure) -> fmt::Result {
        let Failure { solver, kind, index, .. } = failure;
        let reference = &self.arbiter;
        let case = match &failure.origin {
            Some(origin) => origin.clone(),
            None => format!("case {index} of {}", self.source(Some(&failure.generator))),
        };
        match kind {
            Kind::Wrong if solver == reference => write!(f, "`{solver}` is wrong on {case}")?,
            Kind::Wrong => write!(f, "`{solver}` and `{reference}` differ on {case}")?,
            _ => write!(f, "`{solver}` {} on {case}", kind.past_tense())?,
        }
        writeln!(f, "{}:\n", if failure.shrunk { ", which shrinks to" } else { "" })?;

        let mut expected = failure.expected.as_deref().map(abridged).unwrap_or_default();
        let mut got = abridged(&failure.got);
        let mut place = None;
        if let (Kind::Wrong, Some(whole)) = (kind, &failure.expected)
            && let Some(difference) = first_difference(whole, &failure.got)
        {
            expected = difference.expected;
            got = difference.got;
            place = Some(difference.place);
        }
        let right = if solver == reference { "expected" } else { reference };
        write_rows(f, [("case", abridged(&failure.input)), (right, expected), (solver, got)])?;

        if place.is_some() || !failure.remarks.is_empty() || failure.test_command.is_some() {
            writeln!(f)?;
        }
        for remark in place.iter().chain(&failure.remarks) {
            write!(f, "\n{remark}")?;
        }
        if let Some(command) = &failure.test_command {
            write!(f, "\nReplay it alone:\n    {command}")?;
        }
        Ok(())
    }

    fn write_agreement(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let counted =
            |count: u64, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        for (number, (solver, cases)) in self.compared().enumerate() {
            let mut parts = Vec::new();
            if cases > 0 {
                parts.push(format!("{} of {}", counted(cases, "case"), self.source(None)));
            }
            if self.stored.cases > 0 {
                parts.push(counted(self.stored.cases, "stored case"));
            }
            let on = if parts.is_empty() { "no case".into() } else { parts.join(", and on ") };
            let separator = if number == 0 { "" } else { "\n" };
            write!(f, "{separator}`{solver}` agreed with `{}` on {on}.", self.arbiter)?;
        }
        self.shortfalls().iter().try_for_each(|shortfall| write!(f, "\n{shortfall}"))
    }
}

/// The texts that are not empty, in a column beside their names.
fn write_rows(f: &mut fmt::Formatter, rows: [(&str, String); 3]) -> fmt::Result {
    let rows: Vec<_> = rows.into_iter().filter(|(_, text)| !text.is_empty()).collect();
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let line = |(name, text): &(&str, String)| {
        let text = text.trim_end_matches('\n').replace('\n', &format!("\n    {:width$}  ", ""));
        format!("    {name:width$}  {text}")
    };
    f.write_str(&rows.iter().map(line).collect::<Vec<_>>().join("\n"))
}

impl fmt::Display for PuzzleReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some((first, others)) = self.failures.split_first() {
            self.write_failure(f, first)?;
            for failure in others {
                f.write_str("\n\n")?;
                self.write_failure(f, failure)?;
            }
        } else if self.has_comparisons() {
            self.write_agreement(f)?;
        } else {
            write!(f, "Nothing was compared for {}.", self.puzzle)?;
        }
        if !self.complete {
            f.write_str("\nThe run was cut short.")?;
        }
        Ok(())
    }
}
