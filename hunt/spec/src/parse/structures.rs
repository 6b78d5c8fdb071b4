//! The rules under `where` that speak of a whole list: `distinct`, `sorted`, `increasing`, `tree`
//! and `graph`.

use super::{Cursor, Parsed, Parser, Scope, Token, tokens::STRUCTURE_WORDS};
use crate::{
    error::Place,
    model::{
        Constraint, Expr, Form, Graph, Kind, ListId, ListKind, Op, Relation, Structure, Test, VarId,
    },
};

impl Parser {
    /// Parses the rule if it starts with one of these words, and returns whether it does.
    pub(super) fn structure(&mut self, cursor: &mut Cursor, place: Place) -> Parsed<bool> {
        let (Some(Token::Name(word)), Some(Token::Name(_) | Token::Symbol("("))) =
            (cursor.peek(0).cloned(), cursor.peek(1))
        else {
            return Ok(false);
        };
        if cursor.has(1, "in") || word == "if" {
            return Ok(false);
        }
        if !STRUCTURE_WORDS.contains(&word.as_str()) {
            let is_phrase = !cursor.has(1, "(") && !self.names.contains_key(&word);
            if !is_phrase {
                return Ok(false);
            }
            let words = STRUCTURE_WORDS.join(", ");
            return cursor
                .place()
                .refuse(format!("no rule starts with `{word}`; there are {words}"));
        }
        cursor.take();
        let start = cursor.place();
        let (key, list) = self.key(cursor)?;
        let forms = match (word.as_str(), &key[..]) {
            ("distinct", _) => vec![Form::Distinct(key)],
            ("sorted", &[var]) => vec![Form::Sorted(var)],
            ("increasing", &[var]) => vec![Form::Distinct(key), Form::Sorted(var)],
            ("tree" | "graph", &[u, v]) => {
                vec![Form::Graph(self.graph([u, v], word == "tree", cursor, place)?)]
            }
            ("tree" | "graph", _) => {
                return cursor
                    .since(start)
                    .refuse("expected the two ends of an edge, such as `(u, v)`");
            }
            _ => return cursor.since(start).refuse(format!("`{word}` takes one name")),
        };
        self.add_structures(list, forms, place)?;
        Ok(true)
    }

    pub(super) fn add_structures(
        &mut self,
        list: ListId,
        forms: Vec<Form>,
        place: Place,
    ) -> Parsed<()> {
        for form in forms {
            if let Form::Distinct(key) = &form {
                self.imply_room(key, list, place)?;
            }
            self.model.lists[list].structures.push(Structure { place, form });
        }
        Ok(())
    }

    /// Parses `a` or `(r, c)`, whose names must be in one list.
    fn key(&self, cursor: &mut Cursor) -> Parsed<(Vec<VarId>, ListId)> {
        let is_tuple = cursor.eat("(");
        let (first, list) = self.name_in_list(cursor)?;
        let mut key = vec![first];
        while cursor.has(0, ",") {
            if !is_tuple {
                return cursor
                    .place()
                    .refuse("write `(a, b)` for pairs, or one rule for each name");
            }
            cursor.take();
            let place = cursor.place();
            let (var, other) = self.name_in_list(cursor)?;
            if other != list || key.contains(&var) {
                return place.refuse("expected another name of the same `repeat`");
            }
            key.push(var);
        }
        if is_tuple {
            cursor.expect(")")?;
        }
        Ok((key, list))
    }

    /// Implies that the list has no more rows than `key` has different values.
    pub(super) fn imply_room(&mut self, key: &[VarId], list: ListId, place: Place) -> Parsed<()> {
        let mut vars = key.iter().map(|&var| &self.model.vars[var]);
        if !vars.all(|var| var.kind == Kind::Number && var.picked.is_none()) {
            return Ok(());
        }
        let length = self.model.lists[list].length;
        let parent = self.model.lists[list].parent;
        let test = Test::Room { length, key: key.to_vec() };
        let vars = [&[length], key].concat();
        self.add_constraint(Constraint {
            place,
            test,
            list: parent,
            vars,
            guards: self.guards(&[length]),
        })
        .map(drop)
    }

    fn graph(
        &mut self,
        ends: [VarId; 2],
        is_tree: bool,
        cursor: &mut Cursor,
        place: Place,
    ) -> Parsed<Graph> {
        let list = &self.model.lists[self.model.vars[ends[0]].list];
        let parent = list.parent;
        let edges = Expr::Var(list.length);
        let is_plain = |var: VarId| {
            self.model.vars[var].kind == Kind::Number && self.model.vars[var].picked.is_none()
        };
        if !ends.into_iter().all(is_plain) || matches!(list.kind, ListKind::Grid { .. }) {
            return place
                .refuse("the ends of an edge are numbers that every row of their `repeat` has");
        }
        if !cursor.eat("on") {
            return cursor.place().refuse("expected the nodes, such as `on 1..N`");
        }
        let first = self.count(cursor, Scope::of(parent))?;
        cursor.expect("..")?;
        let last = self.count(cursor, Scope::of(parent))?;
        let mut graph = Graph {
            ends,
            first,
            last,
            is_tree,
            is_simple: is_tree,
            is_connected: is_tree,
            is_acyclic: false,
        };
        while !cursor.is_done() {
            cursor.eat(",");
            let place = cursor.place();
            match cursor.take() {
                Some(Token::Name(word)) if word == "simple" => graph.is_simple = true,
                Some(Token::Name(word)) if word == "connected" => graph.is_connected = true,
                Some(Token::Name(word)) if word == "acyclic" => graph.is_acyclic = true,
                _ => return place.refuse("expected `simple`, `connected` or `acyclic`"),
            }
        }
        self.imply_graph(&graph, edges, place)?;
        Ok(graph)
    }

    fn imply_graph(&mut self, graph: &Graph, edges: Expr, place: Place) -> Parsed<()> {
        for end in graph.ends.map(Expr::Var) {
            self.require(graph.first.clone(), Relation::AtMost, end.clone(), place)?;
            self.require(end, Relation::AtMost, graph.last.clone(), place)?;
        }
        let other_nodes = graph.last.clone().with(Op::Sub, graph.first.clone());
        if graph.is_connected {
            let relation = if graph.is_tree { Relation::Equal } else { Relation::AtMost };
            self.imply(other_nodes.clone(), relation, edges.clone(), place)?;
        }
        if graph.is_simple {
            let nodes = other_nodes.clone().with(Op::Add, Expr::Const(1));
            let pairs = nodes.with(Op::Mul, other_nodes).with(Op::Div, Expr::Const(2));
            self.imply(edges, Relation::AtMost, pairs, place)?;
        }
        Ok(())
    }
}
