//! Windows: a job object limits memory and processes. It does not confine files or the network.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};
use std::time::Duration;
use std::{mem, ptr};

use anyhow::Result;
use windows_sys::Win32::System::JobObjects::*;

use super::{MOST_THREADS, Policy, Role, Usage};

pub const MECHANISMS: &str =
    "a job object, which limits memory and processes but does not confine files or the network";

/// What to do when a protection is missing.
pub const ADVICE: &str = "On Windows, a submission can read, change and send any file that you can. Grade a class in WSL 2 \
                          or a Linux machine, or under a Windows account that holds nothing else.";

/// Nothing is confined, so nothing is listed as an exception.
pub const SYSTEM: &[&str] = &[];
pub const TOOLS: &[&str] = &[];

pub fn command(policy: &Policy) -> Result<Command> {
    Ok(Command::new(policy.executable))
}

/// A child that is killed when this is dropped, or when the grader dies and its job closes.
pub struct Process {
    child: Child,
    job: OwnedHandle,
    pub stdin: Option<ChildStdin>,
    pub stdout: Option<ChildStdout>,
    pub stderr: Option<ChildStderr>,
}

impl Process {
    /// Python runs no student's code until it is sent some, which is after it joins the job. A compiled program is
    /// outside it for its first instant.
    pub fn spawn(command: &mut Command, policy: &Policy) -> io::Result<Process> {
        // SAFETY: the handle is checked before it is owned, and each pointer is to a live value of the size given.
        unsafe {
            let job = CreateJobObjectW(ptr::null(), ptr::null());
            if job.is_null() {
                return Err(io::Error::last_os_error());
            }
            let (owned, mut child) = (OwnedHandle::from_raw_handle(job), command.spawn()?);
            let (stdin, stdout, stderr) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
            let process = Process { job: owned, child, stdin, stdout, stderr };
            let mut limits: JOBOBJECT_EXTENDED_LIMIT_INFORMATION = mem::zeroed();
            limits.BasicLimitInformation.LimitFlags =
                JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_JOB_MEMORY | JOB_OBJECT_LIMIT_ACTIVE_PROCESS;
            limits.BasicLimitInformation.ActiveProcessLimit =
                if policy.role == Role::Builder { MOST_THREADS as u32 } else { 1 };
            limits.JobMemoryLimit = usize::try_from(policy.memory_bytes).unwrap_or(usize::MAX);
            let size = size_of_val(&limits) as u32;
            if SetInformationJobObject(job, JobObjectExtendedLimitInformation, (&raw const limits).cast(), size) == 0
                || AssignProcessToJobObject(job, process.child.as_raw_handle()) == 0
            {
                return Err(io::Error::last_os_error());
            }
            Ok(process)
        }
    }

    pub fn usage(&self) -> Option<Usage> {
        // SAFETY: the pointer is to a live value of the size given.
        let used = unsafe {
            let mut used: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION = mem::zeroed();
            let (class, size) = (JobObjectBasicAccountingInformation, size_of_val(&used) as u32);
            (QueryInformationJobObject(self.job.as_raw_handle(), class, (&raw mut used).cast(), size, ptr::null_mut())
                != 0)
                .then_some(used)?
        };
        let hundreds_of_nanoseconds = u64::try_from(used.TotalUserTime + used.TotalKernelTime).ok()?;
        Some(Usage { cpu: Duration::from_nanos(100 * hundreds_of_nanoseconds), ..Usage::default() })
    }

    pub fn has_ended(&mut self) -> io::Result<bool> {
        Ok(self.child.try_wait()?.is_some())
    }

    /// Kills whatever is left of its job.
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        // SAFETY: the handle is live.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        // It may have failed to join the job.
        let _ = self.child.kill();
        self.child.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.end();
    }
}
