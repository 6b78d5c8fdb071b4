//! What a run adds under GitHub Actions: the job summary and the annotations.

use crate::{Shell, snapshot};
use serde_json::{Value, json};
use std::fs;

#[test]
fn the_job_summary_gets_the_table_and_the_board() {
    let shell = Shell::new();
    shell.expect(0, "echo earlier > summary.md; echo '[[1,2,3,4]]' > '```<b>.in'");
    shell.expect(1, "GITHUB_STEP_SUMMARY=summary.md gridproof check carts --board *.in --solver shared-visited --json");
    snapshot("cli", "job-summary", &shell.read("summary.md"));
}

/// A report with one failure.
fn failed(shell: &Shell) -> Value {
    let check = "gridproof check carts --solver same-cell --no-stored --json";
    serde_json::from_str(&shell.expect(1, check)).unwrap()
}

#[test]
fn a_failure_becomes_one_annotation_and_its_text_no_command() {
    let shell = Shell::new();
    let mut report = failed(&shell);
    report["puzzles"][0]["failures"][0]["input"] = json!("::warning::100%0A\n x ##[error]y\n");
    fs::write(shell.path("report.json"), report.to_string()).unwrap();
    for flags in ["", "--json"] {
        let ran = shell.run(&format!("GITHUB_ACTIONS=true gridproof merge report.json {flags}"));
        let [annotation] = ran.stderr.lines().collect::<Vec<_>>()[..] else {
            panic!("{}", ran.stderr)
        };
        assert!(annotation.starts_with("::error title=gridproof::carts: same-cell is wrong"));
        assert!(annotation.contains("%0A    ::warning::100%250A%0A"), "{annotation}");
        assert!(!ran.stdout.contains("##["), "{}", ran.stdout);
        assert!(ran.stdout.lines().all(|line| !line.trim_start().starts_with("::")));
    }
    let json = shell.expect(1, "GITHUB_ACTIONS=true gridproof merge report.json --json");
    assert_eq!(serde_json::from_str::<Value>(&json).unwrap(), report);
    assert_eq!(shell.run("gridproof merge report.json").stderr, "");
}

#[test]
fn the_job_summary_stays_within_a_mebibyte_and_says_what_it_left_out() {
    let shell = Shell::new();
    let mut report = failed(&shell);
    report["puzzles"][0]["failures"][0]["got"] = json!("9".repeat(5000));
    report["puzzles"] = json!(vec![&report["puzzles"][0]; 300]);
    fs::write(shell.path("report.json"), report.to_string()).unwrap();
    for runs in 1..=3 {
        shell.expect(1, "GITHUB_STEP_SUMMARY=summary.md gridproof merge report.json");
        let summary = shell.read("summary.md");
        assert!(summary.len() <= 1 << 20, "{} bytes", summary.len());
        assert_eq!(summary.matches("### gridproof: FAILED").count(), runs);
        assert!(summary.contains("same-cell is wrong") && summary.contains("Left out"));
    }
}
