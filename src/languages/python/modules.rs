//! The harness's modules, which are built into the program.

use std::collections::BTreeMap;
use std::io::{self, Read};

macro_rules! modules {
    ($($name:literal,)*) => {
        [$((concat!("_mazegrade.", $name), include_str!(concat!("harness/", $name, ".py")))),*]
    };
}

#[rustfmt::skip]
const USUAL: &[(&str, &str)] = &modules!(
    "calling", "console", "endings", "imports", "keyboard", "locate", "lost", "probe", "progress", "rehearsal",
    "repair", "rewrite", "run", "serve", "source", "squares", "staff", "steps", "environment", "values", "watch",
);
#[rustfmt::skip]
const RARE: &[(&str, &str)] = &modules!(
    "colours", "event_loop", "inert", "maze_file", "python_2", "stand_ins", "suite", "trial", "turtles", "typed",
    "window", "work",
);

/// Those that few programs need, which each of them compiles for itself.
pub fn sources() -> BTreeMap<&'static str, &'static str> {
    RARE.iter().copied().chain([("_mazegrade", "")]).collect()
}

/// The rest, as `describe.py` takes them. It compiles them once for every interpreter that is started.
pub fn to_compile() -> String {
    USUAL.iter().flat_map(|(name, source)| [*name, source]).collect::<Vec<_>>().join("\0")
}

/// What `describe.py` made of them.
pub fn read_compiled(mut from: impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    from.read_exact(&mut length)?;
    let mut compiled = vec![0; u32::from_le_bytes(length) as usize];
    from.read_exact(&mut compiled).map(|()| compiled)
}
