//! Nothing that a game passes in may panic, hang or leak.

use crate::program::{World, seeds};
use twixt::prelude::*;

#[test]
fn random_calls_with_hostile_arguments_leave_nothing_behind() {
    // The last takes a clock that has been set back to the end of its range.
    for seed in seeds(200).chain([9587]) {
        let (mut world, mut anim) = (World::new(seed, true), Animator::new());
        anim.set_callback_limit([1, 5, 50, 300][world.below(4)]);
        for _ in 0..12 {
            (0..=world.below(5)).for_each(|_| world.act(&mut anim, None));
            let step = world.span();
            world.step(&mut anim, step);
            let active = world.ids.iter().filter(|&&id| anim.status(id).is_active()).count();
            // What `follow` starts has no id, but is listed.
            let listed = format!("{anim:?}");
            assert_eq!(
                anim.len(),
                listed.matches("% Running").count() + listed.matches("% Paused").count(),
                "seed {seed}"
            );
            let followed = world.log.iter().filter(|line| line.starts_with("extra call")).count();
            assert!((active..=active + followed).contains(&anim.len()), "seed {seed}: {listed}");
            assert!(
                world.ids.iter().filter_map(|&id| anim.progress(id)).all(|done| (0.0..=1.0).contains(&done)),
                "seed {seed}"
            );
        }
        world.tire();
        anim.clear();
        assert!((0..1000).any(|_| !anim.update(&mut world, Span::ZERO).cut_short), "seed {seed}");
        // Queries hide an animation that has ended, so only the count of slots can show one that is never freed.
        assert_eq!(twixt::__private::check(&anim), 0, "seed {seed}");
        let (values, lines) = (world.values(), world.log.len());
        world.step(&mut anim, secs(60.0));
        assert_eq!((world.values(), world.log.len()), (values, lines), "seed {seed}");
    }
}
