//! A list on the stack that costs nothing to make, and takes items without a branch.

use std::mem::MaybeUninit;

/// Holds fewer items than it has slots, and panics beyond that. The first `len` are initialised.
/// The slots are borrowed, so that `len` can live in a register.
pub(crate) struct List<'a, T> {
    items: &'a mut [MaybeUninit<T>],
    len: usize,
}

impl<'a, T: Copy> List<'a, T> {
    #[inline(always)]
    pub fn new(slots: &'a mut [MaybeUninit<T>]) -> Self {
        Self { items: slots, len: 0 }
    }

    /// Always writes the item, and counts it only if `wanted`: a search cannot predict that.
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, item: T) {
        self.items[self.len].write(item);
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        let last = *self.items().last()?;
        self.len -= 1;
        Some(last)
    }

    #[inline(always)]
    pub fn items(&self) -> &[T] {
        // SAFETY: `len` grows only in `push_if`, past an item that it has just written, so
        // the first `len` slots exist and are initialised.
        unsafe { self.items.get_unchecked(..self.len).assume_init_ref() }
    }
}
