//! The text of a draft.

use super::{Draft, Fact};
use crate::shape::{Item, Line, ValueId, formula::quoted};

impl Draft {
    pub(super) fn text(&self) -> String {
        let mut rules: Vec<String> = Vec::new();
        for rule in self.rules() {
            // The properties of one graph go on one line.
            if let Some(edges) = regex!(r"^graph \(.*\) on \S+").find(rule)
                && let Some(earlier) = rules.iter_mut().find(|it| it.starts_with(edges.as_str()))
            {
                earlier.push_str(&rule[edges.end()..]);
            } else {
                rules.push(rule.clone());
            }
        }
        let mut printer = Printer { draft: self, rules, text: String::new(), grids: Vec::new() };
        printer.add_placeholders();
        printer.lines(&self.shape.lines, 0);
        printer.add_forms();
        let rules: String = printer.rules.iter().map(|rule| format!("  {rule}\n")).collect();
        format!("{}where\n{rules}", printer.text)
    }
}

struct Printer<'a> {
    draft: &'a Draft,
    /// The rules to print under `where`. One that a line of the shape expresses is removed from
    /// here.
    rules: Vec<String>,
    text: String,
    /// The strings that were printed as the rows of a grid.
    grids: Vec<ValueId>,
}

impl<'a> Printer<'a> {
    fn name(&self, id: ValueId) -> &'a str {
        &self.draft.shape.values[id].name
    }

    fn add_placeholders(&mut self) {
        for bounds in self.draft.placeholders.chunk_by(|a, b| a.value == b.value) {
            let id = bounds[0].value;
            let is_text = self.draft.shape.values[id].is_text;
            let mut rule =
                if is_text { format!("len({})", self.name(id)) } else { self.name(id).to_owned() };
            for bound in bounds {
                rule = if bound.is_upper {
                    format!("{rule} <= {}", bound.limit)
                } else {
                    format!("{} <= {rule}", bound.limit)
                };
            }
            self.rules.push(rule);
        }
    }

    /// The rules that make values strings, real numbers or booleans.
    fn add_forms(&mut self) {
        for (id, value) in self.draft.shape.values.iter().enumerate() {
            let name = &value.name;
            if let Some(pattern) = self.draft.pattern(id) {
                self.rules.push(format!("{name} in {pattern}"));
            } else if value.is_text && !self.grids.contains(&id) {
                let count = match self.take_length(id) {
                    Some(length) if length == "1" => String::new(),
                    Some(length) => format!("{{{length}}}"),
                    // A line cannot hold an empty string, but an argument can.
                    None if self.draft.shape.is_call() && self.may_be_empty(id) => "*".to_owned(),
                    None => "+".to_owned(),
                };
                self.rules.push(format!("{name} in {}{count}", self.draft.class(id)));
            } else if value.is_boolean() {
                self.rules.push(format!("{name} in {{true, false}}"));
            } else if let Some(decimals) =
                value.decimals().filter(|_| !self.draft.states_decimals(id))
            {
                self.rules.push(format!("decimals({name}) = {decimals}"));
            }
        }
    }

    fn may_be_empty(&self, id: ValueId) -> bool {
        let from_zero = crate::compile(&format!(r"^0 <= ([^<]*, )?len\({}\)", self.name(id)));
        self.draft.shape.values[id].seen.iter().any(String::is_empty)
            || self.rules.iter().any(|rule| from_zero.is_match(rule))
    }

    /// Removes the rule `len(S) = LENGTH`, if `LENGTH` uses only earlier values, and returns
    /// `LENGTH`.
    fn take_length(&mut self, id: ValueId) -> Option<String> {
        let start = format!("len({}) = ", self.name(id));
        let is_known = |word: &str| {
            word.parse::<u32>().is_ok()
                || self.draft.shape.values[..id].iter().any(|it| it.name == word)
        };
        let at = self.rules.iter().position(|rule| {
            let length = rule.strip_prefix(&start).filter(|it| !it.contains(' '));
            length
                .is_some_and(|it| regex!(r"\w+").find_iter(it).all(|word| is_known(word.as_str())))
        })?;
        Some(self.rules.remove(at)[start.len()..].to_owned())
    }

    fn lines(&mut self, lines: &[Line], depth: usize) {
        for line in lines {
            self.text += &"  ".repeat(depth);
            self.line(line, depth);
        }
    }

    fn line(&mut self, line: &Line, depth: usize) {
        let text = match line {
            Line::Call(call) => call.clone(),
            Line::Items(items) => {
                let item = |item: &Item| match item {
                    Item::Word(word) => quoted(word),
                    Item::Value(id) => self.name(*id).to_owned(),
                    Item::Array(id, count) => format!("{}[{count}]", self.name(*id)),
                };
                items.iter().map(item).collect::<Vec<_>>().join(" ")
            }
            Line::OneOf(kinds) => {
                self.text += "one of\n";
                return self.lines(kinds, depth + 1);
            }
            Line::Grid { value, rows, columns } => self.grid(*value, rows, columns),
            Line::Repeat { count, has_counter, body } => match self.grid_of_letters(count, body) {
                Some(grid) => grid,
                None => {
                    let counter = if *has_counter { "i in 1.." } else { "" };
                    self.text += &format!("repeat {counter}{count}:");
                    if let [only @ (Line::Items(_) | Line::OneOf(_))] = &body[..] {
                        self.text += " ";
                        return self.line(only, depth);
                    }
                    self.text += "\n";
                    return self.lines(body, depth + 1);
                }
            },
        };
        self.text += &text;
        self.text += "\n";
    }

    /// The line for a grid with blanks between its cells. The first rule that bounds the cells
    /// becomes part of that line.
    fn grid(&mut self, id: ValueId, rows: &str, columns: &str) -> String {
        let name = self.name(id);
        let value = &self.draft.shape.values[id];
        if value.is_text && value.seen.iter().all(|it| it.chars().count() == 1) {
            self.grids.push(id);
            self.rules.retain(|rule| !rule.starts_with(&format!("len({name})")));
            return format!("grid {name} {rows} x {columns} of {} spaced", self.cells(id));
        }
        if value.is_text || value.decimals().is_some() {
            return format!("repeat {rows}: {name}[{columns}]");
        }
        let bounds = crate::compile(&format!(r"^([\w^*+-]+) <= {name} <= ([\w^*+-]+)$"));
        let range = match self.rules.iter().position(|rule| bounds.is_match(rule)) {
            Some(at) => bounds.replace(&self.rules.remove(at), "$1..$2").into_owned(),
            None => "-10^18..10^18".to_owned(),
        };
        format!("grid {name} {rows} x {columns} of {range}")
    }

    /// Strings of one length as a grid, unless a rule speaks of them as whole strings.
    fn grid_of_letters(&mut self, rows: &str, body: &[Line]) -> Option<String> {
        let [Line::Items(items)] = body else { return None };
        let [Item::Value(id)] = items[..] else { return None };
        let name = self.name(id);
        let on_strings = crate::compile(&format!(
            r"distinct {name}\b|\b{name}(\[\w+\])? !?=|sum\(len\({name}\)"
        ));
        let is_row = self.draft.shape.values[id].first_indices.len() == 1
            && self.draft.pattern(id).is_none();
        if !is_row
            || self.draft.facts.contains(&Fact::NotGrid(id))
            || self.rules.iter().any(|rule| on_strings.is_match(rule))
        {
            return None;
        }
        let columns = self.take_length(id)?;
        self.grids.push(id);
        self.rules.retain(|rule| !rule.starts_with(&format!("len({name}) <= ")));
        Some(format!("grid {name} {rows} x {columns} of {}", self.cells(id)))
    }

    /// The characters of a grid's cells. `.` goes first, since shrinking prefers the first
    /// character, which should be the empty cell.
    fn cells(&self, id: ValueId) -> String {
        match self.draft.letters(id) {
            Some(mut letters)
                if letters.contains(&'.') && letters.len() < 10 && !letters.contains(&'-') =>
            {
                letters.sort_by_key(|&it| it != '.');
                quoted(&String::from_iter(letters))
            }
            _ => self.draft.class(id),
        }
    }
}
