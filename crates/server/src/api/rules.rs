//! RulesService.

use boardhouse::{Error, Game, OptionKind, OptionSpec, Variant};
use tokio_util::sync::CancellationToken;
use tonic::{Request, Response};

use super::board::{legal_moves, roll, seat};
use super::{Reply, requests};
use crate::failure::{Failure, Result};
use crate::game::{BotLevel, PlayedMove, Start};
use crate::proto::{self, rules_service_server::RulesService};
use crate::workers::Lane;

const MAX_MOVES: usize = 2000;

pub struct Rules {
    inspections: Lane,
    suggestions: Lane,
}

impl Rules {
    pub fn new() -> Rules {
        Rules { inspections: Lane::new(), suggestions: Lane::new() }
    }
}

#[tonic::async_trait]
impl RulesService for Rules {
    async fn list_variants(
        &self,
        _: Request<proto::ListVariantsRequest>,
    ) -> Reply<proto::ListVariantsResponse> {
        let variants = boardhouse::variants().iter().map(Into::into).collect();
        Ok(Response::new(proto::ListVariantsResponse { variants }))
    }

    async fn inspect_position(
        &self,
        request: Request<proto::InspectPositionRequest>,
    ) -> Reply<proto::InspectPositionResponse> {
        let inspect = || {
            let request = request.into_inner();
            let start = requests::start(request.variant, request.options, request.position);
            describe(&play_through(&start, &request.moves, &request.rolls)?, &request.notation)
        };
        Ok(Response::new(self.inspections.try_run(inspect).await?))
    }

    async fn suggest_move(
        &self,
        request: Request<proto::SuggestMoveRequest>,
    ) -> Reply<proto::SuggestMoveResponse> {
        let request = request.into_inner();
        let level = BotLevel::new(request.bot_level)?.unwrap_or(BotLevel::DEFAULT);
        // The search stops if the client stops waiting.
        let abandoned = CancellationToken::new();
        let _waiting = abandoned.clone().drop_guard();
        let suggest = move || {
            let start = requests::start(request.variant, request.options, request.position);
            let game = play_through(&start, &request.moves, &request.rolls)?;
            let text = level.choose(&game, || abandoned.is_cancelled())?;
            Ok(PlayedMove::from(game.describe_move(&text)?))
        };
        let r#move = Some(self.suggestions.try_run(suggest).await?.into());
        Ok(Response::new(proto::SuggestMoveResponse { r#move }))
    }
}

/// The game after these moves, with the next of `rolls` whenever one is due.
fn play_through(start: &Start, moves: &[String], rolls: &[proto::Roll]) -> Result<Game> {
    if moves.len() > MAX_MOVES {
        return Err(Error::Limit(format!("at most {MAX_MOVES} moves may be given")).into());
    }
    // The seed fixes a start that would be random, so that one question has one answer.
    let mut game = start.builder().seed(0).build()?;
    let mut rolls = rolls.iter();
    let mut roll_if_due = |game: &mut Game| -> Result<()> {
        while game.needs_roll()
            && let Some(roll) = rolls.next()
        {
            game.roll(&requests::dice(roll)?)?;
        }
        Ok(())
    };
    roll_if_due(&mut game)?;
    for text in moves {
        game.play(text)?;
        roll_if_due(&mut game)?;
    }
    match rolls.len() {
        0 => Ok(game),
        spare => Err(Failure::bad_argument(format!("{spare} of the rolls never became due"))),
    }
}

fn describe(game: &Game, notation: &str) -> Result<proto::InspectPositionResponse> {
    let possible_rolls = game.possible_rolls().into_iter().map(|possible| proto::PossibleRoll {
        roll: Some(roll(&possible.dice)),
        probability: possible.probability,
    });
    Ok(proto::InspectPositionResponse {
        position: game.position(),
        board: Some(game.board().into()),
        seat: game.seat().map(seat),
        moves: legal_moves(game, notation)?,
        outcome: game.outcome().map(Into::into),
        possible_rolls: possible_rolls.collect(),
        claimable_draw: game.claimable_draw().map_or("", |reason| reason.name()).into(),
    })
}

impl From<&Variant> for proto::Variant {
    fn from(variant: &Variant) -> proto::Variant {
        proto::Variant {
            id: variant.id().into(),
            aliases: strings(variant.aliases()),
            family: variant.family().into(),
            summary: variant.summary().into(),
            options: variant.options().iter().map(Into::into).collect(),
        }
    }
}

impl From<&OptionSpec> for proto::VariantOption {
    fn from(option: &OptionSpec) -> proto::VariantOption {
        let mut described = proto::VariantOption {
            name: option.name.into(),
            description: option.description.into(),
            default_value: option.default.map(|value| value.to_string()),
            ..Default::default()
        };
        match option.kind {
            OptionKind::Flag => described.choices = strings(&["true", "false"]),
            OptionKind::Choice(words) => described.choices = strings(words),
            OptionKind::Integer { min, max } => {
                (described.minimum, described.maximum) = (Some(min.into()), Some(max.into()));
            }
            _ => {}
        }
        described
    }
}

fn strings(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.into()).collect()
}
