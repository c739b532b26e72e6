//! The work and memory that a transient analysis will need, judged from its bets so far.

/// A result is final once the games still playing can add at most this share to it.
pub(super) const NEGLIGIBLE: f64 = 1e-17;
/// Once the share of games still playing is e^−20, or 2 × 10⁻⁹, the states stop spreading.
const FADED: f64 = 20.0;

/// How far play has come, and what its latest bet cost.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pub(super) made: f64,
    pub(super) ln_playing: f64,
    pub(super) cost: f64,
    pub(super) turnover: f64,
}

impl Progress {
    /// The states with mass, and so the cost of a bet, grow as this power of the bets made.
    fn power(self, earlier: Self) -> f64 {
        libm::log(self.cost / earlier.cost) / libm::log(self.made / earlier.made)
    }

    /// How many times as many states there will be at the limit, or after as many bets again.
    pub(super) fn spread(self, earlier: Self, limit: u64) -> f64 {
        // By then, states fall below the threshold about as fast as new ones are found.
        if self.ln_playing < -FADED {
            return 1.0;
        }
        libm::pow((limit as f64 / self.made).min(2.0), self.power(earlier))
    }

    /// The cost of the bets until the limit, or until the games still playing are negligible. It
    /// extrapolates from the bets since `earlier`, not from the first: those end the games that
    /// start near a barrier, and say little about the rest.
    pub(super) fn cost_to_come(self, earlier: Self, limit: u64, can_spread: bool) -> f64 {
        let power = self.power(earlier);
        // `to_final` is how far ln(share playing) must still fall. If the states have stopped
        // growing (power ≤ 0.1), games may yet end faster than they do, so only a fall of [`FADED`]
        // is counted.
        let to_final = if power > 0.1 {
            self.ln_playing - libm::log(NEGLIGIBLE).trunc()
        } else {
            0.0
        };
        let fading = (earlier.ln_playing - self.ln_playing).abs() / (self.made - earlier.made);
        let bets = (to_final.max(FADED) / fading).min(limit as f64 - self.made);
        // Between barriers the states soon stop growing, unless they spread in two dimensions
        // (power ≥ 1.5), as wealth and peak do. Otherwise take the cost of the middle bet, less a
        // third in case growth levels off.
        let steady = (self.cost + self.turnover) * bets;
        if earlier.made == 0.0 || (!can_spread && power < 1.5) {
            return steady;
        }
        let growth = libm::pow(1.0 + bets / self.made / 2.0, power.clamp(0.0, 2.0));
        steady * (growth / 1.5).max(1.0)
    }
}
