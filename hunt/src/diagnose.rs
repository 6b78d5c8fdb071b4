//! Names the mistake behind a wrong answer, where the program answers exactly like a planted fault.
//!
//! Only a fault that gives the same wrong answer on the failing board is a suspect. Each suspect is
//! set against the program on boards where it is wrong, on boards that tell it from each other
//! fault, and on boards with each answer where it is right. One different answer clears it.

use std::{collections::HashMap, io, ops::ControlFlow};

use gridproof_oracle_tests::{
    Layout, Puzzle,
    engine::{Problem, Solver},
};
use rayon::prelude::*;

use crate::{Mistake, confirm::Trial, crew::Crew, run::Mode};

/// The generated boards that probes are chosen from.
const POOL: u64 = 2000;
const MOST_CELLS: usize = 400;
/// The probes on which a suspect is wrong: as many as this, and no fewer than the least.
const WRONG_PROBES: usize = 16;
const LEAST_WRONG_PROBES: usize = 5;
/// The probes on which a suspect is right and one other fault is wrong, or the two are wrong apart.
const PROBES_FOR_EACH_RIVAL: usize = 2;
/// For each right answer up to this, one probe on which the suspect is right. These tell a fault
/// from a worse one of its kind, such as a search that stops two moves early.
const LONGEST_ANSWER: i32 = 12;

/// A board, its right answer, and each fault's.
struct Probe {
    board: Layout,
    right: i32,
    answers: Vec<i32>,
}

pub(crate) struct Diagnosis<'a> {
    faults: &'a [Solver<Puzzle>],
    pool: Vec<Probe>,
    /// What the program has answered so far.
    heard: HashMap<Layout, Option<i32>>,
}

impl<'a> Diagnosis<'a> {
    pub fn new(faults: &'a [Solver<Puzzle>]) -> Self {
        Self { faults, pool: Vec::new(), heard: HashMap::new() }
    }

    /// The one fault that answers as the program does, starting from its wrong answer in `failed`.
    pub fn name(&mut self, crew: &mut Crew, failed: &Trial) -> io::Result<Option<Mistake>> {
        let (Some(got), true) = (failed.answer(), failed.failure.is_some()) else {
            return Ok(None);
        };
        let faults = self.faults;
        let mut matches = Vec::new();
        for suspect in (0..faults.len()).filter(|&at| faults[at].solve(&failed.board) == got) {
            matches.extend(self.question(crew, suspect, &failed.board)?);
        }
        Ok(matches.pop().filter(|_| matches.is_empty()))
    }

    fn question(
        &mut self,
        crew: &mut Crew,
        suspect: usize,
        board: &Layout,
    ) -> io::Result<Option<Mistake>> {
        let puzzle = board.puzzle();
        if self.pool.is_empty() {
            let generator =
                puzzle.generator(Puzzle::DEFAULT_GENERATOR, 0, None).expect("it exists");
            let mut boards: Vec<Layout> =
                (0..POOL).into_par_iter().map(|at| generator.case(at)).collect();
            boards.extend(puzzle.regressions().into_iter().map(|stored| stored.case));
            self.pool = self.examine(boards);
        }
        // A rare fault is wrong on few boards of the pool, but on many near the failing one.
        let near = (board.size().cells() <= MOST_CELLS).then(|| puzzle.simpler(board).collect());
        let near = self.examine(near.unwrap_or_default());
        let probes = choose(self.pool.iter().chain(&near), suspect, self.faults.len());
        let wrong = probes.iter().filter(|probe| probe.answers[suspect] != probe.right).count();

        let contradicts = |probe: &&Probe| {
            self.heard.get(&probe.board).is_some_and(|&got| got != Some(probe.answers[suspect]))
        };
        if wrong < LEAST_WRONG_PROBES || probes.iter().any(contradicts) {
            return Ok(None);
        }
        let unheard: Vec<_> =
            probes.iter().filter(|probe| !self.heard.contains_key(&probe.board)).collect();
        let mut left = unheard.len();
        crew.in_order(
            unheard.into_iter(),
            |runner, probe, stop| {
                Ok((probe, Trial::new(runner, Mode::Quick, probe.board.clone(), stop)?))
            },
            |(probe, trial)| {
                self.heard.insert(probe.board.clone(), trial.answer());
                if trial.answer() != Some(probe.answers[suspect]) {
                    return ControlFlow::Break(());
                }
                left -= 1;
                ControlFlow::Continue(())
            },
        )?;
        let fault = &self.faults[suspect];
        let (name, about) = (fault.name().into(), fault.about().into());
        Ok((left == 0).then_some(Mistake { name, about, boards: probes.len(), wrong }))
    }

    fn examine(&self, boards: Vec<Layout>) -> Vec<Probe> {
        let probe = |board: Layout| Probe {
            right: board.puzzle().fast().solve(&board),
            answers: self.faults.iter().map(|fault| fault.solve(&board)).collect(),
            board,
        };
        let fit = |board: &Layout| board.size().cells() <= MOST_CELLS && !board.is_unspecified();
        boards.into_par_iter().filter(fit).map(probe).collect()
    }
}

/// The probes for one suspect, those on which it is wrong first.
fn choose<'p>(
    pool: impl Iterator<Item = &'p Probe> + Clone,
    suspect: usize,
    faults: usize,
) -> Vec<&'p Probe> {
    let mut chosen: Vec<&Probe> = Vec::new();
    let mut add = |count: usize, wanted: &dyn Fn(&Probe) -> bool| {
        let full = chosen.len() + count;
        for probe in pool.clone().filter(|probe| wanted(probe)) {
            if chosen.len() < full && chosen.iter().all(|old| old.board != probe.board) {
                chosen.push(probe);
            }
        }
    };
    add(WRONG_PROBES, &|probe| probe.answers[suspect] != probe.right);
    for rival in 0..faults {
        add(PROBES_FOR_EACH_RIVAL, &|probe| {
            probe.answers[rival] != probe.right && probe.answers[rival] != probe.answers[suspect]
        });
    }
    for answer in (-1..=LONGEST_ANSWER).rev() {
        add(1, &|probe| probe.right == answer && probe.answers[suspect] == answer);
    }
    chosen
}
