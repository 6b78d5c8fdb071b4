//! The shape of a call: its arguments from the examples, and the names of their sizes and fields
//! from sentences such as `n = nums.length` and `edges[i] = [u[i], v[i]]`.

use serde_json::Value as Json;

use super::{Line, MOST_NAMES, Shape, Value, ValueId, examples::Examples};
use crate::{
    compile,
    lists::WIDEST_RECORD,
    page::notation::{items, split_outside},
};

/// A subscript that stands for every item.
const ANY: &str = r"\[[a-z]\]";

/// The shape, and whether the function's name was found.
///
/// `sentences` are those of the constraints and then those of the story. `code` is all the text in
/// which a signature may stand, since a statement seldom has the name.
pub fn shape(examples: &Examples, sentences: &[String], code: &str) -> Option<(Shape, bool)> {
    let mut builder = Builder { shape: Shape::default(), sentences, code, query: None };
    let mut is_named = true;
    if examples.names.is_empty() {
        builder.class(examples)?;
    } else {
        let name = function_name(&examples.names, code);
        is_named = name.is_some() || examples.is_table;
        let calls: Vec<&[Json]> = examples.inputs.iter().map(|it| &it[..]).collect();
        let arguments = builder.arguments(&examples.names, &calls, &[])?;
        builder
            .shape
            .lines
            .push(Line::Call(format!("call {}({arguments})", name.unwrap_or("solution"))));
    }
    builder.shape.find_edge();
    Some((builder.shape, is_named))
}

/// The first function that is declared with these parameters.
fn function_name<'a>(parameters: &[String], code: &'a str) -> Option<&'a str> {
    let parameters = parameters.join(r"\b[^()]*\b");
    let declared = format!(
        r"(\w+)(?: *= *function *)?\([^()]*\b{parameters}\b[^()]*\) *(?:\{{|:|->|\n\s*\{{|[\w\[*].*\{{)"
    );
    let declared = regex_lite::Regex::new(&declared).ok()?;
    let mut names = declared.captures_iter(code).filter_map(|it| it.get(1)).map(|it| it.as_str());
    names.find(|name| !["if", "for", "while", "__init__", "len", "range"].contains(name))
}

struct Builder<'a> {
    shape: Shape,
    sentences: &'a [String],
    code: &'a str,
    /// The method whose arguments are being read.
    query: Option<String>,
}

impl Builder<'_> {
    fn class(&mut self, examples: &Examples) -> Option<()> {
        let mut calls: Vec<(&str, &[Json])> = Vec::new();
        for input in &examples.inputs {
            for (name, arguments) in input[0].as_array()?.iter().zip(input[1].as_array()?) {
                calls.push((name.as_str()?, arguments.as_array()?));
            }
        }
        // The story lists each method, as in `int get(int key) Returns...`.
        let listed = regex!(r"^(?:[\w<>\[\], ]+[\w>\]] )?([A-Za-z]\w*)\(([\w<>\[\], ]*)\)");
        let class = calls.first()?.0;
        let mut methods = Vec::new();
        for found in self.sentences.iter().filter_map(|sentence| listed.captures(sentence)) {
            let [name, parameters] = found.extract().1;
            let last_word = |it: &str| {
                regex!(r"[\w>\]] ?\b([A-Za-z]\w*)$").captures(it).map(|it| it[1].to_owned())
            };
            let parameters = items(parameters).into_iter().filter(|it| !it.is_empty());
            if let Some(parameters) = parameters.map(last_word).collect::<Option<Vec<_>>>()
                && methods.iter().all(|(known, _)| *known != name)
            {
                methods.push((name, parameters));
            }
        }
        if calls.iter().any(|(name, _)| methods.iter().all(|(known, _)| known != name)) {
            return None;
        }
        methods.sort_by_key(|(name, _)| *name != class);
        let mut lines = Vec::new();
        for (name, parameters) in methods {
            let own: Vec<&[Json]> = calls.iter().filter(|it| it.0 == name).map(|it| it.1).collect();
            self.query = (name != class).then(|| name.to_owned());
            let (keyword, lists) =
                if name == class { ("new", &[][..]) } else { ("call", &[0][..]) };
            lines.push(Line::Call(format!(
                "{keyword} {name}({})",
                self.arguments(&parameters, &own, lists)?
            )));
        }
        self.query = None;
        let count = self.declare("calls", &[], &[]);
        self.shape.values[count].seen = vec![(calls.len() / examples.inputs.len()).to_string()];
        let (count, body) = (self.name(count), vec![Line::OneOf(lines.split_off(1))]);
        lines.push(Line::Repeat { count, has_counter: false, body });
        self.shape.lines = lines;
        Some(())
    }

    fn arguments(
        &mut self,
        names: &[String],
        calls: &[&[Json]],
        lists: &[usize],
    ) -> Option<String> {
        if self.shape.values.len() + names.len() > MOST_NAMES {
            return None;
        }
        let mut columns = Vec::new();
        for at in 0..names.len() {
            columns.push(calls.iter().map(|call| call.get(at)).collect::<Option<Vec<&Json>>>()?);
        }
        // Lone values go first, since one may be the size of a list before it.
        let mut written = vec![String::new(); names.len()];
        let mut order: Vec<usize> = (0..names.len()).collect();
        order.sort_by_key(|&at| columns[at].iter().any(|it| it.is_array()));
        for at in order {
            written[at] = self.argument(&names[at], &columns[at], lists)?;
        }
        Some(written.join(", "))
    }

    fn argument(&mut self, name: &str, seen: &[&Json], lists: &[usize]) -> Option<String> {
        if !seen.iter().any(|it| it.is_array()) {
            let id = self.leaves(name, seen, &[], lists)?;
            return Some(self.name(id));
        }
        let rows = within(seen)?;
        let inner = [lists, &[self.shape.values.len() + 1]].concat();
        if let Some(kind) = self.node_kind(name) {
            let nodes: Vec<&Json> = rows.into_iter().filter(|it| !it.is_null()).collect();
            let id = self.leaves(name, &nodes, &[0], &inner)?;
            let size = self.size(&format!(r"{name}\.length"), seen, lists);
            self.synonym(&format!(r"\b{name}\.val\b"), &format!("{name}[i]"));
            self.shape.node_lists.push(name.to_owned());
            return Some(format!("{}[{size}] as {kind}", self.name(id)));
        }
        let size = self.size(&format!(r"{name}\.length"), seen, lists);
        if !rows.iter().any(|it| it.is_array()) {
            let id = self.leaves(name, &rows, &[0], &inner)?;
            return Some(format!("{}[{size}]", self.name(id)));
        }
        let cells = within(&rows)?;
        if let Some(fields) = self.fields(name, &rows) {
            let mut names = Vec::new();
            for (at, field) in fields.iter().enumerate() {
                let column: Vec<&Json> = rows.iter().map(|row| &row[at]).collect();
                let id = self.leaves(field, &column, &[0], &inner)?;
                names.push(self.name(id));
                self.synonym(&format!(r"\b{name}({ANY})\[{at}\]"), &format!("{field}$1"));
            }
            let all: Vec<String> = fields.iter().map(|field| format!("{field}[i]")).collect();
            let all = all.join(", ");
            self.synonym(&format!(r"\b{name}\[\w\]\.length"), &fields.len().to_string());
            self.synonym(&format!(r"^{name}{ANY} = [\[(][^<>=]*[\])]$"), "0 = 0");
            self.synonym(&format!(r"\b{name}{ANY}{ANY}"), &all);
            self.synonym(&format!(r"\b{name}(?:{ANY})?( |,|$)"), &format!("({all})$1"));
            let list = self.shape.unused_name(name, None);
            return Some(format!("{list}[{size}] of ({})", names.join(", ")));
        }
        let id = self.leaves(name, &cells, &[0, 0], &[&inner[..], &[0]].concat())?;
        let width = format!(r"{name}\[\w\]\.length");
        let is_even = |grid: &&Json| {
            grid.as_array().is_some_and(|it| it.windows(2).all(|it| len(&it[0]) == len(&it[1])))
        };
        let is_grid = self.equals(&width).next().is_some()
            || regex!("(?i)grid|mat|board|maze").is_match(name);
        let columns = if is_grid && seen.iter().all(is_even) {
            self.size(&width, &rows, lists)
        } else {
            String::new()
        };
        Some(format!("{}[{size}][{columns}]", self.name(id)))
    }

    /// `tree`, `bst` or `list`, if the argument is made of nodes.
    fn node_kind(&self, name: &str) -> Option<&'static str> {
        let says = |pattern: &str| {
            let pattern = compile(pattern);
            self.sentences.iter().any(|it| pattern.is_match(it))
        };
        let typed = |kind: &str| {
            compile(&format!(r"{kind}[\]*> ]+{name}\b|\b{name}:? [\w\[<*]*{kind}"))
                .is_match(self.code)
        };
        let is_nodes =
            says("(?i)number of (the )?nodes") && !says(&format!(r"\b{name}(\.length|\[)"));
        if typed("ListNode") || (is_nodes && says("(?i)linked.list") && !name.starts_with("root")) {
            Some("list")
        } else if typed("TreeNode") || is_nodes {
            Some(if says(r"(?i)\b(given|root)\b.*(binary search tree|BST)") {
                "bst"
            } else {
                "tree"
            })
        } else {
            None
        }
    }

    /// The names of the places in each row, if the rows are records.
    fn fields(&self, name: &str, rows: &[&Json]) -> Option<Vec<String>> {
        let width = len(rows[0]);
        if !(1..=WIDEST_RECORD).contains(&width) || rows.iter().any(|row| len(row) != width) {
            return None;
        }
        let named =
            compile(&format!(r"\b{name}{ANY} = [\[(]((?:[A-Za-z]\w*(?:\[\w\])?(?:, )?)+)[\])]"));
        let names = self.sentences.iter().find_map(|it| named.captures(it)).map(|found| {
            items(&found[1])
                .iter()
                .map(|it| regex!(r"\[.*").replace(it, "").into_owned())
                .collect::<Vec<_>>()
        });
        let is_stated =
            self.equals(&format!(r"{name}\[\w\]\.length")).any(|it| it == width.to_string());
        let numbered = is_stated.then(|| (0..width).map(|at| format!("{name}{at}")).collect());
        names.filter(|names| names.len() == width).or(numbered)
    }

    /// What the constraints say that `length`, a pattern, is equal to.
    fn equals(&self, length: &str) -> impl Iterator<Item = &str> {
        let length = compile(&format!("^{length}$"));
        let chains = self.sentences.iter().flat_map(|it| split_outside(it, regex!(" [<>!]=? ")));
        let groups = chains.map(|it| it.split(" = ").collect::<Vec<_>>());
        groups
            .filter(move |group| group.len() > 1 && group.iter().any(|it| length.is_match(it)))
            .flatten()
    }

    /// The count of a list: the name or the number that the statement gives it, or a new name.
    fn size(&mut self, length: &str, seen: &[&Json], lists: &[usize]) -> String {
        let equals: Vec<String> = self.equals(length).map(|it| self.shape.reworded(it)).collect();
        let known = equals.iter().find_map(|it| {
            let count = crate::rules::formula::count(it, &self.shape, self.query.as_deref())?;
            regex!(r"^(\w+([+-]\d+)?|\d+\*\w+)$").is_match(&count).then(|| (it.clone(), count))
        });
        let (written, count) = known.unwrap_or_else(|| {
            let is_word = |letter: &str| {
                let word = compile(&format!(r"\b{letter}\b"));
                self.sentences.iter().any(|it| word.is_match(it)) || self.shape.values.iter().any(|it| it.written == letter)
            };
            let stated = equals.iter().map(|it| &**it).find(|it| regex!(r"^[A-Za-z]\w*$").is_match(it));
            let is_described = |letter: &&str| {
                let list = length.split(['\\', '(']).next().unwrap_or_default();
                let pattern = format!(r"\b{list} of (length|size) {letter}\b|\b{letter} (\w+ )?integers {list}\b|nodes.* is {letter}$");
                let pattern = compile(&pattern);
                !length.contains('[') && self.sentences.iter().any(|it| pattern.is_match(it)) && self.shape.values.iter().all(|it| it.written != *letter)
            };
            let described = ["n", "m"].into_iter().find(is_described);
            let free = ["n", "m", "q", "r", "c", "p"].into_iter().find(|it| !is_word(it));
            let written = stated.or(described).or(free).map_or_else(|| format!("size{}", self.shape.values.len()), String::from);
            let id = self.declare(&written, &[], lists);
            self.shape.values[id].seen = seen.iter().map(|it| len(it).to_string()).collect();
            (written, self.name(id))
        });
        let is_sum = written.contains(['+', '-']);
        self.synonym(
            &format!(r"\b{length}"),
            &if is_sum { format!("({written})") } else { written },
        );
        count
    }

    /// A value that the examples give as numbers, strings or booleans.
    fn leaves(
        &mut self,
        name: &str,
        seen: &[&Json],
        firsts: &[i64],
        lists: &[usize],
    ) -> Option<ValueId> {
        let id = self.declare(name, firsts, lists);
        let value = &mut self.shape.values[id];
        for leaf in seen {
            value.is_text |= leaf.is_string();
            value.seen.push(match leaf {
                Json::String(text) => text.clone(),
                Json::Number(_) | Json::Bool(_) => leaf.to_string(),
                _ => return None,
            });
        }
        Some(id)
    }

    fn declare(&mut self, name: &str, firsts: &[i64], lists: &[usize]) -> ValueId {
        self.shape.declare(Value { query: self.query.clone(), ..Value::new(name, firsts, lists) })
    }

    fn name(&self, id: ValueId) -> String {
        self.shape.values[id].name.clone()
    }

    fn synonym(&mut self, written: &str, meaning: &str) {
        self.shape.synonyms.push((compile(written), meaning.to_owned()));
    }
}

/// The items of all these lists.
fn within<'a>(lists: &[&'a Json]) -> Option<Vec<&'a Json>> {
    let lists: Option<Vec<_>> = lists.iter().map(|list| list.as_array()).collect();
    Some(lists?.into_iter().flatten().collect())
}

fn len(list: &Json) -> usize {
    list.as_array().map_or(0, |items| items.iter().filter(|it| !it.is_null()).count())
}
