//! Finds the real interpreter behind a name, a shim or a virtual environment.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::model::Version;

const DESCRIBE: &str = include_str!("harness/describe.py");
const OLDEST: [u32; 2] = [3, 8];
const USUAL_NAMES: &[&str] = if cfg!(windows) { &["py", "python", "python3"] } else { &["python3", "python"] };

#[derive(Clone, Debug)]
pub struct Interpreter {
    pub executable: PathBuf,
    /// Such as "CPython 3.11.7".
    pub name: String,
    /// Where installed packages are.
    pub packages: Vec<PathBuf>,
    /// Everything that the interpreter needs to read, `packages` included.
    pub readable: Vec<PathBuf>,
    /// Whether it has ctypes, which a forked child needs to tighten its own sandbox.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    pub forks: bool,
}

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
}

/// None if there is no such program.
fn describe(program: &Path) -> Result<Option<Interpreter>> {
    let shown = program.display();
    let output = match Command::new(program).args(["-E", "-S", "-B", "-c", DESCRIBE]).stdin(Stdio::null()).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        output => output.with_context(|| format!("cannot run the Python interpreter {shown}"))?,
    };
    let text = String::from_utf8_lossy(&output.stdout);
    let all = |key| {
        text.lines()
            .filter_map(move |line| line.split_once('=').filter(|(name, _)| *name == key))
            .map(|(_, value)| value)
    };
    let one = |key| {
        let said = String::from_utf8_lossy(&output.stderr);
        let said = said.lines().last().map(|line| format!(" (it said: {line})")).unwrap_or_default();
        all(key)
            .next()
            .ok_or_else(|| anyhow!("{shown} is not a working Python interpreter of version 3.8 or later{said}"))
    };
    let version = one("version")?;
    let numbers: Vec<u32> = version.split('.').filter_map(|number| number.parse().ok()).collect();
    ensure!(
        numbers[..] >= OLDEST[..],
        "{shown} is Python {version}, and 3.8 or later is needed: name one with --python"
    );
    if one("implementation")? != "cpython" {
        bail!("{shown} is {}, and CPython is needed: name it with --python", one("implementation")?);
    }
    Ok(Some(Interpreter {
        executable: one("executable")?.into(),
        name: format!("CPython {version}"),
        packages: all("packages").map(PathBuf::from).collect(),
        readable: all("readable").chain(all("packages")).map(PathBuf::from).collect(),
        forks: one("forks")? == "yes",
    }))
}
