//! Reads `phrases.txt`, whose head says how it is written.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::page::notation::items;

pub struct Phrase {
    pattern: Regex,
    /// The capture group of the `{each}` hole, if there is one. The meaning holds for each item in
    /// it.
    each: Option<usize>,
    /// Whether it is tried even before the sentence is read as a formula.
    pub is_before_formula: bool,
    meanings: Vec<&'static str>,
    /// The `e.g.` line: a sentence, ` =>`, and the rules that it must give. Only a test reads it.
    pub example: &'static str,
}

const NAME: &str = r"[A-Za-z]\w*'?(?:\[(?:[^\[\]]|\[[^\[\]]*\])+\])*(?:\.length|\.val)?";
const NUMBER: &str = r"(?:[^ ,()`]|\((?:[^()]|\([^()]*\))*\))+";

pub static PHRASES: LazyLock<Vec<Phrase>> = LazyLock::new(|| {
    let one = format!(r"(?:{NAME}|\|{NAME}\||[(\[]{NAME}(?:, {NAME})*[)\]])");
    let list = format!(r"({one}(?:(?:, |,? and |[와과] ){one})*)");
    let holes = [
        ("{x}", format!("({one})")),
        ("{each}", list.clone()),
        ("{list}", list),
        ("{n}", format!("({NUMBER})")),
        ("{c}", r"(`[^`]+`|\S)".to_owned()),
        ("{any}", "(.+?)".to_owned()),
        ("{rest}", "(.*)".to_owned()),
    ];
    let mut words: Vec<(String, String)> = Vec::new();
    let mut phrases: Vec<Phrase> = Vec::new();
    for line in
        include_str!("phrases.txt").lines().filter(|it| !it.is_empty() && !it.starts_with('#'))
    {
        if let Some(meaning) = line.strip_prefix("  =") {
            phrases.last_mut().expect("a phrase comes first").meanings.push(meaning.trim());
        } else if let Some(example) = line.strip_prefix("  e.g. ") {
            phrases.last_mut().expect("a phrase comes first").example = example;
        } else if line == "<formula>" {
            phrases.iter_mut().for_each(|phrase| phrase.is_before_formula = true);
        } else if let Some((word, choices)) = line.split_once(" := ") {
            words.push((word.to_owned(), format!("({choices})")));
        } else {
            let mut pattern = words
                .iter()
                .rev()
                .fold(line.to_owned(), |it, (word, choices)| it.replace(word, choices));
            // Only the holes and `(!...)` capture. Any other bracket only groups.
            pattern = regex!(r"\\.|\(!?")
                .replace_all(&pattern, |it: &Captures| match &it[0] {
                    "(" => "(?:".to_owned(),
                    "(!" => "(".to_owned(),
                    escape => escape.to_owned(),
                })
                .into_owned();
            let each = line
                .find("{each}")
                .map(|at| regex!(r"\{[a-z]+\}|\(!").find_iter(&line[..at]).count() + 1);
            pattern = holes.iter().fold(pattern, |it, (hole, group)| it.replace(hole, group));
            let pattern = crate::compile(&format!("(?i)^(?:{pattern})$"));
            phrases.push(Phrase {
                pattern,
                each,
                is_before_formula: false,
                meanings: Vec::new(),
                example: "",
            });
        }
    }
    phrases
});

impl Phrase {
    /// The readings of a sentence, each as the simpler sentences that must all hold. There is none
    /// if the sentence is not this phrase.
    pub fn readings(&self, sentence: &str) -> Vec<Vec<String>> {
        let Some(found) = self.pattern.captures(sentence) else { return Vec::new() };
        let group = |number: usize| found.get(number).map_or("", |it| it.as_str());
        let subjects = self.each.map_or(vec![""], |each| items(group(each)));
        let filled = |part: &str, subject: &str| {
            let fill = |hole: &Captures| match hole[1].parse().unwrap_or(0) {
                number if Some(number) == self.each => subject.to_owned(),
                number => group(number).to_owned(),
            };
            regex!(r"\$(\d)").replace_all(part, fill).trim().to_owned()
        };
        let reading = |meaning: &&str| {
            let parts = meaning.split(" ; ");
            let parts =
                parts.flat_map(|part| subjects.iter().map(move |subject| filled(part, subject)));
            parts.filter(|part| !part.is_empty()).collect()
        };
        self.meanings.iter().map(reading).collect()
    }
}
