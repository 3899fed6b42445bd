//! The layout that the views share: a status line, the board, a message and the keys.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Stylize;
use ratatui::widgets::Paragraph;
use taquin::Board;

use super::tray::Tray;
use crate::film::Marks;
use crate::text::wrap;

pub struct Page<'a> {
    pub status: String,
    pub board: &'a Board,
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
        let message_lines = (frame.area().height / 6).clamp(1, 4);
        let heights = [
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(message_lines),
            Constraint::Length(keys.lines().count() as u16),
        ];
        let [top, middle, lower, bottom] = Layout::vertical(heights).areas(frame.area());
        tray.draw(self.board, &self.marks, middle, frame.buffer_mut());
        self.status.extend(tray.part(self.board).map(|part| format!("   {part}")));
        frame.render_widget(Paragraph::new(self.status).bold().centered(), top);
        let message: Vec<String> =
            self.message.lines().map(|paragraph| wrap(paragraph, width)).collect();
        frame.render_widget(Paragraph::new(message.join("\n")).centered(), lower);
        frame.render_widget(Paragraph::new(keys).dim().centered(), bottom);
    }
}
