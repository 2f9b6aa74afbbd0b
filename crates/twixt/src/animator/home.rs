//! Where an animator keeps its engine: in itself, or for a host in a cell that two animators share.
//!
//! A callback has the animator as its `cx` while the game's state holds it too. Neither keeps the cell for longer than
//! one call, so both can be used in turn.

use core::ops::{Deref, DerefMut};
#[cfg(feature = "host")]
use {
    alloc::{boxed::Box, sync::Arc},
    core::sync::atomic::{AtomicU32, Ordering::Relaxed},
    std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError, TryLockResult},
};

use super::engine::Engine;

#[allow(clippy::large_enum_variant, reason = "most animators are never shared, and a box would cost them")]
pub enum Home {
    Own(Engine),
    #[cfg(feature = "host")]
    Shared(Arc<Cell>),
}

pub enum Ref<'a> {
    Own(&'a Engine),
    #[cfg(feature = "host")]
    Shared(RwLockReadGuard<'a, Engine>),
    #[cfg(feature = "host")]
    Busy(Box<Engine>),
}

pub enum Mut<'a> {
    Own(&'a mut Engine),
    #[cfg(feature = "host")]
    Shared(RwLockWriteGuard<'a, Engine>),
    #[cfg(feature = "host")]
    Busy(Box<Engine>),
}

impl Home {
    #[inline]
    pub fn get(&self) -> Ref<'_> {
        match self {
            Self::Own(engine) => Ref::Own(engine),
            #[cfg(feature = "host")]
            Self::Shared(cell) => cell.read(),
        }
    }

    #[inline]
    pub fn get_mut(&mut self) -> Mut<'_> {
        match self {
            Self::Own(engine) => Mut::Own(engine),
            #[cfg(feature = "host")]
            Self::Shared(cell) => cell.write(),
        }
    }

    #[cfg(feature = "host")]
    pub fn share(&mut self) -> Arc<Cell> {
        let cell = match self {
            Self::Own(engine) => Arc::new(Cell { engine: core::mem::take(engine).into(), refused: 0.into() }),
            Self::Shared(cell) => return cell.clone(),
        };
        *self = Self::Shared(cell.clone());
        cell
    }

    #[cfg(feature = "host")]
    pub fn is(&self, cell: &Arc<Cell>) -> bool {
        matches!(self, Self::Shared(own) if Arc::ptr_eq(own, cell))
    }
}

macro_rules! engine_in {
    ($guard:expr) => {
        match $guard {
            Self::Own(engine) => engine,
            #[cfg(feature = "host")]
            Self::Shared(engine) => engine,
            #[cfg(feature = "host")]
            Self::Busy(engine) => engine,
        }
    };
}

impl Deref for Ref<'_> {
    type Target = Engine;

    #[inline]
    fn deref(&self) -> &Engine {
        engine_in!(self)
    }
}

impl Deref for Mut<'_> {
    type Target = Engine;

    #[inline]
    fn deref(&self) -> &Engine {
        engine_in!(self)
    }
}

impl DerefMut for Mut<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Engine {
        engine_in!(self)
    }
}

/// The engine is *busy* while it runs a setter or a condition. A call that comes from inside one gets an empty engine.
#[cfg(feature = "host")]
pub struct Cell {
    engine: RwLock<Engine>,
    refused: AtomicU32,
}

#[cfg(feature = "host")]
impl Cell {
    fn read(&self) -> Ref<'_> {
        unless_busy(self.engine.try_read()).map_or_else(|| Ref::Busy(stand_in()), Ref::Shared)
    }

    fn write(&self) -> Mut<'_> {
        let refuse = || {
            self.refused.fetch_add(1, Relaxed);
            Mut::Busy(stand_in())
        };
        unless_busy(self.engine.try_write()).map_or_else(refuse, Mut::Shared)
    }

    /// How many calls have found it busy since this was last asked.
    pub fn take_refused(&self) -> u32 {
        self.refused.swap(0, Relaxed)
    }
}

/// An engine recovers from a panic by itself, so poison means nothing.
#[cfg(feature = "host")]
fn unless_busy<G>(attempt: TryLockResult<G>) -> Option<G> {
    match attempt {
        Ok(guard) => Some(guard),
        Err(TryLockError::Poisoned(error)) => Some(error.into_inner()),
        Err(TryLockError::WouldBlock) => None,
    }
}

/// Its ids are beyond any that a real engine gives.
#[cfg(feature = "host")]
#[cold]
fn stand_in() -> Box<Engine> {
    let mut engine = Box::new(Engine::new());
    engine.animations.last_id = crate::AnimId(1 << 62);
    engine
}
