//! The names of a spec, and the scale that each case gives them.

use crate::{numbers, sources, spec};
use gridproof_spec::Spec;

const GRID: &str = "N M K\ngrid G N x M of 0..10^9\nwhere\n1 <= N, M <= 300\n-10^18 <= K <= 5";

fn magnitudes(spec: &Spec, index: u64) -> Vec<Option<u64>> {
    let ranges = spec.generate(1, index).unwrap().ranges().into_iter();
    ranges.map(|range| range.map(|(least, most)| most.max(-least) as u64)).collect()
}

#[test]
fn names_are_the_numbers_and_the_free_lengths() {
    let spec = spec(
        "N S T C\nrepeat until end: x\n\
         where\n2 <= N <= 9\nS in [ab]{N}\nT in [ab]{1,5}\nC in {\"up\", \"down\"}\n-N <= x <= 4",
    );
    let names =
        spec.names().iter().map(|name| (&name.name[..], name.least, name.most, name.is_size));
    assert_eq!(
        Vec::from_iter(names),
        [
            ("N", 2, 9, true),
            ("len(T)", 1, 5, true),
            ("count(x)", 0, 1000, true),
            ("x", -9, 4, false)
        ]
    );
    let ranges = |text| spec.read(text).unwrap().ranges();
    assert_eq!(ranges("2 ab bbb up\n3\n-2\n"), [(2, 2), (3, 3), (2, 2), (-2, 3)].map(Some));
    assert_eq!(ranges("2 ab bbb up\n")[3], None);
}

#[test]
fn the_first_cases_are_small_in_every_name() {
    let spec = spec(GRID);
    for index in 0..24 {
        assert!(
            magnitudes(&spec, index).iter().all(|magnitude| magnitude.unwrap() <= 32),
            "{index}"
        );
        assert!(!spec.is_at_limits(index));
    }
}

#[test]
fn each_name_soon_reaches_its_limit_with_the_others_tiny() {
    let spec = spec(GRID);
    let early = Vec::from_iter((0..150).filter(|&index| spec.is_at_limits(index)));
    let cases = Vec::from_iter(early.into_iter().map(|index| magnitudes(&spec, index)));
    let limits = [300, 300, 10_u64.pow(18), 10_u64.pow(9)].map(Some);
    for (own, limit) in limits.into_iter().enumerate() {
        let is_alone = |case: &Vec<Option<u64>>| {
            case[own] == limit && case.iter().filter(|&&other| other > Some(5)).count() == 1
        };
        assert!(cases.iter().any(is_alone), "name {own}");
    }
    assert!(cases.contains(&limits.to_vec()));
}

#[test]
fn sizes_have_every_order_of_magnitude_and_most_are_small() {
    let spec = spec("N\na[N]\nwhere\n1 <= N <= 10^6\n1 <= a <= 9");
    let sizes = Vec::from_iter((0..3000).map(|index| spec.scale(1, index)[0]));
    assert!(sizes.iter().filter(|&&size| size <= 13).count() > 1800);
    for digits in 2..6 {
        let count = sizes.iter().filter(|size| size.ilog10() == digits).count();
        assert!((60..200).contains(&count), "{count} sizes from 10^{digits}");
    }
}

#[test]
fn a_large_graph_may_have_few_edges_and_a_small_one_many() {
    let spec =
        spec("N M\nrepeat M: u v\nwhere\n1 <= N <= 1000\n0 <= M <= 1000\ngraph (u, v) on 1..N");
    let cases = Vec::from_iter((150..1000).map(|index| numbers(&spec.generate(1, index).unwrap())));
    assert!(cases.iter().any(|case| case[0] > 500 && case[1] < 5));
    assert!(cases.iter().any(|case| case[0] < 5 && case[1] > 500));
}

#[test]
fn a_grid_may_be_one_long_row_or_column() {
    let spec = spec("N M\ngrid G N x M of \"01\"\nwhere\n1 <= N, M <= 1000");
    let scales = Vec::from_iter((150..1000).map(|index| spec.scale(1, index)));
    assert!(scales.iter().any(|scale| scale[0] <= 3 && scale[1] == 1000));
    assert!(scales.iter().any(|scale| scale[0] == 1000 && scale[1] <= 3));
}

#[test]
fn a_case_keeps_to_its_scale() {
    let mut strays = Vec::new();
    for (file, text) in sources() {
        let spec = spec(&text);
        let mut near = 0;
        let mut all = 0;
        for index in 0..400 {
            let scale = spec.scale(1, index);
            let names = || spec.names().iter().zip(&scale);
            if names().any(|(name, &scale)| name.is_size && scale > 256) {
                continue;
            }
            for ((name, &scale), magnitude) in names().zip(magnitudes(&spec, index)) {
                let Some(magnitude) = magnitude else { continue };
                let is_near = if name.is_size && scale <= 24 {
                    magnitude <= scale + 1
                } else {
                    magnitude / 2 <= scale + 5 && scale / 8 <= magnitude + 5
                };
                near += usize::from(is_near);
                all += 1;
            }
        }
        if 100 * near < 90 * all {
            strays.push((file, 100 * near / all));
        }
    }
    // Queries that need free cells are met only by drawing again, with more room.
    assert!(strays.iter().all(|(file, percent)| file == "queries" && *percent >= 80), "{strays:?}");
}

#[test]
fn a_case_depends_on_its_seed_and_index_alone() {
    let first = spec(GRID);
    let second = spec(GRID);
    let cases = Vec::from_iter((100..120).map(|index| first.generate(5, index).unwrap()));
    assert!(
        (100..120)
            .rev()
            .map(|index| second.generate(5, index).unwrap())
            .eq(cases.iter().rev().cloned())
    );
    assert_ne!(first.generate(6, 100).unwrap(), cases[0]);
}
