//! Merged shards equal the unsharded run, and `merge` refuses what does not add up.

use crate::campaign::{LastDigit, campaign, flawed, hang};
use gridproof_engine::{
    Solver, Stored,
    report::{Report, Shard, merge},
};

fn shard(seed: u64, cases: u64, shard: &str) -> (String, Report) {
    let last_lane = |cases: &[u64]| {
        cases
            .iter()
            .enumerate()
            .map(|(lane, case)| case % 10 + u64::from(lane + 1 == cases.len()))
            .collect()
    };
    let solvers: [Solver<LastDigit>; 3] = [
        flawed("wrong", 900, || 77),
        flawed("slow", 1000, || 0).one_in(7),
        flawed("lanes", 1000, || 0).batched(last_lane),
    ];
    let part: Shard = shard.parse().unwrap();
    let mut report = Report::new("check", seed, part);
    report.push(
        campaign(solvers, cases)
            .stored([Stored::new("one", 1, Some(1))])
            .shard(part)
            .run()
            .unwrap(),
        0.0,
    );
    (format!("{}.json", part.number()), report)
}

#[test]
fn merged_shards_equal_the_unsharded_report() {
    for (cases, count) in [(5000, 1), (5000, 7), (1024, 2), (3, 5), (0, 2)] {
        let shards: Vec<_> =
            (1..=count).rev().map(|number| shard(1, cases, &format!("{number}/{count}"))).collect();
        assert_eq!(
            merge(&shards).unwrap(),
            shard(1, cases, "1/1").1,
            "{cases} cases in {count} shards"
        );
    }
}

#[test]
fn a_shard_that_hung_is_merged_as_a_failure() {
    let shards = ["1/2", "2/2"].map(|name| {
        let campaign = campaign([flawed("hangs", 150, hang)], 200)
            .case_timeout(std::time::Duration::from_secs(1));
        let mut report = Report::new("check", 1, name.parse().unwrap());
        report.push(campaign.shard(report.shard).run().unwrap(), 0.0);
        (name.to_owned(), report)
    });
    let whole = merge(&shards).unwrap();
    assert_eq!(
        (whole.complete, whole.puzzles[0].cases, whole.puzzles[0].failures[0].index),
        (false, 151, 150)
    );
}

#[test]
fn merge_names_what_is_wrong() {
    let [one, two, three] = ["1/3", "2/3", "3/3"].map(|part| shard(1, 300, part));
    let changed = |change: fn(&mut Report)| {
        let mut two = two.clone();
        change(&mut two.1);
        vec![one.clone(), two, three.clone()]
    };
    let cases = [
        (vec![one.clone(), three.clone()], "shard 2/3 is missing"),
        (vec![two.clone()], "shards 1/3, 3/3 are missing"),
        (
            vec![one.clone(), two.clone(), two.clone()],
            "shard 2/3 is repeated: it is in both 2.json and 2.json",
        ),
        (
            changed(|report| report.complete = false),
            "2.json (shard 2/3) was interrupted before its end: run that shard again",
        ),
        (
            changed(|report| report.puzzles[0].cases = 9),
            "2.json (shard 2/3) is damaged: it counts 9 last-digit cases, not its 100",
        ),
        (
            changed(|report| report.puzzles[0].stored.planned = 4),
            "2.json is from another run: its number of stored boards is 4, but that of 1.json is 1",
        ),
        (
            changed(|report| report.commit = Some("c0ffee".into())),
            "2.json is from another run: its commit is c0ffee, but that of 1.json is unknown",
        ),
        (
            changed(|report| report.seed = 2),
            "2.json is from another run: its seed is 2, but that of 1.json is 1",
        ),
        (
            vec![one.clone(), shard(1, 600, "2/3")],
            "2.json is from another run: its number of cases is 600, but that of 1.json is 300",
        ),
        (
            vec![one.clone(), shard(1, 300, "2/2")],
            "2.json is from another run: its number of shards is 2, but that of 1.json is 3",
        ),
    ];
    for (reports, message) in cases {
        assert_eq!(merge(&reports).unwrap_err().to_string(), message);
    }
}
