//! Single cells, and rows of them.

use super::error::Span;
use crate::board::Size;
use crate::puzzle;

/// A row may have this many cells: a whole board, with a few numbers round it.
pub(super) const MAX_ROW: usize = Size::MAX_CELLS + 8;

/// The most bytes in a word that has a character for each cell. Digits and letters give out long
/// before.
const MAX_PACKED: usize = 256;

/// A gap may be written as one or two characters from any one of these groups, or as one of the
/// words.
const GAP_SIGNS: [&str; 5] = ["_", "xX", ".·", "*", "-–—−"];
const GAP_WORDS: [&str; 5] = ["null", "none", "nil", "nan", "gap"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Value {
    /// Any integer, including 0 and −1, which may stand for the gap.
    Number(i64),
    /// `_`, `x`, `null` and their like.
    Mark,
    Empty,
    /// `=`.
    Wall,
    /// `?`.
    Any,
    /// Anything else: a label, or a slip.
    Word,
}

#[derive(Clone)]
pub(super) struct Cell {
    pub(super) value: Value,
    pub(super) at: Span,
}

#[derive(Clone)]
pub(super) struct Row {
    pub(super) cells: Vec<Cell>,
    pub(super) at: Span,
}

/// Blanks of every kind, and what editors leave behind invisibly.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

pub(super) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '“' | '”' | '‘' | '’' | '`')
}

impl Value {
    pub(super) fn of(text: &str) -> Self {
        let (sign, digits) = text.strip_prefix(['-', '−']).map_or((1, text), |digits| (-1, digits));
        // Spreadsheets and NumPy write 4.0, 4,0 and `4.`; but 1.000 could be a thousand.
        let (whole, zeros) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
        if is_digits(whole) && zeros.bytes().all(|byte| byte == b'0') && zeros.len() != 3 {
            return whole.parse().map_or(Self::Word, |number: i64| Self::Number(sign * number));
        }
        // NumPy's `savetxt` writes 4.000000000000000000e+00.
        if let Some(number) = text.contains(['e', 'E']).then(|| text.parse::<f64>().ok()).flatten()
            && (text.contains('+') && number.fract() == 0.0 && number.abs() < 1e9)
        {
            return Self::Number(number as i64);
        }
        let is_made_of = |signs: &str| text.chars().all(|c| signs.contains(c));
        let is_sign = text.chars().nth(2).is_none() && GAP_SIGNS.into_iter().any(is_made_of);
        match text {
            "" => Self::Empty,
            "=" => Self::Wall,
            "?" => Self::Any,
            _ if is_sign || GAP_WORDS.iter().any(|word| text.eq_ignore_ascii_case(word)) => {
                Self::Mark
            }
            _ => Self::Word,
        }
    }
}

/// The runs of digits in `text`.
pub(super) fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty())
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

impl Cell {
    /// The cell that `text`, a slice of the line of `at`, spells.
    pub(super) fn new(at: &Span, text: &str) -> Self {
        Self { value: Value::of(text), at: at.part(text) }
    }

    /// Its number, if it is one above 0.
    pub(super) fn tile(&self) -> Option<usize> {
        match self.value {
            Value::Number(number @ 1..) => Some(number.try_into().unwrap_or(usize::MAX)),
            _ => None,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.value == Value::Empty
    }

    pub(super) fn is_word(&self) -> bool {
        self.value == Value::Word
    }

    /// Whether it is written as a gap.
    pub(super) fn is_gap(&self) -> bool {
        matches!(self.value, Value::Mark | Value::Number(-1 | 0))
    }

    /// Whether it is written as a gap, or is empty.
    pub(super) fn may_be_gap(&self) -> bool {
        self.is_gap() || self.is_empty()
    }

    /// Whether it is a gap even among letters and words.
    pub(super) fn is_sure_gap(&self) -> bool {
        self.value == Value::Number(0)
            || (self.value == Value::Mark && matches!(self.at.text(), "_" | "." | "gap" | ""))
    }

    /// Whether it could stand on a plain board.
    pub(super) fn is_plain(&self) -> bool {
        !matches!(self.value, Value::Word | Value::Wall | Value::Any)
    }

    /// Whether it could stand in a puzzle or a goal.
    pub(super) fn is_label(&self) -> bool {
        !self.is_word() || puzzle::Cell::new(self.at.text()).is_some()
    }

    pub(super) fn is_letter(&self) -> bool {
        let text = self.at.text();
        text.starts_with(char::is_alphabetic) && text.chars().nth(1).is_none()
    }

    /// A cell for each character, if `accept` gives each of them a value.
    fn unpack(&self, accept: &dyn Fn(&Self, char) -> Option<Value>) -> Option<Vec<Self>> {
        let text = Some(self.at.text()).filter(|text| text.len() <= MAX_PACKED)?;
        let cell = |(start, character): (usize, char)| {
            let cell = Self::new(&self.at, &text[start..start + character.len_utf8()]);
            Some(Self { value: accept(&cell, character)?, ..cell })
        };
        text.char_indices().map(cell).collect()
    }

    /// `812043765` or `1234x5678` as the cells of a plain board.
    pub(super) fn digits(&self, radix: u32) -> Option<Vec<Self>> {
        self.unpack(&|cell, character| {
            let digit = character.to_digit(radix).map(|digit| Value::Number(digit.into()));
            digit.or(cell.is_plain().then_some(cell.value))
        })
    }

    /// `12=A0` as cells with any labels.
    pub(super) fn characters(&self) -> Option<Vec<Self>> {
        self.unpack(&|cell, _| cell.is_label().then_some(cell.value))
    }

    /// `0xfe169b4c0a73d852` as a cell for each digit.
    pub(super) fn hexadecimal(&self) -> Option<Vec<Self>> {
        let text = self.at.text();
        // `0x` and seven digits are the nine cells of a 3×3, with x for its gap.
        let digits =
            text.strip_prefix("0x").or(text.strip_prefix("0X")).filter(|digits| digits.len() != 7);
        let digits = digits.or((text.len() == 16).then_some(text))?;
        let mut cells = Self::new(&self.at, digits).digits(16).filter(|cells| cells.len() >= 4)?;
        // As a number, a board that starts with its gap loses that digit.
        if cells.len() == 15 && !cells.iter().any(Self::is_gap) {
            cells.insert(0, Self { value: Value::Number(0), at: self.at.clone() });
        }
        Some(cells)
    }
}

impl Row {
    /// The number of its line.
    pub(super) fn line(&self) -> usize {
        self.at.line.number
    }

    pub(super) fn has(&self, value: Value) -> bool {
        self.cells.iter().any(|cell| cell.value == value)
    }

    /// Without the empty cells at its ends.
    pub(super) fn filled(&self) -> &[Cell] {
        let start = self.cells.iter().take_while(|cell| cell.is_empty()).count();
        &self.cells[start..self.extent().max(start)]
    }

    /// The number of cells up to the last that is not empty.
    pub(super) fn extent(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().filter_map(Cell::tile)
    }

    /// Its one cell, if it has no other.
    pub(super) fn lone(&self) -> Option<&Cell> {
        self.filled().first().filter(|_| self.filled().len() == 1)
    }
}
