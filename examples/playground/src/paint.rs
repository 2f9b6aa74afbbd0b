//! The colours and shapes that the scenes share.

use macroquad::prelude::*;

pub const NIGHT: Color = Color::from_hex(0x14151f);
pub const PANEL: Color = Color::from_hex(0x202233);
pub const LINE: Color = Color::from_hex(0x383b57);
pub const DIM: Color = Color::from_hex(0xa4a9cc);
pub const INK: Color = Color::from_hex(0xf1f2fa);
pub const ORANGE: Color = Color::from_hex(0xff9f43);
pub const TEAL: Color = Color::from_hex(0x38d9c0);
pub const RAINBOW: [Color; 5] =
    [Color::from_hex(0xff6b81), ORANGE, Color::from_hex(0xffe066), TEAL, Color::from_hex(0x7c9cff)];

pub fn fill_rect(area: Rect, color: Color) {
    draw_rectangle(area.x, area.y, area.w, area.h, color);
}

pub fn fill_around(centre: Vec2, size: Vec2, color: Color) {
    draw_rectangle(centre.x - size.x / 2.0, centre.y - size.y / 2.0, size.x, size.y, color);
}

pub fn disc(centre: Vec2, radius: f32, color: Color) {
    draw_poly(centre.x, centre.y, 40, radius, 0.0, color);
}
