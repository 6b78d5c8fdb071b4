//! The shape that a format block draws, as AtCoder's statements have it:
//!
//! ```text
//! N M                  N M
//! A_1 ... A_N          A[N]
//! u_1 v_1      ──►     repeat M: u v
//! ...
//! u_M v_M
//! ```

use super::{
    Item, Line, MOST_NAMES, Shape, Value,
    count::plus,
    formula::{self, Variable},
};
use crate::page::{
    Block, Page,
    notation::{self, LONGEST_SENTENCE},
};

/// The most lines of a format block that are read.
const MOST_LINES: usize = 60;
/// The most lines that one item of a repeated list may take.
const TALLEST_ROW: usize = 4;

/// One element of a line of a format block.
#[derive(Clone, PartialEq)]
enum Cell {
    /// Fixed text, such as the number that starts a kind of query.
    Word(String),
    Name(Variable),
    /// A *run* such as `A[1] ... A[N]`, by its first and its last name.
    Run(Variable, Variable),
    Dots,
}

type Row = Vec<Cell>;

/// The shapes that the format could mean, the likeliest first. A block does not always show whether
/// blanks stand between the characters of a row, and it may use two lines for one.
pub fn shapes(page: &Page) -> Vec<Shape> {
    let blocks = blocks(&page.input, page.is_copied);
    let Some((main, parts)) = blocks.split_first() else { return Vec::new() };
    let listed = queries_in_prose(page);
    let mut shapes = Vec::new();
    let mut drawn = self::blocks(&page.story, false);
    drawn.retain(|block| matches!(block[0][0], Cell::Word(_)));
    for parts in [parts, &drawn, &listed, &[]] {
        // Bit k says whether the k-th run is written with no blanks. The last bit serves the rest.
        for joined in [0, 0b111, 0b110, 0b001, 0b010, 0b100, 0b011, 0b101] {
            let mut builder = FormatBuilder { parts, joined, ..FormatBuilder::default() };
            if let Some(lines) = builder.whole(main) {
                shapes.push(Shape { lines, ..builder.shape });
            }
        }
    }
    shapes
}

/// The format blocks of a section: its groups of lines that show the input's layout and are not
/// prose.
fn blocks(section: &[Block], is_copied: bool) -> Vec<Vec<Row>> {
    let mut blocks = vec![Vec::new()];
    for block in section.iter().take(MOST_LINES) {
        for line in block.text.lines().filter(|it| !it.trim().is_empty()).take(MOST_LINES) {
            let line = notation::plain(line, false);
            let is_prose = regex!(r"(^| )[A-Za-z]{2,}[ :.,]+[A-Za-z]|[a-z][:.]$").is_match(&line);
            match row(&line).filter(|_| block.is_verbatim || (is_copied && !is_prose)) {
                Some(row) => blocks.last_mut().expect("one is there").push(row),
                None => blocks.push(Vec::new()),
            }
        }
    }
    blocks.retain(|block| !block.is_empty());
    blocks
}

/// Kinds of query that the text lists, as in "`1 x`: add x".
fn queries_in_prose(page: &Page) -> Vec<Vec<Row>> {
    let mut kinds: Vec<Vec<Row>> = Vec::new();
    for block in page.story.iter().chain(&page.input) {
        let text = notation::plain(&block.text, false);
        let form = regex!(
            r"^(?:[\w -]*: )?`?([\d+-](?: [A-Za-z][\w\[\]]{0,3})*)`? ?:|`(\d(?: [A-Za-z]\w{0,2})+)`"
        );
        if let Some(found) = form.captures(&text)
            && let Some(row) = row(&notation::plain(found.extract::<1>().1[0], false))
            && kinds.iter().all(|kind| kind[0][0] != row[0])
        {
            kinds.push(vec![row]);
        }
    }
    kinds
}

/// Parses one line of a format block.
fn row(line: &str) -> Option<Row> {
    if line.len() > LONGEST_SENTENCE {
        return None;
    }
    let mut cells: Row = Vec::new();
    let mut rest = line.trim_matches([' ', '\\']);
    while !rest.is_empty() {
        let cell;
        if let Some((name, after)) = Variable::parse(rest) {
            cell = Cell::Name(name);
            rest = after;
        } else {
            let token = regex!(r"^(\.\.+|:|\.$|`[^`]+`|-?\d+|[+?!-])").find(rest)?;
            rest = &rest[token.end()..];
            cell = match token.as_str() {
                dots if dots.starts_with(['.', ':']) => Cell::Dots,
                word => Cell::Word(word.trim_matches('`').to_owned()),
            };
        }
        let is_glued = !rest.is_empty() && !rest.starts_with(' ');
        rest = rest.trim_start();
        let name_before = |back: usize| match cells.len().checked_sub(back).map(|at| &cells[at]) {
            Some(Cell::Name(name) | Cell::Run(name, _)) => Some(name.clone()),
            _ => None,
        };
        match cell {
            Cell::Dots if cells.last() == Some(&Cell::Dots) => {}
            Cell::Name(last) if cells.last() == Some(&Cell::Dots) => {
                let mut first = name_before(2).filter(|it| it.is_like(&last))?;
                cells.pop();
                while let Some(Cell::Name(name) | Cell::Run(name, _)) = cells.last()
                    && name.is_like(&last)
                {
                    first = name.clone();
                    cells.pop();
                }
                cells.push(Cell::Run(first, last));
            }
            // A name of the same list extends the run before it, as in `A[1] ... A[N-1] A[N]`. A
            // name with no blank after it, as in `c[1]c[2]`, starts a run.
            Cell::Name(name) => match cells.last_mut() {
                Some(Cell::Run(_, last)) if last.is_like(&name) => *last = name,
                _ if is_glued && !name.indices.is_empty() => {
                    cells.push(Cell::Run(name.clone(), name))
                }
                _ => cells.push(Cell::Name(name)),
            },
            cell => cells.push(cell),
        }
    }
    if let [Cell::Name(first), _, _, .., Cell::Name(last)] = &cells[..]
        && cells.iter().all(|cell| matches!(cell, Cell::Name(name) if name.is_like(first)))
    {
        return Some(vec![Cell::Run(first.clone(), last.clone())]);
    }
    (!cells.is_empty()).then_some(cells)
}

/// Whether two rows differ in their subscripts alone.
fn are_alike(a: &Row, b: &Row) -> bool {
    a.len() == b.len()
        && a.iter().zip(b).all(|(a, b)| match (a.first(), b.first()) {
            (Some(a), Some(b)) => a.is_like(b),
            _ => a == b,
        })
}

impl Cell {
    fn first(&self) -> Option<&Variable> {
        match self {
            Self::Name(first) | Self::Run(first, _) => Some(first),
            _ => None,
        }
    }
}

#[derive(Default)]
struct FormatBuilder<'a> {
    shape: Shape,
    /// The blocks after the first, which say what a case or a query is.
    parts: &'a [Vec<Row>],
    /// A bit for each run, set if its items are the characters of one string.
    joined: u8,
    /// How many runs have been read.
    runs: u32,
    /// How many lists have been made, which gives each its id.
    lists_made: usize,
    /// The kind of query whose line is being read.
    query: Option<String>,
}

impl FormatBuilder<'_> {
    /// The lines of the whole input, from the first block. If that is one line which does not refer
    /// to the next block, the next block is a test case, and the last value is the number of cases.
    fn whole(&mut self, rows: &[Row]) -> Option<Vec<Line>> {
        let mut lines = self.lines(rows, &[])?;
        if rows.len() == 1 && !self.parts.is_empty() {
            let count = self.shape.values.last()?.name.clone();
            let lists = self.list_within(&[]);
            lines.push(Line::Repeat { count, has_counter: false, body: self.part(&lists)? });
        }
        Some(lines)
    }

    /// The lines for some rows of a block. A row of dots between like rows makes a `repeat`.
    fn lines(&mut self, rows: &[Row], lists: &[usize]) -> Option<Vec<Line>> {
        let Some(dots) = rows.iter().position(|row| row[..] == [Cell::Dots]) else {
            return self.listed_in_full(rows, lists);
        };
        let above = &rows[..dots];
        let below = &rows[dots + 1..];
        let all_alike = |a: &[Row], b: &[Row]| a.iter().zip(b).all(|(a, b)| are_alike(a, b));
        let height = (1..=TALLEST_ROW.min(above.len()).min(below.len()))
            .find(|&height| all_alike(&above[dots - height..], &below[..height]))?;
        let is_row = |rows: &&[Row]| all_alike(rows, &below[..height]);
        let start = dots - height * above.rchunks_exact(height).take_while(is_row).count();
        let end = height * below.chunks_exact(height).take_while(is_row).count();

        let mut lines = self.listed_in_full(&above[..start], lists)?;
        lines.push(self.repeat(&above[start..start + height], &below[end - height..end], lists)?);
        lines.extend(self.lines(&below[end..], lists)?);
        Some(lines)
    }

    /// Lines with no dots between them. Rows of a table, such as `c[1][1]c[1][2]`, still repeat.
    fn listed_in_full(&mut self, rows: &[Row], lists: &[usize]) -> Option<Vec<Line>> {
        let is_table = |a: &Row, b: &Row| matches!(a[..], [Cell::Run(..)]) && are_alike(a, b);
        let mut lines = Vec::new();
        for alike in rows.chunk_by(is_table) {
            lines.push(match alike {
                [row] => Line::Items(self.items(row, row, None, lists)?),
                _ => self.repeat(&alike[..1], &alike[alike.len() - 1..], lists)?,
            });
        }
        Some(lines)
    }

    /// A list, from the lines of its first row and of its last.
    fn repeat(&mut self, first: &[Row], last: &[Row], lists: &[usize]) -> Option<Line> {
        let mut names = first[0].iter().zip(&last[0]).filter_map(|(a, b)| a.first().zip(b.first()));
        let (from, to) =
            names.find_map(|(a, b)| a.indices.iter().zip(&b.indices).find(|(a, b)| a != b))?;
        let from: i32 = from.parse().ok()?;
        let count = plus(&self.count(to)?, 1 - i64::from(from));
        let lists = self.list_within(lists);
        let is_part =
            |name: &Variable| regex!("(?i)case|test|query|oper|^op$|event").is_match(&name.base);
        let body = match &first[0][..] {
            [Cell::Name(name)] if is_part(name) => self.part(&lists)?,
            _ => {
                let rows = first.iter().zip(last);
                let line =
                    |(a, b)| Some(Line::Items(self.items(a, b, Some(from.into()), &lists)?));
                rows.map(line).collect::<Option<_>>()?
            }
        };
        let mut items = body.iter().flat_map(|line| match line {
            Line::Items(items) => &items[..],
            _ => &[],
        });
        let has_counter = items
            .any(|item| matches!(item, Item::Array(_, count) if regex!(r"\bi\b").is_match(count)));
        if let [Line::Items(items)] = &body[..]
            && let [Item::Array(value, columns)] = &items[..]
            && self.shape.values[*value].first_indices.len() == 2
            && !has_counter
        {
            return Some(Line::Grid { value: *value, rows: count, columns: columns.clone() });
        }
        Some(Line::Repeat { count, has_counter, body })
    }

    /// What a line such as `case[1]` or `query[1]` stands for.
    fn part(&mut self, lists: &[usize]) -> Option<Vec<Line>> {
        let (first, later) = self.parts.split_first()?;
        if !matches!(first[0][0], Cell::Word(_)) {
            self.parts = later;
            return self.lines(first, lists);
        }
        let mut kinds = Vec::new();
        for row in std::mem::take(&mut self.parts).iter().flatten() {
            let Cell::Word(kind) = &row[0] else { return None };
            self.query = Some(kind.clone());
            kinds.push(Line::Items(self.items(row, row, None, lists)?));
        }
        self.query = None;
        Some(vec![Line::OneOf(kinds)])
    }

    /// The items of one line. If the line is repeated, `row_from` is the first row's index, and
    /// `last` is the same line in the last row. Otherwise `last` is `row`.
    fn items(
        &mut self,
        row: &Row,
        last: &Row,
        row_from: Option<i64>,
        lists: &[usize],
    ) -> Option<Vec<Item>> {
        if self.shape.values.len() + row.len() > MOST_NAMES {
            return None;
        }
        let mut items = Vec::new();
        for (cell, last_cell) in row.iter().zip(last) {
            let mut first_indices = Vec::from_iter(row_from);
            items.push(match cell {
                Cell::Dots => return None,
                Cell::Word(word) => Item::Word(word.clone()),
                Cell::Name(name) if row_from.is_some() && name.indices.len() == 1 => {
                    Item::Value(self.declare(Value::new(&name.base, &first_indices, lists)))
                }
                Cell::Name(name) => {
                    let mut name = name.clone();
                    // In a query, `x[i]` is the `x` of the i-th query. In a row, `A[1][2]` is the
                    // second column.
                    name.indices.retain(|index| lists.is_empty() || index != "i");
                    if row_from.is_some() && !name.indices.is_empty() {
                        name.indices[0] = "i".to_owned();
                    }
                    Item::Value(self.declare(Value::new(&name.to_string(), &[], lists)))
                }
                Cell::Run(from, to) => {
                    let (from, first_count) = self.run(from, to)?;
                    let last_count = match last_cell {
                        Cell::Run(from, to) => self.run(from, to).map(|(_, count)| count),
                        _ => Some("1".to_owned()),
                    };
                    // Rows whose lengths differ are a triangle, which shrinks or grows by one a
                    // row.
                    let count = match last_count {
                        Some(last_count) if last_count != first_count && last_count == "1" => {
                            format!("{}-i", plus(&first_count, 1))
                        }
                        Some(last_count) if last_count != first_count => {
                            plus("i", first_count.parse::<i32>().ok()? as i64 - 1)
                        }
                        _ => first_count,
                    };
                    first_indices.push(from);
                    let is_joined = self.joined >> self.runs.min(2) & 1 == 1;
                    self.runs += 1;
                    if is_joined {
                        let mut text =
                            Value::new(&to.base, &first_indices[..first_indices.len() - 1], lists);
                        text.length = Some(count);
                        text.is_text = true;
                        Item::Value(self.declare(text))
                    } else {
                        let lists = self.list_within(lists);
                        Item::Array(
                            self.declare(Value::new(&to.base, &first_indices, &lists)),
                            count,
                        )
                    }
                }
            });
        }
        Some(items)
    }

    /// The first index of a run, and its count.
    fn run(&self, from: &Variable, to: &Variable) -> Option<(i64, String)> {
        let mut indices = from.indices.iter().zip(&to.indices);
        let (from, to) = indices.rfind(|(a, b)| a != b)?;
        let from = i64::from(from.parse::<i32>().ok()?);
        Some((from, plus(&self.count(to)?, 1 - from)))
    }

    /// A subscript as a count. `C[1]` in it is the `C` of the row at hand.
    fn count(&self, subscript: &str) -> Option<String> {
        let in_row = regex!(r"\[[^\]]*\]").replace_all(subscript, "[i]");
        let count = |text: &str| formula::count(text, &self.shape, self.query.as_deref());
        count(subscript).filter(|it| !it.contains('[')).or_else(|| count(&in_row))
    }

    fn declare(&mut self, value: Value) -> usize {
        self.shape.declare(Value { query: self.query.clone(), ..value })
    }

    /// `lists`, and a new list inside them.
    fn list_within(&mut self, lists: &[usize]) -> Vec<usize> {
        self.lists_made += 1;
        [lists, &[self.lists_made]].concat()
    }
}
