use std::collections::HashSet;

use super::simpler;

type Lines = [Vec<i64>];

/// Takes the first edit that is legal and fails, until there is none.
fn shrunk(input: &str, fails: impl Fn(&str) -> bool) -> String {
    assert!(fails(input));
    let mut best = input.to_owned();
    loop {
        let Some(edit) = simpler(&best).find(|edit| fails(edit)) else { return best };
        best = edit;
    }
}

/// The same for lines of numbers, written with `/` between them, under a validator as strict about
/// blanks as testlib's.
fn shrunk_numbers(input: &str, fails: impl Fn(&Lines) -> bool) -> String {
    let parse = |text: &str| -> Option<Vec<Vec<i64>>> {
        let number = |token: &str| token.parse().ok().filter(|it: &i64| it.to_string() == token);
        text.strip_suffix('\n')?.split('\n').map(|it| it.split(' ').map(number).collect()).collect()
    };
    let input = input.replace('/', "\n") + "\n";
    shrunk(&input, |text| parse(text).is_some_and(|it| fails(&it))).trim_end().replace('\n', "/")
}

fn is_table(lines: &Lines, height: i64, width: i64) -> bool {
    lines.len() as i64 == height && lines.iter().all(|line| line.len() as i64 == width)
}

#[test]
fn two_arrays_lose_the_same_items() {
    let fails = |it: &Lines| {
        is_table(&it[..1], 1, 1)
            && is_table(&it[1..], 2, it[0][0])
            && it[1].iter().zip(&it[2]).any(|(a, b)| a == b && *a >= 50)
    };
    assert_eq!(shrunk_numbers("5/1 20 777 4 5/9 8 777 6 55", fails), "1/50/50");
}

#[test]
fn a_square_loses_a_row_with_a_column() {
    let fails = |it: &Lines| {
        it[0].len() == 1
            && is_table(&it[1..], it[0][0], it[0][0])
            && it[1..].iter().enumerate().any(|(row, cells)| cells[row] < 0)
    };
    assert_eq!(shrunk_numbers("4/1 2 3 4/5 6 7 8/9 1 -23 3/4 5 6 7", fails), "1/-1");
}

#[test]
fn the_first_line_may_hold_values_too() {
    let fails = |it: &Lines| is_table(it, 2, 2) && it[0][1] == it[1][1] && it[0][1] > 1;
    assert_eq!(shrunk_numbers("5 7/4 7", fails), "0 2/0 2");
    let is_parallel = |it: &Lines| {
        is_table(it, 2, 2)
            && it.concat().iter().all(|&it| it > 0)
            && it[0][0] * it[1][1] == it[0][1] * it[1][0]
    };
    assert_eq!(shrunk_numbers("6000 9000/4000 6000", is_parallel), "1 1/1 1");
}

#[test]
fn one_of_several_cases_between_blank_lines_is_kept() {
    let fails = |text: &str| {
        let (count, cases) = text.split_once("\n\n").unwrap_or_default();
        let cases: Vec<&str> = cases.split("\n\n").collect();
        count == cases.len().to_string()
            && text.ends_with('\n')
            && cases.iter().all(|case| case.starts_with('<') && case.trim_end().ends_with('>'))
            && text.contains('x')
    };
    assert_eq!(shrunk("3\n\n<a\nb c>\n\n<x>\n\n<d\ne\nf g>\n", fails), "1\n\n<x>\n");
}

#[test]
fn a_permutation_stays_one() {
    let fails = |it: &Lines| {
        let [count, items] = it else { return false };
        count == &[items.len() as i64]
            && (1..=count[0]).all(|item| items.contains(&item))
            && items.windows(3).any(|it| it[0] > it[1] && it[1] > it[2])
    };
    assert_eq!(shrunk_numbers("9/1 4 9 7 2 3 8 5 6", fails), "3/3 2 1");
}

#[test]
fn a_tree_stays_one() {
    let fails = |it: &Lines| {
        let n = it[0][0];
        let edges = &it[1..];
        let mut reached = HashSet::from([1]);
        for edge in edges.iter().cycle().take(edges.len() * edges.len()) {
            if edge.iter().any(|end| reached.contains(end)) {
                reached.extend(edge);
            }
        }
        it[0].len() == 1
            && is_table(edges, n - 1, 2)
            && reached == HashSet::from_iter(1..=n)
            && (1..=n).any(|id| edges.iter().filter(|edge| edge.contains(&id)).count() >= 3)
    };
    let small = shrunk_numbers("10/9 1/3 9/3 10/10 2/10 7/7 4/8 2/5 8/6 4", fails);
    assert!(small.starts_with("4/"), "{small}");
}

#[test]
fn queries_follow_the_items_that_they_name() {
    let fails = |it: &Lines| {
        let ([n, q], Some(items)) = (&it[0][..], it.get(1)) else { return false };
        items.len() as i64 == *n
            && is_table(&it[2..], *q, 2)
            && it[2..].iter().all(|it| 1 <= it[0] && it[0] <= it[1] && it[1] <= *n)
            && it[2..].iter().any(|it| it[0] < it[1] && items[it[1] as usize - 1] == 99)
    };
    assert_eq!(shrunk_numbers("7 3/15 14 13 12 11 10 99/1 3/5 7/2 2", fails), "2 1/0 99/1 2");
}

#[test]
fn one_of_several_cases_is_kept() {
    let fails = |it: &Lines| {
        let mut rest = &it[1..];
        let mut cases = 0;
        while let [header, below @ ..] = rest {
            let height = usize::try_from(header[0]).unwrap_or(0);
            match below.split_at_checked(height) {
                Some((rows, after)) if header.len() == 1 && is_table(rows, header[0].max(1), 2) => {
                    rest = after;
                    cases += 1;
                }
                _ => return false,
            }
        }
        it[0] == [cases] && it.contains(&vec![7, 7])
    };
    assert_eq!(shrunk_numbers("3/2/1 2/3 4/3/5 6/7 7/8 9/1/4 4", fails), "1/1/7 7");
}

#[test]
fn a_grid_of_characters_loses_rows_and_columns() {
    let fails = |text: &str| {
        let rows: Vec<&str> = text.lines().skip(1).collect();
        let width = rows.first().map_or(0, |row| row.len());
        text.starts_with(&format!("{} {width}\n", rows.len()))
            && rows.iter().all(|row| row.len() == width && row.chars().all(|c| ".#R".contains(c)))
            && text.contains("R.")
    };
    assert_eq!(shrunk("3 5\n#..#.\n.#R.#\n..#R#\n", fails), "1 2\nR.\n");
}

#[test]
fn a_string_gets_short_and_plain() {
    let fails = |text: &str| {
        let word = text.trim_end().as_bytes();
        word.iter().all(u8::is_ascii_lowercase)
            && word.windows(3).any(|it| it[0] == it[2] && it[0] < it[1])
    };
    assert_eq!(shrunk("thequxzxickbrown\n", fails), "aba\n");
}

#[test]
fn a_large_input_needs_few_edits() {
    let items = Vec::from_iter((0..20_000).map(|item| (item * 7 + 1).to_string()));
    let tried = std::cell::Cell::new(0);
    let small = shrunk_numbers(&format!("20000/{}", items.join(" ")), |it| {
        tried.set(tried.get() + 1);
        it[0].len() == 1 && is_table(&it[1..], 1, it[0][0]) && it[1].contains(&70_001)
    });
    assert_eq!(small, "1/70001");
    assert!(tried.get() < 300, "{}", tried.get());
}

#[test]
fn every_edit_of_any_text_is_simpler() {
    const SCRAPS: [&str; 16] = [
        "0",
        "1",
        "2",
        "3",
        "4",
        " ",
        " ",
        " ",
        "\n",
        "\n",
        "\n",
        "-",
        "가",
        "ab",
        "\r\n",
        "99999999999999999999",
    ];
    let mut state = 1_u64;
    let mut edits = 0;
    for len in (0..400).map(|round| round % 25) {
        let input = String::from_iter((0..len).map(|_| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
            SCRAPS[(state >> 60) as usize]
        }));
        for edit in simpler(&input) {
            assert!((edit.len(), &edit) < (input.len(), &input), "{input:?} to {edit:?}");
            edits += 1;
        }
    }
    assert!(edits > 10_000);
}
