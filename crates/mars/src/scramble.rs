/// Bits that look random, most of all the high ones. Stored tournaments rest on them, through their placements.
pub(crate) fn scramble(number: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = number.wrapping_mul(ODD);
    (product ^ product >> 32).wrapping_mul(ODD)
}
