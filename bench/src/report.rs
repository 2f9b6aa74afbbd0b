//! The results of one run, as a table of ratios and as a chart.

use std::fmt::Write;

/// The median time of one case.
#[derive(Clone, Debug)]
pub struct Measured {
    /// The kind of work.
    pub work: String,
    /// Who did it.
    pub contender: &'static str,
    /// Nanoseconds for a unit.
    pub nanos: f64,
}

/// A Markdown table, where each time is also given as a multiple of the first for the same work.
pub fn table(results: &[Measured]) -> String {
    let mut table = String::from("| Work | Contender | ns a unit | Ratio |\n| --- | --- | --- | --- |\n");
    for rows in results.chunk_by(|a, b| a.work == b.work) {
        for Measured { work, contender, nanos } in rows {
            _ = writeln!(table, "| {work} | {contender} | {nanos:.2} | {:.2} |", nanos / rows[0].nanos);
        }
    }
    table
}

/// An SVG bar chart of the kinds of work that have more than two crates in them.
pub fn chart(results: &[Measured]) -> String {
    let groups: Vec<_> = results
        .chunk_by(|a, b| a.work == b.work)
        .filter(|rows| rows.iter().any(|row| row.contender == "animato"))
        .collect();
    let slowest = groups.iter().copied().flatten().map(|row| row.nanos).fold(0.0, f64::max);
    let (mut body, mut y) = (String::new(), 34);
    for rows in groups {
        y += 26;
        _ = writeln!(body, r#"<text x="12" y="{y}" font-weight="bold">{}</text>"#, rows[0].work);
        let mut rows = rows.to_vec();
        rows.sort_by(|a, b| a.nanos.total_cmp(&b.nanos));
        for Measured { contender, nanos, .. } in rows {
            y += 18;
            let (width, fill) = (480.0 * nanos / slowest, if contender == "twixt" { "#e8590c" } else { "#adb5bd" });
            _ = writeln!(body, r#"<text x="140" y="{y}" text-anchor="end">{contender}</text>"#);
            _ = writeln!(body, r#"<rect x="148" y="{}" width="{width:.1}" height="13" fill="{fill}"/>"#, y - 11);
            _ = writeln!(body, r#"<text x="{:.1}" y="{y}">{nanos:.1}</text>"#, 154.0 + width);
        }
    }
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="690" height="{}" font-family="sans-serif" font-size="12" fill="#212529">
<rect width="100%" height="100%" fill="#fff"/>
<text x="12" y="24" font-size="14">100,000 f32 tweens: nanoseconds for one tween in one frame (less is better)</text>
{body}</svg>
"##,
        y + 16
    )
}
