//! A statement cut into its sections, whatever form it came in.

mod copied;
mod markup;
pub mod notation;

pub use markup::Block;

use crate::{MAX_TEXT, Sample, TooLarge};

/// The no-break space and the thin one.
const ODD_SPACES: [char; 2] = ['\u{a0}', '\u{2009}'];

/// The sections of a statement.
#[derive(Default)]
pub struct Page {
    pub story: Vec<Block>,
    pub constraints: Vec<Block>,
    pub input: Vec<Block>,
    pub output: Vec<Block>,
    /// The samples of a program that reads standard input.
    pub samples: Vec<Sample>,
    /// All the text, a block a line.
    pub text: String,
    /// Whether it is copied text, in which `10^5` may have become `105`.
    pub is_copied: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Story,
    Constraints,
    Input,
    Output,
    /// Under this heading, `Input` and `Output` head a sample's two halves.
    Examples,
    SampleInput,
    SampleOutput,
    Other,
}

/// Headings are known by their words, since copied text has no other mark of them.
const HEADINGS: [(&str, Section); 8] = [
    ("problem statement|problem|statement|description|문제|문제 설명|問題文", Section::Story),
    ("constraints?|limits|제한|제한 ?(사항|조건)|制約", Section::Constraints),
    ("input|input (format|specification)|입력|입력 형식|入力", Section::Input),
    ("output|output (format|specification)|출력|출력 형식|出力", Section::Output),
    ("(sample|example) input|input example|예제 입력|入力例", Section::SampleInput),
    ("(sample|example) output|output example|예제 출력|出力例", Section::SampleOutput),
    ("examples?|samples?|sample tests?|입출력 예|입출력 예제|입출력 예시", Section::Examples),
    (
        "notes?|hints?|explanation|solutions?|follow.?up.*|interaction|input( and |/)output|scoring|\
         seen this question.*|힌트|노트|출처|알고리즘 분류|입출력 예 설명",
        Section::Other,
    ),
];

fn heading(text: &str) -> Option<Section> {
    static PATTERNS: std::sync::LazyLock<[(regex_lite::Regex, Section); 8]> =
        std::sync::LazyLock::new(|| {
            HEADINGS.map(|(words, section)| {
                (crate::compile(&format!(r"(?i)^({words})[ #\d:]*(copy|복사)?$")), section)
            })
        });
    let text = text.trim();
    PATTERNS.iter().find(|(pattern, _)| pattern.is_match(text)).map(|&(_, section)| section)
}

impl Page {
    pub fn read(statement: &str) -> Result<Self, TooLarge> {
        let statement = statement.replace("\r\n", "\n").replace(ODD_SPACES, " ");
        let (blocks, has_markup) = markup::blocks(statement.trim_start_matches('\u{feff}'));
        let text = blocks.iter().map(|block| &*block.text).collect::<Vec<_>>().join("\n");
        if text.len() > MAX_TEXT {
            return Err(TooLarge);
        }
        let mut page = Self { text, is_copied: !has_markup, ..Self::default() };
        let mut inputs = Vec::new();
        let mut outputs = Vec::new();
        for (section, mut blocks) in sections(blocks) {
            if page.is_copied && ![Section::SampleInput, Section::SampleOutput].contains(&section) {
                blocks = copied::mended(&blocks);
            }
            match section {
                // A saved page may hold two languages, of which English is the later.
                Section::Story => page.story = blocks,
                Section::Constraints => page.constraints = blocks,
                Section::Input => page.input = blocks,
                Section::Output => page.output = blocks,
                Section::SampleInput => inputs.push(sample_text(&blocks, page.is_copied)),
                Section::SampleOutput if page.is_copied => outputs.push(copied::answer(&blocks)),
                Section::SampleOutput => outputs.push(sample_text(&blocks, false)),
                Section::Examples | Section::Other => {}
            }
        }
        // Inputs pair with outputs by their order, so one that is missing would shift the rest.
        if outputs.len() != inputs.len() {
            outputs.clear();
        }
        outputs.resize(inputs.len(), None);
        for (input, output) in inputs.into_iter().zip(outputs) {
            if let Some(input) = input {
                page.samples.retain(|sample| sample.input != input);
                page.samples.push(Sample { input, output });
            }
        }
        Ok(page)
    }
}

fn sections(blocks: Vec<Block>) -> Vec<(Section, Vec<Block>)> {
    let mut sections = vec![(Section::Story, Vec::new())];
    let mut in_examples = false;
    // A table of samples has both headings in one row, and then both texts.
    let mut awaits_output = false;
    for block in blocks {
        let cells: Vec<_> = block.text.split('\t').map(heading).take(3).collect();
        let found = match cells[..] {
            _ if block.is_verbatim => None,
            [Some(Section::SampleInput), Some(Section::SampleOutput)] => {
                awaits_output = true;
                Some(Section::SampleInput)
            }
            _ => heading(&block.text),
        };
        match found {
            Some(Section::Input) if in_examples => sections.push((Section::SampleInput, vec![])),
            Some(Section::Output) if in_examples => sections.push((Section::SampleOutput, vec![])),
            Some(section) => {
                in_examples =
                    section == Section::Examples || (in_examples && section != Section::Story);
                sections.push((section, Vec::new()));
            }
            None => {
                let ends_input = awaits_output && block.is_verbatim;
                sections.last_mut().expect("the story is there").1.push(block);
                if ends_input {
                    awaits_output = false;
                    sections.push((Section::SampleOutput, Vec::new()));
                }
            }
        }
    }
    sections
}

/// The text under a sample's heading, with a line end after each line and no blank before it.
fn sample_text(blocks: &[Block], is_copied: bool) -> Option<String> {
    if is_copied {
        tidy(blocks.iter().map(|block| &*block.text).skip_while(|line| copied::is_button(line)))
    } else {
        tidy(blocks.iter().find(|block| block.is_verbatim)?.text.lines())
    }
}

/// The lines as one text, with no trailing blanks and no empty lines around it. `None` if it is
/// empty.
fn tidy<'a>(lines: impl Iterator<Item = &'a str>) -> Option<String> {
    let text = lines.map(str::trim_end).collect::<Vec<_>>().join("\n");
    let text = text.trim_matches('\n');
    (!text.is_empty()).then(|| format!("{text}\n"))
}
