//! Problems on numbers and lists of numbers.

use super::{Problem, Words};

pub const PROBLEMS: &[Problem] = &[
    Problem {
        name: "total",
        mistake: "a 32-bit sum overflows",
        spec: "N\na[N]\nwhere\n 1 <= N <= 10^5\n 1 <= a <= 10^9",
        solve: total,
        steps: None,
        smallest: || "3\n715827883 715827883 715827883\n".into(),
    },
    Problem {
        name: "rising",
        mistake: "equal values count as rising",
        spec: "N\na[N]\nwhere\n 1 <= N <= 10^5\n -10^9 <= a <= 10^9",
        solve: rising,
        steps: None,
        smallest: || "2\n0 0\n".into(),
    },
    Problem {
        name: "ring",
        mistake: "N = 1 is forgotten",
        spec: "N\nrepeat N: a\nwhere\n 1 <= N <= 10^5\n 0 <= a <= 10^4",
        solve: ring,
        steps: None,
        smallest: || "1\n1\n".into(),
    },
    Problem {
        name: "towers",
        mistake: "a loop is quadratic on sorted input",
        spec: "N\nh[N]\nwhere\n 1 <= N <= 500,000\n 1 <= h <= 10^8",
        solve: towers,
        steps: Some(|input| {
            let seen = towers(input, false);
            seen.iter().zip(0..).map(|(&higher, at)| (at - higher) as u64).sum()
        }),
        smallest: || format!("63247\n{}1\n", "1 ".repeat(63246)),
    },
    Problem {
        name: "change",
        mistake: "greedy where it needs a table",
        spec: "N K\nc[N]\nwhere\n 1 <= N <= 100\n 1 <= K, c <= 10^4\n increasing c\n c[1] = 1",
        solve: change,
        steps: None,
        smallest: || "3 6\n1 3 4\n".into(),
    },
    Problem {
        name: "root",
        mistake: "a square root in floating point",
        spec: "N\nwhere\n 0 <= N <= 10^18",
        solve: root,
        steps: None,
        smallest: || "4503599761588224\n".into(),
    },
    Problem {
        name: "profit",
        mistake: "the best sum starts at 0",
        spec: "repeat until \"0\":\n N\n repeat N: p\nwhere\n 1 <= N <= 250,000\n -10^4 <= p <= 10^4",
        solve: profit,
        steps: None,
        smallest: || "1\n-1\n0\n".into(),
    },
    Problem {
        name: "swaps",
        mistake: "every swap is taken to place two values",
        spec: "N\np[N]\nwhere\n 1 <= p <= N <= 10^5\n distinct p",
        solve: swaps,
        steps: None,
        smallest: || "4\n2 3 4 1\n".into(),
    },
    Problem {
        name: "ranges",
        mistake: "an array is one too short at the limit",
        spec: "N Q\na[N]\nrepeat Q: l r\nwhere\n 1 <= N, Q, a <= 1000\n 1 <= l <= r <= N",
        solve: ranges,
        steps: None,
        smallest: || format!("1000 1\n{}1\n1 1\n", "1 ".repeat(999)),
    },
    Problem {
        name: "cover",
        mistake: "a nested interval shortens the outer one",
        spec: "N\nrepeat N: x y\nwhere\n 1 <= N <= 10^5\n -10^9 <= x < y <= 10^9",
        solve: cover,
        steps: None,
        smallest: || "2\n0 3\n1 2\n".into(),
    },
];

/// The sum of the list.
fn total(input: &mut Words, mistake: bool) -> Vec<i64> {
    let sum: i64 = input.list().iter().sum();
    vec![if mistake { i64::from(sum as i32) } else { sum }]
}

/// The length of the longest strictly rising subsequence.
fn rising(input: &mut Words, mistake: bool) -> Vec<i64> {
    let mut ends: Vec<i64> = Vec::new();
    for value in input.list() {
        let at = ends.partition_point(|&end| if mistake { end <= value } else { end < value });
        if at == ends.len() {
            ends.push(value);
        }
        ends[at] = value;
    }
    vec![ends.len() as i64]
}

/// The greatest sum of values on a ring, no two of them neighbours.
fn ring(input: &mut Words, mistake: bool) -> Vec<i64> {
    let values = input.list();
    if values.len() == 1 && !mistake {
        return values;
    }
    let best = |row: &[i64]| row.iter().fold((0, 0), |(two, one), v| (one, one.max(two + v))).1;
    vec![best(&values[1..]).max(best(&values[..values.len() - 1]))]
}

/// For each tower, the nearest higher one to its left, or 0.
fn towers(input: &mut Words, mistake: bool) -> Vec<i64> {
    let heights = input.list();
    let mut seen: Vec<i64> = Vec::new();
    for (at, &height) in heights.iter().enumerate() {
        let mut left = at;
        while left > 0 && heights[left - 1] <= height {
            left = if mistake { left - 1 } else { seen[left - 1] as usize };
        }
        seen.push(left as i64);
    }
    seen
}

/// The fewest coins that make K.
fn change(input: &mut Words, mistake: bool) -> Vec<i64> {
    let count = input.size();
    let amount = input.size();
    let coins = input.ints(count);
    let mut fewest = vec![0; amount + 1];
    for sum in 1..=amount {
        let usable = coins.iter().rev().filter(|&&coin| coin as usize <= sum);
        let tried = usable.take(if mistake { 1 } else { count });
        fewest[sum] =
            tried.map(|&coin| fewest[sum - coin as usize] + 1).min().expect("a coin of 1");
    }
    vec![fewest[amount]]
}

/// The square root, rounded down.
fn root(input: &mut Words, mistake: bool) -> Vec<i64> {
    let number = input.int();
    vec![if mistake { (number as f64).sqrt() as i64 } else { number.isqrt() }]
}

/// For each test, the greatest sum of a run of one or more values.
fn profit(input: &mut Words, mistake: bool) -> Vec<i64> {
    let mut answers = Vec::new();
    loop {
        let values = input.list();
        if values.is_empty() {
            return answers;
        }
        let mut best = if mistake { 0 } else { i64::MIN };
        let mut run = 0;
        for value in values {
            run = value.max(run + value);
            best = best.max(run);
        }
        answers.push(best);
    }
}

/// The fewest swaps that sort a permutation.
fn swaps(input: &mut Words, mistake: bool) -> Vec<i64> {
    let mut order = input.list();
    if mistake {
        let misplaced = order.iter().zip(1..).filter(|&(&value, at)| value != at).count();
        return vec![misplaced.div_ceil(2) as i64];
    }
    let mut count = 0;
    for at in 0..order.len() {
        while order[at] as usize != at + 1 {
            let home = order[at] as usize - 1;
            order.swap(at, home);
            count += 1;
        }
    }
    vec![count]
}

/// The sum of each range.
fn ranges(input: &mut Words, mistake: bool) -> Vec<i64> {
    let count = input.size();
    let queries = input.size();
    let mut sums = vec![0; if mistake { 1000 } else { 1001 }];
    for at in 1..=count {
        sums[at] = sums[at - 1] + input.int();
    }
    (0..queries).map(|_| -sums[input.size() - 1] + sums[input.size()]).collect()
}

/// The length that the intervals cover.
fn cover(input: &mut Words, mistake: bool) -> Vec<i64> {
    let mut intervals: Vec<_> = (0..input.size()).map(|_| (input.int(), input.int())).collect();
    intervals.sort_unstable();
    let mut length = 0;
    let (mut start, mut end) = intervals[0];
    for (from, to) in intervals {
        if from > end {
            length += end - start;
            start = from;
        }
        end = if mistake { to } else { end.max(to) };
    }
    vec![length + end - start]
}
