use mint::{Point2, Point3, Quaternion, Vector2, Vector3, Vector4};

use super::quaternion::lerp_as_rotation;
use super::{Lerp, lerp_through};

lerp_through!([T: Lerp + Copy] Vector2<T> => [T; 2]);
lerp_through!([T: Lerp + Copy] Vector3<T> => [T; 3]);
lerp_through!([T: Lerp + Copy] Vector4<T> => [T; 4]);
lerp_through!([T: Lerp + Copy] Point2<T> => [T; 2]);
lerp_through!([T: Lerp + Copy] Point3<T> => [T; 3]);
lerp_as_rotation!(
    Quaternion<f32>,
    f32,
    Quaternion::from,
    Vector3<f32>,
    Quaternion { v: Vector3 { x: 0.0, y: 0.0, z: 0.0 }, s: 1.0 }
);
lerp_as_rotation!(
    Quaternion<f64>,
    f64,
    Quaternion::from,
    Vector3<f64>,
    Quaternion { v: Vector3 { x: 0.0, y: 0.0, z: 0.0 }, s: 1.0 }
);
