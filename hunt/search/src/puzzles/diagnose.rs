//! Names the mistake behind a wrong answer, where the program answers exactly like a planted fault,
//! or like two of them at once.
//!
//! Only a fault that gives the same wrong answer on the failing board is a suspect. Each suspect is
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
    Mistake, pattern,
    problem::{Boards, answer_of},
};
use crate::{
    Error, Verdict,
    run::Mode,
    search::{Pool, Trial},
};

/// The generated boards that probes are chosen from.
const POOL: u64 = 2000;
const MOST_CELLS: usize = 400;
/// The probes on which a suspect is wrong: as many as this, and no fewer than the least.
const WRONG_PROBES: usize = 16;
const LEAST_WRONG_PROBES: usize = 5;
/// The probes that tell a suspect from one other fault.
const PROBES_FOR_EACH_RIVAL: usize = 2;
/// For each right answer up to this, one probe on which the suspect is right. These tell a fault
/// from a worse one of its kind, such as a search that stops two moves early.
const LONGEST_ANSWER: i32 = 12;
/// The program's time for all probes, and how much longer than on the failing board one may take.
const TIME: Duration = Duration::from_secs(20);
const SLACK: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Diagnosis {
    pub named: Option<Named>,
    /// What can be seen in the answers, if they match no fault's.
    pub pattern: Option<String>,
}

pub(super) struct Named {
    pub fault: Solver<Puzzle>,
    pub mistake: Mistake,
}

/// A board, its right answer, and each single fault's.
struct Probe {
    board: Layout,
    right: i32,
    answers: Vec<i32>,
}

/// A fault, or two, and the places of its parts among the single faults.
struct Suspect {
    fault: Solver<Puzzle>,
    parts: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Reply {
    Answer(i32),
    /// It crashed, or printed no number.
    NoAnswer,
    /// This says nothing for or against a suspect.
    TooSlow,
}

/// The program's answers to the probes, each asked once.
struct Replies<'a, 'p> {
    pool: &'a mut Pool<'p, Boards>,
    probes: &'a [Probe],
    by_probe: HashMap<usize, Reply>,
    time_limit: Duration,
    spent: Duration,
}

pub(super) fn diagnose(
    pool: &mut Pool<Boards>,
    failed: &Trial<Boards>,
) -> Result<Diagnosis, Error> {
    let (problem, board) = (pool.problem, &failed.case);
    if !failed.hit(Verdict::Wrong) || board.is_unspecified() {
        return Ok(Diagnosis::default());
    }
    let Some(got) = answer_of(failed) else { return Ok(Diagnosis::default()) };
    let (probes, time_limit) = (probes(problem, board), SLACK + 4 * failed.run.time);
    let mut replies = Replies {
        pool,
        probes: &probes,
        by_probe: HashMap::new(),
        time_limit,
        spent: Duration::ZERO,
    };

    let faults = &problem.faults;
    let singles =
        (0..faults.len()).map(|at| Suspect { fault: faults[at].clone(), parts: vec![at] });
    let mut matches = replies.matches(singles.filter(|it| it.fault.solve(board) == got))?;
    if matches.is_empty() {
        // A spread of probes rules out most pairs at once, and shows any pattern too.
        let right: Vec<i32> = probes.iter().map(|probe| probe.right).collect();
        replies.ask(&choose(&probes, &right, &[]), |_, _| true)?;
        // Two faults together can give one answer to everything, and that is better said plainly.
        if replies.by_probe.values().any(|&reply| reply != Reply::Answer(got)) {
            matches = replies.matches(pairs(problem).filter(|it| it.fault.solve(board) == got))?;
        }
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

fn pairs(problem: &Boards) -> impl Iterator<Item = Suspect> {
    let faults = &problem.faults;
    let places = (0..faults.len()).flat_map(|a| (a + 1..faults.len()).map(move |b| (a, b)));
    places.filter_map(|(a, b)| {
        let name = format!("{}+{}", faults[a].name(), faults[b].name());
        Some(Suspect { fault: problem.puzzle.solver(&name)?, parts: vec![a, b] })
    })
}

fn probes(problem: &Boards, failing: &Layout) -> Vec<Probe> {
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

impl Replies<'_, '_> {
    /// The suspects that answer as the program does.
    fn matches(&mut self, suspects: impl Iterator<Item = Suspect>) -> Result<Vec<Named>, Error> {
        let mut matches = Vec::new();
        for suspect in suspects {
            if let Some(mistake) = self.compare_with(&suspect)? {
                matches.push(Named { fault: suspect.fault, mistake });
            }
        }
        Ok(matches)
    }

    fn compare_with(
        &mut self,
        Suspect { fault, parts }: &Suspect,
    ) -> Result<Option<Mistake>, Error> {
        let probes = self.probes;
        let fits = |reply, answer| reply == Reply::TooSlow || reply == Reply::Answer(answer);
        if !self.by_probe.iter().all(|(&at, &reply)| fits(reply, fault.solve(&probes[at].board))) {
            return Ok(None);
        }
        let answers: Vec<i32> = match parts[..] {
            [single] => probes.iter().map(|probe| probe.answers[single]).collect(),
            _ => probes.par_iter().map(|probe| fault.solve(&probe.board)).collect(),
        };
        let halves = if parts.len() > 1 { &parts[..] } else { &[] };
        let chosen = choose(probes, &answers, halves);
        self.ask(&chosen, |at, reply| fits(reply, answers[at]))?;

        let reply = |at: &usize| self.by_probe.get(at).copied();
        if !chosen.iter().all(|at| reply(at).is_some_and(|reply| fits(reply, answers[*at]))) {
            return Ok(None);
        }
        let shared: Vec<usize> =
            chosen.iter().copied().filter(|at| reply(at) != Some(Reply::TooSlow)).collect();
        let unlike = |other: &dyn Fn(&Probe) -> i32| {
            shared.iter().filter(|&&at| answers[at] != other(&probes[at])).count()
        };
        let wrong = unlike(&|probe| probe.right);
        // Each half of a pair must show, or the other half would explain as much.
        let both_show =
            halves.iter().all(|&half| unlike(&|it| it.answers[half]) >= PROBES_FOR_EACH_RIVAL);
        let is_proven =
            wrong >= LEAST_WRONG_PROBES && both_show && 4 * shared.len() >= 3 * chosen.len();
        let (name, about) = (fault.name().into(), fault.about().into());
        Ok(is_proven.then_some(Mistake { name, about, boards: shared.len(), wrong }))
    }

    /// Runs the program on those of `chosen` that are new, for as long as its replies fit.
    fn ask(
        &mut self,
        chosen: &[usize],
        fits: impl Fn(usize, Reply) -> bool + Sync,
    ) -> Result<(), Error> {
        let (probes, time_limit) = (self.probes, Some(self.time_limit));
        let mut unasked = chosen.to_vec();
        unasked.retain(|at| !self.by_probe.contains_key(at) && self.spent < TIME);
        self.pool.in_order(
            unasked.into_iter(),
            |lane, at| {
                let Probe { board, right, .. } = &probes[at];
                Ok((at, lane.run(Mode::Quick, board, &Some(*right), time_limit)?))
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
        )
    }
}

/// The places of the probes for a suspect with these `answers`, those on which it is wrong first.
fn choose(probes: &[Probe], answers: &[i32], halves: &[usize]) -> Vec<usize> {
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
    for &half in halves {
        add(LEAST_WRONG_PROBES, &|probe, answer| answer != probe.answers[half]);
    }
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
