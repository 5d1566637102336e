//! Spare users, as whom root can run submissions where Landlock is missing.
//!
//! Each working folder belongs to a user of its own, and a process runs as the owner of its folder. So a submission
//! cannot look into the process that runs the model solution or the staff's check.

use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};

/// Neither Debian nor systemd gives out these ids, and a container that has only 65,536 still has them.
const SPARE: Range<u32> = 60_600..61_100;

/// The id of a user, and of a group, that no other folder in use has.
pub fn next() -> u32 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    SPARE.start + TAKEN.fetch_add(1, Ordering::Relaxed) % (SPARE.end - SPARE.start)
}

/// Others may read it, since a program is built in one folder and run in another. They cannot find its folder's name.
#[cfg(unix)]
pub fn give(path: &Path, user: u32) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;

    let mode = if path.is_dir() { 0o755 } else { 0o644 };
    std::fs::set_permissions(path, std::fs::Permissions::from_mode(mode))?;
    std::os::unix::fs::chown(path, Some(user), Some(user))
}

#[cfg(windows)]
pub fn give(_: &Path, _: u32) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// The spare user to whom `path` belongs, if it belongs to one and we are root.
#[cfg(target_os = "linux")]
pub fn owner(path: &Path) -> Option<u32> {
    if !rustix::process::geteuid().is_root() {
        return None;
    }
    let user = std::os::unix::fs::MetadataExt::uid(&path.metadata().ok()?);
    SPARE.contains(&user).then_some(user)
}

/// A child calls this before exec. It allocates nothing and, unlike the C library's calls, touches no other thread.
#[cfg(target_os = "linux")]
pub fn change_to(user: u32) -> io::Result<()> {
    use rustix::thread::{Gid, Uid, set_thread_groups, set_thread_res_gid, set_thread_res_uid};
    let (group, user) = (Gid::from_raw(user), Uid::from_raw(user));
    set_thread_groups(&[])?;
    set_thread_res_gid(group, group, group)?;
    Ok(set_thread_res_uid(user, user, user)?)
}

/// Reads a file in /proc as its owner. In a container, root may lack the capability to inspect another user's process.
#[cfg(target_os = "linux")]
pub fn read_as_owner(path: &Path) -> io::Result<String> {
    let Some(user) = owner(path) else { return std::fs::read_to_string(path) };
    // SAFETY: no memory is involved, and the calls change only this thread. No safe wrapper has them.
    let open_files_as = |user: u32, group: u32| unsafe {
        libc::setfsgid(group);
        libc::setfsuid(user);
    };
    open_files_as(user, user);
    let text = std::fs::read_to_string(path);
    open_files_as(0, rustix::process::getegid().as_raw());
    text
}
