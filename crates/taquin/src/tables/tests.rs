use std::collections::{HashMap, VecDeque};

use super::layout::members;
use super::*;
use crate::board::{Move, Random, Size};

impl Tier {
    pub(crate) fn built(self, threads: usize, simd: Simd) -> Tables {
        self.plan().build(&Crew { threads, simd, should_stop: &|| false }, &|_| ()).unwrap()
    }
}

impl Layout {
    pub(crate) fn of(rows: usize, columns: usize, home: usize) -> Self {
        Self { size: Size::new(rows, columns).unwrap(), home }
    }

    pub(crate) fn goal(self) -> Position {
        std::array::from_fn(|cell| if cell < self.size.cells() { cell as u8 } else { 0 })
    }

    pub(crate) fn after(self, position: &Position, slide: Move) -> Option<Position> {
        let (mut next, gap) = (*position, self.gap(position));
        next.swap(gap, self.size.source(gap, slide)?);
        Some(next)
    }

    pub(crate) fn wander(self, slides: usize, random: &mut Random) -> Position {
        let step =
            |position, _| self.after(&position, Move::ALL[random.below(4)]).unwrap_or(position);
        (0..slides).fold(self.goal(), step)
    }
}

/// The position with the tiles outside the pattern made alike.
fn blurred(layout: Layout, tiles: Cells, position: &Position) -> Position {
    let kept = |tile: u8| usize::from(tile) == layout.home || tiles >> tile & 1 == 1;
    std::array::from_fn(|cell| {
        Some(position[cell]).filter(|&t| cell < layout.size.cells() && kept(t)).unwrap_or(99)
    })
}

/// A plain search over whole positions, in which other tiles slide for free.
fn plain_table(layout: Layout, tiles: Cells) -> HashMap<Position, u8> {
    let mut distances = HashMap::new();
    let mut open = VecDeque::from([(blurred(layout, tiles, &layout.goal()), 0)]);
    while let Some((position, distance)) = open.pop_front() {
        if distances.contains_key(&position) {
            continue;
        }
        distances.insert(position, distance);
        for next in Move::ALL.into_iter().filter_map(|slide| layout.after(&position, slide)) {
            match next[layout.gap(&position)] {
                99 => open.push_front((next, distance)),
                _ => open.push_back((next, distance + 1)),
            }
        }
    }
    distances
}

#[test]
fn entries_are_those_of_a_plain_search() {
    let mut random = Random::new(6);
    for (layout, level) in
        [(Layout::of(3, 3, 7), 6), (Layout::of(4, 2, 5), 7), (Layout::of(4, 3, 11), 4)]
    {
        let tables = Tier { layout, level }.built(2, Simd::detect());
        for (view, seen) in [layout, layout.transposed()].into_iter().enumerate() {
            for (index, table) in tables.view(view).iter().enumerate() {
                let plain = plain_table(seen, table.pattern.tiles);
                for _ in 0..200 {
                    let position = layout.wander(500, &mut random);
                    let key = blurred(
                        seen,
                        table.pattern.tiles,
                        &[position, layout.transpose(&position)][view],
                    );
                    assert_eq!(tables.entries(&position)[view][index].distance, plain[&key]);
                }
            }
        }
    }
}

/// A bound that is 0 at the goal and changes by 1 with each slide is consistent, and so admissible.
#[test]
fn each_slide_changes_one_pattern_of_each_view_by_one() {
    let mut random = Random::new(7);
    for layout in
        [Layout::of(4, 4, 15), Layout::of(4, 4, 14), Layout::of(8, 2, 15), Layout::of(5, 3, 7)]
    {
        let tables = Tier { layout, level: 5 }.built(1, Simd::detect());
        assert_eq!(tables.lower_bound(&layout.goal()), 0);
        let mut position = layout.goal();
        for _ in 0..3_000 {
            let Some(next) = layout.after(&position, Move::ALL[random.below(4)]) else { continue };
            for (old, new) in tables.entries(&position).iter().zip(tables.entries(&next)) {
                let changes =
                    old.iter().zip(new).map(|(old, new)| old.distance.abs_diff(new.distance));
                assert_eq!(changes.sum::<u8>(), 1);
            }
            position = next;
        }
    }
}

#[test]
fn every_tier_counts_each_tile_once_in_each_view() {
    for (rows, columns) in [(2, 2), (3, 3), (5, 2), (4, 3), (7, 2), (5, 3), (8, 2), (4, 4)] {
        let layouts = (0..rows * columns).map(|home| Layout::of(rows, columns, home));
        for tier in layouts.filter(|layout| layout.is_canonical()).flat_map(Tier::ladder) {
            let plan = tier.plan();
            assert!(plan.bytes() <= 576_000_000);
            for view in [tier.layout, tier.layout.transposed()] {
                let patterns = || plan.patterns.iter().filter(|pattern| pattern.layout == view);
                let mut tiles: Vec<_> =
                    patterns().flat_map(|pattern| members(pattern.tiles)).collect();
                tiles.sort_unstable();
                assert!(tiles.into_iter().eq(members(view.tiles())), "{tier:?}");
                assert!(patterns().count() <= MAX_PATTERNS);
            }
        }
    }
}

/// If this fails after a deliberate change to the tables, raise the file version with it.
#[test]
fn tables_are_the_same_on_every_machine() {
    for (threads, simd) in [(1, Simd::PORTABLE), (3, Simd::detect())] {
        let tables = Tier { layout: Layout::of(4, 3, 11), level: 7 }.built(threads, simd);
        let bits: Vec<u8> = tables.tables.iter().flat_map(|table| table.bits.to_vec()).collect();
        assert_eq!(xxhash_rust::xxh3::xxh3_64(&bits), 10_367_354_896_267_605_552);
    }
}
