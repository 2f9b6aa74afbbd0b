use twixt::prelude::*;

struct Game {
    x: f32,
}

fn main() {
    let (game, mut anim) = (Game { x: 0.0 }, Animator::<Game>::new());
    anim.play(prop!(game.x).to(game.x + 1.0, secs(1.0)));
}
