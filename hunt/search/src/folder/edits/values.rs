//! Lowers numbers and simplifies strings.

use std::{
    collections::{BTreeMap, BTreeSet},
    iter,
    ops::Range,
    rc::Rc,
};

use gridproof_statement::lists::{Text, chars};

use super::{
    all_pieces,
    edit::{Edit, set},
    lazily,
};

/// The edits in order: of whole fields, then of all copies of a value, then of single tokens.
pub(super) fn edits(text: Rc<Text>) -> impl Iterator<Item = Edit> {
    // Each kind of edit is made only when it is reached, and so needs a handle of its own.
    let [for_fields, for_shorter, for_copies, for_letters] = [(); 4].map(|()| text.clone());
    let tokens = text.tokens_of(0..text.height());
    lazily(move || fields(for_fields))
        .chain(tokens.clone().flat_map(move |token| shorter(for_shorter.clone(), token)))
        .chain([1, 0].into_iter().flat_map(move |line| copies(for_copies.clone(), line)))
        .chain(lazily(move || letters(for_letters)))
        .chain(tokens.flat_map(move |token| one_token(text.clone(), token)))
}

/// Lowers groups of numbers together: all below the first line, each field, and then all of the
/// input. A group is replaced by its ranks, which keep its order and its ties, then by its tenths
/// and its halves. Last, runs of it become zeros or ones.
fn fields(text: Rc<Text>) -> impl Iterator<Item = Edit> {
    let [body, all] = [1, 0].map(|first| tokens_from(&text, first).collect());
    let fields: Vec<Vec<usize>> =
        iter::once(body).chain(text.fields_from(1)).chain([all]).collect();
    fields.into_iter().flat_map(move |field| {
        let number = |token| Some((token, text.number(token)?));
        let numbers: Vec<(usize, i128)> = field.into_iter().filter_map(number).collect();
        let sizes = Vec::from_iter(BTreeSet::from_iter(numbers.iter().map(|(_, it)| it.abs())));
        let first = i128::from(sizes.first() != Some(&0));
        let rank =
            |it: i128| it.signum() * (first + sizes.partition_point(|&s| s < it.abs()) as i128);
        let mapped = |map: &dyn Fn(i128) -> i128| -> Edit {
            numbers.iter().map(|&(token, value)| set(&text, token, map(value))).collect()
        };
        let whole =
            [mapped(&rank), mapped(&|it| (it + 9 * it.signum()) / 10), mapped(&|it| it - it / 2)];
        let runs = all_pieces(numbers.len()).filter(|run| run.len() > 1);
        let text = text.clone();
        whole.into_iter().chain(runs.flat_map(|run| [(run.clone(), 0), (run, 1)]).map(
            move |(run, low)| {
                let above = numbers[run].iter().filter(|(_, value)| value.abs() > low);
                above.map(|&(token, _)| set(&text, token, low)).collect()
            },
        ))
    })
}

/// The tokens from that line on. Callers try both with and without the first line, which often
/// holds counts that must stay.
fn tokens_from(text: &Text, line: usize) -> Range<usize> {
    text.tokens_of(text.height().min(line)..text.height())
}

/// Lowers every copy of a number from that line on at once, for a bug that needs them equal.
fn copies(text: Rc<Text>, line: usize) -> impl Iterator<Item = Edit> {
    let mut copies: BTreeMap<i128, Vec<usize>> = BTreeMap::new();
    for token in tokens_from(&text, line) {
        if let Some(value) = text.number(token) {
            copies.entry(value).or_default().push(token);
        }
    }
    copies.into_iter().rev().filter(|(_, tokens)| tokens.len() > 1).flat_map(
        move |(value, tokens)| {
            let text = text.clone();
            lower(value)
                .map(move |low| tokens.iter().map(|&token| set(&text, token, low)).collect())
        },
    )
}

/// Replacements for `value`, from zero up: tiny numbers, round ones, and some just below it. A
/// negative value is last tried without its sign.
fn lower(value: i128) -> impl Iterator<Item = i128> {
    let size = value.abs();
    let power = 10_i128.pow(size.max(1).ilog10());
    let mut sizes = vec![0, 1, 2, 3, power / 10, power - 1, power, size / power * power];
    // Digits past the second are rarely worth a run each.
    sizes.extend([size / 2, size - size / 4, size - power, size - power / 10, size - 1]);
    sizes.retain(|&low| (0..size).contains(&low));
    sizes.sort();
    sizes.dedup();
    let positive = (value < 0).then_some(size);
    sizes.into_iter().map(move |low| low * value.signum()).chain(positive)
}

/// Replaces one letter, everywhere, with the first of its alphabet or the first that is not in use.
fn letters(text: Rc<Text>) -> impl Iterator<Item = Edit> {
    let used: BTreeSet<char> = text.input.chars().filter(char::is_ascii_alphabetic).collect();
    used.clone().into_iter().rev().flat_map(move |old| {
        let first = if old.is_ascii_lowercase() { 'a' } else { 'A' };
        let unused = (first..old).find(|letter| !used.contains(letter));
        let text = text.clone();
        iter::once(first).chain(unused).map(move |new| {
            text.input.match_indices(old).map(|(at, _)| (at..at + 1, new.into())).collect()
        })
    })
}

/// Removes runs of characters from a token. A short number is left to [`one_token`], which lowers
/// it.
fn shorter(text: Rc<Text>, token: usize) -> impl Iterator<Item = Edit> {
    let len = text.token(token).chars().count();
    let len = if text.number(token).is_some() && len < 4 { 0 } else { len };
    let runs = all_pieces(len).filter(move |run| run.len() < len);
    runs.map(move |run| vec![(chars(&text, token, run), String::new())])
}

/// Lowers a number, and fills runs of characters with a simple one.
fn one_token(text: Rc<Text>, token: usize) -> impl Iterator<Item = Edit> {
    let numbers = text.number(token).into_iter().flat_map(lower);
    let numbers: Vec<Edit> = numbers.map(|low| vec![set(&text, token, low)]).collect();

    let word = text.token(token);
    let mut fills = BTreeSet::from_iter(word.chars());
    fills = fills.into_iter().take(2).collect();
    for (first, last) in [('0', '9'), ('A', 'Z'), ('a', 'z')] {
        if word.contains(|c| (first..=last).contains(&c)) {
            fills.insert(first);
        }
    }
    // In most grids `.` is an empty cell, which is the simplest one.
    if text.number(token).is_none() && !word.contains('.') {
        fills.insert('.');
    }
    let len = if text.number(token).is_some() && word.len() < 2 { 0 } else { word.chars().count() };
    let runs = all_pieces(len)
        .flat_map(move |run| fills.clone().into_iter().map(move |fill| (run.clone(), fill)));
    numbers.into_iter().chain(runs.map(move |(run, fill)| {
        let bytes = chars(&text, token, run);
        let filled = text.input[bytes.clone()].chars().map(|c| c.min(fill)).collect();
        vec![(bytes, filled)]
    }))
}
