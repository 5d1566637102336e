//! Ctrl-C and requests to terminate, which end every run so that its processes and folders are cleared up.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn listen() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // SAFETY: ignoring a signal runs no code.
        #[cfg(unix)]
        let ignore_hangups = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
        #[cfg(unix)]
        let under_nohup = ignore_hangups() == libc::SIG_IGN;
        // Without the handler, the next run clears up instead.
        let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
        #[cfg(unix)]
        if under_nohup {
            ignore_hangups();
        }
    });
}

/// Fails once either has come.
pub fn check_interrupt() -> Result<()> {
    ensure!(!INTERRUPTED.load(Ordering::Relaxed), "interrupted");
    Ok(())
}
