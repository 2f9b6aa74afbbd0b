use twixt::prelude::*;

struct Game {
    x: f32,
    name: String,
}

fn main() {
    let mut anim = Animator::<Game>::new();
    anim.play(prop!(Game.name).to(String::new(), secs(1.0)));
}
