//! Corrects the line numbers in messages about a program with a driver, to those of the user's
//! file.
//!
//! Imports must come before the source, and Python has no `#line`. So the source is simply moved
//! down, in every language, and the numbers are put right afterwards.

use regex_lite::Captures;

use crate::regex;

/// Where the source lies in the driven program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineMap {
    /// The number of the driver's lines above the source.
    pub(crate) above: usize,
    /// The number of the source's lines.
    pub(crate) count: usize,
}

impl LineMap {
    /// Corrects a compiler's or a runtime's `message`, which calls the program's file `name`.
    /// The driver's frames are left out of a stack, and its other places are called `driver`.
    pub fn renumber(self, message: &str, name: &str) -> String {
        let place = regex(&format!(r#"{}(:|"?, line )(\d+)"#, regex_lite::escape(name)));
        // GCC and Clang quote the source with its line numbers, and Python's errors cite a line.
        let quotation = regex(r"^( *)(\d+)( \|)|^(.*Error: .* (?:on|at) line )(\d+)");
        let mut corrected = String::new();
        let mut is_about_source = false;
        let mut lines = message.split_inclusive('\n').peekable();
        while let Some(line) = lines.next() {
            let found = place.captures(line);
            if let Some(found) = &found {
                is_about_source = self.own_number(&found[2]).is_some();
            } else if !line.starts_with(' ') && !line.contains("Error: ") {
                is_about_source = false;
            }
            if found.is_some() && !is_about_source && indent(line) > 0 {
                // Python quotes the code of a frame below it.
                while lines.next_if(|next| indent(next) > indent(line)).is_some() {}
                continue;
            }
            let line =
                place.replace_all(line, |found: &Captures| match self.own_number(&found[2]) {
                    Some(number) => format!("{name}{}{number}", &found[1]),
                    None => format!("driver{}{}", &found[1], &found[2]),
                });
            corrected += &quotation.replace(&line, |found: &Captures| {
                let digits = found.get(2).or(found.get(5)).map_or("", |digits| digits.as_str());
                match (self.own_number(digits).filter(|_| is_about_source), found.get(4)) {
                    (None, _) => found[0].to_owned(),
                    (Some(number), Some(words)) => format!("{}{number}", words.as_str()),
                    (Some(number), None) => {
                        format!("{}{number:>width$} |", &found[1], width = digits.len())
                    }
                }
            });
        }
        corrected
    }

    /// The source's number for a line of the program, unless that line is the driver's.
    fn own_number(self, digits: &str) -> Option<usize> {
        let number = digits.parse::<usize>().ok()?.checked_sub(self.above)?;
        (1..=self.count).contains(&number).then_some(number)
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_get_the_numbers_of_the_source_and_lose_the_frames_of_the_driver() {
        let lines = LineMap { above: 100, count: 9 };
        for (message, corrected) in [
            (
                "a+.x:103:5: error: no\n  103 | f();\n      | ^\nvector:104:1: note\n  104 | g\n",
                "a+.x:3:5: error: no\n    3 | f();\n      | ^\nvector:104:1: note\n  104 | g\n",
            ),
            (
                "  File \"a+.x\", line 110\n    call()\n  File \"a+.x\", line 109\n    1/0\nError",
                "  File \"a+.x\", line 9\n    1/0\nError",
            ),
            (
                "IndentationError: no block on line 102 (a+.x, line 103)",
                "IndentationError: no block on line 2 (a+.x, line 3)",
            ),
            ("\tat S.f(a+.x:101)\n\tat D.main(a+.x:150)\n", "\tat S.f(a+.x:1)\n"),
            ("a+.x:100:2: error: no", "driver:100:2: error: no"),
        ] {
            assert_eq!(lines.renumber(message, "a+.x"), corrected);
        }
    }
}
