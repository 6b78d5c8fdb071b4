//! From a spec's text to its [`Model`].

mod arithmetic;
mod chain;
mod cursor;
mod derived;
mod finish;
mod grid;
mod layout;
mod pattern;
mod rules;
mod side;
mod structures;
mod tokens;

use crate::{
    error::{Mistake, Place, is_blank},
    model::{Constraint, Expr, Guard, List, ListId, Model, ROOT, Relation, Test, Var, VarId},
};
use cursor::Cursor;
use std::collections::{BTreeMap, VecDeque};
use tokens::Token;

const MAX_BYTES: usize = 64 << 10;
const MAX_LINE_BYTES: usize = 2000;
const MAX_VARS: usize = 500;
const MAX_CONSTRAINTS: usize = 2000;
/// For blocks, and for the groups of a pattern.
const MAX_DEPTH: usize = 8;
/// In one side of a comparison.
const MAX_OPERANDS: usize = 64;

/// The `end` of a list whose lines are still being parsed. The root keeps it.
const UNCLOSED: ListId = usize::MAX;

type Parsed<T> = Result<T, Mistake>;

/// A line that is neither blank nor a comment.
struct SourceLine {
    indent: usize,
    cursor: Cursor,
}

struct Parser {
    model: Model,
    /// The lines above `where` that are yet to be parsed.
    layout: VecDeque<SourceLine>,
    names: BTreeMap<String, VarId>,
    /// The names that a rule gives a pattern.
    strings: Vec<String>,
    /// The `LO..HI` of each grid of numbers.
    grid_ranges: Vec<(VarId, Expr, Expr, Place)>,
    /// Whether the lines of the input are still being parsed.
    in_layout: bool,
    /// How many more operands the expression at hand may have.
    operands_left: usize,
}

pub fn parse(source: &str) -> Parsed<Model> {
    if source.len() > MAX_BYTES {
        return Place::default().refuse("a spec has at most 64 KiB");
    }
    let (layout, rules) = sections(source)?;
    let rules = rules.unwrap_or_default();
    if layout.is_empty() {
        return Place::default().refuse("a spec starts with the lines of the input, such as `N M`");
    }
    let root = List { end: UNCLOSED, ..List::default() };
    let mut parser = Parser {
        model: Model { source: source.to_owned(), lists: vec![root], ..Model::default() },
        layout,
        names: BTreeMap::new(),
        strings: rules.iter().flat_map(rules::string_names).collect(),
        grid_ranges: Vec::new(),
        in_layout: true,
        operands_left: 0,
    };
    parser.layout()?;
    parser.in_layout = false;
    for mut cursor in rules {
        parser.rule(&mut cursor)?;
    }
    parser.finish()
}

/// The model of `spec` with `rules` below its own. A mistake's place is one in `rules`.
pub fn narrow(spec: &Model, rules: &str) -> Parsed<Model> {
    let (_, own_rules) = sections(&spec.source)?;
    let has_where = own_rules.is_some();
    let head = format!("{}\n{}", spec.source, if has_where { "" } else { "where\n" });
    let first_line = head.matches('\n').count();
    let mut model = parse(&(head + rules)).map_err(|Mistake { place, cause }| {
        match place.line.checked_sub(first_line) {
            Some(line) => Place { line, ..place }.mistake(cause),
            None => {
                Place::default().mistake(format!("with this, in {}: {cause}", spec.quote(place)))
            }
        }
    })?;
    model.first_added_line = spec.first_added_line.or(Some(first_line));
    Ok(model)
}

/// The sentence of a line such as `# TODO: The polygon is convex.`
pub fn todo(line: &str) -> Option<&str> {
    let comment = line.trim_start().strip_prefix('#')?;
    let sentence = comment.trim_start().strip_prefix("TODO")?;
    Some(sentence.trim_start_matches(':').trim())
}

/// The lines above `where`, and those below it if there is one.
fn sections(source: &str) -> Parsed<(VecDeque<SourceLine>, Option<Vec<Cursor>>)> {
    let (mut layout, mut rules, mut in_rules) = (VecDeque::new(), Vec::new(), false);
    for (line, text) in source.split('\n').enumerate() {
        let origin = Place { line, start: 0, end: 0 };
        if text.len() > MAX_LINE_BYTES {
            return origin.refuse(format!("a line of a spec has at most {MAX_LINE_BYTES} bytes"));
        }
        let mut cursor = Cursor::new(tokens::cut(text, origin, 0)?, origin);
        if cursor.has(0, "where") && in_rules {
            return cursor
                .place()
                .refuse("a spec has one `where`, below all the lines of the input");
        }
        if cursor.eat("where") {
            cursor.eat(":");
            in_rules = true;
        }
        if cursor.is_done() {
            continue;
        }
        if in_rules {
            if cursor.has(0, "-") && !cursor.is_joined(1) {
                return cursor.place().refuse(
                    "this could be a bullet or a minus; drop the bullet, or the space after the minus",
                );
            }
            cursor.unwrap_sentence();
            rules.push(cursor);
        } else {
            let blanks = text.chars().take_while(|&c| is_blank(c));
            let indent =
                blanks.fold(0, |width, c| if c == '\t' { width / 8 * 8 + 8 } else { width + 1 });
            layout.push_back(SourceLine { indent, cursor });
        }
    }
    Ok((layout, in_rules.then_some(rules)))
}

impl Parser {
    fn add_var(&mut self, mut var: Var) -> Parsed<VarId> {
        let id = self.model.vars.len();
        if id == MAX_VARS {
            return var
                .place
                .refuse(format!("a spec has at most {MAX_VARS} names, lists and sums"));
        }
        let list = &mut self.model.lists[var.list];
        let peers = if var.is_stored() { &mut list.stored } else { &mut list.derived };
        var.slot = peers.len();
        peers.push(id);
        self.model.vars.push(var);
        Ok(id)
    }

    /// The variable that the next token names.
    fn name(&self, cursor: &mut Cursor) -> Parsed<VarId> {
        let place = cursor.place();
        let Some(Token::Name(name)) = cursor.take() else { return place.refuse("expected a name") };
        if let Some(&var) = self.names.get(&name) {
            return Ok(var);
        }
        let stem = name.split('_').next().unwrap_or(&name).to_lowercase();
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

    /// The deepest list among those of `vars`, which must all enclose it.
    fn deepest(&self, vars: &[VarId], place: Place) -> Parsed<ListId> {
        let model = &self.model;
        let Some(inner) = vars.iter().map(|&var| &model.vars[var]).max_by_key(|var| var.list)
        else {
            return Ok(ROOT);
        };
        match vars
            .iter()
            .map(|&var| &model.vars[var])
            .find(|var| !model.encloses(var.list, inner.list))
        {
            None => Ok(inner.list),
            Some(other) => place.refuse(format!(
                "`{}` and `{}` are in different lists, so a rule cannot pair their values",
                other.name, inner.name
            )),
        }
    }

    /// The guards under which all of `vars` exist.
    fn guards(&self, vars: &[VarId]) -> Vec<Guard> {
        let mut guards = Vec::new();
        for guard in vars.iter().flat_map(|&var| &self.model.vars[var].guards) {
            if !guards.contains(guard) {
                guards.push(*guard);
            }
        }
        guards
    }

    fn add_constraint(&mut self, constraint: Constraint) -> Parsed<()> {
        if self.model.constraints.len() == MAX_CONSTRAINTS {
            return constraint
                .place
                .refuse(format!("a spec has at most {MAX_CONSTRAINTS} comparisons"));
        }
        self.model.constraints.push(constraint);
        Ok(())
    }

    /// Adds what follows from a rule that is checked in another way. It only narrows ranges.
    fn imply(
        &mut self,
        left: Expr,
        relation: Relation,
        right: Expr,
        place: Place,
    ) -> Parsed<ListId> {
        let mut vars = left.vars();
        right.collect_vars(&mut vars);
        let (list, guards) = (self.deepest(&vars, place)?, self.guards(&vars));
        self.add_constraint(Constraint {
            place,
            test: Test::Compare(left, relation, right),
            list,
            vars,
            guards,
        })?;
        Ok(list)
    }

    /// Adds a comparison that every input is held to.
    fn require(&mut self, left: Expr, relation: Relation, right: Expr, place: Place) -> Parsed<()> {
        let list = self.imply(left, relation, right, place)?;
        self.model.lists[list].checks.push(self.model.constraints.len() - 1);
        Ok(())
    }

    /// Implies `0 <= var <= most`.
    fn imply_up_to(&mut self, var: VarId, most: Expr, place: Place) -> Parsed<()> {
        self.imply(Expr::Const(0), Relation::AtMost, Expr::Var(var), place)?;
        self.imply(Expr::Var(var), Relation::AtMost, most, place).map(drop)
    }
}
