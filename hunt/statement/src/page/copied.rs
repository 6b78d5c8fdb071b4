//! Mends what a browser does to a statement when it is copied as text.

use super::{Block, tidy};

/// Patterns and their replacements. Copied KaTeX has each superscript or subscript on a line of its
/// own. A zero-width space, which an editor may drop, follows a subscript.
const REPAIRS: [(&str, &str); 7] = [
    // The stroke of `≠` is a character of private use.
    (r"\n?\x{e020}\n?=", "≠"),
    (r" \n(\w) \n(\w+)\n[\x{200b}\t]*\n \n[\x{200b}\t]*\n+ ", "_{${1}_$2}"),
    (r" \n([^ \n]+)\n[\x{200b}\t]*\n+ ", "_{$1}"),
    (r" \n([^ \n]+)\n([^ \n]+)\n[\x{200b}\t]+\n+ ", r"\frac{$2}{$1}"),
    (r"([\w)]) \n([^ \n]+)\n ", "$1^{$2}"),
    // A formula may start on a new line in the middle of a sentence.
    (r"([ (]) *\n", "$1"),
    (r"\n+", "\n"),
];

/// The lines of a section, with each formula back on one line, and without bullets.
pub fn mended(blocks: &[Block]) -> Vec<Block> {
    let mut text: String = blocks.iter().flat_map(|block| [&*block.text, "\n"]).collect();
    let is_katex = regex!(r"\w \n[^ \n]+\n[\x{200b}\t]*\n? |[a-z] \n[A-Z]|(?m:^[A-Z] \n[A-Z]\b)");
    if is_katex.is_match(&text) {
        for (broken, whole) in REPAIRS {
            text = crate::compile(broken).replace_all(&text, whole).into_owned();
        }
    }
    // A dash and a blank start an item of a list. To take them for a minus sign would widen a limit.
    let bullet = regex!(r"^\s*[-*•] +");
    let block = |line| Block { text: bullet.replace(line, "").into_owned(), is_verbatim: false };
    text.lines().map(block).collect()
}

/// Whether the line is the label of the button beside a sample.
pub fn is_button(line: &str) -> bool {
    ["", "Copy", "복사"].contains(&line.trim())
}

/// A sample's answer. In copied text nothing marks its end, so it runs up to the first line of
/// prose.
pub fn answer(blocks: &[Block]) -> Option<String> {
    let lines = blocks.iter().map(|block| &*block.text).skip_while(|line| is_button(line));
    let is_prose =
        |line: &str| regex!(r"[A-Za-z]{2}[,:]? [A-Za-z]|[a-z],? $|[^ -~]").is_match(line);
    let lines = lines.enumerate().take_while(|&(at, line)| at == 0 || !is_prose(line));
    tidy(lines.map(|(_, line)| line))
}
