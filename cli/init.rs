//! `gridproof init`.

use crate::{
    exit::{Error, Outcome, Status},
    input,
    show::counted,
    terminal::{self, shown},
};
use gridproof_formats::{Overwrite, printable, read_text_up_to, with_plain_lines, write_file};
use gridproof_statement::{
    Extracted, FolderContents, JudgeSettings, MAX_STATEMENT, MAX_TEXT, Sample,
};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// Start a problem's folder from its statement: write the spec, the samples and the limits
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof init lanterns examples/statements/lanterns.md
  gridproof init pasted - < examples/statements/lanterns.md

To read what you copied from a browser: xclip -o | gridproof init DIR -
It overwrites nothing. What it did not understand stands in the spec as `# TODO` lines.")]
pub struct Args {
    /// The problem's folder, which is made if it is not there
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The statement, as Markdown, a saved page or copied text (`-` for standard input)
    statement: Option<PathBuf>,
}

pub fn run(args: &Args) -> Outcome {
    let folder = &args.folder;
    let spec = folder.join("input.spec");
    if spec.symlink_metadata().is_ok() {
        return Err(Error::bad(format!(
            "{} already exists; remove it to start anew",
            shown(&spec)
        )));
    }
    let statement = args.statement.as_deref().map(read_statement).transpose()?;
    let known = folder_contents(folder)?;
    let problem = gridproof_statement::read(statement.as_deref().unwrap_or(""), &known)
        .map_err(Error::bad)?;

    fs::create_dir_all(folder).map_err(|error| {
        Error::bad(format!("cannot make the folder {}: {error}", shown(folder)))
    })?;
    let mut written = vec!["input.spec".to_owned()];
    let is_new = |sample: &&Sample| !known.inputs.contains(&sample.input);
    let samples: Vec<&Sample> = problem.samples.iter().filter(is_new).collect();
    for sample in &samples {
        write_sample(folder, sample)?;
    }
    if !samples.is_empty() {
        written.push(counted(samples.len() as u64, "sample"));
    }
    let metadata = folder.join("metadata.yaml");
    let yaml = problem.judging.to_yaml();
    if !yaml.is_empty() && metadata.symlink_metadata().is_ok() {
        let entries = yaml.trim_end().replace('\n', ", ");
        terminal::note(format_args!(
            "{} is kept as it is; the statement gives {entries}",
            shown(&metadata)
        ));
    } else if !yaml.is_empty() {
        write(&metadata, &yaml)?;
        written.push("metadata.yaml".to_owned());
    }
    // The spec comes last, so that a run that failed can be repeated.
    write(&spec, &problem.spec)?;
    terminal::print(&summary(folder, &written, &problem))?;
    note_missing_judge(&problem.judging);
    Ok(Status::Success)
}

fn read_statement(path: &Path) -> Result<String, Error> {
    let (file, name) = input::open(Some(path))?;
    let text = read_text_up_to(file, &name, MAX_STATEMENT).map_err(Error::bad)?;
    if text.trim().is_empty() {
        return Err(Error::bad(format!("{name} is empty, so there is no statement to read")));
    }
    Ok(text)
}

/// The samples and the programs that the folder holds.
fn folder_contents(folder: &Path) -> Result<FolderContents, Error> {
    let entries = [folder.to_owned(), folder.join("test")].into_iter().flat_map(fs::read_dir);
    let mut files: Vec<PathBuf> = entries.flatten().flatten().map(|it| it.path()).collect();
    files.retain(|file| file.is_file());
    files.sort();
    let mut known = FolderContents::default();
    for file in files {
        if file.extension().is_some_and(|it| it == "in") {
            let (input, name) = input::open(Some(&file))?;
            let text = read_text_up_to(input, &name, gridproof_hunt::Folder::MAX_INPUT)
                .map_err(Error::bad)?;
            known.inputs.push(with_plain_lines(text));
        } else if file.metadata().is_ok_and(|it| it.len() <= MAX_TEXT as u64) {
            // Any text file may be a program. A file that is not text is skipped.
            known.code += &fs::read_to_string(&file).unwrap_or_default();
        }
    }
    Ok(known)
}

/// Writes a sample under the first number that no file has.
fn write_sample(folder: &Path, sample: &Sample) -> Result<(), Error> {
    let file = |number: u32, extension: &str| folder.join(format!("sample-{number}.{extension}"));
    let is_free = |&number: &u32| {
        ["in", "out", "ans"].iter().all(|it| file(number, it).symlink_metadata().is_err())
    };
    let number = (1..).find(is_free).expect("a folder has fewer files");
    write(&file(number, "in"), &sample.input)?;
    if let Some(output) = &sample.output {
        write(&file(number, "out"), output)?;
    }
    Ok(())
}

fn write(path: &Path, text: &str) -> Result<(), Error> {
    write_file(path, text, Overwrite::Refuse).map_err(Error::bad)
}

/// What was written, the spec, and what is left to do.
fn summary(folder: &Path, written: &[String], problem: &Extracted) -> String {
    let mut text = format!("Wrote in {}: {}.\n\n", shown(folder), written.join(", "));
    for line in problem.spec.lines().skip(problem.todos.len()) {
        text += &format!("  {}\n", printable(line));
    }
    if !problem.todos.is_empty() {
        text += "\nThe spec leaves these points open. Settle each, and delete its `# TODO` line:\n";
        for todo in &problem.todos {
            text += &format!("  - {}\n", printable(todo));
        }
    }
    text
}

fn note_missing_judge(judging: &JudgeSettings) {
    if judging.is_interactive {
        terminal::note("the problem is interactive, so `hunt` needs an interactor in the folder");
    } else if judging.several_answers {
        terminal::note(
            "the statement allows several answers, so `hunt` needs a checker in the folder; \
             if there is only one, remove `isSpecialJudge` from metadata.yaml",
        );
    }
}
