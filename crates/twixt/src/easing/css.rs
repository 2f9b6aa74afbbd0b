//! The curves of CSS Easing Functions Level 2.

/// Which ends of [`Easing::steps`](crate::Easing::steps) have a jump, as in CSS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StepPosition {
    /// `jump-start`: the first jump is at the start.
    Start,
    /// `jump-end`: the last jump is at the end.
    #[default]
    End,
    /// `jump-both`: there is a jump at each end.
    Both,
    /// `jump-none`: the start and the goal each last one step.
    None,
}

pub const POSITIONS: [(&str, StepPosition); 6] = [
    ("jump-start", StepPosition::Start),
    ("jump-end", StepPosition::End),
    ("jump-both", StepPosition::Both),
    ("jump-none", StepPosition::None),
    ("start", StepPosition::Start),
    ("end", StepPosition::End),
];

pub const KEYWORDS: [(&str, [f32; 4]); 4] = [
    ("ease", [0.25, 0.1, 0.25, 1.0]),
    ("ease-in", [0.42, 0.0, 1.0, 1.0]),
    ("ease-out", [0.0, 0.0, 0.58, 1.0]),
    ("ease-in-out", [0.42, 0.0, 0.58, 1.0]),
];

/// Finds the curve's parameter by Newton's method, falling back on bisection where the curve is too flat for it.
pub fn cubic_bezier(points: [f32; 4], t: f32) -> f32 {
    if t <= 0.0 || t >= 1.0 {
        return t;
    }
    let [x1, y1, x2, y2] = points.map(f64::from);
    let at = |a: f64, b: f64, s: f64| ((1.0 - s) * 3.0 * (a * (1.0 - s) + b * s) + s * s) * s;
    let t = f64::from(t);
    let (mut low, mut high, mut s) = (0.0, 1.0, t);
    for _ in 0..60 {
        let error = at(x1, x2, s) - t;
        if error.abs() <= 1e-13 * t {
            break;
        }
        (low, high) = if error < 0.0 { (s, high) } else { (low, s) };
        let slope = 3.0 * ((1.0 - s) * (x1 * (1.0 - s) + 2.0 * (x2 - x1) * s) + (1.0 - x2) * s * s);
        let newton = s - error / slope;
        s = if low < newton && newton < high { newton } else { 0.5 * (low + high) };
    }
    at(y1, y2, s) as f32
}

pub fn steps(count: u32, position: StepPosition, t: f32) -> f32 {
    if t.is_sign_negative() {
        return 0.0;
    }
    // A time exactly on a jump can round to just below it, and must still count as after it.
    let passed = ((t * count as f32 * (1.0 + 2.0 * f32::EPSILON)) as u32).min(count) as f32;
    let (first, extra) = match position {
        StepPosition::Start => (1.0, 0.0),
        StepPosition::End => (0.0, 0.0),
        StepPosition::Both => (1.0, 1.0),
        StepPosition::None => (0.0, -1.0),
    };
    ((passed + first) / (count as f32 + extra)).min(1.0)
}

/// The outer segments go on beyond the first and last of the `(time, value)` stops, of which there are two or more.
pub fn linear(stops: &[(f32, f32)], t: f32) -> f32 {
    if t.is_sign_negative() && stops[0].0 == 0.0 {
        return stops[0].1;
    }
    let next = stops.partition_point(|stop| stop.0 <= t).clamp(1, stops.len() - 1);
    let ((t0, v0), (t1, v1)) = (stops[next - 1], stops[next]);
    let value = v0 + (v1 - v0) * ((t - t0) / (t1 - t0));
    if t != t1 && value.is_finite() { value } else { v1 }
}
