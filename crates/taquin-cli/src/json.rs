//! Pieces of the output for programs.

use serde::{Serialize, Serializer};
use taquin::Board;

/// A board as nested lists.
pub struct Rows<'a>(pub &'a Board);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.rows())
    }
}

pub fn line(object: &impl Serialize) -> String {
    serde_json::to_string(object).expect("these types have no map keys or failing fields")
}
