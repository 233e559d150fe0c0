//! The exact result of Kalah, by null-window searches over a table of bounds (MTD(f); Plaat,
//! Schaeffer, Pijls and de Bruin 1996).
//!
//! It finds gains, as [`Endings`] holds them. That table grows as long as the search goes on, so
//! an easy position never waits for a large one.

use boardhouse_core::{Error, Result, Rules, Seat, hash_words, interrupt};

use boardhouse_mancala::rules::Ending;
use boardhouse_mancala::{Mancala, Position};

use super::Endings;

const NODES_PER_POLL: u64 = 1 << 14;
/// So many entries of the endings take about as long as a node of the search.
const ENTRIES_PER_NODE: u64 = 8;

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
    let (table, endings) = (BoundsTable::new(budget.bytes / 2), Endings::default());
    let mut solver = Solver { rules, table, endings, waiting: Vec::new(), nodes: 0, budget };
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
    rank: i16,
}

struct Solver<'a> {
    rules: &'a Mancala,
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
        let playable = self.rules.playable_pits(&node.position);
        for pit in (0..self.rules.pits as u8).filter(|pit| playable >> pit & 1 == 1) {
            let mut position = node.position;
            self.rules.apply(&mut position, pit.into());
            let child = Node { pit, ..self.without_stores(position, mover) };
            let known = self.known(&child);
            let at_least = if position.seat == mover { known.lower } else { -known.upper };
            if child.collected + at_least >= target {
                return Ok((child.collected + at_least, pit));
            }
            let rank = if hint == Some(pit) { i16::MAX } else { self.promise(&child, mover) };
            self.waiting.push(Node { rank, ..child });
        }
        self.waiting[first..].sort_unstable_by_key(|child| (-child.rank, u8::MAX - child.pit));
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

    /// How good a move looks. Only the order of the search depends on it.
    fn promise(&self, child: &Node, mover: Seat) -> i16 {
        if child.position.seat == mover {
            return 10_000;
        }
        let kept = i16::from(self.rules.seeds_in_pits(&child.position.sides[mover]));
        4 * child.collected + 2 * kept - child.seeds
    }

    fn count_node(&mut self) -> Result<()> {
        self.nodes += 1;
        if self.nodes > self.budget.nodes {
            let nodes = self.budget.nodes;
            return Err(Error::Limit(format!("the position is not solved within {nodes} nodes")));
        }
        if self.nodes.is_multiple_of(NODES_PER_POLL) {
            interrupt::check()?;
            let earned = self.nodes.saturating_mul(ENTRIES_PER_NODE) as usize;
            while self.endings.grow(self.rules, earned.min(self.budget.bytes / 2))? {}
        }
        Ok(())
    }
}

/// Bounds on the gain at one position.
#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    lower: i16,
    upper: i16,
    best: Option<u8>,
    /// The logarithm of the nodes that the bounds cost.
    effort: u8,
}

impl Entry {
    /// No position has the key 0.
    const EMPTY: Entry = Entry { key: 0, lower: 0, upper: 0, best: None, effort: 0 };
}

/// One cache line of entries.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket([Entry; 4]);

/// It grows as it fills. Once it cannot, the cheapest entries give way.
struct BoundsTable {
    buckets: Vec<Bucket>,
    filled: usize,
    max_bytes: usize,
}

impl BoundsTable {
    const EMPTY_BUCKET: Bucket = Bucket([Entry::EMPTY; 4]);

    fn new(max_bytes: usize) -> BoundsTable {
        BoundsTable { buckets: vec![BoundsTable::EMPTY_BUCKET; 64], filled: 0, max_bytes }
    }

    fn index(&self, key: u64) -> usize {
        hash_words([key]) as usize & (self.buckets.len() - 1)
    }

    fn get(&self, key: u64) -> Option<Entry> {
        self.buckets[self.index(key)].0.iter().find(|entry| entry.key == key).copied()
    }

    fn insert(&mut self, entry: Entry) {
        if self.filled > 2 * self.buckets.len() {
            self.grow();
        }
        let index = self.index(entry.key);
        let loss = |old: &&mut Entry| (old.key != entry.key, old.key != 0, old.effort);
        if let Some(slot) = self.buckets[index].0.iter_mut().min_by_key(loss) {
            self.filled += usize::from(slot.key == 0);
            *slot = entry;
        }
    }

    /// Doubles the table if the budget holds both the old one and the new.
    fn grow(&mut self) {
        let (mut larger, size) = (Vec::new(), 2 * self.buckets.len());
        if size_of_val(&self.buckets[..]) > self.max_bytes / 3 {
            return;
        }
        if larger.try_reserve_exact(size).is_err() {
            self.max_bytes = 0;
            return;
        }
        larger.resize(size, BoundsTable::EMPTY_BUCKET);
        self.filled = 0;
        let entries = std::mem::replace(&mut self.buckets, larger).into_iter().flat_map(|b| b.0);
        entries.filter(|entry| entry.key != 0).for_each(|entry| self.insert(entry));
    }
}
