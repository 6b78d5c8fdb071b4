//! A case as one line of text that reads back.
//!
//! The text is RON, which unlike JSON has NaN, integers of 128 bits, and maps with any key.

use serde::{Serialize, de::DeserializeOwned};

/// serde's two bounds on `T`, as a value that code without those bounds can hold.
pub(crate) struct Codec<T> {
    pub write: fn(&T) -> Option<String>,
    pub read: fn(&str) -> Result<T, String>,
}

impl<T: Serialize + DeserializeOwned> Codec<T> {
    pub(crate) fn new() -> Self {
        Self {
            write: |case| ron::to_string(case).ok(),
            read: |text| ron::from_str(text).map_err(|error| error.code.to_string()),
        }
    }
}

impl<T> Clone for Codec<T> {
    fn clone(&self) -> Self {
        Self { write: self.write, read: self.read }
    }
}

/// A failing case, as text. It is all empty if no case could be made.
#[derive(Clone, Default)]
pub(super) struct CaseText {
    pub debug: String,
    /// What the codec writes, if that reads back as the same case.
    pub value: Option<String>,
    pub remark: Option<String>,
}
