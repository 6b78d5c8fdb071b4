//! Drops items from lists, lowers their counts, and renumbers what refers to them.

use std::{collections::BTreeSet, iter, ops::Range, rc::Rc};

use gridproof_statement::lists::{self, List, Place, Text, WIDEST_RECORD};

use super::{
    all_pieces,
    edit::{Edit, set},
    lazily, levels, pieces,
};

/// Removes each list whose length the input states, then its halves, its quarters and so on. Then
/// does the same for the lists that have no stated length.
pub(super) fn edits(text: Rc<Text>) -> impl Iterator<Item = Edit> {
    let lines = Place::Lines { lines: 0..text.height(), each: 1 };
    let lines = List { count: None, len: text.height(), places: vec![lines] };
    let announced = Rc::new(lists::announced(&text));
    let most = announced.iter().map(|list| levels(list.len)).max().unwrap_or(0);
    let steps = (0..most).flat_map({
        let count = announced.len();
        move |level| (0..count).map(move |index| (level, index))
    });
    let counted = steps.flat_map({
        let text = text.clone();
        move |(level, index)| {
            let text = text.clone();
            let lists = announced.clone();
            pieces(lists[index].len, level)
                .flat_map(move |items| removals(&text, &lists[index], items))
        }
    });
    let others = (0..text.tables.len()).flat_map({
        let text = text.clone();
        move |table| lists::unannounced(&text, text.tables[table].clone())
    });
    let uncounted = iter::once(lines).chain(others).flat_map({
        let text = text.clone();
        move |list| {
            let text = text.clone();
            all_pieces(list.len).map(move |items| without(&text, &list, items))
        }
    });
    counted.chain(lazily(move || unused_ids(&text))).chain(uncounted)
}

/// Removes some items from every place that the list has, and lowers its count.
fn without(text: &Text, list: &List, items: Range<usize>) -> Edit {
    let mut edit =
        Edit::from_iter(list.count.map(|count| set(text, count, list.len - items.len())));
    for place in &list.places {
        let bytes = items_in_place(text, list, place, &items).map(|items| place.bytes(text, items));
        edit.extend(bytes.into_iter().flatten().map(|bytes| (bytes, String::new())));
    }
    edit
}

/// The indices of `items` in one place of the list. A place that is one item short, such as the
/// parents of vertices 2 to n, is taken to lack the first item.
fn items_in_place(
    text: &Text,
    list: &List,
    place: &Place,
    items: &Range<usize>,
) -> Option<Range<usize>> {
    let len = place.len(text);
    let start = items.start.saturating_sub(list.len.saturating_sub(len));
    Some(start..len.min(start + items.len())).filter(|items| !items.is_empty())
}

/// The plain removal of `items`, and variants of it that also renumber the values which may be
/// indices into the list.
fn removals(text: &Text, list: &List, items: Range<usize>) -> Vec<Edit> {
    let plain = without(text, list, items.clone());
    let Some(count) = list.count else { return vec![plain] };
    let mut renumberings = Vec::new();
    let mut ids = ids(text, count, list.len);
    // Drop the ids that lie in the removed text. The first part of `plain` only sets the count.
    let mut removed: Vec<_> = plain[1..].iter().map(|(bytes, _)| bytes.clone()).collect();
    removed.sort_by_key(|bytes| bytes.start);
    ids.retain(|&(token, _)| {
        let at = text.bytes(token).start;
        let before = removed.partition_point(|bytes| bytes.start <= at);
        before == 0 || removed[before - 1].end <= at
    });
    if ids.iter().any(|&(_, id)| id > items.start) && items.len() < list.len {
        // Read the ids as positions in the list. Those after the removed items shift down, and
        // those among them go to the edge of the gap.
        let moved = |id: usize| {
            if id <= items.start {
                id
            } else {
                id.saturating_sub(items.len()).max(items.start).max(1)
            }
        };
        renumberings.push(ids.iter().map(|&(token, id)| set(text, token, moved(id))).collect());
        renumberings.push(ranked(text, &ids).0);
    }
    for place in &list.places {
        if let (Place::Lines { lines, each: 1 }, Some(items)) =
            (place, items_in_place(text, list, place, &items))
        {
            let dropped = lines.start + items.start..lines.start + items.end;
            let header = text.line(text.line_of(count)).take(WIDEST_RECORD);
            renumberings
                .extend(header.filter_map(|vertices| contracted(text, vertices, lines, &dropped)));
        }
    }
    renumberings.dedup();
    let renumbered =
        renumberings.into_iter().map(|renumbering: Edit| [renumbering, plain.clone()].concat());
    iter::once(plain.clone()).chain(renumbered).collect()
}

/// The tokens on the lines after the token `count` that could be indices of `len` things, with
/// their values. They are those of each field in which no value exceeds `len`.
fn ids(text: &Text, count: usize, len: usize) -> Vec<(usize, usize)> {
    let id = |token| Some((token, text.count(token).filter(|&id| id <= len)?));
    let fields = text.fields_from(text.line_of(count) + 1).filter(|field| field.len() > 1);
    fields
        .filter_map(|field| field.into_iter().map(id).collect::<Option<Vec<_>>>())
        .flatten()
        .collect()
}

/// Renumbers ids to leave no gap, as a permutation needs, and says how many there are.
fn ranked(text: &Text, ids: &[(usize, usize)]) -> (Edit, usize) {
    let used = Vec::from_iter(BTreeSet::from_iter(ids.iter().map(|&(_, id)| id)));
    let first = usize::from(used.first() != Some(&0));
    let rank = |id| first + used.partition_point(|&other| other < id);
    (ids.iter().map(|&(token, id)| set(text, token, rank(id))).collect(), used.len())
}

/// Reads the lines `edges` as a graph whose number of vertices is the token `vertices`, and
/// contracts the `dropped` edges. So a tree stays a tree, and a connected graph stays connected.
fn contracted(
    text: &Text,
    vertices: usize,
    edges: &Range<usize>,
    dropped: &Range<usize>,
) -> Option<Edit> {
    let len = text.count(vertices).filter(|&len| len <= 2 * edges.len())?;
    let ends = |line| {
        let tokens = text.line(line);
        if !(2..=WIDEST_RECORD).contains(&tokens.len()) {
            return None;
        }
        let id = |token| text.count(token).filter(|&id| id <= len);
        Some([id(tokens.start)?, id(tokens.start + 1)?])
    };
    let all: Vec<[usize; 2]> = edges.clone().map(ends).collect::<Option<_>>()?;
    let mut parent: Vec<usize> = (0..=len).collect();
    for line in dropped.clone() {
        let [a, b] = all[line - edges.start].map(|mut id| {
            while parent[id] != id {
                parent[id] = parent[parent[id]];
                id = parent[id];
            }
            id
        });
        parent[a.max(b)] = a.min(b);
    }
    // Renumber the vertices that are left. In the union-find forest a parent is lower than its
    // child, so it gets its new number first.
    let mut new = Vec::new();
    let mut merged = 0;
    for (id, &parent) in parent.iter().enumerate() {
        merged += usize::from(parent != id);
        new.push(if parent == id { id - merged } else { new[parent] });
    }
    let ids = ids(text, vertices, len).into_iter().map(|(token, id)| set(text, token, new[id]));
    Some(ids.chain([set(text, vertices, len - merged)]).collect())
}

/// Reads each of the input's first numbers as a count of ids, such as vertices. Lowers it to the
/// number of ids that the later lines use, and renumbers those.
fn unused_ids(text: &Text) -> Vec<Edit> {
    let edit = |count| {
        let (mut edit, used) = ranked(text, &ids(text, count, text.count(count)?));
        edit.push(set(text, count, used));
        (used > 0).then_some(edit)
    };
    text.tokens_of(0..text.height().min(2)).take(WIDEST_RECORD).filter_map(edit).collect()
}
