//! Lists a tar archive. A compressed one can only be read from its start, so it is unpacked whole, within a budget.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek};

use anyhow::{Context, Result, bail, ensure};
use tar::EntryType;
use tempfile::SpooledTempFile;

use super::form::form_of;
use super::limits::{self, Budget};
use super::member::{CUT_SHORT, Member, SIGNATURE_BYTES, Source};

/// A tar archive is made of blocks of this size, and ends with an empty one.
const BLOCK_BYTES: u64 = 512;

#[derive(Clone, Copy)]
pub enum Compression {
    None,
    Gzip,
    Bzip2,
    Xz,
}

impl Compression {
    /// By a file's first bytes. Nothing if it is neither a tar archive nor a compressed file.
    pub fn of(signature: &[u8]) -> Option<Compression> {
        match infer::get(signature)?.extension() {
            "tar" => Some(Compression::None),
            "gz" => Some(Compression::Gzip),
            "bz2" => Some(Compression::Bzip2),
            "xz" => Some(Compression::Xz),
            _ => None,
        }
    }

    pub fn decoder(self, source: Box<dyn Source>) -> Box<dyn Read> {
        match self {
            Compression::None => Box::new(source),
            Compression::Gzip => Box::new(flate2::read::MultiGzDecoder::new(source)),
            Compression::Bzip2 => Box::new(bzip2::read::MultiBzDecoder::new(source)),
            Compression::Xz => Box::new(lzma_rust2::XzReader::new(source, true)),
        }
    }
}

pub struct Tarball {
    /// A student's always stays in memory. A large class's goes to a temporary file that has no name.
    pub bytes: SpooledTempFile,
    pub members: Vec<Member>,
}

impl Tarball {
    /// A compressed file that is no tar archive, such as `maze.py.gz`, has one member.
    pub fn open(stream: impl Read, name: &str, budget: &mut Budget) -> Result<Tarball> {
        let mut bytes = SpooledTempFile::new(limits::UNPACKED_BYTES as usize);
        let copied = io::copy(&mut stream.take(budget.left()), &mut bytes);
        // Work that fails is paid for too, or many damaged archives could each use the whole budget.
        let length = bytes.stream_position()?;
        budget.spend(length)?;
        ensure!(budget.left() > 0, budget.overspent());
        match copied {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => bail!(CUT_SHORT),
            copied => copied.context("it could not be unpacked")?,
        };

        let mut signature = Vec::new();
        bytes.rewind()?;
        bytes.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut signature)?;
        bytes.rewind()?;
        let members = if infer::archive::is_tar(&signature) {
            members(&mut bytes, length)?
        } else {
            vec![Member { path: form_of(name).0.into(), position: 0, size: length, is_special: false }]
        };
        Ok(Tarball { bytes, members })
    }
}

fn members(bytes: &mut SpooledTempFile, length: u64) -> Result<Vec<Member>> {
    // A file that was added to the archive again replaces its earlier copy.
    let mut by_path = BTreeMap::new();
    for entry in tar::Archive::new(bytes).entries_with_seek()? {
        let entry = entry.context("it is damaged")?;
        let kind = entry.header().entry_type();
        let (position, size) = (entry.raw_file_position(), entry.size());
        let is_file = kind.is_file() || kind.is_contiguous();
        let stored_bytes = if is_file { size.div_ceil(BLOCK_BYTES).saturating_mul(BLOCK_BYTES) } else { 0 };
        ensure!(position.saturating_add(stored_bytes) < length, CUT_SHORT);
        let mut path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        match kind {
            EntryType::XGlobalHeader => continue,
            EntryType::Directory => path.push('/'),
            _ => {}
        }
        by_path.insert(path.clone(), Member { path, position, size, is_special: !is_file });
    }
    Ok(by_path.into_values().collect())
}
