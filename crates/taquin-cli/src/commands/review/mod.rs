//! `taquin review`

mod answers;
mod game;
mod grades;
mod paths;

use std::ffi::OsString;

use clap::Args;
use taquin::Solver;
use taquin::study::Submission;

use self::answers::{AnswerReader, Form};
use self::game::Game;
use crate::args::{Counting, Effort, Moves, Output};
use crate::console::Console;
use crate::input::{MovesText, ReadOptions, all_puzzles, size_of};
use crate::status::{Failure, Outcome};

/// A text of moves is held whole if it takes no more than `--memory` divided by this. Its slides take
/// as much again, and the tables need the rest.
const TEXT_MEMORY_DIVISOR: u64 = 16;

#[derive(Args)]
pub struct Review {
    /// The board at the start, typed out or in a file; or a file of boards
    board: OsString,
    /// The moves, such as "LLU", "l2 u" or "1 2 3"; or a file, or - for standard input. For a file of
    /// boards, a file of answers
    #[arg(value_name = "MOVES", required = true)]
    played: Vec<OsString>,
    #[command(flatten)]
    reading: ReadOptions,
    /// What the answers to a batch are [default: as they look]
    #[arg(long, value_enum, value_name = "FORM")]
    answers: Option<Form>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    counting: Counting,
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    output: Output,
}

impl Review {
    pub fn run(&self, memory: Option<u64>, solver: &Solver, console: &Console) -> Outcome {
        let goals =
            self.effort.target.goals(size_of(&self.board, &self.reading, console), console)?;
        let items =
            all_puzzles(&self.board, &self.reading, &goals, console).map_err(Failure::invalid)?;
        let boards = &Vec::from_iter(items.into_iter().map(|item| item.puzzle));
        let (metric, format) = (self.counting.metric(), self.output.format);
        let options = self.effort.options(console).metric(metric);
        let room = memory.map_or(u64::MAX, |bytes| bytes / TEXT_MEMORY_DIVISOR);
        let played = MovesText::begin(&self.played.join(" ".as_ref()), room, console)?;

        // 1. On a single board, moves get the full review.
        let game = match &boards[..] {
            [board] if self.answers.is_none() => Some(Game {
                board,
                metric,
                moves: &self.moves,
                format,
                options: &options,
                solver,
                console,
            }),
            _ => None,
        };
        let reader = AnswerReader { boards, notation: self.moves.notation(), form: self.answers };
        if let Some(game) = &game
            && !played.is_whole()
            && (is_letters(&played.text) || game.may_begin_with(&played.text))
        {
            return game.review_in_parts(played);
        }
        let text = played.into_whole()?;
        let text = unfenced(&text);
        if let Some(game) =
            game.filter(|game| console.exit_on_interrupt(|| self.is_game(game, text, &reader)))
        {
            return game.review(text);
        }

        // 2. Anything else is another solver's answers, which get a line each.
        let answers = console
            .exit_on_interrupt(|| reader.read(text))
            .map_err(|cause| Failure::invalid(format_args!("answers, {cause}")))?;
        grades::run(boards.iter().zip(answers), format, options, solver, console)
    }

    /// Whether a text is a game's moves, rather than an answer in another form, such as a length or a
    /// path of boards.
    fn is_game(&self, game: &Game, text: &str, reader: &AnswerReader) -> bool {
        let is_typed_tile =
            matches!(&self.played[..], [word] if word.to_string_lossy().parse::<u64>().is_ok());
        if is_letters(text) || is_typed_tile {
            return true;
        }
        match reader.read(text).as_deref() {
            Ok([Submission::Moves(..)]) if !text.trim_start().starts_with('{') => true,
            Err(_) => true,
            // Numbers are tiles if all of them can be pushed, or on a single line if the first can.
            Ok(_) => game.read(text).err().is_none_or(|error| {
                error.legal_part().is_some_and(|legal| !legal.is_empty())
                    && text.lines().count() <= 1
            }),
        }
    }
}

/// Most texts of moves are known by this, so that a long one need not be read twice.
fn is_letters(text: &str) -> bool {
    text.bytes().all(|byte| b"UDLRudlr \r\n".contains(&byte))
}

/// The text inside a Markdown fence, on the lines that it had; or all of it, if it has none.
fn unfenced(text: &str) -> &str {
    let inside = text.trim_end().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    inside.map_or(text, |inside| inside.trim_start_matches(|character| character != '\n'))
}
