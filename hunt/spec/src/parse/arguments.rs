//! The forms of a call's arguments: values, lists, tuples, grids and trees.

use super::{Cursor, Parsed, Parser, Scope, Token};
use crate::{
    Argument, Element, Nodes,
    error::Place,
    model::{Expr, Kind, ListId, ListKind, Notation, Op, Shape, Var, VarId},
};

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
    /// The count in each pair of brackets. It is `None` for `[]`.
    counts: Vec<Option<Expr>>,
    ending: Ending,
}

impl Parser {
    /// Parses a list of arguments, such as `(a, b[n])`.
    pub(super) fn arguments(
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
            [] => return self.argument_var(head, scope).map(Shape::Value),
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

    /// Parses the `(u, v, w)` after `of`, and sets the element type and the depth of the `whole`
    /// argument.
    fn tuple(&mut self, scope: Scope, cursor: &mut Cursor, whole: &mut Argument) -> Parsed<Shape> {
        let (shapes, places) = self.arguments(scope, cursor)?;
        let Some(first) = places.first() else { return cursor.place().refuse("expected names") };
        let is_uniform =
            places.iter().all(|place| place.element == first.element && place.depth == first.depth);
        whole.element = if is_uniform { first.element } else { Element::Mixed };
        whole.depth += 1 + if is_uniform { first.depth } else { 0 };
        Ok(Shape::Tuple(shapes))
    }

    /// Makes a grid of an argument that is a rectangle of numbers or characters, so that it gets
    /// the rules and the styles of a grid. Returns `None` for any other argument.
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
        let Some(cols) = cols else { return Ok(None) };
        if !is_grid || !matches!(head.ending, Ending::Values | Ending::Strings) {
            return Ok(None);
        }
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
    fn argument_var(&mut self, head: &Head, scope: Scope) -> Parsed<VarId> {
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
