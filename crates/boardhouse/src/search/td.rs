//! The agent that only backgammon has.

use std::any::Any;
use std::fs::{self, File};
use std::io::{self, Read};
use std::sync::Arc;

use boardhouse_backgammon::Network;
use boardhouse_core::{Rules, State};

use crate::{Action, Error, Result};

/// No valid file of weights is this long.
const MAX_BYTES: u64 = 1 << 24;

#[derive(Clone, Debug)]
pub(super) enum Td {
    BuiltIn,
    /// The bytes are kept so that a stored agent does not depend on the file.
    Trained {
        network: Arc<Network>,
        bytes: Arc<[u8]>,
    },
}

impl Td {
    pub fn from_bytes(bytes: &[u8]) -> Result<Td> {
        Ok(Td::Trained { network: Arc::new(Network::from_bytes(bytes)?), bytes: bytes.into() })
    }

    pub fn read(path: &str) -> Result<Td> {
        let refuse = |cause| Error::Argument(format!("cannot read the weights {path:?}: {cause}"));
        Td::from_bytes(&read_file(path).map_err(refuse)?)
    }

    pub fn choose<R: Rules>(&self, rules: &R, state: &State<R>) -> Result<Vec<Action>> {
        let network = match self {
            Td::BuiltIn => Network::built_in(),
            Td::Trained { network, .. } => network,
        };
        let (rules, at): (&dyn Any, &dyn Any) = (rules, state.position());
        match rules.downcast_ref().zip(at.downcast_ref()) {
            Some((rules, at)) => Ok(network.choose(rules, at)),
            None => Err(Error::Argument(
                "td plays only backgammon; random, mcts, alphabeta and bot play every variant"
                    .into(),
            )),
        }
    }
}

fn read_file(path: &str) -> io::Result<Vec<u8>> {
    // Opening a pipe could wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
