//! Guesses at the lists in an input, and at the numbers that announce their lengths.
//!
//! Two things rest on these guesses: the shape that is written for a problem of which only samples
//! are known, and the shrinking of an input that has no spec.

mod text;

use std::{collections::BTreeSet, ops::Range};

pub use text::{Text, WIDEST_RECORD};

/// Counts are looked for in this many lines. Later ones come into view as the input shrinks.
const MOST_HEADERS: usize = 24;
/// The most places that are kept for one count. They are looked for in as many tables below it.
const MOST_PLACES: usize = 6;

/// A list of items in an input. It may have several places, as two arrays of one length do, and an
/// item is then removed from all of them together.
pub struct List {
    /// The token that gives the number of items, if there is one.
    pub count: Option<usize>,
    /// The number of items.
    pub len: usize,
    /// Where the items stand.
    pub places: Vec<Place>,
}

/// Where the items of a list stand in an input.
#[derive(Clone, PartialEq, Eq)]
pub enum Place {
    /// `each` lines to an item.
    Lines {
        /// All the lines of the list.
        lines: Range<usize>,
        /// The height of an item.
        each: usize,
    },
    /// Items of uneven height: the first line of each, and then the line after the last.
    Cases(Vec<usize>),
    /// `each` tokens to an item, in every one of these lines, after the first `skip`.
    Columns {
        /// The lines that hold the list.
        lines: Range<usize>,
        /// How many tokens stand before the list.
        skip: usize,
        /// The width of an item.
        each: usize,
    },
    /// The characters of every one of these tokens.
    Chars(Vec<usize>),
}

impl Place {
    /// The number of items here. It may be one less than its list's, as a tree has one edge less
    /// than it has vertices.
    pub fn len(&self, text: &Text) -> usize {
        match self {
            Self::Lines { lines, each } => lines.len() / each,
            Self::Cases(starts) => starts.len() - 1,
            Self::Columns { lines, skip, each } => (text.line(lines.start).len() - skip) / each,
            Self::Chars(tokens) => text.token(tokens[0]).chars().count(),
        }
    }

    /// The byte ranges to delete from the input in order to remove those items.
    pub fn bytes(&self, text: &Text, items: Range<usize>) -> Vec<Range<usize>> {
        let Range { start, end } = items;
        let whole_lines = |from, to| Vec::from([text.line_start(from)..text.line_start(to); 1]);
        match self {
            Self::Lines { lines, each } => {
                whole_lines(lines.start + start * each, lines.start + end * each)
            }
            Self::Cases(starts) => whole_lines(starts[start], starts[end]),
            Self::Columns { lines, skip, each } => {
                let in_line = |line| {
                    let line = text.line(line);
                    let [first, after] = [start, end].map(|item| line.start + skip + item * each);
                    // The blank before the items is deleted too, or else the blank after them.
                    if first > line.start {
                        text.bytes(first - 1).end..text.bytes(after - 1).end
                    } else if after < line.end {
                        text.bytes(first).start..text.bytes(after).start
                    } else {
                        text.bytes(first).start..text.bytes(after - 1).end
                    }
                };
                lines.clone().map(in_line).collect()
            }
            Self::Chars(tokens) => tokens.iter().map(|&it| chars(text, it, start..end)).collect(),
        }
    }

    /// Whether the two places read the same text in ways that exclude each other. Rows and columns
    /// do not, since one count gives both in a square grid.
    fn clashes(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Lines { lines: a, .. }, Self::Lines { lines: b, .. }) => {
                a.start < b.end && b.start < a.end
            }
            (Self::Cases(_), _) | (_, Self::Cases(_)) => true,
            _ => false,
        }
    }
}

/// The bytes of some characters of a token.
pub fn chars(text: &Text, token: usize, chars: Range<usize>) -> Range<usize> {
    let word = text.token(token);
    let start = text.bytes(token).start;
    let at = |index| start + word.char_indices().nth(index).map_or(word.len(), |(at, _)| at);
    at(chars.start)..at(chars.end)
}

/// The lists that a number announces, and cases that run to the end of the input or to a last line.
pub fn announced(text: &Text) -> Vec<List> {
    let mut lists = Vec::new();
    for end in [text.height(), text.height().saturating_sub(1)] {
        for starts in splits_into_cases(text, 0..end).filter(|starts| starts.len() > 2).take(2) {
            lists.push(List {
                count: None,
                len: starts.len() - 1,
                places: vec![Place::Cases(starts)],
            });
        }
    }
    // A count may stand where the lines change shape, and where an announced list ends.
    let edges = text.tables.iter().take(MOST_HEADERS).flat_map(|it| [it.start, it.end - 1]);
    let mut headers: BTreeSet<usize> = edges.chain([1]).collect();
    for _ in 0..MOST_HEADERS {
        let Some(line) = headers.pop_first().filter(|&line| line < text.height()) else { break };
        let tokens = text.line(line);
        let most = if tokens.len() <= WIDEST_RECORD { WIDEST_RECORD } else { 2 };
        for count in tokens.take(most) {
            let Some(len) = text.count(count).filter(|&len| len > 0) else { continue };
            let mut places = places(text, count, len);
            places.truncate(MOST_PLACES);
            places.extend(even_cases(text, count, len));
            for place in &places {
                if let Place::Lines { lines, .. } = place {
                    headers.insert(lines.end);
                }
            }
            lists.extend(choices(&places).map(|places| List { count: Some(count), len, places }));
        }
    }
    lists
}

/// The lists with no count in one table: its columns, and the characters of its tokens if those are
/// equally long.
pub fn unannounced(text: &Text, table: Range<usize>) -> Vec<List> {
    let mut places = vec![Place::Columns { lines: table.clone(), skip: 0, each: 1 }];
    let tokens = text.tokens_of(table.clone());
    let width = |token| text.token(token).chars().count();
    if tokens.len() > 1 && tokens.clone().all(|token| width(token) == width(tokens.start)) {
        places.push(Place::Chars(tokens.collect()));
    }
    let list = |place: Place| List { count: None, len: place.len(text), places: vec![place] };
    places.into_iter().map(list).filter(|list| list.len > 1).collect()
}

/// The sets of places that one list could have: as many as do not clash, each alone, and each pair.
fn choices(places: &[Place]) -> impl Iterator<Item = Vec<Place>> {
    let mut all: Vec<Place> = Vec::new();
    for place in places {
        if !all.iter().any(|chosen| chosen.clashes(place)) {
            all.push(place.clone());
        }
    }
    let alone = places.iter().map(|place| vec![place.clone()]);
    let pairs = places.iter().enumerate().flat_map(|(index, a)| {
        places[..index].iter().filter(|b| !a.clashes(b)).map(|b| vec![b.clone(), a.clone()])
    });
    (all.len() > 2).then_some(all).into_iter().chain(alone).chain(pairs)
}

/// Where `len` things, announced by the token `count`, could be. The likeliest come first.
pub(crate) fn places(text: &Text, count: usize, len: usize) -> Vec<Place> {
    let header = text.line_of(count);
    let own = text.line(header);
    let below = header + 1;
    let tables: Vec<_> = text.tables_from(below).take(MOST_PLACES).collect();
    let mut places = Vec::new();

    // `3 10 20 30` and `3 abc`.
    if count + 1 + len <= own.end && own.end - (count + 1 + len) <= 1 {
        let skip = count + 1 - own.start;
        places.push(Place::Columns { lines: header..below, skip, each: 1 });
    } else if count + 1 < own.end && len > 1 && text.token(own.end - 1).chars().count() == len {
        places.push(Place::Chars(vec![own.end - 1]));
    }
    for len in [len, len - 1].into_iter().filter(|&len| len > 0) {
        for table in &tables {
            let width = text.line(table.start).len();
            if width == len || width == 2 * len && table.len() == 1 {
                places.push(Place::Columns { lines: table.clone(), skip: 0, each: width / len });
            }
            let last_tokens = table.clone().filter_map(|line| text.line(line).next_back());
            let fits = |&token: &usize| text.token(token).chars().count() == len;
            let words: Vec<_> = last_tokens.filter(fits).collect();
            if width <= 2 && len > 1 && 2 * words.len() >= table.len() {
                places.push(Place::Chars(words));
            }
        }
        for start in starts(text, &tables, own.clone(), len) {
            let is_even = text.tables_from(start).next().is_some_and(|it| it.len() >= len);
            let end = start + len;
            if end <= text.height() && (is_even || start == below || end == text.height()) {
                places.push(Place::Lines { lines: start..end, each: 1 });
            }
        }
    }
    let rest = below..text.height();
    if len > 1 && rest.len() > len {
        let cases = splits_into_cases(text, rest.clone()).find(|starts| starts.len() == len + 1);
        let cases = cases.or_else(|| paragraphs(text, rest.clone(), len));
        places.splice(0..0, cases.map(Place::Cases));
    }
    places
}

/// All the lines below the token `count`, cut into `len` items of one height.
pub(crate) fn even_cases(text: &Text, count: usize, len: usize) -> Option<Place> {
    let rest = text.line_of(count) + 1..text.height();
    let is_even = len > 1 && rest.len() > len && rest.len().is_multiple_of(len);
    is_even.then(|| Place::Lines { each: rest.len() / len, lines: rest })
}

/// The lines at which `len` lines could start: under the header, at a table, after the lines that
/// another number of the header announces, or so as to end the input.
fn starts(text: &Text, tables: &[Range<usize>], header: Range<usize>, len: usize) -> Vec<usize> {
    let Some(below) = tables.first().map(|table| table.start) else { return Vec::new() };
    let others = header.take(WIDEST_RECORD).filter_map(|token| text.count(token));
    let whole_tables = tables.iter().filter(|it| it.len() == len).map(|it| it.start);
    let long_tables = tables.iter().filter(|it| len > 1 && it.len() > len).map(|it| it.start);
    let mut starts: Vec<usize> = whole_tables.chain([below]).chain(long_tables).collect();
    starts.extend(text.height().checked_sub(len));
    starts.extend(others.filter(|&other| other != len).map(|other| below + other));
    let mut seen = BTreeSet::new();
    starts.retain(|&start| (below..text.height()).contains(&start) && seen.insert(start));
    starts
}

/// The lines cut into `count` cases that each start with a blank line, or each end with one.
fn paragraphs(text: &Text, lines: Range<usize>, count: usize) -> Option<Vec<usize>> {
    let blanks: Vec<usize> = lines.clone().filter(|&line| text.line(line).is_empty()).collect();
    if blanks.len() != count {
        None
    } else if blanks[0] == lines.start {
        Some(blanks.into_iter().chain([lines.end]).collect())
    } else {
        Some([lines.start].into_iter().chain(blanks.iter().map(|blank| blank + 1)).collect())
    }
}

/// The ways to cut the lines exactly into test cases, each as the lines at which its cases start.
///
/// The height of a case, with its first line, is taken to be `fixed` plus the sum of some numbers
/// on that line. The bits of `summed` say which numbers.
fn splits_into_cases(text: &Text, lines: Range<usize>) -> impl Iterator<Item = Vec<usize>> {
    let width = if lines.is_empty() { 0 } else { text.line(lines.start).len() };
    let sums = if (1..=WIDEST_RECORD).contains(&width) { 1_usize << width.min(4) } else { 0 };
    let rules = (1..sums).flat_map(|summed| [1, 0, 2, 3, 4].map(|fixed| (summed, fixed)));
    let even = (2..=4).map(|fixed| (0, fixed)).filter(move |_| sums > 0);
    rules.chain(even).filter_map(move |(summed, fixed)| {
        let mut starts = vec![lines.start];
        let mut at = lines.start;
        while at < lines.end {
            let header = text.line(at);
            if header.len() != width {
                return None;
            }
            let summed = header.enumerate().filter(|(index, _)| summed >> index & 1 == 1);
            let height = fixed + summed.map(|(_, it)| text.count(it)).sum::<Option<usize>>()?;
            if height == 0 {
                return None;
            }
            at += height;
            starts.push(at);
        }
        (at == lines.end).then_some(starts)
    })
}
