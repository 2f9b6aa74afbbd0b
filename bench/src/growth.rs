//! Work that could grow with the square of its size. Each is done 1,000 and 10,000 times, and a unit is one of those.

use futures_lite::future::poll_once;
use twixt::Registry;
use twixt::prelude::*;

use crate::trial::{Case, Once, Trial};

type Points = Vec<[f32; 2]>;
type Work = fn(&mut Scene);

struct Scene {
    anim: Animator<Points>,
    points: Points,
    ids: Vec<AnimId>,
    clocks: Vec<Clock>,
    /// Paths must be `'static`.
    names: &'static [String],
}

impl Scene {
    fn update(&mut self, step: Span) {
        self.anim.update(&mut self.points, step);
    }

    fn each(&mut self, act: impl Fn(&mut Animator<Points>, usize) -> AnimId) {
        self.ids = (0..self.points.len()).map(|index| act(&mut self.anim, index)).collect();
    }

    fn tweens(&self) -> impl Iterator<Item = Anim<Points>> + use<> {
        (0..self.points.len()).map(|index| x(index).to(1.0, secs(100.0)).into())
    }

    fn make_clocks(&mut self) {
        self.clocks = (0..self.points.len()).map(|_| self.anim.new_clock()).collect();
    }
}

fn x(index: usize) -> Prop<Points, f32, (usize, usize)> {
    prop!(Points[index][0])
}

fn spring_on_each(scene: &mut Scene) {
    scene.each(|anim, index| anim.play(prop!(Points[index]).spring_to([1.0; 2], Spring::default())));
    scene.update(frames(1));
}

/// Starts a tween on each point, and then awaits them in turn.
async fn await_each(s: Script<Points>, count: usize) {
    let mut plays = Vec::from_iter((0..count).map(|index| Box::pin(s.play(x(index).to(1.0, secs(1.0))))));
    for play in &mut plays {
        poll_once(play).await;
    }
    for play in plays {
        play.await;
    }
}

/// Each name with its set-up and its work.
const WORKS: [(&str, Work, Work); 18] = [
    (
        "springs on wholes, after a tween on a part",
        |scene| {
            scene.anim.play(x(0).to(1.0, Span::ZERO));
            spring_on_each(scene);
        },
        spring_on_each,
    ),
    (
        "a stagger with callbacks",
        |scene| _ = scene.anim.play(stagger(millis(1), scene.tweens().map(|tween| tween.on_complete(|_, _| {})))),
        |scene| scene.update(secs(200.0)),
    ),
    (
        "all on one property",
        |scene| _ = scene.anim.play(all(scene.points.iter().map(|_| x(0).to(1.0, secs(1.0))))),
        |scene| scene.update(secs(2.0)),
    ),
    (
        "frames of a shake and a spring on a paused clock",
        |scene| _ = scene.anim.set_paused(Clock::MAIN, true),
        |scene| {
            for _ in 0..scene.points.len() {
                scene.anim.play(x(0).shake(1.0, secs(1.0)));
                scene.anim.play(x(0).spring_to(1.0, Spring::default()));
                scene.update(frames(1));
            }
        },
    ),
    ("making clocks", |_| {}, Scene::make_clocks),
    ("setting clocks' speeds", Scene::make_clocks, |scene| {
        scene.clocks.iter().for_each(|&clock| assert!(scene.anim.set_speed(clock, 2.0)));
    }),
    ("removing clocks", Scene::make_clocks, |scene| {
        scene.clocks.iter().for_each(|&clock| assert!(scene.anim.remove_clock(clock)));
    }),
    (
        "distinct accessors",
        |_| {},
        |scene| {
            let names = scene.names;
            let named = |index: usize| Prop::keyed(&names[index], index, |points: &mut Points, at| points.get_mut(at));
            scene.each(|anim, index| anim.play(named(index).to([1.0; 2], secs(1.0))));
            scene.update(frames(1));
        },
    ),
    (
        "status of ended ids that were loaded",
        |scene| {
            scene.each(|anim, index| anim.play(x(index).to(1.0, Span::ZERO)));
            scene.update(frames(1));
            scene.tweens().for_each(|tween| _ = scene.anim.play(tween));
            let registry = Registry::new().prop("x", x(0));
            let bytes = postcard::to_stdvec(&(&scene.ids, registry.save(&scene.anim).expect("it is registered")));
            let mut reader = postcard::Deserializer::from_bytes(bytes.as_ref().expect("it fits in memory"));
            scene.ids = serde::Deserialize::deserialize(&mut reader).expect("they were just saved");
            scene.anim = registry.load(&mut reader).expect("it was just saved");
        },
        |scene| scene.ids.iter().for_each(|&id| assert_eq!(scene.anim.status(id), Status::Gone)),
    ),
    (
        "short seeks, one for each child",
        |scene| scene.ids = vec![scene.anim.play(stagger(secs(100.0), scene.tweens()))],
        |scene| {
            for child in 0..scene.points.len() as i64 {
                scene.anim.seek(scene.ids[0], secs(100.0) * child);
                scene.update(Span::ZERO);
            }
        },
    ),
    (
        "tweens on a clock each",
        |scene| scene.make_clocks(),
        |scene| {
            let clocks = scene.clocks.clone();
            scene.each(|anim, index| anim.play(x(index).to(1.0, millis(index as i64)).clock(clocks[index])));
            scene.update(secs(100.0));
        },
    ),
    (
        "children with an owner each",
        |_| {},
        |scene| {
            let children = scene.tweens().enumerate().map(|(index, tween)| tween.owned_by(x(index)));
            scene.anim.play(stagger(millis(1), children));
            scene.update(secs(200.0));
        },
    ),
    (
        "additive tweens on one property",
        |_| {},
        |scene| {
            scene.each(|anim, index| anim.play(x(0).by(1.0, millis(index as i64)).additive()));
            scene.update(secs(100.0));
        },
    ),
    (
        "a queue",
        |_| {},
        |scene| {
            scene.each(|anim, _| anim.play(x(0).from(1.0, millis(1)).queue("toasts")));
            scene.update(secs(100.0));
        },
    ),
    (
        "one tag, played again and again",
        |_| {},
        |scene| {
            scene.each(|anim, _| anim.play(x(0).from(1.0, secs(1.0)).tag("enter")));
            scene.update(frames(1));
        },
    ),
    (
        "pulls on one property",
        |_| {},
        |scene| {
            scene.each(|anim, _| anim.play(x(0).pull(1.0, Spring::default())));
            scene.update(frames(1));
        },
    ),
    (
        "timers whose condition comes true",
        |scene| {
            scene.each(|anim, _| anim.timer(frames(2)).when(|points| points[0][0] > 0.0).start(|_, _| {}));
            scene.points[0][0] = 0.0;
            scene.update(frames(3));
        },
        |scene| {
            scene.points[0][0] = 1.0;
            scene.update(frames(1));
        },
    ),
    (
        "plays that one script awaits at once",
        |_| {},
        |scene| {
            let count = scene.points.len();
            scene.anim.run(move |s| await_each(s, count));
            scene.update(secs(2.0));
            assert!(scene.anim.is_empty());
        },
    ),
];

fn trial(count: usize, set_up: Work, work: Work) -> impl Trial {
    let names = Vec::leak((0..count).map(|index| format!("point{index}")).collect());
    let (points, ids, clocks) = (vec![[0.0; 2]; count], Vec::new(), Vec::new());
    let prepare = move |scene: &mut Scene| {
        scene.anim = Animator::new();
        set_up(scene);
    };
    Once { state: Scene { anim: Animator::new(), points, ids, clocks, names }, units: count, prepare, work }
}

/// The cases, with `count` for the usual 10,000.
pub fn cases(count: usize) -> Vec<Case> {
    let sizes = [("1,000", count / 10), ("10,000", count)];
    let cases =
        |(name, set_up, work)| sizes.map(|(size, count)| Case::new(name, size, move || trial(count, set_up, work)));
    WORKS.into_iter().flat_map(cases).collect()
}
