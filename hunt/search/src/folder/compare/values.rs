//! Compares what functions returned: one JSON value with another.
//!
//! Values are kept as their text, since a parsed integer of over 64 bits would lose its last digits.

use serde_json::{Value, value::RawValue};

use super::{
    Comparison, Difference, Order,
    text::is_integer,
    unordered::{SortKey, Unmatched, unmatched},
};

impl Comparison {
    /// `None` if the two are the same value. An answer that is not JSON is compared as text.
    pub fn of_values(&self, expected: &[u8], got: &[u8]) -> Option<Difference> {
        match (json(expected), json(got)) {
            (Some(expected), Some(got)) => self.of_value(expected, got, &mut Vec::new()),
            _ => self.of_text(expected, got),
        }
    }

    /// `path` holds the indices that lead to these two.
    fn of_value(
        &self,
        expected: &RawValue,
        got: &RawValue,
        path: &mut Vec<usize>,
    ) -> Option<Difference> {
        if expected.get() == got.get() {
            return None;
        }
        if let (Some(expected), Some(got)) = (items(expected), items(got)) {
            return self.of_list(expected, got, path);
        }
        let is_same = match (parsed(expected), parsed(got)) {
            (Value::String(a), Value::String(b)) => self.is_same_word(a.as_bytes(), b.as_bytes()),
            (Value::Number(_), Value::Number(_)) => self.is_same_number(expected.get(), got.get()),
            (a, b) => a == b,
        };
        if is_same {
            return None;
        }
        let expected = expected.get().as_bytes();
        Some(Difference::at(&place(path), Some(expected), Some(got.get().as_bytes())))
    }

    /// The tolerance is for rounding, so it does not let one whole number pass for an integer. It
    /// does apply to `3` and `3.0000001`, since JavaScript prints the real number 3.0 as `3`.
    fn is_same_number(&self, expected: &str, got: &str) -> bool {
        let has_integer = is_integer(expected.as_bytes()) || is_integer(got.as_bytes());
        if has_integer && let (Some(right), Some(given)) = (digits(expected), digits(got)) {
            return right == given;
        }
        expected.parse().is_ok_and(|right| got.parse().is_ok_and(|it| self.is_close(right, it)))
    }

    fn of_list(
        &self,
        expected: Vec<&RawValue>,
        got: Vec<&RawValue>,
        path: &mut Vec<usize>,
    ) -> Option<Difference> {
        if self.order == Order::Deep || self.order == Order::Any && path.is_empty() {
            let is_same =
                |a: &&RawValue, b: &&RawValue| self.of_value(a, b, &mut vec![0]).is_none();
            let found = unmatched(expected, got, |value| self.key_of(value), is_same)?;
            let (Unmatched::Missing(item) | Unmatched::Extra(item)) = found;
            return Some(found.difference(item.get().as_bytes()));
        }
        for (index, (right, given)) in expected.iter().zip(&got).enumerate() {
            path.push(index);
            if let Some(difference) = self.of_value(right, given, path) {
                return Some(difference);
            }
            path.pop();
        }
        let right = expected.len();
        let given = got.len();
        (right != given).then(|| {
            Difference::plain(format!("{}: expected a length of {right}, got {given}", place(path)))
        })
    }

    fn key_of(&self, value: &RawValue) -> SortKey {
        if let Some(items) = items(value) {
            let mut keys = Vec::from_iter(items.into_iter().map(|item| self.key_of(item)));
            if self.order == Order::Deep {
                keys.sort();
            }
            return SortKey::List(keys);
        }
        match parsed(value) {
            Value::Number(number) => SortKey::number(number.as_f64().unwrap_or_default()),
            other => SortKey::word(other.to_string().as_bytes()),
        }
    }
}

/// The one value of a text. Only the parser of [`Value`] limits the depth, so that goes first.
fn json(text: &[u8]) -> Option<&RawValue> {
    serde_json::from_slice::<Value>(text).ok()?;
    serde_json::from_slice(text).ok()
}

fn parsed(value: &RawValue) -> Value {
    serde_json::from_str(value.get()).expect("it is a part of a text that was parsed")
}

/// The items of a list, or `None` for any other value.
fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    serde_json::from_str(value.get()).ok()
}

/// The sign and the exact digits of a number, if it is whole.
fn digits(number: &str) -> Option<String> {
    let value: f64 = number.parse().ok()?;
    if value == 0.0 {
        Some("0".into())
    } else if is_integer(number.as_bytes()) {
        Some(number.into())
    } else {
        (value.fract() == 0.0).then(|| format!("{value:.0}"))
    }
}

/// `the answer`, `item [2][0]`.
fn place(path: &[usize]) -> String {
    if path.is_empty() {
        return "the answer".into();
    }
    path.iter().fold("item ".into(), |place, index| format!("{place}[{index}]"))
}
