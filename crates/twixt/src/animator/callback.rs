//! Callbacks, and the moments that they wait for.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::marker::PhantomData;

use super::Cx;
use super::cx::typed;
use super::engine::Shell;
use super::stores::{Hook, clone_boxed, clone_fields, copy_into};
use crate::time::Playback;

/// A function that the animator calls with the game's state and a [`Cx`]: `|game, cx| ...`.
///
/// Any such closure is one. It is `Clone` so that the animator can be, and takes what it needs with `move`.
pub trait Callback<W: 'static>: FnMut(&mut W, &mut Cx<'_, W>) + Clone + Send + Sync + 'static {}

impl<W: 'static, F: FnMut(&mut W, &mut Cx<'_, W>) + Clone + Send + Sync + 'static> Callback<W> for F {}

/// What [`after`](crate::Animator::after) takes: a [`Callback`], or a closure that gives away what it has captured.
pub trait CallbackOnce<W: 'static>: FnOnce(&mut W, &mut Cx<'_, W>) + Data {}

impl<W: 'static, F: FnOnce(&mut W, &mut Cx<'_, W>) + Data> CallbackOnce<W> for F {}

/// A function that is also given data of its own: `fn(game, cx, data)`.
///
/// A save file cannot hold what a closure captures, but it can hold this data.
pub trait CallbackWith<W: 'static, D>: Fn(&mut W, &mut Cx<'_, W>, &mut D) + Clone + Send + Sync + 'static {}

impl<W: 'static, D, F> CallbackWith<W, D> for F where
    F: Fn(&mut W, &mut Cx<'_, W>, &mut D) + Clone + Send + Sync + 'static
{
}

/// What the animator can hold on to, and still be cloned and sent between threads. Any such type is one.
pub trait Data: Clone + Send + Sync + 'static {}

impl<T: Clone + Send + Sync + 'static> Data for T {}

/// A callback without its types.
pub trait Call: Any + Send + Sync {
    fn call(&mut self, world: &mut dyn Any, shell: &mut dyn Shell);

    #[cfg(feature = "serde")]
    fn name(&self) -> &'static str;

    /// Shows its function and its data.
    #[cfg(feature = "host")]
    fn map_ids(&mut self, _map: &mut dyn FnMut(crate::host::Held<'_>)) {}

    fn copy(&self, into: Option<&mut dyn Any>) -> Option<Box<dyn Call>>;
}

clone_boxed!(Call);

pub struct Plain<W, F>(pub F, PhantomData<fn(&mut W)>);

impl<W, F> Plain<W, F> {
    pub const fn new(callback: F) -> Self {
        Self(callback, PhantomData)
    }
}

impl<W, F: Clone> Clone for Plain<W, F> {
    fn clone(&self) -> Self {
        Self::new(self.0.clone())
    }
}

impl<W: 'static, F: Callback<W>> Call for Plain<W, F> {
    fn call(&mut self, world: &mut dyn Any, shell: &mut dyn Shell) {
        let (world, mut cx) = typed(world, shell);
        self.0(world, &mut cx);
    }

    #[cfg(feature = "host")]
    fn map_ids(&mut self, map: &mut dyn FnMut(crate::host::Held<'_>)) {
        map(crate::host::Held::new(&mut self.0));
    }

    #[cfg(feature = "serde")]
    fn name(&self) -> &'static str {
        core::any::type_name::<F>()
    }

    fn copy(&self, into: Option<&mut dyn Any>) -> Option<Box<dyn Call>> {
        Some(copy_into(self, into)?)
    }
}

/// It calls a clone, so that its timer can be restarted.
pub struct Once<W, F>(pub Plain<W, F>);

impl<W, F: Clone> Clone for Once<W, F> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<W: 'static, F: CallbackOnce<W>> Call for Once<W, F> {
    fn call(&mut self, world: &mut dyn Any, shell: &mut dyn Shell) {
        let (world, mut cx) = typed(world, shell);
        self.0.0.clone()(world, &mut cx);
    }

    #[cfg(feature = "host")]
    fn map_ids(&mut self, map: &mut dyn FnMut(crate::host::Held<'_>)) {
        map(crate::host::Held::new(&mut self.0.0));
    }

    #[cfg(feature = "serde")]
    fn name(&self) -> &'static str {
        core::any::type_name::<F>()
    }

    fn copy(&self, into: Option<&mut dyn Any>) -> Option<Box<dyn Call>> {
        Some(copy_into(self, into)?)
    }
}

pub struct WithData<W, D, F>(pub D, Plain<W, F>);

impl<W, D, F> WithData<W, D, F> {
    pub const fn new(data: D, callback: F) -> Self {
        Self(data, Plain::new(callback))
    }
}

impl<W, D: Clone, F: Clone> Clone for WithData<W, D, F> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), self.1.clone())
    }
}

impl<W: 'static, D: Data, F: CallbackWith<W, D>> Call for WithData<W, D, F> {
    fn call(&mut self, world: &mut dyn Any, shell: &mut dyn Shell) {
        let (world, mut cx) = typed(world, shell);
        self.1.0(world, &mut cx, &mut self.0);
    }

    #[cfg(feature = "serde")]
    fn name(&self) -> &'static str {
        core::any::type_name::<F>()
    }

    #[cfg(feature = "host")]
    fn map_ids(&mut self, map: &mut dyn FnMut(crate::host::Held<'_>)) {
        map(crate::host::Held::new(&mut self.0));
        map(crate::host::Held::new(&mut self.1.0));
    }

    fn copy(&self, into: Option<&mut dyn Any>) -> Option<Box<dyn Call>> {
        Some(copy_into(self, into)?)
    }
}

/// In the order that they run when they fall on one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum When {
    Start,
    Update,
    Loop,
    Complete,
    #[default]
    End,
}

/// The hooks of something that has yet to be played. It holds the first without allocating.
#[derive(Default)]
pub struct Hooks {
    first: Option<Hook>,
    rest: Vec<Hook>,
}

clone_fields!([] Hooks { first, rest });

impl Hooks {
    pub fn add(&mut self, when: When, callback: Box<dyn Call>) {
        self.push(Hook { callback: Some(callback), when, ..Hook::default() });
    }

    pub fn push(&mut self, hook: Hook) {
        match self.first {
            None => self.first = Some(hook),
            Some(_) => self.rest.push(hook),
        }
    }

    /// From the last on.
    #[inline]
    pub fn pop(&mut self) -> Option<Hook> {
        self.rest.pop().or_else(|| self.first.take())
    }

    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Hook> {
        self.first.iter_mut().chain(&mut self.rest)
    }

    /// Something with no passes takes no time, and only has its ending.
    #[inline]
    pub fn drop_unreached(&mut self, playback: &mut Playback) {
        if playback.passes == 0 {
            *playback = Playback { delay: playback.delay, ..Playback::once(0) };
            let Self { first, rest } = core::mem::take(self);
            first.into_iter().chain(rest).filter(|hook| hook.when >= When::Complete).for_each(|hook| self.push(hook));
        }
    }
}
