//! Timelines from several animations, and the children that move nothing.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{Anim, At, IntoAnim, Plan};
use crate::Span;
use crate::animator::callback::{Callback, CallbackWith, Data, Plain, WithData};

/// Does nothing for `length`.
pub fn wait<W>(length: Span) -> Anim<W> {
    Anim::of(Plan::wait(length))
}

/// Calls back when a timeline gets here, going either way. If it repeats, it calls back in every pass.
///
/// At the start of a chain, name the state's type: `call(|game: &mut Game, cx| ..)`, `wait::<Game>(..)`.
pub fn call<W>(callback: impl Callback<W>) -> Anim<W> {
    Anim::of(Plan::call(Box::new(Plain::new(callback))))
}

/// As [`call`], with data that a save file can hold.
pub fn call_with<W, D: Data>(data: D, callback: impl CallbackWith<W, D>) -> Anim<W> {
    Anim::of(Plan::call(Box::new(WithData::new(data, callback))))
}

/// Plays animations together, until the last ends. It takes a tuple of any kinds, or an iterator of one kind.
///
/// ```
/// # use twixt::prelude::*;
/// # struct Game { x: f32, alpha: u8, lights: [f32; 8] }
/// let appear = all((prop!(Game.x).to(10.0, secs(1.0)), prop!(Game.alpha).to(255, millis(200))));
/// let dim = all((0..8).map(|i| prop!(Game.lights[i]).to(0.0, secs(1.0))));
/// ```
pub fn all<W, Kind>(animations: impl AnimList<W, Kind>) -> Anim<W> {
    animations.place_each(At::START).close()
}

/// Plays animations one after another. It takes what [`all`] does.
///
/// ```
/// # use twixt::prelude::*;
/// # struct Game { row: [f32; 3] }
/// let fades = sequence((0..3).map(|i| prop!(Game.row[i]).from_to(0.0, 1.0, millis(200)).prefill()));
/// assert_eq!(fades.length(), Some(millis(600)));
/// ```
pub fn sequence<W, Kind>(animations: impl AnimList<W, Kind>) -> Anim<W> {
    animations.place_each(At::END).close()
}

/// Where [`stagger_from`] begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// The first, as [`stagger`] does.
    #[default]
    First,
    /// The last.
    Last,
    /// The middle one or two, spreading to both ends.
    Center,
}

/// Starts each animation `each` after the one before. A negative `each` goes from the last to the first.
pub fn stagger<W>(each: Span, animations: impl IntoIterator<Item: IntoAnim<W>>) -> Anim<W> {
    stagger_from(Origin::First, each, animations)
}

/// As [`stagger`], spreading out from `origin`.
pub fn stagger_from<W>(origin: Origin, each: Span, animations: impl IntoIterator<Item: IntoAnim<W>>) -> Anim<W> {
    let animations: Vec<_> = animations.into_iter().collect();
    let last = animations.len() as i64 - 1;
    let steps = |index: i64| match origin {
        Origin::First => index,
        Origin::Last => last - index,
        Origin::Center => (2 * index - last).abs() / 2,
    };
    let first = if each < Span::ZERO { steps(0).max(steps(last)) } else { 0 };
    let place = |all: Anim<W>, (index, animation)| all.at(each * (steps(index) - first), animation);
    (0..).zip(animations).fold(Anim::new(), place).close()
}

/// What [`all`] and [`sequence`] take: a tuple of up to twelve animations, or anything that iterates over them.
///
/// `Kind` only tells the two apart, and is inferred.
#[diagnostic::on_unimplemented(
    message = "`all` and `sequence` take a tuple or an iterator of animations of `{W}`",
    note = "a tuple needs its own brackets: `all((a, b))`"
)]
pub trait AnimList<W: 'static, Kind>: sealed::List<W, Kind> {}

impl<W: 'static, Kind, L: sealed::List<W, Kind>> AnimList<W, Kind> for L {}

mod sealed {
    pub trait List<W: 'static, Kind> {
        fn place_each(self, place: super::At) -> super::Anim<W>;
    }
}

impl<W: 'static, I: IntoIterator<Item: IntoAnim<W>>> sealed::List<W, [(); 0]> for I {
    fn place_each(self, place: At) -> Anim<W> {
        self.into_iter().fold(Anim::new(), |all, animation| all.at(place, animation))
    }
}

macro_rules! tuples {
    () => {};
    ($First:ident $first:ident $($Rest:ident $rest:ident)*) => {
        impl<W: 'static, $First: IntoAnim<W>, $($Rest: IntoAnim<W>),*> sealed::List<W, ()> for ($First, $($Rest),*) {
            fn place_each(self, place: At) -> Anim<W> {
                let ($first, $($rest),*) = self;
                Anim::new().at(place, $first)$(.at(place, $rest))*
            }
        }
        tuples!($($Rest $rest)*);
    };
}

tuples!(A a B b C c D d E e F f G g H h I i J j K k L l);
