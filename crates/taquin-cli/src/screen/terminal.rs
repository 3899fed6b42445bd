//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, stdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::sync_channel;
use std::time::Duration;

use crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEventKind, KeyModifiers,
    MouseButton, MouseEventKind,
};
use crossterm::execute;
use ratatui::layout::Position;
use ratatui::{DefaultTerminal, Frame};

use crate::console::Console;
use crate::status::{Failure, Outcome, Status};

/// How often a view is drawn while the player does nothing.
const TICK: Duration = Duration::from_millis(25);

pub enum Input {
    /// Letters come in lower case.
    Key(KeyCode),
    Click(Position),
}

pub trait View {
    fn draw(&mut self, frame: &mut Frame);

    /// Returns false to leave.
    fn input(&mut self, input: Input) -> bool;

    /// Lets time pass. It must not wait.
    fn tick(&mut self);
}

struct Screen<'a>(DefaultTerminal, &'a Console);

impl Drop for Screen<'_> {
    fn drop(&mut self) {
        let _ = execute!(stdout(), DisableMouseCapture, crossterm::cursor::Show);
        let _ = ratatui::try_restore();
        self.1.release();
    }
}

/// Shows a view until the player leaves, or a signal ends the program.
pub fn run(view: &mut impl View, console: &Console) -> Outcome {
    let signal = Arc::new(AtomicUsize::new(0));
    #[cfg(unix)]
    for number in [signal_hook::consts::SIGTERM, signal_hook::consts::SIGQUIT] {
        let _ = signal_hook::flag::register_usize(number, signal.clone(), number as usize);
    }
    let outcome = show(view, console, &signal);
    #[cfg(unix)]
    if let number @ 1.. = signal.load(Relaxed) {
        let _ = signal_hook::low_level::emulate_default_handler(number as i32);
    }
    outcome.map_err(|error| Failure::invalid(format_args!("the terminal failed: {error}")))
}

fn show(view: &mut impl View, console: &Console, signal: &AtomicUsize) -> io::Result<Status> {
    // This also restores the terminal before the message of a panic.
    let mut screen = Screen(ratatui::try_init()?, console);
    console.hold();
    execute!(stdout(), EnableMouseCapture)?;
    // Reading from a terminal that has hung up never returns, so it has a thread of its own, and
    // the next drawing fails.
    let (sender, events) = sync_channel(0);
    std::thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
    while signal.load(Relaxed) == 0 && !console.stop().is_stopped() {
        view.tick();
        screen.0.draw(|frame| view.draw(frame))?;
        let Ok(event) = events.recv_timeout(TICK) else { continue };
        let input = match event? {
            Event::Key(key) if key.kind != KeyEventKind::Release => match key.code {
                KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => break,
                _ if key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT) => {
                    continue;
                }
                KeyCode::Char(letter) => Input::Key(KeyCode::Char(letter.to_ascii_lowercase())),
                code => Input::Key(code),
            },
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                Input::Click(Position::new(mouse.column, mouse.row))
            }
            _ => continue,
        };
        if !view.input(input) {
            return Ok(Status::Done);
        }
    }
    Ok(Status::Interrupted)
}
