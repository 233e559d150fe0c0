//! The arguments that choose a game, shared by the commands.

use std::io::{Write, stderr};

use boardhouse::search::Agent;
use boardhouse::{Game, GameBuilder, Spec};

#[derive(clap::Args)]
pub struct GameArgs {
    /// The variant, as `boardhouse variants` lists them
    pub variant: String,
    /// Set one of the variant's options; may be repeated
    #[arg(long = "option", short, value_name = "NAME=VALUE", value_parser = name_and_value)]
    pub options: Vec<(String, String)>,
    /// Start from this position
    #[arg(long, value_name = "TEXT")]
    pub position: Option<String>,
    /// Fix the dice and every other random choice
    #[arg(long)]
    pub seed: Option<u64>,
}

impl GameArgs {
    pub fn builder(&self) -> GameBuilder {
        let mut builder = Game::builder(&self.variant);
        for (name, value) in &self.options {
            builder = builder.option(name, value);
        }
        if let Some(position) = &self.position {
            builder = builder.position(position);
        }
        if let Some(seed) = self.seed {
            builder = builder.seed(seed);
        }
        builder
    }

    /// Prints the warnings of agents that are about to play this game.
    pub fn warn<'a>(&self, agents: impl IntoIterator<Item = &'a Agent>) -> boardhouse::Result<()> {
        let game = self.builder().build()?;
        agents.into_iter().for_each(|agent| warn(agent, game.spec()));
        Ok(())
    }
}

pub fn warn(agent: &Agent, spec: &Spec) {
    if let Some(text) = agent.warning(spec) {
        _ = writeln!(stderr(), "warning: {text}");
    }
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE, such as pits=4")?;
    Ok((name.to_owned(), value.to_owned()))
}
