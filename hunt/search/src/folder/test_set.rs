//! A folder's cases with no program under test: to print them, validate them, or export them.

use std::{
    io,
    ops::ControlFlow::{self, Break, Continue},
    sync::Arc,
    time::Duration,
};

use gridproof_formats::printable;

use super::{
    Folder,
    case::{Case, FixedInput, InputSource},
    parts::Setup,
    plan,
    problem::FolderProblem,
};
use crate::{
    BuildOptions, Error,
    run::Stop,
    search::{Cases, Judging, Offer, Pool, Stream, Visit, all_cores, require_legal},
};

/// The inputs of a problem of the user's own. Each of its programs is built when first needed.
pub struct FolderCases {
    folder: Folder,
    problem: FolderProblem,
    interrupt: Stop,
}

/// One case of a test set.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TestCase<'a> {
    /// `sample`, `fixed`, `singlegen` or `generated`.
    pub kind: &'static str,
    /// Which file or which call of a generator gave the input, in words that are safe to print.
    pub origin: &'a str,
    /// The input.
    pub input: &'a str,
    /// The right answer.
    pub answer: &'a [u8],
}

impl FolderCases {
    /// Opens the folder's inputs. `interrupt` is called often and from other threads. Once it
    /// returns `true`, every child process is ended and the call in progress returns
    /// [`Error::Interrupted`].
    pub fn new(
        folder: Folder,
        build: &BuildOptions,
        seed: u64,
        interrupt: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let interrupt: Stop = Arc::new(interrupt);
        let problem =
            FolderProblem::new(&folder, &Setup::new(&folder, build, &interrupt), seed, &[])?;
        Ok(Self { folder, problem, interrupt })
    }

    /// Calls `take` on the generated inputs with those indices, in order, until it breaks. `None`
    /// is an input that a hunt leaves out. A generator's inputs are not validated, so that a faulty
    /// one can be inspected.
    pub fn generate(
        &self,
        indices: impl Iterator<Item = u64> + Send,
        mut take: impl FnMut(Option<&str>) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        let problem = &self.problem;
        if !problem.inputs.has_generator() {
            return Err(self.folder.refuse("makes no inputs. Add input.spec or generator.EXT"));
        }
        let work = |index, stop: &Stop| problem.inputs.generated(problem.seed, index, stop);
        let take = |case: Option<Case>| take(case.as_ref().map(Case::text));
        let _ = self.pool().in_order(indices, work, take)?;
        self.check_interrupt()
    }

    /// Why the input is illegal, if it is. It is judged just as it stands.
    pub fn why_illegal(&self, input: &str) -> Result<Option<String>, Error> {
        if self.problem.inputs.validator_name().is_none() {
            let cause = "has nothing to validate with. Add input.spec or validator.EXT";
            return Err(self.folder.refuse(cause));
        }
        self.problem.why_illegal(&self.problem.inputs.case_of_text(input.into()), &self.interrupt)
    }

    /// Calls `take` on up to `most` different cases: the fixed ones, and then generated ones.
    /// Returns notes on what was left out or not checked. A fault of the problem is an
    /// [`Error::Broken`].
    pub fn test_set(
        &self,
        most: usize,
        mut take: impl FnMut(TestCase) -> io::Result<()> + Send,
    ) -> Result<Vec<String>, Error> {
        let Self { folder, problem, .. } = self;
        let mut notes = self.prepare()?;
        let visit = |Offer { step, case, answer, .. }: Offer<FolderProblem>, stop: &Stop| {
            require_legal(problem, &step.source, case, stop)?;
            let answer = answer(Duration::ZERO)?;
            Ok(Visit::without_program(answer.map(|answer| (case.clone(), answer.output))))
        };
        let mut counts = SetCounts::default();
        let mut written = Ok(());
        let stream =
            Stream { problem, pool: self.pool(), time: None, cases: None, sanitized: None };
        let plan = plan::plan(problem, Vec::new(), None).with_extremes_first();
        let summary = stream.run(plan, visit, |visited| {
            let source = &visited.step.source;
            counts.fixed += u64::from(matches!(source, InputSource::Fixed(_)));
            if let Some((case, answer)) = &visited.value {
                let origin = &problem.provenance(source).words;
                written =
                    take(TestCase { kind: self.kind(source), origin, input: case.text(), answer });
                counts.taken += 1;
            } else {
                counts.too_large += 1;
            }
            let is_over = counts.taken.max(counts.too_large) >= most || written.is_err();
            if is_over { Break(()) } else { Continue(()) }
        })?;
        written.map_err(|error| Error::Request(error.to_string()))?;
        self.check_interrupt()?;

        let SetCounts { taken, too_large, fixed } = counts;
        if taken == 0 {
            let name = printable(folder.name());
            return Err(Error::Broken(format!("{name} gave no input that its reference finished")));
        }
        notes.extend(problem.reference_notes().chain(summary.crash_note()));
        if too_large > 0 {
            notes.push(format!("inputs left out as too large for the reference: {too_large}"));
        }
        if fixed < summary.known_cases {
            let left = summary.known_cases - fixed;
            notes.push(format!("fixed cases left out, as the set was full: {left}"));
        } else if summary.has_run_out && taken < most {
            notes.push("no other generated input was new".into());
        }
        Ok(notes)
    }

    /// Builds what a test set needs, and checks the reference against the stored answers. Returns
    /// notes for the user.
    fn prepare(&self) -> Result<Vec<String>, Error> {
        let Self { folder, problem, .. } = self;
        folder.require_reference()?;
        folder.check_usable(false)?;
        problem.prepare(true)?;
        problem.check_reference()?;
        let mut notes = folder.notes.clone();
        if problem.inputs.validator_name().is_none() && !folder.output_only {
            notes.push("with no spec or validator, nothing says that the inputs are legal".into());
        }
        if folder.checker.is_some() {
            notes.push("other outputs may be right too: judge with the problem's checker".into());
        } else if let Some(tolerance) = folder.tolerance() {
            notes.push(format!(
                "numbers may differ by {tolerance:e}: give `oj test` -e {tolerance:e}"
            ));
        }
        Ok(notes)
    }

    fn kind(&self, source: &InputSource) -> &'static str {
        match *source {
            InputSource::Fixed(FixedInput::File(at)) if self.folder.fixed[at].is_sample() => {
                "sample"
            }
            InputSource::Fixed(FixedInput::Singlegen(_)) => "singlegen",
            InputSource::Generated(_) => "generated",
            _ => "fixed",
        }
    }

    fn pool(&self) -> Pool<'_> {
        Pool { jobs: all_cores().get(), interrupt: &self.interrupt }
    }

    fn check_interrupt(&self) -> Result<(), Error> {
        if (self.interrupt)() { Err(Error::Interrupted) } else { Ok(()) }
    }
}

#[derive(Default)]
struct SetCounts {
    taken: usize,
    too_large: usize,
    /// How many fixed cases were looked at.
    fixed: u64,
}
