//! What the words of a heading say about its column.

use crate::Kind;

/// Anything longer is a sentence.
const MAX_BYTES: usize = 64;
/// Words for a number of any kind.
const NOUNS: &str = "account code nr num number numero numéro número nummer";
/// Words that mean nothing alone, and the letters that join or end compounds.
const MODIFIERS: &str =
    "alternate backup credit de debit kredit n no payment s second secondary spare";
/// How words start that name other numbers, most of which are long.
const OTHERS: &str = "amount balance barcode birth created date epoch expir gtin invoice isbn mobil \
    order phone postal price salary telef teleph time total transaction updated";
/// The same, where only the whole word does.
const SHORT_OTHERS: &str = "bin cell dob ean fax sku tel ts txn upc zip";
/// Words that any number may go by, the checked ones too.
const LABELS: &str = "id key ref reference serial token";
/// Every table has an `id`, so that names a kind only when such a kind is asked for.
const ANY_ID: &str = "id";
/// Cards that follow no brand's rules.
const OTHER_CARDS: &str = "bonus fuel gift library loyalty member reward store";

/// What a word is about, from the least telling to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sense {
    Modifier,
    Number,
    OtherKind,
    TheKind,
}

/// The sense of each word, where it is known.
pub(crate) struct Heading(Vec<Option<Sense>>);

impl Heading {
    pub(crate) fn read(text: &str, kind: Kind) -> Self {
        let text = text.trim().to_lowercase();
        if text.len() > MAX_BYTES || text.starts_with("no ") {
            return Self(Vec::new());
        }
        Self(words(&text).map(|word| sense(word, kind)).collect())
    }

    /// Whether some word is about numbers, as in `Customer account`.
    pub(crate) fn mentions_numbers(&self) -> bool {
        self.0.iter().any(|&sense| sense >= Some(Sense::Number))
    }

    /// Whether it says nothing else, as in `Account no.`, which no one types as data.
    pub(crate) fn is_plain(&self) -> bool {
        self.mentions_numbers() && !self.0.contains(&None)
    }

    /// Whether some word is the kind's name, as in `Backup card`.
    pub(crate) fn mentions_the_kind(&self) -> bool {
        self.0.contains(&Some(Sense::TheKind))
    }

    /// Whether it is the kind's name and no more, as in `CardNumber` or `IMEI2`.
    pub(crate) fn is_the_kind(&self) -> bool {
        self.mentions_the_kind() && self.is_plain() && !self.0.contains(&Some(Sense::OtherKind))
    }
}

/// The kinds that a heading mentions, as `Provider NPI` does.
pub(crate) fn kinds_named_by(text: &str) -> impl Iterator<Item = Kind> {
    let has_brand = !names_other_cards(text);
    Kind::ALL.iter().copied().filter(move |&kind| {
        kind != Kind::Any
            && kind.rules().headings != ANY_ID
            && (kind != Kind::Card || has_brand)
            && Heading::read(text, kind).mentions_the_kind()
    })
}

/// Whether a heading names other numbers, as `Phone` or `Order no.` does.
pub(crate) fn names_something_else(text: &str) -> bool {
    starts_a_word(text, OTHERS) || has_word(text, SHORT_OTHERS)
}

/// Whether a heading is one that any number may have, as `Customer ID` is.
pub(crate) fn is_label(text: &str) -> bool {
    has_word(text, LABELS)
}

fn has_word(text: &str, known: &str) -> bool {
    words(text).any(|word| {
        known
            .split(' ')
            .any(|known| word.eq_ignore_ascii_case(known))
    })
}

/// Whether a heading names cards that have no brand, as `Gift card` does.
pub(crate) fn names_other_cards(text: &str) -> bool {
    starts_a_word(text, OTHER_CARDS)
}

fn starts_a_word(text: &str, starts: &str) -> bool {
    words(&text.to_lowercase()).any(|word| {
        starts
            .split_whitespace()
            .any(|start| word.starts_with(start))
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    (text.split(|character: char| !character.is_alphabetic())).filter(|word| !word.is_empty())
}

/// The most telling part of a word that is put together from known ones.
fn sense(word: &str, kind: Kind) -> Option<Sense> {
    if word.is_empty() {
        return Some(Sense::Modifier);
    }
    let kinds = Kind::ALL.iter().map(|&other| {
        let words = other.rules().headings;
        let is_meant = other == kind || (kind == Kind::Any && words != ANY_ID);
        (
            if is_meant {
                Sense::TheKind
            } else {
                Sense::OtherKind
            },
            words,
        )
    });
    let lists = [(Sense::Modifier, MODIFIERS), (Sense::Number, NOUNS)]
        .into_iter()
        .chain(kinds);
    let known =
        lists.flat_map(|(first, words)| words.split_whitespace().map(move |start| (first, start)));
    known
        .filter_map(|(first, start)| Some(first.max(sense(word.strip_prefix(start)?, kind)?)))
        .max()
}

/// Whether two headings differ only in case, spacing and underscores.
pub(crate) fn is_same(first: &str, second: &str) -> bool {
    let lowered = [first, second].map(|text| text.to_lowercase().replace('_', " "));
    lowered[0]
        .split_whitespace()
        .eq(lowered[1].split_whitespace())
}
