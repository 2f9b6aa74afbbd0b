//! A small action game that plays itself. Tags, owners and a queue name every job, so it keeps no animation's id.

use twixt::prelude::*;

const LANE: usize = 44;
const RANGE: f32 = 20.0;
const FLASH: Spring = Spring::new(millis(700), 0.0);

struct Foe {
    id: u32,
    x: f32,
    health: u8,
    flash: f32,
    sprite: char,
}

#[derive(Default)]
struct Game {
    foes: Vec<Foe>,
    spawned: u32,
    wounds: usize,
    toast: String,
    toast_indent: usize,
}

fn spawn(game: &mut Game, anim: &mut Cx<'_, Game>) {
    game.spawned += 1;
    let id = game.spawned;
    game.foes.push(Foe { id, x: LANE as f32 - 1.0, health: 3, flash: 0.0, sprite: 'm' });

    let foe = prop!(Game.foes[.id == id]);
    anim.play(prop!(Foe.sprite in foe).flipbook([('m', millis(500)), ('n', millis(250))]).forever());
    walk(anim, id, Span::ZERO);
    let in_range = move |game: &mut Game| game.foes.iter().any(|foe| foe.id == id && foe.x < RANGE);
    anim.timer(secs(1.5)).when(in_range).tag("shoot").owned_by(foe).start(move |game, cx| {
        game.wounds += 1;
        toast(cx, format!("Foe {id} shoots"));
    });
    toast(anim, format!("Foe {id} enters"));
}

/// The tag ends the last walk at once, so a foe stands still for the delay.
fn walk(anim: &mut Animator<Game>, id: u32, delay: Span) {
    let foe = prop!(Game.foes[.id == id]);
    anim.play(prop!(Foe.x in foe).to_at_speed(4.0, 14.0).delay(delay).tag("walk").owned_by(foe));
}

fn hit_nearest(game: &mut Game, anim: &mut Cx<'_, Game>) {
    let Some(&mut Foe { id, ref mut health, .. }) = game.foes.first_mut() else { return };
    *health -= 1;
    if *health == 0 {
        // All that it owns ends with it.
        game.foes.remove(0);
        return toast(anim, format!("Foe {id} falls"));
    }
    let foe = prop!(Game.foes[.id == id]);
    anim.play(prop!(Foe.flash in foe).pull(1.0, FLASH));
    anim.restart(anim.tagged_on(foe, "shoot"));
    walk(anim, id, millis(300));
}

fn toast(anim: &mut Animator<Game>, text: String) {
    let text_then_slide = prop!(Game.toast).set(text).with(prop!(Game.toast_indent).from(12, millis(400)));
    let hide = prop!(Game.toast).set(String::new()).delay(millis(350));
    anim.play(text_then_slide.then(hide).ease_all(Easing::OutCubic).queue("toasts"));
}

fn draw(game: &Game) -> String {
    let mut lane = ['.'; LANE];
    lane[0] = '@';
    for foe in &game.foes {
        lane[foe.x as usize] = if foe.flash > 0.3 { '*' } else { foe.sprite };
    }
    let indent = " ".repeat(game.toast_indent);
    format!("{}  wounds {}  {indent}{}", String::from_iter(lane), game.wounds, game.toast)
}

fn main() {
    let (mut game, mut anim) = (Game::default(), Animator::<Game>::new());
    anim.timer(secs(1.0)).up_to(secs(3.0)).seed(7).times(4).immediately().start(spawn);
    anim.timer(secs(1.0)).when(|game| game.foes.iter().any(|foe| foe.x < RANGE / 2.0)).tag("player").start(hit_nearest);

    // The player's gun is all that is left in the end.
    while anim.len() > 1 {
        anim.update(&mut game, millis(250));
        println!("{:5.2} s  {}", anim.now().as_secs_f32(), draw(&game).trim_end());
    }
}
