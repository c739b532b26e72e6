//! Check card numbers and IDs with the Luhn formula, one at a time or by the file.
