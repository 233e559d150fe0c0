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
const CALLS: [&str; 6] = ["undo", "resign 01", "resign 1", "time 0", "claim", "agree"];

fn main() -> Result {
    for (index, agent) in AGENTS.iter().enumerate() {
        write("agent", &index.to_string(), agent)?;
    }
    // The smallest network: one layer of five outputs, with 196 inputs and a bias.
    write("agent", "network", [&b"BHTD0001\x01\0\0\0\x05\0\0\0"[..], &[0; 197 * 5 * 4]].concat())?;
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
            _ => continue,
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
    write("records", &name, record.to_string())?;
    write("saved", &format!("record-{name}"), record.to_bytes()?)?;
    write("saved", &format!("game-{name}"), game.to_bytes())?;

    let builder = Batch::builder(variant.id(), 2).seed(0).threads(1).history(2).max_steps(2);
    if let Ok(mut batch) = builder.opening_moves(1).positions(vec![position]).build() {
        for _ in 0..3 {
            let actions = batch.random_actions();
            batch.step(&actions, None)?;
        }
        write("saved", &format!("batch-{name}"), batch.to_bytes())?;
    }
    Ok(())
}

fn write(fuzzer: &str, name: &str, content: impl AsRef<[u8]>) -> Result {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(fuzzer);
    fs::create_dir_all(&folder)?;
    Ok(fs::write(folder.join(name), content)?)
}
