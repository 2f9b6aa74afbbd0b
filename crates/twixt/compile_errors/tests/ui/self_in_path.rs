use twixt::prelude::*;

struct Game {
    x: f32,
}

impl Game {
    fn start(&self, anim: &mut Animator<Game>) {
        anim.play(prop!(self.x).to(self.x + 1.0, secs(1.0)));
    }
}

fn main() {}
