//! The shape that the samples show, for a statement that draws none.
//!
//! [`lists`] says where the items of each count could stand in one sample. A list is taken if it
//! could stand next in all of them, and is given up if the rest then fits no shape.

use std::{cell::Cell, ops::Range};

use super::{Item, Line, Shape, Value, ValueId, count::plus, formula::Variable};
use crate::lists::{self, Place, Text, WIDEST_RECORD};

/// The most values of a guessed shape. No real format has more, so a longer line must be a list.
const MOST_VALUES: usize = 24;
/// The search gives up after this many guesses.
const MOST_GUESSES: usize = 4000;

/// The shape with the fewest values that fits all the inputs. Its values take `names`, in order, as
/// far as those fit.
pub fn shape(inputs: &[&str], names: &[Variable]) -> Option<Shape> {
    let texts: Vec<Text> = inputs.iter().map(|input| Text::new(input.trim())).collect();
    let guesses = Cell::new(0);
    let with_at_most = |most_values| {
        let search =
            ShapeSearch { texts: &texts, guesses: &guesses, most_values, lists: Vec::new() };
        search.run(Shape::default(), names).filter(|shape| !shape.lines.is_empty())
    };
    (1..=MOST_VALUES).find_map(with_at_most)
}

/// The search over the samples, or over the cases in them.
struct ShapeSearch<'a> {
    texts: &'a [Text<'a>],
    guesses: &'a Cell<usize>,
    most_values: usize,
    /// The lists around these texts, as in [`Value::lists`]. It is empty unless they are test
    /// cases.
    lists: Vec<usize>,
}

/// A shape for the first lines of every text.
#[derive(Clone)]
struct Guess<'a> {
    shape: Shape,
    /// The statement's names that no value has taken yet.
    names: &'a [Variable],
    /// The next line of each text.
    next: Vec<usize>,
    counts: Vec<Count>,
}

/// A value that could announce a list.
#[derive(Clone)]
struct Count {
    name: String,
    /// Its token in each text.
    tokens: Vec<usize>,
    /// How many items that announces in each text.
    lens: Vec<usize>,
    /// Whether this is the value minus one, as for the edges of a tree.
    is_one_less: bool,
    /// Whether it is the length of some list already.
    is_used: bool,
}

impl ShapeSearch<'_> {
    fn run(&self, shape: Shape, names: &[Variable]) -> Option<Shape> {
        self.complete(Guess { shape, names, next: vec![0; self.texts.len()], counts: Vec::new() })
    }

    /// Extends the guess, by backtracking, until it covers every text.
    fn complete(&self, guess: Guess) -> Option<Shape> {
        if self.guesses.replace(self.guesses.get() + 1) > MOST_GUESSES
            || guess.shape.values.len() > self.most_values
        {
            return None;
        }
        if self.texts.iter().zip(&guess.next).all(|(text, &next)| next == text.height()) {
            return Some(guess.shape);
        }
        // `N` is tried before `N-1`, and among those an unused count before a used one.
        let mut order: Vec<usize> = (0..guess.counts.len()).collect();
        order.sort_by_key(|&at| (guess.counts[at].is_one_less, guess.counts[at].is_used));
        let with_count = |step: fn(&Self, Guess, &Count) -> Option<Shape>| {
            order.iter().find_map(|&at| {
                let mut guess = guess.clone();
                guess.counts[at].is_used = true;
                let count = guess.counts[at].clone();
                step(self, guess, &count)
            })
        };
        with_count(Self::rows)
            .or_else(|| with_count(Self::array))
            .or_else(|| with_count(Self::cases))
            .or_else(|| self.record(guess.clone()))
    }

    /// For each text, the first answer that `pick` gives for a place of the count's items. `pick`
    /// gets the text, its next line, the number of items, and each place in turn, and at last no
    /// place.
    fn in_each<T>(
        &self,
        guess: &Guess,
        count: &Count,
        pick: impl Fn(&Text, usize, usize, Option<&Place>) -> Option<T>,
    ) -> Option<Vec<T>> {
        let in_one = |(at, text): (usize, &Text)| {
            let token = count.tokens[at];
            let len = count.lens[at];
            let next = guess.next[at];
            let announced = text.count(token)?;
            let mut places = Vec::new();
            if len > 0 {
                places = lists::places(text, token, announced);
                places.extend(lists::even_cases(text, token, announced));
            }
            places.iter().map(Some).chain([None]).find_map(|place| pick(text, next, len, place))
        };
        self.texts.iter().enumerate().map(in_one).collect()
    }

    /// One line of as many values as the count says.
    fn array(&self, mut guess: Guess, count: &Count) -> Option<Shape> {
        guess.next = self.in_each(&guess, count, |text, next, len, place| match place {
            Some(place @ Place::Columns { lines, skip: 0, each: 1 }) => {
                (lines.contains(&next) && place.len(text) == len).then_some(next + 1)
            }
            None if len == 0 => Some(next),
            _ => None,
        })?;
        if count.lens.iter().all(|&len| len < 2) {
            return None;
        }
        let lists = self.list_within(&guess);
        let value = guess.declare("a", &[1], &lists);
        guess.shape.lines.push(Line::Items(vec![Item::Array(value, count.name.clone())]));
        self.complete(guess)
    }

    /// As many lines as the count says, all of one form.
    fn rows(&self, mut guess: Guess, count: &Count) -> Option<Shape> {
        let spans: Vec<Range<usize>> =
            self.in_each(&guess, count, |_, next, len, place| match place {
                Some(Place::Lines { lines, each: 1 }) if *lines == (next..next + len) => {
                    Some(lines.clone())
                }
                None if len == 0 => Some(next..next),
                _ => None,
            })?;
        // Each row's tokens, with the number of its text.
        let mut rows: Vec<(usize, Vec<&str>)> = Vec::new();
        for (at, (text, span)) in self.texts.iter().zip(&spans).enumerate() {
            rows.extend(
                span.clone().map(|line| (at, text.line(line).map(|it| text.token(it)).collect())),
            );
        }
        let width = rows.first().filter(|_| rows.iter().all(|(_, row)| !row.is_empty()))?.1.len();
        let is_even = rows.iter().all(|(_, row)| row.len() == width);
        let measured = |size: &dyn Fn(&[&str]) -> usize| {
            let fits = |it: &&Count| rows.iter().all(|(at, row)| size(row) == it.lens[*at]);
            let whole = guess.counts.iter().filter(|it| !it.is_one_less);
            whole.filter(fits).min_by_key(|it| it.is_used).map(|it| it.name.clone())
        };
        let columns = measured(&|row| row.len());
        let length = measured(&|row| row[0].chars().count());
        let is_named_grid = guess.names.first().is_some_and(|it| it.indices.len() == 2);
        let lists = self.list_within(&guess);
        let inner = [&lists[..], &[0]].concat();
        let body = if let Some(columns) = columns.filter(|_| !is_even || width > 3 || is_named_grid)
        {
            let value = guess.declare("G", &[1, 1], &inner);
            Line::Grid { value, rows: count.name.clone(), columns }
        } else if is_even && width <= WIDEST_RECORD {
            let values: Vec<ValueId> =
                (0..width).map(|_| guess.declare("x", &[1], &lists)).collect();
            if length.is_some() && width == 1 && rows.iter().any(|(_, row)| row[0].len() > 1) {
                guess.shape.values[values[0]].length = length;
                guess.shape.values[values[0]].is_text = true;
            }
            Line::Items(values.into_iter().map(Item::Value).collect())
        } else if rows.iter().all(|(_, row)| row[0].parse() == Ok(row.len() - 1)) {
            let count = guess.declare("k", &[1], &lists);
            let array = guess.declare("a", &[1, 1], &inner);
            Line::Items(vec![
                Item::Value(count),
                Item::Array(array, guess.shape.values[count].name.clone()),
            ])
        } else {
            guess.queries(&rows, &lists)?
        };
        guess.shape.lines.push(match body {
            Line::Grid { .. } => body,
            _ => Line::Repeat { count: count.name.clone(), has_counter: false, body: vec![body] },
        });
        guess.next = spans.iter().map(|span| span.end).collect();
        self.complete(guess)
    }

    /// The rest of each text, as cases of several lines.
    fn cases(&self, mut guess: Guess, count: &Count) -> Option<Shape> {
        let starts = self.in_each(&guess, count, |text, next, len, place| {
            let starts = match place {
                Some(Place::Cases(starts)) => starts.clone(),
                Some(Place::Lines { lines, each }) => {
                    (lines.start..=lines.end).step_by(*each).collect()
                }
                None => vec![next, text.height()],
                _ => return None,
            };
            (starts.len() == len + 1 && starts[0] == next && starts[len] == text.height())
                .then_some(starts)
        })?;
        if !self.lists.is_empty() || count.lens.iter().all(|&len| len < 2) {
            return None;
        }
        let mut cases = Vec::new();
        for (text, starts) in self.texts.iter().zip(starts) {
            let case =
                |ends: &[usize]| &text.input[text.line_start(ends[0])..text.line_start(ends[1])];
            cases.extend(starts.windows(2).map(|ends| Text::new(case(ends).trim())));
        }
        let search = ShapeSearch { texts: &cases, lists: self.list_within(&guess), ..*self };
        let mut lines = std::mem::take(&mut guess.shape.lines);
        let shape = search.run(guess.shape, guess.names)?;
        lines.push(Line::Repeat {
            count: count.name.clone(),
            has_counter: false,
            body: shape.lines,
        });
        Some(Shape { lines, ..shape })
    }

    /// One line with the same number of values in each text.
    fn record(&self, mut guess: Guess) -> Option<Shape> {
        let line = |(text, &next): (&Text, &usize)| (next < text.height()).then(|| text.line(next));
        let lines: Vec<Range<usize>> =
            self.texts.iter().zip(&guess.next).map(line).collect::<Option<_>>()?;
        if lines.iter().any(|line| line.len() != lines[0].len()) || lines[0].len() > MOST_VALUES {
            return None;
        }
        let mut items = Vec::new();
        for column in 0..lines[0].len() {
            let tokens: Vec<usize> = lines.iter().map(|line| line.start + column).collect();
            let cells = || self.texts.iter().zip(&tokens);
            let lens: Option<Vec<usize>> =
                cells().map(|(text, &token)| text.count(token)).collect();
            let lengths: Vec<usize> =
                cells().map(|(text, &token)| text.token(token).chars().count()).collect();
            let length = guess
                .counts
                .iter()
                .find(|it| it.lens == lengths && lengths.iter().any(|&it| it > 2));
            let length = length.filter(|it| !it.is_one_less).map(|it| it.name.clone());
            let is_word = cells().any(|(text, &token)| text.number(token).is_none());
            let id = guess.declare(
                if is_word || length.is_some() { "S" } else { "N" },
                &[],
                &self.lists,
            );
            let value = &mut guess.shape.values[id];
            if length.is_some() {
                value.length = length;
                value.is_text = true;
            } else if let Some(lens) = lens {
                let count = Count {
                    name: value.name.clone(),
                    tokens,
                    lens,
                    is_one_less: false,
                    is_used: false,
                };
                let fewer = count.lens.iter().map(|len| len.checked_sub(1)).collect::<Option<_>>();
                let fewer = fewer.map(|lens| Count {
                    name: plus(&count.name, -1),
                    lens,
                    is_one_less: true,
                    ..count.clone()
                });
                guess.counts.extend([count].into_iter().chain(fewer));
            }
            items.push(Item::Value(id));
        }
        if !items.is_empty() {
            guess.shape.lines.push(Line::Items(items));
        }
        guess.next.iter_mut().for_each(|next| *next += 1);
        self.complete(guess)
    }

    fn list_within(&self, guess: &Guess) -> Vec<usize> {
        [&self.lists[..], &[guess.shape.values.len()]].concat()
    }
}

impl Guess<'_> {
    /// A value with the statement's next name, or else with the first free letter from `usual` on.
    fn declare(&mut self, usual: &str, first_indices: &[i64], lists: &[usize]) -> ValueId {
        let stated = self.names.first().filter(|name| name.indices.len() <= first_indices.len());
        let written = if let Some(name) = stated {
            self.names = &self.names[1..];
            name.base.clone()
        } else {
            let letters = ["NMKLPQR", "STUV", "GHJ", "abcde", "xyzwvu"];
            let letters = letters.into_iter().find(|it| it.starts_with(usual)).unwrap_or(usual);
            let is_free = |letter: &String| {
                self.shape.values.iter().all(|it| it.written != *letter)
                    && self.names.iter().all(|it| it.base != *letter)
            };
            letters.chars().map(String::from).find(is_free).unwrap_or(usual.to_owned())
        };
        self.shape.declare(Value::new(&written, first_indices, lists))
    }

    /// Rows whose first token decides their width.
    fn queries(&mut self, rows: &[(usize, Vec<&str>)], lists: &[usize]) -> Option<Line> {
        let mut kinds: Vec<(&str, usize)> =
            rows.iter().map(|(_, row)| (row[0], row.len())).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let is_decided = kinds.windows(2).all(|pair| pair[0].0 != pair[1].0);
        let is_word = |kind: &str| regex!(r"^([A-Za-z_]+|\d|[+?!-])$").is_match(kind);
        if !is_decided || kinds.iter().any(|&(kind, width)| !is_word(kind) || width > WIDEST_RECORD)
        {
            return None;
        }
        // The order in which a statement names these values says nothing of their places.
        self.names = &[];
        let mut lines = Vec::new();
        for (kind, width) in kinds {
            let values = (1..width).map(|_| Item::Value(self.declare("x", &[1], lists)));
            lines.push(Line::Items(
                [Item::Word(kind.to_owned())].into_iter().chain(values).collect(),
            ));
        }
        Some(Line::OneOf(lines))
    }
}
