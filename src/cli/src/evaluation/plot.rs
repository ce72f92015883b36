//! The calibration plot as an SVG image.

use super::results::Bin;

const SIDE: f64 = 280.0;
const LEFT: f64 = 56.0;
const TOP: f64 = 24.0;

fn point(score: f64, right: f64) -> (f64, f64) {
    (LEFT + SIDE * score, TOP + SIDE * (1.0 - right))
}

/// Each tenth of the scale is a dot, labelled with its number of cases. Perfect scores lie on the diagonal.
pub fn svg(bins: &[Bin]) -> String {
    let ((left, bottom), (right, top)) = (point(0.0, 0.0), point(1.0, 1.0));
    let ticks = [0.0, 0.25, 0.5, 0.75, 1.0].map(|at| {
        let (x, y) = point(at, at);
        format!(
            r#"<text x="{x}" y="{}">{at}</text><text x="{}" y="{}">{at}</text>"#,
            bottom + 18.0,
            left - 20.0,
            y + 4.0
        )
    });
    let dots = bins.iter().filter(|bin| bin.cases > 0).map(|bin| {
        let (x, y) = point(bin.mean_score, bin.right as f64 / bin.cases as f64);
        let label = format!(r#"<text x="{x:.0}" y="{:.0}">{}</text>"#, y - 8.0, bin.cases);
        format!(r##"<circle cx="{x:.0}" cy="{y:.0}" r="4" fill="#1f6feb"/>{label}"##)
    });
    let frame = [
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="360" height="350" font-family="sans-serif" font-size="11" text-anchor="middle">"#.into(),
        r#"<rect width="360" height="350" fill="white"/>"#.into(),
        format!(r##"<path d="M{left} {top}V{bottom}H{right}M{left} {bottom}L{right} {top}" fill="none" stroke="#999"/>"##),
        r#"<text x="196" y="342">Score of the best candidate</text>"#.into(),
        r#"<text transform="translate(14 164) rotate(-90)">Share that was right</text>"#.to_owned(),
    ];
    frame.into_iter().chain(ticks).chain(dots).chain(["</svg>\n".into()]).collect::<Vec<_>>().join("\n")
}
