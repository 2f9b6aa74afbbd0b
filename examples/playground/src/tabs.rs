//! The row of tabs along the top.

use macroquad::prelude::*;
use twixt::Sprung;
use twixt::prelude::*;

use crate::paint;
use crate::ui::{FINGER, Ui};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Easings,
    Timeline,
    Springs,
    Breaker,
    Swarm,
}

const TABS: [(Tab, KeyCode); 5] = [
    (Tab::Easings, KeyCode::Key1),
    (Tab::Timeline, KeyCode::Key2),
    (Tab::Springs, KeyCode::Key3),
    (Tab::Breaker, KeyCode::Key4),
    (Tab::Swarm, KeyCode::Key5),
];

pub struct Tabs {
    pub open: Tab,
    /// Its place, counted in tabs.
    underline: Tween<f32, Sprung<f32>>,
}

impl Tabs {
    pub fn new() -> Self {
        Self { open: Tab::Easings, underline: Tween::spring(0.0, 0.0, Spring::new(millis(300), 0.3)) }
    }

    /// Opens the tab with this name, if there is one.
    pub fn open_named(&mut self, name: &str) {
        let named = TABS.into_iter().find(|(tab, _)| format!("{tab:?}").eq_ignore_ascii_case(name));
        self.open = named.map_or(self.open, |(tab, _)| tab);
    }

    pub fn frame(&mut self, ui: &mut Ui, step: Span) {
        let bar = ui.take_top(FINGER + 4.0);
        paint::fill_rect(bar, paint::PANEL);
        let left = if bar.w < 640.0 { 0.0 } else { 130.0 };
        if left > 0.0 {
            ui.centred("twixt", vec2(left / 2.0, bar.center().y), 26.0, paint::ORANGE);
        }
        let each = ((bar.w - left) / TABS.len() as f32).min(150.0);
        for (index, (tab, key)) in TABS.into_iter().enumerate() {
            let (name, area) = (format!("{tab:?}"), Rect { x: left + each * index as f32, w: each, ..bar });
            if ui.control(&name, area).is_clicked || ui.shortcut(key) {
                self.open = tab;
            }
            let color = if tab == self.open || ui.is_hovered(area) { paint::INK } else { paint::DIM };
            ui.centred(&name, area.center(), (each / 5.5).min(16.0), color);
        }
        self.underline.follow(f32::from(self.open as u8));
        draw_rectangle(left + each * self.underline.update(step), bar.bottom() - 3.0, each, 3.0, paint::ORANGE);
    }
}
