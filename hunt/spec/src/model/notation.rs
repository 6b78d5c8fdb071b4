//! How a stored integer is written in an input.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    #[default]
    Integer,
    /// 0 is `false`, and 1 is `true`.
    Boolean,
    /// The stored integer is the number times 10^`decimals`. Unless the count of decimals is exact,
    /// zeros at the end are left out.
    Real { decimals: u32, is_exact: bool },
    /// A node's depth in a binary tree. It is not written, but decides the tree's shape.
    Depth,
}

impl Notation {
    pub fn decimals(self) -> u32 {
        match self {
            Self::Real { decimals, .. } => decimals,
            _ => 0,
        }
    }

    pub fn show(self, value: i128) -> String {
        match self {
            Self::Boolean => (value != 0).to_string(),
            Self::Real { decimals, is_exact } => {
                let unit = 10_i128.pow(decimals);
                let sign = if value < 0 { "-" } else { "" };
                let text = format!(
                    "{sign}{}.{:0width$}",
                    value.abs() / unit,
                    value.abs() % unit,
                    width = decimals as usize
                );
                if is_exact {
                    text
                } else {
                    text.trim_end_matches('0').trim_end_matches('.').into()
                }
            }
            Self::Integer | Self::Depth => value.to_string(),
        }
    }

    /// Appends what [`show`](Self::show) gives, quickly for an integer.
    pub fn write(self, value: i64, text: &mut String) {
        match self {
            Self::Integer => text.push_str(itoa::Buffer::new().format(value)),
            _ => text.push_str(&self.show(value.into())),
        }
    }

    /// The stored integer for a word of an input, or what is wrong with it. `name` is the value's.
    pub fn read(self, word: &str, name: &str) -> Result<i64, String> {
        match self {
            Self::Integer | Self::Depth => integer(word, name),
            Self::Boolean => match word.parse::<bool>() {
                Ok(truth) => Ok(truth.into()),
                Err(_) => Err(format!("expected `true` or `false` for `{name}`")),
            },
            Self::Real { decimals, is_exact } => real(word, name, decimals as usize, is_exact),
        }
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn integer(word: &str, name: &str) -> Result<i64, String> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    if !is_digits(digits) {
        return Err(format!("expected an integer for `{name}`"));
    }
    if digits.starts_with('0') && word != "0" {
        return Err(format!(
            "`{name}` is an integer, which has no leading zero; a string of digits needs a pattern"
        ));
    }
    signed(word, digits, name)
}

fn real(word: &str, name: &str, decimals: usize, is_exact: bool) -> Result<i64, String> {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let is_number = is_digits(whole) && (is_digits(fraction) || whole == unsigned);
    if !is_number || fraction.len() > decimals || (is_exact && fraction.len() < decimals) {
        let bound = if is_exact { "" } else { "at most " };
        return Err(format!("expected a number with {bound}{decimals} decimals for `{name}`"));
    }
    signed(word, &format!("{whole}{fraction:0<decimals$}"), name)
}

/// The value of `digits`, with the sign of `word`.
fn signed(word: &str, digits: &str, name: &str) -> Result<i64, String> {
    let magnitude: i64 = digits.parse().map_err(|_| format!("`{name}` does not fit in 64 bits"))?;
    Ok(if word.starts_with('-') { -magnitude } else { magnitude })
}
