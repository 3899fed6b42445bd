//! An SVG that animates itself, with no script, so that it plays in an `<img>`.

use std::io::{self, Write};

use taquin::{Cell, Metric, Puzzle};

use crate::film::{Film, Projector, Tone};
use crate::stage::{
    Colour, INK, Label, PAGE, Rectangle, Stage, TRAY, WALL, face, rest, slide_time, tiles,
};

/// The values of an attribute, each with its time in milliseconds.
#[derive(Clone, Default)]
struct Track(Vec<(u32, String)>);

impl Track {
    fn change(&mut self, time: u32, value: String) {
        if self.0.last().is_none_or(|(_, last)| *last != value) {
            self.0.push((time, value));
        }
    }

    fn first(&self) -> &str {
        &self.0[0].1
    }

    /// The element that plays it in a loop, if it ever changes.
    fn animation(&self, opening: &str, total: u32) -> String {
        if self.0.iter().all(|(_, value)| value == self.first()) {
            return String::new();
        }
        let times: Vec<String> = self
            .0
            .iter()
            .map(|(time, _)| format!("{:.6}", f64::from(*time) / f64::from(total)))
            .collect();
        let values: Vec<&str> = self.0.iter().map(|(_, value)| value.as_str()).collect();
        format!(
            r#"<{opening} dur="{total}ms" repeatCount="indefinite" keyTimes="{}" values="{}"/>"#,
            times.join(";"),
            values.join(";")
        )
    }
}

/// Everything that changes.
struct Script {
    /// By tile.
    places: Vec<Track>,
    faces: Vec<Track>,
    /// For the step's words and for the counter: each text, and when it appears.
    words: [Vec<(u32, Vec<Label>)>; 2],
    total: u32,
}

impl Script {
    fn new(film: &Film, stage: &Stage) -> Self {
        let tracks = vec![Track::default(); film.start.size().cells()];
        let mut this =
            Self { places: tracks.clone(), faces: tracks, words: Default::default(), total: 0 };
        let mut projector = Projector::new(film);
        let place = |cell| format!("{} {}", stage.tile(cell).x, stage.tile(cell).y);
        tiles(film.start)
            .for_each(|(tile, cell)| this.places[usize::from(tile)].change(0, place(cell)));
        loop {
            let marks = projector.marks();
            for (tile, _) in tiles(projector.puzzle()) {
                this.faces[usize::from(tile)].change(this.total, hex(face(marks.tone(tile))));
            }
            for (words, labels) in this.words.iter_mut().zip(stage.labels(&projector)) {
                if words.last().is_none_or(|(_, last)| *last != labels) {
                    words.push((this.total, labels));
                }
            }
            this.total += rest(film, &projector);
            for (tile, [from, to]) in projector.shifts() {
                let keys = [(this.total, place(from)), (this.total + slide_time(film), place(to))];
                this.places[usize::from(tile)].0.extend(keys);
            }
            if !projector.forward() {
                break;
            }
            this.total += slide_time(film);
        }
        for track in &mut this.places {
            track.0.extend(track.0.last().map(|(_, place)| (this.total, place.clone())));
        }
        this
    }
}

/// A board by itself.
pub fn write_board(board: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
    let stage = Stage::new(&Film {
        start: board,
        moves: &[],
        metric: Metric::Single,
        steps: &[],
        summary: String::new(),
        speed: 1.0,
    });
    begin(stage.tray, &format!("Sliding puzzle {board}"), out)?;
    writeln!(out, "{}\n{}", rectangle(stage.tray, &hex(TRAY), ""), numbers_group(&stage))?;
    write_walls(&stage, board, out)?;
    for (tile, cell) in tiles(board) {
        let shape = stage.tile(cell);
        writeln!(
            out,
            "{}{}",
            rectangle(shape, &hex(face(Tone::Plain)), ""),
            number(&stage, shape, &board.label(tile))
        )?;
    }
    writeln!(out, "</g>\n</svg>")
}

pub(crate) fn begin(
    Rectangle { x, y, width, height, .. }: Rectangle,
    title: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}" role="img" font-family="system-ui, 'Segoe UI', Helvetica, Arial, sans-serif">"#
    )?;
    writeln!(out, "<title>{}</title>", escape(title))
}

fn write_walls(stage: &Stage, puzzle: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
    stage
        .walls(puzzle)
        .into_iter()
        .try_for_each(|wall| writeln!(out, "{}", rectangle(wall, &hex(WALL), "")))
}

fn numbers_group(Stage { number_size, .. }: &Stage) -> String {
    format!(
        r#"<g font-size="{number_size}" font-weight="700" text-anchor="middle" fill="{}">"#,
        hex(INK)
    )
}

fn number(stage: &Stage, shape: Rectangle, label: &Cell) -> String {
    let x = shape.x as f32 + shape.width as f32 / 2.0;
    let y = shape.y + shape.height / 2 + stage.number_size * 36 / 100;
    format!(r#"<text x="{x}" y="{y}">{}</text>"#, escape(&label.to_string()))
}

pub fn write(film: &Film, out: &mut dyn Write) -> io::Result<()> {
    let stage = Stage::new(film);
    let (Stage { width, height, .. }, script) = (stage, Script::new(film, &stage));
    let (total, page) = (script.total, Rectangle { x: 0, y: 0, width, height, radius: 14 });
    begin(page, &format!("Sliding puzzle {}. {}", film.start, film.summary), out)?;
    writeln!(
        out,
        "{}\n{}",
        rectangle(page, &hex(PAGE), ""),
        rectangle(stage.tray, &hex(TRAY), "")
    )?;
    for (swatch, tone, label) in stage.key() {
        writeln!(out, "{}{}", rectangle(swatch, &hex(face(tone)), ""), text(&label))?;
    }

    write_walls(&stage, film.start, out)?;
    writeln!(out, "{}", numbers_group(&stage))?;
    let shape = Rectangle { x: 0, y: 0, ..stage.tile((0, 0)) };
    for (tile, (place, face)) in script
        .places
        .iter()
        .zip(&script.faces)
        .enumerate()
        .filter(|(_, (place, _))| !place.0.is_empty())
    {
        let eases = vec![".4 0 .2 1"; place.0.len() - 1].join(";");
        let slide = format!(
            r#"animateTransform attributeName="transform" type="translate" calcMode="spline" keySplines="{eases}""#
        );
        let shape_tag = rectangle(
            shape,
            face.first(),
            &face.animation(r#"animate attributeName="fill" calcMode="discrete""#, total),
        );
        let number = number(&stage, shape, &film.start.label(tile as u16));
        writeln!(
            out,
            r#"<g transform="translate({})">{}{shape_tag}{number}</g>"#,
            place.first(),
            place.animation(&slide, total),
        )?;
    }
    writeln!(out, "</g>")?;

    for words in &script.words {
        for (index, (start, labels)) in words.iter().enumerate() {
            let mut shown = Track(vec![(0, if index == 0 { "visible" } else { "hidden" }.into())]);
            shown.change(*start, "visible".into());
            words
                .get(index + 1)
                .into_iter()
                .for_each(|(end, _)| shown.change(*end, "hidden".into()));
            let animation =
                shown.animation(r#"animate attributeName="visibility" calcMode="discrete""#, total);
            writeln!(
                out,
                r#"<g visibility="{}">{animation}{}</g>"#,
                shown.first(),
                labels.iter().map(text).collect::<String>()
            )?;
        }
    }
    writeln!(out, "</svg>")
}

pub(crate) fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn rectangle(
    Rectangle { x, y, width, height, radius }: Rectangle,
    fill: &str,
    inside: &str,
) -> String {
    format!(
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{fill}">{inside}</rect>"#
    )
}

fn text(Label { text, x, y, size, is_bold, colour }: &Label) -> String {
    let weight = if *is_bold { r#" font-weight="700""# } else { "" };
    format!(
        r#"<text x="{x}" y="{y}" font-size="{size}" fill="{}"{weight}>{}</text>"#,
        hex(*colour),
        escape(text)
    )
}
