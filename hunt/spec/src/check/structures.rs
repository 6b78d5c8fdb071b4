//! The rules on a list as a whole: `distinct`, `sorted`, `tree` and `graph`.

use crate::{
    model::{Form, Graph, Model, Values, VarId},
    table::Table,
    union_find::UnionFind,
};
use rustc_hash::FxHashMap;

/// How a table breaks such a rule, and the value to point at.
pub struct Flaw {
    pub var: VarId,
    pub row: usize,
    pub detail: String,
}

pub fn check(model: &Model, form: &Form, table: &Table, values: &Values) -> Result<(), Flaw> {
    let column = |var: VarId| table.column(model, var);
    // Strings compare by their text. Numbers have no text, so they compare by the second field.
    let value = |var: VarId, row: usize| (column(var).texts.get(row), column(var).get(row));
    let has = |var: VarId, row: usize| column(var).get(row).is_some();
    match form {
        Form::Distinct(key) => {
            let rows = (0..table.len).filter(|&row| key.iter().all(|&var| has(var, row)));
            let repeat = match key[..] {
                [var] if column(var).texts.is_empty() => {
                    first_repeat(rows.map(|row| (column(var).number(row), row)))
                }
                [a, b] => first_repeat(rows.map(|row| ((value(a, row), value(b, row)), row))),
                _ => first_repeat(
                    rows.map(|row| (Vec::from_iter(key.iter().map(|&var| value(var, row))), row)),
                ),
            };
            let Some((earlier, row)) = repeat else { return Ok(()) };
            Err(Flaw {
                var: key[0],
                row,
                detail: format!("entry {} equals entry {}", row + 1, earlier + 1),
            })
        }
        Form::Sorted(var) => {
            let rows = (0..table.len).filter(|&row| has(*var, row));
            match rows
                .clone()
                .zip(rows.skip(1))
                .find(|&(before, row)| value(*var, before) > value(*var, row))
            {
                Some((_, row)) => Err(Flaw {
                    var: *var,
                    row,
                    detail: format!("entry {} is less than the one before", row + 1),
                }),
                None => Ok(()),
            }
        }
        Form::Graph(graph) => check_graph(graph, &table.edges(model, graph.ends), values)
            .map_err(|(row, detail)| Flaw { var: graph.ends[0], row, detail }),
    }
}

/// Finds the first row that repeats the key of an earlier row. Returns `(earlier, row)`.
fn first_repeat<K: Ord>(keyed_rows: impl Iterator<Item = (K, usize)>) -> Option<(usize, usize)> {
    let mut sorted: Vec<_> = keyed_rows.collect();
    sorted.sort_unstable();
    let repeats = sorted.windows(2).filter(|pair| pair[0].0 == pair[1].0);
    repeats.map(|pair| (pair[0].1, pair[1].1)).min_by_key(|&(_, row)| row)
}

/// Returns the row and the cause if the edges break the rule. Other constraints have already
/// checked that each end is a node.
fn check_graph(
    graph: &Graph,
    edges: &[(i64, i64)],
    values: &Values,
) -> Result<(), (usize, String)> {
    if (graph.is_simple || graph.is_acyclic)
        && let Some(row) = edges.iter().position(|(u, v)| u == v)
    {
        return Err((row, "this edge is a loop".to_owned()));
    }
    if graph.is_simple
        && !graph.is_tree
        && let Some((earlier, row)) =
            first_repeat(edges.iter().map(|&(u, v)| (u.min(v), u.max(v))).zip(0..))
    {
        return Err((
            row,
            format!("edge {} joins the same nodes as edge {}", row + 1, earlier + 1),
        ));
    }
    if graph.is_connected {
        let (Ok(first), Ok(last)) = (graph.first.value(values), graph.last.value(values)) else {
            return Err((0, "the number of nodes cannot be computed".to_owned()));
        };
        let nodes = last - first + 1;
        let count = edges.len() as i128;
        if nodes > count + 1 || (graph.is_tree && nodes != count + 1) {
            return Err((0, format!("the number of edges is {count} and that of nodes {nodes}")));
        }
        let mut components = UnionFind::new(nodes.max(0) as usize);
        let index = |node: i64| (i128::from(node) - first) as usize;
        for (row, &(u, v)) in edges.iter().enumerate() {
            if !components.join(index(u), index(v)) && graph.is_tree {
                return Err((row, "this edge closes a cycle".to_owned()));
            }
        }
        if let Some(apart) = (1..nodes.max(0) as usize).find(|&node| components.root(node) != 0) {
            return Err((0, format!("no path joins nodes {first} and {}", first + apart as i128)));
        }
    }
    if graph.is_acyclic
        && let Some(row) = edge_on_cycle(edges)
    {
        return Err((row, "this edge is on a cycle".to_owned()));
    }
    Ok(())
}

/// Searches depth first for an edge back to a node on the current path.
fn edge_on_cycle(edges: &[(i64, i64)]) -> Option<usize> {
    // Each node's unvisited edges, as a linked list.
    let mut heads = FxHashMap::default();
    let mut next = Vec::with_capacity(edges.len());
    for (edge, &(node, _)) in edges.iter().enumerate() {
        next.push(heads.insert(node, edge));
    }
    let mut is_on_path = FxHashMap::default();
    for &(start, _) in edges {
        let mut path = vec![start];
        while let Some(&node) = path.last() {
            let edge = heads.remove(&node);
            is_on_path.insert(node, edge.is_some());
            let Some(edge) = edge else {
                path.pop();
                continue;
            };
            if let Some(next) = next[edge] {
                heads.insert(node, next);
            }
            let (_, to) = edges[edge];
            if is_on_path.get(&to) == Some(&true) {
                return Some(edge);
            }
            path.push(to);
        }
    }
    None
}
