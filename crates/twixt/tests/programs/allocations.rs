//! Once an animator has the memory, it asks for no more.

use crate::program::{World, seeds};
use crate::support::effort;
use twixt::prelude::*;

type Values = Vec<f32>;

/// How many allocations `work` makes once it has been done a few times.
fn after_warm_up(mut work: impl FnMut(&mut Animator<Values>, &mut Values)) -> u64 {
    let (mut anim, mut values) = (Animator::new(), vec![0.0; 2000]);
    (0..20).for_each(|_| work(&mut anim, &mut values));
    allocation_counter::measure(|| (0..20).for_each(|_| work(&mut anim, &mut values))).count_total
}

#[test]
fn plain_tweens_and_timers_start_run_and_end() {
    let count = (250 * effort() as usize).min(2000);
    let allocations = after_warm_up(|anim, values| {
        for i in 0..count {
            let (value, length) = (prop!(Values[i]), millis(i as i64 % 700));
            let id = match i % 6 {
                0 => anim.play(value.to(1.0, length).ease(Easing::PENNER[i % 31])),
                1 => anim.play(value.by(1.0, length).delay(millis(100)).on_complete(|values, _| values[0] += 1.0)),
                2 => anim.play(value.to(1.0, length).ease(Easing::cubic_bezier(0.2, 0.0, 0.4, 1.0))),
                3 => anim.play(value.shake(1.0, length)),
                4 => anim.after(length, move |values, _| values[i] = 0.0),
                _ => anim.timer(length / 3).times(3).start(move |values, _| values[i] += 1.0),
            };
            if i % 50 == 0 {
                anim.stop(id);
            }
        }
        (0..60).for_each(|_| _ = anim.update(values, frames(1)));
        assert!(anim.is_empty());
    });
    assert_eq!(allocations, 0);
}

#[test]
fn widgets_follow_their_goals() {
    let allocations = after_warm_up(|anim, values| {
        for frame in 0..100 {
            (0..50).for_each(|i| anim.follow(prop!(f32 in prop!(Values[i])).to((frame / 30) as f32, millis(100))));
            anim.update(values, frames(1));
        }
    });
    assert_eq!(allocations, 0);
}

#[test]
fn a_spring_chases_its_goal() {
    let allocations = after_warm_up(|anim, values| {
        for frame in 0..100 {
            anim.play(prop!(Values[0]).spring_to(frame as f32, Spring::default()));
            anim.play(prop!(Values[1]).to(frame as f32, secs(3600.0)));
            anim.retarget(prop!(Values[1]), 0.0);
            anim.update(values, frames(1));
        }
    });
    assert_eq!(allocations, 0);
}

#[test]
fn a_record_with_data_takes_at_most_32_bytes_an_await_and_starts_afresh() {
    let growth = |passes: u32, awaits: u32| {
        let mut anim = Animator::<()>::new();
        anim.script().times(passes).start(move |s| async move {
            for _ in 0..awaits {
                s.wait(millis(1)).await;
                s.call(|_, cx| cx.now().as_flicks()).await;
            }
        });
        (0..100).for_each(|_| _ = anim.update(&mut (), millis(10)));
        allocation_counter::measure(|| (0..500).for_each(|_| _ = anim.update(&mut (), millis(10)))).bytes_current
    };
    let [kept, forgotten] = [growth(1, 9000), growth(90, 100)];
    assert!(kept > 5000 && kept <= 32 * 10_000 && forgotten < 1000, "{kept} {forgotten}");
}

#[test]
fn a_snapshot_is_taken_and_restored() {
    let mut snapshot = Animator::new();
    let allocations = after_warm_up(|anim, values| {
        if anim.is_empty() {
            (0..1000).for_each(|i| _ = anim.play(prop!(Values[i]).to(1.0, secs(9.0))));
            anim.play(stagger(
                millis(9),
                (1000..1100).map(|i| prop!(Values[i]).to(1.0, secs(9.0)).on_start(move |_, _| _ = i)),
            ));
        }
        anim.update(values, Span::ZERO);
        snapshot.clone_from(anim);
        anim.update(values, frames(8));
        anim.clone_from(&snapshot);
    });
    assert_eq!(allocations, 0);
}

#[test]
fn storage_is_reused_after_hostile_programs() {
    for seed in seeds(1) {
        let mut anim = Animator::new();
        let mut play = |rounds: usize| {
            for round in 0..rounds {
                let mut world = World::new(seed, true);
                world.is_trusted = round >= 3;
                anim.set_callback_limit(20);
                for _ in 0..20 {
                    (0..3).for_each(|_| world.act(&mut anim, None));
                    anim.update(&mut world, millis(100));
                }
                while !format!("{anim:?}").ends_with("[]") || !anim.update(&mut world, Span::ZERO).is_clean() {
                    anim.clear();
                    world.clocks.iter().for_each(|&clock| _ = anim.remove_clock(clock));
                }
                world.clocks.iter().for_each(|&clock| _ = anim.remove_clock(clock));
            }
        };
        play(100);
        let growth = allocation_counter::measure(|| play(100)).bytes_current;
        assert!(growth < 20_000, "seed {seed} grew by {growth} bytes");
    }
}
