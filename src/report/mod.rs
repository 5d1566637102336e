//! One file a format. Each reads the results alone, so saved results can be drawn again.

pub mod ci;
mod diff;
mod evidence;
mod grades;
mod layer;
pub mod site;
pub mod summary;
pub mod svg;
pub mod terminal;
pub mod text;
pub mod words;

pub use crate::text::{plain, who};
