//! How soon generated boards catch each planted fault, and how small the shrinker gets its board.
//! It prints `docs/data/catch-rate.tsv`, and holds no clock: every figure is a count.
//!
//! `cargo bench -p gridproof-oracle-tests --bench catch_rate [FAULT...]`

use gridproof_engine::{Campaign, Generator, Shrinker, Solver, report::Failure};
use gridproof_oracle_tests::{Puzzle, Size};

const SEEDS: u64 = 20;
/// A run that has caught nothing by now counts as "more than this".
const MOST_CASES: u64 = 300_000;
/// Sizes with more boards are not enumerated, so a smallest board beyond them stays unknown.
const MOST_BOARDS: u64 = 30_000_000;

fn catch(
    puzzle: Puzzle,
    fault: &Solver<Puzzle>,
    boards: Generator<Puzzle>,
    cases: u64,
    shrink: bool,
) -> Option<Failure> {
    let campaign =
        Campaign::new(puzzle, puzzle.rules()).solvers([fault.clone()]).generate(boards, cases);
    campaign.shrinker(shrink.then(Shrinker::default)).run().expect("threads start").failures.pop()
}

fn median(mut counts: Vec<u64>) -> u64 {
    counts.sort_unstable();
    (counts[(counts.len() - 1) / 2] + counts[counts.len() / 2]).div_ceil(2)
}

/// The median and the worst number of cases up to the first that catches the fault.
fn cases_until_caught(puzzle: Puzzle, fault: &Solver<Puzzle>, generator: &str) -> (u64, u64) {
    let count = |seed| {
        let boards = puzzle.generator(generator, seed, None).expect("it exists");
        catch(puzzle, fault, boards, MOST_CASES, false)
            .map_or(MOST_CASES + 1, |failure| failure.index + 1)
    };
    let counts: Vec<u64> = (1..=SEEDS).map(count).collect();
    (median(counts.clone()), counts.into_iter().max().unwrap_or(0))
}

/// The cells of the smallest board on which the fault is wrong, if enumeration can show it.
fn smallest(puzzle: Puzzle, fault: &Solver<Puzzle>) -> Option<usize> {
    let mut sizes: Vec<Size> =
        (1..=20).flat_map(|rows| (1..=20).map(move |cols| Size::new(rows, cols))).collect();
    sizes.retain(|&size| puzzle.check_size(size).is_ok());
    sizes.sort_by_key(|size| (size.cells(), size.rows));
    for size in sizes {
        let domain = puzzle.domain(size).ok()?;
        let boards = domain.boards().filter(|&boards| boards <= MOST_BOARDS)?;
        if catch(puzzle, fault, domain.generator(), boards, false).is_some() {
            return Some(size.cells());
        }
    }
    None
}

/// The cells of the shrunk board, at the default seed.
fn shrunk(puzzle: Puzzle, fault: &Solver<Puzzle>) -> Option<usize> {
    let failure = catch(
        puzzle,
        fault,
        puzzle.generator(Puzzle::DEFAULT_GENERATOR, 1, None)?,
        MOST_CASES,
        true,
    )?;
    Some(puzzle.parse(&failure.input).ok()?.size().cells())
}

fn main() {
    let named: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let shown = |cases: u64| {
        if cases > MOST_CASES { format!("over {MOST_CASES}") } else { cases.to_string() }
    };
    println!("puzzle\tfault\tplain\tdefault\tworst seed\ttimes sooner\tsmallest\tshrunk");
    for puzzle in Puzzle::all() {
        for fault in puzzle.faults() {
            if !named.is_empty() && !named.iter().any(|name| name == fault.name()) {
                continue;
            }
            let (plain, _) = cases_until_caught(puzzle, &fault, "plain");
            let (default, worst) = cases_until_caught(puzzle, &fault, Puzzle::DEFAULT_GENERATOR);
            let sooner = format!(
                "{}{:.1}",
                if plain > MOST_CASES { "over " } else { "" },
                plain as f64 / default as f64
            );
            // A `falling` board has one size, and `plain` draws every size that can be enumerated.
            let has_sizes = puzzle.name() != "falling";
            let smallest =
                (has_sizes && plain <= MOST_CASES).then(|| smallest(puzzle, &fault)).flatten();
            let cells = [smallest, has_sizes.then(|| shrunk(puzzle, &fault)).flatten()];
            let [smallest, shrunk] =
                cells.map(|cells| cells.map_or(String::new(), |cells| cells.to_string()));
            let name = fault.name();
            let plain = shown(plain);
            let default = shown(default);
            let worst = shown(worst);
            println!(
                "{puzzle:?}\t{name}\t{plain}\t{default}\t{worst}\t{sooner}\t{smallest}\t{shrunk}"
            );
        }
    }
}
