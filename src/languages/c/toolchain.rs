//! Builds and runs C and C++, with gcc or clang.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow};
use regex::Regex;

use super::diagnostics::{self, first_error};
use super::dialect::{C_EXTENSIONS, Dialect, HEADER_EXTENSIONS, is_compiled, is_header};
use super::probes::PROBES;
use super::sanitizer::{self, Symbolizer};
use super::sources::{self, Prepared};
use crate::languages::language::has_extension;
use crate::runtime::job::{Job, Ran};
use crate::runtime::toolchain::Variant;
use crate::runtime::toolchain::{
    BuildDir, Built, CrashReader, EXECUTABLE, Sources, Toolchain, ask, find, library_path,
};
use crate::runtime::{BuildError, BuildErrorKind, Installed, Launch, Setup, Termination};
use crate::sandbox::{self, Role, Scratch};
use crate::syntax::{Grammar, Probes};
use crate::text::pattern;
use crate::types::{Compiler, File};

/// A name that no student's file or folder has.
const OUTPUT: &str = ".mazegrade-program.exe";
/// As on the many machines where that is the default, and where a pointer that passed through an `int` still works.
const FIXED_ADDRESSES: &[&str] = if cfg!(target_os = "linux") { &["-no-pie"] } else { &[] };
const AS_STATED: &[&[&str]] = &[&[]];
const MOST_LINKINGS: usize = 6;
const PRELOADED: &str = "environment.so";
const HARNESS: [(&str, &str); 5] = [
    ("harness.c", "#include \"watch.c\"\n#include \"calls.c\"\n"),
    ("harness.h", include_str!("harness/harness.h")),
    ("watch.h", include_str!("harness/watch.h")),
    ("watch.c", include_str!("harness/watch.c")),
    ("calls.c", include_str!("harness/calls.c")),
];
/// What the harness and its declarations are called beside a student's files.
const HARNESS_OBJECT: &str = ".mazegrade-harness.o";
const HARNESS_HEADER: &str = ".mazegrade-harness.h";
const PRELUDE_HEADER: &str = ".mazegrade-prelude.h";
const MAKEFILES: [&str; 3] = ["Makefile", "makefile", "GNUmakefile"];

static VERSION: LazyLock<Regex> = pattern!(r"(?m)\b(gcc|clang) version ([0-9.]+)");
static TARGET: LazyLock<Regex> = pattern!(r"(?m)^Target: ([\w.-]+)");
static UNDEFINED: LazyLock<Regex> = pattern!(r"^undefined .*?[`: ](?:\w+::)*~?([A-Za-z]\w*)(?:['(<\[]|$)");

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
    symbolizer: Symbolizer,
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
        let (harness, preloaded) = Default::default();
        let mut native =
            Native { dialect, installed, flags, prelude, command, libraries, harness, preloaded, symbolizer };
        let build_dir = &mut BuildDir::new(setup)?;
        native.harness = native.compile_own(build_dir, &HARNESS, &["-c"])?;
        if cfg!(target_os = "linux") {
            let source = [("environment.c", include_str!("environment.c"))];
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
        let ran = build_dir.run(&job)?.map_err(failed)?;
        let made = if ran.succeeded() { build_dir.made().into_iter().find(|file| file.path == OUTPUT) } else { None };
        Ok(made.ok_or_else(|| failed(first_error(&ran.errors, &[], "")))?.bytes)
    }

    fn tool(&self, executable: PathBuf) -> Job {
        let beside = [&self.installed.executable, &executable].map(|tool| tool.parent().map(Path::to_path_buf));
        let path = beside.into_iter().flatten().chain(["/usr/bin", "/bin"].map(PathBuf::from));
        let path = std::env::join_paths(path).unwrap_or_default();
        let environment = vec![("PATH", path), ("CCACHE_DISABLE", "1".into())];
        Job { environment, ..Job::new(Role::Builder, executable, self.installed.readable.clone()) }
    }

    fn compile(&self, build_dir: &mut BuildDir, sources: Sources, paths: &[String], more: &[&str]) -> Result<Built> {
        let entry_folder = sources.work.file(&sources.program.entry).map_or("", File::folder);
        let headers = sources.work.files.iter().filter(|file| is_header(file));
        let mut folders: Vec<&str> =
            headers.map(File::folder).chain([""]).collect::<BTreeSet<_>>().into_iter().collect();
        // Where two programs each have a header of one name, each gets its own.
        let nearness =
            |folder: &str| folder.split('/').zip(entry_folder.split('/')).take_while(|(a, b)| a == b).count();
        folders.sort_by_key(|folder| std::cmp::Reverse(nearness(folder)));
        // A folder of headers alone was on the student's own path. Any other comes after the system's, so that a
        // student's own time.h hides nothing from the library's headers.
        let is_for_headers = |folder: &str| {
            !folder.is_empty() && !sources.work.files.iter().any(|file| file.folder() == folder && is_compiled(file))
        };
        let ways = |folder: &str| if is_for_headers(folder) { &["-iquote", "-I"] } else { &["-iquote", "-idirafter"] };
        let included = folders.iter().flat_map(|folder| ways(folder).map(|how| format!("{how}./{folder}")));
        let named = paths.iter().flat_map(|path| {
            let is_c = has_extension(path, &C_EXTENSIONS);
            ["-x".into(), if is_c { "c" } else { "c++" }.into(), format!("./{path}")]
        });
        // Libraries are searched only for what comes before them.
        let job = (self.tool(self.installed.executable.clone()).with(["-g", "-gdwarf-4", "-pthread", "-o", OUTPUT]))
            .with(FIXED_ADDRESSES)
            .with(["-include", HARNESS_HEADER, "-include", PRELUDE_HEADER, HARNESS_OBJECT])
            .with(self.dialect.lenience.iter().chain(more))
            .with(included.chain(named))
            .with(["-x", "none"])
            .with(&self.flags)
            .with(["-lm"]);
        let ran = match build_dir.run(&job)? {
            Ok(ran) => ran,
            Err(limit) => return Ok(Err(limit)),
        };
        let program =
            if ran.succeeded() { build_dir.made().into_iter().find(|file| file.path == OUTPUT) } else { None };
        let program = program.map(|file| vec![File { path: EXECUTABLE.into(), ..file }]);
        Ok(program.ok_or_else(|| first_error(&ran.errors, &sources.work.files, "")))
    }

    /// Tries each standard in turn, and adds the files that the linker turns out to need.
    fn compile_and_link(
        &self,
        build_dir: &mut BuildDir,
        sources: Sources,
        paths: &[String],
        flags: &[&str],
    ) -> Result<Built> {
        let is_stated = self.flags.iter().any(|flag| flag.starts_with("-std="));
        let mut built = Ok(Vec::new());
        for standard in if is_stated { AS_STATED } else { self.dialect.standards } {
            let (more, mut paths) = ([*standard, flags].concat(), paths.to_vec());
            for _ in 0..MOST_LINKINGS {
                built = self.compile(build_dir, sources, &paths, &more)?;
                let Some(spare) = built.as_ref().err().and_then(|error| defining(error, sources, &paths)) else {
                    break;
                };
                paths.push(spare.into());
            }
            if !built.as_ref().is_err_and(|build_error| build_error.why == BuildErrorKind::Error) {
                break;
            }
        }
        Ok(built)
    }

    /// The student's own first error if their file has one, and otherwise `error` as the fault of the call.
    fn blame_for_call(&self, build_dir: &mut BuildDir, sources: Sources, error: BuildError) -> Result<Built> {
        let alone = [sources.program.entry.clone()];
        Ok(match self.compile_and_link(build_dir, sources, &alone, &["-fsyntax-only"])? {
            Err(own @ BuildError { at: Some(_), .. }) => Err(own),
            _ => Err(BuildError { why: BuildErrorKind::Call, at: None, ..error }),
        })
    }

    fn harness_files(&self, sources: Sources) -> [File; 3] {
        let call_header = if sources.program.callee.is_some() { self.dialect.call_header } else { "" };
        [
            File { path: HARNESS_OBJECT.into(), bytes: self.harness.clone() },
            File {
                path: HARNESS_HEADER.into(),
                bytes: [include_str!("harness/harness.h"), call_header].concat().into(),
            },
            File { path: PRELUDE_HEADER.into(), bytes: self.prelude.clone().into() },
        ]
    }

    /// The rubric's command, in the nearest folder above the program that has a Makefile.
    fn make(
        &self,
        build_dir: &mut BuildDir,
        sources: Sources,
        (tool, arguments): &(PathBuf, Vec<String>),
    ) -> Result<Built> {
        let name = &sources.program.name;
        let holds_entry = |file: &&File| Path::new(&sources.program.entry).starts_with(file.folder());
        let makefiles = sources.work.files.iter().filter(|file| MAKEFILES.contains(&file.name())).filter(holds_entry);
        let inside = makefiles.map(File::folder).max_by_key(|folder| folder.len()).unwrap_or_default();
        let job = self.tool(tool.clone()).with(arguments.iter().map(|argument| argument.replace("{program}", name)));
        let ran = match build_dir.run(&Job { inside: inside.into(), ..job })? {
            Ok(ran) => ran,
            Err(limit) => return Ok(Err(limit)),
        };
        let mut programs: Vec<File> = build_dir.made().into_iter().filter(|file| is_program(&file.bytes)).collect();
        let is_named = |file: &File| file.name().trim_end_matches(".exe").eq_ignore_ascii_case(name);
        // The command may go on to fail at another part's program.
        let only = (programs.len() == 1 && ran.succeeded()).then_some(0);
        Ok(match programs.iter().position(is_named).or(only) {
            Some(place) => Ok(vec![File { path: EXECUTABLE.into(), ..programs.swap_remove(place) }]),
            None if ran.succeeded() => {
                Err(BuildError::new(BuildErrorKind::Command, &format!("it made no {name}"), None))
            }
            None => Err(match first_error(&ran.errors, &sources.work.files, inside) {
                error @ BuildError { why: BuildErrorKind::Error, at: None, .. } => {
                    BuildError { why: BuildErrorKind::Command, ..error }
                }
                error => error,
            }),
        })
    }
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
        // Neither the toolchain's own trial nor a generated call has a Makefile.
        let command =
            self.command.as_ref().filter(|_| !sources.program.name.is_empty() && sources.program.callee.is_none());
        if command.is_some() && variant == Variant::Counted {
            return Ok(Err(BuildError::new(BuildErrorKind::Command, "it is built as the student wrote it", None)));
        }
        let (Prepared { mut files, paths }, is_callable) = match sources::prepare(self.dialect, sources) {
            Some(prepared) => (prepared, true),
            None => (Prepared { files: sources.work.files.clone(), paths: Vec::new() }, false),
        };
        files.extend(self.harness_files(sources));
        if let Err(build_error) = build_dir.write_files(&files)? {
            return Ok(Err(build_error));
        }
        let flags = match (variant, command) {
            _ if !is_callable => {
                let error = BuildError::new(BuildErrorKind::Call, "no argument or answer fits its types", None);
                return self.blame_for_call(build_dir, sources, error);
            }
            (Variant::Plain, Some(command)) => return self.make(build_dir, sources, command),
            (Variant::Plain | Variant::Counted, _) => &[][..],
            (Variant::Traced, _) => &["-w"],
            (Variant::Checked, _) => sanitizer::FLAGS,
        };
        match self.compile_and_link(build_dir, sources, &paths, flags)? {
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

    /// Any file at all can be included.
    fn reads(&self, _: Sources, _: &File) -> bool {
        true
    }

    fn crash_reader(&self) -> Option<&dyn CrashReader> {
        Some(&self.symbolizer)
    }
}

/// The nearest spare file that seems to define the name which the linker misses.
fn defining<'a>(build_error: &BuildError, sources: Sources<'a>, used: &[String]) -> Option<&'a str> {
    if build_error.why != BuildErrorKind::Linking {
        return None;
    }
    let name = &UNDEFINED.captures(&build_error.message)?[1];
    let definition = Regex::new(&format!(r"(?m)^(?:[\w:<>,*& \t]*[\s*&:~])?{name}\s*(?:\([^;{{]*\{{|[=;,\[])")).ok()?;
    let defines = |file: &&File| {
        let text = str::from_utf8(&file.bytes).unwrap_or_default();
        definition
            .find_iter(text)
            .any(|found| !found.as_str().starts_with([' ', '\t']) && !found.as_str().contains("extern"))
    };
    let spare = sources.program.spare.iter().filter(|path| !used.contains(path));
    spare.filter_map(|path| sources.work.file(path)).find(defines).map(|file| &*file.path)
}

/// An executable, and not an object file or a library, in ELF, Mach-O or PE.
fn is_program(bytes: &[u8]) -> bool {
    let is_loaded = || bytes.windows(8).take(4096).any(|text| text.starts_with(b"/ld-") || text.starts_with(b"/ld64"));
    match bytes {
        [0x7f, b'E', b'L', b'F', ..] => bytes.get(16) == Some(&2) || bytes.get(16) == Some(&3) && is_loaded(),
        [0xcf, 0xfa, 0xed, 0xfe, ..] => bytes.get(12) == Some(&2),
        _ => bytes.starts_with(b"MZ"),
    }
}
