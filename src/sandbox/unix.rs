//! What Linux and macOS share: resource limits and process groups.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};

use anyhow::{Result, ensure};

use super::{Policy, Role, Usage};

const MOST_OPEN_FILES: u64 = 64;
const MOST_OPEN_FILES_IN_TOOLS: u64 = 256;
const STACK_BYTES: u64 = 8 << 20;

/// What a child calls before exec, to have a session of its own, away from the terminal, and its limits for good.
///
/// Fails if ours are lower and cannot be raised: a sound program would meet them, and that must not become its mark.
pub fn limiter(policy: &Policy) -> Result<impl Fn() -> io::Result<()> + use<>> {
    let is_tool = matches!(policy.role, Role::Builder | Role::Jvm);
    // Each with its `ulimit` flag and that flag's unit, and the rubric's name for it.
    let needs = [
        (libc::RLIMIT_FSIZE, policy.file_bytes, 'f', 1024, Some("scratch_mb")),
        (libc::RLIMIT_NOFILE, if is_tool { MOST_OPEN_FILES_IN_TOOLS } else { MOST_OPEN_FILES }, 'n', 1, None),
        (libc::RLIMIT_STACK, STACK_BYTES, 's', 1024, None),
        (libc::RLIMIT_CPU, policy.cpu_seconds, 't', 1, Some("total_seconds")),
        #[cfg(target_os = "linux")]
        (libc::RLIMIT_AS, policy.memory_bytes, 'v', 1024, Some("memory_mb")),
        #[cfg(target_os = "linux")]
        (libc::RLIMIT_DATA, policy.memory_bytes, 'd', 1024, Some("memory_mb")),
    ];
    let mut limits = vec![(libc::RLIMIT_CORE, libc::rlimit { rlim_cur: 0, rlim_max: 0 })];
    for (resource, needed, flag, unit, setting) in needs {
        if matches!((policy.role, flag), (Role::Sanitized, 'v' | 'd') | (Role::Jvm, 'v')) {
            continue;
        }
        let mut ours = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: the call writes to `ours` alone.
        checked(unsafe { libc::getrlimit(resource, &mut ours) })?;
        ensure!(
            ours.rlim_max >= needed,
            "this shell's `ulimit -{flag}` is {}, and submissions need {}: raise it{}",
            ours.rlim_max / unit,
            needed / unit,
            setting.map(|name| format!(", or lower limits.{name} in the rubric")).unwrap_or_default()
        );
        let (rlim_cur, rlim_max) = match resource {
            // A program may ask for a deeper stack.
            libc::RLIMIT_STACK => (needed, ours.rlim_max),
            // Linux ties a child's life to ours, and a warm interpreter serves many. Elsewhere this ends an orphan.
            libc::RLIMIT_CPU if cfg!(target_os = "linux") && matches!(policy.role, Role::Python { .. }) => {
                (ours.rlim_max, ours.rlim_max)
            }
            _ => (needed, needed),
        };
        limits.push((resource, libc::rlimit { rlim_cur, rlim_max }));
    }
    // SAFETY: these are system calls on live values.
    Ok(move || unsafe {
        checked(libc::setsid())?;
        limits.iter().try_for_each(|(resource, limit)| checked(libc::setrlimit(*resource, limit)))
    })
}

/// Makes a write past our own `ulimit -f` an error, and not the end of the process.
pub fn survive_file_size_limit() {
    // Children would inherit a signal that was ignored, and they do not inherit a handler.
    extern "C" fn carry_on(_: libc::c_int) {}
    // SAFETY: the handler does nothing.
    unsafe { libc::signal(libc::SIGXFSZ, carry_on as *const () as libc::sighandler_t) };
}

pub fn checked(result: libc::c_int) -> io::Result<()> {
    if result == -1 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Kills a process of ours that has not been reaped, with the group that it leads.
pub fn kill_group(id: u32) {
    if let Ok(id @ 2..) = libc::pid_t::try_from(id) {
        // SAFETY: no memory is involved.
        unsafe {
            libc::kill(id, libc::SIGKILL);
            libc::kill(-id, libc::SIGKILL);
        }
    }
}

/// A child that is killed and reaped, with its group, when this is dropped.
pub struct Process {
    id: u32,
    pub stdin: Option<ChildStdin>,
    pub stdout: Option<ChildStdout>,
    pub stderr: Option<ChildStderr>,
    /// Kills the group if the grader dies first.
    #[cfg(target_os = "linux")]
    pub(super) tether: Option<super::system::Tether>,
    role: Role,
    /// Once it is reaped, its id may be another process's.
    status: Option<ExitStatus>,
}

impl Process {
    pub fn spawn(command: &mut Command, policy: &Policy) -> io::Result<Process> {
        #[allow(clippy::zombie_processes, reason = "it is reaped by its id")]
        let child = command.spawn()?;
        let mut process = Process::of(child.id(), policy);
        (process.stdin, process.stdout, process.stderr) = (child.stdin, child.stdout, child.stderr);
        Ok(process)
    }

    /// A child that has just been started.
    pub(super) fn of(id: u32, policy: &Policy) -> Process {
        Process {
            id,
            stdin: None,
            stdout: None,
            stderr: None,
            #[cfg(target_os = "linux")]
            tether: None,
            role: policy.role,
            status: None,
        }
    }

    pub fn usage(&self) -> Option<Usage> {
        match self.role {
            Role::Builder => super::system::group(self.id).filter_map(super::system::usage).reduce(Usage::with),
            _ => super::system::usage(self.id),
        }
    }

    pub fn has_ended(&mut self) -> io::Result<bool> {
        // SAFETY: the structure is plain data, and the call writes to it alone.
        unsafe {
            let mut ended: libc::siginfo_t = std::mem::zeroed();
            let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
            checked(libc::waitid(libc::P_PID, self.id, &mut ended, options))?;
            Ok(ended.si_pid() != 0)
        }
    }

    /// Kills whatever is left of its group.
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        kill_group(self.id);
        let mut status = 0;
        // SAFETY: the call writes to `status` alone.
        while let Err(error) = checked(unsafe { libc::waitpid(self.id.cast_signed(), &mut status, 0) }) {
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        Ok(*self.status.insert(ExitStatus::from_raw(status)))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.end();
    }
}
