//! The accessor in a `Prop`.

use super::Words;
use super::access::Access;

/// Every way that a `Prop` can be made.
pub(crate) enum Reach<W: 'static, T: 'static, K: 'static> {
    Macro(&'static dyn Access<W, T, K>),
    Find(fn(&mut W) -> Option<&mut T>),
    FindKeyed(fn(&mut W, K) -> Option<&mut T>),
    GetSet(fn(&W) -> T, fn(&mut W, T)),
    GetSetKeyed(fn(&W, K) -> Option<T>, fn(&mut W, K, T)),
}

impl<W, T, K> Clone for Reach<W, T, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W, T, K> Copy for Reach<W, T, K> {}

impl<W, T, K: Copy> Reach<W, T, K> {
    #[inline(always)]
    pub fn as_dyn(&self) -> &dyn Access<W, T, K> {
        if let Self::Macro(access) = self { *access } else { self }
    }

    /// Accessors with the same print run the same code. The converse does not hold.
    #[inline(always)]
    pub fn print(&self) -> u64 {
        match *self {
            Self::Macro(access) => return access.print(),
            Self::Find(find) => Words::of(find, u32::MAX),
            Self::FindKeyed(find) => Words::of(find, u32::MAX),
            Self::GetSet(get, set) => Words::of((get, set), u32::MAX),
            Self::GetSetKeyed(get, set) => Words::of((get, set), u32::MAX),
        }
        .hash
    }

    /// Whether a value may go through a view or a setter.
    pub fn converts(&self) -> bool {
        match self {
            Self::Macro(access) => access.views() != 0,
            Self::Find(_) | Self::FindKeyed(_) => false,
            Self::GetSet(..) | Self::GetSetKeyed(..) => true,
        }
    }

    /// [`Access::views`], if that is known.
    #[cfg(feature = "serde")]
    pub fn views(&self) -> Option<u64> {
        if let Self::Macro(access) = self { Some(access.views()) } else { None }
    }
}

impl<W, T, K: Copy> Access<W, T, K> for Reach<W, T, K> {
    #[inline]
    fn read(&self, world: &mut W, key: K) -> Option<T>
    where
        T: Clone,
    {
        match self {
            Self::Macro(access) => access.read(world, key),
            Self::Find(find) => find(world).cloned(),
            Self::FindKeyed(find) => find(world, key).cloned(),
            Self::GetSet(get, _) => Some(get(world)),
            Self::GetSetKeyed(get, _) => get(world, key),
        }
    }

    #[inline]
    fn write(&self, world: &mut W, key: K, value: T) -> bool {
        match self {
            Self::Macro(access) => return access.write(world, key, value),
            Self::Find(find) => find(world).map(|place| *place = value),
            Self::FindKeyed(find) => find(world, key).map(|place| *place = value),
            Self::GetSet(_, set) => {
                set(world, value);
                return true;
            }
            Self::GetSetKeyed(get, set) => get(world, key).map(|_| set(world, key, value)),
        }
        .is_some()
    }

    fn visit(&self, world: &mut W, key: K, changes: bool, visit: &mut dyn FnMut(&mut T)) {
        let value = match self {
            Self::Macro(access) => return access.visit(world, key, changes, visit),
            Self::Find(_) | Self::FindKeyed(_) => return self.place(world, key).into_iter().for_each(visit),
            Self::GetSet(get, _) => Some(get(world)),
            Self::GetSetKeyed(get, _) => get(world, key),
        };
        if let Some(mut value) = value {
            visit(&mut value);
            _ = changes && self.write(world, key, value);
        }
    }

    #[inline(always)]
    fn place<'w>(&self, world: &'w mut W, key: K) -> Option<&'w mut T> {
        if let Self::Macro(access) = self {
            return access.place(world, key);
        }
        match self {
            Self::Find(find) => find(world),
            Self::FindKeyed(find) => find(world, key),
            _ => None,
        }
    }
}
