//! Times each back end of `fast` beside a textbook search, from rows of characters to answers.
//!
//! With `GRIDPROOF_UPDATE_DOCS=1`, it also rewrites the table and the chart of `docs/speed.md`.

mod chart;
mod page;
mod timing;

use criterion::{Criterion, SamplingMode, Throughput};
use gridproof_bench::{corpus::Corpus, textbook};
use gridproof_engine::Solver;
use gridproof_fast::Backend;
use gridproof_oracle_tests::{Layout, Puzzle};
use std::cell::LazyCell;
use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};
use timing::Timing;

fn main() -> Result<(), Box<dyn Error>> {
    let criterion = Criterion::default()
        .sample_size(10)
        .nresamples(10_000)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(600));
    if env::var_os("GRIDPROOF_UPDATE_DOCS").is_none_or(|value| value != "1") {
        let mut criterion = criterion.configure_from_args();
        for corpus in Corpus::all() {
            measure(&mut criterion, &corpus, &corpus.boards());
        }
        criterion.final_summary();
        return Ok(());
    }
    // No filter and a fresh directory: every figure on the page comes from this one run.
    let results = tempfile::tempdir()?;
    let mut criterion = criterion.output_directory(results.path());
    let mut timings = Vec::new();
    for corpus in Corpus::all() {
        let boards = corpus.boards();
        measure(&mut criterion, &corpus, &boards);
        let mut times = Vec::new();
        for (name, _) in solvers(corpus.puzzle) {
            let pass = median(&results.path().join(corpus.name()).join(name))?;
            times.push((name, pass / boards.len() as f64));
        }
        let (_, textbook) = times.pop().expect("the textbook follows the back ends");
        let puzzle = corpus.puzzle.name();
        timings.push(Timing { puzzle, kind: corpus.kind, backends: times, textbook });
    }
    page::update(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs"), &timings)
}

fn solvers(puzzle: Puzzle) -> Vec<(&'static str, Solver<Puzzle>)> {
    let textbook = ("textbook", textbook::solver(puzzle));
    Backend::all().map(Backend::name).zip(puzzle.backends()).chain([textbook]).collect()
}

fn measure(criterion: &mut Criterion, corpus: &Corpus, boards: &[Layout]) {
    let mut group = criterion.benchmark_group(corpus.name());
    group.sampling_mode(SamplingMode::Flat);
    let right = LazyCell::new(|| corpus.puzzle.rules().solve_all(boards));
    for (name, solver) in solvers(corpus.puzzle) {
        group.throughput(Throughput::Elements(boards.len() as u64));
        group.bench_function(name, |bencher| {
            let mut answers = Vec::new();
            bencher.iter(|| answers = solver.solve_all(black_box(boards)));
            assert!(answers == *right, "{name} is wrong on {}", corpus.name());
        });
    }
    group.finish();
}

/// The median nanoseconds of one iteration, from the directory of one of criterion's benchmarks.
fn median(benchmark: &Path) -> Result<f64, Box<dyn Error>> {
    let estimates: serde_json::Value =
        serde_json::from_slice(&fs::read(benchmark.join("new/estimates.json"))?)?;
    Ok(estimates["median"]["point_estimate"].as_f64().ok_or("criterion gave no median")?)
}
