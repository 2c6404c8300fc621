//! For tests: a stand-in for `Vec` that lies between pages which fault. Neither debug assertions nor sanitizers see
//! what native code touches.

#![allow(unsafe_code)]

use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use region::{Allocation, Protection};

use crate::fast::cell::{Cell, MAX_CORE_SIZE};

/// Wide enough for an address that is a whole core astray.
const GUARD_BYTES: usize = 2 * MAX_CORE_SIZE as usize * size_of::<Cell>();

/// The items rarely fill whole pages, so they touch one guard at a time.
pub(in crate::fast) struct Buffer<T> {
    /// Initialised, and in `pages` unless there are none.
    items: NonNull<[T]>,
    pages: Option<Allocation>,
    touches_upper_guard: bool,
}

// SAFETY: a buffer owns its items, as a `Vec` does.
unsafe impl<T: Send> Send for Buffer<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for Buffer<T> {}

impl<T: Copy> Buffer<T> {
    pub fn resize(&mut self, length: usize, value: T) {
        let mut items = self.to_vec();
        items.resize(length, value);
        self.place(&items);
    }

    pub fn move_to_other_guard(&mut self) {
        self.touches_upper_guard ^= true;
        let items = self.to_vec();
        self.place(&items);
    }

    fn place(&mut self, items: &[T]) {
        let (bytes, page) = (size_of_val(items), region::page::size());
        if bytes == 0 {
            *self = Self { touches_upper_guard: self.touches_upper_guard, ..Self::default() };
            return;
        }
        let (guard, open) = (GUARD_BYTES.next_multiple_of(page), bytes.next_multiple_of(page));
        let whole = guard + open + guard;
        self.pages.take_if(|pages| pages.len() != whole);
        // Nothing may point into pages that are gone, even if mapping others panics.
        self.items = Self::default().items;
        let pages = self.pages.get_or_insert_with(|| {
            let pages = region::alloc(whole, Protection::NONE).expect("address space for the guards");
            // SAFETY: the range lies in new pages, which nothing else uses.
            unsafe { region::protect(pages.as_ptr::<u8>().add(guard), open, Protection::READ_WRITE) }
                .expect("memory for the items");
            pages
        });
        let offset = if self.touches_upper_guard { guard + open - bytes } else { guard };
        // SAFETY: `bytes` from `offset` on are open. They are aligned, being a whole number of items from a page's edge.
        unsafe {
            let first = NonNull::new_unchecked(pages.as_mut_ptr::<u8>().add(offset).cast::<T>());
            first.as_ptr().copy_from_nonoverlapping(items.as_ptr(), items.len());
            self.items = NonNull::slice_from_raw_parts(first, items.len());
        }
    }
}

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Self { items: NonNull::slice_from_raw_parts(NonNull::dangling(), 0), pages: None, touches_upper_guard: false }
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the items are initialised, and live as long as the buffer.
        unsafe { self.items.as_ref() }
    }
}

impl<T> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`.
        unsafe { self.items.as_mut() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For the byte before the items and the byte after them.
    fn faults(buffer: &Buffer<u32>) -> [bool; 2] {
        let ends = buffer.as_ptr_range();
        [ends.start.wrapping_byte_sub(1), ends.end]
            .map(|byte| region::query(byte).unwrap().protection() == Protection::NONE)
    }

    #[test]
    fn the_items_touch_each_guard_in_turn_as_they_grow() {
        let (mut buffer, mut expected) = (Buffer::default(), Vec::new());
        for length in [1, 3, 5001] {
            buffer.resize(length, length as u32);
            expected.resize(length, length as u32);
            for sides in [[true, false], [false, true]] {
                assert_eq!((faults(&buffer), &buffer[..]), (sides, &expected[..]));
                buffer.move_to_other_guard();
            }
        }
    }
}
