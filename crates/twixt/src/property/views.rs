//! Accessors that show a field as something else. What is `pub` here is for the code that `prop!` expands to.

use core::marker::PhantomData;

use super::access::{Access, Converts, Errand, Site};
use super::{mix, type_print};
use crate::value::opacity::Opacity;

const fn converted<W, F, T, K, A: Copy, B: Converts<T>>(site: Site<W, F, K, A>, access: B) -> Site<W, T, K, B> {
    let Site { path, keys, handle, world, .. } = site;
    Site { path, keys, handle, view: Some((B::stored, B::views)), world, access }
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

/// Converts what `site` reads to a `T`, and back for writing.
pub const fn view<T, W, F, K, A: Copy>(site: Site<W, F, K, A>) -> Site<W, T, K, View<F, A>>
where
    View<F, A>: Converts<T>,
{
    let access = View(site.access, PhantomData);
    converted(site, access)
}

impl<T: Into<F>, F: Into<T> + 'static, A: Converts<F>> Converts<T> for View<F, A> {
    fn stored(value: T) -> T {
        A::stored(value.into()).into()
    }

    fn views() -> u64 {
        mix(A::views()) ^ type_print::<F>()
    }
}

impl<W, T: Into<F>, F: Clone + Into<T> + 'static, K: Copy, A: Access<W, F, K>> Access<W, T, K> for View<F, A> {
    fn visit(&self, world: &mut W, key: K, errand: &mut Errand, act: &mut dyn FnMut(&mut T)) {
        let touch = errand.touch;
        self.0.visit(world, key, errand, &mut |field| {
            let mut value = field.clone().into();
            act(&mut value);
            if touch.writes() {
                *field = value.into();
            }
        });
    }
}

/// A colour without its alpha.
#[derive(Clone, Copy, Debug)]
pub struct Opaque<A>(A);

/// Reads a colour as if it were opaque, and leaves its alpha alone.
pub const fn opaque<W, T: Opacity, K, A: Copy>(site: Site<W, T, K, A>) -> Site<W, T, K, Opaque<A>> {
    let access = Opaque(site.access);
    converted(site, access)
}

fn with_alpha<T: Opacity>(mut colour: T, alpha: f32) -> T {
    *Opacity::of(&mut colour) = alpha;
    colour
}

impl<T: Opacity, A> Converts<T> for Opaque<A> {
    fn stored(value: T) -> T {
        with_alpha(value, 1.0)
    }
}

impl<W, T: Opacity, K: Copy, A: Access<W, T, K>> Access<W, T, K> for Opaque<A> {
    fn visit(&self, world: &mut W, key: K, errand: &mut Errand, act: &mut dyn FnMut(&mut T)) {
        let touch = errand.touch;
        self.0.visit(world, key, errand, &mut |field| {
            let mut colour = with_alpha(*field, 1.0);
            act(&mut colour);
            if touch.writes() {
                *field = with_alpha(colour, *Opacity::of(field));
            }
        });
    }
}
