//! The reports of `check`, `exhaust` and `merge`.

use crate::{Shell, snapshot};
use gridproof_fast::Backend;
use serde_json::{Value, json};
use std::{process::Stdio, thread, time::Duration};

fn untimed(text: &str) -> Value {
    let mut report: Value = serde_json::from_str(text).unwrap();
    report["timing"].take();
    report
}

/// None of these counts the regression boards, so that a new one changes no snapshot but its own.
#[test]
fn reports_for_people() {
    let shell = Shell::new();
    let reports = [
        ("check-green", "gridproof check --cases 2000 --no-stored"),
        ("check-verbose", "gridproof check --cases 2000 --no-stored --verbose"),
        ("check-never", "gridproof check coins --cases 50 --size 2x2 --no-stored"),
        ("check-coins-counterexample", "gridproof check coins --solver blog-as-posted --no-stored"),
        (
            "check-stored-counterexample",
            "gridproof check marbles --solver no-collision --solver fast",
        ),
        ("check-batch-counterexample", "gridproof check falling --solver last-lane --no-stored"),
        ("check-board", "echo '[[1,2,3,4]]' | gridproof check carts --board -"),
        (
            "check-json",
            "gridproof check carts --cases 50 --solver swap-allowed --no-stored --keep-going --json",
        ),
        ("exhaust-counted", "gridproof exhaust carts --size 3x3 --solver fast --no-reference"),
        ("exhaust-red", "gridproof exhaust breach --size 2x4 --solver one-visited-flag"),
    ];
    for (name, script) in reports {
        snapshot("cli", name, &shell.transcript(&[script]));
    }
}

#[test]
fn the_report_does_not_depend_on_the_threads() {
    let shell = Shell::new();
    for (code, args) in [(0, "--cases 1500"), (1, "coins --solver blog-as-posted --solver cap-11")]
    {
        let report = |jobs| {
            untimed(&shell.expect(code, &format!("gridproof check {args} --json --jobs {jobs}")))
        };
        assert_eq!(report(1), report(2));
    }
}

#[test]
fn gen_prints_the_boards_that_check_counts() {
    let shell = Shell::new();
    let args = "marbles --seed 8 --cases 500 --generator swarm --size 6x7";
    let mut counts = json!({});
    for answer in
        shell.expect(0, &format!("gridproof gen {args} | gridproof solve marbles --many")).lines()
    {
        counts[answer] = json!(counts[answer].as_u64().unwrap_or(0) + 1);
    }
    assert_eq!(
        untimed(&shell.expect(0, &format!("gridproof check {args} --json")))["puzzles"][0]["answers"],
        counts
    );
}

#[test]
fn the_printed_command_replays_the_failure() {
    let shell = Shell::new();
    let runs = [
        ("check carts --solver positions-only", "is wrong"),
        ("check breach --solver lost-carry", "is wrong"),
        ("check falling --solver last-lane --no-stored", "as one batch"),
        ("exhaust falling --size 3x3 --solver last-lane", "as one batch"),
        (
            "gen breach --size 40x40 --cases 3 > many; gridproof check breach --board many --many --solver counts-cells",
            "is wrong",
        ),
        // `rules` takes a good part of a second on this board, so the watchdog gives it up.
        (
            "check breach --size 1000x1000 --generator plain --no-stored --case-timeout 1ms",
            "rules hangs",
        ),
    ];
    for (args, words) in runs {
        let report = shell.expect(1, &format!("gridproof {args}"));
        let command = report.lines().skip_while(|&line| line != "Replay it:").nth(1).unwrap();
        assert!(report.contains(words) && shell.expect(1, command).contains(words), "{report}");
    }
}

#[test]
fn merged_shards_equal_the_unsharded_report() {
    let shell = Shell::new();
    let runs = [
        (0, "check carts falling --cases 1000"),
        (1, "check falling --cases 1000 --solver last-lane --solver no-waiting --keep-going"),
        (1, "exhaust coins --size 2x4 --solver visited-first"),
    ];
    for (code, args) in runs {
        shell.run(&format!(
            "for i in 1 2 3; do gridproof {args} --json --shard $i/3 > $i.json; done"
        ));
        let merged = shell.expect(code, "gridproof merge 3.json 1.json 2.json --json");
        assert_eq!(
            untimed(&merged),
            untimed(&shell.expect(code, &format!("gridproof {args} --json")))
        );
    }
}

#[test]
fn a_report_names_the_commit_that_it_tested() {
    let shell = Shell::new();
    let commit = |problem: &str| {
        let report = shell.run(&format!("gridproof check {problem} --cases 0 --json")).stdout;
        untimed(&report)["commit"].as_str().map(String::from)
    };
    assert_eq!(commit("carts").as_deref(), option_env!("GRIDPROOF_COMMIT"));

    shell.expect(0, "git init -q; mkdir sum; echo 'print(1)' > sum/correct.py");
    assert_eq!(commit("sum"), None);
    let add = "git add sum; git -c user.name=t -c user.email=t@example.com commit -qm sum";
    let head = shell.expect(0, &format!("{add}; git rev-parse HEAD")).trim().to_owned();
    assert_eq!(commit("sum").as_ref(), Some(&head));
    shell.expect(0, "echo 'print(2)' > sum/correct.py");
    assert_eq!(commit("sum"), Some(head + "-dirty"));
}

#[test]
fn merge_refuses_by_name() {
    let shell = Shell::new();
    shell.expect(
        0,
        "for i in 1 2; do gridproof check carts --cases 100 --json --shard $i/2 > $i.json; done",
    );
    let scripts = [
        "gridproof merge 1.json",
        "cp 1.json copy.json; gridproof merge 1.json 2.json copy.json",
        "gridproof check carts --cases 100 --json --shard 2/2 --seed 5 > other.json; gridproof merge 1.json other.json",
        "sed 's/\"complete\": true/\"complete\": false/' 2.json > cut.json; gridproof merge 1.json cut.json",
        ": > killed.json; gridproof merge 1.json killed.json",
        "head -c 20 2.json > half.json; gridproof merge 1.json half.json",
        "echo '{\"format\": 2}' > later.json; gridproof merge later.json",
        "sed 's/\"check\"/\"hunt\"/' 1.json | gridproof merge -",
        "gridproof check carts --cases 10 | gridproof merge -",
        "(echo title; sed '/\"commit\"/d; s/\"seed\": 1/\"seed\": null/' 1.json) | gridproof merge -",
    ];
    snapshot("cli", "errors-merge", &shell.transcript(&scripts));
}

#[test]
fn merge_reads_reports_as_people_save_them() {
    let shell = Shell::new();
    shell.expect(
        0,
        "for i in 1 2; do gridproof check carts --cases 100 --json --shard $i/2 > $i.json; done",
    );
    let clean = shell.expect(0, "gridproof merge 1.json 2.json --json");
    let forms = [
        ("cat 1.json 2.json", ""),
        ("cat 1.json 2.json | tr -d '\\n'", ""),
        ("printf '\\xef\\xbb\\xbf'; sed 's/$/\\r/' 1.json 2.json", ""),
        ("cat 1.json 2.json | iconv -t UTF-16", ""),
        ("echo '```json'; cat 1.json 2.json", "note: standard input:1: skipped ````json`\n"),
    ];
    for (form, notes) in forms {
        let ran = shell.run(&format!("({form}) | gridproof merge - --json"));
        assert_eq!((&ran.stdout, &*ran.stderr), (&clean, notes), "{form}");
    }
}

#[test]
fn an_interrupted_run_prints_its_report_and_exits_130() {
    let shell = Shell::new();
    // The signal can come before the handler is there. Then the test waits longer.
    let output = (0..8).find_map(|patience| {
        let mut command = shell.command("exec gridproof check carts --cases 1000M --json");
        let child = command.stdout(Stdio::piped()).spawn().unwrap();
        thread::sleep(Duration::from_millis(200 << patience));
        shell.expect(0, &format!("kill -INT {}", child.id()));
        Some(child.wait_with_output().unwrap()).filter(|output| output.status.code().is_some())
    });
    let output = output.unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(untimed(&String::from_utf8(output.stdout).unwrap())["complete"], false);
}

#[test]
fn a_run_under_nohup_outlives_a_hangup() {
    let script = "trap '' HUP; gridproof check carts --time 1s & while kill -HUP $! 2> /dev/null; do sleep 0.1; done; wait $!";
    assert!(Shell::new().expect(0, script).contains("All agreed"));
}

#[test]
fn every_back_end_runs_and_is_named() {
    let shell = Shell::new();
    let names: Vec<_> = Backend::all().map(Backend::name).collect();
    assert!(names.contains(&"portable"));
    assert!(shell.expect(0, "gridproof --version").ends_with(&format!(": {}\n", names.join(", "))));
    for args in ["check coins --cases 300", "exhaust coins --size 2x3"] {
        let report = untimed(&shell.expect(0, &format!("gridproof {args} --json")));
        let part = &report["puzzles"][0];
        let table = shell.expect(0, &format!("gridproof {args}"));
        for (number, name) in names.iter().enumerate() {
            let solver = if number == 0 { "fast".into() } else { format!("fast-{name}") };
            assert_eq!(part["backends"][&solver], *name);
            assert_eq!(part["solvers"][&solver], part["cases"]);
            assert!(table.contains(name), "{table}");
        }
    }
}

#[test]
fn a_replay_names_the_back_end_that_failed() {
    let shell = Shell::new();
    let found = "gridproof check carts --solver same-cell --no-stored --json";
    let as_fast = shell.expect(1, found).replace("same-cell", "fast");
    let mut report: Value = serde_json::from_str(&as_fast).unwrap();
    report["puzzles"][0]["backends"] = json!({"fast": "avx2"});
    std::fs::write(shell.path("report.json"), report.to_string()).unwrap();
    assert!(shell.expect(1, "gridproof merge report.json").contains("--solver fast-avx2\n"));
}

#[test]
fn drawn_thresholds_are_counted_and_a_failure_shows_them() {
    let shell = Shell::new();
    let part = &untimed(&shell.expect(0, "gridproof check breach --cases 300 --no-stored --json"))
        ["puzzles"][0];
    assert_eq!(part["solvers"]["fast-drawn"], 300);
    assert_eq!(part["images"]["solvers"]["fast-drawn"], part["images"]["solvers"]["fast"]);

    // `fast-drawn` has no fault, so a wrong stored answer is used to make it fail.
    shell.expect(0, "mkdir old; gridproof gen breach --size 3x3 > old/1.in; echo 99 > old/1.ans");
    let check =
        "gridproof check breach --cases 0 --no-stored --regressions old --solver fast-drawn";
    let report = shell.expect(1, check);
    assert_eq!(report.matches("This board always draws these thresholds:").count(), 1);
    assert!(report.contains("\n    leap = "), "{report}");
}

#[test]
fn a_bare_check_adds_aimed_and_extreme_boards_and_leaves_the_default_counts_alone() {
    let shell = Shell::new();
    let run = |flags| {
        let script = format!("gridproof check marbles --cases 1000 --json {flags}");
        untimed(&shell.expect(0, &script))["puzzles"][0].take()
    };
    let part = run("");
    let aimed = part["aimed"].as_array().unwrap();
    let names: Vec<_> = aimed.iter().map(|aimed| &aimed["generator"]).collect();
    assert_eq!(names, ["states", "extremes"]);
    assert!(aimed.iter().all(|aimed| aimed["solvers"]["fast"].as_u64() > Some(0)));
    assert!(part["images"]["solvers"]["fast"].as_u64() > Some(3000));
    let answers = part["answers"].as_object().unwrap().values();
    assert_eq!(answers.map(|count| count.as_u64().unwrap()).sum::<u64>(), 1000);
    assert_eq!(run("--generator swarm")["aimed"], json!([]));
}

#[test]
fn one_file_may_hold_thousands_of_reports_and_over_16_mib() {
    let shell = Shell::new();
    let first = "gridproof check carts --cases 0 --no-stored --shard 1/2000 --json";
    let mut report: Value = serde_json::from_str(&shell.expect(0, first)).unwrap();
    let mut text = String::new();
    for shard in 1..=2000 {
        report["shard"] = json!([shard, 2000]);
        text += &format!("{report:#}{}\n", " ".repeat(9000));
    }
    std::fs::write(shell.path("all.json"), text).unwrap();
    let merged = shell.expect(0, "cat all.json | gridproof merge - --json");
    assert_eq!(untimed(&merged)["shard"], json!([1, 1]));
}
