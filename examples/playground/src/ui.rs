//! Layout, text and buttons.

use macroquad::prelude::*;

use crate::controls::{Controls, Response};
use crate::input::Input;
use crate::paint::{self, INK, LINE, NIGHT, ORANGE, PANEL};

/// The height of anything that a finger must hit.
pub const FINGER: f32 = 44.0;
const GAP: f32 = 8.0;
const SMALLEST_TEXT: f32 = 12.0;
/// The width of a letter, as a share of the font's size.
const LETTER: f32 = 0.602;

/// In each frame, controls take strips off the window, and the stage gets what is left.
pub struct Ui {
    font: Font,
    pub input: Input,
    pub controls: Controls,
    pub free: Rect,
    /// Units of the window in one of the stage.
    scale: f32,
}

impl Ui {
    pub fn new() -> Self {
        let font = load_ttf_font_from_bytes(epaint_default_fonts::HACK_REGULAR).expect("the font is built in");
        Self { font, input: Input::new(), controls: Controls::default(), free: Rect::default(), scale: 1.0 }
    }

    pub fn begin_frame(&mut self) {
        self.input.read();
        self.controls.begin(&self.input);
        (self.free, self.scale) = (Rect::new(0.0, 0.0, screen_width(), screen_height()), 1.0);
        clear_background(NIGHT);
    }

    pub fn end_frame(&self) {
        set_default_camera();
        if let Some((_, area)) = self.controls.focused() {
            draw_rectangle_lines(area.x, area.y, area.w, area.h, 6.0, INK);
        }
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

    fn take_right(&mut self, width: f32) -> Rect {
        self.free.w -= width;
        Rect { x: self.free.right(), w: width, ..self.free }
    }

    /// Gives the places for some buttons: along the bottom, or down the side of a phone that is held sideways.
    pub fn take_buttons<const N: usize>(&mut self) -> [Rect; N] {
        let is_sideways = screen_height() < screen_width().min(480.0);
        let (strip, size, stride) = if is_sideways {
            (self.take_right(116.0 + GAP), vec2(116.0, FINGER), vec2(0.0, FINGER + GAP))
        } else {
            let each = ((self.free.w - GAP) / N as f32).min(170.0);
            (self.take_bottom(FINGER + GAP), vec2(each - GAP, FINGER), vec2(each, 0.0))
        };
        let first = strip.center() - size / 2.0 - stride * (N - 1) as f32 / 2.0;
        std::array::from_fn(|index| Rect::new(first.x, first.y, size.x, size.y).offset(stride * index as f32))
    }

    /// Fits `world` into what is free. From here on drawing is in its units, and nothing shows outside it. The function
    /// that it returns finds a point of the window there.
    pub fn stage(&mut self, world: Rect) -> impl Fn(Vec2) -> Vec2 + use<> {
        let scale = (self.free.size() / world.size()).min_element().max(0.01);
        let (size, centre) = (world.size() * scale, self.free.center());
        let corner = vec2(centre.x - size.x / 2.0, screen_height() - centre.y - size.y / 2.0);
        let [corner, pixels] = [corner, size].map(|units| (units * screen_dpi_scale()).as_ivec2());
        let viewport = Some((corner.x, corner.y, pixels.x, pixels.y));
        set_camera(&Camera2D { target: world.center(), zoom: 2.0 / world.size(), viewport, ..Camera2D::default() });
        self.scale = scale;
        move |point| world.center() + (point - centre) / scale
    }

    pub fn is_hovered(&self, area: Rect) -> bool {
        self.input.mouse.is_some_and(|mouse| area.contains(mouse))
    }

    /// Whether a key was pressed for the scene. Space is for the control that has the focus, if one has.
    pub fn shortcut(&self, key: KeyCode) -> bool {
        self.input.was_pressed(key) && (key != KeyCode::Space || self.controls.focused().is_none())
    }

    /// Makes an area a control, and leaves the drawing to the caller.
    pub fn control(&mut self, name: &str, area: Rect) -> Response {
        self.controls.add(name, area, &self.input)
    }

    pub fn button(&mut self, area: Rect, label: &str, is_on: bool) -> Response {
        let response = self.control(label, area);
        let fill = if response.is_held || self.is_hovered(area) { LINE } else { PANEL };
        paint::fill_rect(area, if is_on { ORANGE } else { fill });
        self.fitted(label, area, 16.0, if is_on { NIGHT } else { INK });
        response
    }

    /// Draws text in the middle of an area, smaller than `size` if that makes it fit.
    pub fn fitted(&self, text: &str, area: Rect, size: f32, color: Color) {
        self.centred(text, area.center(), size.min((area.w - GAP) / (LETTER * text.len() as f32)), color);
    }

    /// The letters are drawn for the screen's own pixels, and never too small to read.
    pub fn centred(&self, text: &str, centre: Vec2, size: f32, color: Color) {
        let shown = (size * self.scale).max(SMALLEST_TEXT).floor();
        let (font, font_size, font_scale) = (Some(&self.font), shown as u16, 1.0 / self.scale);
        let width = measure_text(text, font, font_size, font_scale).width;
        let corner = (centre + vec2(-width / 2.0, 0.35 * shown * font_scale)).round();
        let look = TextParams { font, font_size, font_scale, color, ..TextParams::default() };
        draw_text_ex(text, corner.x, corner.y, look);
    }

    /// Code or help along the bottom, with room for `longest` letters, so that the scene above it keeps its place.
    pub fn footer(&mut self, text: &str, longest: usize, color: Color) {
        let columns = (((self.free.w - 2.0 * GAP) / (14.0 * LETTER)) as usize).max(20);
        let strip = self.take_bottom(18.0 * longest.div_ceil(columns) as f32 + 20.0);
        paint::fill_rect(strip, PANEL);
        let mut lines = vec![String::new()];
        for word in text.split_inclusive([' ', ')']) {
            match lines.last_mut().filter(|line| line.len() + word.len() <= columns) {
                Some(line) => *line += word,
                None => lines.push(word.into()),
            }
        }
        for (row, line) in (0_u8..).zip(&lines) {
            let offset = 18.0 * (f32::from(row) - (lines.len() - 1) as f32 / 2.0);
            self.centred(line, strip.center() + vec2(0.0, offset), 14.0, color);
        }
    }
}

/// One cell of a grid over `area`, counted row by row, with a gap around it.
pub fn cell(area: Rect, grid: UVec2, index: u32, gap: f32) -> Rect {
    let size = (area.size() - gap) / grid.as_vec2();
    let corner = area.point() + gap + size * uvec2(index % grid.x, index / grid.x).as_vec2();
    Rect::new(corner.x, corner.y, size.x - gap, size.y - gap)
}
