//! The directives, such as `@distinct A`, into which phrases are rewritten. The head of
//! `phrases.txt` lists them.

use super::{SentenceReader, expand_indices};
use crate::{
    alphabet,
    draft::Fact,
    page::notation::items,
    shape::{
        Value, ValueId,
        formula::{self, Scope, Variable, quoted},
    },
};

const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

impl SentenceReader<'_> {
    /// Adds the facts of one directive to the draft, and returns whether it was understood.
    pub(super) fn directive(&mut self, name: &str, argument: &str) -> bool {
        let (subject, rest) = argument.split_once(" :: ").unwrap_or((argument, ""));
        let for_each_subject = |read: fn(Scope, &str, &str) -> Option<Vec<Fact>>| {
            move |scope: Scope| {
                let facts =
                    expand_indices(subject, scope).into_iter().map(|it| read(scope, &it, rest));
                Some(facts.collect::<Option<Vec<_>>>()?.concat())
            }
        };
        match name {
            "letters" => self.add(for_each_subject(letters)),
            "among" => self.add(for_each_subject(among)),
            "digits" => self.add(for_each_subject(digits)),
            "known" => {
                self.add(for_each_subject(|scope, it, _| value(scope, it).map(|_| Vec::new())))
            }
            "number" => self.add(|scope| {
                value(scope, subject)
                    .filter(|(id, _)| !scope.shape.values[*id].is_text)
                    .map(|_| Vec::new())
            }),
            "whole" => self.add(|scope| {
                let (id, _) = value(scope, subject)?;
                Some(if subject.contains('[') { vec![Fact::NotGrid(id)] } else { Vec::new() })
            }),
            "distinct" => self.add(|scope| distinct(scope, subject)),
            "order" => self.add(|scope| rule(format!("{rest} {}", list_name(scope, subject)?))),
            "graph" => self.add(|scope| graph(scope, subject, rest)),
            "indices" => self.add(|scope| is_about_indices(scope, subject).then(Vec::new)),
            "query" => self.for_queries(subject, rest),
            "occurs" => {
                let kind = self.kind(subject);
                self.add(|_| rule(format!("count({}) >= 1", quoted(kind.as_ref()?))))
            }
            "each" => items(subject).iter().all(|item| self.sentence(&rest.replace('§', item))),
            "edge" => {
                let Some((u, v)) = self.draft.shape.edge else { return false };
                let [u, v] = [u, v].map(|id| self.draft.shape.values[id].written.clone());
                self.sentence(&subject.replace("§u", &u).replace("§v", &v))
            }
            "strings" => {
                let strings = self.draft.shape.values.iter().filter(|it| it.is_text);
                let each = |it: &Value| it.written.clone() + &"[i]".repeat(it.first_indices.len());
                let names: Vec<String> = strings.map(each).collect();
                !names.is_empty()
                    && names.iter().all(|it| self.sentence(&argument.replace('§', it)))
            }
            "nodes" => {
                let lists = self.draft.shape.node_lists.clone();
                !lists.is_empty()
                    && lists.iter().all(|it| {
                        self.sentence(&self.draft.shape.reworded(&argument.replace('§', it)))
                    })
            }
            _ => false,
        }
    }

    /// The kind of query that "2", "second" or "`2 l r`" means.
    fn kind(&self, written: &str) -> Option<String> {
        let word = regex!(r"[^ `]+").find(written)?.as_str();
        let word = regex!(r"^(\d)-?(st|nd|rd|th)$").replace(word, "$1");
        let kinds = self.draft.shape.kinds();
        let place = ORDINALS
            .iter()
            .position(|it| *it == word)
            .or_else(|| word.parse::<usize>().ok()?.checked_sub(1));
        kinds.iter().find(|kind| **kind == word).or(place.and_then(|at| kinds.get(at))).cloned()
    }

    fn for_queries(&mut self, kinds: &str, sentence: &str) -> bool {
        let is_understood = items(kinds).iter().all(|written| {
            self.query = self.kind(written);
            self.query.is_some() && self.sentence(sentence)
        });
        self.query = None;
        is_understood
    }
}

fn rule(text: String) -> Option<Vec<Fact>> {
    Some(vec![Fact::Rule(text)])
}

/// The value that `text` names as a whole, and whether it speaks of the value's characters.
fn value(scope: Scope, text: &str) -> Option<(ValueId, bool)> {
    let (name, _) = Variable::parse(text).filter(|(_, rest)| rest.is_empty())?;
    let (id, indices) = scope.find(&name)?;
    let has = scope.shape.values[id].first_indices.len();
    let is_whole = scope.is_every(id, &indices[..has.min(indices.len())])
        && indices.iter().all(|it| scope.is_index(it));
    is_whole.then_some((id, indices.len() > has))
}

fn list_name(scope: Scope, text: &str) -> Option<String> {
    let (id, _) = value(scope, text).filter(|(_, is_character)| !is_character)?;
    Some(scope.shape.values[id].name.clone())
}

fn letters(scope: Scope, subject: &str, list: &str) -> Option<Vec<Fact>> {
    let (id, _) = value(scope, subject)?;
    // A function's examples show which arguments are strings.
    if scope.shape.is_call() && !scope.shape.values[id].is_text {
        return among(scope, subject, list);
    }
    Some(vec![Fact::Letters(id, alphabet::letters(list)?)])
}

/// The facts for a value that is one of some numbers, words or characters.
fn among(scope: Scope, subject: &str, list: &str) -> Option<Vec<Fact>> {
    let (id, is_character) = value(scope, subject)?;
    let value = &scope.shape.values[id];
    let choices: Vec<&str> = items(list).into_iter().map(|it| it.trim_matches('`')).collect();
    if !value.is_text && choices.iter().all(|it| it.parse::<i64>().is_ok()) {
        return rule(format!("{} in {{{}}}", value.name, choices.join(", ")));
    }
    let are_words = items(list).iter().all(|it| regex!(r"^(`[^`]+`|\w+)$").is_match(it));
    if value.is_text
        && !is_character
        && are_words
        && choices.iter().any(|it| it.len() != 1)
        && (list.contains('`') || value.seen.iter().all(|it| choices.contains(&&**it)))
    {
        let words: Vec<String> = choices.into_iter().map(quoted).collect();
        return Some(vec![Fact::Pattern(id, format!("{{{}}}", words.join(", ")))]);
    }
    // A name, as in "x is N", is no character.
    if !value.is_text && !list.contains('`') && !list.contains("digit") {
        return None;
    }
    let mut facts = vec![Fact::Letters(id, alphabet::letters(list)?)];
    if !is_character && value.length.is_none() {
        facts.push(Fact::Rule(format!("len({}) = 1", value.name)));
    }
    Some(facts)
}

/// The fact for a positive number of at most `most` digits, if that is too long for a spec's
/// integers. It becomes a string.
fn digits(scope: Scope, subject: &str, most: &str) -> Option<Vec<Fact>> {
    let (id, _) = value(scope, subject)?;
    let most = most.parse::<u32>().ok().filter(|&most| most > i64::MAX.ilog10())?;
    Some(vec![Fact::Pattern(id, format!("[1-9][0-9]{{0,{}}}", most - 1))])
}

/// The facts for "these are distinct". It may be said of the rows of one list, of some single
/// values or tuples, or of all the items of several lists.
fn distinct(scope: Scope, list: &str) -> Option<Vec<Fact>> {
    let all: Vec<String> = items(list).iter().flat_map(|it| expand_indices(it, scope)).collect();
    let mut facts = Vec::new();
    let mut earlier = Vec::<String>::new();
    for item in &all {
        let parts = items(
            regex!(r"^[(\[](.*)[)\]]$").captures(item).map_or(item, |it| it.extract::<1>().1[0]),
        );
        let ids: Vec<(ValueId, bool)> =
            parts.iter().map(|it| value(scope, it)).collect::<Option<_>>()?;
        let is_list = !scope.shape.values[ids[0].0].first_indices.is_empty();
        let tuple = |index: &str| {
            let names: Vec<String> =
                ids.iter().map(|(id, _)| scope.shape.values[*id].name.clone() + index).collect();
            if names.len() > 1 { format!("({})", names.join(", ")) } else { names.concat() }
        };
        if ids.iter().any(|(_, is_character)| *is_character) || (!is_list && all.len() == 1) {
            return None;
        }
        if is_list {
            facts.push(Fact::Rule(format!("distinct {}", tuple(""))));
        }
        let [left, right] = if is_list { ["[i]", "[j]"] } else { ["", ""] }.map(tuple);
        facts.extend(earlier.iter().map(|other| Fact::Rule(format!("{other} != {right}"))));
        earlier.push(left);
    }
    Some(facts)
}

/// The facts for a graph whose nodes count from `first`. `properties` is `tree`, `directed`, or
/// words of the spec's `graph` rule.
fn graph(scope: Scope, properties: &str, first: &str) -> Option<Vec<Fact>> {
    let (u, v) = scope.shape.edge?;
    let nodes = ["N", "n"].iter().find_map(|it| formula::count(it, scope.shape, None))?;
    let nodes = if first == "0" { format!("0..{nodes}-1") } else { format!("1..{nodes}") };
    let ends = format!("({}, {})", scope.shape.values[u].name, scope.shape.values[v].name);
    let edges = format!("{ends} on {nodes}");
    Some(match properties {
        "tree" => rule(format!("tree {edges}"))?,
        // Here `u v` and `v u` are two edges.
        "directed" => [rule(format!("graph {edges}"))?, rule(format!("distinct {ends}"))?].concat(),
        _ => rule(format!("graph {edges} {properties}"))?,
    })
}

/// Whether the text only says which indices a rule is for, as "for all 1 <= i < j <= N" does. The
/// rule is then taken for all of them, and the samples show if that is too much.
fn is_about_indices(scope: Scope, text: &str) -> bool {
    let bare = regex!(r"\w+(\[[^\]]*\])+|\w+\.length").replace_all(text, "N");
    let words: Vec<&str> = regex!("[A-Za-z]+").find_iter(&bare).map(|it| it.as_str()).collect();
    let is_filler = |word: &str| {
        regex!("(?i)^(for|all|each|any|every|integers?|pairs?|of|such|that|with|where|if|and|satisfying|valid|distinct)$").is_match(word)
    };
    let is_index = |word: &&str| ["i", "j", "k"].contains(word) && scope.is_index(word);
    let compares_values =
        regex!(r"(^|[ (])\w+\[[^\]]*\] [<>=!]|[ijk] = [ijk]|[ijk][+-][ijk]").is_match(text);
    words.iter().any(is_index)
        && words.iter().all(|it| it.len() <= 2 || is_filler(it))
        && !compares_values
}
