//! Thin fronts: when the sweeps give up, what they hand over, and the leaps and walks from there.

use super::{SHIPPED, around, large, scattered};
use crate::breach::large::{Large, SIDE};
use crate::breach::leap::{self, Seed};
use crate::breach::sweep::{self, Swept};
use crate::breach::tile::Planes;
use crate::breach::window::{CENTRE, Window};
use crate::breach::{Cell, walk};
use crate::simd::{Portable, Simd, Tile};
use crate::tests::{Rng, on_each_back_end};
use std::collections::{BTreeMap, BTreeSet};

/// A cell as the board keeps it, which is mirrored, and whether the wand is in hand.
type State = (Cell, bool);

fn cells(board: &Large) -> impl Iterator<Item = Cell> {
    (0..SIDE * board.tiles.0).flat_map(|y| (0..SIDE * board.tiles.1).map(move |x| (y, x)))
}

fn centre(board: &Large, window: Window) -> Cell {
    let (word, bit) = window.centre(board.strip());
    let word = word - board.index((0, 0));
    (word % board.strip(), word / board.strip() * SIDE + bit)
}

fn moves(board: &Large, ((y, x), has_wand): State) -> impl Iterator<Item = State> {
    let beside = around((y + 1, x + 1)).into_iter();
    let beside = beside.filter_map(|(y, x)| Some((y.checked_sub(1)?, x.checked_sub(1)?)));
    beside.filter(|to| to.0 < SIDE * board.tiles.0 && to.1 < SIDE * board.tiles.1).filter_map(
        move |to| {
            if board.has(&board.floor, to) {
                Some((to, has_wand))
            } else {
                has_wand.then_some((to, false))
            }
        },
    )
}

/// Each state's distance, from `sources` that have one. The wand may be thrown away.
fn distances(board: &Large, sources: &[(usize, State)]) -> BTreeMap<State, usize> {
    let (mut queue, mut found) = (BTreeSet::from_iter(sources.iter().copied()), BTreeMap::new());
    while let Some((distance, state)) = queue.pop_first() {
        if *found.entry(state).or_insert(distance) == distance {
            let next = moves(board, state).map(|to| (distance + 1, to));
            let next = next.chain([(distance, (state.0, false))]);
            queue.extend(next.filter(|(_, to)| !found.contains_key(to)));
        }
    }
    found
}

/// Sweeps would keep these boards to themselves, and would not hand over such seeds.
#[test]
fn leaps_are_exact_from_any_seeds_on_wide_fronts_too_and_up_to_every_edge() {
    let mut rng = Rng(19);
    for round in 0..300 {
        let size = ([21, 32, 33][round % 3], [2, 16, 17, 32, 37][round % 5]);
        let mut rows = scattered(size, [0, 15, 30, 38, 45, 60, 90][round % 7], &mut rng);
        let mut along = |side: usize| [0, side - 1, rng.below(side), rng.below(side)][rng.below(4)];
        let [exit, starts @ ..] = [(); 5].map(|()| (along(size.0), along(size.1)));
        let starts = &starts[..=round % 4];
        if starts[0] == exit {
            continue;
        }
        for &(y, x) in starts {
            rows[y][x] = b'0';
        }
        let board = large(&rows, starts[0], exit);
        let source = |&(y, x): &Cell| (rng.below(16), ((x, y), rng.below(3) != 0));
        let sources: Vec<(usize, State)> = starts.iter().map(source).collect();
        let right = distances(&board, &sources).get(&(board.exit, false)).map(|&it| it as u32);
        let seed = |&(distance, (cell, has_wand))| Seed {
            window: Window::centred_on(&board, cell),
            distance,
            has_wand,
        };
        let seeds = || sources.iter().map(seed).collect::<Vec<_>>();
        let empty = || vec![0; 2 * board.floor.len()];
        for (name, found) in on_each_back_end!(|simd| leap::search(
            simd,
            &board,
            &mut empty(),
            &mut seeds(),
            SHIPPED
        )) {
            assert_eq!(found, right, "{name}: round {round}");
        }
    }
}

#[test]
fn the_seeds_are_the_next_steps_from_all_that_was_reached_with_their_distances() {
    let (mut rng, mut handed_over) = (Rng(21), 0);
    for round in 0..60 {
        let rows = scattered((40, 56), 40, &mut rng);
        let [start, exit] = [0, 1].map(|parity| (2 * rng.below(20) + parity, rng.below(56)));
        let board = large(&rows, start, exit);
        let mut words = vec![0; 2 * board.floor.len()];
        let Swept::TooThin(seeds) =
            sweep::search(&board, Planes::new(Portable, &board, &mut words), SHIPPED)
        else {
            continue;
        };
        handed_over += 1;
        let (kept, any) = words.split_at(board.floor.len());
        let is_marked =
            |&(cell, has_wand): &State| board.has(if has_wand { kept } else { any }, cell);
        let marked = cells(&board).flat_map(|cell| [(cell, true), (cell, false)]).filter(is_marked);
        let next: BTreeSet<State> =
            marked.flat_map(|state| moves(&board, state)).filter(|to| !is_marked(to)).collect();
        let distances = distances(&board, &[(0, (board.start, true))]);
        let right = next.iter().filter(|&&(cell, wand)| wand || !next.contains(&(cell, true)));
        let right: Vec<_> = right.map(|&state| (state, distances[&state])).collect();
        let found = seeds.iter().map(|it| ((centre(&board, it.window), it.has_wand), it.distance));
        let mut found: Vec<_> = found.collect();
        found.sort_unstable();
        assert_eq!(found, right, "round {round}");
    }
    assert!(handed_over >= 10, "only {handed_over} boards were handed over");
}

#[test]
fn a_walk_goes_on_until_its_front_is_wide_empty_or_on_the_exit() {
    let mut rng = Rng(22);
    for round in 0..200 {
        let rows = scattered((34, 4 + round % 20), 38, &mut rng);
        let (start, exit) = ((rng.below(34), 0), (rng.below(34), 1));
        let board = large(&rows, start, exit);
        if !board.has(&board.floor, board.exit) {
            continue;
        }
        let distances = distances(&board, &[(0, (board.start, false))]);
        let front = |steps| -> Vec<Cell> {
            distances.iter().filter(|it| *it.1 == steps).map(|(state, _)| state.0).collect()
        };
        let is_last =
            |front: Vec<Cell>| !(1..=6).contains(&front.len()) || front.contains(&board.exit);
        let right = (0..).find(|&steps| is_last(front(steps))).unwrap();

        let mut any: Vec<u16> = board.floor.iter().map(|floor| !floor).collect();
        any[board.index(board.start)] |= 1 << (board.start.1 % SIDE);
        let mut windows = vec![Window::centred_on(&board, board.start)];
        let steps = walk::advance(&board, &mut any, &mut windows, SHIPPED.widest);
        let mut found: Vec<Cell> = windows.iter().map(|&window| centre(&board, window)).collect();
        found.sort_unstable();
        assert_eq!((steps, found), (right, front(right)), "round {round}");
    }
}

#[test]
fn a_window_finds_just_the_cells_that_it_holds() {
    let board = large(&[[b'0'; 20]; 48], (0, 0), (1, 1));
    for middle in (0..48).map(|x| (x % 32, x)) {
        let window = Window::centred_on(&board, middle);
        assert_eq!(centre(&board, window), middle);
        let place =
            |line: usize, of: usize| (line + CENTRE).checked_sub(of).filter(|&it| it < SIDE);
        for (y, x) in cells(&board) {
            let right = place(y, middle.0).zip(place(x, middle.1));
            assert_eq!(window.find(&board, (y, x)), right, "({y}, {x}) around {middle:?}");
        }
    }
}

#[test]
fn a_dead_end_is_a_cell_that_is_known_to_have_no_open_neighbour() {
    let (mut open, mut right) = ([0; SIDE], [1; SIDE]);
    open[1] = 0b100_0000;
    open[5] = 0b10;
    right[0] = u16::MAX;
    right[1] = 0b1010_0001;
    right[2] = 0b100_0001;
    right[4] = 0b11;
    right[5] = 0b101;
    right[6] = 0b11;
    for (name, found) in on_each_back_end!(|simd| leap::may_lead_to(simd, simd.tile(&open)).rows())
    {
        assert_eq!(found, right, "{name}");
    }
}

/// How far from the start the sweeps give up, if they do. The board is a corridor along its top row,
/// with a room of that size at the left, and the exit is below the room.
fn gives_up(length: usize, room: Cell, start: usize) -> Option<usize> {
    let is_floor = |y, x| y == 0 || y < room.0 && x < room.1;
    let row = |y| (0..length).map(|x| b'1' - u8::from(is_floor(y, x))).collect();
    let rows: Vec<Vec<u8>> = (0..SIDE).map(row).collect();
    let board = large(&rows, (0, start), (SIDE - 1, 0));
    match sweep::search(
        &board,
        Planes::new(Portable, &board, &mut vec![0; 2 * board.floor.len()]),
        SHIPPED,
    ) {
        Swept::Answer(_) => None,
        Swept::TooThin(seeds) => Some(seeds[0].distance),
    }
}

/// Upstream, a visit gains a cell for each row of the corridor.
#[test]
fn sweeps_give_up_at_the_first_count_after_which_the_next_would_gain_little() {
    assert_eq!(gives_up(28, (0, 0), 1), None, "it ends before the first count");
    assert_eq!(gives_up(999, (0, 0), 1), Some(33));
    assert_eq!(gives_up(999, (5, 999), 1), Some(33));
    assert_eq!(gives_up(999, (13, 999), 1), None);
    assert_eq!(gives_up(999, (10, 300), 1), Some(320), "it is the first count past the room");
}

/// The room is all downstream, and the corridor out of it all upstream.
#[test]
fn a_room_pays_for_the_sweeps_of_a_corridor_up_to_a_count() {
    let found = [100, 200, 400].map(|room| gives_up(999, (14, room), room));
    assert_eq!(found, [Some(55), Some(109), Some(241)]);
}
