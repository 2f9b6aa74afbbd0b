//! Fifty tweens on fifty different fields, and twenty timers. A unit is one frame.

use tween::{Looper, Tweener};
use twixt::prelude::*;

use crate::peers::TWEEN;
use crate::plan::{Curves, Planned, animate, plan};
use crate::trial::{Case, DT, Frames, Once, Trial};

const TIMERS: i64 = 20;
/// In-out-quad, out-back, out-cubic and in-out-sine, as places in [`Easing::PENNER`].
const USUAL_CURVES: [usize; 4] = [6, 23, 8, 3];
/// Long enough for every looping tween to have made two passes.
const WARM_UP: usize = 400;

fn period(timer: i64) -> Span {
    millis(205 + 100 * timer)
}

macro_rules! game {
    ($($field:ident)*) => {
        #[derive(Default)]
        struct Game { $($field: f32,)* firings: u32 }

        const PROPS: [Prop<Game, f32>; 50] = [$(prop!(Game.$field)),*];

        fn fields(game: &mut Game) -> [&mut f32; 50] {
            [$(&mut game.$field),*]
        }

        fn output(game: &Game) -> Vec<f32> {
            vec![$(game.$field),*]
        }
    };
}

game!(a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 d0 d1 d2 d3 d4 d5 d6 d7 d8 d9
      e0 e1 e2 e3 e4 e5 e6 e7 e8 e9);

fn scene() -> (Animator<Game>, Game) {
    let mut game = Game::default();
    let mut anim = animate(&plan(PROPS.len(), Curves::Mixed), &mut game, |anim, index, tween| {
        anim.play(PROPS[index].from_to(tween.from, tween.to, tween.length).ease(tween.easing()))
    });
    for timer in 0..TIMERS {
        let id = anim.every(period(timer), |game, _| game.firings += 1);
        anim.seek(id, period(timer) * timer / TIMERS);
    }
    (anim, game)
}

fn twixt() -> impl Trial {
    let (anim, game) = scene();
    Frames::replayed(anim, game, 1, output, |anim, game| _ = anim.update(game, secs(DT)))
}

fn tween() -> impl Trial {
    let build = |it: &Planned| Tweener::new_at(it.from, it.to, it.seconds(), TWEEN[it.curve], it.elapsed());
    let tweeners: Vec<_> = plan(PROPS.len(), Curves::Mixed).iter().map(build).collect();
    let timer = |timer: i64| ((period(timer) * timer / TIMERS).as_secs_f32(), period(timer).as_secs_f32());
    let timers: Vec<(f32, f32)> = (0..TIMERS).map(timer).collect();
    Frames::replayed((tweeners, timers), Game::default(), 1, output, |(tweeners, timers), game| {
        tweeners.iter_mut().zip(fields(game)).for_each(|(tweener, field)| *field = tweener.move_by(DT));
        tick(timers, game);
    })
}

/// Timers by hand, each its elapsed time and its period.
fn tick(timers: &mut [(f32, f32)], game: &mut Game) {
    for (elapsed, period) in timers {
        *elapsed += DT;
        while *elapsed >= *period {
            *elapsed -= *period;
            game.firings += 1;
        }
    }
}

/// Every tween repeats for ever, so frames hold the ends of passes too.
fn twixt_looping() -> impl Trial {
    let mut anim = Animator::new();
    for (index, tween) in plan(PROPS.len(), Curves::Mixed).iter().enumerate() {
        let easing = Easing::PENNER[USUAL_CURVES[index % 4]];
        anim.play(PROPS[index].from_to(tween.from, tween.to, tween.length).ease(easing).forever());
    }
    (0..TIMERS).for_each(|timer| _ = anim.every(period(timer), |game: &mut Game, _| game.firings += 1));
    Frames::steady(anim, Game::default(), 1, WARM_UP, |anim, game| _ = anim.update(game, secs(DT)))
}

fn tween_looping() -> impl Trial {
    let build = |(index, it): (usize, &Planned)| {
        Tweener::new(it.from, it.to, it.seconds(), Looper::new(TWEEN[USUAL_CURVES[index % 4]]))
    };
    let tweeners: Vec<_> = plan(PROPS.len(), Curves::Mixed).iter().enumerate().map(build).collect();
    let timers: Vec<_> = (0..TIMERS).map(|timer| (0.0, period(timer).as_secs_f32())).collect();
    Frames::steady((tweeners, timers), Game::default(), 1, WARM_UP, |(tweeners, timers), game| {
        tweeners.iter_mut().zip(fields(game)).for_each(|(tweener, field)| *field = tweener.move_by(DT));
        tick(timers, game);
    })
}

fn snapshot() -> impl Trial {
    let state = (scene().0, scene().0);
    Once {
        state,
        units: 1,
        prepare: |_: &mut _| {},
        work: |(copy, anim): &mut (Animator<Game>, Animator<Game>)| copy.clone_from(anim),
    }
}

/// The cases in which the tweens loop. They go on from batch to batch, so their values are not compared.
pub fn looping_cases() -> Vec<Case> {
    vec![
        Case::new("small game, looping", "twixt", twixt_looping),
        Case::new("small game, looping", "tween", tween_looping),
    ]
}

/// The other cases.
pub fn cases() -> Vec<Case> {
    vec![
        Case::new("small game", "twixt", twixt),
        Case::new("small game", "tween", tween),
        Case::new("small game snapshot", "twixt", snapshot),
    ]
}
