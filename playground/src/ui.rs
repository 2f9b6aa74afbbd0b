//! The canvas, colours and few widgets that the scenes share.

use macroquad::prelude::*;

/// Scenes draw at this size, whatever the window's.
pub const SIZE: Vec2 = vec2(960.0, 600.0);
/// The height of the row of tabs.
pub const TOP: f32 = 44.0;

pub const NIGHT: Color = Color::from_hex(0x14151f);
pub const PANEL: Color = Color::from_hex(0x202233);
pub const LINE: Color = Color::from_hex(0x383b57);
pub const DIM: Color = Color::from_hex(0x9095b8);
pub const INK: Color = Color::from_hex(0xf1f2fa);
pub const ORANGE: Color = Color::from_hex(0xff9f43);
pub const TEAL: Color = Color::from_hex(0x38d9c0);
pub const RAINBOW: [Color; 5] =
    [Color::from_hex(0xff6b81), ORANGE, Color::from_hex(0xffe066), TEAL, Color::from_hex(0x7c9cff)];

/// This frame's pointer, on the canvas.
pub struct Ui {
    pub pointer: Vec2,
}

impl Ui {
    /// Clears the window, and fits the canvas into it.
    pub fn begin() -> Self {
        clear_background(NIGHT);
        let window = vec2(screen_width(), screen_height());
        let camera =
            Camera2D { target: SIZE / 2.0, zoom: 2.0 * (window / SIZE).min_element() / window, ..Camera2D::default() };
        set_camera(&camera);
        Self { pointer: camera.screen_to_world(mouse_position().into()) }
    }

    pub fn is_over(&self, area: Rect) -> bool {
        area.contains(self.pointer)
    }

    pub fn is_clicked(&self, area: Rect) -> bool {
        self.is_over(area) && is_mouse_button_pressed(MouseButton::Left)
    }

    /// Draws a button, and says whether it was clicked.
    pub fn button(&self, area: Rect, label: &str, is_on: bool) -> bool {
        let fill = if self.is_over(area) { LINE } else { PANEL };
        fill_rect(area, if is_on { ORANGE } else { fill });
        centred(label, area.center(), 16, if is_on { NIGHT } else { INK });
        self.is_clicked(area)
    }
}

pub fn fill_rect(area: Rect, color: Color) {
    draw_rectangle(area.x, area.y, area.w, area.h, color);
}

pub fn fill_around(centre: Vec2, size: Vec2, color: Color) {
    draw_rectangle(centre.x - size.x / 2.0, centre.y - size.y / 2.0, size.x, size.y, color);
}

pub fn disc(centre: Vec2, radius: f32, color: Color) {
    draw_poly(centre.x, centre.y, 40, radius, 0.0, color);
}

/// The built-in font is crisp at multiples of 16.
pub fn text(text: &str, baseline: Vec2, size: u16, color: Color) {
    draw_text(text, baseline.x.round(), baseline.y.round(), size.into(), color);
}

pub fn centred(label: &str, centre: Vec2, size: u16, color: Color) {
    text(label, centre + vec2(-measure_text(label, None, size, 1.0).width / 2.0, f32::from(size) / 4.0), size, color);
}

/// A line of code or help, along the bottom.
pub fn footer(line: &str, color: Color) {
    fill_rect(Rect::new(0.0, SIZE.y - 40.0, SIZE.x, 40.0), PANEL);
    centred(line, vec2(SIZE.x / 2.0, SIZE.y - 20.0), 16, color);
}
