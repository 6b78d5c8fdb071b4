//! Turning a campaign's failure as it was met into one for the report: shrink it, then ask every solver.

use crate::{
    Problem, Shrinker, Solver,
    guard::{Fault, Scope},
    report::{Failure, Kind},
    tally::RawFailure,
    trial::{Caller, Ending, Finding, Shrunk, Supervisor, Trial},
};
use std::{io, ops::ControlFlow::Continue};

/// About how many times slower a call is for being probed first.
const PROBE_COST: u64 = 10;

pub(crate) struct Review<'a, P: Problem> {
    pub problem: &'a P,
    pub solvers: &'a [Solver<P>],
    pub shrinker: Option<Shrinker>,
    pub scope: &'a Scope,
    pub supervisor: Supervisor<'a>,
}

/// How the reference, or else the solver with that number, fails on the case.
fn judge<P: Problem>(
    solvers: &[Solver<P>],
    number: usize,
    case: &P::Case,
    caller: Caller,
) -> Option<Finding<P::Case>> {
    let finding = |solver, expected: Option<&P::Answer>, fault| {
        Some(Finding {
            case: case.clone(),
            solver,
            expected: expected.map(ToString::to_string),
            fault,
        })
    };
    let expected = match caller.call(0, || solvers[0].solve(case)) {
        Err(fault) => return finding(0, None, *fault),
        Ok(_) if number == 0 => return None,
        Ok(expected) => expected,
    };
    match caller.call(number, || solvers[number].solve(case)) {
        Ok(answer) if answer == expected => None,
        Ok(answer) => finding(number, Some(&expected), Fault::wrong(&answer)),
        Err(fault) => finding(number, Some(&expected), *fault),
    }
}

impl<P: Problem> Review<'_, P> {
    /// The simplest case found on which the solver fails in the same way.
    fn shrink(
        &mut self,
        shrinker: Shrinker,
        found: &Finding<P::Case>,
    ) -> io::Result<Shrunk<P::Case>> {
        let number = found.solver;
        let slowness =
            self.solvers[number].share().max(if found.fault.is_fatal() { PROBE_COST } else { 1 });
        let shrinker = shrinker.thinned(slowness);
        let problem = self.problem.clone();
        let solvers = self.solvers.to_vec();
        let case = found.case.clone();
        let shrink = move |mut trial: Trial<P::Case>| {
            let mut fails =
                |case: &P::Case| trial.fails(|caller| judge(&solvers, number, case, caller));
            if fails(&case) != Continue(true) {
                return trial.end(Ending::NotRepeated, |_| None);
            }
            let mut ending = Ending::Done;
            let simplest = shrinker.run(&problem, case.clone(), |case| {
                fails(case).map_break(|()| ending = Ending::Stopped)
            });
            trial.end(ending, |caller| judge(&solvers, number, &simplest, caller));
        };
        self.supervisor.shrink(
            self.scope.part(&format!("shrink {number}")),
            number,
            &found.fault,
            shrink,
        )
    }

    /// The failure of solver `number`. A batch stays unshrunk, since its length and order are the cause.
    pub(crate) fn failure(
        &mut self,
        number: usize,
        generator: &str,
        raw: RawFailure<P>,
    ) -> io::Result<Failure> {
        let RawFailure { index, cases, batch, image, expected, fault } = raw;
        let mut failure = Failure {
            solver: self.solvers[number].name().into(),
            generator: generator.into(),
            index,
            batch,
            image,
            ..Failure::default()
        };
        let mut finding = Finding { case: cases[0].clone(), solver: number, expected, fault };
        if batch.is_some() {
            failure.input = cases.iter().map(|case| self.problem.print(case)).collect();
        } else {
            failure.found_size = Some(self.problem.size(&finding.case).to_string());
            if let Some(shrinker) = self.shrinker {
                let shrunk = self.shrink(shrinker, &finding)?;
                // A wrong answer does not repeat if it is a stored answer that all the solvers dispute.
                if shrunk.ending != Ending::NotRepeated || finding.fault.kind != Kind::Wrong {
                    let name = |solver: usize| self.solvers[solver].name().into();
                    failure.remarks = shrunk.remarks(name, |case| self.problem.print(case));
                }
                failure.shrunk = shrunk.simplest.is_some();
                finding = shrunk.simplest.unwrap_or(finding);
            }
            failure.input = self.problem.print(&finding.case);
            if finding.fault.kind != Kind::Hang {
                self.ask_all(&finding, &mut failure)?;
            }
        }
        failure.expected = finding.expected;
        failure.set_fault(finding.fault);
        Ok(failure)
    }

    fn ask_all(&mut self, finding: &Finding<P::Case>, failure: &mut Failure) -> io::Result<()> {
        for (number, solver) in self.solvers.iter().enumerate() {
            let answer = if number == finding.solver {
                finding.fault.got.clone()
            } else {
                let part = self.scope.part(&format!("ask {number} about {}", finding.solver));
                let solver = solver.clone();
                let case = finding.case.clone();
                self.supervisor
                    .ask(part, &finding.fault, move || solver.solve(&case).to_string())?
            };
            failure.answers.insert(solver.name().into(), answer);
        }
        Ok(())
    }
}
