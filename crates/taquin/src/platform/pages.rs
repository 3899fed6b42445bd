//! Zeroed memory for tables, on large pages where the system offers them.
//!
//! Random reads from a table of 200 MB miss the TLB every time on 4 KB pages.

use std::ops::{Deref, DerefMut};

/// The size of a large page. Less memory than this comes in small ones.
pub(crate) const LARGE_PAGE: usize = 2 << 20;

/// Aligned for any integer type. Allocation fails, rather than aborts, when memory is short.
pub(crate) struct Pages {
    #[cfg(not(target_family = "wasm"))]
    memory: memmap2::MmapMut,
    #[cfg(target_family = "wasm")]
    memory: Vec<u128>,
    start: usize,
    len: usize,
}

impl Pages {
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn zeroed(len: usize) -> Option<Self> {
        if len < LARGE_PAGE {
            return Some(Self { memory: memmap2::MmapMut::map_anon(len).ok()?, start: 0, len });
        }
        let whole = len.next_multiple_of(LARGE_PAGE);
        let memory = memmap2::MmapMut::map_anon(whole + LARGE_PAGE).ok()?;
        let start = memory.as_ptr().align_offset(LARGE_PAGE);
        // Only advice: small pages work too.
        #[cfg(target_os = "linux")]
        let _ = memory.advise_range(memmap2::Advice::HugePage, start, whole);
        Some(Self { memory, start, len })
    }

    #[cfg(target_family = "wasm")]
    pub(crate) fn zeroed(len: usize) -> Option<Self> {
        let mut memory = Vec::new();
        memory.try_reserve_exact(len.div_ceil(16)).ok()?;
        memory.resize(len.div_ceil(16), 0);
        Some(Self { memory, start: 0, len })
    }
}

impl Deref for Pages {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.memory[..])[self.start..][..self.len]
    }
}

impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.memory[..])[self.start..][..self.len]
    }
}
