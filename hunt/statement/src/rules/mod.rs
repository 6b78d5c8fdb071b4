//! Understands one sentence of the constraints.
//!
//! A sentence is a formula, or a directive that starts with `@`, or else a phrase of `phrases.txt`
//! rewrites it into simpler sentences. A phrase may have several such *readings*. The first whose
//! facts the draft accepts is kept.

mod directives;
mod phrases;
#[cfg(test)]
mod tests;

use regex_lite::Captures;

use crate::{
    draft::{Draft, Fact},
    shape::formula::{Scope, Variable},
};
use phrases::PHRASES;

/// The most simpler sentences that are tried while one sentence is rewritten. Real statements need
/// under a tenth of that.
const MOST_STEPS: usize = 300;

/// Adds to the draft what the sentence says, and returns whether all of it was understood. If not,
/// the parts that were understood are still added.
pub fn understand(sentence: &str, draft: &mut Draft) -> bool {
    let reworded = without_dots(&draft.shape.reworded(sentence));
    // The name of an argument may also be a plain word, as in "there are no repeated edges".
    let as_written = without_dots(sentence);
    let mut read = |sentence: &str, allows_partial: bool| {
        SentenceReader { draft, query: None, steps: 0, allows_partial }.sentence(sentence)
    };
    if read(&reworded, false) || (as_written != reworded && read(&as_written, false)) {
        return true;
    }
    read(&reworded, true);
    false
}

struct SentenceReader<'a> {
    draft: &'a mut Draft,
    /// The kind of query that the sentence speaks of.
    query: Option<String>,
    steps: usize,
    /// Whether a reading is kept when only some of its parts are understood.
    allows_partial: bool,
}

impl SentenceReader<'_> {
    /// Adds the facts of a sentence to the draft, and returns whether it was understood.
    fn sentence(&mut self, sentence: &str) -> bool {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return false;
        }
        if let Some(directive) = sentence.strip_prefix('@') {
            let (name, argument) = directive.split_once(' ').unwrap_or((directive, ""));
            return self.directive(name, argument);
        }
        let as_formula = |scope: Scope| {
            let rules = expand_indices(sentence, scope).into_iter().map(|it| scope.rules(&it));
            Some(rules.collect::<Option<Vec<_>>>()?.into_iter().flatten().map(Fact::Rule).collect())
        };
        self.phrase(sentence, true) || self.add(as_formula) || self.phrase(sentence, false)
    }

    fn phrase(&mut self, sentence: &str, is_before_formula: bool) -> bool {
        let phrases = PHRASES.iter().filter(|phrase| phrase.is_before_formula == is_before_formula);
        phrases.flat_map(|phrase| phrase.readings(sentence)).any(|parts| self.all(&parts))
    }

    /// Reads the simpler sentences of one reading, and returns whether that reading is kept.
    fn all(&mut self, parts: &[String]) -> bool {
        let before = self.draft.facts.len();
        if self.allows_partial {
            let is_guard = |part: &&String| part.starts_with("@indices");
            if parts.iter().filter(is_guard).all(|part| self.sentence(part)) {
                for part in parts {
                    self.sentence(part);
                }
            }
            return self.draft.facts[before..].iter().any(|fact| !matches!(fact, Fact::NotGrid(_)));
        }
        let is_understood = parts.iter().all(|part| self.sentence(part));
        if !is_understood {
            self.draft.facts.truncate(before);
        }
        is_understood
    }

    /// Adds the facts that `read` gives. A sentence that names no kind of query holds for each kind
    /// that has its names.
    fn add(&mut self, read: impl Fn(Scope) -> Option<Vec<Fact>>) -> bool {
        let shape = &self.draft.shape;
        let kinds = if self.query.is_some() { Vec::new() } else { shape.kinds() };
        let queries = kinds.iter().map(|kind| Some(&**kind)).chain([self.query.as_deref()]);
        let readings: Vec<Vec<Fact>> =
            queries.filter_map(|query| read(Scope { shape, query })).collect();
        !readings.is_empty() && self.draft.add(readings.concat())
    }
}

/// `A[1], A[2], ..., A[N]` as `A[i]`, the same for pairs, and their sum as `sum(A[i])`.
fn without_dots(sentence: &str) -> String {
    let item = r"(?:\w+(?:\[[^\]]*\]+)+|\((?:\w+\[[^\]]*\](?:, )?)+\))";
    static RUN: std::sync::OnceLock<regex_lite::Regex> = std::sync::OnceLock::new();
    let run = RUN.get_or_init(|| {
        crate::compile(&format!(r"({item})(?:, {item})?,? ?\.\.\.,? ?(?:and )?{item}"))
    });
    let each = run.replace_all(sentence, |found: &Captures| {
        regex!(r"\[\d\]([^\[]|$)")
            .replace_all(&found[1], |it: &Captures| {
                format!("[{}]{}", if found[1].contains("[i]") { "j" } else { "i" }, &it[1])
            })
            .into_owned()
    });
    let sum = regex!(r"(\|?)(\w+)\[[01]\]\|?(?:\+\|?\w+\[\d\]\|?)*\+\.\.\.\+\|?\w+\[[^\]]*\]\|?");
    let each = sum.replace_all(&each, "sum($1${2}[i]$1)");
    regex!(r"(^| )\((\w+(?:\[\w\])+)\)( |,|$)").replace_all(&each, "$1$2$3").into_owned()
}

/// Expands a sentence about `x[i]` into one about `x[1]` and one about `x[2]`, where the input has
/// those as separate values and no list `x`. Any other sentence is returned as it is.
fn expand_indices(sentence: &str, scope: Scope) -> Vec<String> {
    let mut sentences = vec![sentence.to_owned()];
    // Each pass expands one index letter, and no statement uses more than these three.
    for _ in ["i", "j", "k"] {
        sentences = sentences.iter().flat_map(|it| expand_first_index(it, scope)).collect();
    }
    sentences
}

/// One pass of [`expand_indices`], on the first subscripted name that is not a value of the shape.
fn expand_first_index(sentence: &str, scope: Scope) -> Vec<String> {
    let mut names =
        regex!(r"\w+(\[\w+\])+").find_iter(sentence).filter_map(|it| Variable::parse(it.as_str()));
    let Some((family, _)) = names.find(|(name, _)| scope.find(name).is_none()) else {
        return vec![sentence.to_owned()];
    };
    let mut sentences = Vec::new();
    for (member, _) in scope.shape.values.iter().filter_map(|it| Variable::parse(&it.written)) {
        let pairs = || family.indices.iter().zip(&member.indices).filter(|(a, b)| a != b);
        if member.is_like(&family) && pairs().all(|(letter, _)| scope.is_index(letter)) {
            let fill = |it: String, (letter, index)| {
                it.replace(&format!("[{letter}]"), &format!("[{index}]"))
            };
            sentences.push(pairs().fold(sentence.to_owned(), fill));
        }
    }
    if sentences.is_empty() { vec![sentence.to_owned()] } else { sentences }
}
