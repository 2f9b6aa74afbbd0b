//! `inspect`, `explain` and the history.

use twixt::prelude::*;

use crate::support::*;

#[test]
fn a_record_has_names_paths_and_spans() {
    let timeline = X.to(8.0, millis(200)).label("mid").then(prop!(Game.row[2]).to(1.0, millis(300)));
    let (mut rig, id) = Rig::playing(timeline.delay(millis(100)).times(2).yoyo().group("level"));
    rig.anim.timer(secs(1.0)).group(7).clock(Clock::ROOT).start(note("tick"));
    rig.anim.run(|s| async move {
        s.wait(millis(500)).await;
        s.play(Y.to(1.0, secs(1.0))).await;
    });
    rig.anim.follow(prop!(Game.pos.x).to(0.0, secs(1.0)));
    assert_eq!(rig.anim.inspect().len(), 3);
    rig.step(700);

    let all: Vec<_> = rig.anim.inspect().collect();
    let brief = all.iter().map(|info| (info.kind, info.clock, info.group.as_deref()));
    assert!(brief.eq([
        (twixt::AnimKind::Timeline, Clock::MAIN, Some("level")),
        (twixt::AnimKind::Timer, Clock::ROOT, Some("7")),
        (twixt::AnimKind::Script, Clock::MAIN, None)
    ]));
    let tracks = all.iter().flat_map(|info| &info.tracks).map(|track| format!("{} {:?}", track.path, track.span));
    assert!(tracks.eq([".x 100ms..300ms", ".row[] (key 2) 300ms..600ms", ".y 500ms..1500ms"]));
    assert_eq!(
        (&all[0].labels, &all[0].pass, all[0].playhead),
        (&vec![("mid".into(), millis(300))], &(millis(100)..millis(600)), millis(500))
    );
    assert_eq!((rig.anim.inspect().get(id).as_ref(), all[1].progress, all[0].played_at), (Some(&all[0]), 0.7, None));
}

#[test]
fn explain_names_the_holder_what_is_on_top_and_what_waits() {
    let (mut rig, _) = Rig::playing(prop!(Game.pos).to(Point::default(), secs(1.0)));
    rig.anim.play(prop!(Game.pos.x).shake(1.0, millis(500)));
    rig.anim.play(prop!(Game.pos.x).to(1.0, secs(1.0)).delay(secs(1.0)));
    rig.step(250);
    assert_eq!(
        rig.anim.explain(prop!(Game.pos.x)),
        ".pos.x is held by #1 (on .pos, 25% done). On top: #2 (50% done). Waiting: #3 (begins in 0.75 s)."
    );
    assert_eq!(rig.anim.explain(X), "Nothing holds .x. To learn what last did, call `keep_history`.");
}

#[test]
fn the_history_says_how_things_ended_and_is_bounded() {
    let mut rig = Rig::default();
    rig.anim.keep_history(3);
    let here = |line: u32| format!("played at {}:{line}", file!());
    let (old, first) = (rig.anim.play(X.to(8.0, secs(1.0))), here(line!()));
    rig.step(500);
    let (new, second) = (rig.anim.play(X.to(0.0, secs(1.0))), here(line!()));
    rig.step(100);
    let ending = rig.anim.endings().next().unwrap();
    assert_eq!(
        (ending.id, ending.to_string()),
        (old, format!(".x (#1, {first}): at 0.50 s it was replaced by #2, {second}"))
    );
    rig.anim.stop(new);
    rig.step(100);
    assert_eq!(
        rig.anim.explain(X),
        format!("Nothing holds .x. It was last moved by #2, {second}: at 0.60 s it was stopped.")
    );

    rig.anim.play(prop!(Game.row[9]).set(0.0));
    rig.anim.after(millis(1), note("late"));
    rig.step(100);
    let statuses = rig.anim.endings().map(|ending| ending.status);
    assert!(statuses.eq([Status::Completed, Status::TargetLost, Status::Stopped]));
    rig.anim.keep_history(0);
    assert_eq!(rig.anim.endings().count(), 0);
}
