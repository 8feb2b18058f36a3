//! The choice of vector instructions, and prefetching.

use std::fmt;

use fearless_simd::Level;

/// The vector instructions that play many games at once. No choice changes a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InstructionSet {
    /// None: one game at a time, on the plain rules.
    Off,
    /// x86 SSE4.2, 16 games at once.
    Sse4,
    /// x86 AVX2, 32 games at once.
    Avx2,
    /// x86 AVX-512 as of Ice Lake and Zen 4, 64 games at once.
    Avx512,
    /// Arm NEON, 16 games at once.
    Neon,
}

impl InstructionSet {
    /// The sets that this machine has, best first. The last is always [`Off`](Self::Off).
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Avx512, Self::Avx2, Self::Sse4, Self::Neon, Self::Off]
            .into_iter()
            .filter(|&set| set == Self::Off || set.level().is_some())
    }

    pub(crate) fn best() -> Self {
        Self::available().next().unwrap_or(Self::Off)
    }

    /// The token to dispatch on; `None` if off or missing from this machine.
    pub(crate) fn level(self) -> Option<Level> {
        match self {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Sse4 => Level::new().as_sse4_2().map(fearless_simd::Simd::level),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => Level::new().as_avx2().map(fearless_simd::Simd::level),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512 => Level::new().as_avx512().map(fearless_simd::Simd::level),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => Level::new().as_neon().map(fearless_simd::Simd::level),
            _ => None,
        }
    }
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Off => "off",
            Self::Sse4 => "sse4",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
        })
    }
}

/// Asks for memory to be brought into the cache, and does not wait for it.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    fearless_simd::kernel!(
        #[inline(always)]
        fn fetch(sse2: Sse2, address: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
    );
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        fetch(sse2, address.cast());
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub(crate) fn prefetch<T>(_: *const T) {}
