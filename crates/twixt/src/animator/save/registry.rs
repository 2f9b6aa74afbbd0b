use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt::{self, Debug, Formatter};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::format::Datum;
use super::motions::{Built, Curves, SavedTrack, Taken, build_blended, build_stepped, take_blended, take_stepped};
use super::{LoadError, SaveError};
use crate::animator::callback::{Call, Plain, WithData};
use crate::animator::tracks::{Sink, Target, Track};
use crate::{Callback, CallbackWith, Data, Key, Lerp, Prop};

pub type Erased = Box<dyn erased_serde::Serialize + Send + Sync>;
type Reader<'a, 'de> = &'a mut dyn erased_serde::Deserializer<'de>;
/// The outer error is the format's.
type Loaded<T> = Result<Result<T, LoadError>, erased_serde::Error>;
type Save = Box<dyn Fn(&dyn Any, &Curves) -> Option<Result<Erased, SaveError>> + Send + Sync>;
type Load<T> = Box<dyn Fn(Reader<'_, '_>, &Curves) -> Loaded<T> + Send + Sync>;

/// A name, and how to save and load the tracks or callbacks that it stands for.
pub struct Entry<T> {
    pub name: &'static str,
    /// That of its property. It spares trying every entry on every track.
    family: Option<u64>,
    /// That of its accessor. Of two entries that fit, the one that a track was made with is right.
    print: u64,
    /// `None` if the thing is not this entry's.
    save: Save,
    pub load: Load<T>,
}

/// Names the properties, curves and callbacks that a save file may hold.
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
    pub(super) tracks: Vec<Entry<Box<dyn Track<W>>>>,
    pub(super) callbacks: Vec<Entry<Box<dyn Call<W>>>>,
    pub(super) curves: Vec<NamedCurve>,
}

type NamedCurve = (&'static str, fn(f32) -> f32);

impl<W> Default for Registry<W> {
    fn default() -> Self {
        Self::new()
    }
}

const fn require_no_captures<F>() {
    const { assert!(size_of::<F>() == 0, "register a function by name: what a closure captures cannot be saved") }
}

#[track_caller]
fn require_new<'a>(name: &str, mut taken: impl Iterator<Item = &'a str>) {
    assert!(taken.all(|taken| taken != name), "the name `{name}` is registered twice");
}

impl<W> Registry<W> {
    /// A registry that names nothing.
    pub const fn new() -> Self {
        Self { tracks: Vec::new(), callbacks: Vec::new(), curves: Vec::new() }
    }

    /// Names a property, for every key. The key in `prop` is only an example.
    #[track_caller]
    pub fn prop<T, K>(self, name: &'static str, prop: Prop<W, T, K>) -> Self
    where
        T: Lerp + Data + Serialize + DeserializeOwned,
        K: Key + Serialize + DeserializeOwned,
    {
        self.track(name, prop, |prop| prop.key, Prop::with_key, take_blended::<W, T, _>, build_blended)
    }

    /// Names a property that does not blend, and so only has `set` and `stepped`.
    #[track_caller]
    pub fn stepped_prop<T, K>(self, name: &'static str, prop: Prop<W, T, K>) -> Self
    where
        T: Data + Serialize + DeserializeOwned,
        K: Key + Serialize + DeserializeOwned,
    {
        self.track(name, prop, |prop| prop.key, Prop::with_key, take_stepped::<W, T, _>, build_stepped)
    }

    /// Names a function that [`tween_value`](crate::tween_value) hands values to. It shares its names with properties.
    #[track_caller]
    pub fn value_callback<T, F>(self, name: &'static str, show: F) -> Self
    where
        T: Lerp + Data + Serialize + DeserializeOwned,
        F: FnMut(&mut W, T) + Data,
    {
        require_no_captures::<F>();
        self.track(name, Sink(show), |_| (), |sink, ()| sink, take_blended::<W, T, _>, build_blended)
    }

    #[track_caller]
    fn track<T, K, P>(
        mut self,
        name: &'static str,
        example: P,
        key_of: fn(P) -> K,
        with_key: fn(P, K) -> P,
        take: fn(&dyn Any) -> Taken<T, P>,
        build: fn(SavedTrack<T, P>) -> Built<W>,
    ) -> Self
    where
        T: Data + Serialize + DeserializeOwned,
        K: Data + Serialize + DeserializeOwned,
        P: Target<W, T>,
    {
        require_new(name, self.tracks.iter().map(|entry| entry.name));
        let twin = example.clone();
        self.tracks.push(Entry {
            name,
            family: example.property().map(|property| property.identity().family),
            print: example.print(),
            save: Box::new(move |track, curves| {
                Some(
                    take(track)
                        .filter(|taken| !taken.key.views_differ(&twin))?
                        .map_key(|target| Datum(key_of(target)))
                        .name_curves(curves, name)
                        .map(|saved| Box::new(saved) as Erased),
                )
            }),
            load: Box::new(move |reader, curves| {
                let saved: SavedTrack<T, Datum<K>> = erased_serde::deserialize(reader)?;
                Ok(saved.map_key(|key| with_key(example.clone(), key.0)).find_curves(curves).and_then(build))
            }),
        });
        self
    }

    /// Names a function that is used as a callback.
    #[track_caller]
    pub fn callback<F: Callback<W>>(self, name: &'static str, callback: F) -> Self {
        require_no_captures::<F>();
        self.call(name, |_: &Plain<F>| (), move |()| Plain(callback.clone()))
    }

    /// Names a function that is used with data, as in [`call_with`](crate::call_with).
    #[track_caller]
    pub fn callback_with<D, F>(self, name: &'static str, callback: F) -> Self
    where
        D: Data + Serialize + DeserializeOwned,
        F: CallbackWith<W, D>,
    {
        require_no_captures::<F>();
        self.call(name, |call: &WithData<D, F>| call.0.clone(), move |data| WithData(data, callback.clone()))
    }

    #[track_caller]
    fn call<C: Call<W>, D: Data + Serialize + DeserializeOwned>(
        mut self,
        name: &'static str,
        data_of: fn(&C) -> D,
        build: impl Fn(D) -> C + Send + Sync + 'static,
    ) -> Self {
        require_new(name, self.callbacks.iter().map(|entry| entry.name));
        self.callbacks.push(Entry {
            name,
            family: None,
            print: 0,
            save: Box::new(move |call, _| Some(Ok(Box::new(Datum(data_of(call.downcast_ref()?)))))),
            load: Box::new(move |reader, _| Ok(Ok(Box::new(build(erased_serde::deserialize::<Datum<D>>(reader)?.0))))),
        });
        self
    }

    /// Names a function that is used in [`Easing::Custom`](crate::Easing::Custom).
    #[track_caller]
    pub fn curve(mut self, name: &'static str, curve: fn(f32) -> f32) -> Self {
        require_new(name, self.curves.iter().map(|entry| entry.0));
        self.curves.push((name, curve));
        self
    }

    fn save_with<T>(&self, entry: &Entry<T>, thing: &dyn Any) -> Option<Result<(&'static str, Erased), SaveError>> {
        Some((entry.save)(thing, &self.curves)?.map(|saved| (entry.name, saved)))
    }

    pub(super) fn save_track(&self, track: &dyn Track<W>) -> Result<(&'static str, Erased), SaveError> {
        let identity = track.identity();
        let entries = self.tracks.iter().filter(|entry| entry.family == identity.map(|identity| identity.family));
        let is_named = entries.clone().next().is_some();
        let mut entries = entries.clone().filter(|entry| entry.print == track.print()).chain(entries);
        entries.find_map(|entry| self.save_with(entry, track)).unwrap_or_else(|| {
            Err(SaveError::Unregistered(match identity {
                None => format!("the value callback in `{}`", track.name()),
                Some(identity) if is_named => {
                    format!("the tween on `{identity}`, which uses `ease_with` or another type than was registered")
                }
                Some(identity) => format!("the property `{identity}`"),
            }))
        })
    }

    pub(super) fn save_callback(&self, call: &dyn Call<W>) -> Result<(&'static str, Erased), SaveError> {
        let saved = self.callbacks.iter().find_map(|entry| self.save_with(entry, call));
        saved.unwrap_or_else(|| Err(SaveError::Unregistered(format!("the callback `{}`", call.name()))))
    }
}

impl<W> Debug for Registry<W> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (tracks, callbacks) =
            (self.tracks.iter().map(|entry| entry.name), self.callbacks.iter().map(|entry| entry.name));
        f.write_str("Registry ")?;
        f.debug_list().entries(tracks).entries(callbacks).entries(self.curves.iter().map(|entry| entry.0)).finish()
    }
}
