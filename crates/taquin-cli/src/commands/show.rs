//! `taquin show`

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::PathBuf;

use clap::Args;
use taquin::Solver;
use taquin_draw::film::{Film, Projector};

use super::check::require_solvable;
use super::moves::moves_failure;
use crate::args::{Approach, Counting, Effort, Moves};
use crate::console::Console;
use crate::input::{ReadOptions, moves_text, one_puzzle, size_of};
use crate::picture::Kind;
use crate::screen;
use crate::status::{Failure, Outcome, Status};
use crate::text::{FAINT, WIDTH, frame, length, verdict, wrap};

#[derive(Args)]
pub struct Show {
    /// The board, typed out, in a file or in an image
    board: OsString,
    /// Moves to show in place of the solver's; or a file, or - for standard input
    #[arg(value_name = "MOVES")]
    played: Vec<OsString>,
    /// Save an animation: a file name that ends in .svg or .gif
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How many times as fast as usual to play, from 0.1 to 10
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = speed, allow_negative_numbers = true)]
    speed: f64,
    #[command(flatten)]
    reading: ReadOptions,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    counting: Counting,
    #[command(flatten)]
    approach: Approach,
    #[command(flatten)]
    moves: Moves,
}

fn speed(text: &str) -> Result<f64, &'static str> {
    let speed = text.parse().ok().filter(|speed| (0.1..=10.0).contains(speed));
    speed.ok_or("write a number from 0.1 to 10, such as 0.5 for half speed")
}

impl Show {
    pub fn run(&self, solver: &Solver, console: &Console) -> Outcome {
        let metric = self.counting.metric();
        let goals =
            self.effort.target.goals(size_of(&self.board, &self.reading, console), console)?;
        let item =
            one_puzzle(&self.board, &self.reading, &goals, console).map_err(Failure::invalid)?;
        let board = &item.puzzle;
        let file = self
            .output
            .as_deref()
            .map(|path| Kind::of(path, board.size()).map(|kind| (kind, path)))
            .transpose()?;
        let (answer, given, mut status);
        let film = if self.played.is_empty() {
            require_solvable(&item, console)?;
            let options = self.effort.options(console).mode(self.approach.mode());
            answer =
                solver.solve_puzzle(board, &options.metric(metric)).map_err(Failure::invalid)?;
            status = Status::of(true, answer.limit());
            let moves = answer.moves().ok_or_else(|| Failure::limit(verdict(&answer)))?;
            Film {
                start: board,
                moves,
                metric,
                steps: answer.steps(),
                summary: verdict(&answer),
                speed: self.speed,
            }
        } else {
            let text = moves_text(&self.played.join(" ".as_ref()), console)?;
            given = self.moves.notation().read_for(metric, board, &text).map_err(moves_failure)?;
            status = Status::Done;
            Film {
                start: board,
                moves: &given,
                metric,
                steps: &[],
                summary: format!("{}.", length(metric.length(&given), metric)),
                speed: self.speed,
            }
        };
        if let Some((kind, path)) = file {
            kind.save(&film, path, console.stop())?;
            console.notice(format_args!("saved {}: {}", path.display(), film.summary));
        } else if console.is_terminal()
            && std::io::stdin().is_terminal()
            && !console.stop().is_stopped()
        {
            status = status.max(screen::watch(&film, console)?);
        } else {
            print(&film, console)?;
        }
        Ok(status)
    }
}

/// Prints the boards one after another.
fn print(film: &Film, console: &Console) -> Result<(), Failure> {
    console.stream(|out| {
        let mut projector = Projector::new(film);
        writeln!(out, "{}\n{}", film.summary, frame(projector.puzzle()))?;
        while let slides @ [_, ..] = projector.next_move() {
            let mut words = projector.new_words().join(" ");
            if projector.is_at_step_start() {
                words = format!("{}: {words}", projector.heading());
            }
            if !words.is_empty() {
                writeln!(out, "\n{}", wrap(&words, WIDTH))?;
            }
            let push = crate::text::push(projector.puzzle(), slides);
            projector.forward();
            let label = console.paint(FAINT, format_args!("{}: {push}", projector.counter()));
            writeln!(out, "\n{label}\n{}", frame(projector.puzzle()))?;
            if console.stop().is_stopped() {
                break;
            }
        }
        Ok(())
    })
}
