//! A hunt in one of the five puzzles.

use std::{thread, time::Duration};

use gridproof_engine::report::{PuzzleReport, UnscreenedReport};
use gridproof_oracle_tests::Puzzle;

use super::{
    PuzzleProblem, carts,
    problem::{BoardProblem, BoardSource, Origin},
    screen::Screen,
};
use crate::{
    Error, Hunt, Limits,
    program::Program,
    run::{Judge, Stop},
    search::{Cache, Caching, CasePlan, OnProgress, Purpose, SOLVER},
};

/// Runs the hunt. Returns the puzzle's part of the report, and how long the search took.
pub(crate) fn hunt(
    settings: &Hunt,
    problem: &PuzzleProblem,
    interrupt: &Stop,
    progress: OnProgress,
) -> Result<(PuzzleReport, Duration), Error> {
    let puzzle = problem.puzzle;
    let boards = BoardProblem::new(puzzle, problem.known_faults()?);
    let screen = Screen::new(problem.generator(settings.seed)?, &boards);
    let cache =
        settings.cache.as_ref().map(|root| Cache::new(root, puzzle.name(), &settings.target));
    let make_plan = || -> Result<CasePlan<BoardProblem>, Error> {
        let Some(input) = &settings.input else {
            let known = problem.known_steps(&boards, cache.as_ref());
            return Ok(CasePlan::new(known, Some(Box::new(screen))));
        };
        let board = puzzle.parse(input).map_err(|error| Error::Request(error.to_string()))?;
        Ok(CasePlan::new(
            vec![BoardSource::new(board, Origin::Given).step(Purpose::Given, &boards.fast)],
            None,
        ))
    };
    let (program, plan) = thread::scope(|scope| {
        let plan = scope.spawn(make_plan);
        let build = if puzzle.name() == "carts" { carts::build } else { Program::build };
        let program = build(&settings.target, &judge(puzzle), &settings.build, interrupt);
        (program, plan.join().expect("planning does not panic"))
    });
    let program = program?;

    let mut drawn = 0;
    let mut unscreened = UnscreenedReport::default();
    let mut searched = settings.search(&boards, &program, interrupt, progress).run(
        plan?,
        |source: &BoardSource, failed| {
            drawn = drawn.max(source.drawn);
            if let Origin::Unscreened(_) = source.origin {
                unscreened.cases += 1;
                if failed {
                    *unscreened.wrong.entry(SOLVER.into()).or_default() += 1;
                }
            }
        },
    )?;
    if let Some(cache) = &cache {
        searched.keep_in(cache, |_| Caching::Input);
    }

    let time = searched.time;
    let mut part = searched.into_part();
    part.puzzle = puzzle.name().into();
    part.arbiter = boards.reference.name().into();
    part.generator = Some(problem.generator.clone());
    let hunt_report = part.hunt.get_or_insert_default();
    hunt_report.drawn = drawn;
    hunt_report.unscreened = unscreened;
    hunt_report.notes.extend(boards.own_bug.get().cloned());
    for failure in part.failures.iter_mut().chain(&mut hunt_report.unspecified) {
        if failure.origin.is_none() {
            failure.generator.clone_from(&problem.generator);
        }
    }
    Ok((part, time))
}

fn judge(puzzle: Puzzle) -> Judge {
    let limits = Limits { time: puzzle.time_limit(), memory: puzzle.memory_limit() };
    // The judge of `carts` is not Baekjoon, and gives slower languages no more time.
    let extra_time = puzzle.name() != "carts";
    Judge { problem: puzzle.name().into(), extra_time, ..Judge::new(limits) }
}
