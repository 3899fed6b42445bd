//! The lessons, and fresh positions for practising them.

use wasm_bindgen::prelude::*;

use crate::data::Result;
use crate::reports::{Drill, to_js};

/// A 4×4 board on which the method's next step is a good example of `kind`.
#[wasm_bindgen(unchecked_return_type = "Drill")]
pub fn drill(
    #[wasm_bindgen(unchecked_param_type = "DrillKind")] kind: &str,
    seed: u64,
) -> Result<JsValue> {
    to_js(&Drill::new(&taquin::Drill::new(kind.parse()?, seed)))
}

/// The library keeps the lessons' boards as text, so this call and the next bring in its lenient
/// reader. The page gets their results from a file that is written when it is built.
#[cfg(feature = "full")]
#[wasm_bindgen(unchecked_return_type = "Lesson[]")]
pub fn lessons() -> Result<JsValue> {
    to_js(&Vec::from_iter(taquin::Lesson::ALL.iter().map(crate::reports::Lesson::new)))
}

/// The examples that go with a lesson's words, one for each of its drills.
#[cfg(feature = "full")]
#[wasm_bindgen(unchecked_return_type = "Drill[]")]
pub fn examples(lesson: &str) -> Result<JsValue> {
    let examples = lesson.parse::<taquin::Lesson>()?.examples();
    to_js(&Vec::from_iter(examples.iter().map(Drill::new)))
}
