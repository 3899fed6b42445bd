//! Saves pictures, such as a film as an animated SVG or GIF.

mod gif;
mod ink;

use std::io::{self, Write};
use std::path::Path;

use taquin::{Size, Stop};
use taquin_draw::film::Film;
use taquin_draw::stage::{MAX_SIDE, MAX_SLIDES};
use taquin_draw::svg;

use crate::status::Failure;

#[derive(Clone, Copy)]
pub enum Kind {
    Svg,
    Gif,
}

impl Kind {
    /// The kind that a file's name asks for, if a board of this size can be drawn.
    pub fn of(path: &Path, size: Size) -> Result<Self, Failure> {
        let kind = match () {
            () if has_extension(path, "svg") => Self::Svg,
            () if has_extension(path, "gif") => Self::Gif,
            _ => {
                return Err(Failure::invalid(
                    "--output takes a file name that ends in .svg or .gif",
                ));
            }
        };
        if size.rows().max(size.columns()) > MAX_SIDE {
            return Err(Failure::invalid(format_args!(
                "a {size} board is too large to draw: the most is {MAX_SIDE} a side"
            )));
        }
        Ok(kind)
    }

    pub fn save(self, film: &Film, path: &Path, stop: &Stop) -> Result<(), Failure> {
        let slides = film.moves.len();
        if slides > MAX_SLIDES {
            return Err(Failure::invalid(format_args!(
                "{slides} slides are too long to draw: the most is {MAX_SLIDES}. Without --output they are shown in the terminal"
            )));
        }
        replace_file(path, |out| match self {
            Self::Svg => svg::write(film, out),
            Self::Gif => gif::write(film, out, stop),
        })
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Writes beside `path` and then renames, so that a failure leaves an existing file whole.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let is_protected =
        path.metadata().is_ok_and(|old| !old.is_file() || old.permissions().readonly());
    let replaced = match is_protected {
        true => Err(io::Error::other("it is not a file that may be replaced")),
        false => taquin::replace_file(path, write),
    };
    replaced.map_err(|error| {
        Failure::invalid(format_args!("could not write {}: {error}", path.display()))
    })
}
