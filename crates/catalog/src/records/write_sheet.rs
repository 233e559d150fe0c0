//! Writes PGN, PDN, and the format like them for mancala.

use boardhouse_core::{RecordForm, Rules, Turn};
use boardhouse_records::{Movetext, Sheet, Tags, Token, Verdict};

use super::replay::{Item, retell};
use super::{Record, facts, identify};
use crate::{Colour, Dice, Game, Result, Seat};

/// The tags that the format's standard asks of every game, with its words for "unknown".
pub fn roster(form: RecordForm) -> Tags {
    const SEVEN_TAGS: [(&str, &str); 7] = [
        ("Event", "?"),
        ("Site", "?"),
        ("Date", "????.??.??"),
        ("Round", "?"),
        ("White", "?"),
        ("Black", "?"),
        (facts::RESULT, "*"),
    ];
    let tags = SEVEN_TAGS.iter().filter(|_| matches!(form, RecordForm::Pgn { .. }));
    Tags(tags.map(|&(name, value)| (name.to_owned(), value.to_owned())).collect())
}

/// The moves of a game, without annotations.
pub fn sheet_of(game: &Game) -> Sheet {
    let mut sheet = Sheet::new(1);
    for text in game.moves() {
        sheet.push(Token::Move(&text), 1);
    }
    sheet
}

/// States why the game ended, unless any reader can see that on the board.
pub fn state_ending(game: &Game, tags: &mut Tags) {
    let turn = by_family!(&game.inner, game => {
        game.rules().expand(game.state().position(), &mut Vec::new())
    });
    if let Some(outcome) = game.outcome().filter(|_| !matches!(turn, Turn::Over(_))) {
        facts::state_termination(Some(outcome.reason), tags);
    }
}

pub fn write(record: &Record, sheet: &Sheet) -> Result<String> {
    let (game, mut tags) = (&record.game, record.tags.clone());
    let result = result_code(record);
    // A code such as `+/-` or `4-6` says more than ours, so it stays in the tag.
    let stated = tags.known(facts::RESULT).map(Verdict::read);
    if stated != Some(record.verdict) || tags.get(facts::RESULT).is_some_and(is_plain_code) {
        tags.set(facts::RESULT, result);
    }
    state_variant(game, &mut tags);
    facts::state_options(game.spec(), &[], &mut tags);
    let start = state_start(game, &mut tags);

    let is_pgn = matches!(game.form(), RecordForm::Pgn { .. });
    let fullmove = |fen: &String| fen.rsplit(' ').next()?.parse().ok();
    let mut moves =
        Movetext::new(start.as_ref().filter(|_| is_pgn).and_then(fullmove).unwrap_or(1));
    // After a FEN, PDN numbers White's moves, even in the variants that Black opens.
    let dark_opens = game.board().colours[Seat::Zero] == Colour::Dark;
    let numbered = if dark_opens && start.is_some() { Seat::One } else { Seat::Zero };
    retell(game, sheet, is_pgn.then_some("san"), |item| match item {
        Item::Move(seat, text) => moves.add_move(text, seat == numbered),
        Item::Note(Token::Comment(text)) => moves.add_comment(text),
        Item::Note(Token::Nag(nag)) => moves.add_nag(nag),
        Item::Note(Token::Open) => moves.open_variation(),
        Item::Note(Token::Close) => moves.close_variation(),
        Item::Note(Token::Move(_) | Token::Number(_)) => {}
    })?;

    let mut text = String::new();
    tags.write(&mut text);
    Ok(text + "\n" + &moves.finish(result))
}

fn result_code(record: &Record) -> &'static str {
    match record.verdict.filter(|_| identify::counts_two_points(record.spec().variant())) {
        Some(Verdict::Win(seat)) => ["2-0", "0-2"][seat],
        Some(Verdict::Draw) => "1-1",
        None => record.result(),
    }
}

fn is_plain_code(code: &str) -> bool {
    !code.is_ascii() || code.contains(['1', '2']) && !code.contains(|c| ('3'..='9').contains(&c))
}

fn state_variant(game: &Game, tags: &mut Tags) {
    let (name, game_type) = match game.form() {
        RecordForm::Pgn { variant_tag } => (variant_tag, None),
        RecordForm::Pdn { game_type: Some(game_type) } => (None, Some(game_type)),
        _ => (Some(game.spec().variant().id()), None),
    };
    // A tag that names no variant, such as `[Variant "From Position"]`, is the user's to keep.
    for (tag, value) in [("Variant", name), ("GameType", game_type)] {
        let alone = Tags(tags.get(tag).map(|text| (tag.into(), text.into())).into_iter().collect());
        if value.is_some() || !matches!(identify::stated(&alone, "Variant", None), Ok(None)) {
            tags.set_or_remove(tag, value);
        }
    }
}

/// States the start, and returns it, unless it is the variant's only usual one.
fn state_start(game: &Game, tags: &mut Tags) -> Option<String> {
    let form = game.form();
    let notation = matches!(form, RecordForm::Pdn { .. }).then_some("pdn");
    let [start, usual] = by_family!(&game.inner, game => {
        let usual = boardhouse_core::Game::new(game.rules().clone(), None, 0, Dice::Manual);
        [game, &usual].map(|game| game.start_position(notation).expect("PDN has its notation"))
    });
    let has_many_starts = matches!(form, RecordForm::Pgn { variant_tag: Some(_) });
    let start = (has_many_starts || start != usual).then_some(start);
    if form == RecordForm::Tagged {
        tags.set_or_remove(facts::POSITION, start.as_deref());
    } else {
        tags.set_or_remove("SetUp", start.as_ref().map(|_| "1"));
        tags.set_or_remove("FEN", start.as_deref());
    }
    start
}
