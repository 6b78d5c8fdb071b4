//! A small problem of a user's own, to break in every way: print the sum of N numbers.

use std::fs;

use crate::support::{Fixture, can_build};

pub const RIGHT: &str = "input()\nprint(sum(map(int, input().split())))\n";
/// It counts a number that is there twice only once.
pub const WRONG: &str = "input()\nprint(sum(set(map(int, input().split()))))\n";
pub const GENERATOR: &str = "import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(4, 20)
print(n)
print(*[random.randint(1, 30) for _ in range(n)])
";
pub const VALIDATOR: &str = r"import sys
first, second, end = sys.stdin.read().split('\n')
numbers = [int(word) for word in second.split(' ')]
assert end == '' and len(numbers) == int(first) <= 1000, 'N numbers are wanted'
assert all(1 <= number <= 30 for number in numbers), 'a number is out of range'
";

/// A fixture with `right.py`, `wrong.py` and the folder `sum`, to which `files` are added.
pub fn fixture(files: &[(&str, &str)]) -> Option<Fixture> {
    let fixture = can_build("a.py").then(Fixture::new)?;
    fixture.write("right.py", RIGHT);
    fixture.write("wrong.py", WRONG);
    add_folder(&fixture, "sum", files);
    Some(fixture)
}

/// A folder with a reference, a generator and a sample, and then `files`.
pub fn add_folder(fixture: &Fixture, name: &str, files: &[(&str, &str)]) {
    fs::create_dir_all(fixture.path("home").join(name)).unwrap();
    let usual = [
        ("correct.py", RIGHT),
        ("generator.py", GENERATOR),
        ("sample.in", "2\n1 2\n"),
        ("sample.out", "3\n"),
    ];
    for (file, text) in usual.iter().chain(files) {
        fixture.write(&format!("{name}/{file}"), text);
    }
}
