//! One turn of the [stream](super::stream): it makes the case, drops a repeat, and has the caller
//! visit it. The reference is asked when the visit wants the answer.

use std::{
    cell::OnceCell,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use super::{
    Answer, Judging, Measure, ReferenceResult, Scale, Step, add_case_to_error,
    lanes::Lane,
    require_legal,
    schedule::ScheduledStep,
    seen::{Ticket, fingerprint},
    slices::{Grant, Slices},
};
use crate::{Error, run::Stop};

/// An answer with more bytes than this is counted under its hash.
const SHORT_ANSWER: usize = 24;
/// Only cases of up to this many bytes or cells are fed back to the plan to be edited, since a
/// small edit changes little of a larger one.
const MOST_FEEDBACK_WEIGHT: usize = 1024;

/// A case for the caller to visit.
pub(crate) struct Offer<'a, P: Judging> {
    pub step: &'a Step<P::Source>,
    pub case: &'a P::Case,
    /// Whether the case comes from [`Lane::Limits`], and so may use up a program's time limit.
    pub may_take_long: bool,
    /// Gives the right answer, if one can be had. Only the first call may run the reference. The
    /// argument is the processor time that the caller's program needed for the case, which can
    /// lengthen the reference's slice. It is zero if no program has finished the case.
    pub answer: &'a dyn Fn(Duration) -> Result<Option<Answer>, Error>,
}

/// What the caller did with a case.
pub(crate) struct Visit<T> {
    pub value: T,
    /// The processor time of the caller's program, or `None` if that could not finish.
    pub time: Option<Duration>,
    /// Whether the reference turned out to have undefined behaviour on the case. Its answer is then
    /// dropped, and the case counts as too large for it.
    pub voids_answer: bool,
}

impl<T> Visit<T> {
    pub fn without_program(value: T) -> Self {
        Self { value, time: Some(Duration::ZERO), voids_answer: false }
    }
}

/// What became of one step of the plan.
pub(super) enum Attempt<P: Judging, T> {
    LeftOut,
    Repeat,
    /// Once it was made, the case proved too large for its lane. It moves to the lane given here.
    PutOff(Lane),
    Ran(Ran<P, T>),
}

pub(super) struct Ran<P: Judging, T> {
    pub value: T,
    pub measure: Measure,
    /// A short name for the right answer, the same for equal answers.
    pub answer: Option<String>,
    /// The case itself, if it is within [`MOST_FEEDBACK_WEIGHT`].
    pub small_case: Option<P::Case>,
    /// The processor time of all programs, if each finished.
    pub cost: Option<Duration>,
}

/// What the attempts of one stream share.
pub(super) struct Attempts<'a, P> {
    pub problem: &'a P,
    /// What the reference has finished and overrun.
    pub slices: Slices,
    /// See [`StreamSummary::undecided`](super::StreamSummary::undecided).
    pub undecided: AtomicU64,
}

impl<P: Judging> Attempts<'_, P> {
    /// Makes the turn's case, and visits it unless it is illegal, a repeat or put off. If the case
    /// has another scale than was predicted, this corrects the step, and asks `lane_for` whether
    /// the case now belongs in a costlier lane.
    pub fn attempt<T>(
        &self,
        turn: &mut ScheduledStep<P::Source>,
        ticket: Ticket,
        lane_for: impl Fn(&Scale) -> Lane,
        visit: &impl Fn(Offer<P>, &Stop) -> Result<Visit<T>, Error>,
        stop: &Stop,
    ) -> Result<Attempt<P, T>, Error> {
        let problem = self.problem;
        let step = &mut turn.step;
        let Some(case) = problem.make(&step.source, stop)? else { return Ok(Attempt::LeftOut) };
        if step.sanitizer_rerun_of.is_some() {
            drop(ticket);
            // The sanitizers need no answer.
            let known = Some(ReferenceResult::Absent);
            return self.visit_case(turn, case, known, visit, stop).map(Attempt::Ran);
        }
        if let Some(scale) = problem.scale_once_made(&step.source, &case)
            && scale != step.scale
        {
            step.scale = scale;
            if let Some(waited_in) = turn.lane {
                let lane = lane_for(&step.scale);
                if lane > waited_in {
                    return Ok(Attempt::PutOff(lane));
                }
            }
        }
        if !ticket.admit(fingerprint(&problem.text(&case))) {
            return Ok(Attempt::Repeat);
        }
        let known = problem.known_answer(&case);
        self.visit_case(turn, case, known, visit, stop).map(Attempt::Ran)
    }

    /// Calls `visit`, and records how the reference fared. `known` is the answer, or the lack of
    /// one, if that is settled without a run of the reference.
    fn visit_case<T>(
        &self,
        turn: &ScheduledStep<P::Source>,
        case: P::Case,
        known: Option<ReferenceResult>,
        visit: &impl Fn(Offer<P>, &Stop) -> Result<Visit<T>, Error>,
        stop: &Stop,
    ) -> Result<Ran<P, T>, Error> {
        let problem = self.problem;
        let step = &turn.step;
        let needs_reference = known.is_none();
        if needs_reference {
            problem.check_reference()?;
        }
        let answered = OnceCell::new();
        let answer = |program_time| {
            if answered.get().is_none() {
                let _ = answered.set(match &known {
                    None => self.ask_reference(step, &case, program_time, stop)?,
                    Some(ReferenceResult::TooLarge) => {
                        self.ask_again(&step.scale, &case, program_time, stop)?
                    }
                    Some(known) => known.clone(),
                });
            }
            Ok(answered.get().cloned().and_then(ReferenceResult::answer))
        };
        let may_take_long = turn.lane == Some(Lane::Limits);
        let visit = visit(Offer { step, case: &case, may_take_long, answer: &answer }, stop)
            .map_err(|error| add_case_to_error(problem, &step.source, &case, error, stop))?;

        let mut answered = answered.into_inner().or(known).unwrap_or(ReferenceResult::TooLarge);
        if visit.voids_answer {
            let is_excused = self.slices.is_beyond_reach(&step.scale) || !needs_reference;
            self.undecided.fetch_add(u64::from(!is_excused), Relaxed);
            self.slices.note_too_large(&step.scale, Duration::ZERO);
            answered = ReferenceResult::TooLarge;
        }
        let reference_time = match &answered {
            ReferenceResult::Answer(answer) => {
                if needs_reference {
                    self.slices.note_finished(&step.scale, answer.time);
                }
                Some(answer.time)
            }
            ReferenceResult::Absent => Some(Duration::ZERO),
            ReferenceResult::TooLarge | ReferenceResult::Crashed(_) => None,
        };
        let measure = problem.measure(&case);
        Ok(Ran {
            value: visit.value,
            answer: answered.answer().map(|answer| short_form(&answer.output)),
            small_case: (measure.weight <= MOST_FEEDBACK_WEIGHT).then_some(case),
            cost: visit.time.zip(reference_time).map(|(program, reference)| program + reference),
            measure,
        })
    }

    /// Asks the reference, with the slice of time that the case is due.
    fn ask_reference(
        &self,
        step: &Step<P::Source>,
        case: &P::Case,
        program_time: Duration,
        stop: &Stop,
    ) -> Result<ReferenceResult, Error> {
        let problem = self.problem;
        let Grant::Run { slice } = self.slices.grant(step.purpose, &step.scale, program_time)
        else {
            return Ok(ReferenceResult::TooLarge);
        };
        let answered = problem.ask_reference(case, slice, stop)?;
        match &answered {
            ReferenceResult::TooLarge => {
                self.slices.note_too_large(&step.scale, slice.unwrap_or_default());
            }
            ReferenceResult::Crashed(message) => {
                require_legal(problem, &step.source, case, stop)?;
                let error = Error::Broken(message.clone());
                if !self.slices.is_beyond_reach(&step.scale) {
                    return Err(error);
                }
                // The scale does not become suspect: the reference must still get larger inputs,
                // since to finish one would show that size was not the cause of this crash.
                let error = add_case_to_error(problem, &step.source, case, error, stop);
                self.slices.excuse(&step.scale, error.to_string());
            }
            ReferenceResult::Answer(_) | ReferenceResult::Absent => {}
        }
        Ok(answered)
    }

    /// An earlier stream found the case too large for the reference. If the program under test is slow
    /// on it too, the reference may only have needed a longer slice.
    fn ask_again(
        &self,
        scale: &Scale,
        case: &P::Case,
        program_time: Duration,
        stop: &Stop,
    ) -> Result<ReferenceResult, Error> {
        if let Grant::Run { slice } = self.slices.grant_longer(scale, program_time) {
            if let Some(answer) = self.problem.ask_reference(case, slice, stop)?.answer() {
                return Ok(ReferenceResult::Answer(answer));
            }
            self.slices.note_too_large(scale, Duration::ZERO);
        }
        Ok(ReferenceResult::TooLarge)
    }
}

/// The answer itself with single blanks if it is short, and otherwise its hash.
fn short_form(answer: &[u8]) -> String {
    let answer = answer.trim_ascii();
    if answer.len() > SHORT_ANSWER {
        return format!("#{:016x}", xxhash_rust::xxh3::xxh3_64(answer));
    }
    String::from_utf8_lossy(answer).split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}
