//! Each option does what its name says.

use twixt::prelude::*;
use twixt::{Origin, Registry, stagger_from};

use crate::support::*;

#[test]
fn only_the_first_pass_of_a_spring_has_the_velocity_that_it_took_over() {
    let spring = Spring::new(millis(400), 0.0);
    // What is left of the way after `t` seconds, by the closed form of a critically damped spring.
    let (rate, length) = (std::f32::consts::TAU / 0.4, spring.settle_time().as_millis());
    let left = |t: f32| (1.0 + rate * t) * (-rate * t).exp();
    let to_zero = || X.spring_to(0.0, spring);
    let repeats: [(Anim<Game>, f32); 4] = [
        (to_zero().ping_pong().forever().into(), 100.0 * (1.0 - left(0.1))),
        (to_zero().forever().into(), 100.0 * left(0.1)),
        (all([to_zero()]).forever(), 100.0 * left(0.1)),
        (all([to_zero()]).ping_pong(), 100.0 * (1.0 - left(0.1))),
    ];
    for (repeat, second) in repeats {
        let (mut rig, _) = Rig::playing(X.to(1000.0, secs(1.0)));
        rig.step(100);
        rig.anim.play(repeat);
        assert!((rig.step(100).x - (100.0 * left(0.1) + 100.0 * (-rate * 0.1).exp())).abs() < 0.01);
        let registry = Registry::new().prop("x", X);
        rig.anim = registry.load(serde_json::to_value(registry.save(&rig.anim).unwrap()).unwrap()).unwrap();
        assert!((rig.step(length).x - second).abs() < 0.01, "{} is not {second}", rig.game.x);
    }

    let mut plain = Tween::spring(0.0, 500.0, spring).forever();
    let start = plain.update(millis(100));
    plain.retarget(0.0);
    assert!((plain.update(millis(length + 100)) - start * left(0.1)).abs() < 0.01);

    // A velocity that was given belongs to every pass.
    let (mut rig, _) = Rig::playing(to_zero().velocity(1000.0).forever());
    assert!((rig.step(length + 100).x - 100.0 * (-rate * 0.1).exp()).abs() < 0.01);
}

#[test]
fn a_call_calls_in_every_pass() {
    let (mut rig, _) = Rig::playing(call(note("f")).times(3).gap(secs(1.0)).on_complete(note("done")));
    rig.anim.play(wait(millis(500)).then(call(note("g")).gap(secs(1.0)).forever()));
    rig.anim.play(call(note("never")).times(0));
    assert_eq!(rig.step(2000).log.join(" "), "f@0 g@500 f@1000 g@1500 f@2000 done@2000");
}

#[test]
fn a_negative_stagger_goes_the_other_way() {
    let fades = || (0..4).map(|i| prop!(Game.row[i]).to(100.0, millis(400)));
    for (staggered, row) in [
        (stagger(millis(-100), fades()), [0.0, 0.0, 25.0, 50.0]),
        (stagger_from(Origin::Last, millis(-100), fades()), [50.0, 25.0, 0.0, 0.0]),
        (stagger_from(Origin::Center, millis(-100), fades()), [50.0, 25.0, 25.0, 50.0]),
    ] {
        assert_eq!(Rig::playing(staggered).0.step(200).row, row);
    }
}

#[test]
fn a_yoyo_goes_there_and_back_unless_it_is_given_a_count() {
    let tween = || X.to(1.0, secs(1.0));
    let (mut rig, _) = Rig::playing(tween().yoyo());
    assert_eq!([1000, 500, 500].map(|ms| rig.step(ms).x), [1.0, 0.5, 0.0]);
    assert!(rig.anim.is_empty());
    let lengths = [tween().ping_pong(), tween().times(1).yoyo(), tween().yoyo().times(1), tween().times(3).yoyo()];
    assert_eq!(lengths.map(|it| Anim::from(it).length().unwrap().as_millis()), [2000, 1000, 1000, 3000]);
    assert_eq!(Tween::new(0.0, 1.0, secs(1.0)).yoyo().update(millis(1750)), 0.25);
    let text = r#"{"from": 0, "motion": {"to": 1}, "timing": {"length": "1s", "turn": "yoyo"}}"#;
    assert_eq!(serde_json::from_str::<Tween<f32>>(text).unwrap().update(millis(1750)), 0.25);
}

#[test]
fn a_set_that_goes_back_puts_the_old_value_back() {
    let (mut rig, _) = Rig::playing(prop!(Game.flag).set(true).yoyo().gap(millis(150)));
    assert_eq!([0, 100, 100].map(|ms| rig.step(ms).flag), [true, true, false]);
}

#[test]
fn additive_goes_with_the_other_options() {
    let square = |t: f32| t * t;
    let tweens: [(Anim<Game>, f32); 4] = [
        (X.by(8.0, secs(1.0)).additive().ease_with(square).into(), 2.0),
        (X.by(8.0, secs(1.0)).ease_with(square).additive().into(), 2.0),
        (X.to_at_speed(8.0, 2.0).additive().into(), 1.0),
        (X.from_to(2.0, 8.0, secs(1.0)).additive().into(), 3.0),
    ];
    for (tween, added) in tweens {
        let (mut rig, _) = Rig::playing(tween);
        rig.game.x = 100.0;
        assert_eq!(rig.step(500).x, 100.0 + added);
    }
}

#[test]
fn a_seed_varies_a_punch() {
    // The first of 2.5 swings peaks after a tenth of the time.
    let peak = |seed| Tween::punch(0.0_f32, 8.0, secs(1.0)).seed(seed).update(millis(100));
    let peaks: Vec<f32> = (1..20).map(peak).collect();
    assert!(peak(0) == 8.0 && peaks.iter().all(|peak| (4.0..=8.0).contains(&peak.abs())));
    assert!(peaks.iter().any(|&peak| peak < 0.0) && peaks.iter().any(|&peak| peak > 0.0));
}

#[test]
fn after_takes_a_closure_that_gives_its_capture_away_and_is_still_saved_by_name() {
    let (mut rig, word) = (Rig::default(), String::from("once"));
    rig.anim.after(millis(100), move |game, _| game.log.push(word));
    assert_eq!(rig.step(100).log, ["once"]);

    fn raise(game: &mut Game, _: &mut Cx<Game>) {
        game.flag = true;
    }
    let registry = Registry::new().callback("raise", raise);
    rig.anim.after(millis(100), raise);
    rig.anim = registry.load(serde_json::to_value(registry.save(&rig.anim).unwrap()).unwrap()).unwrap();
    assert!(rig.step(100).flag);
}

#[test]
fn a_callback_sets_the_period_of_any_timer() {
    let mut rig = Rig::default();
    let beat = rig.anim.every(millis(100), note("beat"));
    rig.anim.after(millis(150), move |_, cx| assert!(cx.set_period(beat, millis(300))));
    assert_eq!(rig.step(700).log, ["beat@100", "beat@400", "beat@700"]);
}

#[test]
fn a_count_of_one_belongs_to_the_timeline_that_it_was_given_to() {
    let rise = all([X.to(1.0, secs(1.0))]).times(1);
    assert_eq!(rise.then(Y.to(1.0, secs(1.0))).yoyo().length(), Some(secs(4.0)));
}
