//! What a script asked for, and the answers that it was given.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::Any;

use crate::animator::stores::{clone_fields, push_snug};
use crate::property::mix;
use crate::{AnimId, Data, Status};

/// Saves hold these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Play = 0,
    Wait = 1,
    Call = 2,
    Until = 3,
}

/// Enough of a request to tell whether a replay makes the same one. Saves hold it, so its hashes can never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Print {
    /// Its kind in the lowest bits, and above that a hash of its times, keys and goals.
    pub shape: u32,
    /// The family of its first property. It is apart so that a save can give that a name.
    pub place: u32,
}

impl Print {
    pub fn new(kind: Kind, numbers: impl IntoIterator<Item = u64>, family: u64) -> Self {
        let hash = numbers.into_iter().fold(1, |hash: u64, number| mix(mix(hash).wrapping_add(number)));
        Self { shape: (hash as u32) << 2 | kind as u32, place: family as u32 }
    }

    pub const fn kind(self) -> Kind {
        [Kind::Play, Kind::Wait, Kind::Call, Kind::Until][self.shape as usize % 4]
    }
}

/// An answer whose type does not fit in an entry.
pub trait Other: Any + Send + Sync {
    fn mapped(&self, map: &mut dyn FnMut(&mut dyn Any)) -> Arc<dyn Other>;

    #[cfg(feature = "serde")]
    fn name(&self) -> &'static str;
}

impl<T: Data> Other for T {
    fn mapped(&self, map: &mut dyn FnMut(&mut dyn Any)) -> Arc<dyn Other> {
        let mut copy = self.clone();
        map(&mut copy);
        Arc::new(copy)
    }

    #[cfg(feature = "serde")]
    fn name(&self) -> &'static str {
        core::any::type_name::<T>()
    }
}

#[derive(Clone)]
pub enum Answer {
    /// The number of its type, and its bits.
    Plain(u8, u64),
    Other(Arc<dyn Other>),
}

const OTHER: u8 = 0;

const STATUSES: [Status; 7] = {
    use Status::*;
    [Running, Paused, Completed, Stopped, Replaced, TargetLost, Gone]
};

/// Each type with its number, and its way to bits and back. Saves hold the numbers.
macro_rules! plain_answers {
    ($($tag:literal $type:ty: $pack:expr, $unpack:expr;)* integers $($number:literal $integer:ty),*) => {
        plain_answers!($($tag $type: $pack, $unpack;)* $($number $integer: |it| it as u64, |bits| Some(bits as $integer);)*);
    };
    ($($tag:literal $type:ty: $pack:expr, $unpack:expr;)*) => {
        impl Answer {
            pub fn of<T: Data>(value: T) -> Self {
                $(if let Some(&value) = (&value as &dyn Any).downcast_ref::<$type>() {
                    let pack: fn($type) -> u64 = $pack;
                    return Self::Plain($tag, pack(value));
                })*
                Self::Other(Arc::new(value))
            }

            /// `None` if it has another type.
            pub fn get<T: Data>(&self) -> Option<T> {
                match *self {
                    $(Self::Plain($tag, bits) => {
                        let unpack: fn(u64) -> Option<$type> = $unpack;
                        (&unpack(bits)? as &dyn Any).downcast_ref().cloned()
                    })*
                    Self::Plain(..) => None,
                    Self::Other(ref other) => (&**other as &dyn Any).downcast_ref().cloned(),
                }
            }
        }
    };
}

plain_answers! {
    1 (): |()| 0, |_| Some(());
    2 bool: u64::from, |bits| Some(bits != 0);
    3 f32: |it| it.to_bits().into(), |bits| Some(f32::from_bits(bits as u32));
    4 f64: f64::to_bits, |bits| Some(f64::from_bits(bits));
    5 Status: |it| STATUSES.iter().take_while(|&&other| other != it).count() as u64, |bits| STATUSES.get(bits as usize).copied();
    6 AnimId: |it| it.0, |bits| Some(AnimId(bits));
    integers 7 u8, 8 u16, 9 u32, 10 u64, 11 usize, 12 i8, 13 i16, 14 i32, 15 i64, 16 isize
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub ticket: u32,
    pub print: Print,
    pub tag: u8,
    pub bits: u64,
}

impl Entry {
    pub const fn is_other(&self) -> bool {
        self.tag == OTHER
    }
}

#[derive(Default)]
pub struct Record {
    pub entries: Vec<Entry>,
    /// The answers that are not in their entries, in order.
    pub others: Vec<Arc<dyn Other>>,
}

clone_fields!([] Record { entries, others });

impl Record {
    pub fn push(&mut self, ticket: u32, print: Print, answer: &Answer) {
        let (tag, bits) = match answer {
            &Answer::Plain(tag, bits) => (tag, bits),
            Answer::Other(other) => {
                push_snug(&mut self.others, other.clone());
                (OTHER, 0)
            }
        };
        push_snug(&mut self.entries, Entry { ticket, print, tag, bits });
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.others.clear();
    }

    pub fn answers(&self) -> impl Iterator<Item = (&Entry, Answer)> {
        let mut others = self.others.iter();
        self.entries.iter().map(move |entry| {
            let other = entry.is_other().then(|| others.next()).flatten();
            (entry, other.map_or(Answer::Plain(entry.tag, entry.bits), |other| Answer::Other(other.clone())))
        })
    }
}
