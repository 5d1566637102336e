//! Compilers that a machine may lack.

use std::io::Write;

/// Whether `tool` is on PATH. If it is not, says what is left out, or fails where nothing may be.
pub fn has(tool: &str, left_out: &str) -> bool {
    let is_found = which::which(tool).is_ok();
    assert!(is_found || std::env::var_os("MAZEGRADE_TEST_EVERYTHING").is_none(), "{tool} is needed for {left_out}");
    if !is_found {
        // Written directly, since the test runner hides what a passing test prints.
        std::io::stderr().write_all(format!("\nLeft out, as there is no {tool}: {left_out}\n").as_bytes()).unwrap();
    }
    is_found
}
