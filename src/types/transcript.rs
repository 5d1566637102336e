//! All that happened in one case, for the author of an assignment to read. It is never stored.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Transcript {
    /// Each thing that the code was given, after a heading such as "Standard input".
    pub given: Vec<(String, String)>,
    /// Commands that make the same run outside the grader.
    pub command: Option<String>,
    /// What it returned, printed and wrote, in the same form.
    pub came_back: Vec<(String, String)>,
    /// Such as "It crashed with KeyError".
    pub ending: Option<String>,
    /// What the grader took its answer to be.
    pub read_as: Option<String>,
    pub verdicts: Vec<CheckVerdict>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CheckVerdict {
    /// The criterion's `id`.
    pub check: String,
    /// From 0 to 1.
    pub share: f64,
    /// Why that is not 1.
    pub why: Option<String>,
}
