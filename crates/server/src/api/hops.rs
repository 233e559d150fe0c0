//! ListNextHops.

use boardhouse::{Error, Game, NextHop};

use super::positions::{last_moves, play_through, seat_to_move};
use super::{board, requests};
use crate::failure::{Failure, Result};
use crate::proto;

pub fn list_next(request: proto::ListNextHopsRequest) -> Result<proto::ListNextHopsResponse> {
    let start = requests::start(request.variant, request.options, request.position);
    let mut game = play_through(&start, &request.moves, &request.rolls)?;
    seat_to_move(&game)?;
    let mut is_whole = false;
    for given in &request.hops {
        if is_whole {
            return Err(Failure::bad_argument("the move is whole before the last of the hops"));
        }
        game.step(meant_by(given, &game)?.action)?;
        is_whole = !game.is_mid_move();
    }
    let (hops, r#move) = match is_whole {
        true => (Vec::new(), last_moves(&game, 1, None)?.pop()),
        false => (game.next_hops().into_iter().map(Into::into).collect(), None),
    };
    Ok(proto::ListNextHopsResponse { hops, r#move, board: Some(game.board().into()) })
}

/// The one hop that has all that a client has said of it.
fn meant_by(given: &proto::Hop, game: &Game) -> Result<NextHop> {
    let agrees = |given: &str, actual: Option<&str>| given.is_empty() || actual == Some(given);
    let mut fitting = game.next_hops();
    fitting.retain(|hop| {
        agrees(&given.from_cell, hop.from.as_deref())
            && agrees(&given.to_cell, hop.to.as_deref())
            && agrees(&given.promotion, hop.promotion)
            && agrees(&given.text, Some(&hop.text))
            && [0, hop.effect.die.map_or(0, i32::from)].contains(&given.die)
            && [0, board::kind(hop.kind).into()].contains(&given.kind)
    });
    let text = match given.text.as_str() {
        "" => format!("{} to {}", given.from_cell, given.to_cell),
        text => text.to_owned(),
    };
    match fitting.len() {
        0 => {
            let to = Some(given.to_cell.as_str()).filter(|cell| !cell.is_empty());
            Err(Error::illegal_move(&text, game.rule_against_hop(&given.from_cell, to)).into())
        }
        1 => Ok(fitting.remove(0)),
        _ => {
            let candidates = fitting.into_iter().map(|hop| hop.text).collect();
            Err(Error::AmbiguousMove { text, candidates }.into())
        }
    }
}

impl From<NextHop> for proto::Hop {
    fn from(hop: NextHop) -> proto::Hop {
        let cells = (hop.from.unwrap_or_default(), hop.to.unwrap_or_default());
        proto::Hop {
            promotion: hop.promotion.unwrap_or_default().into(),
            kind: board::kind(hop.kind).into(),
            text: hop.text,
            ..board::hop(cells, hop.effect)
        }
    }
}
