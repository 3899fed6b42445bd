//! Image files.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader, Limits};

use crate::error::ImageError;
use crate::pyramid::Image;

/// A pixel takes at most four channels of two bytes.
const MAX_DECODED_BYTES: u64 = Image::MAX_PIXELS as u64 * 8;

/// About what decoding and reading an image takes at its peak, for each pixel and besides.
const PEAK_BYTES_PER_PIXEL: usize = 9;
const PEAK_OTHER_BYTES: usize = 32 << 20;

impl Image {
    /// How many of a file's first bytes [`Image::is_image`] needs.
    pub const SIGNATURE_BYTES: usize = 12;

    /// Whether a file that starts with these bytes is a PNG, JPEG, WebP or GIF.
    pub fn is_image(start: &[u8]) -> bool {
        image::guess_format(start).is_ok_and(|format| format.reading_enabled())
    }

    /// From a PNG, JPEG, WebP or GIF file, turned as its EXIF data says. An animation gives its
    /// first frame. An image past [`Image::MAX_PIXELS`] is refused before it is decoded.
    pub fn decode(file: &[u8]) -> Result<Self, ImageError> {
        let reader = ImageReader::new(Cursor::new(file));
        let mut reader = reader.with_guessed_format().map_err(undecodable)?;
        let mut limits = Limits::default();
        limits.max_alloc = Some(MAX_DECODED_BYTES);
        reader.limits(limits);
        let mut decoder = reader.into_decoder().map_err(undecodable)?;
        let (width, height) = decoder.dimensions();
        Self::check_size(width as usize, height as usize)?;
        check_memory(width as usize, height as usize)?;

        let orientation = decoder.orientation().map_err(undecodable)?;
        let mut decoded = DynamicImage::from_decoder(decoder).map_err(undecodable)?;
        decoded.apply_orientation(orientation);
        let (width, height) = (decoded.width() as usize, decoded.height() as usize);
        if decoded.color().has_alpha() {
            Self::from_rgba(width, height, &decoded.into_rgba8())
        } else {
            Ok(Self::from_rgb(width, height, decoded.into_rgb8().as_chunks().0.to_vec()))
        }
    }
}

/// Asks for the memory once in a way that can fail, as any later failure would abort the process.
fn check_memory(width: usize, height: usize) -> Result<(), ImageError> {
    let mut probe = Vec::<u8>::new();
    let reserved =
        probe.try_reserve_exact(width * height * PEAK_BYTES_PER_PIXEL + PEAK_OTHER_BYTES);
    // Otherwise the compiler removes an allocation that is never used.
    std::hint::black_box(probe);
    reserved.map_err(|_| ImageError::NoMemory { width, height })
}

fn undecodable(cause: impl ToString) -> ImageError {
    ImageError::Undecodable(cause.to_string())
}
