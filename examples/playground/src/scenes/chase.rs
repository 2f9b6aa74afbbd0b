//! A spring and a tween chase the pointer. The spring keeps its velocity, and the tween takes a new one each time.

use std::collections::VecDeque;

use macroquad::prelude::*;
use twixt::prelude::*;

use super::Scene;
use crate::paint;
use crate::ui::{self, Ui};

const TRAIL: usize = 40;
/// How near the edge of its pane the middle of a ball or of the goal can come.
const MARGIN: f32 = 24.0;

/// The point that is this share of the way across a pane. A ball that overshoots the edge stays against it.
fn place(pane: Rect, share: Vec2) -> Vec2 {
    (pane.point() + share * pane.size()).max(pane.point() + MARGIN).min(pane.point() + pane.size() - MARGIN)
}

/// Each is a share of its pane.
#[derive(Clone, Copy)]
struct Chasers {
    sprung: Vec2,
    tweened: Vec2,
}

pub struct Chase {
    chasers: Chasers,
    anim: Animator<Chasers>,
    goal: Vec2,
    bounce: f32,
    trail: VecDeque<Chasers>,
}

impl Chase {
    pub fn new() -> Self {
        let goal = Vec2::splat(0.5);
        Self {
            chasers: Chasers { sprung: goal, tweened: goal },
            anim: Animator::new(),
            goal,
            bounce: 0.5,
            trail: VecDeque::new(),
        }
    }
}

impl Scene for Chase {
    fn frame(&mut self, ui: &mut Ui, step: Span) {
        ui.footer("Point, or use the arrows. The buttons set the bounce.", 53, paint::DIM);
        for (area, bounce) in ui.take_buttons::<4>().into_iter().zip([0.0, 0.25, 0.5, 0.75]) {
            if ui.button(area, &bounce.to_string(), self.bounce == bounce).is_clicked {
                self.bounce = bounce;
            }
        }
        let grid = if ui.free.w > ui.free.h { uvec2(2, 1) } else { uvec2(1, 2) };
        let panes = [0, 1].map(|index| ui::cell(ui.free, grid, index, 8.0));
        for pointer in ui.input.presses.iter().map(|press| press.at).chain(ui.input.moved_mouse()) {
            if let Some(pane) = panes.into_iter().find(|pane| pane.contains(pointer)) {
                self.goal = (pointer - pane.point()) / pane.size();
            }
        }
        self.goal = (self.goal + 2.0 * ui.input.arrows() * step.as_secs_f32()).clamp(Vec2::ZERO, Vec2::ONE);

        self.anim.follow(prop!(Chasers.sprung).spring_to(self.goal, Spring::new(millis(500), self.bounce)));
        self.anim.follow(prop!(Chasers.tweened).to(self.goal, millis(700)).ease(Easing::OutCubic));
        self.anim.update(&mut self.chasers, step);
        self.trail.truncate(TRAIL);
        self.trail.push_front(self.chasers);

        for (pane, title) in panes.into_iter().zip(["spring_to(goal, spring)", "to(goal, time).ease(..)"]) {
            paint::fill_rect(pane, paint::PANEL);
            ui.fitted(title, Rect { h: 40.0, ..pane }, 15.0, paint::DIM);
            draw_poly_lines(place(pane, self.goal).x, place(pane, self.goal).y, 40, 22.0, 0.0, 2.0, paint::DIM);
        }
        for (age, past) in self.trail.iter().enumerate().rev() {
            let fade = 1.0 - age as f32 / TRAIL as f32;
            let alpha = if age == 0 { 1.0 } else { 0.25 * fade };
            paint::disc(place(panes[0], past.sprung), 4.0 + 12.0 * fade, paint::ORANGE.with_alpha(alpha));
            paint::disc(place(panes[1], past.tweened), 4.0 + 12.0 * fade, paint::TEAL.with_alpha(alpha));
        }
    }

    fn describe(&self) -> String {
        let Vec2 { x, y } = self.goal * 100.0;
        format!("A spring with a bounce of {} and a tween chase a goal at {x:.0}%, {y:.0}%", self.bounce)
    }
}
