//! How opaque the soft forms are from place to place. The window's shader has the same.

/// How far a streak fades in and out on either side of its end, in its reach. This makes it as
/// soft along as it is across.
pub const STREAK_END: f32 = 0.75;

/// Nearly a Gaussian whose deviation is a third, but nothing from 1 on. It is given the square of
/// the distance, which saves a root.
#[inline(always)]
pub fn bell(distance_squared: f32) -> f32 {
    let rest = at_least(0.0, 1.0 - distance_squared);
    rest * rest * rest
}

/// How much of a streak has set in at so many reaches `past` its end.
#[inline(always)]
pub fn onset(past: f32) -> f32 {
    let share = within_unit(0.5 + past * (0.5 / STREAK_END));
    share * share * (3.0 - 2.0 * share)
}

/// Nearly 1 - exp(-`density`), with which two coats are the same as one of their sum.
#[inline(always)]
pub fn opacity_of(density: f32) -> f32 {
    density / (1.0 + 0.5 * density)
}

/// That of a shade, at a `share` of the way from the lit spot to the farthest point of the rim.
#[inline(always)]
pub fn dusk(share: f32) -> f32 {
    within_unit(share * share * share)
}

/// Unlike `clamp` and `max`, these have no case for NaN, and so take one instruction for a whole
/// vector of pixels.
#[inline(always)]
pub fn within_unit(value: f32) -> f32 {
    if value < 1.0 { at_least(0.0, value) } else { 1.0 }
}

#[inline(always)]
pub fn at_least(least: f32, value: f32) -> f32 {
    if value > least { value } else { least }
}
