//! Sorting that is small where there is no `std`. The standard sort takes 2.5 KB of flash for each type that it sorts.

/// Items with equal keys are left in any order.
pub trait Sort<T> {
    fn order_by<K: Ord>(&mut self, key: impl Fn(&T) -> K);

    #[inline(always)]
    fn order(&mut self)
    where
        T: Ord + Copy,
    {
        self.order_by(|&item| item);
    }
}

impl<T> Sort<T> for [T] {
    #[inline(always)]
    fn order_by<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        if cfg!(feature = "std") { self.sort_unstable_by_key(key) } else { heapsort(self, &|a, b| key(a) < key(b)) }
    }
}

fn heapsort<T>(items: &mut [T], is_less: &dyn Fn(&T, &T) -> bool) {
    // The first turns build the heap, and each of the rest takes the greatest item off it.
    for turn in (0..items.len() + items.len() / 2).rev() {
        let (mut parent, end) = (turn.saturating_sub(items.len()), turn.min(items.len()));
        if turn < items.len() {
            items.swap(0, turn);
        }
        while 2 * parent + 1 < end {
            let mut child = 2 * parent + 1;
            child += usize::from(child + 1 < end && is_less(&items[child], &items[child + 1]));
            if !is_less(&items[parent], &items[child]) {
                break;
            }
            items.swap(parent, child);
            parent = child;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn heapsort_gives_the_standard_order() {
        let mut random = fastrand::Rng::with_seed(1);
        for len in 0..100 {
            let mut items: std::vec::Vec<u8> = (0..len).map(|_| random.u8(..40)).collect();
            let mut expected = items.clone();
            expected.sort_unstable();
            super::heapsort(&mut items, &|a, b| a < b);
            assert_eq!(items, expected);
        }
    }
}
