//! The file that holds one tier.
//!
//! | bytes | content, little-endian |
//! |---|---|
//! | 8 | `TAQUINTB` |
//! | 8 | [`VERSION`] |
//! | 8 | XXH3 of the size, gap's home, tiles and length of each table |
//! | 8 | XXH3 of the XXH3s of each table's chunks of 4 MiB, which threads check side by side |
//! | rest | the tables |

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::sync::OnceLock;

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::pattern::{Pattern, Table};
use super::tier::{Plan, Tables};
use super::{Crew, Halt};
use crate::machine::{Pages, for_each};

const MAGIC: u64 = u64::from_le_bytes(*b"TAQUINTB");

/// Raise this with any change to the meaning or the numbering of entries.
const VERSION: u64 = 1;

const HEADER: usize = 32;
const CHUNK: usize = 4 << 20;

/// Why a table file cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// It could not be read.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// It is not the table that its name says.
    #[error("it is not the table that its name says")]
    Foreign,
    /// Another version of taquin wrote it.
    #[error("it is in another version's format")]
    Version,
    /// It is cut short or too long.
    #[error("it has the wrong length")]
    Length,
    /// Its content has changed.
    #[error("its checksum does not match")]
    Checksum,
}

pub(crate) enum LoadError {
    Bad(TableError),
    Halt(Halt),
}

impl<E: Into<TableError>> From<E> for LoadError {
    fn from(error: E) -> Self {
        Self::Bad(error.into())
    }
}

fn hash(numbers: impl IntoIterator<Item = u64>) -> u64 {
    xxh3_64(&numbers.into_iter().flat_map(u64::to_le_bytes).collect::<Vec<u8>>())
}

fn fingerprint<'a>(patterns: impl Iterator<Item = &'a Pattern>) -> u64 {
    let describe = |pattern @ Pattern { layout, tiles, .. }: &Pattern| {
        [layout.size.rows(), layout.size.columns(), layout.home, *tiles as usize, pattern.bytes()]
    };
    hash(patterns.flat_map(describe).map(|number| number as u64))
}

pub(super) fn write(tables: &Tables, mut file: &File) -> io::Result<()> {
    let tables = &tables.tables;
    let checksum = hash(tables.iter().flat_map(|table| table.bits.chunks(CHUNK)).map(xxh3_64));
    let header = [MAGIC, VERSION, fingerprint(tables.iter().map(|table| &table.pattern)), checksum];
    file.write_all(header.map(u64::to_le_bytes).as_flattened())?;
    tables.iter().try_for_each(|table| file.write_all(&table.bits))
}

/// Opens a file that should hold `plan`, past its header, and returns the checksum there.
fn open(path: &Path, plan: &Plan) -> Result<(File, u64), TableError> {
    // Opening a named pipe would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(TableError::Foreign);
    }
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    if length < HEADER as u64 {
        return Err(TableError::Length);
    }
    let mut header = [[0; 8]; HEADER / 8];
    file.read_exact(header.as_flattened_mut())?;
    match header.map(u64::from_le_bytes) {
        [magic, ..] if magic != MAGIC => Err(TableError::Foreign),
        [_, version, ..] if version != VERSION => Err(TableError::Version),
        [_, _, print, _] if print != fingerprint(plan.patterns.iter()) => Err(TableError::Foreign),
        _ if length != HEADER as u64 + plan.bytes() => Err(TableError::Length),
        [.., checksum] => Ok((file, checksum)),
    }
}

/// Checks a file without holding it in memory.
pub(super) fn verify(path: &Path, plan: &Plan) -> Result<(), TableError> {
    let (mut file, checksum) = open(path, plan)?;
    let (mut buffer, mut hashes) = (vec![0; CHUNK], Vec::new());
    for length in plan.patterns.iter().map(Pattern::bytes) {
        for start in (0..length).step_by(CHUNK) {
            hashes.push(read_chunk(&mut file, &mut buffer[..CHUNK.min(length - start)])?);
        }
    }
    if hash(hashes) == checksum { Ok(()) } else { Err(TableError::Checksum) }
}

/// Copies a file into memory and checks the copy. Mapping it instead would lose the large pages,
/// and would let a later change to the file reach a running search.
pub(super) fn read(path: &Path, plan: &Plan, crew: &Crew) -> Result<Tables, LoadError> {
    let (_, checksum) = open(path, plan)?;
    let table = |p: &Pattern| Some(Table { pattern: p.clone(), bits: Pages::zeroed(p.bytes())? });
    let tables: Option<Vec<Table>> = plan.patterns.iter().map(table).collect();
    let mut tables = tables.ok_or(LoadError::Halt(Halt::OutOfMemory))?;

    let mut end = HEADER;
    let mut chunks = Vec::new();
    for chunk in tables.iter_mut().flat_map(|table| table.bits.chunks_mut(CHUNK)) {
        end += chunk.len();
        chunks.push(((end - chunk.len()) as u64, chunk));
    }
    let hashes: Vec<OnceLock<io::Result<u64>>> = chunks.iter().map(|_| OnceLock::new()).collect();
    let flow = for_each(crew.threads, chunks.into_iter().zip(&hashes), |((start, chunk), hash)| {
        hash.get_or_init(|| {
            let mut file = File::open(path)?;
            file.seek(SeekFrom::Start(start))?;
            read_chunk(&mut file, chunk)
        });
        if (crew.should_stop)() { Break(()) } else { Continue(()) }
    });
    if flow.is_break() {
        return Err(LoadError::Halt(Halt::Stopped));
    }
    let hashes: io::Result<Vec<u64>> =
        hashes.into_iter().filter_map(OnceLock::into_inner).collect();
    if hash(hashes?) == checksum {
        Ok(plan.assemble(tables))
    } else {
        Err(TableError::Checksum.into())
    }
}

/// Fills `chunk` and returns its hash, taken in parts that are still in the cache.
fn read_chunk(file: &mut File, chunk: &mut [u8]) -> io::Result<u64> {
    let mut hasher = Xxh3Default::new();
    for part in chunk.chunks_mut(128 << 10) {
        file.read_exact(part)?;
        hasher.update(part);
    }
    Ok(hasher.digest())
}
