//! Every named easing, as a plot with a moving ball. It needs only plain `Tween`s, and no animator.

use macroquad::prelude::*;
use twixt::prelude::*;

use crate::Scene;
use crate::ui::{self, Ui};

pub struct Gallery {
    time: Tween<f32>,
    chosen: Easing,
    /// How much of the line of code has been typed.
    typed: Tween<usize>,
    /// Runs while the button says that the line was copied.
    copied: twixt::Timer,
}

impl Gallery {
    pub fn new() -> Self {
        Self {
            time: Tween::new(0.0, 1.0, millis(1600)).gap(millis(500)).forever(),
            chosen: Easing::OutBounce,
            typed: Tween::new(0, 80, millis(400)),
            copied: twixt::Timer::after(secs(1.5)).stopped(),
        }
    }
}

fn plot(area: Rect, easing: Easing, time: f32, color: Color) {
    let point = |t: f32| vec2(area.x + area.w * t, area.bottom() - area.h * easing.apply(t));
    for y in [area.top(), area.bottom()] {
        draw_line(area.x, y, area.right(), y, 1.0, ui::LINE);
    }
    for (from, to) in (0..64_u8).map(|piece| (f32::from(piece) / 64.0, f32::from(piece + 1) / 64.0)) {
        let shade = if to <= time { color } else { color.with_alpha(0.3) };
        draw_line(point(from).x, point(from).y, point(to).x, point(to).y, 2.0, shade);
    }
    ui::disc(point(time), 2.5, ui::INK);
    ui::disc(vec2(area.right() + 10.0, point(time).y), 5.0, color);
}

fn easings() -> impl Iterator<Item = Easing> {
    Easing::PENNER.into_iter().chain([Easing::ThereAndBack])
}

impl Gallery {
    fn code(&self) -> String {
        format!("anim.play(prop!(Game.ball.y).to(104.0, secs(1.6)).ease(Easing::{:?}));", self.chosen)
    }
}

impl Scene for Gallery {
    fn frame(&mut self, ui: &mut Ui<'_>, step: Span) {
        let (time, code) = (self.time.update(step), self.code());
        ui.footer(&code[..self.typed.update(step).min(code.len())], 80, ui::TEAL);
        self.copied.update(step);
        let ([button], is_copied) = (ui.row(), self.copied.status().is_active());
        if ui.button(button, if is_copied { "Copied" } else { "Copy the line" }, is_copied) {
            miniquad::window::clipboard_set(&code);
            self.copied.restart();
        }

        let grid = if ui.free.w > 780.0 { uvec2(8, 4) } else { uvec2(4, 8) };
        for (index, easing) in (0..).zip(easings()) {
            let (card, name) = (ui::cell(ui.free, grid, index, 4.0), format!("{easing:?}"));
            if ui.control(&name, card) {
                self.chosen = easing;
                self.typed.restart();
            }
            let is_lit = self.chosen == easing || ui.is_over(card);
            ui::fill_rect(card, if is_lit { ui::LINE } else { ui::PANEL });
            let room = card.h - 20.0;
            let curve = Rect::new(card.x + 8.0, card.y + 0.24 * room, card.w - 28.0, 0.54 * room);
            plot(curve, easing, time, ui::RAINBOW[index.div_ceil(3) as usize % 5]);
            ui.fitted(
                &name,
                Rect { y: card.y + room - 2.0, h: 20.0, ..card },
                14.0,
                if is_lit { ui::INK } else { ui::DIM },
            );
        }
    }

    fn describe(&self) -> String {
        self.code()
    }

    fn detail(&self) -> Option<String> {
        Some(format!("{:?}", self.chosen))
    }

    fn set_detail(&mut self, name: &str) {
        self.chosen = easings().find(|&easing| name.parse() == Ok(easing)).unwrap_or(self.chosen);
    }
}
