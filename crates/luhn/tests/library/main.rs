//! Known answers and properties.

#[cfg(feature = "files")]
mod files;
#[cfg(feature = "files")]
mod layouts;
mod numbers;
#[cfg(feature = "files")]
mod saved;
mod scan;
#[cfg(feature = "files")]
mod simd;
#[cfg(feature = "files")]
mod workbooks;

/// A bare pattern would be parsed again for every cell.
fn matching(pattern: &str) -> impl proptest::strategy::Strategy<Value = String> + use<> {
    proptest::string::string_regex(pattern).unwrap()
}
