//! The exact result of Kalah, by null-window searches over a table of bounds (MTD(f); Plaat,
//! Schaeffer, Pijls and de Bruin 1996).
//!
//! It finds gains, as [`Endings`] holds them. That table grows as long as the search goes on, so
//! an easy position never waits for a large one. The engine's evaluation orders the moves.
//!
//! All threads search from the root, and each puts off the moves that another is busy with (ABDADA;
//! Weill 1996). The search goes in rounds, between which the tables grow.

use std::cmp::Reverse;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use boardhouse_batch::Workers;
use boardhouse_core::{Error, Result, Seat, Stepping, hash_words, interrupt};
use boardhouse_mancala::rules::Ending;
use boardhouse_mancala::{Mancala, Position};
use boardhouse_search::Evaluator;

use super::bounds::{BoundsTable, Entry};
use super::{Endings, MancalaEvaluator};
use crate::{Nnue, Weights};

const NODES_PER_POLL: u64 = 1 << 8;
/// The nodes of the first round. Each later one has as many as all before it.
const FIRST_ROUND: u64 = 1 << 9;
/// Other threads join after so many nodes, which take far longer than starting them.
const NODES_ALONE: u64 = 1 << 13;
/// A position with fewer seeds beyond the endings is too quickly solved to tell other threads of.
const SEEDS_WORTH_TELLING: i16 = 6;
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
pub fn solve(
    rules: &Mancala,
    at: &Position,
    seat: Seat,
    budget: SolveBudget,
    workers: &Workers,
) -> Result<i32> {
    if rules.play.ending != Ending::EitherSideEmpty {
        let cause = "Oware cannot be solved: its result depends on the positions that came before";
        return Err(Error::Argument(cause.into()));
    }
    let network =
        Weights::for_variant(rules, "mancala-kalah", None)?.map(|it| Nnue::new(it.into()));
    let (evaluator, alone) = (MancalaEvaluator { network, endings: None }, Workers::new(Some(1))?);
    let mut tables =
        Tables { bounds: BoundsTable::new(), endings: Endings::default(), busy: Vec::new() };
    let root = Node::new(rules, *at, at.seat);
    let (mut lower, mut upper, mut guess) = (-root.seeds, root.seeds, 0);
    let (mut nodes, mut round_end) = (0, 0);
    while lower < upper {
        let workers = if nodes < NODES_ALONE { &alone } else { workers };
        if nodes >= budget.nodes {
            let nodes = budget.nodes;
            return Err(Error::Limit(format!("the position is not solved within {nodes} nodes")));
        }
        if nodes >= round_end {
            round_end = nodes.saturating_mul(2).max(FIRST_ROUND).min(budget.nodes);
            tables.grow(rules, (nodes, round_end), budget.bytes, workers)?;
        }
        let (target, share) =
            (guess.max(lower + 1), (round_end - nodes).div_ceil(workers.threads() as u64));
        let mut solvers: Vec<_> = (0..workers.threads())
            .map(|_| Solver {
                rules,
                evaluator: evaluator.clone(),
                tables: &tables,
                waiting: Vec::new(),
                nodes: 0,
                share,
            })
            .collect();
        let found = OnceLock::new();
        let ended = workers.try_for_each(solvers.iter_mut(), |solver| {
            let Some(bound) = solver.bound(&root, target) else { return interrupt::check() };
            found.get_or_init(|| bound);
            // This stops the other threads.
            Err(Error::Interrupted)
        });
        nodes += solvers.iter().map(|solver| solver.nodes).sum::<u64>();
        match found.into_inner() {
            Some(bound) if bound >= target => (lower, guess) = (bound, bound),
            Some(bound) => (upper, guess) = (bound, bound),
            None => ended?,
        }
    }
    let margin = i32::from(root.collected + lower);
    Ok(if seat == at.seat { margin } else { -margin })
}

/// What the threads share.
struct Tables {
    bounds: BoundsTable,
    endings: Endings,
    /// The keys of positions that are being searched, by their hash. With one thread it is empty.
    busy: Vec<AtomicU64>,
}

impl Tables {
    /// Gets ready for a round that goes from one count of nodes to another.
    fn grow(
        &mut self,
        rules: &Mancala,
        (from, to): (u64, u64),
        bytes: usize,
        workers: &Workers,
    ) -> Result<()> {
        let for_endings = bytes / PARTS_OF_MEMORY;
        while self.endings.grow(rules, from.min(for_endings as u64) as usize, workers)? {}
        self.busy.resize_with((workers.threads() - 1) * 4096, AtomicU64::default);
        self.bounds.grow(to as usize, bytes - for_endings, workers)
    }

    /// Where it is told that a node is being searched, if that is worth telling, and its key.
    fn notice(&self, node: &Node) -> Option<(&AtomicU64, u64)> {
        let is_large = node.seeds >= i16::from(self.endings.seeds()) + SEEDS_WORTH_TELLING;
        let key = node.key.filter(|_| is_large)?;
        Some((&self.busy[(hash_words([key]) as usize).checked_rem(self.busy.len())?], key))
    }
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

impl Node {
    fn new(rules: &Mancala, mut position: Position, mover: Seat) -> Node {
        let pits = rules.pits;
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
}

/// One thread's search for one bound.
struct Solver<'a> {
    rules: &'a Mancala,
    evaluator: MancalaEvaluator,
    tables: &'a Tables,
    /// The children of every node on the current line, end to end.
    waiting: Vec<Node>,
    nodes: u64,
    /// The most nodes that it may search.
    share: u64,
}

impl Solver<'_> {
    /// What is known of a node's gain without searching.
    fn known(&self, node: &Node) -> Entry {
        if let Some(gain) = self.tables.endings.gain(self.rules, &node.position, node.seeds as u8) {
            return Entry::between(gain, gain);
        }
        let stored = node.key.and_then(|key| self.tables.bounds.get(key));
        stored.unwrap_or(Entry::between(-node.seeds, node.seeds))
    }

    /// A lower bound on the gain that reaches `target`, or else an upper bound below it. There is
    /// none if the nodes run out, or it is interrupted.
    fn bound(&mut self, node: &Node, target: i16) -> Option<i16> {
        let mut entry = self.known(node);
        if entry.lower >= target {
            return Some(entry.lower);
        }
        if entry.upper < target {
            return Some(entry.upper);
        }
        let is_due = self.nodes % NODES_PER_POLL == NODES_PER_POLL - 1;
        if self.nodes == self.share || is_due && interrupt::check().is_err() {
            return None;
        }
        let (nodes_before, first, notice) =
            (self.nodes, self.waiting.len(), self.tables.notice(node));
        self.nodes += 1;
        notice.inspect(|(notice, key)| notice.store(*key, Relaxed));
        let found = self.try_moves(node, target, entry.best);
        notice.inspect(|(notice, _)| notice.store(0, Relaxed));
        self.waiting.truncate(first);
        let (bound, best) = found?;
        if bound >= target {
            (entry.lower, entry.best) = (bound, Some(best));
        } else {
            entry.upper = bound;
        }
        if let Some(key) = node.key {
            let effort = entry.effort.max((self.nodes - nodes_before).ilog2() as u8);
            self.tables.bounds.insert(key, Entry { effort, ..entry });
        }
        Some(bound)
    }

    fn try_moves(&mut self, node: &Node, target: i16, hint: Option<u8>) -> Option<(i16, u8)> {
        let (mover, first) = (node.position.seat, self.waiting.len());
        self.add_children(node);
        for index in first..self.waiting.len() {
            let (child, known) = (&self.waiting[index], self.known(&self.waiting[index]));
            let [at_least, at_most] = match child.position.seat == mover {
                true => [known.lower, known.upper].map(|rest| child.collected + rest),
                false => [known.upper, known.lower].map(|rest| child.collected - rest),
            };
            if at_least >= target {
                return Some((at_least, child.pit));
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
        let (mut best, end) = ((-node.seeds, 0), self.waiting.len());
        for index in first.. {
            let Some(&child) = self.waiting.get(index) else { break };
            // The first move usually cuts off, so all threads work below it.
            let notice = self.tables.notice(&child).filter(|_| (first + 1..end).contains(&index));
            if notice.is_some_and(|(notice, key)| notice.load(Relaxed) == key) {
                self.waiting.push(child);
                continue;
            }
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
        Some(best)
    }

    fn add_children(&mut self, node: &Node) {
        let playable = self.rules.playable_pits(&node.position);
        for pit in (0..self.rules.pits as u8).filter(|pit| playable >> pit & 1 == 1) {
            let mut position = node.position;
            self.rules.apply(&mut position, pit.into());
            let child = Node { pit, ..Node::new(self.rules, position, node.position.seat) };
            child.key.inspect(|&key| self.tables.bounds.prefetch(key));
            self.waiting.push(child);
        }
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
