//! Why a decision was not saved.

pub enum Refusal {
    Invalid(anyhow::Error),
    /// What it was based on has changed meanwhile.
    Changed(String),
    /// Another marker has decided otherwise, and can be overruled.
    Disagrees {
        marker: String,
        why: String,
    },
    /// It may be sound, and can be tried again.
    Failed(anyhow::Error),
}

impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Refusal {
        Refusal::Invalid(error)
    }
}
