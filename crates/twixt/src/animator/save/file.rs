//! The outside of a save: its version, its scene, and the lists whose types the registry supplies.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::fmt::{self, Debug, Formatter};

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::error::Omissions;
use super::format::{Scene, TOO_MANY, VERSION, read_list};
use super::import::{self, Ties, has_parts};
use super::motions::{Curves, invalid};
use super::registry::{Entry, Erased, Subject};
use super::scripts::Answers;
use super::{LoadError, Registry};
use crate::Animator;
use crate::animator::callback::Call;
use crate::any_float::AnyFloat;

pub type Named = Vec<(&'static str, AnyFloat<Erased>)>;

/// An animator in mid-flight, from [`Registry::save`]. Give it to a serde format, alone or inside your own struct.
#[derive(Serialize)]
pub struct Save {
    pub(super) version: u32,
    pub(super) playing: Scene,
    pub(super) tracks: Named,
    pub(super) callbacks: Named,
    pub(super) answers: Named,
}

/// What a scene draws on. `None` is something that has been left out.
pub struct Contents {
    pub tracks: Vec<Option<Box<Subject>>>,
    pub callbacks: Vec<Option<Box<dyn Call>>>,
    pub answers: Answers,

    pub has_driven_speed: bool,
}

impl Debug for Save {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Save").field("animations", &self.playing.animations.len()).finish_non_exhaustive()
    }
}

impl<W> Registry<W> {
    /// Reads a [`Save`] from a serde format. The animator goes on exactly as the saved one would have, and the ids and
    /// clocks that the game saved with it still work.
    ///
    /// # Errors
    ///
    /// If the save is damaged, too large, from a later twixt, or names something that this registry does not.
    pub fn load<'de, D: Deserializer<'de>>(&self, deserializer: D) -> Result<Animator<W>, LoadError> {
        self.read(deserializer, &Omissions(None))
    }

    /// As [`load`](Self::load), for a save from before the game dropped something. It leaves out what this registry does
    /// not name, and scripts that have changed, and returns the errors that `load` would have given for those.
    ///
    /// A tween that is left out has lost its target, so the rest of its timeline goes on. An animation that has lost an
    /// owner, and a script, are removed.
    ///
    /// # Errors
    ///
    /// If the save is damaged, too large or from a later twixt, or its format cannot skip a value, as postcard cannot.
    pub fn load_known<'de, D: Deserializer<'de>>(
        &self,
        deserializer: D,
    ) -> Result<(Animator<W>, Vec<LoadError>), LoadError> {
        let omissions = Omissions(Some(RefCell::default()));
        Ok((self.read(deserializer, &omissions)?, omissions.0.unwrap_or_default().into_inner()))
    }

    fn read<'de, D: Deserializer<'de>>(
        &self,
        deserializer: D,
        omissions: &Omissions,
    ) -> Result<Animator<W>, LoadError> {
        let cause = Cell::new(None);
        let reader = FileReader { registry: self, cause: Cause(&cause, omissions) };
        let animator = deserializer.deserialize_struct(
            "Save",
            &["version", "playing", "tracks", "callbacks", "answers", "ties"],
            reader,
        );
        animator.unwrap_or_else(|error| Err(cause.take().unwrap_or_else(|| LoadError::Invalid(error.to_string()))))
    }
}

/// Carries our own error past the format, as some formats drop the text of theirs.
#[derive(Clone, Copy)]
struct Cause<'a>(&'a Cell<Option<LoadError>>, &'a Omissions);

impl Cause<'_> {
    fn raise<E: de::Error>(self, cause: LoadError) -> E {
        let error = E::custom(&cause);
        self.0.set(Some(cause));
        error
    }

    fn require<T, E: de::Error>(self, part: Option<T>, name: &str) -> Result<T, E> {
        part.ok_or_else(|| self.raise(LoadError::Invalid(format!("it has no {name}"))))
    }

    fn check_version<E: de::Error>(self, version: u32) -> Result<(), E> {
        if (1..=VERSION).contains(&version) { Ok(()) } else { Err(self.raise(LoadError::Version(version))) }
    }
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum Field {
    Version,
    Playing,
    Scene,
    Tracks,
    Callbacks,
    Answers,
    Ties,
    Other(String),
}

struct FileReader<'a, W: 'static> {
    registry: &'a Registry<W>,
    cause: Cause<'a>,
}

impl<'a, W> FileReader<'a, W> {
    fn list<T: ?Sized>(&self, entries: &'a [Entry<T>], kind: &'static str) -> ListReader<'a, T> {
        ListReader(PairReader { entries, kind, curves: &self.registry.curves, cause: self.cause })
    }
}

impl<W> FileReader<'_, W> {
    /// `scene` is an error if it is an earlier format's.
    fn restore(
        &self,
        version: u32,
        scene: Result<Scene, import::Scene>,
        ties: Ties,
        mut contents: Contents,
    ) -> Result<Animator<W>, LoadError> {
        let scene = scene.or_else(|old| import::import(version, old, ties, &mut contents))?;
        self.registry.restore(scene, contents, self.cause.1)
    }
}

impl<'de, W> Visitor<'de> for FileReader<'_, W> {
    type Value = Result<Animator<W>, LoadError>;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("a twixt save")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Self::Value, A::Error> {
        let Self { registry, cause } = self;
        let version = cause.require(parts.next_element()?, "version")?;
        cause.check_version(version)?;
        let [is_old, has_answers, has_ties] = has_parts(version);
        let scene = if is_old { parts.next_element()?.map(Err) } else { parts.next_element()?.map(Ok) };
        let scene = cause.require(scene, "list of what is playing")?;
        let tracks = cause.require(parts.next_element_seed(self.list(&registry.tracks, "property"))?, "tracks")?;
        let callbacks =
            cause.require(parts.next_element_seed(self.list(&registry.callbacks, "callback"))?, "callbacks")?;
        let (mut answers, mut ties) = Default::default();
        if has_answers {
            answers =
                cause.require(parts.next_element_seed(self.list(&registry.scripts.answers, "answer"))?, "answers")?;
        }
        if has_ties {
            ties = cause.require(parts.next_element()?, "ties")?;
        }
        Ok(self.restore(version, scene, ties, Contents { tracks, callbacks, answers, has_driven_speed: false }))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut parts: A) -> Result<Self::Value, A::Error> {
        let Self { registry, cause } = self;
        let (mut version, mut scene, mut tracks, mut callbacks) = (None, None, None, None);
        let (mut answers, mut ties) = (None, None);
        let mut read_parts = || -> Result<(), A::Error> {
            while let Some(field) = parts.next_key()? {
                let is_repeated = match field {
                    Field::Version => version.replace(parts.next_value()?).is_some(),
                    Field::Playing => scene.replace(Ok(parts.next_value()?)).is_some(),
                    Field::Scene => scene.replace(Err(parts.next_value()?)).is_some(),
                    Field::Tracks => {
                        tracks.replace(parts.next_value_seed(self.list(&registry.tracks, "property"))?).is_some()
                    }
                    Field::Callbacks => {
                        callbacks.replace(parts.next_value_seed(self.list(&registry.callbacks, "callback"))?).is_some()
                    }
                    Field::Answers => answers
                        .replace(parts.next_value_seed(self.list(&registry.scripts.answers, "answer"))?)
                        .is_some(),
                    Field::Ties => ties.replace(parts.next_value()?).is_some(),
                    Field::Other(name) => {
                        parts.next_value::<IgnoredAny>()?;
                        return Err(cause.raise(LoadError::Invalid(format!("it has an unknown part, `{name:.80}`"))));
                    }
                };
                version.map_or(Ok(()), |version| cause.check_version(version))?;
                if is_repeated {
                    return Err(cause.raise(invalid("it has one of its parts twice")));
                }
            }
            Ok(())
        };
        if let Err(error) = read_parts() {
            // A map that sorts its keys has the version last. If that is a later one, it is the real cause.
            version.or_else(|| find_version(parts)).map_or(Ok(()), |version| cause.check_version(version))?;
            return Err(error);
        }
        let version = cause.require(version, "version")?;
        let [is_old, has_answers, has_ties] = has_parts(version);
        let scene = cause.require(scene.filter(|scene| scene.is_err() == is_old), "list of what is playing")?;
        let contents = Contents {
            tracks: cause.require(tracks, "tracks")?,
            callbacks: cause.require(callbacks, "callbacks")?,
            answers: cause.require(answers.or_else(|| (!has_answers).then(Vec::new)), "answers")?,
            has_driven_speed: false,
        };
        let ties = cause.require(ties.or_else(|| (!has_ties).then(Ties::default)), "ties")?;
        Ok(self.restore(version, scene, ties, contents))
    }
}

/// Looks through what is left of a map, if its format can go on after an error.
fn find_version<'de, A: MapAccess<'de>>(mut parts: A) -> Option<u32> {
    loop {
        match parts.next_key().ok()?? {
            Field::Version => return parts.next_value().ok(),
            _ => _ = parts.next_value::<IgnoredAny>().ok()?,
        }
    }
}

struct ListReader<'a, T: ?Sized>(PairReader<'a, T>);

impl<'de, T: ?Sized> DeserializeSeed<'de> for ListReader<'_, T> {
    type Value = Vec<Option<Box<T>>>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Vec<Option<Box<T>>>, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, T: ?Sized> Visitor<'de> for ListReader<'_, T> {
    type Value = Vec<Option<Box<T>>>;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("a list of names and values")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, pairs: A) -> Result<Vec<Option<Box<T>>>, A::Error> {
        read_list(pairs, &self.0)?.ok_or_else(|| self.0.cause.raise(invalid(TOO_MANY)))
    }
}

/// Reads a name, and then the value whose type the name gives.
struct PairReader<'a, T: ?Sized> {
    entries: &'a [Entry<T>],
    kind: &'static str,
    curves: &'a Curves,
    cause: Cause<'a>,
}

impl<'de, T: ?Sized> DeserializeSeed<'de> for &PairReader<'_, T> {
    type Value = Option<Box<T>>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_tuple(2, self)
    }
}

impl<'de, T: ?Sized> Visitor<'de> for &PairReader<'_, T> {
    type Value = Option<Box<T>>;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("a name and a value")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pair: A) -> Result<Self::Value, A::Error> {
        let name: String = self.cause.require(pair.next_element()?, "name for a value")?;
        let entry = self.entries.iter().find(|entry| entry.name == name);
        let unknown = || LoadError::Unregistered(format!("the {} `{name:.80}`", self.kind));
        let Some(entry) = self.cause.1.allow(entry.ok_or_else(unknown)).map_err(|cause| self.cause.raise(cause))?
        else {
            return pair.next_element::<IgnoredAny>().map(|_| None).map_err(|_| self.cause.raise(unknown()));
        };
        self.cause.require(pair.next_element_seed(ValueReader(self, entry))?, "value for a name")
    }
}

struct ValueReader<'a, T: ?Sized>(&'a PairReader<'a, T>, &'a Entry<T>);

impl<'de, T: ?Sized> DeserializeSeed<'de> for ValueReader<'_, T> {
    type Value = Option<Box<T>>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        let Self(pair, entry) = self;
        let loaded =
            (entry.load)(&mut <dyn erased_serde::Deserializer<'_>>::erase(AnyFloat(deserializer)), pair.curves);
        let unreadable =
            |error| LoadError::Invalid(format!("the {} `{}` cannot be read: {error}", pair.kind, entry.name));
        loaded
            .map_err(unreadable)
            .and_then(|loaded| pair.cause.1.allow(loaded))
            .map_err(|cause| pair.cause.raise(cause))
    }
}
