//! Fresh memory for a large board.
//!
//! The first write to each new page stops for the kernel, and on a 1000×1000 board those stops can
//! take longer than the search. Linux can map all the pages in one call instead.

/// The bytes of a page.
pub(super) const PAGE: usize = 4096;

/// `len` words of zero. They are mapped in one call if they have `mapped_bytes`, a page or more.
#[allow(clippy::slow_vector_initialization, reason = "the pages are mapped in between, on Linux")]
pub(super) fn zeros(len: usize, mapped_bytes: usize) -> Vec<u16> {
    let mut words = Vec::with_capacity(len);
    if len * size_of::<u16>() >= mapped_bytes {
        #[cfg(all(target_os = "linux", target_arch = "x86_64", not(miri)))]
        map_pages(words.spare_capacity_mut());
    }
    words.resize(len, 0);
    words
}

#[cfg(all(target_os = "linux", target_arch = "x86_64", not(miri)))]
fn map_pages(words: &mut [std::mem::MaybeUninit<u16>]) {
    use std::ffi::{c_int, c_void};
    unsafe extern "C" {
        fn madvise(address: *mut c_void, length: usize, advice: c_int) -> c_int;
    }
    const MADV_POPULATE_WRITE: c_int = 23;

    let pages = words.as_ptr().align_offset(PAGE);
    let pages = &mut words[pages..];
    // SAFETY: the range is ours, and this advice changes no byte of it. If the kernel refuses
    // (it is older than 5.14, say), the pages are mapped one at a time as usual.
    unsafe { madvise(pages.as_mut_ptr().cast(), size_of_val(pages), MADV_POPULATE_WRITE) };
}
