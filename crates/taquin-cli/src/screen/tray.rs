//! A board on the screen: as large as fits, and scrolled to the gap where it does not.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use taquin::{Board, Cell, Grid};
use taquin_draw::film::{Marks, Tone};

use crate::text::label_width;

#[derive(Default)]
pub struct Tray {
    origin: Position,
    /// The columns and lines from one tile to the next.
    pitch: (u16, u16),
    rows: Range<usize>,
    columns: Range<usize>,
}

/// The `room` cells to show out of `all`. They stay as they were while the gap is well inside.
fn window(old: &Range<usize>, room: usize, all: usize, gap: usize) -> Range<usize> {
    let length = room.clamp(1, all);
    let margin = (length - 1) / 4;
    let start = old
        .start
        .clamp((gap + margin + 1).saturating_sub(length), gap.saturating_sub(margin))
        .min(all - length);
    start..start + length
}

impl Tray {
    pub fn draw(
        &mut self,
        (board, labels): (&Board, &Grid),
        marks: &Marks,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let (size, (gap_row, gap_column)) = (board.size(), board.gap());
        let digits = label_width(labels).max(2) as u16;
        let room = |(width, height): (u16, u16)| {
            (usize::from(area.width / width), usize::from(area.height / height))
        };
        let fits =
            |&pitch: &(u16, u16)| room(pitch).0 >= size.columns() && room(pitch).1 >= size.rows();
        self.pitch = [(digits + 6, 4), (digits + 5, 3), (digits + 3, 2)]
            .into_iter()
            .find(fits)
            .unwrap_or((digits + 2, 1));
        self.columns = window(&self.columns, room(self.pitch).0, size.columns(), gap_column);
        self.rows = window(&self.rows, room(self.pitch).1, size.rows(), gap_row);
        let (width, height) =
            (self.columns.len() as u16 * self.pitch.0, self.rows.len() as u16 * self.pitch.1);
        self.origin = Position::new(
            area.x + area.width.saturating_sub(width) / 2,
            area.y + area.height.saturating_sub(height) / 2,
        );

        for (down, row) in self.rows.clone().enumerate() {
            for (right, column) in self.columns.clone().enumerate() {
                let (x, y) = (
                    self.origin.x + right as u16 * self.pitch.0,
                    self.origin.y + down as u16 * self.pitch.1,
                );
                let tile = board.cells()[row * size.columns() + column];
                let is_target =
                    marks.step.is_some_and(|step| step.targets.contains(&(row, column)));
                let label = &labels.cells()[row * size.columns() + column];
                let tone = (*label != Cell::Gap).then(|| marks.tone(tile));
                for (line, (text, style)) in
                    self.lines(label, tone, is_target).into_iter().enumerate()
                {
                    if area.contains(Position::new(x, y + line as u16)) {
                        buffer.set_string(x, y + line as u16, text, style);
                    }
                }
            }
        }
    }

    /// A cell, line by line. The marks are signs as well as colours, for screens without colour.
    fn lines(&self, tile: &Cell, tone: Option<Tone>, is_target: bool) -> Vec<(String, Style)> {
        let width = usize::from(self.pitch.0) - 1;
        let colour = Color::Indexed(match tone {
            None => 240,
            _ if *tile == Cell::Wall => 95,
            Some(Tone::Plain) => 230,
            Some(Tone::Finished) => 115,
            Some(Tone::Wanted) => 117,
            Some(Tone::Moving) => 215,
        });
        let (edge, face) = (
            Style::new().fg(colour),
            Style::new().bg(colour).fg(Color::Indexed(16)).add_modifier(Modifier::BOLD),
        );
        let face = if is_target { face.add_modifier(Modifier::UNDERLINED) } else { face };
        let (number, face) = match tone {
            None => (if is_target { "◦" } else { "·" }.into(), edge),
            _ if *tile == Cell::Wall => ("=".repeat(width), face),
            Some(Tone::Moving) => (format!("*{tile}"), face),
            Some(_) => (tile.to_string(), face),
        };
        let number = (format!("{number:^width$}"), face);
        let bar = |sign: &str, style: Style| {
            (if tone.is_some() { sign.repeat(width) } else { String::new() }, style)
        };
        match self.pitch.1 {
            4 => vec![bar("█", edge), number, bar("█", edge)],
            3 => vec![bar("▄", edge), number, bar("▀", edge)],
            _ => vec![number],
        }
    }

    /// The tile that was last drawn at a place on the screen.
    pub fn tile_at(&self, board: &Board, place: Position) -> Option<u16> {
        let column = self
            .columns
            .clone()
            .nth(place.x.checked_sub(self.origin.x)?.checked_div(self.pitch.0)?.into())?;
        let row = self
            .rows
            .clone()
            .nth(place.y.checked_sub(self.origin.y)?.checked_div(self.pitch.1)?.into())?;
        board.rows().nth(row)?.get(column).copied()
    }

    /// Which part is shown, unless it is the whole.
    pub fn part(&self, board: &Board) -> Option<String> {
        let Self { rows, columns, .. } = self;
        let is_part = rows.len() * columns.len() < board.size().cells();
        is_part.then(|| {
            format!(
                "rows {}–{}, columns {}–{}",
                rows.start + 1,
                rows.end,
                columns.start + 1,
                columns.end
            )
        })
    }
}
