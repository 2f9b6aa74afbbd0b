//! The entities that animations hold: as owners, and wherever else a new id must reach.

use alloc::vec::Vec;
use core::any::Any;

use crate::animator::engine::Engine;
use crate::animator::owner::{Owner, owner};
use crate::animator::stores::{Flags, Membership, RingId, sorted};
use crate::property::{Held, Named};
use crate::{AnimId, Animator, Handle};

/// Ends all that an owner owns as `TargetLost`, and frees it. The owner is one that [is reported](super::OwnerKind::Reported).
pub fn disown<H: Handle>(animator: &mut Animator<H::World>, gone: H) {
    animator.engine.get_mut().disown_all(owner(gone).property());
}

/// The last owner of that type which an animation was given, or the script that awaits it. It answers in `on_end` too.
#[must_use]
pub fn owner_of<H: Handle>(animator: &Animator<H::World>, id: AnimId) -> Option<H> {
    let engine = animator.engine.get();
    let animation = engine.animations.find(id)?;
    let owners = engine.awaiter(animation).into_iter().chain([animation]).flat_map(|it| engine.animations.owners(it));
    owners.filter_map(|owner| (owner.nth_key(0)? as &dyn Any).downcast_ref().copied()).last()
}

/// Lets `map` change everything of the game's that the animator holds, and that may have an entity in it.
///
/// That is each key, each value of a `set`, a `stepped` or a `flipbook`, each callback's data and each answer that a
/// script has had. A handle gives what its [`map_ids`](Handle::map_ids) does. Closures are shown too, so that a plugin
/// can name those whose captures it cannot reach.
pub fn map_ids<W>(animator: &mut Animator<W>, mut map: impl FnMut(Held<'_>)) {
    animator.engine.get_mut().map_ids(&mut map);
}

impl Engine {
    fn disown_all(&mut self, gone: &dyn Named) {
        for id in sorted(self.groups.members(Membership::Owner(gone.print())).collect()) {
            let is_owned = |&it: &_| self.animations.owners(it).any(|owner| owner.is(gone));
            if let Some(animation) = self.animations.find(id).filter(is_owned)
                && !self.animations[animation].is(Flags::REMOVED)
            {
                self.disown(animation);
            }
        }
    }

    fn map_ids(&mut self, map: &mut dyn FnMut(Held<'_>)) {
        let callbacks = self.animations.hooks.items_mut().iter_mut().filter_map(|hook| hook.callback.as_mut());
        callbacks.for_each(|callback| callback.map_ids(map));
        let mut has_moved = false;
        for animation in self.animations.iter().collect::<Vec<_>>() {
            self.each_leg(RingId::root(animation), &mut |this, leg| {
                this.tables.edit(leg, |track| {
                    let old = track.property().map(Named::print);
                    track.map_ids(map);
                    has_moved |= track.property().map(Named::print) != old;
                });
            });
            if self.animations.extras(animation).is_some() {
                let extras = self.animations.extras_mut(animation);
                extras.story.iter_mut().for_each(|story| story.map_ids(map));
                let mut owners = core::mem::take(&mut extras.owners);
                owners.iter_mut().for_each(|owner| owner.map_ids(map));
                self.own(animation, owners);
                self.tag_of(animation).into_iter().for_each(|tag| self.set_tag(animation, tag));
            }
        }
        self.host.knows_owners = false;
        if has_moved {
            self.reseat_all();
        }
    }
}
