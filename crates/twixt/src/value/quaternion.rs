//! Unit quaternions as `[x, y, z, w]`. The arithmetic is ours so that it gives the same bits on every target.

use core::array;

type Quaternion = [f64; 4];

fn dot(a: Quaternion, b: Quaternion) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
}

/// What makes the way the shorter one, given the two ends' dot product. A half turn goes the way that it is written.
fn side(cosine: f64) -> f64 {
    if cosine < -1e-6 { -1.0 } else { 1.0 }
}

/// Turns the shorter way, at a constant rate.
pub fn slerp(from: Quaternion, to: Quaternion, t: f64) -> Quaternion {
    let cosine = dot(from, to);
    let (near, far) = if cosine.abs() > 0.999_999 {
        (1.0 - t, t)
    } else {
        let angle = libm::acos(cosine * side(cosine));
        (libm::sin((1.0 - t) * angle), libm::sin(t * angle))
    };
    let mixed: Quaternion = array::from_fn(|i| from[i] * near + to[i] * far * side(cosine));
    let length = libm::sqrt(dot(mixed, mixed));
    match length > 0.0 {
        true => mixed.map(|c| c / length),
        // One of the two is no rotation.
        false if dot(from, from) > 0.0 => from,
        false => to,
    }
}

fn product([a, b, c, d]: Quaternion, [x, y, z, w]: Quaternion) -> Quaternion {
    [
        d * x + a * w + b * z - c * y,
        d * y - a * z + b * w + c * x,
        d * z + a * y - b * x + c * w,
        d * w - a * x - b * y - c * z,
    ]
}

/// `value`, then turned further by `change`. Rounding is not left to pile up in its length.
pub fn turned(value: Quaternion, change: Quaternion) -> Quaternion {
    let turned = product(change, value);
    let square = dot(turned, turned);
    if (square - 1.0).abs() > 1e-6 && square > 0.0 { turned.map(|c| c / libm::sqrt(square)) } else { turned }
}

/// The turn from one to the other, as an axis times an angle.
pub fn turn_between(from @ [x, y, z, w]: Quaternion, to: Quaternion) -> [f64; 3] {
    if from == to && dot(from, from).is_finite() {
        return [0.0; 3];
    }
    let [x, y, z, w] = product(to, [-x, -y, -z, w]);
    let sine = libm::sqrt(x * x + y * y + z * z);
    let scale = if sine == 0.0 { 0.0 } else { 2.0 * side(w) * libm::atan2(sine, w * side(w)) / sine };
    [x, y, z].map(|c| c * scale)
}

/// The rotation by an axis times an angle, unless that is none.
pub fn turning([x, y, z]: [f64; 3]) -> Option<Quaternion> {
    let angle = libm::sqrt(x * x + y * y + z * z);
    let (sin, cos) = libm::sincos(angle / 2.0);
    (angle > 0.0 && angle.is_finite()).then(|| [x * sin / angle, y * sin / angle, z * sin / angle, cos])
}

macro_rules! lerp_as_rotation {
    ($rotation:ty, $float:ty, $from_array:expr, $turn:ty, $identity:expr) => {
        const _: () = {
            use $crate::value::quaternion::{slerp, turn_between, turned, turning};
            use $crate::value::rotation::rotation;

            fn wide(rotation: &$rotation) -> [f64; 4] {
                <[$float; 4]>::from(*rotation).map(f64::from)
            }

            /// Turns the shorter way, at a constant rate. `by` turns further. Its offsets are radians about x, y and z.
            impl $crate::Lerp for $rotation {
                const OFFSETS: usize = 3;
                const WHOLE_TURN: f64 = core::f64::consts::TAU;

                fn lerp(from: &Self, to: &Self, t: f32) -> Self {
                    $from_array(slerp(wide(from), wide(to), t.into()).map(|c| c as $float))
                }

                fn plus(value: &Self, change: &Self) -> Self {
                    $from_array(turned(wide(value), wide(change)).map(|c| c as $float))
                }

                fn offset_between(from: &Self, to: &Self, index: usize) -> f64 {
                    turn_between(wide(from), wide(to)).get(index).copied().unwrap_or(0.0)
                }

                fn add_offsets(value: &mut Self, offset: &dyn Fn(usize) -> f64) {
                    if let Some(change) = turning([0, 1, 2].map(offset)) {
                        *value = $from_array(turned(wide(value), change).map(|c| c as $float));
                    }
                }
            }

    rotation!($rotation, $turn, zero: $identity);
        };
    };
}
pub(super) use lerp_as_rotation;
