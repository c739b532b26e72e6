//! The kinds of bet.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::payouts::Payouts;
use crate::Error;

/// What one unit staked does to the wealth.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wager {
    /// The stake is won with this chance, and is lost otherwise.
    EvenMoney(BigRational),
    /// A gain is drawn from a table. A player who cannot cover its likeliest loss is ruined.
    Payouts(Payouts),
    /// One of the player's past results comes again. Play goes on until nothing is left.
    Results(Results),
    /// Only the mean and the spread of the gain are known. Wealth is taken to move continuously,
    /// so the answers are an approximation.
    Rate(Rate),
}

impl Wager {
    /// Even money, won with this chance.
    pub fn even_money(chance: BigRational) -> Self {
        Self::EvenMoney(chance)
    }

    /// The bet with `rebate` added to every gain, as cash back is.
    ///
    /// # Errors
    ///
    /// The bet must have single gains, and some loss must remain.
    pub fn with_rebate(&self, rebate: &BigRational) -> Result<Self, Error> {
        Ok(match self {
            Self::EvenMoney(chance) => {
                let table = Payouts::at_odds(BigRational::one(), chance.clone())?;
                Self::Payouts(table.with_rebate(rebate)?)
            }
            Self::Payouts(payouts) => Self::Payouts(payouts.with_rebate(rebate)?),
            Self::Results(results) => Self::Results(Results {
                payouts: results.payouts.with_rebate(rebate)?,
                ..*results
            }),
            Self::Rate(_) => {
                let message = "`rebate` is for single bets; with a win rate, add the cash back to \
                               `rate`";
                return Err(Error::Invalid(message.to_owned()));
            }
        })
    }

    /// The table of gains, if the bet was given as one.
    pub(crate) fn table(&self) -> Option<&Payouts> {
        match self {
            Self::Payouts(payouts) | Self::Results(Results { payouts, .. }) => Some(payouts),
            Self::EvenMoney(_) | Self::Rate(_) => None,
        }
    }

    /// Each `(gain, chance)` of one unit staked, from the worst loss up. A rate has none.
    pub fn outcomes(&self) -> Vec<(BigRational, BigRational)> {
        let one = BigRational::one();
        if let Self::EvenMoney(chance) = self {
            let both = [(-&one, &one - chance), (one, chance.clone())];
            return Vec::from_iter(both.into_iter().filter(|(_, chance)| !chance.is_zero()));
        }
        (self.table().into_iter().flat_map(Payouts::outcomes))
            .map(|(gain, chance)| (gain.clone(), chance.clone()))
            .collect()
    }

    /// The chance of a win, if the bet wins just what it can lose, however it was written.
    pub fn even_chance(&self) -> Option<BigRational> {
        match self {
            Self::EvenMoney(chance) => Some(chance.clone()),
            Self::Payouts(payouts) => match Vec::from_iter(payouts.outcomes().take(3))[..] {
                [(loss, _), (win, chance)] if *win == -loss => Some(chance.clone()),
                [_] => Some(BigRational::zero()),
                _ => None,
            },
            Self::Results(_) | Self::Rate(_) => None,
        }
    }

    /// The mean gain of one unit staked.
    pub fn mean(&self) -> BigRational {
        match self {
            Self::EvenMoney(chance) => chance + chance - BigRational::one(),
            Self::Payouts(payouts) | Self::Results(Results { payouts, .. }) => payouts.mean(),
            Self::Rate(rate) => &rate.mean / BigInt::from(rate.per),
        }
    }

    /// Whether the gains are returns on the current wealth.
    pub fn compounds(&self) -> bool {
        matches!(self, Self::Results(results) if results.compounds)
    }

    /// Whether the gains are those of a stake of 1, and not plain amounts of money.
    pub(crate) fn has_stake(&self) -> bool {
        match self {
            Self::EvenMoney(_) | Self::Payouts(_) => true,
            Self::Results(results) => results.compounds,
            Self::Rate(_) => false,
        }
    }

    /// The most that one unit staked can lose; 0 for a rate.
    pub(crate) fn worst_loss(&self) -> BigRational {
        match self {
            Self::EvenMoney(_) => BigRational::one(),
            _ => self.table().map(Payouts::worst_loss).unwrap_or_default(),
        }
    }

    /// What a player must have to stake one unit: the likeliest loss, or the larger on a tie.
    /// Results and rates need only some money left.
    pub(crate) fn loss_to_cover(&self) -> Option<BigRational> {
        match self {
            Self::EvenMoney(_) => Some(BigRational::one()),
            Self::Payouts(payouts) => {
                let losses = payouts.outcomes().filter(|(gain, _)| gain.is_negative());
                let likeliest = losses.map(|(gain, chance)| (chance, -gain)).max();
                likeliest.map(|(_, loss)| loss)
            }
            Self::Results(_) | Self::Rate(_) => None,
        }
    }
}

/// A player's past results, each as likely to come again as the next.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Results {
    payouts: Payouts,
    count: usize,
    compounds: bool,
}

impl Results {
    /// Net results in money.
    ///
    /// # Errors
    ///
    /// Some result must be a loss.
    pub fn amounts(results: &[BigRational]) -> Result<Self, Error> {
        Ok(Self {
            payouts: Payouts::from_results(results)?,
            count: results.len(),
            compounds: false,
        })
    }

    /// Returns as shares of the wealth, so that 5% is 1/20. They compound, unless the game is given
    /// a fixed stake for them to apply to.
    ///
    /// # Errors
    ///
    /// Some return must be a loss.
    pub fn returns(shares: &[BigRational]) -> Result<Self, Error> {
        Ok(Self {
            compounds: true,
            ..Self::amounts(shares)?
        })
    }

    /// Each different result, with its share of them all.
    pub fn payouts(&self) -> &Payouts {
        &self.payouts
    }

    /// How many results there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether they are returns, and not amounts of money.
    pub fn compounds(&self) -> bool {
        self.compounds
    }
}

/// A win rate and its spread, as poker and blackjack players quote them.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rate {
    /// The mean gain over `per` bets.
    pub mean: BigRational,
    /// The standard deviation of the gain over `per` bets.
    pub std_dev: BigRational,
    /// The bets that the two figures cover.
    pub per: u64,
}

impl Rate {
    /// A `mean` and a `std_dev` over `per` bets.
    pub fn new(mean: BigRational, std_dev: BigRational, per: u64) -> Self {
        Self { mean, std_dev, per }
    }

    /// The variance of one bet.
    pub(crate) fn variance(&self) -> BigRational {
        &self.std_dev * &self.std_dev / BigInt::from(self.per)
    }
}
