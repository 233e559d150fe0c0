//! The Connect protocol (<https://connectrpc.com/docs/protocol>), as a translation to and from gRPC.

mod errors;
mod messages;

use std::convert::Infallible;

use axum::Router;
use axum::body::Body;
use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::{StreamExt, TryStreamExt, stream};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use prost_reflect::MethodDescriptor;
use serde_json::json;
use tonic::codec::CompressionEncoding;
use tonic::{Status, Streaming};
use tower::ServiceExt;

use crate::client::Client;
use crate::failure::Failure;
use crate::methods;
use messages::{COMPRESSED, Codec, END_OF_STREAM, LONG_TRANSLATIONS, PLAIN, RawDecoder, envelope};

pub async fn answer(services: Router, media_type: &str, request: Request) -> Response {
    let Some(method) = methods::at(request.uri().path()) else {
        let status = Status::unimplemented("there is no method or page at this path");
        return (StatusCode::NOT_FOUND, errors::response(&status)).into_response();
    };
    let refuse = |cause: String| errors::response(&Failure::bad_argument(cause).into());
    if request.method() != Method::POST {
        let (allow, refusal) = ([(header::ALLOW, "POST")], refuse("a call is a POST".into()));
        return (StatusCode::METHOD_NOT_ALLOWED, allow, refusal).into_response();
    }
    let is_stream = methods::is_stream(method);
    let accepted = [Codec::Json, Codec::Proto].map(|codec| codec.media_type(is_stream));
    let Some(codec) = Codec::of(media_type, is_stream) else {
        let cause = format!("the content-type of {} is {}", method.name(), accepted.join(" or "));
        let accept = [("accept-post", accepted.join(", "))];
        return (StatusCode::UNSUPPORTED_MEDIA_TYPE, accept, refuse(cause)).into_response();
    };
    let replies = call(services, method, codec, request).await;
    let content_type = [(header::CONTENT_TYPE, codec.media_type(is_stream))];
    if is_stream {
        return (content_type, stream_body(replies, method, codec)).into_response();
    }
    match async { next_reply(&mut replies?, method, codec).await }.await {
        Ok(reply) => (content_type, reply.unwrap_or_default()).into_response(),
        Err(status) => errors::response(&status),
    }
}

/// Makes the call by gRPC. The body is read only as the service asks for it, and so only once the
/// gate has let the call in.
async fn call(
    services: Router,
    method: &'static MethodDescriptor,
    codec: Codec,
    request: Request,
) -> Result<Streaming<Bytes>, Status> {
    // Replies that wait to be translated no longer count among the calls under way.
    LONG_TRANSLATIONS.refuse_flood()?;
    let (mut head, body) = request.into_parts();
    let (is_stream, limit) = (methods::is_stream(method), methods::max_request_bytes(method));
    let compression = compression(&head.headers, is_stream)?;
    let flag = if compression.is_some() { COMPRESSED } else { PLAIN };
    let body = if is_stream { body } else { in_envelope(body, flag, limit) };
    let requests = Streaming::new_request(RawDecoder, body, compression, Some(limit));
    let client = Client::current();
    let requests = requests.and_then(move |message| async move {
        Ok(envelope(PLAIN, &client.scope(codec.read(method.input(), message)).await?))
    });
    head.headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/grpc"));
    let Ok(response) =
        services.oneshot(Request::from_parts(head, Body::from_stream(requests))).await;
    if let Some(refusal) = Status::from_header_map(response.headers()) {
        return Err(refusal);
    }
    let (status, body) = (response.status(), response.into_body());
    Ok(Streaming::new_response(RawDecoder, body, status, None, Some(usize::MAX)))
}

fn compression(
    headers: &HeaderMap,
    is_stream: bool,
) -> Result<Option<CompressionEncoding>, Status> {
    let name = if is_stream { "connect-content-encoding" } else { "content-encoding" };
    match headers.get(name).map(HeaderValue::as_bytes) {
        None | Some(b"identity") => Ok(None),
        Some(b"gzip") => Ok(Some(CompressionEncoding::Gzip)),
        Some(_) => Err(Status::unimplemented(format!("the {name} may be gzip or identity"))),
    }
}

/// A unary call's body, which is one bare message, as a stream would send it.
fn in_envelope(body: Body, flag: u8, limit: usize) -> Body {
    Body::from_stream(stream::once(async move {
        match Limited::new(body, limit).collect().await {
            Ok(message) => {
                let message = message.to_bytes();
                // The protocol says that an empty body is never compressed.
                Ok(envelope(if message.is_empty() { PLAIN } else { flag }, &message))
            }
            Err(cause) if cause.is::<LengthLimitError>() => {
                Err(Status::from(Failure::MessageTooLarge(limit)))
            }
            Err(cause) => Err(Status::cancelled(cause.to_string())),
        }
    }))
}

async fn next_reply(
    replies: &mut Streaming<Bytes>,
    method: &MethodDescriptor,
    codec: Codec,
) -> Result<Option<Bytes>, Status> {
    let Some(reply) = replies.message().await? else { return Ok(None) };
    Ok(Some(codec.write(method.output(), reply).await?))
}

/// Each reply in an envelope, and then one that says how the stream ended.
fn stream_body(
    replies: Result<Streaming<Bytes>, Status>,
    method: &'static MethodDescriptor,
    codec: Codec,
) -> Body {
    let client = Client::current();
    let envelopes = stream::unfold(Some(replies), move |replies| async move {
        let end = match replies? {
            Ok(mut replies) => match client.scope(next_reply(&mut replies, method, codec)).await {
                Ok(Some(reply)) => return Some((envelope(PLAIN, &reply), Some(Ok(replies)))),
                Ok(None) => json!({}),
                Err(status) => json!({ "error": errors::to_json(&status) }),
            },
            Err(status) => json!({ "error": errors::to_json(&status) }),
        };
        Some((envelope(END_OF_STREAM, end.to_string().as_bytes()), None))
    });
    Body::from_stream(envelopes.map(Ok::<_, Infallible>))
}
