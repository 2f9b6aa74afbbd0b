//! The save format, which `docs/saving.md` describes. Binary formats rely on the order of fields and
//! variants here and in the types that these hold, so any change needs a new version and a way to read the old ones.

use alloc::string::String;
use alloc::vec::Vec;
use core::any::{Any, TypeId};
use core::fmt::{self, Formatter};
use core::marker::PhantomData;

use serde::de::{self, DeserializeSeed, SeqAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Span;
use crate::animator::{callback, timeline, tracks};
use crate::text_serde::Hash;
use crate::time::Playback;

pub const VERSION: u32 = 2;
pub const MAX_ITEMS: usize = 1 << 21;
pub const TOO_MANY: &str = "a list has more than 2,097,152 items";

/// Declares an enum of the format, and converts it to and from a run-time one.
macro_rules! stored_enums {
    ($($name:ident for $live:ty { $($variant:ident $(($value:ident: $type:ty))?),* })*) => {$(
        #[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $name { $($variant $(($type))?),* }

        impl From<$live> for $name {
            fn from(live: $live) -> Self {
                type Live = $live;
                match live { $(Live::$variant $(($value))? => Self::$variant $(($value.into()))?),* }
            }
        }

        impl From<$name> for $live {
            fn from(stored: $name) -> Self {
                match stored { $($name::$variant $(($value))? => Self::$variant $(($value.into()))?),* }
            }
        }
    )*};
}

stored_enums! {
    Status for crate::Status { Running, Paused, Completed, Stopped, Replaced, TargetLost, Gone }
    Lag for crate::Lag { CatchUp, KeepPhase, FromNow }
    When for callback::When { Start, Update, Loop, Complete, End }
    Role for timeline::Role { Leaf, Timeline, Label(name: Hash) }
    Anchor for timeline::Anchor { Start, End, PrevStart, PrevEnd, Label(name: Hash) }
    Aim for tracks::Aim { Fixed, Relative, AtSpeed(speed: f32), Prefill }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimerStyle {
    pub immediate: bool,
    pub lag: Lag,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    pub now: Span,
    pub last_id: u64,
    pub callback_limit: u32,
    #[serde(deserialize_with = "limited")]
    pub clocks: Vec<Clock>,
    /// In the order of their ids.
    #[serde(deserialize_with = "limited")]
    pub animations: Vec<Animation>,
    /// What was asked for after the last update, with the animation's id.
    #[serde(deserialize_with = "limited")]
    pub requests: Vec<(u64, Request)>,
}

/// `per_second` of inner time passes in each second. `since` is how long ago it last stood on a whole flick.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rate {
    pub per_second: Span,
    pub since: Span,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clock {
    pub generation: u32,
    pub parent: Option<u32>,
    pub paused: bool,
    pub rate: Rate,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Animation {
    pub id: u64,
    pub clock: u32,
    pub group: Option<Hash>,
    pub keep: bool,
    pub removed: bool,
    pub timer: Option<TimerStyle>,
    pub status: Status,
    /// Why a track last went quiet, which is how it ends if it has nothing left.
    pub loss: Option<Status>,
    pub reversed: bool,
    pub rate: Rate,
    /// At the moment `rate.since` ago.
    pub elapsed: Span,
    pub applied: Applied,
    /// Each before its descendants.
    #[serde(deserialize_with = "limited")]
    pub nodes: Vec<Node>,
}

/// The state that the nodes are in, which is behind the animation's own while it has requests.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Applied {
    pub elapsed: Span,
    pub reversed: bool,
    pub ended: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Node {
    pub role: Role,
    pub descendants: u32,
    pub anchor: Anchor,
    pub offset: Span,
    pub timing: Playback,
    /// The passes that `complete` left an endless node with.
    pub cut_to: Option<u64>,
    pub progress: Progress,
    pub track: Option<Claim>,
    #[serde(deserialize_with = "limited")]
    pub hooks: Vec<Hook>,
}

/// A leaf with no `on_loop` counts all its passes as pass 0.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Progress {
    Before,
    InPass(u64),
    AfterPass(u64),
}

/// A node with this takes the next of the file's tracks, and then one more for each shield.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    pub owns: bool,
    pub quiet: Option<Status>,
    pub covered_by: Option<u32>,
    /// The sibling that each is for, or 0 for none. Version 1 has `None` for that, which a list in TOML cannot.
    #[serde(deserialize_with = "limited")]
    pub shields: Vec<Option<u32>>,
}

/// One that is `live` takes the next of the file's callbacks. One that is not has panicked.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hook {
    pub when: When,
    pub count: u64,
    pub live: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Play,
    Hold,
    Pause,
    Resume,
    Seek(Span),
    SeekNode(u32),
    Reverse,
    Restart,
    Complete,
    End(Status),
    Silence(u32),
    // From version 2.
    /// As `Play`, for a tween that is dropped if it has nothing to do.
    Follow,
    Advance(Span),
    Prefill,
    Hurry,
}

/// What version 1 has no place for.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ties {
    /// The id of an animation for each of its owners, which take the last of the file's tracks in this order.
    #[serde(deserialize_with = "limited")]
    pub owners: Vec<u64>,
    #[serde(deserialize_with = "limited")]
    pub scripts: Vec<Script>,
    /// The registered name for each `place` in the scripts' prints that has one.
    #[serde(deserialize_with = "limited")]
    pub places: Vec<(u32, String)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Script {
    pub id: u64,
    pub name: String,
    pub delay: Span,
    /// `None` for ever.
    pub passes: Option<u32>,
    pub begun: u64,
    pub hurry: Option<Span>,
    /// Each request that has been answered in this pass: its ticket, shape and place, and the type and bits of its
    /// answer. One of type 0 takes the next of the file's answers.
    #[serde(deserialize_with = "limited")]
    pub record: Vec<(u32, u32, u32, u8, Hash)>,
    /// Each that has not: its ticket, shape and place, and the animation that will answer it, or 0 for a transient one.
    #[serde(deserialize_with = "limited")]
    pub waiting: Vec<(u32, u32, u32, u64)>,
}

/// Reads a list, refusing a long one as soon as that shows, and trusting no stated length. `None` if it is too long.
pub fn read_list<'de, A: SeqAccess<'de>, S: DeserializeSeed<'de> + Copy>(
    mut items: A,
    seed: S,
) -> Result<Option<Vec<S::Value>>, A::Error> {
    let mut list = Vec::new();
    while list.len().saturating_add(items.size_hint().unwrap_or(0)) <= MAX_ITEMS {
        let Some(item) = items.next_element_seed(seed)? else { return Ok(Some(list)) };
        crate::animator::storage::push_snug(&mut list, item);
    }
    Ok(None)
}

fn limited<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    struct List<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> de::Visitor<'de> for List<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Vec<T>, A::Error> {
            read_list(items, self.0)?.ok_or_else(|| de::Error::custom(TOO_MANY))
        }
    }

    deserializer.deserialize_seq(List(PhantomData))
}

/// A key or a callback's data. In text, `()` is written as an empty list, because TOML has no other way to say it.
pub struct Datum<D>(pub D);

impl<D: Serialize + 'static> Serialize for Datum<D> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_nothing = serializer.is_human_readable() && (&self.0 as &dyn Any).is::<()>();
        if is_nothing { [0_u8; 0].serialize(serializer) } else { self.0.serialize(serializer) }
    }
}

impl<'de, D: Deserialize<'de> + 'static> Deserialize<'de> for Datum<D> {
    fn deserialize<R: Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
        if deserializer.is_human_readable() && TypeId::of::<D>() == TypeId::of::<()>() {
            de::IgnoredAny::deserialize(deserializer)?;
            return D::deserialize(de::value::UnitDeserializer::new()).map(Self);
        }
        D::deserialize(deserializer).map(Self)
    }
}
