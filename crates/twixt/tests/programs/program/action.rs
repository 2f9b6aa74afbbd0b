//! The calls of an action game. A third of the programs make them.

use futures_lite::future::or;
use twixt::prelude::*;

use super::extras::wander;
use super::{Noted, World, meddle};

/// Never, always, or as the world has it.
pub fn is_in_range(world: &mut World, kind: &u8) -> bool {
    *kind == 1 || *kind > 1 && (world.is_exact || world.numbers[usize::from(*kind % 5)] > 0.0)
}

/// Waits for other animations, and for a key that is never pressed.
pub async fn watch(s: Script<World>) {
    for _ in 0..3 {
        let id = s.call(|world, _| world.recent_id()).await;
        let key = async {
            s.until(|_| false).skippable().await;
            Status::Running
        };
        let ending = or(s.join(id), key).await;
        s.call(move |world, cx| world.log.push(format!("joined {ending:?} at {:?}", cx.now()))).await;
    }
}

impl World {
    pub(super) fn action_leaf(&mut self) -> Anim<World> {
        let (prop, goal, length) = (self.prop(), self.number(), self.length());
        let (whole, spring) = (prop!(World.points[self.below(2)]), Spring::new(millis(200), self.pick(&[0.0, 0.5])));
        match self.below(8) {
            0 => prop.pull(goal, spring).into(),
            1 => whole.pull(self.point(), spring).into(),
            2 | 3 => prop.from(goal, length).delay(self.length()).into(),
            4 => prop.flipbook([(goal, length), (self.number(), self.span())]).into(),
            5 => prop.keys([(length, goal, self.number(), goal), (self.span(), 0.0, goal, self.number())]).into(),
            6 => prop.to(goal, length).ease(Easing::out_power(self.number().abs() / 20.0)).into(),
            _ => all([self.leaf(), self.leaf()]).ease_all(self.easing()),
        }
    }

    pub(super) fn action_call(&mut self, anim: &mut Animator<World>, clock: Clock) {
        let (choice, prop, owner, name) = (self.below(16), self.prop(), prop!(World.spare?), self.below(2));
        let (tree, spring) = (self.tree(2).clock(clock), Spring::new(millis(200), 0.5));
        match choice {
            0 => _ = anim.play(tree.tag(name)).note_in(self),
            1 => _ = anim.play(tree.tag(name).owned_by(owner).keep()).note_in(self),
            2 | 3 => _ = anim.play(tree.queue(name)).note_in(self),
            4 => _ = anim.play(tree.queue(name).tag(self.below(2)).keep().on_end_with(8, meddle)).note_in(self),
            5..8 => {
                let (period, kind) = (self.span(), self.below(4) as u8);
                let timer = anim.timer(period).clock(clock);
                let timer = if self.below(3) > 0 { timer.when_with(kind, is_in_range) } else { timer };
                let timer = if self.below(2) == 0 { timer.up_to(period + self.span()) } else { timer };
                let timer = match self.below(6) {
                    0 => timer.times(2).queue(name),
                    1 => timer.immediately().tag(name),
                    2 => timer.seed(3).times(3).keep(),
                    _ => timer,
                };
                timer.start_with(9, meddle).note_in(self);
            }
            8 => _ = anim.script().queue(name).clock(clock).start(wander).note_in(self),
            9 => _ = anim.script().tag(name).clock(clock).start(watch).note_in(self),
            10 => (0..3).for_each(|_| _ = anim.play(prop.pull(self.number(), spring).clock(clock)).note_in(self)),
            11 => anim.follow(prop.flipbook([(1.0, millis(70)), (name as f32, millis(50))]).times(1 + name as u32)),
            12 => anim.follow(prop.spring_to(name as f32, spring).tag(name)),
            13 => _ = anim.set_shake_scale(self.speed()),
            14 => _ = anim.play(prop.spring_to(self.number(), spring).tag(name)).note_in(self),
            _ => _ = anim.stop(anim.tagged(name)) || anim.reverse(anim.tagged_on(owner, name)),
        }
        self.log.push(format!("extra call {choice}, of an action game: {anim:?}"));
    }
}
