//! A screen of text that scrolls.

use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Stylize;
use ratatui::widgets::Paragraph;

pub struct Sheet {
    text: String,
    /// The first line that shows.
    top: u16,
}

impl Sheet {
    pub fn new(text: String) -> Self {
        Self { text, top: 0 }
    }

    /// Returns whether the key was one for scrolling.
    pub fn scroll(&mut self, key: KeyCode) -> bool {
        match key {
            KeyCode::Up => self.top = self.top.saturating_sub(1),
            KeyCode::Down => self.top += 1,
            _ => return false,
        }
        true
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let [body, keys] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(frame.area());
        self.top = self.top.min((self.text.lines().count() as u16).saturating_sub(body.height));
        frame.render_widget(Paragraph::new(self.text.as_str()).scroll((self.top, 0)), body);
        frame.render_widget(Paragraph::new("↑ ↓ scroll   any other key: back").dim(), keys);
    }
}
