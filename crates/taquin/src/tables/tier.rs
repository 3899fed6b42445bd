//! A tier: all the tables that one search uses.
//!
//! The search sees each board in two views, as it is and transposed. Each view splits the tiles
//! into patterns whose distances add up to a lower bound. Where the layout is its own transpose,
//! both views read the same tables.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::layout::{Layout, MAX_CELLS, SMALL_CELLS};
use super::partition::{Part, partition};
use super::pattern::{Pattern, Table};
use super::rows::Rows;
use super::{Crew, Halt};

/// The most ways that a half of the tiles is cut in: see [`Part`].
pub(crate) const MAX_WAYS: usize = 3;

/// Up to this many cells, one pattern of all the tiles is exact, and tiny.
pub(crate) const WHOLE_CELLS: usize = 9;

/// Names a tier. Making one costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tier {
    pub(crate) layout: Layout,
    /// The tiles in its largest pattern.
    pub(crate) level: usize,
    /// 1 or [`MAX_WAYS`].
    pub(crate) ways: usize,
}

impl Tier {
    /// The tiers of a layout, from the quickest to build to the quickest to search.
    pub(crate) fn ladder(layout: Layout) -> impl DoubleEndedIterator<Item = Self> {
        let cells = layout.size.cells();
        let rungs = match cells {
            ..=WHOLE_CELLS => vec![(cells - 1, 1)],
            10..=SMALL_CELLS => vec![(5, 1), (6, 1), (7, 1), (8, 1)],
            17..=21 => vec![(5, 1), (6, 1), (7, 1)],
            22..=25 => vec![(5, 1), (6, 1), (6, MAX_WAYS)],
            26..=MAX_CELLS => vec![(6, 1)],
            _ => vec![],
        };
        rungs.into_iter().map(move |(level, ways)| Self { layout, level, ways })
    }

    /// Rises along a ladder, and is never 0.
    pub(crate) fn grade(self) -> usize {
        self.level * MAX_WAYS + self.ways
    }

    /// Whether the search has nothing to go by without it. Larger boards can do without tables.
    pub(crate) fn is_essential(self) -> bool {
        self.layout.is_small() && Self::ladder(self.layout).next() == Some(self)
    }

    fn views(self) -> Vec<Layout> {
        let mut views = vec![self.layout, self.layout.transposed()];
        views.dedup();
        views
    }

    fn partition(self, view: Layout) -> Vec<Part> {
        partition(view, self.level, self.ways)
    }

    /// Roughly how many entries the tables have, without working out their rows.
    pub(crate) fn rough_entries(self) -> u64 {
        let cells = self.layout.size.cells();
        let patterns = self.views().into_iter().flat_map(|view| self.partition(view));
        let arrangements = |k: usize| (cells - k + 1..=cells).map(|n| n as u64).product::<u64>();
        // The fuller the board, the more regions a pattern leaves.
        let regions_in_two = if 3 * self.level > cells { 5 } else { 3 };
        patterns
            .map(|part| regions_in_two * arrangements(part.tiles.count_ones() as usize) / 2)
            .sum()
    }

    pub(crate) fn plan(self) -> Plan {
        let mut patterns: Vec<Pattern> = Vec::new();
        let mut views = Vec::new();
        for layout in self.views() {
            let parts = self.partition(layout);
            views.push(parts.iter().copied().zip(patterns.len()..).collect::<Vec<_>>());
            for Part { tiles, .. } in parts {
                let shape = (layout.size, tiles.count_ones() as usize);
                let twin = patterns.iter().find(|p| (p.rows.size(), p.rows.tiles()) == shape);
                let rows =
                    twin.map_or_else(|| Arc::new(Rows::new(shape.0, shape.1)), |p| p.rows.clone());
                patterns.push(Pattern { layout, tiles, rows });
            }
        }
        Plan { tier: self, patterns, views: [views[0].clone(), views[views.len() - 1].clone()] }
    }
}

/// By view, its parts and the numbers of their tables.
type Views = [Vec<(Part, usize)>; 2];

/// A tier with its patterns worked out, ready to be built or loaded.
#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) tier: Tier,
    pub(crate) patterns: Vec<Pattern>,
    views: Views,
}

impl Plan {
    pub(crate) fn bytes(&self) -> u64 {
        self.patterns.iter().map(|pattern| pattern.bytes() as u64).sum()
    }

    /// The most memory that [`Self::build`] holds at once.
    pub(crate) fn build_bytes(&self) -> u64 {
        let (mut held, mut peak) = (self.patterns[0].rows.bytes() as u64, 0);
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
    views: Views,
}

impl Tables {
    /// The tables of view 0, the board as it is, or of view 1, the board transposed.
    pub(crate) fn view(&self, view: usize) -> impl ExactSizeIterator<Item = (Part, &Table)> {
        self.views[view].iter().map(|&(part, table)| (part, &self.tables[table]))
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.tables.iter().map(|table| table.bits.len() as u64).sum()
    }
}
