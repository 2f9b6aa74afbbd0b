//! Whatever loads must run, take any controls, save again, and end when it is cleared.
#![no_main]

#[path = "../../tests/programs/program/mod.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod program;
#[path = "../../tests/support/mod.rs"]
mod support;

use program::{World, registry};
use twixt::prelude::*;

/// Starts the corpus with the saves of random programs.
fn seed_corpus() -> Result<(), Box<dyn std::error::Error>> {
    let corpus = concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/load");
    std::fs::create_dir_all(corpus)?;
    for seed in 0..300 {
        let (mut world, mut anim) = (World::new(seed, false), Animator::new());
        for _ in 0..=seed % 5 {
            anim.update(&mut world, millis(120));
            world.act(&mut anim, None);
        }
        let save = registry().save(&anim)?;
        let bytes = if seed % 10 == 0 { serde_json::to_vec(&save)? } else { postcard::to_stdvec(&save)? };
        std::fs::write(format!("{corpus}/seed-{seed}"), bytes)?;
    }
    Ok(())
}

fn load_and_run(bytes: &[u8]) {
    let registry = registry();
    let loaded = match bytes.first() {
        Some(b'{') => registry.load(&mut serde_json::Deserializer::from_slice(bytes)),
        _ => registry.load(&mut postcard::Deserializer::from_bytes(bytes)),
    };
    let Ok(mut anim) = loaded else { return };
    let mut world = World::new(bytes.len() as u64 % 64, false);
    world.ids.extend((1..8_u8).filter_map(|serial| postcard::from_bytes::<AnimId>(&[serial]).ok()));
    anim.set_callback_limit(50);
    for step in [millis(16), millis(300), secs(1e6), millis(300)] {
        anim.update(&mut world, step);
        world.act(&mut anim, None);
        std::hint::black_box(format!("{anim:?}"));
    }
    let again = postcard::to_stdvec(&registry.save(&anim).expect("it saves again")).expect("postcard writes it");
    registry.load(&mut postcard::Deserializer::from_bytes(&again)).expect("its own save loads");
    anim.clear();
    assert!(anim.is_empty());
}

libfuzzer_sys::fuzz_target!(init: seed_corpus().expect("the corpus is writable"), |bytes: &[u8]| load_and_run(bytes));
