//! Strings that match a pattern, and are as near to a wanted length as it allows.

use std::borrow::Cow;

use super::{
    Builder, Built,
    catalogue::{Order, Window},
    style::{Style, Theme},
};
use crate::{
    model::{Expr, Node, Range, Values, VarId},
    random::Random,
};

impl Builder<'_> {
    /// A string for a row that is to stay within `budget` values.
    pub(super) fn text(
        &mut self,
        id: VarId,
        style: Style,
        budget: usize,
        tries: usize,
    ) -> Built<String> {
        let var = &self.model.vars[id];
        let range = self.solver.ranges[id];
        let pattern = var.pattern.as_ref().ok_or(var.place)?;
        if let Some(word) = self.required_word(id) {
            self.solver.assign(id, word.chars().count() as i128)?;
            return Ok(word);
        }
        let spare = budget.saturating_sub(self.least_values(var.list));
        let range = range.intersect(Range::at_most(range.lo + spare as i128));
        let wanted = match &pattern.root {
            // Each of a few words is as likely as any other, whatever its length.
            Node::Either(words)
                if tries == 0
                    && let Some(length) =
                        lengths(&words[self.random.below(words.len())], &self.values).single() =>
            {
                range.nearest(length)
            }
            _ => self.wanted_size(id, range, tries).into(),
        };
        self.spend(wanted as usize, pattern.place)?;
        let mut text = String::new();
        // In half of the cases whose strings share a few letters, those are the sources' own.
        let has_own_letters =
            matches!(self.plan.theme, Theme::Window(_)) && self.plan.pool.is_multiple_of(2);
        let favoured = if has_own_letters { &self.generator.letters[..] } else { &[] };
        Writer { text: &mut text, style, favoured, values: &self.values, random: self.random }
            .write(&pattern.root, wanted);
        if self.plan.has_echoes && tries == 0 {
            self.echo_text(id, &mut text);
        }
        self.solver.assign(id, text.chars().count() as i128)?;
        Ok(text)
    }
}

fn counts(least: &Expr, most: &Expr, values: &Values) -> Range {
    let least = least.value(values).unwrap_or(0).max(0);
    Range::new(least, most.value(values).unwrap_or(0).max(least))
}

fn lengths(node: &Node, values: &Values) -> Range {
    match node {
        Node::Class(_) => Range::only(1),
        Node::Sequence(parts) => {
            parts.iter().fold(Range::only(0), |all, part| all.plus(lengths(part, values)))
        }
        Node::Either(parts) => {
            let each = parts.iter().map(|part| lengths(part, values));
            each.reduce(Range::hull).unwrap_or(Range::only(0))
        }
        Node::Repeat { body, least, most } => {
            counts(least, most, values).times(lengths(body, values))
        }
    }
}

struct Writer<'a> {
    text: &'a mut String,
    style: Style,
    /// The letters that go first in each class, where [`Window::Few`] takes its letters from.
    favoured: &'a [char],
    values: &'a Values,
    random: &'a mut Random,
}

impl Writer<'_> {
    /// Writes a match of `node` of about `wanted` characters, and returns how many it wrote.
    fn write(&mut self, node: &Node, wanted: i128) -> i128 {
        let mut written = 0;
        match node {
            Node::Class(class) => {
                let class = &favoured_first(class, self.favoured);
                self.text.push(class[self.style.one(indices(class), self.random) as usize]);
                written = 1;
            }
            Node::Sequence(parts) => {
                let mut rests = vec![Range::only(0); parts.len()];
                for at in (1..parts.len()).rev() {
                    rests[at - 1] = rests[at].plus(lengths(&parts[at], self.values));
                }
                for (part, rest) in parts.iter().zip(rests) {
                    let share = share(lengths(part, self.values), rest, wanted - written);
                    let length = self.random.within(share);
                    written += self.write(part, length.into());
                }
            }
            Node::Either(parts) => {
                let distance =
                    |part: &Node| (lengths(part, self.values).nearest(wanted) - wanted).abs();
                let least = parts.iter().map(distance).min();
                let nearest: Vec<&Node> =
                    parts.iter().filter(|part| Some(distance(part)) == least).collect();
                let part = self.random.pick(&nearest);
                written = self.write(part, wanted);
            }
            Node::Repeat { body, least, most } => {
                written = self.repeat(body, counts(least, most, self.values), wanted)
            }
        }
        written
    }

    fn repeat(&mut self, body: &Node, counts: Range, wanted: i128) -> i128 {
        if let Node::Class(class) = body {
            let count = counts.nearest(wanted);
            let has_brackets = matches!(class[..], ['(', ')', ..] | ['[', ']', ..] | ['{', '}']);
            let style = if has_brackets && self.random.one_in(3) {
                Style::new(Window::Uniform, Order::Balanced)
            } else {
                self.style
            };
            let favoured = if has_brackets { &[] } else { self.favoured };
            let class = &favoured_first(class, favoured);
            let column = style.column(indices(class), count as usize, self.random);
            self.text.extend(column.into_iter().map(|index| class[index as usize]));
            return count;
        }
        let each = lengths(body, self.values);
        let least = if each.lo == 0 { 0 } else { counts.lo };
        let mut done = 0;
        let mut written = 0;
        while done < least || (done < counts.hi && written + each.lo.max(1) <= wanted) {
            done += 1;
            let rest = Range::new((least - done).max(0), counts.hi - done).times(each);
            let share = share(each, rest, wanted - written);
            let length = share.lo + self.random.scaled(share.hi - share.lo);
            match self.write(body, length.max(1)) {
                0 => break,
                length => written += length,
            }
        }
        written
    }
}

fn favoured_first<'a>(class: &'a [char], favoured: &[char]) -> Cow<'a, [char]> {
    let mut class = Cow::Borrowed(class);
    if !favoured.is_empty() {
        class.to_mut().sort_by_key(|letter| !favoured.contains(letter));
    }
    class
}

fn indices(class: &[char]) -> Range {
    Range::new(0, class.len() as i128 - 1)
}

/// The lengths of a part that let it and the rest add up to `wanted`, or else the nearest.
fn share(own: Range, rest: Range, wanted: i128) -> Range {
    Range::new(own.nearest(wanted - rest.hi), own.nearest(wanted - rest.lo))
}
