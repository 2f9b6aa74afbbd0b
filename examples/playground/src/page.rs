//! The web page around the canvas. In a desktop window these do nothing.

#[cfg(target_arch = "wasm32")]
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn read_address(buffer: &mut [u8; 64]) -> usize;
    safe fn write(what: u32, text: *const u8, length: usize);
}

#[cfg(not(target_arch = "wasm32"))]
fn read_address(_: &mut [u8; 64]) -> usize {
    0
}

#[cfg(not(target_arch = "wasm32"))]
fn write(_: u32, _: *const u8, _: usize) {}

/// What follows the `#` in the page's address.
pub fn address() -> String {
    let mut buffer = [0; 64];
    let length = read_address(&mut buffer);
    String::from_utf8_lossy(&buffer[..length]).into_owned()
}

/// Sets the address, what a screen reader says of the canvas, and the list of its controls.
pub fn show(address: &str, description: &str, controls: &str) {
    (0..).zip([address, description, controls]).for_each(|(what, text)| write(what, text.as_ptr(), text.len()));
}
