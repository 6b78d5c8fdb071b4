//! Reads the samples by a shape, to see whether it fits and what each value looks like.

use std::collections::HashMap;

use super::{Item, Line, Shape, ValueId, count::evaluate};

impl Shape {
    /// The shape with what the samples have for each value, if it fits them all.
    pub fn observed(mut self, inputs: &[&str]) -> Option<Self> {
        let lines = self.lines.clone();
        for input in inputs {
            let mut rest: Vec<&str> = input.lines().filter(|it| !it.trim().is_empty()).collect();
            rest.reverse();
            let mut reader = SampleReader { shape: &mut self, rest, numbers: HashMap::new() };
            reader.lines(&lines)?;
            if !reader.rest.is_empty() {
                return None;
            }
        }
        let is_number = |it: &String| {
            regex!(r"^-?(0|[1-9]\d*)\.\d+$").is_match(it)
                || it.parse::<i64>().is_ok_and(|number| number.to_string() == *it)
        };
        for value in &mut self.values {
            value.is_text |= !value.seen.iter().all(is_number);
        }
        self.find_edge();
        Some(self)
    }
}

struct SampleReader<'a> {
    shape: &'a mut Shape,
    /// The lines that are left, the next one last.
    rest: Vec<&'a str>,
    /// The latest number that was read for each name, from which counts are evaluated.
    numbers: HashMap<String, i64>,
}

impl SampleReader<'_> {
    fn lines(&mut self, lines: &[Line]) -> Option<()> {
        lines.iter().try_for_each(|line| self.line(line))
    }

    fn line(&mut self, line: &Line) -> Option<()> {
        match line {
            Line::Items(items) => self.items(items),
            Line::Repeat { count, body, has_counter } => {
                // Each row takes a line, except that the last row of a triangle may be empty.
                let count =
                    evaluate(count, &self.numbers).filter(|&it| it <= self.rest.len() + 1)?;
                (1..=count as i64).try_for_each(|row| {
                    if *has_counter {
                        self.numbers.insert("i".to_owned(), row);
                    }
                    self.lines(body)
                })
            }
            Line::OneOf(kinds) => {
                let first = self.rest.last()?.split_whitespace().next()?;
                self.line(kinds.iter().find(|kind| match kind {
                    Line::Items(items) => {
                        matches!(&items[..], [Item::Word(word), ..] if word == first)
                    }
                    _ => false,
                })?)
            }
            Line::Grid { value, rows, columns } => {
                let body = vec![Line::Items(vec![Item::Array(*value, columns.clone())])];
                self.line(&Line::Repeat { count: rows.clone(), has_counter: false, body })
            }
            Line::Call(_) => None,
        }
    }

    fn items(&mut self, items: &[Item]) -> Option<()> {
        let is_empty = |item: &Item| match item {
            Item::Array(_, count) => evaluate(count, &self.numbers) == Some(0),
            _ => false,
        };
        if items.iter().all(is_empty) {
            return Some(());
        }
        let mut tokens = self.rest.pop()?.split_whitespace();
        for item in items {
            match item {
                Item::Word(word) => drop(tokens.next().filter(|token| token == word)?),
                Item::Value(id) => self.record_token(*id, tokens.next()?)?,
                Item::Array(id, count) => {
                    for _ in 0..evaluate(count, &self.numbers)? {
                        self.record_token(*id, tokens.next()?)?;
                    }
                }
            }
        }
        tokens.next().is_none().then_some(())
    }

    fn record_token(&mut self, id: ValueId, token: &str) -> Option<()> {
        let value = &mut self.shape.values[id];
        if let Some(length) = &value.length
            && evaluate(length, &self.numbers)? != token.chars().count()
        {
            return None;
        }
        if let Ok(number) = token.parse() {
            self.numbers.insert(value.name.clone(), number);
        }
        value.seen.push(token.to_owned());
        Some(())
    }
}
