//! Reads a list of characters, such as "lowercase English letters, digits, and `_`".

/// Words that name a class of characters, each with the first and last character of its ranges.
const CLASSES: [(&str, &str); 5] = [
    ("lower.?case|lower|small|영?소문자", "az"),
    ("upper.?case|upper|capital|영?대문자", "AZ"),
    ("(알파벳 |영문 |영어 )*대소문자", "azAZ"),
    ("digits?|numerals?|숫자", "09"),
    ("spaces?|공백", "  "),
];
/// Words that say nothing of which characters are meant.
const FILLERS: &str = "and|or|and/or|only|the|a|an|of|one|either|both|all|following|english|latin|\
    characters?|symbols?|signs?|kinds?|two|three|four|from|set|decimal|just|\
    영어|영문|또는|[와과]|및|문자|오직|모두";

/// The characters, in the statement's order, if every word of the list is understood.
pub fn letters(list: &str) -> Option<Vec<char>> {
    if regex!("(?i)^(only )?printable ascii characters$").is_match(list) {
        return Some((' '..='~').collect());
    }
    let range = regex!(
        r"(?:`(.)`|\b(\w))(?:(?:, (?:`.`|\w))*,? ?\.\.\.,? (?:and |or )?| to | through |-|부터 )(?:`(.)`|(\w)\b)(?:까지의?)?"
    );
    let mut ranges = Vec::new();
    for found in range.captures_iter(list) {
        let [first, last] = found.extract().1.map(|it| it.chars().next());
        ranges.extend(first?..=last?);
    }
    // Copied text has no marks around a character, so a bracket that holds no word is one too.
    let has_marks = regex!(r"[`-]|\([A-Za-z]{2}").is_match(list);
    let list = range.replace_all(list, " ");
    // The plural in "0's and 1's" names no character.
    let list = regex!(r"([\w`])['’]s\b").replace_all(&list, "$1");
    let mut letters = ranges;
    let mut has_case = false;
    let mut says_letters = false;
    let mut has_fixed = !letters.is_empty();
    for word in regex!(
        r"`[^`]+`|(?i:(lower|upper)[ -]case)|and/or|[와과]\B|[A-Za-z]+|[가-힣]+?자|[가-힣]+|\S"
    )
    .find_iter(&list)
    {
        let stands_alone = list[word.end()..].chars().next().is_none_or(|it| " ,)".contains(it));
        let word = word.as_str();
        let is = |words: &str| crate::compile(&format!("(?i)^({words})$")).is_match(word);
        let is_punctuation = word == "," || (has_marks && "()[]{}:".contains(word));
        if word.len() > 2 && word.starts_with('`') {
            letters.extend(word.trim_matches('`').chars());
            has_fixed = true;
        } else if let Some((_, ends)) = CLASSES.iter().find(|(words, _)| is(words)) {
            has_case |= ends.contains(['a', 'A']);
            // In "the digits `0` and `1`", the word "digits" does not mean all ten.
            let lists_digits = regex!(r"digits?:? \(?`\d`").is_match(&list)
                || letters.iter().any(char::is_ascii_digit);
            let announces = *ends == "09" && lists_digits;
            for ends in ends.as_bytes().chunks(2).filter(|_| !announces) {
                letters.extend(char::from(ends[0])..=char::from(ends[1]));
            }
        } else if is("letters?|alphabets?|알파벳|영문자") {
            says_letters = true;
        } else if word.len() == 1
            && stands_alone
            && !is_punctuation
            && !list.contains('`')
            && (word != "a" || regex!(r"\ba(,| and| or|$)").is_match(&list))
        {
            letters.extend(word.chars());
            has_fixed = true;
        } else if !is_punctuation && !is(FILLERS) {
            return None;
        }
    }
    if says_letters
        && !has_case
        && (!has_fixed || list.contains("English"))
        && !letters.iter().any(char::is_ascii_alphabetic)
    {
        letters.extend(('a'..='z').chain('A'..='Z'));
    }
    let mut unique = Vec::new();
    for letter in letters.into_iter().filter(|it| !it.is_control()).take(MOST_LETTERS) {
        if !unique.contains(&letter) {
            unique.push(letter);
        }
    }
    (!unique.is_empty()).then_some(unique)
}

/// The most characters that are read from a list. It is twice ASCII, since a list may repeat some.
const MOST_LETTERS: usize = 256;

/// The characters as the class of a regular expression, such as `[0-9a-z_]`.
pub fn class(letters: &[char]) -> String {
    let mut letters = letters.to_vec();
    letters.sort_unstable();
    letters.dedup();
    let escaped = |c: char| if r"\[]^-".contains(c) { format!(r"\{c}") } else { c.to_string() };
    let mut class = String::new();
    for run in letters.chunk_by(|&a, &b| u32::from(a) + 1 == u32::from(b)) {
        match run {
            [first, _, _, .., last] => class += &format!("{}-{}", escaped(*first), escaped(*last)),
            _ => class.extend(run.iter().copied().map(escaped)),
        }
    }
    format!("[{class}]")
}
