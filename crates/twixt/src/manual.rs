//! Makes the Rust in the README and the manual a test. The page on Bevy is tested by `bevy_twixt`.

macro_rules! pages {
    ($($name:ident)*) => {$(
        #[doc = include_str!(concat!("../../../docs/", stringify!($name), ".md"))]
        mod $name {}
    )*};
}

pages!(architecture clips easing embedded guide inspecting porting recipes rules saving scripts widgets);

#[doc = include_str!("../../../README.md")]
mod readme {}
