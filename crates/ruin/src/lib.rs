//! Exact odds of going broke, for real bets.
