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

/// Slides a second.
const SPEEDS: [u32; 8] = [1, 2, 3, 5, 10, 30, 100, 1_000];

/// Says when the next slide is due.
pub struct Pace {
    speed: usize,
    last: Instant,
}

impl Pace {
    pub fn new() -> Self {
        Self { speed: 2, last: Instant::now() }
    }

    pub fn restart(&mut self) {
        self.last = Instant::now();
    }

    pub fn per_second(&self) -> u32 {
        SPEEDS[self.speed]
    }

    /// Returns whether the key was one for the speed.
    pub fn adjust(&mut self, key: KeyCode) -> bool {
        match key {
            KeyCode::Char('+' | '=') => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            KeyCode::Char('-' | '_') => self.speed = self.speed.saturating_sub(1),
            _ => return false,
        }
        true
    }

    /// Whether `beats` slides' time has passed, which is then used up.
    pub fn is_due(&mut self, beats: u32) -> bool {
        const MAX_BACKLOG: Duration = Duration::from_millis(100);
        let (due, now) =
            (self.last + Duration::from_secs(beats.into()) / self.per_second(), Instant::now());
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
        pace: Pace::new(),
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
            format!("{} a second", self.pace.per_second())
        };
        let status = [projector.heading(), projector.counter(), pace].join("   ").trim().into();
        let keys = "space pause|← → step|+ - speed|Home start|End end|q quit";
        Page {
            status,
            board: projector.board(),
            marks: projector.marks(),
            message: projector.caption(),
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
        // A new step waits a while, to be read.
        while !self.is_paused
            && self.pace.is_due(if self.projector.is_at_step_start() { 6 } else { 1 })
            && self.projector.forward()
        {}
    }
}
