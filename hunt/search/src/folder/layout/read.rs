//! Puts a [`Folder`] together from its files and the user's overrides.

use std::path::{Path, PathBuf};

use super::{
    FixedCase, Folder, Invocation, Overrides,
    files::{
        Listing, existing, extension, file_name, read_case, refused, shown_name, stem, unused_note,
    },
    metadata::{Metadata, check_tolerance},
    neighbours::Neighbours,
    programs::{GENERATOR, REFERENCE, is_part, is_source, only_program, programs},
    samples::CaseFiles,
};
use crate::{Error, folder::compare::has_layout, run::shell_word};

impl Folder {
    /// Reads a problem on which programs are to be judged, and refuses one that cannot judge them.
    pub(crate) fn open(dir: Option<&Path>, overrides: &Overrides) -> Result<Self, Error> {
        let folder = Self::read(dir, overrides)?;
        folder.check_usable(false)?;
        Ok(folder)
    }

    /// Reads a problem, even if it lacks parts that judging needs.
    pub fn read(dir: Option<&Path>, overrides: &Overrides) -> Result<Self, Error> {
        FolderReader::new(dir, overrides)?.read()
    }

    /// Reads the problem of the folder that `source` lies in, even if it lacks parts. The source is
    /// never a part, nor is a file that is named after another solution there. If the overrides
    /// give both the inputs and a reference or an interactor, the folder adds nothing to them.
    pub fn beside(source: &Path, overrides: &Overrides) -> Result<Self, Error> {
        let parent = source.parent().filter(|dir| !dir.as_os_str().is_empty());
        let dir = parent.unwrap_or(Path::new("."));
        if !overrides.make_a_whole_problem() {
            return FolderReader::new(Some(dir), overrides)?.for_source(source).read();
        }
        let mut folder = Self::read(None, overrides)?;
        if let Some(file) = Listing::of(dir).ok().and_then(|it| it.named("metadata.yaml")) {
            let why = format!(
                "The flags are a whole problem. To add the folder's parts, name it: gridproof \
                 hunt {} {} ...",
                shell_word(dir),
                shell_word(source)
            );
            folder.notes.extend(unused_note(&[shown_name(&file)], &why));
        }
        Ok(folder)
    }
}

/// The files from which one problem is read.
struct FolderReader<'a> {
    dir: Option<&'a Path>,
    overrides: &'a Overrides,
    listing: Listing,
    /// The other solutions in the folder, if the user named a source and no folder.
    neighbours: Option<Neighbours>,
    /// The names of the files that were skipped because they belong to those other solutions.
    foreign: Vec<String>,
    notes: Vec<String>,
}

impl<'a> FolderReader<'a> {
    fn new(dir: Option<&'a Path>, overrides: &'a Overrides) -> Result<Self, Error> {
        let listing = dir.map(Listing::of).transpose()?.unwrap_or_default();
        Ok(Self {
            dir,
            overrides,
            listing,
            neighbours: None,
            foreign: Vec::new(),
            notes: Vec::new(),
        })
    }

    /// Leaves out `source`, and the parts that are named after another solution in the folder.
    fn for_source(mut self, source: &Path) -> Self {
        let files = &mut self.listing.files;
        files.retain(|file| file.file_name() != source.file_name());
        let neighbours = Neighbours::new(source, files);
        let is_foreign = |file: &mut PathBuf| {
            let is_spec = extension(file) == "spec" && !file.ends_with("input.spec");
            (is_part(file) || is_spec) && neighbours.is_foreign(file)
        };
        self.foreign.extend(files.extract_if(.., is_foreign).map(|file| shown_name(&file)));
        self.neighbours = Some(neighbours);
        self
    }

    fn read(mut self) -> Result<Folder, Error> {
        let overrides = self.overrides;
        let file = self.listing.named("metadata.yaml").or(self.listing.named("metadata.yml"));
        let metadata = file.map(|file| Metadata::read(&file)).transpose()?.unwrap_or_default();
        if let Some(missing) = overrides.include.iter().find(|dir| !dir.is_dir()) {
            return Err(refused(missing, "--include takes a folder, and this is none"));
        }
        let tolerance = overrides.tolerance.map(check_tolerance).transpose();
        let tolerance =
            tolerance.map_err(|cause| Error::Request(format!("--tolerance {cause}")))?;
        let checker = if overrides.has_comparison_rules() && overrides.checker.is_none() {
            None
        } else {
            self.one_program_of("checker", &overrides.checker)?
        };
        let generators = self.generators()?;
        let spec = self.spec(!generators.is_empty())?;
        let interactor = self.one_program_of("interactor", &overrides.interactor)?;
        let mut fixed = self.fixed()?;
        if interactor.is_some() {
            // A statement's sample output is one side of one dialogue, so it cannot judge others.
            fixed.iter_mut().for_each(|case| case.answer = None);
        }
        let is_baekjoons = metadata.links_to_baekjoon || self.dir.is_some_and(lies_in_boj);
        let why = "They are named after other solutions in the folder";
        self.notes.extend(unused_note(&self.foreign, why));
        Ok(Folder {
            name: name_of(self.dir, overrides),
            dir: self.dir.map(Path::to_owned),
            references: match &overrides.reference {
                Some(file) => vec![existing(file)?],
                None => self.programs_of(REFERENCE),
            },
            spec,
            narrowing: overrides.narrowing.clone(),
            map: self.one_program_of("map", &overrides.map)?,
            generators,
            singlegens: self.singlegens(),
            validator: self.one_program_of("validator", &overrides.validator)?,
            checker,
            interactor,
            rejected: self.programs_of(&["rejected"]),
            answers_have_layout: answers_have_layout(&fixed),
            fixed,
            include: overrides.include.clone(),
            limits: metadata.limits,
            extra_time: metadata.extra_time.unwrap_or(is_baekjoons),
            input_file: metadata.input_file,
            output_file: metadata.output_file,
            compare: overrides.compare.or(metadata.compare),
            given_tolerance: tolerance.or(metadata.tolerance),
            ignore_case: overrides.ignore_case || metadata.ignore_case,
            order: overrides.order.unwrap_or(metadata.order),
            output_only: metadata.output_only,
            languages: metadata.languages,
            notes: self.notes,
            is_special_judge: metadata.is_special_judge,
            is_interactive: metadata.is_interactive,
        })
    }

    /// The programs of a part. Those that are named after the source replace the others.
    fn programs_of(&self, names: &[&str]) -> Vec<PathBuf> {
        let mut found = programs(&self.listing.files, names);
        if found.iter().any(|file| self.is_own(file)) {
            found.retain(|file| self.is_own(file));
        }
        found
    }

    fn one_program_of(
        &self,
        name: &str,
        chosen: &Option<PathBuf>,
    ) -> Result<Option<PathBuf>, Error> {
        match chosen {
            Some(file) => existing(file).map(Some),
            None => only_program(&self.programs_of(&[name]), name),
        }
    }

    fn is_own(&self, file: &Path) -> bool {
        self.neighbours.as_ref().is_some_and(|neighbours| neighbours.is_own(file))
    }

    fn generators(&self) -> Result<Vec<Invocation>, Error> {
        match &self.overrides.generators[..] {
            [] => Ok(self.programs_of(GENERATOR).into_iter().map(Invocation::plain).collect()),
            typed => typed.iter().map(|typed| Invocation::parse(typed)).collect(),
        }
    }

    fn singlegens(&self) -> Vec<FixedCase> {
        let singlegen = |path: PathBuf| {
            let answer = self.listing.named(&format!("{}.out", file_name(&path)));
            FixedCase { name: shown_name(&path), path, answer }
        };
        self.programs_of(&["singlegen"]).into_iter().map(singlegen).collect()
    }

    /// The spec that is named after the source, or `input.spec`, or the only one where nothing else
    /// makes inputs.
    fn spec(&mut self, has_generator: bool) -> Result<Option<PathBuf>, Error> {
        if let Some(file) = &self.overrides.spec {
            return existing(file).map(Some);
        }
        let specs = Vec::from_iter(self.listing.files.iter().filter(|it| extension(it) == "spec"));
        let own = specs.iter().copied().find(|file| self.is_own(file)).cloned();
        if let Some(spec) = own.or(self.listing.named("input.spec")) {
            return Ok(Some(spec));
        }
        if let [only] = specs[..]
            && !has_generator
        {
            return Ok(Some(only.clone()));
        }
        let names = Vec::from_iter(specs.iter().map(|file| shown_name(file)));
        let why = "Name the problem's spec input.spec, or give --spec FILE";
        self.notes.extend(unused_note(&names, why));
        Ok(None)
    }

    fn fixed(&mut self) -> Result<Vec<FixedCase>, Error> {
        if let Some(dir) = &self.overrides.samples {
            let listing = Listing::of(dir)?;
            let is_among_programs = listing.files.iter().any(|file| is_source(file));
            let cases = CaseFiles::new(dir, &listing)?.cases(is_among_programs, &mut self.notes);
            if cases.is_empty() {
                return Err(refused(dir, "no cases are here. Name them NAME.in and NAME.out"));
            }
            return Ok(cases);
        }
        let Some(dir) = self.dir else { return Ok(Vec::new()) };
        let mut cases = CaseFiles::new(dir, &self.listing)?.cases(true, &mut self.notes);
        if let Some(neighbours) = &self.neighbours {
            let foreign = cases.extract_if(.., |case| neighbours.is_foreign(&case.path));
            self.foreign.extend(foreign.map(|case| case.name));
        }
        Ok(cases)
    }
}

/// The problem's name in a report: that of its folder, or else of its spec or its reference.
pub(crate) fn name_of(dir: Option<&Path>, overrides: &Overrides) -> String {
    let name = match dir {
        // `.` and `..` have no name of their own.
        Some(dir) if dir.file_name().is_none() => dir.canonicalize().ok().map(|it| file_name(&it)),
        Some(dir) => Some(file_name(dir)),
        None => overrides.spec.as_deref().or(overrides.reference.as_deref()).map(stem),
    };
    name.filter(|name| !name.is_empty()).unwrap_or_else(|| "the problem".into())
}

/// Whether blanks look significant in any stored answer, or `None` if there is none. An answer that
/// cannot be read is skipped here, and reported when it is needed.
fn answers_have_layout(cases: &[FixedCase]) -> Option<bool> {
    let answers = cases.iter().filter_map(|case| read_case(case.answer.as_ref()?).ok());
    answers.map(|answer| has_layout(answer.as_bytes())).max()
}

/// Whether the problem lies in a folder `boj`, where testcase.ac keeps Baekjoon's problems.
fn lies_in_boj(dir: &Path) -> bool {
    dir.canonicalize().is_ok_and(|dir| dir.parent().is_some_and(|parent| stem(parent) == "boj"))
}
