//! Eight floats at a time, in plain code that the compiler turns into whatever vectors it is built for.
//!
//! Nothing here is fused or reordered unasked, so results are the same to the last bit at every vector level. All
//! is inlined, closures included, so that it takes on the instruction set of the kernel that calls it.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};
use std::ops::{Add, AddAssign, Div, Mul, Sub};

/// The floats in the widest vector, which is AVX-512's.
pub(crate) const LANES: usize = 8;

/// One vector of floats. The alignment keeps it within one cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Lanes(pub [f64; LANES]);

/// Adding this to a float below 2⁵¹ leaves the nearest integer in the low bits.
pub(crate) const ROUNDER: f64 = (3u64 << 51) as f64;
/// The bits of a float below its exponent.
const MANTISSA_BITS: u32 = f64::MANTISSA_DIGITS - 1;
/// What the exponent's bits hold for 2⁰.
const EXPONENT_BIAS: f64 = 1023.0;
/// e to this power is still a normal float, with room to spare. Smaller ones would need their own code.
const LEAST_POWER: f64 = -600.0;

impl Lanes {
    pub const ZERO: Self = Self::splat(0.0);

    /// The same value in every lane.
    #[inline(always)]
    pub const fn splat(value: f64) -> Self {
        Self([value; LANES])
    }

    /// Combines two vectors lane by lane.
    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(f64, f64) -> f64) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    /// Changes each lane.
    #[inline(always)]
    pub fn map(self, change: impl Fn(f64) -> f64) -> Self {
        self.zip(
            self,
            #[inline(always)]
            |value, _| change(value),
        )
    }

    /// The larger in each lane. Unlike `f64::max`, it takes no care over NaN, and so is one instruction.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, |a, b| if a > b { a } else { b })
    }

    /// The sum of the lanes, from first to last.
    #[inline(always)]
    pub fn sum(self) -> f64 {
        self.0.iter().sum()
    }

    /// e to these powers, which are below 700, to about five digits. Below −600 the result stays at e⁻⁶⁰⁰.
    #[inline(always)]
    #[allow(clippy::redundant_closure, reason = "only the closure is sure to be inlined")]
    pub fn rough_exp(self) -> Self {
        self.max(Self::splat(LEAST_POWER)).map(
            #[inline(always)]
            |power| rough_exp(power),
        )
    }

    /// The logarithms of positive, normal floats, to about five places.
    #[inline(always)]
    #[allow(clippy::redundant_closure, reason = "only the closure is sure to be inlined")]
    pub fn rough_ln(self) -> Self {
        self.map(
            #[inline(always)]
            |value| rough_ln(value),
        )
    }
}

/// `value * factor + sum`, rounded once. WebAssembly has no such instruction, and to imitate it makes a kernel 15 times
/// slower, so there it is rounded twice.
#[inline(always)]
pub(crate) fn multiply_add(value: f64, factor: f64, sum: f64) -> f64 {
    if cfg!(target_family = "wasm") {
        value * factor + sum
    } else {
        value.mul_add(factor, sum)
    }
}

/// Splits `power` into k · ln 2 + r, with k whole and r small. Taylor's series gives eʳ, and k is added to its
/// exponent.
#[inline(always)]
fn rough_exp(power: f64) -> f64 {
    let k_in_low_bits = power * LOG2_E + ROUNDER;
    let k = k_in_low_bits - ROUNDER;
    let r = power - k * LN_2;
    let series = 1.0 + r * (1.0 + r * (0.5 + r * (1.0 / 6.0 + r * (1.0 / 24.0 + r * (1.0 / 120.0)))));
    let k_as_exponent = k_in_low_bits.to_bits() << MANTISSA_BITS;
    f64::from_bits(series.to_bits().wrapping_add(k_as_exponent))
}

/// Splits `value` into 2ᵏ · m, with m from √½ to √2. Then ln m = 2 artanh s for a small s, which a short series gives.
#[inline(always)]
fn rough_ln(value: f64) -> f64 {
    const ONE: u64 = 1f64.to_bits();
    /// Adding this to a float's bits carries into the exponent just if its mantissa is √2 or more.
    const CARRY_AT_ROOT_TWO: u64 = ONE - FRAC_1_SQRT_2.to_bits();
    let biased_k = value.to_bits().wrapping_add(CARRY_AT_ROOT_TWO) >> MANTISSA_BITS;
    let without_exponent = value.to_bits().wrapping_sub(biased_k << MANTISSA_BITS);
    let m = f64::from_bits(without_exponent.wrapping_add(ONE));
    let s = (m - 1.0) / (m + 1.0);
    // Only AVX-512 can convert 64-bit integers to floats, so this goes through the bits.
    let k = f64::from_bits(ROUNDER.to_bits() + biased_k) - (ROUNDER + EXPONENT_BIAS);
    k * LN_2 + s * (2.0 + s * s * (2.0 / 3.0 + s * s * (2.0 / 5.0)))
}

/// Implements arithmetic operators lane by lane.
macro_rules! lane_wise {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, f64::$method)
            }
        }
    )*};
}
lane_wise!(Add add, Sub sub, Mul mul, Div div);

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

#[cfg(test)]
mod tests {
    use super::Lanes;

    #[test]
    fn rough_functions_are_close() {
        for step in 0..5000 {
            let power = -0.117 * f64::from(step);
            let exp = Lanes::splat(power).rough_exp().0[0];
            assert!((exp / power.exp() - 1.0).abs() < 1e-5);

            let logarithm = power + 200.0;
            let ln = Lanes::splat(logarithm.exp()).rough_ln().0[0];
            assert!((ln - logarithm).abs() < 1e-5);
        }
    }
}
