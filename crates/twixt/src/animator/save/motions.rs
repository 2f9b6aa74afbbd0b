//! A track as a file holds it: its key, its motion and the values that it has read.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::any::Any;

use serde::{Deserialize, Serialize};

use super::format::Aim;
use super::{LoadError, SaveError};
use crate::animator::Data;
use crate::animator::typed::{Bound, Target, Track};
#[cfg(feature = "kurbo")]
use crate::motion::Route;
use crate::{
    Additive, Easing, Flipbook, Glide, Keyframe, Keys, Lerp, Motion, Pull, Seamless, Shake, SlopedKeys, Spin, Spline,
    Sprung, Stepped,
};

pub type Curves = [(&'static str, fn(f32) -> f32)];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "T: Deserialize<'de>, K: Deserialize<'de>"))]
pub struct SavedTrack<T, K> {
    pub key: K,
    motion: AnyMotion<T>,
    /// Custom easings, by their place among the motion's. Each stands in the motion as `linear`.
    curves: Vec<(u32, String)>,
    aim: Aim,
    start: Start<T>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Start<T> {
    Unread,
    Given(T),
    Read { from: T, before: T },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", bound(deserialize = "T: Deserialize<'de>"))]
pub enum AnyMotion<T> {
    /// What an owner has.
    #[serde(alias = "shield")]
    Nothing,
    Set(T),
    Stepped(Vec<T>),
    Glide(Glide<T>),
    Spring(Sprung<T>),
    Keys(Vec<Keyframe<T>>),
    Spline(Spline<Vec<T>>),
    Shake(Shake<T>),
    Along(Vec<(f64, [f64; 2])>, Easing),
    ClosedSpline(Spline<Vec<T>>),
    SteadyShake(Shake<T>),
    Spin(Spin),
    Heading {
        points: Vec<(f64, [f64; 2])>,
        ease: Easing,
        zero: T,
        whole: f64,
    },
    Additive {
        change: T,
        ease: Easing,
        banked: f64,
    },
    Pull(Pull<T>),
    Flipbook(Flipbook<T>),
    SlopedKeys(SlopedKeys<T>),
}

impl<T> AnyMotion<T> {
    fn easings(&mut self) -> Vec<&mut Easing> {
        match self {
            Self::Glide(Glide { ease, .. })
            | Self::Spline(Spline { ease, .. })
            | Self::ClosedSpline(Spline { ease, .. })
            | Self::Spin(Spin { ease, .. })
            | Self::Along(_, ease)
            | Self::Additive { ease, .. }
            | Self::Heading { ease, .. } => {
                alloc::vec![ease]
            }
            Self::Keys(keys) => keys.iter_mut().map(|key| &mut key.ease).collect(),
            _ => Vec::new(),
        }
    }
}

/// A detached track that has been taken apart, and has yet to be given its key.
pub type Taken<T> = Option<SavedTrack<T, ()>>;

fn take<W: 'static, T: Data, M: Data>(track: &dyn Any, wrap: fn(M) -> AnyMotion<T>) -> Taken<T> {
    let Bound { target, motion, aim, from, before, .. } = track.downcast_ref::<Bound<W, T, (), M>>()?.clone();
    let start = match (from, before) {
        (Some(from), Some(before)) => Start::Read { from, before },
        (Some(from), None) => Start::Given(from),
        (None, _) => Start::Unread,
    };
    Some(SavedTrack { key: target, motion: wrap(motion), curves: Vec::new(), aim: aim.into(), start })
}

pub fn take_stepped<W: 'static, T: Data>(track: &dyn Any) -> Taken<T> {
    take::<W, T, Stepped<[T; 0]>>(track, |_| AnyMotion::Nothing)
        .or_else(|| take::<W, T, Stepped<[T; 1]>>(track, |Stepped([value])| AnyMotion::Set(value)))
        .or_else(|| take::<W, T, _>(track, |Stepped(values)| AnyMotion::Stepped(values)))
        .or_else(|| take::<W, T, _>(track, AnyMotion::Flipbook))
}

pub fn take_blended<W: 'static, T: Data>(track: &dyn Any) -> Taken<T> {
    let taken = take::<W, T, _>(track, AnyMotion::Glide)
        .or_else(|| take::<W, T, _>(track, AnyMotion::Spring))
        .or_else(|| take::<W, T, _>(track, |keys: Keys<_>| AnyMotion::Keys(keys.0.keys)))
        .or_else(|| take::<W, T, _>(track, AnyMotion::Spline))
        .or_else(|| take::<W, T, _>(track, AnyMotion::Shake))
        .or_else(|| take::<W, T, _>(track, |Seamless(spline)| AnyMotion::ClosedSpline(spline)))
        .or_else(|| take::<W, T, _>(track, |Seamless(shake)| AnyMotion::SteadyShake(shake)))
        .or_else(|| {
            take::<W, T, _>(track, |Additive { change, ease, banked, .. }| AnyMotion::Additive { change, ease, banked })
        })
        .or_else(|| take::<W, T, _>(track, AnyMotion::Spin))
        .or_else(|| take::<W, T, _>(track, AnyMotion::Pull))
        .or_else(|| take::<W, T, _>(track, AnyMotion::SlopedKeys));
    #[cfg(feature = "kurbo")]
    let taken = taken.or_else(|| {
        take::<W, T, _>(track, |crate::Heading { points, ease, zero, whole }| AnyMotion::Heading {
            points: points.0,
            ease,
            zero,
            whole,
        })
    });
    #[cfg(feature = "kurbo")]
    let taken =
        taken.or_else(|| take::<W, T, _>(track, |along: crate::Along| AnyMotion::Along(along.points.0, along.ease)));
    taken.or_else(|| take_stepped::<W, T>(track))
}

/// One function can have several addresses, so a curve is also known by what it does.
fn is_same_curve(a: fn(f32) -> f32, b: fn(f32) -> f32) -> bool {
    let mut times = (0..=509_u16).map(|step| f32::from(step) / 509.0);
    core::ptr::fn_addr_eq(a, b) || times.all(|t| a(t).to_bits() == b(t).to_bits())
}

impl<T> SavedTrack<T, ()> {
    pub fn unbegun(motion: AnyMotion<T>, from: Option<T>, aim: crate::animator::typed::Aim) -> Self {
        Self { key: (), motion, curves: Vec::new(), aim: aim.into(), start: from.map_or(Start::Unread, Start::Given) }
    }
}

impl<T, K> SavedTrack<T, K> {
    pub fn map_key<L>(self, convert: impl FnOnce(K) -> L) -> SavedTrack<T, L> {
        SavedTrack {
            key: convert(self.key),
            motion: self.motion,
            curves: self.curves,
            aim: self.aim,
            start: self.start,
        }
    }

    /// Swaps custom easings for their names. `owner` is the track's own name.
    pub fn name_curves(mut self, known: &Curves, owner: &str) -> Result<Self, SaveError> {
        for (place, easing) in (0..).zip(self.motion.easings()) {
            let Easing::Custom(curve) = *easing else { continue };
            let found = known.iter().find(|known| is_same_curve(known.1, curve));
            let (name, _) = found.ok_or_else(|| SaveError::Unregistered(format!("a custom easing on `{owner}`")))?;
            self.curves.push((place, name.to_string()));
            *easing = Easing::Linear;
        }
        Ok(self)
    }

    pub fn find_curves(mut self, known: &Curves) -> Result<Self, LoadError> {
        let mut easings = self.motion.easings();
        for (place, name) in &self.curves {
            let found = known.iter().find(|known| known.0 == name);
            let (_, curve) = found.ok_or_else(|| LoadError::Unregistered(format!("the curve `{name:.80}`")))?;
            let easing = easings.get_mut(*place as usize).ok_or_else(|| invalid("a curve belongs to no easing"))?;
            **easing = Easing::Custom(*curve);
        }
        Ok(self)
    }
}

pub fn invalid(why: &str) -> LoadError {
    LoadError::Invalid(why.into())
}

pub type Built = Result<Box<dyn Track>, LoadError>;

fn build<W: 'static, T: Data, P: Target<W, T>>(
    target: P,
    aim: Aim,
    start: Start<T>,
    motion: impl Motion<T> + Data,
) -> Built {
    let mut track = Bound::<W, T, P, _>::new(target, None, motion, aim.into());
    match start {
        Start::Unread => {}
        Start::Given(from) => track.from = Some(from),
        Start::Read { from, before } => (track.from, track.before) = (Some(from), Some(before)),
    }
    Ok(Box::new(track))
}

pub fn build_stepped<W: 'static, T: Data, P: Target<W, T>>(saved: SavedTrack<T, P>) -> Built {
    let SavedTrack { key, motion, aim, start, .. } = saved;
    match motion {
        AnyMotion::Nothing => build::<W, T, P>(key, aim, start, Stepped::<[T; 0]>([])),
        AnyMotion::Set(value) => build::<W, T, P>(key, aim, start, Stepped([value])),
        AnyMotion::Stepped(values) => build::<W, T, P>(key, aim, start, Stepped(values)),
        AnyMotion::Flipbook(book) => build::<W, T, P>(key, aim, start, book),
        _ => Err(invalid("a property that was registered with `stepped_prop` has a motion that blends")),
    }
}

pub fn build_blended<W: 'static, T: Lerp + Data, P: Target<W, T>>(saved: SavedTrack<T, P>) -> Built {
    let SavedTrack { key, motion, aim, start, curves } = saved;
    match motion {
        AnyMotion::Glide(glide) => build::<W, T, P>(key, aim, start, glide),
        AnyMotion::Spring(spring) => build::<W, T, P>(key, aim, start, spring),
        AnyMotion::Keys(keys) => build::<W, T, P>(key, aim, start, Keys::new(keys)),
        AnyMotion::Spline(spline) => build::<W, T, P>(key, aim, start, spline),
        AnyMotion::Shake(shake) => build::<W, T, P>(key, aim, start, shake),
        AnyMotion::ClosedSpline(spline) => build::<W, T, P>(key, aim, start, Seamless(spline)),
        AnyMotion::SteadyShake(shake) => build::<W, T, P>(key, aim, start, Seamless(shake)),
        AnyMotion::Additive { change, ease, banked } => {
            build::<W, T, P>(key, aim, start, Additive { change, ease, banked, reached: banked })
        }
        AnyMotion::Flipbook(mut book) if T::IS_MEASURED => {
            book.is_same = Some(crate::value::is_same);
            build::<W, T, P>(key, aim, start, book)
        }
        AnyMotion::Pull(pull) => build::<W, T, P>(key, aim, start, pull),
        AnyMotion::SlopedKeys(keys) => build::<W, T, P>(key, aim, start, keys),
        AnyMotion::Spin(spin) => build::<W, T, P>(key, aim, start, spin),
        #[cfg(feature = "kurbo")]
        AnyMotion::Along(points, ease) => {
            build::<W, T, P>(key, aim, start, crate::Along { points: Route(points), ease })
        }
        #[cfg(feature = "kurbo")]
        AnyMotion::Heading { points, ease, zero, whole } => {
            build::<W, T, P>(key, aim, start, crate::Heading { points: Route(points), ease, zero, whole })
        }
        #[cfg(not(feature = "kurbo"))]
        AnyMotion::Along(..) | AnyMotion::Heading { .. } => {
            Err(invalid("it follows a path, which needs twixt's `kurbo` feature"))
        }
        motion => build_stepped::<W, T, P>(SavedTrack { key, motion, curves, aim, start }),
    }
}
