//! A spec's text as lines of tokens: those of the input above `where`, and the rules below it.

use super::{
    Cursor, Parsed, pasted,
    tokens::{self, Context},
};
use crate::{characters::is_blank, error::Place};
use std::collections::VecDeque;

const MAX_LINE_BYTES: usize = 2000;
const TAB_WIDTH: usize = 8;

/// A line above `where` that is neither blank nor a comment.
pub struct SourceLine {
    pub indent: usize,
    pub cursor: Cursor,
}

#[derive(Default)]
pub struct Sections {
    pub layout: VecDeque<SourceLine>,
    pub has_where: bool,
    pub rules: Vec<Cursor>,
}

impl Sections {
    /// The lines from `first_added_line` on were added to the spec, so they do not count when its
    /// rules are tested for being a Markdown list.
    pub fn of(source: &str, first_added_line: Option<usize>) -> Parsed<Self> {
        let lines: Vec<&str> = source.split('\n').collect();
        let own_lines = first_added_line.unwrap_or(lines.len());
        let mut sections = Self::default();
        let mut is_dashed_list = false;
        for (line, &whole) in lines.iter().enumerate() {
            let mut origin = Place { line, start: 0, end: 0 };
            if whole.len() > MAX_LINE_BYTES {
                return origin
                    .refuse(format!("a line of a spec has at most {MAX_LINE_BYTES} bytes"));
            }
            let mut cursor = if sections.has_where {
                let text = pasted::without_bullet(whole, is_dashed_list && line < own_lines);
                origin.start = whole.len() - text.len();
                Cursor::new(tokens::cut(text, origin, Context::Rule)?, origin)
            } else {
                Cursor::new(tokens::cut(whole, origin, Context::Layout)?, origin)
            };
            if cursor.has(0, "where") && sections.has_where {
                return cursor
                    .place()
                    .refuse("a spec has one `where`, below all the lines of the input");
            }
            if cursor.eat("where") {
                cursor.eat(":");
                sections.has_where = true;
                is_dashed_list =
                    pasted::is_dashed_list(lines.get(line + 1..own_lines).unwrap_or(&[]));
            }
            if cursor.is_done() {
                continue;
            }
            if !sections.has_where {
                sections.layout.push_back(SourceLine { indent: indent(whole), cursor });
            } else if origin.start == 0 && cursor.has(0, "-") && !cursor.is_joined(1) {
                return cursor.place().refuse(
                    "this could be a bullet or a minus; drop the bullet, or the space after the minus",
                );
            } else {
                sections.rules.push(cursor.without_punctuation());
            }
        }
        Ok(sections)
    }
}

fn indent(line: &str) -> usize {
    line.chars().take_while(|&c| is_blank(c)).fold(0, |width, c| {
        if c == '\t' { (width + 1).next_multiple_of(TAB_WIDTH) } else { width + 1 }
    })
}
