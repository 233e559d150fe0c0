//! Lists of legal moves, kept for the players and watchers who ask for the same one.

use std::sync::Arc;

use quick_cache::Weighter;
use quick_cache::sync::Cache;

use super::board::legal_moves;
use crate::failure::Result;
use crate::game::Snapshot;
use crate::secrets::GameId;
use crate::{proto, workers};

/// About 10 MB.
const KEPT_MOVES: u64 = 30_000;
const USUAL_MOVES_PER_LIST: usize = 30;

type MoveList = Arc<proto::ListLegalMovesResponse>;

#[derive(Clone)]
struct ByLength;

impl Weighter<GameId, MoveList> for ByLength {
    fn weight(&self, _: &GameId, list: &MoveList) -> u64 {
        list.moves.len() as u64 + 1
    }
}

/// The latest list of each recent game, in the default notation.
pub struct MoveLists(Cache<GameId, MoveList, ByLength>);

impl MoveLists {
    pub fn new() -> MoveLists {
        let lists = KEPT_MOVES as usize / USUAL_MOVES_PER_LIST;
        MoveLists(Cache::with_weighter(lists, KEPT_MOVES, ByLength))
    }

    pub async fn get(
        &self,
        snapshot: Arc<Snapshot>,
        notation: String,
    ) -> Result<proto::ListLegalMovesResponse> {
        let (id, version, is_default) = (snapshot.id, snapshot.version(), notation.is_empty());
        if let Some(list) = self.0.get(&id).filter(|list| is_default && list.version == version) {
            return Ok(Arc::unwrap_or_clone(list));
        }
        let mut moves = workers::run({
            let snapshot = snapshot.clone();
            move || legal_moves(&snapshot.game, &notation)
        })
        .await?;
        if snapshot.state().seat.is_none() {
            moves.clear();
        }
        let list = proto::ListLegalMovesResponse { version, moves };
        if is_default {
            self.0.insert(id, Arc::new(list.clone()));
        }
        Ok(list)
    }
}
