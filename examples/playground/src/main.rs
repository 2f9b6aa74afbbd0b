//! twixt in a window. Each scene is a short file in `scenes`, and uses only the public API.

mod controls;
mod input;
mod page;
mod paint;
mod scenes;
mod tabs;
mod ui;

use std::process::ExitCode;

use macroquad::prelude::*;
use scenes::Scenes;
use tabs::Tabs;
use twixt::secs;
use ui::Ui;

async fn run() {
    let (mut ui, mut tabs, mut scenes) = (Ui::new(), Tabs::new(), Scenes::new());
    // It has the open tab and the chosen curve, as in `springs/OutBack`, so that a reload keeps both.
    let mut address = String::new();
    loop {
        // They differ when the page has just loaded, or the user has typed an address. A desktop window has none.
        let asked = page::address();
        if !asked.is_empty() && asked != address {
            let (tab, curve) = asked.split_once('/').unwrap_or((&asked, ""));
            tabs.open_named(tab);
            scenes.gallery.choose_named(curve);
        }

        // A hidden browser tab gives one very long frame, which would play the game without its player.
        let step = secs(get_frame_time().min(0.25));
        ui.begin_frame();
        tabs.frame(&mut ui, step);
        let scene = scenes.get(tabs.open);
        scene.frame(&mut ui, step);
        ui.end_frame();

        page::tell("description", &scene.describe());
        page::tell("controls", &ui.controls.list());
        page::tell("focus", ui.controls.focused().map_or("", |(name, _)| name));
        address = format!("{:?}", tabs.open).to_lowercase() + &format!("/{:?}", scenes.gallery.chosen());
        page::tell("address", &address);
        next_frame().await;
    }
}

fn main() -> ExitCode {
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        eprintln!("The playground needs a display, and DISPLAY is not set.");
        eprintln!("In a terminal, try: cargo run -p examples --example tour");
        return ExitCode::FAILURE;
    }
    let window = Conf {
        window_title: "twixt".into(),
        window_width: 960,
        window_height: 600,
        high_dpi: true,
        sample_count: 4,
        ..Conf::default()
    };
    macroquad::Window::from_config(window, run());
    ExitCode::SUCCESS
}
