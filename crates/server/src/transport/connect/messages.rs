//! Messages as JSON or protobuf, and the envelopes in which both Connect and gRPC stream them.

use std::sync::LazyLock;

use bytes::{Buf, Bytes};
use prost::Message;
use prost_reflect::{DynamicMessage, MessageDescriptor};
use tonic::Status;
use tonic::codec::{DecodeBuf, Decoder};

use crate::failure::{Failure, Result};
use crate::workers::JobQueue;

pub const PLAIN: u8 = 0;
pub const COMPRESSED: u8 = 1;
pub const END_OF_STREAM: u8 = 2;
/// Translating a longer message, such as a whole game's events, would hold up other calls.
const MAX_BYTES_ON_ASYNC_THREAD: usize = 16 * 1024;

pub static LONG_TRANSLATIONS: LazyLock<JobQueue> = LazyLock::new(JobQueue::new);

pub fn envelope(flag: u8, message: &[u8]) -> Bytes {
    [&[flag][..], &(message.len() as u32).to_be_bytes(), message].concat().into()
}

#[derive(Clone, Copy)]
pub enum Codec {
    Json,
    Proto,
}

impl Codec {
    pub fn of(media_type: &str, is_stream: bool) -> Option<Codec> {
        let codecs = [Codec::Json, Codec::Proto];
        codecs.into_iter().find(|codec| codec.media_type(is_stream) == media_type)
    }

    pub fn media_type(self, is_stream: bool) -> &'static str {
        match (self, is_stream) {
            (Codec::Json, false) => "application/json",
            (Codec::Json, true) => "application/connect+json",
            (Codec::Proto, false) => "application/proto",
            (Codec::Proto, true) => "application/connect+proto",
        }
    }

    /// A client's message, as protobuf.
    pub async fn read(self, kind: MessageDescriptor, message: Bytes) -> Result<Bytes> {
        self.translate(from_json, kind, message).await
    }

    /// A protobuf message, for the client.
    pub async fn write(self, kind: MessageDescriptor, message: Bytes) -> Result<Bytes> {
        self.translate(to_json, kind, message).await
    }

    async fn translate(
        self,
        translation: fn(MessageDescriptor, &[u8]) -> Result<Bytes>,
        kind: MessageDescriptor,
        message: Bytes,
    ) -> Result<Bytes> {
        match self {
            Codec::Proto => Ok(message),
            Codec::Json if message.len() <= MAX_BYTES_ON_ASYNC_THREAD => {
                translation(kind, &message)
            }
            Codec::Json => LONG_TRANSLATIONS.run(move || translation(kind, &message)).await,
        }
    }
}

fn from_json(kind: MessageDescriptor, text: &[u8]) -> Result<Bytes> {
    let mut json = serde_json::Deserializer::from_slice(text);
    let message = DynamicMessage::deserialize(kind.clone(), &mut json);
    match message.and_then(|message| json.end().map(|()| message)) {
        Ok(message) => Ok(message.encode_to_vec().into()),
        Err(cause) => {
            Err(Failure::bad_argument(format!("the JSON is no {}: {cause}", kind.name())))
        }
    }
}

fn to_json(kind: MessageDescriptor, encoded: &[u8]) -> Result<Bytes> {
    let message = DynamicMessage::decode(kind, encoded).map_err(Failure::internal)?;
    Ok(serde_json::to_vec(&message).map_err(Failure::internal)?.into())
}

/// Lets tonic open envelopes, and gives what is in each as it is.
pub struct RawDecoder;

impl Decoder for RawDecoder {
    type Item = Bytes;
    type Error = Status;

    fn decode(&mut self, message: &mut DecodeBuf<'_>) -> Result<Option<Bytes>, Status> {
        Ok(Some(message.copy_to_bytes(message.remaining())))
    }
}
