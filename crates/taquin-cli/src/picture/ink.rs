//! Draws smooth shapes and text straight into a GIF's palette.
//!
//! Every edge in a picture lies between one of a few pairs of colours, and the palette has a ramp of
//! blends for each pair. So there is no dithering, and frames compress well.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use taquin_draw::stage::{Colour, FAINT, INK, Label, PAGE, Rectangle, TONES, TRAY, WALL, face};

/// The ramps must leave the last of a GIF's 256 colours free, for transparency.
const BLENDS: usize = 15;

/// Each pair: a background, and a colour on it.
fn ramps() -> impl Iterator<Item = (Colour, Colour)> {
    let tiles =
        TONES.map(face).into_iter().flat_map(|face| [(TRAY, face), (face, INK), (PAGE, face)]);
    [(PAGE, TRAY), (PAGE, INK), (PAGE, FAINT), (TRAY, WALL)].into_iter().chain(tiles)
}

pub fn palette() -> Vec<u8> {
    let blend = |(back, front): (Colour, Colour), share: usize| {
        let mix = move |channel: usize| {
            usize::from(back[channel]) * (BLENDS - 1 - share) + usize::from(front[channel]) * share
        };
        [0, 1, 2].map(|channel| (mix(channel) / (BLENDS - 1)) as u8)
    };
    ramps().flat_map(|ramp| (0..BLENDS).flat_map(move |share| blend(ramp, share))).collect()
}

/// From how much of a pixel `front` covers, to its place in the palette.
fn shade(back: Colour, front: Colour) -> impl Fn(f32) -> u8 {
    let ramp = ramps().position(|ramp| ramp == (back, front)).expect("the palette has this pair");
    move |cover| (ramp * BLENDS) as u8 + (cover.clamp(0.0, 1.0) * (BLENDS - 1) as f32).round() as u8
}

#[derive(Clone)]
pub struct Canvas {
    pub width: usize,
    pub pixels: Vec<u8>,
}

impl Canvas {
    /// In the colour of the page.
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, pixels: vec![0; width * height] }
    }

    pub fn fill(
        &mut self,
        Rectangle { x, y, width, height, radius }: Rectangle,
        back: Colour,
        front: Colour,
    ) {
        let (shade, radius) = (shade(back, front), radius as f32);
        // How far a pixel lies beyond the centres of the corners.
        let beyond = |offset: usize, side: usize| {
            (radius - offset.min(side - 1 - offset) as f32 - 0.5).max(0.0)
        };
        for row in 0..height {
            for (column, pixel) in
                self.pixels[(y + row) * self.width + x..][..width].iter_mut().enumerate()
            {
                *pixel = shade(radius + 0.5 - beyond(column, width).hypot(beyond(row, height)));
            }
        }
    }

    /// With `is_centred`, the label's `x` is its middle.
    pub fn write(&mut self, label: &Label, back: Colour, is_centred: bool) {
        let data = if label.is_bold { dejavu::sans::bold() } else { dejavu::sans::regular() };
        let font = FontRef::try_from_slice(data).expect("the font is built in");
        let scale = label.size as f32 * font.height_unscaled() / font.units_per_em().unwrap_or(1.0);
        let (font, shade) = (font.as_scaled(scale), shade(back, label.colour));
        let length: f32 =
            label.text.chars().map(|letter| font.h_advance(font.glyph_id(letter))).sum();
        let mut x = label.x as f32 - if is_centred { length / 2.0 } else { 0.0 };
        for letter in label.text.chars() {
            let glyph =
                font.glyph_id(letter).with_scale_and_position(scale, point(x, label.y as f32));
            x += font.h_advance(glyph.id);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|right, down, cover| {
                let (column, row) =
                    (corner.x as usize + right as usize, corner.y as usize + down as usize);
                let pixel =
                    self.pixels.get_mut(row * self.width + column).filter(|_| column < self.width);
                if let Some(pixel) = pixel.filter(|_| cover > 0.03) {
                    *pixel = shade(cover);
                }
            });
        }
    }

    pub fn paste(&mut self, other: &Self, x: usize, y: usize) {
        for (row, pixels) in other.pixels.chunks(other.width).enumerate() {
            self.pixels[(y + row) * self.width + x..][..other.width].copy_from_slice(pixels);
        }
    }
}
