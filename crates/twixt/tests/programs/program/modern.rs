//! The choices that the first release did not have.

use twixt::prelude::*;

use super::World;

impl World {
    pub(super) fn modern_leaf(&mut self) -> Anim<World> {
        let (prop, goal, length, easing) = (self.prop(), self.number(), self.length(), self.easing());
        let (whole, spring) = (prop!(World.points[self.below(2)]), Spring::new(self.span(), self.number() / 150.0));
        match self.below(5) {
            0 => prop.spring_to(goal, spring).velocity(self.number()).into(),
            1 => prop.spin(goal, length).ease(easing).into(),
            2 => whole.spline([self.point(), self.point()], length).closed().ease(easing).into(),
            3 => prop.shake(goal, length).steady().into(),
            _ => prop.heading_along(&kurbo::Rect::new(0.0, 0.0, goal.into(), 9.0), length).ease(easing).into(),
        }
    }
}
