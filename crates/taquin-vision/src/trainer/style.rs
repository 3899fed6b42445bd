//! How a game or a toy draws its tiles and their numbers. The probabilities here are rough guesses
//! at how common each look is, raised for the rare looks that are hard to read.

use tiny_skia::{Path, Rect};

use super::chance::Chance;
use super::lettering::{Fonts, Lettering};
use super::scene::Setting;
use super::surface::{Canvas, Colour, oval, rectangle, rounded};
use crate::geometry::{Point, point};
use crate::numbers::patch::Frame;

#[derive(Clone, Copy, PartialEq)]
enum Tiles {
    /// Bare numbers, as a terminal prints them.
    None,
    /// Lines of `|` and `-` between them.
    Typed,
    /// With commas or brackets, as a program prints a list.
    Listed,
    Plain,
    Bordered,
    Bevelled,
    /// Pieces of a picture.
    Textured,
}

#[derive(Clone, Copy, PartialEq)]
enum Ink {
    Plain,
    Bold,
    Outlined,
    Shadowed,
    /// Cut into the tile or raised from it, and seen mostly by its light and shade.
    Engraved,
    Glowing,
    /// On a disc or in a ring.
    Badge,
}

pub(super) struct Style {
    /// Of a digit, in pixels.
    pub height: f32,
    /// The width and height of a cell.
    pub pitch: Point,
    pub ground: Colour,
    pub lettering: Lettering,
    tiles: Tiles,
    ink: Ink,
    /// The colours of a tile and of its number, for tiles to choose from.
    palette: Vec<(Colour, Colour)>,
    gutter: f32,
    roundness: f32,
    line_width: f32,
    /// Where a number stands in the room that its tile leaves, from 0 to 1 on each axis.
    alignment: Point,
    /// Where shadows fall, in pixels.
    shade: (f32, f32),
    texture: Canvas,
    /// The opacity of the highlight on the upper half of a button.
    gloss: f32,
    has_leading_zeros: bool,
    underlines_six_and_nine: bool,
}

impl Style {
    pub fn random(setting: &Setting, fonts: &Fonts, chance: &mut Chance) -> Self {
        let (height, is_toy) = (setting.digit_height, setting.is_photo);
        use {Ink::*, Tiles::*};
        let tiles = *chance.pick(if is_toy {
            &[Tiles::Plain, Bordered, Bevelled, Bevelled]
        } else {
            &[
                None,
                Typed,
                Listed,
                Tiles::Plain,
                Tiles::Plain,
                Tiles::Plain,
                Tiles::Plain,
                Bordered,
                Bordered,
                Bevelled,
                Textured,
            ][..]
        });
        let is_text = matches!(tiles, None | Typed | Listed);
        let ink = *chance.pick(match tiles {
            None | Typed | Listed => &[Ink::Plain][..],
            Textured => &[Ink::Plain, Bold, Outlined, Shadowed, Badge],
            _ if is_toy => {
                &[Ink::Plain, Ink::Plain, Bold, Outlined, Shadowed, Engraved, Engraved, Badge]
            }
            _ => &[
                Ink::Plain,
                Ink::Plain,
                Ink::Plain,
                Ink::Plain,
                Ink::Plain,
                Bold,
                Outlined,
                Shadowed,
                Engraved,
                Glowing,
                Badge,
            ],
        });
        let lettering = fonts.choose(chance);
        let has_two_digits = setting.tiles.iter().any(|&tile| tile > 9);
        let widest = lettering
            .outline(if has_two_digits { "88" } else { "8" }, height)
            .map_or(height, |path| path.bounds().width());
        let side = (height * chance.scale(1.35, if is_toy { 3.0 } else { 4.5 }))
            .max(widest + 0.3 * height);
        let pitch = match tiles {
            None => {
                point(widest + height * chance.scale(0.7, 4.0), height * chance.scale(1.35, 3.5))
            }
            Typed | Listed => {
                point(widest + height * chance.scale(1.2, 3.5), height * chance.scale(1.5, 4.0))
            }
            _ if chance.happens(0.2) => point(side * chance.scale(1.0, 1.6), side),
            _ => point(side, side),
        };

        let ground = Colour::random(chance);
        let least_contrast = if tiles == Textured {
            0.4
        } else {
            *chance.pick(&[if is_toy { 0.2 } else { 0.12 }, 0.25, 0.4])
        };
        let colours = *chance.pick(&[1, 1, 2, 2, 6]);
        let palette = (0..colours).map(|_| {
            let face = if is_text || chance.happens(0.1) { ground } else { Colour::random(chance) };
            (face, face.apart(least_contrast, chance))
        });
        let palette = palette.collect();
        let alignment = match chance.index(0..10) {
            0..=6 if is_text => point(*chance.pick(&[0.0, 1.0]), 0.5),
            0 if !is_toy => point(*chance.pick(&[0.0, 0.0, 1.0]), *chance.pick(&[0.0, 0.0, 1.0])),
            _ => point(0.5 + chance.jitter(0.15), 0.5 + chance.jitter(0.2)),
        };
        let (angle, depth) =
            (chance.between(0.0, std::f32::consts::TAU), height * chance.between(0.03, 0.09));
        Self {
            height,
            pitch,
            ground,
            lettering,
            tiles,
            ink,
            palette,
            gutter: if chance.happens(0.1) {
                0.0
            } else {
                (side * chance.scale(0.015, 0.14)).max(1.0)
            },
            roundness: *chance.pick(&[0.0, 0.0, 0.0, 0.15, 0.3, 0.5, 1.0]),
            line_width: (side * chance.scale(0.015, 0.08)).max(1.0),
            alignment,
            shade: (depth * angle.cos(), depth * angle.sin()),
            texture: Canvas::dead_leaves(chance),
            gloss: chance.between(-1.5, 0.3).max(0.0),
            has_leading_zeros: has_two_digits && chance.happens(0.06),
            underlines_six_and_nine: chance.happens(if is_toy { 0.15 } else { 0.02 }),
        }
    }

    /// Draws a cell, and says where its number is.
    pub fn draw_cell(
        &self,
        canvas: &mut Canvas,
        corner: Point,
        tile: u32,
        chance: &mut Chance,
    ) -> Option<Frame> {
        let (face, ink) = *chance.pick(&self.palette);
        let margin = self.gutter / 2.0;
        let area = rectangle(
            corner.x + margin,
            corner.y + margin,
            self.pitch.x - self.gutter,
            self.pitch.y - self.gutter,
        );
        if tile != 0 || self.tiles == Tiles::Typed || chance.happens(0.3) {
            self.draw_tile(canvas, area, face, chance);
        }
        if tile == 0 && chance.happens(0.15) {
            // A logo, or a background that shows through the gap.
            let grain = self.height * chance.scale(0.03, 0.2);
            canvas.texture(
                &rounded(area, self.roundness),
                &Canvas::dead_leaves(chance),
                (grain, grain),
                1.0,
            );
        }
        let shows_number = tile != 0 || chance.happens(0.3);
        let text = match tile {
            0 if !shows_number => chance
                .pick(&["", "", "", "_", "__", "X", "x", "*", "-", ".", "#", "[]"])
                .to_string(),
            _ if self.has_leading_zeros => format!("{tile:02}"),
            _ => tile.to_string(),
        };
        let outline = self.lettering.outline(&text, self.height)?;
        let bounds = outline.compute_tight_bounds()?;
        let padding = 0.3 * self.height + self.line_width;
        let place = |start: f32, room: f32, share: f32| {
            start + room / 2.0 + (share - 0.5) * (room - 2.0 * padding).max(0.0)
        };
        let x = place(area.left(), area.width() - bounds.width(), self.alignment.x) - bounds.left();
        let y =
            place(area.top(), area.height() - self.height, self.alignment.y) + self.height / 2.0;
        let centre = point(
            x + (bounds.left() + bounds.right()) / 2.0,
            y + (bounds.top() + bounds.bottom()) / 2.0,
        );
        self.draw_number(canvas, &outline, (x, y), centre, (face, ink), chance);
        if self.tiles == Tiles::Listed {
            self.draw_punctuation(canvas, (x + bounds.left(), x + bounds.right()), y, ink, chance);
        }
        if self.underlines_six_and_nine && matches!(tile, 6 | 9) {
            let line =
                rectangle(bounds.left(), 0.6 * self.height, bounds.width(), 0.08 * self.height);
            canvas.fill(&rounded(line, 0.0), &ink.paint(1.0), (x, y));
        }
        shows_number.then(|| Frame::upright(centre, bounds.height()))
    }

    /// Marks on either side of a number that stands between `left` and `right`.
    fn draw_punctuation(
        &self,
        canvas: &mut Canvas,
        (left, right): (f32, f32),
        y: f32,
        ink: Colour,
        chance: &mut Chance,
    ) {
        let marks = [
            ("", ","),
            ("", ","),
            ("[", ","),
            ("", "]"),
            ("[", "]"),
            ("[", ""),
            ("(", ")"),
            ("|", "|"),
            ("'", "'"),
        ];
        let (before, after) = *chance.pick(&marks);
        let space = self.height * chance.between(0.15, 0.4);
        if let Some(mark) = self.lettering.outline(before, self.height) {
            canvas.fill(&mark, &ink.paint(1.0), (left - space - mark.bounds().right(), y));
        }
        if let Some(mark) = self.lettering.outline(after, self.height) {
            canvas.fill(&mark, &ink.paint(1.0), (right + space - mark.bounds().left(), y));
        }
    }

    fn draw_tile(&self, canvas: &mut Canvas, area: Rect, face: Colour, chance: &mut Chance) {
        let shape = rounded(area, self.roundness);
        let line = self.palette[0].1.paint(1.0);
        match self.tiles {
            Tiles::None | Tiles::Listed => {}
            Tiles::Typed => {
                if let Some(bar) = self.lettering.outline("|", self.height) {
                    let x = area.left() - self.gutter / 2.0 - bar.bounds().left();
                    canvas.fill(&bar, &line, (x, area.top() + area.height() / 2.0));
                }
                let rule = self
                    .lettering
                    .outline(if self.roundness > 0.2 { "+===" } else { "+---" }, self.height);
                if let Some(rule) = rule.filter(|_| self.pitch.y > 2.2 * self.height) {
                    canvas.fill(&rule, &line, (area.left() - self.height / 2.0, area.top()));
                }
            }
            Tiles::Plain => {
                canvas.fill(&shape, &face.paint(1.0), (0.0, 0.0));
                let gloss = rectangle(area.left(), area.top(), area.width(), area.height() / 2.0);
                canvas.fill(
                    &rounded(gloss, self.roundness),
                    &Colour::WHITE.paint(self.gloss),
                    (0.0, 0.0),
                );
            }
            Tiles::Bordered => {
                canvas.fill(&shape, &face.paint(1.0), (0.0, 0.0));
                canvas.stroke(&shape, &line, self.line_width, (0.0, 0.0));
            }
            Tiles::Bevelled => {
                let (x, y) = self.shade;
                canvas.fill(&shape, &face.towards(Colour::WHITE, 0.5).paint(1.0), (-x, -y));
                canvas.fill(&shape, &face.towards(Colour::BLACK, 0.6).paint(1.0), (x, y));
                canvas.fill(&shape, &face.paint(1.0), (0.0, 0.0));
                // Wood grain, marbling or dirt.
                let grain =
                    (self.height * chance.scale(0.03, 0.6), self.height * chance.scale(0.03, 0.6));
                canvas.texture(&shape, &self.texture, grain, chance.between(0.0, 0.25));
            }
            Tiles::Textured => {
                canvas.fill(&shape, &face.paint(1.0), (0.0, 0.0));
                let grain = self.height * chance.scale(0.05, 0.25);
                let opacity = chance.between(0.3, if self.ink == Ink::Plain { 0.7 } else { 1.0 });
                canvas.texture(&shape, &self.texture, (grain, grain), opacity);
            }
        }
    }

    fn draw_number(
        &self,
        canvas: &mut Canvas,
        outline: &Path,
        at: (f32, f32),
        centre: Point,
        (face, mut ink): (Colour, Colour),
        chance: &mut Chance,
    ) {
        let shifted = |by: f32| (at.0 + by * self.shade.0, at.1 + by * self.shade.1);
        let weight = self.height * chance.between(0.02, 0.08);
        match self.ink {
            Ink::Plain => {}
            Ink::Bold => canvas.stroke(outline, &ink.paint(1.0), 1.4 * weight, at),
            Ink::Glowing => {
                for width in [2.0, 4.0, 6.0] {
                    canvas.stroke(outline, &ink.paint(0.15), width * weight, at);
                }
            }
            Ink::Outlined => {
                let is_hollow = self.height > 14.0 && chance.happens(0.3);
                let edge = if is_hollow {
                    std::mem::replace(&mut ink, face)
                } else {
                    ink.apart(0.35, chance)
                };
                canvas.stroke(outline, &edge.paint(1.0), 2.5 * weight, at);
            }
            Ink::Shadowed => {
                canvas.fill(outline, &Colour::BLACK.paint(chance.between(0.3, 1.0)), shifted(1.0))
            }
            Ink::Engraved => {
                canvas.fill(outline, &face.towards(Colour::WHITE, 0.6).paint(1.0), shifted(0.7));
                canvas.fill(outline, &face.towards(Colour::BLACK, 0.65).paint(1.0), shifted(-0.7));
                ink = face.towards(ink, chance.between(0.0, 1.0));
            }
            Ink::Badge => {
                let side = (outline.bounds().width() + 0.5 * self.height)
                    .max(self.height * chance.between(1.5, 2.2));
                let side = side.min(self.pitch.y);
                let disc =
                    oval(rectangle(centre.x - side / 2.0, centre.y - side / 2.0, side, side));
                canvas.fill(&disc, &face.paint(chance.between(0.7, 1.0)), (0.0, 0.0));
                canvas.stroke(&disc, &ink.paint(chance.between(0.0, 1.0)), weight, (0.0, 0.0));
            }
        }
        // Small text is often drawn without anti-aliasing.
        let mut paint = ink.paint(1.0);
        paint.anti_alias = self.ink != Ink::Bold || self.height < 9.0 || chance.happens(0.7);
        canvas.fill(outline, &paint, at);
    }
}
