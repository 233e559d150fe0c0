//! The exact result of Kalah, by null-window searches over a table of bounds (MTD(f); Plaat,
//! Schaeffer, Pijls and de Bruin 1996).
//!
//! It finds gains, as [`Endings`] holds them. That table grows as long as the search goes on, so
//! an easy position never waits for a large one. The engine's evaluation orders the moves.

use std::cmp::Reverse;

use boardhouse_core::{Error, Result, Seat, Stepping, interrupt};
use boardhouse_mancala::rules::Ending;
use boardhouse_mancala::{Mancala, Position};
use boardhouse_search::Evaluator;

use super::bounds::{BoundsTable, Entry};
use super::{Endings, MancalaEvaluator};
use crate::{Nnue, Weights};

const NODES_PER_POLL: u64 = 1 << 14;
/// Of the memory, one part in so many is for the endings, and the rest for the bounds.
const PARTS_OF_MEMORY: usize = 8;
/// The seeds of the games that the evaluation has learned from.
const USUAL_SEEDS: i16 = 48;
/// The rank of a move that is known to fall short.
const HOPELESS: i32 = i32::MIN;

/// What a call to [`solve`] may use.
#[derive(Clone, Copy, Debug)]
pub struct SolveBudget {
    /// The most positions to search.
    pub nodes: u64,
    /// The most memory for the tables.
    pub bytes: usize,
}

/// By how many seeds `seat`'s store ends ahead, if both seats play for the widest margin.
pub fn solve(rules: &Mancala, at: &Position, seat: Seat, budget: SolveBudget) -> Result<i32> {
    if rules.play.ending != Ending::EitherSideEmpty {
        let cause = "Oware cannot be solved: its result depends on the positions that came before";
        return Err(Error::Argument(cause.into()));
    }
    let network =
        Weights::for_variant(rules, "mancala-kalah", None)?.map(|it| Nnue::new(it.into()));
    let mut solver = Solver {
        rules,
        evaluator: MancalaEvaluator { network, endings: None },
        table: BoundsTable::new(budget.bytes - budget.bytes / PARTS_OF_MEMORY),
        endings: Endings::default(),
        waiting: Vec::new(),
        nodes: 0,
        budget,
    };
    let root = solver.without_stores(*at, at.seat);
    let (mut lower, mut upper, mut guess) = (-root.seeds, root.seeds, 0);
    while lower < upper {
        let target = guess.max(lower + 1);
        guess = solver.bound(&root, target)?;
        if guess >= target { lower = guess } else { upper = guess }
    }
    let margin = i32::from(root.collected + lower);
    Ok(if seat == at.seat { margin } else { -margin })
}

/// A position with its stores emptied.
#[derive(Clone, Copy)]
struct Node {
    position: Position,
    /// The seeds left in the pits, which is the most that either seat can gain.
    seeds: i16,
    /// What the stores held, for the seat that moved here.
    collected: i16,
    /// The pits as bits, if they fit: exact, so that the table never confuses two positions.
    key: Option<u64>,
    pit: u8,
    rank: i32,
}

struct Solver<'a> {
    rules: &'a Mancala,
    evaluator: MancalaEvaluator,
    table: BoundsTable,
    endings: Endings,
    /// The children of every node on the current line, end to end.
    waiting: Vec<Node>,
    nodes: u64,
    budget: SolveBudget,
}

impl Solver<'_> {
    fn without_stores(&self, mut position: Position, mover: Seat) -> Node {
        let pits = self.rules.pits;
        let mut take = |seat: Seat| i16::from(std::mem::take(&mut position.sides[seat][pits]));
        let collected = take(mover) - take(mover.other());
        let (mut seeds, mut code) = (0, 0_u64);
        for seat in [position.seat, position.seat.other()] {
            // Each pit is a one followed by a zero for each seed.
            for &count in &position.sides[seat][..pits] {
                seeds += i16::from(count);
                code = (code << 1 | 1).wrapping_shl(count.into());
            }
        }
        let key = (seeds as usize + 2 * pits <= u64::BITS as usize).then_some(code);
        Node { position, seeds, collected, key, pit: 0, rank: 0 }
    }

    /// What is known of a node's gain without searching.
    fn known(&self, node: &Node) -> Entry {
        if let Some(gain) = self.endings.gain(self.rules, &node.position, node.seeds as u8) {
            return Entry { lower: gain, upper: gain, ..Entry::EMPTY };
        }
        let unknown = Entry { lower: -node.seeds, upper: node.seeds, ..Entry::EMPTY };
        node.key.and_then(|key| self.table.get(key)).unwrap_or(unknown)
    }

    /// A lower bound on the gain that reaches `target`, or else an upper bound below it.
    fn bound(&mut self, node: &Node, target: i16) -> Result<i16> {
        let mut entry = self.known(node);
        if entry.lower >= target {
            return Ok(entry.lower);
        }
        if entry.upper < target {
            return Ok(entry.upper);
        }
        let (nodes_before, first) = (self.nodes, self.waiting.len());
        self.count_node()?;
        let (bound, best) = self.try_moves(node, target, entry.best)?;
        self.waiting.truncate(first);
        if bound >= target {
            (entry.lower, entry.best) = (bound, Some(best));
        } else {
            entry.upper = bound;
        }
        if let Some(key) = node.key {
            let effort = entry.effort.max((self.nodes - nodes_before).ilog2() as u8);
            self.table.insert(Entry { key, effort, ..entry });
        }
        Ok(bound)
    }

    fn try_moves(&mut self, node: &Node, target: i16, hint: Option<u8>) -> Result<(i16, u8)> {
        let (mover, first) = (node.position.seat, self.waiting.len());
        self.add_children(node);
        for index in first..self.waiting.len() {
            let (child, known) = (&self.waiting[index], self.known(&self.waiting[index]));
            let [at_least, at_most] = match child.position.seat == mover {
                true => [known.lower, known.upper].map(|rest| child.collected + rest),
                false => [known.upper, known.lower].map(|rest| child.collected - rest),
            };
            if at_least >= target {
                return Ok((at_least, child.pit));
            }
            self.waiting[index].rank = if at_most < target { HOPELESS } else { 0 };
        }
        for child in self.waiting[first..].iter_mut().filter(|child| child.rank != HOPELESS) {
            child.rank = match hint == Some(child.pit) {
                true => i32::MAX,
                false => move_score(self.rules, &mut self.evaluator, child, mover),
            };
        }
        self.waiting[first..].sort_unstable_by_key(|child| Reverse((child.rank, child.pit)));
        let mut best = (-node.seeds, 0);
        for index in first..self.waiting.len() {
            let child = self.waiting[index];
            let needed = target - child.collected;
            let rest = if child.position.seat == mover {
                self.bound(&child, needed)?
            } else {
                -self.bound(&child, 1 - needed)?
            };
            best = best.max((child.collected + rest, child.pit));
            if best.0 >= target {
                break;
            }
        }
        Ok(best)
    }

    fn add_children(&mut self, node: &Node) {
        let playable = self.rules.playable_pits(&node.position);
        for pit in (0..self.rules.pits as u8).filter(|pit| playable >> pit & 1 == 1) {
            let mut position = node.position;
            self.rules.apply(&mut position, pit.into());
            let child = Node { pit, ..self.without_stores(position, node.position.seat) };
            child.key.inspect(|&key| self.table.prefetch(key));
            self.waiting.push(child);
        }
    }

    fn count_node(&mut self) -> Result<()> {
        self.nodes += 1;
        if self.nodes > self.budget.nodes {
            let nodes = self.budget.nodes;
            return Err(Error::Limit(format!("the position is not solved within {nodes} nodes")));
        }
        if self.nodes.is_multiple_of(NODES_PER_POLL) {
            interrupt::check()?;
            let entries = self.nodes.min((self.budget.bytes / PARTS_OF_MEMORY) as u64);
            while self.endings.grow(self.rules, entries as usize)? {}
        }
        Ok(())
    }
}

/// How good a move looks. Only the order of the search depends on it.
fn move_score(rules: &Mancala, evaluator: &mut MancalaEvaluator, child: &Node, mover: Seat) -> i32 {
    if child.position.seat == mover {
        return i32::MAX - 1;
    }
    // The evaluation tells positions apart best when the game is level.
    let (mut level, store) = (child.position, (USUAL_SEEDS - child.seeds).max(0) / 2);
    level.sides.iter_mut().for_each(|side| side[rules.pits] = store as u8);
    100 * i32::from(child.collected) + evaluator.evaluate(rules, &level, mover)
}
