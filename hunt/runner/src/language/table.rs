//! Reads a table of languages.

use std::{env, path::Path};

use yaml_rust2::{Yaml, YamlLoader};

use super::{Language, Recipe, Runtime};

const KEYS: &str = "endings, tools, commands, flags, include, source, build, run, runtime, recipe, \
    timeFactor, extraSeconds, memoryFactor and extraMemoryMb";

const RECIPES: [(&str, Recipe); 6] = [
    ("c", Recipe::C),
    ("c++", Recipe::Cpp),
    ("rust", Recipe::Rust),
    ("java", Recipe::Java),
    ("python", Recipe::Python),
    ("javascript", Recipe::JavaScript),
];

const RUNTIMES: [(&str, Runtime); 2] = [("node", Runtime::Node), ("jvm", Runtime::Jvm)];

const PLACEHOLDERS: [&str; 4] = ["{tool}", "{flags}", "{source}", "{out}"];

pub fn built_in() -> Vec<Language> {
    laid_over(Vec::new(), include_str!("../../embedded/languages.yaml"), Path::new(""))
        .expect("the built-in table is our own")
}

/// `languages` with the rows of `text`. A row with a known name changes only the keys that it has,
/// and takes its endings away from any other row. Paths are relative to `folder`.
pub fn laid_over(
    mut languages: Vec<Language>,
    text: &str,
    folder: &Path,
) -> Result<Vec<Language>, String> {
    let documents = YamlLoader::load_from_str(text).map_err(|error| error.to_string())?;
    for document in
        documents.iter().filter(|document| !document.is_null() && !document.is_badvalue())
    {
        let rows = document.as_hash().ok_or("expected the name of a language, and a colon")?;
        for (name, row) in rows {
            let name = name.as_str().ok_or("expected the name of a language")?;
            let known = languages.iter().position(|it| it.name.eq_ignore_ascii_case(name));
            let mut language = match known {
                Some(place) => languages.remove(place),
                None => Language { name: name.into(), ..Language::default() },
            };
            read_row(&mut language, row, folder).map_err(|fault| format!("{name}: {fault}"))?;
            for other in &mut languages {
                other.endings.retain(|ending| !language.endings.contains(ending));
            }
            languages.insert(known.unwrap_or(languages.len()), language);
        }
    }
    Ok(languages)
}

fn read_row(language: &mut Language, row: &Yaml, folder: &Path) -> Result<(), String> {
    let entries = row.as_hash().ok_or("expected keys such as `endings` and `run` under it")?;
    // A command of the row's own takes the place of whatever ran this language.
    if !row["run"].is_badvalue() {
        language.recipe = Recipe::Commands;
        language.runtime = None;
    }
    for (key, value) in entries {
        let key = key.as_str().unwrap_or_default();
        read_entry(language, key, value, folder).map_err(|fault| format!("`{key}` {fault}"))?;
    }
    let has_commands = language.recipe == Recipe::Commands;
    if has_commands && language.run.is_empty() || !has_commands && !language.build.is_empty() {
        return Err("it needs `run`, the command that starts a program".into());
    }
    if language.endings.is_empty() && language.commands.is_empty() {
        return Err("it needs `endings`".into());
    }
    if language.tools.is_empty() {
        let first = language.build.first().or(language.run.first());
        let tool = first.filter(|word| !word.contains('{')).ok_or("it needs `tools`")?;
        language.tools.push(tool.clone());
    }
    Ok(())
}

fn read_entry(
    language: &mut Language,
    key: &str,
    value: &Yaml,
    folder: &Path,
) -> Result<(), String> {
    match key {
        "endings" => {
            let ending = |word: &String| word.trim_start_matches('.').to_lowercase();
            language.endings = words(value)?.iter().map(ending).collect();
        }
        "tools" => language.tools = words(value)?.iter().map(|tool| expand_home(tool)).collect(),
        "commands" => language.commands = words(value)?,
        "flags" => language.flags = words(value)?.into_iter().map(Into::into).collect(),
        "include" => {
            language.include =
                words(value)?.iter().map(|it| folder.join(expand_home(it))).collect();
        }
        "source" => {
            let name = value.as_str().filter(|name| !name.is_empty() && !name.contains('/'));
            language.source = Some(name.ok_or("must be the name of a file")?.into());
        }
        "build" => language.build = command(value)?,
        "run" => language.run = command(value)?,
        "runtime" => language.runtime = Some(choice(value, &RUNTIMES)?),
        "recipe" => language.recipe = choice(value, &RECIPES)?,
        "timeFactor" => language.allowance.time_factor = number(value, 1)?,
        "extraSeconds" => language.allowance.extra_seconds = number(value, 0)?,
        "memoryFactor" => language.allowance.memory_factor = number(value, 1)?,
        "extraMemoryMb" => language.allowance.extra_mib = number(value, 0)?,
        _ => return Err(format!("is no key. The keys are {KEYS}")),
    }
    Ok(())
}

/// A list, or a line that is split as a shell would split it.
fn words(value: &Yaml) -> Result<Vec<String>, String> {
    let words = match value {
        Yaml::String(line) => shlex::split(line),
        Yaml::Array(list) => list.iter().map(|word| word.as_str().map(Into::into)).collect(),
        _ => None,
    };
    words.ok_or_else(|| "must be words, or a list of them. Quote what starts with `{`".into())
}

fn command(value: &Yaml) -> Result<Vec<String>, String> {
    let words = words(value)?;
    let placeholder = crate::code::regex(r"(?:^|[^$])(\{\w+\})");
    for found in words.iter().flat_map(|word| placeholder.captures_iter(word)) {
        if !PLACEHOLDERS.contains(&&found[1]) {
            return Err(format!("has {}, which is none of {}", &found[1], PLACEHOLDERS.join(" ")));
        }
    }
    Ok(words.iter().map(|word| expand_home(word)).collect())
}

/// The path with a leading `~/` expanded.
fn expand_home(path: &str) -> String {
    match (path.strip_prefix("~/"), env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest).display().to_string(),
        _ => path.into(),
    }
}

fn choice<T: Copy>(value: &Yaml, choices: &[(&str, T)]) -> Result<T, String> {
    let chosen = choices.iter().find(|(name, _)| value.as_str() == Some(name));
    let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
    chosen.map(|(_, it)| *it).ok_or_else(|| format!("must be one of {}", names.join(", ")))
}

fn number(value: &Yaml, least: u32) -> Result<u32, String> {
    let number = value.as_i64().and_then(|number| u32::try_from(number).ok());
    number
        .filter(|&it| it >= least)
        .ok_or_else(|| format!("must be a whole number from {least} up"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(text: &str, name: &str) -> Result<Language, String> {
        let languages = laid_over(built_in(), text, Path::new("/config"))?;
        Ok(languages.into_iter().find(|language| language.name == name).unwrap())
    }

    #[test]
    fn a_row_changes_only_the_keys_that_it_has() {
        let cpp = row("c++:\n  include: [acl]\n  flags: -DLOCAL '-DA=b c'", "C++").unwrap();
        assert_eq!(cpp.include, [Path::new("/config/acl")]);
        assert_eq!(cpp.flags, ["-DLOCAL", "-DA=b c"]);
        assert!(cpp.recipe == Recipe::Cpp && cpp.endings[0] == "cpp");
        assert!(row("# nothing yet\n", "Go").is_ok());
    }

    #[test]
    fn a_row_takes_its_endings_from_any_other() {
        let text = "Bun:\n  endings: .TS\n  run: bun {source}";
        assert_eq!(row(text, "Bun").unwrap().tools, ["bun"]);
        assert!(row(text, "TypeScript").unwrap().endings.is_empty());
    }

    #[test]
    fn a_faulty_row_is_refused_with_the_cause() {
        for (text, cause) in [
            ("Go:\n  ending: go", "Go: `ending` is no key"),
            ("Ruby:\n  endings: rb", "needs `run`"),
            ("Ruby:\n  run: ruby {source}", "needs `endings`"),
            ("Ruby:\n  endings: rb\n  run: ruby {file}", "has {file}"),
            ("C:\n  build: tcc {source}", "needs `run`"),
            ("Go:\n  run: {out}", "Quote what starts"),
            ("Go:\n  timeFactor: 0", "from 1 up"),
            ("Go", "expected the name"),
        ] {
            let fault = row(text, "Go").unwrap_err();
            assert!(fault.contains(cause), "{text}: {fault}");
        }
    }
}
