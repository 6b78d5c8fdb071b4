//! Which back end runs a solver.

#[cfg(target_arch = "x86_64")]
use crate::simd::Avx2;
use std::fmt;

/// One compilation of the solvers, for one set of processor instructions. Holding a `Backend` proves
/// that this processor can run it. All give the same boards and the same answers.
///
/// ```
/// use gridproof_fast::{Backend, coins};
///
/// for backend in Backend::all() {
///     let board = coins::Board::from_rows_on(backend, &["#o#o#", "#.#.#", "#...#"])?;
///     assert_eq!(coins::solve_on(backend, &board), Some(5), "{}", backend.name());
/// }
/// # Ok::<(), gridproof_fast::BoardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Backend(pub(crate) Kind);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    Portable,
}

impl Backend {
    /// The back ends that this processor can run, the default first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let mut all = vec![Self::default(), Self(Kind::Portable)];
        all.dedup();
        all.into_iter()
    }

    /// `avx2`, or `portable` for the one that every processor has.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(_) => "avx2",
            Kind::Portable => "portable",
        }
    }
}

impl Default for Backend {
    /// The fastest that this processor can run. The functions without `_on` use it.
    #[inline(always)]
    fn default() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            return Self(Kind::Avx2(avx2));
        }
        Self(Kind::Portable)
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
