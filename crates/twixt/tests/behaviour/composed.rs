//! Properties that start from other properties, or step into an enum.

use std::panic::{AssertUnwindSafe, catch_unwind};

use twixt::prelude::*;
use twixt::{Degrees, Handle, Registry};

/// Nothing here is `Clone`.
#[derive(Default)]
struct Button {
    scale: f32,
    corners: [f32; 2],
    ready: bool,
}

#[derive(Default)]
struct Menu {
    buttons: [Button; 3],
}

enum Screen {
    Menu(Menu),
    Play { score: i32 },
}

struct Game {
    ok: Button,
    menus: Vec<Menu>,
    screen: Screen,
    heading: f32,
}

fn game() -> (Game, Animator<Game>) {
    let (ok, menus, screen) =
        (Button::default(), vec![Menu::default(), Menu::default()], Screen::Menu(Menu::default()));
    (Game { ok, menus, screen, heading: 0.0 }, Animator::new())
}

fn press<H: Handle<Target = Button>>(button: H) -> Anim<H::World> {
    prop!(Button.scale in button)
        .from_to(0.0, 8.0, secs(1.0))
        .then_call(move |world, _| _ = button.write(world, |b| b.ready = true))
}

#[test]
fn one_animation_plays_on_a_field_a_list_and_a_screen() {
    let ((mut game, mut anim), menu) = (game(), prop!(Game.screen{Screen::Menu}.0));
    anim.play(press(prop!(Game.ok)));
    anim.play(press(prop!(Game.menus[1].buttons[2])));
    anim.play(press(prop!(Menu.buttons[0] in menu)));
    anim.update(&mut game, secs(1.0));
    let Screen::Menu(Menu { buttons: [third, ..] }) = &game.screen else { panic!() };
    assert_eq!(
        [&game.ok, &game.menus[1].buttons[2], third].map(|button| (button.scale, button.ready)),
        [(8.0, true); 3]
    );
}

#[test]
fn a_composed_property_is_the_flat_one() {
    let (mut game, mut anim) = game();
    let flat = prop!(Game.menus[1].buttons[2].corners[0]);
    let deep = prop!(f32 in prop!(Button.corners[0] in prop!(Menu.buttons[2] in prop!(Game.menus[1]))));
    assert_eq!([format!("{flat:?}"), format!("{deep:?}")], [".menus[].buttons[].corners[] (keys 1, 2, 0)"; 2]);

    let old = anim.play(flat.to(8.0, secs(1.0)).keep());
    assert!(anim.is_animating(deep) && anim.is_animating(prop!(Menu.buttons[2] in prop!(Game.menus[1]))));
    assert!(!anim.is_animating(prop!(Menu.buttons[1] in prop!(Game.menus[1]))));
    assert!(anim.retarget(deep, 16.0));
    anim.update(&mut game, millis(500));
    anim.play(deep.to(0.0, secs(1.0)));
    anim.update(&mut game, millis(500));
    assert_eq!((anim.status(old), flat.get(&mut game)), (Status::Replaced, Some(4.0)));

    assert!(
        anim.is_animating(flat) && anim.is_animating(prop!(Game.menus)) && !anim.is_animating(prop!(Game.menus[0]))
    );
    assert!(anim.retarget(flat, 1.0));
    assert_eq!((anim.stop_prop(prop!(Game.menus[1].buttons[2])), anim.len()), (1, 0));
}

#[test]
fn one_entry_saves_both() {
    let registry =
        Registry::new().prop("ok", prop!(Game.ok.scale)).prop("listed", prop!(Game.menus[0].buttons[0].scale));
    let (mut game, mut anim) = game();
    anim.play(prop!(Button.scale in prop!(Game.ok)).to(8.0, secs(1.0)));
    anim.play(prop!(Button.scale in prop!(Menu.buttons[2] in prop!(Game.menus[1]))).to(4.0, secs(1.0)));
    anim.update(&mut game, millis(250));
    anim = registry.load(serde_json::to_value(registry.save(&anim).unwrap()).unwrap()).unwrap();
    anim.update(&mut game, millis(250));
    assert_eq!((game.ok.scale, game.menus[1].buttons[2].scale), (4.0, 2.0));
}

#[test]
fn another_variant_loses_only_its_own_tweens() {
    let (mut game, mut anim) = game();
    let lost = anim.play(prop!(Game.screen{Screen::Menu}.0.buttons[0].scale).to(8.0, secs(1.0)).keep());
    anim.play(prop!(Game.screen{Screen::Play}.score).to(10, secs(1.0)).delay(millis(500)));
    assert!(
        anim.is_animating(prop!(Game.screen{crate::composed::Screen::Menu}.0)) && anim.is_animating(prop!(Game.screen))
    );
    anim.update(&mut game, millis(250));
    game.screen = Screen::Play { score: 0 };
    anim.update(&mut game, millis(750));
    assert_eq!(
        (anim.status(lost), prop!(Screen{Screen::Play}.score).get(&mut game.screen)),
        (Status::TargetLost, Some(5))
    );
}

#[test]
fn views_and_setters_are_handles() {
    let (mut game, mut anim) = game();
    let doubled = Prop::get_set("doubled", |game: &Game| [game.ok.scale * 2.0], |game, [to]| game.ok.scale = to / 2.0);
    anim.play(prop!(Degrees.0 in prop!(Game.heading as Degrees)).to(350.0, secs(1.0)));
    anim.play(prop!([f32; 1][0] in doubled).to(8.0, secs(1.0)));
    anim.update(&mut game, millis(500));
    assert_eq!((game.heading, game.ok.scale), (175.0, 2.0));
}

#[test]
fn a_vanished_parent_among_many_loses_only_its_own_tween() {
    let (mut buttons, mut anim) = (Vec::from_iter((0..300).map(|_| Some(Button::default()))), Animator::new());
    for index in 0..buttons.len() {
        anim.play(prop!(Button.scale in prop!(Vec<Option<Button>>[index]?)).to(4.0 * index as f32, secs(1.0)));
    }
    anim.update(&mut buttons, Span::ZERO);
    (buttons[17], buttons[299]) = (None, None);
    anim.update(&mut buttons, millis(250));
    assert_eq!(anim.len(), 298);
    assert!((0..).zip(&buttons).all(|(index, button)| button.as_ref().is_none_or(|it| it.scale == index as f32)));
}

#[test]
fn a_parent_that_panics_among_many_stops_only_its_own_tween() {
    #[expect(clippy::ptr_arg, reason = "an accessor takes the state's own type")]
    fn find(buttons: &mut Vec<Button>, index: usize) -> Option<&mut Button> {
        assert!(index != 17 || !buttons[0].ready, "the accessor's own panic");
        buttons.get_mut(index)
    }
    // With a gap before the one that panics, and with none.
    for gap in [Some(5), None] {
        let (mut buttons, mut anim) = (Vec::from_iter((0..40).map(|_| Button::default())), Animator::new());
        let button = |index| Prop::keyed("[]", if Some(index) == gap { 40 } else { index }, find);
        buttons.push(Button::default());
        let ids = Vec::from_iter((0..40).map(|it| anim.play(prop!(Button.scale in button(it)).to(8.0, secs(1.0)))));
        anim.update(&mut buttons, Span::ZERO);
        buttons.pop();
        buttons[0].ready = true;
        assert!(catch_unwind(AssertUnwindSafe(|| anim.update(&mut buttons, millis(250)))).is_err());
        anim.update(&mut buttons, millis(250));
        let ended = Vec::from_iter((0..40).filter(|&index| !anim.status(ids[index]).is_active()));
        assert_eq!((ended, buttons[39].scale), (Vec::from_iter(gap.into_iter().chain([17])), 4.0));
    }
}
