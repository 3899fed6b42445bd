//! The last two tiles of a row, say 3 and 4. A column of the last two rows is the same, transposed.
//!
//! They go in together, by two slides from the *ready* state, which has 4 where 3 belongs, 3 below
//! it, and the gap in the corner.
//!
//! While they are far off, each is carried to its cell of that state. Once both tiles and the gap
//! are in a window at the corner, a table gives the shortest way to it: a pattern database of the
//! two tiles and the gap. That covers the trapped cases, where 3 is stuck in the corner or shuts
//! the gap in. Its ways never leave the window, and each lowers the table's distance.
//!
//! A pair that is only a few slides from home simply slides there, which is a *shortcut*. Longer ways
//! keep clear of those states, so that they always end with the trick that the lessons teach.

use std::collections::VecDeque;

use super::carry::{Area, carry};
use super::point::{Directions, Point, at};
use crate::board::Move;
use crate::platform::OnceBox;

/// The most rows and columns in the window. A larger one gives shortest ways from further off, but
/// its table grows with the sixth power of this.
const WINDOW: i32 = 6;

/// The most slides in a shortcut. With more, the trick would have to go round their states, and get longer.
const SHORTCUT_SLIDES: u8 = 2;

const UNKNOWN: u8 = u8::MAX;

/// How a pair may go in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Endings {
    WithShortcuts,
    /// By the trick, unless a single slide will do. Drills are drawn in this way, so its table must
    /// stay as it is for a seed to give the same drill.
    TrickOnly,
}

/// Where the first tile (3), the second (4) and the gap are.
type State = [Point; 3];

/// The equally good ways for the gap to go. `area.left` is where the first tile belongs.
pub(super) fn ways(
    area: Area,
    state @ [first, second, gap]: State,
    endings: Endings,
) -> Directions {
    let (rows, columns) = ((area.rows - area.top).min(WINDOW), area.columns.min(WINDOW));
    let window = Area { top: 0, left: columns - 2, rows, columns };
    let inside = state.map(|point| at(point.row - area.top, point.column - area.columns + columns));
    if inside.iter().all(|&point| window.contains(point)) {
        let table = table(window, endings);
        let entry = |state| table[index(window, state)];
        let Entry { slides, is_shortcut, can_part } = entry(inside);
        // Of the equally short ways, only those through the parted state are kept, if it has any.
        let must_part = can_part && !is_parted(window, inside);
        let is_nearer = |next: Entry| {
            let is_alike = next.is_shortcut == is_shortcut && (next.can_part || !must_part);
            next.slides == 0 || next.slides == slides - 1 && is_alike
        };
        return Directions::such_that(|way| {
            after(window, inside, way).map(entry).is_some_and(is_nearer)
        });
    }
    let [home, corner, below, below_corner] = key_cells(area);
    let rest = Area { left: corner.column, ..area };
    if second != home {
        carry(area, second, home, gap)
    } else if first != below && first != corner {
        carry(rest, first, below, gap)
    } else {
        rest.towards(gap, below_corner)
    }
}

/// Where the first and the second tile belong, and the cells below those.
pub(super) fn key_cells(Area { top, left, .. }: Area) -> [Point; 4] {
    [at(top, left), at(top, left + 1), at(top + 1, left), at(top + 1, left + 1)]
}

/// A state's way home.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Entry {
    slides: u8,
    is_shortcut: bool,
    /// Whether one of its shortest ways leads through the parted state. That way is then taken, as
    /// it is the one out of a trap that the lessons teach.
    can_part: bool,
}

/// Whether the second tile is in the corner, and the first two rows below its home.
fn is_parted(window: Area, [first, second, _]: State) -> bool {
    first == at(2, window.left) && second == at(0, window.left + 1)
}

/// The entry of each state in a window. Each table is built on first use.
fn table(window: Area, endings: Endings) -> &'static [Entry] {
    const SIDES: usize = WINDOW as usize + 1;
    static TABLES: [[[OnceBox<Vec<Entry>>; 2]; SIDES]; SIDES] =
        [const { [const { [const { OnceBox::new() }; 2] }; SIDES] }; SIDES];
    let table = &TABLES[window.rows as usize][window.columns as usize][endings as usize];
    table.get_or_init(|| Box::new(build(window, endings)))
}

fn build(window: Area, endings: Endings) -> Vec<Entry> {
    let [home, corner, below, below_corner] = key_cells(window);
    let entry = |slides, is_shortcut| Entry { slides, is_shortcut, can_part: false };
    let unknown = entry(UNKNOWN, false);
    let mut table = vec![unknown; (window.rows * window.columns).pow(3) as usize];
    // Searches breadth first, backwards from a state, as far as states that take `most` slides. It
    // does not pass through the states of an earlier search.
    let mut search = |from: State, entry: Entry, most: u8| {
        let mut open = VecDeque::from([(from, entry)]);
        while let Some((state, mut entry)) = open.pop_front() {
            entry.can_part |= endings == Endings::WithShortcuts && is_parted(window, state);
            let known = &mut table[index(window, state)];
            // A state is visited again if an equally short way turns out to pass the parted state.
            let adds_parting = entry.can_part && *known == Entry { can_part: false, ..entry };
            if *known == unknown && entry.slides <= most || adds_parting {
                *known = entry;
                let earlier = Move::ALL.into_iter().filter_map(|way| after(window, state, way));
                open.extend(
                    earlier.map(|next| (next, Entry { slides: entry.slides + 1, ..entry })),
                );
            }
        }
    };
    // The last slide takes a tile up into one of the two homes.
    for gap in [below, below_corner] {
        search([home, corner, gap], entry(0, false), 0);
    }
    // Every shortcut ends with the second tile going up, and the trick with the first.
    let longest = if endings == Endings::WithShortcuts { SHORTCUT_SLIDES } else { 1 };
    search([home, below_corner, corner], entry(1, true), longest);
    search([below, corner, home], entry(1, false), UNKNOWN - 1);
    table
}

fn index(Area { rows, columns, .. }: Area, state: State) -> usize {
    state.iter().fold(0, |index, point| (index * rows + point.row) * columns + point.column)
        as usize
}

/// The state after the gap has gone `way`, unless that leaves the window.
fn after(window: Area, [first, second, gap]: State, way: Move) -> Option<State> {
    let target = gap.next(way);
    let moved = |tile| if tile == target { gap } else { tile };
    window.contains(target).then(|| [moved(first), moved(second), target])
}
