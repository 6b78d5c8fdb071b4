//! Chooses a shape for the input, and writes the spec from the sentences that limit it.

use crate::{
    draft::{Draft, Fact},
    page::{
        Page,
        notation::{self, LONGEST_SENTENCE},
    },
    rules, sentences,
    shape::{Shape, call, examples::Examples, format, guess},
};

/// Sentences past this many are not read, and become TODO lines. The longest constraints have a
/// third as many.
const MOST_SENTENCES: usize = 100;

/// The spec for a problem of which nothing is known.
const EXAMPLE_SPEC: &str = "N\na[N]\nwhere\n  1 <= N <= 100\n  1 <= a <= 100\n";

/// Returns the spec without its `# TODO` lines, and the text of each such line.
pub fn write(
    page: &Page,
    examples: Option<&Examples>,
    inputs: &[&str],
    code: &str,
) -> (String, Vec<String>) {
    let is_call = examples.is_some();
    let mut limits = sentences::of(&page.constraints, is_call);
    let promises = sentences::promises(page, &limits, is_call);
    let mut todos = Vec::new();
    let fits = |shape: &Shape| Draft::new(shape.clone(), inputs).is_some();

    let shape = if let Some(examples) = examples {
        let all = [limits.clone(), sentences::of(&page.story, true)].concat();
        call::shape(examples, &all, &format!("{code}\n{}", page.text)).map(|(shape, is_named)| {
            if !is_named {
                todos.push(
                    "the function's name is not in the statement; write it after `call`".to_owned(),
                );
            }
            shape
        })
    } else {
        let drawn =
            format::shapes(page).into_iter().filter_map(|it| it.observed(inputs)).find(fits);
        drawn.or_else(|| {
            let prose = sentences::of(&page.input, false);
            limits.extend(sentences::limits_in_prose(&prose));
            let shape = guess::shape(inputs, &sentences::names_in_prose(&prose, &limits))?
                .observed(inputs)?;
            todos.push(
                "the lines of the input, and their names, are guessed from the samples".to_owned(),
            );
            Some(shape)
        })
    };
    for promise in promises {
        if !limits.contains(&promise) {
            limits.push(promise);
        }
    }
    if inputs.is_empty() && shape.is_some() {
        todos.push("no sample was found, so nothing has checked this spec".to_owned());
    }
    let mut comment = String::new();
    if page.is_copied && !page.text.contains(['^', '\u{200b}']) {
        comment = restore_powers(&mut limits);
    }
    let Some(mut draft) = shape.filter(fits).and_then(|shape| draft(shape, &limits, inputs)) else {
        let first = "the lines below are only an example; write the input's own".to_owned();
        return (
            comment + EXAMPLE_SPEC,
            [first].into_iter().chain(limits.iter().map(|it| clipped(it))).collect(),
        );
    };
    for (at, sentence) in limits.iter().enumerate() {
        if at >= MOST_SENTENCES
            || sentence.len() > LONGEST_SENTENCE
            || !rules::understand(sentence, &mut draft)
        {
            todos.push(clipped(sentence));
        }
    }
    (comment + &draft.finish(&mut todos), todos)
}

/// An empty draft. A string of digits looks like a number in the samples, so a first reading of the
/// sentences finds which values are strings.
fn draft(mut shape: Shape, limits: &[String], inputs: &[&str]) -> Option<Draft> {
    let mut first = Draft::trusting(shape.clone());
    let on_strings = regex!(r"(?i)string|character|digit|consist|length|\^\d\d|`");
    let limits = limits.iter().take(MOST_SENTENCES).filter(|it| it.len() <= LONGEST_SENTENCE);
    for sentence in limits.filter(|it| !shape.is_call() && on_strings.is_match(it)) {
        rules::understand(sentence, &mut first);
    }
    let plain = shape.clone();
    for fact in first.facts {
        if let Fact::Letters(id, _) | Fact::Pattern(id, _) = fact {
            shape.values[id].is_text = true;
        }
    }
    Draft::new(shape, inputs).or_else(|| Draft::new(plain, inputs))
}

/// Puts back the powers that copying has flattened. Returns a comment line for the spec that lists
/// them, or an empty string if there were none.
fn restore_powers(limits: &mut [String]) -> String {
    let mut powers = Vec::new();
    for sentence in limits {
        *sentence = notation::with_powers(sentence, &mut powers);
    }
    if powers.is_empty() {
        return String::new();
    }
    let readings: Vec<String> =
        powers.iter().map(|power| format!("{} as {power}", power.replace('^', ""))).collect();
    format!("# Pasted text loses its superscripts, so this reads {}.\n", readings.join(", "))
}

fn clipped(sentence: &str) -> String {
    match sentence.char_indices().nth(LONGEST_SENTENCE) {
        Some((end, _)) => format!("{}…", &sentence[..end]),
        None => sentence.to_owned(),
    }
}
