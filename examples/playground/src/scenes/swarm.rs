//! 100,000 points, each with its own ordinary tween.

use std::f32::consts::TAU;

use macroquad::prelude::*;
use twixt::prelude::*;

use super::Scene;
use crate::paint;
use crate::ui::Ui;

const SIZE: Vec2 = vec2(960.0, 520.0);
const COUNT: usize = 100_000;
/// Points set off a wave at a time, so that no frame has to start them all.
const WAVES: usize = 100;
const PERIOD: Span = millis(4000);

type Points = Vec<Vec2>;

/// Where a point belongs in one of three figures.
fn place(figure: u64, index: usize) -> Vec2 {
    let (along, blur) = (
        index as f32 / COUNT as f32,
        Vec2::from_angle(rand::gen_range(0.0, TAU)) * rand::gen_range(0.0_f32, 1.0).powi(2),
    );
    let offset = match figure % 3 {
        0 => Vec2::from_angle(along * 7.0 + (index % 3) as f32 * TAU / 3.0) * vec2(420.0, 220.0) * along + blur * 36.0,
        1 => vec2((along * TAU * 3.0).sin() * 400.0, (along * TAU * 4.0).sin() * 200.0) + blur * 20.0,
        _ => Vec2::from_angle(along * TAU) * (along * TAU * 4.0).sin() * vec2(330.0, 225.0) + blur * 22.0,
    };
    SIZE / 2.0 + offset
}

pub struct Swarm {
    points: Points,
    anim: Animator<Points>,
    picture: Image,
    texture: Texture2D,
    /// A running mean, in milliseconds.
    update_time: f64,
}

impl Swarm {
    pub fn new() -> Self {
        let mut anim = Animator::new();
        for wave in 0..WAVES {
            anim.timer(PERIOD).immediately().delay(millis(10) * wave as i64).start(move |_, cx| {
                let figure = cx.count();
                for index in wave * COUNT / WAVES..(wave + 1) * COUNT / WAVES {
                    cx.play(prop!(Points[index]).to(place(figure, index), PERIOD).ease(Easing::InOutExpo));
                }
            });
        }
        let picture = Image::gen_image_color(SIZE.x as u16, SIZE.y as u16, paint::NIGHT);
        Self {
            points: (0..COUNT).map(|index| place(0, index)).collect(),
            anim,
            texture: Texture2D::from_image(&picture),
            picture,
            update_time: 0.0,
        }
    }

    /// Points add their light to a picture, which is far quicker than drawing each.
    fn paint(&mut self) {
        let (size, pixels) = (SIZE.as_uvec2(), self.picture.get_image_data_mut());
        pixels.fill(paint::NIGHT.into());
        for (points, color) in self.points.chunks(COUNT / paint::RAINBOW.len()).zip(paint::RAINBOW) {
            let light = <[u8; 4]>::from(color).map(|channel| channel / 3);
            for point in points.iter().map(|point| point.as_uvec2()).filter(|point| point.cmplt(size).all()) {
                let pixel = &mut pixels[(point.y * size.x + point.x) as usize];
                *pixel = [0, 1, 2, 3].map(|channel| pixel[channel].saturating_add(light[channel]));
            }
        }
        self.texture.update(&self.picture);
        draw_texture(&self.texture, 0.0, 0.0, WHITE);
    }
}

impl Scene for Swarm {
    fn frame(&mut self, ui: &mut Ui, step: Span) {
        let began = get_time();
        self.anim.update(&mut self.points, step);
        self.update_time = twixt::lerp(self.update_time, (get_time() - began) * 1000.0, 0.1);
        ui.footer(&self.describe(), 52, paint::TEAL);
        _ = ui.stage(Rect::new(0.0, 0.0, SIZE.x, SIZE.y));
        self.paint();
    }

    fn describe(&self) -> String {
        format!("{} tweens: anim.update takes {:.2} ms a frame", self.anim.len() - WAVES, self.update_time)
    }
}
