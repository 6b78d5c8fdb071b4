//! From bytes to text, for boards, reports and source files alike.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use std::borrow::Cow;

/// The text in the encoding that `chardetng` finds. It is told to expect Korean, without which a
/// title of one word is too little to go by, and that the bytes may be only the start of a file.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, false);
    detector.guess(Some(b"kr"), Utf8Detection::Allow).decode(bytes).0
}
