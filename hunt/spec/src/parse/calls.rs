//! The lines `call f(...)` and `new C(...)`, and the forms of their arguments.

use super::{Cursor, Parsed, Parser, Token};
use crate::{
    Argument, Call, Element, Interface, Nodes,
    error::Place,
    model::{
        CallLine, Expr, Kind, Line, ListId, ListKind, Notation, Op, Picked, ROOT, Shape, Var, VarId,
    },
};

/// The row that a line's values belong to.
#[derive(Clone, Copy)]
pub struct Scope {
    pub list: ListId,
    pub picked: Option<Picked>,
}

impl Scope {
    pub fn of(list: ListId) -> Self {
        Self { list, picked: None }
    }
}

/// What follows the counts of an argument.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Values,
    Tuple,
    Strings,
    LinkedList,
    Tree,
    SearchTree,
}

const FORMS: [(&str, Ending); 4] = [
    ("tree", Ending::Tree),
    ("bst", Ending::SearchTree),
    ("list", Ending::LinkedList),
    ("strings", Ending::Strings),
];

/// An argument whose name and counts have been parsed.
struct Head {
    name: String,
    name_place: Place,
    place: Place,
    /// There is no count for `[]`.
    counts: Vec<Option<Expr>>,
    ending: Ending,
}

pub fn is_call(cursor: &Cursor) -> bool {
    (cursor.has(0, "call") || cursor.has(0, "new")) && cursor.has(2, "(")
}

impl Parser {
    pub(super) fn call_line(&mut self, scope: Scope, cursor: &mut Cursor) -> Parsed<CallLine> {
        let place = cursor.rest();
        if !is_call(cursor) {
            return place.refuse("expected a call, such as `call f(x)`, since the spec has others");
        }
        if cursor.names().filter(|&word| word == "of").count() > super::MAX_OPERANDS {
            return place.refuse(format!("a call has at most {} tuples", super::MAX_OPERANDS));
        }
        let is_constructor = cursor.has(0, "new");
        cursor.take();
        let Some(Token::Name(name)) = cursor.take() else { return place.refuse("expected a name") };
        let (shapes, arguments) = self.arguments(scope, cursor)?;
        cursor.expect_end()?;
        let call = Call { name: name.clone(), arguments };
        let stands_alone = scope.list == ROOT && scope.picked.is_none();
        match &mut self.model.interface {
            None if stands_alone && is_constructor => {
                self.model.interface = Some(Interface::Class { constructor: call, methods: vec![] })
            }
            None if stands_alone => self.model.interface = Some(Interface::Function(call)),
            Some(Interface::Class { methods, .. }) if !is_constructor => {
                if methods.iter().all(|method| method.name != name) {
                    methods.push(call);
                }
            }
            _ => {
                return place.refuse(
                    "a function is called once; for a class, start with one line `new Name(...)`",
                );
            }
        }
        Ok(CallLine { name, arguments: shapes })
    }

    pub(super) fn single_call(&mut self, list: ListId, cursor: &mut Cursor) -> Parsed<Line> {
        Ok(Line::Calls { choice: None, calls: vec![self.call_line(Scope::of(list), cursor)?] })
    }

    /// `(a, b[n])`.
    fn arguments(
        &mut self,
        scope: Scope,
        cursor: &mut Cursor,
    ) -> Parsed<(Vec<Shape>, Vec<Argument>)> {
        let mut arguments = Vec::new();
        cursor.expect("(")?;
        while !cursor.eat(")") {
            if !arguments.is_empty() && !cursor.eat(",") {
                return cursor.place().refuse("expected `,` or `)`");
            }
            arguments.push(self.argument(scope, cursor)?);
        }
        Ok(arguments.into_iter().unzip())
    }

    fn argument(&mut self, scope: Scope, cursor: &mut Cursor) -> Parsed<(Shape, Argument)> {
        let name_place = cursor.place();
        let constant = |name: String, value, element| {
            Ok((Shape::Constant(value), Argument { name, depth: 0, element, nodes: None }))
        };
        let name = match cursor.take() {
            Some(Token::Name(name)) => name,
            Some(Token::Quoted(word)) => {
                return constant(word.clone(), word.into(), Element::String);
            }
            _ => return name_place.refuse("expected an argument, such as `x` or `a[n]`"),
        };
        let mut counts = Vec::new();
        while cursor.eat("[") {
            let is_free = cursor.has(0, "]");
            counts.push(if is_free { None } else { Some(self.hidden_count(scope, cursor)?) });
            cursor.expect("]")?;
        }
        let ending = ending(cursor, counts.len())?;
        let head = Head { name, name_place, place: cursor.since(name_place), counts, ending };
        let nodes = match ending {
            Ending::Tree | Ending::SearchTree => Some(Nodes::Tree),
            Ending::LinkedList => Some(Nodes::List),
            _ => None,
        };
        let mut argument = Argument {
            name: head.name.clone(),
            depth: head.counts.len() - usize::from(ending == Ending::Strings),
            element: self.types.element(&head.name),
            nodes,
        };
        let shape = self.nested(&head, 0, scope, cursor, &mut argument)?;
        Ok((shape, argument))
    }

    /// The shape of what lies within the first `level` counts of an argument.
    fn nested(
        &mut self,
        head: &Head,
        level: usize,
        scope: Scope,
        cursor: &mut Cursor,
        argument: &mut Argument,
    ) -> Parsed<Shape> {
        let inner_counts = match &head.counts[level..] {
            [] if head.ending == Ending::Tuple => return self.tuple(scope, cursor, argument),
            [] => return self.passed(head, scope).map(Shape::Value),
            [_, inner_counts @ ..] => inner_counts,
        };
        let count = match &head.counts[level] {
            Some(count) => count.clone(),
            None => {
                let indices: String =
                    "ijklmnop".chars().take(level).map(|c| format!("[{c}]")).collect();
                let name = format!("len({}{indices})", head.name);
                Expr::Var(self.declare_size(name, head.name_place, scope)?)
            }
        };
        if let [cols] = inner_counts
            && let Some(grid) = self.grid_argument(head, scope, &count, cols)?
        {
            return Ok(grid);
        }
        let is_array = inner_counts.is_empty() && head.ending != Ending::Tuple;
        let kind = if is_array { ListKind::Array } else { ListKind::Repeat };
        let list = self.open(scope, kind, count, head.place)?;
        self.list_names.entry(head.name.clone()).or_default().push(list);
        let shape = match self.nested(head, level + 1, Scope::of(list), cursor, argument)? {
            Shape::Value(value) if argument.nodes == Some(Nodes::Tree) => {
                self.binary_tree(head, list, value)?
            }
            each => Shape::List { list, each: each.into() },
        };
        self.close(list);
        Ok(shape)
    }

    /// The places of `of (u, v, w)`.
    fn tuple(&mut self, scope: Scope, cursor: &mut Cursor, whole: &mut Argument) -> Parsed<Shape> {
        let (shapes, places) = self.arguments(scope, cursor)?;
        let Some(first) = places.first() else { return cursor.place().refuse("expected names") };
        let is_uniform =
            places.iter().all(|place| place.element == first.element && place.depth == first.depth);
        whole.element = if is_uniform { first.element } else { Element::Mixed };
        whole.depth += 1 + if is_uniform { first.depth } else { 0 };
        Ok(Shape::Tuple(shapes))
    }

    /// A rectangle of numbers or characters is a grid, with the rules and the styles of one.
    fn grid_argument(
        &mut self,
        head: &Head,
        scope: Scope,
        rows: &Expr,
        cols: &Option<Expr>,
    ) -> Parsed<Option<Shape>> {
        let has_string_rows = head.ending == Ending::Strings;
        let letters = self.letters_of_cells(&head.name)?;
        let is_text = self.types.is_text(&head.name);
        let has_cells = if is_text { !letters.is_empty() } else { !has_string_rows };
        let is_grid = has_cells && cols.is_some();
        if has_string_rows && !is_grid {
            return head.place.refuse(format!(
                "`as strings` needs both sides, and a rule such as `{} in [.#]`",
                head.name
            ));
        }
        let (Some(cols), true, Ending::Values | Ending::Strings) = (cols, is_grid, head.ending)
        else {
            return Ok(None);
        };
        let count = rows.clone().with(Op::Mul, cols.clone());
        let kind = ListKind::Grid { rows: rows.clone(), cols: cols.clone(), spaced: true };
        let list = self.open(scope, kind, count, head.place)?;
        self.list_names.entry(head.name.clone()).or_default().push(list);
        let var = self.declare(head.name.clone(), head.name_place, Scope::of(list))?;
        self.model.vars[var].kind = Kind::Number;
        self.model.vars[var].letters = letters;
        Ok(Some(Shape::Grid { list: self.close(list), has_string_rows }))
    }

    fn binary_tree(&mut self, head: &Head, list: ListId, value: VarId) -> Parsed<Shape> {
        let depth = self.add_var(Var {
            name: format!("the shape of {}", head.name),
            place: head.place,
            list,
            notation: Notation::Depth,
            is_hidden: true,
            ..Var::default()
        })?;
        if head.ending == Ending::SearchTree {
            self.search_trees.push((value, head.place));
        }
        Ok(Shape::Tree { list, value, depth })
    }

    /// The variable of an argument. It may be a size that an earlier argument's count has named.
    fn passed(&mut self, head: &Head, scope: Scope) -> Parsed<VarId> {
        if let Some(&id) = self.names.get(&head.name)
            && let var = &mut self.model.vars[id]
            && var.is_hidden
            && (var.list, var.picked) == (scope.list, scope.picked)
            && var.place.line == head.place.line
        {
            var.is_hidden = false;
            return Ok(id);
        }
        self.declare(head.name.clone(), head.name_place, scope)
    }

    /// A count, in which a new name is a size that no argument has held so far.
    pub(super) fn hidden_count(&mut self, scope: Scope, cursor: &mut Cursor) -> Parsed<Expr> {
        let mut ahead = cursor.clone();
        let mut has_new_size = false;
        while !(ahead.is_done() || ahead.has(0, "]") || ahead.has(0, ":")) {
            let place = ahead.place();
            let (Some(Token::Name(name)), false) = (ahead.take(), ahead.has(0, "(")) else {
                continue;
            };
            let is_known = self.counter(&name, place)?.is_some()
                || self.names.get(&name).is_some_and(|&var| !self.is_on_other_line(var, scope));
            if is_known {
                continue;
            }
            if has_new_size {
                return place
                    .refuse("a length cannot tell two sizes; pass one as an argument first");
            }
            has_new_size = true;
            self.declare_size(name, place, scope)?;
        }
        self.count(cursor, scope)
    }

    /// Whether `var` is a size that only other lines of the `one of` at hand have named.
    fn is_on_other_line(&self, var: VarId, scope: Scope) -> bool {
        let var = &self.model.vars[var];
        let (Some(own), Some(here)) = (var.picked, scope.picked) else { return false };
        var.is_hidden && own.choice == here.choice && own.mask & here.mask == 0
    }

    /// Declares the `m` of `words in [a-z]{m}`, if no argument has it.
    pub(super) fn declare_lengths(&mut self, rules: &[Cursor]) -> Parsed<()> {
        for rule in rules {
            let Some(Token::Pattern(pattern)) = rule.tokens().last() else { continue };
            if let Some((_, name)) = pattern.strip_suffix('}').and_then(|it| it.rsplit_once('{'))
                && name.starts_with(char::is_alphabetic)
                && name.chars().all(char::is_alphanumeric)
                && self.written.insert(name.to_owned())
            {
                self.declare_size(name.to_owned(), rule.rest(), Scope::of(ROOT))?;
            }
        }
        Ok(())
    }

    fn declare_size(&mut self, name: String, at: Place, scope: Scope) -> Parsed<VarId> {
        if self.types.get(&name).is_some() {
            return at.refuse(format!("`{name}` is a size, so it must be an integer"));
        }
        let size = self.declare(name, at, scope)?;
        self.model.vars[size].is_hidden = true;
        Ok(size)
    }
}

fn ending(cursor: &mut Cursor, counts: usize) -> Parsed<Ending> {
    if cursor.eat("of") {
        return Ok(Ending::Tuple);
    }
    if !cursor.eat("as") {
        return Ok(Ending::Values);
    }
    let place = cursor.place();
    let Some(&(word, ending)) = FORMS.iter().find(|(word, _)| cursor.eat(word)) else {
        return place.refuse("expected `tree`, `bst`, `list` or `strings`");
    };
    match ending {
        Ending::Strings if counts < 2 => place.refuse("write both sides: `G[n][m] as strings`"),
        _ if counts == 0 => place.refuse(format!("write the number of nodes: `a[n] as {word}`")),
        _ => Ok(ending),
    }
}
