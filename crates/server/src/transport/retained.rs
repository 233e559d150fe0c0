//! Keeping a value until the last byte of a call's replies has been sent or thrown away.
//!
//! hyper drops a body once HTTP/2 has queued its end, however much the client has yet to read.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use axum::body::Body;
use bytes::Bytes;
use http_body_util::BodyExt;

#[derive(Clone, Default)]
pub struct Retained(Arc<OnceLock<Box<dyn Any + Send + Sync>>>);

impl Retained {
    /// Only a call whose client streams can keep a value, and only one.
    pub fn keep<T>(request: &tonic::Request<T>, value: impl Any + Send + Sync) {
        let Retained(place) = request.extensions().get().expect("the transport put it there");
        place.get_or_init(|| Box::new(value));
    }

    pub(super) fn tie_to(self, body: Body) -> Body {
        let tie = move |bytes| Bytes::from_owner(RetainingBytes { bytes, _retained: self.clone() });
        Body::new(body.map_frame(move |frame| frame.map_data(&tie)))
    }
}

struct RetainingBytes {
    bytes: Bytes,
    _retained: Retained,
}

impl AsRef<[u8]> for RetainingBytes {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
