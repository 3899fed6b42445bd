//! Seeded pictures, and puzzles cut from them, for the tests of the picture reader.

use taquin_vision::Image;

pub type Colour = [f32; 3];

/// Pixels that can be drawn on.
#[derive(Clone)]
pub struct Canvas {
    pub width: usize,
    pub height: usize,
    pixels: Vec<Colour>,
}

/// A number from 0 to 1 that depends on nothing but the keys.
fn hash(keys: [usize; 4]) -> f32 {
    let mix = |state: u64, key: usize| {
        let product = (state ^ key as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        product ^ (product >> 29)
    };
    (mix(keys.into_iter().fold(1, mix), 0) >> 40) as f32 / (1 << 24) as f32
}

/// The tiles in a seeded order.
pub fn shuffled(tiles: &[usize], seed: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..tiles.len()).collect();
    order.sort_by(|&a, &b| hash([seed, a, 0, 0]).total_cmp(&hash([seed, b, 0, 0])));
    order.into_iter().map(|index| tiles[index]).collect()
}

/// The finished board: each piece's number, and 0 for the one that is missing.
pub fn finished(cells: usize, missing: usize) -> Vec<usize> {
    (1..=cells).map(|piece| if piece == missing { 0 } else { piece }).collect()
}

impl Canvas {
    pub fn new(width: usize, height: usize, colour: impl Fn(usize, usize) -> Colour) -> Self {
        let pixels = (0..width * height).map(|at| colour(at % width, at / width)).collect();
        Self { width, height, pixels }
    }

    /// Coloured clouds: value noise at three scales, turned so that it has no upright lines.
    pub fn clouds(width: usize, height: usize, seed: usize) -> Self {
        let noise = |x: f32, y: f32, layer: usize| {
            let (x, y) = (0.8 * x + 0.6 * y, 0.8 * y - 0.6 * x + 100.0);
            let knot = |right, down| hash([seed, layer, x as usize + right, y as usize + down]);
            let row = |down| knot(0, down) + x.fract() * (knot(1, down) - knot(0, down));
            row(0) + y.fract() * (row(1) - row(0))
        };
        Self::new(width, height, |x, y| {
            let at = |period: f32, layer| noise(x as f32 / period, y as f32 / period, layer);
            let shared = 70.0 * at(31.0, 3) + 35.0 * at(13.0, 4);
            [0, 1, 2].map(|channel| shared + 150.0 * at(70.0, channel))
        })
    }

    pub fn at(&self, x: usize, y: usize) -> Colour {
        self.pixels[y * self.width + x]
    }

    pub fn resized(&self, width: usize, height: usize) -> Self {
        let scaled = |at: usize, from: usize, to: usize| (2 * at + 1) * from / (2 * to);
        Self::new(width, height, |x, y| {
            self.at(scaled(x, self.width, width), scaled(y, self.height, height))
        })
    }

    /// With another canvas laid on it, from the given top left corner.
    pub fn with(&self, other: &Self, left: usize, top: usize) -> Self {
        Self::new(self.width, self.height, |x, y| {
            let (across, down) = (x.wrapping_sub(left), y.wrapping_sub(top));
            if across < other.width && down < other.height {
                other.at(across, down)
            } else {
                self.at(x, y)
            }
        })
    }

    /// A board of this picture's pieces. A dark gutter covers this many pixels of each side.
    pub fn cut(&self, columns: usize, tiles: &[usize], gutter: usize) -> Self {
        let (width, height) = (self.width / columns, self.height / (tiles.len() / columns));
        Self::new(self.width, self.height, |x, y| {
            let (across, down) = (x % width, y % height);
            let is_gutter =
                across.min(down).min(width - 1 - across).min(height - 1 - down) < gutter;
            match tiles[y / height * columns + x / width].checked_sub(1).filter(|_| !is_gutter) {
                Some(piece) => {
                    self.at(piece % columns * width + across, piece / columns * height + down)
                }
                None => [25.0, 25.0, 30.0],
            }
        })
    }

    /// As a camera sees it on a table: turned, tilted, in warm and uneven light, with noise.
    pub fn photographed(&self, degrees: f32) -> Self {
        const SIDE: usize = 560;
        let (sine, cosine) = degrees.to_radians().sin_cos();
        Self::new(SIDE, SIDE, |column, row| {
            let [x, y] = [column, row].map(|at| at as f32 - SIDE as f32 / 2.0);
            let depth = 1.0 + 0.0005 * y;
            let across = (cosine * x + sine * y) / depth + self.width as f32 / 2.0;
            let down = 1.08 * (cosine * y - sine * x) / depth + self.height as f32 / 2.0;
            let is_inside = (0.0..self.width as f32).contains(&across)
                && (0.0..self.height as f32).contains(&down);
            let colour =
                if is_inside { self.at(across as usize, down as usize) } else { [200.0; 3] };
            let (light, noise) = (0.8 + 0.0006 * x, 8.0 * hash([column, row, 0, 0]));
            [(0, 1.1), (1, 1.0), (2, 0.8)].map(|(at, tint)| colour[at] * tint * light + noise)
        })
    }

    pub fn image(&self) -> Image {
        let rgba = |&[red, green, blue]: &Colour| [red as u8, green as u8, blue as u8, 255];
        let bytes: Vec<u8> = self.pixels.iter().flat_map(rgba).collect();
        Image::from_rgba(self.width, self.height, &bytes).unwrap()
    }
}
