use twixt::prelude::*;

enum Screen {
    Menu(f32),
}

struct Game {
    screen: Screen,
}

fn main() {
    let _ = prop!(Game.screen{Option::Some}.0);
}
