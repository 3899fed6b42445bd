use std::array::from_fn;

use super::*;

/// Every operation on two vectors.
struct Operations<'a>([Lanes; 2], &'a mut Vec<u32>);

impl VectorWork for Operations<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self([first, second], results) = self;
        let (a, b, wanted) = (V::load(&first), V::load(&second), first.0[0] as u16);
        let (small, masks) = (b.and(V::splat(31)), [a.equals(b), a.exceeds(b)]);
        let arithmetic = [a.add(b), a.sub(b), a.mul(b), a.mul_high(second.0[0])];
        let logic = [a.and(b), a.or(b), a.xor(b)];
        let shifts =
            [a.shift_left(3), a.shift_right(5), a.shift_left_by(small), a.shift_right_by(small)];
        for vector in [&masks[..], &arithmetic, &logic, &shifts].concat() {
            results.extend(vector.store().0);
        }
        results.extend([masks[0].bits(), masks[1].bits()].map(u32::from));
        results.extend(a.and(V::splat(0x7fff_7fff)).largest_sums());
        let mut compressed = [0; LANES];
        a.compress(wanted, &mut compressed);
        results.extend(&compressed[..wanted.count_ones() as usize]);
    }
}

#[test]
fn every_kind_of_vector_gives_what_plain_ones_do() {
    for seed in 0..1_000_u64 {
        let number = |n: usize| xxhash_rust::xxh3::xxh3_64_with_seed(&[n as u8], seed) as u32;
        let operands =
            [Lanes(from_fn(number)), Lanes(from_fn(|lane| number(lane + LANES * (lane % 3))))];
        let [plain, others @ ..] = Simd::all().map(|simd| {
            let mut results = Vec::new();
            simd.run_vectors(Operations(operands, &mut results));
            results
        });
        assert!(others.iter().all(|results| *results == plain), "{operands:?}");
    }
}
