//! What is known of why a run failed, beyond what the program said itself.

use super::{Program, code::Code};
use crate::{Ending, Run};

/// What a source shows of the mistakes that a judge punishes and the author's machine does not.
#[derive(Debug, Default)]
pub struct Suspects {
    /// The files that it names.
    files: Vec<String>,
    has_void_main: bool,
}

impl Suspects {
    pub fn of(code: &Code, language: &str) -> Self {
        let is_file = |name: &&str| {
            let ending = name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase());
            ending.is_some_and(|ending| ["txt", "in", "inp", "out", "dat"].contains(&&*ending))
        };
        let mut files: Vec<String> = code.strings().filter(is_file).map(Into::into).collect();
        files.dedup();
        Self { files, has_void_main: language == "C" && code.has(r"\bvoid\s+main\s*\(") }
    }
}

impl Program {
    /// Likely causes of a run that the caller found wrong, each as whole sentences.
    pub fn hints(&self, run: &Run) -> Vec<String> {
        let mut hints = Vec::new();
        let given = [&self.judge.input_file, &self.judge.output_file];
        let mut files = self.suspects.files.clone();
        files.retain(|name| !given.iter().any(|given| given.as_ref() == Some(name)));
        if !files.is_empty() {
            hints.push(format!(
                "The source names {}, and a judge has no such file. If the problem demands files, \
                 set inputFile and outputFile in metadata.yaml.",
                files.join(" and ")
            ));
        }
        if self.suspects.has_void_main && matches!(run.ending, Ending::Exit(1..)) {
            hints.push(
                "`void main` leaves the exit code to chance. Write `int main`, and `return 0`."
                    .into(),
            );
        }
        if run.stderr.contains("set_int_max_str_digits") {
            hints.push(
                "Python converts at most 4,300 digits, and only some judges lift that limit. \
                 Call `sys.set_int_max_str_digits(0)` first."
                    .into(),
            );
        }
        hints
    }
}
