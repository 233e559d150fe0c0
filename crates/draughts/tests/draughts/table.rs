//! A game to put questions to, in the players' notation.

use boardhouse_core::{
    Dice, Error, Game, OptionKind, OptionSpec, Random, Reason, Seat, parse_position,
};
use boardhouse_draughts::{Draughts, VARIANTS};

/// The rules of `english`, or with options, of `playtive king_landing=adjacent`.
pub fn rules(variant: &str) -> Draughts {
    let (name, options) = variant.split_once(' ').unwrap_or((variant, ""));
    let id = format!("draughts-{name}");
    VARIANTS.iter().find(|variant| variant.info.id == id).unwrap().rules(options).unwrap()
}

/// Every variant as it is, and then so many with random options.
pub fn rule_sets(with_options: usize) -> Vec<String> {
    let name = |id: &str| id.trim_start_matches("draughts-").to_owned();
    let mut all: Vec<_> = VARIANTS.iter().map(|variant| name(variant.info.id)).collect();
    let mut random = Random::new(0);
    while all.len() < VARIANTS.len() + with_options {
        let variant = &VARIANTS[random.below(VARIANTS.len())];
        let choose = |option: &OptionSpec| {
            let value = match option.kind {
                _ if random.below(3) == 0 => option.default.unwrap().to_string(),
                OptionKind::Flag => random.pick(&[false, true]).to_string(),
                OptionKind::Integer { max, .. } => (1 + random.below(max as usize)).to_string(),
                OptionKind::Choice(words) => random.pick(words).to_owned(),
            };
            format!("{}={value}", option.name)
        };
        let options = variant.info.options.iter().map(choose).collect::<Vec<_>>().join(",");
        if variant.rules(&options).is_ok() {
            all.push(format!("{} {options}", name(variant.info.id)));
        }
    }
    all
}

/// A game in progress.
#[derive(Clone)]
pub struct Table(pub Game<Draughts>);

/// A game from a FEN, or from `start`.
pub fn table(variant: &str, fen: &str) -> Table {
    let rules = rules(variant);
    let start = (fen != "start").then(|| parse_position(&rules, fen).unwrap());
    Table(Game::new(rules, start, 0, Dice::Auto))
}

impl Table {
    /// The legal moves, in the order in which they are listed.
    pub fn moves(&self) -> Vec<String> {
        self.0.describe_moves(None).unwrap().into_iter().map(|legal| legal.text).collect()
    }

    /// The game after some moves, which commas separate.
    #[track_caller]
    pub fn after(&self, moves: &str) -> Table {
        let mut game = self.0.clone();
        for text in moves.split(", ") {
            game.play(text).unwrap();
        }
        Table(game)
    }

    /// The game after one action.
    #[track_caller]
    pub fn after_action(&self, text: &str) -> Table {
        let mut game = self.0.clone();
        game.step(game.text_to_action(text).unwrap().into()).unwrap();
        Table(game)
    }

    /// The texts of the legal actions, in the order of their numbers.
    pub fn actions(&self) -> Vec<String> {
        let text = |action: u16| self.0.action_to_text(action.into()).unwrap();
        self.0.legal_actions().into_iter().map(text).collect()
    }

    pub fn fen(&self) -> String {
        self.0.position(None).unwrap()
    }

    /// The name of the rule that a move breaks.
    #[track_caller]
    pub fn refusal(&self, text: &str) -> &'static str {
        match self.0.read_move(text) {
            Err(Error::IllegalMove { rule, .. }) => rule.name,
            other => panic!("{text} is not refused as illegal: {other:?}"),
        }
    }

    /// The moves that an ambiguous text may mean.
    #[track_caller]
    pub fn candidates(&self, text: &str) -> Vec<String> {
        match self.0.read_move(text) {
            Err(Error::AmbiguousMove { candidates, .. }) => candidates,
            other => panic!("{text} is not refused as ambiguous: {other:?}"),
        }
    }

    pub fn win(&self) -> Option<(Seat, Reason)> {
        self.0.outcome().and_then(|outcome| Some((outcome.winner?, outcome.reason)))
    }

    /// The ground of the draw, or `None` while the game goes on.
    #[track_caller]
    pub fn draw(&self) -> Option<Reason> {
        assert_eq!(self.win(), None);
        self.0.outcome().map(|outcome| outcome.reason)
    }
}
