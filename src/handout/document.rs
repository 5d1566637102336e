//! A handout's file: the author's own words, and below them what is made from the rubric.

use std::sync::LazyLock;

use regex::Regex;

use crate::rubric::StaffFile;
use crate::text::{pattern, unix_lines};
use crate::types::digest;

static DIVIDER: LazyLock<Regex> = pattern!(r"(?m)^<!-- `mazegrade handout` writes .*?(?:starter (\w+) )?-->$");

#[derive(Default)]
pub struct Document {
    /// Without the title, which follows the rubric.
    own_words: String,
    /// The `stamp` of the starter code that was written with it.
    starter: Option<String>,
}

impl Document {
    pub fn parse(text: &str) -> Document {
        let text = unix_lines(text);
        let divider = DIVIDER.captures(&text);
        let around = divider.as_ref().map_or(text.len()..text.len(), |found| found.get_match().range());
        let above = text[..around.start].trim();
        let own_words = above.strip_prefix("# ").map_or(above, |rest| rest.split_once('\n').unwrap_or_default().1);
        let starter = divider.and_then(|found| Some(found.get(1)?.as_str().into()));
        Document { own_words: own_words.trim().into(), starter }
    }

    /// Whether these files are as they were written, so that writing them again loses nobody's work.
    pub fn wrote(&self, starter: &[StaffFile]) -> bool {
        starter.is_empty() || self.starter == Some(stamp(starter))
    }

    /// `starter` is the code that was made with it, if any was.
    pub fn text(&self, title: &str, made: &str, starter: Option<&[StaffFile]>) -> String {
        let stamp =
            starter.map(stamp).or(self.starter.clone()).map_or(String::new(), |stamp| format!(" starter {stamp}"));
        let divider =
            format!("<!-- `mazegrade handout` writes all below this line. Put your own words above it.{stamp} -->");
        joined(&[&format!("# {title}"), &self.own_words, &divider, made])
    }

    pub fn for_students(&self, title: &str, made: &str) -> String {
        joined(&[&format!("# {title}"), &self.own_words, made])
    }
}

fn joined(paragraphs: &[&str]) -> String {
    paragraphs.iter().map(|text| text.trim()).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n") + "\n"
}

fn stamp(starter: &[StaffFile]) -> String {
    let mut files: Vec<String> =
        starter.iter().map(|file| format!("{}\n{}", file.name, unix_lines(&file.text))).collect();
    files.sort();
    digest(files.iter().map(String::as_bytes))[..8].into()
}
