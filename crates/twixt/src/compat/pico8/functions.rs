//! Each takes the elapsed frames `t`, the start value `b`, the *change* `c` and the duration `d`. The order of
//! operations is the post's, because it decides the rounding.

use super::Num;

/// Constant speed.
#[must_use]
pub fn linear(t: Num, b: Num, c: Num, d: Num) -> Num {
    c * (t / d) + b
}

/// Speeds up and slows down.
#[must_use]
pub fn in_out_quad(t: Num, b: Num, c: Num, d: Num) -> Num {
    let halves = t / (d / 2);
    let rest = halves - 1;
    if halves < Num::from(1) { c / 2 * halves * halves + b } else { -c / 2 * (rest * (rest - 2) - 1) + b }
}

/// Bounces on the destination. The post does not print its bounce, so this is Robert Penner's, and may not be the cart's.
#[must_use]
pub fn out_bounce(t: Num, b: Num, c: Num, d: Num) -> Num {
    let done = t / d;
    let (centre, floor) = match done.to_bits() {
        ..23_831 => (0, 0),
        23_831..47_662 => (35_746, 49_152),
        47_662..59_578 => (53_620, 61_440),
        _ => (62_557, 64_512),
    };
    let offset = done - Num::from_bits(centre);
    c * (Num::from(7.5625) * offset * offset + Num::from_bits(floor)) + b
}
