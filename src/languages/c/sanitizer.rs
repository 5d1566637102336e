//! Finds a leak, or the line of a crash, from a run of the program built with the sanitizers.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::diagnostics::line_in;
use crate::runtime::crash::OUT_OF_STACK;
use crate::runtime::job::{Job, Ran};
use crate::runtime::toolchain::{BuildDir, CrashReader, EXECUTABLE, Sources};
use crate::runtime::{Line, MemoryUse, Termination};
use crate::sandbox::Role;
use crate::text::pattern;

/// Only the checks whose failure can be a crash's cause: an overflow in a hash, say, is not one.
pub const FLAGS: &[&str] =
    &["-fsanitize=address,bounds,null,integer-divide-by-zero,return", "-fno-sanitize-recover=all", "-O0"];
/// So that `leaks.c` knows whether `main` returned.
pub const WRAPS_EXIT: &[&str] = if cfg!(target_os = "linux") { &["-Wl,--wrap=exit"] } else { &[] };
/// Names are looked up afterwards, since clang's sanitizers would start another process for that.
pub const OPTIONS: [(&str, &str); 2] = [
    (
        "ASAN_OPTIONS",
        "symbolize=0:detect_leaks=0:handle_abort=1:handle_sigill=1:verify_asan_link_order=0:color=never:\
         detect_stack_use_after_return=0",
    ),
    ("UBSAN_OPTIONS", "symbolize=0:color=never"),
];
const MOST_FRAMES: usize = 24;

static UNDEFINED: LazyLock<Regex> = pattern!(r"(?m)([^\s:][^:\n]*):(\d+):\d+: runtime error: (.*)");
static REPORT: LazyLock<Regex> = pattern!(r"ERROR: AddressSanitizer: (?:attempting )?([\w-]+)");
static FRAME: LazyLock<Regex> = pattern!(r"(?m)^ +#\d+ 0x[0-9a-f]+ +\((.*)\+(0x[0-9a-f]+)\)");
static LOST: LazyLock<Regex> = pattern!(r"\n\[lost (\d+) bytes in ([1-9]\d*) blocks\]\n");
static PLACE: LazyLock<Regex> = pattern!(r"(?m)^(.*):(\d+)");
static INDEX: LazyLock<Regex> = pattern!(r"^index (-?\d+) out of bounds");

/// What each kind of report means. `{}` is "reads" or "writes".
const FAULTS: [(&str, &str); 13] = [
    ("heap-buffer-overflow", "{} outside the memory that it allocated"),
    ("stack-buffer-overflow", "{} outside a local array"),
    ("stack-buffer-underflow", "{} outside a local array"),
    ("dynamic-stack-buffer-overflow", "{} outside a local array"),
    ("global-buffer-overflow", "{} outside a global array"),
    ("heap-use-after-free", "{} memory that it has freed"),
    ("stack-use-after-scope", "{} a variable that no longer exists"),
    ("double-free", "frees the same memory twice"),
    ("free", "frees memory that it did not allocate"),
    ("alloc-dealloc-mismatch", "frees memory in a way that does not match how it was allocated"),
    ("new-delete-type-mismatch", "deletes an object as a type that it is not"),
    ("stack-overflow", OUT_OF_STACK),
    ("SEGV", "follows a pointer that leads nowhere"),
];

/// Turns addresses into lines. Without binutils, only the faults that name their own line have one.
pub struct Symbolizer(Option<PathBuf>);

impl Symbolizer {
    pub fn find() -> Symbolizer {
        Symbolizer(["addr2line", "llvm-addr2line"].into_iter().find_map(|name| which::which(name).ok()))
    }

    /// The lines of the report's first stack, innermost first.
    fn lines(&self, report: &str, folder: &Path, sources: Sources, build_dir: &mut BuildDir) -> Result<Vec<Line>> {
        let Some(tool) = &self.0 else { return Ok(Vec::new()) };
        let stack = report.split("\n\n").next().unwrap_or_default();
        let frames = FRAME.captures_iter(stack).filter(|frame| frame[1].ends_with(EXECUTABLE)).take(MOST_FRAMES);
        let addresses: Vec<String> = frames.map(|frame| frame[2].to_string()).collect();
        let program = folder.join(EXECUTABLE);
        let job = Job::new(Role::Builder, tool.clone(), vec![program.clone()]).with(["-e".into(), program]);
        let Ok(ran) = build_dir.run(&job.with(addresses))? else { return Ok(Vec::new()) };
        Ok(PLACE.captures_iter(&ran.output).filter_map(|at| line_in(&sources.work.files, "", &at[1], &at[2])).collect())
    }
}

pub fn ran_out_of_stack(ending: &Termination) -> bool {
    matches!(ending, Termination::Raised { message, .. } if message.ends_with(OUT_OF_STACK))
}

fn undefined(said: &str) -> Option<String> {
    let known = [
        ("null pointer", "follows a null pointer"),
        ("division by zero", "divides by zero"),
        ("without returning a value", "ends a function without returning its value"),
    ];
    let index = INDEX.captures(said).map(|found| format!("uses index {}, which is outside its array", &found[1]));
    index.or(known.iter().find(|(words, _)| said.contains(words)).map(|(_, meaning)| meaning.to_string()))
}

impl CrashReader for Symbolizer {
    fn read(&self, ran: &Ran, folder: &Path, sources: Sources, build_dir: &mut BuildDir) -> Result<MemoryUse> {
        let is_own = |at: &Line| !sources.work.is_staff(&at.file);
        if let Some(found) = UNDEFINED.captures(&ran.errors) {
            let at = line_in(&sources.work.files, "", &found[1], &found[2]).filter(is_own);
            return Ok(MemoryUse::Fault { what: undefined(&found[3]).unwrap_or_default(), at });
        } else if let Some(found) = REPORT.captures(&ran.errors) {
            let report = &ran.errors[found.get_match().start()..];
            let verb = if report.lines().take(3).any(|line| line.contains("WRITE")) { "writes" } else { "reads" };
            let fault = FAULTS.iter().find(|(kind, _)| *kind == &found[1]);
            let mut lines = self.lines(report, folder, sources, build_dir)?.into_iter().filter(is_own);
            // The stack runs out at any line of the function. The call that repeats is the one to show.
            let repeated = (&found[1] == "stack-overflow").then(|| lines.clone().nth(2)).flatten();
            let what = fault.map_or(String::new(), |(_, words)| words.replace("{}", verb));
            return Ok(MemoryUse::Fault { what, at: repeated.or(lines.next()) });
        }
        let Some(lost) = LOST.captures(&ran.errors) else { return Ok(MemoryUse::Sound) };
        // A block that no line of the student's led to is the staff's, or the library's.
        for stack in ran.errors[lost.get_match().end()..].split("allocated by thread").skip(1) {
            if let Some(at) = self.lines(stack, folder, sources, build_dir)?.into_iter().find(is_own) {
                let number = |group: usize| lost[group].parse().unwrap_or(u64::MAX);
                return Ok(MemoryUse::Leak { bytes: number(1), blocks: number(2), at });
            }
        }
        Ok(MemoryUse::Sound)
    }
}
