//! Game ids, seat tokens and request ids, and the hashes that are stored in their place.

use std::fmt;

use boardhouse::Seat;
use ring::rand::{SecureRandom, SystemRandom};
use ring::{digest, hmac};
use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result};
use crate::time::Millis;

pub fn random_bytes<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    let filled = SystemRandom::new().fill(&mut bytes);
    filled.map_err(|_| Failure::internal("the system offers no randomness"))?;
    Ok(bytes)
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

/// Six bytes of creation time and 14 random ones. The time keeps the games in play together in
/// every index, so that a commit touches few pages however many games are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId([u8; 20]);

impl GameId {
    pub fn new(create_time: Millis) -> Result<GameId> {
        let mut bytes = random_bytes::<20>()?;
        bytes[..6].copy_from_slice(&create_time.to_be_bytes()[2..]);
        Ok(GameId(bytes))
    }

    pub fn parse(text: &str) -> Option<GameId> {
        let mut bytes = [0; 20];
        hex::decode_to_slice(text.trim(), &mut bytes).ok().map(|()| GameId(bytes))
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

/// A seat's token. It is derived, so that a retried creation can return it although it is not stored.
pub fn seat_token(creation_secret: &[u8], game: GameId, seat: Seat) -> String {
    hex::encode(&Digest::keyed(creation_secret, format!("token:{game}:{seat}")).0[..20])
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
