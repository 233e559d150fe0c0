//! Ids, tokens, keys and request ids, and the hashes that are stored in their place.

use std::fmt;

use boardhouse::Seat;
use ring::rand::{SecureRandom, SystemRandom};
use ring::{digest, hmac};
use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result};
use crate::time::Millis;

/// Tells a player's key from a seat's token, which needs no query.
pub const PLAYER_KEY_PREFIX: &str = "player-";

pub fn random_bytes<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    fill_at_random(&mut bytes).map(|()| bytes)
}

pub fn fill_at_random(bytes: &mut [u8]) -> Result<()> {
    SystemRandom::new()
        .fill(bytes)
        .map_err(|_| Failure::internal("the system offers no randomness"))
}

/// A SHA-256 value. Secrets are compared by their digests, so timing tells nothing about them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest(#[serde(with = "hex")] pub [u8; 32]);

impl Digest {
    pub fn of(bytes: impl AsRef<[u8]>) -> Digest {
        Digest::from_slice(digest::digest(&digest::SHA256, bytes.as_ref()).as_ref())
    }

    /// HMAC-SHA-256.
    pub fn keyed(key: &[u8], message: impl AsRef<[u8]>) -> Digest {
        let key = hmac::Key::new(hmac::HMAC_SHA256, key);
        Digest::from_slice(hmac::sign(&key, message.as_ref()).as_ref())
    }

    fn from_slice(bytes: &[u8]) -> Digest {
        Digest(bytes.try_into().expect("SHA-256 gives 32 bytes"))
    }
}

/// Names a game or a player. The two are alike so that the same hints between replicas carry both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id(#[serde(with = "hex")] [u8; 20]);

pub type GameId = Id;
pub type PlayerId = Id;

impl Id {
    /// Six bytes of creation time and 14 random ones. The time keeps the games in play together in
    /// every index, so that a commit touches few pages however many games are stored.
    pub fn new(create_time: Millis) -> Result<GameId> {
        let mut bytes = random_bytes::<20>()?;
        bytes[..6].copy_from_slice(&create_time.to_be_bytes()[2..]);
        Ok(Id(bytes))
    }

    pub fn parse(text: &str) -> Option<Id> {
        let mut bytes = [0; 20];
        hex::decode_to_slice(text.trim(), &mut bytes).ok().map(|()| Id(bytes))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

/// What a call's tokens and keys are derived from: its request id, so that a retry can return them
/// although they are not stored, or else random bytes.
pub struct Secret(Vec<u8>);

impl Secret {
    pub fn new(request_id: &str) -> Result<Secret> {
        Ok(Secret(if request_id.is_empty() {
            random_bytes::<32>()?.into()
        } else {
            request_id.into()
        }))
    }

    /// A seat's first token, or its invitation.
    pub fn seat_token(&self, game: GameId, seat: Seat) -> String {
        hex::encode(self.derive(&format!("token:{game}:{seat}")))
    }

    /// The token that a call hands out later in the game. Each `call` gives another.
    pub fn later_seat_token(&self, call: &str, game: GameId, seat: Seat) -> String {
        hex::encode(self.derive(&format!("{call} token:{game}:{seat}")))
    }

    pub fn player_id(&self) -> PlayerId {
        Id(self.derive("player"))
    }

    /// Each `call` gives another.
    pub fn player_key(&self, call: &str, player: PlayerId) -> String {
        PLAYER_KEY_PREFIX.to_owned() + &hex::encode(self.derive(&format!("{call} key:{player}")))
    }

    fn derive(&self, purpose: &str) -> [u8; 20] {
        let digest = Digest::keyed(&self.0, purpose);
        std::array::from_fn(|index| digest.0[index])
    }
}

/// How a request with an id is recognised when it comes again.
#[derive(Clone, Copy)]
pub struct Receipt {
    /// Stands for the request id.
    pub key: Digest,
    /// Stands for what was asked.
    pub fingerprint: Digest,
}

impl Receipt {
    /// `None` without a request id. An id is unique within its `scope`.
    pub fn new(request_id: &str, scope: &str, request: &impl Serialize) -> Option<Receipt> {
        let digest = |message: &[u8]| Digest::keyed(request_id.as_bytes(), message);
        (!request_id.is_empty()).then(|| Receipt {
            key: digest(format!("request:{scope}").as_bytes()),
            fingerprint: digest(&serde_json::to_vec(request).expect("all keys are strings")),
        })
    }
}
