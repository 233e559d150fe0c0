//! A status as Connect sends it.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use prost::Message;
use serde_json::{Value, json};
use tonic::{Code, Status};
use tonic_types::{StatusExt, pb};

/// The answer to a unary call that failed.
pub fn response(status: &Status) -> Response {
    let (_, http_status) = name_and_http_status(status.code());
    let content_type = [(header::CONTENT_TYPE, "application/json")];
    (http_status, content_type, to_json(status).to_string()).into_response()
}

pub fn to_json(status: &Status) -> Value {
    let (code, _) = name_and_http_status(status.code());
    let mut error = json!({ "code": code, "message": status.message() });
    if let Some(info) = status.get_details_error_info() {
        // `debug` spares a client without generated code from decoding `value`.
        let debug =
            json!({ "reason": info.reason, "domain": info.domain, "metadata": info.metadata });
        let value = STANDARD_NO_PAD.encode(pb::ErrorInfo::from(info).encode_to_vec());
        error["details"] =
            json!([{ "type": "google.rpc.ErrorInfo", "value": value, "debug": debug }]);
    }
    error
}

fn name_and_http_status(code: Code) -> (&'static str, StatusCode) {
    let (name, number) = match code {
        Code::Cancelled => ("canceled", 499),
        Code::Ok | Code::Unknown => ("unknown", 500),
        Code::InvalidArgument => ("invalid_argument", 400),
        Code::DeadlineExceeded => ("deadline_exceeded", 504),
        Code::NotFound => ("not_found", 404),
        Code::AlreadyExists => ("already_exists", 409),
        Code::PermissionDenied => ("permission_denied", 403),
        Code::ResourceExhausted => ("resource_exhausted", 429),
        Code::FailedPrecondition => ("failed_precondition", 400),
        Code::Aborted => ("aborted", 409),
        Code::OutOfRange => ("out_of_range", 400),
        Code::Unimplemented => ("unimplemented", 501),
        Code::Internal => ("internal", 500),
        Code::Unavailable => ("unavailable", 503),
        Code::DataLoss => ("data_loss", 500),
        Code::Unauthenticated => ("unauthenticated", 401),
    };
    (name, StatusCode::from_u16(number).expect("each has three digits"))
}
