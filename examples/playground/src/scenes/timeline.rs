//! One timeline that deals, flips and gathers five cards, under a scrub bar.

use macroquad::prelude::*;
use twixt::prelude::*;
use twixt::{Oklab, Origin, stagger_from};

use super::Scene;
use crate::paint;
use crate::ui::{self, Ui};

const LETTERS: [&str; 5] = ["t", "w", "i", "x", "t"];
const DECK: Vec2 = vec2(480.0, 390.0);
const TABLE: Rect = Rect::new(80.0, 50.0, 800.0, 430.0);

#[derive(Clone, Copy)]
struct Card {
    pos: Vec2,
    angle: f32,
    width: f32,
    face_up: bool,
    tint: Color,
}

type Hand = [Card; 5];

fn show() -> Anim<Hand> {
    let seat = |i: usize| vec2(200.0 + 140.0 * i as f32, 230.0);
    let deal = |i: usize| {
        let fly = prop!(Hand[i].pos).to(seat(i), millis(600)).ease(Easing::OutBack);
        fly.with(prop!(Hand[i].angle).by(std::f32::consts::PI, millis(600)).ease(Easing::OutCubic))
    };
    let flip = |i: usize| {
        let turn = |width: f32, easing: Easing| prop!(Hand[i].width).to(width, millis(180)).ease(easing);
        turn(0.0, Easing::InSine).then(prop!(Hand[i].face_up).set(true)).then(turn(1.0, Easing::OutSine))
    };
    let cheer = |i: usize| {
        // macroquad's `Color` has no `Lerp`, so it is viewed as a type that has.
        let blush = prop!(Hand[i].tint as [f32; 4] as Oklab).to(Oklab(paint::RAINBOW[i].into()), millis(500));
        blush.with(
            prop!(Hand[i].pos.y).keys([(millis(250), 140.0, Easing::OutQuad), (millis(900), 230.0, Easing::OutBounce)]),
        )
    };
    let fan = |i: usize| {
        let side = i as f32 - 2.0;
        let gather = prop!(Hand[i].pos).to(vec2(480.0 + 78.0 * side, 240.0 + 9.0 * side * side), millis(600));
        gather.ease(Easing::InOutBack).with(prop!(Hand[i].angle).by(0.2 * side, millis(600)).ease(Easing::InOutBack))
    };
    stagger(millis(130), (0..5).map(deal))
        .at(At::END - millis(200), stagger(millis(110), (0..5).map(flip)))
        .then(stagger_from(Origin::Center, millis(120), (0..5).map(cheer)))
        .then(all((0..5).map(fan)))
}

pub struct Timeline {
    hand: Hand,
    anim: Animator<Hand>,
    show: AnimId,
    length: Span,
}

impl Timeline {
    pub fn new() -> Self {
        let mut anim = Animator::new();
        let (length, show) = (show().length().unwrap_or_default(), anim.play(show().keep()));
        let hand = [Card { pos: DECK, angle: 0.0, width: 1.0, face_up: false, tint: paint::INK }; 5];
        Self { hand, length, anim, show }
    }

    fn buttons(&mut self, ui: &mut Ui) {
        let (anim, show) = (&mut self.anim, self.show);
        for (area, speed) in ui.take_buttons::<4>().into_iter().zip([0.25, 0.5, 1.0, 2.0]) {
            if ui.button(area, &format!("{speed}x"), anim.speed(show) == Some(speed)).is_clicked {
                anim.set_speed(show, speed);
            }
        }

        let ([play, turn], is_running) = (ui.take_buttons(), anim.status(show) == Status::Running);
        if ui.button(play, if is_running { "Pause" } else { "Play" }, false).is_clicked || ui.shortcut(KeyCode::Space) {
            if is_running {
                anim.pause(show);
            } else if anim.remaining(show) > Some(Span::ZERO) {
                anim.resume(show);
            } else {
                anim.restart(show);
            }
        }
        if ui.button(turn, if anim.is_reversed(show) { "Forward" } else { "Reverse" }, false).is_clicked {
            anim.reverse(show);
            // With no way to go in this direction, it starts from the other end.
            if anim.remaining(show) == Some(Span::ZERO) {
                anim.seek(show, if anim.is_reversed(show) { self.length } else { Span::ZERO });
            }
            anim.resume(show);
        }
    }

    fn scrub_bar(&mut self, ui: &mut Ui, step: Span) {
        let area = ui.take_bottom(ui::FINGER);
        let bar = Rect::new(area.x + 32.0, area.center().y - 3.0, area.w - 64.0, 6.0);
        let under = |x: f32| twixt::remap_clamped(x, (bar.x, bar.right()), (Span::ZERO, self.length));
        let dragged = ui.control("Scrub", area).presses.last().map(|press| under(press.at.x));
        let nudge = step * (2.0 * ui.input.arrows().x);
        let nudged = self.anim.elapsed(self.show).filter(|_| nudge != Span::ZERO).map(|time| time + nudge);
        if let Some(time) = dragged.or(nudged) {
            self.anim.seek(self.show, time);
            self.anim.pause(self.show);
        }

        let done = self.anim.progress(self.show).unwrap_or(0.0);
        paint::fill_rect(bar, paint::LINE);
        paint::fill_rect(Rect { w: bar.w * done, ..bar }, paint::ORANGE);
        paint::disc(vec2(bar.x + bar.w * done, bar.center().y), 13.0, paint::INK);
    }
}

impl Scene for Timeline {
    fn frame(&mut self, ui: &mut Ui, step: Span) {
        ui.footer("Drag the bar, or use the arrows: anim.seek(show, time)", 54, paint::DIM);
        self.buttons(ui);
        self.scrub_bar(ui, step);
        self.anim.update(&mut self.hand, step);

        _ = ui.stage(TABLE);
        for (card, letter) in self.hand.iter().zip(LETTERS) {
            let layer = |width: f32, height: f32, color: Color| {
                let look = DrawRectangleParams { offset: vec2(0.5, 0.5), rotation: card.angle, color };
                draw_rectangle_ex(card.pos.x, card.pos.y, width * card.width, height, look);
            };
            layer(104.0, 144.0, paint::NIGHT);
            layer(100.0, 140.0, card.tint);
            if !card.face_up {
                layer(88.0, 128.0, paint::RAINBOW[4]);
                layer(44.0, 84.0, paint::LINE);
            } else if card.width > 0.5 {
                ui.centred(letter, card.pos, 64.0, paint::NIGHT);
            }
        }
    }

    fn describe(&self) -> String {
        format!("{:?} at {:.0}%", self.anim.status(self.show), self.anim.progress(self.show).unwrap_or(0.0) * 100.0)
    }
}
