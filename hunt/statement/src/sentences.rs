//! Picks the sentences of a statement that say what an input may be.

use crate::{
    page::{Block, Page, notation},
    shape::formula::Variable,
};

/// Pairs of patterns. The first finds a sentence of the story that promises something of the input.
/// If the second matches the constraints, they repeat the promise, and the sentence is ignored.
const PROMISES: [(&str, &str); 7] = [
    (
        r"guarantee|보장|\b(input|tests|test ?cases) (is|are|will be) generated|(may|can) assume",
        "^$",
    ),
    (r"\bgiven an? (\S+ )?binary string \w+\b", r"binary|`0`|\b0 (or|and) 1"),
    (
        r"\bgiven\b.*\bstrings\b.*\b(same|equal) (length|size)",
        r"length = \S+length|\]\.length = |= \S+\]\.length|\| = |lengths? of|(of|same) length",
    ),
    (r"\bgiven\b.*\bpermutation\b", "permutation|distinct|unique|!="),
    (
        r"\bgiven\b.*\b(distinct|unique) (\w+ )?(integers|strings|numbers|values|elements|points)",
        r"distinct|unique|different|!=|\.\.\. <",
    ),
    (
        r"\bgiven (an?|two) ([\w-]+ ){0,3}(sorted|non-decreasing)\b|\bgiven\b.*\b(array|list)s?\b.* sorted in",
        r"sorted|creasing|\.\.\. <",
    ),
    (
        r"\b(given|there is|we have) an? ((undirected|rooted|weighted) )*tree\b|\bgiven an? (\w+ )?(simple|connected) (\w+ )*graph",
        r"tree|simple|connected|< i|i-1",
    ),
];

/// The sentences of some blocks, in the plain notation.
pub fn of(blocks: &[Block], code_is_formula: bool) -> Vec<String> {
    let lines = blocks.iter().flat_map(|block| block.text.lines());
    lines.flat_map(|line| notation::sentences(&notation::plain(line, code_is_formula))).collect()
}

/// The sentences of the story and of the input's description that promise what the constraints do
/// not repeat.
pub fn promises(page: &Page, constraints: &[String], code_is_formula: bool) -> Vec<String> {
    let constraints = constraints.join("\n").to_lowercase();
    let open =
        PROMISES.iter().filter(|(_, repeated)| !crate::compile(repeated).is_match(&constraints));
    let open: Vec<_> = open.map(|(words, _)| crate::compile(&format!("(?i){words}"))).collect();
    let mut sentences = of(&page.story, code_is_formula);
    sentences.extend(of(&page.input, code_is_formula));
    // What follows from the constraints is no further promise.
    let follows =
        regex!(r"(?i)(under|from) the (given )?constraints|constraints (\w+ ){0,4}guarantee");
    sentences.retain(|it| open.iter().any(|words| words.is_match(it)) && !follows.is_match(it));
    sentences
}

/// What prose such as "an integer n (1 <= n <= 100)" says of the input: each formula in it, each
/// string's alphabet, and each whole sentence that sounds like a further rule.
pub fn limits_in_prose(sentences: &[String]) -> Vec<String> {
    let term = r"(?:[\w^*/+|.-]|\[[^\]]*\]|\((?:[\w^*/+, -]|\([^()]*\))*\))+";
    let formula =
        crate::compile(&format!(r"{term}(?:, {term})*(?: (?:[<>]=?|!=) {term}(?:, {term})*)+"));
    let mut limits = Vec::new();
    for sentence in sentences {
        let rule = regex!(
            r"(?i)\b(sum of|total|distinct|different|exceed|permutation|letters|characters|digits|at (least|most)|no two|sorted)\b|이하|이상|다르|이루어"
        );
        let formulas = formula.find_iter(sentence).map(|it| {
            regex!(r"(, [a-z]{2,}|\.)+$|^(\w{2,}, )+").replace_all(it.as_str(), "").into_owned()
        });
        limits.extend(formulas.filter(|it| !regex!(r"^\w+ <=? [ij] <=? \S+$").is_match(it)));
        if rule.is_match(sentence) {
            limits.push(sentence.clone());
        }
    }
    limits
}

/// The names that have a limit, in the order in which the prose first mentions them.
pub fn names_in_prose(prose: &[String], limits: &[String]) -> Vec<Variable> {
    let names = |text: &str| -> Vec<Variable> {
        let found = regex!(r"\b[A-Za-z]\d?\b(\[[^\]]*\])*").find_iter(text);
        found.filter_map(|it| Some(Variable::parse(it.as_str())?.0)).collect()
    };
    let formulas = limits.iter().filter(|it| !regex!("[a-z]{3} [a-z]{2}").is_match(it));
    let mut limited: Vec<Variable> = formulas.flat_map(|it| names(it)).collect();
    for found in regex!(r"string ([A-Za-z])\b").captures_iter(&prose.join("\n")) {
        limited.extend(names(&found[1]));
    }
    let mut ordered: Vec<Variable> = Vec::new();
    for sentence in prose {
        // The article "a" is not a name. `x[1]` and `x[2]` are separate names if each has its own
        // limit.
        for name in names(&regex!(r"\b[aA] ([a-z]{2})").replace_all(sentence, "$1")) {
            let limit = limited.iter().find(|it| it.base == name.base);
            let is_lone = name.indices.iter().all(|it| it.parse::<u32>().is_ok())
                && limited.contains(&name)
                && !name.indices.is_empty()
                && !sentence.contains("...");
            let name = if is_lone {
                Some(Variable { base: name.to_string(), indices: Vec::new() })
            } else {
                limit.cloned()
            };
            ordered.extend(name.filter(|name| {
                name.base != "i"
                    && name.base != "j"
                    && ordered.iter().all(|it| it.base != name.base)
            }));
        }
    }
    ordered
}
