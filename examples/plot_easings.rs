//! Draws every curve as SVG. The manual's `docs/easings.svg` is its output.

use twixt::{Easing, ParseEasingError};

const SHAPED: [&str; 16] = [
    "ease",
    "ease-in",
    "ease-out",
    "ease-in-out",
    "cubic-bezier(0.7, -0.5, 0.3, 1.5)",
    "linear(0, 1 40%, 0.6 70%, 1)",
    "easeOutBack(4)",
    "easeInOutBack(4)",
    "easeOutElastic(1, 0.6)",
    "easeOutElastic(1.2, 0.4)",
    "steps(4)",
    "steps(4, jump-start)",
    "steps(4, jump-both)",
    "steps(4, jump-none)",
    "step-start",
    "step-end",
];
const COLUMNS: usize = 6;
const CELL: [usize; 2] = [160, 158];
const PLOT: [f32; 2] = [120.0, 70.0];
const SAMPLES: u16 = 120;

fn plot(place: usize, name: &str, easing: Easing) {
    let (x, y, [width, height]) = (place % COLUMNS * CELL[0] + 20, place / COLUMNS * CELL[1] + 108, PLOT);
    let point = |t: f32| format!("{:.0},{:.1}", t * width, -easing.apply(t) * height);
    let points: Vec<String> = (0..=SAMPLES).map(|sample| point(f32::from(sample) / f32::from(SAMPLES))).collect();
    println!(r#"<g transform="translate({x} {y})">"#);
    println!(r##"<rect x="-18" y="-106" width="156" height="154" rx="6" fill="none" stroke="#dee2e6"/>"##);
    println!(r##"<rect y="-{height}" width="{width}" height="{height}" fill="#f1f3f5"/>"##);
    println!(r##"<polyline points="{}" fill="none" stroke="#e8590c" stroke-width="2"/>"##, points.join(" "));
    println!(
        r#"<text x="{}" y="41" font-size="{}">{name}</text></g>"#,
        width / 2.0,
        if name.len() > 20 { 9 } else { 13 }
    );
}

fn main() -> Result<(), ParseEasingError> {
    // Each family of three stays on one row.
    let named: Vec<Easing> =
        Easing::PENNER[1..].iter().copied().chain([Easing::Linear, Easing::ThereAndBack]).collect();
    let (width, height) = (COLUMNS * CELL[0], (named.len() + SHAPED.len()).div_ceil(COLUMNS) * CELL[1]);
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">"#
    );
    println!(r##"<rect width="{width}" height="{height}" fill="#fff"/>"##);
    for (place, &easing) in named.iter().enumerate() {
        plot(place, &format!("{easing:?}"), easing);
    }
    for (place, text) in (named.len()..).zip(SHAPED) {
        plot(place, text, text.parse()?);
    }
    println!("</svg>");
    Ok(())
}
