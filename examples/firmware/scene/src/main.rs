//! Prints the checksum of one scene. `.ci/targets` runs it on four targets, and compares.
#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate alloc;

#[cfg_attr(feature = "action", path = "action.rs")]
mod acts;
#[cfg(target_os = "none")]
mod board;
mod stage;

/// What node calls in the WebAssembly build.
#[cfg(target_family = "wasm")]
#[unsafe(no_mangle)]
pub extern "C" fn checksum() -> u64 {
    stage::checksum()
}

#[cfg(not(target_os = "none"))]
fn main() {
    println!("{:016x}", stage::checksum());
}
