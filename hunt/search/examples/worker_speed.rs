//! Cases a second with the warm worker, against a new process for each case.
//!
//! Both are whole hunts on all cores, screening included, of a program that must be right.
//!
//!     cargo run --release -p gridproof-hunt --example worker_speed PUZZLE SOURCE

use std::{env, error::Error, time::Duration};

use gridproof_hunt::{Hunt, Target};
use gridproof_oracle_tests::Puzzle;

fn main() -> Result<(), Box<dyn Error>> {
    let [puzzle, source] = &env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: worker_speed PUZZLE SOURCE".into());
    };
    let puzzle = Puzzle::named(puzzle).ok_or("no such puzzle")?;
    let speed = |no_worker| -> Result<f64, Box<dyn Error>> {
        let mut hunt = Hunt::new(puzzle, Target::Source(source.into()));
        (hunt.time, hunt.build.no_worker) = (Some(Duration::from_secs(10)), no_worker);
        let outcome = hunt.run(|| false, |_| {})?;
        match outcome.findings.first() {
            Some(finding) => Err(format!("the program is not right: {}", finding.verdict).into()),
            None => Ok(outcome.tally.cases() as f64 / outcome.search_time.as_secs_f64()),
        }
    };
    let (cold, warm) = (speed(true)?, speed(false)?);
    println!("{source}: {cold:.0} cases a second cold, {warm:.0} warm: {:.1} times", warm / cold);
    Ok(())
}
