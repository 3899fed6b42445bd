//! Keeps a solver's pattern databases and searches within its memory.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::Limit;
use crate::platform::{address_space, available_memory};

/// What a process needs apart from its tables and search trees.
const BASE_BYTES: u64 = 12 << 20;

/// A thread's stack and its depth-first search.
const THREAD_BYTES: u64 = 1 << 20;

/// About what a solver holds for each size and home of the gap, whatever the limit: the smallest tables
/// while they are built, their indexes, and the move pruning.
pub(crate) const LAYOUT_BYTES: u64 = 4 << 20;

/// The address space that a thread may reserve and never touch: glibc maps 64 MB for its arena, and
/// for a moment twice that. Threads may reserve half of what `ulimit -v` allows, and tables get the rest.
const THREAD_ADDRESS_BYTES: u64 = 132 << 20;

/// A stored node of a search tree, with its edges and room for their vectors to grow.
const NODE_BYTES: u64 = 192;

/// The least and the most nodes that a search stores. A larger tree falls out of the CPU's cache,
/// and then costs more than the repeated work that it saves.
const STORED_NODES: (u64, u64) = (1_000, 65_000);

/// Threads, stored nodes and move pruning may each take the limit divided by this. That leaves most
/// of it to the pattern databases, which gain the most from it.
const OVERHEAD_DIVISOR: u64 = 8;

/// An account of memory. Its clones share the account.
#[derive(Clone, Default)]
pub(crate) struct MemoryBudget {
    /// The limit that the user has set, if any.
    pub(crate) user_limit: Option<u64>,
    /// Half of the available memory, which is asked of the system on first use.
    default: Arc<OnceLock<u64>>,
    /// The threads that the user has asked for.
    pub(crate) wanted_threads: usize,
    used: Arc<AtomicU64>,
}

/// Memory that counts as used until this is dropped.
pub(crate) struct Claim {
    pub(crate) bytes: u64,
    used: Arc<AtomicU64>,
}

impl MemoryBudget {
    pub(crate) fn new(user_limit: Option<u64>, wanted_threads: usize) -> Self {
        Self { user_limit, wanted_threads, ..Self::default() }
    }

    pub(crate) fn limit(&self) -> u64 {
        self.user_limit.unwrap_or_else(|| *self.default.get_or_init(|| available_memory() / 2))
    }

    /// What threads, stored nodes and move pruning may each take.
    pub(crate) fn overhead_allowance(&self) -> u64 {
        self.limit() / OVERHEAD_DIVISOR
    }

    /// The threads that were asked for, or fewer where they do not fit a limit that the user has
    /// set, here or on the address space.
    pub(crate) fn threads(&self) -> u64 {
        // In a batch, each thread may be on a layout of its own.
        let fitting = |limit: u64| {
            (self.overhead_allowance() / THREAD_BYTES)
                .min(limit.saturating_sub(BASE_BYTES) / (THREAD_BYTES + LAYOUT_BYTES))
        };
        let most = self.user_limit.map_or(u64::MAX, fitting);
        let most =
            most.min(address_space().map_or(u64::MAX, |bytes| bytes / 2 / THREAD_ADDRESS_BYTES));
        most.min(self.wanted_threads as u64).max(1)
    }

    /// The nodes that each thread's search may store.
    pub(crate) fn stored_nodes(&self) -> u64 {
        (self.overhead_allowance() / self.threads() / NODE_BYTES)
            .clamp(STORED_NODES.0, STORED_NODES.1)
    }

    /// Claims up to `bytes` for a search on some `threads`, but no more than their share of what is
    /// free.
    pub(crate) fn claim_up_to(&self, bytes: u64, threads: usize) -> Claim {
        let taken = BASE_BYTES + self.threads() * THREAD_BYTES + self.used.load(Relaxed);
        let share = self.limit().saturating_sub(taken) / self.threads() * threads as u64;
        self.book(bytes.min(share))
    }

    /// Claims `bytes` if they fit beside a search on every thread, or if no work is possible
    /// without them.
    pub(crate) fn claim(&self, bytes: u64, is_essential: bool) -> Result<Claim, Limit> {
        let claim = self.book(bytes);
        let searches = self.threads() * (THREAD_BYTES + self.stored_nodes() * NODE_BYTES);
        let fits = BASE_BYTES + searches + self.used.load(Relaxed) <= self.limit();
        if fits || is_essential { Ok(claim) } else { Err(Limit::Memory) }
    }

    fn book(&self, bytes: u64) -> Claim {
        self.used.fetch_add(bytes, Relaxed);
        Claim { bytes, used: self.used.clone() }
    }
}

impl Claim {
    /// Moves some of the bytes into a claim of their own, which may outlive this one.
    pub(crate) fn split_off(&mut self, bytes: u64) -> Self {
        self.bytes -= bytes;
        Self { bytes, used: self.used.clone() }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.used.fetch_sub(self.bytes, Relaxed);
    }
}
