//! Start-up for a Cortex-M under QEMU, and the measure of how much RAM the scene used.

use core::alloc::{GlobalAlloc, Layout};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

// It supplies the critical section that the heap locks with.
use cortex_m as _;
use cortex_m_semihosting::{debug, hprintln};
use embedded_alloc::LlffHeap;

const HEAP_BYTES: usize = 10 * 1024;
const RAM_END: usize = 0x2000_0000 + 16 * 1024;

static HEAP: LlffHeap = LlffHeap::empty();
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Watched;

#[global_allocator]
static ALLOCATOR: Watched = Watched;

// SAFETY: both methods pass straight to an allocator.
unsafe impl GlobalAlloc for Watched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let block = unsafe { HEAP.alloc(layout) };
        PEAK.store(PEAK.load(Relaxed).max(HEAP.used()), Relaxed);
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { HEAP.dealloc(block, layout) }
    }
}

/// How far the stack has ever reached into the pattern that start-up painted.
fn stack_used() -> usize {
    let mut word = cortex_m_rt::heap_start();
    // SAFETY: this reads RAM from the end of the statics up to, at most, the frames that are in use.
    while unsafe { word.read_volatile() } == cortex_m_rt::STACK_PAINT_VALUE {
        word = word.wrapping_add(1);
    }
    assert!(word > cortex_m_rt::heap_start(), "the stack overflowed");
    RAM_END - word.addr()
}

#[cortex_m_rt::entry]
fn main() -> ! {
    // SAFETY: this runs once, before anything allocates.
    unsafe {
        embedded_alloc::init!(HEAP, HEAP_BYTES);
    }
    let checksum = crate::stage::checksum();
    hprintln!("{:016x} (peak heap {} bytes, stack {})", checksum, PEAK.load(Relaxed), stack_used());
    loop {
        debug::exit(debug::EXIT_SUCCESS);
    }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    hprintln!("{}", info);
    loop {
        debug::exit(debug::EXIT_FAILURE);
    }
}
