//! Titles and names that say whether a board is a start or a goal.

use crate::text::read::cell::numbers;

/// Words that mean a start or a goal, whatever else is in the file.
const START: &str = "start starting started initial init scrambled shuffled source src begin \
    beginning origin original unsolved";
const GOAL: &str = "goal target final desired destination dest objective";

/// Words that may also head any board of a batch or of a path.
const MAYBE_START: &str = "input from current given before scramble problem";
const MAYBE_GOAL: &str = "solved end ending to finish finished after output expected wanted";

/// Words for a board, which name a start unless another word says more.
const BOARD: &str = "board boards tray puzzle grid state";

/// Other words that a title may have.
const FILLERS: &str = "the a of is for each enter your my tile tiles position positions config \
    configuration arrangement layout matrix node pattern order condition case";

/// More bytes than any title that is made of those words.
const MAX_TITLE: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// `Board`, `Input`: a start, which seldom has a goal after it.
    MaybeStart,
    /// `Solved`, `End`: a goal, but only beside a start that has a title too.
    MaybeGoal,
    Goal,
    Start,
}

impl Role {
    pub fn is_goal(self) -> bool {
        matches!(self, Self::Goal | Self::MaybeGoal)
    }

    pub fn is_sure(self) -> bool {
        matches!(self, Self::Goal | Self::Start)
    }

    /// Of a title that has no other words, such as `Goal state 2 (0 is the gap):`.
    pub(super) fn of_title(text: &str) -> Option<Self> {
        let text = text.split('(').next().filter(|text| text.len() <= MAX_TITLE)?;
        let is_known = |word: &str| of_word(word).is_some() || is_in(FILLERS, word);
        // It may have a running number, but what follows a colon or has a slash is a board.
        let tail = text.rsplit(char::is_alphabetic).next()?;
        let has_cells = tail.contains(['?', '/'])
            || tail.split_once([':', '=']).is_some_and(|(_, rest)| numbers(rest).next().is_some())
            || numbers(text).enumerate().any(|(index, number)| index > 0 || number.len() > 5);
        let is_title = !has_cells && words(text).all(is_known);
        Self::of_words(text).filter(|_| is_title)
    }

    /// Of what stands before an array, such as `static final int[][] goalState = new int[][]`.
    pub(super) fn of_name(text: &str) -> Option<Self> {
        let name = text.split('=').next().filter(|name| name.len() <= MAX_TITLE)?;
        // In Java, `final` before a type is a keyword.
        let is_typed = name.contains(['[', '<']);
        Self::of_words(name.split_once("final ").filter(|_| is_typed).map_or(name, |(_, it)| it))
    }

    /// That of the most telling word. Words for both a start and a goal name neither.
    fn of_words(text: &str) -> Option<Self> {
        let roles = || words(text).filter_map(of_word);
        let best = roles().max()?;
        (best != Self::Start || !roles().any(|role| role == Self::Goal)).then_some(best)
    }
}

/// Whether a title is one of the two in a `.tile` file. That for the goal is an ordinary title in
/// other files, so it counts only after that for the start.
pub fn announces_positions(title: &str, after_positions: bool) -> bool {
    let has = |wanted| words(title).any(|word| is_in(wanted, word));
    has("positions") && (after_positions || has("each"))
}

fn of_word(word: &str) -> Option<Role> {
    let lists = [
        (START, Role::Start),
        (GOAL, Role::Goal),
        (MAYBE_GOAL, Role::MaybeGoal),
        (MAYBE_START, Role::MaybeStart),
        (BOARD, Role::MaybeStart),
    ];
    lists.into_iter().find(|(list, _)| is_in(list, word)).map(|(_, role)| role)
}

fn is_in(list: &str, word: &str) -> bool {
    list.as_bytes()
        .split(|&byte| byte == b' ')
        .any(|known| known.eq_ignore_ascii_case(word.as_bytes()))
}

/// The runs of letters, which also end where `camelCase` has a capital.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphabetic());
        let mut last = ' ';
        let is_end = |c: char| {
            let is_hump = std::mem::replace(&mut last, c).is_lowercase() && c.is_uppercase();
            is_hump || !c.is_alphabetic()
        };
        let word;
        (word, rest) = rest.split_at(rest.find(is_end).unwrap_or(rest.len()));
        Some(word).filter(|word| !word.is_empty())
    })
}
