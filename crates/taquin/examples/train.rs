//! Trains the score of the beam search again, in about a quarter of an hour on two cores for each metric:
//!
//! ```sh
//! cargo run --release --features trainer --example train -- single crates/taquin/src/beam/slides.bin
//! cargo run --release --features trainer --example train -- multi crates/taquin/src/beam/pushes.bin 400
//! ```
//!
//! A number of rounds and a seed may follow the file.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let metric = arguments.next().ok_or("name the metric")?.parse()?;
    let path = arguments.next().ok_or("name the file to write")?;
    let rounds = arguments.next().map_or(Ok(1_000), |rounds| rounds.parse())?;
    let seed = arguments.next().map_or(Ok(1), |seed| seed.parse())?;
    Ok(std::fs::write(
        path,
        taquin::trainer::train(metric, seed, rounds, |line| eprintln!("{line}")),
    )?)
}
