//! Everything that makes the game feel alive.

use macroquad::math::{Vec2, vec2};
use twixt::prelude::*;

use super::game::{BRICK, Brick, Game};

/// The last one falls first.
pub fn drop_in(anim: &mut Animator<Game>, bricks: &[Brick]) {
    let fall = |&Brick { id, .. }: &Brick| prop!(Game.bricks[.id == id].pos.y).from(-BRICK.y, millis(700));
    anim.play(stagger(millis(-14), bricks.iter().map(fall)).ease_all(Easing::OutBounce));
}

pub fn squash_paddle(anim: &mut Animator<Game>) {
    anim.play(prop!(Game.squash).pull(vec2(0.3, -0.5), Spring::new(millis(200), 0.7)));
}

pub fn shake_screen(anim: &mut Animator<Game>, strength: f32) {
    anim.play(prop!(Game.shake).shake(Vec2::splat(strength), millis(350)).seed(anim.now().as_millis() as u32));
}

pub fn smash(game: &mut Game, anim: &mut Animator<Game>, Brick { id, row, pos, .. }: Brick) {
    let shrink = prop!(Game.bricks[.id == id].size).to(0.0, millis(220)).ease(Easing::InBack);
    anim.play(shrink.on_complete(move |game, _| game.bricks.retain(|brick| brick.id != id)));
    anim.play(prop!(Game.shown_score).to(game.score, millis(600)).ease(Easing::OutQuad));
    shake_screen(anim, 5.0);

    for ray in 0..8 {
        let (spark, direction) = (game.next_spark, Vec2::from_angle((ray + id) as f32 * 0.8));
        game.next_spark = (spark + 1) % game.sparks.len();
        game.sparks[spark].row = row;
        anim.play(
            prop!(Game.sparks[spark].pos).from_to(pos, pos + direction * 70.0, millis(500)).ease(Easing::OutCubic),
        );
        anim.play(prop!(Game.sparks[spark].size).from_to(10.0, 0.0, millis(500)));
    }

    // The timer that ends the slow motion runs on real time. A second hit starts the wait again.
    anim.set_speed(Clock::MAIN, 0.25);
    anim.timer(millis(90)).times(1).clock(Clock::ROOT).tag("slow").start(|_, cx| _ = cx.set_speed(Clock::MAIN, 1.0));
}
