//! From bytes to text.

use encoding_rs::{EUC_KR, Encoding, UTF_8, WINDOWS_1252};
use std::borrow::Cow;

/// Decodes UTF-8, or UTF-16 with a byte-order mark. A line that is not UTF-8 is taken for CP949,
/// or failing that for Windows-1252, since one file can hold pastes from several places.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, &'static str> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let bytes = &bytes[mark..];
    let text = if encoding == UTF_8 {
        str::from_utf8(bytes).map_or_else(|_| line_by_line(bytes).into(), Cow::from)
    } else {
        encoding
            .decode_without_bom_handling_and_without_replacement(bytes)
            .ok_or("the input starts as UTF-16, but is damaged or cut short")?
    };
    if text.contains('\0') {
        return Err("the input has NUL bytes: it is not text, or is UTF-16 with no byte-order \
                    mark, or UTF-32; save it as UTF-8");
    }
    Ok(text)
}

fn line_by_line(bytes: &[u8]) -> String {
    let decode = |line| {
        [UTF_8, EUC_KR, WINDOWS_1252]
            .iter()
            .find_map(|encoding| encoding.decode_without_bom_handling_and_without_replacement(line))
    };
    // Every byte is a character in Windows-1252, so no line is dropped.
    bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')).filter_map(decode).collect()
}
