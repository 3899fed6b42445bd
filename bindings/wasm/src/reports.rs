//! The library's results as the page gets them: the fields of the command's JSON, with `undefined` for
//! null, and what the page needs besides in order to draw a step.
//!
//! tsify cannot see the library's fields, so `reports.d.ts` declares them and a test holds it true.

use serde::Serialize;
use taquin::{Notation, Report, Size};
use wasm_bindgen::prelude::*;

use crate::data::{Board, Result};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("reports.d.ts");

pub fn to_js(value: &impl Serialize) -> Result<JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true))?)
}

#[derive(Serialize)]
pub struct Step<'a> {
    #[serde(flatten)]
    report: &'a taquin::Step,
    targets: Vec<usize>,
    finished: Vec<usize>,
    reasons: Vec<String>,
}

impl<'a> Step<'a> {
    fn new(step: &'a taquin::Step, size: Size) -> Self {
        let cell = |(row, column): &(usize, usize)| row * size.columns() + column;
        let is_finished =
            |&cell: &_| step.is_finished(cell / size.columns(), cell % size.columns());
        Self {
            report: step,
            targets: step.targets.iter().map(cell).collect(),
            finished: (0..size.cells()).filter(is_finished).collect(),
            reasons: (0..).map_while(|index| step.reason(index)).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct Answer<'a> {
    #[serde(flatten)]
    report: Report<'a, taquin::Answer>,
    steps: Vec<Step<'a>>,
}

impl<'a> Answer<'a> {
    pub fn new(answer: &'a taquin::Answer) -> Self {
        let steps = answer.steps().iter().map(|step| Step::new(step, answer.board().size()));
        Self {
            report: Report::new(answer, Notation::Tile).with_steps(false),
            steps: steps.collect(),
        }
    }
}

#[derive(Serialize)]
pub struct Hint<'a> {
    #[serde(flatten)]
    report: &'a taquin::Hint,
    step: Option<Step<'a>>,
}

impl<'a> Hint<'a> {
    pub fn new(hint: &'a taquin::Hint) -> Self {
        Self {
            report: hint,
            step: hint.step.as_ref().map(|step| Step::new(step, hint.board.size())),
        }
    }
}

#[derive(Serialize)]
pub struct Drill<'a> {
    board: Board,
    step: Step<'a>,
}

impl<'a> Drill<'a> {
    pub fn new(taquin::Drill { board, step, .. }: &'a taquin::Drill) -> Self {
        Self { board: board.into(), step: Step::new(step, board.size()) }
    }
}

#[cfg(any(feature = "full", test))]
#[derive(Serialize)]
pub struct Lesson {
    #[serde(flatten)]
    report: Report<'static, taquin::Lesson>,
    drills: &'static [taquin::DrillKind],
    boards: Vec<Board>,
}

#[cfg(any(feature = "full", test))]
impl Lesson {
    pub fn new(lesson: &'static taquin::Lesson) -> Self {
        let (report, drills) = (Report::new(lesson, Notation::Tile), lesson.drills());
        Self { report, drills, boards: lesson.boards().iter().map(Board::from).collect() }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use serde_json::Value;
    use taquin::{DrillKind, Mode, Options, Solver, Stop};

    use super::*;

    const DECLARATIONS: &str = include_str!("reports.d.ts");

    /// The name and type of each field of an interface. An optional field's name ends in `?`.
    fn fields(interface: &str) -> Vec<(&'static str, &'static str)> {
        let (_, body) = DECLARATIONS.split_once(&format!("interface {interface} {{")).unwrap();
        let lines = body.lines().take_while(|&line| line != "}");
        lines.filter_map(|line| line.trim().strip_suffix(';')?.split_once(": ")).collect()
    }

    fn has_type(value: &Value, declared: &str) -> bool {
        let declared = declared.trim_matches(['(', ')']);
        if let Some(item) = declared.strip_suffix("[]") {
            return value.as_array().is_some_and(|list| list.iter().all(|v| has_type(v, item)));
        }
        if let Some(present) = declared.strip_suffix(" | undefined") {
            return value.is_null() || has_type(value, present);
        }
        match (declared, value) {
            ("boolean", _) => value.is_boolean(),
            ("number", _) => value.is_number(),
            ("string" | "DrillKind", _) => value.is_string(),
            ("Board", _) => value["cells"].is_array(),
            (interface, Value::Object(object)) => {
                let fields = fields(interface);
                let is_declared =
                    |key: &String| fields.iter().any(|(name, _)| name.trim_end_matches('?') == key);
                let is_true = |&(name, declared): &(&str, &str)| {
                    let value = object.get(name.trim_end_matches('?'));
                    value.map_or(name.ends_with('?'), |value| has_type(value, declared))
                };
                object.keys().all(is_declared) && fields.iter().all(is_true)
            }
            _ => false,
        }
    }

    #[test]
    fn the_declared_fields_are_those_that_results_have() {
        let mut seen = BTreeSet::new();
        let mut check = |interface: &'static str, value: serde_json::Result<Value>| {
            let value = value.unwrap();
            assert!(has_type(&value, interface), "not a {interface}: {value}");
            seen.extend(value.as_object().unwrap().keys().map(|key| (interface, key.clone())));
        };
        let (solver, stopped) = (Solver::new().with_cache(None), Stop::new());
        stopped.stop();
        let plain = Options::new;
        for (board, moves, options) in [
            ("0 1 2/4 5 3", "LUDLUDU", plain()),
            ("0 1 2/4 5 3", "L", plain().mode(Mode::Human)),
            ("1 2 3/4 5 0", "", plain()),
            ("2 1 3/4 5 0", "R", plain()),
            ("1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0", "R", plain().stop(&stopped)),
        ] {
            let board = board.parse().unwrap();
            let moves = Notation::Tile.read(&board, moves).unwrap();
            let answer = solver.solve(&board, &options).unwrap();
            let hint = solver.hint(&board, &options).unwrap();
            check("Answer", serde_json::to_value(Answer::new(&answer)));
            check("Hint", serde_json::to_value(Hint::new(&hint)));
            check("Review", serde_json::to_value(solver.review(&board, &moves, &options).unwrap()));
        }
        check("Drill", serde_json::to_value(Drill::new(&taquin::Drill::new(DrillKind::Trap, 0))));
        for lesson in taquin::Lesson::ALL {
            check("Lesson", serde_json::to_value(Lesson::new(lesson)));
        }
        for interface in ["Answer", "Hint", "Review", "Drill", "Lesson"] {
            for (name, _) in fields(interface) {
                let field = (interface, name.trim_end_matches('?').to_owned());
                assert!(seen.contains(&field), "no result has {field:?}");
            }
        }
    }

    #[test]
    fn the_declared_names_are_those_of_the_library() {
        for (name, choices) in [("Mode", Mode::NAMES), ("DrillKind", DrillKind::NAMES)] {
            let (_, rest) = DECLARATIONS.split_once(&format!("export type {name} =")).unwrap();
            let quoted = rest.split(';').next().unwrap().split('\'').skip(1).step_by(2);
            assert_eq!(Vec::from_iter(quoted), choices);
        }
    }
}
