//! A title screen, an options screen and a toast, from one button and one slider.

mod widgets;

use macroquad::prelude::*;
use twixt::prelude::*;
use widgets::{Button, Slider, centred};

struct Options {
    sliders: [Slider; 2],
    back: Button,
}

enum Screen {
    Title { buttons: [Button; 2] },
    Options(Options),
}

struct Game {
    screen: Screen,
    volumes: [f32; 2],
    toast: Option<Button>,
}

fn row(index: usize) -> Vec2 {
    vec2(320.0, 160.0 + 72.0 * index as f32)
}

fn title(anim: &mut Animator<Game>) -> Screen {
    let buttons = [Button::new("Play", row(0)), Button::new("Options", row(1))];
    anim.play(stagger(millis(80), (0..2).map(|i| buttons[i].enter(prop!(Game.screen{Screen::Title}.buttons[i])))));
    Screen::Title { buttons }
}

fn options(anim: &mut Animator<Game>) -> Screen {
    let back = Button::new("Back", row(2));
    anim.play(back.enter(prop!(Game.screen{Screen::Options}.0.back)));
    Screen::Options(Options { sliders: [Slider::new("Music", row(0)), Slider::new("Effects", row(1))], back })
}

/// Shows a message for two seconds, or until it is clicked.
fn toast(text: &'static str, anim: &mut Animator<Game>) -> Button {
    let (button, this) = (Button::new(text, vec2(320.0, 420.0)), prop!(Game.toast?));
    anim.stop_group("toast");
    let shown = button.enter(this).then(wait(secs(2.0))).then_call(|game, _| game.toast = None);
    anim.play(shown.owned_by(this).group("toast"));
    button
}

fn frame(game: &mut Game, anim: &mut Animator<Game>) {
    match &game.screen {
        Screen::Title { buttons } => {
            centred("Title", vec2(320.0, 70.0), 64);
            let [play, more] = [0, 1].map(|i| buttons[i].frame(prop!(Game.screen{Screen::Title}.buttons[i]), anim));
            if play {
                game.toast = Some(toast("No game yet", anim));
            } else if more {
                game.screen = options(anim);
            }
        }
        Screen::Options(Options { sliders, back }) => {
            centred("Options", vec2(320.0, 70.0), 64);
            let this = prop!(Game.screen{Screen::Options}.0);
            for (i, volume) in game.volumes.iter_mut().enumerate() {
                sliders[i].frame(prop!(Options.sliders[i] in this), anim, volume);
            }
            if back.frame(prop!(Options.back in this), anim) {
                (game.screen, game.toast) = (title(anim), Some(toast("Saved", anim)));
            }
        }
    }
    game.toast.take_if(|toast| toast.frame(prop!(Game.toast?), anim));
}

fn window() -> Conf {
    Conf { window_title: "Menus".into(), window_width: 640, window_height: 480, ..Conf::default() }
}

#[macroquad::main(window)]
async fn main() {
    let mut anim = Animator::new();
    let mut game = Game { screen: title(&mut anim), volumes: [0.7, 0.4], toast: None };
    loop {
        anim.update(&mut game, secs(get_frame_time()));
        clear_background(Color::from_hex(0x14151f));
        frame(&mut game, &mut anim);
        next_frame().await;
    }
}
