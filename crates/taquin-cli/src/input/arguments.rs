//! Boards among the arguments, as the shell hands them over.

use std::ffi::{OsStr, OsString};
use std::path::Path;

/// Puts a board that was typed without quotes, and so split by the shell, together again.
pub fn rejoin(arguments: &[OsString]) -> Vec<OsString> {
    let is_piece = |argument: &OsString| {
        argument.to_str().is_some_and(|text| !text.contains(char::is_whitespace))
            && !Path::new(argument).is_file()
    };
    // A piece that cannot be a whole board: a lone cell, or part of a list.
    let is_fragment = |argument: &OsString| {
        let text = argument.to_string_lossy();
        let is_cell = text.len() <= 3
            && text != "-"
            && !text.contains(|c: char| c == '/' || (c.is_alphabetic() && !"xX".contains(c)));
        is_cell || text.ends_with(',') || text.matches('[').count() != text.matches(']').count()
    };
    let mut joined = Vec::new();
    for run in arguments.chunk_by(|a, b| is_piece(a) && is_piece(b)) {
        if run.iter().any(is_fragment) {
            joined.push(run.join(OsStr::new(" ")));
        } else {
            joined.extend_from_slice(run);
        }
    }
    if joined.is_empty() { vec!["-".into()] } else { joined }
}

/// Keeps a board that starts with its gap, such as `-1,0,1,2`, from being taken for an option.
pub fn shield(argument: OsString) -> OsString {
    let rest = argument.to_str().and_then(|text| text.strip_prefix('-')).unwrap_or_default();
    if rest.trim_start_matches('1').starts_with([' ', ',', '/', ';', '\t']) {
        return format!(" -{rest}").into();
    }
    argument
}
