//! What a puzzle's cases reached: their answers, their sizes and the rule events.

use super::{counted, grouped};
use crate::terminal;
use gridproof_engine::report::{AimedReport, Counts, PuzzleReport, Report};
use gridproof_formats::printable;
use std::collections::BTreeMap;

/// With more different answers than this, they are shown by their number of digits.
const MOST_ANSWERS: usize = 20;

/// Each puzzle's counts by answer, size and event. A plain `check` gets only the events that were
/// never met.
pub fn describe(report: &Report, is_verbose: bool) -> Vec<String> {
    // An enumeration, a replay and a run with one solver are done for their answers, so they show
    // them.
    let is_result = |part: &PuzzleReport| part.generator.is_none() || part.solvers.len() == 1;
    if is_verbose || report.command == "exhaust" || report.puzzles.iter().any(is_result) {
        return report.puzzles.iter().map(|part| counts(part, terminal::width())).collect();
    }
    let mut gaps = String::new();
    for part in report.puzzles.iter().filter(|part| part.cases > 0) {
        for (event, _) in part.events.iter().filter(|(_, count)| **count == 0) {
            gaps += &printable(&format!("{}: NEVER met: {event}", part.puzzle));
            gaps += "\n";
        }
    }
    if gaps.is_empty() { vec![] } else { vec![gaps] }
}

fn counts(part: &PuzzleReport, width: usize) -> String {
    let (heading, lists) = match &part.generator {
        None => (part.puzzle.clone(), vec![("answers", answers(&part.stored.answers))]),
        Some(_) if part.cases == 0 => return String::new(),
        Some(generator) => {
            let events = part.events.iter().map(|(event, &count)| match count {
                0 => format!("{event}: NEVER"),
                _ => format!("{event}: {}", grouped(count)),
            });
            let lists = vec![
                ("answers", answers(&part.answers)),
                ("sizes", sizes(part)),
                ("events", events.collect()),
                ("aimed", part.aimed.iter().filter_map(|aimed| aimed_cases(part, aimed)).collect()),
            ];
            (format!("{} ({generator})", part.puzzle), lists)
        }
    };
    let lists = lists
        .into_iter()
        .filter(|(_, items)| !items.is_empty())
        .map(|(label, items)| wrapped(label, &items, width));
    format!("{}\n{}", printable(&heading), lists.collect::<String>())
}

/// `None` for a generator that was not reached, because a failure had ended the run.
fn aimed_cases(part: &PuzzleReport, aimed: &AimedReport) -> Option<String> {
    if aimed.cases == 0 && !part.failures.is_empty() {
        return None;
    }
    Some(format!("{}: {}", aimed.generator, grouped(aimed.cases)))
}

fn answers(counts: &Counts) -> Vec<String> {
    let mut bins: BTreeMap<(i64, String), u64> = BTreeMap::new();
    for (answer, &count) in counts {
        let bin = match answer.parse::<i32>().map(i64::from) {
            Ok(number @ 1..) if counts.len() > MOST_ANSWERS => {
                let least = 10_i64.pow(number.ilog10());
                (least, format!("{least}-{}", 10 * least - 1))
            }
            number => (number.unwrap_or(i64::MAX), answer.clone()),
        };
        let total = bins.entry(bin).or_default();
        *total = total.saturating_add(count);
    }
    bins.into_iter().map(|((_, answer), count)| format!("{answer}: {}", grouped(count))).collect()
}

/// The cells of the largest board in a class of sizes such as `4x5` or `2-64x65-128`.
fn cells(class: &str) -> u64 {
    class
        .split('x')
        .map(|side| side.rsplit('-').next().and_then(|most| most.parse().ok()).unwrap_or(0))
        .fold(1, u64::saturating_mul)
}

fn sizes(part: &PuzzleReport) -> Vec<String> {
    if !part.only_sizes.is_empty() {
        return part.only_sizes.clone();
    }
    let least = part.sizes.iter().min_by_key(|(class, _)| cells(class));
    let most = part.sizes.iter().max_by_key(|(class, _)| cells(class));
    let entry = |label: &str, (class, &count): (&String, &u64)| {
        format!("{label}{class}: {}", grouped(count))
    };
    match least.zip(most) {
        None => vec![],
        Some((only, _)) if part.sizes.len() == 1 => vec![entry("", only)],
        Some((least, most)) => vec![
            counted(part.sizes.len() as u64, "kind"),
            entry("smallest ", least),
            entry("largest ", most),
        ],
    }
}

/// The items after a label, as many to a line as fit.
fn wrapped(label: &str, items: &[String], width: usize) -> String {
    let mut lines = vec![format!("  {label:7}")];
    for (number, item) in items.iter().enumerate() {
        let item = printable(item);
        if number > 0 && lines[lines.len() - 1].len() + 3 + item.len() > width.min(120) {
            lines.push(" ".repeat(9));
        }
        let last = lines.len() - 1;
        lines[last] += &format!("   {item}");
    }
    lines.join("\n") + "\n"
}
