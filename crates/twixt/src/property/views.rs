//! Accessors that show a field as something else. What is `pub` here is for the code that `prop!` expands to.

use core::marker::PhantomData;

use super::access::{Access, Typed};
use super::name::StepKeys;
use super::{AnyKey, Named, mix, type_print};
use crate::value::opacity::Opacity;

/// What a view leaves to the accessor inside it.
macro_rules! same_keys {
    () => {
        fn step_keys<'k>(&self, key: &'k K) -> Option<&'k dyn StepKeys> {
            self.0.step_keys(key)
        }

        fn step_keys_mut<'k>(&self, key: &'k mut K) -> Option<&'k mut dyn StepKeys> {
            self.0.step_keys_mut(key)
        }

        fn outer<'k>(&self, first: &'k dyn AnyKey) -> Option<&'k dyn Named> {
            self.0.outer(first)
        }

        fn map_ids(&self, first: &mut dyn AnyKey, map: &mut dyn FnMut(&mut u64)) {
            self.0.map_ids(first, map);
        }
    };
}

/// An `F` seen as another type.
#[derive(Debug)]
pub struct View<F, A>(A, PhantomData<fn(F) -> F>);

impl<F, A: Copy> Clone for View<F, A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F, A: Copy> Copy for View<F, A> {}

/// Converts what `inner` reads to a `T`, and back for writing.
pub const fn view<T, W, F, K, A: Copy>(inner: Typed<W, F, K, A>) -> Typed<W, T, K, View<F, A>> {
    Typed(View(inner.0, PhantomData), PhantomData)
}

impl<W, T: Into<F>, F: Clone + Into<T> + 'static, K: Copy, A: Access<W, F, K>> Access<W, T, K> for View<F, A> {
    fn read(&self, world: &mut W, key: K) -> Option<T> {
        self.0.read(world, key).map(Into::into)
    }

    #[inline(always)]
    fn write(&self, world: &mut W, key: K, value: T) -> bool {
        self.0.write(world, key, value.into())
    }

    fn rewrite(&self, world: &mut W, key: K, value: T) -> bool {
        self.0.rewrite(world, key, value.into())
    }

    fn visit(&self, world: &mut W, key: K, changes: bool, visit: &mut dyn FnMut(&mut T)) {
        self.0.visit(world, key, changes, &mut |field| {
            let mut value = field.clone().into();
            visit(&mut value);
            if changes {
                *field = value.into();
            }
        });
    }

    fn stored(&self, value: T) -> T {
        self.0.stored(value.into()).into()
    }

    fn views(&self) -> u64 {
        mix(self.0.views()) ^ type_print::<F>()
    }

    same_keys!();
}

/// A colour without its alpha.
#[derive(Clone, Copy, Debug)]
pub struct Opaque<A>(A);

/// Reads a colour as if it were opaque, and leaves its alpha alone.
pub const fn opaque<W, T: Opacity, K, A: Copy>(inner: Typed<W, T, K, A>) -> Typed<W, T, K, Opaque<A>> {
    Typed(Opaque(inner.0), PhantomData)
}

fn with_alpha<T: Opacity>(mut colour: T, alpha: f32) -> T {
    *Opacity::of(&mut colour) = alpha;
    colour
}

impl<W, T: Opacity, K: Copy, A: Access<W, T, K>> Access<W, T, K> for Opaque<A> {
    fn read(&self, world: &mut W, key: K) -> Option<T> {
        self.0.read(world, key).map(|colour| self.stored(colour))
    }

    fn write(&self, world: &mut W, key: K, value: T) -> bool {
        self.0
            .read(world, key)
            .is_some_and(|mut old| self.0.write(world, key, with_alpha(value, *Opacity::of(&mut old))))
    }

    fn rewrite(&self, world: &mut W, key: K, value: T) -> bool {
        self.0
            .read(world, key)
            .is_some_and(|mut old| self.0.rewrite(world, key, with_alpha(value, *Opacity::of(&mut old))))
    }

    fn visit(&self, world: &mut W, key: K, changes: bool, visit: &mut dyn FnMut(&mut T)) {
        if let Some(mut colour) = self.read(world, key) {
            visit(&mut colour);
            _ = changes && self.write(world, key, colour);
        }
    }

    fn stored(&self, value: T) -> T {
        with_alpha(value, 1.0)
    }

    same_keys!();
}
