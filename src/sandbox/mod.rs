//! Starts a process under limits and confinement, and measures and ends it. One file a system.

mod folder;
mod piped;
#[cfg(unix)]
mod unix;
mod users;

#[cfg(target_os = "linux")]
#[path = "linux/mod.rs"]
mod system;
#[cfg(target_os = "macos")]
#[path = "macos.rs"]
mod system;
#[cfg(windows)]
#[path = "windows.rs"]
mod system;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub use folder::{PrivateFolder, Scratch, make_private};
pub use piped::Piped;
pub use system::{ADVICE, MECHANISMS, Process, SYSTEM, TOOLS, command};
#[cfg(target_os = "linux")]
pub use system::{child_filter, leave_room, usage};
#[cfg(target_os = "linux")]
pub use unix::kill_group;
#[cfg(unix)]
pub use unix::survive_file_size_limit;

/// More threads than this is an attack on the machine, not a maze solver.
pub const MOST_THREADS: u64 = 64;

/// What a process may reach. Windows cannot confine files, so some fields go unread there.
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub struct Policy<'a> {
    pub executable: &'a Path,
    pub readable: &'a [PathBuf],
    /// The working folder, and the only place that may be written.
    pub folder: &'a Path,
    pub memory_bytes: u64,
    pub file_bytes: u64,
    /// More than one submission can use.
    pub cpu_seconds: u64,
    /// When false, only the limits apply.
    pub confine: bool,
    pub role: Role,
    /// Whether the limits are those on a compiler, and not on a program.
    pub is_build: bool,
    /// Objects hash by address, so the order of a set of them repeats only if addresses do.
    pub fixes_addresses: bool,
}

/// Whether a file could not be run, whatever its mode.
#[cfg(target_os = "linux")]
pub fn is_on_noexec_disk(path: &Path) -> bool {
    rustix::fs::statvfs(path).is_ok_and(|disk| disk.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC))
}

#[cfg(not(target_os = "linux"))]
pub fn is_on_noexec_disk(_: &Path) -> bool {
    false
}

/// This shell's `ulimit -v`, in kilobytes, if it has one that the system enforces.
#[cfg(target_os = "linux")]
pub fn address_limit() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::As).current.map(|bytes| bytes >> 10)
}

#[cfg(not(target_os = "linux"))]
pub fn address_limit() -> Option<u64> {
    None
}

/// What a process is, which decides what it needs besides its files.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// A warm interpreter forks; each child then takes on `child_filter` and cannot.
    Interpreter {
        forks: bool,
    },
    Native,
    /// Built with the sanitizers, which reserve terabytes. Its memory is watched, since it cannot be limited.
    Sanitized,
    /// It reserves far more than it uses, so only what it may write to is limited.
    Jvm,
    /// A compiler or a build command: the one role that may start processes, all in its own group.
    Builder,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Running or waiting for a core, as opposed to waiting for something that may never come.
    pub runnable: bool,
    pub threads: u64,
    pub written_bytes: u64,
    pub resident_bytes: u64,
    /// Whether it is waiting for its standard input, where the system tells.
    pub is_reading: bool,
}

impl Usage {
    /// Two processes as one.
    #[cfg(unix)]
    fn with(self, other: Usage) -> Usage {
        Usage {
            cpu: self.cpu + other.cpu,
            runnable: self.runnable || other.runnable,
            threads: self.threads + other.threads,
            written_bytes: self.written_bytes + other.written_bytes,
            resident_bytes: self.resident_bytes + other.resident_bytes,
            is_reading: self.is_reading || other.is_reading,
        }
    }
}
