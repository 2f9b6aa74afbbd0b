//! Whatever parses as an easing or a span must print as text that parses back, and an easing must give finite values.
#![no_main]

use twixt::{Easing, Span};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(easing) = text.parse::<Easing>() {
        assert_eq!(easing.to_string().parse(), Ok(easing));
        for t in [0.0, f32::MIN_POSITIVE, 1e-7, 0.1, 0.25, 0.5, 0.7, 1.0 - f32::EPSILON, 1.0] {
            assert!(easing.apply(t).is_finite(), "{easing} at {t}");
        }
    }
    if let Ok(span) = text.parse::<Span>() {
        assert_eq!(span.to_string().parse(), Ok(span));
    }
});
