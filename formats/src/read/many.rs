//! Cases laid end to end, read as a stream.

use super::{Framing, MAX_CASE_BYTES, Origin, ReadError, Reading, Syntax, decode, header, line};
use std::io::{BufRead, Read};

pub(crate) struct CaseStream<'a, R> {
    syntax: &'a Syntax,
    /// `None` once the input has ended or has been refused.
    input: Option<R>,
    name: String,
    lines_read: usize,
    /// How many more bytes the present case, with the blank lines before it, may take.
    allowance: usize,
}

impl<'a, R: BufRead> CaseStream<'a, R> {
    pub(crate) fn new(syntax: &'a Syntax, input: R, name: &str) -> Self {
        let name = crate::printable(name);
        Self { syntax, input: Some(input), name, lines_read: 0, allowance: MAX_CASE_BYTES }
    }

    fn origin(&self, first_line: usize) -> Origin<'_> {
        Origin { name: &self.name, first_line, is_of_many: true }
    }

    /// Appends lines, ending them in LF, up to one that is not blank. Returns where that starts.
    fn line(&mut self, case: &mut Vec<u8>, first_line: usize) -> Result<Option<usize>, ReadError> {
        while let Some(input) = &mut self.input {
            let start = case.len();
            let count = input.take(self.allowance as u64 + 1).read_until(b'\n', case);
            let count = count.map_err(|error| ReadError::unreadable(&self.name, &error))?;
            let rest = self.allowance.checked_sub(count);
            self.allowance = rest.ok_or_else(|| ReadError::too_long(self.origin(first_line)))?;
            self.lines_read += 1;
            match case[start..] {
                [.., b'\r', b'\n'] => drop(case.remove(case.len() - 2)),
                [.., b'\n'] => {}
                _ => self.input = None,
            }
            if !str::from_utf8(&case[start..]).is_ok_and(line::is_blank) {
                return Ok(Some(start));
            }
        }
        Ok(None)
    }

    /// How many lines follow a case's first.
    fn lines_after(&self, first: &[u8], origin: Origin) -> Result<usize, ReadError> {
        if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = first {
            return Err(ReadError::whole(&self.name, "--many reads UTF-8, and this is UTF-16"));
        }
        let ends = match self.syntax.framing {
            Framing::Matrix => return Ok(0),
            Framing::Fixed => return Ok(self.syntax.sides.end() - 1),
            Framing::Size { .. } => 0,
            Framing::SizeAndEnds => 2,
        };
        let text = decode(first, &self.name)?;
        let quoting_line = |error: super::UnquotedError| error.quoting_line(origin, &text);
        let folded = line::Folded::new(&text, origin.first_line).map_err(quoting_line)?;
        let size = folded.lines().next().map(|line| header::size(self.syntax, line));
        Ok(size.transpose().map_err(quoting_line)?.map_or(0, |(rows, _)| rows + ends))
    }

    fn case(&mut self) -> Result<Option<Reading>, ReadError> {
        self.allowance = MAX_CASE_BYTES;
        let mut case = Vec::with_capacity(128);
        let Some(start) = self.line(&mut case, self.lines_read + 1)? else { return Ok(None) };
        case.drain(..start);
        let first_line = self.lines_read;
        for _ in 0..self.lines_after(&case, self.origin(first_line))? {
            if self.line(&mut case, first_line)?.is_none() {
                break;
            }
        }
        super::case(self.syntax, case, self.origin(first_line)).map(Some)
    }
}

impl<R: BufRead> Iterator for CaseStream<'_, R> {
    type Item = Result<Reading, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.case().inspect_err(|_| self.input = None).transpose()
    }
}
