//! The SDK's easings and lerps. The order of operations is kept, because it decides the last bit.

use core::f32::consts::PI;

/// A straight line from `b` to `c`.
#[must_use]
pub fn tween_linear(t: u32, b: f32, c: f32, d: u32) -> f32 {
    (c - b) * t as f32 / d as f32 + b
}

/// Starts fast and slows down, despite its name: the main API's `Easing::OutQuad`.
#[must_use]
pub fn tween_ease_in_quad(t: u32, b: f32, c: f32, d: u32) -> f32 {
    let done = t as f32 / d as f32;
    -(c - b) * done * (done - 2.0) + b
}

/// Starts slowly and speeds up, despite its name: the main API's `Easing::InQuad`.
#[must_use]
pub fn tween_ease_out_quad(t: u32, b: f32, c: f32, d: u32) -> f32 {
    let done = t as f32 / d as f32;
    (c - b) * done * done + b
}

/// Slow at both ends.
#[must_use]
pub fn tween_ease_in_out_quad(t: u32, b: f32, c: f32, d: u32) -> f32 {
    let (halves, half_way) = (2.0 * (t as f32 / d as f32), (c - b) / 2.0);
    let rest = halves - 1.0;
    if halves < 1.0 { half_way * halves * halves + b } else { -half_way * (rest * (rest - 2.0) - 1.0) + b }
}

/// Starts at the *end* value `c`, swings to `b` at half time, and goes back.
#[must_use]
pub fn tween_sine(t: u32, b: f32, c: f32, d: u32) -> f32 {
    b + (libm::sinf(t as f32 / d as f32 * PI * 2.0 + PI / 2.0) + 1.0) / 2.0 * (c - b)
}

/// The SDK's `lerp(value, start, end)` on floats, which is an inverse lerp. An empty range gives NaN or infinity.
#[must_use]
pub fn lerp_inverse(value: f32, start: f32, end: f32) -> f32 {
    (value - start) / (end - start)
}

/// The SDK's `lerp(t, start, end)` on vectors, which is an ordinary lerp.
#[must_use]
pub fn lerp_vec2(t: f32, start: [f32; 2], end: [f32; 2]) -> [f32; 2] {
    [0, 1].map(|axis| (end[axis] - start[axis]) * t + start[axis])
}

/// The SDK's `lerp(value, start, end, min, max)`. It clamps `value` and never subtracts `start` from it, so it is only
/// a true remap when `start` is 0.
#[must_use]
pub fn lerp_map(value: f32, start: f32, end: f32, min: f32, max: f32) -> f32 {
    value.max(start).min(end) / (end - start) * (max - min) + min
}

/// [`lerp_map`] onto vectors.
#[must_use]
pub fn lerp_map_vec2(value: f32, start: f32, end: f32, min: [f32; 2], max: [f32; 2]) -> [f32; 2] {
    [0, 1].map(|axis| lerp_map(value, start, end, min[axis], max[axis]))
}
