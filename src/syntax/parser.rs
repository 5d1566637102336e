//! Runs tree-sitter in a child process, within an allowance of work.
//!
//! Some texts make it take time or memory by the square of their length, and it cannot always be cancelled. A process can
//! be. The work is counted and not timed, so a text is always read the same way.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::ops::ControlFlow;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use tree_sitter::{ParseOptions, ParseState, Parser};

use super::meter;

/// The one argument with which this program serves as a parser.
pub const COMMAND: &str = "--serve-as-parser";
/// The parser is fed this much at a time, so that reading the same text again and again is counted.
const CHUNK_BYTES: usize = 1024;
/// Work is counted in bytes allocated, since recovering from an error copies the parser's stack. The rest is weighed
/// to match.
const WORK_OF_CHUNK: u64 = 16 << 10;
const WORK_OF_HUNDRED_STEPS: u64 = 64 << 10;
const ALLOWED_AT_ONCE: u64 = 64 << 20;
const ALLOWED_FOR_A_BYTE: u64 = 4 << 10;
const READY: &str = "ready\n";

static IDLE: Mutex<Vec<ParserProcess>> = Mutex::new(Vec::new());

/// A node of tree-sitter's tree. They come in the order of the text, the root first.
pub struct RawNode {
    pub kind: u16,
    /// 0 if its parent has no name for it.
    pub field: u16,
    pub start: usize,
    pub end: usize,
    pub row: usize,
    pub depth: usize,
    /// Whether it is a syntax error, or holds one that none of its children does.
    pub is_fault: bool,
}

/// The work that may be spent on a whole file.
pub fn allowance_for(text: &str) -> u64 {
    ALLOWED_AT_ONCE + ALLOWED_FOR_A_BYTE * text.len() as u64
}

/// Parses with the grammar of this name, and takes the work from `allowance`. None once that is spent.
pub fn parse(grammar: &str, text: &str, allowance: &mut u64) -> Option<Vec<RawNode>> {
    let idle = || IDLE.lock().unwrap_or_else(PoisonError::into_inner);
    let mut ask = |mut process: ParserProcess| {
        let nodes = process.ask(grammar, text, allowance).ok()?;
        idle().push(process);
        Some(nodes)
    };
    let used = idle().pop();
    // An idle process may have been killed meanwhile. So we blame the text only if a new process fails on it too.
    used.and_then(&mut ask).or_else(|| ask(ParserProcess::start().expect("this program can start itself")))
}

struct ParserProcess {
    child: Child,
    replies: BufReader<std::process::ChildStdout>,
}

impl ParserProcess {
    fn start() -> io::Result<ParserProcess> {
        // Linux's own name for the program still holds after an upgrade has replaced the file.
        let program = if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
        let arguments: &[&str] = if cfg!(test) { &["--ignored", "--quiet", "serve_as_parser"] } else { &[COMMAND] };
        let mut command = Command::new(program);
        let mut child =
            command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut replies = BufReader::new(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        replies
            .by_ref()
            .lines()
            .map_while(Result::ok)
            .find(|line| line == READY.trim())
            .ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(ParserProcess { child, replies })
    }

    fn ask(&mut self, grammar: &str, text: &str, allowance: &mut u64) -> io::Result<Vec<RawNode>> {
        let request = serde_json::to_string(&(grammar, text, *allowance))? + "\n";
        self.child.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_all(request.as_bytes())?;
        let [left, count] = read_numbers(&mut self.replies)?;
        let read_node = |_| {
            let [kind, field, start, end, row, depth, is_fault] =
                read_numbers(&mut self.replies)?.map(|number| number as usize);
            Ok(RawNode { kind: kind as u16, field: field as u16, start, end, row, depth, is_fault: is_fault == 1 })
        };
        let nodes = (0..count).map(read_node).collect::<io::Result<_>>()?;
        *allowance = left;
        Ok(nodes)
    }
}

impl Drop for ParserProcess {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn read_numbers<const N: usize>(from: &mut impl Read) -> io::Result<[u64; N]> {
    let mut bytes = [[0; 8]; N];
    from.read_exact(bytes.as_flattened_mut())?;
    Ok(bytes.map(u64::from_le_bytes))
}

/// The child's side. It answers until its input ends, or until a text takes too much work.
pub fn serve(grammar_named: impl Fn(&str) -> Option<tree_sitter::Language>) -> Option<()> {
    meter::install();
    let mut out = io::stdout().lock();
    out.write_all(READY.as_bytes()).ok()?;
    for line in io::stdin().lines() {
        let (grammar, text, allowance): (String, String, u64) = serde_json::from_str(&line.ok()?).ok()?;
        let (tree, left) = parse_within(&grammar_named(&grammar)?, text.as_bytes(), allowance)?;
        let nodes = flattened(&tree);
        let numbers =
            [left, nodes.len() as u64].into_iter().chain(nodes.into_iter().flatten().map(|number| number as u64));
        out.write_all(&numbers.flat_map(u64::to_le_bytes).collect::<Vec<u8>>()).and_then(|()| out.flush()).ok()?;
    }
    Some(())
}

/// Also gives the allowance that is left.
fn parse_within(grammar: &tree_sitter::Language, text: &[u8], allowance: u64) -> Option<(tree_sitter::Tree, u64)> {
    let mut parser = Parser::new();
    parser.set_language(grammar).ok()?;
    let left = Cell::new(allowance);
    let spend = |work: u64| {
        left.set(left.get().saturating_sub(work + meter::end_step()));
        left.get() > 0
    };
    // A scanner may read far ahead within one step, and only the end of the text stops it.
    let mut read = |at: usize, _| {
        let rest = if spend(WORK_OF_CHUNK) { text.get(at..).unwrap_or_default() } else { &[] };
        &rest[..rest.len().min(CHUNK_BYTES)]
    };
    let mut progress =
        |_: &ParseState| if spend(WORK_OF_HUNDRED_STEPS) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let tree =
        parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut progress)))?;
    spend(0).then(|| (tree, left.get()))
}

/// The fields of each `RawNode`.
fn flattened(tree: &tree_sitter::Tree) -> Vec<[usize; 7]> {
    let (mut nodes, mut cursor, mut depth) = (Vec::new(), tree.walk(), 0);
    loop {
        let node = cursor.node();
        // A missing piece may be one that the grammar hides.
        let is_fault =
            node.is_error() || node.has_error() && !node.children(&mut node.walk()).any(|child| child.has_error());
        let (kind, field) = (node.kind_id().into(), cursor.field_id().map_or(0, |id| id.get().into()));
        nodes.push([
            kind,
            field,
            node.start_byte(),
            node.end_byte(),
            node.start_position().row,
            depth,
            is_fault.into(),
        ]);
        if cursor.goto_first_child() {
            depth += 1;
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return nodes;
            }
            depth -= 1;
        }
    }
}
