use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;
use core::any::{Any, TypeId};
use core::fmt::{self, Debug, Formatter};
use core::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::format::Datum;
use super::motions::{
    AnyMotion, Built, Curves, SavedTrack, Taken, build_blended, build_stepped, take_blended, take_stepped,
};
use super::{LoadError, SaveError};
use crate::animator::callback::{Call, Once, Plain, WithData};
use crate::animator::clip::{self, Read, Value, Words, read_blended, read_stepped};
use crate::animator::owner::{Owner, owner};
use crate::animator::timers::{Draw, Gate, plain_gate};
use crate::animator::typed::{Aim, Sink, Track};
use crate::any_float::AnyFloat;
use crate::property::Named;
use crate::{Callback, CallbackWith, Data, Key, Lerp, Prop, Span};

pub type Erased = Box<dyn erased_serde::Serialize + Send + Sync>;
type Reader<'a, 'de> = &'a mut dyn erased_serde::Deserializer<'de>;
/// The outer error is the format's.
type Loaded<T> = Result<Result<T, LoadError>, erased_serde::Error>;
type Save<T> = Box<dyn Fn(&T, &Curves) -> Option<Result<Erased, SaveError>> + Send + Sync>;
type Load<T> = Box<dyn Fn(Reader<'_, '_>, &Curves) -> Loaded<T> + Send + Sync>;

/// Makes a track from a clip's words, given the motion's word and value, and the key for one that has none.
type FromClip<T> =
    Box<dyn Fn(&str, &Value, &mut Words<'_>, Option<&dyn Any>, &Curves) -> Read<(Box<T>, Span)> + Send + Sync>;

type FromData<T> = Box<dyn Fn(&dyn Any) -> Option<Box<T>> + Send + Sync>;

/// What a file's list of tracks holds. An owner is there as a track with no motion.
pub enum Subject {
    Track(Box<dyn Track>),
    Owner(Box<dyn Owner>),
}

/// Where a clip can use a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Property,
    Owner,
    Value,
    Call,
    WithData,
    Internal,
}

/// How the motions of one type are taken from tracks, and read from clips.
struct Motions<T>(fn(&dyn Any) -> Taken<T>, clip::Reader<T>);

/// What an entry for tracks is made from. Without an `only` key, a clip must give one.
struct Naming<K> {
    name: &'static str,
    usage: Usage,
    family: Option<u64>,
    address: Option<[u64; 3]>,
    only: Option<K>,
}

impl<K: Key> Naming<K> {
    fn of<W, T>(name: &'static str, usage: Usage, example: &Prop<W, T, K>) -> Self {
        let only = (size_of::<K>() == 0).then_some(example.key);
        Self {
            name,
            usage,
            family: Some(<dyn Named>::whole_path(example).family()),
            address: Some(example.reach.address()),
            only,
        }
    }
}

/// A name, and how to save and load the tracks or callbacks that it stands for.
pub struct Entry<T: ?Sized> {
    pub name: &'static str,
    /// That of its property. It spares trying every entry on every track.
    pub family: Option<u64>,
    /// That of its accessor. Of two entries that fit, the one that a track was made with is right.
    address: Option<[u64; 3]>,
    /// `None` if the thing is not this entry's.
    save: Save<T>,
    pub load: Load<Box<T>>,
    pub usage: Usage,
    pub read: Option<FromClip<T>>,
    /// Makes it from the data that a clip is built with, if that has the type.
    pub with_data: Option<FromData<T>>,
}

impl<T: ?Sized> Entry<T> {
    /// One for things that are saved as their data.
    pub fn of_data<D: Data + Serialize + DeserializeOwned>(
        name: &'static str,
        usage: Usage,
        data_of: impl Fn(&T) -> Option<D> + Send + Sync + 'static,
        build: impl Fn(D) -> Box<T> + Data,
    ) -> Self {
        let twin = build.clone();
        Self {
            name,
            usage,
            read: None,
            with_data: Some(Box::new(move |data| data.downcast_ref().cloned().map(&twin))),
            family: None,
            address: None,
            save: Box::new(move |thing, _| Some(Ok(Box::new(Datum(data_of(thing)?))))),
            load: Box::new(move |reader, _| Ok(Ok(build(erased_serde::deserialize::<Datum<D>>(reader)?.0)))),
        }
    }
}

/// Names the properties, curves and callbacks that a save file or a [`Clip`](crate::Clip) may hold.
///
/// Build the same one wherever you save and load. Names go into the file, so fields and functions can be renamed
/// freely while their names here stay.
///
/// ```
/// use twixt::Registry;
/// use twixt::prelude::*;
///
/// #[derive(Default)]
/// struct Game { doors: [f32; 4], enemies: u32 }
///
/// fn spawn(game: &mut Game, _: &mut Cx<Game>) {
///     game.enemies += 1;
/// }
///
/// let registry = Registry::new().prop("door", prop!(Game.doors[0])).callback("spawn", spawn);
///
/// let (mut game, mut anim) = (Game::default(), Animator::new());
/// anim.play(prop!(Game.doors[2]).to(1.0, secs(2.0)).on_complete(spawn));
/// anim.update(&mut game, secs(1.0));
/// let text = serde_json::to_string(&registry.save(&anim)?)?;
///
/// let mut anim = registry.load(&mut serde_json::Deserializer::from_str(&text))?;
/// anim.update(&mut game, secs(1.0));
/// assert_eq!((game.doors[2], game.enemies), (1.0, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
///
/// Giving one name to two properties, two callbacks or two curves panics, as a save could not tell them apart.
#[must_use]
pub struct Registry<W: 'static> {
    pub(in crate::animator) tracks: Vec<Entry<Subject>>,
    pub(in crate::animator) callbacks: Vec<Entry<dyn Call>>,
    pub(in crate::animator) curves: Vec<NamedCurve>,
    pub(super) scripts: super::scripts::Names,
    state: PhantomData<fn(&mut W)>,
}

type NamedCurve = (&'static str, fn(f32) -> f32);

impl<W> Default for Registry<W> {
    fn default() -> Self {
        Self::new()
    }
}

const UP_TO: &str = "twixt.up_to";

fn up_to() -> Entry<dyn Call> {
    let draw_of = |call: &dyn Call| (call as &dyn Any).downcast_ref::<Draw>().copied();
    Entry::of_data(UP_TO, Usage::Internal, draw_of, |draw| Box::new(draw))
}

pub const fn require_no_captures<F>() {
    const { assert!(size_of::<F>() == 0, "register a function by name: what a closure captures cannot be saved") }
}

#[track_caller]
pub fn require_new<'a>(name: &str, mut taken: impl Iterator<Item = &'a str>) {
    assert!(taken.all(|taken| taken != name), "the name `{name}` is registered twice");
}

impl<W> Registry<W> {
    /// A registry that names nothing.
    pub const fn new() -> Self {
        Self {
            tracks: Vec::new(),
            callbacks: Vec::new(),
            curves: Vec::new(),
            scripts: super::scripts::Names::new(),
            state: PhantomData,
        }
    }

    /// Names a property, for every key. The key in `prop` is only an example.
    #[track_caller]
    pub fn prop<T, K>(self, name: &'static str, prop: Prop<W, T, K>) -> Self
    where
        T: Lerp + Data + Serialize + DeserializeOwned,
        K: Key + Serialize + DeserializeOwned,
    {
        self.property(name, prop, Motions(take_blended::<W, T>, read_blended), build_blended::<W, T, _>)
    }

    /// Names a property that does not blend, and so only has `set`, `stepped` and `flipbook`.
    #[track_caller]
    pub fn stepped_prop<T, K>(self, name: &'static str, prop: Prop<W, T, K>) -> Self
    where
        T: Data + Serialize + DeserializeOwned,
        K: Key + Serialize + DeserializeOwned,
    {
        self.property(name, prop, Motions(take_stepped::<W, T>, read_stepped), build_stepped::<W, T, _>)
    }

    /// Names what is given to `owned_by`, for every key. It shares its names with properties.
    ///
    /// For a handle that is no property, write `prop!(Enemy in handle)`.
    #[track_caller]
    pub fn owner<T, K: Key + Serialize + DeserializeOwned>(self, name: &'static str, example: Prop<W, T, K>) -> Self {
        let save = move |subject: &Subject| {
            let Subject::Owner(other) = subject else { return None };
            let key = example.as_twin_of(other.property())?.key;
            Some(SavedTrack::unbegun(AnyMotion::Nothing, None, Aim::Fixed).map_key(|()| key))
        };
        let build = move |saved: SavedTrack<(), K>| Ok(Subject::Owner(Box::new(owner(example.with_key(saved.key)))));
        self.subject(Naming::of(name, Usage::Owner, &example), read_stepped, save, build)
    }

    #[track_caller]
    fn property<T, K>(
        self,
        name: &'static str,
        example: Prop<W, T, K>,
        motions: Motions<T>,
        build: impl Fn(SavedTrack<T, Prop<W, T, K>>) -> Built + Data,
    ) -> Self
    where
        T: Data + Serialize + DeserializeOwned,
        K: Key + Serialize + DeserializeOwned,
    {
        let key_of = move |track: &dyn Track| {
            let twin = example.as_twin_of(track.property()?)?;
            let converts_alike = track.describe().views.zip(example.reach.views()).is_none_or(|(its, own)| its == own);
            converts_alike.then_some(twin.key)
        };
        self.track(Naming::of(name, Usage::Property, &example), key_of, motions, move |saved| {
            build(saved.map_key(|key| example.with_key(key)))
        })
    }

    /// Names a function that [`tween_value`](crate::tween_value) hands values to. It shares its names with properties.
    #[track_caller]
    pub fn value_callback<T, F>(self, name: &'static str, show: F) -> Self
    where
        T: Lerp + Data + Serialize + DeserializeOwned,
        F: FnMut(&mut W, T) + Data,
    {
        require_no_captures::<F>();
        let key_of = |track: &dyn Track| track.describe().closure?.0.is::<F>().then_some(());
        let build =
            move |saved: SavedTrack<T, ()>| build_blended::<W, T, _>(saved.map_key(|()| Sink::new(show.clone())));
        let naming = Naming { name, usage: Usage::Value, family: None, address: None, only: Some(()) };
        self.track(naming, key_of, Motions(take_blended::<W, T>, read_blended), build)
    }

    #[track_caller]
    fn track<T: Data + Serialize + DeserializeOwned, K: Key + Serialize + DeserializeOwned>(
        self,
        naming: Naming<K>,
        key_of: impl Fn(&dyn Track) -> Option<K> + Send + Sync + 'static,
        Motions(take, read): Motions<T>,
        build: impl Fn(SavedTrack<T, K>) -> Built + Data,
    ) -> Self {
        let save = move |subject: &Subject| {
            let Subject::Track(track) = subject else { return None };
            let key = key_of(&**track)?;
            Some(take(&*track.describe().detached)?.map_key(|()| key))
        };
        self.subject(naming, read, save, move |saved| build(saved).map(Subject::Track))
    }

    #[track_caller]
    fn subject<T: Data + Serialize + DeserializeOwned, K: Key + Serialize + DeserializeOwned>(
        mut self,
        Naming { name, usage, family, address, only }: Naming<K>,
        read: clip::Reader<T>,
        save: impl Fn(&Subject) -> Option<SavedTrack<T, K>> + Send + Sync + 'static,
        build: impl Fn(SavedTrack<T, K>) -> Result<Subject, LoadError> + Data,
    ) -> Self {
        let build = move |saved| build(saved).map(Box::new);
        require_new(name, self.tracks.iter().map(|entry| entry.name));
        let twin = build.clone();
        self.tracks.push(Entry {
            name,
            family,
            address,
            usage,
            with_data: None,
            read: Some(Box::new(move |motion, value, words, given, curves| {
                let (key, (track, length)) = (words.key(only, given)?, read(motion, value, words, curves)?);
                Ok((twin(track.map_key(|()| key)).map_err(|cause| value.flaw(cause))?, length))
            })),
            save: Box::new(move |subject, curves| {
                let saved = save(subject)?.map_key(Datum);
                Some(saved.name_curves(curves, name).map(|saved| Box::new(saved) as Erased))
            }),
            load: Box::new(move |reader, curves| {
                let saved: SavedTrack<T, Datum<K>> = erased_serde::deserialize(reader)?;
                Ok(saved.map_key(|key| key.0).find_curves(curves).and_then(&build))
            }),
        });
        self
    }

    /// Names a function that is used as a callback.
    #[track_caller]
    pub fn callback<F: Callback<W>>(self, name: &'static str, callback: F) -> Self {
        require_no_captures::<F>();
        self.call(
            name,
            Usage::Call,
            |call| (call.is::<Plain<W, F>>() || call.is::<Once<W, F>>()).then_some(()),
            move |()| Plain::new(callback.clone()),
        )
    }

    /// Names a function that is used with data, as in [`call_with`](crate::call_with).
    #[track_caller]
    pub fn callback_with<D, F>(self, name: &'static str, callback: F) -> Self
    where
        D: Data + Serialize + DeserializeOwned,
        F: CallbackWith<W, D>,
    {
        require_no_captures::<F>();
        let data_of = |call: &dyn Any| call.downcast_ref().map(|call: &WithData<W, D, F>| call.0.clone());
        let usage = if TypeId::of::<D>() == TypeId::of::<()>() { Usage::Call } else { Usage::WithData };
        self.call(name, usage, data_of, move |data| WithData::new(data, callback.clone()))
    }

    /// Names a function that is given to a timer's [`when`](crate::TimerBuilder::when). It shares its names with callbacks.
    #[track_caller]
    pub fn condition<F: Fn(&mut W) -> bool + Data>(self, name: &'static str, condition: F) -> Self {
        self.condition_with(name, plain_gate(condition).condition)
    }

    /// Names a function that is given to [`when_with`](crate::TimerBuilder::when_with).
    #[track_caller]
    pub fn condition_with<D, F>(self, name: &'static str, condition: F) -> Self
    where
        D: Data + Serialize + DeserializeOwned,
        F: Fn(&mut W, &D) -> bool + Data,
    {
        require_no_captures::<F>();
        let data_of = |call: &dyn Any| call.downcast_ref().map(|gate: &Gate<W, D, F>| gate.data.clone());
        self.call(name, Usage::Internal, data_of, move |data| Gate::<W, D, F>::new(data, condition.clone()))
    }

    #[track_caller]
    fn call<C: Call, D: Data + Serialize + DeserializeOwned>(
        mut self,
        name: &'static str,
        usage: Usage,
        data_of: fn(&dyn Any) -> Option<D>,
        build: impl Fn(D) -> C + Data,
    ) -> Self {
        require_new(name, self.callbacks.iter().map(|entry| entry.name));
        // Any callback may be that of a timer with `up_to`.
        if self.callbacks.iter().all(|entry| entry.name != UP_TO) {
            self.callbacks.push(up_to());
        }
        let data_of = move |call: &dyn Call| data_of(call);
        self.callbacks.push(Entry::of_data(name, usage, data_of, move |data| Box::new(build(data))));
        self
    }

    /// Names a function that is used in [`Easing::Custom`](crate::Easing::Custom).
    #[track_caller]
    pub fn curve(mut self, name: &'static str, curve: fn(f32) -> f32) -> Self {
        require_new(name, self.curves.iter().map(|entry| entry.0));
        self.curves.push((name, curve));
        self
    }

    pub(super) fn save_with<T: ?Sized>(
        &self,
        entry: &Entry<T>,
        thing: &T,
    ) -> Option<Result<(&'static str, AnyFloat<Erased>), SaveError>> {
        Some((entry.save)(thing, &self.curves)?.map(|saved| (entry.name, AnyFloat(saved))))
    }

    pub(super) fn save_subject(&self, subject: &Subject) -> Result<(&'static str, AnyFloat<Erased>), SaveError> {
        let (property, address) = match subject {
            Subject::Track(track) => (track.property(), track.describe().address),
            Subject::Owner(owner) => (Some(owner.property()), None),
        };
        let family = property.map(|property| property.whole_path().family());
        let entries = self.tracks.iter().filter(|entry| entry.family == family);
        let is_named = entries.clone().next().is_some();
        let mut entries = entries.clone().filter(|entry| entry.address == address).chain(entries);
        entries.find_map(|entry| self.save_with(entry, subject)).unwrap_or_else(|| {
            Err(SaveError::Unregistered(match (subject, property) {
                (Subject::Owner(_), Some(property)) if property.outer().is_some() => format!("the owner `{property}`"),
                (Subject::Owner(owner), _) => format!("the owner in `{}`", owner.name()),
                (Subject::Track(track), None) => {
                    format!("the value callback `{}`", track.describe().closure.map_or("", |closure| closure.1))
                }
                (_, Some(property)) if is_named => {
                    format!("the tween on `{property}`, which uses `ease_with` or another type than was registered")
                }
                (_, Some(property)) => format!("the property `{property}`"),
            }))
        })
    }

    pub(super) fn save_callback(&self, call: &dyn Call) -> Result<(&'static str, AnyFloat<Erased>), SaveError> {
        let saved = self.callbacks.iter().find_map(|entry| self.save_with(entry, call));
        saved.unwrap_or_else(|| Err(SaveError::Unregistered(format!("the callback `{}`", call.name()))))
    }
}

impl<W> Debug for Registry<W> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (tracks, callbacks) =
            (self.tracks.iter().map(|entry| entry.name), self.callbacks.iter().map(|entry| entry.name));
        let callbacks = callbacks.filter(|name| !name.starts_with("twixt."));
        f.write_str("Registry ")?;
        f.debug_list().entries(tracks).entries(callbacks).entries(self.curves.iter().map(|entry| entry.0)).finish()
    }
}
