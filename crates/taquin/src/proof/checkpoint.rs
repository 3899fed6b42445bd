//! Keeps a proof in a file, which at any moment is whole.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use super::format::PROOF_MAGIC;
use super::state::Proof;
use crate::answer::{ProofError, SolveError};
use crate::board::Board;
use crate::platform::{FileLock, Instant, replace_file};

/// The words that name the format come within this many bytes of the start of a checkpoint.
const HEAD_BYTES: u64 = 64;

/// The least time between two saves, and so about the most work that a crash loses.
const SAVE_INTERVAL: Duration = Duration::from_millis(500);

/// On a slow disk, a pause lasts this many times as long as the last save, so that saving takes 2%
/// of the time.
const PAUSE_PER_SAVE: u32 = 50;

impl Proof {
    /// Reads a checkpoint, or returns `None` if there is no such file.
    pub fn load(path: &Path) -> Result<Option<Self>, ProofError> {
        match path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            // Opening a named pipe would wait for ever.
            Ok(metadata) if !metadata.is_file() => {
                return Err(io::Error::other("it is not a file").into());
            }
            _ => {}
        }
        // The start is checked first, since some other file may be huge.
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        (&mut file).take(HEAD_BYTES).read_to_end(&mut bytes)?;
        if bytes.is_empty() {
            return Err(ProofError::Damaged("it is empty"));
        }
        if !String::from_utf8_lossy(&bytes).contains(PROOF_MAGIC) {
            return Err(ProofError::Unknown);
        }
        file.read_to_end(&mut bytes)?;
        String::from_utf8_lossy(&bytes).parse().map(Some)
    }

    /// Writes a checkpoint. It takes the place of the old file only once it is whole and on the
    /// disk.
    pub fn save(&self, path: &Path) -> Result<(), ProofError> {
        Ok(replace_file(path, |out| write!(out, "{self}"))?)
    }
}

/// Saves a running proof now and then.
pub(crate) struct Checkpoint<'a> {
    pub(super) path: &'a Path,
    next_save: Instant,
    /// Whether the proof has moved on since it was saved.
    pub(super) is_behind: bool,
    has_failed: bool,
    /// Keeps other runs off the file.
    _lock: Option<FileLock>,
}

impl<'a> Checkpoint<'a> {
    /// The proof in a file, if there is such a file. It must be about this board and goal.
    pub(crate) fn read(
        path: &Path,
        board: &Board,
        goal: &Board,
    ) -> Result<Option<Proof>, SolveError> {
        let saved = Proof::load(path).map_err(|error| unusable(path, error))?;
        if saved.as_ref().is_some_and(|saved| (saved.board(), saved.goal()) != (board, goal)) {
            return Err(unusable(path, ProofError::Foreign));
        }
        Ok(saved)
    }

    /// Replaces a new proof by the saved one, if there is one. It saves at once, to show that the
    /// file can be written.
    pub(super) fn open(path: &'a Path, proof: &mut Proof) -> Result<Self, SolveError> {
        let _lock = lock_for_run(path).map_err(|error| unusable(path, error))?;
        if let Some(saved) = Self::read(path, proof.board(), proof.goal())? {
            *proof = saved;
        }
        if !proof.is_proven() || !path.exists() {
            proof.save(path).map_err(|error| unusable(path, error))?;
        }
        Ok(Self { path, next_save: Instant::now(), is_behind: false, has_failed: false, _lock })
    }

    /// Saves a proof that has moved on, if it is time to or if `at_once`. Of several failures in a
    /// row, it returns only the first.
    pub(super) fn update(&mut self, proof: &Proof, at_once: bool) -> Option<ProofError> {
        let start = Instant::now();
        if !self.is_behind || !at_once && start < self.next_save {
            return None;
        }
        let error = proof.save(self.path).err();
        self.is_behind = error.is_some();
        self.next_save = Instant::now() + SAVE_INTERVAL.max(PAUSE_PER_SAVE * start.elapsed());
        let had_failed = std::mem::replace(&mut self.has_failed, error.is_some());
        error.filter(|_| !had_failed)
    }
}

/// Locks a checkpoint for one run, by a file beside it. Where no lock can be had, as in a read-only
/// folder, the run goes on without.
fn lock_for_run(path: &Path) -> Result<Option<FileLock>, ProofError> {
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match FileLock::try_take(&path.with_file_name(format!("{name}.taquin-lock"))) {
        Ok(None) => Err(ProofError::InUse),
        lock => Ok(lock.ok().flatten()),
    }
}

fn unusable(path: &Path, error: ProofError) -> SolveError {
    SolveError::Checkpoint { path: path.into(), error }
}
