//! The places that a user can press, and which of them the keyboard is on.

use macroquad::prelude::*;

use crate::input::{Input, Press};

/// What the user is doing to one control.
pub struct Response {
    /// The fingers that went down on it, wherever they are now.
    pub presses: Vec<Press>,
    /// Enter or Space went down on it.
    pub is_entered: bool,
    pub is_held: bool,
    /// It was entered, or a finger was lifted from it. A browser only lets a page copy text at those moments.
    pub is_clicked: bool,
}

/// The controls of this frame, in the order that they were added.
#[derive(Default)]
pub struct Controls {
    all: Vec<(String, Rect)>,
    focus: Option<usize>,
}

impl Controls {
    /// Moves the focus among the controls of the last frame, and then forgets those.
    pub fn begin(&mut self, input: &Input) {
        self.focus = self.focus.filter(|&index| index < self.all.len() && input.presses.is_empty());
        for &(_, is_backward) in input.keys.iter().filter(|(key, _)| *key == KeyCode::Tab) {
            let mut order = self.reading_order();
            if is_backward {
                order.reverse();
            }
            let next = order.iter().position(|&index| Some(index) == self.focus).map_or(0, |place| place + 1);
            self.focus = order.get(next).copied();
        }
        self.all.clear();
    }

    pub fn add(&mut self, name: &str, area: Rect, input: &Input) -> Response {
        let has_focus = self.focus == Some(self.all.len());
        self.all.push((name.into(), area));
        let presses: Vec<Press> = input.presses.iter().filter(|press| area.contains(press.start)).copied().collect();
        let keys = [KeyCode::Enter, KeyCode::Space];
        let is_entered = has_focus && keys.iter().any(|&key| input.was_pressed(key));
        Response {
            is_entered,
            is_held: !presses.is_empty() || has_focus && keys.iter().any(|&key| input.is_held(key)),
            is_clicked: is_entered || presses.iter().any(|press| press.is_lifted && area.contains(press.at)),
            presses,
        }
    }

    /// The name and the place of the control that the keyboard is on.
    pub fn focused(&self) -> Option<&(String, Rect)> {
        self.all.get(self.focus?)
    }

    /// A line for each, with its place and its name, in the order that Tab visits them.
    pub fn list(&self) -> String {
        let line = |(name, area): &(String, Rect)| format!("{} {} {} {} {name}\n", area.x, area.y, area.w, area.h);
        self.reading_order().into_iter().map(|index| line(&self.all[index])).collect()
    }

    fn reading_order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.all.len()).collect();
        order.sort_by_key(|&index| (self.all[index].1.y as i32, self.all[index].1.x as i32));
        order
    }
}
