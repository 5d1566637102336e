//! What Linux and macOS share: resource limits and process groups.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};

use anyhow::{Result, ensure};
use rustix::process::{Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use super::{Policy, Role, Usage};

const MOST_OPEN_FILES: u64 = 64;
const MOST_OPEN_FILES_IN_TOOLS: u64 = 256;
const STACK_BYTES: u64 = 8 << 20;

/// What a child calls before exec, to have a session of its own, away from the terminal, and its limits for good.
///
/// Fails if ours are lower and cannot be raised: a sound program would meet them, and that must not become its mark.
pub fn limiter(policy: &Policy) -> Result<impl Fn() -> io::Result<()> + use<>> {
    let is_tool = matches!(policy.role, Role::Builder | Role::Jvm);
    #[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
    let (who, files, time, memory) = match policy.is_build {
        true => ("compilers", None, Some("build.cpu_seconds"), Some("build.memory_mb")),
        false => ("submissions", Some("limits.scratch_mb"), Some("limits.total_seconds"), Some("limits.memory_mb")),
    };
    // Each with its `ulimit` flag and that flag's unit, and the rubric's name for it.
    let needs = [
        (Resource::Fsize, policy.file_bytes, 'f', 1024, files),
        (Resource::Nofile, if is_tool { MOST_OPEN_FILES_IN_TOOLS } else { MOST_OPEN_FILES }, 'n', 1, None),
        (Resource::Stack, STACK_BYTES, 's', 1024, None),
        (Resource::Cpu, policy.cpu_seconds, 't', 1, time),
        #[cfg(target_os = "linux")]
        (Resource::As, policy.memory_bytes, 'v', 1024, memory),
        #[cfg(target_os = "linux")]
        (Resource::Data, policy.memory_bytes, 'd', 1024, memory),
    ];
    let mut limits = vec![(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })];
    for (resource, needed, flag, unit, setting) in needs {
        if matches!((policy.role, flag), (Role::Sanitized, 'v' | 'd') | (Role::Jvm, 'v')) {
            continue;
        }
        // None is no limit at all.
        let ours = rustix::process::getrlimit(resource).maximum;
        let most = ours.unwrap_or(u64::MAX);
        ensure!(
            most >= needed,
            "this shell's `ulimit -{flag}` is {}, and {who} need {}: raise it{}",
            most / unit,
            needed / unit,
            setting.map(|name| format!(", or lower {name} in the rubric")).unwrap_or_default()
        );
        let (current, maximum) = match resource {
            // A program may ask for a deeper stack.
            Resource::Stack => (Some(needed), ours),
            // Linux ties a child's life to ours, and a warm interpreter serves many. Elsewhere this ends an orphan.
            Resource::Cpu if cfg!(target_os = "linux") && matches!(policy.role, Role::Interpreter { .. }) => {
                (ours, ours)
            }
            _ => (Some(needed), Some(needed)),
        };
        limits.push((resource, Rlimit { current, maximum }));
    }
    Ok(move || {
        rustix::process::setsid()?;
        for (resource, limit) in &limits {
            rustix::process::setrlimit(*resource, *limit)?;
        }
        Ok(())
    })
}

/// Makes a write past our own `ulimit -f` an error, and not the end of the process.
pub fn survive_file_size_limit() {
    // Children would inherit a signal that was ignored, and they do not inherit a handler.
    extern "C" fn carry_on(_: libc::c_int) {}
    // SAFETY: the handler does nothing.
    unsafe { libc::signal(libc::SIGXFSZ, carry_on as *const () as libc::sighandler_t) };
}

/// Kills a process of ours that has not been reaped, with the group that it leads.
pub fn kill_group(id: u32) {
    // To the system, the group of process 1 means every process.
    if let Ok(id @ 2..) = i32::try_from(id)
        && let Some(process) = Pid::from_raw(id)
    {
        // Either may have ended already.
        let _ = rustix::process::kill_process(process, Signal::KILL);
        let _ = rustix::process::kill_process_group(process, Signal::KILL);
    }
}

/// A child that is killed and reaped, with its group, when this is dropped.
pub struct Process {
    child: Child,
    pub stdin: Option<ChildStdin>,
    pub stdout: Option<ChildStdout>,
    pub stderr: Option<ChildStderr>,
    /// Kills the group if the grader dies first.
    #[cfg(target_os = "linux")]
    pub(super) tether: Option<std::sync::Arc<super::system::Tether>>,
    role: Role,
    /// Once it is reaped, its id may be another process's.
    status: Option<ExitStatus>,
}

impl Process {
    pub fn spawn(command: &mut Command, policy: &Policy) -> io::Result<Process> {
        let mut child = command.spawn()?;
        Ok(Process {
            stdin: child.stdin.take(),
            stdout: child.stdout.take(),
            stderr: child.stderr.take(),
            child,
            #[cfg(target_os = "linux")]
            tether: None,
            role: policy.role,
            status: None,
        })
    }

    pub fn usage(&self) -> Option<Usage> {
        let id = self.child.id();
        match self.role {
            Role::Builder => super::system::group(id).filter_map(super::system::usage).reduce(Usage::with),
            _ => super::system::usage(id),
        }
    }

    /// It does not reap the process, so that its group can still be killed by its id.
    pub fn has_ended(&mut self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(rustix::process::waitid(WaitId::Pid(Pid::from_child(&self.child)), options)?.is_some())
    }

    /// Kills whatever is left of its group.
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        kill_group(self.child.id());
        Ok(*self.status.insert(self.child.wait()?))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.end();
    }
}
