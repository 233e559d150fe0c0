//! A game that goes on from a record.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use boardhouse::records::{ReadOptions, Record};
use boardhouse::{Error, Game, HistoryEntry, Seat};

use super::command::Draft;
use super::stored::RecordEnd;
use super::{
    Command, Event, EventKind, GameSetup, NewEvents, NewGame, Player, Snapshot, builder, options_of,
};
use crate::failure::{Failure, Result};
use crate::secrets::{Digest, GameId};
use crate::time::Moment;

const MAX_MOVES: i32 = 2000;

pub(super) fn create(
    new: &NewGame,
    text: &str,
    id: GameId,
    token_hashes: [Digest; 2],
    now: Moment,
    max_moves: i32,
) -> Result<NewEvents> {
    let record = read(text, &new.start.variant)?;
    let recorded = record.replay();
    let history = recorded.history(None)?;
    let is_move = |entry: &&HistoryEntry| matches!(entry, HistoryEntry::Move { .. });
    let most = MAX_MOVES.min(max_moves - 1);
    if history.iter().filter(is_move).count() > most as usize {
        return Err(Error::Limit(format!("a record may have at most {most} moves")).into());
    }

    let copy_under = |mut options: BTreeMap<_, _>| -> Result<(GameSetup, Vec<Event>, Draft)> {
        options.extend(new.start.options.clone());
        let builder = builder(record.spec().variant().id(), &options);
        let game = builder.position(&recorded.start_position()).build()?;
        let setup = new.setup(&game, token_hashes, now)?;
        copy(&history, &setup, game, now).map(|(earlier, last)| (setup, earlier, last))
    };
    let mut options = options_of(record.spec());
    let (mut setup, mut earlier, Draft { event, game }) =
        copy_under(options.clone()).or_else(|refusal| {
            // Over the board, chess players often go on where they could have claimed a draw.
            options.insert("draws".into(), "claim".into());
            copy_under(options).or(Err(refusal))
        })?;

    if setup.players.iter().all(Player::is_blank) {
        for (player, name) in setup.players.iter_mut().zip(record.players()) {
            player.name = name.filter(|name| Player::allows_name(name)).map(str::to_owned);
        }
    }
    setup.record_end = Some(RecordEnd {
        version: event.version + i32::from(!game.is_over()),
        position: event.state.position.clone(),
        move_counts: event.state.move_counts,
    });
    let mut snapshot = Snapshot { id, setup: Arc::new(setup), event, game };
    if !snapshot.is_over() {
        let resumed = snapshot.after(&Command::Resume, &[], now.clock_time(), now, max_moves)?;
        earlier.push(mem::replace(&mut snapshot, resumed).event);
    }
    Ok(NewEvents { earlier, snapshot })
}

fn read(text: &str, variant: &str) -> Result<Record> {
    let mut options = ReadOptions::new();
    if !variant.trim().is_empty() {
        options = options.variant(variant)?;
    }
    match options.read(text.as_bytes(), "record").next() {
        Some(first) => first.map_err(|fault| Failure::BadRecord(fault.to_string())),
        None => Err(Failure::BadRecord("the record has no game".into())),
    }
}

/// An event for the start and for each move, with the last still a draft.
fn copy(
    history: &[HistoryEntry],
    setup: &GameSetup,
    game: Game,
    now: Moment,
) -> Result<(Vec<Event>, Draft)> {
    let mut draft = Draft { event: Event { from_record: true, ..setup.first_event(now) }, game };
    let mut earlier = Vec::new();
    let mut begin_event = |draft: &mut Draft, kind: EventKind, seat: Seat| {
        draft.event.describe(setup, &draft.game);
        let next = draft.event.successor(kind, now);
        let next = Event { seat: Some(seat), from_record: true, ..next };
        earlier.push(mem::replace(&mut draft.event, next));
    };
    for entry in history {
        let cannot =
            |cause: Failure| Failure::BadRecord(format!("the record cannot be hosted: {cause}"));
        match *entry {
            HistoryEntry::Roll { ref dice } => {
                draft.game.roll(dice).map_err(|cause| cannot(cause.into()))?;
                draft.event.rolls.push(dice.clone());
            }
            HistoryEntry::Move { ref actions, .. } if actions.is_empty() => {
                return Err(cannot(Failure::bad_argument("its main line has a null move")));
            }
            HistoryEntry::Move { seat, ref text, .. } => {
                begin_event(&mut draft, EventKind::Moved, seat);
                draft.play(setup, seat, text).map_err(cannot)?;
            }
            HistoryEntry::Resignation { seat, value: value @ Some(_) } if setup.is_match() => {
                begin_event(&mut draft, EventKind::Resigned, seat);
                draft.concede(setup, seat, value).map_err(cannot)?;
            }
            // A game that was given up can be taken up again.
            _ => {}
        }
    }
    draft.event.describe(setup, &draft.game);
    Ok((earlier, draft))
}
