//! Generated images of boards, and the training of the two networks on them. Everything follows
//! from a seed and the fonts.

mod camera;
mod chance;
mod examples;
mod learn;
mod lettering;
mod scene;
mod style;
mod surface;

pub use learn::train;
pub use lettering::Fonts;
pub use scene::{Scene, Setting};
