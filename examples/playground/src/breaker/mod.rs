//! A small brick-breaker. `game` has its rules, `effects` its animations, and this file its input and drawing.

mod effects;
mod game;
#[cfg(test)]
mod tests;

use macroquad::prelude::*;
use twixt::prelude::*;

use crate::Scene;
use crate::ui::{self, Ui};
use game::{BALL_RADIUS, BRICK, FIELD, Game, Input, PADDLE, PADDLE_Y, Session};

const KEY_SPEED: f32 = 700.0;

pub struct Breaker {
    session: Session,
    pointer: Option<Vec2>,
}

impl Breaker {
    pub fn new() -> Self {
        Self { session: Session::new(), pointer: None }
    }
}

impl Scene for Breaker {
    fn frame(&mut self, ui: &mut Ui<'_>, step: Span) {
        ui.footer("Pointer or arrows: move. Click or Space: serve. P: pause. Hold R: rewind.", 74, ui::DIM);
        let [pause, rewind] = ui.row();
        let is_rewinding = is_key_down(KeyCode::R) || ui.is_over(rewind) && is_mouse_button_down(MouseButton::Left);
        ui.button(rewind, "Hold to rewind", is_rewinding);
        let pauses = ui.button(pause, "Pause", self.session.is_paused);

        let (serves, is_on_stage) = (ui.control("Serve", ui.free), ui.is_over(ui.free));
        ui.stage(FIELD);
        let has_moved = self.pointer.replace(ui.pointer).is_some_and(|last| last != ui.pointer) && is_on_stage;
        let keys = f32::from(is_key_down(KeyCode::Right)) - f32::from(is_key_down(KeyCode::Left));
        let input = Input {
            paddle: if has_moved {
                ui.pointer.x
            } else {
                self.session.game.paddle + keys * KEY_SPEED * step.as_secs_f32()
            },
            serve: serves || is_key_pressed(KeyCode::Space),
            pause: pauses || is_key_pressed(KeyCode::P) || is_key_pressed(KeyCode::Escape),
            rewind: is_rewinding,
        };
        self.session.advance(input, step);

        draw(ui, &self.session.game);
        draw_menu(ui, self.session.menu.value());
        if input.rewind {
            ui::fill_rect(FIELD, ui::RAINBOW[4].with_alpha(0.12));
            ui.centred("<< rewind", vec2(480.0, 450.0), 40.0, ui::RAINBOW[4]);
        }
    }

    fn describe(&self) -> String {
        let Game { ball, velocity, score, .. } = self.session.game;
        let state = if self.session.is_paused {
            "Paused"
        } else if velocity == Vec2::ZERO {
            "Ready to serve"
        } else {
            "Playing"
        };
        format!("{state}, with {score} points and the ball at {:.0}, {:.0}", ball.x, ball.y)
    }
}

/// `shown` is 0 when it is hidden above the field, and 1 when it is down.
fn draw_menu(ui: &Ui<'_>, shown: f32) {
    let centre = vec2(FIELD.center().x, twixt::lerp(FIELD.y - 80.0, 290.0, shown));
    ui::fill_rect(FIELD, ui::NIGHT.with_alpha(0.6 * shown));
    ui::fill_around(centre, vec2(328.0, 128.0), ui::ORANGE);
    ui::fill_around(centre, vec2(320.0, 120.0), ui::PANEL);
    ui.centred("Paused", centre, 44.0, ui::INK);
}

fn draw(ui: &Ui<'_>, game: &Game) {
    let shake = game.shake;
    ui::fill_rect(FIELD.offset(shake), ui::PANEL.with_alpha(0.5));
    for brick in &game.bricks {
        ui::fill_around(brick.pos + shake, (BRICK - 4.0) * brick.size, ui::RAINBOW[brick.row]);
    }
    for spark in game.sparks.iter().filter(|spark| spark.size > 0.0) {
        ui::fill_around(spark.pos + shake, Vec2::splat(spark.size), ui::RAINBOW[spark.row]);
    }
    ui::fill_around(vec2(game.paddle, PADDLE_Y) + shake, PADDLE * game.squash, ui::INK);
    ui::disc(game.ball + shake, BALL_RADIUS, ui::INK);

    ui.centred(&format!("{:05}", game.shown_score), FIELD.point() + vec2(60.0, 26.0), 28.0, ui::INK);
    (0..game.lives).for_each(|life| {
        ui::disc(vec2(FIELD.right() - 24.0 - 22.0 * f32::from(life), FIELD.y + 24.0), 7.0, ui::RAINBOW[0])
    });
    if game.velocity == Vec2::ZERO {
        let prompt = if game.lives == 0 {
            "Game over: click to play again".into()
        } else {
            format!("Level {}: click to serve", game.level)
        };
        ui.centred(&prompt, vec2(480.0, 395.0), 28.0, ui::DIM);
    }
}
