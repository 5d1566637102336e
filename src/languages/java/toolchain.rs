//! Builds with javac, and runs in the same JDK's virtual machine.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use regex::Regex;
use walkdir::WalkDir;

use super::grammar::GRAMMAR;
use super::junit;
use super::probes::PROBES;
use super::resident::keeps_nothing;
use super::resources::{may_be_resource, resources};
use super::sources::{Placed, leave_package, placed};
use crate::languages::language::has_extension;
use crate::runtime::compiled::build_cache;
use crate::runtime::job::{Errand, Job, Ran};
use crate::runtime::toolchain::{BuildDir, Built, Sources, Toolchain, Variant, ask, find, library_path, repairs_file};
use crate::runtime::{BuildError, BuildErrorKind, Cause, Installed, Launch, Line, Setup, Termination, crash, exchange};
use crate::sandbox::{Role, Scratch};
use crate::syntax::{Grammar, Probes};
use crate::text::pattern;
use crate::types::{Compiler, File};

const GREETING: (&str, &str) =
    ("Hello.java", "class Hello { public static void main(String[] a) { System.out.println(\"ready\"); } }\n");
const INSTALL: &str = "a JDK (on Debian or Ubuntu: apt install default-jdk-headless)";
pub const STACK_OVERFLOW: &str = "StackOverflowError";
const CLASSES: &str = "classes";
/// Beside the classes, and holding what the harness is to start, with a word on each line.
const COMMAND: &str = "command";
/// Beside the classes, if their runs may share a virtual machine.
const SHARES: &str = "shares";
/// The compiler's own classes, ready to be mapped into memory.
const ARCHIVE: &str = "javac.jsa";
const HARNESS: [(&str, &str); 8] = [
    ("Call.java", include_str!("harness/Call.java")),
    ("IO.java", include_str!("harness/IO.java")),
    ("Json.java", include_str!("harness/Json.java")),
    ("Repeatable.java", include_str!("harness/Repeatable.java")),
    ("Resident.java", include_str!("harness/Resident.java")),
    ("Start.java", include_str!("harness/Start.java")),
    ("Tests.java", include_str!("harness/Tests.java")),
    ("Watch.java", include_str!("harness/Watch.java")),
];
/// How many times a build is tried again without the imports that failed.
const MOST_RETRIES: usize = 2;
/// A quick start, few threads, and no files of its own.
const LEAN: [&str; 9] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-Xlog:disable",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:+DisableAttachMechanism",
    "-XX:ActiveProcessorCount=2",
    "-Xss8m",
    "-Xms16m",
];
/// Of the memory limit. The rest is for the machine's own code and stacks.
const HEAP_SHARE: f64 = 0.6;

static PROPERTY: LazyLock<Regex> = pattern!(r"(?m)^ +java\.(home|version) = (.*?)\r?$");
static ERROR: LazyLock<Regex> = pattern!(r"(?m)^(.+\.java):(\d+): error: (.*)(?:\n.*\n.*\n +symbol: +(.*))?");
static NO_PACKAGE: LazyLock<Regex> = pattern!(r"^package ([a-z]\w*(?:\.\w+)+) does not exist");
static MISSING_NAME: LazyLock<Regex> = pattern!(r"(?m)(?:^ +symbol: +\w+|error: package) (\w+)");
static THROWN: LazyLock<Regex> =
    pattern!(r#"(?m)(?:Exception in thread "[^"\n]*" |^Caused by: )(?:[\w$]+\.)*([\w$]+)(?:: (.*))?"#);
static FRAME: LazyLock<Regex> = pattern!(r"(?m)^\s+at [^\s/(]+\(([^:()]+\.java):(\d+)\)");

pub struct Jdk {
    installed: Installed,
    home: PathBuf,
    flags: Vec<String>,
    prelude: String,
    /// The rubric's jars, and the folder of the harness's classes.
    libraries: Vec<PathBuf>,
    /// Holds those.
    folder: Scratch,
    /// The heaps of the compiler and of a program, in megabytes.
    heaps: [u32; 2],
}

impl Jdk {
    pub fn find(stated: &Compiler, setup: &Setup) -> Result<Jdk> {
        let found = find("Java", stated, &["javac"], INSTALL)?;
        // What is on PATH may be a link or a version manager's script.
        let said = ask(&found.with_file_name(tool("java")), &["-XshowSettings:properties", "-version"])?;
        let property = |name: &str| {
            let value = PROPERTY.captures_iter(&said).find(|found| &found[1] == name).map(|found| found[2].to_string());
            value.with_context(|| {
                match said.lines().find(|line| line.contains("Could not ") || line.contains("insufficient memory")) {
                    Some(why) => format!("the Java beside {} does not start: {why}", found.display()),
                    None => format!("{} is not part of a working JDK: install {INSTALL}", found.display()),
                }
            })
        };
        let home = PathBuf::from(property("home")?);
        // Up to Java 8, that is a folder inside the JDK.
        let home = if home.ends_with("jre") { home.with_file_name("") } else { home };
        // Debian links the JDK's settings to /etc.
        let links = WalkDir::new(&home).max_depth(4).into_iter().flatten().filter(|entry| entry.path_is_symlink());
        let linked =
            links.filter_map(|link| link.path().canonicalize().ok()).filter(|target| target.starts_with("/etc"));

        let mut folder = setup.folder.scratch()?;
        exchange::write_files(&mut folder, &setup.libraries)?.map_err(anyhow::Error::msg)?;
        let names = setup.libraries.iter().map(|jar| &*jar.path).chain([CLASSES]);
        let libraries: Vec<PathBuf> = names.map(|name| folder.path().join(name)).collect();
        // Java's random numbers, and so its temporary files, need /dev/random as well as /dev/urandom.
        let readable = linked
            .chain([home.clone(), "/dev/random".into(), junit::SYSTEM_JARS.into()])
            .chain(library_path())
            .collect();
        let (name, compiler) = (format!("Java {}", property("version")?), home.join("bin").join(tool("javac")));
        let heaps = [setup.build.memory_mb, setup.limits.memory_mb];
        let heaps = heaps.map(|limit| (f64::from(limit.get()) * HEAP_SHARE) as u32);
        let installed = Installed { name, executable: compiler, readable, packages: Vec::new() };
        let prelude = setup.preludes.get(GRAMMAR.name).cloned().unwrap_or_default();
        let jdk = Jdk { installed, home, flags: stated.flags.clone(), prelude, libraries, folder, heaps };
        let key = build_cache::tools_key(setup, &jdk.installed);
        let harness = build_cache::for_user(&key, || jdk.compile_harness(&mut BuildDir::new(setup)?))?;
        let failed =
            |why: BuildError| anyhow!("{} cannot build a program: {}", jdk.installed.executable.display(), why.message);
        jdk.folder
            .add(&harness.map_err(failed)?.iter().map(|file| (&*file.path, &file.bytes[..])).collect::<Vec<_>>())?;
        Ok(jdk)
    }

    /// Where the virtual machine can, it also saves the classes that javac has loaded by then.
    fn compile_harness(&self, build_dir: &mut BuildDir) -> Result<Built> {
        let files = HARNESS.map(|(path, text)| File { path: path.into(), bytes: text.into() });
        let mut failure = None;
        for own_machine in [vec![format!("-XX:ArchiveClassesAtExit={ARCHIVE}")], Vec::new()] {
            let job = Job { errand: None, ..self.javac(&files, own_machine, &[], &[]) };
            failure = match run_among(build_dir, &files, &job)? {
                Ok(ran) if ran.succeeded() => return Ok(Ok(build_dir.made())),
                Ok(ran) => Some(first_error(&ran, &[])),
                Err(limit) => Some(limit),
            };
        }
        Ok(Err(failure.context("javac was never run")?))
    }

    /// One of the JDK's tools, which may also read the harness and the rubric's jars.
    fn tool(&self, name: &str) -> Job {
        let readable = self.installed.readable.iter().cloned().chain([self.folder.path().into()]).collect();
        Job::new(Role::Jvm, self.home.join("bin").join(tool(name)), readable)
    }

    /// The job's errand has a machine with the `flags` do the `words`. It compiles if there is no `class_path`.
    fn errand(&self, flags: &[String], class_path: &[PathBuf], words: Vec<String>) -> Option<Box<Errand>> {
        let mut host = self.tool("java").with(flags).with(["-cp".into(), self.folder.path().join(CLASSES)]);
        host.readable.extend(class_path.iter().cloned());
        Some(Box::new(Errand { host: host.with(["mazegrade.Resident"]).with(class_path), words }))
    }

    /// `own_machine` has flags for the compiler's virtual machine, and `flags` for the compiler.
    fn javac(&self, files: &[File], own_machine: Vec<String>, flags: &[String], jars: &[PathBuf]) -> Job {
        let machine = machine_flags(self.heaps[0], own_machine);
        let class_path = self.class_path(CLASSES.into(), jars);
        let class_path = std::env::join_paths(class_path).unwrap_or_default().to_string_lossy().into_owned();
        let usual = ["-g", "-nowarn", "-proc:none", "-encoding", "UTF-8", "-d", CLASSES, "-cp", &class_path];
        let named = files.iter().map(|file| file.path.clone());
        let words: Vec<String> = usual.into_iter().map(String::from).chain(flags.to_vec()).chain(named).collect();
        let job = self.tool("javac").with(machine.iter().map(|flag| format!("-J{flag}"))).with(&words);
        Job { errand: self.errand(&machine, &[], words), ..job }
    }

    /// Each source gets a folder of its own, since two may have one name.
    fn compile(
        &self,
        build_dir: &mut BuildDir,
        placed: &[Placed],
        jars: &[PathBuf],
    ) -> Result<Result<Ran, BuildError>> {
        let file = |(number, source): (usize, &Placed)| File {
            path: format!("{number}/{}", source.name),
            bytes: source.text.clone().into(),
        };
        let files: Vec<File> = placed.iter().enumerate().map(file).collect();
        let archive = Some(self.folder.path().join(ARCHIVE)).filter(|archive| archive.exists());
        let own_machine =
            archive.iter().map(|archive| format!("-XX:SharedArchiveFile={}", archive.display())).collect();
        run_among(build_dir, &files, &self.javac(&files, own_machine, &self.flags, jars))
    }

    /// The classes that were just made, and what goes with them.
    fn collect(&self, build_dir: &BuildDir, sources: Sources, placed: &[Placed], command: Vec<String>) -> Vec<File> {
        let mut built = build_dir.made();
        // A jar may keep anything.
        let shares = self.libraries.len() == 1 && sources.program.suite.is_none() && keeps_nothing(&built);
        built.extend(shares.then(|| File { path: SHARES.into(), bytes: Vec::new() }));
        let among_classes = |file: File| File { path: format!("{CLASSES}/{}", file.path), ..file };
        built.extend(resources(sources.work, placed).into_iter().map(among_classes));
        built.push(File { path: COMMAND.into(), bytes: command.join("\n").into() });
        // Two may have one name, and neither may be the folder of another.
        let mut taken: Vec<String> = Vec::new();
        built.retain(|file| {
            let own = format!("{}/", file.path);
            let is_free = taken.iter().all(|other| !other.starts_with(&own) && !own.starts_with(other));
            taken.extend(is_free.then_some(own));
            is_free
        });
        built
    }

    fn class_path(&self, own: PathBuf, jars: &[PathBuf]) -> Vec<PathBuf> {
        [&[own], &self.libraries[..], jars].concat()
    }

    /// Those that a suite needs, besides the rubric's.
    fn jars_for(&self, sources: Sources) -> Result<Vec<PathBuf>> {
        sources.program.suite.as_ref().map_or(Ok(Vec::new()), |suite| junit::jars_for(suite, &self.libraries))
    }
}

fn machine_flags(heap_mb: u32, more: Vec<String>) -> Vec<String> {
    LEAN.map(String::from)
        .into_iter()
        .chain([format!("-Xmx{heap_mb}m"), "-Duser.language=en".into()])
        .chain(more)
        .collect()
}

/// The inner `Err` is a limit that it met, or names that this machine cannot hold.
fn run_among(build_dir: &mut BuildDir, files: &[File], job: &Job) -> Result<Result<Ran, BuildError>> {
    let classes = File { path: format!("{CLASSES}/"), bytes: Vec::new() };
    match build_dir.write_files(&[files, &[classes]].concat())? {
        Ok(()) => build_dir.run(job),
        Err(build_error) => Ok(Err(build_error)),
    }
}

fn tool(name: &str) -> String {
    format!("{name}{}", std::env::consts::EXE_SUFFIX)
}

/// Whether an import may be where a name comes from.
fn gives(import: &str, name: &str) -> bool {
    let is_like_a_class = name.starts_with(char::is_uppercase) || import.contains("static ");
    import.ends_with(&format!(".{name}")) || import.ends_with(".*") && is_like_a_class
}

/// Which of the sources an error is in, and its line.
fn place_of(error: &regex::Captures) -> Option<(usize, usize)> {
    Some((error[1].split(['/', '\\']).next()?.parse().ok()?, error[2].parse().ok()?))
}

/// The first error in the student's own files, or else the first of all. A missing package comes before what it causes.
fn first_error(ran: &Ran, placed: &[Placed]) -> BuildError {
    let source_of =
        |error: &regex::Captures| place_of(error).and_then(|(number, line)| Some((placed.get(number)?, line)));
    let own =
        ERROR.captures_iter(&ran.errors).filter(|error| source_of(error).is_some_and(|(source, _)| !source.is_staff));
    let own = own.min_by_key(|error| !NO_PACKAGE.is_match(&error[3]));
    let Some(error) = own.or_else(|| ERROR.captures(&ran.errors)) else {
        // The virtual machine tells of its own failure on standard output.
        let mut said = ran.errors.lines().chain(ran.output.lines()).filter(|line| line.contains(char::is_alphabetic));
        return BuildError::new(BuildErrorKind::Command, said.next().unwrap_or("javac failed"), None);
    };
    let at = source_of(&error).map(|(source, line)| Line { file: source.path.clone(), line });
    match (NO_PACKAGE.captures(&error[3]), error.get(4)) {
        (Some(package), _) => BuildError::new(BuildErrorKind::NotInstalled, &package[1], at),
        (_, Some(symbol)) => BuildError::new(BuildErrorKind::Error, &format!("{}: {}", &error[3], symbol.as_str()), at),
        _ => BuildError::new(BuildErrorKind::Error, &error[3], at),
    }
}

impl Toolchain for Jdk {
    fn installed(&self) -> &Installed {
        &self.installed
    }

    fn greeting(&self) -> (&'static str, &'static str) {
        GREETING
    }

    /// The virtual machine is slow to start.
    fn short_run(&self) -> Duration {
        Duration::from_millis(1500)
    }

    fn probes(&self, path: &str) -> Option<(&'static Grammar, &'static Probes)> {
        has_extension(path, &["java"]).then_some((&GRAMMAR, &PROBES))
    }

    fn build(&self, build_dir: &mut BuildDir, sources: Sources, _: Variant) -> Result<Built> {
        let mut placed = placed(sources);
        let command = placed.first().context("the program has no source")?.command(sources);
        leave_package(&mut placed);
        placed.iter_mut().for_each(|source| source.add_imports(&self.prelude));
        placed.extend(sources.program.suite.as_ref().and_then(Placed::runner_of));
        let jars = self.jars_for(sources)?;
        let (mut reported, mut left_out) = (None, BTreeSet::new());
        for _ in 0..=MOST_RETRIES {
            let ran = match self.compile(build_dir, &placed, &jars)? {
                Ok(ran) => ran,
                Err(limit) => return Ok(Err(limit)),
            };
            if ran.succeeded() {
                let Some(command) = command else {
                    return Ok(Err(BuildError::new(BuildErrorKind::Linking, "no class has a `main` method", None)));
                };
                let said = |import| format!("`{import}` is not installed here and is not needed, so it was left out.");
                let repairs: Vec<String> = left_out.iter().map(said).collect();
                return Ok(Ok(
                    [self.collect(build_dir, sources, &placed, command), vec![repairs_file(&repairs)]].concat()
                ));
            }
            // An import that was left out, and turns out to be needed, is still the error.
            let is_needed =
                |import: &String| MISSING_NAME.captures_iter(&ran.errors).any(|name| gives(import, &name[1]));
            reported = reported.filter(|_| left_out.iter().any(is_needed)).or_else(|| Some(first_error(&ran, &placed)));
            // An editor adds imports that nothing uses, of packages that only the student's machine has.
            let remove = |(number, line): (usize, usize)| placed.get_mut(number)?.remove_import(line);
            let removed: Vec<String> =
                ERROR.captures_iter(&ran.errors).filter_map(|error| place_of(&error)).filter_map(remove).collect();
            if removed.is_empty() {
                break;
            }
            left_out.extend(removed);
        }
        Ok(Err(reported.context("javac was never run")?))
    }

    fn job(&self, folder: &Path, sources: Sources, launch: &Launch, seed: u64, _: Variant) -> Job {
        let surroundings = ["-Djava.awt.headless=true", "-Dfile.encoding=UTF-8", "-Djava.io.tmpdir=."];
        let machine = machine_flags(self.heaps[1], surroundings.map(String::from).into());
        let class_path = self.class_path(folder.join(CLASSES), &self.jars_for(sources).unwrap_or_default());
        let command = std::fs::read_to_string(folder.join(COMMAND)).unwrap_or_default();
        let words: Vec<String> = command.lines().map(String::from).chain(launch.arguments.clone()).collect();
        let joined = std::env::join_paths(&class_path).unwrap_or_default();
        let mut job =
            self.tool("java").with(&machine).with(["-cp".into(), joined, "mazegrade.Start".into()]).with(&words);
        job.readable.push(folder.into());
        job.environment.push(("MAZEGRADE_SEED", format!("{seed:020}").into()));
        Job {
            errand: if folder.join(SHARES).exists() { self.errand(&machine, &class_path, words) } else { None },
            ..job
        }
    }

    fn reads(&self, sources: Sources, file: &File) -> bool {
        sources.program.sources.contains(&file.path) || may_be_resource(file)
    }

    fn ending(&self, ran: &Ran, sources: Sources) -> Termination {
        let is_uncaught = ran.errors.contains("Exception in thread \"") && !ran.succeeded();
        let (Some(thrown), true) = (THROWN.captures_iter(&ran.errors).last(), is_uncaught) else {
            return crash::by_signal(ran);
        };
        let (error, message) = (&thrown[1], thrown.get(2).map_or("", |message| message.as_str().trim()));
        let placed = placed(sources);
        let own = |frame: regex::Captures| {
            let file = placed.iter().find(|source| source.name == frame[1] && !source.is_staff)?;
            Some(Line { file: file.path.clone(), line: frame[2].parse().ok()? })
        };
        let mut lines = FRAME.captures_iter(&ran.errors[thrown.get_match().end()..]).filter_map(own);
        // The stack runs out at any line of the method. The call that repeats is the one to show.
        let at = if error == STACK_OVERFLOW { lines.take(3).last() } else { lines.next() };
        let is_thrown_there = |at: &Line| {
            let source = placed.iter().find(|source| source.path == at.file);
            let line = source.and_then(|source| source.text.lines().nth(at.line.checked_sub(1)?));
            line.is_some_and(|line| line.contains(&format!("throw new {error}(")))
        };
        let is_refused = ["Permission denied", "Operation not permitted", "Cannot run program"];
        let cause = match error {
            "OutOfMemoryError" if message.contains("native thread") => return Termination::Threads,
            "OutOfMemoryError" => return Termination::Memory,
            "AccessDeniedException" => Cause::Refused,
            _ if is_refused.iter().any(|words| message.contains(words)) => Cause::Refused,
            "HeadlessException" | "FileNotFoundException" | "NoSuchFileException" => Cause::Environment,
            _ if sources.program.callee.is_some() && at.as_ref().is_some_and(is_thrown_there) => Cause::Deliberate,
            _ => Cause::Bug,
        };
        crash::raised(error, message, cause, at)
    }
}
