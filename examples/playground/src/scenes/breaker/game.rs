//! The rules. Physics is a timer on the main clock, so slowing that clock does the same to the ball.

use std::collections::VecDeque;

use macroquad::math::{Rect, Vec2, vec2};
use twixt::prelude::*;

use super::effects;

pub const FIELD: Rect = Rect::new(120.0, 52.0, 720.0, 500.0);
pub const BRICK: Vec2 = vec2(66.0, 26.0);
pub const PADDLE: Vec2 = vec2(120.0, 14.0);
pub const PADDLE_Y: f32 = 520.0;
pub const BALL_RADIUS: f32 = 8.0;
const TICK: Span = Span::frames_at(1, 240);
const SNAPSHOTS: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brick {
    pub id: u32,
    pub row: usize,
    pub pos: Vec2,
    pub size: f32,
    pub is_solid: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spark {
    pub row: usize,
    pub pos: Vec2,
    pub size: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Game {
    pub bricks: Vec<Brick>,
    pub ball: Vec2,
    pub velocity: Vec2,
    pub paddle: f32,
    pub level: u32,
    pub lives: u8,
    pub score: u32,

    pub shown_score: u32,
    pub squash: Vec2,
    pub shake: Vec2,
    pub sparks: [Spark; 32],
    pub next_spark: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Input {
    /// Where the player wants the paddle, if anywhere.
    pub paddle: Option<f32>,
    pub serve: bool,
    pub pause: bool,
    pub rewind: bool,
}

impl Game {
    fn start(anim: &mut Animator<Self>) -> Self {
        *anim = Animator::new();
        anim.every(TICK, |game, cx| game.tick(cx));
        let mut game = Self { lives: 3, paddle: FIELD.center().x, squash: Vec2::ONE, ..Self::default() };
        game.next_level(anim);
        game
    }

    fn next_level(&mut self, anim: &mut Animator<Self>) {
        (self.level, self.velocity) = (self.level + 1, Vec2::ZERO);
        for place in 0..50 {
            let (id, row) = (self.level * 100 + place, place as usize / 10);
            let pos = vec2(FIELD.center().x, FIELD.y + 76.0) + BRICK * vec2((place % 10) as f32 - 4.5, row as f32);
            self.bricks.push(Brick { id, row, pos, size: 1.0, is_solid: true });
        }
        effects::drop_in(anim, &self.bricks[self.bricks.len() - 50..]);
    }

    pub fn is_in_play(&self) -> bool {
        self.velocity != Vec2::ZERO
    }

    fn steer(&mut self, paddle: Option<f32>) {
        self.paddle = paddle.unwrap_or(self.paddle).clamp(FIELD.x + PADDLE.x / 2.0, FIELD.right() - PADDLE.x / 2.0);
    }

    fn tick(&mut self, anim: &mut Animator<Self>) {
        if !self.is_in_play() {
            self.ball = vec2(self.paddle, PADDLE_Y - PADDLE.y / 2.0 - BALL_RADIUS);
            return;
        }
        self.ball += self.velocity * TICK.as_secs_f32();
        let inside = self.ball.clamp(FIELD.point() + BALL_RADIUS, vec2(FIELD.right() - BALL_RADIUS, f32::MAX));
        self.velocity = Vec2::select(inside.cmpeq(self.ball), self.velocity, -self.velocity);
        self.ball = inside;

        let overlap = |centre: Vec2, size: Vec2| size / 2.0 + BALL_RADIUS - (inside - centre).abs();
        if self.velocity.y > 0.0 && overlap(vec2(self.paddle, PADDLE_Y), PADDLE).min_element() > 0.0 {
            self.velocity = vec2((self.ball.x - self.paddle) / PADDLE.x * 2.0, -1.0).normalize() * self.speed();
            effects::squash_paddle(anim);
        }
        if let Some(brick) =
            self.bricks.iter_mut().find(|brick| brick.is_solid && overlap(brick.pos, BRICK).min_element() > 0.0)
        {
            let (depth, away) = (overlap(brick.pos, BRICK), self.velocity.copysign(inside - brick.pos));
            self.velocity = if depth.x < depth.y { self.velocity.with_x(away.x) } else { self.velocity.with_y(away.y) };
            brick.is_solid = false;
            let brick = *brick;
            self.score += 100;
            effects::smash(self, anim, brick);
            if self.bricks.iter().all(|brick| !brick.is_solid) {
                self.next_level(anim);
            }
        }
        if self.ball.y > FIELD.bottom() {
            (self.lives, self.velocity) = (self.lives - 1, Vec2::ZERO);
            effects::shake_screen(anim, 14.0);
        }
    }

    fn speed(&self) -> f32 {
        420.0 + 60.0 * self.level as f32
    }
}

/// A game, its animator, and their recent past. The pause is not part of that, so a rewind leaves it as it is.
pub struct Session {
    pub game: Game,
    anim: Animator<Game>,
    past: VecDeque<(Game, Animator<Game>)>,
    pub is_paused: bool,
    pub menu: Tween<f32>,
}

impl Session {
    pub fn new() -> Self {
        let (mut anim, menu) = (Animator::new(), Tween::new(0.0, 0.0, millis(500)).ease(Easing::OutBounce));
        Self { game: Game::start(&mut anim), anim, past: VecDeque::new(), is_paused: false, menu }
    }

    pub fn advance(&mut self, input: Input, step: Span) {
        let Self { game, anim, past, is_paused, menu } = self;
        *is_paused ^= input.pause;
        menu.follow(f32::from(*is_paused));
        menu.update(step);

        if input.rewind {
            if let Some(snapshot) = past.pop_front() {
                (*game, *anim) = snapshot;
            }
            game.steer(input.paddle);
        } else if !*is_paused {
            // A clone is a whole snapshot: tweens, timers and clocks all come back with it. The wait for a serve is left
            // out, so that a rewind goes straight back into play.
            if game.is_in_play() || input.serve {
                past.truncate(SNAPSHOTS);
                past.push_front((game.clone(), anim.clone()));
            }
            game.steer(input.paddle);
            if input.serve && game.lives == 0 {
                *game = Game::start(anim);
            } else if input.serve && !game.is_in_play() {
                game.velocity = vec2(0.4, -1.0).normalize() * game.speed();
            }
            anim.update(game, step);
        }
    }
}
