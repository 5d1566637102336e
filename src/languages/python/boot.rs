//! Starts an interpreter in the sandbox, and gives it the harness.

use std::io::{BufRead, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use serde_json::json;

use super::interpreter::Interpreter;
use super::modules;
use crate::runtime::Setup;
use crate::sandbox::{self, Policy, Process, Role};

const BOOT: &str = include_str!("harness/boot.py");

pub fn spawn(
    interpreter: &Interpreter,
    setup: &Setup,
    folder: &Path,
    forks: bool,
    input: Stdio,
    output: Stdio,
) -> Result<Process> {
    let (interpreter, limits) = (&interpreter.installed, &setup.limits);
    let policy = Policy {
        is_build: false,
        executable: &interpreter.executable,
        readable: &interpreter.readable,
        folder,
        memory_bytes: limits.memory_bytes(),
        file_bytes: limits.scratch_bytes(),
        cpu_seconds: 2 * u64::from(limits.total_seconds.get()),
        confine: setup.confine,
        role: Role::Interpreter { forks },
        fixes_addresses: true,
    };
    let mut command: Command = sandbox::command(&policy)?;
    // -S skips site start-up, which is slow; the harness adds the package folders itself.
    command.args(["-S", "-B", "-X", "utf8", "-c", BOOT]).current_dir(folder).env_clear();
    command.envs([("PYTHONHASHSEED", "0"), ("TZ", "UTC0"), ("OPENBLAS_NUM_THREADS", "1"), ("OMP_NUM_THREADS", "1")]);
    command.envs(["HOME", "TMPDIR", "TEMP"].map(|name| (name, folder)));
    // Without these the interpreter itself may not start: on Windows, and from a cluster's modules.
    command
        .envs(["SYSTEMROOT", "LD_LIBRARY_PATH"].into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
    command.stdin(input).stdout(output).stderr(Stdio::piped());
    Process::spawn(&mut command, &policy)
        .with_context(|| format!("cannot start {} in the sandbox", interpreter.executable.display()))
}

/// Sends the interpreter its harness, and waits until it is ready.
pub fn boot(
    interpreter: &Interpreter,
    process: &mut Process,
    writer: &mut impl Write,
    reader: &mut impl BufRead,
    child_filter: Option<Vec<u8>>,
) -> Result<()> {
    let compiled = interpreter.compiled_harness()?;
    let settings = json!({
        "sources": modules::sources(),
        "compiled_bytes": compiled.len(),
        "packages": interpreter.installed.packages,
        "child_filter": child_filter,
    });
    let mut answer = String::new();
    let sent = writer.write_all(&[format!("{settings}\n").as_bytes(), compiled].concat());
    let sent = sent.and_then(|()| reader.read_line(&mut answer));
    if sent.is_err() || answer != "ready\n" {
        let _ = process.end();
        let mut said = String::new();
        if let Some(errors) = process.stderr.take() {
            let _ = errors.take(4000).read_to_string(&mut said);
        }
        bail!("{} did not start in the sandbox. It said:\n{said}", interpreter.installed.executable.display());
    }
    Ok(())
}
