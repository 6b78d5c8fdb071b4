//! The eleven problems of <https://github.com/jlink/shrinking-challenge>, with cases from `auto`.
//!
//! `auto` knows only types, so a challenge's limits on its values are part of its failing condition.

use gridproof_engine::{auto, compare};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{collections::BTreeSet, fmt::Debug};

pub struct Challenge {
    pub name: &'static str,
    /// The case that a failure of that seed shrinks to.
    pub shrink: fn(u64) -> String,
    /// The simplest failing cases.
    pub minima: &'static [&'static str],
}

pub const CHALLENGES: [Challenge; 13] = [
    Challenge {
        name: "binheap",
        shrink: |seed| {
            shrink(seed, |heap: &Heap| is_heap(heap, i32::MIN) && !drained(heap).is_sorted())
        },
        minima: &[
            "Some(Node(0, None, Some(Node(0, Some(Node(0, None, None)), Some(Node(1, None, None))))))",
        ],
    },
    Challenge {
        name: "bound5",
        shrink: |seed| {
            let sum = |list: &[i16]| list.iter().fold(0, |sum: i16, &n| sum.wrapping_add(n));
            shrink(seed, move |lists: &[Vec<i16>; 5]| {
                lists.iter().all(|list| sum(list) < 256) && sum(&lists.concat()) >= 5 * 256
            })
        },
        minima: &["[[], [], [], [-1], [-32768]]"],
    },
    Challenge {
        name: "calculator",
        shrink: |seed| {
            shrink(seed, |term: &Term| !divides_by_literal_zero(term) && value(term).is_none())
        },
        minima: &["Divide(Number(0), Add(Number(0), Number(0)))"],
    },
    Challenge {
        name: "coupling",
        shrink: |seed| {
            shrink(seed, |list: &Vec<usize>| {
                list.iter().all(|&n| n <= 10 && n < list.len())
                    && list.iter().enumerate().any(|(i, &j)| i != j && list[j] == i)
            })
        },
        minima: &["[1, 0]"],
    },
    Challenge {
        name: "deletion",
        shrink: |seed| {
            shrink(seed, |(list, removed): &(Vec<i32>, i32)| {
                list.iter().filter(|&n| n == removed).count() > 1
            })
        },
        minima: &["([0, 0], 0)"],
    },
    Challenge {
        name: "difference, zero",
        shrink: |seed| shrink(seed, |&(a, b): &(u32, u32)| a >= 10 && a == b),
        minima: &["(10, 10)"],
    },
    Challenge {
        name: "difference, small",
        shrink: |seed| {
            shrink(seed, |&(a, b): &(u32, u32)| a >= 10 && (1..=4).contains(&a.abs_diff(b)))
        },
        minima: &["(10, 6)"],
    },
    Challenge {
        name: "difference, one",
        shrink: |seed| shrink(seed, |&(a, b): &(u32, u32)| a >= 10 && a.abs_diff(b) == 1),
        minima: &["(10, 9)"],
    },
    Challenge {
        name: "distinct",
        shrink: |seed| shrink(seed, |list: &Vec<i64>| BTreeSet::from_iter(list).len() >= 3),
        minima: &["[0, 1, -1]", "[0, 1, 2]"],
    },
    Challenge {
        name: "large union list",
        shrink: |seed| {
            shrink(seed, |lists: &Vec<Vec<i64>>| BTreeSet::from_iter(lists.concat()).len() >= 5)
        },
        minima: &["[[0, 1, -1, 2, -2]]"],
    },
    // The original draws the length first, and then a list of that length. Here the pair must match.
    Challenge {
        name: "length list",
        shrink: |seed| {
            shrink(seed, |(length, list): &(u8, Vec<u16>)| {
                let greatest = list.iter().max().copied().unwrap_or(0);
                usize::from(*length) == list.len()
                    && *length <= 100
                    && (900..=1000).contains(&greatest)
            })
        },
        minima: &["(1, [900])"],
    },
    Challenge {
        name: "nested lists",
        shrink: |seed| shrink(seed, |lists: &Vec<Vec<i32>>| lists.concat().len() > 10),
        minima: &["[[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]"],
    },
    Challenge {
        name: "reverse",
        shrink: |seed| shrink(seed, |list: &Vec<i64>| !list.iter().eq(list.iter().rev())),
        minima: &["[0, 1]"],
    },
];

fn shrink<T>(seed: u64, fails: impl Fn(&T) -> bool + Send + Sync + 'static) -> String
where
    T: Serialize + DeserializeOwned + Debug + 'static,
{
    let comparison = compare(auto::<T>(), |_| false, fails).seed(seed).cases(1_000_000);
    let report = comparison.threads(1).keep_nothing().run().expect("the comparison runs");
    report.failures.first().map_or("no failure".into(), |failure| failure.input.clone())
}

type Heap = Option<Box<Node>>;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Node(i32, Heap, Heap);

fn is_heap(heap: &Heap, least: i32) -> bool {
    heap.as_deref().is_none_or(|Node(top, left, right)| {
        *top >= least && is_heap(left, *top) && is_heap(right, *top)
    })
}

/// The merge of two skew heaps.
fn merged(a: Heap, b: Heap) -> Heap {
    match (a, b) {
        (Some(a), Some(b)) => {
            let (low, high) = if a.0 <= b.0 { (a, b) } else { (b, a) };
            let Node(top, left, right) = *low;
            Some(Box::new(Node(top, merged(right, Some(high)), left)))
        }
        (a, b) => a.or(b),
    }
}

/// Meant to list a heap in order. Its bug: it merges once, and then only walks the tree.
fn drained(heap: &Heap) -> Vec<i32> {
    let Some(Node(top, left, right)) = heap.as_deref().cloned() else { return Vec::new() };
    let mut list = vec![top];
    let mut stack = vec![merged(left, right)];
    while let Some(heap) = stack.pop() {
        if let Some(node) = heap {
            list.push(node.0);
            stack.extend([node.1, node.2]);
        }
    }
    list
}

#[derive(Debug, Serialize, Deserialize)]
enum Term {
    Number(i32),
    Add(Box<Term>, Box<Term>),
    Divide(Box<Term>, Box<Term>),
}

fn divides_by_literal_zero(term: &Term) -> bool {
    match term {
        Term::Number(_) => false,
        Term::Divide(_, divisor) if matches!(**divisor, Term::Number(0)) => true,
        Term::Add(a, b) | Term::Divide(a, b) => {
            divides_by_literal_zero(a) || divides_by_literal_zero(b)
        }
    }
}

fn value(term: &Term) -> Option<i128> {
    match term {
        Term::Number(number) => Some((*number).into()),
        Term::Add(a, b) => Some(value(a)? + value(b)?),
        Term::Divide(a, b) => value(a)?.checked_div(value(b)?),
    }
}
