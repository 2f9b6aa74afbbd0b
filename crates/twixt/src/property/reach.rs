//! The accessor in a `Prop`.

use super::access::{Access, Conversion, Errand, Site};
use super::{Path, Words};

/// Every way that a `Prop` can be made.
pub(crate) enum Reach<W: 'static, T: 'static, K: 'static> {
    Macro(&'static Site<W, T, K, dyn Access<W, T, K>>),
    Find(Path, fn(&mut W) -> Option<&mut T>),
    FindKeyed(Path, fn(&mut W, K) -> Option<&mut T>),
    GetSet(Path, fn(&W) -> T, fn(&mut W, T)),
    GetSetKeyed(Path, fn(&W, K) -> Option<T>, fn(&mut W, K, T)),
}

impl<W, T, K> Clone for Reach<W, T, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W, T, K> Copy for Reach<W, T, K> {}

impl<W, T, K: Copy> Reach<W, T, K> {
    #[inline]
    pub const fn path(&self) -> &Path {
        match self {
            Self::Macro(site) => &site.path,
            Self::Find(path, _) | Self::FindKeyed(path, _) => path,
            Self::GetSet(path, ..) | Self::GetSetKeyed(path, ..) => path,
        }
    }

    #[inline]
    pub fn access(&self) -> &dyn Access<W, T, K> {
        if let Self::Macro(site) = self { &site.access } else { self }
    }

    /// Accessors with the same address have one path and run the same code. The converse does not hold, because the
    /// compiler may copy a constant.
    #[inline]
    pub fn address(&self) -> [u64; 3] {
        let number = |words: Words| words.hash;
        match *self {
            Self::Macro(site) => [0, Words::last(core::ptr::from_ref(site)), core::ptr::from_ref(site).addr() as u64],
            Self::Find(path, find) => [path.hash, number(Words::of(find)), 0],
            Self::FindKeyed(path, find) => [path.hash, number(Words::of(find)), 0],
            Self::GetSet(path, get, set) => [path.hash, number(Words::of(get)), number(Words::of(set))],
            Self::GetSetKeyed(path, get, set) => [path.hash, number(Words::of(get)), number(Words::of(set))],
        }
    }

    pub const fn has_setter(&self) -> bool {
        matches!(self, Self::GetSet(..) | Self::GetSetKeyed(..))
    }

    pub const fn view(&self) -> Option<Conversion<T>> {
        if let Self::Macro(site) = self { site.view } else { None }
    }

    /// A hash of the types that `as` takes the value through, if that is known.
    #[cfg(feature = "serde")]
    pub fn views(&self) -> Option<u64> {
        matches!(self, Self::Macro(_)).then(|| self.view().map_or(0, |view| view.1()))
    }
}

impl<W, T, K: Copy> Access<W, T, K> for Reach<W, T, K> {
    fn visit(&self, world: &mut W, key: K, errand: &mut Errand, act: &mut dyn FnMut(&mut T)) {
        let value = match self {
            Self::Macro(site) => return site.access.visit(world, key, errand, act),
            Self::Find(_, find) => return find(world).into_iter().for_each(act),
            Self::FindKeyed(_, find) => return find(world, key).into_iter().for_each(act),
            Self::GetSet(_, get, _) => Some(get(world)),
            Self::GetSetKeyed(_, get, _) => get(world, key),
        };
        let Some(mut value) = value else { return };
        act(&mut value);
        match self {
            _ if !errand.touch.writes() => {}
            Self::GetSet(.., set) => set(world, value),
            Self::GetSetKeyed(.., set) => set(world, key, value),
            _ => {}
        }
    }
}
