//! A button and a slider that know nothing of the game.

use macroquad::prelude::*;
use twixt::Handle;
use twixt::prelude::*;

pub const INK: Color = Color::from_hex(0xf1f2fa);
pub const PANEL: Color = Color::from_hex(0x383b57);
pub const ACCENT: Color = Color::from_hex(0xd9731a);

fn pointer() -> Vec2 {
    mouse_position().into()
}

pub fn centred(text: &str, centre: Vec2, size: u16) {
    let width = measure_text(text, None, size, 1.0).width;
    draw_text(text, centre.x - width / 2.0, centre.y + f32::from(size) / 4.0, size.into(), INK);
}

pub struct Button {
    label: &'static str,
    centre: Vec2,
    scale: f32,
    fill: [f32; 4],
}

impl Button {
    const SIZE: Vec2 = vec2(220.0, 52.0);

    pub fn new(label: &'static str, centre: Vec2) -> Self {
        Self { label, centre, scale: 1.0, fill: PANEL.into() }
    }

    /// Slides in from the left.
    pub fn enter<H: Handle<Target = Self>>(&self, this: H) -> Anim<H::World> {
        let x = prop!(Self.centre.x in this);
        x.from_to(-Self::SIZE.x, self.centre.x, millis(400)).ease(Easing::OutBack).prefill().into()
    }

    /// Draws it, and says whether it was clicked.
    pub fn frame<H: Handle<Target = Self>>(&self, this: H, anim: &mut Animator<H::World>) -> bool {
        let is_hovered = (pointer() - self.centre).abs().cmplt(Self::SIZE / 2.0).all();
        let (scale, fill) = if is_hovered { (1.1, ACCENT) } else { (1.0, PANEL) };
        anim.follow(prop!(Self.scale in this).spring_to(scale, Spring::new(millis(250), 0.4)));
        anim.follow(prop!(Self.fill in this).to(fill.into(), millis(120)));

        let is_clicked = is_hovered && is_mouse_button_pressed(MouseButton::Left);
        if is_clicked {
            anim.play(prop!(Self.scale in this).punch(-0.15, millis(300)));
        }
        let Self { centre, scale, .. } = *self;
        let size = Self::SIZE * scale;
        draw_rectangle(centre.x - size.x / 2.0, centre.y - size.y / 2.0, size.x, size.y, self.fill.into());
        centred(self.label, centre, 32);
        is_clicked
    }
}

pub struct Slider {
    label: &'static str,
    rail: Rect,
    shown: f32,
}

impl Slider {
    pub fn new(label: &'static str, centre: Vec2) -> Self {
        Self { label, rail: Rect::new(centre.x - 150.0, centre.y - 16.0, 300.0, 32.0), shown: 0.0 }
    }

    /// Draws it, and lets the pointer set `value`, from 0 to 1.
    pub fn frame<H: Handle<Target = Self>>(&self, this: H, anim: &mut Animator<H::World>, value: &mut f32) {
        let Rect { x, y, w, h } = self.rail;
        if self.rail.contains(pointer()) && is_mouse_button_down(MouseButton::Left) {
            *value = (pointer().x - x) / w;
        }
        anim.follow(prop!(Self.shown in this).spring_to(*value, Spring::new(millis(300), 0.2)));
        draw_rectangle(x, y, w, h, PANEL);
        draw_rectangle(x, y, w * self.shown, h, ACCENT);
        centred(&format!("{} {:.0}%", self.label, *value * 100.0), self.rail.center(), 24);
    }
}
