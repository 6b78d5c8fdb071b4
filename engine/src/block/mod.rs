//! Solving one block of cases with each solver, and comparing the answers.

mod images;

use crate::{
    Problem,
    guard::{Call, Fault, Heartbeat, Input},
    job::Job,
    pool::Chunks,
    tally::{RawFailure, Score, Tally},
};
use std::{
    cell::Cell,
    mem,
    ops::Range,
    time::{Duration, Instant},
};

/// A call's result. `None` is a solver that sat this case out.
type Reply<A> = Option<Result<A, Box<Fault>>>;

impl<P: Problem> Job<P> {
    /// The body of a worker thread: it runs chunks, block by block, until none is left.
    pub(crate) fn work(&self, chunks: &mut Chunks<Tally<P>>) {
        let mut worker = Worker::new(self, chunks.heartbeat);
        chunks.each(|chunk, chunks| {
            let mut tally = Tally::new(&self.solvers);
            let mut start = chunk.start;
            let end = chunk.end.min(self.total);
            while start < end.min(self.range.end) && !tally.is_last && !tally.cut_short {
                let block = start..self.block_end(start).min(end);
                start = block.end;
                if block.end > self.range.start {
                    worker.run(block, &mut tally, || chunks.must_stop());
                }
            }
            tally
        });
    }
}

/// The state that one worker thread keeps between blocks.
struct Worker<'a, P: Problem> {
    job: &'a Job<P>,
    heartbeat: &'a Heartbeat,
    /// The case on which a call hung or crashed. No call follows that one, as it would only risk another.
    fatal_case: Cell<Option<u64>>,
    clock: Instant,
    start: u64,
    cases: Vec<P::Case>,
    /// A row for each case that was solved, with a reply for each solver.
    replies: Vec<Reply<P::Answer>>,
    /// In the same rows, how each solver did on the case's images. Empty if no solver takes any.
    image_scores: Vec<Score<P>>,
    events: Vec<u64>,
    batches: Vec<Reply<Vec<P::Answer>>>,
}

impl<'a, P: Problem> Worker<'a, P> {
    fn new(job: &'a Job<P>, heartbeat: &'a Heartbeat) -> Self {
        Self {
            job,
            heartbeat,
            fatal_case: Cell::new(None),
            clock: Instant::now(),
            start: 0,
            cases: vec![],
            replies: vec![],
            image_scores: vec![],
            events: vec![],
            batches: vec![],
        }
    }

    /// Adds the block to `tally`, or as much of it as ran before `stop`. A block that straddles
    /// two shards is solved whole by both, so that its batch is the same as in an unsharded run.
    fn run(&mut self, block: Range<u64>, tally: &mut Tally<P>, stop: impl Fn() -> bool) {
        self.start = block.start;
        self.cases.clear();
        self.replies.clear();
        self.image_scores.clear();
        self.events.clear();
        self.batches.clear();
        self.lap();
        let has_images = self.job.solvers[1..].iter().any(|solver| solver.takes_images);
        for index in block {
            if stop() {
                tally.cut_short = true;
                break;
            }
            self.solve_alone(index, tally);
            if has_images {
                self.solve_images(index, tally);
            }
            if self.fatal_case.get().is_some() {
                break;
            }
        }
        if !self.cases.is_empty() {
            self.solve_together(tally);
            self.compare(tally);
        }
    }

    /// The time since the last lap.
    fn lap(&mut self) -> Duration {
        let now = Instant::now();
        now - mem::replace(&mut self.clock, now)
    }

    fn call<T>(&self, call: Call, solve: impl FnOnce() -> T) -> Reply<T> {
        if self.fatal_case.get().is_some() {
            return None;
        }
        let reply = self.heartbeat.guard(call, solve);
        if reply.as_ref().is_err_and(|fault| fault.is_fatal()) {
            self.fatal_case.set(Some(call.index));
        }
        Some(reply)
    }

    fn solve_alone(&mut self, index: u64, tally: &mut Tally<P>) {
        let case = self.job.generator.case(index);
        tally.generating += self.lap();
        let mut events = 0;
        for (number, solver) in self.job.solvers.iter().enumerate() {
            let mut reply = None;
            if number == 0 || self.job.known.is_some() || solver.takes(index) {
                reply = self.call(Call { index, solver: number, input: Input::Case }, || {
                    let (answer, met) = (solver.solve)(&case);
                    events |= if number == 0 { met } else { 0 };
                    answer
                });
                tally.scores[number].time += self.lap();
            }
            self.replies.push(reply);
        }
        self.events.push(events);
        self.cases.push(case);
    }

    fn solve_together(&mut self, tally: &mut Tally<P>) {
        for (number, solver) in self.job.solvers.iter().enumerate() {
            let mut reply = None;
            // A case that panics alone would take its batch down too, and says more by itself.
            if let Some(solve_all) = &solver.solve_all
                && !(0..self.cases.len()).any(|row| matches!(self.reply(row, number), Some(Err(_))))
            {
                let call = Call { index: self.start, solver: number, input: Input::Batch };
                reply = self.call(call, || solve_all(&self.cases));
                tally.scores[number].time += self.lap();
            }
            self.batches.push(reply);
        }
    }

    fn reply(&self, row: usize, solver: usize) -> &Reply<P::Answer> {
        &self.replies[row * self.job.solvers.len() + solver]
    }

    fn expected(&self, row: usize) -> Option<&P::Answer> {
        let known = self
            .job
            .known
            .as_ref()
            .and_then(|known| known.answers[self.start as usize + row].as_ref());
        known.or_else(|| self.reply(row, 0).as_ref()?.as_ref().ok())
    }

    /// The one place where answers are compared: what is wrong, and whether only in the batch.
    fn fault(&self, row: usize, solver: usize) -> Option<(Fault, bool)> {
        let differs =
            |answer: &P::Answer| self.expected(row).is_some_and(|expected| expected != answer);
        match self.reply(row, solver) {
            Some(Err(fault)) => return Some((Fault::clone(fault), false)),
            Some(Ok(answer)) if differs(answer) => {
                return Some((Fault::wrong(answer), false));
            }
            _ => {}
        }
        match self.batches.get(solver)?.as_ref()? {
            Err(fault) => (row == 0).then(|| (Fault::clone(fault), true)),
            Ok(answers) => {
                let wrong = if answers.len() == self.cases.len() {
                    differs(&answers[row])
                } else {
                    row == 0
                };
                wrong.then(|| (Fault::wrong(&listed(answers.iter().map(Some))), true))
            }
        }
    }

    fn failure(&self, row: usize, fault: Fault, batch: bool) -> RawFailure<P> {
        let (cases, expected) = if batch {
            (self.cases.clone(), Some(listed((0..self.cases.len()).map(|row| self.expected(row)))))
        } else {
            (vec![self.cases[row].clone()], self.expected(row).map(ToString::to_string))
        };
        let batch = batch.then(|| [self.start, self.start + self.cases.len() as u64 - 1]);
        RawFailure { index: self.start + row as u64, cases, batch, image: false, expected, fault }
    }

    fn compare(&mut self, tally: &mut Tally<P>) {
        let solvers = self.job.solvers.len();
        for (row, case) in self.cases.iter().enumerate() {
            let index = self.start + row as u64;
            let is_fatal = self.fatal_case.get() == Some(index);
            if !self.job.range.contains(&index) && !is_fatal {
                continue;
            }
            tally.cases += 1;
            tally.sizes.add(self.job.problem.size(case), 1);
            if let Some(expected) = self.expected(row) {
                tally.answers.add(expected.clone(), 1);
            }
            for (bit, count) in tally.events.iter_mut().enumerate() {
                *count += self.events[row] >> bit & 1;
            }
            for (solver, score) in tally.scores.iter_mut().enumerate() {
                score.ran += u64::from(self.reply(row, solver).is_some());
                if let Some((fault, batch)) = self.fault(row, solver) {
                    score.wrong += 1;
                    score.first.get_or_insert_with(|| Box::new(self.failure(row, fault, batch)));
                }
                if let Some(of_images) = self.image_scores.get_mut(row * solvers + solver) {
                    score.extend(mem::take(of_images));
                }
                tally.is_last |= score.first.is_some() && !self.job.keep_going;
            }
            // A hang costs a thread and a crash a restart, so one ends even a run that would keep going.
            if is_fatal {
                tally.is_last = true;
                tally.hung = true;
                tally.cut_short |= self.job.keep_going;
            }
            if tally.is_last {
                return;
            }
        }
    }
}

/// A batch's answers on one line.
fn listed<'a, A: ToString + 'a>(answers: impl Iterator<Item = Option<&'a A>>) -> String {
    answers.map(|answer| answer.map_or("?".into(), A::to_string)).collect::<Vec<_>>().join(" ")
}
