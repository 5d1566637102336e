//! Compilers and libraries that a machine may lack.

use std::io::Write;

/// Whether `tool` is on PATH. If it is not, says what is left out, or fails where nothing may be.
pub fn has(tool: &str, left_out: &str) -> bool {
    note(which::which(tool).is_ok(), tool, left_out)
}

/// The same for a package of Python's.
#[allow(dead_code, reason = "each test program has its own copy of this module")]
pub fn has_module(module: &str, left_out: &str) -> bool {
    let imported = std::process::Command::new("python3").args(["-c", &format!("import {module}")]).output();
    note(imported.is_ok_and(|output| output.status.success()), module, left_out)
}

/// The same for a library's file.
#[allow(dead_code, reason = "each test program has its own copy of this module")]
pub fn has_file(path: &str, left_out: &str) -> bool {
    note(std::path::Path::new(path).exists(), path, left_out)
}

fn note(is_found: bool, tool: &str, left_out: &str) -> bool {
    assert!(is_found || std::env::var_os("MAZEGRADE_TEST_EVERYTHING").is_none(), "{tool} is needed for {left_out}");
    if !is_found {
        // Written directly, since the test runner hides what a passing test prints.
        std::io::stderr().write_all(format!("\nLeft out, as there is no {tool}: {left_out}\n").as_bytes()).unwrap();
    }
    is_found
}
