//! Fonts, and text as outlines.

use std::path::{Path, PathBuf};
use std::{fs, io};

use ab_glyph::{Font, FontArc, OutlineCurve};
use tiny_skia::{PathBuilder, Transform};

use super::chance::Chance;

/// Families of fonts. Each family is as likely as another, however many faces it has.
pub struct Fonts(Vec<Vec<FontArc>>);

impl Fonts {
    /// From a folder with a folder of TrueType or OpenType files for each family.
    pub fn load(folder: &Path) -> io::Result<Self> {
        let sorted = |folder: &Path| -> io::Result<Vec<PathBuf>> {
            let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
            let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
            paths.sort();
            Ok(paths)
        };
        let mut families = Vec::new();
        for family in sorted(folder)? {
            families.push(sorted(&family)?.iter().map(fs::read).collect::<io::Result<_>>()?);
        }
        Self::new(families).ok_or_else(|| io::Error::other("there is no font with all ten digits"))
    }

    /// From the files of each family. Fonts that lack a digit are left out.
    pub fn new(families: Vec<Vec<Vec<u8>>>) -> Option<Self> {
        let has_digits = |font: &FontArc| {
            let mut glyphs = ('0'..='9').map(|digit| font.glyph_id(digit));
            glyphs.all(|glyph| glyph.0 != 0 && font.outline(glyph).is_some())
        };
        let faces = |files: Vec<Vec<u8>>| -> Vec<FontArc> {
            files.into_iter().flat_map(FontArc::try_from_vec).filter(has_digits).collect()
        };
        let families: Vec<_> =
            families.into_iter().map(faces).filter(|faces| !faces.is_empty()).collect();
        (!families.is_empty()).then_some(Self(families))
    }

    pub(super) fn choose(&self, chance: &mut Chance) -> Lettering {
        let family = chance.pick(&self.0);
        let spacing = if chance.happens(0.8) { 0.0 } else { chance.between(-0.12, 0.2) };
        let stretch = if chance.happens(0.6) { 1.0 } else { chance.scale(0.75, 1.3) };
        let slant = if chance.happens(0.9) { 0.0 } else { chance.between(0.0, 0.25) };
        Lettering { font: chance.pick(family).clone(), spacing, stretch, slant }
    }
}

/// A font, and how it is set. Lengths are in the height of its 8.
pub(super) struct Lettering {
    font: FontArc,
    spacing: f32,
    stretch: f32,
    slant: f32,
}

impl Lettering {
    /// The outline of some text whose digits are `height` high, from x = 0 and with the middle of
    /// an 8 at y = 0. There is none if the text has no ink.
    pub fn outline(&self, text: &str, height: f32) -> Option<tiny_skia::Path> {
        let eight = self.font.outline(self.font.glyph_id('8'))?.bounds;
        let unit = eight.height().abs();
        let middle = (eight.min.y + eight.max.y) / 2.0;
        let mut path = PathBuilder::new();
        let mut pen = 0.0;
        for glyph in text.chars().map(|character| self.font.glyph_id(character)) {
            let mut last = None;
            for curve in self.font.outline(glyph).map(|outline| outline.curves).unwrap_or_default()
            {
                let (OutlineCurve::Line(from, to)
                | OutlineCurve::Quad(from, _, to)
                | OutlineCurve::Cubic(from, _, _, to)) = curve;
                if last.replace(to) != Some(from) {
                    path.close();
                    path.move_to(pen + from.x, from.y);
                }
                match curve {
                    OutlineCurve::Line(..) => path.line_to(pen + to.x, to.y),
                    OutlineCurve::Quad(_, a, _) => path.quad_to(pen + a.x, a.y, pen + to.x, to.y),
                    OutlineCurve::Cubic(_, a, b, _) => {
                        path.cubic_to(pen + a.x, a.y, pen + b.x, b.y, pen + to.x, to.y)
                    }
                }
            }
            path.close();
            pen += self.font.h_advance_unscaled(glyph) + self.spacing * unit;
        }
        // A font's y points up, and an image's down.
        let scale = height / unit;
        let setting =
            Transform::from_row(scale * self.stretch, 0.0, scale * self.slant, -scale, 0.0, 0.0);
        path.finish()?.transform(setting.pre_translate(0.0, -middle))
    }
}
