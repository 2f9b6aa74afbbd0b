//! Which table a track goes in.

use alloc::vec::Vec;

use super::glides::Glides;
use super::springs::Springs;
use super::table::{Columns, Mixed};
use super::target::Target;
use super::timing::Rhythm;
use super::track::{Aim, Bound};
use super::uniform::Uniform;
use super::{Kind, Tracks};
use crate::animator::storage::Slot;
use crate::animator::{Clock, Data};
use crate::motion::{Sample, Sorter};
use crate::property::{mix, type_print};
use crate::{Glide, Lerp, Motion, Sprung};

/// What decides a track's table, besides the track.
#[derive(Clone, Copy, Debug)]
pub struct Home {
    pub clock: Clock,
    pub rhythm: Option<Rhythm>,
    pub is_child: bool,
    /// It is retargeted, or about to be.
    pub bends: bool,
}

impl<W> Tracks<W> {
    /// Adds a track that does not move yet.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn insert<T: Data, P: Target<W, T>, M: Motion<T> + Data>(
        &mut self,
        slot: Slot,
        track: Bound<W, T, P, M>,
        home: Home,
    ) {
        let (rest, motion) = track.replace_motion(());
        let arrival = Arrival { tracks: self, slot, rest, home };
        // A property with no key has one moving track at most, so a table of its own would gain nothing.
        if const { size_of::<P::Key>() == 0 } { arrival.other(motion) } else { motion.sort(arrival) }
    }
}

struct Arrival<'a, W: 'static, T, P> {
    tracks: &'a mut Tracks<W>,
    slot: Slot,
    rest: Bound<W, T, P, ()>,
    home: Home,
}

impl<W, T: Data, P: Target<W, T>> Arrival<'_, W, T, P> {
    /// `style` tells apart the tables that `make` can give.
    #[cfg_attr(feature = "std", inline(always))]
    fn join<M, C: Columns<W, Track = Bound<W, T, P, M>>>(
        self,
        motion: M,
        kind: Kind,
        style: u64,
        make: impl FnOnce(&P) -> C,
    ) where
        M: Sample<T>,
    {
        let Self { tracks, slot, rest, home } = self;
        let property = rest.target.property().filter(|_| size_of::<P::Key>() > 0);
        let family = property.map_or(0, |property| property.identity().family);
        let traits = u64::from(home.is_child) << 1 | u64::from(home.bends);
        let mode = home.rhythm.map_or(0, Rhythm::print) << 8 | traits << 4 | kind as u64;
        let print = mix(mix(type_print::<C>() ^ family ^ home.clock.print()) ^ style).wrapping_add(mode);
        let table = tracks
            .find_table(print)
            .unwrap_or_else(|| tracks.add_table(print, family, kind, home, alloc::boxed::Box::new(make(&rest.target))));
        tracks.push::<C>(table, slot, rest.replace_motion(motion).0);
    }

    #[inline(never)]
    fn mixed<M: Sample<T> + Data>(mut self, motion: M, kind: Kind) {
        self.home.rhythm = None;
        self.home.is_child &= kind == Kind::Waiting;
        self.join(motion, kind, 0, |_| Mixed(Vec::new()));
    }

    #[inline(always)]
    fn is_measured(&self) -> bool {
        !matches!(self.rest.aim, Aim::AtSpeed(_))
    }
}

impl<W, T: Data, P: Target<W, T>> Sorter<T> for Arrival<'_, W, T, P> {
    type Output = ();

    #[cfg_attr(feature = "std", inline(always))]
    fn glide(mut self, glide: Glide<T>)
    where
        T: Lerp,
    {
        self.home.bends |= glide.pivot.is_some();
        let (Home { rhythm, is_child, bends, .. }, easing) = (self.home, glide.ease);
        let Some(curve) = easing.index() else { return self.mixed(glide, Kind::Mixed) };
        if !self.is_measured() || rhythm.is_none_or(|rhythm| bends && !matches!(rhythm, Rhythm::Short | Rhythm::Long)) {
            return self.mixed(glide, Kind::Waiting);
        }
        let style = self.rest.target.print().wrapping_add((curve as u64) << 56);
        self.join(glide, Kind::Uniform, style, |target| {
            Uniform::new(target.clone(), is_child, Glides::new(easing, bends))
        });
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn spring(mut self, sprung: Sprung<T>)
    where
        T: Lerp,
    {
        match self.home.rhythm {
            Some(Rhythm::Short) => self.home.rhythm = Some(Rhythm::Long),
            Some(Rhythm::Long | Rhythm::Lap) => {}
            _ => return self.mixed(sprung, Kind::Waiting),
        }
        let (is_child, creep) = (self.home.is_child, sprung.spring.creeps());
        let style = self.rest.target.print().wrapping_add(u64::from(creep) << 56);
        self.join(sprung, Kind::Uniform, style, |target| Uniform::new(target.clone(), is_child, Springs::new(creep)));
    }

    #[inline(always)]
    fn other<M: Sample<T> + Data>(self, motion: M) {
        self.mixed(motion, if M::ADDITIVE { Kind::Additive } else { Kind::Mixed });
    }
}
