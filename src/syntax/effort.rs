//! Runs the parser within an allowance of work. It is counted and not timed, so a text is always read the same way.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use tree_sitter::{ParseOptions, ParseState, Parser};

use super::grammar::Grammar;
use super::meter;
use crate::model::Language;

pub const MOST_BYTES: usize = 2 << 20;
/// Python's scanner overruns its own buffer at 384 levels of indentation. Python itself stops at 100.
const MOST_INDENTS: usize = 300;
/// The parser is fed this much at a time, so that reading the same text again and again is counted.
const MOUTHFUL: usize = 1024;
/// Work is counted in bytes allocated, since recovering from an error copies the parser's stack. The rest is weighed
/// to match.
const WORK_OF_MOUTHFUL: u64 = 16 << 10;
const WORK_OF_HUNDRED_STEPS: u64 = 64 << 10;
const ALLOWED_AT_ONCE: u64 = 64 << 20;
const ALLOWED_FOR_A_BYTE: u64 = 4 << 10;
/// Tree-sitter frees an ambiguous stack by recursion. Only what is touched takes memory.
const STACK_FOR_A_BYTE: usize = 256;
const LEAST_STACK: usize = 256 << 10;
const USUAL_BYTES: usize = 32 << 10;

/// What is left to spend on one file.
pub struct Effort {
    language: Language,
    left: u64,
}

impl Effort {
    pub fn new(language: Language, text: &str) -> Effort {
        Effort { language, left: ALLOWED_AT_ONCE + ALLOWED_FOR_A_BYTE * text.len() as u64 }
    }

    /// Parses a piece of the file, on a thread that `meter` can stop. Nothing, once the allowance is spent.
    pub fn parse(&mut self, piece: &str) -> Option<tree_sitter::Tree> {
        let is_usual = piece.len() <= USUAL_BYTES;
        let reader = KEPT.take().filter(|_| is_usual).or_else(|| Reader::start(piece.len().max(USUAL_BYTES)))?;
        reader.pieces.send((self.language, piece.to_owned(), self.left)).ok()?;
        let (tree, left) = reader.trees.recv().ok()??;
        KEPT.set(is_usual.then_some(reader));
        self.left = left;
        Some(tree)
    }
}

thread_local! {
    /// Starting a thread takes nearly as long as parsing a usual program.
    static KEPT: Cell<Option<Reader>> = const { Cell::new(None) };
}

/// A thread that parses until this is dropped. Once it has given no tree, it may have been stopped for good.
struct Reader {
    pieces: Sender<(Language, String, u64)>,
    trees: Receiver<Option<(tree_sitter::Tree, u64)>>,
}

impl Reader {
    fn start(most_bytes: usize) -> Option<Reader> {
        let ((pieces, asked), (sender, trees)) = (mpsc::channel::<(_, String, _)>(), mpsc::channel());
        let work = move || {
            let stopped = sender.clone();
            meter::watch(move || _ = stopped.send(None));
            for (language, piece, allowance) in asked {
                _ = sender.send(parse(language, piece.as_bytes(), allowance));
            }
        };
        thread::Builder::new().stack_size(LEAST_STACK + STACK_FOR_A_BYTE * most_bytes).spawn(work).ok()?;
        Some(Reader { pieces, trees })
    }
}

/// With the allowance that is then left.
fn parse(language: Language, text: &[u8], allowance: u64) -> Option<(tree_sitter::Tree, u64)> {
    let mut parser = Parser::new();
    parser.set_language(&Grammar::of(language).parser).expect("the grammars are built for this tree-sitter");
    let left = Cell::new(allowance);
    let spend = |work: u64| {
        left.set(left.get().saturating_sub(work + meter::end_step()));
        left.get() > 0
    };
    // Python's scanner reads all the comments below a comment, within one step.
    let mut read = |at: usize, _| {
        let rest =
            text.get(at..).filter(|_| spend(WORK_OF_MOUTHFUL) || language != Language::Python).unwrap_or_default();
        &rest[..rest.len().min(MOUTHFUL)]
    };
    let mut progress =
        |_: &ParseState| if spend(WORK_OF_HUNDRED_STEPS) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let tree = parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut progress)));
    // Before the tree is sent, since the meter may not stop a thread whose blocks another can see.
    drop(parser);
    tree.filter(|_| spend(0)).map(|tree| (tree, left.get()))
}

/// Whether the parser must not even begin on it.
pub fn is_out_of_bounds(language: Language, text: &str) -> bool {
    text.len() > MOST_BYTES || (language == Language::Python && widths_of_space(text) > MOST_INDENTS)
}

/// How many different widths of white space there are, measured as Python's scanner measures indentation.
fn widths_of_space(text: &str) -> usize {
    let mut widths = BTreeSet::new();
    let (mut width, mut is_continued) = (0, false);
    for byte in text.bytes() {
        match byte {
            b' ' => width += 1,
            b'\t' => width += 8,
            b'\\' => {}
            b'\r' | b'\n' if is_continued => {}
            _ if width > 1 => _ = widths.insert(std::mem::take(&mut width)),
            _ => width = 0,
        }
        is_continued = byte == b'\\' || (is_continued && byte == b'\r');
    }
    widths.len()
}
