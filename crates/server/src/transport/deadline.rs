//! Ends a call when its deadline passes, and a stream also when the server stops.

use std::time::Duration;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::HeaderMap;
use axum::middleware::Next;
use axum::response::Response;
use futures_util::stream;
use http_body::Frame;
use http_body_util::{BodyExt, StreamBody};
use tokio::time::{self, Instant};
use tokio_util::sync::CancellationToken;
use tonic::Status;

use crate::failure::{Failure, Result};
use crate::methods;

/// How long a call may take to be answered, or a stream to begin, whatever its deadline.
const MAX_TIME_TO_ANSWER: Duration = Duration::from_secs(60);

pub async fn enforce(
    State(closing): State<CancellationToken>,
    request: Request,
    next: Next,
) -> Response {
    let (started, allowed) = match time_allowed(request.headers()) {
        Ok(allowed) => (Instant::now(), allowed),
        Err(refusal) => return Status::from(refusal).into_http(),
    };
    let is_stream = methods::at(request.uri().path()).is_some_and(methods::is_stream);
    let time_to_answer = allowed.unwrap_or(Duration::MAX).min(MAX_TIME_TO_ANSWER);
    let Ok(response) = time::timeout(time_to_answer, next.run(request)).await else {
        return Status::from(Failure::DeadlineExceeded).into_http();
    };
    if !is_stream || response.headers().contains_key("grpc-status") {
        return response;
    }
    let failure = async move {
        let left = allowed.unwrap_or(Duration::MAX).saturating_sub(started.elapsed());
        match time::timeout(left, closing.cancelled()).await {
            Ok(()) => Failure::ShuttingDown,
            Err(_) => Failure::DeadlineExceeded,
        }
    };
    response.map(|messages| cut_short(messages, failure))
}

/// The time that the caller allows, in gRPC's header or in Connect's.
fn time_allowed(headers: &HeaderMap) -> Result<Option<Duration>> {
    let read = |name, parse: fn(&str) -> Option<Duration>, example| {
        let time = headers.get(name)?.to_str().ok().and_then(parse);
        Some(time.ok_or_else(|| Failure::bad_argument(format!("write {name} like {example}"))))
    };
    read("connect-timeout-ms", |text| text.parse().ok().map(Duration::from_millis), "1500")
        .or_else(|| read("grpc-timeout", grpc_timeout, "1500m"))
        .transpose()
}

fn grpc_timeout(text: &str) -> Option<Duration> {
    let (count, unit) = text.split_at(text.len().checked_sub(1)?);
    let unit = match unit {
        "H" => Duration::from_secs(60 * 60),
        "M" => Duration::from_secs(60),
        "S" => Duration::from_secs(1),
        "m" => Duration::from_millis(1),
        "u" => Duration::from_micros(1),
        "n" => Duration::from_nanos(1),
        _ => return None,
    };
    unit.checked_mul(count.parse().ok()?)
}

/// A stream's messages until `failure` comes, and then its status. Messages that are ready go first.
fn cut_short(messages: Body, failure: impl Future<Output = Failure> + Send + 'static) -> Body {
    let frames = stream::unfold(Some((messages, Box::pin(failure))), async |state| {
        let (mut messages, mut failure) = state?;
        tokio::select! {
            biased;
            frame = messages.frame() => Some((frame?, Some((messages, failure)))),
            failure = &mut failure => Some((status_frame(failure), None)),
        }
    });
    Body::new(StreamBody::new(frames))
}

fn status_frame<T>(failure: Failure) -> Result<Frame<T>, axum::Error> {
    let mut trailers = HeaderMap::new();
    Status::from(failure).add_header(&mut trailers).map_err(axum::Error::new)?;
    Ok(Frame::trailers(trailers))
}
