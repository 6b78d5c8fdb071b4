//! Times `fast` beside a textbook search, `rules` and `blog`, from rows of characters to answers.
//!
//! With `GRIDPROOF_UPDATE_DOCS=1`, it also rewrites the table and the chart of `docs/speed.md`.

mod chart;
mod corpus;
mod page;
mod textbook;

use corpus::{Corpus, SOLVERS};
use criterion::{Criterion, SamplingMode, Throughput};
use std::error::Error;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

/// One corpus's nanoseconds a board, for each of [`SOLVERS`].
struct Timing {
    puzzle: &'static str,
    boards: &'static str,
    nanoseconds: [f64; 4],
}

fn main() -> Result<(), Box<dyn Error>> {
    let criterion = Criterion::default()
        .sample_size(10)
        .nresamples(10_000)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(1600));
    if env::var_os("GRIDPROOF_UPDATE_DOCS").is_none_or(|value| value != "1") {
        let mut criterion = criterion.configure_from_args();
        corpus::all().for_each(|corpus| measure(&mut criterion, &corpus));
        criterion.final_summary();
        return Ok(());
    }
    // No filter and a fresh directory: every figure on the page comes from this one run.
    let results = tempfile::tempdir()?;
    let mut criterion = criterion.output_directory(results.path());
    let mut timings = Vec::new();
    for corpus in corpus::all() {
        measure(&mut criterion, &corpus);
        let mut nanoseconds = [0.0; 4];
        for (time, solver) in nanoseconds.iter_mut().zip(SOLVERS) {
            let pass = median(&results.path().join(corpus.name()).join(solver))?;
            *time = pass / corpus.count(solver) as f64;
        }
        timings.push(Timing { puzzle: corpus.puzzle.name(), boards: corpus.kind, nanoseconds });
    }
    page::update(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs"), &timings)
}

fn measure(criterion: &mut Criterion, corpus: &Corpus) {
    let mut group = criterion.benchmark_group(corpus.name());
    group.sampling_mode(SamplingMode::Flat);
    let (cases, mut right) = (corpus.cases(), None);
    for solver in SOLVERS {
        let cases = &cases[..corpus.count(solver)];
        group.throughput(Throughput::Elements(cases.len() as u64));
        group.bench_function(solver, |bencher| {
            let right = right.get_or_insert_with(|| corpus.answers("rules", &corpus.cases()));
            let mut answers = Vec::new();
            bencher.iter(|| answers = corpus.answers(solver, std::hint::black_box(cases)));
            assert!(answers == right[..cases.len()], "{solver} is wrong on {}", corpus.name());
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
