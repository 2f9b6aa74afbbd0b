//! Unit quaternions as `[x, y, z, w]`. The arithmetic is ours so that it gives the same bits on every target.

use core::array;

type Quaternion = [f64; 4];

fn dot(a: Quaternion, b: Quaternion) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
}

/// Turns the shorter way, at a constant rate.
pub fn slerp(from: Quaternion, to: Quaternion, t: f64) -> Quaternion {
    let cosine = dot(from, to);
    let (near, far) = if cosine.abs() > 0.999_999 {
        (1.0 - t, t)
    } else {
        let angle = libm::acos(cosine.abs());
        (libm::sin((1.0 - t) * angle), libm::sin(t * angle))
    };
    let mixed: Quaternion = array::from_fn(|i| from[i] * near + to[i] * far * cosine.signum());
    let length = libm::sqrt(dot(mixed, mixed));
    match length > 0.0 {
        true => mixed.map(|c| c / length),
        // One of the two is no rotation.
        false if dot(from, from) > 0.0 => from,
        false => to,
    }
}

/// `value`, then turned further by `change`.
pub fn turned([x, y, z, w]: Quaternion, [a, b, c, d]: Quaternion) -> Quaternion {
    [
        d * x + a * w + b * z - c * y,
        d * y - a * z + b * w + c * x,
        d * z + a * y - b * x + c * w,
        d * w - a * x - b * y - c * z,
    ]
}

macro_rules! lerp_as_rotation {
    ($rotation:ty, $float:ty, $from_array:expr) => {
        const _: () = {
            use $crate::value::quaternion::{slerp, turned};

            fn wide(rotation: &$rotation) -> [f64; 4] {
                <[$float; 4]>::from(*rotation).map(f64::from)
            }

            /// Turns the shorter way, at a constant rate. `by` turns further.
            impl $crate::Lerp for $rotation {
                fn lerp(from: &Self, to: &Self, t: f32) -> Self {
                    $from_array(slerp(wide(from), wide(to), t.into()).map(|c| c as $float))
                }
                fn plus(value: &Self, change: &Self) -> Self {
                    $from_array(turned(wide(value), wide(change)).map(|c| c as $float))
                }
            }
        };
    };
}
pub(super) use lerp_as_rotation;
