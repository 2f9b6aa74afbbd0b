//! An LED that brightens and dims on a timeline, beside a timer. Its size is what an `Animator` costs a board.
#![cfg_attr(target_os = "none", no_std, no_main)]

use core::hint::black_box;

use twixt::prelude::*;

#[derive(Default)]
struct Lamp {
    brightness: f32,
    beats: u32,
}

/// Runs for 2.1 seconds in steps of 10 ms, and says whether there were four beats and the LED is half way up.
fn glow(mut set_brightness: impl FnMut(f32)) -> bool {
    let (mut lamp, mut anim) = (Lamp::default(), Animator::<Lamp>::new());
    let brightness = prop!(Lamp.brightness);
    anim.play(brightness.to(1.0, millis(200)).then(brightness.to(0.0, millis(300)).ease(Easing::OutQuad)).forever());
    anim.every(millis(500), |lamp, _| lamp.beats += 1);
    for _ in 0..210 {
        // A real step comes from a hardware counter, which the compiler cannot see through either.
        anim.update(&mut lamp, millis(black_box(10)));
        set_brightness(lamp.brightness);
    }
    lamp.beats == 4 && lamp.brightness == 0.5
}

#[cfg(not(target_os = "none"))]
fn main() {
    assert!(glow(|brightness| println!("{}", "#".repeat((brightness * 64.0) as usize))));
}

#[cfg(target_os = "none")]
mod board {
    // It supplies the critical section that the heap locks with.
    use cortex_m as _;
    use cortex_m_semihosting::debug::{EXIT_FAILURE, EXIT_SUCCESS, exit};
    use embedded_alloc::LlffHeap;

    const HEAP_BYTES: usize = 4 * 1024;

    #[global_allocator]
    static HEAP: LlffHeap = LlffHeap::empty();

    fn finish(passed: bool) -> ! {
        loop {
            exit(if passed { EXIT_SUCCESS } else { EXIT_FAILURE });
        }
    }

    #[cortex_m_rt::entry]
    fn main() -> ! {
        // SAFETY: this runs once, before anything allocates.
        unsafe {
            embedded_alloc::init!(HEAP, HEAP_BYTES);
        }
        finish(super::glow(|brightness| _ = core::hint::black_box(brightness)))
    }

    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
        finish(false)
    }
}
