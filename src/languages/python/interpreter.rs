//! Finds the real interpreter behind a name, a shim or a virtual environment.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::modules;
use crate::runtime::Installed;
use crate::types::Version;

const DESCRIBE: &str = include_str!("harness/describe.py");
const OLDEST: [u32; 2] = [3, 8];
const USUAL_NAMES: &[&str] = if cfg!(windows) { &["py", "python", "python3"] } else { &["python3", "python"] };

#[derive(Clone)]
pub struct Interpreter {
    pub installed: Installed,
    /// The first two numbers of its version.
    pub version: [u32; 2],
    /// Whether code in Python 2 is translated and run, for a course that accepts both versions.
    pub reads_python_2: bool,
    /// Whether it has ctypes, which a forked child needs to tighten its own sandbox.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    pub forks: bool,
    harness: Compiled,
}

/// Set once the interpreter has compiled the harness, while the grader goes on with its own start.
type Compiled = Arc<OnceLock<io::Result<Vec<u8>>>>;

impl Interpreter {
    /// Unless one is `chosen`, the `stated` version is preferred.
    pub fn find(chosen: Option<&Path>, stated: Option<&Version>) -> Result<Interpreter> {
        if let Some(path) = chosen {
            return describe(path)?.with_context(|| format!("there is no Python interpreter at {}", path.display()));
        }
        // A version manager has a command for each of its Pythons, and only the selected ones work.
        if let Some(Ok(Some(found))) = stated.map(|version| describe(format!("python{}", version.first(2)).as_ref())) {
            return Ok(found);
        }
        let found = USUAL_NAMES.iter().find_map(|name| describe(Path::new(name)).transpose());
        found.context("no Python interpreter is on PATH: install Python 3.8 or later, or name one with --python")?
    }

    pub(super) fn compiled_harness(&self) -> Result<&[u8]> {
        let failed =
            |error| anyhow!("{} stopped while it compiled the harness: {error}", self.installed.executable.display());
        self.harness.wait().as_deref().map_err(failed)
    }
}

/// Runs `describe.py` as far as its facts. Also gives what it will have complained of, and what it will compile.
fn ask(program: &Path) -> io::Result<(String, JoinHandle<String>, Compiled)> {
    let mut command = Command::new(program);
    command.args(["-E", "-S", "-B", "-c", DESCRIBE]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let (Some(mut input), Some(output), Some(mut errors)) =
        (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        return Err(ErrorKind::BrokenPipe.into());
    };
    // A thread for each pipe, since any of them may fill.
    thread::Builder::new().spawn(move || input.write_all(modules::to_compile().as_bytes()))?;
    let complaints = thread::Builder::new().spawn(move || {
        let mut said = Vec::new();
        let _ = errors.read_to_end(&mut said);
        String::from_utf8_lossy(&said).into_owned()
    })?;
    let (mut output, mut facts) = (BufReader::new(output), Vec::new());
    while output.read_until(b'\n', &mut facts)? > 0 && !facts.ends_with(b"\ndescribed\n") {}
    let harness = Compiled::default();
    let compiled = harness.clone();
    thread::Builder::new().spawn(move || {
        let _ = compiled.set(modules::read_compiled(output));
        child.wait()
    })?;
    Ok((String::from_utf8_lossy(&facts).into_owned(), complaints, harness))
}

/// None if there is no such program.
fn describe(program: &Path) -> Result<Option<Interpreter>> {
    let shown = program.display();
    let (text, complaints, harness) = match ask(program) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        answer => answer.with_context(|| format!("cannot run the Python interpreter {shown}"))?,
    };
    let all = |key| {
        text.lines()
            .filter_map(move |line| line.split_once('=').filter(|(name, _)| *name == key))
            .map(|(_, value)| value)
    };
    let one = |key| all(key).next().unwrap_or_default();
    if ["version", "implementation", "executable", "forks"].map(one).contains(&"") {
        let said = complaints.join().unwrap_or_default();
        let said = said.lines().last().map(|line| format!(" (it said: {line})")).unwrap_or_default();
        bail!("{shown} is not a working Python interpreter of version 3.8 or later{said}");
    }
    let version = one("version");
    let numbers: Vec<u32> = version.split('.').filter_map(|number| number.parse().ok()).collect();
    ensure!(
        numbers[..] >= OLDEST[..],
        "{shown} is Python {version}, and 3.8 or later is needed: name one with --python"
    );
    if one("implementation") != "cpython" {
        bail!("{shown} is {}, and CPython is needed: name it with --python", one("implementation"));
    }
    let installed = Installed {
        executable: one("executable").into(),
        name: format!("CPython {version}"),
        packages: all("packages").map(PathBuf::from).collect(),
        readable: all("readable").chain(all("packages")).map(PathBuf::from).collect(),
    };
    let version = numbers.first_chunk().copied().unwrap_or(OLDEST);
    Ok(Some(Interpreter { installed, version, reads_python_2: false, forks: one("forks") == "yes", harness }))
}
