//! Rewrites TeX, HTML and Unicode in one *plain notation*: `1 <= A[i] <= 2*10^5`. *Fixed text*,
//! which is a quoted string or character such as `Yes`, is kept as it is and put in backticks.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

/// The longest sentence that is read. A longer one is no stock phrase, and is quoted only this far.
pub const LONGEST_SENTENCE: usize = 400;

/// Patterns and their replacements, applied in order to everything but fixed text. A row stands
/// twice where its matches can overlap or nest.
const SPELLINGS: &[(&str, &str)] = &[
    (r"[\x{200b}\x{2061}\x{feff}]|\\(displaystyle|left|right|[bB]igg?[lr]?)\b|\\!", ""),
    (r"(\d)(\\,|\{,\}|\\ )(\d{3})", "$1,$3"),
    (r"(\d)(\\,|\{,\}|\\ )(\d{3})", "$1,$3"),
    (r"(\\[a-zA-Z]+)\$", "$1 "),
    (r"\$|\\\(|\\\)", ""),
    (r"\\color\{\w+\}\{(.*)\}", "$1"),
    (r"\\[hv]space\*?\{[^}]*\}|\\q?quad|\\[ ,;:]|~ ", " "),
    (r"\\(math[a-z]+|text[a-z]*|operatorname|rm|it)\s*\{([^{}]*)\}", "$2"),
    (r"\{\\(rm|it|tt|bf) ([^{}]*)\}", "$2"),
    (r"\\(rm|it) ", ""),
    (r"\\leq?(slant|q)?([^a-z]|[a-z][^a-z]|$)", "<=$2"),
    (r"\\geq?(slant|q)?([^a-z]|[a-z][^a-z]|$)", ">=$2"),
    (r"[≤≦⩽]", "<="),
    (r"[≥≧⩾]", ">="),
    (r"\\neq|\\ne\b|\\not ?=|≠", "!="),
    (r"\\lt|&lt;|＜", "<"),
    (r"\\gt|&gt;|＞", ">"),
    (r"\\(Rightarrow|implies|Longrightarrow)|[⇒⟹]", " implies "),
    (r"\\[lcvd]?dots[bc]?|[…⋯⋮⋱︙]|\.{3,}|・・・", "..."),
    (r"\\times|\\cdot|[×·⋅]", "*"),
    (r"[−–]", "-"),
    (r"\\[lr]?vert|\\mid|\\\||∣", "|"),
    (r"\\in\b|∈", " in "),
    (r"\\(bmod|mod)\b", "%"),
    (r"\\[lr]floor|[⌊⌋]", ""),
    (r"\bfloor\(", "("),
    (r"\\(min|max)", "$1"),
    (r"\\sum(\\limits)?\s*(_\s*(\{[^{}]*\}|\w))?\s*(\^\s*(\{[^{}]*\}|\w))?|∑", " sum of "),
    (r"\s*([_^])\s*", "$1"),
    // A page's subscript may take in the sign that follows it.
    (r"_\{(\w+) ?(,|<=) ?\}", "_{$1}$2 "),
    // `A_i` has a subscript, and `my_list` has none.
    (r"_([A-Za-z]\b|[A-Z]|\d+)", "_{$1}"),
    (r"_([a-z])([A-Za-z]_)", "_{$1}$2"),
    (r"_([a-z])([A-Za-z]_)", "_{$1}$2"),
    (r"_\{([^{}]*)\}", "[$1]"),
    (r"_\{([^{}]*)\}", "[$1]"),
    (r"\^\{\s*(-?\w+)\s*\}", "^$1"),
    (r"\^\{\s*\}", ""),
    (r"(\d\.\d+) *\* *10\^(\d+)", "${1}e$2"),
    (r"sum of *\{([^{}]*)\}", "sum of $1"),
    (r"\^\{([^{}]*)\}", "^($1)"),
    (r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}", "($1)/($2)"),
    (r"\((\w+)\)/", "$1/"),
    (r"/\((\w+)\)", "/$1"),
    (r"\\lbrace|\\\{", "{"),
    (r"\\rbrace|\\\}", "}"),
    (r"\b(min|max)\s*\{([^{}]*)\}", "$1($2)"),
    (r"\b(min|max) \(", "$1("),
    (r"\| *([^| ]+) *\|", "|$1|"),
    (r"\[(-?\d+),(\d+)\]", "[$1, $2]"),
    (r"\b(\d{1,3}),(\d{3}),(\d{3}),(\d{3})\b", "$1$2$3$4"),
    (r"\b(\d{1,3}),(\d{3}),(\d{3})\b", "$1$2$3"),
    (r"\b(\d{1,3}),(\d{3})\b([^^]|$)", "$1$2$3"),
    (r"(\d) 000 000 000\b", "${1}000000000"),
    (r"(\d) 000 000\b", "${1}000000"),
    (r"(\d) +000\b", "${1}000"),
    (r"==", "="),
    (r"\s*(<=|>=|!=|<|>|=)\s*", " $1 "),
    (r"\s*,\s*", ", "),
    (r"\s*([*/+])\s*", "$1"),
    (r"([\w)\]|]) +- +", "$1-"),
    (r"([(\[{]) +", "$1"),
    (r"(^|\(|[,=<>] )- +(\d)", "$1-$2"),
    (r" +([)\]}])", "$1"),
    (r"(\w)\[([^\[\],]+), ([^\[\],]+), ([^\[\],]+)\]", "$1[$2][$3][$4]"),
    (r"(\w)\[([^\[\],]+), ((?:[^\[\],]|\[\w+\])+)\]", "$1[$2][$3]"),
    (r"\s+", " "),
];

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// The text in the plain notation. `code_is_formula` is for judges that set names and formulas as
/// code, and put fixed text in quotes.
pub fn plain(text: &str, code_is_formula: bool) -> String {
    static PATTERNS: LazyLock<Vec<(Regex, &str)>> =
        LazyLock::new(|| SPELLINGS.iter().map(|&(from, to)| (crate::compile(from), to)).collect());

    // Fixed text is set aside, and a NUL keeps its place.
    let text = text.replace(|c| c == '\0' || (code_is_formula && c == '`'), "");
    let fixed = regex!(r#"`['"]?([^`]+?)['"]?`|"([^"]+)"|“([^”]+)”|\B['‘]([^'’]+)['’]\B"#);
    let mut kept = Vec::new();
    let mut text = fixed
        .replace_all(&text, |found: &Captures| {
            let inside = found.iter().skip(1).flatten().next().map_or("", |it| it.as_str());
            kept.push(inside.replace("&amp;", "&").replace("&lt;", "<").replace("&gt;", ">"));
            "\0"
        })
        .into_owned();
    text = regex!("[⁰¹²³⁴-⁹]+")
        .replace_all(&text, |found: &Captures| {
            let digit = |c| SUPERSCRIPTS.chars().position(|it| it == c);
            found[0].chars().filter_map(digit).fold("^".to_owned(), |all, it| format!("{all}{it}"))
        })
        .into_owned();
    for (from, to) in PATTERNS.iter() {
        text = from.replace_all(&text, *to).into_owned();
    }
    let mut kept = kept.iter();
    let restore = |_: &Captures| format!("`{}`", kept.next().map_or("", |it| it));
    regex!(r"\x00").replace_all(text.trim(), restore).into_owned()
}

/// The sentences of a paragraph in the plain notation, without their full stops.
pub fn sentences(paragraph: &str) -> Vec<String> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for end in regex!(r"`[^`]*`|\.\.\.|\b[ie]\.[eg]\.|\.( +|$)").find_iter(paragraph) {
        let is_stop = end.as_str().trim_end() == ".";
        // In copied text, a dot between blanks is a character of some alphabet.
        if is_stop && (end.end() == paragraph.len() || !paragraph[..end.start()].ends_with(' ')) {
            sentences.push(&paragraph[start..end.start()]);
            start = end.end();
        }
    }
    sentences.push(&paragraph[start..]);
    sentences.into_iter().map(str::trim).filter(|it| !it.is_empty()).map(String::from).collect()
}

/// The parts of `text` between the separators that stand outside brackets and fixed text.
pub fn split_outside<'a>(text: &'a str, separator: &Regex) -> Vec<&'a str> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    let mut is_fixed = false;
    let mut scanned = 0;
    for found in separator.find_iter(text) {
        for c in text[scanned..found.start()].chars() {
            match c {
                '`' => is_fixed = !is_fixed,
                '(' | '[' | '{' if !is_fixed => depth += 1,
                ')' | ']' | '}' if !is_fixed => depth -= 1,
                _ => {}
            }
        }
        scanned = found.start();
        if depth <= 0 && !is_fixed {
            parts.push(&text[start..found.start()]);
            start = found.end();
        }
    }
    parts.push(&text[start..]);
    parts
}

/// The items of `a, b, and c`.
pub fn items(list: &str) -> Vec<&str> {
    split_outside(list, regex!(",? (and|or) |, |[와과] "))
}

/// Turns `105` back into `10^5`, and `231` into `2^31`, where a copied limit is such a number.
/// Each power that `restored` lacks is added to it.
pub fn with_powers(sentence: &str, restored: &mut Vec<String>) -> String {
    let flattened = regex!(r"(^|[^\w^.])(?:(10)([3-9]|1[0-8])|(2)(31|32|53|63))\b");
    let restore = |found: &Captures| {
        let [before, base, exponent] = found.extract().1;
        let power = format!("{base}^{exponent}");
        if !restored.contains(&power) {
            restored.push(power.clone());
        }
        format!("{before}{power}")
    };
    flattened.replace_all(sentence, restore).into_owned()
}
