//! Play and solve take-away games.
