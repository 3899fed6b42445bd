//! Files that appear whole or not at all, and locks between processes.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

/// A browser has no files. Saying so at compile time leaves the code for them out of its module.
pub(crate) const HAS_FILES: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// How the name of a file ends while it is being written.
pub(crate) const PARTIAL: &str = ".partial";

/// What stands between the name of the file to replace and some random characters. It keeps a user's own
/// files from being taken for ours.
const MARK: &str = ".taquin-";

/// A temporary file beside `path`, to be renamed to it once it is whole. It has the permissions of the
/// file that it replaces, or else the usual ones, where `tempfile` would give it to its owner alone.
/// Its writer holds a lock on it, which tells it from one that a killed process has left.
pub(crate) fn partial_file(path: &Path) -> io::Result<NamedTempFile> {
    let prefix = prefix_of_partials(path);
    let file = tempfile::Builder::new()
        .prefix(&prefix)
        .suffix(PARTIAL)
        .make_in(path.with_file_name(""), |path| File::create_new(path))?;
    // Some file systems have neither locks nor permissions.
    let _ = file.as_file().try_lock();
    if let Ok(old) = path.metadata() {
        let _ = file.as_file().set_permissions(old.permissions());
    }
    Ok(file)
}

/// Writes a file that takes the place of any at `path` only once it is whole and on the disk. A link
/// stays a link.
#[doc(hidden)] // For the command's pictures.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let path = &path.canonicalize().unwrap_or_else(|_| path.into());
    delete_abandoned_partials(path);
    let partial = partial_file(path)?;
    let mut out = BufWriter::new(partial.as_file());
    write(&mut out)?;
    out.into_inner()?.sync_all()?;
    partial.persist(path)?;
    // Not every system can do this, and without it a power cut only brings back the old file.
    let _ = File::open(path.with_file_name(".")).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Deletes what killed writers of a file have left beside it.
fn delete_abandoned_partials(path: &Path) {
    let prefix = prefix_of_partials(path);
    for entry in path.with_file_name(".").read_dir().into_iter().flatten().flatten() {
        let other = entry.file_name().to_string_lossy().into_owned();
        if other.starts_with(&prefix) && other.ends_with(PARTIAL) {
            delete_if_abandoned(&entry.path());
        }
    }
}

fn prefix_of_partials(path: &Path) -> String {
    format!("{}{MARK}", path.file_name().unwrap_or_default().display())
}

/// Deletes a partial file or the file of a [`FileLock`], unless a live process holds it.
pub(crate) fn delete_if_abandoned(path: &Path) {
    if path.is_file() {
        // Dropping the lock deletes the file before it lets go, so nobody can take it in between.
        drop(FileLock::try_take(path));
    }
}

/// Windows locks no handle that only appends, and NFS none that only reads. Another user's file can
/// only be read, which serves everywhere else.
fn open_for_locking(path: &Path) -> io::Result<File> {
    match File::options().read(true).write(true).create(true).truncate(false).open(path) {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => File::open(path),
        opened => opened,
    }
}

/// An exclusive lock between processes. Its file exists while it is held, or after its holder was killed.
pub(crate) struct FileLock {
    path: PathBuf,
    file: File,
}

impl FileLock {
    /// Returns `None` while another holds the lock, and an error where none can be had.
    pub(crate) fn try_take(path: &Path) -> io::Result<Option<Self>> {
        loop {
            let file = open_for_locking(path)?;
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => return Ok(None),
                locked => locked?,
            }
            // The last holder may have deleted the file between our opening and our locking it.
            match Handle::from_path(path) {
                Ok(now) if now == Handle::from_file(file.try_clone()?)? => {
                    return Ok(Some(Self { path: path.into(), file }));
                }
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        // Closing is not enough, as a forked child may hold the file open too.
        let _ = self.file.unlock();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_has_one_holder_and_only_what_nobody_holds_is_deleted() {
        let folder = tempfile::TempDir::new().unwrap();
        let [path, left] = ["lock", "left"].map(|name| folder.path().join(name));
        let (lock, partial) = (FileLock::try_take(&path).unwrap(), partial_file(&left).unwrap());
        assert!(lock.is_some() && FileLock::try_take(&path).unwrap().is_none());
        fs::write(&left, "").unwrap();
        let paths = [&path, partial.path(), &left];
        paths.into_iter().for_each(delete_if_abandoned);
        assert_eq!(paths.map(Path::exists), [true, true, false]);

        drop(lock);
        assert!(!path.exists() && FileLock::try_take(&path).unwrap().is_some());
    }

    #[test]
    fn replacing_a_file_deletes_only_what_its_killed_writers_left() {
        let folder = tempfile::TempDir::new().unwrap();
        let names = ["a", "a.taquin-Ab12Cd.partial", "a.backup.partial", "a.taquin-lock"];
        let paths = names.map(|name| folder.path().join(name));
        paths.iter().for_each(|path| fs::write(path, "old").unwrap());
        replace_file(&paths[0], |out| write!(out, "new")).unwrap();
        assert_eq!(fs::read_to_string(&paths[0]).unwrap(), "new");
        assert_eq!(paths.map(|path| path.exists()), [true, false, true, true]);
    }
}
