//! The corners of the engine: accessors and keys that look alike, panics, floods, and memory that is given back.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::support::*;
use twixt::Registry;
use twixt::prelude::*;

/// Shows a field as an `f64` that is `N` times as large.
#[derive(Clone)]
struct Times<const N: u8>(f32);

impl<const N: u8> From<f32> for Times<N> {
    fn from(field: f32) -> Self {
        Self(field)
    }
}

impl<const N: u8> From<Times<N>> for f32 {
    fn from(view: Times<N>) -> Self {
        view.0
    }
}

impl<const N: u8> From<f64> for Times<N> {
    fn from(shown: f64) -> Self {
        Self(shown as f32 / f32::from(N))
    }
}

impl<const N: u8> From<Times<N>> for f64 {
    fn from(view: Times<N>) -> Self {
        f64::from(view.0) * f64::from(N)
    }
}

#[test]
fn a_track_uses_its_own_accessor_and_is_saved_under_its_name() {
    let (double, percent) = (prop!(Game.row[0] as Times<2> as f64), prop!(Game.row[0] as Times<100> as f64));
    let registry = Registry::new().prop("double", double).prop("percent", percent);
    let (mut rig, _) = Rig::playing(double.to(4.0, secs(1.0)));
    assert_eq!(rig.step(1000).row[0], 2.0);

    rig.anim.play(percent.to(50.0, secs(1.0)));
    assert_eq!(rig.step(500).row[0], 1.25);
    let save = serde_json::to_value(registry.save(&rig.anim).unwrap()).unwrap();
    assert_eq!(save["tracks"][0][0], "percent");
    rig.anim = registry.load(save).unwrap();
    assert_eq!(rig.step(500).row[0], 0.5);
}

#[test]
fn keys_that_hash_alike_are_told_apart() {
    #[derive(Clone, Copy, PartialEq, Eq)]
    struct Key(u8);

    impl Hash for Key {
        fn hash<H: Hasher>(&self, _: &mut H) {}
    }

    type Map = HashMap<Key, [f32; 2]>;
    let (mut map, mut anim): (Map, _) = ((0..3).map(|key| (Key(key), [0.0; 2])).collect(), Animator::new());
    anim.play(prop!(Map[&Key(0)][0]).to(1.0, secs(1.0)));
    anim.play(prop!(Map[&Key(1)][0]).to(1.0, secs(1.0)));
    anim.play(prop!(Map[&Key(2)]).to([1.0; 2], secs(1.0)));
    anim.update(&mut map, millis(500));
    assert_eq!(anim.stop_prop(prop!(Map[&Key(3)])), 0);
    anim.update(&mut map, millis(500));
    assert_eq!([0, 1, 2].map(|key| map[&Key(key)]), [[1.0, 0.0], [1.0, 0.0], [1.0, 1.0]]);
}

#[test]
fn a_timeline_that_seeks_its_own_end_during_complete_ends_once() {
    let skip = wait(secs(1.0)).then_call(|_, cx| _ = cx.seek(cx.id(), secs(9.0))).then(X.to(8.0, secs(1.0)));
    let (mut rig, id) = Rig::playing(skip.on_complete(note("complete")).on_end(note("end")));
    rig.anim.complete(id);
    assert_eq!((rig.step(0).x, rig.log().as_str()), (8.0, "complete@0 end@0"));
}

#[test]
fn a_pass_whose_target_has_gone_is_not_announced() {
    for step in [1, 5, 50, 500] {
        let (mut target, mut anim) = ((Some(0.0), 0), Animator::new());
        anim.play(prop!((Option<f32>, u32).0?).to(1.0, millis(100)).forever().on_loop(|target, _| target.1 += 1));
        anim.update(&mut target, millis(95));
        target.0 = None;
        (0..500 / step).for_each(|_| _ = anim.update(&mut target, millis(step)));
        assert_eq!((target.1, anim.len()), (0, 0), "at steps of {step} ms");
    }
}

#[test]
fn what_is_played_every_frame_on_a_paused_clock_does_not_pile_up() {
    let kinds: [fn() -> Anim<Game>; 4] = [
        || X.set(1.0).into(),
        || X.from_to(0.5, 1.0, secs(1.0)).into(),
        || X.to(1.0, secs(1.0)).into(),
        || X.spring_to(1.0, Spring::default()).into(),
    ];
    for kind in kinds {
        let mut rig = Rig::default();
        rig.anim.set_paused(Clock::MAIN, true);
        for _ in 0..100 {
            rig.anim.play(kind());
            rig.step(16);
        }
        assert_eq!((twixt::__private::check(&rig.anim), rig.game.x), (1, 0.0));
        rig.anim.set_paused(Clock::MAIN, false);
        assert_eq!(rig.step(5000).x, 1.0);
    }
}

#[test]
fn a_setter_that_panics_stops_only_its_own_tween() {
    fn set(values: &mut [f32; 40], index: usize, to: f32) {
        assert!(index != 17 || to < 2.0, "the setter's own panic");
        values[index] = to;
    }
    // Alone, and among enough others for vector code.
    for indexes in [16..19, 0..40] {
        let (mut values, mut anim) = ([0.0; 40], Animator::new());
        for index in indexes.clone() {
            let value = Prop::keyed_get_set("[]", index, |values: &[f32; 40], index| Some(values[index]), set);
            anim.play(value.to(8.0, secs(1.0)).forever());
        }
        let update = |_: &_| catch_unwind(AssertUnwindSafe(|| anim.update(&mut values, millis(125)))).is_err();
        assert_eq!((0..6).filter(update).count(), 1);
        assert_eq!((values[16..19].to_vec(), anim.len()), (vec![6.0, 1.0, 6.0], indexes.len() - 1));
    }
}

#[test]
fn a_curve_that_panics_stops_only_its_own_tween() {
    let (mut values, mut anim) = ([0.0; 100], Animator::new());
    for index in 0..values.len() {
        anim.play(prop!([f32; 100][index]).to(8.0, secs(1.0)).ease_with(move |t| {
            assert!(index != 77 || t < 0.2, "the curve's own panic");
            t
        }));
    }
    let update = |_: &_| catch_unwind(AssertUnwindSafe(|| anim.update(&mut values, millis(125)))).is_err();
    assert_eq!((0..6).filter(update).count(), 1);
    assert_eq!((values[76..79].to_vec(), anim.len()), (vec![6.0, 1.0, 6.0], 99));
}

#[test]
fn an_animator_that_a_callback_moves_out_goes_on_when_it_is_put_back() {
    #[derive(Default)]
    struct Holder(f32, Option<Box<Animator<Holder>>>);

    let (mut holder, mut anim) = (Holder::default(), Animator::<Holder>::new());
    anim.play(prop!(Holder.0).to(8.0, secs(1.0)));
    anim.after(millis(100), |holder, cx| holder.1 = Some(Box::new(std::mem::take(&mut **cx))));
    anim.update(&mut holder, millis(250));
    anim = *holder.1.take().unwrap();
    assert!(anim.update(&mut holder, millis(250)).is_clean());
    assert_eq!((holder.0, anim.len()), (4.0, 1));
}

#[test]
fn timers_that_breed_are_cut_and_reported() {
    fn breed(calls: &mut u32, cx: &mut Cx<u32>) {
        *calls += 1;
        cx.every(millis(100), breed);
    }
    let (mut calls, mut anim) = (0, Animator::new());
    anim.every(millis(100), breed);
    anim.set_callback_limit(1000);
    let mut runaways = 0;
    for _ in 0..20 {
        let before = calls;
        runaways += anim.update(&mut calls, secs(60.0)).runaways;
        assert!(calls - before <= 1000, "{} calls", calls - before);
    }
    assert_eq!((runaways, anim.len()), (1, 0));
}

#[test]
fn a_tween_on_the_fastest_clocks_ends_on_its_goal() {
    for depth in [1, 2, 4, 8, 63] {
        let mut rig = Rig::default();
        let clock = (0..depth).fold(Clock::MAIN, |parent, _| {
            let clock = rig.anim.new_clock_in(parent);
            assert!(rig.anim.set_speed(clock, 10_000.0));
            clock
        });
        rig.anim.play(prop!(Game.row[0]).to(5.0, millis(2658)).clock(clock));
        rig.anim.play(X.to(5.0, millis(2658)).clock(clock));
        assert_eq!((rig.step(16).x, rig.game.row[0], rig.anim.len()), (5.0, 5.0, 0), "{depth} deep");
    }
}

#[test]
fn a_reversed_tween_that_is_sought_past_its_end_comes_back_from_its_end() {
    let (mut rig, id) = Rig::playing(prop!(Game.row[0]).to(8.0, secs(1.0)));
    rig.step(500);
    assert!(rig.anim.reverse(id) && rig.anim.seek(id, millis(1500)));
    assert_eq!([250, 250, 250].map(|step| rig.step(step).row[0]), [6.0, 4.0, 2.0]);
}

/// An animator that has had 20,000 each of tweens, timelines, timers and clocks, and has one tween left.
fn after_a_peak() -> (Animator<Vec<f32>>, Vec<f32>, AnimId) {
    let (mut values, mut anim) = (vec![0.0; 40_001], Animator::new());
    let value = |index: usize| prop!(Vec<f32>[index]);
    let clocks: Vec<Clock> = (0..2000).map(|_| anim.new_clock()).collect();
    for index in 0..20_000 {
        anim.play(value(index).to(1.0, millis(200)).clock(clocks[index % 2000]).group(index));
        anim.play(value(20_000 + index).to(1.0, millis(100)).then_call(|_, _| {}));
        anim.after(millis(100), move |values, _| values[index] += 1.0);
    }
    let last = anim.play(value(40_000).to(8.0, secs(1.0)));
    anim.update(&mut values, millis(250));
    clocks.into_iter().for_each(|clock| assert!(anim.remove_clock(clock)));
    anim.update(&mut values, millis(250));
    (anim, values, last)
}

#[test]
fn a_clone_copies_what_is_alive_and_not_the_peak() {
    let (anim, ..) = after_a_peak();
    // Sixteen bytes for each removed clock keep its id from being given out again.
    let bytes = allocation_counter::measure(|| drop(anim.clone())).bytes_total;
    assert!(bytes < 16 * 2000 + 10_000, "{bytes} bytes");
}

#[test]
fn shrink_to_fit_gives_memory_back_and_changes_nothing() {
    let mut kept = None;
    let held = allocation_counter::measure(|| {
        let (mut anim, _, last) = after_a_peak();
        anim.shrink_to_fit();
        kept = Some((anim, last));
    });
    assert!(held.bytes_current < 16 * 2000 + 10_000, "{} bytes", held.bytes_current);
    let ((mut anim, last), mut values) = (kept.unwrap(), vec![0.0; 40_001]);
    anim.update(&mut values, millis(250));
    assert_eq!((values[40_000], anim.elapsed(last)), (6.0, Some(millis(750))));
}

#[test]
fn thousands_of_timers_fire_in_order_of_time_and_then_of_play() {
    let (mut anim, mut fired, mut random) = (Animator::new(), Vec::new(), fastrand::Rng::with_seed(7));
    let (mut timers, mut expected) = (Vec::new(), Vec::new());
    for now in (0..400).step_by(20) {
        for _ in 0..200 {
            let (index, period) = (timers.len(), random.i64(5..300));
            let note = move |fired: &mut Vec<_>, cx: &mut Cx<'_, Vec<_>>| fired.push((cx.now(), index));
            timers.push((anim.every(millis(period), note), now, period, true));
        }
        for _ in 0..50 {
            let index = random.usize(..timers.len());
            anim.stop(timers[index].0);
            timers[index].3 = false;
        }
        for time in now + 1..=now + 20 {
            let due = timers
                .iter()
                .enumerate()
                .filter(|&(_, &(_, start, period, runs))| runs && (time - start) % period == 0);
            expected.extend(due.map(|(index, _)| (millis(time), index)));
        }
        anim.update(&mut fired, millis(20));
    }
    assert!(expected.len() > 5000 && fired == expected);
}
