//! Turning a failure as it was met into one for the report: shrink it, then ask every solver.

use crate::report::{Failure, Kind};
use crate::{
    Problem, Shrinker, Solver,
    guard::{Call, Fault, Heartbeat, Input, watched},
    tally::RawFailure,
};
use std::{
    io,
    ops::ControlFlow::{self, Break, Continue},
    time::Duration,
};

pub(crate) struct Review<'a, P: Problem> {
    pub problem: &'a P,
    pub solvers: &'a [Solver<P>],
    pub shrinker: Option<Shrinker>,
    pub timeout: Duration,
    pub interrupted: &'a mut dyn FnMut() -> bool,
}

/// A case that fails, with the right answer and what the solver did.
type FailingCase<P> = (<P as Problem>::Case, Option<String>, Fault);

fn ask<P: Problem>(
    heartbeat: &Heartbeat,
    solver: &Solver<P>,
    case: &P::Case,
) -> Result<P::Answer, Box<Fault>> {
    heartbeat.guard(Call { index: 0, solver: 0, input: Input::Case }, || solver.solve(case))
}

/// How `solver` fails on the case. With no solver it is the reference that is on trial.
fn judge<P: Problem>(
    heartbeat: &Heartbeat,
    reference: &Solver<P>,
    solver: Option<&Solver<P>>,
    case: &P::Case,
) -> Option<FailingCase<P>> {
    let (expected, fault) = match (ask(heartbeat, reference, case), solver) {
        (Err(fault), None) => (None, *fault),
        (Ok(expected), Some(solver)) => match ask(heartbeat, solver, case) {
            Ok(answer) if answer == expected => return None,
            Ok(answer) => (Some(expected.to_string()), Fault::wrong(&answer)),
            Err(fault) => (Some(expected.to_string()), *fault),
        },
        _ => return None,
    };
    Some((case.clone(), expected, fault))
}

impl<P: Problem> Review<'_, P> {
    /// The simplest case found on which the solver fails in the same way.
    fn shrink(
        &mut self,
        number: usize,
        case: P::Case,
        kind: Kind,
    ) -> io::Result<Option<FailingCase<P>>> {
        let Some(shrinker) = self.shrinker else { return Ok(None) };
        let shrinker = shrinker.thinned(self.solvers[number].share());
        let (problem, reference) = (self.problem.clone(), self.solvers[0].clone());
        let solver = (number > 0).then(|| self.solvers[number].clone());
        watched(self.timeout, self.interrupted, move |heartbeat, sender| {
            let fails = |case: &P::Case| -> ControlFlow<(), bool> {
                if heartbeat.is_abandoned() {
                    return Break(());
                }
                let failing = judge(heartbeat, &reference, solver.as_ref(), case)
                    .filter(|(.., fault)| fault.kind == kind);
                Continue(failing.is_some_and(|failing| sender.send(failing).is_ok()))
            };
            // It does not fail here if it is the stored answer that all the solvers dispute.
            if fails(&case) == Continue(true) {
                shrinker.run(&problem, case, fails);
            }
        })
    }

    /// The failure of solver `number`. A hang stays unshrunk, since every try would cost a thread,
    /// and so does a batch, since its length and order are the cause.
    pub(crate) fn failure(
        &mut self,
        number: usize,
        generator: &str,
        raw: RawFailure<P>,
    ) -> io::Result<Failure> {
        let RawFailure { index, mut cases, batch, image, mut expected, mut fault } = raw;
        let found_size = batch.is_none().then(|| self.problem.size(&cases[0]).to_string());
        let mut failure = Failure {
            generator: generator.into(),
            index,
            batch,
            image,
            found_size,
            ..Failure::default()
        };
        if batch.is_none() && fault.kind != Kind::Hang {
            if let Some(failing) = self.shrink(number, cases[0].clone(), fault.kind)? {
                (cases[0], expected, fault) = failing;
                failure.shrunk = true;
            }
            for (other, solver) in self.solvers.iter().enumerate() {
                let (solver, case) = (solver.clone(), cases[0].clone());
                let name = solver.name().to_owned();
                let answer = match other == number {
                    true => Some(fault.got.clone()),
                    false => watched(self.timeout, self.interrupted, move |heartbeat, sender| {
                        let answer = ask(heartbeat, &solver, &case)
                            .map_or_else(|fault| fault.got, |ok| ok.to_string());
                        sender.send(answer).ok();
                    })?,
                };
                failure.answers.insert(name, answer.unwrap_or_else(|| "no answer".into()));
            }
        }
        Ok(Failure {
            solver: self.solvers[number].name().into(),
            kind: fault.kind,
            input: cases.iter().map(|case| self.problem.print(case)).collect(),
            expected,
            got: fault.got,
            ..failure
        })
    }
}
