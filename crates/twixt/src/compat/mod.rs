//! The two systems that twixt grew from, quirks included, so that a ported game feels the same.
//!
//! New code should use the [`Animator`](crate::Animator). `docs/porting.md` compares the three.

pub mod blit;
#[cfg(feature = "fixed")]
pub mod pico8;
