//! A spring and a tween chase the pointer. The spring keeps its velocity, and the tween takes a new one each time.

use std::collections::VecDeque;

use macroquad::prelude::*;
use twixt::prelude::*;

use crate::Scene;
use crate::ui::{self, Ui};

const TRAIL: usize = 40;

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
    fn frame(&mut self, ui: &mut Ui<'_>, step: Span) {
        ui.footer("Point at either side. The buttons set the spring's bounce", 58, ui::DIM);
        for (area, bounce) in ui.row::<4>().into_iter().zip([0.0, 0.25, 0.5, 0.75]) {
            if ui.button(area, &bounce.to_string(), self.bounce == bounce) {
                self.bounce = bounce;
            }
        }
        let grid = if ui.free.w > ui.free.h { uvec2(2, 1) } else { uvec2(1, 2) };
        let panes = [0, 1].map(|index| ui::cell(ui.free, grid, index, 8.0));
        if let Some(pane) = panes.into_iter().find(|&pane| ui.is_over(pane)) {
            self.goal = (ui.pointer - pane.point()) / pane.size();
        }

        self.anim.follow(prop!(Chasers.sprung).spring_to(self.goal, Spring::new(millis(500), self.bounce)));
        self.anim.follow(prop!(Chasers.tweened).to(self.goal, millis(700)).ease(Easing::OutCubic));
        self.anim.update(&mut self.chasers, step);
        self.trail.truncate(TRAIL);
        self.trail.push_front(self.chasers);

        let place = |pane: Rect, share: Vec2| pane.point() + share * pane.size();
        for (pane, title) in panes.into_iter().zip(["spring_to(goal, spring)", "to(goal, millis(700)).ease(OutCubic)"])
        {
            ui::fill_rect(pane, ui::PANEL);
            ui.fitted(title, Rect { h: 40.0, ..pane }, 15.0, ui::DIM);
            draw_poly_lines(place(pane, self.goal).x, place(pane, self.goal).y, 40, 22.0, 0.0, 2.0, ui::DIM);
        }
        for (age, past) in self.trail.iter().enumerate().rev() {
            let fade = 1.0 - age as f32 / TRAIL as f32;
            let alpha = if age == 0 { 1.0 } else { 0.25 * fade };
            ui::disc(place(panes[0], past.sprung), 4.0 + 12.0 * fade, ui::ORANGE.with_alpha(alpha));
            ui::disc(place(panes[1], past.tweened), 4.0 + 12.0 * fade, ui::TEAL.with_alpha(alpha));
        }
    }

    fn describe(&self) -> String {
        format!("A spring with a bounce of {} and a tween chase the pointer", self.bounce)
    }
}
