//! Linux: Landlock for files, seccomp for everything else, and no capabilities.

mod syscalls;
mod tether;

use std::fs;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use landlock::{ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules};
use rustix::process::{Pid, Resource, Rlimit, Signal};
use rustix::thread::{CapabilitiesSecureBits as SecureBits, CapabilitySet, CapabilitySets};
use seccompiler::BpfProgram;

pub use super::unix::Process;
use super::unix::limiter;
use super::{Policy, Role, Usage, users};
pub use syscalls::child_filter;
pub use tether::Tether;

pub const MECHANISMS: &str = "Landlock (Linux 5.13 or later), seccomp, resource limits and no capabilities";

/// What to do when a protection is missing.
pub const ADVICE: &str =
    "A whole sandbox needs Linux 5.13 or later with Landlock enabled, and your files outside Python's folders.";

/// Where the dynamic loader finds the interpreter's libraries.
pub const SYSTEM: &[&str] =
    &["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store", "/etc/ld.so.cache", "/dev/urandom"];

/// Where a compiler finds the system's headers, its assembler and linker, and a shell.
pub const TOOLS: &[&str] = &["/bin", "/usr/bin", "/usr/libexec", "/usr/include", "/usr/local/include"];

/// What the sanitizers read about their own process.
const OWN_FILES: [&std::ffi::CStr; 3] = [c"/proc/self/maps", c"/proc/self/cmdline", c"/proc/self/environ"];

pub fn command(policy: &Policy) -> Result<Command> {
    tethered_command(policy, None)
}

/// Starts a process that sees `name` as its own. Whatever it starts in turn dies with the grader.
pub(super) fn start(policy: &Policy, name: Option<&str>, fill: impl FnOnce(&mut Command)) -> Result<Process> {
    let can_fork = policy.role == Role::Builder || !policy.confine;
    let tether = can_fork.then(Tether::new).transpose()?.map(Arc::new);
    let mut command = tethered_command(policy, tether.clone())?;
    if let Some(name) = name {
        command.arg0(name);
    }
    fill(&mut command);
    let mut process = Process::spawn(&mut command, policy)?;
    process.tether = tether;
    Ok(process)
}

fn tethered_command(policy: &Policy, tether: Option<Arc<Tether>>) -> Result<Command> {
    let mut command = Command::new(policy.executable);
    let prepare = preparation(policy, tether)?;
    // SAFETY: between fork and exec the closure makes system calls only, and allocates nothing.
    unsafe { command.pre_exec(prepare) };
    Ok(command)
}

/// What a child calls before exec. It allocates nothing.
fn preparation(policy: &Policy, tether: Option<Arc<Tether>>) -> Result<impl FnMut() -> std::io::Result<()> + use<>> {
    let limit = limiter(policy)?;
    let user = users::owner(policy.folder);
    let Policy { confine, role, fixes_addresses, .. } = *policy;
    let ruleset = if confine { ruleset(policy).context("cannot set up Landlock")? } else { None };
    let mut filters = if confine { Some(syscalls::filters(role)?) } else { None };
    Ok(move || {
        limit()?;
        if let Some(tether) = &tether {
            tether.tie_own_group()?;
        }
        // A change of user clears the signal that is asked for next, so it comes first.
        if let Some(user) = user {
            users::change_to(user)?;
        }
        rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
        if fixes_addresses {
            // SAFETY: no memory is involved. No safe wrapper has this call.
            unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong) };
        }
        if let Some(filters) = &mut filters {
            confine_self(role, ruleset.as_ref(), filters);
        }
        Ok(())
    })
}

/// Failures here are not errors: the probe finds out what is in force. It allocates nothing.
fn confine_self(role: Role, ruleset: Option<&OwnedFd>, filters: &mut [BpfProgram]) {
    // SAFETY: it only marks descriptors to be closed at exec, so none that Rust holds is closed under it.
    unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) };
    let _ = rustix::thread::set_no_new_privs(true);
    // Otherwise root is offered its capabilities again at exec, which also randomises its addresses again.
    let _ = rustix::thread::set_capabilities_secure_bits(SecureBits::NO_ROOT | SecureBits::NO_ROOT_LOCKED);
    let none = CapabilitySet::empty();
    let _ =
        rustix::thread::set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none });
    if let Some(ruleset) = ruleset {
        if role == Role::Sanitized {
            OWN_FILES.iter().for_each(|path| allow_reading(ruleset, path));
        }
        // SAFETY: the descriptor is open, and no memory is involved. The landlock crate's own call allocates.
        unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) };
    }
    for filter in filters {
        syscalls::name_process(filter, std::process::id());
        let _ = seccompiler::apply_filter(filter);
    }
}

/// For a file that exists only once the process does, which is too late for the landlock crate: it allocates.
fn allow_reading(ruleset: &OwnedFd, path: &std::ffi::CStr) {
    #[repr(C, packed)]
    struct PathBeneath(u64, libc::c_int);
    const PATH_BENEATH: libc::c_int = 1;
    // SAFETY: both pointers are to live values. The descriptor closes at exec.
    unsafe {
        let rule = PathBeneath(AccessFs::ReadFile as u64, libc::open(path.as_ptr(), libc::O_PATH | libc::O_CLOEXEC));
        libc::syscall(libc::SYS_landlock_add_rule, ruleset.as_raw_fd(), PATH_BENEATH, &raw const rule, 0);
    }
}

/// None where the kernel has no Landlock.
fn ruleset(policy: &Policy) -> Result<Option<OwnedFd>> {
    let abi = ABI::V6;
    let readable =
        policy.readable.iter().map(AsRef::as_ref).chain(SYSTEM.iter().map(Path::new)).chain([policy.executable]);
    let scratch = AccessFs::ReadFile
        | AccessFs::ReadDir
        | AccessFs::WriteFile
        | AccessFs::Truncate
        | AccessFs::MakeReg
        | AccessFs::MakeDir
        | AccessFs::RemoveFile
        | AccessFs::RemoveDir
        | AccessFs::Refer;
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(abi))?
        .scope(Scope::from_all(abi))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(abi)))?
        .add_rules(path_beneath_rules(["/dev/null"], AccessFs::ReadFile | AccessFs::WriteFile))?
        .add_rules(path_beneath_rules([policy.folder], scratch))?;
    Ok(ruleset.into())
}

pub fn usage(id: u32) -> Option<Usage> {
    let fields = status(Path::new(&format!("/proc/{id}")))?;
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let is_runnable = |fields: &[String]| fields.first().is_some_and(|state| state == "R" || state == "D");
    // The first thread sleeps while it waits for another, which may only be waiting for a core.
    let threads = || fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
    let any_runnable = || threads().filter_map(|thread| status(&thread.path())).any(|fields| is_runnable(&fields));
    let io = users::read_as_owner(Path::new(&format!("/proc/{id}/io"))).unwrap_or_default();
    let reads_input = |thread: fs::DirEntry| {
        let call = users::read_as_owner(&thread.path().join("syscall"));
        call.is_ok_and(|call| call.starts_with(&format!("{} 0x0 ", libc::SYS_read)))
    };
    // With the children that it has reaped.
    let ticks = (14..=17).map(field).sum::<Option<u64>>()?;
    let runnable = is_runnable(&fields) || any_runnable();
    Some(Usage {
        cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        runnable,
        is_reading: !runnable && threads().any(reads_input),
        resident_bytes: field(24)? * rustix::param::page_size() as u64,
        threads: field(20)?,
        written_bytes: io.lines().find_map(|line| line.strip_prefix("wchar: ")?.parse().ok()).unwrap_or(0),
    })
}

/// Lets a process grow by so many `bytes` or, with None, as far as the `limit` that it was started with.
pub fn leave_room(id: u32, bytes: Option<u64>, limit: u64) {
    let size = || status(Path::new(&format!("/proc/{id}")))?.get(23 - 3)?.parse::<u64>().ok();
    let wanted = bytes.and_then(|bytes| Some(size()? + bytes)).unwrap_or(limit).min(limit);
    if let Some(process) = Pid::from_raw(id.cast_signed()) {
        // If this fails, the process keeps the limit that it had.
        let _ = rustix::process::prlimit(
            Some(process),
            Resource::As,
            Rlimit { current: Some(wanted), maximum: Some(limit) },
        );
    }
}

/// The processes in the group that `leader` leads, orphans included.
pub fn group(leader: u32) -> impl Iterator<Item = u32> {
    let all = fs::read_dir("/proc").into_iter().flatten().flatten();
    let ids = all.filter_map(|entry| entry.file_name().to_str()?.parse::<libc::pid_t>().ok());
    // SAFETY: no memory is involved. The safe wrapper cannot give the group of a kernel thread, which is 0.
    ids.filter(move |id| unsafe { libc::getpgid(*id) }.cast_unsigned() == leader).map(i32::cast_unsigned)
}

/// The fields of proc_pid_stat(5), from the third: the name before them may hold anything.
fn status(task: &Path) -> Option<Vec<String>> {
    let stat = fs::read(task.join("stat")).ok()?;
    Some(String::from_utf8_lossy(&stat).rsplit_once(')')?.1.split_whitespace().map(String::from).collect())
}
