/// Names a place in your state, giving a [`Prop`](crate::Prop).
///
/// Write the state's type, then the way to the field:
///
/// | Step | Finds it with | For |
/// | --- | --- | --- |
/// | `.ball.x`, `.pair.0` | field access | structs and tuples |
/// | `.enemies[key]` | `get_mut(key)` | arrays, `Vec`, slot maps, slabs |
/// | `.doors[&name]` | `get_mut(&name)` | maps |
/// | `.boss?.hp` | `as_mut()` | `Option` |
/// | `.cards[.id == id]` | a search, which starts where it last found it | a `Vec` of things with ids |
/// | `.screen{Screen::Menu}.0`, `.screen{Screen::Play}.score` | a pattern | a field of one variant of an enum |
/// | `.color.alpha()`, `.color.opaque()` | | the alpha of a Bevy colour, and all the rest of it; it ends the path |
/// | `.heading as Degrees` | `Into`, both ways | tweening a field as another type; it can be repeated |
/// | `.x in handle` | [`Handle`](crate::Handle) | a path that starts from another property, or in an ECS; it comes last |
///
/// Keys are evaluated once, and copied. An index names a position, so give things that move an id or a generational
/// key. If a step finds nothing, the tween on it ends as [`TargetLost`](crate::Status::TargetLost). Rust reads
/// `0.1` as one number, so after a variant write `.0 .1`.
///
/// ```
/// use twixt::prelude::*;
///
/// struct Card { id: u32, lift: f32 }
/// struct Game { hand: Vec<Card>, boss: Option<(f32, f32)> }
///
/// let mut game = Game { hand: vec![Card { id: 7, lift: 0.0 }], boss: None };
/// assert_eq!(prop!(Game.hand[.id == 7].lift).get(&mut game), Some(0.0));
/// assert_eq!(prop!(Game.boss?.1).get(&mut game), None);
/// ```
#[macro_export]
macro_rules! prop {
    (self $($rest:tt)*) => {
        compile_error!("a path in `prop!` starts with a type, and not with `self`, so write the type: `Game.x` or `Self.x`")
    };
    ($root:ident . $($rest:tt)+) => {{
        const _: () = assert!(
            !stringify!($root).as_bytes()[0].is_ascii_lowercase(),
            "a path in `prop!` starts with a type, and not with a variable, so write the type: `Game.x`"
        );
        $crate::__prop!(@root [$root] . $($rest)+)
    }};
    ($($tokens:tt)+) => { $crate::__prop!(@root [] $($tokens)+) };
}

/// The parser behind `prop!`. Its state is `[root type] root _errand [place] [path text] [key names and values]`.
#[doc(hidden)]
#[macro_export]
macro_rules! __prop {
    // The root type runs up to the first step.
    (@root [$($type:tt)+] $(. $($rest:tt)*)?) => {
        $crate::__prop!(@step [$($type)+] root _errand [(*root)] [] [] $(. $($rest)*)?)
    };
    (@root [$($type:tt)+] [$($key:tt)*] $($rest:tt)*) => {
        $crate::__prop!(@step [$($type)+] root _errand [(*root)] [] [] [$($key)*] $($rest)*)
    };
    (@root [$($type:tt)+] {$($variant:tt)*} . $($rest:tt)*) => {
        $crate::__prop!(@step [$($type)+] root _errand [(*root)] [] [] {$($variant)*} . $($rest)*)
    };
    (@root [$($type:tt)+] as $($rest:tt)*) => { $crate::__prop!(@step [$($type)+] root _errand [(*root)] [] [] as $($rest)*) };
    (@root [$($type:tt)+] in $($rest:tt)*) => { $crate::__prop!(@step [$($type)+] root _errand [(*root)] [] [] in $($rest)*) };
    (@root [$($type:tt)*] $next:tt $($rest:tt)*) => { $crate::__prop!(@root [$($type)* $next] $($rest)*) };

    (@step $type:tt $root:ident $errand:ident [$($place:tt)+] [$($path:tt)*] $keys:tt . alpha() $($rest:tt)*) => {
        $crate::__prop!(@step $type $root $errand
            [(*$crate::__private::Opacity::of(&mut $($place)+))] [$($path)* ".alpha",] $keys $($rest)*)
    };
    (@step $type:tt $root:ident $errand:ident $place:tt [$($path:tt)*] $keys:tt . opaque() $($rest:tt)*) => {
        $crate::__prop!(@tail [$type $root $errand $place [$($path)* ".opaque",] $keys] [opaque] $($rest)*)
    };
    (@step $type:tt $root:ident $errand:ident [$($place:tt)+] [$($path:tt)*] $keys:tt . $field:tt $($rest:tt)*) => {
        $crate::__prop!(@step $type $root $errand [$($place)+.$field] [$($path)* ".", stringify!($field),] $keys $($rest)*)
    };
    (@step $type:tt $root:ident $errand:ident [$($place:tt)+] [$($path:tt)*] $keys:tt ? $($rest:tt)*) => {
        $crate::__prop!(@step $type $root $errand [(*$($place)+.as_mut()?)] [$($path)* "?",] $keys $($rest)*)
    };
    (@step $type:tt $root:ident $errand:ident [$($place:tt)+] [$($path:tt)*] [$($keys:tt)*]
        [$(. $field:tt)+ == $key:expr] $($rest:tt)*) => {
        $crate::__prop!(@step $type $root $errand
            [(*{
                let list = &mut $($place)+;
                let index = $errand.search(&mut |first, count| {
                    list.iter_mut().skip(first).take(count).position(|item| item$(.$field)+ == key)
                })?;
                list.iter_mut().nth(index)?
            })]
            [$($path)* "[", $(".", stringify!($field),)+ "]",] [$($keys)* key $key;] $($rest)*)
    };
    (@step $type:tt $root:ident $errand:ident [$($place:tt)+] [$($path:tt)*] [$($keys:tt)*] [& $key:expr] $($rest:tt)*) => {
        $crate::__prop!(@step $type $root $errand [(*$($place)+.get_mut(&key)?)] [$($path)* "[]",] [$($keys)* key $key;]
            $($rest)*)
    };
    (@step $type:tt $root:ident $errand:ident [$($place:tt)+] [$($path:tt)*] [$($keys:tt)*] [$key:expr] $($rest:tt)*) => {
        $crate::__prop!(@step $type $root $errand [(*$($place)+.get_mut(key)?)] [$($path)* "[]",] [$($keys)* key $key;]
            $($rest)*)
    };
    (@step $type:tt $root:ident $errand:ident [$($place:tt)+] [$($path:tt)*] $keys:tt {$($variant:tt)+} . $field:tt $($rest:tt)*) => {
        $crate::__prop!(@step $type $root $errand
            [(*match &mut $($place)+ {
                $($variant)+ { $field: field, .. } => field,
                #[allow(unreachable_patterns)]
                _ => return ::core::option::Option::None,
            })]
            [$($path)* "{", $crate::__prop!(@last $($variant)+), "}.", stringify!($field),] $keys $($rest)*)
    };
    (@step $type:tt $root:ident $errand:ident $place:tt $path:tt $keys:tt {$($variant:tt)*} $($rest:tt)*) => {
        compile_error!("a variant in `prop!` is followed by one of its fields: `.screen{Screen::Menu}.0`")
    };
    (@step $type:tt $root:ident $errand:ident $place:tt $path:tt $keys:tt $(as $($rest:tt)+)?) => {
        $crate::__prop!(@tail [$type $root $errand $place $path $keys] [] $(as $($rest)+)?)
    };
    (@step $type:tt $root:ident $errand:ident $place:tt $path:tt $keys:tt in $($rest:tt)+) => {
        $crate::__prop!(@tail [$type $root $errand $place $path $keys] [] in $($rest)+)
    };
    (@step $($state:tt)*) => {
        compile_error!("a step in `prop!` is `.field`, `[key]`, `[&key]`, `[.id == id]`, `?` or `{Enum::Variant}`; for a method, use `Prop::new`")
    };

    // What follows the path: views, and then a handle.
    (@tail [[$($type:tt)+] $root:ident $errand:ident [$($place:tt)+] [$($path:tt)*] [$($name:ident $key:expr;)*]] [$($views:tt)*]) => {
        $crate::Prop::<$($type)+, _, _>::from_macro(
            ($($key),*),
            const { &$crate::__prop!(@views $crate::__prop!(@nest [$($name)*] $crate::__private::place(
                ::core::marker::PhantomData,
                concat!($($path)*),
                |$root: &mut $($type)+, ($($name),*), $errand| ::core::option::Option::Some(&mut $($place)+)
            )), $($views)*) },
        )
    };
    (@tail [[$($type:tt)+] $root:ident $errand:ident [$($place:tt)+] [$($path:tt)*] [$($name:ident $key:expr;)*]] [$($views:tt)*]
        in $handle:expr) => {
        $crate::Prop::from_macro(
            ($handle $(, $key)*),
            const { &$crate::__prop!(@views $crate::__prop!(@nest [handle $($name)*] $crate::__private::handled(
                ::core::marker::PhantomData,
                concat!($($path)*),
                |(handle $(, $crate::__prop!(@ignore $name))*)| handle,
                |$root: &mut $($type)+, (_ $(, $name)*), $errand| ::core::option::Option::Some(&mut $($place)+),
            )), $($views)*) },
        )
    };
    (@tail $state:tt [$($views:tt)*] $next:tt $($rest:tt)*) => { $crate::__prop!(@tail $state [$($views)* $next] $($rest)*) };

    (@nest [$($one:ident)?] $access:expr) => { $access };
    (@nest $several:tt $access:expr) => { $crate::__private::nested($access) };
    (@ignore $name:ident) => { _ };
    (@last $last:tt) => { stringify!($last) };
    (@last $first:tt $($rest:tt)+) => { $crate::__prop!(@last $($rest)+) };
    (@views $access:expr,) => { $access };
    (@views $access:expr, opaque $($more:tt)*) => {
        $crate::__prop!(@views $crate::__private::opaque($access), $($more)*)
    };
    (@views $access:expr, as $view:ty $(as $more:ty)*) => {
        $crate::__prop!(@views $crate::__private::view::<$view, _, _, _, _>($access), $(as $more)*)
    };
}
