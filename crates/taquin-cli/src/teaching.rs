//! The method's steps and a review's splits, as text for people.

use std::io::{self, Write};

use taquin::{Grid, Notation, Puzzle, Review, Split, SplitKind, Step};

use crate::console::Console;
use crate::text::{FAINT, WIDTH, frame, wrap};

/// A paragraph after a label, such as `3. `, with its other lines indented to match.
pub fn labelled(label: &str, paragraph: &str) -> String {
    let indent = label.chars().count();
    format!(
        "{label}{}",
        wrap(paragraph, WIDTH - indent).replace('\n', &format!("\n{:indent$}", ""))
    )
}

pub fn indented(lines: &str, indent: usize) -> String {
    Vec::from_iter(lines.lines().map(|line| format!("{:indent$}{line}", ""))).join("\n")
}

/// Writes a step after its label: each instruction, and below it the tiles to push. It makes the
/// slides on `board`.
pub fn write_step(
    label: &str,
    step: &Step,
    board: &mut Puzzle,
    notation: Notation,
    console: &Console,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "{}", labelled(label, &step.summary))?;
    let (margin, mut rest) = (" ".repeat(label.len()), &step.moves[..]);
    for instruction in &step.instructions {
        writeln!(out, "{}", labelled(&margin, &instruction.text))?;
        let slides = rest.split_off(..instruction.slides).unwrap_or_default();
        let tiles = board.play(slides).map_err(io::Error::other)?;
        let mut words = Vec::from_iter(tiles.into_iter().map(|tile| board.label(tile).to_string()));
        if !words.is_empty() {
            let letters = format!("({})", notation.letters(slides));
            words.extend((notation != Notation::Numbers).then_some(letters));
            let pushes = labelled(&format!("{margin}  Push "), &words.join(" "));
            writeln!(out, "{}", console.paint(FAINT, pushes))?;
        }
    }
    Ok(())
}

/// A board under a step, where that has this label.
pub fn board_under(label: &str, board: impl Into<Grid>) -> String {
    indented(&frame(board), label.len())
}

/// A step's summary and instructions, one to a line.
pub fn plan(step: &Step) -> String {
    let numbered = step.instructions.iter().zip(1..);
    let lines = numbered.map(|(each, number)| labelled(&format!("{number}. "), &each.text));
    Vec::from_iter([wrap(&step.summary, WIDTH)].into_iter().chain(lines)).join("\n")
}

/// A table of where the slides went, and the lesson that would help most.
pub fn splits(review: &Review) -> String {
    let row = |name: &str, [own, method, fewest]: [String; 3]| {
        format!("{name:<12}{own:>6}{method:>8}{fewest:>9}\n")
    };
    let mut text = row("Slides for", ["you", "method", "fewest"].map(String::from));
    let needed = review.splits.iter().filter(|split| split.length + split.method_length > 0);
    for split @ &Split { length, method_length, best_length, is_shortest, .. } in needed {
        let fewest = format!("{}{best_length}", if is_shortest { "" } else { "≤ " });
        text += &row(&name(split), [length.to_string(), method_length.to_string(), fewest]);
    }
    let mut notes = String::from(
        "Each line counts from the position that you had then, and \
        the fewest are those that leave finished tiles alone.",
    );
    if review.splits.iter().any(|split| !split.is_shortest) {
        notes += " A number with ≤ is the fewest found, and is not proven.";
    }
    text += &wrap(&notes, WIDTH);
    if let Some(lesson) = review.lesson {
        let title = lesson.title();
        text +=
            &format!("\nThe lesson that would help most is \"{title}\":\n  taquin learn {lesson}");
    }
    text
}

fn name(split: &Split) -> String {
    match (split.kind, split.index) {
        (kind, Some(index)) => format!("{kind} {}", index + 1),
        (SplitKind::Corner, _) => "last three".into(),
        _ => "the rest".into(),
    }
}
