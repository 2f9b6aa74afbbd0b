//! The lengths in Bevy's UI, and what is made of them.

use core::mem::discriminant;

use super::Corner;
use super::bevy_color::Color;
use super::bevy_math::{Rot2, Vec2};
use super::bevy_ui::{
    BackgroundColor, BorderColor, BorderRadius, Outline, ScrollPosition, ShadowStyle, UiRect, UiTransform, Val, Val2,
};
use crate::Lerp;

fn amount(mut length: Val) -> f32 {
    super::number(&mut length).map_or(0.0, |number| *number)
}

/// `number` in the unit of `length`, or in pixels if that has none.
fn like(mut length: Val, number: f32) -> Val {
    match super::number(&mut length) {
        Some(own) => *own = number,
        None => return Val::Px(number),
    }
    length
}

/// One of the two, whose unit both can be said in.
fn shared_unit(a: Val, b: Val) -> Option<Val> {
    if amount(a) == 0.0 && b != Val::Auto || discriminant(&a) == discriminant(&b) {
        Some(b)
    } else {
        (amount(b) == 0.0).then_some(a)
    }
}

/// Lengths in one unit blend, and `Auto` and zero count as zero in any unit. Between two other units only the layout
/// knows the way, so the value jumps when it is half-way.
impl Lerp for Val {
    const COMPONENTS: usize = 1;

    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        match shared_unit(*from, *to) {
            Some(Self::Auto) => Self::Auto,
            Some(unit) => like(unit, Lerp::lerp(&amount(*from), &amount(*to), t)),
            None => *if t < 0.5 { from } else { to },
        }
    }

    fn component(value: &Self, _: usize) -> f64 {
        amount(*value).into()
    }

    fn set_component(value: &mut Self, _: usize, to: f64) {
        if !to.is_nan() {
            *value = like(*value, to as f32);
        }
    }

    fn difference(from: &Self, to: &Self, _: usize) -> f64 {
        shared_unit(*from, *to).map_or(f64::NAN, |_| f64::from(amount(*to)) - f64::from(amount(*from)))
    }

    /// A change in another unit does nothing.
    fn plus(value: &Self, change: &Self) -> Self {
        let unit = shared_unit(*value, *change).filter(|_| amount(*change) != 0.0);
        unit.map_or(*value, |unit| like(unit, amount(*value) + amount(*change)))
    }

    fn take_back(value: &mut Self, base: &Self, shown: &Self) {
        if value == shown {
            *value = *base;
        }
    }
}

members! {
    UiRect { left: Val, right: Val, top: Val, bottom: Val }
    Val2 { x: Val, y: Val }
    BorderRadius { top_left: Corner, top_right: Corner, bottom_right: Corner, bottom_left: Corner }
    BorderColor { top: Color, right: Color, bottom: Color, left: Color }
    BackgroundColor { 0: Color }
    Outline { width: Val, offset: Val, color: Color }
    ShadowStyle { color: Color, x_offset: Val, y_offset: Val, spread_radius: Val, blur_radius: Val }
    ScrollPosition { 0: Vec2 }
}

transform!(UiTransform { translation: Val2, scale: Vec2, rotation: Rot2 });
