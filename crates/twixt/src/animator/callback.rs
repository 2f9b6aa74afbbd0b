//! Callbacks, and the moments that they wait for.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use super::Cx;
use super::storage::{clone_boxed, clone_fields};

/// A function that the animator calls with the game's state and a [`Cx`]: `|game, cx| ...`.
///
/// Any such closure is one. It is `Clone` so that the animator can be, and takes what it needs with `move`.
pub trait Callback<W: 'static>: FnMut(&mut W, &mut Cx<'_, W>) + Clone + Send + Sync + 'static {}

impl<W: 'static, F: FnMut(&mut W, &mut Cx<'_, W>) + Clone + Send + Sync + 'static> Callback<W> for F {}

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

pub trait Call<W: 'static>: Any + Send + Sync {
    fn call(&mut self, world: &mut W, cx: &mut Cx<'_, W>);

    fn name(&self) -> &'static str;

    fn data(&mut self) -> Option<&mut dyn Any> {
        None
    }

    clone_boxed!(declare Call);
}

clone_boxed!(Call);

#[derive(Clone)]
pub struct Plain<F>(pub F);

impl<W: 'static, F: Callback<W>> Call<W> for Plain<F> {
    fn call(&mut self, world: &mut W, cx: &mut Cx<'_, W>) {
        self.0(world, cx);
    }

    fn name(&self) -> &'static str {
        core::any::type_name::<F>()
    }

    clone_boxed!(define Call);
}

#[derive(Clone)]
pub struct WithData<D, F>(pub D, pub F);

impl<W: 'static, D: Data, F: CallbackWith<W, D>> Call<W> for WithData<D, F> {
    fn call(&mut self, world: &mut W, cx: &mut Cx<'_, W>) {
        self.1(world, cx, &mut self.0);
    }

    fn data(&mut self) -> Option<&mut dyn Any> {
        Some(&mut self.0)
    }

    fn name(&self) -> &'static str {
        core::any::type_name::<F>()
    }

    clone_boxed!(define Call);
}

/// In the order that they run when they fall on one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Start,
    Update,
    Loop,
    Complete,
    End,
}

/// A callback on a node.
pub struct Hook<W: 'static> {
    pub when: When,
    /// `None` while it runs, and after it has panicked.
    pub callback: Option<Box<dyn Call<W>>>,
    pub count: u64,
    /// Firings that have come due and not been called yet.
    pub owed: u32,
}

clone_fields!([W] Hook<W> { when, callback, count, owed });

/// A list that holds its first hook without allocating.
pub struct Hooks<W: 'static> {
    pub first: Option<Hook<W>>,
    pub rest: Vec<Hook<W>>,
}

clone_fields!([W] Hooks<W> { first, rest });

impl<W> Hooks<W> {
    pub const fn new() -> Self {
        Self { first: None, rest: Vec::new() }
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn push(&mut self, when: When, callback: Option<Box<dyn Call<W>>>, count: u64) {
        let hook = Hook { when, callback, count, owed: 0 };
        match self.first {
            None => self.first = Some(hook),
            Some(_) => self.rest.push(hook),
        }
    }

    #[inline(always)]
    pub const fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    #[inline(always)]
    pub fn has(&self, when: When) -> bool {
        self.first.as_ref().is_some_and(|hook| hook.when == when) || self.rest.iter().any(|hook| hook.when == when)
    }

    pub fn into_iter(self) -> impl Iterator<Item = Hook<W>> {
        self.first.into_iter().chain(self.rest)
    }
}
