//! The web page around the canvas, whose side of this is `web/page.js`. A desktop window has only a clipboard.

#[cfg(target_arch = "wasm32")]
pub use browser::*;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::*;

#[cfg(target_arch = "wasm32")]
mod browser {
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        safe fn read_address(buffer: &mut [u8; 64]) -> usize;
        safe fn write(name: *const u8, name_length: usize, text: *const u8, length: usize);
        safe fn copy_text(text: *const u8, length: usize) -> bool;
    }

    /// What follows the `#` in the page's address.
    pub fn address() -> String {
        let mut buffer = [0; 64];
        let length = read_address(&mut buffer);
        String::from_utf8_lossy(&buffer[..length]).into_owned()
    }

    /// Tells the page one thing about the canvas. `writers` in `page.js` has the names.
    pub fn tell(name: &str, text: &str) {
        write(name.as_ptr(), name.len(), text.as_ptr(), text.len());
    }

    /// Puts text on the clipboard, and says whether the browser allowed that.
    pub fn copy(text: &str) -> bool {
        copy_text(text.as_ptr(), text.len())
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod desktop {
    pub fn address() -> String {
        String::new()
    }

    pub fn tell(_name: &str, _text: &str) {}

    pub fn copy(text: &str) -> bool {
        macroquad::miniquad::window::clipboard_set(text);
        true
    }
}
