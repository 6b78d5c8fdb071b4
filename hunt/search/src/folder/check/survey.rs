//! One pass over all of a folder's inputs: each is validated, and answered by every `correct*`.

use std::{ops::ControlFlow::Continue, path::Path, sync::Arc, time::Instant};

use gridproof_engine::report::{FolderReport, PuzzleReport};

use super::Checking;
use crate::{
    Error, Progress,
    folder::{
        backoff::Backoff,
        layout::shown_name,
        parts::{Answered, Output, Reference, Setup},
        problem::FolderProblem,
        source::Source,
    },
    run::Stop,
    search::{Problem, Summary, blame, count_answer, pool},
};

/// A `correct*` that is not the reference. It may be a brute force too, so it has the same limits.
pub(super) struct OtherCorrect<'a> {
    pub path: &'a Path,
    program: Reference,
    backoff: Backoff,
    pub first_disagreement: Option<Source>,
}

impl<'a> OtherCorrect<'a> {
    pub fn build(path: &'a Path, setup: &Setup) -> Result<Self, Error> {
        let program = Reference::new(&[path.into()], setup);
        program.build()?;
        Ok(Self { path, program, backoff: Backoff::default(), first_disagreement: None })
    }

    fn opinion(
        &self,
        problem: &FolderProblem,
        input: &Arc<str>,
        right: &Output,
        stop: &Stop,
    ) -> Result<Opinion, Error> {
        Ok(match self.program.answer(input, self.backoff.slice(), stop) {
            Ok(Answered::Output(answer)) => {
                match problem.compare(input, right, answer.path(), stop)? {
                    None => Opinion::Agrees,
                    Some(_) => Opinion::Disagrees,
                }
            }
            Ok(Answered::Overran | Answered::OverLimit) => {
                self.backoff.note_over_limit();
                Opinion::Unfinished
            }
            Err(Error::Broken(_)) => Opinion::Disagrees,
            Err(error) => return Err(error),
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Opinion {
    Agrees,
    /// It gave another answer, or crashed.
    Disagrees,
    Unfinished,
}

/// What became of one input.
struct Surveyed {
    source: Source,
    summary: Summary,
    /// One for each other `correct*`, unless the reference gave no answer.
    opinions: Vec<Opinion>,
}

/// Counts into the report, and notes where each other `correct*` first disagreed.
pub(super) fn survey(
    run: &Checking,
    others: &mut [OtherCorrect],
    part: &mut PuzzleReport,
    own: &mut FolderReport,
) -> Result<(), Error> {
    let (problem, started) = (run.problem, Instant::now());
    let fixed = problem.inputs.fixed();
    part.stored.planned = fixed.len() as u64;
    let names: Vec<_> = others.iter().map(|other| shown_name(other.path)).collect();
    part.solvers.extend(names.iter().map(|name| (name.clone(), 0)));

    let in_time = |&index: &u64| index == 0 || run.time.is_none_or(|time| started.elapsed() < time);
    let generated = (0..run.cases.unwrap_or(u64::MAX)).take_while(in_time).map(Source::Generated);
    let sources = fixed.into_iter().map(Source::Fixed).chain(generated);
    let (backoff, mut left_out) = (Backoff::default(), 0);
    let mut disagreements: Vec<Option<Source>> = vec![None; others.len()];
    let mut unfinished = vec![0; others.len()];

    let work = |source, stop: &Stop| survey_one(problem, others, &backoff, source, stop);
    pool::in_order(problem.jobs, run.interrupt, sources, work, |surveyed: Option<Surveyed>| {
        let Some(Surveyed { source, summary, opinions }) = surveyed else {
            left_out += 1;
            return Continue(());
        };
        let is_generated = matches!(source, Source::Generated(_));
        let (cases, answers, wrong) = if is_generated {
            (&mut part.cases, &mut part.answers, &mut part.wrong)
        } else {
            (&mut part.stored.cases, &mut part.stored.answers, &mut part.stored.wrong)
        };
        *cases += 1;
        *part.sizes.entry(summary.size_class).or_default() += 1;
        match &summary.answer {
            Some(answer) => count_answer::<FolderProblem>(answers, answer),
            None => own.uncompared += 1,
        }
        for (at, opinion) in opinions.into_iter().enumerate() {
            if opinion == Opinion::Unfinished {
                unfinished[at] += 1;
                continue;
            }
            *part.solvers.entry(names[at].clone()).or_default() += u64::from(is_generated);
            if opinion == Opinion::Disagrees {
                *wrong.entry(names[at].clone()).or_default() += 1;
                disagreements[at].get_or_insert_with(|| source.clone());
            }
        }
        (run.progress)(Progress::Searching { cases: part.cases + part.stored.cases, failures: 0 });
        Continue(())
    })?;
    part.solvers.insert(part.arbiter.clone(), part.cases);
    if (run.interrupt)() {
        return Err(Error::Interrupted);
    }

    part.complete = run.cases.is_none_or(|cases| part.cases + left_out == cases);
    if left_out > 0 {
        own.notes.push(format!("generated inputs that were left out as illegal: {left_out}"));
    }
    let compared = part.cases + part.stored.cases - own.uncompared;
    for (at, other) in others.iter_mut().enumerate() {
        other.first_disagreement = disagreements[at].take();
        let (name, unfinished) = (&names[at], unfinished[at]);
        if unfinished > 0 && unfinished == compared {
            let cause = format!("{name} exceeded its limits on every input, so it agreed on none");
            return Err(Error::Broken(cause));
        } else if unfinished > 0 {
            own.notes.push(format!("{name} could not finish {unfinished} of {compared} inputs"));
        }
    }
    Ok(())
}

/// `None` for an input that is left out.
fn survey_one(
    problem: &FolderProblem,
    others: &[OtherCorrect],
    backoff: &Backoff,
    source: Source,
    stop: &Stop,
) -> Result<Option<Surveyed>, Error> {
    let Some(input) = problem.case(&source, stop)? else { return Ok(None) };
    if let Some(why) = problem.objection(&input, stop)? {
        return Err(problem.provenance(&source).illegal(&input, &why));
    }
    let blamed = |error| blame(problem, &source, &input, error, stop);
    let right = problem.expected(&input, backoff.slice(), stop).map_err(blamed)?.answer();
    problem.answers.remember(&input, right.as_ref())?;
    let mut opinions = Vec::new();
    match &right {
        None => backoff.note_over_limit(),
        Some(right) => {
            problem
                .outputs
                .try_checker(&input, &std::fs::read(right.path())?, stop)
                .map_err(blamed)?;
            for other in others {
                opinions.push(other.opinion(problem, &input, right, stop).map_err(blamed)?);
            }
        }
    }
    Ok(Some(Surveyed { summary: problem.summary(&input, right.as_ref()), source, opinions }))
}
