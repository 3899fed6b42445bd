//! Part of a board can match part of its picture, above all where the other rows are solved. So a
//! registration is grown by a row or a column for as long as that explains more tiles.

use itertools::iproduct;
use taquin::Size;

use super::registration::Registration;

/// A tile supports growth by its evidence beyond this share of the mean evidence so far.
const EXPECTED_SHARE: f32 = 0.6;
/// The support that a new strip needs from tiles that have crossed into it or out of it. It is
/// about that of one tile which fits well.
const CROSSING_SUPPORT: f32 = 0.7;
/// The support for each of its cells that a strip needs if few tiles have crossed. More is asked of
/// it, since the border round a board may match the border round its picture.
const SOLVED_SUPPORT: f32 = 0.5;
/// Lattices within this share of a cell of each other are in the same place.
const SAME_PLACE: f32 = 0.5;

/// A column (axis 0) or a row (axis 1) that is added before the others or after them.
#[derive(Clone, Copy)]
struct Strip {
    axis: usize,
    is_first: bool,
}

impl Strip {
    fn contains(self, cell: usize, size: Size) -> bool {
        let place = [cell % size.columns(), cell / size.columns()][self.axis];
        place == if self.is_first { 0 } else { [size.columns(), size.rows()][self.axis] - 1 }
    }
}

impl Registration<'_> {
    /// With all the rows and columns that belong to it.
    pub fn grown(mut self) -> Self {
        loop {
            let best = iproduct!(0..2, [false, true], [false, true])
                .map(|(axis, one, other)| [one, other].map(|is_first| Strip { axis, is_first }))
                .filter_map(|strips| self.with_strips(strips))
                .max_by(|a, b| a.1.total_cmp(&b.1));
            match best {
                Some((larger, _)) => self = larger.refined(1, self.sampling),
                None => return self,
            }
        }
    }

    /// With a strip added to the board and one to the picture, and the support for that, if it is
    /// enough.
    fn with_strips(&self, [on_board, in_picture]: [Strip; 2]) -> Option<(Self, f32)> {
        let board = self.board.extended(on_board.axis, on_board.is_first)?;
        let framing = self.framing.extended(in_picture.axis, in_picture.is_first)?;
        if !board.lies_in(self.image) || !framing.lies_in(self.picture) {
            return None;
        }
        let larger =
            Self::new([self.image, self.picture], [board, framing], self.clarity, self.sampling);
        let larger = larger.refined(1, self.sampling);

        let expected = EXPECTED_SHARE * self.evidence();
        let (mut crossing, mut staying) = (0.0, 0.0);
        for pair @ (cell, piece) in larger.pairing.pairs() {
            let support = larger.texture_weight(pair) * (larger.tile_evidence(pair) - expected);
            match (on_board.contains(cell, board.size), in_picture.contains(piece, board.size)) {
                (false, false) => {}
                (true, true) => staying += support,
                _ => crossing += support,
            }
        }
        // Two screenshots of one window match all round the board, which shows nothing.
        let scale = self.picture.width() as f32 / self.image.width() as f32;
        if self.board.scaled(scale).is_near(&self.framing, SAME_PLACE) {
            staying = f32::min(staying, 0.0);
        }
        let added = (board.size.cells() - self.board.size.cells()) as f32;
        let needed =
            if crossing > CROSSING_SUPPORT { CROSSING_SUPPORT } else { SOLVED_SUPPORT * added };
        Some((larger, crossing + staying)).filter(|&(_, support)| support > needed)
    }
}
