//! An image, kept at every power-of-two scale so that it can be sampled without aliasing.

use std::fmt;

use crate::error::ImageError;
use crate::geometry::{Homography, Point, point};

/// The longest side, which is that of a JPEG. The memory for finding lines grows with it, however thin
/// the image is.
pub(crate) const MAX_SIDE: usize = 65_535;

/// The pixels of a screenshot or a photo.
#[derive(Clone)]
pub struct Image {
    /// The image itself, and then each at half the size of the one before.
    levels: Vec<Level>,
}

/// An image at one scale.
#[derive(Clone)]
pub(crate) struct Level {
    pub width: usize,
    pub height: usize,
    /// The width of one of its pixels, in pixels of the original.
    pub scale: f32,
    pub pixels: Vec<[u8; 3]>,
}

impl Image {
    /// The most pixels in an image. The largest that phones take have 200 million.
    pub const MAX_PIXELS: usize = 250_000_000;

    /// From rows of red, green, blue and alpha bytes. What is transparent is laid on white.
    pub fn from_rgba(width: usize, height: usize, bytes: &[u8]) -> Result<Self, ImageError> {
        Self::check_size(width, height)?;
        if bytes.len() != width * height * 4 {
            return Err(ImageError::WrongLength);
        }
        let on_white = |&[red, green, blue, alpha]: &[u8; 4]| {
            let darkness = |value: u8| u16::from(255 - value) * u16::from(alpha) / 255;
            [red, green, blue].map(|value| 255 - darkness(value) as u8)
        };
        Ok(Self::from_rgb(width, height, bytes.as_chunks().0.iter().map(on_white).collect()))
    }

    pub(crate) fn check_size(width: usize, height: usize) -> Result<(), ImageError> {
        match width.saturating_mul(height) {
            0 => Err(ImageError::WrongLength),
            1..=Self::MAX_PIXELS if width.max(height) <= MAX_SIDE => Ok(()),
            _ => Err(ImageError::TooLarge { width, height }),
        }
    }

    pub(crate) fn from_rgb(width: usize, height: usize, pixels: Vec<[u8; 3]>) -> Self {
        let original = Level { width, height, scale: 1.0, pixels };
        Self { levels: std::iter::successors(Some(original), Level::halved).collect() }
    }

    /// In pixels.
    pub fn width(&self) -> usize {
        self.levels[0].width
    }

    /// In pixels.
    pub fn height(&self) -> usize {
        self.levels[0].height
    }

    /// The finest level that has at most this many pixels, or else the coarsest.
    pub(crate) fn level_within(&self, pixels: usize) -> &Level {
        let too_large = self.levels.partition_point(|level| level.pixels.len() > pixels);
        &self.levels[too_large.min(self.levels.len() - 1)]
    }

    /// The level to take samples from that lie `spacing` pixels of the original apart: the coarsest
    /// whose pixels are not much wider than that.
    pub(crate) fn level_for(&self, spacing: f32) -> &Level {
        /// Samples then lie 0.8 to 1.6 pixels apart, which bilinear interpolation bridges.
        const WIDEST_PIXEL: f32 = 1.25;
        let fine = self.levels.partition_point(|level| level.scale <= spacing * WIDEST_PIXEL);
        &self.levels[fine.saturating_sub(1)]
    }

    /// An inverse warp: `to_self` maps each pixel of the new image to the point that is sampled.
    pub(crate) fn warped(&self, to_self: &Homography, width: usize, height: usize) -> Self {
        let (right, down) = to_self.steps_at(point(width as f32, height as f32) * 0.5);
        let level = self.level_for(right.length().min(down.length()));
        let pixels = itertools::iproduct!(0..height, 0..width).map(|(y, x)| {
            level
                .sample(to_self.map(point(x as f32 + 0.5, y as f32 + 0.5)))
                .map(|value| (value + 0.5) as u8)
        });
        Self::from_rgb(width, height, pixels.collect())
    }

    pub(crate) fn contains(&self, at: Point) -> bool {
        (0.0..self.width() as f32).contains(&at.x) && (0.0..self.height() as f32).contains(&at.y)
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({} × {})", self.width(), self.height())
    }
}

impl Level {
    /// Each pixel is the mean of four.
    fn halved(&self) -> Option<Self> {
        let (width, height) = (self.width / 2, self.height / 2);
        if width == 0 || height == 0 {
            return None;
        }
        let mut pixels = Vec::with_capacity(width * height);
        for two_rows in self.pixels.chunks_exact(2 * self.width) {
            let (upper, lower) = two_rows.split_at(self.width);
            let squares = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
            pixels.extend(squares.map(|([a, b], [c, d]): (&[[u8; 3]; 2], &[[u8; 3]; 2])| {
                let sum = |i| u16::from(a[i]) + u16::from(b[i]) + u16::from(c[i]) + u16::from(d[i]);
                [0usize, 1, 2].map(|channel| ((sum(channel) + 2) / 4) as u8)
            }));
        }
        Some(Self { width, height, scale: 2.0 * self.scale, pixels })
    }

    /// The colour at a point of the original image, by bilinear interpolation. The edge's colour
    /// goes on outside it.
    #[inline]
    pub fn sample(&self, at: Point) -> [f32; 3] {
        let neighbours = |coordinate: f32, count: usize| {
            let position = (coordinate / self.scale - 0.5).max(0.0).min((count - 1) as f32);
            let before = position as i32;
            (before as usize, (before as usize + 1).min(count - 1), position - before as f32)
        };
        let (left, right, across) = neighbours(at.x, self.width);
        let (top, bottom, down) = neighbours(at.y, self.height);
        let pixel = |row: usize, column: usize| self.pixels[row * self.width + column];
        let corners =
            [pixel(top, left), pixel(top, right), pixel(bottom, left), pixel(bottom, right)];
        let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
        std::array::from_fn(|channel| {
            let value = |corner: usize| f32::from(corners[corner][channel]);
            mix(mix(value(0), value(1), across), mix(value(2), value(3), across), down)
        })
    }
}
