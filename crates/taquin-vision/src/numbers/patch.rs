//! The networks' input: a small window of the image, with its colours normalised.

use super::network::Shape;
use crate::geometry::{Point, point};
use crate::pyramid::Image;

/// An oriented box (an affine frame) that says where a number stands, or may stand. Its unit of
/// length is the height of a digit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub centre: Point,
    /// Along the writing, and about as long as a digit is high.
    pub right: Point,
    /// From the top of a digit to its foot.
    pub down: Point,
}

impl Frame {
    pub fn upright(centre: Point, height: f32) -> Self {
        Self { centre, right: point(height, 0.0), down: point(0.0, height) }
    }

    pub fn height(&self) -> f32 {
        self.down.length()
    }

    /// Whether it could be on one board with digits of this height. Old-style figures, and games that
    /// shrink two digits to fit, differ by nearly a half.
    pub fn has_height_like(&self, height: f32) -> bool {
        const RATIO: f32 = 1.5;
        self.height() < RATIO * height && height < RATIO * self.height()
    }

    /// The point that lies at this offset from the centre, in the frame's own axes.
    pub fn at(&self, offset: Point) -> Point {
        self.centre + self.right * offset.x + self.down * offset.y
    }

    /// The inverse of [`Frame::at`].
    pub fn offset_of(&self, at: Point) -> Point {
        let away = at - self.centre;
        point(away.cross(self.down), self.right.cross(away)) * self.right.cross(self.down).recip()
    }

    pub fn moved(&self, offset: Point, scale: f32) -> Self {
        Self { centre: self.at(offset), right: self.right * scale, down: self.down * scale }
    }
}

/// The size and the scale of the patch that a network takes from a frame.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub shape: Shape,
    /// How many samples lie along the height of a digit.
    pub digit_height: f32,
}

/// A patch has the two principal components of its colours.
pub(crate) const CHANNELS: usize = 2;

/// The statistics come from this far round the centre, in digit heights, so that they are those of
/// the number and not of the tile's edge.
const CORE: Point = point(0.75, 0.6);

/// Added to a standard deviation before dividing by it, so that faint noise stays faint.
const NOISE_FLOOR: f32 = 3.0;

/// The second component is amplified to at most four times the gain of the first.
const SECOND_FLOOR: f32 = 0.25;

/// In standard deviations. A strong edge outside the core would otherwise drown the number.
const LARGEST_VALUE: f32 = 3.5;

type Colour = [f32; 3];

fn dot(a: Colour, b: Colour) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

impl Window {
    /// Appends the patch of a frame. Ink of any colour on any ground comes out much the same:
    /// positive, in the first channel.
    pub fn extract(&self, image: &Image, frame: &Frame, inputs: &mut Vec<f32>) {
        let Shape { height, width, .. } = self.shape;
        let level = image.level_for(frame.height() / self.digit_height);
        let from_centre = |index: usize, count: usize| {
            (index as f32 + 0.5 - count as f32 / 2.0) / self.digit_height
        };
        let mut colours = Vec::with_capacity(height * width);
        let mut core = Vec::with_capacity(height * width);
        for row in 0..height {
            for column in 0..width {
                let offset = point(from_centre(column, width), from_centre(row, height));
                let colour = level.sample(frame.at(offset));
                colours.push(colour);
                if offset.x.abs() < CORE.x && offset.y.abs() < CORE.y {
                    core.push(colour);
                }
            }
        }

        let mean: Colour = std::array::from_fn(|channel| {
            core.iter().map(|colour| colour[channel]).sum::<f32>() / core.len() as f32
        });
        let centred = |colour: Colour| [0, 1, 2].map(|channel| colour[channel] - mean[channel]);
        core.iter_mut().for_each(|colour| *colour = centred(*colour));
        let (first, first_deviation) = take_principal_component(&mut core);
        let (second, second_deviation) = take_principal_component(&mut core);
        let second_deviation = second_deviation + SECOND_FLOOR * first_deviation;
        let axes = [(first, first_deviation), (second, second_deviation)]
            .map(|(axis, deviation)| axis.map(|part| part / (deviation + NOISE_FLOOR)));
        inputs.extend(colours.into_iter().flat_map(|colour| {
            axes.map(|axis| dot(centred(colour), axis).clamp(-LARGEST_VALUE, LARGEST_VALUE))
        }));
    }
}

/// Finds the axis along which centred colours vary most, by power iteration, and removes it from
/// them. The axis points to the rarer end, which is usually the ink. It comes with the standard
/// deviation along it.
fn take_principal_component(colours: &mut [Colour]) -> (Colour, f32) {
    /// Enough, since the first guess is close and a rough axis serves as well.
    const ITERATIONS: usize = 4;
    let mut scatter = [[0.0; 3]; 3];
    for colour in &*colours {
        for (row, part) in scatter.iter_mut().zip(colour) {
            *row = [0, 1, 2].map(|channel| row[channel] + part * colour[channel]);
        }
    }
    let unit = |vector: Colour| vector.map(|part| part / (dot(vector, vector).sqrt() + 1e-6));
    let widest = (0..3).max_by(|&a, &b| scatter[a][a].total_cmp(&scatter[b][b])).unwrap_or(0);
    let axis = (0..ITERATIONS)
        .fold(unit(scatter[widest]), |axis, _| unit(scatter.map(|row| dot(row, axis))));

    let (mut squares, mut cubes) = (0.0, 0.0f32);
    for colour in &mut *colours {
        let along = dot(*colour, axis);
        squares += along * along;
        cubes += along * along * along;
        *colour = [0, 1, 2].map(|channel| colour[channel] - along * axis[channel]);
    }
    (axis.map(|part| part * cubes.signum()), (squares / colours.len() as f32).sqrt())
}
