//! Huge and endless input is refused early. What is counted is the bytes taken, not the time.

use crate::{PUZZLES, format, read};
use gridproof_formats::read_text;
use std::io::{self, BufReader, Read};

const LIMIT: usize = 16 << 20;

/// The error for `head` followed by `filler` for ever, and how much of the filler was taken.
fn endless(puzzle: &str, head: &str, filler: u8, many: bool) -> (String, usize) {
    let mut tail = io::repeat(filler).take(u64::MAX);
    let input = head.as_bytes().chain(&mut tail);
    let result = if many {
        format(puzzle).read_many(BufReader::new(input), "f").last().unwrap()
    } else {
        format(puzzle).read(input, "f")
    };
    (result.unwrap_err().to_string(), (u64::MAX - tail.limit()) as usize)
}

#[test]
fn endless_input_stops_at_the_limit() {
    for (puzzle, filler) in PUZZLES.into_iter().zip(*b"1#.\n ") {
        for many in [false, true] {
            let (error, taken) = endless(puzzle, "", filler, many);
            assert_eq!(error, "f:1:1: the case that starts here is over 16 MiB, the limit");
            assert!(taken < LIMIT + 10_000);
        }
    }
}

#[test]
fn endless_nul_bytes_are_refused_at_once() {
    let (error, taken) = endless("marbles", "", 0, false);
    assert!(error.starts_with("f: the input has NUL bytes"), "{error}");
    assert!(taken <= 4096);
}

#[test]
fn other_text_has_the_same_encodings_and_limit() {
    assert_eq!(read_text(&b"\xff\xfe5\0\r\0\n\0"[..], "f").unwrap(), "5\r\n");
    let error = read_text(io::repeat(b' '), "f").unwrap_err();
    assert_eq!(error.to_string(), "f: is over 16 MiB, the limit");
}

#[test]
fn the_limit_is_exact_and_is_for_each_case() {
    let case = " ".repeat(LIMIT - 8) + "\n1 2\noo\n";
    assert_eq!(read("coins", &case).unwrap().text(), "1 2\noo\n");
    assert!(read("coins", format!(" {case}")).unwrap_err().to_string().contains("over 16 MiB"));
    let twice = case.as_bytes().chain(case.as_bytes());
    assert_eq!(format("coins").read_many(twice, "f").map(Result::unwrap).count(), 2);
}

#[test]
fn a_size_out_of_range_is_refused_before_the_rows_are_read() {
    for (head, many) in [("예제\r\n// 100000 5\r\n", false), ("\n   100000 5\n", true)] {
        let (error, taken) = endless("breach", head, b'0', many);
        assert!(error.starts_with("f:2:4: a board has 2 to 1000 rows, not 100000"), "{error}");
        assert_eq!(taken, 0);
    }
}

#[test]
fn deep_brackets_are_refused_at_the_third() {
    let (error, taken) = endless("carts", "", b'[', false);
    assert!(error.starts_with("f:1:3: brackets nested three deep"), "{error}");
    assert!(taken <= 4096);
    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    let error = format("carts").read_many(deep.as_bytes(), "f").next().unwrap().unwrap_err();
    assert_eq!(error.place(), Some((1, 3)));
}

#[test]
fn input_that_comes_a_byte_at_a_time_reads_the_same() {
    struct Drip<'a>(&'a [u8]);
    impl Read for Drip<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }
    // Cut short, the size line would be out of range.
    let input = format!("예제\n10 10\n1 1\n2 2\n{}", "0000000000\n".repeat(10));
    let dripped = format("breach").read(Drip(input.as_bytes()), "f").unwrap();
    assert_eq!(dripped, read("breach", &input).unwrap());
}
