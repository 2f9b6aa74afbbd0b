//! Arrays and tuples blend each member. Their components are those of the members, in order, and so are their offsets.

use core::array;

use super::Lerp;

impl<T: Lerp, const N: usize> Lerp for [T; N] {
    const COMPONENTS: usize = N * T::COMPONENTS;
    const OFFSETS: usize = N * T::OFFSETS;
    const IS_MEASURED: bool = T::IS_MEASURED;

    #[inline]
    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        array::from_fn(|i| T::lerp(&from[i], &to[i], t))
    }

    fn component(value: &Self, index: usize) -> f64 {
        member::<N>(index, T::COMPONENTS).map_or(0.0, |(i, index)| T::component(&value[i], index))
    }

    fn set_component(value: &mut Self, index: usize, to: f64) {
        if let Some((i, index)) = member::<N>(index, T::COMPONENTS) {
            T::set_component(&mut value[i], index, to);
        }
    }

    fn difference(from: &Self, to: &Self, index: usize) -> f64 {
        member::<N>(index, T::COMPONENTS).map_or(0.0, |(i, index)| T::difference(&from[i], &to[i], index))
    }

    fn plus(value: &Self, change: &Self) -> Self {
        array::from_fn(|i| T::plus(&value[i], &change[i]))
    }

    fn offset_between(from: &Self, to: &Self, index: usize) -> f64 {
        member::<N>(index, T::OFFSETS).map_or(0.0, |(i, index)| T::offset_between(&from[i], &to[i], index))
    }

    fn add_offsets(value: &mut Self, offset: &dyn Fn(usize) -> f64) {
        for (i, member) in value.iter_mut().enumerate() {
            T::add_offsets(member, &|index| offset(i * T::OFFSETS + index));
        }
    }

    fn take_back(value: &mut Self, base: &Self, shown: &Self) {
        (0..N).for_each(|i| T::take_back(&mut value[i], &base[i], &shown[i]));
    }
}

/// Which of `N` members with `each` numbers holds one, and its index there.
#[inline]
fn member<const N: usize>(index: usize, each: usize) -> Option<(usize, usize)> {
    (index < N * each).then(|| (index / each, index % each))
}

macro_rules! tuples {
    ($(($($T:ident $i:tt),+))*) => {$(
        impl<$($T: Lerp),+> Lerp for ($($T,)+) {
            const COMPONENTS: usize = 0 $(+ $T::COMPONENTS)+;
            const OFFSETS: usize = 0 $(+ $T::OFFSETS)+;
            const IS_MEASURED: bool = true $(&& $T::IS_MEASURED)+;

            #[inline]
            fn lerp(from: &Self, to: &Self, t: f32) -> Self {
                ($($T::lerp(&from.$i, &to.$i, t),)+)
            }

            fn component(value: &Self, mut index: usize) -> f64 {
                $(if holds($T::COMPONENTS, &mut index) { return $T::component(&value.$i, index); })+
                0.0
            }

            fn set_component(value: &mut Self, mut index: usize, to: f64) {
                $(if holds($T::COMPONENTS, &mut index) { return $T::set_component(&mut value.$i, index, to); })+
            }

            fn difference(from: &Self, to: &Self, mut index: usize) -> f64 {
                $(if holds($T::COMPONENTS, &mut index) { return $T::difference(&from.$i, &to.$i, index); })+
                0.0
            }

            fn plus(value: &Self, change: &Self) -> Self {
                ($($T::plus(&value.$i, &change.$i),)+)
            }

            fn offset_between(from: &Self, to: &Self, mut index: usize) -> f64 {
                $(if holds($T::OFFSETS, &mut index) { return $T::offset_between(&from.$i, &to.$i, index); })+
                0.0
            }

            fn add_offsets(value: &mut Self, offset: &dyn Fn(usize) -> f64) {
                let mut end = 0;
                $(
                    end += $T::OFFSETS;
                    $T::add_offsets(&mut value.$i, &|index| offset(end - $T::OFFSETS + index));
                )+
            }

            fn take_back(value: &mut Self, base: &Self, shown: &Self) {
                $($T::take_back(&mut value.$i, &base.$i, &shown.$i);)+
            }
        }
    )*};
}

/// Whether a member with `count` numbers holds the one at `index`. If not, `index` moves on to the next member.
#[inline]
fn holds(count: usize, index: &mut usize) -> bool {
    index.checked_sub(count).map(|rest| *index = rest).is_none()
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
