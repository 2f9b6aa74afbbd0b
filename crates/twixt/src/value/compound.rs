//! Arrays and tuples blend each member. Their components are those of the members, in order.

use core::array;

use super::Lerp;

impl<T: Lerp, const N: usize> Lerp for [T; N] {
    const COMPONENTS: usize = N * T::COMPONENTS;

    #[inline(always)]
    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        array::from_fn(|i| T::lerp(&from[i], &to[i], t))
    }
    fn component(value: &Self, index: usize) -> f64 {
        member::<T, N>(index).map_or(0.0, |(i, index)| T::component(&value[i], index))
    }
    fn set_component(value: &mut Self, index: usize, to: f64) {
        if let Some((i, index)) = member::<T, N>(index) {
            T::set_component(&mut value[i], index, to);
        }
    }
    fn difference(from: &Self, to: &Self, index: usize) -> f64 {
        member::<T, N>(index).map_or(0.0, |(i, index)| T::difference(&from[i], &to[i], index))
    }
    fn plus(value: &Self, change: &Self) -> Self {
        array::from_fn(|i| T::plus(&value[i], &change[i]))
    }
}

/// Which member holds a component, and the component's index there.
fn member<T: Lerp, const N: usize>(index: usize) -> Option<(usize, usize)> {
    (index < N * T::COMPONENTS).then(|| (index / T::COMPONENTS, index % T::COMPONENTS))
}

macro_rules! tuples {
    ($(($($T:ident $i:tt),+))*) => {$(
        impl<$($T: Lerp),+> Lerp for ($($T,)+) {
            const COMPONENTS: usize = 0 $(+ $T::COMPONENTS)+;

            #[inline]
            fn lerp(from: &Self, to: &Self, t: f32) -> Self {
                ($($T::lerp(&from.$i, &to.$i, t),)+)
            }
            fn component(value: &Self, mut index: usize) -> f64 {
                $(if holds::<$T>(&mut index) { return $T::component(&value.$i, index); })+
                0.0
            }
            fn set_component(value: &mut Self, mut index: usize, to: f64) {
                $(if holds::<$T>(&mut index) { return $T::set_component(&mut value.$i, index, to); })+
            }
            fn difference(from: &Self, to: &Self, mut index: usize) -> f64 {
                $(if holds::<$T>(&mut index) { return $T::difference(&from.$i, &to.$i, index); })+
                0.0
            }
            fn plus(value: &Self, change: &Self) -> Self {
                ($($T::plus(&value.$i, &change.$i),)+)
            }
        }
    )*};
}

/// Whether a `T` holds the component at `index`. If not, `index` moves on to the next member.
fn holds<T: Lerp>(index: &mut usize) -> bool {
    index.checked_sub(T::COMPONENTS).map(|rest| *index = rest).is_none()
}

tuples! {
    (A 0)
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}
