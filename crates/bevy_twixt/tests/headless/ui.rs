//! The types of Bevy's UI.

use bevy_color::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::prelude::*;
use bevy_twixt::prelude::*;
use bevy_twixt::twixt::lerp;
use bevy_ui::prelude::*;

use crate::support::*;

#[test]
fn lengths_blend_within_a_unit_and_jump_between_two() {
    let (mut app, _) = app();
    let entity = app.world_mut().spawn(Node { width: percent(20), ..Node::default() }).id();
    let length = millis(200);
    tweens(&mut app).play(all((
        component!(entity, Node.left).to(px(100), length),
        component!(entity, Node.width).by(percent(40), length),
        component!(entity, Node.padding).to(UiRect::axes(px(8), vh(4)), length),
        component!(entity, UiTransform.translation).to(Val2::percent(10, 20), length),
        component!(entity, Node.top).shake(px(9), length),
    )));
    let (node, moved) =
        (step(&mut app, 100).get::<Node>(entity).unwrap().clone(), app.world().get::<UiTransform>(entity).unwrap());
    assert_eq!(
        (node.left, node.width, node.padding, moved.translation),
        (px(50), percent(40), UiRect::axes(px(4), vh(2)), Val2::percent(5, 10))
    );
    assert!(
        matches!(node.top, Val::Px(_)) && matches!(step(&mut app, 100).get::<Node>(entity).unwrap().top, Val::Auto)
    );
    assert_eq!([0.4, 0.5].map(|t| lerp(px(10), percent(80), t)), [px(10), percent(80)]);

    for _ in 0..20 {
        tweens(&mut app).follow(component!(entity, Node.left).spring_to(percent(100), Spring::default()));
        step(&mut app, 100);
    }
    assert_eq!((app.world().get::<Node>(entity).unwrap().left, tweens(&mut app).len()), (percent(100), 0));
}

/// Every value that `Node.left` shows in 10 ms frames.
fn lefts(start: Val, animation: fn(Entity, Val) -> Anim<World>, strength: Val) -> Vec<Val> {
    let (mut app, _) = app();
    let entity = app.world_mut().spawn(Node { left: start, ..Node::default() }).id();
    tweens(&mut app).play(animation(entity, strength));
    (0..30).map(|_| step(&mut app, 10).get::<Node>(entity).unwrap().left).collect()
}

#[test]
fn an_offset_is_never_read_in_another_unit() {
    let motions: [fn(Entity, Val) -> Anim<World>; 4] = [
        |entity, strength| component!(entity, Node.left).shake(strength, millis(200)).into(),
        |entity, strength| component!(entity, Node.left).punch(strength, millis(200)).into(),
        |entity, strength| component!(entity, Node.left).pull(strength, Spring::new(millis(100), 0.0)).into(),
        |entity, strength| component!(entity, Node.left).by(strength, millis(200)).additive().into(),
    ];
    for motion in motions {
        assert_eq!(lefts(percent(50), motion, px(6)), [percent(50); 30]);
        for zero in [auto(), px(0), vw(0)] {
            let shown = lefts(zero, motion, percent(6));
            assert!(shown.iter().any(|left| matches!(left, Val::Percent(size) if size.abs() > 1.0)), "{shown:?}");
            assert!(shown.iter().all(|&left| left == zero || matches!(left, Val::Percent(-6.0..=6.0))), "{shown:?}");
        }
    }
}

#[test]
fn whole_components_move_with_no_adapter() {
    let (mut app, _) = app();
    let (black, grey, white) = [0.0, 0.5, 1.0].map(|it| Color::srgb(it, it, it)).into();
    let looks = (Node::default(), BorderColor::all(black), BackgroundColor(black), Outline::new(px(0), px(2), black));
    let (entity, length) = (app.world_mut().spawn(looks).id(), millis(200));
    let goal = UiTransform { translation: Val2::px(8, 4), scale: Vec2::splat(3.0), rotation: Rot2::degrees(90.0) };
    tweens(&mut app).play(all((
        component!(entity, BorderColor).to(BorderColor::all(white), length),
        component!(entity, BackgroundColor).to(BackgroundColor(white), length),
        component!(entity, Outline).to(Outline::new(px(4), px(2), white), length),
        component!(entity, Node.border_radius).to(BorderRadius::all(percent(50)), length),
        component!(entity, UiTransform).to(goal, length),
    )));
    let half = step(&mut app, 100).entity(entity);
    assert_eq!((half.get(), half.get()), (Some(&BorderColor::all(grey)), Some(&BackgroundColor(grey))));
    assert_eq!(half.get(), Some(&Outline::new(px(2), px(2), grey)));
    assert_eq!(half.get::<Node>().unwrap().border_radius, BorderRadius::all(percent(25)));
    let moved = half.get::<UiTransform>().unwrap();
    assert_eq!((moved.translation, moved.scale), (Val2::px(4, 2), Vec2::splat(2.0)));
    assert!((moved.rotation.as_degrees() - 45.0).abs() < 1e-4);
}

#[test]
fn a_clip_has_lengths_and_colours() {
    let (mut app, _) = app();
    let entity = app.world_mut().spawn(Node::default()).id();
    let names = bevy_twixt::registry()
        .prop("left", component!(entity, Node.left))
        .prop("fill", component!(entity, BackgroundColor.0));
    let build = |prop: &str, goal: &str| {
        let clip = serde_json::from_str(&format!(r#"{{ "prop": "{prop}", "set": {goal} }}"#)).unwrap();
        names.build_for(&clip, entity.to_bits()).map_err(|error| error.to_string())
    };
    let texts = [r#"{ "Px": 8 }"#, r#""12px""#, r#"" -2.5 PX ""#, r#""50%""#, r#""1e1vmin""#, r#""auto""#];
    for (text, length) in texts.into_iter().zip([px(8), px(12), px(-2.5), percent(50), vmin(10), auto()]) {
        tweens(&mut app).play(build("left", text).unwrap());
        assert_eq!(step(&mut app, 1).get::<Node>(entity).unwrap().left, length);
    }
    assert!(
        [r#""12""#, r#""%""#, r#""""#]
            .iter()
            .all(|text| build("left", text).unwrap_err().contains("a number and a unit"))
    );
    assert!(build("left", r#""3pt""#).unwrap_err().contains("`Px`"));
    tweens(&mut app).play(build("fill", r##""#ff0000""##).unwrap());
    assert_eq!(step(&mut app, 1).get::<BackgroundColor>(entity).unwrap().0, Color::srgb(1.0, 0.0, 0.0));
}
