//! The colours, layout and few widgets that the scenes share.

use macroquad::prelude::*;

/// The height of anything that a finger must hit.
pub const FINGER: f32 = 44.0;
const SMALLEST_TEXT: f32 = 12.0;
/// The width of a letter, as a share of the font's size.
const LETTER: f32 = 0.602;

pub const NIGHT: Color = Color::from_hex(0x14151f);
pub const PANEL: Color = Color::from_hex(0x202233);
pub const LINE: Color = Color::from_hex(0x383b57);
pub const DIM: Color = Color::from_hex(0xa4a9cc);
pub const INK: Color = Color::from_hex(0xf1f2fa);
pub const ORANGE: Color = Color::from_hex(0xff9f43);
pub const TEAL: Color = Color::from_hex(0x38d9c0);
pub const RAINBOW: [Color; 5] =
    [Color::from_hex(0xff6b81), ORANGE, Color::from_hex(0xffe066), TEAL, Color::from_hex(0x7c9cff)];

/// One frame. Controls take strips off the window, in its own units, and the stage gets what is left.
pub struct Ui<'a> {
    font: &'a Font,
    pub free: Rect,
    pub pointer: Vec2,
    /// Units of the window in one of the stage.
    scale: f32,
    /// A line for each control: its place and its name.
    pub controls: String,
}

impl<'a> Ui<'a> {
    pub fn begin(font: &'a Font) -> Self {
        set_default_camera();
        clear_background(NIGHT);
        let free = Rect::new(0.0, 0.0, screen_width(), screen_height());
        Self { font, free, pointer: mouse_position().into(), scale: 1.0, controls: String::new() }
    }

    pub fn take_top(&mut self, height: f32) -> Rect {
        let strip = Rect { h: height, ..self.free };
        (self.free.y, self.free.h) = (strip.bottom(), self.free.h - height);
        strip
    }

    pub fn take_bottom(&mut self, height: f32) -> Rect {
        self.free.h -= height;
        Rect { y: self.free.bottom(), h: height, ..self.free }
    }

    /// Fits `world` into what is free. From here on, drawing and the pointer are in its units, and nothing shows outside it.
    pub fn stage(&mut self, world: Rect) {
        self.scale = (self.free.size() / world.size()).min_element().max(0.01);
        let (size, centre) = (world.size() * self.scale, self.free.center());
        let corner = vec2(centre.x - size.x / 2.0, screen_height() - centre.y - size.y / 2.0);
        let [corner, pixels] = [corner, size].map(|units| (units * screen_dpi_scale()).as_ivec2());
        let viewport = Some((corner.x, corner.y, pixels.x, pixels.y));
        set_camera(&Camera2D { target: world.center(), zoom: 2.0 / world.size(), viewport, ..Camera2D::default() });
        self.pointer = world.center() + (self.pointer - centre) / self.scale;
    }

    pub fn is_over(&self, area: Rect) -> bool {
        area.contains(self.pointer)
    }

    /// Makes an area a control, and says whether it was clicked.
    pub fn control(&mut self, name: &str, area: Rect) -> bool {
        self.controls += &format!("{} {} {} {} {name}\n", area.x, area.y, area.w, area.h);
        self.is_over(area) && is_mouse_button_pressed(MouseButton::Left)
    }

    /// Takes a strip off the bottom, and gives the places for a row of buttons in it.
    pub fn row<const N: usize>(&mut self) -> [Rect; N] {
        let strip = self.take_bottom(FINGER + 8.0);
        let each = ((strip.w - 8.0) / N as f32).min(170.0);
        let left = strip.center().x - each * N as f32 / 2.0 + 4.0;
        std::array::from_fn(|index| Rect::new(left + each * index as f32, strip.y, each - 8.0, FINGER))
    }

    /// Draws a button, and says whether it was clicked.
    pub fn button(&mut self, area: Rect, label: &str, is_on: bool) -> bool {
        let fill = if self.is_over(area) { LINE } else { PANEL };
        fill_rect(area, if is_on { ORANGE } else { fill });
        self.fitted(label, area, 16.0, if is_on { NIGHT } else { INK });
        self.control(label, area)
    }

    /// Draws text in the middle of an area, smaller than `size` if that makes it fit.
    pub fn fitted(&self, text: &str, area: Rect, size: f32, color: Color) {
        self.centred(text, area.center(), size.min((area.w - 4.0) / (LETTER * text.len() as f32)), color);
    }

    /// The letters are drawn for the screen's own pixels, and never too small to read.
    pub fn centred(&self, text: &str, centre: Vec2, size: f32, color: Color) {
        let shown = (size * self.scale).max(SMALLEST_TEXT).floor();
        let (font, font_size, font_scale) = (Some(self.font), shown as u16, 1.0 / self.scale);
        let width = measure_text(text, font, font_size, font_scale).width;
        let corner = (centre + vec2(-width / 2.0, 0.35 * shown * font_scale)).round();
        draw_text_ex(
            text,
            corner.x,
            corner.y,
            TextParams { font, font_size, font_scale, color, ..TextParams::default() },
        );
    }

    /// Code or help along the bottom, with room for `longest` letters, so that the scene above it keeps its place.
    pub fn footer(&mut self, text: &str, longest: usize, color: Color) {
        let columns = (((self.free.w - 16.0) / (14.0 * LETTER)) as usize).max(20);
        let strip = self.take_bottom(20.0 * longest.div_ceil(columns) as f32 + 24.0);
        fill_rect(strip, PANEL);
        let mut lines = vec![String::new()];
        for word in text.split_inclusive([' ', '.']) {
            match lines.last_mut().filter(|line| line.len() + word.len() <= columns) {
                Some(line) => *line += word,
                None => lines.push(word.into()),
            }
        }
        for (row, line) in (0_u8..).zip(&lines) {
            let offset = 20.0 * (f32::from(row) - (lines.len() - 1) as f32 / 2.0);
            self.centred(line, strip.center() + vec2(0.0, offset), 14.0, color);
        }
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

/// One cell of a grid over `area`, counted row by row, with a gap around it.
pub fn cell(area: Rect, grid: UVec2, index: u32, gap: f32) -> Rect {
    let size = (area.size() - gap) / grid.as_vec2();
    let corner = area.point() + gap + size * uvec2(index % grid.x, index / grid.x).as_vec2();
    Rect::new(corner.x, corner.y, size.x - gap, size.y - gap)
}
