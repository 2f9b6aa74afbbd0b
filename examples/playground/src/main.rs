//! twixt in a window. Each scene is a short file that uses only the public API.

mod breaker;
mod chase;
mod gallery;
mod page;
mod swarm;
mod timeline;
mod ui;

use std::process::ExitCode;

use macroquad::prelude::*;
use twixt::Sprung;
use twixt::prelude::*;
use ui::Ui;

/// One tab of the playground.
trait Scene {
    /// Reads input, advances by `step`, and draws.
    fn frame(&mut self, ui: &mut Ui<'_>, step: Span);

    /// What it shows now, in words.
    fn describe(&self) -> String;

    /// What the page's address says of it.
    fn detail(&self) -> Option<String> {
        None
    }

    fn set_detail(&mut self, _detail: &str) {}
}

/// A scene is made when it is first opened, and then kept.
type Tab = (KeyCode, &'static str, fn() -> Box<dyn Scene>);

const TABS: [Tab; 5] = [
    (KeyCode::Key1, "Easings", || Box::new(gallery::Gallery::new())),
    (KeyCode::Key2, "Timeline", || Box::new(timeline::Timeline::new())),
    (KeyCode::Key3, "Springs", || Box::new(chase::Chase::new())),
    (KeyCode::Key4, "Breaker", || Box::new(breaker::Breaker::new())),
    (KeyCode::Key5, "Swarm", || Box::new(swarm::Swarm::new())),
];

/// Draws the row of tabs, and lets the user change `open`.
fn tabs(ui: &mut Ui<'_>, open: &mut usize, underline: &mut Tween<f32, Sprung<f32>>, step: Span) {
    let bar = ui.take_top(ui::FINGER + 4.0);
    ui::fill_rect(bar, ui::PANEL);
    let left = if bar.w < 640.0 { 0.0 } else { 130.0 };
    ui.centred(if left > 0.0 { "twixt" } else { "" }, vec2(66.0, bar.center().y), 26.0, ui::ORANGE);
    let each = ((bar.w - left) / TABS.len() as f32).min(150.0);
    for (index, (key, name, _)) in TABS.into_iter().enumerate() {
        let area = Rect { x: left + each * index as f32, w: each, ..bar };
        if ui.control(name, area) || is_key_pressed(key) {
            *open = index;
        }
        ui.fitted(name, area, 16.0, if index == *open || ui.is_over(area) { ui::INK } else { ui::DIM });
    }
    underline.follow(*open as f32);
    draw_rectangle(left + each * underline.update(step), bar.bottom() - 3.0, each, 3.0, ui::ORANGE);
}

async fn run() {
    let font = load_ttf_font_from_bytes(epaint_default_fonts::HACK_REGULAR).expect("the font is built in");
    let (mut scenes, mut open, mut address) = (TABS.map(|_| None), 0, String::new());
    let mut underline = Tween::spring(0.0, 0.0, Spring::new(millis(300), 0.3));
    loop {
        // The address is new when the page loads, or the user has changed it.
        let asked = page::address();
        let (name, detail) = asked.split_once('/').unwrap_or((&asked, ""));
        if let Some(tab) = TABS.iter().position(|tab| tab.1.eq_ignore_ascii_case(name)).filter(|_| asked != address) {
            open = tab;
            scenes[tab].get_or_insert_with(TABS[tab].2).set_detail(detail);
        }

        // A hidden browser tab gives one very long frame, which would play the game without its player.
        let (mut ui, step) = (Ui::begin(&font), secs(get_frame_time().min(0.25)));
        tabs(&mut ui, &mut open, &mut underline, step);
        let scene = scenes[open].get_or_insert_with(TABS[open].2);
        scene.frame(&mut ui, step);

        address = TABS[open].1.to_lowercase() + &scene.detail().map(|detail| format!("/{detail}")).unwrap_or_default();
        page::show(&address, &scene.describe(), &ui.controls);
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
