//! A camera on a spring follows a player who turns round, with a shake on top.

use twixt::prelude::*;

#[derive(Default)]
struct Game {
    player: f32,
    camera: f32,
}

fn main() {
    let (mut game, mut anim) = (Game::default(), Animator::new());
    for frame in 0..120 {
        game.player += if frame < 50 { 1.0 } else { -0.5 };
        // Each spring takes over the velocity of the one before.
        anim.play(prop!(Game.camera).spring_to(game.player, Spring::new(millis(400), 0.2)));
        if frame == 50 {
            anim.play(prop!(Game.camera).shake(8.0, millis(400)));
        }
        anim.update(&mut game, frames(1));

        if frame % 3 == 0 {
            let mut row = [' '; 64];
            (row[game.player as usize], row[(game.camera as usize).min(63)]) = ('@', '#');
            println!("{}", String::from_iter(row).trim_end());
        }
    }
}
