//! The learned weights: their file, and the tables that they add up to.
//!
//! Each metric has a file, `slides.bin` or `pushes.bin`. It has, for each family of `features` in turn, a little-endian `f32` and then a
//! signed byte for each weight, in units of that number. The trainer writes it.

use super::features::{CLASSES, FAMILIES, LINE_KINDS, line, square};
use crate::board::Metric;
use crate::platform::OnceBox;

/// Scores are integers, with this many points to a weight of 1, which is very roughly a slide.
pub(super) const POINTS: f32 = 128.0;

/// The summed weights of a line or a square, in points, indexed by its classes at five bits each.
pub(super) type Lines = [i16; 1 << 15];
pub(super) type Squares = [i16; 1 << 20];

pub(super) struct Weights {
    /// Every weight, by its index in `features`.
    pub(super) values: Vec<f32>,
    /// By axis and kind of line.
    pub(super) lines: Vec<Lines>,
    pub(super) squares: Box<Squares>,
}

impl Weights {
    /// About the memory that they take.
    pub(super) const BYTES: u64 = 3 << 20;

    /// The weights of a metric's file, whose tables are built on first use.
    #[inline(always)]
    pub(super) fn shipped(metric: Metric) -> &'static Self {
        static SHIPPED: [OnceBox<Weights>; 2] = [OnceBox::new(), OnceBox::new()];
        let file: &[u8] = match metric {
            Metric::Single => include_bytes!("slides.bin"),
            Metric::Multi => include_bytes!("pushes.bin"),
        };
        SHIPPED[metric as usize].get_or_init(|| Box::new(Weights::new(decode(file))))
    }

    pub(super) fn new(values: Vec<f32>) -> Self {
        // In sixteenths of a point, so that rounding waits for the sum.
        let fine: Vec<i32> = values.iter().map(|value| (value * POINTS * 16.0) as i32).collect();
        let sum =
            |weights: &[usize]| ((weights.iter().map(|&w| fine[w]).sum::<i32>() + 8) >> 4) as i16;
        let mut lines = vec![[0; _]; 2 * LINE_KINDS];
        let mut squares: Box<Squares> = vec![0; 1 << 20].try_into().expect("it has that length");
        for number in 0..CLASSES.pow(3) {
            let [a, b, c] = [CLASSES * CLASSES, CLASSES, 1].map(|unit| number / unit % CLASSES);
            let index = a << 10 | b << 5 | c;
            for (table, lines) in lines.iter_mut().enumerate() {
                lines[index] = sum(&line(table / LINE_KINDS, table % LINE_KINDS, [a, b, c]));
            }
            for d in 0..CLASSES {
                squares[index << 5 | d] = sum(&square([a, b, c, d]));
            }
        }
        Self { values, lines, squares }
    }
}

pub(super) fn decode(mut bytes: &[u8]) -> Vec<f32> {
    let mut values = Vec::new();
    for &count in FAMILIES {
        let (unit, rest) = bytes.split_first_chunk().expect("the file has every family");
        values.extend(
            rest[..count].iter().map(|&byte| f32::from(byte as i8) * f32::from_le_bytes(*unit)),
        );
        bytes = &rest[count..];
    }
    values
}

#[cfg(any(test, feature = "trainer"))]
pub(super) fn encode(mut values: &[f32]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for &count in FAMILIES {
        let (family, rest) = values.split_at(count);
        let unit = family.iter().fold(1.0 / POINTS, |unit, value| (value.abs() / 127.0).max(unit));
        bytes.extend(unit.to_le_bytes());
        bytes.extend(family.iter().map(|value| (value / unit).round() as i8 as u8));
        values = rest;
    }
    bytes
}
