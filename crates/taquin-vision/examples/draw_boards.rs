//! Generates images to score the reader on: `draw_boards screenshots|photos FONTS COUNT FOLDER`.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;

use taquin::Size;
use taquin_vision::trainer::{Fonts, Scene, Setting};

/// Rows and columns, about as often as people have them.
const SIZES: [(usize, usize); 11] =
    [(4, 4), (3, 3), (4, 4), (5, 5), (3, 3), (4, 4), (3, 4), (6, 6), (2, 3), (4, 4), (8, 7)];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [kind, fonts, count, folder] = &arguments[..] else {
        return Err("usage: draw_boards screenshots|photos FONTS COUNT FOLDER".into());
    };
    let (is_photo, fonts, folder) =
        (kind == "photos", Fonts::load(fonts.as_ref())?, Path::new(folder));
    std::fs::create_dir_all(folder)?;
    let mut list = String::new();
    for index in 0..count.parse()? {
        let (rows, columns) = SIZES[index % SIZES.len()];
        let digit_height = if is_photo { 18 + 5 * (index % 9) } else { 9 + 4 * (index % 9) };
        let setting =
            Setting::new(Size::new(rows, columns)?, digit_height as f32, is_photo, index as u64);
        let file = format!("{index:03}.{}", if is_photo { "jpg" } else { "png" });
        Scene::new(&setting, &fonts, index as u64).pixels.save(folder.join(&file))?;
        writeln!(list, "{file}\t{}", setting.board())?;
    }
    Ok(std::fs::write(folder.join("boards.tsv"), list)?)
}
