//! `pull`, and the scale of everything that shakes.

use twixt::prelude::*;
use twixt::{Degrees, Oklab};

use crate::support::*;

const BOUNCY: Spring = Spring::new(millis(400), 0.6);

/// The textbook offset of `BOUNCY`, let go from 1.
fn swing(ms: i64) -> f32 {
    let (frequency, ratio, t) = (std::f64::consts::TAU / 0.4, 0.4_f64, ms as f64 / 1000.0);
    let beat = frequency * (1.0 - ratio * ratio).sqrt();
    ((-ratio * frequency * t).exp() * ((beat * t).cos() + ratio * frequency / beat * (beat * t).sin())) as f32
}

#[test]
fn a_pull_is_there_at_once_on_top_of_a_tween_and_leaves_nothing() {
    let (mut rig, _) = Rig::playing(X.to(8.0, secs(4.0)));
    rig.anim.play(X.pull(2.0, BOUNCY));
    assert_eq!(rig.step(0).x, 2.0);
    assert_near(rig.step(250).x, 0.5 + 2.0 * swing(250));
    assert_eq!((rig.step(2750).x, rig.anim.len()), (6.0, 1));
}

#[test]
fn a_hundred_a_second_add_up_and_are_one_animation() {
    for is_owned in [false, true] {
        let mut rig = Rig::default();
        rig.game.x = 0.1;
        let strength = |n: i64| (n % 7 - 2) as f32 / 10.0;
        for n in 0..300 {
            let pull = X.pull(strength(n), BOUNCY);
            rig.anim.play(if is_owned { pull.owned_by(Y).group("juice") } else { pull });
            let sum: f32 = (0..=n).map(|earlier| strength(earlier) * swing(10 * (n + 1 - earlier))).sum();
            assert_near(rig.step(10).x, 0.1 + sum);
            assert_eq!(twixt::__private::check(&rig.anim), 1);
        }
        assert_eq!((rig.step(3000).x, twixt::__private::check(&rig.anim)), (0.1, 0));
    }
}

#[test]
fn pulls_that_differ_add_up_and_keep_their_own_fates() {
    let (mut rig, _) = Rig::playing(X.pull(1.0, BOUNCY).group("level"));
    rig.anim.play(X.pull(2.0, BOUNCY).on_end(note_ending));
    rig.anim.play(X.pull(4.0, BOUNCY));
    rig.anim.play(X.pull(8.0, Spring::new(millis(10), 0.0)));
    assert_eq!((rig.step(0).x, rig.anim.len()), (15.0, 4));
    rig.anim.stop_group("level");
    assert_near(rig.step(100).x, 6.0 * swing(100));
    assert_eq!(rig.log(), "");
}

#[test]
fn pulls_in_a_hit_stop_show_and_do_not_pile_up() {
    let (mut rig, _) = Rig::playing(X.pull(1.0, BOUNCY));
    let held = rig.step(100).x;
    rig.anim.set_speed(Clock::MAIN, 0.0);
    for count in 1..=50 {
        rig.anim.play(X.pull(0.1, BOUNCY));
        assert_near(rig.step(10).x, held + 0.1 * count as f32);
        assert_eq!(rig.anim.len(), 1);
    }
    rig.anim.set_speed(Clock::MAIN, 1.0);
    assert_near(rig.step(50).x, swing(150) + 5.0 * swing(50));
}

#[test]
fn a_strength_that_is_not_finite_spoils_no_other_pull() {
    let mut rig = Rig::default();
    for strength in [1.0, f32::NAN, f32::INFINITY, 2.0] {
        rig.anim.play(X.pull(strength, BOUNCY));
    }
    assert_near(rig.step(100).x, 3.0 * swing(100));
}

#[test]
fn it_works_on_integers_rotations_colours_and_long_lists() {
    use glam034::Quat;
    #[derive(Clone, Debug, PartialEq)]
    struct All(u8, Degrees, Quat, Oklab, [f32; 20]);
    let rest = All(100, Degrees(10.0), Quat::from_rotation_z(0.5), Oklab([0.5, 0.5, 0.5, 0.5]), [1.0; 20]);
    let (mut all, mut anim) = (rest.clone(), Animator::new());
    for _ in 0..2 {
        anim.play(prop!(All.0).pull(20, BOUNCY));
        anim.play(prop!(All.1).pull(Degrees(20.0), BOUNCY));
        anim.play(prop!(All.2).pull(Quat::from_rotation_z(0.2), BOUNCY));
        anim.play(prop!(All.3).pull(Oklab([0.0, 0.0, 0.0, 0.2]), BOUNCY));
        anim.play(prop!(All.4).pull([0.2; 20], BOUNCY));
        anim.update(&mut all, millis(30));
    }
    let sum = swing(60) + swing(30);
    assert_eq!(all.0, (100.0 + 20.0 * sum).round() as u8);
    assert_near(all.1.0, 10.0 + 20.0 * sum);
    assert!(all.2.abs_diff_eq(Quat::from_rotation_z(0.5 + 0.2 * sum), 1e-5));
    assert_near(all.3.0[3], 0.5 + 0.2 * sum);
    assert_near(all.4[19], 1.0 + 0.2 * sum);
    anim.update(&mut all, secs(3.0));
    assert_eq!(all, rest);
}

#[test]
fn the_scale_acts_at_once_on_all_that_shakes_and_on_nothing_else() {
    let (mut rig, id) = Rig::playing(all((
        X.shake(4.0, secs(1.0)),
        Y.punch(4.0, secs(1.0)),
        prop!(Game.pos.x).pull(4.0, BOUNCY),
        prop!(Game.pos.y).shake(4.0, secs(1.0)).steady(),
        prop!(Game.row[0]).by(8.0, secs(1.0)).additive(),
    )));
    let shown = |game: &Game| ([game.x, game.y, game.pos.x, game.pos.y], game.row[0]);
    let (full, added) = shown(rig.step(125));
    assert!(!full.contains(&0.0) && added == 1.0);
    for scale in [0.5, 0.0, 2.0] {
        assert!(rig.anim.set_shake_scale(scale));
        assert_eq!(shown(rig.step(0)), (full.map(|offset| offset * scale), 1.0));
        rig.anim.pause(id);
    }
    assert!(![-1.0, f32::NAN, f32::INFINITY].into_iter().any(|scale| rig.anim.set_shake_scale(scale)));
    assert_eq!(rig.anim.shake_scale(), 2.0);
}
