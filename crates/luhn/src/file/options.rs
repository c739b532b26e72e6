//! What a caller may say about an export. Whatever is left unsaid is found from its content.

/// Which cells to check, and how to show them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Options {
    /// Headings, in any case, or numbers from 1; commas may part several. With none, every column
    /// of such numbers is checked.
    pub columns: Vec<String>,
    /// A workbook's sheets, given like the columns. With none, every sheet of such numbers.
    pub sheets: Vec<String>,
    /// The text's encoding, as a WHATWG label such as `windows-1251` or `shift_jis`.
    pub encoding: Option<String>,
    /// The line of the header, below which all is data; 0 if there is none.
    pub header_line: Option<u64>,
    /// Whether a quoted cell may go on over line breaks. Unless this is said, it may, but a cell
    /// that seems to hold whole rows leaves the check incomplete.
    pub multiline_cells: Option<bool>,
    /// Whether to keep [`Kind::Any`](crate::Kind::Any) under a heading that names a kind.
    pub keeps_kind: bool,
    /// Whether failures show all their digits.
    pub unmasked: bool,
}

/// The places that some `names` stand for, in order. A name that is not found whole is a list.
pub(super) fn resolve<E>(
    names: &[String],
    find: impl Fn(&str) -> Result<usize, E>,
) -> Result<Vec<usize>, E> {
    let mut places = Vec::new();
    for name in names {
        match find(name) {
            Ok(place) => places.push(place),
            Err(_) => {
                for part in name.split(',') {
                    places.push(find(part.trim())?);
                }
            }
        }
    }
    places.sort_unstable();
    places.dedup();
    Ok(places)
}
