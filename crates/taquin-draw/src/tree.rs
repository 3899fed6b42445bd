//! A search tree as a picture: SVG, or DOT for Graphviz.

use std::io::{self, Write};

use taquin::study::{SearchResult, TreeNode};
use taquin::{Board, Notation};

use crate::film::Tone;
use crate::stage::{Colour, FAINT, INK, PAGE, Rectangle, TRAY, face};
use crate::svg::{begin, escape, hex};
use crate::words::count;

/// In pixels: a board's cell, the room between boards, the room for a level's edges and labels, and
/// that for a line of text.
const CELL: usize = 18;
const SPACE: usize = 22;
const LEVEL_ROOM: usize = 62;
const LINE: usize = 24;

/// The width that the key needs, and the width of a node's label.
const LEAST_WIDTH: usize = 700;
const LABEL_WIDTH: usize = 56;

const KEY: [(Fate, &str); 4] = [
    (Fate::OnSolution, "on the solution"),
    (Fate::Expanded, "expanded, in the order shown"),
    (Fate::Left, "not expanded"),
    (Fate::Duplicate, "reached before"),
];

#[derive(Clone, Copy)]
enum Fate {
    OnSolution,
    Expanded,
    Left,
    Duplicate,
}

impl Fate {
    fn of(node: &TreeNode) -> Self {
        match node {
            TreeNode { is_on_solution: true, .. } => Self::OnSolution,
            TreeNode { expansion: Some(_), .. } => Self::Expanded,
            TreeNode { is_duplicate: true, .. } => Self::Duplicate,
            _ => Self::Left,
        }
    }

    fn colour(self) -> Colour {
        match self {
            Self::OnSolution => face(Tone::Finished),
            Self::Expanded => face(Tone::Wanted),
            Self::Left => face(Tone::Plain),
            Self::Duplicate => [0xc4, 0xc7, 0xcc],
        }
    }
}

/// The name of the search with its counts, and a word on any nodes that are left out.
fn caption(name: &str, result: &SearchResult) -> String {
    let length = result.length().map_or("no solution".into(), |length| count(length, "slide"));
    let drawn = result.tree.iter().filter(|node| node.parent.is_some()).count();
    let cut = format!(" (the first {drawn} are drawn)");
    let cut = if drawn as u64 == result.generated { "" } else { &cut };
    format!("{name}: {length}, {} expanded, {} generated{cut}", result.expanded, result.generated)
}

fn costs(node: &TreeNode) -> String {
    let h = node.h.map(|h| format!(" h={}", (h * 100.0).round() / 100.0));
    format!("g={}{}", node.g, h.unwrap_or_default())
}

/// What to write above the root with this index.
fn heading(tree: &[TreeNode], index: usize) -> Option<String> {
    match tree[index] {
        TreeNode { threshold: Some(most), h: Some(_), .. } => Some(format!("f up to {most}")),
        TreeNode { threshold: Some(most), .. } => Some(format!("Depth up to {most}")),
        _ => (index != 0).then(|| "From the goal".into()),
    }
}

pub fn write_dot(
    name: &str,
    result: &SearchResult,
    notation: Notation,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(
        out,
        "digraph search {{\n  label={:?}; labelloc=t; ordering=out;",
        caption(name, result)
    )?;
    writeln!(out, "  node [shape=box, style=\"filled,rounded\", fontname=monospace];")?;
    for (index, node) in result.tree.iter().enumerate() {
        let title = heading(&result.tree, index).filter(|_| node.parent.is_none());
        let order = node.expansion.map(|number| format!("expanded: {number}"));
        let lines = [title, Some(format!("{:#}", node.board)), Some(costs(node)), order];
        let label = Vec::from_iter(lines.into_iter().flatten()).join("\n");
        let colour = hex(Fate::of(node).colour());
        writeln!(out, "  n{index} [label={label:?}, fillcolor={colour:?}];")?;
        if let Some((parent, slide)) = node.parent.zip(node.slide) {
            writeln!(out, "  n{parent} -> n{index} [label={:?}];", notation.letters(&[slide]))?;
        }
    }
    writeln!(out, "}}")
}

/// Where the boards go. Each leaf has a column of its own, and a parent is centred above its leaves.
/// The trees of several roots go one below another.
struct Layout {
    /// By node, the middle of its board's top edge.
    tops: Vec<(usize, usize)>,
    width: usize,
    height: usize,
}

impl Layout {
    fn new(tree: &[TreeNode], (board_width, board_height): (usize, usize)) -> Self {
        let (column, level) = (board_width.max(LABEL_WIDTH) + SPACE, board_height + LEVEL_ROOM);
        // Children come after their parents, so this pass meets them first.
        let (mut leaves, mut depths) = (vec![0; tree.len()], vec![0; tree.len()]);
        for (index, node) in tree.iter().enumerate().rev() {
            leaves[index] = leaves[index].max(1);
            if let Some(parent) = node.parent {
                leaves[parent] += leaves[index];
                depths[parent] = depths[parent].max(depths[index] + 1);
            }
        }
        let mut layout = Self { tops: Vec::new(), width: LEAST_WIDTH, height: 3 * LINE };
        // By node, the first column that its children have not taken yet.
        let mut free = vec![0; tree.len()];
        for (index, node) in tree.iter().enumerate() {
            let mut y = layout.height + LINE;
            match node.parent {
                Some(parent) => {
                    (free[index], y) = (free[parent], layout.tops[parent].1 + level);
                    free[parent] += leaves[index];
                }
                None => layout.height = y + (depths[index] + 1) * level,
            }
            layout.tops.push((SPACE + free[index] * column + leaves[index] * column / 2, y));
            layout.width = layout.width.max(2 * SPACE + leaves[index] * column);
        }
        layout
    }
}

pub fn write_svg(
    name: &str,
    result: &SearchResult,
    notation: Notation,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (tree, caption) = (&result.tree, caption(name, result));
    let size = tree.first().map(|node| node.board.size());
    let board = size.map_or((0, 0), |size| (size.columns() * CELL, size.rows() * CELL));
    let Layout { tops, width, height } = Layout::new(tree, board);
    begin(
        Rectangle { x: 0, y: 0, width: width as _, height: height as _, radius: 0 },
        &caption,
        out,
    )?;
    let (ink, faint) = (hex(INK), hex(FAINT));
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(PAGE))?;
    writeln!(out, r#"<g fill="{ink}" font-size="13">"#)?;
    writeln!(out, r#"<text x="{SPACE}" y="{LINE}" font-weight="700">{}</text>"#, escape(&caption))?;
    write_key(out)?;
    writeln!(out, r#"</g><g fill="{ink}" font-size="11" text-anchor="middle">"#)?;
    for (index, (node, &(x, y))) in tree.iter().zip(&tops).enumerate() {
        if let Some((parent, slide)) = node.parent.zip(node.slide) {
            let (from_x, from_y) = (tops[parent].0, tops[parent].1 + board.1 + 20);
            let (bend, weight) = (y - 24, if node.is_on_solution { 3 } else { 1 });
            let path = format!("M{from_x} {from_y}V{bend}H{x}V{y}");
            writeln!(
                out,
                r#"<path d="{path}" fill="none" stroke="{faint}" stroke-width="{weight}"/>"#
            )?;
            writeln!(
                out,
                r#"<text x="{}" y="{}">{}</text>"#,
                x + 9,
                y - 9,
                notation.letters(&[slide])
            )?;
        } else if let Some(heading) = heading(tree, index) {
            let style = r#"font-size="13" font-weight="700" text-anchor="start""#;
            writeln!(out, r#"<text x="{SPACE}" y="{}" {style}>{heading}</text>"#, y - 18)?;
        }
        write_board(&node.board, Fate::of(node).colour(), (x - board.0 / 2, y), out)?;
        writeln!(out, r#"<text x="{x}" y="{}">{}</text>"#, y + board.1 + 15, costs(node))?;
        if let Some(number) = node.expansion {
            let (x, y, fill) = (x - board.0 / 2 - 6, y - 5, hex(face(Tone::Moving)));
            writeln!(out, r#"<circle cx="{x}" cy="{y}" r="11" fill="{fill}"/>"#)?;
            writeln!(out, r#"<text x="{x}" y="{}" font-weight="700">{number}</text>"#, y + 4)?;
        }
    }
    writeln!(out, "</g>\n</svg>")
}

fn write_key(out: &mut dyn Write) -> io::Result<()> {
    /// In pixels, a little more than most letters take.
    const LETTER_WIDTH: usize = 7;
    let (mut x, y, edge) = (SPACE, 2 * LINE, hex(TRAY));
    for (fate, words) in KEY {
        let paint = format!(r#"fill="{}" stroke="{edge}""#, hex(fate.colour()));
        writeln!(out, r#"<rect x="{x}" y="{}" width="13" height="13" rx="2" {paint}/>"#, y - 11)?;
        writeln!(out, r#"<text x="{}" y="{y}">{words}</text>"#, x + CELL)?;
        x += CELL + words.len() * LETTER_WIDTH + SPACE;
    }
    Ok(())
}

/// A small board with its top left corner at a point.
fn write_board(
    board: &Board,
    colour: Colour,
    (left, top): (usize, usize),
    out: &mut dyn Write,
) -> io::Result<()> {
    let edge = hex(TRAY);
    for (row, tiles) in board.rows().enumerate() {
        for (column, &tile) in tiles.iter().enumerate() {
            let (x, y) = (left + column * CELL, top + row * CELL);
            let paint =
                format!(r#"fill="{}" stroke="{edge}""#, hex(if tile == 0 { TRAY } else { colour }));
            write!(out, r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" {paint}/>"#)?;
            if tile != 0 {
                write!(out, r#"<text x="{}" y="{}">{tile}</text>"#, x + CELL / 2, y + CELL - 5)?;
            }
        }
    }
    writeln!(out)
}
