//! Whatever reads as a clip must be written and read back, and whatever builds must play and save.
#![no_main]

#[path = "../../tests/programs/program/mod.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod program;
#[path = "../../tests/support/mod.rs"]
mod support;

use program::{World, registry};
use twixt::Clip;
use twixt::prelude::*;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(clip) = serde_json::from_slice::<Clip>(bytes) else { return };
    assert_eq!(serde_json::to_value(&clip).and_then(serde_json::from_value::<Clip>).ok().as_ref(), Some(&clip));
    let (registry, mut world, mut anim) = (registry(), World::new(0, false), Animator::new());
    match registry.build_for(&clip, 1) {
        Ok(animation) => _ = anim.play(animation),
        Err(error) => return assert!(!error.cause.is_empty() && error.to_string().len() < 20_000),
    }
    anim.set_callback_limit(50);
    for step in [millis(16), secs(1e6)] {
        assert_eq!(world.step(&mut anim, step).refused, 0);
        registry.save(&anim).expect("all that a clip names is registered");
    }
});
