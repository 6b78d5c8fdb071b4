//! Turns a formula in the plain notation into a rule in the spec's names and syntax.

use std::fmt;

use super::{Shape, ValueId, count::plus};

/// A name as a statement writes it: `N`, `A[i]` or `C[i][j+1]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub base: String,
    pub indices: Vec<String>,
}

impl Variable {
    /// The variable that `text` starts with, and what follows it.
    pub fn parse(text: &str) -> Option<(Self, &str)> {
        let base = regex!(r"^[A-Za-z]\w*'*").find(text)?.as_str();
        let mut indices = Vec::new();
        let mut rest = &text[base.len()..];
        while let Some(index) = regex!(r"^\[((?:[^\[\]]|\[[^\[\]]*\])+)\]").captures(rest) {
            indices.push(index[1].to_owned());
            rest = &rest[index[0].len()..];
        }
        Some((Self { base: base.to_owned(), indices }, rest))
    }

    /// Whether the two differ at most in their subscripts, and so are items of one list.
    pub fn is_like(&self, other: &Self) -> bool {
        self.base == other.base
            && self.indices.len() == other.indices.len()
            && !self.indices.is_empty()
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.base)?;
        self.indices.iter().try_for_each(|index| write!(f, "[{index}]"))
    }
}

#[derive(Clone, PartialEq)]
enum Token {
    /// A number, or fixed text in its quotes.
    Constant(String),
    /// An operator, a bracket or a word of the spec.
    Symbol(String),
    /// A value, with the subscripts that the statement gave it.
    Value(ValueId, Vec<String>),
    /// A letter that runs over the indices.
    Index(String),
}

const FUNCTIONS: [&str; 7] = ["min", "max", "abs", "len", "sum", "count", "decimals"];
const CONNECTIVES: [&str; 5] = ["or", "and", "if", "then", "in"];
const RELATIONS: [&str; 6] = ["<", "<=", "=", "!=", ">=", ">"];
const NUMBERS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// The values that a name can refer to: those outside any query, and those of one kind of query.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub shape: &'a Shape,
    pub query: Option<&'a str>,
}

/// An expression with no relation in it, such as `2N-1`, as a spec writes it.
pub fn count(text: &str, shape: &Shape, query: Option<&str>) -> Option<String> {
    let scope = Scope { shape, query };
    let tokens = scope.tokens(text).filter(|it| !it.is_empty() && !it.iter().any(is_relation))?;
    scope.print(&tokens, false)
}

impl Scope<'_> {
    /// The value that a variable names, and the subscripts that are left to tell its items apart.
    pub fn find(self, name: &Variable) -> Option<(ValueId, Vec<String>)> {
        let values = self.shape.values.iter().enumerate();
        let visible =
            values.filter(|(_, it)| it.query.is_none() || it.query.as_deref() == self.query);
        let whole = name.to_string();
        // The closest spelling ranks first, and then a value of the query before one outside it.
        let ranked = visible.filter_map(|(id, value)| {
            let given = name.indices.len();
            let has = value.first_indices.len();
            if value.written == whole && has == 0 {
                return Some(((0, value.query.is_none()), id, Vec::new()));
            }
            // A query's `x` is also written `x[i]`.
            let is_of_row = has == 0 && given == 1 && !value.lists.is_empty() && !value.is_text;
            let is_character = value.is_text && given == has + 1;
            // The characters of `S` are also written `s[i]`.
            let is_named = (value.written == name.base
                && (given <= has || is_character || is_of_row))
                || (is_character && value.written.to_lowercase() == name.base);
            let indices = if is_of_row { Vec::new() } else { name.indices.clone() };
            let distance = 1 + given.abs_diff(has) + usize::from(value.written != name.base);
            is_named.then_some(((distance, value.query.is_none()), id, indices))
        });
        // Of two values with one name, such as a count of tests and a string, rules mean the later.
        ranked.rev().min_by_key(|(rank, ..)| *rank).map(|(_, id, indices)| (id, indices))
    }

    /// Whether `text` is a letter that runs over indices, and no value.
    pub fn is_index(self, text: &str) -> bool {
        let is_value = self
            .shape
            .values
            .iter()
            .any(|it| it.written == text && it.query.is_none() && it.first_indices.is_empty());
        regex!("^([a-z]|row|col)$").is_match(text) && !is_value
    }

    /// The rules that a formula gives, or `None` if it is not understood. The list is empty if the
    /// shape says it all already.
    pub fn rules(self, formula: &str) -> Option<Vec<String>> {
        let mut tokens = self.tokens(formula)?;
        if !tokens.iter().any(|it| is_relation(it) || is(it, "in")) {
            return None;
        }
        // A spec has `if` only at the start of a rule.
        if tokens.iter().skip(1).any(|it| is(it, "if")) {
            return None;
        }
        // A synonym may have turned `n = nums.length` into `n = n`, so equal sides are merged.
        let sides: Vec<&[Token]> = tokens.split_inclusive(is_relation).collect();
        let bare = |side: &[Token]| {
            side.iter()
                .filter(|it| !is_relation(it) && !is(it, "(") && !is(it, ")"))
                .cloned()
                .collect::<Vec<_>>()
        };
        let repeats = |at: usize| {
            sides[at].last().is_some_and(|it| is(it, "="))
                && sides.get(at + 1).is_some_and(|next| bare(next) == bare(sides[at]))
        };
        tokens =
            (0..sides.len()).filter(|&at| !repeats(at)).flat_map(|at| sides[at].to_vec()).collect();
        if !tokens.iter().any(|it| is_relation(it) || is(it, "in")) {
            return Some(Vec::new());
        }
        if let Some(rule) = self.distinct(&tokens) {
            return Some(vec![rule]);
        }
        if !self.needs_indices(&tokens) {
            return Some(vec![self.print(&tokens, false)?]);
        }
        let bounds = self.outer_bounds(&tokens);
        Some(bounds.into_iter().chain([self.print(&tokens, true)?]).collect())
    }

    fn tokens(self, text: &str) -> Option<Vec<Token>> {
        let mut tokens = Vec::new();
        let mut rest = text.trim();
        let mut in_bars = false;
        while !rest.is_empty() {
            let start = tokens.len();
            if let Some((name, after)) = Variable::parse(rest) {
                rest = after;
                if let Some(after) = rest.strip_prefix(".length") {
                    rest = after;
                    let (id, indices) = self.find(&name)?;
                    tokens.extend([
                        symbol("len"),
                        symbol("("),
                        Token::Value(id, indices),
                        symbol(")"),
                    ]);
                } else {
                    tokens.extend(self.word(&name, rest.starts_with('('))?);
                }
            } else {
                let token = regex!(r"^(\d+(\.\d+)?(e\d+)?|`[^`]+`|[<>!]=|[-+*/%^(){},<>=|])")
                    .find(rest)?
                    .as_str();
                rest = &rest[token.len()..];
                if token == "|" {
                    in_bars = !in_bars;
                    let value =
                        Variable::parse(rest.trim_start()).and_then(|(name, _)| self.find(&name));
                    let is_text = value.is_some_and(|(id, _)| self.shape.values[id].is_text);
                    let function = symbol(if is_text { "len" } else { "abs" });
                    tokens.extend(if in_bars {
                        vec![function, symbol("(")]
                    } else {
                        vec![symbol(")")]
                    });
                } else if token.starts_with('`') {
                    tokens.push(Token::Constant(quoted(token.trim_matches('`'))));
                } else if token.starts_with(|c: char| c.is_ascii_digit()) {
                    tokens.push(Token::Constant(number(token)));
                } else {
                    tokens.push(symbol(token));
                }
            }
            let is_apart = rest.starts_with(" (");
            rest = rest.trim_start();
            // Factors that stand side by side are multiplied, but `N (1 <= i)` is no product.
            for at in (start.max(1)..tokens.len()).rev() {
                if ends_operand(&tokens[at - 1]) && starts_operand(&tokens[at]) {
                    if matches!(tokens[at], Token::Constant(_)) {
                        return None;
                    }
                    tokens.insert(at, symbol("*"));
                }
            }
            if is_apart && tokens.last().is_some_and(ends_operand) {
                return None;
            }
        }
        Some(tokens)
    }

    /// The tokens for one word of a formula. `is_called` says that a bracket follows it.
    fn word(self, name: &Variable, is_called: bool) -> Option<Vec<Token>> {
        let word = &*name.to_string();
        if CONNECTIVES.contains(&word) || (is_called && FUNCTIONS.contains(&word)) {
            return Some(vec![symbol(word)]);
        }
        if let Some((id, indices)) = self.find(name) {
            return Some(vec![Token::Value(id, indices)]);
        }
        if let Some(number) = NUMBERS.iter().position(|it| *it == word) {
            return Some(vec![Token::Constant(number.to_string())]);
        }
        if ["i", "j", "k"].contains(&word) {
            return Some(vec![Token::Index(word.to_owned())]);
        }
        // `HW` is a product.
        let factor =
            |letter: char| self.find(&Variable { base: letter.into(), indices: Vec::new() });
        let is_product = word.len() <= 3 && (word.len() == 2 || word == word.to_uppercase());
        word.chars()
            .map(|it| factor(it).filter(|_| is_product).map(|(id, _)| Token::Value(id, Vec::new())))
            .collect()
    }

    /// Whether the subscripts stand for every item of the value.
    pub fn is_every(self, id: ValueId, indices: &[String]) -> bool {
        indices.len() <= self.shape.values[id].first_indices.len()
            && indices.iter().all(|index| self.is_index(index))
            && (1..indices.len()).all(|at| indices[at] != indices[0])
    }

    /// `(u[i], v[i]) != (u[j], v[j])` as `distinct (u, v)`.
    fn distinct(self, tokens: &[Token]) -> Option<String> {
        let (left, right) = tokens.split_at(tokens.iter().position(|it| is(it, "!="))?);
        let is_other_row = |(a, b): (&Token, &Token)| match (a, b) {
            (Token::Value(id, ours), Token::Value(other, theirs)) => {
                // `distinct` holds within the innermost list, and a grid is one list.
                let same = ours.iter().zip(theirs).take_while(|(a, b)| a == b).count();
                let outer = if self.shape.is_grid(*id) { 0 } else { ours.len().saturating_sub(1) };
                id == other
                    && ours != theirs
                    && same == outer
                    && self.is_every(*id, ours)
                    && self.is_every(*id, theirs)
            }
            _ => a == b && ["(", ",", ")"].iter().any(|it| is(a, it)),
        };
        let is_distinct =
            left.len() + 1 == right.len() && left.iter().zip(&right[1..]).all(is_other_row);
        if !is_distinct {
            return None;
        }
        Some(format!("distinct {}", self.print(left, false)?))
    }

    /// Whether the rule must keep its subscripts. In a spec, a bare name means the current row's
    /// value. That cannot compare one row with another, or with a row of another list.
    fn needs_indices(self, tokens: &[Token]) -> bool {
        let mut seen: Vec<(usize, usize, ValueId, &Vec<String>)> = Vec::new();
        let mut side = 0;
        let mut part = 0;
        for token in tokens {
            side += usize::from(is_relation(token));
            part += usize::from(is(token, ","));
            let Token::Value(id, indices) = token else { continue };
            if !self.is_every(*id, indices) {
                if indices.iter().any(|it| {
                    regex!(r"\b[a-z]\b").find_iter(it).any(|it| self.is_index(it.as_str()))
                }) {
                    return true;
                }
                continue;
            }
            let lists = &self.shape.values[*id].lists;
            for &(other_side, other_part, other, other_indices) in &seen {
                let other_lists = &self.shape.values[other].lists;
                let is_listed_beside = other_side == side && other_part != part;
                let is_nested = lists.starts_with(other_lists) || other_lists.starts_with(lists);
                let is_same_row = indices.iter().zip(other_indices).all(|(a, b)| a == b);
                let are_items = !indices.is_empty() && !other_indices.is_empty();
                let go_together = is_listed_beside || (is_nested && is_same_row);
                if are_items && !go_together {
                    return true;
                }
            }
            seen.push((side, part, *id, indices));
        }
        false
    }

    /// From `1 <= A[i] <= B[i] <= N`, the bounds `1 <= A, B <= N`, which a generator can use.
    fn outer_bounds(self, tokens: &[Token]) -> Option<String> {
        let sides: Vec<&[Token]> = tokens.split(|it| is(it, "<") || is(it, "<=")).collect();
        let [least, middle @ .., most] = &sides[..] else { return None };
        let is_plain = |side: &[Token]| {
            side.iter().all(|it| {
                !is_relation(it)
                    && !is(it, ",")
                    && !matches!(it, Token::Value(_, indices) if !indices.is_empty())
            })
        };
        let mut names = Vec::new();
        for item in middle.iter().flat_map(|side| side.split(|it| is(it, ","))) {
            let [Token::Value(id, _)] = item else { return None };
            if !names.contains(&&*self.shape.values[*id].name) {
                names.push(&*self.shape.values[*id].name);
            }
        }
        let low = self.print(least, false)?;
        let high = self.print(most, false)?;
        (is_plain(least) && is_plain(most) && !names.is_empty())
            .then(|| format!("{low} <= {} <= {high}", names.join(", ")))
    }

    fn print(self, tokens: &[Token], with_indices: bool) -> Option<String> {
        let mut text = String::new();
        for token in tokens {
            match token {
                Token::Symbol(it) if is_relation(token) || CONNECTIVES.contains(&&**it) => {
                    text += &format!(" {it} ")
                }
                Token::Symbol(it) if it == "," => text += ", ",
                Token::Symbol(it) | Token::Constant(it) => text += it,
                Token::Index(letter) if with_indices => text += letter,
                Token::Index(letter) => text += &self.row_number(letter, tokens)?,
                Token::Value(id, indices) => {
                    let value = &self.shape.values[*id];
                    let start = text.len();
                    text += &value.name;
                    if with_indices || !self.is_every(*id, indices) {
                        // A string's characters count from 0 in a function's statement, and else
                        // from 1.
                        let usual = i64::from(!self.shape.is_call());
                        for (at, index) in indices.iter().enumerate() {
                            let index = match &**index {
                                "first" => "1".to_owned(),
                                "last" => format!("len({})", &text[start..]),
                                _ => self
                                    .index(index, *value.first_indices.get(at).unwrap_or(&usual))?,
                            };
                            text += &format!("[{index}]");
                        }
                    }
                }
            }
        }
        Some(text.trim().to_owned())
    }

    /// A subscript of a list that counts from `first`, for a spec, which counts from 1.
    fn index(self, index: &str, first: i64) -> Option<String> {
        if self.is_index(index) {
            return Some(index.to_owned());
        }
        let tokens = self.tokens(index)?;
        let runs = tokens.iter().any(|it| matches!(it, Token::Index(_)));
        Some(plus(&self.print(&tokens, true)?, if runs { 0 } else { 1 - first }))
    }

    /// The spec's expression for an index that is used as a number, as the last `i` of `P[i] < i`
    /// is.
    fn row_number(self, letter: &String, tokens: &[Token]) -> Option<String> {
        tokens.iter().find_map(|token| match token {
            Token::Value(id, indices) if indices.last() == Some(letter) => {
                let value = &self.shape.values[*id];
                let number =
                    plus(&format!("index({})", value.name), value.first_indices.last()? - 1);
                Some(if number.ends_with(')') { number } else { format!("({number})") })
            }
            _ => None,
        })
    }
}

/// A number as a spec writes it. A spec refuses `105`, which may be a pasted 10^5, so such a number
/// becomes `(100+5)`.
fn number(digits: &str) -> String {
    let like_a_power = regex!("^(?:(10)([2-9])|(101)([0-8])|(2[36])([0-4]))$");
    like_a_power.replace(digits, "($1$3${5}0+$2$4$6)").into_owned()
}

/// Fixed text as a spec writes it.
pub fn quoted(text: &str) -> String {
    if text.contains('"') { format!("'{text}'") } else { format!("\"{text}\"") }
}

fn symbol(text: &str) -> Token {
    Token::Symbol(text.to_owned())
}

fn is(token: &Token, text: &str) -> bool {
    matches!(token, Token::Symbol(it) if it == text)
}

fn is_relation(token: &Token) -> bool {
    RELATIONS.iter().any(|it| is(token, it))
}

fn ends_operand(token: &Token) -> bool {
    !matches!(token, Token::Symbol(it) if it != ")")
}

fn starts_operand(token: &Token) -> bool {
    !matches!(token, Token::Symbol(it) if it != "(" && !FUNCTIONS.contains(&&**it))
}
