//! Takes out of a student's work and its report whatever is known to name them.

use crate::languages;
use crate::syntax::highlight;
use crate::types::{Case, Graded, Source};

const HIDDEN: &str = "▒▒▒";
/// A shorter word is an initial, or too likely to be something else.
const SHORTEST_WORD: usize = 3;

pub struct Anonymiser {
    /// In lower case, without accents.
    words: Vec<String>,
    /// Each file's path, and what it is called instead.
    files: Vec<(String, String)>,
}

fn plain(word: &str) -> String {
    deunicode::deunicode(word).to_lowercase().replace(' ', "")
}

fn is_gap(character: char) -> bool {
    !character.is_alphanumeric() && character != '_'
}

fn is_telling(word: &str) -> bool {
    word.len() >= SHORTEST_WORD || word.contains(char::is_numeric) && word.contains(char::is_alphabetic)
}

impl Anonymiser {
    pub fn of(graded: &Graded, sources: &[Source]) -> Anonymiser {
        let student = &graded.student;
        let mailbox = student.email.iter().filter_map(|email| email.split('@').next());
        let known = student.name.iter().chain(student.ids.values()).chain([&graded.id]).map(String::as_str);
        let known: Vec<&str> = known.chain(mailbox).collect();
        let joined = known.iter().flat_map(|text| text.split_whitespace()).map(|word| word.replace(is_gap, ""));
        let words = known.iter().flat_map(|text| text.split(is_gap)).map(String::from).chain(joined);
        let rename = |(source, number): (&Source, usize)| {
            let extension = source.path.rsplit('.').next().unwrap_or_default();
            (source.path.clone(), format!("file-{number}.{extension}"))
        };
        Anonymiser {
            words: words.map(|word| plain(&word)).filter(|word| is_telling(word)).collect(),
            files: sources.iter().zip(1..).map(rename).collect(),
        }
    }

    pub fn text(&self, text: &str) -> String {
        let renamed = self.files.iter().fold(text.to_string(), |text, (path, name)| text.replace(path, name));
        let hide = |piece: &str| {
            let word = piece.trim_end_matches(is_gap);
            let plain = plain(word);
            let is_theirs = self.words.iter().any(|own| *own == plain || plain.split('_').any(|step| step == own));
            format!("{}{}", if is_theirs { HIDDEN } else { word }, &piece[word.len()..])
        };
        renamed.split_inclusive(is_gap).map(hide).collect()
    }

    pub fn file(&self, path: &str) -> String {
        self.files.iter().find(|(own, _)| own == path).map_or_else(|| self.text(path), |(_, name)| name.clone())
    }

    /// Only comments and strings are touched: a student may be called Max or Walker.
    fn source(&self, source: &Source) -> String {
        let Some(language) = languages::of(&source.path) else { return self.text(&source.text) };
        let mut text = String::new();
        for line in highlight(language.grammar(), &source.text) {
            for span in line {
                text += &if span.is_prose() { self.text(span.text) } else { span.text.into() };
            }
            text.push('\n');
        }
        text.truncate(text.len().saturating_sub((!source.text.ends_with('\n')).into()));
        text
    }

    pub fn hide_sources(&self, sources: &mut [Source]) {
        sources
            .iter_mut()
            .for_each(|source| (source.text, source.path) = (self.source(source), self.file(&source.path)));
    }

    fn hide_case(&self, case: &mut Case) {
        let lines = case.picture.iter_mut().flat_map(|picture| &mut picture.lines);
        lines.for_each(|lines| lines.file = self.file(&lines.file));
        let texts = case.actual.iter_mut().chain(&mut case.diff).chain(&mut case.ending);
        texts.chain(case.losses.iter_mut().map(|loss| &mut loss.got)).for_each(|text| *text = self.text(text));
    }

    pub fn apply(&self, graded: &mut Graded) {
        self.hide_sources(&mut graded.sources);
        let mut texts: Vec<&mut String> = graded.review.iter_mut().chain(&mut graded.notes).collect();
        texts.extend(graded.sources.iter_mut().flat_map(|source| &mut source.prose).map(|cell| &mut cell.markdown));
        for comment in &mut graded.comments {
            comment.at.iter_mut().for_each(|at| at.file = self.file(&at.file));
            texts.push(&mut comment.text);
        }
        if let Some(fix) = &mut graded.fix {
            fix.file = self.file(&fix.file);
            texts.extend(fix.after.iter_mut().chain([&mut fix.before]));
        }
        for hunk in graded.edited.iter_mut().flat_map(|edited| &mut edited.hunks) {
            hunk.file = self.file(&hunk.file);
            texts.extend(hunk.before.iter_mut().chain(&mut hunk.after));
        }
        for finding in &mut graded.findings {
            finding.smallest.iter_mut().for_each(|case| self.hide_case(case));
            texts.extend(finding.reproduce.iter_mut().map(|reproduce| &mut reproduce.command));
            if let Some(at) = &mut finding.location {
                at.file = self.file(&at.file);
                texts.push(&mut at.text);
            }
            texts.extend(finding.got.iter_mut().chain(&mut finding.read_from).chain([&mut finding.message]));
        }
        graded.parts.iter_mut().flat_map(|part| &mut part.cases).for_each(|case| self.hide_case(case));
        texts.into_iter().for_each(|text| *text = self.text(text));
        graded.student = Default::default();
    }
}
