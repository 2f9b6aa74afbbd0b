//! What an `await` gives.

use alloc::sync::Arc;
use core::any::Any;

use crate::{AnimId, Data, Status};

/// An answer whose type does not fit in an entry, or a script's function.
pub trait Other: Any + Send + Sync {
    #[cfg(feature = "host")]
    fn mapped(&self, map: &mut dyn FnMut(crate::host::Held<'_>)) -> Arc<dyn Other>;

    #[cfg(feature = "serde")]
    fn name(&self) -> &'static str;
}

impl<T: Data> Other for T {
    #[cfg(feature = "host")]
    fn mapped(&self, map: &mut dyn FnMut(crate::host::Held<'_>)) -> Arc<dyn Other> {
        let mut copy = self.clone();
        map(crate::host::Held::new(&mut copy));
        Arc::new(copy)
    }

    #[cfg(feature = "serde")]
    fn name(&self) -> &'static str {
        core::any::type_name::<T>()
    }
}

#[derive(Clone)]
pub enum Answer {
    /// The number of its type, and its bits.
    Plain(u8, u64),
    Other(Arc<dyn Other>),
}

const STATUSES: [Status; 7] = {
    use Status::*;
    [Running, Paused, Completed, Stopped, Replaced, TargetLost, Gone]
};

/// Each type with its number, and its way to bits and back. Saves hold the numbers.
macro_rules! plain_answers {
    ($($tag:literal $type:ty: $pack:expr, $unpack:expr;)* integers $($number:literal $integer:ty),*) => {
        plain_answers!($($tag $type: $pack, $unpack;)* $($number $integer: |it| it as u64, |bits| Some(bits as $integer);)*);
    };
    ($($tag:literal $type:ty: $pack:expr, $unpack:expr;)*) => {
        impl Answer {
            pub fn of<T: Data>(value: T) -> Self {
                $(if let Some(&value) = (&value as &dyn Any).downcast_ref::<$type>() {
                    let pack: fn($type) -> u64 = $pack;
                    return Self::Plain($tag, pack(value));
                })*
                Self::Other(Arc::new(value))
            }

            /// `None` if it has another type.
            pub fn get<T: Data>(&self) -> Option<T> {
                match *self {
                    $(Self::Plain($tag, bits) => {
                        let unpack: fn(u64) -> Option<$type> = $unpack;
                        (&unpack(bits)? as &dyn Any).downcast_ref().cloned()
                    })*
                    Self::Plain(..) => None,
                    Self::Other(ref other) => (&**other as &dyn Any).downcast_ref().cloned(),
                }
            }
        }
    };
}

plain_answers! {
    1 (): |()| 0, |_| Some(());
    2 bool: u64::from, |bits| Some(bits != 0);
    3 f32: |it| it.to_bits().into(), |bits| Some(f32::from_bits(bits as u32));
    4 f64: f64::to_bits, |bits| Some(f64::from_bits(bits));
    5 Status: |it| STATUSES.iter().take_while(|&&other| other != it).count() as u64, |bits| STATUSES.get(bits as usize).copied();
    6 AnimId: |it| it.0, |bits| Some(AnimId(bits));
    integers 7 u8, 8 u16, 9 u32, 10 u64, 11 usize, 12 i8, 13 i16, 14 i32, 15 i64, 16 isize
}
