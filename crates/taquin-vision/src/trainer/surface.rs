//! Colours, textures and shapes to paint a scene with.

use tiny_skia::{
    Color, FillRule, FilterQuality, LineJoin, Paint, Path, PathBuilder, Pattern, Pixmap, Rect,
    SpreadMode, Stroke, Transform,
};

use super::chance::Chance;

/// Red, green and blue, from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Colour(pub [f32; 3]);

impl Colour {
    pub const BLACK: Self = Self([0.0; 3]);
    pub const WHITE: Self = Self([1.0; 3]);

    /// Black, white and greys are as common as in real games.
    pub fn random(chance: &mut Chance) -> Self {
        let hue = Self(std::array::from_fn(|_| chance.between(-0.15, 1.15).clamp(0.0, 1.0)));
        match chance.index(0..8) {
            0 => Self::BLACK.towards(hue, chance.between(0.0, 0.2)),
            1 => Self::WHITE.towards(hue, chance.between(0.0, 0.2)),
            2 => Self([chance.between(0.0, 1.0); 3]).towards(hue, 0.1),
            _ => hue,
        }
    }

    /// One that is at least `distance` away, where black is 1 from white.
    pub fn apart(self, distance: f32, chance: &mut Chance) -> Self {
        loop {
            let other = Self::random(chance);
            let [red, green, blue] = [0, 1, 2].map(|channel| other.0[channel] - self.0[channel]);
            // The eye, and JPEG, see brightness far more sharply than hue.
            let brightness = 0.3 * red + 0.59 * green + 0.11 * blue;
            if brightness.abs() + 0.2 * (red - green).abs() >= distance {
                return other;
            }
        }
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        Self(
            [0, 1, 2].map(|channel| self.0[channel] + (other.0[channel] - self.0[channel]) * share),
        )
    }

    pub fn paint(self, opacity: f32) -> Paint<'static> {
        let [red, green, blue] = self.0.map(|part| part.clamp(0.0, 1.0));
        let mut paint = Paint::default();
        paint.set_color(Color::from_rgba(red, green, blue, opacity).expect("all are in range"));
        paint
    }
}

pub(super) fn rectangle(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::from_xywh(x, y, width.max(0.1), height.max(0.1)).expect("the numbers are finite")
}

/// `roundness` goes from 0 for square corners to 1 for nearly an ellipse.
pub(super) fn rounded(area: Rect, roundness: f32) -> Path {
    let radius = roundness * area.width().min(area.height()) / 2.0;
    let (left, top, right, bottom) = (area.left(), area.top(), area.right(), area.bottom());
    let mut path = PathBuilder::new();
    path.move_to(left + radius, top);
    path.line_to(right - radius, top);
    path.quad_to(right, top, right, top + radius);
    path.line_to(right, bottom - radius);
    path.quad_to(right, bottom, right - radius, bottom);
    path.line_to(left + radius, bottom);
    path.quad_to(left, bottom, left, bottom - radius);
    path.line_to(left, top + radius);
    path.quad_to(left, top, left + radius, top);
    path.close();
    path.finish().expect("it has an area")
}

pub(super) fn oval(area: Rect) -> Path {
    PathBuilder::from_oval(area).expect("it has an area")
}

pub(super) struct Canvas(pub Pixmap);

impl Canvas {
    pub fn new(width: f32, height: f32, colour: Colour) -> Self {
        let mut pixels =
            Pixmap::new(width.ceil() as u32, height.ceil() as u32).expect("it has an area");
        pixels.fill_rect(
            rectangle(0.0, 0.0, width + 1.0, height + 1.0),
            &colour.paint(1.0),
            Transform::identity(),
            None,
        );
        Self(pixels)
    }

    pub fn fill(&mut self, path: &Path, paint: &Paint, (x, y): (f32, f32)) {
        self.0.fill_path(path, paint, FillRule::Winding, Transform::from_translate(x, y), None);
    }

    pub fn stroke(&mut self, path: &Path, paint: &Paint, width: f32, (x, y): (f32, f32)) {
        let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
        self.0.stroke_path(path, paint, &stroke, Transform::from_translate(x, y), None);
    }

    /// Lays a texture over a shape, with each of its pixels stretched to `grain`.
    pub fn texture(&mut self, path: &Path, texture: &Self, grain: (f32, f32), opacity: f32) {
        let stretch = Transform::from_scale(grain.0, grain.1);
        let shader = Pattern::new(
            texture.0.as_ref(),
            SpreadMode::Reflect,
            FilterQuality::Bilinear,
            opacity,
            stretch,
        );
        self.fill(path, &Paint { shader, ..Paint::default() }, (0.0, 0.0));
    }

    /// Overlapping shapes of all sizes: the "dead leaves" model, which has the statistics of
    /// natural images.
    pub fn dead_leaves(chance: &mut Chance) -> Self {
        const SIDE: f32 = 64.0;
        let palette = [(); 3].map(|()| Colour::random(chance));
        let mut canvas = Self::new(SIDE, SIDE, palette[0]);
        for _ in 0..chance.index(15..120) {
            let size = chance.scale(1.5, SIDE / 2.0);
            let (x, y) = (chance.between(-size, SIDE), chance.between(-size, SIDE));
            let area = rectangle(x, y, size * chance.scale(0.3, 2.0), size);
            let shape = if chance.happens(0.7) { oval(area) } else { rounded(area, 0.0) };
            let colour = chance.pick(&palette).towards(Colour::random(chance), 0.3);
            let turn = Transform::from_rotate_at(chance.between(0.0, 180.0), x, y);
            canvas.0.fill_path(&shape, &colour.paint(0.8), FillRule::Winding, turn, None);
        }
        canvas
    }
}
