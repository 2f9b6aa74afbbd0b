//! Nothing that a game passes in may panic, hang or leak.

mod support;

use support::program::{World, seeds};
use twixt::prelude::*;

#[test]
fn random_calls_with_hostile_arguments_leave_nothing_behind() {
    for seed in seeds(1500) {
        let (mut world, mut anim) = (World::new(seed, true), Animator::new());
        anim.set_callback_limit([1, 5, 50, 300][world.below(4)]);
        for _ in 0..12 {
            (0..=world.below(5)).for_each(|_| world.act(&mut anim, None));
            let step = world.span();
            anim.update(&mut world, step);
            let active = world.ids.iter().filter(|&&id| anim.status(id).is_active()).count();
            assert_eq!(anim.len(), active, "seed {seed}: {anim:?}");
            assert!(
                world.ids.iter().filter_map(|&id| anim.progress(id)).all(|done| (0.0..=1.0).contains(&done)),
                "seed {seed}"
            );
        }
        // Callbacks for the endings may start more, until they run out of energy.
        for _ in 0..200 {
            anim.clear();
            anim.update(&mut world, Span::ZERO);
        }
        assert!(anim.is_empty() && format!("{anim:?}").ends_with("[]"), "seed {seed}: {anim:?}");
        assert!(!anim.is_animating(prop!(World.numbers)) && !anim.is_animating(prop!(World.points)), "seed {seed}");
    }
}
