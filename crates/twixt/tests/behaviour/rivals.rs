//! `follow` beside something else on its property: a played tween, a cut on a part, or another `follow`.

use twixt::Registry;
use twixt::prelude::*;

use crate::support::*;

#[test]
fn it_takes_over_from_a_tween_that_would_leave_the_goal_again() {
    let rise = || X.to(8.0, secs(1.0));
    let repeats: [Anim<Game>; 4] =
        [rise().yoyo().into(), rise().forever().into(), rise().times(2).into(), all([rise()]).ping_pong().forever()];
    for repeat in repeats {
        let (mut rig, _) = Rig::playing(repeat);
        rig.step(500);
        let shown = [(); 4].map(|()| (rig.anim.follow(X.to(8.0, millis(200))), rig.step(100).x).1);
        assert_eq!((shown, rig.anim.len()), ([6.0, 8.0, 8.0, 8.0], 0));
    }
}

#[test]
fn a_new_speed_or_clock_counts_although_the_goal_is_the_same() {
    let mut rig = Rig::default();
    for (speed, expected) in [(10.0, 5.0), (10.0, 10.0), (40.0, 30.0), (2.0, 31.0)] {
        rig.anim.follow(X.to_at_speed(100.0, speed));
        assert_near(rig.step(500).x, expected);
    }
    let slow = rig.anim.new_clock();
    rig.anim.set_speed(slow, 0.5);
    rig.anim.follow(X.to_at_speed(100.0, 2.0).clock(slow));
    assert_near(rig.step(1000).x, 32.0);
}

#[test]
fn of_two_goals_in_each_frame_the_last_is_reached_on_time() {
    let registry = Registry::new().prop("x", X);
    for (default, reloads) in [(0.0, false), (0.0, true), (4.0, false), (20.0, true)] {
        let mut rig = Rig::default();
        let shown = [(); 5].map(|()| {
            rig.anim.follow(X.to(default, millis(400)));
            rig.anim.follow(X.to(8.0, millis(400)));
            rig.step(100);
            if reloads {
                rig.anim = registry.load(serde_json::to_value(registry.save(&rig.anim).unwrap()).unwrap()).unwrap();
            }
            rig.game.x
        });
        assert_eq!(shown, [2.0, 4.0, 6.0, 8.0, 8.0], "after {default}");
    }
}

#[test]
fn a_cut_on_a_part_stops_only_that_part() {
    let (spring, rate) = (Spring::new(millis(400), 0.0), std::f32::consts::TAU / 0.4);
    let left = |t: f32| (1.0 + rate * t) * (-rate * t).exp();
    let mut rig = Rig::default();
    rig.anim.follow(prop!(Game.pos).spring_to(Point { x: 100.0, y: 100.0 }, spring));
    rig.step(100);
    rig.anim.play(prop!(Game.pos.x).set(500.0));
    rig.anim.follow(prop!(Game.pos).spring_to(Point { x: 500.0, y: 100.0 }, spring));
    let Point { x, y } = rig.step(50).pos;
    assert!(x == 500.0 && (y - 100.0 * (1.0 - left(0.15))).abs() < 0.01, "{x}, {y}");
}
