//! Four seconds of twixt in a terminal. When piped, it prints the same run as a table.

use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use twixt::prelude::*;

const EASINGS: [Easing; 5] =
    [Easing::Linear, Easing::InOutQuad, Easing::OutBack, Easing::OutElastic, Easing::OutBounce];
const FRAMES: i64 = 240;

#[derive(Default)]
struct Game {
    balls: [f32; 5],
    menu_y: f32,
    fade: u8,
    enemies: usize,
}

fn start(anim: &mut Animator<Game>) {
    // To x = 104 in 60 frames, and after a rest back again.
    for (i, easing) in EASINGS.into_iter().enumerate() {
        anim.play(prop!(Game.balls[i]).to(104.0, frames(60)).ease(easing).gap(frames(30)).times(3).ping_pong());
    }

    // A menu drops in with a bounce, and then the screen fades up.
    anim.play(
        prop!(Game.menu_y).to(6.0, millis(1500)).ease(Easing::OutBounce).then(prop!(Game.fade).to(255, secs(2.0))),
    );

    // A timer that speeds up after ten enemies.
    anim.every(millis(250), |game, cx| {
        game.enemies += 1;
        if cx.count() == 10 {
            cx.set_period(cx.id(), millis(50));
        }
    });
}

/// Always the same number of lines, so that each picture can be drawn over the last.
fn picture(game: &Game) -> Vec<String> {
    let mut lines = vec!["A ball goes to x = 104 in 60 frames".to_owned()];
    for (&x, easing) in game.balls.iter().zip(EASINGS) {
        let place = (x / 3.0 + 13.5) as usize;
        let cell = |at: usize| match at {
            _ if at == place => '●',
            13..=48 => '·',
            _ => ' ',
        };
        lines.push(format!("{:<11}{} {x:4.0}", format!("{easing:?}"), (0..62).map(cell).collect::<String>()));
    }
    lines.extend([String::new(), "A menu bounces in".to_owned()]);
    let menu_row = game.menu_y.round() as usize;
    lines.extend(
        (0..=6).map(|row| if row == menu_row { "  \x1b[7m  Play   Options   Quit  \x1b[0m" } else { "" }.to_owned()),
    );
    let grey = 232 + u32::from(game.fade) * 23 / 255;
    lines.extend([String::new(), format!("Then a fade  \x1b[48;5;{grey}m{:40}\x1b[0m {:3}", "", game.fade)]);
    lines.extend([String::new(), format!("Spawn timer  {:40} {:3}", "▲".repeat(game.enemies), game.enemies)]);
    lines
}

fn animate(out: &mut impl Write, game: &mut Game, anim: &mut Animator<Game>) -> io::Result<()> {
    let began = Instant::now();
    loop {
        let now = Span::from(began.elapsed()).min(frames(FRAMES));
        anim.update(game, now - anim.now());
        let lines = picture(game);
        writeln!(out, "{}\x1b[K", lines.join("\x1b[K\n"))?;
        if now == frames(FRAMES) {
            return Ok(());
        }
        std::thread::sleep(frames(1).into());
        write!(out, "\x1b[{}A", lines.len())?;
    }
}

fn tabulate(out: &mut impl Write, game: &mut Game, anim: &mut Animator<Game>) -> io::Result<()> {
    let names = EASINGS.map(|easing| format!("{:>11}", format!("{easing:?}")));
    writeln!(out, "frame{}  menu y  fade  enemies", names.concat())?;
    for frame in 0..=FRAMES {
        if frame % 10 == 0 {
            let balls = game.balls.map(|x| format!("{x:11.2}")).concat();
            writeln!(out, "{frame:5}{balls}{:8.2}{:6}{:9}", game.menu_y, game.fade, game.enemies)?;
        }
        anim.update(game, frames(1));
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let (mut game, mut anim, mut out) = (Game::default(), Animator::new(), io::stdout().lock());
    start(&mut anim);
    let show = if out.is_terminal() { animate } else { tabulate };
    // A reader such as `head` may leave early.
    show(&mut out, &mut game, &mut anim)
        .or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
