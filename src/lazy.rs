//! Code that a browser downloads only when it is first needed.

use crate::Finding;

const LOADING: &str = "loading";
const FAILED: &str = "download";

/// `lazy!(part, Type, value)` is `Ok(value)`. The value is usually a function.
///
/// With the cargo feature `split`, the build cuts all that only `value` reaches out of the program
/// and into the named part, one of those in `scripts/parts.js`. Until that part is here, this
/// starts its download and gives a finding that [is loading](Finding::is_loading).
#[cfg(not(feature = "split"))]
#[macro_export]
macro_rules! lazy {
    ($part:ident, $kind:ty, $value:expr) => {
        Ok::<$kind, $crate::Finding>($value)
    };
}

#[cfg(feature = "split")]
#[macro_export]
macro_rules! lazy {
    ($part:ident, $kind:ty, $value:expr) => {{
        use $crate::lazy::split::{self, helpers};
        #[helpers::wasm_split($part, wasm_split_path = helpers, fallible)]
        fn fetch() -> Result<$kind, helpers::SplitLoaderError> {
            Ok($value)
        }
        split::now(::std::pin::pin!(fetch()))
    }};
}

impl Finding {
    /// Whether this says only that a part of the program is on its way. Ask again when it is here.
    pub fn is_loading(&self) -> bool {
        self.code == LOADING
    }

    /// Whether a part of the program is missing, so that this says nothing about the input.
    pub fn is_about_download(&self) -> bool {
        matches!(self.code, LOADING | FAILED)
    }
}

#[cfg(feature = "split")]
#[doc(hidden)]
pub mod split {
    use std::pin::Pin;
    use std::task::{Context, Poll, Waker};

    pub use wasm_split_helpers as helpers;

    use crate::Finding;

    /// What `fetching` gives without waiting. Its download goes on when it is dropped.
    pub fn now<T>(
        mut fetching: Pin<&mut dyn Future<Output = Result<T, helpers::SplitLoaderError>>>,
    ) -> Result<T, Finding> {
        let mut context = Context::from_waker(Waker::noop());
        // The first poll asks the loader, which answers at once if it can. The second hears it.
        for _ in 0..2 {
            if let Poll::Ready(result) = fetching.as_mut().poll(&mut context) {
                return result.map_err(|_| absent(true));
            }
        }
        Err(absent(false))
    }

    fn absent(has_failed: bool) -> Finding {
        match has_failed {
            true => Finding::error(
                super::FAILED,
                "This part of sharetree could not be downloaded.",
            )
            .with_hint("Check your connection and try again."),
            false => Finding::note(super::LOADING, "Loading…"),
        }
    }
}
