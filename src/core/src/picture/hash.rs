//! A 64-bit hash of an icon's shape, which outlasts new colours, padding, borders and size.

const GRID: usize = 8;
/// The least difference from the background, out of 255, that counts as drawn.
const MIN_CONTRAST: u8 = 24;

/// The hash of a grey picture given row by row, or `None` if nothing is drawn in it.
pub fn of(brightness: &[u8], width: usize) -> Option<u64> {
    let background = commonest(brightness)?;
    let drawn = |value: &u8| Some(value.abs_diff(background)).filter(|&ink| ink >= MIN_CONTRAST).unwrap_or(0);
    let ink: Vec<u8> = brightness.iter().map(drawn).collect();
    shape(&without_frame(ink.clone(), width), width).or_else(|| shape(&ink, width))
}

fn commonest(values: &[u8]) -> Option<u8> {
    let mut counts = [0_u32; 256];
    for &value in values {
        counts[usize::from(value)] += 1;
    }
    values.iter().copied().max_by_key(|&value| counts[usize::from(value)])
}

/// Erases what touches the edge: a border, round corners, a focus ring.
fn without_frame(mut ink: Vec<u8>, width: usize) -> Vec<u8> {
    let height = ink.len() / width;
    // Boxes are rounded outwards, so a border can lie one pixel in.
    let is_edge = |place: usize, length: usize| place < 2 || place + 2 >= length;
    let mut open: Vec<usize> =
        (0..ink.len()).filter(|at| is_edge(at % width, width) || is_edge(at / width, height)).collect();
    while let Some(at) = open.pop() {
        if ink.get_mut(at).is_some_and(|value| std::mem::take(value) > 0) {
            open.extend([at + 1, at + width, at.wrapping_sub(1), at.wrapping_sub(width)]);
        }
    }
    ink
}

/// One bit for each cell of a grid over the square around the ink: whether it has its share of it.
fn shape(ink: &[u8], width: usize) -> Option<u64> {
    let strongest = *ink.iter().max().filter(|&&strongest| strongest > 0)?;
    let solid = || (0..ink.len()).filter(|&at| ink[at] > strongest / 3);
    let (left, right) = (solid().map(|at| at % width).min()?, solid().map(|at| at % width).max()? + 1);
    let (top, bottom) = (solid().next()? / width, solid().next_back()? / width + 1);
    let side = (right - left).max(bottom - top);
    let (columns, rows) = (shares(right - left, side), shares(bottom - top, side));
    let mut cells = [0_u64; GRID * GRID];
    for (y, row, height) in rows {
        for &(x, column, breadth) in &columns {
            cells[row * GRID + column] += u64::from(ink[(top + y) * width + left + x]) * height * breadth;
        }
    }
    // Below the mean, so that a solid shape has its bits set.
    let threshold = cells.iter().sum::<u64>() * 7 / 8 / cells.len() as u64;
    Some(cells.iter().fold(0, |hash, &cell| hash << 1 | u64::from(cell > threshold)))
}

/// Pixel, cell and their overlap, for `length` pixels in the middle of a grid `side` pixels long.
fn shares(length: usize, side: usize) -> Vec<(usize, usize, u64)> {
    let (pixel_size, cell_size, margin) = (2 * GRID, 2 * side, (side - length) * GRID);
    let overlap = |pixel: usize, cell: usize| {
        let (start, cell_start) = (margin + pixel * pixel_size, cell * cell_size);
        (start + pixel_size).min(cell_start + cell_size).saturating_sub(start.max(cell_start)) as u64
    };
    let pairs = (0..length).flat_map(|pixel| (0..GRID).map(move |cell| (pixel, cell)));
    pairs.map(|(pixel, cell)| (pixel, cell, overlap(pixel, cell))).filter(|&(.., share)| share > 0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    type Shape = fn(f64, f64) -> bool;

    const SHAPES: [Shape; 5] = [
        |x, y| x.abs() < 0.25 || y.abs() < 0.25,
        |x, y| (x.abs() - y.abs()).abs() < 0.3,
        |_, y| y.abs() < 0.25,
        |x, y| y.abs() * 2.0 < 1.0 - x,
        |x, y| y.abs() * 2.0 < 1.0 + x,
    ];

    /// A button with a border, `padding` and an icon of `size` pixels.
    fn button(shape: Shape, size: usize, padding: usize, [paper, pen]: [u8; 2]) -> u64 {
        let side = size + 2 * padding;
        let place = |at: usize| (at as f64 + 0.5 - side as f64 / 2.0) / (size as f64 / 2.0);
        let pixel = |x: usize, y: usize| {
            let is_border = [x, y].iter().any(|&at| at == 0 || at == side - 1);
            let is_icon = place(x).abs() < 1.0 && place(y).abs() < 1.0 && shape(place(x), place(y));
            if is_border || is_icon { pen } else { paper }
        };
        of(&(0..side * side).map(|at| pixel(at % side, at / side)).collect::<Vec<_>>(), side).unwrap()
    }

    #[test]
    fn a_restyled_icon_stays_near_itself_and_far_from_others() {
        for (one, &before) in SHAPES.iter().enumerate() {
            for (other, &after) in SHAPES.iter().enumerate() {
                let distance =
                    (button(before, 16, 6, [255, 0]) ^ button(after, 24, 11, [40, 200])).count_ones();
                assert!(
                    if one == other { distance <= 6 } else { distance >= 12 },
                    "{one} {other}: {distance}"
                );
            }
        }
    }

    #[test]
    fn a_blank_or_empty_picture_has_no_hash() {
        assert_eq!([of(&[200; 64], 8), of(&[], 0)], [None, None]);
    }
}
