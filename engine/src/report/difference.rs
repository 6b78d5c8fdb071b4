//! Showing where two long answers differ, from their text alone.

/// A text of up to this many characters is shown whole.
const LONGEST: usize = 1000;

/// Two answers that are longer than this cannot be compared by eye.
const LONGEST_PAIR: usize = 100;

/// The text if it is short, and else its beginning.
pub(crate) fn abridged(text: &str) -> String {
    excerpt(text, 0, LONGEST)
}

fn excerpt(text: &str, around: usize, most: usize) -> String {
    let length = text.chars().count();
    if length <= most {
        return text.into();
    }
    let start = around.saturating_sub(most / 3);
    let part: String = text.chars().skip(start).take(most).collect();
    let before = if start > 0 { "…" } else { "" };
    let after = if start + most < length { "…" } else { "" };
    format!("{before}{part}{after}")
}

pub(super) struct Excerpts {
    pub expected: String,
    pub got: String,
    /// A sentence that says where they are from.
    pub place: String,
}

/// For two long answers, the part of each in which they first differ.
pub(super) fn first_difference(expected: &str, got: &str) -> Option<Excerpts> {
    if expected == got || expected.chars().count().max(got.chars().count()) <= LONGEST_PAIR {
        return None;
    }
    let same: String =
        expected.chars().zip(got.chars()).take_while(|(a, b)| a == b).map(|it| it.0).collect();
    let position = same.chars().count();
    let place = match path(&same) {
        path if path.is_empty() => format!("character {position}"),
        path => format!("element {path}"),
    };
    Some(Excerpts {
        expected: excerpt(expected, position, LONGEST_PAIR),
        got: excerpt(got, position, LONGEST_PAIR),
        place: format!("The answers first differ at {place}, counting from 0."),
    })
}

/// Which element of each list, tuple or struct the end of this `Debug` text is in, such as `[2][17]`.
/// A wrapper of one value, such as `Some(..)`, is left out.
fn path(text: &str) -> String {
    let mut open = Vec::new();
    let mut quote = None;
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match (quote, character) {
            (Some(_), '\\') => _ = characters.next(),
            (Some(mark), _) if character == mark => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => quote = Some(character),
            (None, '[' | '(' | '{') => open.push((character, 0)),
            (None, ']' | ')' | '}') => _ = open.pop(),
            (None, ',') => open.last_mut().into_iter().for_each(|(_, commas)| *commas += 1),
            (None, _) => {}
        }
    }
    open.retain(|&(bracket, commas)| bracket != '(' || commas > 0);
    open.iter().map(|(_, commas)| format!("[{commas}]")).collect()
}
