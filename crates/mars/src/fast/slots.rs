//! The two ways in which a queue holds an address.

pub(super) trait Slot: Copy + Default {
    fn new(address: u32, core_size: u32) -> Self;
    fn address(self, core_size: u32) -> u32;
}

/// The address itself, for the portable duel.
#[derive(Clone, Copy, Default)]
pub(super) struct FromStart(pub u32);

impl Slot for FromStart {
    fn new(address: u32, _: u32) -> Self {
        Self(address)
    }

    fn address(self, _: u32) -> u32 {
        self.0
    }
}

/// The address less the core size, for all queues that native code may run. Adding a field to it carries exactly when
/// the sum needs wrapping. Native code may also leave 0 or 1, which lie in the margin and mean the first two cells.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub(super) struct FromEnd(i32);

impl Slot for FromEnd {
    fn new(address: u32, core_size: u32) -> Self {
        Self(address.wrapping_sub(core_size).cast_signed())
    }

    fn address(self, core_size: u32) -> u32 {
        let bits = self.0.cast_unsigned();
        bits.min(bits.wrapping_add(core_size))
    }
}
