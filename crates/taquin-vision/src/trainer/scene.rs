//! A generated screenshot or photo of a board, with everything that is true of it.

use image::RgbImage;
use taquin::{Cell, Grid, Size};

use super::camera;
use super::chance::Chance;
use super::lettering::Fonts;
use super::style::Style;
use super::surface::{Canvas, Colour, oval, rectangle, rounded};
use crate::geometry::{self, Homography, Point, point};
use crate::numbers::patch::Frame;
use crate::pyramid::Image;

/// What a scene is to show. Its look follows from a seed.
#[derive(Clone, Debug)]
pub struct Setting {
    /// The board's rows and columns.
    pub size: Size,
    /// In reading order, with 0 for the gap.
    pub tiles: Vec<u32>,
    /// In pixels.
    pub digit_height: f32,
    /// The room round the board, in digit heights.
    pub margin: f32,
    /// A photo of a toy, rather than a screenshot.
    pub is_photo: bool,
}

impl Setting {
    /// A shuffled board.
    pub fn new(size: Size, digit_height: f32, is_photo: bool, seed: u64) -> Self {
        let mut tiles: Vec<u32> = (0..size.cells() as u32).collect();
        Chance::new(seed).shuffle(&mut tiles);
        Self { size, tiles, digit_height, margin: 6.0, is_photo }
    }

    /// What a reader should find.
    pub fn board(&self) -> Grid {
        Grid::new(self.size, self.tiles.iter().map(|&tile| Cell::from(tile)))
            .expect("it has a tile for each cell")
    }
}

/// A generated image.
pub struct Scene {
    /// The image itself.
    pub pixels: RgbImage,
    /// Each number that it shows, and where.
    pub(super) numbers: Vec<(u32, Frame)>,
}

impl Scene {
    /// Draws a board in a random style, among other text and shapes.
    pub fn new(setting: &Setting, fonts: &Fonts, seed: u64) -> Self {
        let chance = &mut Chance::new(seed);
        let style = Style::random(setting, fonts, chance);
        let (rows, columns) = (setting.size.rows(), setting.size.columns());
        let extent = point(style.pitch.x * columns as f32, style.pitch.y * rows as f32);
        // A photo needs room for the board to turn in.
        let margin = setting.margin * style.height
            + if setting.is_photo { 0.15 * extent.length() } else { 0.0 };
        let (width, height) = (extent.x + 2.0 * margin, extent.y + 2.0 * margin);

        let mut canvas = draw_surroundings(width, height, &style, fonts, chance);
        let rim = style.height * chance.between(0.3, 1.2);
        let tray =
            rectangle(margin - rim, margin - rim, extent.x + 2.0 * rim, extent.y + 2.0 * rim);
        canvas.fill(&rounded(tray, chance.between(0.0, 0.1)), &style.ground.paint(1.0), (0.0, 0.0));
        let mut numbers = Vec::new();
        for (cell, &tile) in setting.tiles.iter().enumerate() {
            let corner = point(
                margin + (cell % columns) as f32 * style.pitch.x,
                margin + (cell / columns) as f32 * style.pitch.y,
            );
            numbers.extend(
                style.draw_cell(&mut canvas, corner, tile, chance).map(|frame| (tile, frame)),
            );
        }

        let (width, height) = (canvas.0.width(), canvas.0.height());
        let opaque = canvas
            .0
            .data()
            .as_chunks()
            .0
            .iter()
            .flat_map(|&[red, green, blue, _]| [red, green, blue]);
        let pixels =
            RgbImage::from_vec(width, height, opaque.collect()).expect("the lengths agree");
        let mut scene = Self { pixels, numbers };
        if setting.is_photo {
            scene = scene.photographed(style.height, chance);
        } else if style.height > 11.0 && chance.happens(0.25) {
            let factor = chance.between(8.0 / style.height, 0.9).max(0.3);
            scene.pixels = camera::resample(&scene.pixels, factor, chance);
        } else if chance.happens(0.15) {
            scene.pixels = camera::with_fringes(&scene.pixels);
        }
        if chance.happens(0.2) {
            scene.pixels = camera::through_jpeg(&scene.pixels, chance.index(35..90) as u8);
        }
        scene
    }

    /// As the reader takes it.
    pub fn image(&self) -> Image {
        let (width, height) = self.pixels.dimensions();
        Image::from_rgb(width as usize, height as usize, self.pixels.as_chunks().0.to_vec())
    }

    fn photographed(self, digit_height: f32, chance: &mut Chance) -> Self {
        let (width, height) = (self.pixels.width() as f32, self.pixels.height() as f32);
        let (flat, seen) =
            (geometry::rectangle(width, height), camera::view(width, height, chance));
        let [to_photo, to_scene] = [(flat, seen), (seen, flat)]
            .map(|(from, to)| Homography::between(from, to).expect("the camera faces the scene"));
        let in_photo = |&(number, frame): &(u32, Frame)| {
            let (right, down) = to_photo.steps_at(frame.centre);
            let centre: Point = to_photo.map(frame.centre);
            (number, Frame { centre, right: right * frame.height(), down: down * frame.height() })
        };
        let numbers = self.numbers.iter().map(in_photo).collect();
        Self { pixels: camera::photograph(&self.image(), &to_scene, digit_height, chance), numbers }
    }
}

/// The words, clocks and icons of a game's window, or the table that a toy lies on.
fn draw_surroundings(
    width: f32,
    height: f32,
    style: &Style,
    fonts: &Fonts,
    chance: &mut Chance,
) -> Canvas {
    let ground = if chance.happens(0.5) { style.ground } else { Colour::random(chance) };
    let mut canvas = Canvas::new(width, height, ground);
    if chance.happens(0.3) {
        let grain = style.height * chance.scale(0.05, 0.4);
        let (whole, texture) =
            (rounded(rectangle(0.0, 0.0, width, height), 0.0), Canvas::dead_leaves(chance));
        canvas.texture(
            &whole,
            &texture,
            (grain, grain * chance.scale(0.3, 3.0)),
            chance.between(0.3, 1.0),
        );
    }
    let ink = ground.apart(0.3, chance).paint(1.0);
    let lettering = fonts.choose(chance);
    let mut y = chance.between(0.0, style.height);
    while y < height {
        let size = style.height * chance.scale(0.6, 1.4);
        let mut x = chance.between(-2.0, 3.0) * size;
        while x < width {
            let icon = rectangle(0.0, -size / 2.0, size * chance.scale(0.4, 1.6), size);
            let shape = match chance.index(0..10) {
                0 => Some(oval(icon)),
                1 => Some(rounded(icon, chance.between(0.0, 0.6))),
                _ => lettering.outline(&word(chance), size),
            };
            if let Some(shape) = shape {
                canvas.fill(&shape, &ink, (x, y));
                x += shape.bounds().right();
            }
            x += size * chance.scale(0.6, 10.0);
        }
        y += size * chance.scale(1.6, 4.0);
    }
    canvas
}

/// Text that is not a number of one or two digits, and could not be taken for one.
fn word(chance: &mut Chance) -> String {
    const LOWER: &[u8] = b"aaabcdeeeefghhiiiklllmnnoooprrssstttuvwxyz";
    let mut letters =
        |count: usize| -> String { (0..count).map(|_| char::from(*chance.pick(LOWER))).collect() };
    let (long, lone) = (letters(8), letters(1).to_uppercase().replace(['I', 'O'], "M"));
    let long = &long[..chance.index(3..9)];
    match chance.index(0..10) {
        0 => format!("{}:{:02}", chance.index(0..60), chance.index(0..60)),
        1 => chance.index(1000..100_000).to_string(),
        2 => lone,
        3 | 4 => long.to_uppercase(),
        5 | 6 => lone + long,
        _ => long.into(),
    }
}
