//! Candidates for digits: maximally stable extremal regions (Matas and others), found by the
//! linear-time flood of Nistér and Stewénius.
//!
//! An extremal region is a connected set of pixels that are all darker than those round it. Here it
//! is stable while its bounding box stays nearly the same as the threshold rises.

use super::patch::Frame;
use crate::geometry::point;
use crate::pyramid::Level;

/// Values are quantised to this many thresholds, so that the queue can mark its non-empty buckets
/// in one `u64`.
const THRESHOLDS: usize = 64;

/// A region must last for this many thresholds: 16 of 256 grey levels, just above JPEG's noise.
const LEAST_STABILITY: u8 = 4;

/// In pixels of the level. Nothing smaller can be read.
const LEAST_HEIGHT: u16 = 5;

/// One value for each pixel, in which a digit may stand out from its ground.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Channel {
    Brightness,
    RedGreen,
    BlueYellow,
}

impl Channel {
    fn threshold_of(self, pixel: [u8; 3]) -> u8 {
        let [red, green, blue] = pixel.map(i32::from);
        let value = match self {
            Self::Brightness => (red * 5 + green * 9 + blue * 2) / 16,
            Self::RedGreen => 128 + red - green,
            Self::BlueYellow => 128 + (2 * blue - red - green) / 2,
        };
        (value.clamp(0, 255) / 4) as u8
    }
}

/// The first and last column and row.
#[derive(Clone, Copy)]
struct Bounds {
    left: u16,
    top: u16,
    right: u16,
    bottom: u16,
}

impl Bounds {
    const EMPTY: Self = Self { left: u16::MAX, top: u16::MAX, right: 0, bottom: 0 };

    fn join(&mut self, other: Self) {
        (self.left, self.top) = (self.left.min(other.left), self.top.min(other.top));
        (self.right, self.bottom) = (self.right.max(other.right), self.bottom.max(other.bottom));
    }

    fn width(self) -> u16 {
        (self.right + 1).saturating_sub(self.left)
    }

    fn height(self) -> u16 {
        (self.bottom + 1).saturating_sub(self.top)
    }

    /// A blurred digit's box grows a little with the threshold: by up to two pixels and a fifth of
    /// its height.
    fn is_close_to(self, earlier: Self) -> bool {
        let allowance = 2 + earlier.height() / 5;
        self.width() - earlier.width() <= allowance && self.height() - earlier.height() <= allowance
    }

    /// From a thin 1 to two wide digits that touch.
    fn may_be_digits(self) -> bool {
        let (width, height) = (u32::from(self.width()), u32::from(self.height()));
        self.height() >= LEAST_HEIGHT && height <= 14 * width && width <= 2 * height
    }
}

/// A candidate for a digit.
pub(crate) struct Region {
    pub frame: Frame,
    /// For how many thresholds it lasts.
    pub stability: u8,
}

/// A region that is being flooded.
#[derive(Clone, Copy)]
struct Component {
    threshold: u8,
    bounds: Bounds,
    /// The threshold and the box at which its present stable run began, and that run's latest box.
    stable_from: u8,
    first_bounds: Bounds,
    last_bounds: Bounds,
}

impl Component {
    fn new(threshold: u8) -> Self {
        let bounds = Bounds::EMPTY;
        Self {
            threshold,
            bounds,
            stable_from: threshold,
            first_bounds: bounds,
            last_bounds: bounds,
        }
    }

    /// Called once it has all the pixels of its threshold. If its box has jumped, a run has ended.
    fn complete(&mut self, report: &mut impl FnMut(Bounds, u8)) {
        if !self.bounds.is_close_to(self.first_bounds) {
            report(self.last_bounds, self.threshold - self.stable_from);
            (self.stable_from, self.first_bounds) = (self.threshold, self.bounds);
        }
        self.last_bounds = self.bounds;
    }

    /// The taller one's run goes on, and the other's ends.
    fn absorb(&mut self, mut other: Self, report: &mut impl FnMut(Bounds, u8)) {
        if other.last_bounds.height() > self.last_bounds.height() {
            other.threshold = self.threshold;
            std::mem::swap(self, &mut other);
        }
        report(other.last_bounds, self.threshold - other.stable_from);
        self.bounds.join(other.bounds);
    }
}

/// The dark and the light regions of one channel that have the shape of digits.
pub(crate) fn stable_regions(level: &Level, channel: Channel) -> Vec<Region> {
    let mut regions = Vec::new();
    if level.width.max(level.height) >= usize::from(u16::MAX / 2) {
        return regions;
    }
    let mut report = |bounds: Bounds, stability: u8| {
        if stability >= LEAST_STABILITY && bounds.may_be_digits() {
            // The boxes count the border, which shifts them by a pixel.
            let middle = |first: u16, last: u16| (f32::from(first) + f32::from(last) - 1.0) / 2.0;
            let centre =
                point(middle(bounds.left, bounds.right), middle(bounds.top, bounds.bottom));
            let frame =
                Frame::upright(centre * level.scale, f32::from(bounds.height()) * level.scale);
            regions.push(Region { frame, stability });
        }
    };
    let stride = level.width + 2;
    let mut dark = vec![SEEN; stride * (level.height + 2)];
    for (row, pixels) in
        dark.chunks_exact_mut(stride).skip(1).zip(level.pixels.chunks_exact(level.width))
    {
        row[1..]
            .iter_mut()
            .zip(pixels)
            .for_each(|(value, &pixel)| *value = channel.threshold_of(pixel));
    }
    let light = dark.iter().map(|value| value ^ (THRESHOLDS as u8 - 1)).collect();
    flood(dark, stride, &mut report);
    flood(light, stride, &mut report);
    regions
}

/// Set in a pixel that the flood has reached, and in the border round the image.
const SEEN: u8 = 0x80;

/// Fills the image like a landscape with water: always at the lowest pixel next to the flooded part.
/// The stack has a component for each basin that is being filled, the lowest on top.
fn flood(mut values: Vec<u8>, stride: usize, report: &mut impl FnMut(Bounds, u8)) {
    let mut boundary = Boundary { pixels: std::array::from_fn(|_| Vec::new()), occupied: 0 };
    let (mut x, mut y) = (1u16, 1u16);
    let mut top = Component::new(values[stride + 1]);
    let mut stack: Vec<Component> = Vec::new();
    values[stride + 1] |= SEEN;
    'pixel: loop {
        for (dx, dy) in [(0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1), (-1, 0), (1, 0)] {
            let next = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            let value = &mut values[usize::from(next.1) * stride + usize::from(next.0)];
            let threshold = *value;
            if threshold & SEEN != 0 {
                continue;
            }
            *value |= SEEN;
            if threshold < top.threshold {
                boundary.push(top.threshold, (x, y));
                stack.push(std::mem::replace(&mut top, Component::new(threshold)));
                (x, y) = next;
                continue 'pixel;
            }
            boundary.push(threshold, next);
        }
        top.bounds.join(Bounds { left: x, top: y, right: x, bottom: y });

        let Some((threshold, lowest)) = boundary.pop() else { return top.complete(report) };
        (x, y) = lowest;
        while top.threshold < threshold {
            top.complete(report);
            match stack.pop_if(|outer| outer.threshold <= threshold) {
                Some(outer) => {
                    let inner = std::mem::replace(&mut top, outer);
                    top.absorb(inner, report);
                }
                None => top.threshold = threshold,
            }
        }
    }
}

/// The pixels next to the flooded part, as a bucket queue by threshold.
struct Boundary {
    pixels: [Vec<(u16, u16)>; THRESHOLDS],
    /// A bit for each bucket that has pixels.
    occupied: u64,
}

impl Boundary {
    fn push(&mut self, threshold: u8, pixel: (u16, u16)) {
        self.pixels[usize::from(threshold)].push(pixel);
        self.occupied |= 1 << threshold;
    }

    fn pop(&mut self) -> Option<(u8, (u16, u16))> {
        let threshold = self.occupied.trailing_zeros();
        let bucket = self.pixels.get_mut(threshold as usize)?;
        let pixel = bucket.pop()?;
        self.occupied ^= u64::from(bucket.is_empty()) << threshold;
        Some((threshold as u8, pixel))
    }
}
