//! The arrays that are indexed without checks: core and the queues.

#[cfg(feature = "guard-pages")]
mod guarded;

#[cfg(feature = "guard-pages")]
pub(super) use self::guarded::Buffer;

#[cfg(not(feature = "guard-pages"))]
pub(super) type Buffer<T> = Vec<T>;
