//! The panel, on a made-up game. A number as the argument adds that many tweens.

use eframe::egui;
use twixt::prelude::*;

#[derive(Default)]
struct Game {
    door: f32,
    hero: [f32; 2],
    cards: [f32; 3],
    camera: f32,
    sparks: Vec<f32>,
}

struct Demo(Game, Animator<Game>);

impl eframe::App for Demo {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.1.update(&mut self.0, secs(ui.input(|input| input.stable_dt)));
        egui::Frame::central_panel(ui.style()).show(ui, |ui| twixt_egui::inspector(ui, &mut self.1));
    }
}

fn main() -> eframe::Result {
    let sparks = std::env::args().nth(1).and_then(|count| count.parse().ok()).unwrap_or(0);
    let (game, mut anim) = (Game { sparks: vec![0.0; sparks], ..Game::default() }, Animator::new());
    anim.keep_history(100);
    let ui = anim.new_clock();

    let enter = prop!(Game.hero).to([8.0, 2.0], secs(3.0)).with(prop!(Game.camera).shake(1.0, secs(1.0)));
    anim.play(prop!(Game.door).to(1.0, secs(2.0)).label("open").then(enter).forever().group("intro"));
    let deal = (0..3).map(|i| prop!(Game.cards[i]).from_to(0.0, 1.0, secs(2.0)));
    anim.play(stagger(millis(700), deal).yoyo().forever().clock(ui));
    anim.every(millis(1500), |game, cx| {
        _ = cx.play(prop!(Game.camera).spring_to(game.camera + 1.0, Spring::new(secs(2.0), 0.2)))
    });
    (0..sparks).for_each(|i| _ = anim.play(prop!(Game.sparks[i]).to(1.0, secs(9.0)).forever()));

    let viewport = egui::ViewportBuilder::default().with_inner_size([760.0, 420.0]);
    eframe::run_native(
        "twixt",
        eframe::NativeOptions { viewport, ..Default::default() },
        Box::new(|_| Ok(Box::new(Demo(game, anim)))),
    )
}
