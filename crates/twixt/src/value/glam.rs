//! `glam`'s vectors and quaternions, once for each version that an engine may have chosen.

use super::lerp_through;
use super::quaternion::lerp_as_rotation;

macro_rules! version {
    ($glam:ident) => {
        version!($glam: Vec2 [f32; 2], Vec3 [f32; 3], Vec3A [f32; 3], Vec4 [f32; 4]);
        version!($glam: DVec2 [f64; 2], DVec3 [f64; 3], DVec4 [f64; 4]);
        version!($glam: IVec2 [i32; 2], IVec3 [i32; 3], IVec4 [i32; 4]);
        version!($glam: UVec2 [u32; 2], UVec3 [u32; 3], UVec4 [u32; 4]);
        lerp_as_rotation!($glam::Quat, f32, $glam::Quat::from_array, $glam::Vec3, $glam::Quat::IDENTITY);
        lerp_as_rotation!($glam::DQuat, f64, $glam::DQuat::from_array, $glam::DVec3, $glam::DQuat::IDENTITY);
    };
    ($glam:ident: $($vector:ident $array:ty),*) => {
        $(lerp_through!([] $glam::$vector => $array);)*
    };
}

#[cfg(feature = "glam027")]
version!(glam027);
#[cfg(feature = "glam032")]
version!(glam032);
#[cfg(feature = "glam033")]
version!(glam033);
#[cfg(feature = "glam034")]
version!(glam034);
