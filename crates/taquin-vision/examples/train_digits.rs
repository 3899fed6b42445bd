//! Trains the two networks: `train_digits FONTS SCENES FOLDER`.

use std::error::Error;
use std::path::Path;

use taquin_vision::trainer::{Fonts, train};

const SEED: u64 = 1;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [fonts, scenes, folder] = &arguments[..] else {
        return Err("usage: train_digits FONTS SCENES FOLDER".into());
    };
    let report = |scenes, [detector, classifier]: [f32; 2]| {
        eprintln!("{scenes} scenes: cross-entropies {detector:.4} and {classifier:.4}");
    };
    let files = train(&Fonts::load(fonts.as_ref())?, scenes.parse()?, SEED, report);
    for (name, file) in ["detector.bin", "classifier.bin"].into_iter().zip(files) {
        std::fs::write(Path::new(folder).join(name), file)?;
    }
    Ok(())
}
