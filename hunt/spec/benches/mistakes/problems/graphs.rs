//! Problems on graphs and trees.

use super::{Problem, Words};
use std::collections::VecDeque;

pub const PROBLEMS: &[Problem] = &[
    Problem {
        name: "parts",
        mistake: "the edges are not cleared between tests",
        spec: "T\nrepeat T:\n n m\n repeat m: u v\nwhere\n 1 <= T <= 10^4\n 1 <= n <= 10^5\n \
               0 <= m <= 10^5\n sum(n) <= 2*10^5\n sum(m) <= 2*10^5\n graph (u, v) on 1..n simple",
        solve: parts,
        steps: None,
        smallest: || "2\n2 1\n1 2\n2 0\n".into(),
    },
    Problem {
        name: "fares",
        mistake: "a repeated edge overwrites a cheaper one",
        spec: "N M\nrepeat M: u v w\nwhere\n 2 <= N <= 100\n 1 <= M, w <= 10^5\n u != v\n \
               graph (u, v) on 1..N connected",
        solve: fares,
        steps: None,
        smallest: || "2 2\n1 2 1\n1 2 2\n".into(),
    },
    Problem {
        name: "diameter",
        mistake: "the longest path is taken to pass the root",
        spec: "N\nrepeat N-1: u v w\nwhere\n 1 <= N <= 10^5\n 1 <= w <= 100\n tree (u, v) on 1..N",
        solve: diameter,
        steps: None,
        smallest: || "4\n1 2 1\n2 3 2\n2 4 2\n".into(),
    },
    Problem {
        name: "terms",
        mistake: "a node is settled by its first visit",
        spec: "N M\nrepeat M: a b\nwhere\n 1 <= N <= 1000\n 0 <= M <= 500,000\n \
               graph (a, b) on 1..N simple acyclic",
        solve: terms,
        steps: None,
        smallest: || "3 3\n1 2\n1 3\n2 3\n".into(),
    },
];

/// For each test, the number of connected components.
fn parts(input: &mut Words, mistake: bool) -> Vec<i64> {
    let mut next: Vec<Vec<usize>> = Vec::new();
    let mut answers = Vec::new();
    for _ in 0..input.size() {
        let nodes = input.size();
        let edges = input.size();
        if !mistake {
            next.clear();
        }
        next.resize(next.len().max(nodes + 1), Vec::new());
        for _ in 0..edges {
            let u = input.size();
            let v = input.size();
            next[u].push(v);
            next[v].push(u);
        }
        let mut seen = vec![false; next.len()];
        let mut count = 0;
        for start in 1..=nodes {
            count += i64::from(!seen[start]);
            let mut stack = vec![start];
            while let Some(node) = stack.pop() {
                if !std::mem::replace(&mut seen[node], true) {
                    stack.extend(&next[node]);
                }
            }
        }
        answers.push(count);
    }
    answers
}

/// The cheapest way from node 1 to node N.
fn fares(input: &mut Words, mistake: bool) -> Vec<i64> {
    let nodes = input.size();
    let edges = input.size();
    let mut cost = vec![vec![i64::MAX / 2; nodes]; nodes];
    for _ in 0..edges {
        let u = input.size() - 1;
        let v = input.size() - 1;
        let fare = input.int();
        cost[u][v] = if mistake { fare } else { fare.min(cost[u][v]) };
        cost[v][u] = cost[u][v];
    }
    for via in 0..nodes {
        for u in 0..nodes {
            for v in 0..nodes {
                cost[u][v] = cost[u][v].min(cost[u][via] + cost[via][v]);
            }
        }
    }
    vec![cost[0][nodes - 1]]
}

/// The length of a tree's longest path.
fn diameter(input: &mut Words, mistake: bool) -> Vec<i64> {
    let nodes = input.size();
    let mut next = vec![Vec::new(); nodes + 1];
    for _ in 1..nodes {
        let u = input.size();
        let v = input.size();
        let length = input.int();
        next[u].push((v, length));
        next[v].push((u, length));
    }
    let mut order = vec![(1, 0, 0)];
    for at in 0..nodes {
        let (node, parent, _) = order[at];
        let children = next[node].iter().filter(|edge| edge.0 != parent);
        order.extend(children.map(|&(child, length)| (child, node, length)));
    }
    let mut depth = vec![0; nodes + 1];
    let mut longest = 0;
    for &(node, parent, length) in order[1..].iter().rev() {
        if !mistake || parent == 1 {
            longest = longest.max(depth[parent] + depth[node] + length);
        }
        depth[parent] = depth[parent].max(depth[node] + length);
    }
    vec![longest]
}

/// The first term in which each course can be taken, after all its prerequisites.
fn terms(input: &mut Words, mistake: bool) -> Vec<i64> {
    let nodes = input.size();
    let edges = input.size();
    let mut next = vec![Vec::new(); nodes];
    let mut waiting = vec![0; nodes];
    for _ in 0..edges {
        let before = input.size() - 1;
        let after = input.size() - 1;
        next[before].push(after);
        waiting[after] = if mistake { 1 } else { waiting[after] + 1 };
    }
    let mut queue: VecDeque<_> = (0..nodes).filter(|&node| waiting[node] == 0).collect();
    let mut term = vec![1; nodes];
    while let Some(node) = queue.pop_front() {
        for &after in &next[node] {
            waiting[after] -= 1;
            if waiting[after] == 0 {
                term[after] = term[node] + 1;
                queue.push_back(after);
            }
        }
    }
    term
}
