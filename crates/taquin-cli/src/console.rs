//! The terminal: results on standard output, progress and notices on standard error, and Ctrl-C.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use taquin::{Event, Stop};

use crate::status::{Failure, Status};
use crate::text::{either_way, megabytes, printable, roughly, rounded, warning};

/// Work that ends sooner than this after the last result shows no progress.
const QUIET: Duration = Duration::from_millis(250);

/// Wrappers such as `timeout` deliver one Ctrl-C twice within this time. A later one ends the program at
/// once.
const SAME_INTERRUPT: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct Console(Arc<Shared>);

struct Shared {
    stop: Stop,
    /// How many threads are in [`Console::exit_on_interrupt`].
    abortable: Arc<AtomicUsize>,
    colour: bool,
    stdout_is_terminal: bool,
    /// `None` unless standard error is a terminal.
    progress: Option<Mutex<Progress>>,
    held: Mutex<Option<Vec<String>>>,
}

struct Progress {
    bar: Option<ProgressBar>,
    quiet_since: Instant,
    results: u64,
}

impl Console {
    pub fn new() -> Self {
        let stop = Stop::new();
        let abortable = Arc::new(AtomicUsize::new(0));
        let (switch, aborting) = (stop.clone(), abortable.clone());
        let mut first = None;
        // This fails, as it should, where the parent has ordered the signal to be ignored.
        let _ = ctrlc::try_set_handler(move || {
            switch.stop();
            let is_repeated = first.get_or_insert_with(Instant::now).elapsed() > SAME_INTERRUPT;
            if is_repeated || aborting.load(SeqCst) > 0 {
                exit_interrupted();
            }
        });
        let progress = Progress { bar: None, quiet_since: Instant::now(), results: 0 };
        Self(Arc::new(Shared {
            stop,
            abortable,
            held: Mutex::default(),
            colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            stdout_is_terminal: io::stdout().is_terminal(),
            progress: io::stderr().is_terminal().then(|| Mutex::new(progress)),
        }))
    }

    pub fn stop(&self) -> &Stop {
        &self.0.stop
    }

    /// Runs work that never looks at [`Self::stop`] and has no best so far to print, such as reading a
    /// large file. Meanwhile Ctrl-C ends the program at once, whatever other threads are doing.
    pub fn exit_on_interrupt<T>(&self, work: impl FnOnce() -> T) -> T {
        self.0.abortable.fetch_add(1, SeqCst);
        if self.stop().is_stopped() {
            exit_interrupted();
        }
        let result = work();
        self.0.abortable.fetch_sub(1, SeqCst);
        result
    }

    pub fn is_terminal(&self) -> bool {
        self.0.stdout_is_terminal
    }

    /// `text` in a style, where standard output shows styles.
    pub fn paint(&self, style: Style, text: impl Display) -> String {
        if self.0.colour { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    /// Prints a result and a line end.
    pub fn print(&self, text: impl Display) -> Result<(), Failure> {
        self.stream(|out| writeln!(out, "{text}"))
    }

    /// Prints a result of any length, and flushes it so that a program at the other end can reply.
    pub fn stream(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let _hidden = self.is_terminal().then(|| self.hide());
        let stdout: &mut dyn Write =
            if self.0.colour { &mut anstream::stdout().lock() } else { &mut io::stdout().lock() };
        let mut out = io::BufWriter::new(stdout);
        write(&mut out).and_then(|()| out.flush()).map_err(Failure::output)
    }

    /// Holds back notices and progress while a full-screen view is up.
    pub fn hold(&self) {
        self.clear();
        *self.held() = Some(Vec::new());
    }

    pub fn release(&self) {
        let notices = self.held().take();
        notices.into_iter().flatten().for_each(|notice| self.notice(notice));
    }

    fn held(&self) -> MutexGuard<'_, Option<Vec<String>>> {
        self.0.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts a board of a batch. That is the only sign of life when results go to a file.
    pub fn count_result(&self) {
        if let Some(mut progress) = self.progress().filter(|_| !self.is_terminal()) {
            progress.results += 1;
            progress.show(None, |results| format!("{} answered", HumanCount(results)));
        }
    }

    pub fn notice(&self, text: impl Display) {
        if let Some(held) = &mut *self.held() {
            return held.push(text.to_string());
        }
        let _hidden = self.hide();
        let line = format!("taquin: {}\n", printable(&text.to_string()));
        let _ = io::stderr().write_all(line.as_bytes());
    }

    pub fn fail(&self, failure: &Failure) -> Status {
        failure.message.iter().for_each(|message| self.notice(message));
        failure.status
    }

    pub fn event(&self, event: &Event) {
        let show = |done, message: String| self.progress().map(|mut p| p.show(done, |_| message));
        match *event {
            Event::Searching { lower_bound, nodes, length, rate, seconds_left, .. } => {
                let mut message = match length {
                    Some(length) => format!("Length {lower_bound} to {length}"),
                    None => format!("Length at least {lower_bound}"),
                };
                message += &format!(", {} nodes", rounded(nodes as f64));
                message.extend(rate.map(|rate| format!(", {}/s", rounded(rate))));
                message.extend(seconds_left.map(|seconds| format!(", {} left", roughly(seconds))));
                show(None, message);
            }
            Event::Building { size, done, .. } => {
                show(Some(done), format!("Building tables for {}", either_way(size)));
            }
            Event::Counting { done, .. } => {
                show(Some(done), "Visiting every board".into());
            }
            Event::Stored(file) => self.notice(format_args!(
                "stored {} of {} tables for later runs: {}",
                megabytes(file.bytes()),
                either_way(file.size()),
                file.path().display(),
            )),
            _ => warning(event).into_iter().for_each(|warning| self.notice(warning)),
        }
    }

    pub fn clear(&self) {
        drop(self.hide());
    }

    fn progress(&self) -> Option<MutexGuard<'_, Progress>> {
        let progress = self.0.progress.as_ref().filter(|_| self.held().is_none())?;
        Some(progress.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Takes the progress bar away, and keeps it away while the guard lives.
    fn hide(&self) -> Option<MutexGuard<'_, Progress>> {
        let mut progress = self.progress()?;
        progress.bar.take().inspect(ProgressBar::finish_and_clear);
        progress.quiet_since = Instant::now();
        Some(progress)
    }
}

fn exit_interrupted() -> ! {
    std::process::exit(Status::Interrupted.code().into())
}

impl Progress {
    /// Shows a bar that is `done` full, or else a spinner.
    fn show(&mut self, done: Option<f64>, message: impl FnOnce(u64) -> String) {
        const STEPS: u64 = 1000;
        if self.quiet_since.elapsed() < QUIET {
            return;
        }
        let length = done.map(|_| STEPS);
        self.bar.take_if(|bar| bar.length() != length).inspect(ProgressBar::finish_and_clear);
        let bar = self.bar.get_or_insert_with(|| {
            let (bar, template) = match length {
                Some(length) => (ProgressBar::new(length), "{msg} {bar:30} {percent}%"),
                None => (ProgressBar::no_length(), "{spinner} {wide_msg}"),
            };
            bar.with_style(ProgressStyle::with_template(template).expect("the template is valid"))
        });
        bar.set_message(message(self.results));
        bar.set_position(done.map_or(self.results, |done| (done * STEPS as f64) as u64));
    }
}
