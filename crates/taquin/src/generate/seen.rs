//! The boards that a scrambler has drawn, so that it draws none twice.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};

use crate::limits::{Limit, MemoryBudget};

/// What each board takes when the set grows: 17 bytes a slot, in the old table and in one twice as
/// large, which are up to seven eighths full.
const BYTES_PER_BOARD: u64 = 60;

/// So many boards are kept whatever the memory limit.
const ALWAYS_ALLOWED: usize = 20_000;

/// It keeps a 128-bit hash of each board, so that a large board takes no more than a small one. Two
/// of a billion boards share one with a chance of about 10⁻²¹.
#[derive(Debug, Default)]
pub(super) struct SeenBoards(HashSet<[u64; 2]>);

impl SeenBoards {
    pub(super) fn count(&self) -> usize {
        self.0.len()
    }

    /// Adds a board, and returns whether it is new.
    pub(super) fn insert(
        &mut self,
        board: impl Hash,
        memory: &MemoryBudget,
    ) -> Result<bool, Limit> {
        let count = self.count();
        if count == self.0.capacity() {
            // This only tests that the larger table will fit.
            memory.claim(count as u64 * BYTES_PER_BOARD, count <= ALWAYS_ALLOWED)?;
        }
        let hash = [0_u8, 1].map(|half| self.0.hasher().hash_one((half, &board)));
        Ok(self.0.insert(hash))
    }
}
