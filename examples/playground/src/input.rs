//! What the mouse, the fingers and the keys have done since the last frame.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyMods, TouchPhase};
use macroquad::prelude::*;

/// The id of a press of the mouse's button, which no finger has.
const MOUSE: u64 = u64::MAX;
/// How far a finger can slip and still make a tap.
const SLIP: f32 = 10.0;

/// One finger on the screen, or the mouse with its button down.
#[derive(Clone, Copy)]
pub struct Press {
    id: u64,
    pub start: Vec2,
    pub at: Vec2,
    /// It is a finger that has moved. A mouse can click as it moves, so it is never this.
    pub is_drag: bool,
    /// It ended in this frame. One that was cancelled just disappears.
    pub is_lifted: bool,
}

pub struct Input {
    subscriber: usize,
    pub presses: Vec<Press>,
    /// Where the mouse is, unless a finger was used last.
    pub mouse: Option<Vec2>,
    pub has_mouse_moved: bool,
    /// The keys that went down in this frame, and whether Shift was held for each.
    pub keys: Vec<(KeyCode, bool)>,
}

impl Input {
    pub fn new() -> Self {
        simulate_mouse_with_touch(false);
        let subscriber = register_input_subscriber();
        Self { subscriber, presses: Vec::new(), mouse: None, has_mouse_moved: false, keys: Vec::new() }
    }

    pub fn read(&mut self) {
        self.presses.retain(|press| !press.is_lifted);
        self.keys.clear();
        self.has_mouse_moved = false;
        repeat_all_miniquad_input(self, self.subscriber);
    }

    pub fn was_pressed(&self, key: KeyCode) -> bool {
        self.keys.iter().any(|&(pressed, _)| pressed == key)
    }

    /// A key that went down and up within one frame counts as held for that frame.
    pub fn is_held(&self, key: KeyCode) -> bool {
        is_key_down(key) || self.was_pressed(key)
    }

    /// The way that the arrow keys point.
    pub fn arrows(&self) -> Vec2 {
        let [left, right, up, down] =
            [KeyCode::Left, KeyCode::Right, KeyCode::Up, KeyCode::Down].map(|key| f32::from(self.is_held(key)));
        vec2(right - left, down - up)
    }

    /// Where the mouse is, if it has just moved.
    pub fn moved_mouse(&self) -> Option<Vec2> {
        self.mouse.filter(|_| self.has_mouse_moved)
    }

    fn track(&mut self, phase: TouchPhase, id: u64, pixel: Vec2) {
        let at = pixel / screen_dpi_scale();
        self.mouse = (id == MOUSE).then_some(at);
        if matches!(phase, TouchPhase::Started | TouchPhase::Cancelled) {
            self.presses.retain(|press| press.id != id || press.is_lifted);
        }
        if phase == TouchPhase::Started {
            self.presses.push(Press { id, start: at, at, is_drag: false, is_lifted: false });
        }
        if let Some(press) = self.presses.iter_mut().find(|press| press.id == id && !press.is_lifted) {
            press.at = at;
            press.is_drag |= id != MOUSE && at.distance(press.start) > SLIP;
            press.is_lifted = phase == TouchPhase::Ended;
        }
    }
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        self.track(phase, id, vec2(x, y));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.has_mouse_moved = true;
        self.track(TouchPhase::Moved, MOUSE, vec2(x, y));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.track(TouchPhase::Started, MOUSE, vec2(x, y));
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.track(TouchPhase::Ended, MOUSE, vec2(x, y));
        }
    }

    fn key_down_event(&mut self, key: KeyCode, with: KeyMods, is_repeat: bool) {
        let is_systems = with.ctrl || with.alt || with.logo;
        if !is_systems && (!is_repeat || key == KeyCode::Tab) {
            self.keys.push((key, with.shift));
        }
    }

    fn window_minimized_event(&mut self) {
        self.presses.clear();
    }
}
