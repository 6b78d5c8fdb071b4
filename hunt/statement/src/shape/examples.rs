//! The examples of a problem whose solution is a function or a class.

use serde_json::Value as Json;

use crate::Sample;

/// Examples with the same arguments.
pub struct Examples {
    /// The names of the arguments. For a class there are none.
    pub names: Vec<String>,
    /// The arguments of each example. For a class they are the methods' names and argument lists.
    pub inputs: Vec<Vec<Json>>,
    outputs: Vec<Option<Json>>,
    /// Whether they stood in a table, as on Programmers.
    pub is_table: bool,
}

impl Examples {
    pub fn read(text: &str) -> Option<Self> {
        let text = text.replace(['`', '\u{200b}'], "");
        Self::labelled(&text).or_else(|| Self::tabled(&text))
    }

    /// Reads examples of the form `Input: nums = [1, 2], k = 3` and `Output: 4`.
    fn labelled(text: &str) -> Option<Self> {
        let mut examples =
            Self { names: Vec::new(), inputs: Vec::new(), outputs: Vec::new(), is_table: false };
        for label in regex!(r"(?m)^\W*Input\b:?").find_iter(text) {
            let mut names = Vec::new();
            let mut values = Vec::new();
            let mut rest = &text[label.end()..];
            loop {
                let name = regex!(r"^[\s,]*(?:([A-Za-z]\w*)\s*=)?").captures(rest)?;
                let Some((value, after)) = json(&rest[name[0].len()..]) else { break };
                names.extend(name.get(1).map(|it| it.as_str().to_owned()));
                values.push(value);
                rest = after;
            }
            let is_class = matches!(&values[..], [Json::Array(calls), Json::Array(_)] if calls.first().is_some_and(Json::is_string));
            let is_whole = if names.is_empty() { is_class } else { names.len() == values.len() };
            if let Some(output) = regex!(r"^\s*Output\b:?").find(rest)
                && is_whole
                && (examples.inputs.is_empty() || names.len() == examples.names.len())
            {
                // An output with more text on its line, as in `2, nums = [1,2,_]`, is not kept.
                let answer = json(&rest[output.end()..])
                    .filter(|(_, after)| regex!(r"^ *(\n|$)").is_match(after));
                examples.outputs.push(answer.map(|(answer, _)| answer));
                examples.inputs.push(values);
                if examples.names.is_empty() {
                    examples.names = names;
                }
            }
        }
        (!examples.inputs.is_empty()).then_some(examples)
    }

    /// A table with a column for each argument, and the answer in the last.
    fn tabled(text: &str) -> Option<Self> {
        let heading = regex!(r"(?m)^\s*(입출력 예|예제 입출력)[제시]?\s*$").find(text)?;
        let mut rows = text[heading.end()..]
            .trim_start()
            .lines()
            .map(|row| row.trim().split('\t').map(str::trim));
        let mut names: Vec<String> = rows.next()?.map(String::from).collect();
        names.pop();
        let mut examples = Self { names, inputs: Vec::new(), outputs: Vec::new(), is_table: true };
        for row in rows {
            let whole = |cell: &str| {
                serde_json::from_str(cell)
                    .or_else(|_| serde_json::from_str(&cell.replace('\'', "\"")))
                    .ok()
            };
            let values: Option<Vec<Json>> = row.map(whole).collect();
            let Some(mut values) = values.filter(|it| it.len() == examples.names.len() + 1) else {
                break;
            };
            examples.outputs.push(values.pop());
            examples.inputs.push(values);
        }
        let are_names = examples.names.iter().all(|name| regex!(r"^[A-Za-z]\w*$").is_match(name));
        (are_names && !examples.names.is_empty() && !examples.inputs.is_empty()).then_some(examples)
    }

    /// The examples as samples, with one compact JSON value on each line.
    pub fn samples(&self) -> Vec<Sample> {
        let line = |value: &Json| format!("{value}\n");
        let sample = |(input, output): (&Vec<Json>, &Option<Json>)| Sample {
            input: input.iter().map(line).collect(),
            output: output.as_ref().map(line),
        };
        self.inputs.iter().zip(&self.outputs).map(sample).collect()
    }
}

/// The JSON value that `text` starts with, and what follows it.
fn json(text: &str) -> Option<(Json, &str)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    let value = values.next()?.ok()?;
    Some((value, &text[values.byte_offset()..]))
}
