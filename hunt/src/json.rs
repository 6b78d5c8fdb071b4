//! The outcome as a JSON report. It has the fields of a `check` report, and some of its own.

use std::collections::BTreeMap;

use gridproof_oracle_tests::{Size, SizeClass, report};
use serde_json::{Value, json};

use crate::{Finding, Hunt, Outcome, Timed};

/// What a report calls the program under test.
const SOLVER: &str = "program";

impl Outcome {
    /// The report of `hunt`, which gave this outcome. All that depends on speed is under `timing`.
    pub fn to_json(&self, hunt: &Hunt) -> String {
        let tally = &self.tally;
        let mut sizes = BTreeMap::<String, u64>::new();
        for (&(rows, cols), count) in &tally.sizes {
            *sizes.entry(SizeClass::from(Size::new(rows, cols)).to_string()).or_default() += count;
        }
        let verdicts: BTreeMap<_, _> =
            tally.verdicts.iter().map(|(it, count)| (it.name(), count)).collect();
        let wrong = |count: u64| if count > 0 { json!({ SOLVER: count }) } else { json!({}) };
        let seconds =
            |timed: &Option<Timed>| timed.as_ref().map_or(0.0, |it| it.time.as_secs_f64());

        let puzzle = json!({
            "puzzle": hunt.puzzle.name(),
            "generator": hunt.generator,
            "arbiter": "rules",
            "planned": hunt.cases,
            "complete": !self.interrupted,
            "cases": tally.generated,
            "answers": tally.generated_answers,
            "solvers": { SOLVER: tally.generated },
            "wrong": wrong(tally.generated_failures),
            "stored": {
                "cases": tally.fixed,
                "answers": tally.fixed_answers,
                "wrong": wrong(tally.fixed_failures),
            },
            "sizes": sizes,
            "failures": self.findings.iter().map(|it| failure(it, hunt)).collect::<Vec<_>>(),
            "language": self.language,
            "limits": { "seconds": self.limits.time.as_secs_f64(), "bytes": self.limits.memory },
            "drawn": tally.drawn,
            "unscreened": { "cases": tally.unscreened, "wrong": wrong(tally.unscreened_failures) },
            "sanitized": tally.sanitized,
            "verdicts": verdicts,
            "unspecified": self.unspecified.as_ref().map(|it| failure(it, hunt)),
            "notes": self.notes,
        });
        let report = json!({
            "format": report::FORMAT,
            "command": "hunt",
            "version": env!("CARGO_PKG_VERSION"),
            "seed": hunt.seed,
            "shard": [1, 1],
            "complete": !self.interrupted,
            "timing": {
                hunt.puzzle.name(): self.search_time.as_secs_f64(),
                "slowest-case": seconds(&tally.slowest),
                "unfinished-case": seconds(&tally.unfinished),
            },
            "puzzles": [puzzle],
        });
        format!("{report:#}")
    }
}

fn failure(finding: &Finding, hunt: &Hunt) -> Value {
    let index = finding.origin.index();
    json!({
        "solver": SOLVER,
        "kind": finding.verdict.name(),
        "generator": if index.is_some() { &hunt.generator } else { report::STORED },
        "index": index.unwrap_or(finding.case.saturating_sub(1)),
        "origin": index.is_none().then(|| finding.origin.to_string()),
        "found_size": finding.found_size.to_string(),
        "shrunk": finding.locally_minimal,
        "input": finding.board.to_string(),
        "expected": finding.expected.to_string(),
        "got": finding.got,
        "case": finding.case,
        "detail": finding.detail,
        "other": finding.other,
        "stderr": finding.stderr,
        "sanitizer": finding.sanitizer,
        "mistake": finding.mistake.as_ref().map(|mistake| &mistake.name),
    })
}
