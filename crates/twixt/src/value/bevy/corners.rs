//! Bevy 0.20's `CornerRadius`, which is a circle if one of its axes is `Auto`.

use super::Corner;
use super::bevy_ui::Val;
use crate::Lerp;

type Axes = (Val, Val);

fn axes(corner: &Corner) -> Axes {
    match *corner {
        Corner { x: radius, y: Val::Auto } | Corner { x: Val::Auto, y: radius } => (radius, radius),
        Corner { x, y } => (x, y),
    }
}

/// A corner with those axes. It is a circle if it can be, and was made from one.
fn corner((x, y): Axes, sources: &[&Corner]) -> Corner {
    let has_circle = sources.iter().any(|source| source.x == Val::Auto || source.y == Val::Auto);
    if has_circle && x == y { Corner::circular(x) } else { Corner::new(x, y) }
}

/// An axis that is `Auto` counts as the other one.
impl Lerp for Corner {
    const COMPONENTS: usize = Axes::COMPONENTS;

    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        corner(Axes::lerp(&axes(from), &axes(to), t), &[from, to])
    }

    fn component(value: &Self, index: usize) -> f64 {
        Axes::component(&axes(value), index)
    }

    fn set_component(value: &mut Self, index: usize, to: f64) {
        let mut changed = axes(value);
        Axes::set_component(&mut changed, index, to);
        *value = corner(changed, &[value]);
    }

    fn difference(from: &Self, to: &Self, index: usize) -> f64 {
        Axes::difference(&axes(from), &axes(to), index)
    }

    fn plus(value: &Self, change: &Self) -> Self {
        corner(Axes::plus(&axes(value), &axes(change)), &[value, change])
    }

    fn take_back(value: &mut Self, base: &Self, shown: &Self) {
        Val::take_back(&mut value.x, &base.x, &shown.x);
        Val::take_back(&mut value.y, &base.y, &shown.y);
    }
}
