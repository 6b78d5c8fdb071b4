//! The lines under `where`: which kind of rule each is, and the rules that say what a value is.

use super::{
    Cursor, Parsed, Parser, Token,
    tokens::STRUCTURE_WORDS,
    types::{self, Declaration},
};
use crate::{
    error::Place,
    model::{Expr, HUGE, Kind, Membership, Node, Pattern, ROOT, Relation, Var, VarId},
};

/// Splits a line into its rules. Rules that are made of comparisons stay together, since a comma
/// among them may also separate the sides of one rule.
pub fn split(line: Cursor) -> Vec<Cursor> {
    let has_sign = |part: &Cursor| part.has_comparison() || part.contains("in");
    let is_keyword_rule = |part: &Cursor| {
        let has_operand = matches!(part.peek(1), Some(Token::Name(_) | Token::Symbol("(")));
        (has_operand && STRUCTURE_WORDS.iter().any(|word| part.has(0, word)))
            || part.contains("in")
            || types::is_decimals(part)
    };
    if line.contains("if") || line.contains("or") {
        return vec![line];
    }
    let mut rules = Vec::new();
    let mut start = 0;
    let joints = line.outside_brackets(&[",", "and"]);
    for (nth, &joint) in joints.iter().enumerate() {
        let before = line.part(start..joint);
        let next = line.part(joint + 1..joints.get(nth + 1).copied().unwrap_or(line.len()));
        let is_whole = |part: &Cursor| has_sign(part) || is_keyword_rule(part);
        if is_whole(&before)
            && is_whole(&next)
            && (is_keyword_rule(&before) || is_keyword_rule(&next))
        {
            rules.push(before);
            start = joint + 1;
        }
    }
    rules.push(line.part(start..line.len()));
    rules
}

impl Parser {
    /// Parses all rules. Patterns come first and `a in ids` next, since the other rules need to
    /// know what a string may hold.
    pub(super) fn rules(&mut self, mut rules: Vec<Cursor>) -> Parsed<()> {
        let declaration =
            |parser: &Self, rule: &Cursor| types::declaration(&mut rule.clone(), &parser.written);
        rules.sort_by_cached_key(|rule| match declaration(self, rule) {
            Some((_, Declaration::Text)) => 0,
            Some((_, Declaration::Member(_))) => 1,
            _ => 2,
        });
        for mut rule in rules {
            let place = rule.rest();
            match declaration(self, &rule) {
                Some((_, Declaration::Text)) => self.string_rule(&mut rule, place)?,
                Some((_, Declaration::Member(list))) => {
                    self.member_rule(&mut rule, &list, place)?
                }
                _ if types::is_decimals(&rule) => self.decimals_rule(&mut rule, place)?,
                _ if self.structure(&mut rule, place)? => {}
                _ => self.logical_rule(&mut rule)?,
            }
            rule.expect_end()?;
        }
        Ok(())
    }

    fn decimals_rule(&mut self, cursor: &mut Cursor, place: Place) -> Parsed<()> {
        let (names, notation) = types::decimals(cursor)?;
        for name in names {
            let var = &self.model.vars[self.named(&name, place)?];
            if var.notation != notation || !var.is_number() {
                return place.refuse(format!("another rule says how `{name}` is written"));
            }
        }
        Ok(())
    }

    /// The names before `in`, each with how many indices it has.
    fn subjects(&self, cursor: &mut Cursor) -> Parsed<Vec<(VarId, usize)>> {
        let mut subjects = Vec::new();
        while subjects.is_empty() || cursor.eat(",") {
            subjects.push((self.name(cursor)?, self.skip_free_indices(cursor)?));
        }
        cursor.expect("in")?;
        Ok(subjects)
    }

    fn string_rule(&mut self, cursor: &mut Cursor, place: Place) -> Parsed<()> {
        let subjects = self.subjects(cursor)?;
        let start = cursor.clone();
        for (var, indices) in subjects {
            *cursor = start.clone();
            let mut root = self.pattern_or_words(cursor, Some(var))?;
            let own = &self.model.vars[var];
            let is_first = matches!(self.types.get(&own.name),
                Some(types::Type::Text(first)) if first.place() == start.place());
            if own.pattern.is_some() {
                self.narrow_letters(var, &root, place)?;
                continue;
            }
            if !is_first {
                return place.refuse(format!("`{}` already has a pattern", own.name));
            }
            // The cells of an argument that is a grid have their characters by now.
            if own.kind != Kind::Text {
                continue;
            }
            if indices > self.depth_of_string(var) {
                root = any_number_of(root);
            }
            self.give_pattern(var, root, place)?;
        }
        Ok(())
    }

    /// Applies a second pattern, such as the `S in [ab]+` of a `--where`: the first pattern keeps
    /// only the characters of the second.
    fn narrow_letters(&mut self, var: VarId, second: &Node, place: Place) -> Parsed<()> {
        let Var { name, pattern, .. } = &mut self.model.vars[var];
        let (pattern, letters, least, most) = match (pattern, second) {
            (Some(pattern), Node::Repeat { body, least, most })
                if let Node::Class(letters) = &**body =>
            {
                (pattern, letters, least, most)
            }
            _ => {
                return place.refuse(format!(
                    "`{name}` already has a pattern; a second can only be such as `[ab]+`"
                ));
            }
        };
        if !pattern.root.keep_letters(letters) {
            return place.refuse(format!(
                "a part of the first pattern of `{name}` has none of these characters"
            ));
        }
        pattern.place = place;
        self.require(least.clone(), Relation::AtMost, Expr::Var(var), place)?;
        self.require(Expr::Var(var), Relation::AtMost, most.clone(), place)
    }

    fn give_pattern(&mut self, var: VarId, root: Node, place: Place) -> Parsed<()> {
        let (least, most) = root.lengths();
        self.imply(Expr::Const(0), Relation::AtMost, Expr::Var(var), place)?;
        self.imply(least, Relation::AtMost, Expr::Var(var), place)?;
        self.imply(Expr::Var(var), Relation::AtMost, most, place)?;
        self.model.vars[var].pattern = Some(Pattern::new(place, root));
        Ok(())
    }

    /// Parses a regular expression, or `{"yes", "no"}`.
    pub(super) fn pattern_or_words(
        &mut self,
        cursor: &mut Cursor,
        owner: Option<VarId>,
    ) -> Parsed<Node> {
        let start = cursor.place();
        if let Some(Token::Pattern(text)) = cursor.take() {
            return Ok(self.pattern(&text, start, owner)?.root);
        }
        let mut words = Vec::new();
        while words.is_empty() || cursor.eat(",") {
            let place = cursor.place();
            let Some(Token::Quoted(word)) = cursor.take() else {
                return place.refuse("expected a word in quotes");
            };
            words.push(Node::Sequence(word.chars().map(|c| Node::Class(vec![c])).collect()));
        }
        cursor.expect("}")?;
        Ok(Node::Either(words))
    }

    /// Parses a rule such as `a in ids`.
    fn member_rule(&mut self, cursor: &mut Cursor, list: &str, place: Place) -> Parsed<()> {
        let subjects = self.subjects(cursor)?;
        let list_place = cursor.place();
        cursor.take();
        let of = self.named(list, list_place)?;
        let source = self.model.vars[of].list;
        if source == ROOT || !self.model.vars[of].letters.is_empty() {
            return list_place.refuse(format!(
                "`{list}` is no list of numbers or strings; for the word itself, write `{{\"{list}\"}}`"
            ));
        }
        let scope = self.model.lists[source].parent;
        let length = self.model.lists[source].length;
        for (var, _) in subjects {
            let own = &self.model.vars[var];
            let theirs = &self.model.vars[of];
            let name = &own.name;
            let home = own.list;
            let is_after_source = self.model.lists[source].end.is_some_and(|end| home >= end);
            if home != scope && !(self.model.encloses(scope, home) && is_after_source) {
                return place
                    .refuse(format!("`{list}` must be a whole list that is read before `{name}`"));
            }
            if (&own.kind, own.notation, &own.letters)
                != (&theirs.kind, theirs.notation, &theirs.letters)
            {
                return place
                    .refuse(format!("`{name}` and `{list}` are written in different ways"));
            }
            if own.kind == Kind::Text && own.pattern.is_none() {
                let root = self.pattern_of_member(var, of, place)?;
                self.give_pattern(var, root, place)?;
            }
            self.imply_within(var, of, place)?;
            let has_rows =
                self.imply(Expr::Const(1), Relation::AtMost, Expr::Var(length), place)?;
            self.model.constraints[has_rows].guards = self.guards(&[var, length]);
            self.model.memberships.push(Membership { place, var, of });
        }
        Ok(())
    }

    /// The pattern for the `a` of `a in ids`. It is that of `ids`, or any string of its characters
    /// if it has counts that are not known when `a` is read.
    fn pattern_of_member(&self, var: VarId, of: VarId, place: Place) -> Parsed<Node> {
        let model = &self.model;
        let Some(pattern) = &model.vars[of].pattern else {
            return place
                .refuse(format!("put the rule on `{}` above this one", model.vars[of].name));
        };
        let is_known = |count: VarId| {
            count < var
                && model.vars[count].picked.is_none()
                && model.encloses(model.vars[count].list, model.vars[var].list)
        };
        let (least, most) = &pattern.lengths;
        if least.vars().into_iter().chain(most.vars()).all(is_known) {
            return Ok(pattern.root.clone());
        }
        Ok(any_number_of(Node::Class(pattern.letters())))
    }
}

fn any_number_of(body: Node) -> Node {
    Node::Repeat { body: body.into(), least: Expr::Const(0), most: Expr::Const(HUGE) }
}
