//! Starts a process without copying the grader's memory, which would take longer than a small program runs.

use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::process::Command;
use std::{io, mem, ptr};

use crate::sandbox::unix::checked;

const STACK_BYTES: usize = 256 << 10;

/// All that the child uses. It shares our memory until it execs, while this thread is suspended.
struct Plan<'a> {
    executable: CString,
    arguments: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    folder: CString,
    streams: [BorrowedFd<'a>; 3],
    prepare: &'a mut dyn FnMut() -> io::Result<()>,
    error: c_int,
}

/// Runs `command`, with only the environment that it states, and gives the process's id.
///
/// `streams` become its standard three. `prepare` runs in the child, so it must allocate nothing.
pub fn start<'a>(
    command: &Command,
    name: &OsStr,
    streams: [BorrowedFd<'a>; 3],
    prepare: &'a mut dyn FnMut() -> io::Result<()>,
) -> io::Result<u32> {
    let text = |text: &OsStr| CString::new(text.as_bytes());
    let arguments = [name].into_iter().chain(command.get_args()).map(text).collect::<Result<Vec<_>, _>>()?;
    let setting = |(name, value): (&OsStr, Option<&OsStr>)| Some(text(&[name, value?].join(OsStr::new("="))));
    let environment = command.get_envs().filter_map(setting).collect::<Result<Vec<_>, _>>()?;
    let pointers = |texts: &[CString]| texts.iter().map(|text| text.as_ptr()).chain([ptr::null()]).collect();
    let mut plan = Plan {
        executable: text(command.get_program())?,
        arguments: pointers(&arguments),
        environment: pointers(&environment),
        folder: text(command.get_current_dir().map_or(OsStr::new("."), |folder| folder.as_os_str()))?,
        streams,
        prepare,
        error: 0,
    };
    let mut stack: Vec<u128> = Vec::with_capacity(STACK_BYTES / size_of::<u128>());
    // SAFETY: the plan, its strings and the stack outlive the call, which returns only once the child has stopped
    // using them. Signals are blocked meanwhile, so that none of our handlers runs in the child.
    let id = unsafe {
        let (mut all, mut before) = (mem::zeroed(), mem::zeroed());
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &all, &mut before);
        let top = stack.as_mut_ptr().add(stack.capacity()).cast();
        let id = libc::clone(child, top, libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD, (&raw mut plan).cast());
        let started = checked(id);
        libc::pthread_sigmask(libc::SIG_SETMASK, &before, ptr::null_mut());
        started?;
        if plan.error != 0 {
            libc::waitpid(id, ptr::null_mut(), 0);
            return Err(io::Error::from_raw_os_error(plan.error));
        }
        id
    };
    Ok(id.cast_unsigned())
}

extern "C" fn child(plan: *mut c_void) -> c_int {
    // SAFETY: `start` passes its plan, which nothing else touches now. The rest are system calls on live values.
    unsafe {
        let plan = &mut *plan.cast::<Plan>();
        let mut run = || -> io::Result<()> {
            for signal in 1..libc::SIGRTMIN() {
                libc::signal(signal, libc::SIG_DFL);
            }
            for (stream, standard) in plan.streams.iter().zip(0..) {
                checked(libc::dup2(stream.as_raw_fd(), standard))?;
            }
            checked(libc::chdir(plan.folder.as_ptr()))?;
            (plan.prepare)()?;
            libc::sigprocmask(libc::SIG_SETMASK, &mem::zeroed(), ptr::null_mut());
            checked(libc::execve(plan.executable.as_ptr(), plan.arguments.as_ptr(), plan.environment.as_ptr()))
        };
        plan.error = run().err().and_then(|error| error.raw_os_error()).unwrap_or(libc::EINVAL);
        libc::_exit(127)
    }
}
