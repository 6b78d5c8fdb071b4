//! Compares what functions returned: one JSON value with another.

use serde_json::Value;

use super::{
    Comparison, Difference, Order,
    json::{Content, Json},
    text::is_integer,
    unordered::{SortKey, Unmatched, unmatched},
};

impl Comparison {
    /// `None` if the two are the same value. An answer that is not JSON is compared as text.
    pub fn of_values(&self, expected: &[u8], got: &[u8]) -> Option<Difference> {
        match (Json::parse(expected), Json::parse(got)) {
            (Some(expected), Some(got)) => self.of_value(&expected, &got, &mut Vec::new()),
            _ => self.of_text(expected, got),
        }
    }

    /// `path` holds the list indices that lead from the whole answer to these two values.
    fn of_value(&self, expected: &Json, got: &Json, path: &mut Vec<usize>) -> Option<Difference> {
        if expected.text == got.text {
            return None;
        }
        let is_same = match (&expected.content, &got.content) {
            (Content::List(a), Content::List(b)) => return self.of_list(a, b, path),
            (Content::Leaf(Value::String(a)), Content::Leaf(Value::String(b))) => {
                self.is_same_word(a.as_bytes(), b.as_bytes())
            }
            (Content::Leaf(Value::Number(_)), Content::Leaf(Value::Number(_))) => {
                self.is_same_number(expected.text, got.text)
            }
            (Content::Leaf(a), Content::Leaf(b)) => a == b,
            _ => false,
        };
        if is_same {
            return None;
        }
        Some(Difference::at(
            &place(path),
            Some(expected.text.as_bytes()),
            Some(got.text.as_bytes()),
        ))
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
        expected: &[Json],
        got: &[Json],
        path: &mut Vec<usize>,
    ) -> Option<Difference> {
        if self.order == Order::Deep || self.order == Order::Any && path.is_empty() {
            // Only whether two items differ is used, so any path inside the list will do.
            let is_same = |a: &&Json, b: &&Json| self.of_value(a, b, &mut vec![0]).is_none();
            let key = |value: &&Json| self.key_of(value);
            let found = unmatched(expected.iter().collect(), got.iter().collect(), key, is_same)?;
            let (Unmatched::Missing(item) | Unmatched::Extra(item)) = found;
            return Some(found.difference(item.text.as_bytes()));
        }
        for (index, (right, given)) in expected.iter().zip(got).enumerate() {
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

    fn key_of(&self, value: &Json) -> SortKey {
        match &value.content {
            Content::List(items) => {
                let mut keys = Vec::from_iter(items.iter().map(|item| self.key_of(item)));
                if self.order == Order::Deep {
                    keys.sort();
                }
                SortKey::List(keys)
            }
            Content::Leaf(Value::Number(number)) => {
                SortKey::number(number.as_f64().unwrap_or_default())
            }
            Content::Leaf(other) => SortKey::word(other.to_string().as_bytes()),
        }
    }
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

/// How a message names the value at `path`: `the answer`, or such as `item [2][0]`.
fn place(path: &[usize]) -> String {
    if path.is_empty() {
        return "the answer".into();
    }
    path.iter().fold("item ".into(), |place, index| format!("{place}[{index}]"))
}
