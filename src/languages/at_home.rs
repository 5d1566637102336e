//! The commands with which a student makes one of the grader's runs on their own machine.

use crate::runtime::{Invocation, MAZE_FILE, Request, Work};

/// The name, less its extension, of the small program that calls a student's function.
pub const TRY_IT: &str = "try_it";
const TYPED_FILE: &str = "try_it.txt";

pub struct AtHome<'a> {
    pub request: &'a Request,
    pub work: &'a Work,
    /// The rubric's, for the compiler.
    pub flags: &'a [String],
    pub prelude: &'a str,
    /// The file that a whole program writes its answer to.
    pub answer_file: Option<&'a str>,
    /// Whether top-level statements failed and were passed over, so that importing the file would fail.
    pub has_failing_statements: bool,
    /// Whether the mistake may be a fault in memory, which an ordinary build need not show twice.
    pub checks_memory: bool,
}

/// Lines for a POSIX shell. Names and texts stay text, whatever they hold.
#[derive(Default)]
pub struct Commands(String);

impl AtHome<'_> {
    /// None if only the grader can make this run.
    pub fn commands(&self) -> Option<String> {
        let (mut commands, launch) = (Commands::default(), self.request.launch());
        for (name, text) in launch.iter().flat_map(|launch| &launch.files) {
            commands.write_exactly(name, text)?;
        }
        if let (Some(maze), Invocation::Call { .. } | Invocation::Script { .. }) =
            (&self.request.environment.maze_file, &self.request.invocation)
        {
            commands.write_exactly(MAZE_FILE, maze)?;
        }
        let mut words = self.request.language().prepare_at_home(self, &mut commands)?;
        words.extend(launch.iter().flat_map(|launch| launch.arguments.clone()));
        let typed = match launch {
            Some(launch) => launch.input.clone(),
            None if self.mentions("input(") => self.request.environment.sizes.join("\n") + "\n",
            None => String::new(),
        };
        commands.run_with(&words, &typed)?;
        self.answer_file.iter().try_for_each(|file| commands.run(&["cat".into(), as_word(file)]))?;
        Some(commands.0)
    }

    pub fn text_of(&self, path: &str) -> Option<&str> {
        Some(self.work.file(path)?.source()?.1)
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.work.files.iter().filter_map(|file| file.script()).any(|text| text.contains(word))
    }
}

impl Commands {
    pub fn run(&mut self, words: &[String]) -> Option<()> {
        self.run_with(words, "")
    }

    /// The copy has `opening` at the start of its first line.
    pub fn copy(&mut self, opening: &str, from: &str, to: &str) -> Option<()> {
        let quoted = |word: &str| shlex::try_quote(word).ok().map(String::from);
        self.0 += &format!("printf %s {} | cat - {} > {}\n", quoted(opening)?, quoted(&as_word(from))?, quoted(to)?);
        Some(())
    }

    /// `second` is for a machine on which `first` fails.
    pub fn run_either(&mut self, first: &[String], second: &[String]) -> Option<()> {
        self.0 += &format!("{} || ", shlex::try_join(first.iter().map(String::as_str)).ok()?);
        self.run(second)
    }

    pub fn write(&mut self, name: &str, text: &str) -> Option<()> {
        self.0 += &format!("cat > {}{}", shlex::try_quote(name).ok()?, here_document(text));
        Some(())
    }

    /// A program's mistake may show only where its input has no final newline, or goes on to answer its pauses.
    fn write_exactly(&mut self, name: &str, text: &str) -> Option<()> {
        let (body, newlines) = without_final_newlines(text);
        self.write(name, body)?;
        let name = shlex::try_quote(&as_word(name)).ok()?.into_owned();
        match newlines {
            0 => self.0 += &format!("printf %s \"$(cat {name})\" > {name}\n"),
            1 => {}
            _ => self.0 += &format!("yes '' | head -n {} >> {name}\n", newlines - 1),
        }
        Some(())
    }

    fn run_with(&mut self, words: &[String], typed: &str) -> Option<()> {
        let input = match without_final_newlines(typed) {
            ("", 0) => "\n".into(),
            (body, 1) => here_document(body),
            _ => {
                self.write_exactly(TYPED_FILE, typed)?;
                format!(" < {TYPED_FILE}\n")
            }
        };
        self.0 += &(shlex::try_join(words.iter().map(String::as_str)).ok()? + &input);
        Some(())
    }
}

/// Also gives how many there were.
fn without_final_newlines(text: &str) -> (&str, usize) {
    let body = text.trim_end_matches('\n');
    (body, text.len() - body.len())
}

fn here_document(text: &str) -> String {
    let mut end = String::from("END");
    while text.lines().any(|line| line == end) {
        end.push('_');
    }
    format!(" <<'{end}'\n{}\n{end}\n", text.strip_suffix('\n').unwrap_or(text))
}

/// A path as one of a command's words, which no program takes for an option.
pub fn as_word(path: &str) -> String {
    if path.starts_with(['-', '@']) { format!("./{path}") } else { path.into() }
}

pub fn words(line: &str) -> Vec<String> {
    line.split(' ').map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_students_names_and_text_are_never_commands() {
        let mut commands = Commands::default();
        commands.write("a b", "END\n$(date)\n").unwrap();
        commands.run(&["cc".into(), as_word("-o;x.c")]).unwrap();
        assert_eq!(commands.0, "cat > 'a b' <<'END_'\nEND\n$(date)\nEND_\ncc './-o;x.c'\n");
    }

    #[cfg(unix)]
    #[test]
    fn files_and_typed_input_have_the_very_bytes_that_the_grader_gave() {
        for text in ["", "\n", "*X\n**", "*X\n**\n", "\n$a '%s'\\n\n\n", &format!("3 3{}", "\n".repeat(5000))] {
            let (folder, mut commands) = (tempfile::tempdir().unwrap(), Commands::default());
            commands.write_exactly("-a maze", text).unwrap();
            commands.run_with(&["cat".into(), "./-a maze".into(), "-".into()], text).unwrap();
            let shell = std::process::Command::new("sh").args(["-c", &commands.0]).current_dir(&folder).output();
            assert_eq!(String::from_utf8(shell.unwrap().stdout).unwrap(), text.repeat(2), "{}", commands.0);
        }
    }
}
