//! The save format, which `docs/save_format.md` describes. Binary formats rely on the order of fields and
//! variants here and in the types that these hold, so any change needs a new version and a way to read the old ones.

use alloc::string::String;
use alloc::vec::Vec;
use core::any::{Any, TypeId};
use core::fmt::{self, Formatter};
use core::marker::PhantomData;

use serde::de::{self, DeserializeSeed, SeqAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Span;
use crate::animator::stores::Flags;
use crate::animator::{callback, engine, typed};
use crate::text_serde::Hash;
use crate::time::Playback;

pub const VERSION: u32 = 3;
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
    Role for engine::Role { Leaf, Timeline, Label(name: Hash) }
    Anchor for engine::Anchor { Start, End, PrevStart, PrevEnd, Label(name: Hash) }
    Aim for typed::Aim { Fixed, Relative, AtSpeed(speed: f32), Prefill, From, Home }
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
    /// Time that the last update did not get to.
    pub carried: Span,
    pub last_id: u64,
    pub budget: u32,
    /// How many instants have had a play, and whether this one has.
    pub plays: u64,
    pub has_played: bool,
    pub shake_scale: f32,
    #[serde(deserialize_with = "limited")]
    pub clocks: Vec<Clock>,
    /// In the order of their ids.
    #[serde(deserialize_with = "limited")]
    pub animations: Vec<Animation>,
    /// What was asked for after the last update.
    #[serde(deserialize_with = "limited")]
    pub requests: Vec<Request>,
    /// For each owner, the place of its animation in the list. They take the last of the file's tracks, in order.
    #[serde(deserialize_with = "limited")]
    pub owners: Vec<u64>,
    #[serde(deserialize_with = "limited")]
    pub scripts: Vec<Script>,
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
    /// 0 for what `follow` has asked for, and may not need.
    pub id: u64,
    pub clock: u32,
    pub rate: Rate,
    pub group: Option<Hash>,
    pub job: Job,
    pub timer: Option<TimerStyle>,
    #[serde(deserialize_with = "limited")]
    pub traits: Vec<Trait>,
    pub status: Status,
    /// How it last lost a leg, which is how it ends if it has nothing left.
    pub loss: Option<Status>,
    /// Its elapsed time, less its delay.
    pub position: Span,
    /// The instant of its play, counted as `plays` is.
    pub played: u64,
    /// A hash of the value that a setter made of the goal of a `follow`.
    pub landing: Option<Hash>,
    /// Each before its descendants. They are behind the rest while it has requests.
    #[serde(deserialize_with = "limited")]
    pub nodes: Vec<Node>,
}

/// A queue is in the order of its animations' ids.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Job {
    pub tag: Option<Hash>,
    pub queue: Option<Hash>,
    /// For the wait of a script's `join`: the id of the animation that it waits for.
    pub joins: Option<u64>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trait {
    Keep,
    Removed,
    Reversed,
    Follows,
    Lingers,
    Aborted,
    Measured,
    Wanted,
    Contested,
    Held,
    Ready,
}

impl Trait {
    pub const ALL: [(Self, Flags); 11] = [
        (Self::Keep, Flags::KEEP),
        (Self::Removed, Flags::REMOVED),
        (Self::Reversed, Flags::BACKWARD),
        (Self::Follows, Flags::FOLLOWS),
        (Self::Lingers, Flags::LINGERS),
        (Self::Aborted, Flags::ABORTED),
        (Self::Measured, Flags::MEASURED),
        (Self::Wanted, Flags::WANTED),
        (Self::Contested, Flags::CONTESTED),
        (Self::Held, Flags::HELD),
        (Self::Ready, Flags::READY),
    ];

    pub const fn flag(self) -> Flags {
        Self::ALL[self as usize].1
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Node {
    pub role: Role,
    pub descendants: u32,
    pub anchor: Anchor,
    pub offset: Span,
    pub timing: Playback,
    /// Where the playhead of the timeline around it is.
    pub side: Side,
    /// Where its own is, if it has repeats or callbacks.
    pub progress: Progress,

    pub leg: Option<Leg>,
    #[serde(deserialize_with = "limited")]
    pub hooks: Vec<Hook>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Before,
    Inside,
    After,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Progress {
    Before,
    InPass(u64),
    AfterPass(u64),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leg {
    /// It takes the next of the file's tracks. One that does not was transient, and only takes its time.
    pub live: bool,
    pub standing: Standing,
    /// It was the last to claim its property.
    pub holds: bool,
    /// The latest play to have claimed that, or a whole around it.
    pub claimed_by: u64,
    pub row: Row,
    /// How far from its start it is, and whether `ping_pong` has turned it round.
    pub position: Span,
    pub mirrored: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Unclaimed,
    Claimed,
    Lost(Status),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Row {
    Idle,
    Moving,
    /// If its track has not begun, it rests at the value that the next update finds.
    Resting,
}

/// One that is `live` takes the next of the file's callbacks. One that is not was transient, or has panicked.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hook {
    pub when: When,
    pub count: u64,
    pub live: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// Its place in the list of animations.
    pub animation: u32,
    pub action: Action,
    /// Where the animation was when it was asked, and the way that it then went.
    pub from: Span,
    pub reversed: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Start,
    Settle,
    Seek(Span),
    SeekLabel(Hash),
    Advance(Span),
    Onward(Span, bool),
    Complete,
    Restart,
    End(Status),
    Lag,
    Hurry,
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
    /// The answers that it has had in this pass.
    #[serde(deserialize_with = "limited")]
    pub record: Vec<Entry>,
    /// How many of the file's answers it takes.
    pub others: u32,
    /// How many it has had in all, the ticket of the last, and a hash of the kinds of their requests.
    pub tally: (u32, u32, Hash),
    /// Each request that has no answer: its ticket and kind, and the animation that will answer it, or 0 for a
    /// transient one.
    #[serde(deserialize_with = "limited")]
    pub waiting: Vec<(u32, u8, u64)>,
}

/// As [`scripts::Entry`](crate::animator::scripts::Entry). An answer of type 0 takes the next of the file's answers.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    Answer(i32, u8, Hash),
    Repeat(u32, u32),
}

/// Reads a list, refusing a long one as soon as that shows, and trusting no stated length. `None` if it is too long.
pub fn read_list<'de, A: SeqAccess<'de>, S: DeserializeSeed<'de> + Copy>(
    mut items: A,
    seed: S,
) -> Result<Option<Vec<S::Value>>, A::Error> {
    let mut list = Vec::new();
    while list.len().saturating_add(items.size_hint().unwrap_or(0)) <= MAX_ITEMS {
        let Some(item) = items.next_element_seed(seed)? else { return Ok(Some(list)) };
        crate::animator::stores::push_snug(&mut list, item);
    }
    Ok(None)
}

pub fn limited<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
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
