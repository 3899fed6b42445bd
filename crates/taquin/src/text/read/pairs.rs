//! Which boards of the input are the goals of others.

use super::error::{ReadError, Span};
use super::layout::Layout;
use super::lines::{Source, Wait};
use super::records::{Record, Records};
use super::tokens::Role;
use crate::board::{Board, Goal, Size};
use crate::puzzle::Target;

/// A board, with its goal if the input gives one.
pub(super) struct Start {
    pub(super) layout: Layout,
    pub(super) at: Span,
    pub(super) goal: Option<OwnGoal>,
    /// Whether it has no title, or only one such as `# goal` that has paired it with nothing.
    pub(super) is_bare: bool,
    pub(super) is_one_line: bool,
}

#[derive(Clone)]
pub(super) struct OwnGoal {
    pub(super) target: Target,
    /// Where it is written, or else where its start is.
    pub(super) at: Span,
}

/// The starts in some input. The source comes last, so that one copy of the code serves all types.
pub(super) struct Starts<R: ?Sized> {
    /// Whether each board is followed by its goal, with or without titles.
    pub(super) is_paired: bool,
    /// The size of a goal that is given apart, where nothing else shows where a start ends.
    pub(super) goal_size: Option<Size>,
    /// The line on which the last board began.
    pub(super) line: usize,
    /// A goal that came before its start. It serves every board up to the next goal.
    standing_goal: Option<Result<OwnGoal, ReadError>>,
    /// Whether the last board was titled as a start and had no goal, nor had any before it.
    after_lone_start: bool,
    pub(super) records: Records<R>,
}

impl<R> Starts<R> {
    pub(super) fn new(records: Records<R>) -> Self {
        Self {
            is_paired: false,
            goal_size: None,
            line: 0,
            standing_goal: None,
            after_lone_start: false,
            records,
        }
    }
}

impl Starts<Source<'_>> {
    pub(super) fn next(&mut self) -> Option<Result<Start, ReadError>> {
        // 1. Read a board. If it is a goal that comes before its start, keep it and read another.
        let mut record = self.records.next(self.goal_size)?;
        let is_first = self.records.yielded == 1;
        if self.precedes_start(&record, is_first) {
            let size = record.reading.as_ref().ok().map(|reading| reading.layout.size);
            if let Some(start) = self.records.next(size) {
                self.standing_goal = Some(own_goal(std::mem::replace(&mut record, start)));
                self.records.has_pairs = true;
            }
        }
        self.line = record.at.as_ref().map_or(self.line, |at| at.line.number);

        // 2. Find its goal. That is read even after a faulty board, or it would pass for the next.
        let is_titled = record.role.is_some_and(|role| !role.is_goal()) && !record.is_keyed;
        let is_open = is_titled && record.goal.is_none() && !self.records.has_pairs;
        let mut goal = self.goal_of(&mut record);
        if let Some(Ok(own)) = &goal
            && (is_open && self.after_lone_start && !is_usual(&own.target))
        {
            let message = "this goal follows several starts: put it above them, or after each";
            goal = Some(Err(own.at.error(message)));
        }
        self.after_lone_start = is_open && goal.is_none();
        let Record { reading, at, role, is_one_line, .. } = record;
        Some(reading.and_then(|reading| {
            let layout = reading.layout;
            let at = at.unwrap_or_else(|| layout.cells[0].at.clone());
            // The boards before it were given as if they had none. That is right only for `last`.
            if role == Some(Role::Goal) && !is_first && !layout.board.as_ref().is_ok_and(is_last) {
                return Err(at.error("this goal belongs to no one board: put it beside its start"));
            }
            let is_bare = role.is_none() || (role == Some(Role::MaybeGoal) && !is_first);
            Ok(Start { goal: goal.transpose()?, layout, at, is_bare, is_one_line })
        }))
    }

    fn precedes_start(&mut self, record: &Record, is_first: bool) -> bool {
        let Some(role) = record.role.filter(|role| role.is_goal()) else { return false };
        match self.records.next_role(if role.is_sure() { Wait::Briefly } else { Wait::No }) {
            Some(Role::Start) => true,
            Some(Role::MaybeStart) => is_first || self.standing_goal.is_some(),
            Some(_) => false,
            None => role.is_sure() && (is_first || self.standing_goal.is_some()),
        }
    }

    fn goal_of(&mut self, start: &mut Record) -> Option<Result<OwnGoal, ReadError>> {
        if let Some((target, at)) = start.goal.take().zip(start.at.clone()) {
            return Some(Ok(OwnGoal { target, at }));
        }
        if self.standing_goal.is_some() {
            return self.standing_goal.clone();
        }
        let wait = if start.role == Some(Role::Start) { Wait::Briefly } else { Wait::No };
        if let Some((target, at)) = self.records.named_goal(wait).zip(start.at.clone()) {
            return Some(Ok(OwnGoal { target, at }));
        }
        let size = start.reading.as_ref().ok().map(|reading| reading.layout.size);
        let has_goal = match (start.role, self.records.next_role(wait)) {
            _ if self.is_paired => true,
            (Some(role), Some(next)) => !role.is_goal() && next.is_goal(),
            // A goal at the end of a path of untitled boards is one more of them.
            (None, Some(Role::Goal)) => self.records.has_pairs || self.records.yielded == 1,
            (Some(Role::Start), None) => size.is_some_and(|it| self.records.has_solution(it)),
            _ => false,
        };
        if !has_goal {
            return None;
        }
        self.records.has_pairs = true;
        let missing = || Some(Err(start.at.as_ref()?.error("no goal follows this board")));
        self.records.next(size).map(own_goal).or_else(missing)
    }
}

fn is_last(board: &Board) -> bool {
    Goal::Last.board(board.size()).as_ref() == Ok(board)
}

/// Whether a goal is the one that boards have unless they are given another.
pub(super) fn is_usual(goal: &Target) -> bool {
    match goal {
        Target::Goal(Goal::Board(board)) => is_last(board),
        _ => *goal == Target::default(),
    }
}

pub(super) fn own_goal(record: Record) -> Result<OwnGoal, ReadError> {
    let layout = record.reading?.layout;
    let at = record.at.unwrap_or_else(|| layout.cells[0].at.clone());
    let target = match layout.board {
        Ok(board) => board.into(),
        Err(_) => Target::Grid(layout.grid()?),
    };
    Ok(OwnGoal { target, at })
}
