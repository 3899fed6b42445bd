//! Trains the score of the beam search again, in about a quarter of an hour on two cores:
//!
//! ```sh
//! cargo run --release --features trainer --example train -- crates/taquin/src/beam/weights.bin
//! ```
//!
//! A number of rounds and a seed may follow the file.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("name the file to write")?;
    let rounds = arguments.next().map_or(Ok(1_000), |rounds| rounds.parse())?;
    let seed = arguments.next().map_or(Ok(1), |seed| seed.parse())?;
    Ok(std::fs::write(path, taquin::trainer::train(seed, rounds, |line| eprintln!("{line}")))?)
}
