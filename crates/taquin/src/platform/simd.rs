//! Chooses the instruction set at run time.
#![allow(unsafe_code)]

use super::vector::{self, VectorWork};

/// Proof of what the CPU can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Simd {
    avx2: bool,
    /// This is set only with `avx2`.
    avx512: bool,
}

impl Simd {
    pub(crate) const PORTABLE: Self = Self { avx2: false, avx512: false };

    /// The best that this CPU has, unless `TAQUIN_PORTABLE` is set.
    pub(crate) fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if std::env::var_os("TAQUIN_PORTABLE").is_none() {
            use std::arch::is_x86_feature_detected as has;
            let avx2 = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt");
            let avx512 =
                has!("avx512f") && has!("avx512bw") && has!("avx512dq") && has!("avx512vl");
            return Self { avx2, avx512: avx2 && avx512 };
        }
        Self::PORTABLE
    }

    /// Each instruction set that this CPU has, from the plainest. One may come twice.
    #[cfg(test)]
    pub(crate) fn all() -> [Self; 3] {
        [Self::PORTABLE, Self { avx512: false, ..Self::detect() }, Self::detect()]
    }

    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    pub(crate) fn has_avx2(self) -> bool {
        self.avx2
    }

    /// Runs `work`. Whatever is inlined into it is compiled once for each instruction set.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: only `detect` sets the flag, after finding each of these features.
            return unsafe { with_avx2(work) };
        }
        work()
    }

    /// Runs `work` with the best kind of vector.
    #[inline(always)]
    pub(crate) fn run_vectors(self, work: impl VectorWork) {
        #[cfg(target_arch = "x86_64")]
        if self.avx512 {
            // SAFETY: only `detect` sets the flag, after finding each feature that this needs.
            return unsafe { vector::avx512::run(work) };
        } else if self.avx2 {
            // SAFETY: the same.
            return unsafe { vector::avx2::run(work) };
        }
        work.run::<vector::Lanes>();
    }
}

/// Starts to bring `address` into the cache, without waiting for it.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults and changes no register or memory.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
