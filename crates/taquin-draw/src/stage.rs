//! What both kinds of picture share: colours, measurements, words and timing.

use taquin::{Cell, Puzzle};

use crate::film::{Film, Projector, Tone};
use crate::words::wrap;

/// Beyond these, a picture is too small to read or too long to watch.
pub const MAX_SIDE: usize = 24;
pub const MAX_SLIDES: usize = 3_000;

pub type Colour = [u8; 3];

pub const PAGE: Colour = [0xfa, 0xf7, 0xf0];
pub const TRAY: Colour = [0x26, 0x32, 0x45];
pub const WALL: Colour = [0x7b, 0x6a, 0x58];
pub const INK: Colour = [0x1f, 0x29, 0x37];
pub const FAINT: Colour = [0x66, 0x6d, 0x7a];

pub const TONES: [Tone; 4] = [Tone::Plain, Tone::Finished, Tone::Wanted, Tone::Moving];

/// The face of a tile. Its number is in [`INK`].
pub fn face(tone: Tone) -> Colour {
    match tone {
        Tone::Plain => [0xf3, 0xec, 0xdc],
        Tone::Finished => [0x86, 0xd3, 0xa9],
        Tone::Wanted => [0x8f, 0xc4, 0xff],
        Tone::Moving => [0xff, 0xb5, 0x47],
    }
}

/// In milliseconds at the usual speed: a slide, and the rests at the start, between slides and at
/// the end.
const SLIDE_TIME: u32 = 180;
const FIRST_REST: u32 = 1_000;
const REST: u32 = 100;
const LAST_REST: u32 = 3_000;

/// The milliseconds of a slide in this film.
pub fn slide_time(film: &Film) -> u32 {
    (f64::from(SLIDE_TIME) / film.speed) as u32
}

/// The milliseconds to rest at a place in the film.
pub fn rest(film: &Film, projector: &Projector) -> u32 {
    let usual = match projector.next_move() {
        [] => LAST_REST,
        _ if projector.made() == 0 => FIRST_REST,
        _ => REST,
    };
    (f64::from(usual + projector.reading_time()) / film.speed) as u32
}

#[derive(Clone, Copy)]
pub struct Rectangle {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
    pub radius: usize,
}

/// A line of text. `y` is its baseline.
#[derive(Clone, PartialEq)]
pub struct Label {
    pub text: String,
    pub x: usize,
    pub y: usize,
    pub size: usize,
    pub is_bold: bool,
    pub colour: Colour,
}

/// Measurements in pixels. The words stand beside the tray if there are steps, and else below it.
#[derive(Clone, Copy)]
pub struct Stage {
    pub width: usize,
    pub height: usize,
    pub tray: Rectangle,
    /// From one tile to the next.
    pub pitch: usize,
    pub number_size: usize,
    has_steps: bool,
}

const MARGIN: usize = 20;
const PANEL: usize = 340;
const LINE: usize = 24;

impl Stage {
    pub fn new(film: &Film) -> Self {
        let size = film.start.size();
        let pitch = (320 / size.rows().max(size.columns())).clamp(40, 84);
        let side = |cells| cells * pitch + Self::joint(pitch) * 3;
        let tray = Rectangle {
            x: MARGIN,
            y: MARGIN,
            width: side(size.columns()),
            height: side(size.rows()),
            radius: pitch / 5,
        };
        let has_steps = !film.steps.is_empty();
        let (width, height) = if has_steps {
            (tray.width + PANEL + MARGIN, tray.height.max(340))
        } else {
            (
                tray.width.max(PANEL),
                tray.height + LINE * (1 + Self::lines(&film.summary).len()) + 10,
            )
        };
        // In hundredths of the pitch. A bold letter is about two thirds as wide as it is high.
        let letters = film
            .start
            .start()
            .cells()
            .iter()
            .map(|cell| cell.to_string().chars().count())
            .max()
            .unwrap_or(1);
        let number_size = (pitch * (108 / letters).min(42) / 100).max(1);
        let x = if has_steps { MARGIN } else { MARGIN + (width - tray.width) / 2 };
        let y = if has_steps { MARGIN + (height - tray.height) / 2 } else { MARGIN };
        let tray = Rectangle { x, y, ..tray };
        Self {
            width: width + 2 * MARGIN,
            height: height + 2 * MARGIN,
            tray,
            pitch,
            number_size,
            has_steps,
        }
    }

    /// The space between two tiles.
    fn joint(pitch: usize) -> usize {
        pitch / 13
    }

    fn lines(paragraph: &str) -> Vec<String> {
        wrap(&paragraph.replace('\n', "\n\n"), 38).lines().map(Into::into).collect()
    }

    /// The shape of each wall.
    pub fn walls(&self, puzzle: &Puzzle) -> Vec<Rectangle> {
        let (grid, columns) = (puzzle.start(), puzzle.size().columns());
        let cells = grid.cells().iter().enumerate().filter(|(_, cell)| **cell == Cell::Wall);
        cells
            .map(|(cell, _)| Rectangle { radius: 1, ..self.tile((cell / columns, cell % columns)) })
            .collect()
    }

    pub fn tile(&self, (row, column): (usize, usize)) -> Rectangle {
        let (joint, Rectangle { x, y, .. }) = (Self::joint(self.pitch), self.tray);
        let (x, y, side) = (
            x + 2 * joint + column * self.pitch,
            y + 2 * joint + row * self.pitch,
            self.pitch - joint,
        );
        Rectangle { x, y, width: side, height: side, radius: self.pitch / 8 }
    }

    /// The words at a place in the film: those that change with the step, and the counter.
    pub fn labels(&self, projector: &Projector) -> [Vec<Label>; 2] {
        let label =
            |text, x, y, size, colour| Label { text, x, y, size, is_bold: size > 16, colour };
        let (x, top) = match self.has_steps {
            true => (self.tray.x + self.tray.width + MARGIN + 6, MARGIN + 62),
            false => (MARGIN + 4, self.tray.y + self.tray.height + 30),
        };
        let lines = Self::lines(&projector.caption()).into_iter().enumerate();
        let mut words: Vec<Label> =
            lines.map(|(line, text)| label(text, x, top + LINE * line, 16, INK)).collect();
        words.extend(self.has_steps.then(|| label(projector.heading(), x, MARGIN + 28, 22, INK)));
        [words, vec![label(projector.counter(), x, self.height - MARGIN - 4, 14, FAINT)]]
    }

    /// A swatch and a word for each mark.
    pub fn key(&self) -> Vec<(Rectangle, Tone, Label)> {
        let entries = [
            (0, Tone::Moving, "moving"),
            (92, Tone::Wanted, "this step"),
            (196, Tone::Finished, "finished"),
        ];
        let entry = |(offset, tone, text): (usize, Tone, &str)| {
            let (x, y) =
                (self.tray.x + self.tray.width + MARGIN + 6 + offset, self.height - MARGIN - 32);
            let label =
                Label { text: text.into(), x: x + 20, y, size: 14, is_bold: false, colour: FAINT };
            (Rectangle { x, y: y - 12, width: 14, height: 14, radius: 3 }, tone, label)
        };
        entries.into_iter().filter(|_| self.has_steps).map(entry).collect()
    }
}

/// Each tile's number, with its row and column.
pub fn tiles(puzzle: &Puzzle) -> impl Iterator<Item = (u16, (usize, usize))> {
    let columns = puzzle.size().columns();
    let cells = puzzle
        .board()
        .cells()
        .iter()
        .enumerate()
        .filter(|&(_, &tile)| puzzle.label(tile).is_tile());
    cells.map(move |(cell, &tile)| (tile, (cell / columns, cell % columns)))
}
