//! macOS: a `sandbox-exec` profile. The system has no working limit on memory.

use std::ffi::OsString;
use std::mem::MaybeUninit;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;

pub use super::unix::Process;
use super::{Policy, Role, Usage};

pub const MECHANISMS: &str = "sandbox-exec and resource limits";

/// What to do when a protection is missing.
pub const ADVICE: &str =
    "macOS cannot limit memory, so save your other work first. For a whole sandbox, grade on Linux.";

/// Where the dynamic loader finds the interpreter's libraries.
pub const SYSTEM: &[&str] = &[
    "/usr/lib",
    "/System/Library",
    "/System/Volumes/Preboot",
    "/private/var/db/dyld",
    "/opt/homebrew/Cellar",
    "/usr/local/Cellar",
    "/Library/Frameworks/Python.framework",
];

/// Where a compiler finds the system's headers, its linker and a shell.
pub const TOOLS: &[&str] = &[
    "/bin",
    "/usr/bin",
    "/usr/local/include",
    "/Library/Developer",
    "/Applications/Xcode.app",
    "/private/var/select",
    "/private/var/db/xcode_select_link",
];

/// A compiler starts its own parts, and the linker marks what it makes as a program.
const BUILDING: &str = "(allow process-fork)\n(allow file-write-mode (subpath (param \"FOLDER\")))\n";

const PROFILE: &str = r#"(version 1)
(deny default)
(allow sysctl-read file-read-metadata)
(allow signal (target self))
(allow file-read* (literal "/") (literal "/dev/urandom"))
(allow file-read* file-write-data (literal "/dev/null"))
(allow file-read* file-write-data file-write-create file-write-unlink (subpath (param "FOLDER")))
(deny file-write-create (vnode-type SYMLINK FIFO))
(allow process-exec)
"#;

pub fn command(policy: &Policy) -> Result<Command> {
    let mut command = Command::new(if policy.confine { Path::new("/usr/bin/sandbox-exec") } else { policy.executable });
    if policy.confine {
        // Paths travel as parameters, so none needs quoting in the profile.
        let mut define = |name: &str, path: &Path| {
            let mut definition = OsString::from(format!("{name}="));
            definition.push(path.canonicalize().unwrap_or_else(|_| path.into()));
            command.arg("-D").arg(definition);
        };
        define("FOLDER", policy.folder);
        let mut profile = [PROFILE, if policy.role == Role::Builder { BUILDING } else { "" }].concat();
        let readable = policy.readable.iter().map(AsRef::as_ref).chain(SYSTEM.iter().map(Path::new));
        for (number, path) in readable.chain([policy.executable]).enumerate() {
            define(&format!("READ{number}"), path);
            profile += &format!("(allow file-read* (subpath (param \"READ{number}\")))\n");
        }
        command.arg("-p").arg(profile).arg(policy.executable);
    }
    // SAFETY: between fork and exec the closure makes system calls only, and allocates nothing.
    unsafe { command.pre_exec(super::unix::limiter(policy)?) };
    Ok(command)
}

#[repr(C)]
struct Timebase {
    numerator: u32,
    denominator: u32,
}

unsafe extern "C" {
    fn mach_timebase_info(info: *mut Timebase) -> libc::c_int;
}

pub fn usage(id: u32) -> Option<Usage> {
    let mut info = MaybeUninit::<libc::proc_taskinfo>::uninit();
    let size = size_of::<libc::proc_taskinfo>() as libc::c_int;
    let mut timebase = Timebase { numerator: 1, denominator: 1 };
    // SAFETY: both calls write only to the structures given, and `info` is read only once it is filled.
    let info = unsafe {
        mach_timebase_info(&mut timebase);
        let filled = libc::proc_pidinfo(id.try_into().ok()?, libc::PROC_PIDTASKINFO, 0, info.as_mut_ptr().cast(), size);
        (filled == size).then(|| info.assume_init())?
    };
    let ticks = info.pti_total_user + info.pti_total_system;
    Some(Usage {
        cpu: Duration::from_nanos(ticks * u64::from(timebase.numerator) / u64::from(timebase.denominator)),
        runnable: info.pti_numrunning > 0,
        threads: info.pti_threadnum.try_into().ok()?,
        resident_bytes: info.pti_resident_size,
        ..Usage::default()
    })
}

/// The processes in the group that `leader` leads.
pub fn group(leader: u32) -> impl Iterator<Item = u32> {
    let mut ids = [0u32; 2 * super::MOST_THREADS as usize];
    // SAFETY: the call writes at most the size given.
    unsafe { libc::proc_listpgrppids(leader.cast_signed(), ids.as_mut_ptr().cast(), size_of_val(&ids) as libc::c_int) };
    ids.into_iter().filter(|id| *id != 0)
}
