//! `Lerp` for Bevy's structs, through the tuple of their fields.

/// Each field blends, and is moved, as its own type is.
macro_rules! members {
    ($($type:ident { $($field:tt: $part:ty),* })*) => {$(const _: () = {
        type Parts = ($($part,)*);

        fn parts(value: &$type) -> Parts {
            ($(value.$field,)*)
        }

        fn set_parts(value: &mut $type, parts: Parts) {
            ($(value.$field,)*) = parts;
        }

        fn with_parts(value: &$type, parts: Parts) -> $type {
            let mut whole = Clone::clone(value);
            set_parts(&mut whole, parts);
            whole
        }

        /// Each field blends as its own type does.
        impl $crate::Lerp for $type {
            const COMPONENTS: usize = Parts::COMPONENTS;
            const OFFSETS: usize = Parts::OFFSETS;

            fn lerp(from: &Self, to: &Self, t: f32) -> Self {
                with_parts(from, Parts::lerp(&parts(from), &parts(to), t))
            }

            fn component(value: &Self, index: usize) -> f64 {
                Parts::component(&parts(value), index)
            }

            fn set_component(value: &mut Self, index: usize, to: f64) {
                let mut changed = parts(value);
                Parts::set_component(&mut changed, index, to);
                set_parts(value, changed);
            }

            fn difference(from: &Self, to: &Self, index: usize) -> f64 {
                Parts::difference(&parts(from), &parts(to), index)
            }

            fn plus(value: &Self, change: &Self) -> Self {
                with_parts(value, Parts::plus(&parts(value), &parts(change)))
            }

            fn offset_between(from: &Self, to: &Self, index: usize) -> f64 {
                Parts::offset_between(&parts(from), &parts(to), index)
            }

            fn add_offsets(value: &mut Self, offset: &dyn Fn(usize) -> f64) {
                let mut changed = parts(value);
                Parts::add_offsets(&mut changed, offset);
                set_parts(value, changed);
            }

            fn take_back(value: &mut Self, base: &Self, shown: &Self) {
                let mut changed = parts(value);
                Parts::take_back(&mut changed, &parts(base), &parts(shown));
                set_parts(value, changed);
            }
        }
    };)*};
}

/// A change of scale multiplies, so all of a transform's numbers are offsets.
macro_rules! transform {
    ($type:ident { translation: $translation:ty, scale: $scale:ty, rotation: $rotation:ty }) => {
        const _: () = {
            type Parts = ($translation, $scale, $rotation);

            fn parts(transform: &$type) -> Parts {
                (transform.translation, transform.scale, transform.rotation)
            }

            fn whole((translation, scale, rotation): Parts) -> $type {
                $type { translation, rotation, scale }
            }

            /// Its offsets are those of its translation, its scale and its rotation.
            impl $crate::Lerp for $type {
                const OFFSETS: usize = $crate::value::count::<Parts>();

                fn lerp(from: &Self, to: &Self, t: f32) -> Self {
                    whole(Parts::lerp(&parts(from), &parts(to), t))
                }

                /// Adds the translation, turns further by the rotation, and multiplies by the scale.
                fn plus(value: &Self, change: &Self) -> Self {
                    Self { scale: value.scale * change.scale, ..whole(Parts::plus(&parts(value), &parts(change))) }
                }

                fn offset_between(from: &Self, to: &Self, index: usize) -> f64 {
                    $crate::value::gap(&parts(from), &parts(to), index)
                }

                fn add_offsets(value: &mut Self, offset: &dyn Fn(usize) -> f64) {
                    *value = whole($crate::value::displace(parts(value), offset));
                }

                fn take_back(value: &mut Self, base: &Self, shown: &Self) {
                    let mut found = parts(value);
                    Parts::take_back(&mut found, &parts(base), &parts(shown));
                    *value = whole(found);
                }
            }
        };
    };
}
