//! Sets of boards, and the checking of answers to them.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use taquin::{Board, Goal, Move, Options, Size, Solver};

/// Each board with its shortest length, where that is known.
pub struct Set(Vec<(Board, Option<usize>)>);

impl Set {
    pub fn uniform(count: usize, seed: u64) -> Result<Self> {
        let solver = Solver::new();
        let mut scrambler = solver.scrambler(Size::new(4, 4)?, seed, &Options::new())?;
        Ok(Self((0..count).map(|_| Ok((scrambler.draw()?, None))).collect::<Result<_>>()?))
    }

    pub fn read(path: &Path) -> Result<Self> {
        let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
        let mut boards = Vec::new();
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let mut fields = line.split('\t');
            let board =
                fields.next().unwrap_or_default().parse().with_context(|| format!("{line:?}"))?;
            boards.push((board, fields.next().map(str::parse).transpose()?));
        }
        ensure!(!boards.is_empty(), "{} has no boards", path.display());
        Ok(Self(boards))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn first(&self, count: usize) -> Self {
        Self(self.0.iter().take(count).cloned().collect())
    }

    pub fn repeated(&self, times: usize) -> Self {
        Self(self.0.iter().cycle().take(times * self.len()).cloned().collect())
    }

    pub fn singles(&self) -> impl Iterator<Item = Self> {
        self.0.iter().map(|entry| Self(vec![entry.clone()]))
    }

    /// From now on every run, the peer's too, must find these lengths.
    pub fn learn_lengths(&mut self, lengths: &[usize]) {
        self.0.iter_mut().zip(lengths).for_each(|((_, known), &length)| *known = Some(length));
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|(board, _)| format!("{board}\n")).collect()
    }

    /// Replays a solution for each board, such as `R2U`, and returns their lengths.
    pub fn check(&self, solutions: &[&str]) -> Result<Vec<usize>> {
        ensure!(
            solutions.len() == self.len(),
            "{} answers to {} boards",
            solutions.len(),
            self.len()
        );
        let mut lengths = Vec::new();
        for ((board, known), solution) in self.0.iter().zip(solutions) {
            let mut moves: Vec<Move> = Vec::new();
            for letter in solution.chars() {
                match (letter.to_digit(10), moves.last()) {
                    (Some(count @ 1..), Some(&last)) => moves.extend((1..count).map(|_| last)),
                    _ => moves.push(
                        Move::ALL
                            .into_iter()
                            .find(|m| m.letter() == letter)
                            .context("not a move")?,
                    ),
                }
            }
            let mut end = board.clone();
            end.play(&moves)?;
            ensure!(end == Goal::Last.board(board.size())?, "{solution} does not solve {board}");
            ensure!(
                known.is_none_or(|n| n == moves.len()),
                "{board} needs {known:?}, not {}",
                moves.len()
            );
            lengths.push(moves.len());
        }
        Ok(lengths)
    }
}

#[cfg(test)]
mod tests {
    use super::Set;

    #[test]
    fn wrong_and_long_answers_are_refused() {
        let set = Set(vec![("0 1 2/4 5 3".parse().unwrap(), Some(3))]);
        assert_eq!(set.check(&["L2U"]).unwrap(), [3]);
        for answers in [&["LL"][..], &["LLUDU"], &["R"], &[]] {
            assert!(set.check(answers).is_err(), "{answers:?}");
        }
    }
}
