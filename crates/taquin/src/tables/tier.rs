//! A tier: all the tables that one search uses.
//!
//! The search sees each board in two views, as it is and transposed. Each view splits the tiles
//! into patterns whose distances add up to a lower bound. Where the layout is its own transpose,
//! both views read the same tables.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::layout::{Cells, Layout, members};
use super::pattern::{Pattern, Table};
use super::rows::Rows;
use super::{Crew, Halt};

/// The most patterns in a view.
pub(crate) const MAX_PATTERNS: usize = 3;

/// Names a tier. Making one costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tier {
    pub(crate) layout: Layout,
    /// The tiles in its largest pattern.
    pub(crate) level: usize,
}

impl Tier {
    /// The tiers of a layout, from the quickest to build to the quickest to search.
    pub(crate) fn ladder(layout: Layout) -> impl DoubleEndedIterator<Item = Self> {
        let tiles = layout.size.cells() - 1;
        // One pattern of all the tiles is exact, and up to eight tiles it is tiny.
        let levels = if tiles <= 8 { tiles..=tiles } else { 5..=8 };
        levels.map(move |level| Self { layout, level })
    }

    /// Whether one pattern holds every tile, so that its entries are the true distances.
    pub(crate) fn is_exact(self) -> bool {
        self.level == self.layout.size.cells() - 1
    }

    pub(crate) fn is_lowest(self) -> bool {
        Self::ladder(self.layout).next() == Some(self)
    }

    fn views(self) -> Vec<Layout> {
        let mut views = vec![self.layout, self.layout.transposed()];
        views.dedup();
        views
    }

    /// The patterns of a view. Runs of tiles in reading order make bands, which cross those of the
    /// other view. For the 15-puzzle's smaller tiers, the shapes drawn here need under half as many
    /// nodes on uniform boards; for its largest, no shape that was tried beats the bands.
    fn partition(self, view: Layout) -> Vec<Cells> {
        let drawn = match (view.size.rows(), view.size.columns(), view.home, self.level) {
            (4, 4, 15, 5) => "aaaa bacc bbcc bbc.",
            (4, 4, 15, 6) => "cccb aabb aabb aab.",
            (4, 4, 15, 7) => "aaaa caaa bbbb bbb.",
            _ => "",
        };
        if !drawn.is_empty() {
            let cells = || drawn.split(' ').flat_map(str::chars).enumerate();
            let pattern =
                |name| cells().filter(|&(_, c)| c == name).map(|(cell, _)| 1 << cell).sum();
            return ['a', 'b', 'c'].map(pattern).into();
        }
        let tiles: Vec<usize> = members(view.tiles()).collect();
        tiles.chunks(self.level).map(|tiles| tiles.iter().map(|tile| 1 << tile).sum()).collect()
    }

    /// Roughly how many entries the tables have, without working out their rows.
    pub(crate) fn rough_entries(self) -> u64 {
        let cells = self.layout.size.cells();
        let patterns = self.views().into_iter().flat_map(|view| self.partition(view));
        let arrangements = |k: usize| (cells - k + 1..=cells).map(|n| n as u64).product::<u64>();
        patterns.map(|tiles| 5 * arrangements(tiles.count_ones() as usize) / 2).sum()
    }

    pub(crate) fn plan(self) -> Plan {
        let mut patterns: Vec<Pattern> = Vec::new();
        let mut views = Vec::new();
        for layout in self.views() {
            let start = patterns.len();
            for tiles in self.partition(layout) {
                let shape = (layout.size, tiles.count_ones() as usize);
                let twin = patterns.iter().find(|p| (p.rows.size(), p.rows.tiles()) == shape);
                let rows =
                    twin.map_or_else(|| Arc::new(Rows::new(shape.0, shape.1)), |p| p.rows.clone());
                patterns.push(Pattern { layout, tiles, rows });
            }
            views.push(start..patterns.len());
        }
        Plan { tier: self, patterns, views: [views[0].clone(), views[views.len() - 1].clone()] }
    }
}

/// A tier with its patterns worked out, ready to be built or loaded.
#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) tier: Tier,
    pub(crate) patterns: Vec<Pattern>,
    views: [Range<usize>; 2],
}

impl Plan {
    pub(crate) fn bytes(&self) -> u64 {
        self.patterns.iter().map(|pattern| pattern.bytes() as u64).sum()
    }

    /// The most memory that [`Self::build`] holds at once.
    pub(crate) fn build_bytes(&self) -> u64 {
        let (mut held, mut peak) = (0, 0);
        for pattern in &self.patterns {
            peak = peak.max(held + pattern.build_bytes() as u64);
            held += pattern.bytes() as u64;
        }
        peak
    }

    /// Builds the tables. `progress` gets the fraction that is done.
    pub(crate) fn build(&self, crew: &Crew, progress: &dyn Fn(f64)) -> Result<Tables, Halt> {
        let total: u64 = self.patterns.iter().map(Pattern::entries).sum();
        let done = AtomicU64::new(0);
        let level =
            |found| progress((done.fetch_add(found, Relaxed) + found) as f64 / total as f64);
        let tables = self.patterns.iter().map(|pattern| pattern.clone().build(crew, &level));
        Ok(self.assemble(tables.collect::<Result<_, _>>()?))
    }

    /// Takes a table for each pattern, in order.
    pub(crate) fn assemble(&self, tables: Vec<Table>) -> Tables {
        Tables { tier: self.tier, tables, views: self.views.clone() }
    }
}

/// A tier in memory.
pub(crate) struct Tables {
    pub(crate) tier: Tier,
    pub(crate) tables: Vec<Table>,
    views: [Range<usize>; 2],
}

impl Tables {
    /// The tables of view 0, the board as it is, or of view 1, the board transposed.
    pub(crate) fn view(&self, view: usize) -> &[Table] {
        &self.tables[self.views[view].clone()]
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.tables.iter().map(|table| table.bits.len() as u64).sum()
    }
}
