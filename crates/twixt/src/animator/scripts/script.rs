//! What a game writes a script with.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::any::Any;
use core::fmt::{self, Debug, Formatter};
use core::marker::PhantomData;
use core::panic::Location;
use core::pin::Pin;
use core::task::{Context, Poll};

use super::answer::Other;
use super::mailbox::{Mailbox, Reply};
use super::{Answer, Ask, Kind};

use crate::animator::cx::typed;
use crate::{Anim, AnimId, Cx, Data, IntoAnim, Span, Status};

/// What an async function awaits, to be a cutscene that can branch, loop and wait for the player.
/// [`Animator::run`](crate::Animator::run) starts one.
///
/// ```
/// use twixt::prelude::*;
///
/// #[derive(Default)]
/// struct Game { gate: f32, foes: u32, key_pressed: bool }
///
/// async fn waves(s: Script<Game>) {
///     s.play(prop!(Game.gate).to(1.0, secs(1.0))).await;
///     while s.call(|game, _| game.foes < 3).await {
///         s.call(|game, _| game.foes += 1).await;
///         s.wait(millis(500)).await;
///     }
///     s.until(|game| game.key_pressed).await;
/// }
///
/// let (mut game, mut anim) = (Game::default(), Animator::new());
/// anim.run(waves);
/// anim.update(&mut game, millis(1600));
/// assert_eq!((game.gate, game.foes), (1.0, 2));
/// ```
///
/// A clone or a save of the animator holds the answers that the script has had, and later runs the function again on
/// those. So a script must learn everything through `call`: not from a global, a clock or a random generator of its
/// own. It may only await these calls, and futures that are made of them, such as futures-lite's `zip` and `or`.
/// One that awaits anything else is stopped, and counted in the [`Report`](crate::Report). So is one whose replay asks
/// for other things. What a script only hands to a `call` is inside a closure, where a change cannot be seen.
pub struct Script<W: 'static>(Arc<Mailbox>, PhantomData<fn(&mut W)>);

impl<W> Script<W> {
    /// Plays an animation, and gives the status that it ended with. Dropping the future stops it.
    ///
    /// It has the script's speed and owners, and its clock unless it is given another. It is never kept.
    #[track_caller]
    pub fn play(&self, animation: impl IntoAnim<W>) -> impl Future<Output = Status> + Send {
        self.0.ask(Kind::Play, Some(Location::caller()), Ask::Play(Into::<Anim<W>>::into(animation).plan))
    }

    /// Goes on after `length`.
    #[track_caller]
    pub fn wait(&self, length: Span) -> impl Future<Output = ()> + Send {
        self.0.ask(Kind::Wait, Some(Location::caller()), Ask::Wait(length))
    }

    /// Calls back with the game's state, and gives what that returns. It is never called again by a replay.
    pub async fn call<T: Data>(&self, callback: impl FnOnce(&mut W, &mut Cx<'_, W>) -> T + Send + 'static) -> T {
        let request = Ask::Call(Box::new(|world, shell| {
            let (world, mut cx) = typed(world, shell);
            Answer::of(callback(world, &mut cx))
        }));
        self.0.ask(Kind::Call, None, request).await
    }

    /// Goes on when `condition` is true. It looks once an update, after values are written.
    pub fn until(&self, condition: impl Fn(&mut W) -> bool + Send + 'static) -> Until<'_> {
        let condition = Box::new(move |world: &mut dyn Any| world.downcast_mut().is_some_and(&condition));
        Until(self.0.ask(Kind::Until, None, Ask::Until(condition, false)))
    }

    /// Waits for an animation that something else has started, and gives the status that it ended with.
    ///
    /// For a stale id it gives [`Status::Gone`] at once. Controls on the script leave that animation alone, so a skip
    /// halts here as it does at an `until`.
    pub fn join(&self, id: AnimId) -> impl Future<Output = Status> + Send {
        self.0.ask(Kind::Join, None, Ask::Join(id))
    }
}

/// The future of [`Script::until`].
#[must_use = "nothing happens until it is awaited"]
pub struct Until<'a>(Reply<'a, ()>);

impl Until<'_> {
    /// Lets [`complete`](crate::Animator::complete) go through it, as if its condition were true.
    pub const fn skippable(mut self) -> Self {
        if let Some(Ask::Until(_, is_skippable)) = &mut self.0.ask {
            *is_skippable = true;
        }
        self
    }
}

impl Future for Until<'_> {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        Pin::new(&mut self.0).poll(context)
    }
}

impl Debug for Until<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Until").finish_non_exhaustive()
    }
}

impl<W> Clone for Script<W> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<W> Debug for Script<W> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Script").finish_non_exhaustive()
    }
}

/// An `async fn(s: Script<W>)`, or a closure such as `move |s| async move { .. }`. Any such function is one.
pub trait ScriptFn<W: 'static, F>: FnOnce(Script<W>) -> F + Data {}

impl<W: 'static, F: Future<Output = ()> + Send + 'static, S: FnOnce(Script<W>) -> F + Data> ScriptFn<W, F> for S {}

pub type Running = Pin<Box<dyn Future<Output = ()> + Send>>;

/// A script's function, without its type.
#[derive(Clone)]
pub struct Source {
    function: Arc<dyn Other>,
    begin: fn(&dyn Any, Arc<Mailbox>) -> Running,
    /// For the errors of saves.
    pub name: &'static str,
}

impl Source {
    pub fn new<W: 'static, F: Future<Output = ()> + Send + 'static, S: ScriptFn<W, F>>(function: S) -> Self {
        let begin = |function: &dyn Any, mailbox| -> Running {
            let function = function.downcast_ref::<S>().expect("it was made with this function");
            Box::pin(function.clone()(Script(mailbox, PhantomData)))
        };
        Self { function: Arc::new(function), begin, name: core::any::type_name::<S>() }
    }

    pub(super) fn begin(&self, mailbox: Arc<Mailbox>) -> Running {
        (self.begin)(&*self.function, mailbox)
    }

    #[cfg(feature = "host")]
    pub fn map_ids(&mut self, map: &mut dyn FnMut(crate::host::Held<'_>)) {
        self.function = (*self.function).mapped(map);
    }

    #[cfg(feature = "serde")]
    pub fn has_type_of(&self, other: &Self) -> bool {
        (&*self.function as &dyn Any).type_id() == (&*other.function as &dyn Any).type_id()
    }
}
