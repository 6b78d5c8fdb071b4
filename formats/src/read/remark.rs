//! Tells a *remark*, such as a title or an answer, which may be skipped, from a line that could be
//! a mistyped row.
//!
//! Words and lone numbers are set aside, and what is left is compared with a row of the board. In
//! doubt a line is not skipped: a refusal costs a moment, and a misread gives a wrong answer.

use super::{
    Syntax,
    line::{ARROW, DAMAGED, LETTER},
    literal::{Pattern, pattern},
    syntax::{is_gap, is_number},
};

/// A Markdown fence, a line that opens or closes a comment, or a web address.
static MARKUP: Pattern = Pattern::new(|| {
    pattern(
        r"^(?: (?:```+|~~~+)\ *(?:[a-zA-Z][\w+-]+|[a-np-zA-Z])? | /\*\*? | \*/ | https?://\S* )$",
    )
});

/// What is known of the board beside which a line stands.
#[derive(Clone, Copy)]
pub(super) struct BoardContext<'a> {
    pub syntax: &'a Syntax,
    pub width: usize,
    /// Whether a size or a closing bracket says where the board ends, so that it is known to be whole.
    pub has_known_end: bool,
}

impl BoardContext<'_> {
    /// Whether a line, which is not a bare number, may be skipped.
    pub(super) fn is_remark(&self, text: &[u8]) -> bool {
        if MARKUP.is_match(text) || self.is_label(text) {
            return true;
        }
        let words = words(text);
        let has_prose = words.iter().any(|word| self.is_prose(word));
        let is_hidden = self.hides_a_row(&words, has_prose)
            || words.iter().any(|word| self.joins_a_row(word.text));
        !is_hidden && (has_prose || !self.resembles_a_row(text))
    }

    /// Whether the line only numbers a case or gives its answer: `1)`, `(2)`, `=> 9`, `답 10`.
    fn is_label(&self, text: &[u8]) -> bool {
        let arrow = text.iter().take_while(|byte| matches!(**byte, b'=' | b'-' | b'>' | ARROW));
        let (arrow, pointed_at) = text.split_at(arrow.count());
        let is_arrow = arrow.contains(&ARROW) || arrow.len() > 1 && arrow.contains(&b'>');
        match text {
            _ if is_arrow => self.is_plain_number(pointed_at.trim_ascii()),
            [b'(', number @ .., b')'] | [number @ .., b')'] => self.is_ordinal(number),
            [LETTER, number @ ..] | [number @ .., LETTER] => {
                let is_apart = text.contains(&b' ') && self.width != 1 + number.trim_ascii().len();
                self.is_plain_number(number.trim_ascii())
                    && (self.has_known_end || is_apart || self.cells_in(text) == 0)
            }
            _ => false,
        }
    }

    fn is_ordinal(&self, word: &[u8]) -> bool {
        self.is_plain_number(word) && word != b"0" && word.len() <= 2
    }

    /// Whether the word is a number that cannot be a row of digits. A number under 20 always
    /// counts, since the puzzles whose size line is optional have answers in that range.
    fn is_plain_number(&self, word: &[u8]) -> bool {
        let is_small = matches!(word, [_] | [b'1' | b'-', _]);
        is_number(word) && (self.has_known_end || is_small || word.len() != self.width)
    }

    /// Whether the word is one of a human language, and not a row with some mistyped cells.
    fn is_prose(&self, word: &Word) -> bool {
        let is_letter = |&&byte: &&u8| {
            byte == LETTER || byte.is_ascii_alphabetic() && !self.syntax.is_cell(byte)
        };
        let mut letters = word.text.iter().filter(is_letter);
        let count = letters.clone().count();
        let drawn = word.text.iter().filter(|byte| matches!(byte, b'.' | b'#')).count();
        // `xx` is two mistyped cells, but `in` is a word.
        let varied = letters.next().is_some_and(|&a| letters.any(|&b| a != b || b == LETTER));
        // In `BOJ`, two letters could be cells.
        let is_spelt =
            word.text.len() > 2 && word.text.iter().all(u8::is_ascii_alphabetic) && count == 1;
        count > drawn && (varied || is_spelt || word.is_key && count == word.text.len())
    }

    /// Whether a row stands in the line among other things, as in `..#.. ans: 3`.
    fn hides_a_row(&self, words: &[Word], has_prose: bool) -> bool {
        let is_numeric = |index: usize| words.get(index).is_some_and(|word| is_number(word.text));
        let mut marks = 0;
        let mut cells = 0;
        for (index, word) in words.iter().enumerate() {
            let is_alone = !is_numeric(index.wrapping_sub(1)) && !is_numeric(index + 1);
            let is_plain_number =
                has_prose && (is_alone || self.width == 1) && self.is_plain_number(word.text);
            let count = self.cells_in(word.text);
            let is_drawn = count > 0 && !is_plain_number && !self.is_prose(word);
            // In `예제 1-1` or `(11번)`, digits belong to the words around them.
            let is_part = has_prose
                && count < word.text.len()
                && word.text[0].is_ascii_digit()
                && (self.has_known_end
                    || word.text.len() != self.width
                    || word.text.ends_with(&[LETTER]));
            if is_drawn && !is_part {
                marks += word.text.len();
                cells += count;
            }
        }
        // Beside words, a few cells can be a heading's `###`.
        let fewest = (self.width - 1).max(if has_prose { 4 } else { 2 });
        2 * cells > marks && (marks == self.width || cells >= fewest)
    }

    /// Whether a word has a whole row inside it, as in `0050end`.
    fn joins_a_row(&self, word: &[u8]) -> bool {
        let is_row = |run: &[u8]| {
            run.len() == self.width
                && !self.is_plain_number(run)
                && !run.iter().all(u8::is_ascii_alphabetic)
        };
        self.width > 2
            && !is_number(word)
            && word.split(|&byte| !self.syntax.is_cell(byte)).any(is_row)
    }

    /// Whether a line without words is mostly cells, as long as a row, or unreadable.
    fn resembles_a_row(&self, text: &[u8]) -> bool {
        let marks = text.iter().filter(|&&byte| !is_gap(byte)).count();
        let cells = self.cells_in(text);
        let as_long = marks == self.width || marks == 0 && text.len() == self.width;
        2 * cells > marks
            || cells == self.width
            || !self.has_known_end
                && (cells > 1 && cells + 1 == self.width || text.contains(&DAMAGED))
            || as_long && (!self.has_known_end || 2 * cells >= marks && cells > 0 || marks == 1)
    }

    fn cells_in(&self, text: &[u8]) -> usize {
        text.iter().filter(|&&byte| self.syntax.is_cell(byte)).count()
    }
}

struct Word<'a> {
    text: &'a [u8],
    /// Whether `:` or `=` follows, as in `답: 5`.
    is_key: bool,
}

/// The words of a line, up to a limit that is above the width of any board.
fn words(text: &[u8]) -> Vec<Word<'_>> {
    const MOST: usize = 4096;
    static WORD: Pattern = Pattern::new(|| pattern(r#"[^\s,:=;"'`\\/|()\[\]{}<>]+"#));
    let is_key = |end: usize| matches!(text[end..].trim_ascii_start(), [b':' | b'=', ..]);
    let words = WORD.find_iter(text).take(MOST);
    words.map(|word| Word { text: word.as_bytes(), is_key: is_key(word.end()) }).collect()
}
