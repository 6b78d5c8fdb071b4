//! Replaces the full-width, italic and subscript characters of a pasted line with ASCII.

const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₗₘₙ₊₋";
const PLAIN_SUBSCRIPTS: &str = "0123456789ijklmn+-";

/// A line with ASCII for its full-width, italic and subscript characters.
pub struct PlainLine {
    pub text: String,
    /// For each byte of `text`, and for its end, the offset in the line as it was written.
    pub offsets: Vec<usize>,
}

impl PlainLine {
    pub fn new(written: &str) -> Self {
        let mut line = Self { text: String::new(), offsets: Vec::new() };
        let mut characters = written.char_indices().peekable();
        while let Some((offset, c)) = characters.next() {
            if let Some(first) = subscript(c) {
                let mut run = String::from(first);
                while let Some((_, next)) = characters.next_if(|&(_, c)| subscript(c).is_some()) {
                    run.extend(subscript(next));
                }
                let has_sign = run.contains(['+', '-']);
                line.text += &if has_sign { format!("_{{{run}}}") } else { format!("_{run}") };
            } else {
                line.text.push(plain(c));
            }
            line.offsets.resize(line.text.len(), offset);
        }
        line.offsets.push(written.len());
        line
    }
}

fn subscript(c: char) -> Option<char> {
    PLAIN_SUBSCRIPTS.chars().nth(SUBSCRIPTS.chars().position(|own| own == c)?)
}

fn plain(c: char) -> char {
    let (start, plain_start) = match c {
        '！'..='～' => ('！', b'!'),
        '𝐴'..='𝑍' => ('𝐴', b'A'),
        '𝑎'..='𝑧' => ('𝑎', b'a'),
        _ => return c,
    };
    char::from(plain_start + (u32::from(c) - u32::from(start)) as u8)
}
