//! Sentences.

use taquin::{Answer, Event};

/// Breaks a paragraph into lines.
pub fn wrap(paragraph: &str, width: usize) -> String {
    let (mut text, mut used) = (String::new(), 0);
    for word in paragraph.split(' ') {
        let length = word.chars().count();
        if used > 0 {
            let fits = used + 1 + length <= width;
            text.push(if fits { ' ' } else { '\n' });
            used = if fits { used + 1 } else { 0 };
        }
        text += word;
        used += length;
    }
    text
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The length, and what is proven of it.
pub fn verdict(answer: &Answer) -> String {
    let (slides, least) =
        (count(answer.length().unwrap_or(0), "slide"), answer.lower_bound().unwrap_or(0));
    let cause = answer.limit().map(|limit| format!(": {limit}")).unwrap_or_default();
    match answer.length() {
        Some(0) => "Already solved: 0 slides.".into(),
        Some(length) if !answer.steps().is_empty() => by_method(length, answer.steps().len()),
        Some(_) if answer.is_shortest() => format!("{slides}, proven shortest."),
        Some(_) => format!("{slides}, not proven shortest{cause}. At least {least} are needed."),
        None => format!(
            "No solution is given{cause}. The board can be solved, and needs at least {least} slides."
        ),
    }
}

pub fn by_method(slides: usize, steps: usize) -> String {
    format!("{} in {}, by the row-by-row method.", count(slides, "slide"), count(steps, "step"))
}

/// What went wrong, for an event that users should hear of.
pub fn warning(event: &Event) -> Option<String> {
    Some(match event {
        Event::NotStored { folder, error, .. } => format!(
            "could not store tables in {} ({error}), so they serve this run only",
            folder.display(),
        ),
        Event::NotSaved { path, error, .. } => format!(
            "could not update the checkpoint {} ({error}): the proof goes on",
            path.display(),
        ),
        Event::Damaged { path, error, .. } => {
            format!("{} is damaged ({error}): it is not used, and will be rebuilt", path.display())
        }
        _ => return None,
    })
}
