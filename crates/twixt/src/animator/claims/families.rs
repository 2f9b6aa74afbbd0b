//! The paths seen so far, and which lie inside which.

use alloc::vec::Vec;

use crate::animator::storage::{Id, Rings, clone_fields, id_type};
use crate::property::Named;

id_type!(Index);

#[derive(Clone, Copy)]
struct Inside {
    whole: u64,
    part: u64,
    /// The rest of the part's path has a step with a key.
    is_keyed: bool,
}

#[derive(Default)]
pub struct Families {
    /// Each with whether another is a whole or a part of it. Most have none, and skip the search.
    all: Vec<(u64, bool)>,
    by_family: Rings<Index>,
    /// Each family under each start of its path, whether or not that has been seen.
    insides: Vec<Inside>,
    by_whole: Rings<Index>,
    last: Option<u64>,
    any_kin: bool,
}

clone_fields!([] Families { all, by_family, insides, by_whole, last, any_kin });

impl Families {
    #[cfg_attr(feature = "std", inline(always))]
    pub fn note(&mut self, family: u64, property: &dyn Named) {
        if self.last.replace(family) != Some(family) && self.find(family).is_none() {
            self.add(family, property);
        }
    }

    #[cold]
    fn add(&mut self, part: u64, property: &dyn Named) {
        let mut has_kin = false;
        for (whole, is_keyed) in property.wholes() {
            if let Some(index) = self.find(whole) {
                (self.all[index].1, has_kin) = (true, true);
            }
            self.by_whole.insert(Index::new(self.insides.len()), whole);
            self.insides.push(Inside { whole, part, is_keyed });
        }
        for (part, _) in self.parts(part).collect::<Vec<_>>() {
            self.find(part).into_iter().for_each(|index| (self.all[index].1, has_kin) = (true, true));
        }
        self.any_kin |= has_kin;
        self.by_family.insert(Index::new(self.all.len()), part);
        self.all.push((part, has_kin));
    }

    #[inline]
    fn find(&self, family: u64) -> Option<usize> {
        self.by_family.find(family, false).map(Id::index).find(|&index| self.all[index].0 == family)
    }

    #[inline(always)]
    pub const fn any_kin(&self) -> bool {
        self.any_kin
    }

    pub fn has_kin(&self, family: u64) -> bool {
        self.find(family).is_some_and(|index| self.all[index].1)
    }

    pub fn wholes(&self, property: &dyn Named) -> impl Iterator<Item = (u64, bool)> {
        property.wholes().filter(|whole| self.find(whole.0).is_some())
    }

    pub fn parts(&self, whole: u64) -> impl Iterator<Item = (u64, bool)> {
        let insides = self.by_whole.find(whole, false).map(|index| self.insides[index.index()]);
        insides.filter(move |inside| inside.whole == whole).map(|inside| (inside.part, inside.is_keyed))
    }
}
