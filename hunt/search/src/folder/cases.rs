//! A folder's cases with no program under test: to print them, validate them, or export them.

use std::{
    collections::HashSet,
    io,
    ops::ControlFlow::{self, Break, Continue},
    path::Path,
    sync::Arc,
};

use gridproof_formats::printable;

use super::{
    Folder,
    backoff::Backoff,
    inputs::FixedInput,
    parts::{Output, build_all},
    problem::FolderProblem,
    samples,
    source::Source,
};
use crate::{
    BuildOptions, Error,
    run::Stop,
    search::{Problem, all_cores, blame, fingerprint, pool},
};

/// A test set is drawn from this many generated inputs for each case at most, since they may repeat.
const DRAWS_A_CASE: u64 = 10;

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
    /// A file with the right answer, which may be gone once the case has been handed over.
    pub answer: &'a Path,
}

impl FolderCases {
    /// `interrupt` is asked often and from other threads. Once it says `true`, every child process
    /// is ended and the call in progress returns [`Error::Interrupted`].
    pub fn new(
        folder: Folder,
        build: &BuildOptions,
        seed: u64,
        interrupt: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let interrupt: Stop = Arc::new(interrupt);
        let jobs = all_cores().get();
        let problem = FolderProblem::new(&folder, &folder.setup(build, &interrupt), seed, jobs)?;
        Ok(Self { folder, problem, interrupt })
    }

    /// Hands over the generated inputs with those indices, in order, until `take` breaks. They are
    /// the ones that a hunt with this seed sends to a reference that is quick enough, and `None` is one
    /// that it leaves out. A generator's are not validated, so that a faulty one can be looked into.
    pub fn generate(
        &self,
        indices: impl Iterator<Item = u64> + Send,
        mut take: impl FnMut(Option<&str>) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        let Self { problem, interrupt, .. } = self;
        if !problem.inputs.has_generator() {
            return Err(self.folder.refuse("makes no inputs. Add input.spec or generator.EXT"));
        }
        let work = |index, stop: &Stop| problem.case(&Source::Generated(index), stop);
        let take = |input: Option<Arc<str>>| take(input.as_deref());
        pool::in_order(problem.jobs, interrupt, indices, work, take)?;
        self.check_interrupt()
    }

    /// Why the input is illegal, if it is. It is judged just as it stands.
    pub fn objection(&self, input: &str) -> Result<Option<String>, Error> {
        if self.problem.inputs.validator_name().is_none() {
            let cause = "has nothing to validate with. Add input.spec or validator.EXT";
            return Err(self.folder.refuse(cause));
        }
        self.problem.inputs.objection(input, &self.interrupt)
    }

    /// Hands over up to `most` different cases: the fixed ones, and then generated ones. Returns
    /// notes on what was left out or not checked. A fault of the problem is an [`Error::Broken`].
    pub fn test_set(
        &self,
        most: usize,
        mut take: impl FnMut(TestCase) -> io::Result<()> + Send,
    ) -> Result<Vec<String>, Error> {
        let Self { folder, problem, interrupt } = self;
        let mut notes = self.prepare()?;
        let fixed = problem.inputs.fixed();
        let draws = if problem.inputs.has_generator() { DRAWS_A_CASE * most as u64 } else { 0 };
        let sources = fixed.iter().copied().map(Source::Fixed);
        let sources = sources.chain((0..draws).map(Source::Generated));

        let (mut seen, mut counts, mut taken) = (HashSet::new(), SetCounts::default(), Ok(()));
        let backoff = Backoff::default();
        let work = |source, stop: &Stop| solve(problem, source, &backoff, stop);
        pool::in_order(problem.jobs, interrupt, sources, work, |case: Option<SolvedCase>| {
            let Some(SolvedCase { source, input, answer }) = case else { return Continue(()) };
            counts.fixed += usize::from(matches!(source, Source::Fixed(_)));
            match answer {
                _ if !seen.insert(fingerprint(&input)) => {}
                None => counts.unanswered += 1,
                Some(answer) => {
                    let (kind, origin) = (self.kind(&source), &problem.provenance(&source).words);
                    taken = take(TestCase { kind, origin, input: &input, answer: answer.path() });
                    counts.taken += 1;
                }
            }
            let is_over = counts.taken.max(counts.unanswered) >= most || taken.is_err();
            if is_over { Break(()) } else { Continue(()) }
        })?;
        taken.map_err(|error| Error::Request(error.to_string()))?;
        self.check_interrupt()?;

        let SetCounts { taken, unanswered, .. } = counts;
        if taken == 0 {
            let name = printable(folder.name());
            return Err(Error::Broken(format!("{name} gave no input that its reference finished")));
        }
        notes.extend(problem.reference.file_note()?);
        if unanswered > 0 {
            notes
                .push(format!("inputs left out, as the reference passed its limits: {unanswered}"));
        }
        if counts.fixed < fixed.len() {
            let left = fixed.len() - counts.fixed;
            notes.push(format!("fixed cases left out, as the set was full: {left}"));
        } else if draws > 0 && taken < most && unanswered < most {
            notes.push(format!("the first {draws} generated inputs held no other that was new"));
        }
        Ok(notes)
    }

    /// Builds what a test set needs, and holds the reference to the stored answers.
    fn prepare(&self) -> Result<Vec<String>, Error> {
        let Self { folder, problem, interrupt } = self;
        folder.check_usable(false)?;
        folder.require_reference()?;
        build_all(Some(&problem.reference), &problem.inputs.programs())?;
        let mut notes = Vec::from_iter(samples::check_reference(problem, interrupt)?);
        notes.extend(problem.inputs.try_generators(problem.seed, interrupt)?);
        notes.extend(problem.find_ceiling(interrupt)?);
        if problem.inputs.validator_name().is_none() && !folder.output_only {
            notes.push("with no spec or validator, nothing says that the inputs are legal".into());
        }
        if folder.checker.is_some() {
            notes.push("other outputs may be right too: judge with the problem's checker".into());
        } else if let Some(tolerance) = folder.tolerance {
            notes.push(format!(
                "numbers may differ by {tolerance:e}: give `oj test` -e {tolerance:e}"
            ));
        }
        Ok(notes)
    }

    fn kind(&self, source: &Source) -> &'static str {
        match *source {
            Source::Fixed(FixedInput::File(at)) if self.folder.fixed[at].is_sample() => "sample",
            Source::Fixed(FixedInput::Singlegen(_)) => "singlegen",
            Source::Generated(_) => "generated",
            _ => "fixed",
        }
    }

    fn check_interrupt(&self) -> Result<(), Error> {
        if (self.interrupt)() { Err(Error::Interrupted) } else { Ok(()) }
    }
}

#[derive(Default)]
struct SetCounts {
    taken: usize,
    unanswered: usize,
    /// How many fixed cases were looked at.
    fixed: usize,
}

struct SolvedCase {
    source: Source,
    input: Arc<str>,
    /// `None` if the reference passed its limits.
    answer: Option<Output>,
}

/// A legal input and its answer, or `None` for an input that a hunt leaves out too.
fn solve(
    problem: &FolderProblem,
    source: Source,
    backoff: &Backoff,
    stop: &Stop,
) -> Result<Option<SolvedCase>, Error> {
    let Some(input) = problem.case(&source, stop)? else { return Ok(None) };
    if let Some(why) = problem.objection(&input, stop)? {
        return Err(problem.provenance(&source).illegal(&input, &why));
    }
    let expected = problem.expected(&input, backoff.slice(), stop);
    let answer = expected.map_err(|error| blame(problem, &source, &input, error, stop))?.answer();
    problem.answers.remember(&input, answer.as_ref())?;
    if answer.is_none() {
        backoff.note_over_limit();
    }
    Ok(Some(SolvedCase { source, input, answer }))
}
