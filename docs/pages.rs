//! Makes each page's Rust a test.

/// The parts of Bevy's prelude that the pages use.
pub mod prelude {
    pub use {bevy_app::prelude::*, bevy_ecs::prelude::*, bevy_math::prelude::*, bevy_transform::prelude::*};
}

macro_rules! pages {
    ($($name:ident $path:literal)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!($path)]
        mod $name {}
    )*};
}

pages! {
    readme "../README.md"
    architecture "architecture.md"
    bevy_page "bevy.md"
    easing "easing.md"
    embedded "embedded.md"
    guide "guide.md"
    performance "performance.md"
    porting "porting.md"
    recipes "recipes.md"
    rules "rules.md"
    saving "saving.md"
    scripts "scripts.md"
    clips "clips.md"
    inspecting "inspecting.md"
    widgets "widgets.md"
}
