//! From a spec's text to its [`Model`].

mod arguments;
mod arithmetic;
mod bounds;
mod calls;
mod chain;
mod constraints;
mod cursor;
mod derived;
mod finish;
mod grid;
mod idioms;
mod indices;
mod layout;
mod logic;
mod pasted;
mod pattern;
mod plain;
mod references;
mod repeat;
mod rules;
mod scanner;
mod sections;
mod side;
mod structures;
mod term;
mod tokens;
mod types;

use crate::{
    error::{Mistake, Parsed, Place},
    model::{Condition, List, ListId, Model, Picked, VarId},
};
use cursor::Cursor;
use sections::{Sections, SourceLine};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use tokens::Token;
use types::Types;

const MAX_BYTES: usize = 64 << 10;
const MAX_VARS: usize = 500;
const MAX_CONSTRAINTS: usize = 2000;
/// How deep blocks, conditions and the groups of a pattern may nest.
pub const MAX_DEPTH: usize = 8;
/// The most operands in one side of a comparison.
const MAX_OPERANDS: usize = 64;

/// Where a line's values belong: a list, and the line's alternative if it is in a `one of`.
#[derive(Clone, Copy)]
struct Scope {
    list: ListId,
    picked: Option<Picked>,
}

impl Scope {
    fn of(list: ListId) -> Self {
        Self { list, picked: None }
    }
}

#[derive(Default)]
struct Parser {
    model: Model,
    /// The lines above `where` that are yet to be parsed.
    layout: VecDeque<SourceLine>,
    /// Whether the lines above `where` are `call` lines.
    has_calls: bool,
    /// Every name and keyword in the lines above `where`.
    written: BTreeSet<String>,
    types: Types,
    /// The names that occur in a count or a rule other than as `|x|`. For those, `|x|` is an
    /// absolute value.
    used_as_numbers: BTreeSet<String>,
    names: BTreeMap<String, VarId>,
    /// For each argument with counts, its lists from the outermost.
    list_names: BTreeMap<String, Vec<ListId>>,
    counters: Vec<repeat::Counter>,
    /// The bounds that the `LO..HI` of each grid of numbers puts on its cells.
    grid_ranges: Vec<(Condition, Place)>,
    /// The values of each argument that is `as bst`.
    search_trees: Vec<(VarId, Place)>,
    /// Whether the lines of the input are still being parsed.
    in_layout: bool,
    /// The free indices of the rule that is being parsed.
    indices: indices::Indices,
    /// Whether the members of a `{...}` are being parsed.
    is_in_set: bool,
    /// How many more operands the current expression may have.
    operands_left: usize,
}

pub fn parse(source: &str) -> Parsed<Model> {
    parse_with_added(source, None)
}

fn parse_with_added(source: &str, first_added_line: Option<usize>) -> Parsed<Model> {
    if source.len() > MAX_BYTES {
        return Place::default().refuse("a spec has at most 64 KiB");
    }
    let Sections { layout, rules, .. } = Sections::of(source, first_added_line)?;
    let Some(first) = layout.front() else {
        return Place::default().refuse("a spec starts with the lines of the input, such as `N M`");
    };
    let lines = layout.iter().map(|line| &line.cursor);
    let written: BTreeSet<String> =
        lines.clone().flat_map(Cursor::names).map(String::from).collect();
    let plain_rules = rules.iter().map(|rule| pasted::with_plain_indices(rule, &written));
    let rules: Vec<Cursor> = plain_rules.flat_map(rules::split).collect();
    let lists = vec![List::default()];
    let mut parser = Parser {
        model: Model { source: source.to_owned(), first_added_line, lists, ..Model::default() },
        has_calls: calls::is_call(&first.cursor),
        types: Types::of(&rules, &written)?,
        used_as_numbers: types::used_as_numbers(lines.chain(&rules)),
        written,
        layout,
        in_layout: true,
        ..Parser::default()
    };
    if parser.has_calls {
        parser.declare_lengths(&rules)?;
    }
    parser.layout()?;
    parser.in_layout = false;
    parser.rules(rules)?;
    parser.finish()
}

/// The model of `spec` with `rules` below its own. A mistake's place is one in `rules`.
pub fn narrow(spec: &Model, rules: &str) -> Parsed<Model> {
    let has_where = Sections::of(&spec.source, spec.first_added_line)?.has_where;
    let head = format!("{}\n{}", spec.source, if has_where { "" } else { "where\n" });
    let first_line = head.matches('\n').count();
    let parsed = parse_with_added(&(head + rules), spec.first_added_line.or(Some(first_line)));
    parsed.map_err(|Mistake { place, cause }| match place.line.checked_sub(first_line) {
        Some(line) => Place { line, ..place }.mistake(cause),
        None => Place::default().mistake(format!("with this, in {}: {cause}", spec.quote(place))),
    })
}

/// The sentence of a line such as `# TODO: The polygon is convex.`
pub fn todo(line: &str) -> Option<&str> {
    let comment = line.trim_start().strip_prefix('#')?;
    let sentence = comment.trim_start().strip_prefix("TODO")?;
    Some(sentence.trim_start_matches(':').trim())
}

fn too_many_comparisons(place: Place) -> Mistake {
    place.mistake(format!("a spec has at most {MAX_CONSTRAINTS} comparisons"))
}

impl Parser {
    /// The variable that the next token names.
    fn name(&self, cursor: &mut Cursor) -> Parsed<VarId> {
        let place = cursor.place();
        let Some(Token::Name(name)) = cursor.take() else { return place.refuse("expected a name") };
        self.named(&name, place)
    }

    fn named(&self, name: &str, place: Place) -> Parsed<VarId> {
        if let Some(&var) = self.names.get(name) {
            return Ok(var);
        }
        if self.list_names.contains_key(name) {
            return place
                .refuse(format!("a rule speaks of `len({name})`, or of the names after its `of`"));
        }
        let stem = name.split('_').next().unwrap_or(name).to_lowercase();
        let is_near = |known: &&String| {
            let known = known.to_lowercase();
            known == stem
                || format!("{known}i") == stem
                || (known.len() > 2 && strsim::osa_distance(&known, &stem) == 1)
        };
        let hint = match self.names.keys().find(is_near) {
            Some(near) => format!("did you mean `{near}`?"),
            None if self.names.is_empty() => "a name must be read before it is used".to_owned(),
            None => format!(
                "the names so far are {}",
                self.names.keys().map(String::as_str).collect::<Vec<_>>().join(", ")
            ),
        };
        place.refuse(format!("no value is named `{name}`; {hint}"))
    }
}
