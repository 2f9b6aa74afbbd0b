//! Ten times the work costs about ten times as much. Costs are counted, so a busy machine changes nothing.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::pin;

use futures_lite::future::poll_once;
use twixt::prelude::*;

thread_local! {
    static COST: Cell<u64> = const { Cell::new(0) };
}

fn spend() {
    COST.set(COST.get() + 1);
}

/// The calls of `spend` that `work` makes, and its allocations.
fn cost_of(work: impl FnOnce()) -> [u64; 2] {
    COST.set(0);
    let allocations = allocation_counter::measure(work).count_total;
    [COST.get(), allocations]
}

/// Quadratic growth would be 100 times.
#[track_caller]
fn assert_linear(cost_at: impl Fn(usize) -> [u64; 2]) {
    let ([calls, allocations], [more_calls, more_allocations]) = (cost_at(100), cost_at(1000));
    assert!(calls >= 100, "only {calls} calls were counted");
    assert!(more_calls <= 12 * calls, "{calls} calls grew to {more_calls}");
    assert!(more_allocations <= 12 * allocations, "{allocations} allocations grew to {more_allocations}");
}

fn run<W>(anim: &mut Animator<W>, game: &mut W, count: usize) {
    (0..count).for_each(|_| assert!(anim.update(game, frames(1)).is_clean()));
}

/// Spreads `count` things over half a second, each at an instant of its own.
fn spread(index: usize, count: usize) -> Span {
    millis(500) / count as i64 * index as i64
}

/// A key that counts its comparisons.
#[derive(Clone, Copy, Debug, Eq)]
struct Id(usize);

impl PartialEq for Id {
    fn eq(&self, other: &Self) -> bool {
        spend();
        self.0 == other.0
    }
}

impl std::hash::Hash for Id {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

/// A value that counts its lookups.
fn counted(index: usize) -> Prop<Vec<f32>, f32, Id> {
    Prop::keyed("counted", Id(index), |values, id| {
        spend();
        values.get_mut(id.0)
    })
}

#[test]
fn rows_are_found_by_id_where_they_last_were() {
    struct Row {
        id: Id,
        x: f32,
    }
    struct Table {
        rows: Vec<Row>,
    }
    for has_arrivals in [false, true] {
        assert_linear(|count| {
            let (row, mut anim) = (|id| Row { id: Id(id), x: 0.0 }, Animator::new());
            let mut table = Table { rows: (0..count).map(row).collect() };
            for id in (0..count).map(Id) {
                anim.play(prop!(Table.rows[.id == id].x).to(8.0, secs(1.0)));
            }
            // The first search for a row has nothing to go on.
            run(&mut anim, &mut table, 1);
            let cost = cost_of(|| {
                for frame in 0..59 {
                    if has_arrivals {
                        table.rows.insert(0, row(count + frame));
                    }
                    run(&mut anim, &mut table, 1);
                }
            });
            assert!(anim.is_empty() && table.rows.iter().all(|row| (row.x == 8.0) == (row.id.0 < count)));
            cost
        });
    }
}

#[test]
fn a_timeline_whose_children_each_have_an_owner_grows_with_their_number() {
    for has_callbacks in [false, true] {
        assert_linear(|count| {
            let (mut values, mut anim) = (vec![0.0; count], Animator::new());
            let child = |index: usize| {
                let tween = prop!(Vec<f32>[index]).to(8.0, millis(250)).delay(spread(index, count));
                if has_callbacks { tween.on_complete(|_, _| {}) } else { tween }.owned_by(counted(index))
            };
            let cost = cost_of(|| {
                anim.play(all(Vec::from_iter((0..count).map(child))));
                run(&mut anim, &mut values, 60);
            });
            assert!(anim.is_empty() && values == vec![8.0; count]);
            cost
        });
    }
}

#[test]
fn additive_tweens_on_one_property_grow_with_their_number() {
    fn counted_curve(t: f32) -> f32 {
        spend();
        t
    }
    for (has_holder, is_spread) in [(false, false), (false, true), (true, false), (true, true)] {
        assert_linear(|count| {
            let (mut values, mut anim) = (vec![0.0], Animator::new());
            let cost = cost_of(|| {
                if has_holder {
                    anim.play(counted(0).to(8.0, secs(1.0)));
                }
                for index in 0..count {
                    let delay = if is_spread { spread(index, count) } else { Span::ZERO };
                    anim.play(
                        counted(0).by(1.0, millis(250)).ease(Easing::Custom(counted_curve)).delay(delay).additive(),
                    );
                }
                run(&mut anim, &mut values, 60);
            });
            let total = count as f32 + if has_holder { 8.0 } else { 0.0 };
            assert!(anim.is_empty() && (values[0] - total).abs() <= 1e-3 * total, "{values:?} is not {total}");
            cost
        });
    }
}

#[test]
fn a_script_that_awaits_many_plays_grows_with_their_number() {
    /// Starts them all, and then awaits each in turn. Nested `zip`s would poll every branch for each answer.
    /// Lookups are not counted: each answer is a callback, and so sees up to 1,024 values at its instant.
    async fn play_all(s: Script<Vec<f32>>, count: usize) {
        let play = |index: usize| {
            Box::pin(s.play(prop!(Vec<f32>[index]).to(8.0, millis(250) + spread(index * 7 % count, count))))
        };
        let mut plays = Vec::from_iter((0..count).map(play));
        for play in &mut plays {
            assert_eq!(poll_once(play).await, None);
        }
        for play in plays {
            assert_eq!(play.await, Status::Completed);
        }
    }
    assert_linear(|count| {
        let (mut values, mut anim) = (vec![0.0; count], Animator::new());
        let cost = cost_of(|| {
            anim.run(move |s| async move {
                let mut script = pin!(play_all(s, count));
                poll_fn(|context| {
                    spend();
                    script.as_mut().poll(context)
                })
                .await;
            });
            run(&mut anim, &mut values, 30);
            // A clone replays the answers so far.
            anim = anim.clone();
            run(&mut anim, &mut values, 30);
        });
        assert!(anim.is_empty() && values == vec![8.0; count]);
        cost
    });
}
