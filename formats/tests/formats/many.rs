//! Cases laid end to end.

use crate::{boards::board, format, seeded};
use proptest::{prelude::*, sample::select};
use std::io::{self, Read};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn cases_come_back_in_order(
        boards in prop::collection::vec(board(), 1..20),
        between in select(&["", "\n", " \n\n", "\u{feff}"][..]),
        line_end in select(&["\n", "\r\n"][..]),
    ) {
        let puzzle = boards[0].puzzle;
        let cases: Vec<String> =
            boards.iter().filter(|board| board.puzzle == puzzle).map(|board| board.strict()).collect();
        let input = format!("{between}{}", cases.join(between)).trim_end().replace('\n', line_end);
        let read = format(puzzle).read_many(input.as_bytes(), "f");
        prop_assert_eq!(read.map(|case| case.unwrap().text().to_owned()).collect::<Vec<_>>(), cases);
    }
}

#[test]
fn an_error_has_its_true_line_and_ends_the_stream() {
    for (rest, wanted) in [
        ("2 2\noo\n.x\n1 2\noo\n", "f:7:2: `x` is not a cell"),
        ("2 2\noo\n", "f:5:1: the size line says 2 rows, but the board has 1 row"),
        ("2 2\noo\n1 2\noo\n", "f:7:1: the size line says 2 rows"),
        ("..\n1 2\noo\n", "f:5:1: expected the size"),
        ("21 2\n", "f:5:1: a board has 1 to 20 rows"),
    ] {
        let input = format!("\n1 2\r\noo\r\n\r\n{rest}");
        let cases: Vec<_> = format("coins").read_many(input.as_bytes(), "f").collect();
        let [Ok(_), Err(error)] = &cases[..] else { panic!("{cases:?}") };
        assert!(error.to_string().starts_with(wanted), "{error}");
    }
}

#[test]
fn a_note_has_its_true_line() {
    let input = "2 2\n1 1\n2 2\n0 0\n0 0\n\n2 2\n2 1\n2 2\n0 0\n1 0\n";
    let last = format("breach").read_many(input.as_bytes(), "f").last().unwrap().unwrap();
    assert!(last.notes()[0].starts_with("f:11: the start is a wall"));
}

#[test]
fn a_case_is_given_before_any_more_is_read() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let input = io::BufReader::new(b"1 2\noo\n".chain(Broken));
    let mut cases = format("coins").read_many(input, "f");
    assert_eq!(cases.next().unwrap().unwrap().text(), "1 2\noo\n");
    assert_eq!(cases.next().unwrap().unwrap_err().to_string(), "f: cannot be read: unplugged");
    assert!(cases.next().is_none());
}
