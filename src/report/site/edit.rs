//! A marker's edit, as a diff.

use askama::Template;

use crate::types::{Edited, Graded};

#[derive(Template)]
#[template(path = "edit.html", config = "src/report/templates/askama.toml")]
pub struct Edit<'a> {
    edited: Option<&'a Edited>,
}

impl<'a> Edit<'a> {
    pub fn of(graded: &'a Graded) -> Edit<'a> {
        Edit { edited: graded.edited.as_ref() }
    }
}
