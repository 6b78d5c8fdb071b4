//! Adding up the reports of a run's shards.

use super::{COMPARE, FORMAT, PuzzleReport, Report, Shard, add_counts};
use std::{collections::BTreeMap, error::Error, fmt};

/// Why reports do not add up to one whole run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MergeError(String);

impl fmt::Display for MergeError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for MergeError {}

/// The report that the run would have given unsharded, had it kept going past failures.
/// Each report comes with a name for error messages. The reports of `compare` may be of many tests.
pub fn merge(reports: &[(String, Report)]) -> Result<Report, MergeError> {
    if reports.iter().any(|(_, report)| report.command != COMPARE) {
        return merge_shards(reports).map_err(MergeError);
    }
    let mut tests = BTreeMap::<_, Vec<_>>::new();
    for named in reports {
        let test: Vec<_> = named.1.puzzles.iter().map(|part| part.puzzle.as_str()).collect();
        tests.entry(test.join(", ")).or_default().push(named.clone());
    }
    let mut whole: Option<Report> = None;
    for (test, shards) in tests {
        let report =
            merge_shards(&shards).map_err(|cause| MergeError(format!("{test}: {cause}")))?;
        match &mut whole {
            None => whole = Some(report),
            Some(whole) if whole.commit != report.commit => {
                return Err(MergeError(format!(
                    "{test} ran on another commit than the tests before it"
                )));
            }
            Some(whole) => {
                whole.complete &= report.complete;
                whole.timing.extend(report.timing);
                whole.puzzles.extend(report.puzzles);
            }
        }
    }
    whole.ok_or_else(|| MergeError(NO_REPORTS.into()))
}

const NO_REPORTS: &str = "there are no reports to merge";

fn merge_shards(reports: &[(String, Report)]) -> Result<Report, String> {
    let shards = in_order(reports)?;
    let mut whole = Report { shard: Shard::WHOLE, ..shards[0].clone() };
    for shard in &shards[1..] {
        whole.complete &= shard.complete;
        for (puzzle, seconds) in &shard.timing {
            *whole.timing.entry(puzzle.clone()).or_default() += seconds;
        }
        whole.puzzles.iter_mut().zip(&shard.puzzles).for_each(|(whole, part)| add(whole, part));
    }
    Ok(whole)
}

/// Every shard of one run, once each, or what stands in the way.
fn in_order(reports: &[(String, Report)]) -> Result<Vec<&Report>, String> {
    let (first_name, first) = reports.first().ok_or(NO_REPORTS)?;
    let mut shards = BTreeMap::new();
    for (name, report) in reports {
        check_alone(report).map_err(|cause| format!("{name} (shard {}) {cause}", report.shard))?;
        if let Some(((what, theirs), (_, ours))) =
            settings(report).zip(settings(first)).find(|(a, b)| a != b)
        {
            return Err(format!(
                "{name} is from another run: its {what} is {theirs}, but that of {first_name} is {ours}"
            ));
        }
        if let Some((earlier, _)) = shards.insert(report.shard.number(), (name, report)) {
            return Err(format!(
                "shard {} is repeated: it is in both {earlier} and {name}",
                report.shard
            ));
        }
    }
    let count = first.shard.count();
    let missing = (1..=count).filter(|number| !shards.contains_key(number));
    let named: Vec<String> = missing.take(10).map(|number| format!("{number}/{count}")).collect();
    match count as usize - shards.len() {
        0 => Ok(shards.into_values().map(|(_, report)| report).collect()),
        1 => Err(format!("shard {} is missing", named[0])),
        absent if absent == named.len() => Err(format!("shards {} are missing", named.join(", "))),
        absent => Err(format!(
            "shards {} and {} more are missing",
            named.join(", "),
            absent - named.len()
        )),
    }
}

fn check_alone(report: &Report) -> Result<(), String> {
    if report.format != FORMAT {
        return Err(format!(
            "has format {}, and this gridproof reads format {FORMAT}",
            report.format
        ));
    }
    // These cut a part short every time, so running the shard again would not help.
    let is_stuck = |puzzle: &PuzzleReport| {
        let folder = puzzle.folder.as_ref();
        puzzle.hung || folder.is_some_and(|it| it.broken.is_some() || !it.skipped.is_empty())
    };
    let mut cut_short = report.puzzles.iter().filter(|puzzle| !puzzle.complete).peekable();
    let only_stuck = cut_short.peek().is_some() && cut_short.all(is_stuck);
    if !report.complete && !only_stuck {
        return Err("was interrupted before its end: run that shard again".into());
    }
    if report.puzzles.is_empty() {
        return Err("holds no puzzles".into());
    }
    for puzzle in report.puzzles.iter().filter(|puzzle| puzzle.folder.is_none()) {
        if let Some(solver) = puzzle
            .all_wrong()
            .keys()
            .find(|&name| puzzle.failures.iter().all(|failure| &failure.solver != name))
        {
            return Err(format!(
                "is damaged: it counts wrong answers of {solver}, but holds no such failure"
            ));
        }
        // An unsharded run may rightly have stopped at its first failure, and a test always does.
        let has_failed_test = report.command == COMPARE && !puzzle.failures.is_empty();
        if report.shard == Shard::WHOLE || puzzle.hung || has_failed_test {
            continue;
        }
        let aimed = puzzle.aimed.iter().map(|aimed| (aimed.planned, aimed.cases));
        for (planned, cases) in [(puzzle.planned, puzzle.cases)].into_iter().chain(aimed) {
            let Some(range) = planned.map(|planned| report.shard.range(planned)) else { continue };
            let name = &puzzle.puzzle;
            let own = range.end - range.start;
            if cases != own {
                return Err(format!("is damaged: it counts {cases} {name} cases, not its {own}"));
            }
        }
    }
    Ok(())
}

/// What all the shards of one run have in common.
fn settings(report: &Report) -> impl Iterator<Item = (&'static str, String)> {
    let list = |names: Vec<&String>| {
        if names.is_empty() {
            return "none".into();
        }
        names.into_iter().cloned().collect::<Vec<_>>().join(" ")
    };
    let run = [
        ("command", report.command.clone()),
        ("version", report.version.clone()),
        ("commit", report.commit.clone().unwrap_or_else(|| "unknown".into())),
        ("seed", report.seed.to_string()),
        ("number of shards", report.shard.count().to_string()),
        ("list of puzzles", list(report.puzzles.iter().map(|puzzle| &puzzle.puzzle).collect())),
    ];
    // A folder is checked whole, by one shard, and the others know nothing but its name.
    let puzzles = report.puzzles.iter().filter(|puzzle| puzzle.folder.is_none());
    run.into_iter().chain(puzzles.flat_map(move |puzzle| {
        // A `compare` test that fails keeps its case, so a later shard in that checkout has one more.
        let stored = if report.command == COMPARE { 0 } else { puzzle.stored.planned };
        [
            ("generator", list(puzzle.generator.iter().collect())),
            ("choice of sizes", list(puzzle.only_sizes.iter().collect())),
            (
                "number of cases",
                puzzle.planned.map_or("open".into(), |planned| planned.to_string()),
            ),
            ("arbiter", puzzle.arbiter.clone()),
            ("list of solvers", list(puzzle.solvers.keys().collect())),
            ("share of cases for each solver", format!("{:?}", puzzle.shares)),
            ("number of stored boards", stored.to_string()),
            (
                "list of aimed generators",
                list(puzzle.aimed.iter().map(|it| &it.generator).collect()),
            ),
            ("list of back ends", list(puzzle.backends.values().collect())),
        ]
    }))
}

fn add(whole: &mut PuzzleReport, part: &PuzzleReport) {
    if let Some(folder) = &part.folder {
        if !folder.elsewhere {
            whole.clone_from(part);
        }
        return;
    }
    whole.complete &= part.complete;
    whole.hung |= part.hung;
    whole.cases = whole.cases.saturating_add(part.cases);
    add_counts(&mut whole.answers, &part.answers);
    add_counts(&mut whole.solvers, &part.solvers);
    add_counts(&mut whole.wrong, &part.wrong);
    add_counts(&mut whole.events, &part.events);
    add_counts(&mut whole.sizes, &part.sizes);
    for (whole, part) in whole.aimed.iter_mut().zip(&part.aimed) {
        whole.cases = whole.cases.saturating_add(part.cases);
        add_counts(&mut whole.answers, &part.answers);
        add_counts(&mut whole.solvers, &part.solvers);
        add_counts(&mut whole.wrong, &part.wrong);
    }
    whole.images.add(&part.images.solvers, &part.images.wrong);
    whole.failures.extend_from_slice(&part.failures);
    whole.keep_first_failures();
}
