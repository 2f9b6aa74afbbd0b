//! A small brick-breaker. `game` has its rules, `effects` its animations, and this file its input and drawing.

mod effects;
mod game;
#[cfg(test)]
mod tests;

use macroquad::prelude::*;
use twixt::prelude::*;

use super::Scene;
use crate::paint;
use crate::ui::Ui;
use game::{BALL_RADIUS, BRICK, FIELD, Game, Input, PADDLE, PADDLE_Y, Session};

const KEY_SPEED: f32 = 700.0;

pub struct Breaker {
    session: Session,
}

/// What a game is waiting for.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Ready,
    Playing,
    Paused,
    Over,
}

impl Breaker {
    pub fn new() -> Self {
        Self { session: Session::new() }
    }

    fn state(&self) -> State {
        match &self.session.game {
            _ if self.session.is_paused => State::Paused,
            game if game.is_in_play() => State::Playing,
            game if game.lives == 0 => State::Over,
            _ => State::Ready,
        }
    }

    /// Lays out the controls and the stage, and reads them.
    fn input(&self, ui: &mut Ui, step: Span) -> Input {
        let state = self.state();
        let (on_field, help) = match state {
            State::Ready => ("Serve", "Drag or arrows: aim. Tap or Space: serve."),
            State::Playing => ("Paddle", "Drag or arrows: move. P: pause. Hold R: rewind."),
            State::Paused => ("Paddle", "P: resume. Hold R: rewind."),
            State::Over => ("Play again", "Tap or Space: play again. Hold R: rewind."),
        };
        ui.footer(help, 47, paint::DIM);
        let [pause, rewind] = ui.take_buttons();
        let pause = ui.button(pause, if state == State::Paused { "Resume" } else { "Pause" }, false);
        let rewind = ui.button(rewind, "Hold to rewind", false);
        let field = ui.control(on_field, ui.free);

        // Before the serve, only a drag aims, so that the tap which serves leaves the paddle where it is.
        let finger = field.presses.iter().rfind(|press| press.is_drag || state != State::Ready).map(|press| press.at);
        let pointer = finger.or(ui.input.moved_mouse().filter(|&mouse| ui.free.contains(mouse)));
        let is_tapped = field.presses.iter().any(|press| press.is_lifted && !press.is_drag);
        let slide = ui.input.arrows().x * KEY_SPEED * step.as_secs_f32();
        let on_stage = ui.stage(FIELD);
        Input {
            paddle: pointer.map(|at| on_stage(at).x).or((slide != 0.0).then_some(self.session.game.paddle + slide)),
            serve: is_tapped || field.is_entered || ui.shortcut(KeyCode::Space),
            pause: pause.is_clicked || ui.shortcut(KeyCode::P) || ui.shortcut(KeyCode::Escape),
            rewind: rewind.is_held || ui.input.is_held(KeyCode::R),
        }
    }
}

impl Scene for Breaker {
    fn frame(&mut self, ui: &mut Ui, step: Span) {
        let input = self.input(ui, step);
        self.session.advance(input, step);

        draw(ui, &self.session.game);
        draw_menu(ui, self.session.menu.value());
        let prompt = match self.state() {
            _ if input.rewind => "<< rewind".into(),
            State::Ready => format!("Level {}: tap to serve", self.session.game.level),
            State::Over => "Game over: tap to play again".into(),
            State::Playing | State::Paused => String::new(),
        };
        ui.centred(&prompt, vec2(FIELD.center().x, 410.0), 28.0, paint::DIM);
        if input.rewind {
            paint::fill_rect(FIELD, paint::RAINBOW[4].with_alpha(0.12));
        }
    }

    fn describe(&self) -> String {
        let Game { ball, paddle, score, .. } = self.session.game;
        let state = match self.state() {
            State::Ready => "Ready to serve",
            State::Playing => "Playing",
            State::Paused => "Paused",
            State::Over => "Game over",
        };
        format!(
            "{state}, with {score} points and the ball at {:.0}, {:.0}. The paddle is at {paddle:.0}",
            ball.x, ball.y
        )
    }
}

/// `shown` is 0 when it is hidden above the field, and 1 when it is down.
fn draw_menu(ui: &Ui, shown: f32) {
    let centre = vec2(FIELD.center().x, twixt::lerp(FIELD.y - 80.0, 290.0, shown));
    paint::fill_rect(FIELD, paint::NIGHT.with_alpha(0.6 * shown));
    paint::fill_around(centre, vec2(328.0, 128.0), paint::ORANGE);
    paint::fill_around(centre, vec2(320.0, 120.0), paint::PANEL);
    ui.centred("Paused", centre, 44.0, paint::INK);
}

fn draw(ui: &Ui, game: &Game) {
    let shake = game.shake;
    paint::fill_rect(FIELD.offset(shake), paint::PANEL.with_alpha(0.5));
    for brick in &game.bricks {
        paint::fill_around(brick.pos + shake, (BRICK - 4.0) * brick.size, paint::RAINBOW[brick.row]);
    }
    for spark in game.sparks.iter().filter(|spark| spark.size > 0.0) {
        paint::fill_around(spark.pos + shake, Vec2::splat(spark.size), paint::RAINBOW[spark.row]);
    }
    paint::fill_around(vec2(game.paddle, PADDLE_Y) + shake, PADDLE * game.squash, paint::INK);
    paint::disc(game.ball + shake, BALL_RADIUS, paint::INK);

    ui.centred(&format!("{:05}", game.shown_score), FIELD.point() + vec2(60.0, 26.0), 28.0, paint::INK);
    for life in 0..game.lives {
        paint::disc(vec2(FIELD.right() - 24.0 - 22.0 * f32::from(life), FIELD.y + 24.0), 7.0, paint::RAINBOW[0]);
    }
}
