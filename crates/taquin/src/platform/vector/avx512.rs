//! Vectors as one AVX-512 register.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{LANES, Lanes, Vector, VectorWork};

#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
pub(in crate::platform) fn run(work: impl VectorWork) {
    work.run::<Avx512>();
}

/// Only [`run`] names this type, so its methods run only on a CPU with AVX-512.
#[derive(Clone, Copy)]
struct Avx512(__m512i);

/// Makes methods that are one instruction on two vectors.
macro_rules! binary {
    ($($name:ident: $instruction:ident),*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            // SAFETY: the CPU has AVX-512.
            unsafe { Self($instruction(self.0, other.0)) }
        }
    )*};
}

impl Vector for Avx512 {
    binary!(add: _mm512_add_epi32, sub: _mm512_sub_epi32, mul: _mm512_mullo_epi32);
    binary!(and: _mm512_and_epi32, or: _mm512_or_epi32, xor: _mm512_xor_epi32);
    binary!(shift_left_by: _mm512_sllv_epi32, shift_right_by: _mm512_srlv_epi32);

    #[inline(always)]
    fn load(lanes: &Lanes) -> Self {
        // SAFETY: the CPU has AVX-512, and `Lanes` has a register's size and alignment.
        unsafe { Self(_mm512_load_epi32(lanes.0.as_ptr().cast())) }
    }

    #[inline(always)]
    fn store(self) -> Lanes {
        // SAFETY: any 64 bytes are sixteen numbers.
        unsafe { std::mem::transmute::<__m512i, Lanes>(self.0) }
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        // SAFETY: the CPU has AVX-512.
        unsafe { Self(_mm512_set1_epi32(value as i32)) }
    }

    #[inline(always)]
    fn mul_high(self, factor: u32) -> Self {
        // SAFETY: the CPU has AVX-512.
        unsafe {
            let Self(factors) = Self::splat(factor);
            let even = _mm512_srli_epi64::<32>(_mm512_mul_epu32(self.0, factors));
            let odd = _mm512_mul_epu32(_mm512_srli_epi64::<32>(self.0), factors);
            Self(_mm512_mask_blend_epi32(0xaaaa, even, odd))
        }
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        // SAFETY: the CPU has AVX-512.
        unsafe { Self(_mm512_movm_epi32(_mm512_cmpeq_epi32_mask(self.0, other.0))) }
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        // SAFETY: the CPU has AVX-512.
        unsafe { Self(_mm512_movm_epi32(_mm512_cmpgt_epi32_mask(self.0, other.0))) }
    }

    #[inline(always)]
    fn bits(self) -> u16 {
        // SAFETY: the CPU has AVX-512.
        unsafe { _mm512_movepi32_mask(self.0) }
    }

    #[inline(always)]
    fn compress(self, wanted: u16, out: &mut [u32; LANES]) {
        // SAFETY: the CPU has AVX-512.
        *out = Self(unsafe { _mm512_maskz_compress_epi32(wanted, self.0) }).store().0;
    }

    #[inline(always)]
    fn largest_sums(self) -> [u32; 2] {
        // SAFETY: the CPU has AVX-512.
        unsafe {
            let of_two = _mm512_max_epu16(self.0, _mm512_shuffle_epi32::<0b1011_0001>(self.0));
            let of_four = _mm512_max_epu16(of_two, _mm512_shuffle_epi32::<0b0100_1110>(of_two));
            let sums = _mm512_madd_epi16(of_four, _mm512_set1_epi16(1));
            let of_eight = _mm512_max_epu32(sums, _mm512_shuffle_i32x4::<0b1011_0001>(sums, sums));
            let lanes = Self(of_eight).store().0;
            [lanes[0], lanes[8]]
        }
    }
}
