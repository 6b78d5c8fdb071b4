//! A list on the stack that costs nothing to make, and takes items without a branch.

use std::mem::MaybeUninit;

/// Holds fewer than `N` items, and panics beyond that. The first `len` are initialised.
pub(crate) struct List<T, const N: usize> {
    items: [MaybeUninit<T>; N],
    len: usize,
}

impl<T: Copy, const N: usize> List<T, N> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { items: [const { MaybeUninit::uninit() }; N], len: 0 }
    }

    /// Always writes the item, and counts it only if `wanted`: a search cannot predict that.
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, item: T) {
        self.items[self.len].write(item);
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    pub fn items(&self) -> &[T] {
        // SAFETY: `len` grows only in `push_if`, past an item that it has just written.
        unsafe { self.items[..self.len].assume_init_ref() }
    }
}
