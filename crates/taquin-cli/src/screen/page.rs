//! The layout that the views share: a status line, the board, a message and the keys.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Stylize;
use ratatui::widgets::Paragraph;
use taquin::{Board, Grid};
use taquin_draw::film::Marks;

use super::tray::Tray;
use crate::text::wrap;

pub struct Page<'a> {
    pub status: String,
    pub board: &'a Board,
    /// What to write on each of the board's cells.
    pub labels: Grid,
    pub marks: Marks<'a>,
    pub message: &'a str,
    pub keys: &'a str,
}

impl Page<'_> {
    pub fn draw(mut self, tray: &mut Tray, frame: &mut Frame) {
        let width = usize::from(frame.area().width).min(78);
        // A key stays on one line with its meaning.
        let keys = wrap(&self.keys.replace(' ', "\u{a0}").replace('|', "\u{a0}\u{a0} "), width)
            .replace('\u{a0}', " ");
        let message: Vec<String> =
            self.message.lines().map(|paragraph| wrap(paragraph, width)).collect();
        let message = message.join("\n");
        // The board is served first, then the message, then the keys. Where there is room, the
        // message keeps four lines, so that the board does not jump.
        let spare =
            usize::from(frame.area().height).saturating_sub(1 + self.board.size().rows().min(10));
        let message_lines = message.lines().count().max(4.min(spare / 2)).min(spare);
        let keys = if keys.lines().count() <= spare - message_lines { &keys } else { "q quit" };
        let lines = [message_lines, keys.lines().count().min(spare - message_lines)];
        let [message_height, keys_height] = lines.map(|lines| Constraint::Length(lines as u16));
        let heights = [Constraint::Length(1), Constraint::Fill(1), message_height, keys_height];
        let [top, middle, lower, bottom] = Layout::vertical(heights).areas(frame.area());
        tray.draw((self.board, &self.labels), &self.marks, middle, frame.buffer_mut());
        self.status.extend(tray.part(self.board).map(|part| format!("   {part}")));
        frame.render_widget(Paragraph::new(self.status).bold().centered(), top);
        frame.render_widget(Paragraph::new(message).centered(), lower);
        frame.render_widget(Paragraph::new(keys).dim().centered(), bottom);
    }
}
