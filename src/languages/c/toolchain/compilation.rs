//! One try at compiling and linking a program.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;

use super::{Native, OUTPUT, PREAMBLE, output_of};
use crate::languages::c::dialect::{C_EXTENSIONS, is_compiled, is_header};
use crate::languages::c::precompiled::shared_headers;
use crate::languages::c::recipe::Recipe;
use crate::languages::c::suite;
use crate::languages::language::has_extension;
use crate::runtime::job::Job;
use crate::runtime::toolchain::{BuildDir, EXECUTABLE, Sources};
use crate::runtime::{BuildError, BuildErrorKind, Setup};
use crate::types::{File, digest};

/// As on the many machines where that is the default, and where a pointer that passed through an `int` still works.
const FIXED_ADDRESSES: &[&str] = if cfg!(target_os = "linux") { &["-no-pie"] } else { &[] };
/// What the harness and its declarations are called beside a student's files.
const HARNESS_OBJECT: &str = ".mazegrade-harness.o";
const HARNESS_HEADER: &str = ".mazegrade-harness.h";
const PRELUDE_HEADER: &str = ".mazegrade-prelude.h";
/// Each object is compiled under a time limit of its own, so this bounds a build's time. Further files share one command.
const MOST_OBJECTS: usize = 12;

/// The files and flags with which each of a program's sources is compiled.
#[derive(Clone)]
pub struct Compilation<'a> {
    pub recipe: &'a Recipe,
    /// The recipe's files, and the grader's headers that go before each source.
    pub files: Vec<File>,
    pub flags: Vec<String>,
    precompiled: Option<PathBuf>,
}

impl Native {
    pub(super) fn compile(
        &self,
        build_dir: &mut BuildDir,
        sources: Sources,
        recipe: &Recipe,
        flags: &[&str],
    ) -> Result<Result<File, BuildError>> {
        let is_usual = flags.iter().all(|flag| *flag == "-w") && recipe.repairs.is_empty();
        let own_flags = flags.iter().map(|flag| flag.to_string());
        let how = Compilation {
            recipe,
            files: [&recipe.files[..], &self.preamble(sources, "")].concat(),
            flags: own_flags.chain(recipe.flags.clone()).chain(include_flags(sources)).collect(),
            precompiled: if is_usual { self.precompiled(build_dir.setup, sources, recipe)? } else { None },
        };
        let mut objects = vec![File { path: HARNESS_OBJECT.into(), bytes: self.harness.clone() }];
        let mut paths: Vec<&str> = recipe.paths.iter().map(String::as_str).collect();
        let suite = sources.program.suite.as_ref().and_then(|suite| Some((suite, suite::runner_for(&suite.text)?)));
        if let Some((suite, runner)) = suite {
            objects.push(self.compile_framework(build_dir, suite, runner)?);
            let unwarned = Compilation { flags: [&how.flags[..], &["-w".into()]].concat(), ..how.clone() };
            match self.compile_object(build_dir, &unwarned, &suite.name)? {
                Ok(object) => objects.push(object),
                Err(build_error) => return Ok(Err(build_error)),
            }
            paths.retain(|path| *path != suite.name);
        }
        // A program of several files is compiled one file at a time, so that other builds can use the objects again.
        while !paths.is_empty() && recipe.paths.len() > 1 && objects.len() < MOST_OBJECTS {
            match self.compile_object(build_dir, &how, paths[0])? {
                Ok(object) => objects.push(object),
                Err(error) if error.is_limit() || error.why == BuildErrorKind::Error && error.at.is_some() => {
                    return Ok(Err(error));
                }
                // It may need a file that it was not shown, so the command that links compiles it and the rest.
                Err(_) => break,
            }
            paths.remove(0);
        }
        if let Err(build_error) = build_dir.write_files(&[&how.files[..], &objects].concat())? {
            return Ok(Err(build_error));
        }
        let libraries = suite.map_or(&[][..], |(_, runner)| runner.libraries);
        let job = self.job_for(build_dir, &how, &objects, &paths)?.with(FIXED_ADDRESSES).with(libraries).with(["-lm"]);
        output_of(build_dir, &job, &recipe.files, EXECUTABLE)
    }

    /// The rubric's flags come last, since libraries are searched only for what comes before them.
    pub(super) fn job_for(
        &self,
        build_dir: &BuildDir,
        how: &Compilation,
        objects: &[File],
        sources: &[&str],
    ) -> Result<Job> {
        // What is built is shared and saved, so its lines must not name the folder where it was built.
        let without_folder = format!("-fdebug-prefix-map={}=.", build_dir.scratch.path().canonicalize()?.display());
        let named = sources.iter().flat_map(|path| {
            let is_c = has_extension(path, &C_EXTENSIONS);
            ["-x".into(), if is_c { "c" } else { "c++" }.into(), format!("./{path}")]
        });
        let mut job = (self.compiler(how.recipe).with(["-o", OUTPUT, &without_folder]))
            .with(["-include".into(), how.precompiled.clone().unwrap_or_default().join(PREAMBLE)])
            .with(&how.flags)
            .with(objects.iter().map(|object| &object.path))
            .with(named)
            .with(["-x", "none"])
            .with(&self.flags);
        job.readable.extend(how.precompiled.clone());
        Ok(job)
    }

    /// With the flags that a precompiled header must share with the program.
    fn compiler(&self, recipe: &Recipe) -> Job {
        self.tool(self.installed.executable.clone())
            .with(["-pthread"])
            .with(self.dialect.lenience)
            .with(recipe.standard())
    }

    /// The header that goes before each file, and then those that it includes. `libraries` is more of its text.
    fn preamble(&self, sources: Sources, libraries: &str) -> [File; 3] {
        let call_header = if sources.program.callee.is_some() { self.dialect.call_header } else { "" };
        [
            (PREAMBLE, format!("#include \"{HARNESS_HEADER}\"\n#include \"{PRELUDE_HEADER}\"\n{libraries}")),
            (HARNESS_HEADER, [include_str!("../harness/harness.h"), call_header].concat()),
            (PRELUDE_HEADER, self.prelude.clone()),
        ]
        .map(|(path, text)| File { path: path.into(), bytes: text.into() })
    }

    /// A folder that holds the preamble precompiled, with the headers that the program begins with.
    fn precompiled(&self, setup: &Setup, sources: Sources, recipe: &Recipe) -> Result<Option<PathBuf>> {
        let headers = shared_headers(&recipe.files, &recipe.paths);
        let has_c = recipe.paths.iter().any(|path| has_extension(path, &C_EXTENSIONS));
        if has_c || sources.program.suite.is_some() || headers.is_empty() && self.prelude.is_empty() {
            return Ok(None);
        }
        let preamble =
            self.preamble(sources, &headers.iter().map(|name| format!("#include <{name}>\n")).collect::<String>());
        let standard = recipe.standard().concat();
        let key = digest(preamble.iter().map(|file| &file.bytes[..]).chain([standard.as_bytes()]));
        self.precompiled.folder(&key, || {
            let mut own = BuildDir::new(setup)?;
            let job = self.compiler(recipe).with(&self.flags).with(["-w", "-x", "c++-header"]);
            let job = job.with([own.scratch.path().join(PREAMBLE), "-o".into(), format!("{PREAMBLE}.gch").into()]);
            let is_made = own.write_files(&preamble)?.is_ok() && own.run(&job)?.is_ok_and(|ran| ran.succeeded());
            Ok(is_made.then_some(own.scratch))
        })
    }
}

/// Every folder that holds a header is searched.
fn include_flags(sources: Sources) -> Vec<String> {
    let entry_folder = sources.work.file(&sources.program.entry).map_or("", File::folder);
    let headers = sources.work.files.iter().filter(|file| is_header(file));
    let mut folders: Vec<&str> = headers.map(File::folder).chain([""]).collect::<BTreeSet<_>>().into_iter().collect();
    // Where two programs each have a header of one name, each gets its own.
    let nearness = |folder: &str| folder.split('/').zip(entry_folder.split('/')).take_while(|(a, b)| a == b).count();
    folders.sort_by_key(|folder| std::cmp::Reverse(nearness(folder)));
    // A folder of headers alone was on the student's own path. Any other comes after the system's, so that a
    // student's own time.h hides nothing from the library's headers.
    let is_for_headers = |folder: &str| {
        !folder.is_empty() && !sources.work.files.iter().any(|file| file.folder() == folder && is_compiled(file))
    };
    let ways = |folder: &str| if is_for_headers(folder) { &["-iquote", "-I"] } else { &["-iquote", "-idirafter"] };
    folders.iter().flat_map(|folder| ways(folder).map(|how| format!("{how}./{folder}"))).collect()
}
