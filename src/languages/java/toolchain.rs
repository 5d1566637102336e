//! Builds with javac, and runs in the same JDK's virtual machine.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result};
use regex::Regex;
use walkdir::WalkDir;

use super::grammar::{GRAMMAR, public_class};
use crate::runtime::job::{Job, Ran};
use crate::runtime::toolchain::{BuildDir, Built, Sources, Toolchain, ask, find, library_path};
use crate::runtime::{BuildError, BuildErrorKind, Cause, Installed, Launch, Line, Setup, Termination, crash, exchange};
use crate::sandbox::{Role, Scratch};
use crate::syntax::{Outline, Tree};
use crate::text::pattern;
use crate::types::{Compiler, File};

const GREETING: (&str, &str) =
    ("Hello.java", "class Hello { public static void main(String[] a) { System.out.println(\"ready\"); } }\n");
const INSTALL: &str = "a JDK (on Debian or Ubuntu: apt install default-jdk-headless)";
const CLASSES: &str = "classes";
/// Beside the classes, and holding the name of the one to run.
const MAIN_CLASS: &str = "main-class";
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
static PACKAGE: LazyLock<Regex> = pattern!(r"(?m)^[ \t]*package[ \t]+[\w.]+[ \t]*;");
static THROWN: LazyLock<Regex> =
    pattern!(r#"(?m)(?:Exception in thread "[^"\n]*" |^Caused by: )(?:[\w$]+\.)*([\w$]+)(?:: (.*))?"#);
static FRAME: LazyLock<Regex> = pattern!(r"(?m)^\s+at [^\s/(]+\(([^:()]+\.java):(\d+)\)");

pub struct Jdk {
    installed: Installed,
    home: PathBuf,
    flags: Vec<String>,
    jars: Vec<PathBuf>,
    /// Holds the jars.
    _folder: Scratch,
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
        let jars: Vec<PathBuf> = setup.libraries.iter().map(|jar| folder.path().join(&jar.path)).collect();
        let readable = linked.chain([home.clone()]).chain(library_path()).chain(jars.clone()).collect();
        let (name, compiler) = (format!("Java {}", property("version")?), home.join("bin").join(tool("javac")));
        let heaps = [setup.build.memory_mb, setup.limits.memory_mb];
        let heaps = heaps.map(|limit| (f64::from(limit.get()) * HEAP_SHARE) as u32);
        let installed = Installed { name, executable: compiler, readable, packages: Vec::new() };
        Ok(Jdk { installed, home, flags: stated.flags.clone(), jars, _folder: folder, heaps })
    }

    fn class_path(&self, own: PathBuf) -> OsString {
        std::env::join_paths([own].iter().chain(&self.jars)).unwrap_or_default()
    }
}

fn tool(name: &str) -> String {
    format!("{name}{}", std::env::consts::EXE_SUFFIX)
}

/// A source under the name that Java demands, which an upload may have changed, in a folder of its own.
struct Placed<'a> {
    original: &'a File,
    name: String,
    outline: Outline,
}

fn placed<'a>(sources: Sources<'a>) -> Vec<Placed<'a>> {
    let place = |original: &'a File| {
        let tree = Tree::of(&GRAMMAR, str::from_utf8(&original.bytes).unwrap_or_default());
        let outline = Outline::read(&GRAMMAR, &tree);
        let named_for_class = public_class(&tree, &outline.definitions).map(|class| format!("{class}.java"));
        Placed { original, name: named_for_class.unwrap_or_else(|| original.name().replace(' ', "_")), outline }
    };
    sources.program.sources.iter().filter_map(|path| sources.work.file(path)).map(place).collect()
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

    fn build(&self, build_dir: &mut BuildDir, sources: Sources, _: bool) -> Result<Built> {
        let placed = placed(sources);
        let entry = &placed.first().context("the program has no source")?.outline;
        // An editor puts new classes in a package, where the staff's driver in none could not see them.
        let mut packages = placed.iter().filter_map(|source| source.outline.package.as_ref());
        let is_flattened = sources.work.is_staff(&sources.program.entry)
            && entry.package.is_none()
            && packages.next().is_some_and(|first| packages.all(|other| other == first));
        let written = placed.iter().enumerate().map(|(number, Placed { original, name, .. })| {
            let text = String::from_utf8_lossy(&original.bytes);
            let text = if is_flattened { PACKAGE.replace(&text, "").into_owned() } else { text.into_owned() };
            File { path: format!("{number}/{name}"), bytes: text.into() }
        });
        let written: Vec<File> = written.chain([File { path: format!("{CLASSES}/"), bytes: Vec::new() }]).collect();
        if let Err(build_error) = build_dir.write_files(&written)? {
            return Ok(Err(build_error));
        }
        let own_machine = [format!("-Xmx{}m", self.heaps[0]), "-Duser.language=en".into()];
        let job = Job::new(Role::Jvm, self.installed.executable.clone(), self.installed.readable.clone())
            .with(LEAN.iter().copied().chain(own_machine.iter().map(String::as_str)).map(|flag| format!("-J{flag}")))
            .with(["-g", "-nowarn", "-proc:none", "-encoding", "UTF-8", "-d", CLASSES, "-cp"])
            .with([self.class_path(CLASSES.into())])
            .with(&self.flags)
            .with(written[..placed.len()].iter().map(|file| &file.path));
        let ran = match build_dir.run(&job)? {
            Ok(ran) => ran,
            Err(limit) => return Ok(Err(limit)),
        };
        if ran.succeeded() {
            let Some(main) = entry.start.as_ref().and_then(|start| start.class.clone()) else {
                return Ok(Err(BuildError::new(BuildErrorKind::Linking, "no class has a `main` method", None)));
            };
            return Ok(Ok(build_dir
                .made()
                .into_iter()
                .chain([File { path: MAIN_CLASS.into(), bytes: main.into() }])
                .collect()));
        }
        let Some(error) = ERROR.captures(&ran.errors) else {
            // The virtual machine tells of its own failure on standard output.
            let mut said =
                ran.errors.lines().chain(ran.output.lines()).filter(|line| line.contains(char::is_alphabetic));
            return Ok(Err(BuildError::new(BuildErrorKind::Command, said.next().unwrap_or("javac failed"), None)));
        };
        let file = error[1].split(['/', '\\']).next().and_then(|number| placed.get(number.parse::<usize>().ok()?));
        let at = file.zip(error[2].parse().ok()).map(|(file, line)| Line { file: file.original.path.clone(), line });
        Ok(Err(match (NO_PACKAGE.captures(&error[3]), error.get(4)) {
            (Some(package), _) => BuildError::new(BuildErrorKind::NotInstalled, &package[1], at),
            (_, Some(symbol)) => {
                BuildError::new(BuildErrorKind::Error, &format!("{}: {}", &error[3], symbol.as_str()), at)
            }
            _ => BuildError::new(BuildErrorKind::Error, &error[3], at),
        }))
    }

    fn job(&self, folder: &Path, _: Sources, launch: &Launch, _: u64, _: bool) -> Job {
        let readable = self.installed.readable.iter().cloned().chain([folder.into()]).collect();
        Job::new(Role::Jvm, self.home.join("bin").join(tool("java")), readable)
            .with(LEAN)
            .with(["-Djava.awt.headless=true", "-Dfile.encoding=UTF-8", "-Djava.io.tmpdir=.", "-Duser.language=en"])
            .with([format!("-Xmx{}m", self.heaps[1]).into(), "-cp".into(), self.class_path(folder.join(CLASSES))])
            .with([std::fs::read_to_string(folder.join(MAIN_CLASS)).unwrap_or_default()])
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
            let file = placed
                .iter()
                .find(|source| source.name == frame[1] && !sources.work.is_staff(&source.original.path))?;
            Some(Line { file: file.original.path.clone(), line: frame[2].parse().ok()? })
        };
        let mut lines = FRAME.captures_iter(&ran.errors[thrown.get_match().end()..]).filter_map(own);
        // The stack runs out at any line of the method. The call that repeats is the one to show.
        let at = if error == "StackOverflowError" { lines.take(3).last() } else { lines.next() };
        let is_refused = ["Permission denied", "Operation not permitted", "Cannot run program"];
        let cause = match error {
            "OutOfMemoryError" if message.contains("native thread") => return Termination::Threads,
            "OutOfMemoryError" => return Termination::Memory,
            "AccessDeniedException" => Cause::Refused,
            _ if is_refused.iter().any(|words| message.contains(words)) => Cause::Refused,
            "HeadlessException" | "FileNotFoundException" | "NoSuchFileException" => Cause::Environment,
            _ => Cause::Bug,
        };
        crash::raised(error, message, cause, at)
    }
}
