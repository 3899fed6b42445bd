//! Keeps the tables that were built unasked within a cap, by dropping the least recently used.
//!
//! Each such table has an empty *marker* file beside it, whose time of modification is that of the
//! table's last use. A table without one is never dropped.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::TableFile;

/// It holds the tables of a long 5×5 proof from both ends, with the fastest for 4×4.
pub(super) const MAX_UNASKED_BYTES: u64 = 1_250_000_000;

fn marker(table: &Path) -> PathBuf {
    table.with_extension("unasked")
}

/// Says whether a table may be dropped. A failure costs only room, so none is reported.
pub(super) fn set_unasked(table: &Path, is_unasked: bool) {
    let _ = if is_unasked { fs::write(marker(table), "") } else { fs::remove_file(marker(table)) };
}

pub(super) fn record_use(table: &Path) {
    let _ = File::options()
        .write(true)
        .open(marker(table))
        .and_then(|file| file.set_modified(SystemTime::now()));
}

/// Drops unasked tables until they take at most `cap` bytes, but never the one in `keep`.
pub(super) fn evict(tables: &[TableFile], keep: &Path, cap: u64) {
    let last_use = |table: &TableFile| {
        marker(&table.path).metadata().and_then(|marker| marker.modified()).ok()
    };
    let mut unasked =
        Vec::from_iter(tables.iter().filter_map(|table| Some((last_use(table)?, table))));
    unasked.sort_by_key(|&(time, table)| Reverse((table.path == keep, time)));
    let mut bytes = 0;
    for (_, table) in unasked {
        bytes += table.bytes;
        if bytes > cap && table.path != keep && fs::remove_file(&table.path).is_ok() {
            set_unasked(&table.path, false);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::pdb::Cache;

    #[test]
    fn the_least_recently_used_go_first_and_those_that_were_asked_for_stay() {
        let folder = tempfile::TempDir::new().unwrap();
        let names = [
            "4x4-gap16-level5",
            "4x4-gap16-level6",
            "4x4-gap16-level7",
            "5x3-gap15-level5",
            "5x3-gap15-level6",
        ];
        let paths = names.map(|name| folder.path().join(format!("taquin-{name}.table")));
        for (age, path) in (1..).zip(paths.iter().rev()) {
            fs::write(path, [0; 10]).unwrap();
            let time = SystemTime::now() - Duration::from_secs(100 * age);
            File::create(marker(path)).unwrap().set_modified(time).unwrap();
        }
        // From the oldest: one that was asked for, one that is used again, and the one just stored.
        set_unasked(&paths[0], false);
        record_use(&paths[1]);
        evict(&Cache::at(folder.path()).list().unwrap(), &paths[2], 30);
        assert_eq!(paths.each_ref().map(|path| path.exists()), [true, true, true, false, true]);
        assert!(!marker(&paths[3]).exists());
    }
}
