//! Keeps pattern databases between runs in a cache folder, with a file for each catalog.

mod eviction;
mod file;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

pub(crate) use file::LoadError;
pub use file::TableError;

use crate::board::{Layout, Metric, Size};
use crate::limits::Claim;
use crate::pdb::catalog::{Catalog, tiers};
use crate::pdb::set::{PdbPool, PdbSet};
use crate::pdb::workers::Workers;
use crate::platform::{FileLock, PARTIAL, delete_if_abandoned, partial_file};

/// How often a process looks whether another has finished building the tables that both need.
const LOCK_RETRY: Duration = Duration::from_millis(10);

/// What the lock on building a table adds to that table's name.
const BUILDING_LOCK: &str = ".reserved.partial";

/// A folder of stored tables. It need not exist, and may hold other files. Tables that a solver builds
/// by itself take at most 1.25 GB there, and the least recently used make way.
///
/// Tables are only a cache: any of them may be deleted at any time, and none is trusted until its
/// checksum has been compared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cache {
    folder: PathBuf,
}

/// A stored set of tables.
#[derive(Clone, Debug)]
pub struct TableFile {
    catalog: Catalog,
    path: PathBuf,
    bytes: u64,
}

impl Cache {
    /// The cache in a folder of your choice.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The folder that `TAQUIN_CACHE_DIR` names, or else `taquin` in the user's cache folder.
    pub fn standard() -> Option<Self> {
        let chosen = std::env::var_os("TAQUIN_CACHE_DIR").filter(|folder| !folder.is_empty());
        let usual = || Some(choose_native_strategy().ok()?.cache_dir().join("taquin"));
        chosen.map(PathBuf::from).or_else(usual).map(Self::at)
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The stored tables, in order of name.
    pub fn list(&self) -> io::Result<Vec<TableFile>> {
        let mut files = Vec::new();
        for (name, path) in self.entries()? {
            if let (Some(catalog), Ok(metadata)) = (catalog_named(&name), path.symlink_metadata())
                && !metadata.is_dir()
            {
                files.push(TableFile { catalog, path, bytes: metadata.len() });
            }
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(files)
    }

    /// Deletes the stored tables, and nothing else. Returns what they were.
    pub fn clear(&self) -> io::Result<Vec<TableFile>> {
        self.delete_abandoned_files();
        let files = self.list()?;
        for file in &files {
            eviction::set_unasked(&file.path, false);
            match fs::remove_file(&file.path) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
        Ok(files)
    }

    fn entries(&self) -> io::Result<Vec<(String, PathBuf)>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let named =
            |entry: fs::DirEntry| (entry.file_name().to_string_lossy().into(), entry.path());
        entries.map(|entry| entry.map(named)).collect()
    }

    pub(crate) fn path(&self, catalog: &Catalog) -> PathBuf {
        self.folder.join(file_name(catalog))
    }

    /// What is stored for a catalog, sound or not.
    pub(crate) fn find(&self, catalog: &Catalog) -> Option<TableFile> {
        let path = self.path(catalog);
        Some(TableFile { catalog: catalog.clone(), bytes: path.metadata().ok()?.len(), path })
    }

    pub(crate) fn load(&self, set: &PdbSet, by: &Workers, claim: Claim) -> Result<(), LoadError> {
        let path = self.path(&set.catalog);
        eviction::record_use(&path);
        file::read(&path, set, by, claim)
    }

    /// Spares a table that the user has asked for from the cap.
    pub(crate) fn pin(&self, catalog: &Catalog) {
        eviction::set_unasked(&self.path(catalog), false);
    }

    /// Writes a file, which appears whole or not at all. There is no `fsync`, since a file that a
    /// power cut tears fails its checksum. Unless it `is_pinned`, older tables may make way for it.
    pub(crate) fn store(&self, set: &PdbSet, is_pinned: bool) -> io::Result<TableFile> {
        fs::create_dir_all(&self.folder)?;
        self.delete_abandoned_files();
        let (catalog, path) = (set.catalog.clone(), self.path(&set.catalog));
        let partial = partial_file(&path)?;
        file::write(set, partial.as_file())?;
        // A table that replaces a damaged one is pinned, or not, as that one was. The marker comes
        // first, so that a process which is killed leaves no table beyond the cap's reach.
        let is_evictable = !is_pinned && !path.exists();
        if is_evictable {
            eviction::set_unasked(&path, true);
        }
        let bytes = partial.persist(&path)?.metadata()?.len();
        if is_evictable {
            eviction::evict(&self.list().unwrap_or_default(), &path, eviction::MAX_UNASKED_BYTES);
        }
        Ok(TableFile { catalog, bytes, path })
    }

    /// Waits, while `may_wait` agrees, for any other process that is building this catalog. Until
    /// the result is dropped, others wait for this one. Where files cannot be locked, nobody waits.
    pub(crate) fn lock_for_building(
        &self,
        catalog: &Catalog,
        may_wait: impl Fn() -> bool,
    ) -> Option<FileLock> {
        fs::create_dir_all(&self.folder).ok()?;
        let path = self.folder.join(file_name(catalog) + BUILDING_LOCK);
        loop {
            if let Some(lock) = FileLock::try_take(&path).ok()? {
                return Some(lock);
            }
            may_wait().then_some(())?;
            std::thread::sleep(LOCK_RETRY);
        }
    }

    /// Deletes what killed builders and writers have left.
    fn delete_abandoned_files(&self) {
        for (name, path) in self.entries().unwrap_or_default() {
            let table = name.split_inclusive(".table").next();
            if name.ends_with(PARTIAL) && table.and_then(catalog_named).is_some() {
                delete_if_abandoned(&path);
            }
        }
    }
}

impl TableFile {
    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its length.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The size of the boards that it serves, taller side first. It serves their transposes too.
    pub fn size(&self) -> Size {
        self.catalog.layout.size
    }

    /// The metric that it serves.
    pub fn metric(&self) -> Metric {
        self.catalog.metric
    }

    /// Reads the whole file and compares its checksum.
    pub fn verify(&self) -> Result<(), TableError> {
        file::verify(&self.path, &PdbSet::new(&self.catalog, &PdbPool::default()))
    }
}

fn file_name(Catalog { layout, name, .. }: &Catalog) -> String {
    format!("taquin-{}-gap{}-{name}.table", layout.size, layout.home + 1)
}

/// The inverse of [`file_name`], for the catalogs that a solver can ask for.
fn catalog_named(name: &str) -> Option<Catalog> {
    let mut numbers = name.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse().ok());
    let size = Size::new(numbers.next()?, numbers.next()?).ok()?;
    let home = (0..size.cells()).nth(numbers.next()?.checked_sub(1)?)?;
    let layout = Some(Layout { size, home }).filter(|layout| layout.is_canonical())?;
    let catalogs = [Metric::Single, Metric::Multi].map(|metric| tiers(layout, metric));
    catalogs.into_iter().flatten().find(|catalog| file_name(catalog) == name)
}
