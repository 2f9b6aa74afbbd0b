//! Every named easing, as a plot with a moving ball. It needs only plain `Tween`s, and no animator.

use macroquad::prelude::*;
use twixt::Timer;
use twixt::prelude::*;

use super::Scene;
use crate::ui::{self, Ui};
use crate::{page, paint};

const COUNT: u32 = Easing::PENNER.len() as u32 + 1;
/// The least room in which a curve has a shape and its name can be read.
const SMALLEST_CARD: Vec2 = vec2(96.0, 76.0);
const GAP: f32 = 4.0;
/// The most letters in the line of code.
const LINE_LENGTH: usize = 80;

fn easing(index: u32) -> Easing {
    Easing::PENNER.get(index as usize).copied().unwrap_or(Easing::ThereAndBack)
}

/// The columns and rows of one page. Where there is room, that holds every curve.
fn grid(room: Vec2) -> UVec2 {
    let most = ((room - GAP) / SMALLEST_CARD).as_uvec2().clamp(UVec2::ONE, UVec2::splat(8));
    uvec2(most.x, most.y.min(COUNT.div_ceil(most.x)))
}

pub struct Gallery {
    time: Tween<f32>,
    chosen: u32,
    /// The page that has this curve is shown.
    in_view: u32,
    /// How much of the line of code has been typed.
    typed: Tween<usize>,
    has_copied: bool,
    /// Runs while the button says whether the line was copied.
    notice: Timer,
}

impl Gallery {
    pub fn new() -> Self {
        let mut gallery = Self {
            time: Tween::new(0.0, 1.0, millis(1600)).gap(millis(500)).forever(),
            chosen: 0,
            in_view: 0,
            typed: Tween::new(0, LINE_LENGTH, millis(400)),
            has_copied: false,
            notice: Timer::after(secs(2.0)).stopped(),
        };
        gallery.choose_named("OutBounce");
        gallery
    }

    pub fn chosen(&self) -> Easing {
        easing(self.chosen)
    }

    /// Chooses the curve with this name, if there is one.
    pub fn choose_named(&mut self, name: &str) {
        let named = name.parse().ok();
        if let Some(index) = (0..COUNT).find(|&index| named == Some(easing(index))) {
            self.choose(index);
        }
    }

    fn choose(&mut self, index: u32) {
        (self.chosen, self.in_view) = (index, index);
        self.typed.restart();
        self.notice.stop();
    }

    fn code(&self) -> String {
        format!("anim.play(prop!(Game.ball.y).to(104.0, secs(1.6)).ease(Easing::{:?}));", self.chosen())
    }

    fn copy_button(&mut self, ui: &mut Ui, area: Rect) {
        let has_notice = self.notice.status().is_active();
        let label = match (has_notice, self.has_copied) {
            (false, _) => "Copy the line",
            (true, true) => "Copied",
            (true, false) => "Could not copy",
        };
        if ui.button(area, label, has_notice).is_clicked {
            self.has_copied = page::copy(&self.code());
            self.notice.restart();
        }
    }

    fn card(&mut self, ui: &mut Ui, index: u32, area: Rect) {
        let name = format!("{:?}", easing(index));
        if ui.control(&name, area).is_clicked {
            self.choose(index);
        }
        let is_lit = self.chosen == index || ui.is_hovered(area);
        paint::fill_rect(area, if is_lit { paint::LINE } else { paint::PANEL });
        // The space above and below the plot is for curves that overshoot.
        let room = area.h - 20.0;
        let curve = Rect::new(area.x + 8.0, area.y + 0.23 * room, area.w - 28.0, 0.56 * room);
        plot(curve, easing(index), self.time.value(), paint::RAINBOW[index.div_ceil(3) as usize % 5]);
        let label = Rect { y: area.y + room, h: 20.0, ..area };
        ui.fitted(&name, label, 14.0, if is_lit { paint::INK } else { paint::DIM });
    }
}

fn plot(area: Rect, easing: Easing, time: f32, color: Color) {
    let point = |t: f32| vec2(area.x + area.w * t, area.bottom() - area.h * easing.apply(t));
    for y in [area.top(), area.bottom()] {
        draw_line(area.x, y, area.right(), y, 1.0, paint::LINE);
    }
    for (from, to) in (0..64_u8).map(|piece| (f32::from(piece) / 64.0, f32::from(piece + 1) / 64.0)) {
        let shade = if to <= time { color } else { color.with_alpha(0.3) };
        draw_line(point(from).x, point(from).y, point(to).x, point(to).y, 2.0, shade);
    }
    paint::disc(point(time), 2.5, paint::INK);
    paint::disc(vec2(area.right() + 10.0, point(time).y), 5.0, color);
}

impl Scene for Gallery {
    fn frame(&mut self, ui: &mut Ui, step: Span) {
        self.time.update(step);
        self.notice.update(step);
        let code = self.code();
        ui.footer(&code[..self.typed.update(step).min(code.len())], LINE_LENGTH, paint::TEAL);

        let [copy, more] = ui.take_buttons();
        let grid = grid(ui.free.size());
        let (each, pages) = (grid.element_product(), COUNT.div_ceil(grid.element_product()));
        let page = self.in_view / each;
        if pages == 1 {
            self.copy_button(ui, copy.offset((more.point() - copy.point()) / 2.0));
        } else {
            self.copy_button(ui, copy);
            if ui.button(more, &format!("More ({} of {pages})", page + 1), false).is_clicked {
                self.in_view = (page + 1) % pages * each;
            }
        }
        for (place, index) in (0..each).zip(page * each..COUNT) {
            self.card(ui, index, ui::cell(ui.free, grid, place, GAP));
        }
    }

    fn describe(&self) -> String {
        self.code()
    }
}
