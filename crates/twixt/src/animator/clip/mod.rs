//! Clips: animations as people write them in files. `value` is the text as it was read, `words` looks things up in
//! that, and `nodes` and `motions` turn it into what the builders make.

mod colour;
mod error;
mod keys;
mod motions;
mod nodes;
mod typed;
mod value;
mod words;

pub use error::ClipError;
pub(super) use error::Read;
pub(super) use motions::{Reader, read_blended, read_stepped};
pub(super) use value::Value;
pub(super) use words::Words;

use serde::{Deserialize, Serialize};

use crate::{Anim, Data, Key, Registry};

/// An animation as a person writes it, in JSON, RON or TOML. A [`Registry`] gives its names their meaning.
///
/// ```
/// use twixt::prelude::*;
/// use twixt::{Clip, Registry};
///
/// struct Game { x: f32 }
/// let registry = Registry::new().prop("x", prop!(Game.x));
///
/// let clip: Clip = serde_json::from_str(r#"{ "prop": "x", "to": 8, "time": "0.2 s", "ease": "quad-in" }"#)?;
/// let (mut game, mut anim) = (Game { x: 0.0 }, Animator::new());
/// anim.play(registry.build(&clip)?);
/// anim.update(&mut game, millis(100));
/// assert_eq!(game.x, 2.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Its words are those of the Rust calls, and the manual's page on clips lists them. Reading one only checks its size:
/// at most 1,000,000 values, nested 64 deep, with texts of 65,536 bytes. Other mistakes are found when it is built.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Clip(Value);

impl<W> Registry<W> {
    /// The animation that a clip describes. It is just what the same calls in Rust give.
    ///
    /// # Errors
    ///
    /// At the first mistake in the clip.
    pub fn build(&self, clip: &Clip) -> Result<Anim<W>, ClipError> {
        nodes::build(self, &clip.0, None, None).map_err(|flaw| flaw.locate(&clip.0))
    }

    /// As [`build`](Self::build), with the key for each property and owner that needs one and has none in the clip.
    ///
    /// # Errors
    ///
    /// At the first mistake in the clip, or if such a property takes another type of key. Any integer fits any other.
    pub fn build_for(&self, clip: &Clip, key: impl Key) -> Result<Anim<W>, ClipError> {
        nodes::build(self, &clip.0, Some(&key), None).map_err(|flaw| flaw.locate(&clip.0))
    }

    /// As [`build_for`](Self::build_for), with the data for each callback that takes its type and has none in the clip.
    ///
    /// # Errors
    ///
    /// As `build_for`.
    pub fn build_with(&self, clip: &Clip, key: impl Key, data: impl Data) -> Result<Anim<W>, ClipError> {
        nodes::build(self, &clip.0, Some(&key), Some(&data)).map_err(|flaw| flaw.locate(&clip.0))
    }
}
