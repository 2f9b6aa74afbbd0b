//! A dialogue with a choice, as a script. The game is played to the question once, and then twice from a snapshot.

use twixt::prelude::*;

#[derive(Clone, Default)]
struct Game {
    line: &'static str,
    letters_shown: usize,
    choice: Option<bool>,
    gate: f32,
}

/// Types a line out, and leaves it up for a moment.
async fn say(s: &Script<Game>, line: &'static str) {
    s.call(move |game, _| game.line = line).await;
    s.play(prop!(Game.letters_shown).from_to(0, line.len(), millis(30) * line.len() as i64)).await;
    s.call(|game, cx| println!("{:5.2} s  {}", cx.now().as_secs_f32(), &game.line[..game.letters_shown])).await;
    s.wait(millis(500)).await;
}

async fn ask(s: &Script<Game>, question: &'static str) -> bool {
    say(s, question).await;
    s.until(|game| game.choice.is_some()).await;
    s.call(|game, _| game.choice.take() == Some(true)).await
}

async fn guard(s: Script<Game>) {
    say(&s, "Halt!").await;
    if ask(&s, "Will you pay the toll?").await {
        s.play(prop!(Game.gate).to(1.0, secs(1.0))).await;
        say(&s, "Then pass, friend.").await;
    } else {
        say(&s, "Then swim.").await;
    }
}

fn play(game: &mut Game, anim: &mut Animator<Game>) {
    (0..300).for_each(|_| _ = anim.update(game, frames(1)));
}

fn main() {
    let (mut game, mut anim) = (Game::default(), Animator::new());
    anim.run(guard);
    play(&mut game, &mut anim);
    for pays in [true, false] {
        let (mut game, mut anim) = (Game { choice: Some(pays), ..game.clone() }, anim.clone());
        println!("> {}", if pays { "Yes" } else { "No" });
        play(&mut game, &mut anim);
        println!("The gate is {}.", if game.gate == 1.0 { "open" } else { "shut" });
    }
}
