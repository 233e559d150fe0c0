//! The quiescence search, which tries only tactical actions at depth zero and below.

use boardhouse_core::{Rules, Seat};

use super::worker::{DECIDED, NodeInfo, Window, Worker, table_cutoff};
use crate::Evaluator;
use crate::meter::Halt;

impl<R: Rules, E: Evaluator<R>> Worker<'_, R, E> {
    /// The score of standing pat, or of the best tactical action.
    pub fn quiescence(
        &mut self,
        seat: Seat,
        ply: usize,
        depth: i32,
        window: Window,
        can_stand_pat: bool,
    ) -> Result<i32, Halt> {
        let key = self.techniques.quiescence_table.then(|| self.key(ply));
        key.inspect(|&key| self.table.prefetch(key));
        let stand_pat = can_stand_pat.then(|| self.evaluate(seat, ply));
        if let Some(score) = stand_pat.filter(|&score| score >= window.beta) {
            return Ok(score);
        }
        let hit = key.and_then(|key| self.table.get(key));
        if let Some(score) = hit.and_then(|entry| table_cutoff(entry, ply, depth, window)) {
            return Ok(score);
        }
        let node = NodeInfo { stand_pat, ..NodeInfo::default() };
        if key.is_some() && hit.is_none_or(|entry| entry.depth == 0) {
            self.search_and_store(seat, ply, depth, window, node)
        } else {
            Ok(self.search_actions(seat, ply, depth, window, node)?.0)
        }
    }

    /// Ranks the tactical actions at `ply` into `pending`.
    #[inline]
    pub fn queue_tactical(&mut self, seat: Seat, ply: usize, stand_pat: i32, alpha: i32) {
        let state = &mut self.states[ply];
        let prunes = self.techniques.delta_pruning && alpha < DECIDED;
        let margin = prunes.then(|| self.evaluator.delta_margin(state.position())).flatten();
        let least = margin.map_or(0, |margin| (alpha - stand_pat - margin).max(0));
        self.tactical.clear();
        let actions = if self.evaluator.list_tactical(state.position(), least, &mut self.tactical) {
            &self.tactical
        } else {
            state.list(self.rules);
            state.actions()
        };
        for &action in actions {
            let score = self.evaluator.tactical_score(self.rules, state.position(), action);
            if score > least {
                self.pending.push(self.ordering.rank((seat, ply), action, score, |_| 0, None));
            }
        }
    }
}
