//! Converts a binary tree between its stored form and the level order in which it is written.
//!
//! The nodes are stored from left to right, each with a depth. The node of least depth is the root,
//! and those on either side of it form its subtrees in the same way. So any column of numbers is a
//! shape, and a tree stays one when rows are dropped or changed. Ascending depths make a path,
//! equal ones a balanced tree, and increasing values a search tree.

use std::{cmp::Reverse, collections::VecDeque};

/// A node's left and right child.
type Children = [Option<usize>; 2];

/// The nodes level by level, with `None` for each missing child but those at the end.
pub fn level_order(depths: &[i64]) -> Vec<Option<usize>> {
    // Among equal depths, the position with the most trailing zero bits is the root, which gives a
    // balanced tree.
    let rank = |node: usize| (depths[node], Reverse((node + 1).trailing_zeros()));
    let mut children: Vec<Children> = vec![[None; 2]; depths.len()];
    let mut right_spine: Vec<usize> = Vec::new();
    for node in 0..depths.len() {
        while let Some(deeper) = right_spine.pop_if(|&mut last| rank(last) > rank(node)) {
            children[node][0] = Some(deeper);
        }
        if let Some(&parent) = right_spine.last() {
            children[parent][1] = Some(node);
        }
        right_spine.push(node);
    }
    let mut order = vec![right_spine.first().copied()];
    let mut next = 0;
    while let Some(&entry) = order.get(next) {
        if let Some(node) = entry {
            order.extend(children[node]);
        }
        next += 1;
    }
    while order.pop_if(|entry| entry.is_none()).is_some() {}
    order
}

/// From left to right, each node's position in a level order and its depth. `is_node` is false for
/// each `null`. Returns `None` if a node has no parent.
pub fn left_to_right(is_node: &[bool]) -> Option<Vec<(usize, i64)>> {
    let mut children: Vec<Children> = vec![[None; 2]; is_node.len()];
    let mut depths = vec![0; is_node.len()];
    let mut open_places: VecDeque<(usize, usize)> = VecDeque::new();
    for (entry, &is_node) in is_node.iter().enumerate() {
        let place = open_places.pop_front();
        if !is_node {
            continue;
        }
        if entry > 0 {
            let (parent, side) = place?;
            children[parent][side] = Some(entry);
            depths[entry] = depths[parent] + 1;
        }
        open_places.extend([(entry, 0), (entry, 1)]);
    }
    let mut nodes = Vec::new();
    let mut ancestors = Vec::new();
    let mut next = (is_node.first() == Some(&true)).then_some(0);
    loop {
        while let Some(node) = next {
            ancestors.push(node);
            next = children[node][0];
        }
        let Some(node) = ancestors.pop() else { return Some(nodes) };
        nodes.push((node, depths[node]));
        next = children[node][1];
    }
}
