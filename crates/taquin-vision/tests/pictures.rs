//! Picture puzzles, read against the finished picture and without it.

mod painted;

use painted::{Canvas, finished, shuffled};
use taquin::{Cell, Grid, Size};
use taquin_vision::{Hints, ImageError, Reading, propose_picture, read_picture};

fn grid(columns: usize, tiles: &[usize]) -> Grid {
    let size = Size::new(tiles.len() / columns, columns).unwrap();
    Grid::new(size, tiles.iter().map(|&tile| Cell::from(tile as u32))).unwrap()
}

fn sized(rows: usize, columns: usize) -> Hints {
    Hints::new().size(Size::new(rows, columns).unwrap())
}

fn read(image: &Canvas, picture: &Canvas, hints: &Hints) -> Result<Reading, ImageError> {
    read_picture(&image.image(), &picture.image(), hints)
}

/// A light window with a title bar and a button.
fn window() -> Canvas {
    Canvas::new(620, 380, |x, y| match (x, y) {
        (_, 0..24) | (420..540, 320..350) => [60.0, 90.0, 160.0],
        _ => [235.0; 3],
    })
}

#[track_caller]
fn assert_sure(reading: &Reading, columns: usize, tiles: &[usize], goal: &[usize]) {
    assert_eq!(reading.board(), grid(columns, tiles));
    assert_eq!(reading.goal(), Some(grid(columns, goal)));
    assert_eq!(reading.uncertain().collect::<Vec<_>>(), []);
}

#[test]
fn the_size_and_the_missing_piece_are_worked_out() {
    for (rows, columns, missing, gutter) in
        [(2, 2, 4, 1), (3, 5, 1, 0), (4, 3, 5, 3), (10, 10, 100, 1)]
    {
        let side = 300 / rows.max(columns);
        let picture = Canvas::clouds(columns * side, rows * side, rows);
        let goal = finished(rows * columns, missing);
        let tiles = shuffled(&goal, rows);
        let reading = read(&picture.cut(columns, &tiles, gutter), &picture, &Hints::new());
        assert_sure(&reading.unwrap(), columns, &tiles, &goal);
    }
}

#[test]
fn a_board_in_a_window_is_preferred_to_the_preview_beside_it() {
    let (picture, goal) = (Canvas::clouds(280, 280, 1), finished(16, 16));
    let tiles = shuffled(&goal, 1);
    let screen = window().with(&picture.cut(4, &tiles, 1), 30, 60);
    let screen = screen.with(&picture.resized(220, 220), 360, 60);
    let reading = read(&screen, &picture.resized(400, 250), &Hints::new()).unwrap();
    assert_sure(&reading, 4, &tiles, &goal);
    let corners = [[30.0, 60.0], [310.0, 60.0], [310.0, 340.0], [30.0, 340.0]];
    for (found, drawn) in reading.corners().as_flattened().iter().zip(corners.as_flattened()) {
        assert!((found - drawn).abs() < 4.0, "{:?}", reading.corners());
    }
}

#[test]
fn a_photo_is_read_against_a_screenshot_of_the_solved_board() {
    let (picture, goal) = (Canvas::clouds(300, 300, 2), finished(25, 25));
    let tiles = shuffled(&goal, 2);
    let solved = window().with(&picture.cut(5, &goal, 2), 70, 50);
    let reading = read(&picture.cut(5, &tiles, 2).photographed(-20.0), &solved, &sized(5, 5));
    assert_sure(&reading.unwrap(), 5, &tiles, &goal);
}

#[test]
fn a_game_may_crop_the_picture_to_its_centre() {
    let (picture, goal) = (Canvas::clouds(400, 240, 3), finished(9, 9));
    let tiles = shuffled(&goal, 3);
    let board = Canvas::new(240, 240, |x, y| picture.at(x + 80, y)).cut(3, &tiles, 1);
    assert_sure(&read(&board, &picture, &sized(3, 3)).unwrap(), 3, &tiles, &goal);
}

#[test]
fn rows_that_are_already_solved_are_part_of_the_board_and_parity_is_left_alone() {
    let (picture, goal) = (Canvas::clouds(240, 240, 4), finished(16, 16));
    let mut tiles = goal.clone();
    tiles.swap(13, 14);
    let screen = window().with(&picture.cut(4, &tiles, 1), 90, 70);
    assert_sure(&read(&screen, &picture, &Hints::new()).unwrap(), 4, &tiles, &goal);
}

#[test]
fn flat_pieces_are_identical_but_those_of_a_gradient_are_not() {
    let tiles = shuffled(&finished(16, 16), 5);
    let with_sky = |sky: Canvas| {
        let picture = Canvas::clouds(240, 240, 5).with(&sky, 0, 0);
        read(&picture.cut(4, &tiles, 1), &picture, &sized(4, 4)).unwrap()
    };
    let merged = |tiles: &[usize]| -> Vec<usize> {
        tiles.iter().map(|&tile| if (1..=4).contains(&tile) { 1 } else { tile }).collect()
    };
    let flat = with_sky(Canvas::new(240, 60, |_, _| [255.0; 3]));
    assert_sure(&flat, 4, &merged(&tiles), &merged(&finished(16, 16)));
    let gradient = with_sky(Canvas::new(240, 60, |x, _| [120.0 + x as f32 / 12.0, 180.0, 240.0]));
    assert_sure(&gradient, 4, &tiles, &finished(16, 16));
}

#[test]
fn a_tile_from_another_picture_is_marked() {
    let picture = Canvas::clouds(240, 240, 6);
    let tiles = [7, 3, 9, 14, 1, 12, 5, 10, 15, 0, 2, 8, 4, 13, 6, 11];
    let board = picture.cut(4, &tiles, 1).with(&Canvas::clouds(58, 58, 7), 121, 61);
    let reading = read(&board, &picture, &sized(4, 4)).unwrap();
    assert_eq!(reading.uncertain().collect::<Vec<_>>(), [(1, 2)]);
}

#[test]
fn an_image_without_these_pieces_has_no_reading() {
    let picture = Canvas::clouds(240, 240, 8);
    let other = Canvas::clouds(240, 240, 9).cut(4, &shuffled(&finished(16, 16), 9), 1);
    for image in [&other, &picture, &window()] {
        assert_eq!(read(image, &picture, &Hints::new()), Err(ImageError::NoPieces));
    }
    for image in [&picture, &window()] {
        assert_eq!(propose_picture(&image.image(), &Hints::new()), Err(ImageError::NoPieces));
    }
}

#[test]
fn with_corners_and_size_anything_is_read_and_all_of_it_doubted() {
    let picture = Canvas::clouds(90, 90, 10);
    let images = [
        Canvas::new(1, 1, |_, _| [9.0; 3]),
        Canvas::clouds(300, 2, 11),
        Canvas::clouds(90, 90, 12),
    ];
    for (image, far) in itertools::iproduct!(images, [0.01, 90.0, 1e18]) {
        let corners = [[0.0, 0.0], [far, 0.0], [far, far], [0.0, far]];
        let hints = sized(3, 4).corners(corners);
        for reading in [read(&image, &picture, &hints), propose_picture(&image.image(), &hints)] {
            let reading = reading.unwrap();
            assert_eq!((reading.uncertain().len(), reading.corners()), (12, corners));
        }
        let unplaced = read(&picture, &image, &sized(3, 4));
        assert_eq!(unplaced, Err(ImageError::NoPieces));
    }
}

#[test]
fn two_boards_are_in_doubt_until_rough_corners_choose_one() {
    let (picture, goal) = (Canvas::clouds(240, 240, 13), finished(9, 9));
    let boards = [(20, shuffled(&goal, 13)), (330, shuffled(&goal, 14))];
    let drawn = |screen: Canvas, (left, tiles): &(usize, Vec<usize>)| {
        screen.with(&picture.cut(3, tiles, 2), *left, 50)
    };
    let screen = boards.iter().fold(window(), drawn);
    assert_eq!(read(&screen, &picture, &Hints::new()).unwrap().uncertain().len(), 9);
    for (left, tiles) in boards {
        let corners = [[4.0, 46.0], [243.0, 54.0], [236.0, 293.0], [-5.0, 287.0]];
        let hints = Hints::new().corners(corners.map(|[x, y]| [x + left as f32, y]));
        assert_sure(&read(&screen, &picture, &hints).unwrap(), 3, &tiles, &goal);
    }
}

#[test]
fn the_picture_is_proposed_from_the_sides_of_its_pieces() {
    for (rows, columns, missing, gutter) in [(3, 3, 9, 0), (4, 4, 1, 1), (4, 5, 20, 1)] {
        let goal = finished(rows * columns, missing);
        let tiles = shuffled(&goal, 15);
        let board = Canvas::clouds(columns * 70, rows * 70, 15).cut(columns, &tiles, gutter);
        let reading = propose_picture(&window().with(&board, 40, 50).image(), &Hints::new());
        assert_sure(&reading.unwrap(), columns, &tiles, &goal);
    }
}
