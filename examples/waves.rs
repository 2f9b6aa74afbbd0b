//! Waves of enemies, as a script. Each wave ends when it is beaten or its time is up.

use futures_lite::future::or;
use twixt::prelude::*;

struct Foe {
    id: u32,
    x: f32,
}

#[derive(Default)]
struct Game {
    foes: Vec<Foe>,
    spawned: u32,
}

impl Game {
    fn spawn(&mut self) -> u32 {
        self.spawned += 1;
        self.foes.push(Foe { id: self.spawned, x: 100.0 });
        self.spawned
    }
}

async fn report(s: &Script<Game>, news: String) {
    s.call(move |game, cx| println!("{:6.2} s  {news} ({} foes alive)", cx.now().as_secs_f32(), game.foes.len())).await;
}

async fn waves(s: Script<Game>) {
    for wave in 1..=3 {
        report(&s, format!("Wave {wave}")).await;
        for _ in 0..2 * wave {
            let id = s.call(|game, _| game.spawn()).await;
            s.play(prop!(Game.foes[.id == id].x).to(20.0, millis(300)).ease(Easing::OutCubic)).await;
        }
        let beaten = async {
            s.until(|game| game.foes.is_empty()).await;
            "Beaten"
        };
        let too_slow = async {
            s.wait(secs(3.0)).await;
            "Time is up"
        };
        report(&s, or(beaten, too_slow).await.to_owned()).await;
    }
}

fn main() {
    let (mut game, mut anim) = (Game::default(), Animator::<Game>::new());
    let level = anim.run(waves);
    anim.every(millis(900), |game, _| _ = game.foes.pop_if(|foe| foe.x < 50.0)); // the player
    while anim.status(level).is_active() {
        anim.update(&mut game, frames(1));
    }
}
