use kurbo::{Point, Size, Vec2};

use super::lerp_through;

lerp_through!([] Point => (f64, f64));
lerp_through!([] Vec2 => (f64, f64));
lerp_through!([] Size => (f64, f64));
