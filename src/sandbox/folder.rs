//! The temporary folders that submissions run in.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::users;

const PREFIX: &str = "mazegrade-run-";
const LOCK: &str = "lock";
const LONG_AGO: SystemTime = SystemTime::UNIX_EPOCH;
/// What a run may add to the files that it was given.
const MOST_NEW_ENTRIES: usize = 500;
const UNGUESSABLE_LETTERS: usize = 16;

/// Holds one grader's scratch folders. Its lock shows other graders that it is still in use.
pub struct PrivateFolder {
    path: PathBuf,
    lock: Option<File>,
    has_spare_users: bool,
}

impl PrivateFolder {
    pub fn new() -> Result<PrivateFolder> {
        let temporary = std::env::temp_dir();
        let create = || -> io::Result<PrivateFolder> {
            remove_abandoned(&temporary);
            let path = tempfile::Builder::new().prefix(PREFIX).tempdir_in(std::path::absolute(&temporary)?)?.keep();
            let mut folder = PrivateFolder { path, lock: None, has_spare_users: false };
            make_private(&folder.path)?;
            // Named only once it is held, so that nobody takes a new folder for an abandoned one.
            let lock = folder.lock.insert(File::create(folder.path.join("new"))?);
            lock.lock()?;
            fs::rename(folder.path.join("new"), folder.path.join(LOCK))?;
            Ok(folder)
        };
        create().with_context(|| format!("cannot make a working folder in {}", temporary.display()))
    }

    /// A file of our own that no submission should be able to open.
    pub fn canary(&self) -> PathBuf {
        self.path.join(LOCK)
    }

    /// From now on each scratch folder belongs to a spare user, as whom its processes run.
    pub fn use_spare_users(&mut self) -> Result<()> {
        self.has_spare_users = true;
        // Others may pass through to a folder whose name they know, and cannot list the names.
        let open = set_mode(&self.canary(), 0o600).and_then(|()| set_mode(&self.path, 0o711));
        open.with_context(|| format!("cannot open {} to other users", self.path.display()))
    }

    pub fn scratch(&self) -> Result<Scratch> {
        let mut builder = tempfile::Builder::new();
        builder.prefix("w");
        if self.has_spare_users {
            builder.rand_bytes(UNGUESSABLE_LETTERS);
        }
        let made = builder.tempdir_in(&self.path);
        let path = made.with_context(|| format!("cannot make a folder in {}", self.path.display()))?.keep();
        let scratch = Scratch { path, written: Vec::new(), owner: self.has_spare_users.then(users::next) };
        scratch.hand_over(&scratch.path).with_context(|| format!("cannot give away {}", scratch.path.display()))?;
        Ok(scratch)
    }
}

impl Drop for PrivateFolder {
    fn drop(&mut self) {
        self.lock = None;
        let _ = empty(&self.path).and_then(|()| fs::remove_dir(&self.path));
    }
}

/// Clears up after graders that were killed outright.
fn remove_abandoned(temporary: &Path) {
    for entry in fs::read_dir(temporary).into_iter().flatten().flatten() {
        let ours = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.metadata().is_ok_and(|metadata| is_own_folder(&metadata));
        if ours && File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
            drop(PrivateFolder { path: entry.path(), lock: None, has_spare_users: false });
        }
    }
}

type Listing = Vec<(PathBuf, u64, Option<SystemTime>)>;

/// One worker's working folder. It holds one submission at a time.
pub struct Scratch {
    path: PathBuf,
    written: Listing,
    /// The spare user that it belongs to, if it is not our own.
    owner: Option<u32>,
}

impl Scratch {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Leaves exactly these files in the folder. A name that ends in `/` is an empty folder.
    pub fn write_files(&mut self, files: &[(&str, &[u8])]) -> io::Result<()> {
        empty(&self.path)?;
        self.add(files)?;
        self.written = self.list(usize::MAX).unwrap_or_default();
        // Dated long ago, the folder shows any entry that is added, however coarse the clock.
        File::open(&self.path).and_then(|folder| folder.set_modified(LONG_AGO)).ok();
        Ok(())
    }

    /// Writes files that count as new.
    pub fn add(&self, files: &[(&str, &[u8])]) -> io::Result<()> {
        for (name, bytes) in files {
            let path = self.path.join(name);
            if name.ends_with('/') {
                fs::create_dir_all(&path)?;
                self.hand_over(&path)?;
                continue;
            }
            if let Some(folder) = path.parent().filter(|folder| *folder != self.path) {
                fs::create_dir_all(folder)?;
            }
            // Dated long ago, a file shows that it was written again, however coarse the clock.
            let mut file = File::create(&path)?;
            file.write_all(bytes).and_then(|()| file.set_modified(LONG_AGO))?;
            self.hand_over(&path)?;
        }
        Ok(())
    }

    /// Gives the folder's owner a path that we made in it, and the folders on the way there.
    fn hand_over(&self, path: &Path) -> io::Result<()> {
        let Some(owner) = self.owner else { return Ok(()) };
        path.ancestors().take_while(|path| path.starts_with(&self.path)).try_for_each(|path| users::give(path, owner))
    }

    fn new_paths(&self) -> Vec<PathBuf> {
        let written: HashSet<_> = self.written.iter().collect();
        let listing = self.list(self.written.len() + MOST_NEW_ENTRIES).unwrap_or_default();
        let new = listing.into_iter().filter(|entry| !written.contains(entry)).map(|(path, ..)| path);
        new.filter(|path| path.symlink_metadata().is_ok_and(|found| found.is_file())).collect()
    }

    /// The name and the first `most_bytes` of each file that is not as it was written.
    pub fn new_files(&self, most_bytes: u64) -> impl Iterator<Item = (String, Vec<u8>)> {
        self.new_paths().into_iter().filter_map(move |path| {
            let mut bytes = Vec::new();
            File::open(&path).and_then(|file| file.take(most_bytes).read_to_end(&mut bytes)).ok()?;
            Some((path.strip_prefix(&self.path).ok()?.to_string_lossy().replace('\\', "/"), bytes))
        })
    }

    /// If a file cannot be removed, `is_unchanged` gives false afterwards.
    pub fn remove_new_files(&self) {
        self.new_paths().into_iter().for_each(|path| drop(fs::remove_file(path)));
    }

    /// Lets a file be run, if it is here.
    pub fn make_executable(&self, name: &str) -> io::Result<()> {
        let path = self.path.join(name);
        if path.exists() { set_mode(&path, 0o755) } else { Ok(()) }
    }

    /// What cannot be removed now goes with the private folder.
    pub fn remove(self) {
        let _ = fs::remove_dir_all(self.path);
    }

    pub fn is_unchanged(&self) -> bool {
        let is_same = |(path, size, modified): &(PathBuf, u64, Option<SystemTime>)| {
            path.symlink_metadata().is_ok_and(|metadata| {
                metadata.is_file() && metadata.len() == *size && metadata.modified().ok() == *modified
            })
        };
        // Asked after every run, so the usual answer is found without listing the folder.
        self.path.metadata().and_then(|metadata| metadata.modified()).is_ok_and(|modified| modified == LONG_AGO)
            && self.written.iter().all(is_same)
            || self.list(self.written.len() + 1).is_some_and(|now| now == self.written)
    }

    /// Whether the run has added more than `bytes`, too many files, or a folder that cannot be measured.
    pub fn outgrew(&self, bytes: u64) -> bool {
        let total = |listing: &Listing| listing.iter().map(|(_, size, _)| size).sum::<u64>();
        let most = self.written.len() + MOST_NEW_ENTRIES;
        self.list(most + 1).is_none_or(|now| now.len() > most || total(&now) > total(&self.written) + bytes)
    }

    fn list(&self, most: usize) -> Option<Listing> {
        let mut listing = Vec::new();
        for entry in WalkDir::new(&self.path).min_depth(1).into_iter().take(most) {
            match entry.and_then(|entry| Ok((entry.metadata()?, entry.into_path()))) {
                Ok((metadata, path)) => listing.push((path, metadata.len(), metadata.modified().ok())),
                Err(error) if error.io_error().is_some_and(|error| error.kind() == io::ErrorKind::NotFound) => {}
                Err(_) => return None,
            }
        }
        Some(listing)
    }
}

/// Removes everything inside, however deep or unreadable a submission made it.
fn empty(folder: &Path) -> io::Result<()> {
    let mut lifted = 0u64;
    loop {
        let entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
        let mut deeper = false;
        for entry in entries {
            if !entry.file_type()?.is_dir() {
                fs::remove_file(entry.path())?;
                continue;
            }
            make_private(&entry.path())?;
            for inner in fs::read_dir(entry.path())?.collect::<io::Result<Vec<_>>>()? {
                if !inner.file_type()?.is_dir() {
                    fs::remove_file(inner.path())?;
                    continue;
                }
                // Lifting subfolders to the top keeps every path short.
                while folder.join(lifted.to_string()).symlink_metadata().is_ok() {
                    lifted += 1;
                }
                make_private(&inner.path())?;
                fs::rename(inner.path(), folder.join(lifted.to_string()))?;
                deeper = true;
            }
            fs::remove_dir(entry.path())?;
        }
        if !deeper {
            return Ok(());
        }
    }
}

pub fn make_private(folder: &Path) -> io::Result<()> {
    set_mode(folder, 0o700)
}

#[cfg(unix)]
fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}

#[cfg(unix)]
fn is_own_folder(metadata: &fs::Metadata) -> bool {
    metadata.is_dir() && std::os::unix::fs::MetadataExt::uid(metadata) == rustix::process::geteuid().as_raw()
}

/// Each user has a temporary folder of their own.
#[cfg(windows)]
fn set_mode(_: &Path, _: u32) -> io::Result<()> {
    Ok(())
}

#[cfg(windows)]
fn is_own_folder(metadata: &fs::Metadata) -> bool {
    metadata.is_dir()
}
