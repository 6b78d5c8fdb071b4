//! A whole hunt, for people to read: its findings, or else how far it looked.

use super::reach;
use crate::{
    show::{self, counted, grouped, seconds},
    terminal,
};
use gridproof_engine::report::{Failure, HuntReport, PuzzleReport, Report};
use gridproof_formats::printable;
use std::{collections::BTreeSet, time::Duration};

pub struct HuntText<'a> {
    pub report: &'a Report,
    /// What a case is called: `board` or `input`.
    pub noun: &'static str,
    /// Whether the user gave the one case.
    pub is_replay: bool,
    pub keep_going: bool,
    pub interrupted: bool,
}

impl HuntText<'_> {
    pub fn describe(&self, replay: impl Fn(&Failure) -> String) -> String {
        let part = self.part();
        let finding =
            |it| show::finding(self.report, part, it, &replay(it), terminal::has_colour());
        let mut blocks: Vec<String> = part.failures.iter().map(finding).collect();
        blocks.extend(self.hunt().unspecified.iter().map(|failure| {
            format!(
                "Note: the statement is silent here, so this is no fault. The exit is a wall, and\n\
                 gridproof takes it to cost the wand.\n\n{}\n",
                show::input_and_answers(part, failure)
            )
        }));
        if part.failures.is_empty() {
            blocks.push(self.nothing_found() + "\n");
        } else if self.keep_going {
            blocks.push(self.rates());
        } else if self.interrupted {
            blocks.push(format!(
                "Interrupted: the {} may not be as small as it could be.\n",
                self.noun
            ));
        }
        blocks.join("\n")
    }

    fn part(&self) -> &PuzzleReport {
        &self.report.puzzles[0]
    }

    fn hunt(&self) -> &HuntReport {
        self.part().hunt.as_ref().expect("it is the report of a hunt")
    }

    fn cases(&self) -> u64 {
        self.part().cases + self.part().stored.cases
    }

    fn time(&self) -> String {
        seconds(Duration::from_secs_f64(self.report.timing[&self.part().puzzle]))
    }

    fn nothing_found(&self) -> String {
        let hunt = self.hunt();
        let noun = self.noun;
        let style = |text| console::style(text).bold().force_styling(terminal::has_colour());
        if self.is_replay
            && !self.interrupted
            && let Some(only) = &hunt.slowest
        {
            let time = seconds(only.time);
            let verdict = if hunt.uncompared > 0 {
                format!("No crash on this {noun}, and no answer to compare with.")
            } else if hunt.unspecified.is_some() {
                format!("No fault on this {noun}.")
            } else if let Some(answer) = self.numbers().and_then(|all| all.first().copied()) {
                format!("Right on this {noun}: {answer}, in {time}.")
            } else if self.distinct_answers().iter().any(|answer| answer.is_empty()) {
                format!("Right on this {noun}: no output, in {time}.")
            } else {
                format!("Right on this {noun}, in {time}.")
            };
            return style(verdict).green().to_string();
        }
        let cases = format!("{} in {}", counted(self.cases(), "case"), self.time());
        let heading = match self.shortfall() {
            None => style(format!("Nothing found: {cases}.")).green(),
            Some(words) => style(format!("{words}: {cases}.")).yellow(),
        };
        let mut text = format!("{heading}\n{}", self.reach());
        if !hunt.reach.is_empty() {
            text += &format!("\n{}\n", reach::table(&hunt.reach));
        }
        if hunt.exhausted {
            text += &format!("It stopped because no new {noun} turned up. ");
        }
        text += "This is no proof that the program is right.";
        if let Some(untested) = &hunt.untested {
            text += &format!("\nNot tested: {}.", printable(untested));
        }
        text
    }

    /// The heading for a hunt that found nothing but tested too little, or `None` if "Nothing
    /// found" is fair.
    fn shortfall(&self) -> Option<String> {
        let hunt = self.hunt();
        Some(if self.interrupted {
            "Interrupted, with nothing found".into()
        } else if hunt.undecided > 0 {
            let inputs = counted(hunt.undecided, self.noun);
            format!("Undecided on {inputs}, where the reference has undefined behaviour")
        } else if hunt.few_compared {
            let inputs = counted(hunt.compared, &format!("different generated {}", self.noun));
            format!("Too little was compared, only {inputs}")
        } else if hunt.untested.is_some() && hunt.uncompared > 0 {
            "No crash and no limit passed, but answers went unchecked".into()
        } else if hunt.untested.is_some() {
            "The fixed cases pass".into()
        } else if !self.report.complete {
            "Nothing found, but --time cut the search short".into()
        } else {
            return None;
        })
    }

    /// The summary of a hunt with `--keep-going`: how often the program failed, and in which ways.
    fn rates(&self) -> String {
        let hunt = self.hunt();
        let share = |failed: u64, of: u64, what: &str| {
            let percent = 100.0 * failed as f64 / of.max(1) as f64;
            format!("{} of {} {what} ({percent:.1}%)", grouped(failed), grouped(of))
        };
        let failed = share(self.part().all_wrong().values().sum(), self.cases(), "cases");
        let cut = if self.interrupted { ", until it was interrupted" } else { "" };
        let verdicts = hunt.verdicts.iter().map(|(it, &count)| format!("{it}: {}", grouped(count)));
        let mut text = format!("Failed {failed} in {}{cut}.\n", self.time());
        text += &row("verdicts", verdicts.collect::<Vec<_>>().join(", "));
        if (1..self.part().cases).contains(&hunt.unscreened.cases) {
            let failed = hunt.unscreened.wrong.values().sum();
            let of = hunt.unscreened.cases;
            text +=
                &row("unscreened", share(failed, of, "boards taken as the generator made them"));
        }
        text + &self.reach()
    }

    /// Lines on how far the search went, and one for each way in which it fell short.
    fn reach(&self) -> String {
        let hunt = self.hunt();
        let noun = self.noun;
        let limit = Duration::from_secs_f64(hunt.limits.seconds);
        let mut text = row(&format!("{noun}s"), self.sent());
        if let Some([least, most]) = hunt.size_range.as_ref().filter(|_| hunt.reach.is_empty()) {
            text += &row(
                "sizes",
                if least == most { least.clone() } else { format!("{least} to {most}") },
            );
        }
        if !self.distinct_answers().is_empty() {
            text += &row("answers", self.answers());
        }
        if let Some(slowest) = &hunt.slowest {
            let time = seconds(slowest.time);
            let limit = seconds(limit);
            text += &row("slowest", format!("{time} of {limit} allowed, on {}", slowest.case));
        }
        if !self.part().arbiter.is_empty() {
            text += &row("judged by", self.part().arbiter.clone());
        }
        let now_right = if self.part().failures.is_empty() { hunt.cached } else { 0 };
        for (label, count, noun, words) in [
            ("sanitizers", hunt.sanitized, "run", ""),
            ("now right", now_right, noun, " that broke it before"),
            ("put off", hunt.put_off, noun, " that might be slow, and never ran"),
            ("only run", hunt.uncompared, noun, " with no answer to compare with"),
            ("repeats", hunt.repeats, noun, " that had run before, and did not run again"),
            ("left out", hunt.filtered, noun, " that the validator or the spec refused"),
        ] {
            if count > 0 {
                text += &row(label, counted(count, noun) + words);
            }
        }
        // A case that had only just started when the hunt ended is not worth a line.
        if let Some(cut) = hunt.unfinished.as_ref().filter(|cut| cut.time > limit / 20) {
            let time = seconds(cut.time);
            text += &row("unfinished", format!("{} was still running after {time}", cut.case));
        }
        text
    }

    /// How many cases the program got, as in `9 of 26 prepared, and 40 picked from 1,056
    /// generated`.
    fn sent(&self) -> String {
        let part = self.part();
        let out_of = |ran: u64, planned: u64| {
            if ran < planned {
                format!("{} of {}", grouped(ran), grouped(planned))
            } else {
                grouped(ran)
            }
        };
        let prepared = out_of(part.stored.cases, part.stored.planned);
        let generated = out_of(part.cases, part.planned.unwrap_or(0));
        let drawn = self.hunt().drawn;
        if part.cases == 0 && part.planned.unwrap_or(0) == 0 {
            format!("{prepared} prepared, and none generated")
        } else if drawn > part.cases {
            format!("{prepared} prepared, and {generated} picked from {} generated", grouped(drawn))
        } else {
            format!("{prepared} prepared, and {generated} generated")
        }
    }

    fn distinct_answers(&self) -> BTreeSet<&String> {
        self.part().answers.keys().chain(self.part().stored.answers.keys()).collect()
    }

    /// The right answers, if each is one whole number.
    fn numbers(&self) -> Option<BTreeSet<i64>> {
        self.distinct_answers().into_iter().map(|answer| answer.parse().ok()).collect()
    }

    fn answers(&self) -> String {
        const MOST_LISTED: usize = 3;
        let answers = self.distinct_answers();
        // A report holds a long answer as `#` and its hash.
        let is_hashed = |answer: &&String| answer.starts_with('#');
        match self.numbers() {
            Some(numbers) => ranges(&Vec::from_iter(numbers)),
            None if answers.iter().any(|it| *it == HuntReport::OTHER_ANSWERS) => {
                format!("at least {} different ones", grouped(answers.len() as u64))
            }
            None if answers.len() <= MOST_LISTED && !answers.iter().any(is_hashed) => {
                answers.iter().map(|answer| format!("`{answer}`")).collect::<Vec<_>>().join(", ")
            }
            None if answers.len() == 1 => "always the same".into(),
            None => format!("{} different ones", grouped(answers.len() as u64)),
        }
    }
}

fn row(label: &str, value: String) -> String {
    format!("    {label:<10}  {}\n", printable(&value))
}

/// `-1, 1 to 10`. Past a few runs of numbers, the rest are counted.
fn ranges(numbers: &[i64]) -> String {
    const MOST_RUNS: usize = 5;
    let mut runs = numbers.chunk_by(|a, b| a.checked_add(1) == Some(*b));
    let spell = |run: &[i64]| match run {
        [first, _, .., last] => format!("{first} to {last}"),
        _ => run.iter().map(i64::to_string).collect::<Vec<_>>().join(", "),
    };
    let mut parts: Vec<String> = runs.by_ref().take(MOST_RUNS).map(spell).collect();
    if let rest @ [.., last] = &runs.flatten().collect::<Vec<_>>()[..] {
        parts.push(format!("and {} more up to {last}", rest.len()));
    }
    parts.join(", ")
}
