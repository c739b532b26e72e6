//! Reverse-and-add: traces, counts, records and the 196 quest.
