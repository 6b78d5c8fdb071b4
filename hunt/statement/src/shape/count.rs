//! The arithmetic of counts, such as `N-1`, `2*N` and `2^K`.

use std::collections::HashMap;

/// The value of a count, given the latest value of each name.
pub fn evaluate(count: &str, names: &HashMap<String, i64>) -> Option<usize> {
    let mut tokens: Vec<&str> = regex!(r"\w+|\S").find_iter(count).map(|it| it.as_str()).collect();
    tokens.reverse();
    let value = operation(&mut tokens, names, 0)?;
    usize::try_from(value).ok().filter(|_| tokens.is_empty())
}

/// The operators, from the lowest precedence to the highest.
const LEVELS: [&[&str]; 3] = [&["+", "-"], &["*", "/"], &["^"]];

/// Evaluates an expression whose operators have at least that precedence. `tokens` is in reverse
/// order.
fn operation(tokens: &mut Vec<&str>, names: &HashMap<String, i64>, level: usize) -> Option<i64> {
    let Some(operators) = LEVELS.get(level) else {
        return match tokens.pop()? {
            "(" => operation(tokens, names, 0).filter(|_| tokens.pop() == Some(")")),
            word => word.parse().ok().or_else(|| names.get(word).copied()),
        };
    };
    let mut value = operation(tokens, names, level + 1)?;
    while let Some(operator) = tokens.pop_if(|it| operators.contains(it)) {
        let right = operation(tokens, names, level + 1)?;
        value = match operator {
            "+" => value.checked_add(right)?,
            "-" => value.checked_sub(right)?,
            "*" => value.checked_mul(right)?,
            "/" => value.checked_div(right)?,
            _ => value.checked_pow(right.try_into().ok()?)?,
        };
    }
    Some(value)
}

/// `expression + amount`, with a constant at its end folded in.
pub fn plus(expression: &str, amount: i64) -> String {
    let parts = regex!(r"^(|.*[^*/^])([+-]\d{1,9})$|^()(\d{1,9})$").captures(expression);
    let parts = parts.map(|it| it.extract::<2>().1);
    let [stem, constant] = parts.unwrap_or([expression, "0"]);
    match constant.parse::<i64>().unwrap_or(0) + amount {
        sum if stem.is_empty() => sum.to_string(),
        0 => stem.to_owned(),
        sum => format!("{stem}{sum:+}"),
    }
}
