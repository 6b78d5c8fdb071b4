//! Nouns that follow a number.

/// The English noun in the form that follows that number.
///
/// ```
/// assert_eq!(gridproof_formats::plural(1, "cell"), "cell");
/// assert_eq!(gridproof_formats::plural(3, "press"), "presses");
/// ```
pub fn plural(number: u64, noun: &str) -> String {
    if number == 1 {
        noun.into()
    } else if noun.ends_with('s') {
        format!("{noun}es")
    } else {
        format!("{noun}s")
    }
}

/// `1 cell`, `2 cells`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {}", plural(number as u64, noun))
}
