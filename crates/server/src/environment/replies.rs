//! A batch's steps, games and spec, as messages.

use boardhouse::{Batch, Game, Spec, Step};

use super::arrays::{array, indices, observations};
use crate::proto::batch_step::Mask;
use crate::proto::{self, MaskFormat};

pub fn spec(spec: &Spec) -> proto::BatchSpec {
    let options = spec.options().into_iter().map(|(name, value)| (name.into(), value.to_string()));
    proto::BatchSpec {
        variant: spec.variant().id().into(),
        options: options.collect(),
        encoding: spec.encoding(),
        num_actions: spec.num_actions() as u32,
        observation_high: Some(array(&spec.observation_high(), &spec.observation_shape()[1..])),
        max_return: spec.max_return().into(),
    }
}

/// What the batch's last change wrote.
pub fn step(batch: &Batch, masks: MaskFormat) -> proto::BatchStep {
    let (step, shape) = (batch.last_step(), batch.observation_shape());
    let mask = match masks {
        MaskFormat::Unspecified => {
            Mask::ActionMask(array(&step.action_mask, &[batch.spec().num_actions()]))
        }
        MaskFormat::Lists => {
            let (actions, offsets) = batch.legal_actions();
            let (actions, offsets) = (Some(array(&actions, &[])), Some(indices(offsets)));
            Mask::LegalActions(proto::LegalActions { actions, offsets })
        }
    };
    proto::BatchStep {
        observation: Some(observations(&step.observation, &shape)),
        mask: Some(mask),
        seat: Some(array(&step.seat, &[])),
        rewards: Some(array(step.rewards.as_flattened(), &[2])),
        terminated: Some(array(&step.terminated, &[])),
        truncated: Some(array(&step.truncated, &[])),
        endings: Some(endings(step, &shape)),
    }
}

fn endings(step: &Step, shape: &[usize]) -> proto::Endings {
    let (mut reasons, mut seats, mut seen) = (Vec::new(), Vec::new(), Vec::new());
    for ending in &step.endings {
        reasons.push(ending.outcome.map_or("max_steps", |outcome| outcome.reason.name()).into());
        seats.push(ending.seat.map_or(-1, |seat| seat as i8));
        seen.extend_from_slice(&ending.observations);
    }
    proto::Endings {
        rows: Some(indices(step.endings.iter().map(|ending| ending.row))),
        reasons,
        observations: Some(array(&seen, &[&[2], shape].concat())),
        seats: Some(array(&seats, &[])),
    }
}

pub fn game(game: Game) -> proto::RowGame {
    proto::RowGame {
        start_position: game.start_position(),
        moves: game.moves(),
        position: game.position(),
        saved: game.to_bytes(),
    }
}
