//! Compares what functions returned: one JSON value with another.

use serde_json::Value;

use super::{
    Comparison, Difference, Order,
    unordered::{SortKey, Unmatched, unmatched},
};

impl Comparison {
    /// `None` if the two are the same value. An answer that is not JSON is compared as text.
    pub fn of_values(&self, expected: &[u8], got: &[u8]) -> Option<Difference> {
        match (serde_json::from_slice(expected), serde_json::from_slice(got)) {
            (Ok(expected), Ok(got)) => self.of_value(&expected, &got, &mut Vec::new()),
            _ => self.of_text(expected, got),
        }
    }

    /// `path` holds the indices that lead to these two.
    fn of_value(&self, expected: &Value, got: &Value, path: &mut Vec<usize>) -> Option<Difference> {
        let is_same = match (expected, got) {
            (Value::Array(expected), Value::Array(got)) => {
                return self.of_list(expected, got, path);
            }
            (Value::String(a), Value::String(b)) => self.is_same_word(a.as_bytes(), b.as_bytes()),
            (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => {
                a.as_f64().zip(b.as_f64()).is_some_and(|(a, b)| self.is_close(a, b))
            }
            _ => expected == got,
        };
        if is_same {
            return None;
        }
        let expected = expected.to_string();
        let got = got.to_string();
        Some(Difference::at(&place(path), Some(expected.as_bytes()), Some(got.as_bytes())))
    }

    fn of_list(
        &self,
        expected: &[Value],
        got: &[Value],
        path: &mut Vec<usize>,
    ) -> Option<Difference> {
        if self.order == Order::Deep || self.order == Order::Any && path.is_empty() {
            let is_same = |a: &&Value, b: &&Value| self.of_value(a, b, &mut vec![0]).is_none();
            let expected = Vec::from_iter(expected);
            let got = Vec::from_iter(got);
            let found = unmatched(expected, got, |value| self.key_of(value), is_same)?;
            let (Unmatched::Missing(item) | Unmatched::Extra(item)) = found;
            return Some(found.difference(item.to_string().as_bytes()));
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

    fn key_of(&self, value: &Value) -> SortKey {
        match value {
            Value::Array(items) => {
                let mut keys = Vec::from_iter(items.iter().map(|item| self.key_of(item)));
                if self.order == Order::Deep {
                    keys.sort();
                }
                SortKey::List(keys)
            }
            Value::Number(number) => SortKey::number(number.as_f64().unwrap_or_default()),
            _ => SortKey::word(value.to_string().as_bytes()),
        }
    }
}

/// `the answer`, `item [2][0]`.
fn place(path: &[usize]) -> String {
    if path.is_empty() {
        return "the answer".into();
    }
    path.iter().fold("item ".into(), |place, index| format!("{place}[{index}]"))
}
