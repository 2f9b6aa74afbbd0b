//! Each example from the two originals' documents, on `compat` and then on the main API.

use twixt::compat::{blit, pico8};
use twixt::prelude::*;

#[test]
fn a_spawn_timer_speeds_up_after_ten() {
    let (mut engine, mut spawns) = (blit::Engine::<Vec<u32>>::new(), Vec::new());
    let timer = engine.add_timer(blit::Timer::default());
    let spawn = |timer: blit::TimerId, engine: &mut blit::Engine<Vec<u32>>, spawns: &mut Vec<u32>| {
        spawns.push(engine.now());
        let timer = &mut engine[timer];
        if timer.loop_count == 10 {
            timer.duration = 500;
        }
    };
    engine[timer].init(spawn, 1000, -1);
    engine[timer].start();
    (1..=1120).for_each(|tick| engine.tick(tick * 10, &mut spawns));
    assert_eq!(spawns[8..], [9090, 10_100, 10_610, 11_120]);

    let (mut anim, mut spawns) = (Animator::<Vec<i64>>::new(), Vec::new());
    anim.every(secs(1.0), |spawns, cx| {
        spawns.push(cx.now().as_millis());
        if cx.count() == 10 {
            cx.set_period(cx.id(), millis(500));
        }
    });
    (1..=1120).for_each(|_| _ = anim.update(&mut spawns, millis(10)));
    assert_eq!(spawns[8..], [9000, 10_000, 10_500, 11_000]);
}

/// The value of a 32blit tween at each time.
fn blit_values<const N: usize>(tween: blit::Tween, times: [u32; N]) -> [f32; N] {
    let mut engine = blit::Engine::new();
    let id = engine.add_tween(tween);
    engine[id].start();
    times.map(|now| (engine.tick(now, &mut ()), engine[id].value).1)
}

#[test]
fn a_logo_fades_in() {
    assert_eq!(
        blit_values(blit::Tween::new(blit::tween_linear, 0.0, 255.0, 1000, 1), [200, 1200, 1300]),
        [51.0, 306.0, 306.0]
    );
    let mut fade = Tween::new(0_u8, 255, secs(1.0));
    assert_eq!([200, 1000, 100].map(|ms| fade.update(millis(ms))), [51, 255, 255]);
}

#[test]
fn a_drop_uses_its_own_cubic() {
    let cubic = |t: u32, b: f32, c: f32, d: u32| b + (c - b) * (1.0 - (1.0 - t as f32 / d as f32).powi(3));
    assert_eq!(blit_values(blit::Tween::new(cubic, -16.0, 56.0, 600, 1), [300, 600]), [47.0, 56.0]);
    let drop = Tween::new(-16.0, 56.0, millis(600));
    assert_eq!(drop.ease_with(|t| 1.0 - (1.0 - t).powi(3)).update(millis(300)), 47.0);
    assert_eq!(drop.ease(Easing::OutCubic).update(millis(300)), 47.0);
}

#[test]
fn a_value_goes_to_and_fro() {
    assert_eq!(blit_values(blit::Tween::new(blit::tween_sine, 0.0, 10.0, 400, -1), [0, 200, 400]), [10.0, 0.0, 10.0]);
    let mut wave = Tween::new(10.0, 0.0, millis(400)).ease(Easing::ThereAndBack).forever();
    assert_eq!([0, 200, 200].map(|ms| wave.update(millis(ms))), [10.0, 0.0, 10.0]);

    let mut engine = blit::Engine::new();
    let id = engine.add_tween(blit::Tween::new(blit::tween_linear, 0.0, 8.0, 100, 1));
    engine[id].start();
    engine.tick(100, &mut ());
    let tween = &mut engine[id];
    std::mem::swap(&mut tween.from, &mut tween.to);
    tween.start();
    engine.tick(125, &mut ());
    assert_eq!(engine[id].value, 6.0);
    assert_eq!(Tween::new(0.0, 8.0, millis(100)).ping_pong().forever().update(millis(125)), 6.0);
}

#[test]
fn the_four_lerps() {
    assert_eq!((blit::lerp_inverse(15.0, 10.0, 30.0), twixt::inverse_lerp(10.0, 30.0, 15.0)), (0.25, 0.25));
    assert_eq!(
        [blit::lerp_vec2(0.5, [0.0, 2.0], [4.0, 4.0]), twixt::lerp([0.0, 2.0], [4.0, 4.0], 0.5)],
        [[2.0, 3.0]; 2]
    );
    assert_eq!(
        (blit::lerp_map(15.0, 10.0, 30.0, 0.0, 8.0), twixt::remap_clamped(15.0, (10.0, 30.0), (0.0, 8.0))),
        (6.0, 2.0)
    );
    let (min, max) = ([0.0, 0.0], [8.0, 4.0]);
    assert_eq!(
        [blit::lerp_map_vec2(99.0, 0.0, 20.0, min, max), twixt::remap_clamped(99.0, (0.0, 20.0), (min, max))],
        [max; 2]
    );
}

struct Ball {
    x: f32,
}

/// The ball's x in frames 15, 30, 60, 61 and 62 of a move from 0 to 104 in 60 frames.
fn ball_on_both(
    function: fn(pico8::Num, pico8::Num, pico8::Num, pico8::Num) -> pico8::Num,
    easing: Easing,
) -> [[f32; 5]; 2] {
    let (mut cart, mut tweens) = (Ball { x: 0.0 }, pico8::Tweens::new());
    tweens.tween(&mut cart, prop!(Ball.x as pico8::Num), 104, 60, function);
    let (mut ball, mut anim) = (Ball { x: 0.0 }, Animator::new());
    anim.play(prop!(Ball.x).to(104.0, frames(60)).ease(easing));
    let seen = [15, 15, 30, 1, 1].map(|count| {
        (0..count).for_each(|_| tweens.tween_update(&mut cart));
        anim.update(&mut ball, frames(count));
        [cart.x, ball.x].map(|x| (x * 10.0).round() / 10.0)
    });
    [0, 1].map(|api| seen.map(|frame| frame[api]))
}

#[test]
fn a_ball_moves_to_104_in_60_frames() {
    assert_eq!(
        ball_on_both(pico8::linear, Easing::Linear),
        [[26.0, 52.0, 104.0, 105.7, 104.0], [26.0, 52.0, 104.0, 104.0, 104.0]]
    );
    assert_eq!(
        ball_on_both(pico8::in_out_quad, Easing::InOutQuad),
        [[13.0, 52.0, 104.0, 103.9, 104.0], [13.0, 52.0, 104.0, 104.0, 104.0]]
    );
    assert_eq!(
        ball_on_both(pico8::out_bounce, Easing::OutBounce),
        [[49.2, 79.6, 104.0, 105.4, 104.0], [49.2, 79.6, 104.0, 104.0, 104.0]]
    );
    let own = ball_on_both(|t, b, c, d| c * (t / d) * (t / d) + b, Easing::Custom(|t| t * t));
    assert_eq!(own, [[6.5, 26.0, 104.0, 107.5, 104.0], [6.5, 26.0, 104.0, 104.0, 104.0]]);
}
