//! A screenshot of the viewport: perceptual hashes for matching, and a masked copy for the report.

mod hash;
mod privacy;

use std::io::Cursor;

use crate::snapshot::{Node, Snapshot};
use crate::verdict::Bounds;

/// The longest side, in CSS pixels, of an element that is hashed. Larger ones are no icons.
const MAX_ICON_SIDE: i32 = 160;
/// The most elements hashed in one screenshot.
const MAX_ICONS: usize = 2_000;
/// The most pixels in a screenshot: an 8K screen.
const MAX_PIXELS: usize = 7_680 * 4_320;
const COVER: [u8; 3] = [0x70, 0x70, 0x70];

/// Why a screenshot cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    /// It is no PNG file.
    #[error("the screenshot is damaged: {0}")]
    Damaged(#[from] png::DecodingError),
    /// It is too large.
    #[error(
        "the screenshot has over {MAX_PIXELS} pixels; use a smaller viewport, or turn `enableScreenshots` off"
    )]
    TooLarge,
    /// Boxes could not be placed on it, so neither could masks.
    #[error("the screenshot does not have the shape of the page's viewport")]
    NotTheViewport,
}

/// The pixels from `left` and `top` up to, but without, `right` and `bottom`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Area {
    left: usize,
    top: usize,
    right: usize,
    bottom: usize,
}

/// What was on screen when a snapshot was taken, at any device scale.
#[derive(Clone)]
pub struct Screenshot {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 3]>,
    viewport: Bounds,
}

impl Screenshot {
    /// Reads a PNG of the viewport of `snapshot`.
    pub fn decode(png: &[u8], snapshot: &Snapshot) -> Result<Self, PictureError> {
        let mut decoder = png::Decoder::new(Cursor::new(png));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let (width, height) = (reader.info().width as usize, reader.info().height as usize);
        let size = reader.output_buffer_size().filter(|_| width.saturating_mul(height) <= MAX_PIXELS);
        let mut bytes = vec![0; size.ok_or(PictureError::TooLarge)?];
        let samples = reader.next_frame(&mut bytes)?.color_type.samples();
        let viewport = snapshot.page().viewport;
        let stretch =
            (width as f64 / f64::from(viewport.width)) / (height as f64 / f64::from(viewport.height));
        if !(0.99..=1.01).contains(&stretch) || viewport.width <= 0 {
            return Err(PictureError::NotTheViewport);
        }
        let color = |pixel: &[u8]| if samples < 3 { [pixel[0]; 3] } else { [pixel[0], pixel[1], pixel[2]] };
        Ok(Self { width, height, pixels: bytes.chunks_exact(samples).map(color).collect(), viewport })
    }

    /// Gives a hash to each small element without text that is wholly on screen.
    ///
    /// `snapshot` must be redacted already: what is masked is not hashed.
    pub fn hash_into(&self, snapshot: &mut Snapshot) {
        let masked = self.masked(snapshot);
        let icons = snapshot.nodes().filter_map(|node| Some((node.id(), self.icon_area(node)?)));
        let hashes: Vec<_> = (icons.take(MAX_ICONS))
            .filter_map(|(id, area)| Some((id, hash::of(&masked.brightness(area), area.right - area.left)?)))
            .collect();
        for (id, hash) in hashes {
            snapshot.set_picture(id, format!("{hash:016x}"));
        }
    }

    /// A PNG in which everything that the redacted `snapshot` masks, or cannot see into, is covered.
    pub fn masked_png(&self, snapshot: &Snapshot) -> Vec<u8> {
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        (encoder.write_header())
            .and_then(|mut writer| writer.write_image_data(self.masked(snapshot).pixels.as_flattened()))
            .expect("the pixels fit the size, and memory takes every write");
        png
    }

    fn masked(&self, snapshot: &Snapshot) -> Self {
        let mut masked = self.clone();
        for bounds in privacy::boxes_to_cover(snapshot) {
            let Area { left, top, right, bottom } = self.area(bounds);
            for row in top..bottom {
                masked.pixels[row * self.width..][left..right].fill(COVER);
            }
        }
        masked
    }

    fn icon_area(&self, node: Node) -> Option<Area> {
        let bounds = node.bounds().filter(|_| node.is_visible() && node.texts().len() == 0)?;
        let fits = |start: i32, length: i32, view_start: i32, view_length: i32| {
            (4..=MAX_ICON_SIDE).contains(&length)
                && (0..=view_length - length).contains(&start.saturating_sub(view_start))
        };
        let view = self.viewport;
        (fits(bounds.x, bounds.width, view.x, view.width)
            && fits(bounds.y, bounds.height, view.y, view.height))
        .then(|| self.area(bounds))
    }

    /// The part of `bounds` that is on screen.
    fn area(&self, bounds: Bounds) -> Area {
        let scale = self.width as f64 / f64::from(self.viewport.width);
        let span = |start: i32, length: i32, origin: i32, limit: usize| {
            let start = f64::from(start) - f64::from(origin);
            [start, start + f64::from(length.max(0))].map(|edge| ((edge * scale).round() as usize).min(limit))
        };
        let [left, right] = span(bounds.x, bounds.width, self.viewport.x, self.width);
        let [top, bottom] = span(bounds.y, bounds.height, self.viewport.y, self.height);
        Area { left, top, right, bottom }
    }

    fn brightness(&self, Area { left, top, right, bottom }: Area) -> Vec<u8> {
        let pixels = (top..bottom).flat_map(|row| &self.pixels[row * self.width..][left..right]);
        pixels.map(|&[r, g, b]| ((2 * u16::from(r) + 5 * u16::from(g) + u16::from(b)) / 8) as u8).collect()
    }
}
