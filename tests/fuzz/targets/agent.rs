//! The option strings of agents and searches, and the weights of `td`.

#![no_main]

use boardhouse::search::{Agent, Search};
use boardhouse::{Batch, Error, Game, interruptible, variants};
use boardhouse_fuzz::Choices;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(agent) = Agent::with_weights("td", &[], Some(input)) {
        play(agent, "backgammon");
    }
    // Those options name a file, a program or a host, and a fuzzer must not open whatever it thinks of.
    let text = String::from_utf8_lossy(input);
    if ["weights", "path", "command", "url"]
        .iter()
        .any(|option| text.to_lowercase().contains(option))
    {
        return;
    }
    let variant = Choices::new(input).pick(&variants()).unwrap().id();
    if let Ok(agent) = text.parse::<Agent>() {
        assert_eq!(agent.to_string().parse::<Agent>().unwrap().options(), agent.options());
        play(agent, variant);
    }
    let (algorithm, options) = text.split_once(':').unwrap_or((&text, ""));
    let options: Vec<_> = options.split(',').filter_map(|pair| pair.split_once('=')).collect();
    if let Ok(search) = Search::new(algorithm, &options) {
        run(search, variant);
    }
});

fn play(agent: Agent, variant: &str) {
    let mut game = Game::builder(variant).seed(0).build().unwrap();
    let mut asked = 0..2;
    if let Ok(chosen) =
        interruptible(|| asked.next().is_none(), || agent.with_seed(0).choose(&game))
    {
        game.play(&chosen).unwrap();
    }
}

fn run(mut search: Search, variant: &str) {
    let mut batch = Batch::builder(variant, 1).seed(0).threads(1).build().unwrap();
    let (actions, mut rounds) = (batch.spec().num_actions(), 0..40);
    let decisions = search.run(&batch, None, |leaves| {
        rounds.next().ok_or(Error::Interrupted)?;
        leaves.answer(&vec![0.0; actions], &[0.5])
    });
    if let Ok(decisions) = decisions {
        batch.step(&decisions.actions, None).unwrap();
    }
}
