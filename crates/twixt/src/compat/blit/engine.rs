use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::fmt::{self, Debug, Formatter};
use core::ops::{Index, IndexMut};

use super::state::Globals;
use super::{Timer, Tween};

/// Names a [`Timer`] in an [`Engine`]: `engine[id].start()`. The default id names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TimerId(u64);

/// Names a [`Tween`] in an [`Engine`]: `engine[id].value`. The default id names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TweenId(u64);

/// Owns timers and tweens, and drives them as the SDK's main loop does. `G` is the game's state.
///
/// Indexing with an id that was removed gives a blank timer or tween, and changes to that are forgotten.
pub struct Engine<G> {
    globals: Globals,
    timers: Shelf<Timer<G>>,
    tweens: Shelf<Tween>,
    /// Scratch space for the order of a tick. `None` during one.
    order: Option<Vec<(u64, TimerId)>>,
}

#[derive(Clone, Default)]
struct Shelf<T> {
    items: BTreeMap<u64, T>,
    last_id: u64,
    blank: T,
    scrap: T,
}

impl<T: Default> Shelf<T> {
    fn add(&mut self, item: T) -> u64 {
        self.last_id += 1;
        self.items.insert(self.last_id, item);
        self.last_id
    }

    fn get_mut(&mut self, id: u64) -> &mut T {
        self.items.get_mut(&id).unwrap_or_else(|| {
            self.scrap = T::default();
            &mut self.scrap
        })
    }
}

impl<G> Default for Engine<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G> Engine<G> {
    /// An engine whose clock reads 0.
    #[must_use]
    pub fn new() -> Self {
        Self {
            globals: Globals::default(),
            timers: Shelf::default(),
            tweens: Shelf::default(),
            order: Some(Vec::new()),
        }
    }

    /// The clock, in milliseconds.
    #[must_use]
    pub const fn now(&self) -> u32 {
        self.globals.now
    }

    /// Moves the clock between ticks, for `start` and `pause` to read. It may wrap.
    pub const fn set_now(&mut self, now: u32) {
        self.globals.now = now;
    }

    /// One pass of the main loop: sets the clock, fires the timers that are due, and then updates the tweens. Inside a
    /// callback it does nothing.
    pub fn tick(&mut self, now: u32, game: &mut G) {
        /// Ends the tick even if a callback panics.
        struct Tick<'a, G>(&'a mut Engine<G>, Vec<(u64, TimerId)>);
        impl<G> Drop for Tick<'_, G> {
            fn drop(&mut self) {
                self.0.order = Some(core::mem::take(&mut self.1));
            }
        }

        let Some(order) = self.order.take() else { return };
        let Tick(engine, order) = &mut Tick(self, order);
        engine.set_now(now);
        order.clear();
        order.extend(engine.timers.items.iter().filter_map(|(&id, timer)| Some((timer.first_start?, TimerId(id)))));
        order.sort_unstable_by_key(|&(first_start, id)| (first_start, id.0));
        for &(_, id) in order.iter() {
            if let Some(callback) = engine[id].poll(now) {
                callback(id, engine, game);
            }
        }
        engine.tweens.items.values_mut().for_each(|tween| tween.poll(now));
    }

    /// Takes charge of a timer.
    pub fn add_timer(&mut self, timer: Timer<G>) -> TimerId {
        TimerId(self.timers.add(timer))
    }

    /// Takes charge of a tween.
    pub fn add_tween(&mut self, tween: Tween) -> TweenId {
        TweenId(self.tweens.add(tween))
    }

    /// What the SDK's destructor does.
    pub fn remove_timer(&mut self, id: TimerId) -> Option<Timer<G>> {
        self.timers.items.remove(&id.0)
    }

    /// What the SDK's destructor does.
    pub fn remove_tween(&mut self, id: TweenId) -> Option<Tween> {
        self.tweens.items.remove(&id.0)
    }
}

macro_rules! index {
    ($id:ty, $item:ty, $shelf:ident) => {
        impl<G> Index<$id> for Engine<G> {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                self.$shelf.items.get(&id.0).unwrap_or(&self.$shelf.blank)
            }
        }

        impl<G> IndexMut<$id> for Engine<G> {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                self.globals.loan += 1;
                let item = self.$shelf.get_mut(id.0);
                item.globals = self.globals;
                item
            }
        }
    };
}

index!(TimerId, Timer<G>, timers);
index!(TweenId, Tween, tweens);

impl<G> Clone for Engine<G> {
    fn clone(&self) -> Self {
        Self { globals: self.globals, timers: self.timers.clone(), tweens: self.tweens.clone(), ..Self::new() }
    }
}

impl<G> Debug for Engine<G> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("now", &self.now())
            .field("timers", &self.timers.items)
            .field("tweens", &self.tweens.items)
            .finish()
    }
}
