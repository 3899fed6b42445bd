//! Plays a film in the terminal.

use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use ratatui::Frame;
use taquin_draw::film::{Film, Projector};

use super::page::Page;
use super::terminal::{self, Input, View};
use super::tray::Tray;
use crate::console::Console;
use crate::status::Outcome;

/// The speeds that the keys step through, as multiples of the usual one.
const SPEEDS: [f64; 8] =
    [1.0 / 3.0, 2.0 / 3.0, 1.0, 5.0 / 3.0, 10.0 / 3.0, 10.0, 100.0 / 3.0, 1_000.0 / 3.0];

const USUAL_SLIDES_A_SECOND: f64 = 3.0;

/// Says when the next slide is due.
pub struct Pace {
    speed: f64,
    last: Instant,
}

impl Pace {
    pub fn new(speed: f64) -> Self {
        Self { speed, last: Instant::now() }
    }

    pub fn restart(&mut self) {
        self.last = Instant::now();
    }

    /// To one decimal.
    fn slides_a_second(&self) -> f64 {
        (10.0 * USUAL_SLIDES_A_SECOND * self.speed).round() / 10.0
    }

    /// Returns whether the key was one for the speed.
    pub fn adjust(&mut self, key: KeyCode) -> bool {
        let next = match key {
            KeyCode::Char('+' | '=') => SPEEDS.into_iter().find(|&speed| speed > self.speed),
            KeyCode::Char('-' | '_') => SPEEDS.into_iter().rfind(|&speed| speed < self.speed),
            _ => return false,
        };
        self.speed = next.unwrap_or(self.speed);
        true
    }

    /// Whether the time for a slide has passed, with some milliseconds for reading. That time is then
    /// used up.
    pub fn is_due(&mut self, reading_time: u32) -> bool {
        /// After a longer hold-up, the slides that are late are not made all at once.
        const MAX_BACKLOG: Duration = Duration::from_millis(100);
        let seconds = 1.0 / USUAL_SLIDES_A_SECOND + f64::from(reading_time) / 1_000.0;
        let (due, now) =
            (self.last + Duration::from_secs_f64(seconds / self.speed), Instant::now());
        if due <= now {
            self.last = if now - due > MAX_BACKLOG { now } else { due };
        }
        due <= now
    }
}

struct Watch<'a> {
    projector: Projector<'a>,
    tray: Tray,
    pace: Pace,
    is_paused: bool,
}

pub fn watch(film: &Film, console: &Console) -> Outcome {
    let mut view = Watch {
        projector: Projector::new(film),
        tray: Tray::default(),
        pace: Pace::new(film.speed),
        is_paused: false,
    };
    terminal::run(&mut view, console)
}

impl View for Watch<'_> {
    fn draw(&mut self, frame: &mut Frame) {
        let projector = &self.projector;
        let pace = if self.is_paused {
            "Paused".into()
        } else {
            format!("{} a second", self.pace.slides_a_second())
        };
        let status = [projector.heading(), projector.counter(), pace].join("   ").trim().into();
        let keys = "space pause|← → step|+ - speed|Home start|End end|q quit";
        Page {
            status,
            board: projector.board(),
            labels: projector.puzzle().start(),
            marks: projector.marks(),
            message: &projector.caption(),
            keys,
        }
        .draw(&mut self.tray, frame);
    }

    fn input(&mut self, input: Input) -> bool {
        let Input::Key(key) = input else { return true };
        match key {
            KeyCode::Char('q') | KeyCode::Esc => return false,
            KeyCode::Char(' ') => self.is_paused ^= true,
            KeyCode::Right => _ = self.projector.forward(),
            KeyCode::Left => _ = self.projector.back(),
            KeyCode::Home => while self.projector.back() {},
            KeyCode::End => while self.projector.forward() {},
            _ => _ = self.pace.adjust(key),
        }
        self.is_paused |= matches!(key, KeyCode::Left | KeyCode::Right);
        true
    }

    fn tick(&mut self) {
        while !self.is_paused
            && self.pace.is_due(self.projector.reading_time())
            && self.projector.forward()
        {}
    }
}
