//! A campaign's report as a test uses it: asserted, and printed for people.

use super::{Failure, PuzzleReport};
use std::fmt;

impl PuzzleReport {
    /// # Panics
    /// With the report as the message, if a solver failed, if nothing was compared, or if the run
    /// was cut short.
    #[track_caller]
    pub fn assert_agree(&self) {
        assert!(self.failures.is_empty() && self.has_comparisons() && self.complete, "{self}");
    }

    pub(super) fn has_comparisons(&self) -> bool {
        if let Some(folder) = &self.folder {
            return self.cases.saturating_add(self.stored.cases) > folder.uncompared;
        }
        self.compared().any(|(_, cases)| cases > 0)
    }

    /// Each solver but the reference, with the stored, generated and aimed cases that it ran on.
    fn compared(&self) -> impl Iterator<Item = (String, u64)> {
        let mut counts = self.solvers.clone();
        for aimed in &self.aimed {
            super::add_counts(&mut counts, &aimed.solvers);
        }
        counts.remove(&self.arbiter);
        counts.into_iter().map(|(name, cases)| (name, cases.saturating_add(self.stored.cases)))
    }

    fn write_failure(&self, f: &mut fmt::Formatter, failure: &Failure) -> fmt::Result {
        let Failure { solver, kind, generator, index, got, .. } = failure;
        let shrunk = if failure.shrunk { ", which shrinks to" } else { "" };
        write!(f, "{}: {kind} from `{solver}` on ", self.puzzle)?;
        match &failure.origin {
            Some(name) => writeln!(f, "the stored case {name}{shrunk}:\n")?,
            None => writeln!(f, "case {index} of `{generator}`{shrunk}:\n")?,
        }
        for line in failure.input.lines() {
            writeln!(f, "    {line}")?;
        }
        if let Some(expected) = &failure.expected {
            write!(f, "\n    expected  {expected}")?;
        }
        write!(f, "\n    got       {got}")
    }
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
            let counts = self.compared().map(|(name, cases)| format!("`{name}` on {cases}"));
            let (puzzle, reference) = (&self.puzzle, &self.arbiter);
            write!(f, "{puzzle}: cases that agreed with `{reference}`: ")?;
            write!(f, "{}.", counts.collect::<Vec<_>>().join(", "))?;
        } else {
            write!(f, "{}: nothing was compared.", self.puzzle)?;
        }
        if !self.complete {
            f.write_str("\nThe run was cut short.")?;
        }
        Ok(())
    }
}
