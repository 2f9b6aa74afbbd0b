//! A value's *numbers*: its components, and then its offsets. Motions go through these, and so work on any type.

use core::ops::Range;

use super::Lerp;

pub const fn count<T: Lerp>() -> usize {
    T::COMPONENTS + T::OFFSETS
}

/// Stops the build where a motion that needs numbers is used on a type with none.
pub const fn require_numbers<T: Lerp>() {
    const { assert!(count::<T>() > 0, "this motion needs a value made of numbers: see `Lerp::COMPONENTS`") }
}

/// Those that a distance is measured in. A position beside a rotation is measured alone.
pub const fn measured<T: Lerp>() -> Range<usize> {
    0..if T::COMPONENTS > 0 { T::COMPONENTS } else { T::OFFSETS }
}

/// How far one number travels from `from` to `to`.
#[inline]
pub fn gap<T: Lerp>(from: &T, to: &T, index: usize) -> f64 {
    match index.checked_sub(T::COMPONENTS) {
        None => T::difference(from, to, index),
        Some(index) => T::offset_between(from, to, index),
    }
}

/// How far `change`, as a relative tween takes it, moves each number of `from`.
pub fn change_by<'a, T: Lerp>(from: &'a T, change: &'a T) -> impl Fn(usize) -> f64 {
    let goal = (T::OFFSETS > 0).then(|| T::plus(from, change));
    move |index| match (&goal, index.checked_sub(T::COMPONENTS)) {
        (Some(goal), Some(index)) => T::offset_between(from, goal, index),
        _ if is_in_other_unit(from, change, index) => 0.0,
        _ => T::component(change, index),
    }
}

/// Whether any type has units, as a length in Bevy's UI does. Other builds are spared the code for that.
const HAS_UNITS: bool = cfg!(any(feature = "bevy019ui", feature = "bevy020ui"));

/// Whether a component of `change` is in a unit that `from` cannot be said in.
#[inline]
pub fn is_in_other_unit<T: Lerp>(from: &T, change: &T, index: usize) -> bool {
    HAS_UNITS && T::difference(from, change, index).is_nan()
}

/// `from`, for offsets of `change` to be added to. Its zeros, which are the same in any unit, take that one's.
#[inline]
pub fn in_units_of<T: Lerp>(from: &T, change: &T) -> T {
    let said = HAS_UNITS.then(|| T::lerp(from, &T::plus(from, change), 0.0));
    said.filter(|said| is_same(said, from)).unwrap_or_else(|| from.clone())
}

pub fn distance<T: Lerp>(from: &T, to: &T) -> f64 {
    size::<T>(|index| gap(from, to, index))
}

/// How long a way is, given how far each number travels.
pub fn size<T: Lerp>(gap: impl Fn(usize) -> f64) -> f64 {
    libm::sqrt(measured::<T>().map(gap).map(|d| d * d).sum())
}

fn fold_in(hash: u64, number: f64) -> u64 {
    (hash ^ number.to_bits()).rotate_left(32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// A hash of its components.
pub fn print<T: Lerp>(value: &T) -> u64 {
    (0..T::COMPONENTS).map(|index| T::component(value, index)).fold(0, fold_in)
}

/// That, and of its offsets to `goal`, as those have no zero to be measured from.
pub fn print_beside<T: Lerp>(value: &T, goal: &T) -> u64 {
    (0..T::OFFSETS).map(|index| T::offset_between(value, goal, index)).fold(print(value), fold_in)
}

/// Whether two values are known to blend alike.
pub fn is_same<T: Lerp>(a: &T, b: &T) -> bool {
    T::IS_MEASURED && (0..count::<T>()).all(|index| gap(a, b, index) == 0.0)
}

#[inline]
pub fn add_components<T: Lerp>(mut value: T, offset: impl Fn(usize) -> f64) -> T {
    for index in 0..T::COMPONENTS {
        let offset = offset(index);
        if offset != 0.0 {
            let moved = T::component(&value, index) + offset;
            T::set_component(&mut value, index, moved);
        }
    }
    value
}

/// Adds `offset(index)` to each number.
#[inline]
pub fn displace<T: Lerp>(value: T, offset: impl Fn(usize) -> f64) -> T {
    let mut value = add_components(value, &offset);
    if T::OFFSETS > 0 {
        T::add_offsets(&mut value, &|index| {
            Some(offset(T::COMPONENTS + index)).filter(|it| it.is_finite()).unwrap_or(0.0)
        });
    }
    value
}

/// Whether its components are.
#[inline(always)]
pub fn is_finite<T: Lerp>(value: &T) -> bool {
    (0..T::COMPONENTS).fold(true, |all, index| all & T::component(value, index).is_finite())
}

/// A start to take the place of one that is not finite: nothing lies between that and a goal, so it is at the goal.
#[inline]
pub fn mended<T: Lerp>(from: &T, goal: &T) -> Option<T> {
    if !(0..T::OFFSETS).all(|index| T::offset_between(from, from, index).is_finite()) {
        return Some(goal.clone());
    }
    (!is_finite(from)).then(|| {
        let mut from = from.clone();
        for index in 0..T::COMPONENTS {
            if !T::component(&from, index).is_finite() {
                let goal = T::component(goal, index);
                // The way from infinity to itself would be NaN.
                T::set_component(
                    &mut from,
                    index,
                    if goal.is_infinite() { f64::from(f32::MAX).copysign(goal) } else { goal },
                );
            }
        }
        from
    })
}

/// `Lerp::take_back` for a type that has no members.
pub fn take_back<T: Lerp>(value: &mut T, base: &T, shown: &T) {
    let found = value.clone();
    if T::OFFSETS > 0 && (0..T::OFFSETS).all(|index| T::offset_between(&found, shown, index) == 0.0) {
        *value = base.clone();
    }
    for index in 0..T::COMPONENTS {
        let [has, found, base, shown] = [&*value, &found, base, shown].map(|value| T::component(value, index));
        let wanted = if found == shown { base } else { found };
        if wanted != has && (found == shown || T::OFFSETS > 0) {
            T::set_component(value, index, wanted);
        }
    }
}
