//! What a statement says of limits, and of how an answer is judged.

use crate::page::{Block, Page, notation};

/// The keys of `metadata.yaml` that a statement gives values for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct JudgeSettings {
    /// The time limit in milliseconds.
    pub time: Option<u64>,
    /// The memory limit in megabytes.
    pub memory: Option<u64>,
    /// The error that a number may have, as `k` for 10^-k.
    pub tolerance: Option<u32>,
    /// Whether `YES` passes for `Yes`.
    pub ignore_case: bool,
    /// Whether the items of an answer may come in any order.
    pub any_order: bool,
    /// Whether an input may have several right answers.
    pub several_answers: bool,
    /// Whether the program talks with the judge.
    pub is_interactive: bool,
    /// The files that stand for standard input and output.
    pub files: Option<(String, String)>,
}

impl JudgeSettings {
    pub(crate) fn read(page: &Page, is_call: bool) -> Self {
        let output = lowercase(&page.output);
        let task =
            [lowercase(&page.story), output.clone(), lowercase(&page.constraints)].join("\n");
        let text = page.text.to_lowercase();

        let time =
            regex!(r"(?:time limit|시간 제한|時間制限)\D{0,60}(\d+(?:\.\d+)?) ?(ms|milli|s|초)");
        let memory =
            regex!(r"(?:memory limit|메모리 제한|メモリ制限)(?s:.){0,90}?(\d+) ?(mi?b|mega|gi?b)");
        let amount = |found: regex_lite::Captures, larger: &[&str], factor: f64| {
            let factor = if larger.contains(&&found[2]) { factor } else { 1.0 };
            let amount = found[1].parse::<f64>().ok()? * factor;
            // No judge gives a day or a terabyte.
            (1.0..1e6).contains(&amount).then_some(amount.round() as u64)
        };
        let tolerance = regex!(
            r"(?:error|relative difference|within|오차)[^\n]*?(?:10\^?\(?|1e)-(\d+)|10\^?-(\d+)[^\n.]*(?:error|오차)"
        );
        let ignore_case = regex!(
            r"case.insensitive|in any case \(|(letter|answer|print|output)[^.\n]* (any|either|arbitrary) (case|(upper|lower).?(case)? or)"
        );
        let several = regex!(
            r"(print|output|return|report|find) any\b|\bany (one )?of them|(multiple|several|many|more than one) (\w+ )?(solutions|answers?)\b[^.\n]*\bany|\bany (\w+ ){0,4}(is|be) (accepted|considered correct)|(construct|find|give|print|show) one (such|way|possible|example)|(?m:(^|[.,] )construct (a|an|two) )|아무거나|스페셜 저지"
        );
        let files = regex!(r"\ninput\s*(\w+\.(?:txt|in))\s*output\s*(\w+\.(?:txt|out))");
        let tolerance = tolerance
            .captures(&task)
            .and_then(|it| it.get(1).or(it.get(2))?.as_str().parse().ok())
            .filter(|digits| (1..=15).contains(digits));
        // In the story, "case-insensitive" is part of the task, and says nothing of the judge.
        let ignore_case = ignore_case.is_match(&output);
        // A function returns one list, so "any order" is clear. In printed text it is unclear which
        // parts may move, so there it counts as several answers.
        let any_order = regex!(r"(return|print|output)[^.\n]* in any order").is_match(&task);
        let has_others =
            regex!("also (be )?(accepted|considered correct)|another accepted").is_match(&text);
        // "Also accepted" needs no checker if one of these settings explains it.
        let is_explained = tolerance.is_some() || ignore_case || any_order;
        Self {
            time: time.captures(&text).and_then(|it| amount(it, &["s", "초"], 1000.0)),
            memory: memory.captures(&text).and_then(|it| amount(it, &["gb", "gib"], 1024.0)),
            tolerance,
            ignore_case,
            any_order: any_order && is_call,
            several_answers: several.is_match(&task)
                || (any_order && !is_call)
                || (has_others && !is_explained),
            is_interactive: regex!(
                r"(is an|this) interactive (task|problem)|problem is interactive|인터랙티브"
            )
            .is_match(&text),
            files: files.captures(&text).map(|it| (it[1].to_owned(), it[2].to_owned())),
        }
    }

    /// The text of `metadata.yaml`, which is empty if the statement gave nothing.
    pub fn to_yaml(&self) -> String {
        let flag = |is_set: bool| is_set.then(|| "true".to_owned());
        let entries = [
            ("timeLimitMs", self.time.map(|it| it.to_string())),
            ("memoryLimitMb", self.memory.map(|it| it.to_string())),
            ("tolerance", self.tolerance.map(|digits| format!("1e-{digits}"))),
            ("ignoreCase", flag(self.ignore_case)),
            ("anyOrder", flag(self.any_order)),
            ("isSpecialJudge", flag(self.several_answers)),
            ("isInteractive", flag(self.is_interactive)),
            ("inputFile", self.files.clone().map(|(input, _)| input)),
            ("outputFile", self.files.clone().map(|(_, output)| output)),
        ];
        entries
            .into_iter()
            .filter_map(|(key, value)| Some(format!("{key}: {}\n", value?)))
            .collect()
    }
}

/// A section in the plain notation and in lowercase, a block a line.
fn lowercase(blocks: &[Block]) -> String {
    let lines: Vec<String> = blocks.iter().map(|it| notation::plain(&it.text, true)).collect();
    lines.join("\n").to_lowercase()
}
