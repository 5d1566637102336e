//! Builds with javac, and runs in the same JDK's virtual machine.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use regex::Regex;
use walkdir::WalkDir;

use super::grammar::GRAMMAR;
use super::probes::PROBES;
use super::sources::{Placed, leave_package, placed};
use crate::runtime::job::{Job, Ran};
use crate::runtime::toolchain::{BuildDir, Built, Sources, Toolchain, Variant, ask, find, library_path};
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
/// Beside the classes, and holding the name of the one to run and its arguments, each on a line.
const COMMAND: &str = "command";
const HARNESS: [(&str, &str); 4] = [
    ("Call.java", include_str!("harness/Call.java")),
    ("Json.java", include_str!("harness/Json.java")),
    ("Repeatable.java", include_str!("harness/Repeatable.java")),
    ("Watch.java", include_str!("harness/Watch.java")),
];
/// How many times a build is tried again without the imports that failed.
const MOST_RETRIES: usize = 2;
/// A quick start, few threads, and no files of its own.
const LEAN: [&str; 7] = [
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
            value.with_context(|| format!("{} is not part of a working JDK: install {INSTALL}", found.display()))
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
        let readable = linked.chain([home.clone()]).chain(library_path()).chain([folder.path().into()]).collect();
        let (name, compiler) = (format!("Java {}", property("version")?), home.join("bin").join(tool("javac")));
        let heaps = [setup.build.memory_mb, setup.limits.memory_mb];
        let heaps = heaps.map(|limit| (f64::from(limit.get()) * HEAP_SHARE) as u32);
        let installed = Installed { name, executable: compiler, readable, packages: Vec::new() };
        let prelude = setup.preludes.get(GRAMMAR.name).cloned().unwrap_or_default();
        let jdk = Jdk { installed, home, flags: stated.flags.clone(), prelude, libraries, folder, heaps };
        jdk.compile_harness(&mut BuildDir::new(setup)?)?;
        Ok(jdk)
    }

    fn compile_harness(&self, build_dir: &mut BuildDir) -> Result<()> {
        let files = HARNESS.map(|(path, text)| File { path: path.into(), bytes: text.into() });
        let failed = |why: String| anyhow!("{} cannot build a program: {why}", self.installed.executable.display());
        let ran = self.javac(build_dir, &files, &[])?.map_err(|limit| failed(limit.message))?;
        if !ran.succeeded() {
            return Err(failed(first_error(&ran, &[]).message));
        }
        let classes = build_dir.made();
        Ok(self.folder.add(&classes.iter().map(|file| (&*file.path, &file.bytes[..])).collect::<Vec<_>>())?)
    }

    /// The inner `Err` is a limit that it met, or names that this machine cannot hold.
    fn javac(&self, build_dir: &mut BuildDir, files: &[File], flags: &[String]) -> Result<Result<Ran, BuildError>> {
        let classes = File { path: format!("{CLASSES}/"), bytes: Vec::new() };
        if let Err(build_error) = build_dir.write_files(&[files, &[classes]].concat())? {
            return Ok(Err(build_error));
        }
        let own_machine = [format!("-Xmx{}m", self.heaps[0]), "-Duser.language=en".into()];
        let job = Job::new(Role::Jvm, self.installed.executable.clone(), self.installed.readable.clone())
            .with(LEAN.iter().copied().chain(own_machine.iter().map(String::as_str)).map(|flag| format!("-J{flag}")))
            .with(["-g", "-nowarn", "-proc:none", "-encoding", "UTF-8", "-d", CLASSES, "-cp"])
            .with([self.class_path(CLASSES.into())])
            .with(flags)
            .with(files.iter().map(|file| &file.path));
        build_dir.run(&job)
    }

    /// Each source gets a folder of its own, since two may have one name.
    fn compile(&self, build_dir: &mut BuildDir, placed: &[Placed]) -> Result<Result<Ran, BuildError>> {
        let file = |(number, source): (usize, &Placed)| File {
            path: format!("{number}/{}", source.name),
            bytes: source.text.clone().into(),
        };
        self.javac(build_dir, &placed.iter().enumerate().map(file).collect::<Vec<_>>(), &self.flags)
    }

    fn class_path(&self, own: PathBuf) -> OsString {
        std::env::join_paths([own].iter().chain(&self.libraries)).unwrap_or_default()
    }
}

fn tool(name: &str) -> String {
    format!("{name}{}", std::env::consts::EXE_SUFFIX)
}

/// Which of the sources an error is in, and its line.
fn place_of(error: &regex::Captures) -> Option<(usize, usize)> {
    Some((error[1].split(['/', '\\']).next()?.parse().ok()?, error[2].parse().ok()?))
}

/// The first error in the student's own files, or else the first of all.
fn first_error(ran: &Ran, placed: &[Placed]) -> BuildError {
    let source_of =
        |error: &regex::Captures| place_of(error).and_then(|(number, line)| Some((placed.get(number)?, line)));
    let own =
        ERROR.captures_iter(&ran.errors).find(|error| source_of(error).is_some_and(|(source, _)| !source.is_staff));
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

    fn probes(&self, _: &str) -> Option<(&'static Grammar, &'static Probes)> {
        Some((&GRAMMAR, &PROBES))
    }

    fn build(&self, build_dir: &mut BuildDir, sources: Sources, _: Variant) -> Result<Built> {
        let mut placed = placed(sources);
        let command = placed.first().context("the program has no source")?.command(sources);
        leave_package(&mut placed);
        placed.iter_mut().for_each(|source| source.add_prelude(&self.prelude));
        let mut first = None;
        for _ in 0..=MOST_RETRIES {
            let ran = match self.compile(build_dir, &placed)? {
                Ok(ran) => ran,
                Err(limit) => return Ok(Err(limit)),
            };
            if ran.succeeded() {
                let Some(command) = command else {
                    return Ok(Err(BuildError::new(BuildErrorKind::Linking, "no class has a `main` method", None)));
                };
                let command = File { path: COMMAND.into(), bytes: command.join("\n").into() };
                return Ok(Ok(build_dir.made().into_iter().chain([command]).collect()));
            }
            first.get_or_insert_with(|| first_error(&ran, &placed));
            // An editor adds imports that nothing uses, of packages that only the student's machine has.
            let mut has_changed = false;
            for (number, line) in ERROR.captures_iter(&ran.errors).filter_map(|error| place_of(&error)) {
                has_changed |= placed.get_mut(number).is_some_and(|source| source.remove_import(line));
            }
            if !has_changed {
                break;
            }
        }
        Ok(Err(first.context("javac was never run")?))
    }

    fn job(&self, folder: &Path, _: Sources, launch: &Launch, seed: u64, _: Variant) -> Job {
        let readable = self.installed.readable.iter().cloned().chain([folder.into()]).collect();
        let environment = vec![("MAZEGRADE_SEED", format!("{seed:020}").into())];
        Job { environment, ..Job::new(Role::Jvm, self.home.join("bin").join(tool("java")), readable) }
            .with(LEAN)
            .with(["-Djava.awt.headless=true", "-Dfile.encoding=UTF-8", "-Djava.io.tmpdir=.", "-Duser.language=en"])
            .with([format!("-Xmx{}m", self.heaps[1]).into(), "-cp".into(), self.class_path(folder.join(CLASSES))])
            .with(std::fs::read_to_string(folder.join(COMMAND)).unwrap_or_default().lines())
            .with(&launch.arguments)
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
