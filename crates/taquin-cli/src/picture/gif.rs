//! A looping GIF, each frame of which holds only what has changed.

use std::collections::HashMap;
use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use taquin::Stop;
use taquin_draw::film::{Film, Projector, Tone};
use taquin_draw::stage::{
    INK, Label, PAGE, Rectangle, Stage, TRAY, WALL, face, rest, slide_time, tiles,
};

use super::ink::{Canvas, palette};

/// More make the file larger, and look no smoother.
const MOST_FRAMES_PER_SLIDE: u32 = 6;

/// In milliseconds. Browsers show any shorter frame for a tenth of a second.
const SHORTEST_FRAME: u32 = 20;

/// Past the palette's colours: a pixel that stays as it was.
const UNCHANGED: u8 = 255;

pub fn write(film: &Film, out: &mut dyn Write, stop: &Stop) -> io::Result<()> {
    let stage = Stage::new(film);
    let mut reel = Reel::new(&stage, out)?;
    let mut blank = Canvas::new(stage.width, stage.height);
    blank.fill(stage.tray, PAGE, TRAY);
    stage.walls(film.start).into_iter().for_each(|wall| blank.fill(wall, TRAY, WALL));
    for (swatch, tone, label) in stage.key() {
        blank.fill(swatch, PAGE, face(tone));
        blank.write(&label, PAGE, false);
    }
    let (mut projector, mut sprites) = (Projector::new(film), HashMap::new());
    let frames = (slide_time(film) / SHORTEST_FRAME).clamp(1, MOST_FRAMES_PER_SLIDE);
    while !stop.is_stopped() {
        let (marks, mut still, shifts) = (projector.marks(), blank.clone(), projector.shifts());
        stage.labels(&projector).iter().flatten().for_each(|label| still.write(label, PAGE, false));
        for (tile, cell) in tiles(projector.puzzle()) {
            let tone = marks.tone(tile);
            let sprite = sprites
                .entry((tile, tone))
                .or_insert_with(|| sprite(&stage, film.start.label(tile).to_string(), tone));
            if tone != Tone::Moving {
                still.paste(sprite, stage.tile(cell).x, stage.tile(cell).y);
            }
        }
        if shifts.is_empty() {
            reel.add(still, rest(film, &projector))?;
            return reel.encoder.into_inner().map(drop).map_err(io::Error::other);
        }
        for frame in 0..=frames {
            let time = frame as f32 / frames as f32;
            let between = |a: usize, b: usize| {
                (a as f32 + (b as f32 - a as f32) * time * time * (3.0 - 2.0 * time)).round()
                    as usize
            };
            let mut canvas = still.clone();
            for &(tile, cells) in &shifts {
                let [from, to] = cells.map(|cell| stage.tile(cell));
                canvas.paste(
                    &sprites[&(tile, Tone::Moving)],
                    between(from.x, to.x),
                    between(from.y, to.y),
                );
            }
            reel.add(
                canvas,
                if frame == 0 { rest(film, &projector) } else { slide_time(film) / frames },
            )?;
        }
        projector.forward();
    }
    Err(io::Error::other("it was interrupted"))
}

fn sprite(stage: &Stage, text: String, tone: Tone) -> Canvas {
    let (shape, size) = (Rectangle { x: 0, y: 0, ..stage.tile((0, 0)) }, stage.number_size);
    let mut canvas = Canvas::new(shape.width, shape.height);
    canvas.fill(shape, TRAY, face(tone));
    let (x, y) = (shape.width / 2, shape.height / 2 + size * 36 / 100);
    canvas.write(&Label { text, x, y, size, is_bold: true, colour: INK }, face(tone), true);
    canvas
}

struct Reel<'a> {
    encoder: Encoder<&'a mut dyn Write>,
    shown: Vec<u8>,
}

impl<'a> Reel<'a> {
    fn new(stage: &Stage, out: &'a mut dyn Write) -> io::Result<Self> {
        let mut encoder = Encoder::new(out, stage.width as u16, stage.height as u16, &palette())
            .map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, shown: vec![UNCHANGED; stage.width * stage.height] })
    }

    fn add(&mut self, Canvas { width, pixels }: Canvas, milliseconds: u32) -> io::Result<()> {
        let lines = || pixels.chunks(width).zip(self.shown.chunks(width));
        let (mut rows, mut columns) = (pixels.len()..0, width..0);
        for (row, (new, old)) in lines().enumerate().filter(|(_, (new, old))| new != old) {
            let same = |(a, b): &(&u8, &u8)| a == b;
            let (left, right) = (
                new.iter().zip(old).take_while(same).count(),
                new.iter().zip(old).rev().take_while(same).count(),
            );
            rows = rows.start.min(row)..row + 1;
            columns = columns.start.min(left)..columns.end.max(width - right);
        }
        if rows.is_empty() {
            (rows, columns) = (0..1, 0..1);
        }
        let pairs = lines()
            .take(rows.end)
            .skip(rows.start)
            .flat_map(|(new, old)| new[columns.clone()].iter().zip(&old[columns.clone()]));
        let frame = Frame {
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            delay: (milliseconds.max(SHORTEST_FRAME) / 10) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: pairs.map(|(&new, &old)| if new == old { UNCHANGED } else { new }).collect(),
            ..Frame::default()
        };
        self.shown = pixels;
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }
}
