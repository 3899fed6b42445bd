//! Summaries of lists of numbers. Each is 0 for an empty list.

pub(super) fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0), |(sum, n), value| (sum + value, n + 1));
    sum / count.max(1) as f32
}

/// Of two middle values it is the lower.
pub(super) fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    match values.len() {
        0 => 0.0,
        count => *values.select_nth_unstable_by((count - 1) / 2, f32::total_cmp).1,
    }
}

/// The sum of `term` over two lists in step. Separate partial sums let the compiler vectorise it.
#[inline]
pub(super) fn sum_over_pairs(a: &[f32], b: &[f32], term: impl Fn(f32, f32) -> f32) -> f32 {
    const LANES: usize = 8;
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        (0..LANES).for_each(|lane| sums[lane] += term(a[lane], b[lane]));
    }
    sums.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(&a, &b)| term(a, b)).sum::<f32>()
}

pub(super) fn squared_distance(a: &[f32], b: &[f32]) -> f32 {
    sum_over_pairs(a, b, |a, b| (a - b) * (a - b))
}

/// Non-maximum suppression: the `count` items of highest score, best first, leaving out each that
/// `is_near` a better one.
pub(super) fn best_distinct<T>(
    mut items: Vec<T>,
    count: usize,
    score: impl Fn(&T) -> f32,
    is_near: impl Fn(&T, &T) -> bool,
) -> Vec<T> {
    items.sort_by(|a, b| score(b).total_cmp(&score(a)));
    let mut kept: Vec<T> = Vec::new();
    for item in items {
        if kept.len() == count {
            break;
        }
        if !kept.iter().any(|better| is_near(better, &item)) {
            kept.push(item);
        }
    }
    kept
}
