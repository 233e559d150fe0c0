//! Any game, with any text in its tags, is read back as it was written.

use boardhouse::records::{ReadOptions, Record, write_records};
use boardhouse::{Error, Game, Outcome, Reason, Seat, interruptible, variants};
use proptest::prelude::any;
use proptest::proptest;
use proptest::sample::select;

use crate::{assert_stable, config, random_game, read, read_one};

fn any_game(variant: &str, seed: u64, plies: usize) -> Game {
    let builder = Game::builder(variant);
    let builder = match (variant.starts_with("backgammon"), seed % 3) {
        (true, 0) => builder.option("match_length", 5),
        (true, 1) => builder.option("beavers", true),
        _ => builder,
    };
    random_game(builder, seed, plies)
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn every_way_to_end_is_read_back(
        variant in select(variants()), seed: u64, plies in 0..40_usize, end in 0..7, first: bool,
    ) {
        let mut game = any_game(variant.id(), seed, plies);
        let seat = if first { Seat::Zero } else { Seat::One };
        // An end that the game refuses leaves it as it was, which is a case too.
        let _ = match end {
            0 => game.resign(seat, None),
            1 => game.resign(seat, Some(2)),
            2 => game.time_out(seat),
            3 => game.agree_draw(),
            4 => game.adjudicate(Outcome::draw(Reason::Aborted)),
            5 => game.adjudicate(Outcome::win(seat, Reason::Forfeit)),
            _ => Ok(()),
        };
        let record = game.record(&[]).unwrap();
        assert_eq!(record.moves(), game.moves(), "{record}");
        assert_eq!(record.replay().outcome(), game.outcome(), "{record}");
        assert_stable(&record);
    }

    #[test]
    fn any_text_in_a_tag_stays_text(
        variant in select(vec!["chess", "checkers", "oware", "backgammon"]),
        name in "([\\[\\]{}\"\\\\;:%\n\r *]|Game 1|1 point match|1-0|.){0,12}",
        seed in any::<u64>(),
    ) {
        let game = any_game(variant, seed, 5);
        let record = game.record(&[("P1", &name), ("P2", &name)]).unwrap();
        let one_line = name.replace(|c: char| c.is_control() || "\u{2028}\u{2029}".contains(c), " ");
        assert_eq!(record.tag("P1"), Some(&*one_line));
        assert_eq!(read_one(&record.to_string()).moves(), game.moves());
    }
}

#[test]
fn one_file_holds_every_variant() {
    let games: Vec<_> = variants().iter().map(|variant| any_game(variant.id(), 0, 9)).collect();
    let mut file = Vec::new();
    write_records(&mut file, games.iter().map(|game| game.record(&[]).unwrap())).unwrap();
    let moves: Vec<_> = read(&file).into_iter().map(|record| record.unwrap().moves()).collect();
    assert_eq!(moves, games.iter().map(Game::moves).collect::<Vec<_>>());
}

#[test]
fn saved_bytes_keep_the_tags_and_the_line() {
    let record = read_one("\n\n[White \"Ann\"]\n\n1. e4 {best} *");
    let copy = Record::from_bytes(&record.to_bytes().unwrap()).unwrap();
    assert_eq!((copy.tags(), copy.line()), (record.tags(), 3));
    assert_eq!(copy.annotated_moves(), record.annotated_moves());
}

#[test]
fn saved_bytes_cannot_forge_moves_by_the_name_of_a_tag() {
    let saved = String::from_utf8(read_one("[White \"Ann\"]\n\n*").to_bytes().unwrap()).unwrap();
    let forged = saved.replace(r#"["White","#, r#"["White]\n1. e4 {","#);
    assert!(matches!(Record::from_bytes(forged.as_bytes()), Err(Error::Restore(_))));
}

#[test]
fn saved_tags_that_contradict_their_game_are_refused() {
    let record = Game::new("backgammon").unwrap().record(&[("Event", "21")]).unwrap();
    let saved = String::from_utf8(record.to_bytes().unwrap()).unwrap();
    let forged = saved.replace(r#"["Event","#, r#"["GameType","#);
    assert!(matches!(Record::from_bytes(forged.as_bytes()), Err(Error::Restore(_))));
}

#[test]
fn control_characters_in_a_value_count_as_the_spaces_that_they_are_written_as() {
    let record = read_one("[GameType \"21\x02,B,8,8\"]\n[Result \"1-0\x02\"]\n\n*");
    assert_eq!((record.spec().variant().id(), record.result()), ("draughts-english", "1-0"));
    assert_stable(&record);

    let record = read_one("[Result \"0-\0\u{85}1\"]\n\n1. e4");
    assert_eq!((record.tag("Result"), record.result()), (Some("0-  1"), "0-1"));
    assert_stable(&record);
}

#[test]
fn a_repeated_tag_does_not_split_its_game_when_written() {
    let record = read_one("[SetUp \"0\"]\n[Site \"a\"]\n[Site \"b\"]\n\n1. e4 0-1");
    assert_eq!(read_one(&record.to_string()).tag("Site"), Some("b"));
    assert_stable(&record);
}

#[test]
fn a_comment_in_a_match_is_never_written_as_a_tag() {
    let record = read_one("; \x19[CubeLimit \"2\"]\n\n3 point match\n\nGame 1\nA : 0   B : 0\n");
    assert_eq!(record.tag("CubeLimit"), None);
    assert_eq!(read_one(&record.to_string()).spec().options(), record.spec().options());
}

#[test]
fn a_read_can_be_stopped() {
    let mut records = ReadOptions::new().read(std::io::repeat(b' '), "endless");
    assert_eq!(interruptible(|| true, || Ok(records.next().is_some())), Err(Error::Interrupted));
    assert!(records.next().is_none());
}
