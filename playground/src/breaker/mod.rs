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
    fn frame(&mut self, ui: &Ui, step: Span) {
        let has_moved = self.pointer.replace(ui.pointer).is_some_and(|last| last != ui.pointer);
        let keys = f32::from(is_key_down(KeyCode::Right)) - f32::from(is_key_down(KeyCode::Left));
        let input = Input {
            paddle: if has_moved {
                ui.pointer.x
            } else {
                self.session.game.paddle + keys * KEY_SPEED * step.as_secs_f32()
            },
            serve: is_key_pressed(KeyCode::Space) || ui.is_clicked(FIELD),
            pause: is_key_pressed(KeyCode::P) || is_key_pressed(KeyCode::Escape),
            rewind: is_key_down(KeyCode::R),
        };
        self.session.advance(input, step);

        draw(&self.session.game);
        if input.rewind {
            ui::fill_rect(FIELD, ui::RAINBOW[4].with_alpha(0.12));
            ui::centred("<< rewind", vec2(480.0, 450.0), 48, ui::RAINBOW[4]);
        }
        ui::footer("Pointer or arrows: move    Click or Space: serve    P: pause    Hold R: rewind", ui::DIM);
    }
}

fn draw(game: &Game) {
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

    ui::text(&format!("{:05}", game.shown_score), vec2(FIELD.x + 16.0, FIELD.y + 32.0), 32, ui::INK);
    (0..game.lives).for_each(|life| {
        ui::disc(vec2(FIELD.right() - 24.0 - 22.0 * f32::from(life), FIELD.y + 24.0), 7.0, ui::RAINBOW[0])
    });
    if game.velocity == Vec2::ZERO {
        let prompt = if game.lives == 0 {
            "Game over: click to play again".into()
        } else {
            format!("Level {}: click to serve", game.level)
        };
        ui::centred(&prompt, vec2(480.0, 395.0), 32, ui::DIM);
    }

    ui::fill_rect(FIELD, ui::NIGHT.with_alpha(game.dimming));
    ui::fill_around(vec2(480.0, game.menu_y), vec2(328.0, 148.0), ui::ORANGE);
    ui::fill_around(vec2(480.0, game.menu_y), vec2(320.0, 140.0), ui::PANEL);
    ui::centred("Paused", vec2(480.0, game.menu_y - 16.0), 48, ui::INK);
    ui::centred("P to go on", vec2(480.0, game.menu_y + 34.0), 16, ui::DIM);
}
