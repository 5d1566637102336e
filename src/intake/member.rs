//! What zips and tar archives have in common.

use std::io::{Read, Seek};

pub trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

/// Enough of a file's first bytes to tell what it is.
pub const SIGNATURE_BYTES: u64 = 512;

pub const CUT_SHORT: &str = "it is damaged: its end is missing, as when a download or an upload is cut short";

#[derive(Clone)]
pub struct Member {
    /// A folder's ends in a slash.
    pub path: String,
    /// Its index in a zip, or the offset of its bytes in a tar archive.
    pub position: u64,
    /// The size that it claims to have.
    pub size: u64,
    /// Whether it is a link, a pipe or a device.
    pub is_special: bool,
}
