//! Source files as editors save them.

use std::{fs::File, io::Read, path::Path};

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{Error, limits::MIB};

const LONGEST: u64 = 16 * MIB;

pub fn read(path: &Path) -> Result<String, Error> {
    let refuse = |cause: String| Error::Request(format!("{}: {cause}", path.display()));
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LONGEST + 1).read_to_end(&mut bytes))
        .map_err(|error| refuse(format!("cannot read it: {error}")))?;
    if bytes.len() as u64 > LONGEST {
        return Err(refuse("over 16 MiB, which is too long for a source file".into()));
    }
    Ok(decode(&bytes))
}

/// The text with LF line ends and no byte-order mark.
fn decode(bytes: &[u8]) -> String {
    // A byte-order mark overrides the guess.
    let (text, ..) = guess_encoding(bytes).decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // Code is mostly ASCII, so in UTF-16 most characters have one zero byte.
    let mostly_zero = |first| {
        bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count() > bytes.len() / 4
    };
    let fits = |encoding: &&'static Encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(bytes).is_some()
    };
    match (mostly_zero(0), mostly_zero(1)) {
        (true, _) => UTF_16BE,
        (_, true) => UTF_16LE,
        // `EUC_KR` is all of CP949. Windows-1252 takes any bytes, and keeps ASCII as it is.
        _ => [UTF_8, EUC_KR].into_iter().find(fits).unwrap_or(WINDOWS_1252),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let (saved, text) = ("# 똠 동전\r\nprint(1)\r", "# 똠 동전\nprint(1)\n");
        let marked = format!("\u{feff}{saved}");
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        for bytes in [
            saved.as_bytes().to_vec(),
            marked.as_bytes().to_vec(),
            EUC_KR.encode(saved).0.to_vec(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(saved, u16::to_le_bytes),
            utf16(saved, u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes), text, "{bytes:?}");
        }
    }

    #[test]
    fn other_bytes_in_a_comment_leave_the_code_alone() {
        assert_eq!(decode(b"// caf\xe9\nint x;"), "// café\nint x;");
    }
}
