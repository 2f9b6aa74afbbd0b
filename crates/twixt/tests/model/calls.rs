//! A program's animations, as calls to the animator.

use crate::Game;
use crate::program::*;
use futures_lite::future::or;
use twixt::{Anim, AnimId, Animator, Clock, Cx, Easing, Lerp, Span, Status, call, millis, prop, wait};

fn closure(spec: usize, name: usize, callback: Callback) -> impl Fn(&mut Game, &mut Cx<'_, Game>) + Copy + use<> {
    let site = (spec, name, callback.hook);
    move |game, cx| {
        game.log(Event::Fired { site, now: cx.now().as_flicks(), count: cx.count(), ending: cx.ending() });
        if let Some((count, action)) = callback.reaction
            && count == cx.count()
            && !game.reacted.contains(&site)
        {
            game.reacted.push(site);
            game.act(cx, action);
        }
    }
}

fn easing(ease: Ease) -> Easing {
    match ease {
        Ease::Linear | Ease::Flipbook | Ease::Slopes => Easing::Linear,
        Ease::InPower => Easing::in_power(2.5),
        Ease::InQuad => Easing::InQuad,
        Ease::OutCubic => Easing::OutCubic,
        Ease::OutBack => Easing::OutBack,
    }
}

/// It sets out twice as fast as a straight line, and arrives going back as fast as that.
fn sloped<T: Lerp + Copy>(start: T, goal: T, length: Span) -> [(Span, T, T, T); 2] {
    let slope = |factor: f64| {
        let mut slope = start;
        let each = |i| T::set_component(&mut slope, i, factor * T::difference(&start, &goal, i) / length.as_secs_f64());
        (0..T::COMPONENTS).for_each(each);
        slope
    };
    [(Span::ZERO, start, slope(7.0), slope(2.0)), (length, goal, slope(-1.0), slope(7.0))]
}

fn tween(prop: Prop, motion: Motion, length: Span, ease: Ease, job: Job) -> Anim<Game> {
    macro_rules! eased {
        ($tween:expr) => {
            if job.ease_all == Some(ease) { $tween.into() } else { $tween.ease(easing(ease)).into() }
        };
    }
    macro_rules! on {
        ($prop:expr, $value:expr) => {
            match motion {
                Motion::FromTo(start, goal) if ease == Ease::Flipbook => {
                    $prop.flipbook([($value(start), length * 3 / 8), ($value(goal), length * 5 / 8)]).into()
                }
                Motion::FromTo(start, goal) if ease == Ease::Slopes => {
                    $prop.keys(sloped($value(start), $value(goal), length)).into()
                }
                Motion::To(goal) => eased!($prop.to($value(goal), length)),
                Motion::FromTo(start, goal) => eased!($prop.from_to($value(start), $value(goal), length)),
                Motion::From(start) => eased!($prop.from($value(start), length)),
                Motion::By(change) => eased!($prop.by($value(change), length)),
                Motion::Set(value) => $prop.set($value(value)).into(),
                Motion::Additive(change) => eased!($prop.by($value(change), length).additive()),
            }
        };
    }
    match prop {
        Prop::Pos => on!(prop!(Game.pos), spread),
        Prop::Pos0 => on!(prop!(Game.pos[0]), f32::from),
        Prop::Pos1 => on!(prop!(Game.pos[1]), f32::from),
        Prop::X => on!(prop!(Game.x), f32::from),
        Prop::Y => on!(prop!(Game.y), f32::from),
        Prop::Boss => on!(prop!(Game.boss?), f32::from),
    }
}

fn build(spec: usize, node: &Node, job: Job) -> Anim<Game> {
    let mut anim = match &node.kind {
        &Kind::Tween(prop, motion, length, ease) => tween(prop, motion, millis(length), ease, job),
        &Kind::Wait(length) => wait(millis(length)),
        Kind::Call => call(closure(spec, node.name, node.callbacks[0])),
        Kind::Timer(_) => unreachable!("a timer is no child"),
        Kind::Timeline(children) => children.iter().fold(Anim::new(), |timeline, (place, child)| match *place {
            Place::Then => timeline.then(build(spec, child, job)),
            Place::With => timeline.with(build(spec, child, job)),
            Place::At(time) => timeline.at(millis(time), build(spec, child, job)),
        }),
    };
    anim = anim.delay(millis(node.delay)).gap(millis(node.gap));
    anim = match node.times {
        // There and back needs no count.
        Some(2) if node.turn != Turn::None => anim,
        Some(times) => anim.times(times as u32),
        None => anim.forever(),
    };
    anim = match node.turn {
        Turn::None => anim,
        Turn::Yoyo => anim.yoyo(),
        Turn::PingPong => anim.ping_pong(),
    };
    node.callbacks.iter().skip(usize::from(matches!(node.kind, Kind::Call))).fold(anim, |anim, &callback| {
        let closure = closure(spec, node.name, callback);
        match callback.hook {
            Hook::Start => anim.on_start(closure),
            Hook::Loop => anim.on_loop(closure),
            Hook::Complete => anim.on_complete(closure),
            Hook::End => anim.on_end(closure),
        }
    })
}

pub fn play(anim: &mut Animator<Game>, i: usize, spec: &Spec, second_clock: Clock) -> AnimId {
    let (root, clock) = (&spec.root, if spec.second_clock { second_clock } else { Clock::MAIN });
    let job = spec.job;
    let Kind::Timer(period) = root.kind else {
        let built = job.ease_all.map(easing).into_iter().fold(build(i, root, job).clock(clock), Anim::ease_all);
        let built = job.queue.into_iter().fold(job.tag.into_iter().fold(built, Anim::tag), Anim::queue);
        return anim.play(if spec.keep { built.keep() } else { built });
    };
    let mut timer = anim.timer(millis(period)).delay(millis(root.delay)).clock(clock);
    if let Some(times) = root.times {
        timer = timer.times(times as u32);
    }
    if spec.keep {
        timer = timer.keep();
    }
    if job.when {
        timer = timer.when(|game| game.boss.is_some());
    }
    timer = job.seed.into_iter().fold(timer, |timer, seed| timer.up_to(millis(2 * period)).seed(seed));
    timer = job.tag.into_iter().fold(timer, |timer, tag| timer.tag(tag));
    timer = job.queue.into_iter().fold(timer, |timer, queue| timer.queue(queue));
    timer.start(closure(i, root.name, root.callbacks[0]))
}

/// The instants at which a timer with this seed fires when it is alone. The model holds every other to its periods.
pub fn firings(period: Ms, seed: u32, until: i64) -> Vec<i64> {
    let (mut instants, mut anim) = (vec![], Animator::<Vec<i64>>::new());
    anim.timer(millis(period)).up_to(millis(2 * period)).seed(seed).start(|all, cx| all.push(cx.now().as_flicks()));
    anim.update(&mut instants, Span::from_flicks(until));
    instants
}

/// Starts the script of a `Join`, which has this place in the game's list.
pub fn join(anim: &mut Animator<Game>, id: AnimId, place: usize) -> AnimId {
    anim.run(move |s| async move {
        let key = async {
            s.until(|_| false).skippable().await;
            Status::Running
        };
        let status = or(s.join(id), key).await;
        s.call(move |game, cx| game.joins[place].1 = Some((status, cx.now().as_flicks()))).await;
    })
}
