//! The titles and headers that stand above a board.

use super::header::Header;
use crate::board::Size;
use crate::puzzle::Target;
use crate::text::read::error::Span;
use crate::text::read::tokens::{Role, Title};

/// What stands above a board.
#[derive(Default)]
pub(super) struct Preamble {
    /// The first line of text.
    pub(super) text: Option<Span>,
    pub(super) title: Option<Title>,
    pub(super) header: Option<Header>,
    /// The header before that one.
    pub(super) upper_header: Option<Header>,
    pub(super) goal: Option<Target>,
}

impl Preamble {
    pub(super) fn role(&self) -> Option<Role> {
        self.title.as_ref().map(|title| title.role)
    }

    /// Whether the title is a key in an object.
    pub(super) fn is_keyed(&self) -> bool {
        self.title.as_ref().is_some_and(|Title { at, is_line, .. }| {
            let before = &at.line.text[..at.line.text.len() - at.rest_of_line().len()];
            !is_line && (at.text().starts_with(['"', '\'']) || before.contains('{'))
        })
    }

    pub(super) fn stated_size(&self) -> Option<Size> {
        self.header.as_ref().and_then(|header| Size::new(header.number, header.columns?).ok())
    }

    pub(super) fn allows_text(&self) -> bool {
        self.header.is_some() || self.title.as_ref().is_some_and(|title| title.is_line)
    }

    pub(super) fn add_text(&mut self, at: Span) {
        // `Goal: bring the gap home` is a remark, and names no board.
        self.title.take_if(|title| title.at.line.number == at.line.number);
        self.text.get_or_insert(at);
    }

    pub(super) fn add_title(&mut self, title: Title) {
        if title.is_line {
            self.text.get_or_insert(title.at.clone());
        }
        // `Goal:` says more than the `board =` below it.
        if title.role != Role::MaybeStart || self.title.is_none() {
            self.title = Some(title);
        }
    }

    pub(super) fn add_header(&mut self, header: Header) {
        self.upper_header = self.header.replace(header);
    }
}
