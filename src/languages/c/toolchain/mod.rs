//! Builds and runs C and C++, with gcc or clang.

mod objects;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow};
use regex::Regex;

use super::diagnostics::{self, first_error};
use super::dialect::{C_EXTENSIONS, Dialect, HEADER_EXTENSIONS, is_compiled, is_header};
use super::make::make;
use super::precompiled::{Precompiled, shared_headers};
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
use crate::types::{Compiler, File, digest};

/// A name that no student's file or folder has.
const OUTPUT: &str = ".mazegrade-program.exe";
/// As on the many machines where that is the default, and where a pointer that passed through an `int` still works.
const FIXED_ADDRESSES: &[&str] = if cfg!(target_os = "linux") { &["-no-pie"] } else { &[] };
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
/// What the harness and its declarations are called beside a student's files.
const HARNESS_OBJECT: &str = ".mazegrade-harness.o";
const HARNESS_HEADER: &str = ".mazegrade-harness.h";
const PRELUDE_HEADER: &str = ".mazegrade-prelude.h";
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
    suite_objects: objects::Shared,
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
        let (harness, preloaded, precompiled, suite_objects) = Default::default();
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
            suite_objects,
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

    fn compile(
        &self,
        build_dir: &mut BuildDir,
        sources: Sources,
        recipe: &Recipe,
        flags: &[&str],
    ) -> Result<Result<File, BuildError>> {
        let preamble = self.preamble(sources, "");
        let is_usual = flags.iter().all(|flag| *flag == "-w") && recipe.repairs.is_empty();
        let precompiled = if is_usual { self.precompiled(build_dir.setup, sources, recipe)? } else { None };
        let mut objects = vec![File { path: HARNESS_OBJECT.into(), bytes: self.harness.clone() }];
        let suite = sources.program.suite.as_ref().and_then(|suite| Some((suite, suite::runner_for(&suite.text)?)));
        if let Some((suite, runner)) = suite {
            objects.push(self.compile_framework(build_dir, suite, runner)?);
            match self.compile_suite(build_dir, sources, recipe, flags)? {
                Ok(object) => objects.push(object),
                Err(build_error) => return Ok(Err(build_error)),
            }
        }
        if let Err(build_error) = build_dir.write_files(&[&recipe.files[..], &preamble, &objects].concat())? {
            return Ok(Err(build_error));
        }
        let own_paths = recipe.paths.iter().filter(|path| suite.is_none_or(|(suite, _)| suite.name != **path));
        let named = own_paths.flat_map(|path| {
            let is_c = has_extension(path, &C_EXTENSIONS);
            ["-x".into(), if is_c { "c" } else { "c++" }.into(), format!("./{path}")]
        });
        // Libraries are searched only for what comes before them.
        let mut job = (self.compiler(recipe).with(["-o", OUTPUT]).with(FIXED_ADDRESSES))
            .with(["-include".into(), precompiled.clone().unwrap_or_default().join(PREAMBLE)])
            .with(objects.iter().map(|object| &object.path))
            .with(flags)
            .with(&recipe.flags)
            .with(include_flags(sources).into_iter().chain(named))
            .with(["-x", "none"])
            .with(&self.flags)
            .with(suite.map_or(&[][..], |(_, runner)| runner.libraries))
            .with(["-lm"]);
        job.readable.extend(precompiled);
        output_of(build_dir, &job, &recipe.files, EXECUTABLE)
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
