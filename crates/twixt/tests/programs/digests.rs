//! Random programs give the bits and events that they gave in the first release. `data/README.md` has the format.

use std::collections::BTreeMap;

use crate::program::World;
use twixt::prelude::*;

/// Everything that a program can see, after each of its calls, callbacks and updates.
fn log_of(seed: u64) -> Vec<String> {
    let is_hostile = seed % 5 == 4;
    let (mut world, mut anim) = (World::new(seed, is_hostile), Animator::new());
    (world.modern, world.is_trusted) = (false, seed >= 500);
    if is_hostile {
        anim.set_callback_limit([5, 50, 300][world.below(3)]);
    }
    for _ in 0..10 {
        (0..=world.below(5)).for_each(|_| world.act(&mut anim, None));
        for _ in 0..=world.below(3) {
            let step = world.span();
            let report = world.step(&mut anim, step);
            let counts = (report.merged, report.deferred, report.refused, anim.len());
            world.log.push(format!("{} {} {:?} {counts:?}", world.values(), world.sunk, world.spare));
        }
    }
    world.log
}

/// FNV-1a, which no version of Rust can change.
fn digest(log: &[String]) -> String {
    let bytes = log.iter().flat_map(|line| line.bytes().chain([b'\n']));
    let hash = bytes.fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x100_0193));
    format!("{hash:08x}")
}

#[test]
fn random_programs_give_the_released_bits_and_events() {
    let mut expected: BTreeMap<u64, &str> = (0..).zip(include_str!("../data/digests/released.txt").lines()).collect();
    for line in include_str!("../data/digests/corrected.txt").lines() {
        let words: Vec<&str> = line.split(' ').collect();
        assert_ne!(expected.insert(words[0].parse().unwrap(), words[1]), Some(words[1]), "{line} corrects nothing");
    }
    assert_eq!(expected.len(), 4000);
    let wrong: Vec<&u64> = expected.keys().filter(|&seed| digest(&log_of(*seed)) != expected[seed]).collect();
    assert!(wrong.is_empty(), "{} programs have changed: {wrong:?}", wrong.len());
}

#[test]
#[ignore = "prints the digests and logs of `TWIXT_SEEDS`, to compare two commits"]
fn print_logs() {
    for seed in crate::program::seeds(1) {
        let log = log_of(seed);
        println!("digest {seed} {}", digest(&log));
        if crate::program::seeds(1).count() == 1 {
            println!("{}", log.join("\n"));
        }
    }
}
