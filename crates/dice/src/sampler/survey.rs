//! Whether a tree can be rolled in lanes: every value fits one, and no roll can pass a limit.

use super::LANES;
use super::throws::LaneDie;
use crate::ast::die::Die;
use crate::ast::measure::{Measure, Score};
use crate::ast::operator::Operator;
use crate::ast::{Dice, Kind, NodeId, Sides, Tree};
use crate::dist::budget::{MAX_REROLLS, MAX_ROLL_STEPS};

/// The difference of two such values still fits a lane.
const MAX_LANE_VALUE: f64 = 1e9;
/// A column takes 256 bytes.
const MAX_COLUMNS: f64 = 100_000.0;
/// Cancelling tries every pair of columns, which for larger pools is slower than sorting them.
const MAX_PAIRS: f64 = 10_000.0;

/// A tree that can be rolled in lanes.
pub(crate) struct Sampler<'a> {
    pub(super) tree: &'a Tree,
    pub(super) depth: u32,
    /// For each dice term whose settings are plain numbers.
    pub(super) dice: Vec<Option<LaneDie>>,
    /// Under `given`, how many attempts at a roll are sure to stay within the roller's limit.
    pub(super) max_retries: Option<i32>,
    /// No result lies further from 0.
    pub(crate) reach: f64,
}

/// Bounds on a pool. A number is a pool of one.
#[derive(Clone, Copy, Default)]
struct Bounds {
    members: f64,
    /// How far from 0 a member can lie.
    reach: f64,
}

struct Survey<'a> {
    tree: &'a Tree,
    depth: u32,
    dice: Vec<Option<LaneDie>>,
    named: Vec<Bounds>,
    /// A bound on the steps that the roller counts for one attempt.
    steps: f64,
}

impl<'a> Sampler<'a> {
    pub(crate) fn new(tree: &'a Tree, depth: u32) -> Option<Self> {
        let mut survey = Survey {
            tree,
            depth,
            dice: tree.nodes.iter().map(|_| None).collect(),
            named: vec![Bounds::default(); tree.names.len()],
            steps: 0.0,
        };
        let reach = survey.bounds(tree.root)?.reach;
        let attempts = (MAX_ROLL_STEPS as f64 / survey.steps) as i32;
        (attempts > 0 && !tree.is_tally).then(|| Self {
            tree,
            depth,
            dice: survey.dice,
            max_retries: tree.given().map(|_| attempts),
            reach,
        })
    }
}

impl Survey<'_> {
    fn bounds(&mut self, node: NodeId) -> Option<Bounds> {
        let tree = self.tree;
        let number = |reach| Bounds {
            members: 1.0,
            reach,
        };
        let bounds = match &tree[node].kind {
            _ if tree[node].is_tally => return None,
            Kind::Constant(value) => number(value.abs() as f64),
            Kind::Unary(_, operand) => number(self.reach(*operand)?.max(1.0)),
            Kind::Chain(first, rest) => {
                let mut reach = self.reach(*first)?;
                for &(operator, next) in rest {
                    reach = within_lane(reach_of(reach, operator, self.reach(next)?))?;
                }
                number(reach)
            }
            Kind::If {
                condition,
                then,
                otherwise,
            } => {
                self.bounds(*condition)?;
                number(self.reach(*then)?.max(self.reach(*otherwise)?))
            }
            Kind::Given { condition, body } => {
                self.bounds(*condition)?;
                self.bounds(*body)?
            }
            Kind::Let { slot, value, body } => {
                self.named[*slot] = self.pool(*value)?;
                self.bounds(*body)?
            }
            Kind::Measure(measure, pools) => number(self.measure(measure, pools)?),
            Kind::Name(slot) => self.named[*slot],
            Kind::Dice(dice) => self.dice(node, dice)?,
            Kind::Repeat { count, body } => {
                let (count, before) = (self.reach(*count)?, self.steps);
                let body = self.pool(*body)?;
                self.steps += count * (self.steps - before);
                Bounds {
                    members: count * body.members,
                    ..body
                }
            }
            Kind::Union(parts) => parts.iter().try_fold(Bounds::default(), |all, &part| {
                let Bounds { members, reach } = self.pool(part)?;
                Some(Bounds {
                    members: all.members + members,
                    reach: all.reach.max(reach),
                })
            })?,
            Kind::Select(pool, selectors) => {
                for &(_, count) in selectors {
                    self.bounds(count).filter(|_| !tree[count].has_dice)?;
                }
                self.pool(*pool)?
            }
            Kind::Cancel(kept, removed) => {
                let (kept, removed) = (self.pool(*kept)?, self.pool(*removed)?);
                (kept.members * removed.members <= MAX_PAIRS).then_some(kept)?
            }
            _ => return None,
        };
        // The roller counts a step for a node, and one for each member that it makes or sorts.
        self.steps += 1.0 + 2.0 * bounds.members;
        within_lane(bounds.reach).map(|_| bounds)
    }

    fn reach(&mut self, node: NodeId) -> Option<f64> {
        Some(self.bounds(node)?.reach)
    }

    /// A pool whose columns are all kept at once.
    fn pool(&mut self, node: NodeId) -> Option<Bounds> {
        self.bounds(node)
            .filter(|bounds| bounds.members <= MAX_COLUMNS)
    }

    fn measure(&mut self, measure: &Measure<NodeId>, pools: &[NodeId]) -> Option<f64> {
        for bound in measure.bounds() {
            self.bounds(bound)?;
        }
        let Bounds { members, reach } = self.pool(pools[0])?;
        if let Some(&opposed) = pools.get(1) {
            self.pool(opposed)?;
        }
        Some(match measure {
            Measure::Total(Score::Face) => members * reach,
            Measure::Total(Score::Rules(rules)) => {
                self.steps += members * rules.len() as f64;
                members * rules.len() as f64
            }
            Measure::SetFace => reach,
            _ => members,
        })
    }

    fn dice(&mut self, node: NodeId, dice: &Dice) -> Option<Bounds> {
        let count = self.reach(dice.count)?;
        let throws = dice
            .explosion
            .as_ref()
            .map_or(1.0, |_| f64::from(self.depth.max(1)) + 1.0);
        let (mut face, runs) = match &dice.sides {
            Sides::Listed(faces) => {
                let ends = faces.runs().flat_map(|run| [run.lowest, run.highest]);
                (ends.map(i64::abs).max()? as f64, faces.runs().len())
            }
            Sides::Numbered(_) => (0.0, 1),
        };
        for setting in dice.settings() {
            face = face.max(self.reach(setting)?);
        }
        let mut members = count * if dice.adds_dice() { throws } else { 1.0 };
        let reach = within_lane((face + 1.0) * if dice.adds_dice() { 1.0 } else { throws })?;
        let rerolls = dice.reroll.as_ref().map_or(0, |_| MAX_REROLLS);
        self.steps += runs as f64 + count * throws * (1 + rerolls) as f64;
        match Die::fixed(self.tree, dice, self.depth) {
            Some(die) => self.dice[node] = Some(LaneDie::new(&die.ok()?)?),
            // Each lane may have a die of its own, with columns of its own.
            None => members *= LANES as f64,
        }
        Some(Bounds { members, reach })
    }
}

fn within_lane(reach: f64) -> Option<f64> {
    (reach <= MAX_LANE_VALUE).then_some(reach)
}

fn reach_of(left: f64, operator: Operator, right: f64) -> f64 {
    match operator {
        Operator::Add | Operator::Subtract => left + right,
        Operator::Multiply => left * right,
        Operator::Divide(_) | Operator::Remainder | Operator::Min | Operator::Max => {
            left.max(right)
        }
        Operator::Compare(_) | Operator::And | Operator::Or => 1.0,
    }
}
