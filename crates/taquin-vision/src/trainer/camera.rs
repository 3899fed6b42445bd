//! What a camera, or a lossy file, does to a scene.

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, blur, resize};
use image::{ImageFormat, RgbImage};

use super::chance::Chance;
use crate::geometry::{Homography, Point, point, rectangle};
use crate::pyramid::Image;

/// The most that a photo is taken off the perpendicular, and the most that it is turned.
const LARGEST_TILT: f32 = 30f32.to_radians();
const LARGEST_ROLL: f32 = 28f32.to_radians();

/// Where a pinhole camera sees the corners of a flat scene, at about its own scale.
pub(super) fn view(width: f32, height: f32, chance: &mut Chance) -> [Point; 4] {
    let turned = |at: Point, angle: f32| {
        point(at.x * angle.cos() - at.y * angle.sin(), at.x * angle.sin() + at.y * angle.cos())
    };
    let axis = chance.between(0.0, std::f32::consts::TAU);
    let (tilt, roll) = (chance.between(0.0, LARGEST_TILT), chance.jitter(LARGEST_ROLL));
    let distance = width.max(height) * chance.between(1.2, 3.0);
    let middle = point(width, height) * 0.5;
    rectangle(width, height).map(|corner| {
        let Point { x, y } = turned(corner - middle, axis);
        let projected = point(x, y * tilt.cos()) * (distance / (distance + y * tilt.sin()));
        turned(projected, roll - axis) + middle
    })
}

/// Takes each pixel from where `to_scene` says, with uneven light, glare, blur and noise.
pub(super) fn photograph(
    scene: &Image,
    to_scene: &Homography,
    digit_height: f32,
    chance: &mut Chance,
) -> RgbImage {
    let (width, height) = (scene.width() as f32, scene.height() as f32);
    let exposure = chance.between(0.55, 1.15);
    let cast = [(); 3].map(|()| exposure * (1.0 + chance.jitter(0.15)));
    let slope = point(chance.jitter(0.7) / width, chance.jitter(0.7) / height);
    let glare_centre = point(chance.between(0.0, width), chance.between(0.0, height));
    let (glare, glare_radius) =
        (chance.between(-100.0, 130.0).max(0.0), digit_height * chance.scale(0.7, 5.0));
    let shadow_edge = point(chance.jitter(1.0), chance.jitter(1.0)).unit()
        * (chance.scale(0.3, 5.0) / digit_height);
    let shadow = chance.between(-0.8, 0.5).max(0.0);
    let sharp = RgbImage::from_fn(width as u32, height as u32, |x, y| {
        let at = point(x as f32 + 0.5, y as f32 + 0.5);
        let colour = scene.level_for(1.0).sample(to_scene.map(at));
        let from_glare = (at - glare_centre) * glare_radius.recip();
        let shade = 1.0 - shadow * (at - glare_centre).dot(shadow_edge).clamp(0.0, 1.0);
        let light = shade * (1.0 + slope.dot(at - point(width, height) * 0.5));
        let veil = glare / (1.0 + from_glare.dot(from_glare));
        [0, 1, 2].map(|channel| (colour[channel] * cast[channel] * light + veil) as u8).into()
    });
    let mut photo = if chance.happens(0.5) {
        blur(&sharp, digit_height * chance.between(0.02, 0.065))
    } else {
        sharp
    };
    let noise = chance.scale(2.0, 12.0);
    for pixel in photo.pixels_mut() {
        let grain = chance.jitter(noise);
        pixel.0 = pixel.0.map(|value| (f32::from(value) + grain) as u8);
    }
    photo
}

/// As if it had been shown at a smaller size and enlarged again.
pub(super) fn resample(pixels: &RgbImage, factor: f32, chance: &mut Chance) -> RgbImage {
    let (width, height) = pixels.dimensions();
    let small = resize(
        pixels,
        (width as f32 * factor) as u32,
        (height as f32 * factor) as u32,
        FilterType::Triangle,
    );
    resize(&small, width, height, *chance.pick(&[FilterType::Nearest, FilterType::Triangle]))
}

/// The coloured fringes of text that is drawn for the red, green and blue stripes of a screen.
pub(super) fn with_fringes(pixels: &RgbImage) -> RgbImage {
    RgbImage::from_fn(pixels.width(), pixels.height(), |x, y| {
        let beside = [x.saturating_sub(1), x, (x + 1).min(pixels.width() - 1)];
        let mixed = |channel: usize| {
            (2 * u16::from(pixels[(x, y)][channel])
                + u16::from(pixels[(beside[channel], y)][channel]))
                / 3
        };
        [0, 1, 2].map(|channel| mixed(channel) as u8).into()
    })
}

pub(super) fn through_jpeg(pixels: &RgbImage, quality: u8) -> RgbImage {
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, quality)
        .encode_image(pixels)
        .expect("it is small enough");
    image::load_from_memory_with_format(&file, ImageFormat::Jpeg)
        .expect("it was just written")
        .into_rgb8()
}
