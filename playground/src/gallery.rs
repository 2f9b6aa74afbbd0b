//! Every named easing, as a plot with a moving ball. It needs only plain `Tween`s, and no animator.

use macroquad::prelude::*;
use twixt::prelude::*;

use crate::Scene;
use crate::ui::{self, Ui};

pub struct Gallery {
    time: Tween<f32>,
    chosen: Option<Easing>,
    /// How much of the line of code has been typed.
    typed: Tween<usize>,
}

impl Gallery {
    pub fn new() -> Self {
        Self {
            time: Tween::new(0.0, 1.0, millis(1600)).gap(millis(500)).forever(),
            chosen: None,
            typed: Tween::new(0, 80, millis(400)),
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
    ui::disc(vec2(area.right() + 12.0, point(time).y), 5.0, color);
}

impl Scene for Gallery {
    fn frame(&mut self, ui: &Ui, step: Span) {
        let time = self.time.update(step);
        for (index, easing) in Easing::PENNER.into_iter().chain([Easing::ThereAndBack]).enumerate() {
            let card =
                Rect::new(12.0 + 118.0 * (index % 8) as f32, ui::TOP + 10.0 + 126.0 * (index / 8) as f32, 110.0, 118.0);
            if ui.is_clicked(card) {
                self.chosen = Some(easing);
                self.typed.restart();
            }
            let is_lit = self.chosen == Some(easing) || ui.is_over(card);
            ui::fill_rect(card, if is_lit { ui::LINE } else { ui::PANEL });
            plot(Rect::new(card.x + 10.0, card.y + 24.0, 76.0, 52.0), easing, time, ui::RAINBOW[index.div_ceil(3) % 5]);
            ui::centred(
                &format!("{easing:?}"),
                vec2(card.center().x, card.bottom() - 12.0),
                16,
                if is_lit { ui::INK } else { ui::DIM },
            );
        }
        match self.chosen {
            Some(easing) => {
                let code = format!("anim.play(prop!(Game.ball.y).to(104.0, secs(1.6)).ease(Easing::{easing:?}));");
                ui::footer(&code[..self.typed.update(step).min(code.len())], ui::TEAL);
            }
            None => ui::footer("Click a curve for its line of code", ui::DIM),
        }
    }
}
