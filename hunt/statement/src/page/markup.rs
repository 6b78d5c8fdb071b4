//! Turns Markdown, HTML or copied text into blocks of text.
//!
//! Markdown becomes HTML first, so that one walk serves both. Formulas stay in TeX, code keeps its
//! backticks, and a table's row is its cells with tabs between them, as a browser copies it.

use std::fmt::Write;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use pulldown_cmark::{Options, Parser};
use regex_lite::Captures;

use super::{Section, heading};

/// A paragraph, a heading, an item of a list, a row of a table, or one line of copied text.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub text: String,
    /// Whether its lines are set off as they are written, as samples and formats are.
    pub is_verbatim: bool,
}

/// The blocks of a statement, and whether it had markup.
pub fn blocks(statement: &str) -> (Vec<Block>, bool) {
    let is_page = regex!(r"(?i)^\s*<(!doctype|html)").is_match(statement);
    let is_markdown =
        regex!(r"(?m)^(#{1,6} +[\w\[*가-힣]{2}|```|\*\*\w.*\*\*)").is_match(statement);
    if is_markdown && !is_page {
        (from_html(&to_html(&with_samples_fenced(statement))), true)
    } else if regex!(r"</(p|div|pre|li|h\d)>").is_match(statement) {
        (from_html(statement), true)
    } else {
        let block = |line: &str| Block { text: line.to_owned(), is_verbatim: false };
        (statement.lines().map(block).collect(), false)
    }
}

/// Markdown joins the lines of a paragraph. So in a statement that sets off no text at all, the
/// paragraph under each sample's heading is put in a fence.
fn with_samples_fenced(markdown: &str) -> String {
    if markdown.contains("```") || markdown.contains("~~~") || markdown.contains("<pre") {
        return markdown.to_owned();
    }
    let mut fenced = String::new();
    let mut lines = markdown.lines().peekable();
    let section = |line: &str| {
        let title = line.trim_matches(['#', '*', ' ']);
        heading(title).filter(|_| title != line.trim())
    };
    while let Some(line) = lines.next() {
        let _ = writeln!(fenced, "{line}");
        if !matches!(section(line), Some(Section::SampleInput | Section::SampleOutput)) {
            continue;
        }
        while lines.next_if(|line| line.trim().is_empty()).is_some() {}
        fenced.push('\n');
        // An indented or quoted sample is set off already.
        if lines.peek().is_some_and(|line| !regex!("^(    |\t|> )").is_match(line)) {
            fenced.push_str("```\n");
            let is_in_sample = |line: &&str| !line.trim().is_empty() && section(line).is_none();
            while let Some(line) = lines.next_if(is_in_sample) {
                let _ = writeln!(fenced, "{line}");
            }
            fenced.push_str("```\n");
        }
    }
    fenced
}

fn to_html(markdown: &str) -> String {
    // Judges put blanks inside the dollars and none between two formulas, which CommonMark's
    // extension for formulas refuses. So formulas are hidden from it.
    let code_or_formula =
        regex!(r"(?s:```.*?(```|$)|<pre.*?(</pre>|$)|<code.*?(</code>|$))|`[^`\n]*`|\$[^$\n]+\$");
    let hidden = code_or_formula.replace_all(markdown, |found: &Captures| {
        let mut text = String::new();
        for c in found[0].chars() {
            if found[0].starts_with('$') && r"\_*[]|".contains(c) {
                let _ = write!(text, "&#{};", u32::from(c));
            } else {
                text.push(c);
            }
        }
        text
    });
    // After a blank line, the indented item of an HTML list would be taken for code.
    let hidden = regex!(r"(?m)^[ \t]+(</?(li|ul)>)").replace_all(&hidden, "$1");
    let mut html = String::new();
    let options = Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    pulldown_cmark::html::push_html(&mut html, Parser::new_ext(&hidden, options));
    html
}

fn from_html(html: &str) -> Vec<Block> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut walk = Walk::default();
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => walk.open(&tag),
            Token::EndTag(tag) => walk.close(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => walk.write(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    walk.end_block();
    walk.blocks
}

/// The state of a walk over the tokens of an HTML page, which collects its blocks.
#[derive(Default)]
struct Walk {
    blocks: Vec<Block>,
    text: String,
    in_pre: bool,
    in_quote: bool,
    in_cell: bool,
    /// The name of the element that is being skipped, and how many of that name are open.
    skipped: Option<(String, usize)>,
}

/// The elements that start and end a block.
const BLOCK_TAGS: [&str; 14] =
    ["p", "div", "li", "ul", "ol", "br", "table", "section", "h1", "h2", "h3", "h4", "h5", "h6"];

impl Walk {
    fn open(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name);
        if let Some((skipped, depth)) = &mut self.skipped {
            *depth += usize::from(*skipped == name);
            return;
        }
        let attribute = |key: &str| {
            tag.attributes.get(key.as_bytes()).map_or("".into(), |it| String::from_utf8_lossy(it))
        };
        let class = attribute("class");
        // A saved page holds each formula twice: as it is drawn, and as TeX.
        let is_drawn = regex!("katex-html|MathJax|btn-copy|copier").is_match(&class);
        let is_tex = attribute("type").starts_with("math/tex");
        if is_drawn || (!is_tex && ["script", "style", "button", "mrow"].contains(&&*name)) {
            self.skipped = Some((name.into_owned(), 1));
            return;
        }
        match &*name {
            "pre" => {
                self.end_block();
                self.in_pre = true;
            }
            "blockquote" => {
                self.end_block();
                self.in_quote = true;
            }
            "code" if self.in_pre => {
                // A fence that is marked `input1` is the first sample's input.
                if let Some(mark) = regex!(r"^language-(input|output)\d*\b").captures(&class) {
                    let text = format!("Sample {}", &mark[1]);
                    self.blocks.push(Block { text, is_verbatim: false });
                }
            }
            "code" | "tt" => self.text.push('`'),
            "sup" => self.text.push_str("^{"),
            "sub" => self.text.push_str("_{"),
            "td" | "th" => self.in_cell = true,
            "br" if self.in_pre => self.text.push('\n'),
            name if BLOCK_TAGS.contains(&name) && !self.in_pre && !self.in_cell => self.end_block(),
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        if let Some((skipped, depth)) = &mut self.skipped {
            *depth -= usize::from(skipped == name);
            if *depth == 0 {
                self.skipped = None;
            }
            return;
        }
        match name {
            "pre" => {
                self.blocks.push(Block { text: std::mem::take(&mut self.text), is_verbatim: true });
                self.in_pre = false;
            }
            "blockquote" => {
                self.end_block();
                self.in_quote = false;
            }
            "div" | "li" if self.in_pre => self.text.push('\n'),
            "code" | "tt" if !self.in_pre => self.text.push('`'),
            "sup" | "sub" => self.text.push('}'),
            "td" | "th" => {
                self.text.push('\t');
                self.in_cell = false;
            }
            "tr" => self.end_block(),
            name if BLOCK_TAGS.contains(&name) && !self.in_cell => self.end_block(),
            _ => {}
        }
    }

    fn write(&mut self, text: &str) {
        if self.skipped.is_some() {
            return;
        }
        let text = text.replace(super::ODD_SPACES, " ");
        if self.in_pre || self.in_quote {
            self.text.push_str(&text);
        } else {
            self.text.push_str(&text.replace(['\n', '\t'], " "));
        }
    }

    fn end_block(&mut self) {
        let text = std::mem::take(&mut self.text);
        if !text.trim().is_empty() {
            self.blocks.push(Block { text: text.trim().to_owned(), is_verbatim: self.in_quote });
        }
    }
}
