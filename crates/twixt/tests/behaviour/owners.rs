//! `owned_by`.

use twixt::Registry;
use twixt::prelude::*;

#[derive(Default)]
struct Game {
    foes: Vec<f32>,
    bar: f32,
    log: Vec<String>,
    looks: u32,
}

fn game() -> (Game, Animator<Game>) {
    (Game { foes: vec![0.0; 2], ..Game::default() }, Animator::new())
}

fn shoot(game: &mut Game, cx: &mut Cx<Game>) {
    game.log.push(format!("{:?}@{}", cx.ending(), cx.now()));
}

#[test]
fn a_dead_foe_stops_shooting() {
    let (mut game, mut anim) = game();
    let patrol =
        prop!(Game.foes[1]).by(8.0, millis(100)).then(wait(millis(100))).then_call(|game, _| game.bar += 1.0).forever();
    let id = anim.play(patrol.keep().on_end(shoot).owned_by(prop!(Game.foes[1])));
    anim.timer(millis(400)).owned_by(prop!(Game.foes[1])).start(shoot);
    anim.update(&mut game, millis(350));
    game.foes.pop();
    anim.update(&mut game, secs(9.0));
    assert_eq!((game.bar, game.log.join(" ")), (1.0, "Some(TargetLost)@400ms".into()));
    assert_eq!((anim.status(id), twixt::__private::check(&anim)), (Status::Gone, 0));
}

#[test]
fn nothing_is_written_or_called_once_the_owner_has_gone() {
    let controls: [fn(&mut Animator<Game>, AnimId) -> bool; 5] =
        [|_, _| true, Animator::complete, Animator::restart, |anim, id| anim.seek(id, millis(900)), Animator::reverse];
    for control in controls {
        let (mut game, mut anim) = game();
        let bar = prop!(Game.bar).to(8.0, secs(1.0)).on_loop(shoot).on_complete(shoot).on_end(shoot);
        let id = anim.play(bar.keep().owned_by(prop!(Game.foes[0])).owned_by(prop!(Game.foes[1])));
        anim.update(&mut game, millis(500));
        game.foes.pop();
        assert!(control(&mut anim, id));
        anim.update(&mut game, millis(100));
        assert_eq!(
            (game.bar, game.log.join(" "), anim.status(id)),
            (4.0, "Some(TargetLost)@500ms".into(), Status::Gone)
        );
    }
}

#[test]
fn an_owner_that_a_callback_removes_is_missed_in_that_frame() {
    let (mut game, mut anim) = game();
    anim.play(prop!(Game.bar).to(8.0, secs(1.0)).owned_by(prop!(Game.foes[1])));
    anim.after(millis(100), |game, _| game.foes.clear());
    anim.update(&mut game, millis(500));
    assert!(game.bar == 0.8 && anim.is_empty());
}

#[test]
fn what_waits_looks_for_its_owner_once_a_second() {
    let (mut game, mut anim) = game();
    let owner = Prop::new("looks", |game: &mut Game| {
        game.looks += 1;
        Some(&mut game.looks)
    });
    anim.timer(secs(9.0)).owned_by(owner).start(shoot);
    anim.play(prop!(Game.bar).to(1.0, millis(10)).then(wait(secs(9.0))).owned_by(owner));
    let paused = anim.play(prop!(Game.foes[0]).to(1.0, secs(9.0)).owned_by(owner));
    anim.update(&mut game, frames(1));
    anim.pause(paused);
    anim.update(&mut game, frames(1));
    game.looks = 0;
    (0..57).for_each(|_| _ = anim.update(&mut game, frames(1)));
    assert_eq!(game.looks, 0);
    (0..60).for_each(|_| _ = anim.update(&mut game, frames(1)));
    assert_eq!(game.looks, 3);
}

#[test]
fn what_is_kept_paused_or_waiting_is_freed_within_a_second_of_its_owner() {
    for step in [frames(1), millis(700)] {
        let (mut game, mut anim) = ((Some(0.0_f32), Vec::new()), Animator::<(Option<f32>, Vec<Span>)>::new());
        let (owner, frozen) = (prop!((Option<f32>, Vec<Span>).0?), anim.new_clock());
        let tween = |length| wait(length).owned_by(owner).on_end(|game: &mut (_, Vec<_>), cx| game.1.push(cx.now()));
        let ids = [
            anim.play(tween(millis(100)).keep()),
            anim.play(tween(secs(9.0))),
            anim.play(tween(secs(3600.0))),
            anim.play(tween(secs(1.0)).clock(frozen)),
        ];
        anim.pause(ids[1]);
        anim.set_paused(frozen, true);
        anim.update(&mut game, millis(200));
        game.0 = None;
        while anim.now() < secs(1.0) {
            anim.update(&mut game, step);
        }
        assert_eq!((ids.map(|id| anim.status(id)), twixt::__private::check(&anim)), ([Status::Gone; 4], 0));
        assert_eq!(game.1, [100, 1000, 1000, 1000].map(millis));
    }
}

#[test]
fn an_owner_is_saved_by_name() {
    let (mut game, mut anim) = game();
    anim.timer(millis(100)).owned_by(prop!(Game.foes[1])).start(shoot);
    let registry = Registry::new().callback("shoot", shoot).prop("x", prop!(Game.foes[0]));
    assert!(registry.save(&anim).unwrap_err().to_string().contains("the owner `.foes[] (key 1)`"));
    let registry = registry.owner("foe", prop!(Game.foes[0]));
    anim = registry.load(serde_json::to_value(registry.save(&anim).unwrap()).unwrap()).unwrap();
    anim.update(&mut game, millis(100));
    game.foes.pop();
    anim.update(&mut game, millis(100));
    assert_eq!((game.log.len(), anim.len()), (1, 0));
}

#[test]
fn an_additive_change_stays_as_far_as_it_got() {
    let (mut game, mut anim) = game();
    anim.play(prop!(Game.bar).by(8.0, secs(1.0)).additive().owned_by(prop!(Game.foes[1])));
    anim.update(&mut game, millis(500));
    game.foes.pop();
    anim.update(&mut game, millis(100));
    assert_eq!((game.bar, anim.len()), (4.0, 0));
}
