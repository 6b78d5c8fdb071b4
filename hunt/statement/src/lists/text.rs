//! An input cut into lines and tokens.

use std::ops::Range;

/// A line with more tokens than this is an array, not a record of a few fields.
pub const WIDEST_RECORD: usize = 6;

/// An input with an index of its lines and tokens, which are known by their numbers, from 0.
pub struct Text<'a> {
    /// The whole input.
    pub input: &'a str,
    tokens: Vec<Range<u32>>,
    /// The first byte and the first token of each line, and then of the end.
    lines: Vec<(usize, usize)>,
    /// The *tables*: runs of lines that have equally many tokens, and all start with a number or
    /// all with a word.
    pub tables: Vec<Range<usize>>,
}

impl<'a> Text<'a> {
    /// Cuts an input of less than 4 GiB.
    pub fn new(input: &'a str) -> Self {
        let offset = |part: &str| part.as_ptr().addr() - input.as_ptr().addr();
        let mut text = Self { input, tokens: Vec::new(), lines: Vec::new(), tables: Vec::new() };
        for line in input.split_inclusive('\n') {
            text.lines.push((offset(line), text.tokens.len()));
            let range = |token: &str| offset(token) as u32..(offset(token) + token.len()) as u32;
            text.tokens.extend(line.split_ascii_whitespace().map(range));
        }
        text.lines.push((input.len(), text.tokens.len()));

        let mut previous = None;
        for line in 0..text.height() {
            let is_word =
                |first| text.token(first).starts_with(|c: char| !c.is_ascii_digit() && c != '-');
            let shape = Some((text.line(line).len(), text.line(line).next().is_some_and(is_word)));
            match text.tables.last_mut() {
                Some(table) if shape == previous => table.end += 1,
                _ => text.tables.push(line..line + 1),
            }
            previous = shape;
        }
        text
    }

    /// The number of lines.
    pub fn height(&self) -> usize {
        self.lines.len() - 1
    }

    /// The tokens of a line.
    pub fn line(&self, line: usize) -> Range<usize> {
        self.tokens_of(line..line + 1)
    }

    /// The tokens of some lines.
    pub fn tokens_of(&self, lines: Range<usize>) -> Range<usize> {
        self.lines[lines.start].1..self.lines[lines.end].1
    }

    /// The line that holds a token.
    pub fn line_of(&self, token: usize) -> usize {
        self.lines.partition_point(|line| line.1 <= token) - 1
    }

    /// The first byte of a line.
    pub fn line_start(&self, line: usize) -> usize {
        self.lines[line].0
    }

    /// The tables from this line on, the first of them cut to start there.
    pub fn tables_from(&self, line: usize) -> impl Iterator<Item = Range<usize>> {
        let first = self.tables.partition_point(|table| table.end <= line);
        self.tables[first..].iter().map(move |table| table.start.max(line)..table.end)
    }

    /// Where a token stands in the input.
    pub fn bytes(&self, token: usize) -> Range<usize> {
        self.tokens[token].start as usize..self.tokens[token].end as usize
    }

    /// The text of a token.
    pub fn token(&self, token: usize) -> &'a str {
        &self.input[self.bytes(token)]
    }

    /// The token's value, if it is a whole number with no zero or plus in front.
    pub fn number(&self, token: usize) -> Option<i128> {
        let token = self.token(token);
        let is_plain = token == "0" || !token.trim_start_matches('-').starts_with(['0', '+']);
        if is_plain && token.len() <= 20 { token.parse().ok() } else { None }
    }

    /// The token's value, if it could be the length of a list.
    pub fn count(&self, token: usize) -> Option<usize> {
        usize::try_from(self.number(token)?).ok().filter(|&count| count <= u32::MAX as usize)
    }

    /// Tokens that are likely to be of one kind, from this line on: a column of records, or an array.
    pub fn fields_from(&self, line: usize) -> impl Iterator<Item = Vec<usize>> {
        self.tables_from(line).flat_map(|table| {
            let width = self.line(table.start).len();
            let tokens = self.tokens_of(table.clone());
            let columns = if table.len() > 1 && width <= WIDEST_RECORD { width } else { 1 };
            (0..columns).map(move |column| tokens.clone().skip(column).step_by(columns).collect())
        })
    }
}
