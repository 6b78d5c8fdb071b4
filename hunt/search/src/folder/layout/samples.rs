//! Finds a folder's stored inputs and their answers, under the names that judges and tools use.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use super::{
    files::{Listing, extension, file_name, read_case, shown_path, unused_note},
    neighbours::CASE_WORDS,
    programs::is_source,
};
use crate::Error;

/// Subfolders that are named by one of the [`CASE_WORDS`] are searched, also within each other. No
/// layout nests them deeper than `data/sample/input`.
const DEEPEST: usize = 3;

/// The words that mark a file as an input.
const INPUT_WORDS: &[&str] = &["in", "inp", "input", "inputs"];
/// Each row has what may replace the four [`INPUT_WORDS`] in the answer's name. `out` goes last,
/// since such a file may be what some program printed.
const ANSWER_WORDS: &[[&str; 4]] = &[
    ["ans", "ans", "answer", "answers"],
    ["a", "a", "a", "a"],
    ["expected", "expected", "expected", "expected"],
    ["ok", "ok", "ok", "ok"],
    ["sol", "sol", "sol", "sol"],
    ["out", "out", "output", "outputs"],
];
/// Extensions that say nothing about a file. Notepad saves `1.in` as `1.in.txt`.
const NEUTRAL_ENDINGS: &[&str] = &["", "txt", "dat"];

/// A stored input, or a program that prints one, and its answer if that is stored too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FixedCase {
    /// The path within the folder, safe to print.
    pub name: String,
    pub path: PathBuf,
    pub answer: Option<PathBuf>,
}

impl FixedCase {
    pub fn is_sample(&self) -> bool {
        self.name.contains("sample")
    }
}

/// The files that may be cases, by their paths within `dir`.
pub(super) struct CaseFiles {
    dir: PathBuf,
    paths: Vec<PathBuf>,
    /// Other folders that hold inputs and no programs.
    unsearched: Vec<String>,
}

impl CaseFiles {
    /// Collects the files of `dir`, whose listing is given, and of its subfolders of cases.
    pub fn new(dir: &Path, listing: &Listing) -> Result<Self, Error> {
        let mut found = Self { dir: dir.into(), paths: Vec::new(), unsearched: Vec::new() };
        found.add(listing, 0)?;
        Ok(found)
    }

    fn add(&mut self, listing: &Listing, depth: usize) -> Result<(), Error> {
        let within = |path: &Path| path.strip_prefix(&self.dir).unwrap_or(path).to_owned();
        let files = listing.files.iter().filter(|file| !is_source(file));
        self.paths.extend(files.map(|file| within(file)));
        let mut searched = Vec::new();
        for folder in &listing.folders {
            if depth < DEEPEST && CASE_WORDS.contains(&&*file_name(folder).to_lowercase()) {
                searched.push(Listing::of(folder)?);
            } else if Listing::of(folder).is_ok_and(|it| holds_only_cases(&it.files)) {
                self.unsearched.push(format!("{}/", within(folder).display()));
            }
        }
        searched.iter().try_for_each(|listing| self.add(listing, depth + 1))
    }

    /// The cases, with samples first and `2` before `10`. `notes` gets the files that look like
    /// cases but are not used. In a folder with programs, a bare `input.txt` is taken for a scratch
    /// file, and so is its `output.txt`.
    pub fn cases(&self, is_among_programs: bool, notes: &mut Vec<String>) -> Vec<FixedCase> {
        let by_name: BTreeMap<String, &PathBuf> =
            self.paths.iter().map(|path| (plain_name(path), path)).collect();
        let mut cases = Vec::new();
        let mut scratch = Vec::new();
        let mut answers: BTreeSet<&PathBuf> = BTreeSet::new();
        for path in &self.paths {
            let name = plain_name(path);
            let found =
                answer_names(&name).into_iter().filter_map(|name| by_name.get(&name).copied());
            let found: Vec<_> = found.filter(|path| !self.is_compiled(path)).collect();
            let is_input = match last_marker(&name) {
                Some(word) => INPUT_WORDS.contains(&word) && has_data_ending(path),
                None if !NEUTRAL_ENDINGS.contains(&&*extension(path)) => false,
                None => is_testcase(path) || is_numbered_test(path, &found),
            };
            if !is_input {
                continue;
            }
            answers.extend(&found);
            if is_among_programs && is_scratch(&name, !found.is_empty()) {
                scratch.push(shown_path(path));
                continue;
            }
            let answer = found.first().map(|answer| self.dir.join(answer));
            cases.push(FixedCase { name: shown_path(path), path: self.dir.join(path), answer });
        }
        cases.sort_by_cached_key(|case| (!case.is_sample(), padded(&case.name)));

        let is_orphan = |path: &&PathBuf| looks_like_answer(path) && !answers.contains(path);
        let orphans = Vec::from_iter(self.paths.iter().filter(is_orphan).map(|it| shown_path(it)));
        notes.extend(unused_note(&scratch, "To make it a case, name it NAME.in"));
        notes.extend(unused_note(&orphans, "An answer needs its input: NAME.out needs NAME.in"));
        notes.extend(unused_note(&self.unsearched, "For the cases in it, give --samples DIR"));
        cases
    }

    /// Whether the file is a binary `a.out`. Beside `a.in`, that name is most often the compiler's
    /// output.
    fn is_compiled(&self, path: &Path) -> bool {
        path.ends_with("a.out") && read_case(&self.dir.join(path)).is_err()
    }
}

/// The path in lower case, without any of the [`NEUTRAL_ENDINGS`].
fn plain_name(path: &Path) -> String {
    let is_neutral = NEUTRAL_ENDINGS.contains(&&*extension(path));
    let path = if is_neutral { &path.with_extension("") } else { path };
    path.to_string_lossy().to_lowercase()
}

/// The runs of letters in a name, and the runs of other characters between them.
fn pieces(name: &str) -> Vec<&str> {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    let runs = name.as_bytes().chunk_by(|a, b| is_letter(a) == is_letter(b));
    runs.map(|run| str::from_utf8(run).expect("runs part at ASCII characters")).collect()
}

/// The last word that marks the file as an input or an answer. A short word such as `a` or `ok`
/// counts only as the ending.
fn last_marker(name: &str) -> Option<&str> {
    let is_marker = |word: &&str| {
        INPUT_WORDS.contains(word)
            || ANSWER_WORDS.as_flattened().contains(word)
                && (word.len() > 2 || name.ends_with(&format!(".{word}")))
    };
    pieces(name).into_iter().rfind(is_marker)
}

/// What the answer to this input may be called, the likeliest first.
fn answer_names(name: &str) -> Vec<String> {
    let pieces = pieces(name);
    let input_word = |piece: &str| INPUT_WORDS.iter().position(|word| *word == piece);
    let last = pieces.iter().rposition(|piece| input_word(piece).is_some());
    let mut names = Vec::new();
    for words in ANSWER_WORDS {
        let Some(last) = last else {
            names.push(format!("{name}.{}", words[0]));
            continue;
        };
        // `input1.in` goes with `input1.out`, and with `output1.out`.
        for word in words {
            names.push([&pieces[..last], &[word], &pieces[last + 1..]].concat().concat());
        }
        names.push(pieces.iter().map(|&it| input_word(it).map_or(it, |at| words[at])).collect());
    }
    names
}

/// Whether the ending is one that a case may have: not that of `input.spec` or `1.in.bak`.
fn has_data_ending(path: &Path) -> bool {
    let ending = extension(path);
    let word = ending.trim_end_matches(|c: char| c.is_ascii_digit());
    [NEUTRAL_ENDINGS, INPUT_WORDS, ANSWER_WORDS.as_flattened()].concat().contains(&word)
}

fn is_testcase(path: &Path) -> bool {
    file_name(path).to_lowercase().starts_with("testcase")
}

/// Whether the name is that of a scratch file: `input.txt`, or such as `my_input.txt` with no
/// answer.
fn is_scratch(name: &str, has_answer: bool) -> bool {
    let is_plain = !name.contains(|c: char| c.is_ascii_digit() || c == '/' || c == '.');
    INPUT_WORDS.contains(&name) || is_plain && !has_answer && !name.starts_with("testcase")
}

/// Whether the file is a test of Polygon's, such as `01` beside `01.a`. Without the answer it may
/// be a compiled program.
fn is_numbered_test<T>(path: &Path, answers: &[T]) -> bool {
    !answers.is_empty() && plain_name(file_name(path).as_ref()).bytes().all(|b| b.is_ascii_digit())
}

fn looks_like_answer(path: &Path) -> bool {
    let name = plain_name(path);
    let is_of_singlegen = is_source(Path::new(&name).with_extension("").as_path());
    last_marker(&name).is_some_and(|word| !INPUT_WORDS.contains(&word))
        && has_data_ending(path)
        && name.contains(|c: char| c.is_ascii_digit())
        && !is_of_singlegen
}

fn holds_only_cases(files: &[PathBuf]) -> bool {
    files.iter().any(|file| extension(file) == "in") && !files.iter().any(|file| is_source(file))
}

/// The name with its numbers padded, so that they sort by value.
fn padded(name: &str) -> Vec<u8> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let zeros = |run: &[u8]| if run[0].is_ascii_digit() { 20 - run.len().min(20) } else { 0 };
    runs.flat_map(|run| [&[b'0'; 20][..zeros(run)], run].concat()).collect()
}
