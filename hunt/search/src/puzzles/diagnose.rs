//! Names the mistake behind a wrong answer, where the program answers exactly like a planted fault.
//!
//! A *suspect* is a fault that gives the same wrong answer on the failing board. Each suspect is
//! compared with the program on boards where it is wrong, on boards that tell it from each other
//! fault, and on boards with each answer where it is right. One different answer clears it.

use std::{
    collections::HashMap,
    ops::ControlFlow::{Break, Continue},
    time::Duration,
};

use gridproof_engine::{Problem, Solver};
use gridproof_oracle_tests::{Layout, Puzzle};
use rayon::prelude::*;

use super::{
    pattern,
    problem::{BoardProblem, answer, answer_of},
};
use crate::{
    Error, Verdict,
    run::{Mode, Stop},
    search::{Tester, Trial},
};

/// A *probe* is a board on which the program is compared with the faults. Probes are chosen from
/// this many generated boards.
const POOL: u64 = 2000;
/// A larger board is too slow to be a probe.
const MOST_CELLS: usize = 400;
/// How many probes on which a suspect is wrong are wanted.
const WRONG_PROBES: usize = 16;
/// With fewer of those probes than this, the suspect is not named.
const LEAST_WRONG_PROBES: usize = 5;
/// How many probes are wanted to tell a suspect from each other fault.
const PROBES_FOR_EACH_RIVAL: usize = 2;
/// For each right answer up to this, one probe is chosen on which the suspect is right. These tell
/// a fault from a worse one of its kind, such as a search that stops two moves early.
const LONGEST_ANSWER: i32 = 12;
/// The program's processor time for all probes together.
const TIME: Duration = Duration::from_secs(20);
/// A probe may take this long, on top of a few times what the failing board took.
const SLACK: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Diagnosis {
    /// The planted fault that the program answers like, if there is exactly one.
    pub named: Option<MatchedFault>,
    /// A sentence on any pattern in the wrong answers, to show if no fault is named.
    pub pattern: Option<String>,
}

pub(super) struct MatchedFault {
    pub fault: Solver<Puzzle>,
    /// On how many boards the fault was compared with the program, and on how many both were wrong.
    pub boards: usize,
    pub wrong: usize,
}

/// A board, its right answer, and each fault's.
struct Probe {
    board: Layout,
    right: i32,
    answers: Vec<i32>,
}

/// What the program did on a probe.
#[derive(Clone, Copy, PartialEq)]
enum Reply {
    Answer(i32),
    /// It crashed, or printed no number.
    NoAnswer,
    /// This says nothing for or against a suspect.
    TooSlow,
}

/// The program's answers to the probes, each asked once.
struct Replies<'a> {
    tester: &'a Tester<'a, BoardProblem>,
    probes: &'a [Probe],
    by_probe: HashMap<usize, Reply>,
    time_limit: Duration,
    spent: Duration,
}

pub(super) fn diagnose(
    tester: &Tester<BoardProblem>,
    failed: &Trial<BoardProblem>,
) -> Result<Diagnosis, Error> {
    let problem = tester.problem;
    let board = &failed.case;
    if !failed.has_verdict(Verdict::Wrong) || board.is_unspecified() {
        return Ok(Diagnosis::default());
    }
    let Some(got) = answer_of(failed) else { return Ok(Diagnosis::default()) };
    let probes = probes(problem, board);
    let time_limit = SLACK + 4 * failed.run.time;
    let mut replies = Replies {
        tester,
        probes: &probes,
        by_probe: HashMap::new(),
        time_limit,
        spent: Duration::ZERO,
    };

    let mut matches = Vec::new();
    for (place, fault) in problem.faults.iter().enumerate() {
        if fault.solve(board) == got {
            matches.extend(replies.compare_with(place)?);
        }
    }
    if matches.is_empty() {
        // Run the program on a spread of probes, in which `pattern` can look for regularities.
        let right: Vec<i32> = probes.iter().map(|probe| probe.right).collect();
        replies.ask(&choose(&probes, &right), |_, _| true)?;
    }
    let answers = (0..probes.len()).filter_map(|at| match replies.by_probe.get(&at) {
        Some(&Reply::Answer(got)) => Some((probes[at].right, got)),
        _ => None,
    });
    Ok(Diagnosis {
        named: if matches.len() == 1 { matches.pop() } else { None },
        pattern: pattern::describe(&answers.collect::<Vec<_>>()),
    })
}

fn probes(problem: &BoardProblem, failing: &Layout) -> Vec<Probe> {
    let puzzle = problem.puzzle;
    let generator = puzzle.generator(Puzzle::DEFAULT_GENERATOR, 0, None).expect("it exists");
    let mut boards: Vec<Layout> = (0..POOL).into_par_iter().map(|at| generator.case(at)).collect();
    boards.extend(puzzle.regressions().into_iter().map(|stored| stored.case));
    // A rare fault is wrong on few boards of the pool, but on many near the failing one.
    if failing.size().cells() <= MOST_CELLS {
        boards.extend(puzzle.simpler(failing));
    }
    let probe = |board: Layout| Probe {
        right: problem.fast.solve(&board),
        answers: problem.faults.iter().map(|fault| fault.solve(&board)).collect(),
        board,
    };
    let fit = |board: &Layout| board.size().cells() <= MOST_CELLS && !board.is_unspecified();
    boards.into_par_iter().filter(fit).map(probe).collect()
}

impl Replies<'_> {
    /// The fault with that index, if it answers the probes as the program does.
    fn compare_with(&mut self, place: usize) -> Result<Option<MatchedFault>, Error> {
        let probes = self.probes;
        let answers: Vec<i32> = probes.iter().map(|probe| probe.answers[place]).collect();
        let fits = |reply, answer| reply == Reply::TooSlow || reply == Reply::Answer(answer);
        if !self.by_probe.iter().all(|(&at, &reply)| fits(reply, answers[at])) {
            return Ok(None);
        }
        let chosen = choose(probes, &answers);
        self.ask(&chosen, |at, reply| fits(reply, answers[at]))?;

        let reply = |at: &usize| self.by_probe.get(at).copied();
        if !chosen.iter().all(|at| reply(at).is_some_and(|reply| fits(reply, answers[*at]))) {
            return Ok(None);
        }
        let shared: Vec<usize> =
            chosen.iter().copied().filter(|at| reply(at) != Some(Reply::TooSlow)).collect();
        let wrong = shared.iter().filter(|&&at| answers[at] != probes[at].right).count();
        let is_proven = wrong >= LEAST_WRONG_PROBES && 4 * shared.len() >= 3 * chosen.len();
        let fault = self.tester.problem.faults[place].clone();
        Ok(is_proven.then_some(MatchedFault { fault, boards: shared.len(), wrong }))
    }

    /// Runs the program on those of `chosen` that are new, for as long as its replies fit.
    fn ask(
        &mut self,
        chosen: &[usize],
        fits: impl Fn(usize, Reply) -> bool + Sync,
    ) -> Result<(), Error> {
        let probes = self.probes;
        let time_limit = Some(self.time_limit);
        let mut unasked = chosen.to_vec();
        unasked.retain(|at| !self.by_probe.contains_key(at) && self.spent < TIME);
        let tester = self.tester;
        let _ = tester.pool.in_order(
            unasked.into_iter(),
            |at, stop: &Stop| {
                let Probe { board, right, .. } = &probes[at];
                let right = answer(*right, Duration::ZERO);
                Ok((at, tester.run(Mode::Quick, board, Some(&right), time_limit, stop)?))
            },
            |(at, trial)| {
                let reply = match answer_of(&trial) {
                    Some(answer) => Reply::Answer(answer),
                    None if trial.hit_a_limit() => Reply::TooSlow,
                    None => Reply::NoAnswer,
                };
                self.by_probe.insert(at, reply);
                self.spent += trial.run.time;
                if fits(at, reply) && self.spent < TIME { Continue(()) } else { Break(()) }
            },
        )?;
        Ok(())
    }
}

/// The indices of the probes for a suspect with these `answers`, those on which it is wrong first.
fn choose(probes: &[Probe], answers: &[i32]) -> Vec<usize> {
    let mut chosen: Vec<usize> = Vec::new();
    let mut add = |count: usize, wanted: &dyn Fn(&Probe, i32) -> bool| {
        let full = chosen.len() + count;
        for (at, probe) in probes.iter().enumerate().filter(|&(at, it)| wanted(it, answers[at])) {
            if chosen.len() < full && chosen.iter().all(|&old| probes[old].board != probe.board) {
                chosen.push(at);
            }
        }
    };
    add(WRONG_PROBES, &|probe, answer| answer != probe.right);
    for rival in 0..probes.first().map_or(0, |probe| probe.answers.len()) {
        add(PROBES_FOR_EACH_RIVAL, &|probe, answer| {
            probe.answers[rival] != probe.right && probe.answers[rival] != answer
        });
    }
    for right in (-1..=LONGEST_ANSWER).rev() {
        add(1, &|probe, answer| probe.right == right && answer == right);
    }
    chosen
}
