//! An LED that flashes and fades twice a second, with only `Tween` and `Timer`. It links with no allocator.
#![cfg_attr(target_os = "none", no_std, no_main)]

use core::hint::black_box;

use twixt::{Easing, Timer, Tween, millis};

/// Runs for two seconds in steps of 10 ms, and says whether the LED flashed four times.
fn blink(mut set_duty: impl FnMut(u8)) -> bool {
    let mut beat = Timer::every(millis(500));
    let fade = Tween::new(255_u8, 0, millis(400)).stopped();
    // These do the same, but the first links only one curve.
    #[cfg(not(feature = "any-curve"))]
    let mut fade = fade.ease_with(|t| Easing::OutQuad.apply(t));
    #[cfg(feature = "any-curve")]
    let mut fade = fade.ease(Easing::OutQuad);
    let mut flashes = 0;
    for _ in 0..200 {
        // A real step comes from a hardware counter, which the compiler cannot see through either.
        let step = millis(black_box(10));
        let mut duty = fade.update(step);
        if beat.update(step) > 0 {
            fade.restart();
            duty = fade.value();
            flashes += u32::from(duty == 255);
        }
        set_duty(duty);
    }
    flashes == 4 && fade.update(millis(200)) == 64
}

#[cfg(not(target_os = "none"))]
fn main() {
    assert!(blink(|duty| println!("{}", "#".repeat(usize::from(duty) / 4))));
}

#[cfg(target_os = "none")]
mod board {
    use cortex_m_semihosting::debug::{EXIT_FAILURE, EXIT_SUCCESS, exit};

    fn finish(passed: bool) -> ! {
        loop {
            exit(if passed { EXIT_SUCCESS } else { EXIT_FAILURE });
        }
    }

    #[cortex_m_rt::entry]
    fn main() -> ! {
        finish(super::blink(|duty| _ = core::hint::black_box(duty)))
    }

    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
        finish(false)
    }
}
