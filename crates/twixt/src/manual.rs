//! The manual. Start with the [`guide`].

/// Markdown takes the first definition of a link, so those in `links` win over a page's own, which are for files.
macro_rules! pages {
    ($($name:ident)*) => {$(
        #[doc = concat!(include_str!(concat!("../manual/links/", stringify!($name), ".md")), "\n", include_str!(concat!("../manual/", stringify!($name), ".md")))]
        pub mod $name {}
    )*};
}

pages!(guide recipes widgets scripts clips inspecting rules easing bevy saving embedded porting performance);
