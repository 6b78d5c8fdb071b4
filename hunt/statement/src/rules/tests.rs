use super::{phrases::PHRASES, understand, without_dots};
use crate::{
    alphabet,
    draft::{Draft, Fact},
    page::{Page, notation},
    shape::{Shape, Value, format},
};

/// A shape with every name that the examples use.
fn shape() -> Shape {
    let statement = "Input\nN M K\nA_1 ... A_N\nS T\nW_1\n...\nW_N\nu_1 v_1\n...\nu_M v_M\n\
                     query_1\n...\nquery_K\nEach query is one of these:\n1 l r\n2 x\n";
    let mut shape = format::shapes(&Page::read(statement).unwrap()).remove(0);
    for value in &mut shape.values {
        value.is_text = ["S", "T", "W"].contains(&&*value.name);
    }
    shape.find_edge();
    shape.declare(Value::new("calls", &[], &[]));
    shape.declare(Value::new("size", &[], &[]));
    shape.declare(Value::new("root", &[0], &[99]));
    shape.synonyms.push((crate::compile(r"root\.length"), "size".to_owned()));
    shape.node_lists.push("root".to_owned());
    shape
}

fn plain(sentence: &str) -> String {
    notation::sentences(&notation::plain(sentence, false)).remove(0)
}

/// The rules that a sentence comes to, if it is understood.
fn rules(sentence: &str) -> Option<String> {
    let mut draft = Draft::trusting(shape());
    let is_understood = understand(&plain(sentence), &mut draft);
    let name = |id: &usize| &draft.shape.values[*id].name;
    let rules = draft.facts.iter().filter_map(|fact| match fact {
        Fact::Rule(rule) => Some(rule.clone()),
        Fact::Letters(id, letters) => Some(format!("{} in {}", name(id), alphabet::class(letters))),
        Fact::Pattern(id, pattern) => Some(format!("{} in {pattern}", name(id))),
        Fact::NotGrid(_) => None,
    });
    is_understood.then(|| rules.collect::<Vec<_>>().join("; "))
}

#[test]
fn each_phrase_means_what_its_example_says() {
    let mut wrong = Vec::new();
    for phrase in PHRASES.iter() {
        let (sentence, expected) = phrase.example.split_once(" =>").expect("an example");
        let found = rules(sentence);
        if found.as_deref() != Some(expected.trim()) {
            wrong.push(format!("{}, but it gives {found:?}", phrase.example));
        }
        // Another phrase may have to rewrite the example first, but only in Korean.
        if phrase.readings(&without_dots(&plain(sentence))).is_empty() && !sentence.contains('의')
        {
            wrong.push(format!("{sentence} is no example of its phrase"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn formulas_keep_their_meaning() {
    for (formula, rule) in [
        (
            r"$0 \leq M \leq \min\left(\frac{N(N-1)}{2}, 2 \times 10^{5}\right)$",
            "0 <= M <= min((N*(N-1))/2, 2*10^5)",
        ),
        ("1 ≤ K ≤ NM", "1 <= K <= N*M"),
        ("N ≤ 1,000,000", "N <= 1000000"),
        ("N ≤ 105", "N <= (100+5)"),
        ("N ≤ 10⁹", "N <= 10^9"),
        (r"N \le 1.5\times 10^5", "N <= 1.5e5"),
        ("|A_i| ≤ |S|", "abs(A) <= len(S)"),
        ("A_i < i", "A < index(A)"),
        ("u_i ≠ v_i", "u != v"),
        ("u_i ≠ v_j", "u[i] != v[j]"),
        ("A_i ≠ A_{i+1}", "A[i] != A[i+1]"),
        ("1 ≤ A_i ≤ u_i ≤ 9", "1 <= A, u <= 9; 1 <= A[i] <= u[i] <= 9"),
        ("root[0] = 1", "root[1] = 1"),
        ("A_1 + A_2 + … + A_N ≤ 9", "sum(A) <= 9"),
    ] {
        assert_eq!(rules(formula).as_deref(), Some(rule), "{formula}");
    }
}

#[test]
fn punctuation_is_no_part_of_an_alphabet() {
    for (list, class) in [
        ("English letters (both lowercase and uppercase)", "[A-Za-z]"),
        ("digits (0-9)", "[0-9]"),
        ("( and )", "[()]"),
        ("0's and 1's", "[01]"),
    ] {
        assert_eq!(alphabet::class(&alphabet::letters(list).unwrap()), class, "{list}");
    }
}

#[test]
fn a_sentence_that_says_more_than_a_phrase_is_not_understood() {
    for sentence in [
        "N is a prime.",
        "1 ≤ Z ≤ 5",
        "N ≤ 5 (unless M is odd)",
        "N ≤ 5 for 1 ≤ M ≤ 3",
        "S consists of lowercase English letters and is a palindrome.",
        "S is a string of length N consisting of balanced brackets.",
        "S contains N letters `A` and N letters `B`.",
        "S contains `A`.",
        "S consists of x/y.",
        "The characters of S are sorted by how often they occur.",
        "The given graph is a tree with at most three leaves.",
        "The sum of A_i is a square.",
    ] {
        assert_eq!(rules(sentence), None, "{sentence}");
    }
}
