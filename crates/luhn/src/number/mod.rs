//! One number: reading it, its checksum, the rules of its kind, and the report on it.
//!
//! Each module uses only those before it: `checksum`, `sums`, `brands`, `fault`, `mask`, `kind`,
//! `reader`, `checker`, `report`.

pub(crate) mod brands;
pub(crate) mod checker;
pub(crate) mod checksum;
pub(crate) mod fault;
pub(crate) mod kind;
pub(crate) mod mask;
pub(crate) mod reader;
pub(crate) mod report;
pub(crate) mod sums;
