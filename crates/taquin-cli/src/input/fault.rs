//! Why a board gets no answer.

use std::fmt;

use serde::Serialize;
use taquin::ReadError;

use super::image::ImageReading;
use crate::text::read_cause;

#[derive(Serialize)]
pub struct Fault {
    error: String,
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(flatten)]
    details: Box<Details>,
}

#[derive(Default, Serialize)]
struct Details {
    /// Lines to show a person below the cause.
    #[serde(skip)]
    excerpt: String,
    /// What an image seems to show.
    #[serde(flatten)]
    seen: Option<ImageReading>,
}

impl Fault {
    pub fn of_file(file: Option<&str>, error: String) -> Self {
        Self {
            error,
            line: None,
            column: None,
            file: file.map(Into::into),
            details: Box::default(),
        }
    }

    pub(super) fn at_line(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }

    pub(super) fn of_text(file: Option<&str>, error: &ReadError) -> Self {
        let details = Box::new(Details { excerpt: error.excerpt().into(), seen: None });
        let (line, column) = (Some(error.line()), Some(error.column()));
        Self { line, column, details, ..Self::of_file(file, read_cause(error)) }
    }

    pub(super) fn of_image(file: Option<&str>, error: String, seen: ImageReading) -> Self {
        let details = Box::new(Details { excerpt: seen.to_string(), seen: Some(seen) });
        Self { details, ..Self::of_file(file, error) }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.as_ref().map(|file| file.replace('\n', "\\n"));
        let (line, column) =
            (self.line.map(|n| format!("line {n}")), self.column.map(|n| format!("column {n}")));
        let place: Vec<String> = [file, line, column].into_iter().flatten().collect();
        let colon = if place.is_empty() { "" } else { ": " };
        write!(f, "{}{colon}{}", place.join(", "), self.error)?;
        self.details.excerpt.lines().try_for_each(|line| write!(f, "\n    {line}"))
    }
}
