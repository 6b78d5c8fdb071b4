//! Shrinking reaches the smallest input, where that takes more than dropping text.

use crate::{numbers, small_cases, source, spec};
use gridproof_reference::{coins, search};
use gridproof_spec::Input;

/// Shrinks each of the first ten failing cases that have over ten values, and gives the different
/// results.
fn shrunk(text: &str, fails: impl Fn(&Input) -> bool) -> Vec<String> {
    let spec = spec(text);
    let failing =
        small_cases(&spec, 1, 20_000).filter(|case| case.size().values > 10 && fails(case));
    let mut results: Vec<String> =
        failing.take(10).map(|case| case.shrink(&fails).to_string()).collect();
    results.sort();
    results.dedup();
    results
}

const ARRAY: &str = "N\na[N]\nwhere\n1 <= N <= 1000\n1 <= a <= 10^9";

#[test]
fn a_number_goes_down_to_the_edge_of_failing() {
    assert_eq!(shrunk(ARRAY, |input| numbers(input).iter().any(|&a| a > 123_456)), ["1\n123457\n"]);
}

#[test]
fn a_number_that_must_stay_a_multiple_goes_down_to_a_small_one() {
    let spec = spec("n k\nwhere\n1 <= n, k <= 10^9");
    for (divisor, least) in [(2, "4 500\n"), (7, "7 500\n")] {
        let fails =
            |input: &Input| matches!(numbers(input)[..], [n, 500] if n > 2 && n % divisor == 0);
        let start = spec.read(&format!("{} 500\n", 861_799_202 / divisor * divisor));
        assert_eq!(start.unwrap().shrink(fails).text(), least);
    }
}

#[test]
fn the_tiniest_input_is_the_first_step() {
    let spec = spec(&source("graph"));
    let first = crate::at_limits(&spec, 1).smaller().next().unwrap();
    assert_eq!(first, spec.generate(1, 0).unwrap());
}

#[test]
fn two_numbers_that_go_down_by_turns_reach_the_bottom() {
    let fails = |input: &Input| matches!(numbers(input)[..], [a, b] if (3 * a - 7 * b).abs() <= 7);
    let spec = spec("a b\nwhere\n1000 <= a, b <= 10^4");
    assert_eq!(spec.read("7000 3000\n").unwrap().shrink(fails).text(), "2331 1000\n");
}

#[test]
fn equal_values_shrink_together() {
    let fails = |input: &Input| {
        numbers(input)[1..].windows(3).any(|a| a[0] > 500 && a[0] == a[1] && a[1] == a[2])
    };
    assert_eq!(shrunk(ARRAY, fails), ["3\n501 501 501\n"]);
}

#[test]
fn a_sum_is_gathered_in_few_values() {
    let fails = |input: &Input| numbers(input)[1..].iter().sum::<i64>() >= 2_000_000_000;
    assert_eq!(shrunk(ARRAY, fails), ["2\n1000000000 1000000000\n"]);
}

#[test]
fn a_value_that_equals_a_sum_follows_it() {
    let fails = |input: &Input| numbers(input)[2..][..numbers(input)[0] as usize].contains(&7);
    assert_eq!(shrunk(&source("sums"), fails), ["1 7\n7\n"]);
}

#[test]
fn a_dropped_node_renumbers_the_rest() {
    let has_fork = |input: &Input| {
        let ends = numbers(input).split_off(1);
        ends.iter().any(|node| ends.iter().filter(|&end| end == node).count() >= 3)
    };
    let results =
        shrunk("N\nrepeat N-1: u v\nwhere\n1 <= N <= 1000\ntree (u, v) on 1..N", has_fork);
    assert!(
        !results.is_empty() && results.iter().all(|tree| tree.starts_with("4\n")),
        "{results:?}"
    );
}

#[test]
fn a_cycle_is_contracted_to_a_triangle() {
    let results = shrunk(&source("graph"), |input| numbers(input)[1] >= numbers(input)[0]);
    assert!(
        !results.is_empty() && results.iter().all(|graph| graph.starts_with("3 3\n")),
        "{results:?}"
    );
}

#[test]
fn a_permutation_closes_up() {
    let text = "N\np[N]\nwhere\n1 <= N <= 100\n1 <= p <= N\ndistinct p";
    assert_eq!(
        shrunk(text, |input| numbers(input)[1..].windows(3).any(|p| p[1] > p[0] && p[0] > p[2])),
        ["3\n2 3 1\n"]
    );
}

#[test]
fn a_place_in_a_grid_moves_with_its_cell() {
    let starts_on_lone_wall = |input: &Input| {
        let numbers = numbers(input);
        let at = |row: i64, column: i64| numbers[(5 + (row - 1) * numbers[1] + column) as usize];
        at(numbers[2], numbers[3]) == 1 && at(numbers[4], numbers[5]) == 0
    };
    let results = shrunk(&source("breach"), starts_on_lone_wall);
    assert!(
        !results.is_empty() && results.iter().all(|grid| grid.starts_with("2 2\n")),
        "{results:?}"
    );
}

#[test]
fn lines_and_strings_shrink() {
    let fails = |input: &Input| {
        input.text().split_once("name").is_some_and(|(_, rest)| rest.contains("pop"))
    };
    assert_eq!(shrunk(&source("stack"), fails), ["2\nname A\npop\n"]);
    let text = "N\nS T\nwhere\n1 <= N <= 100\nS in [a-z]{N}\nT in [a-z]+\nlen(T) = N";
    assert_eq!(shrunk(text, |input| input.text().contains("zz ")), ["2\nzz aa\n"]);
}

#[test]
fn an_input_that_was_read_shrinks_from_the_limits() {
    let spec = spec(&source("trees"));
    let input = spec.read(crate::at_limits(&spec, 1).text()).unwrap();
    assert_eq!(input.shrink(|_| true).text(), "1\n1\n1\n");
}

#[test]
fn steps_can_be_tried_in_batches() {
    let fails = |input: &Input| numbers(input).iter().filter(|&&a| a >= 40).count() >= 2;
    let mut current = spec(ARRAY).read("6\n5 900 3 77 1 41\n").unwrap();
    let mut steps = current.smaller();
    loop {
        let batch: Vec<Input> = steps.by_ref().take(8).collect();
        if batch.is_empty() {
            break;
        }
        if let Some(step) = batch.into_iter().find(fails) {
            current = step.clone();
            steps.accept(step);
        }
    }
    assert_eq!(current.text(), "2\n40 40\n");
}

#[test]
fn boards_that_show_the_bug_of_the_coins_post_mostly_shrink_to_twenty_cells() {
    let fails = |input: &Input| {
        let board: coins::Board = input.text().parse().unwrap();
        coins::blog::solve_as_posted(&board) != search::solve(&board)
    };
    let results = shrunk(&source("coins"), fails);
    let cells = |board: &String| board.matches(['.', '#', 'o']).count();
    assert!(
        results.len() > 3
            && 2 * results.iter().filter(|board| cells(board) > 20).count() <= results.len(),
        "{results:?}"
    );
}

#[test]
fn an_input_with_more_repeats_than_are_generated_shrinks() {
    let spec = spec("repeat until end: x\nwhere\n1 <= x <= 9");
    let text = "1\n".repeat(2500) + "7\n" + &"1\n".repeat(2500);
    assert_eq!(spec.read(&text).unwrap().shrink(|input| input.text().contains('7')).text(), "7\n");
}
