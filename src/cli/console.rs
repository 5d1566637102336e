//! Standard output and standard error, either of which may be a CI service's log.

use std::io::{self, Write};

use anstream::adapter::strip_str;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::report::plain;
use crate::text::log;

pub fn show(text: &str) -> io::Result<()> {
    anstream::stdout().write_all(defused(text).as_bytes())
}

pub fn warn(text: &str) {
    tell(&format!("warning: {text}"));
}

/// Standard error may be closed, and that is no reason to stop.
pub fn tell(text: &str) {
    let _ = writeln!(anstream::stderr(), "{}", log::text(&plain(text)));
}

/// A bar that is shown only on a terminal, and is cleared when it is dropped.
pub fn progress(doing: &str, count: usize) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template(&format!("{doing} {{bar:30}} {{pos}}/{{len}}, {{eta}} left"))?;
    let bar = ProgressBar::new(count as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.tick();
    Ok(bar)
}

/// For a wait whose length is not known. It shows only at a terminal, and goes when it is dropped.
pub fn waiting(doing: &'static str) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_message(doing).with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(std::time::Duration::from_millis(200));
    spinner
}

/// A log gets no colours, so a command is looked for without them. A line that holds one loses its own.
pub fn defused(text: &str) -> String {
    let line = |line: &str| {
        let bare = strip_str(line).to_string();
        Some(log::text(&bare)).filter(|safe| *safe != bare).unwrap_or_else(|| line.into())
    };
    text.split_inclusive('\n').map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_hide_no_command() {
        assert_eq!(defused("\x1b[1mok\x1b[0m\n \x1b[1m:\x1b[0m:error::x\n"), "\x1b[1mok\x1b[0m\n : :error::x\n");
    }
}
