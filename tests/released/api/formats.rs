//! The items of `gridproof_formats`.

use super::AutoTraits;
use gridproof_formats::{Format, Overwrite, ReadError, Reading, Style, TestSet, printable};
use gridproof_reference::ParseError;
use std::{
    error,
    fmt::{Debug, Display},
    io,
    io::{BufRead, Read},
    path::Path,
};

fn style() {
    let _: fn(usize, bool) -> Style = Style::new;
    implements!(Style: AutoTraits + Clone + Copy + Debug + PartialEq + Eq);
}

fn overwrite() {
    fn variants(it: Overwrite) -> Overwrite {
        match it {
            Overwrite::Refuse => Overwrite::Refuse,
            Overwrite::Replace => Overwrite::Replace,
        }
    }
    const { assert!(Overwrite::Refuse as u8 == 0 && Overwrite::Replace as u8 == 1) };
    implements!(Overwrite: AutoTraits + Clone + Copy + Debug + PartialEq + Eq);
}

fn items() {
    fn write_file(path: &Path, contents: impl AsRef<[u8]>, overwrite: Overwrite) -> io::Result<()> {
        gridproof_formats::write_file(path, contents, overwrite)
    }
    let _: fn(&str) -> String = printable;
    fn read_text(input: impl Read, name: &str) -> Result<String, ReadError> {
        gridproof_formats::read_text(input, name)
    }
}

fn read_error() {
    let _: fn(&ReadError) -> Option<(usize, usize)> = ReadError::place;
    implements!(ReadError: AutoTraits + Clone + Debug + PartialEq + Eq + Display + error::Error);
}

fn reading() {
    let _: fn(&Reading) -> &str = Reading::text;
    let _: fn(Reading) -> String = Reading::into_text;
    let _: fn(&Reading) -> &[String] = Reading::notes;
    implements!(Reading: AutoTraits + Clone + Debug + PartialEq + Eq);
}

fn test_set() {
    let _: fn(&Path) -> io::Result<TestSet> = TestSet::begin;
    let _: fn(&mut TestSet, &str, &str, &str) -> io::Result<()> = TestSet::add;
    let _: fn(TestSet) -> io::Result<()> = TestSet::finish;
    implements!(TestSet: AutoTraits + Debug);
}

fn format() {
    let _: fn(&str) -> Option<&'static Format> = Format::named;
    fn read(it: &Format, input: impl Read, name: &str) -> Result<Reading, ReadError> {
        Format::read(it, input, name)
    }
    fn read_many<'it, R: BufRead>(
        it: &'it Format,
        input: R,
        name: &str,
    ) -> impl Iterator<Item = Result<Reading, ReadError>> + use<'it, R> {
        Format::read_many::<R>(it, input, name)
    }
    let _: fn(&Format, &str, &Style) -> Result<String, ParseError> = Format::explain;
    let _: fn(&Format, &str, &str) -> Result<String, ParseError> = Format::page;
    implements!(Format: AutoTraits + Debug);
}
