//! The system calls that a submission may make. Any other fails with "Operation not permitted".

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

use crate::sandbox::Role;

type Rules = BTreeMap<i64, Vec<SeccompRule>>;

/// Landlock decides which paths these reach. It does not cover modes, owners, times or attributes, so those are absent.
#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_lseek, SYS_close, SYS_close_range,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_faccessat2, SYS_getdents64, SYS_readlinkat,
    SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_ftruncate, SYS_fsync, SYS_fdatasync,
    SYS_dup, SYS_dup3, SYS_pipe2, SYS_ppoll, SYS_pselect6, SYS_umask,
    SYS_munmap, SYS_mprotect, SYS_mremap, SYS_madvise, SYS_brk, SYS_futex,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_sigaltstack, SYS_restart_syscall,
    SYS_setitimer, SYS_getitimer, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_clock_gettime,
    SYS_gettimeofday, SYS_times, SYS_getrusage,
    SYS_getpid, SYS_gettid, SYS_getppid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_uname, SYS_sysinfo, SYS_getrandom, SYS_sched_yield, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq,
    SYS_exit, SYS_exit_group, SYS_execve,
];

/// Older spellings that newer architectures never had.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const ALLOWED_HERE: &[c_long] = &[
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_dup2,
    SYS_pipe, SYS_poll, SYS_select, SYS_alarm, SYS_pause, SYS_time, SYS_arch_prctl, SYS_getrlimit,
];
/// `renameat`, which the C library's `rename` calls on Arm, and which the libc crate does not name there.
#[cfg(target_arch = "aarch64")]
const ALLOWED_HERE: &[c_long] = &[38];
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
const ALLOWED_HERE: &[c_long] = &[];

/// What the warm interpreter needs and its children lose.
#[rustfmt::skip]
const FORKING: &[c_long] = &[
    SYS_wait4, SYS_recvmsg, SYS_getsockname, SYS_getsockopt, SYS_setpgid, SYS_prctl,
    #[cfg(target_arch = "x86_64")]
    SYS_fork,
];

/// What compilers and `make` need. With no `setpgid` or `setsid`, nothing that they start can leave their group.
#[rustfmt::skip]
const BUILDING: &[c_long] = &[
    SYS_wait4, SYS_waitid, SYS_setresuid, SYS_setresgid, SYS_getgroups, SYS_getpgid, SYS_fadvise64, SYS_fallocate,
    #[cfg(target_arch = "x86_64")]
    SYS_fork,
    #[cfg(target_arch = "x86_64")]
    SYS_vfork,
    #[cfg(target_arch = "x86_64")]
    SYS_getpgrp,
];
const NEW_SURROUNDINGS: c_int = CLONE_PARENT
    | CLONE_NEWNS
    | CLONE_NEWUSER
    | CLONE_NEWPID
    | CLONE_NEWNET
    | CLONE_NEWIPC
    | CLONE_NEWUTS
    | CLONE_NEWCGROUP;

/// Stands in a filter for the id of a process that is yet to be started. No real id is so large.
const OWN_ID: c_int = 0x5eed_1d00;

const DENIED: SeccompAction = SeccompAction::Errno(EPERM as u32);

/// The filters to load, in this order, before the process starts. A call must get past both.
pub fn filters(role: Role) -> Result<[BpfProgram; 2]> {
    let more = match role {
        Role::Interpreter { forks: true } => FORKING,
        Role::Builder => BUILDING,
        _ => &[],
    };
    let always = ALLOWED.iter().chain(ALLOWED_HERE).chain(more);
    let mut allowed: Rules = always.map(|&call| (call, Vec::new())).collect();
    let any_of =
        |argument, values: &[c_int]| values.iter().map(|&value| masked(argument, -1, value)).collect::<Result<_>>();
    // Before Landlock's third version, truncating through a read-only open went unchecked.
    let open = |flags| {
        Ok::<_, anyhow::Error>(vec![
            masked(flags, O_TRUNC, 0)?,
            masked(flags, O_ACCMODE, O_WRONLY)?,
            masked(flags, O_ACCMODE, O_RDWR)?,
        ])
    };
    allowed.extend([
        (SYS_openat, open(2)?),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, open(1)?),
        // F_SETOWN would send signals, and locks would hold up other programs.
        (SYS_fcntl, any_of(1, &[F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL])?),
        (
            SYS_ioctl,
            any_of(1, &[TCGETS, TIOCGWINSZ, FIOCLEX, FIONCLEX, FIONBIO, FIONREAD].map(|request| request as c_int))?,
        ),
        // Shared mappings write to files without being counted.
        (SYS_mmap, vec![masked(3, MAP_SHARED, 0)?]),
        (SYS_prlimit64, any_of(0, &[0])?),
        (SYS_sched_getaffinity, any_of(0, &[0])?),
        (
            SYS_clone,
            match role {
                Role::Interpreter { forks: true } => Vec::new(),
                Role::Builder => vec![masked(0, NEW_SURROUNDINGS, 0)?],
                _ => vec![masked(0, CLONE_THREAD, CLONE_THREAD)?],
            },
        ),
    ]);
    if !matches!(role, Role::Interpreter { .. }) {
        // `abort` signals the process's own thread.
        allowed.insert(SYS_tgkill, any_of(0, &[OWN_ID])?);
        // The C library asks it of a thread, by its id, to find that thread's stack.
        allowed.insert(SYS_sched_getaffinity, Vec::new());
    }
    if matches!(role, Role::Jvm | Role::Builder) {
        // The JVM maps its libraries so, and some linkers their output.
        allowed.insert(SYS_mmap, Vec::new());
    }
    if role == Role::Jvm {
        // Before it reads a file, `java.nio` makes a pair of sockets that are joined to nothing else.
        allowed.insert(SYS_socketpair, any_of(1, &[SOCK_STREAM])?);
    }
    // clone3 hides its flags from seccomp. Told that it does not exist, the C library uses clone. A filter gives only
    // one kind of refusal, so the first filter says that, and the second must not say anything else.
    allowed.insert(SYS_clone3, Vec::new());
    let unknown = Rules::from([(SYS_clone3, Vec::new())]);
    Ok([
        compile(unknown, SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32))?,
        compile(allowed, DENIED, SeccompAction::Allow)?,
    ])
}

/// Puts the process's id in its filter. It allocates nothing, so it is safe between fork and exec.
pub fn name_process(filter: &mut BpfProgram, id: u32) {
    filter.iter_mut().filter(|op| op.k == OWN_ID.cast_unsigned()).for_each(|op| op.k = id);
}

/// The filter that each child of a warm interpreter adds, as the bytes of a `sock_filter` array.
pub fn child_filter() -> Result<Vec<u8>> {
    let mut denied: Rules = FORKING.iter().chain(&[SYS_execve]).map(|&call| (call, Vec::new())).collect();
    denied.insert(SYS_clone, vec![masked(0, CLONE_THREAD, 0)?]);
    let program = compile(denied, SeccompAction::Allow, DENIED)?;
    Ok(program
        .iter()
        .flat_map(|op| [&op.code.to_ne_bytes()[..], &[op.jt, op.jf], &op.k.to_ne_bytes()].concat())
        .collect())
}

fn masked(argument: u8, mask: c_int, value: c_int) -> Result<SeccompRule> {
    let test = SeccompCmpOp::MaskedEq(u64::from(mask as u32));
    Ok(SeccompRule::new(vec![SeccompCondition::new(
        argument,
        SeccompCmpArgLen::Dword,
        test,
        u64::from(value as u32),
    )?])?)
}

fn compile(rules: Rules, otherwise: SeccompAction, on_match: SeccompAction) -> Result<BpfProgram> {
    let architecture = std::env::consts::ARCH;
    let target = architecture.try_into().map_err(|_| anyhow!("no seccomp filter is written for {architecture}"))?;
    Ok(SeccompFilter::new(rules, otherwise, on_match, target)?.try_into()?)
}
