//! From bytes to a board in the judge's format.
//!
//! A clean file is checked by the strict parser and passed on as it is. Any other is decoded,
//! folded (`line`), freed of comment marks (`comment`) and of code (`literal`), and read as `rows`.
//! `remark` says which lines may be skipped.

mod cells;
mod comment;
mod error;
mod header;
mod line;
mod literal;
mod many;
mod remark;
mod rows;
mod syntax;

pub use error::ReadError;
pub(crate) use many::CaseStream;
pub(crate) use syntax::{Framing, Syntax};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use error::UnquotedError;
use std::io::{ErrorKind, Read};

/// The most bytes that one case may take.
const MAX_CASE_BYTES: usize = 16 << 20;
/// How much of the input is examined while the rest is still to come.
const EARLY_BYTES: usize = 4096;
/// The input buffer's capacity: enough for the largest board in the judge's format. Pages that are
/// never written cost nothing.
const BUFFER_CAPACITY: usize = 2 << 20;

/// A legal board, and what was passed over to get it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    text: String,
    notes: Vec<String>,
}

impl Reading {
    /// The board in the judge's format, with a final newline.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// One line, safe to print, for each thing that was skipped or changed.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// Where a case comes from.
#[derive(Clone, Copy)]
struct Origin<'a> {
    /// The input's name, safe to print.
    name: &'a str,
    first_line: usize,
    /// Whether the case is one of a stream.
    is_of_many: bool,
}

/// Reads an input that holds one board.
pub(crate) fn one(syntax: &Syntax, input: &mut dyn Read, name: &str) -> Result<Reading, ReadError> {
    let origin = Origin { name: &crate::printable(name), first_line: 1, is_of_many: false };
    let failed = |error| ReadError::unreadable(origin.name, &error);
    let mut bytes = Vec::with_capacity(BUFFER_CAPACITY);
    while bytes.len() < EARLY_BYTES {
        let mut chunk = [0; EARLY_BYTES];
        match input.read(&mut chunk) {
            // A terminal must not be asked again once it has said that the input is over.
            Ok(0) => return case(syntax, bytes, origin),
            Ok(count) => bytes.extend_from_slice(&chunk[..count]),
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Err(error) => return Err(failed(error)),
        }
        refuse_early(syntax, &bytes, origin)?;
    }
    input
        .take((MAX_CASE_BYTES + 1 - bytes.len()) as u64)
        .read_to_end(&mut bytes)
        .map_err(failed)?;
    if bytes.len() > MAX_CASE_BYTES {
        return Err(ReadError::too_long(origin));
    }
    case(syntax, bytes, origin)
}

/// Reads a whole text file that is not a board, in any encoding that a board may have and within
/// the same 16 MiB. The byte-order mark is dropped, and line ends are kept.
pub fn read_text(input: impl Read, name: &str) -> Result<String, ReadError> {
    read_text_up_to(input, name, MAX_CASE_BYTES)
}

/// The same as [`read_text`], with another limit, in bytes.
pub fn read_text_up_to(input: impl Read, name: &str, limit: usize) -> Result<String, ReadError> {
    let name = &crate::printable(name);
    let mut bytes = Vec::new();
    let read = input.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes);
    if read.map_err(|error| ReadError::unreadable(name, &error))? > limit {
        return Err(ReadError::whole(name, &format!("is over {} MiB, the limit", limit >> 20)));
    }
    decode(&bytes, name)
}

/// The text in the encoding that `chardetng` finds. It is told to expect Korean, without which a
/// title of one word is too little to go by, and that the bytes may be only the start of a file.
fn decode(bytes: &[u8], name: &str) -> Result<String, ReadError> {
    const BINARY: &str = "the input has NUL bytes: it is not text, or is UTF-16 with no byte-order \
                          mark, or UTF-32; save it as UTF-8";
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, false);
    let (text, ..) = detector.guess(Some(b"kr"), Utf8Detection::Allow).decode(bytes);
    if text.contains('\0') { Err(ReadError::whole(name, BINARY)) } else { Ok(text.into()) }
}

/// Fails if the first bytes have a mistake that nothing after them could mend.
fn refuse_early(syntax: &Syntax, head: &[u8], origin: Origin) -> Result<(), ReadError> {
    let text = decode(head, origin.name)?;
    // Only whole lines are examined, since a size line may be cut short, and none if a literal may
    // hold the size. A matrix is examined whole: brackets that nest too deep are a mistake wherever
    // the text ends.
    let end = match syntax.framing {
        Framing::Matrix => text.len(),
        _ if text.contains(['"', '\'', '`', '[', '{', '(']) => 0,
        _ => text.rfind(['\n', '\r']).unwrap_or(0),
    };
    match rows::read(syntax, &text[..end], origin) {
        Err(error) if error.is_final => Err(error.quoting_line(origin, &text)),
        _ => Ok(()),
    }
}

/// Reads the bytes of one whole case.
fn case(syntax: &Syntax, bytes: Vec<u8>, origin: Origin) -> Result<Reading, ReadError> {
    let bytes = match String::from_utf8(bytes) {
        Ok(mut text) if (syntax.is_strict)(&text) => {
            if !text.ends_with('\n') {
                text.push('\n');
            }
            return Ok(Reading { text, notes: Vec::new() });
        }
        Ok(text) => text.into_bytes(),
        Err(error) => error.into_bytes(),
    };
    let text = decode(&bytes, origin.name)?;
    let many_works =
        || !origin.is_of_many && CaseStream::new(syntax, &*bytes, "").all(|it| it.is_ok());
    rows::read(syntax, &text, origin)
        .map_err(|error| error.with_advice(many_works).quoting_line(origin, &text))
}
