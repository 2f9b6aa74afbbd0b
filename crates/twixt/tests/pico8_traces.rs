//! Replays recordings of the forum post's Lua on a PICO-8 emulator.

mod support;

use serde::Deserialize;
use twixt::compat::pico8::{Num, Tweens, in_out_quad, linear, out_bounce};
use twixt::prop;

#[derive(Deserialize)]
struct Scenario {
    name: String,
    props: Vec<i32>,
    ops: Vec<Op>,
    frames: Vec<Vec<i32>>,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Op {
    Tween { frame: usize, prop: usize, to: i32, duration: i32, ease: String },
    Set { frame: usize, prop: usize, value: i32 },
}

#[test]
fn every_frame_has_the_recorded_bits() {
    for Scenario { name, props, ops, frames } in support::json_lines("pico_traces.jsonl") {
        let (mut values, mut tweens): (Vec<Num>, _) = (props.into_iter().map(Num::from_bits).collect(), Tweens::new());
        for (now, expected) in (1..).zip(frames) {
            for op in &ops {
                match *op {
                    Op::Tween { frame, prop, to, duration, ref ease } if frame == now => {
                        let function = match ease.as_str() {
                            "linear" => linear,
                            "in_out_quad" => in_out_quad,
                            "out_bounce" => out_bounce,
                            other => panic!("unknown easing {other}"),
                        };
                        tweens.tween(
                            &mut values,
                            prop!(Vec<Num>[prop]),
                            Num::from_bits(to),
                            Num::from_bits(duration),
                            function,
                        );
                    }
                    Op::Set { frame, prop, value } if frame == now => values[prop] = Num::from_bits(value),
                    _ => {}
                }
            }
            tweens.tween_update(&mut values);
            let row: Vec<i32> =
                [tweens.len() as i32].into_iter().chain(values.iter().map(|value| value.to_bits())).collect();
            assert_eq!(row, expected, "{name}, frame {now}");
        }
    }
}

#[test]
fn numbers_wrap_round_and_divide_by_zero_as_on_the_console() {
    assert_eq!(Num::from(32_767) + 1, Num::from(-32_768));
    assert_eq!([Num::from_bits(-1) * 0.5, Num::from_bits(-1) / 2].map(Num::to_bits), [-1, 0]);
    assert_eq!(
        [Num::from(1) / 0, Num::from(-1) / 0, Num::from(20_000) / -0.25].map(Num::to_bits),
        [i32::MAX, -i32::MAX, -i32::MAX]
    );
}

#[test]
fn a_tween_whose_target_has_gone_is_dropped() {
    let (mut values, mut tweens) = (vec![0.0_f32], Tweens::new());
    tweens.tween(&mut values, prop!(Vec<f32>[0] as Num), 8, 4, linear);
    tweens.tween_update(&mut values);
    assert_eq!((values.pop(), tweens.len()), (Some(2.0), 1));
    tweens.tween_update(&mut values);
    assert!(tweens.is_empty());
}
