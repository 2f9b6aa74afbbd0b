//! When two properties are the same, or one is a part of the other.

use core::any::Any;

use super::{Identity, Key, Words};

/// A key whose type is not known.
pub trait AnyKey: Any {
    /// `None` for a key of another type.
    fn equals(&self, other: &dyn AnyKey) -> Option<bool>;

    fn words(&self, limit: u32) -> Words;
}

impl<K: Key> AnyKey for K {
    fn equals(&self, other: &dyn AnyKey) -> Option<bool> {
        (other as &dyn Any).downcast_ref().map(|other| self == other)
    }

    fn words(&self, limit: u32) -> Words {
        Words::of(self, limit)
    }
}

/// The key of a path that has several steps with keys.
pub trait StepKeys {
    fn get(&self, step: usize) -> Option<&dyn AnyKey>;
}

macro_rules! tuples {
    () => {};
    ($First:ident $first:ident $($Rest:ident $rest:ident)*) => {
        impl<$First: Key, $($Rest: Key),*> StepKeys for ($First, $($Rest),*) {
            fn get(&self, step: usize) -> Option<&dyn AnyKey> {
                let ($first, $($rest),*) = self;
                [$first as &dyn AnyKey, $($rest),*].get(step).copied()
            }
        }
        tuples!($($Rest $rest)*);
    };
}

tuples!(A a B b C c D d E e F f G g H h I i J j K k L l);

/// What another property is to this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kinship {
    Whole,
    Same,
    Part,
}

/// A property whose types are not known.
pub trait Named {
    fn identity(&self) -> Identity;

    fn key(&self) -> &dyn AnyKey;

    /// The key of one of the steps that have any.
    fn step_key(&self, step: usize) -> Option<&dyn AnyKey>;
}

impl dyn Named + '_ {
    /// What `other` is to this, if they overlap.
    pub fn kinship(&self, other: &dyn Named) -> Option<Kinship> {
        let (ours, theirs) = (self.identity(), other.identity());
        let has_same_key = || self.key().equals(other.key()) == Some(true);
        if ours.family == theirs.family {
            has_same_key().then_some(Kinship::Same)
        } else if let Some(is_keyed) = ours.inside(&theirs) {
            (has_same_key() || is_keyed && self.has_keys_of(other)).then_some(Kinship::Whole)
        } else {
            let is_keyed = theirs.inside(&ours)?;
            (has_same_key() || is_keyed && other.has_keys_of(self)).then_some(Kinship::Part)
        }
    }

    /// Whether its key is that of `whole` and then more. A constructor's key has no steps, so only its words can say.
    fn has_keys_of(&self, whole: &dyn Named) -> bool {
        let words = whole.key().words(u32::MAX);
        let mut steps = (0..).map_while(|step| self.step_key(step).zip(whole.step_key(step)));
        self.identity().words > words.count
            && self.key().words(words.count).hash == words.hash
            && steps.all(|(ours, theirs)| ours.equals(theirs) != Some(false))
    }
}
