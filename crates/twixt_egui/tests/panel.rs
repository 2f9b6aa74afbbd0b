//! The panel, driven as a user would.

use egui::accesskit::Role;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use twixt::prelude::*;

type Values = Vec<f32>;

/// Each frame of the panel is 100 ms of the game.
fn panel(count: usize) -> Harness<'static, (Values, Animator<Values>, AnimId)> {
    let mut anim = Animator::new();
    let first = anim.play(prop!(Values[0]).to(100.0, secs(10.0)).group("hero"));
    (1..count).for_each(|i| _ = anim.play(prop!(Values[i]).to(1.0, secs(999.0))));
    let frame = |ui: &mut egui::Ui, (values, anim, _): &mut (Values, Animator<Values>, AnimId)| {
        anim.update(values, millis(100));
        twixt_egui::inspector(ui, anim);
    };
    Harness::new_ui_state(frame, (vec![0.0; count], anim, first))
}

fn click<S>(panel: &mut Harness<'_, S>, label: &str) {
    panel.get_by_label(label).click();
    panel.run_steps(4);
}

#[test]
fn an_animation_is_paused_stepped_and_scrubbed() {
    let mut panel = panel(1);
    panel.get_by_label("#1 tween in hero on MAIN");
    click(&mut panel, "Pause");
    let elapsed =
        |panel: &Harness<'_, (Values, Animator<Values>, AnimId)>| panel.state().1.elapsed(panel.state().2).unwrap();
    let before = elapsed(&panel);
    click(&mut panel, "Step");
    assert_eq!(elapsed(&panel), before + frames(1));
    click(&mut panel, "Timeline of #1");
    assert!((panel.state().0[0] - 50.0).abs() < 0.5, "{}", panel.state().0[0]);
    click(&mut panel, "Resume");
    assert!(panel.state().0[0] > 51.0);
}

#[test]
fn a_clock_is_paused_and_stepped_by_one_update() {
    let mut panel = panel(1);
    click(&mut panel, "Pause clock");
    let before = panel.state().0[0];
    click(&mut panel, "Step clock");
    assert!((panel.state().0[0] - before - 1.0).abs() < 1e-4 && panel.state().1.is_paused(Clock::MAIN));
}

#[test]
fn endings_are_listed_once_they_are_kept() {
    let mut panel = panel(1);
    click(&mut panel, "Recent endings");
    click(&mut panel, "Keep a history");
    panel.state_mut().1.clear();
    panel.run_steps(2);
    panel.get_by_label_contains("it was stopped");
}

#[test]
fn only_the_rows_in_view_are_drawn_and_all_are_filtered() {
    let mut panel = panel(100_000);
    assert!(panel.get_all_by_label("Pause").count() < 20);
    panel.get_by_role(Role::TextInput).focus();
    panel.step();
    panel.get_by_role(Role::TextInput).type_text(" KEY 99998) ");
    panel.run_steps(52);
    panel.get_by_label("1 of 100000 animations");
    panel.get_by_label("#99999 tween on MAIN");
}

#[test]
fn tags_and_what_waits_are_shown() {
    let mut panel = panel(1);
    let anim = &mut panel.state_mut().1;
    anim.play(wait(secs(99.0)).tag("intro").queue("toasts"));
    anim.play(wait(secs(1.0)).queue("toasts"));
    anim.timer(millis(10)).when(|_| false).tag("shoot").start(|_, _| {});
    panel.run_steps(2);
    panel.get_by_label("#2 wait \"intro\" on MAIN");
    panel.get_by_label("#3 wait waits in the queue toasts");
    panel.get_by_label("#4 timer \"shoot\" waits for its condition");
}
