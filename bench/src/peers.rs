//! Penner's curves as each other crate names them, in the order of `Easing::PENNER`.

use tween::Tween;

macro_rules! curves {
    ($($tween:ident $animato:ident $lilt:ident;)*) => {
        /// Any of `tween`'s curves. A `match` is faster than the boxed trait object that its docs suggest.
        #[derive(Clone, Copy, Debug)]
        #[expect(missing_docs, reason = "they are `tween`'s names")]
        pub enum AnyTween { $($tween),* }

        impl Tween<f32> for AnyTween {
            #[inline]
            fn tween(&mut self, change: f32, done: f32) -> f32 {
                match self { $(Self::$tween => tween::$tween.tween(change, done)),* }
            }
        }

        /// `tween`'s curves.
        pub const TWEEN: [AnyTween; 31] = [$(AnyTween::$tween),*];
        /// `animato`'s curves.
        pub const ANIMATO: [animato::Easing; 31] = [$(animato::Easing::$animato),*];
        /// `lilt`'s curves.
        pub const LILT: [lilt::Easing; 31] = [$(lilt::Easing::$lilt),*];
    };
}

curves! {
    Linear Linear Linear;
    SineIn EaseInSine EaseIn;              SineOut EaseOutSine EaseOut;               SineInOut EaseInOutSine EaseInOut;
    QuadIn EaseInQuad EaseInQuad;          QuadOut EaseOutQuad EaseOutQuad;           QuadInOut EaseInOutQuad EaseInOutQuad;
    CubicIn EaseInCubic EaseInCubic;       CubicOut EaseOutCubic EaseOutCubic;        CubicInOut EaseInOutCubic EaseInOutCubic;
    QuartIn EaseInQuart EaseInQuart;       QuartOut EaseOutQuart EaseOutQuart;        QuartInOut EaseInOutQuart EaseInOutQuart;
    QuintIn EaseInQuint EaseInQuint;       QuintOut EaseOutQuint EaseOutQuint;        QuintInOut EaseInOutQuint EaseInOutQuint;
    ExpoIn EaseInExpo EaseInExpo;          ExpoOut EaseOutExpo EaseOutExpo;           ExpoInOut EaseInOutExpo EaseInOutExpo;
    CircIn EaseInCirc EaseInCirc;          CircOut EaseOutCirc EaseOutCirc;           CircInOut EaseInOutCirc EaseInOutCirc;
    BackIn EaseInBack EaseInBack;          BackOut EaseOutBack EaseOutBack;           BackInOut EaseInOutBack EaseInOutBack;
    ElasticIn EaseInElastic EaseInElastic; ElasticOut EaseOutElastic EaseOutElastic;  ElasticInOut EaseInOutElastic EaseInOutElastic;
    BounceIn EaseInBounce EaseInBounce;    BounceOut EaseOutBounce EaseOutBounce;     BounceInOut EaseInOutBounce EaseInOutBounce;
}

/// In-out-quad with no branch, which is `tween`'s best case.
pub fn branchless_quad(change: f32, done: f32) -> f32 {
    let centred = done - 0.5;
    change * (0.5 + 2.0 * centred * (1.0 - centred.abs()))
}
