//! Source files as editors save them.

use std::{fs::File, path::Path};

use crate::Error;

/// A source's text, with LF line ends and no byte-order mark.
pub fn read_source(path: &Path) -> Result<String, Error> {
    let name = path.display().to_string();
    let file = File::open(path)
        .map_err(|error| Error::Request(format!("{name}: cannot read it: {error}")))?;
    let text = gridproof_formats::read_text(file, &name)
        .map_err(|error| Error::Request(error.to_string()))?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// `path` as it may stand in a command that a message suggests.
pub fn shell_word(path: &Path) -> String {
    let path = path.to_string_lossy();
    shlex::try_quote(&path).map_or_else(|_| path.to_string(), String::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_saved(bytes: &[u8]) -> Result<String, Error> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        read_source(file.path())
    }

    #[test]
    fn every_encoding_gives_the_same_text() {
        for word in ["똠 동전", "합", "ㅋㅋ", "→"] {
            let saved = format!("# {word}\r\nprint(1)\r");
            let marked = format!("\u{feff}{saved}");
            for bytes in [
                saved.as_bytes().to_vec(),
                marked.as_bytes().to_vec(),
                encoding_rs::EUC_KR.encode(&saved).0.to_vec(),
                marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            ] {
                assert_eq!(read_saved(&bytes).unwrap(), format!("# {word}\nprint(1)\n"));
            }
        }
    }

    #[test]
    fn other_bytes_in_a_comment_leave_the_code_alone() {
        for comment in [&b"caf\xe9"[..], b"\xed\x95\xa9 \xc7\xd5", b"\x93\xfa\x96\x7b", b"\xff"] {
            let text = read_saved(&[b"// ", comment, b"\nint x;"].concat()).unwrap();
            assert!(text.starts_with("// ") && text.ends_with("\nint x;"), "{text}");
        }
    }

    #[test]
    fn utf_16_without_its_mark_is_refused_with_the_remedy() {
        let error = read_saved(b"p\0a\0s\0s\0").unwrap_err().to_string();
        assert!(error.contains("save it as UTF-8"), "{error}");
    }
}
