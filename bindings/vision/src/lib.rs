//! The image reader as the browser game sees it: a module of its own, which the page loads when it
//! gets its first image. The browser does the decoding. This is not a public interface.

use js_sys::Uint8ClampedArray;
use serde::{Deserialize, Serialize};
use taquin::{Cell, Grid, Size};
use taquin_vision::{Image, Reading};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const PIXELS: &str = "
/** Rows of red, green, blue and alpha bytes, as in an `ImageData`. */
export interface Pixels { width: number; height: number; data: Uint8ClampedArray }
";

#[wasm_bindgen]
extern "C" {
    /// A decoded image.
    #[wasm_bindgen(typescript_type = "Pixels")]
    pub type Pixels;
    #[wasm_bindgen(method, getter)]
    fn width(this: &Pixels) -> usize;
    #[wasm_bindgen(method, getter)]
    fn height(this: &Pixels) -> usize;
    #[wasm_bindgen(method, getter)]
    fn data(this: &Pixels) -> Uint8ClampedArray;
}

/// What the user has said of the board.
#[derive(Deserialize, Tsify)]
pub struct Hints {
    #[tsify(optional)]
    rows: Option<usize>,
    #[tsify(optional)]
    columns: Option<usize>,
    /// Clockwise from the top left, in pixels.
    #[tsify(optional, type = "[number, number][]")]
    corners: Option<[[f32; 2]; 4]>,
}

/// A board as an image shows it.
#[derive(Serialize, Tsify)]
pub struct ImageReading {
    rows: usize,
    columns: usize,
    /// Clockwise from the top left, in pixels.
    #[tsify(type = "[number, number][]")]
    corners: [[f32; 2]; 4],
    /// In reading order, with 0 for the gap.
    tiles: Vec<u32>,
    /// For a picture, the finished board.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    goal: Option<Vec<u32>>,
    /// Indexes into `tiles`.
    uncertain: Vec<usize>,
}

/// Finds a board with numbers.
#[wasm_bindgen(js_name = readNumbers)]
pub fn read_numbers(image: &Pixels, hints: &Ts<Hints>) -> Result<Ts<ImageReading>, JsError> {
    to_js(&taquin_vision::read_numbers(&to_image(image)?, &to_hints(hints)?)?)
}

/// Finds the pieces of a finished picture.
#[wasm_bindgen(js_name = readPicture)]
pub fn read_picture(
    image: &Pixels,
    picture: &Pixels,
    hints: &Ts<Hints>,
) -> Result<Ts<ImageReading>, JsError> {
    to_js(&taquin_vision::read_picture(&to_image(image)?, &to_image(picture)?, &to_hints(hints)?)?)
}

/// Proposes where each piece belongs, by how their edges fit.
#[wasm_bindgen(js_name = proposePicture)]
pub fn propose_picture(image: &Pixels, hints: &Ts<Hints>) -> Result<Ts<ImageReading>, JsError> {
    to_js(&taquin_vision::propose_picture(&to_image(image)?, &to_hints(hints)?)?)
}

/// The most pixels in an image.
#[wasm_bindgen(js_name = maxPixels)]
pub fn max_pixels() -> usize {
    Image::MAX_PIXELS
}

fn to_image(pixels: &Pixels) -> Result<Image, JsError> {
    Ok(Image::from_rgba(pixels.width(), pixels.height(), &pixels.data().to_vec())?)
}

fn to_hints(data: &Ts<Hints>) -> Result<taquin_vision::Hints, JsError> {
    let Hints { rows, columns, corners } = data.to_rust()?;
    let mut hints = taquin_vision::Hints::new();
    if let Some((rows, columns)) = rows.zip(columns) {
        hints = hints.size(Size::new(rows, columns)?);
    }
    Ok(corners.into_iter().fold(hints, taquin_vision::Hints::corners))
}

fn to_js(reading: &Reading) -> Result<Ts<ImageReading>, JsError> {
    let number = |cell: &Cell| if let Cell::Number(tile) = cell { *tile } else { 0 };
    let numbers = |grid: Grid| grid.cells().iter().map(number).collect();
    let size = reading.board().size();
    let data = ImageReading {
        rows: size.rows(),
        columns: size.columns(),
        corners: reading.corners(),
        tiles: numbers(reading.board()),
        goal: reading.goal().map(numbers),
        uncertain: reading.uncertain().map(|(row, column)| row * size.columns() + column).collect(),
    };
    Ok(data.into_ts()?)
}
