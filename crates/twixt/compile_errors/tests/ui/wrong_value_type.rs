use twixt::prelude::*;

struct Game {
    x: f32,
    name: String,
}

fn main() {
    let mut anim = Animator::<Game>::new();
    anim.play(prop!(Game.x).to(104, secs(1.0)));
}
