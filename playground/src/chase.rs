//! A spring and a tween chase the pointer. The spring keeps its velocity, and the tween takes a new one each time.

use std::collections::VecDeque;

use macroquad::prelude::*;
use twixt::prelude::*;

use crate::Scene;
use crate::ui::{self, Ui};

const PANE: Vec2 = vec2(456.0, 440.0);
const CORNERS: [Vec2; 2] = [vec2(16.0, 60.0), vec2(488.0, 60.0)];
const TRAIL: usize = 40;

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
        let goal = PANE / 2.0;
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
    fn frame(&mut self, ui: &Ui, step: Span) {
        let panes = CORNERS.map(|corner| Rect::new(corner.x, corner.y, PANE.x, PANE.y));
        let goal = panes.iter().find(|&&pane| ui.is_over(pane)).map_or(self.goal, |pane| ui.pointer - pane.point());
        if goal != self.goal {
            self.goal = goal;
            self.anim.play(prop!(Chasers.sprung).spring_to(goal, Spring::new(millis(500), self.bounce)));
            self.anim.play(prop!(Chasers.tweened).to(goal, millis(700)).ease(Easing::OutCubic));
        }
        self.anim.update(&mut self.chasers, step);
        self.trail.truncate(TRAIL);
        self.trail.push_front(self.chasers);

        for (pane, title) in panes.into_iter().zip(["spring_to(goal, spring)", "to(goal, millis(700)).ease(OutCubic)"])
        {
            ui::fill_rect(pane, ui::PANEL);
            ui::text(title, pane.point() + vec2(16.0, 26.0), 16, ui::DIM);
            draw_poly_lines(pane.x + goal.x, pane.y + goal.y, 40, 22.0, 0.0, 2.0, ui::DIM);
        }
        for (age, past) in self.trail.iter().enumerate().rev() {
            let fade = 1.0 - age as f32 / TRAIL as f32;
            let alpha = if age == 0 { 1.0 } else { 0.25 * fade };
            ui::disc(CORNERS[0] + past.sprung, 4.0 + 12.0 * fade, ui::ORANGE.with_alpha(alpha));
            ui::disc(CORNERS[1] + past.tweened, 4.0 + 12.0 * fade, ui::TEAL.with_alpha(alpha));
        }
        for (x, bounce) in [(16.0, 0.0), (132.0, 0.25), (248.0, 0.5), (364.0, 0.75)] {
            if ui.button(Rect::new(x, 514.0, 108.0, 32.0), &format!("bounce {bounce}"), self.bounce == bounce) {
                self.bounce = bounce;
            }
        }
        ui::footer("Move the pointer over either side", ui::DIM);
    }
}
