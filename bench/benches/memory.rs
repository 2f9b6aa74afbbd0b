//! Counts every byte that an animator holds. It is apart from the timings because it replaces the allocator.

use twixt::prelude::*;

type Values = Vec<f32>;

/// Bytes for each of `count` animations after half a second, spare capacity included.
fn bytes_each(count: usize, play: impl Fn(&mut Animator<Values>, usize, Span) -> AnimId) -> f64 {
    let (mut values, mut anim) = (vec![0.0; count], None);
    let heap = allocation_counter::measure(|| {
        let anim = anim.insert(Animator::new());
        (0..count).for_each(|index| _ = play(anim, index, millis(1000 + index as i64 * 7919 % 2000)));
        (0..30).for_each(|_| _ = anim.update(&mut values, frames(1)));
    });
    (heap.bytes_current as usize + size_of::<Animator<Values>>()) as f64 / count as f64
}

fn main() {
    let tween = |index: usize, length: Span| prop!(Values[index]).to(1.0, length);
    println!("| Bytes for each | 10,000 | 70,000 | 100,000 | 1,000,000 |\n| --- | --- | --- | --- | --- |");
    let row = |name: &str, play: &dyn Fn(&mut Animator<Values>, usize, Span) -> AnimId| {
        println!(
            "| {name} | {} |",
            [10_000, 70_000, 100_000, 1_000_000].map(|count| format!("{:.0}", bytes_each(count, play))).join(" | ")
        );
    };
    row("`f32` tween", &|anim, index, length| anim.play(tween(index, length).ease(Easing::PENNER[index % 31])));
    row("endless `f32` tween", &|anim, index, length| anim.play(tween(index, length).forever()));
    row("with `on_complete`", &|anim, index, length| anim.play(tween(index, length).on_complete(|_, _| {})));
    row("`f32` spring", &|anim, index, length| {
        anim.play(prop!(Values[index]).spring_to(1.0, Spring::new(length, 0.4)))
    });
    row("two-leg timeline", &|anim, index, length| {
        anim.play(tween(index, length).then(tween(index, length)).forever())
    });
    row("timer", &|anim, _, length| anim.every(length, |_, _| {}));
}
