//! Generates images to score the reader on: `draw_boards KIND FONTS COUNT FOLDER`.
//!
//! The kinds are `screenshots`, `photos`, and `large-photos`, which have 12 megapixels.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;

use image::DynamicImage;
use image::imageops::FilterType;
use taquin::Size;
use taquin_vision::trainer::{Fonts, Scene, Setting};

const USAGE: &str = "usage: draw_boards screenshots|photos|large-photos FONTS COUNT FOLDER";

/// Rows and columns, about as often as people have them.
const SIZES: [(usize, usize); 11] =
    [(4, 4), (3, 3), (4, 4), (5, 5), (3, 3), (4, 4), (3, 4), (6, 6), (2, 3), (4, 4), (8, 7)];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [kind, fonts, count, folder] = &arguments[..] else {
        return Err(USAGE.into());
    };
    // In pixels.
    let digit_heights = match kind.as_str() {
        "screenshots" => (9..=41).step_by(4),
        "photos" => (18..=58).step_by(5),
        "large-photos" => (100..=140).step_by(20),
        _ => return Err(USAGE.into()),
    };
    let (is_photo, fonts) = (kind != "screenshots", Fonts::load(fonts.as_ref())?);
    let folder = Path::new(folder);
    std::fs::create_dir_all(folder)?;
    let mut list = String::new();
    for (seed, digit_height) in (0..count.parse()?).zip(digit_heights.cycle()) {
        let (rows, columns) = SIZES[seed as usize % SIZES.len()];
        let setting = Setting::new(Size::new(rows, columns)?, digit_height as f32, is_photo, seed);
        let mut image = DynamicImage::from(Scene::new(&setting, &fonts, seed).pixels);
        if kind == "large-photos" {
            image = image.resize_to_fill(4000, 3000, FilterType::Triangle);
        }
        let file = format!("{seed:03}.{}", if is_photo { "jpg" } else { "png" });
        image.save(folder.join(&file))?;
        writeln!(list, "{file}\t{}", setting.board())?;
    }
    Ok(std::fs::write(folder.join("boards.tsv"), list)?)
}
