//! Knowing, from how a file starts, that its text cannot be seen.

use std::io::{self, Read};

/// So many bytes tell what a file is. A tar file names itself at byte 257.
const HEAD: usize = 1024;
/// Fewer bytes cannot show that they are random.
const MIN_RANDOM: usize = 32;

const COMPRESSED: &str = "is compressed; unpack it first";
const ENCRYPTED: &str = "is encrypted; decrypt it first";
const PICTURE: &str = "is a picture, whose text cannot be read";
const TABLE: &str = "is a packed table; export it as CSV";

/// How such files start, and what each is.
const SIGNATURES: [(&[u8], &str); 28] = [
    (b"\x1f\x8b", COMPRESSED),
    (b"\x1f\x9d", COMPRESSED),
    (b"\x78\x01", COMPRESSED),
    (b"\x78\x9c", COMPRESSED),
    (b"\x78\xda", COMPRESSED),
    (b"\x28\xb5\x2f\xfd", COMPRESSED),
    (b"\xfd7zX", COMPRESSED),
    (b"\x5d\0\0", COMPRESSED),
    (b"LZIP\x01", COMPRESSED),
    (b"BZh", COMPRESSED),
    (b"\x04\x22\x4d\x18", COMPRESSED),
    (b"\xff\x06\0\0sNaPpY", COMPRESSED),
    (b"7z\xbc\xaf", COMPRESSED),
    (b"Rar!", COMPRESSED),
    (b"Salted__", ENCRYPTED),
    (b"U2FsdGVkX1", ENCRYPTED),
    (b"age-encryption.org/", ENCRYPTED),
    (b"-----BEGIN AGE ENCRYPTED", ENCRYPTED),
    (b"-----BEGIN PGP MESSAGE", ENCRYPTED),
    (b"$ANSIBLE_VAULT;", ENCRYPTED),
    (b"\x89PNG", PICTURE),
    (b"\xff\xd8\xff", PICTURE),
    (b"GIF8", PICTURE),
    (b"PAR1\x15", TABLE),
    (b"Obj\x01", TABLE),
    (b"%PDF", "is a PDF; save its text first"),
    (
        b"PK\x03\x04",
        "is a zip archive, a workbook or a document; unpack it, or check a workbook with \
         `luhn file`",
    ),
    (
        b"\xd0\xcf\x11\xe0",
        "is an Office file, in an old format or with a password; save it as text, or check a \
         workbook with `luhn file`",
    ),
];

/// The start of a file. Of a log that is still being written, one whole line will do.
pub(super) fn read_head(reader: &mut dyn Read) -> io::Result<Vec<u8>> {
    let (mut head, mut part) = (Vec::new(), [0; HEAD]);
    let is_line = |head: &[u8]| {
        let text = str::from_utf8(head).unwrap_or_default();
        text.ends_with('\n') && text.len() > 1 && !text.contains('\0')
    };
    while head.len() < HEAD && !is_line(&head) {
        match reader.read(&mut part[..HEAD - head.len()]) {
            Ok(0) => break,
            Ok(length) => head.extend_from_slice(&part[..length]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(head)
}

/// If a file that starts so is of a format that hides its text, what it is and what to do, as the
/// rest of a sentence about it.
pub(crate) fn known_format(head: &[u8]) -> Option<&'static str> {
    let start = head.strip_prefix(b"\xef\xbb\xbf").unwrap_or(head);
    let mut known = SIGNATURES.iter();
    match known.find(|(signature, _)| start.trim_ascii_start().starts_with(signature)) {
        Some(&(_, what)) => Some(what),
        None => matches!(head.get(257..263), Some(b"ustar\0" | b"ustar "))
            .then_some("is a tar archive, whose files may be compressed; unpack it first"),
    }
}

/// Whether the bytes are as even as those of any compressed or encrypted data. Two random bytes are
/// equal once in 256 times, two of Chinese text once in 80, and text has few control characters.
pub(super) fn looks_random(head: &[u8]) -> bool {
    let mut counts = [0; 256];
    head.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
    let pairs = |count: usize| count * count.saturating_sub(1);
    let controls = (head.iter()).filter(|b| b.is_ascii_control() && !b.is_ascii_whitespace());
    head.len() >= MIN_RANDOM
        && str::from_utf8(head).is_err()
        && 32 * controls.count() >= head.len()
        && 80 * counts.into_iter().map(pairs).sum::<usize>() < pairs(head.len())
}
