//! Fills each fuzzer's corpus with what boardhouse itself writes.

use std::error::Error;
use std::fs;
use std::path::Path;

use boardhouse::{Batch, Dice, Game, HistoryEntry, OptionKind, Seat, Variant, variants};
use boardhouse_fuzz::{Choices, advance};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const AGENTS: [&str; 7] = [
    "random:seed=1",
    "mcts:simulations=2,exploration=1.4,seconds=0.5",
    "alphabeta:depth=1,nodes=50",
    "td",
    "bot:level=1",
    "gumbel:simulations=4,considered_actions=2,value_scale=0.1,explore=false,seed=0",
    "puct:simulations=4,exploration=1,dirichlet_alpha=0.3,dirichlet_fraction=0.2,temperature=1,seed=0",
];
/// What is read but never written.
const RECORDS: [(&str, &str); 11] = [
    ("epd", "6k1/8/8/8/8/8/8/3R2K1 w KQ - bm Rd7 Rd8+; id \"a;b\"; hmvc 3;\n"),
    ("epd", "4k3/8/8/8/8/8/8/1R3K2 b B - 0 9 ;D1 5 ;D2 20\n4k3/8/8/8/8/8/8/4K2R w K -\n"),
    (
        "sgf",
        "(;FF[4]GM[6]MI[length:3][game:0][ws:0][bs:0]PW[A\\]]PB[B]RU[Crawford]RE[W+2R]\n;W[31hefe]C[c];B[double];W[take];PL[B]DI[66])\n\
             (;FF[4]GM[6]MI[length:3][game:1][ws:2][bs:0];B[65aggl](;W[21])(;W[43]))\n",
    ),
    (
        "sgf",
        "(;GM[6]DT[2024-05-01]RU[Jacoby]RE[B+4];W[31hefe];B[double];W[double];B[double];W[drop])",
    ),
    (
        "sgf",
        "(;GM[6]MI[length:5][ws:4];PL[W]AE[a:y]AW[a][b][y]AB[s][x];CV[2];CP[b];PL[B]DI[21];B[21xzst])",
    ),
    (
        "mat",
        "; [Site \"BackgammonGalaxy\"]\n16 point match\nGame 1\nA : 0  B : 0\n  1) 31: 8/5 6/5      1)  Losses 1 point    Wins 1 point\n",
    ),
    (
        "mat",
        "0 point match\nGame 1\nA : 0  B : 0\n  1) 31: 8/5 6/5    Doubles => 2\n  2)  Beavers => 4    Raccoons => 8\n  3)  Takes\n      Wins 8 points\n",
    ),
    (
        "pdn",
        "[GameType \"23,W,8,8,A0,0\"]\n[Result \"12-10\"]\n/FEN \"W:WKa1,c3:Bd4,f6,b6\"/ 1. c:g7 % c\nba5 ; }\n12-10\n",
    ),
    ("pdn", "[GameType \"25\"]\n1. cd4 fxg5! (1... fe5 2. d4:f6) 2. gf4*\n"),
    ("pdn", "[GameType \"21\"]\n[FEN \"B:W14,15,22,23,28:B10\"]\n1... 10x26 2. 15-11 1-1\n"),
    (
        "pgn",
        "[]\n[Termination \"A won on time\"]\n1. f3‼ e5 {a comment that is long enough to be wrapped [%clk 0:01:00] when it is \nwritten,\nand has lines} (1... d5±) 2. g4 Qh4#0-1\n",
    ),
];
const CALLS: [&str; 6] = ["undo", "resign 01", "resign 1", "time 0", "claim", "agree"];

fn main() -> Result {
    for (index, agent) in AGENTS.iter().enumerate() {
        write("agent", &index.to_string(), agent)?;
    }
    // The smallest network: one layer of five outputs, with 196 inputs and a bias.
    write("agent", "network", [&b"BHTD0001\x01\0\0\0\x05\0\0\0"[..], &[0; 197 * 5 * 4]].concat())?;
    for (index, (format, text)) in RECORDS.iter().enumerate() {
        write(&format!("records-{format}"), &index.to_string(), text)?;
    }
    for variant in variants() {
        for calls in [0, 9, 30, 60, 120] {
            seed_from_a_game(&variant, calls)?;
        }
    }
    Ok(())
}

/// Takes a position from so many calls into a game, and a few more moves from there.
fn seed_from_a_game(variant: &Variant, calls: usize) -> Result {
    let name = format!("{}-{calls}", variant.id());
    let mut choices = Choices::new(&name);
    let mut script = format!("{}\nmanual\n", variant.id());
    let mut builder = Game::builder(variant.id()).seed(0).dice(Dice::Manual);
    for option in variant.options() {
        let value = match option.kind {
            OptionKind::Flag => choices.pick(&[true, false]).unwrap().to_string(),
            OptionKind::Integer { min, max } => choices.pick(&[min, max]).unwrap().to_string(),
            OptionKind::Choice(words) => choices.pick(words).unwrap().to_string(),
        };
        let with_option = builder.clone().option(option.name, &value);
        if calls > 0 && with_option.build().is_ok() {
            builder = with_option;
            script += &format!("{} {value}\n", option.name);
        }
    }
    let mut game = builder.build()?;
    (0..calls).for_each(|_| advance(&mut game, &mut choices));
    let other_notation = game.position_in("gnu").ok().filter(|_| calls > 30);
    let position = other_notation.unwrap_or_else(|| game.position());
    script += &format!("position {position}\nearlier {position}\n\n");

    let mut game = builder.position(&position).build()?;
    (0..6).for_each(|_| advance(&mut game, &mut choices));
    for entry in game.history(Some("san")).or_else(|_| game.history(None))? {
        script += &match entry {
            HistoryEntry::Move { text, .. } => format!("{text}\n"),
            HistoryEntry::Roll { dice } => format!("roll {}{}\n", dice[0], dice[1]),
            _ => continue,
        };
    }
    if let Some(&action) = choices.pick(&game.legal_actions()) {
        script += &format!("step {}\n", game.action_to_text(action)?);
    }
    write("game", &name, script + choices.pick(&CALLS).unwrap())?;

    if calls == 9 {
        game.resign(Seat::One, None).ok();
    }
    let record = game.record(&[("Event", "Seed")])?;
    // Mancala's records have the syntax of PGN.
    write(
        &format!("records-{}", record.extension().replace("txt", "pgn")),
        &name,
        record.to_string(),
    )?;
    write("saved", &format!("record-{name}"), record.to_bytes()?)?;
    write("saved", &format!("game-{name}"), game.to_bytes())?;

    let builder = Batch::builder(variant.id(), 2).seed(0).threads(1).history(2).max_steps(2);
    if let Ok(mut batch) = builder.opening_moves(1).positions(vec![position]).build() {
        for _ in 0..3 {
            let actions = batch.random_actions();
            batch.step(&actions, None)?;
        }
        write("saved", &format!("batch-{name}"), batch.to_bytes()?)?;
    }
    Ok(())
}

fn write(fuzzer: &str, name: &str, content: impl AsRef<[u8]>) -> Result {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(fuzzer);
    fs::create_dir_all(&folder)?;
    Ok(fs::write(folder.join(name), content)?)
}
