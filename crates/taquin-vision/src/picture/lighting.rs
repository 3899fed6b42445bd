//! The photometric map between a board and its finished picture.

use itertools::{Itertools, iproduct};
use taquin::Size;

use super::least_squares::LeastSquares;
use super::statistics::median;
use super::thumbnails::{Colour, Sampling, Thumbnails, difference, mean_square};

/// The terms that predict one channel: five of the piece's colour, and five each of the place in
/// the picture and the place on the board.
const TERMS: usize = 15;
/// Colours are divided by this, so that every term is of the order of 1.
const COLOUR_UNIT: f32 = 100.0;
/// The ridge penalties for each sample. They prefer no change of colour, and above all even light,
/// which could otherwise explain away a wrong piece.
const COLOUR_RIDGE: f32 = 0.001;
const SHADING_RIDGE: f32 = 0.004;
/// The fit takes about this many samples, which is plenty for its terms.
const FITTED_SAMPLES: usize = 500;
/// Rounds of reweighting, which take the weight off numbers, glare and wrongly paired tiles.
const ROUNDS: usize = 3;

/// Brings thumbnails of tiles and pieces to the same light: it fits a colour matrix, a tone curve
/// and a quadratic shading of each image to the `pairs` of a cell and its piece.
pub(super) fn equalise(
    tiles: &mut Thumbnails,
    pieces: &mut Thumbnails,
    pairs: &[(usize, usize)],
    size: Size,
    sampling: Sampling,
) {
    let samples = sampling.samples();
    let shading =
        iproduct!(0..size.rows(), 0..size.columns(), 0..samples).map(|(row, column, sample)| {
            let offset = sampling.offset(sample);
            let x = 2.0 * (column as f32 + 0.5 + offset.x) / size.columns() as f32 - 1.0;
            let y = 2.0 * (row as f32 + 0.5 + offset.y) / size.rows() as f32 - 1.0;
            [x, y, x * y, x * x - 1.0 / 3.0, y * y - 1.0 / 3.0]
        });
    let shading = shading.collect_vec();

    // A stride with no factor in common with the side visits every part of the tiles.
    let least_stride = (pairs.len() * samples / FITTED_SAMPLES).max(1);
    let is_coprime = |stride: &usize| (2..=*stride).all(|by| stride % by + sampling.side % by > 0);
    let stride = (least_stride..).find(is_coprime).unwrap_or(1);
    let fitted = iproduct!(pairs, 0..samples)
        .step_by(stride)
        .map(|(&(cell, piece), sample)| (cell * samples + sample, piece * samples + sample))
        .collect_vec();

    let tile_change =
        |map: &[[f32; TERMS]; 3], at: usize| map.map(|by| dot(&by[10..], &shading[at]));
    let piece_change = |map: &[[f32; TERMS]; 3], at: usize, colour: Colour| -> Colour {
        std::array::from_fn(|channel| {
            let by = &map[channel];
            dot(&by[..5], &colour_terms(colour, channel)) + dot(&by[5..10], &shading[at])
        })
    };
    let targets = (fitted.iter())
        .map(|&(tile, piece)| difference(tiles.colours[tile], pieces.colours[piece]))
        .collect_vec();
    let mut map = [[0.0; TERMS]; 3];
    for (channel, by) in map.iter_mut().enumerate() {
        by[0] = median(targets.iter().map(|target| target[channel]));
    }
    for _ in 0..ROUNDS {
        let errors = fitted.iter().zip(&targets).map(|(&(tile, piece), &target)| {
            let unexplained = difference(target, piece_change(&map, piece, pieces.colours[piece]));
            mean_square(difference(unexplained, tile_change(&map, tile)))
        });
        let weights = cauchy_weights(errors.collect());
        map = std::array::from_fn(|channel| {
            let mut fit = LeastSquares::new();
            for (&(tile, piece), target, &weight) in itertools::izip!(&fitted, &targets, &weights) {
                let groups =
                    [colour_terms(pieces.colours[piece], channel), shading[piece], shading[tile]];
                fit.add(std::array::from_fn(|at| groups[at / 5][at % 5]), target[channel], weight);
            }
            let ridge = |at| if at < 5 { COLOUR_RIDGE } else { SHADING_RIDGE };
            fit.solve(std::array::from_fn(|at| ridge(at) * fitted.len() as f32))
        });
    }
    for (at, (tile, piece)) in tiles.colours.iter_mut().zip(&mut pieces.colours).enumerate() {
        *tile = difference(*tile, tile_change(&map, at));
        *piece = difference(*piece, piece_change(&map, at, *piece).map(|change| -change));
    }
}

/// Weights for squared errors under the Cauchy loss: a half at a few times their median.
pub(super) fn cauchy_weights(errors: Vec<f32>) -> Vec<f32> {
    /// Rounding alone makes errors of about this.
    const LEAST_SCALE: f32 = 2.0;
    /// Nearly all the errors of right pairs are within this many times their median.
    const MEDIANS: f32 = 4.0;
    let scale = MEDIANS * median(errors.iter().copied()) + LEAST_SCALE;
    errors.into_iter().map(|error| scale / (scale + error)).collect()
}

fn colour_terms(colour: Colour, channel: usize) -> [f32; 5] {
    let colour = colour.map(|value| value / COLOUR_UNIT);
    [1.0, colour[0], colour[1], colour[2], colour[channel] * colour[channel]]
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
