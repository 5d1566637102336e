//! A zip or a tar archive as a list of members, each of which can be read alone.

use std::cell::{OnceCell, RefCell};
use std::io::{Read, Seek, SeekFrom};

use anyhow::{Context, Result, bail, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_JP, Encoding, GBK, IBM866};
use zip::ZipArchive;

use super::form::{Form, form_of};
use super::limits::{self, Budget};
use super::member::{CUT_SHORT, Member, SIGNATURE_BYTES, Source};
use super::tarball::{self, Tarball};

/// How a zip starts. Its list of entries comes last.
const ZIP_START: &[u8] = b"PK\x03\x04";

/// Whose archive it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Class,
    Student,
}

pub struct Archive {
    contents: RefCell<Contents>,
    /// The first member whose bytes proved not to be what was packed.
    pub damaged: OnceCell<String>,
}

enum Contents {
    Zip(ZipArchive<Box<dyn Source>>),
    Tar(Box<dyn Source>),
}

impl Archive {
    /// The file's first bytes decide its format, since archives are often misnamed.
    pub fn open(
        mut source: Box<dyn Source>,
        name: &str,
        owner: Owner,
        budget: &mut Budget,
    ) -> Result<(Archive, Vec<Member>)> {
        let most_entries = if owner == Owner::Class { usize::MAX } else { limits::ENTRIES };
        let mut signature = Vec::new();
        source.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut signature)?;
        source.rewind()?;
        let (contents, members) = match tarball::Compression::of(&signature) {
            Some(compression) => {
                let Tarball { bytes, members } = Tarball::open(compression.decoder(source), name, budget)?;
                (Contents::Tar(Box::new(bytes)), members)
            }
            None if form_of(name).1 == Form::Tar && !signature.starts_with(ZIP_START) => {
                bail!("it is damaged, or is not a tar archive")
            }
            None => {
                let zip = open_zip(source, &signature)?;
                let members = zip_members(&zip, owner)?;
                (Contents::Zip(zip), members)
            }
        };
        ensure!(members.len() <= most_entries, "it has more than the limit of {most_entries} entries");
        Ok((Archive { contents: RefCell::new(contents), damaged: OnceCell::new() }, members))
    }

    /// Gives at most one byte more than the member claims to have.
    pub fn read(&self, member: &Member) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match &mut *self.contents.borrow_mut() {
            Contents::Zip(zip) => {
                let mut entry = zip.by_index(member.position as usize)?;
                let read = entry.by_ref().take(member.size + 1).read_to_end(&mut bytes);
                read.inspect_err(|_| {
                    self.damaged.get_or_init(|| String::from_utf8_lossy(entry.name_raw()).into());
                })?;
            }
            Contents::Tar(tar) => {
                tar.seek(SeekFrom::Start(member.position))?;
                tar.take(member.size).read_to_end(&mut bytes)?;
            }
        }
        Ok(bytes)
    }
}

fn open_zip(source: Box<dyn Source>, signature: &[u8]) -> Result<ZipArchive<Box<dyn Source>>> {
    let starts_well = signature.starts_with(ZIP_START);
    // In a zip that lost its end, the only list of entries to be found is that of a zip inside it.
    let zip = ZipArchive::new(source).ok().filter(|zip| !starts_well || zip.offset() == 0);
    zip.context(if starts_well { CUT_SHORT } else { "it is damaged, or is not a zip" })
}

fn zip_members(zip: &ZipArchive<Box<dyn Source>>, owner: Owner) -> Result<Vec<Member>> {
    // One student's few names are too little text to tell an encoding by.
    let encoding = if owner == Owner::Class { code_page(zip)? } else { None };
    let mut members = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index)?;
        // Many tools write UTF-8 names without setting the flag that says so.
        let path = match (str::from_utf8(entry.name_raw()), encoding) {
            (Ok(name), _) => name.into(),
            (Err(_), Some(encoding)) => encoding.decode_without_bom_handling(entry.name_raw()).0.into_owned(),
            (Err(_), None) => entry.name()?.into_owned(),
        };
        members.push(Member { path, position: index as u64, size: entry.size(), is_special: entry.is_symlink() });
    }
    Ok(members)
}

/// Windows writes names in its own code page, and does not say which. Nothing means the zip format's default, a
/// Western code page that the detector does not know.
fn code_page(zip: &ZipArchive<Box<dyn Source>>) -> Result<Option<&'static Encoding>> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index)?;
        if str::from_utf8(entry.name_raw()).is_err() {
            detector.feed(&[entry.name_raw(), b"\n"].concat(), false);
        }
    }
    detector.feed(&[], true);
    let encoding = detector.guess(None, Utf8Detection::Deny);
    if encoding == EUC_JP {
        // Windows never uses this one, and short Chinese names are mistaken for it.
        return Ok(Some(GBK));
    }
    Ok((encoding == IBM866 || !encoding.is_single_byte()).then_some(encoding))
}
