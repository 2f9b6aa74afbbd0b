//! What all colours share: three channels, one of which may be a hue in degrees, and then alpha.

use super::Lerp;
use super::angle::shortest;

/// The weight of the second colour's channels, given the two alphas. It is what premultiplying them comes to.
///
/// Beyond the ends that has no bound where alpha nears zero, so there it may overshoot only a quarter more than `t`.
/// The flag says whether it had to differ.
pub fn channel_weight(from: f32, to: f32, t: f32) -> (f32, bool) {
    // Scaling a colour for a glow scales its alpha too, which makes it no more opaque.
    let (from, to) = (from.min(1.0), to.min(1.0));
    let alpha = Lerp::lerp(&from, &to, t);
    let (weight, least, most) = (t * to / alpha, (1.25 * t).min(0.0), (1.25 * t - 0.25).max(1.0));
    match alpha > 0.0 {
        true if (0.0..=1.0).contains(&t) || (least..=most).contains(&weight) => (weight, false),
        true => (weight.clamp(least, most), true),
        false => (t, true),
    }
}

pub fn offset_between(from: &[f32], to: &[f32], hue: Option<usize>, index: usize) -> f64 {
    match from.get(index).zip(to.get(index)) {
        Some((&from, &to)) if hue == Some(index) => shortest(from, to, 360.0),
        Some((from, to)) => Lerp::difference(from, to, 0),
        None => 0.0,
    }
}

pub fn with_offsets<const N: usize>(channels: [f32; N], hue: Option<usize>, offset: &dyn Fn(usize) -> f64) -> [f32; N] {
    core::array::from_fn(|index| match (offset(index), f64::from(channels[index])) {
        (0.0, _) => channels[index],
        (offset, alpha) if index == 3 => (alpha + offset).clamp(0.0, 1.0) as f32,
        (offset, angle) if hue == Some(index) => {
            (angle + offset - 360.0 * libm::floor((angle + offset) / 360.0)) as f32
        }
        (offset, channel) => (channel + offset) as f32,
    })
}
