//! What is known of why a run failed, beyond what the program said itself.

use super::Program;
use crate::{
    Cut, Ending, Run,
    code::{Code, regex},
    language::{Language, Recipe, Runtime},
};

/// What a source shows of the mistakes that a judge punishes and the author's machine does not.
#[derive(Debug, Default)]
pub struct Suspects {
    /// The files that it names, or their endings if it puts the names together.
    files: Vec<String>,
    has_void_main: bool,
    runs_in_node: bool,
    /// Whether Baekjoon would give it more time than it has.
    lacks_extra_time: bool,
}

impl Suspects {
    pub fn of(code: &Code, language: &Language, lacks_extra_time: bool) -> Self {
        let file = regex(r"(?i)\A[^\n%]*\.(txt|in|inp|out|dat)\z");
        let mut files: Vec<String> = Vec::new();
        for name in code.strings().filter(|name| file.is_match(name)) {
            if !files.iter().any(|known| known == name) {
                files.push(name.into());
            }
        }
        Self {
            files,
            has_void_main: language.recipe == Recipe::C && code.has(r"\bvoid\s+main\s*\("),
            runs_in_node: language.recipe == Recipe::JavaScript
                || language.runtime == Some(Runtime::Node),
            lacks_extra_time,
        }
    }
}

impl Program {
    /// Likely causes of a run that the caller found wrong, each as whole sentences.
    pub fn hints(&self, run: &Run) -> Vec<String> {
        let suspects = &self.suspects;
        let known = [
            (
                suspects.has_void_main && matches!(run.ending, Ending::Exit(1..)),
                "`void main` leaves the exit code to chance. Write `int main`, and `return 0`.",
            ),
            (
                run.stderr.contains("set_int_max_str_digits"),
                "Python converts at most 4,300 digits, and only some judges lift that limit. \
                 Call `sys.set_int_max_str_digits(0)` first.",
            ),
            (
                suspects.runs_in_node && run.overflowed_its_stack(),
                "Node's usual stack holds about 10,000 calls. If your judge gives more, add \
                 `--flag=--stack-size=65536`.",
            ),
            (
                suspects.lacks_extra_time && run.ending == Ending::Cut(Cut::Time),
                "It had the same time as C++. If your judge gives this language more, add \
                 `--time-limit`, or `extraTime: true` in metadata.yaml.",
            ),
        ];
        let known = known.into_iter().filter(|(holds, _)| *holds).map(|(_, hint)| hint.into());
        self.hint_on_files(run).into_iter().chain(known).collect()
    }

    fn hint_on_files(&self, run: &Run) -> Option<String> {
        let is_silent = run.output.is_empty() && run.ending == Ending::Exit(0);
        let demanded: Vec<&str> = [&self.judge.input_file, &self.judge.output_file]
            .into_iter()
            .filter_map(|name| name.as_deref())
            .collect();
        if !demanded.is_empty() {
            let files = demanded.join(" and ");
            return is_silent
                .then(|| format!("This problem demands {files}, and no standard stream."));
        }
        // Many a right program names a file that it opens only on its author's machine.
        let files = &self.suspects.files;
        let is_blamed = files.iter().any(|name| run.stderr.contains(name));
        if files.is_empty() || run.has_read_input && !is_silent && !is_blamed {
            return None;
        }
        Some(format!(
            "The source names {}, and a judge has no such file. Use the standard streams, or set \
             `inputFile` and `outputFile` in metadata.yaml if the problem demands files.",
            files.join(" and ")
        ))
    }
}
