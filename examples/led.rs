//! Plain values that their owner advances. Apart from the printing, this needs neither `std` nor an allocator.

use twixt::{Easing, Timer, Tween, millis};

fn main() {
    let mut blink = Timer::every(millis(600)).immediately();
    let mut glow = Tween::new(255_u8, 0, millis(400)).ease(Easing::OutQuad);
    for _ in 0..36 {
        if blink.update(millis(50)) > 0 {
            glow.restart();
        }
        let duty = glow.update(millis(50));
        println!("{duty:3} {}", "#".repeat(usize::from(duty) / 8));
    }
}
