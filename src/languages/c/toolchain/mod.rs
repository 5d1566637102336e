//! Builds and runs C and C++, with gcc or clang.

mod compilation;
mod objects;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow};
use regex::Regex;

use super::diagnostics::{self, first_error};
use super::dialect::{Dialect, HEADER_EXTENSIONS, is_compiled};
use super::make::make;
use super::precompiled::Precompiled;
use super::probes::PROBES;
use super::recipe::Recipe;
use super::sanitizer::{self, Symbolizer};
use super::sources::{self, GENERATED, Prepared};
use super::suite;
use crate::languages::language::has_extension;
use crate::runtime::job::{Job, Ran};
use crate::runtime::toolchain::Variant;
use crate::runtime::toolchain::{
    BuildDir, Built, CrashReader, EXECUTABLE, Sources, Toolchain, ask, find, library_path, repairs_file,
};
use crate::runtime::{
    BuildError, BuildErrorKind, Installed, Launch, Program, Setup, Supplied, Termination, TestResult,
};
use crate::sandbox::{self, Role, Scratch};
use crate::syntax::{Grammar, Probes};
use crate::text::pattern;
use crate::types::{Compiler, File};

/// A name that no student's file or folder has.
const OUTPUT: &str = ".mazegrade-program.exe";
/// So that the linker and the sanitizers can name a line.
const WITH_LINES: &[&str] = &["-g", "-gdwarf-4"];
const MOST_TRIES: usize = 12;
const PRELOADED: &str = "environment.so";
const HARNESS: [(&str, &str); 6] = [
    ("harness.c", "#include \"watch.c\"\n#include \"calls.c\"\n#include \"leaks.c\"\n"),
    ("harness.h", include_str!("../harness/harness.h")),
    ("watch.h", include_str!("../harness/watch.h")),
    ("watch.c", include_str!("../harness/watch.c")),
    ("calls.c", include_str!("../harness/calls.c")),
    ("leaks.c", include_str!("../harness/leaks.c")),
];
const PREAMBLE: &str = ".mazegrade-preamble.h";

static VERSION: LazyLock<Regex> = pattern!(r"(?m)\b(gcc|clang) version ([0-9.]+)");
static TARGET: LazyLock<Regex> = pattern!(r"(?m)^Target: ([\w.-]+)");

pub struct Native {
    dialect: &'static Dialect,
    installed: Installed,
    flags: Vec<String>,
    prelude: String,
    /// The rubric's own, with its tool found.
    command: Option<(PathBuf, Vec<String>)>,
    /// The compiler's own libraries, which its programs need.
    libraries: Vec<PathBuf>,
    /// The object file that every program is linked with.
    harness: Vec<u8>,
    /// Holds `PRELOADED`, where the system can preload it.
    preloaded: Option<Scratch>,
    precompiled: Precompiled,
    symbolizer: Symbolizer,
    objects: objects::Shared,
}

impl Native {
    pub fn find(dialect: &'static Dialect, stated: &Compiler, setup: &Setup) -> Result<Native> {
        let compiler = find(dialect.name, stated, dialect.compilers, dialect.install)?;
        let said = ask(&compiler, &["-v"])?;
        let version = VERSION.captures(&said).with_context(|| format!("{} is not gcc or clang", compiler.display()))?;
        let target = TARGET.captures(&said).map_or("lib".into(), |found| found[1].to_string());
        let real = compiler.canonicalize()?;
        let homes: BTreeSet<&Path> =
            [&compiler, &real].into_iter().filter_map(|tool| tool.ancestors().nth(2)).collect();
        let under = |names: &[&str]| -> Vec<PathBuf> {
            homes
                .iter()
                .flat_map(|home| names.iter().map(|name| home.join(name)))
                .filter(|folder| folder.is_dir())
                .collect()
        };
        let libraries = [under(&["lib", "lib64"]), library_path()].concat();
        let command = match setup.build.command.split_first() {
            Some((tool, arguments)) => {
                let missing = || anyhow!("the rubric's build command needs {tool}, which is not on PATH: install it");
                Some((which::which(tool).map_err(|_| missing())?, arguments.to_vec()))
            }
            None => None,
        };
        let tools = sandbox::TOOLS.iter().map(PathBuf::from).chain([compiler.clone(), real.clone()]);
        let readable = tools.chain(under(&["bin", "include", "libexec", &target])).chain(libraries.clone()).collect();
        let installed = Installed {
            name: format!("{} {}", &version[1], &version[2]),
            executable: compiler,
            readable,
            packages: Vec::new(),
        };
        let (flags, symbolizer) = (stated.flags.clone(), Symbolizer::find());
        let prelude = setup.preludes.get(dialect.name).cloned().unwrap_or_default();
        let (harness, preloaded, precompiled, objects) = Default::default();
        let mut native = Native {
            dialect,
            installed,
            flags,
            prelude,
            command,
            libraries,
            harness,
            preloaded,
            precompiled,
            symbolizer,
            objects,
        };
        let build_dir = &mut BuildDir::new(setup)?;
        native.harness = native.compile_own(build_dir, &HARNESS, &["-c"])?;
        if cfg!(target_os = "linux") {
            let source = [("environment.c", include_str!("../environment.c"))];
            let library = native.compile_own(build_dir, &source, &["-shared", "-fno-builtin"])?;
            native.preloaded.insert(setup.folder.scratch()?).write_files(&[(PRELOADED, &library)])?;
        }
        Ok(native)
    }

    /// Compiles some of the grader's own C. The first file is the one that is named to the compiler.
    fn compile_own(&self, build_dir: &mut BuildDir, files: &[(&str, &str)], flags: &[&str]) -> Result<Vec<u8>> {
        let job = self.tool(self.installed.executable.clone()).with(["-w", "-fPIC"].iter().chain(flags));
        let job = job.with(["-x", "c", files[0].0, "-o", OUTPUT]);
        let failed = |why: BuildError| anyhow!("{} cannot build a program: {}", job.executable.display(), why.message);
        let files: Vec<File> =
            files.iter().map(|&(path, text)| File { path: path.into(), bytes: text.into() }).collect();
        build_dir.write_files(&files)?.map_err(failed)?;
        Ok(output_of(build_dir, &job, &[], OUTPUT)?.map_err(failed)?.bytes)
    }

    fn tool(&self, executable: PathBuf) -> Job {
        let beside = [&self.installed.executable, &executable].map(|tool| tool.parent().map(Path::to_path_buf));
        let path = beside.into_iter().flatten().chain(["/usr/bin", "/bin"].map(PathBuf::from));
        let path = std::env::join_paths(path).unwrap_or_default();
        let environment = vec![("PATH", path), ("CCACHE_DISABLE", "1".into())];
        Job { environment, ..Job::new(Role::Builder, executable, self.installed.readable.clone()) }
    }

    /// Builds it, and after each error that may not be the student's, builds it again in a way that might do.
    fn build_by(
        &self,
        build_dir: &mut BuildDir,
        sources: Sources,
        mut recipe: Recipe,
        flags: &[&str],
    ) -> Result<Built> {
        let mut reported: Option<BuildError> = None;
        for _ in 0..MOST_TRIES {
            let error = match self.compile(build_dir, sources, &recipe, flags)? {
                Ok(program) => return Ok(Ok(vec![program, repairs_file(&recipe.repairs)])),
                Err(error) => error,
            };
            let is_mended = recipe.mend(&error, sources);
            // A repair that leaves the line wrong has only obscured what is wrong with it.
            let is_same_line = |earlier: &BuildError| {
                earlier.at.is_some() && earlier.at == error.at && [earlier.why, error.why] == [BuildErrorKind::Error; 2]
            };
            reported = reported.filter(is_same_line).or(Some(error));
            if !is_mended {
                break;
            }
        }
        Ok(Err(recipe.explained(reported.context("the compiler was never run")?)))
    }

    fn recipe(&self, prepared: Prepared) -> Recipe {
        Recipe::new(self.dialect, prepared, self.flags.iter().any(|flag| flag.starts_with("-std=")))
    }

    /// The student's own first error if their file has one, and otherwise `error` as the fault of the call.
    fn blame_for_call(&self, build_dir: &mut BuildDir, sources: Sources, error: BuildError) -> Result<Built> {
        let alone = self.recipe(sources::alone(sources));
        Ok(match self.build_by(build_dir, sources, alone, &["-fsyntax-only"])? {
            Err(own @ BuildError { at: Some(_), .. }) => Err(own),
            _ => Err(BuildError { why: BuildErrorKind::Call, at: None, ..error }),
        })
    }
}

/// Runs the compiler, and gives what it made under the name `path`. An error is placed among `files`.
fn output_of(build_dir: &mut BuildDir, job: &Job, files: &[File], path: &str) -> Result<Result<File, BuildError>> {
    let ran = match build_dir.run(job)? {
        Ok(ran) => ran,
        Err(limit) => return Ok(Err(limit)),
    };
    let made = if ran.succeeded() { build_dir.made().into_iter().find(|file| file.path == OUTPUT) } else { None };
    let own: Vec<File> = files.iter().filter(|file| !file.path.starts_with(GENERATED)).cloned().collect();
    Ok(made.map(|file| File { path: path.into(), ..file }).ok_or_else(|| first_error(&ran.errors, &own, "")))
}

fn is_included(file: &File, among: &[File]) -> bool {
    let quoted = format!("{}\"", file.name());
    among.iter().filter_map(File::source).any(|(_, text)| text.contains(&quoted))
}

impl Toolchain for Native {
    fn installed(&self) -> &Installed {
        &self.installed
    }

    fn greeting(&self) -> (&'static str, &'static str) {
        self.dialect.greeting
    }

    fn probes(&self, path: &str) -> Option<(&'static Grammar, &'static Probes)> {
        let is_source = has_extension(path, self.dialect.extensions) || has_extension(path, &HEADER_EXTENSIONS);
        is_source.then_some((self.dialect.grammar, &PROBES))
    }

    fn build(&self, build_dir: &mut BuildDir, sources: Sources, variant: Variant) -> Result<Built> {
        // Neither the toolchain's own trial, a generated call nor a suite has a Makefile.
        let Program { name, callee, suite, .. } = sources.program;
        let command = if name.is_empty() || callee.is_some() || suite.is_some() { None } else { self.command.as_ref() };
        if command.is_some() && variant == Variant::Counted {
            return Ok(Err(BuildError::new(BuildErrorKind::Command, "it is built as the student wrote it", None)));
        }
        let Some(prepared) = sources::prepare(self.dialect, sources) else {
            let error = BuildError::new(BuildErrorKind::Call, "no argument or answer fits its types", None);
            return self.blame_for_call(build_dir, sources, error);
        };
        let flags = match (variant, command) {
            (Variant::Plain, Some((tool, arguments))) => {
                return match build_dir.write_files(&prepared.files)? {
                    Ok(()) => make(build_dir, sources, self.tool(tool.clone()), arguments),
                    Err(build_error) => Ok(Err(build_error)),
                };
            }
            (Variant::Counted, _) => Vec::new(),
            (Variant::Traced | Variant::Measured, _) => vec!["-w"],
            (Variant::Plain, _) => WITH_LINES.to_vec(),
            (Variant::Checked, _) => [WITH_LINES, sanitizer::FLAGS, sanitizer::WRAPS_EXIT].concat(),
        };
        match self.build_by(build_dir, sources, self.recipe(prepared), &flags)? {
            Err(error @ BuildError { why: BuildErrorKind::Error, at: None, .. })
                if variant == Variant::Plain && sources.program.callee.is_some() =>
            {
                self.blame_for_call(build_dir, sources, error)
            }
            built => Ok(built),
        }
    }

    fn job(&self, folder: &Path, sources: Sources, launch: &Launch, seed: u64, variant: Variant) -> Job {
        let checked = variant == Variant::Checked;
        let preloaded = self.preloaded.as_ref().map(|folder| folder.path().join(PRELOADED));
        let mut environment: Vec<(&str, OsString)> = vec![("MAZEGRADE_SEED", format!("{seed:020}").into())];
        environment.extend(preloaded.clone().map(|library| ("LD_PRELOAD", library.into())));
        environment.extend(launch.is_live.then(|| ("MAZEGRADE_LIVE", "1".into())));
        if checked {
            environment.extend(sanitizer::OPTIONS.map(|(name, value)| (name, value.into())));
        }
        // Windows looks for the compiler's libraries there.
        let beside = if cfg!(windows) { self.installed.executable.parent() } else { None };
        environment.extend(beside.map(|folder| ("PATH", folder.into())));
        let role = if checked { Role::Sanitized } else { Role::Native };
        let job = Job::new(role, folder.join(EXECUTABLE), self.libraries.iter().cloned().chain(preloaded).collect());
        Job { name: Some(format!("./{}", sources.program.name)), environment, ..job }.with(&launch.arguments)
    }

    fn ending(&self, ran: &Ran, _: Sources) -> Termination {
        diagnostics::ending(ran)
    }

    /// Any file at all can be included. Only another program's source, which no file names, is sure not to be.
    fn reads(&self, Sources { program, work }: Sources, file: &File) -> bool {
        let is_own = program.sources.iter().chain(&program.spare).any(|path| *path == file.path);
        is_own
            || self.command.is_some()
            || program.suite.is_some()
            || !is_compiled(file)
            || is_included(file, &work.files)
    }

    fn crash_reader(&self) -> Option<&dyn CrashReader> {
        Some(&self.symbolizer)
    }

    fn suite_arguments(&self, suite: &Supplied, tests: &[String]) -> Vec<String> {
        suite::runner_for(&suite.text).map_or(Vec::new(), |runner| runner.arguments(tests))
    }

    fn test_results(&self, suite: &Supplied, tests: &[String], output: &str, report: &str) -> Vec<TestResult> {
        suite::runner_for(&suite.text).map_or(Vec::new(), |runner| runner.results(tests, output, report))
    }
}
