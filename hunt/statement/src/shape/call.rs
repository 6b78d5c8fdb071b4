//! The shape of a call: its arguments from the examples, and the names of their sizes and fields
//! from sentences such as `n = nums.length` and `edges[i] = [u[i], v[i]]`.

use serde_json::Value as Json;

use super::{Line, MOST_NAMES, Shape, Value, ValueId, examples::Examples, formula};
use crate::{
    compile,
    lists::WIDEST_RECORD,
    page::notation::{items, split_outside},
};

/// The pattern of a subscript that stands for every item, such as `[i]`.
const ANY: &str = r"\[[a-z]\]";

/// The shape, and whether the function's name was found.
///
/// `sentences` are those of the constraints and then those of the story. `code` is all the text in
/// which a signature may stand, since a statement seldom has the name.
pub fn shape(examples: &Examples, sentences: &[String], code: &str) -> Option<(Shape, bool)> {
    let mut builder = CallBuilder { shape: Shape::default(), sentences, code, query: None };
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
    builder.name_lengths_of_strings();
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

/// Which size of a list is meant: the number of its items, or of the items in each of its rows.
#[derive(Clone, Copy)]
enum Dimension {
    Length,
    Width,
}

impl Dimension {
    /// The pattern by which a statement writes this size of `list`.
    fn of(self, list: &str) -> String {
        match self {
            Self::Length => format!(r"{list}\.length"),
            Self::Width => format!(r"{list}\[\w\]\.length"),
        }
    }
}

struct CallBuilder<'a> {
    shape: Shape,
    sentences: &'a [String],
    code: &'a str,
    /// The method whose arguments are being read.
    query: Option<String>,
}

impl CallBuilder<'_> {
    /// Builds the shape of a class: a `new` line, and a repeated choice among its methods.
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
            let last_word =
                |it: &str| regex!(r"\b([A-Za-z]\w*)$").captures(it).map(|it| it[1].to_owned());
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
        let count = self.name(count);
        let body = vec![Line::OneOf(lines.split_off(1))];
        lines.push(Line::Repeat { count, has_counter: false, body });
        self.shape.lines = lines;
        Some(())
    }

    /// Declares the values of a call, and returns its argument list as a spec writes it. `calls`
    /// holds the arguments of each example, and `lists` is as in [`Value::lists`].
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

    /// Declares the values of one argument, and returns it as a spec writes it. `seen` holds what
    /// each example passes for it.
    fn argument(&mut self, name: &str, seen: &[&Json], lists: &[usize]) -> Option<String> {
        if !seen.iter().any(|it| it.is_array()) {
            let id = self.scalar(name, seen, &[], lists)?;
            return Some(self.name(id));
        }
        let rows = items_of_all(seen)?;
        let inner = [lists, &[self.shape.values.len() + 1]].concat();
        if let Some(kind) = self.node_kind(name) {
            let nodes: Vec<&Json> = rows.into_iter().filter(|it| !it.is_null()).collect();
            let id = self.scalar(name, &nodes, &[0], &inner)?;
            let size = self.size(name, Dimension::Length, seen, lists);
            self.synonym(&format!(r"\b{name}\.val\b"), &format!("{name}[i]"));
            self.shape.node_lists.push(name.to_owned());
            return Some(format!("{}[{size}] as {kind}", self.name(id)));
        }
        if let Some(fields) = self.named_fields(name, seen) {
            return self.record(name, &fields, seen, lists);
        }
        let size = self.size(name, Dimension::Length, seen, lists);
        if !rows.iter().any(|it| it.is_array()) {
            let id = self.scalar(name, &rows, &[0], &inner)?;
            return Some(format!("{}[{size}]", self.name(id)));
        }
        let cells = items_of_all(&rows)?;
        if let Some(fields) = self.fields(name, &rows) {
            let fields = self.records(name, &fields, &rows, &inner)?;
            return Some(format!("{}[{size}] of ({fields})", self.shape.unused_name(name, None)));
        }
        let id = self.scalar(name, &cells, &[0, 0], &[&inner[..], &[0]].concat())?;
        let is_even = |grid: &&Json| {
            grid.as_array().is_some_and(|it| it.windows(2).all(|it| len(&it[0]) == len(&it[1])))
        };
        let is_grid = self.equals(&Dimension::Width.of(name)).next().is_some()
            || regex!("(?i)grid|mat|board|maze").is_match(name);
        if is_grid && seen.iter().all(is_even) {
            let columns = self.size(name, Dimension::Width, &rows, lists);
            return Some(format!("{}[{size}][{columns}]", self.name(id)));
        }
        // The rows may differ in length, which then has no name of its own in a spec.
        let written = format!("{name}Width");
        let width = self.declare(&written, &[], &inner);
        self.shape.values[width].name = format!("len({}[i])", self.name(id));
        self.shape.values[width].seen = rows.iter().map(|row| len(row).to_string()).collect();
        self.synonym(&format!(r"\b{}", Dimension::Width.of(name)), &written);
        Some(format!("{}[{size}][]", self.name(id)))
    }

    /// One short list whose places have names, as in `target = [x, y]`.
    fn record(
        &mut self,
        name: &str,
        fields: &[String],
        seen: &[&Json],
        lists: &[usize],
    ) -> Option<String> {
        let mut names = Vec::new();
        for (at, field) in fields.iter().enumerate() {
            let column: Vec<&Json> = seen.iter().map(|list| &list[at]).collect();
            let id = self.scalar(field, &column, &[], lists)?;
            names.push(self.name(id));
            self.synonym(&format!(r"\b{name}\[{at}\]"), field);
        }
        self.synonym(&format!(r"\b{name}\.length"), &fields.len().to_string());
        // The sentence that names the places says nothing more, so it becomes one that is always
        // true.
        self.synonym(&format!(r"^{name} = \[[^<>=]*\]$"), "0 = 0");
        self.synonym(&format!(r"\b{name}{ANY}"), &fields.join(", "));
        Some(format!("{} of ({})", self.shape.unused_name(name, None), names.join(", ")))
    }

    /// The fields of a list of records, such as edges.
    fn records(
        &mut self,
        name: &str,
        fields: &[String],
        rows: &[&Json],
        lists: &[usize],
    ) -> Option<String> {
        let mut names = Vec::new();
        let mut all = Vec::new();
        for (at, field) in fields.iter().enumerate() {
            let mut written = field.clone();
            // Two lists may share the names of their fields, and then a rule holds for both.
            if self.query.is_none() && self.shape.values.iter().any(|it| it.written == *field) {
                written = self.shape.unused_name(field, None);
                let both = format!("{field}${{1}}, {written}${{1}}");
                self.shape.synonyms.insert(0, (compile(&format!(r"\b{field}({ANY})")), both));
            }
            let column: Vec<&Json> = rows.iter().map(|row| &row[at]).collect();
            let id = self.scalar(&written, &column, &[0], lists)?;
            names.push(self.name(id));
            all.push(format!("{written}${{1}}"));
            self.synonym(&format!(r"\b{name}({ANY})\[{at}\]"), &all[at]);
        }
        let all = all.join(", ");
        self.synonym(&format!(r"\b{}", Dimension::Width.of(name)), &fields.len().to_string());
        self.synonym(&format!(r"^{name}{ANY} = [\[(][^<>=]*[\])]$"), "0 = 0");
        self.synonym(&format!(r"\b{name}({ANY}){ANY}"), &all);
        self.synonym(&format!(r"\b{name}({ANY})?( |,|$)"), &format!("({all})$2"));
        Some(names.join(", "))
    }

    /// In `n = s.length`, `n` is only another word for the length of a string.
    fn name_lengths_of_strings(&mut self) {
        for value in self.shape.values.clone().iter().filter(|it| it.is_text) {
            let length =
                format!("{}{}.length", value.written, "[i]".repeat(value.first_indices.len()));
            let is_new = |word: &&str| {
                regex!("^[a-z]$").is_match(word)
                    && self.shape.values.iter().all(|it| it.written != *word)
            };
            let letter = self.equals(&regex_lite::escape(&length)).find(is_new).map(String::from);
            if let Some(letter) = letter {
                self.synonym(&format!(r"\b{letter}\b"), &length);
            }
        }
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
            Some(if says(r"(?i)\b(given|root( node)? of) an? (\w+ )?(binary search tree|BST)") {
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
        let last_place = compile(&format!(r"\b{name}{ANY}\[{}\]", width - 1));
        let is_stated = self.equals(&Dimension::Width.of(name)).any(|it| it == width.to_string())
            || self.sentences.iter().any(|it| last_place.is_match(it));
        let numbered = is_stated.then(|| (0..width).map(|at| format!("{name}{at}")).collect());
        self.named_fields(&format!("{name}{ANY}"), rows).or(numbered)
    }

    /// The names in `list = [a, b]`, where `list` is a pattern, if they fit all that was seen.
    fn named_fields(&self, list: &str, seen: &[&Json]) -> Option<Vec<String>> {
        let named =
            compile(&format!(r"\b{list} = [\[(]((?:[A-Za-z]\w*(?:\[\w+\])?(?:, )?)+)[\])]"));
        let found = self.sentences.iter().find_map(|it| named.captures(it))?;
        // The subscript of `u[i]` is the row's, and that of `x[target]` is part of the name.
        let name = |it: &&str| regex!(r"\[[ijk]\]").replace(it, "").into_owned();
        let names: Vec<String> = items(&found[1]).iter().map(name).collect();
        let are_plain = names.iter().all(|it| !it.contains('[')) || !list.contains(ANY);
        let fit = seen.iter().all(|it| len(it) == names.len() && !it[0].is_array());
        (are_plain && fit && names.len() <= WIDEST_RECORD).then_some(names)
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

    /// The count of a list: what the statement says that it equals, or else a new name.
    fn size(
        &mut self,
        list: &str,
        dimension: Dimension,
        seen: &[&Json],
        lists: &[usize],
    ) -> String {
        let equals: Vec<String> =
            self.equals(&dimension.of(list)).map(|it| self.shape.reworded(it)).collect();
        let simple = regex!(r"^(?:\d+\*?)?([A-Za-z]\w*)?(?:[+-]\d+)?$");
        let count = |builder: &Self, written: &str| {
            formula::count(written, &builder.shape, builder.query.as_deref())
        };
        let stated = equals.into_iter().filter(|it| simple.is_match(it));
        let written = stated.min_by_key(|it| count(self, it).is_none());
        let written = written.unwrap_or_else(|| self.size_in_story(list, dimension));
        if count(self, &written).is_none()
            && let Some(name) = simple.captures(&written).and_then(|it| it.get(1))
        {
            let id = self.declare(name.as_str(), &[], lists);
            self.shape.values[id].seen = seen.iter().map(|it| len(it).to_string()).collect();
        }
        let meaning =
            if written.contains(['+', '-']) { format!("({written})") } else { written.clone() };
        self.synonym(&format!(r"\b{}", dimension.of(list)), &meaning);
        count(self, &written).unwrap_or(written)
    }

    /// A name for a size: the letter in "nums of length n" or "an m x n grid", or else an unused
    /// one.
    fn size_in_story(&self, list: &str, dimension: Dimension) -> String {
        let described = compile(&match dimension {
            Dimension::Length => format!(
                r"\b{list} of (?:length|size) ([a-z])\b|\b([mn]) ?[x*] ?[mn]\b.*\b{list}\b|nodes in the (?:\w+ )+is ([mn])$|^([mn]) = (?:the )?number of nodes"
            ),
            Dimension::Width => {
                format!(r"\b[mn] ?[x*] ?([mn])\b.*\b{list}\b|\b{list} of size [mn] ?[x*] ?([mn])\b")
            }
        });
        let letter = self
            .sentences
            .iter()
            .find_map(|it| described.captures(it)?.iter().skip(1).flatten().next());
        let is_free = |letter: &&str| {
            let word = compile(&format!(r"\b{letter}\b"));
            !self.sentences.iter().any(|it| word.is_match(it))
                && self.shape.values.iter().all(|it| it.written != *letter)
        };
        let letter = letter
            .map(|it| it.as_str())
            .or_else(|| ["n", "m", "q", "r", "c", "p"].into_iter().find(is_free));
        letter.map_or_else(|| format!("size{}", self.shape.values.len()), String::from)
    }

    /// Declares a value that the examples give as numbers, strings or booleans. `None` if they give
    /// anything else.
    fn scalar(
        &mut self,
        name: &str,
        seen: &[&Json],
        first_indices: &[i64],
        lists: &[usize],
    ) -> Option<ValueId> {
        let id = self.declare(name, first_indices, lists);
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

    fn declare(&mut self, name: &str, first_indices: &[i64], lists: &[usize]) -> ValueId {
        self.shape
            .declare(Value { query: self.query.clone(), ..Value::new(name, first_indices, lists) })
    }

    fn name(&self, id: ValueId) -> String {
        self.shape.values[id].name.clone()
    }

    /// From now on, the pattern `written` in a sentence is replaced by `meaning`.
    fn synonym(&mut self, written: &str, meaning: &str) {
        self.shape.synonyms.push((compile(written), meaning.to_owned()));
    }
}

/// The items of all these lists.
fn items_of_all<'a>(lists: &[&'a Json]) -> Option<Vec<&'a Json>> {
    let lists: Option<Vec<_>> = lists.iter().map(|list| list.as_array()).collect();
    Some(lists?.into_iter().flatten().collect())
}

/// The number of items of a JSON list, without the `null`s that stand for missing nodes.
fn len(list: &Json) -> usize {
    list.as_array().map_or(0, |items| items.iter().filter(|it| !it.is_null()).count())
}
