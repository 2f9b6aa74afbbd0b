//! twixt in a window. Each scene is a short file that uses only the public API.

mod breaker;
mod chase;
mod gallery;
mod swarm;
mod timeline;
mod ui;

use std::process::ExitCode;

use macroquad::prelude::*;
use twixt::prelude::*;
use ui::Ui;

/// One tab of the playground.
trait Scene {
    /// Reads input, advances by `step`, and draws.
    fn frame(&mut self, ui: &Ui, step: Span);
}

const TABS: [(KeyCode, &str); 5] = [
    (KeyCode::Key1, "1 Easings"),
    (KeyCode::Key2, "2 Timeline"),
    (KeyCode::Key3, "3 Springs"),
    (KeyCode::Key4, "4 Breaker"),
    (KeyCode::Key5, "5 Swarm"),
];

fn open(tab: usize) -> Box<dyn Scene> {
    match tab {
        0 => Box::new(gallery::Gallery::new()),
        1 => Box::new(timeline::Timeline::new()),
        2 => Box::new(chase::Chase::new()),
        3 => Box::new(breaker::Breaker::new()),
        _ => Box::new(swarm::Swarm::new()),
    }
}

async fn run() {
    let tab_area = |tab: usize| Rect::new(180.0 + 150.0 * tab as f32, 0.0, 140.0, ui::TOP);
    let (mut tab, mut scene) = (0, open(0));
    let mut underline = Tween::spring(tab_area(0).x, tab_area(0).x, Spring::new(millis(300), 0.3));
    loop {
        // A hidden browser tab gives one very long frame, which would play the game without its player.
        let (ui, step) = (Ui::begin(), secs(get_frame_time().min(0.25)));
        scene.frame(&ui, step);

        draw_rectangle(0.0, 0.0, ui::SIZE.x, ui::TOP, ui::PANEL);
        ui::text("twixt", vec2(24.0, 30.0), 32, ui::ORANGE);
        for (index, (key, name)) in TABS.into_iter().enumerate() {
            let is_lit = index == tab || ui.is_over(tab_area(index));
            ui::centred(name, tab_area(index).center(), 16, if is_lit { ui::INK } else { ui::DIM });
            if is_key_pressed(key) || ui.is_clicked(tab_area(index)) {
                (tab, scene) = (index, open(index));
                underline.retarget(tab_area(index).x);
            }
        }
        draw_rectangle(underline.update(step), ui::TOP - 3.0, 140.0, 3.0, ui::ORANGE);
        next_frame().await;
    }
}

fn main() -> ExitCode {
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        eprintln!(
            "The playground needs a display, and DISPLAY is not set. In a terminal, try: cargo run --example tour"
        );
        return ExitCode::FAILURE;
    }
    let (window_width, window_height) = (ui::SIZE.x as i32, ui::SIZE.y as i32);
    let window = Conf { window_title: "twixt".into(), window_width, window_height, sample_count: 4, ..Conf::default() };
    macroquad::Window::from_config(window, run());
    ExitCode::SUCCESS
}
