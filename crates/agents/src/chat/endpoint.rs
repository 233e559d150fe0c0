//! Requests to an endpoint of chat completions, repeated until one is answered.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};
use std::{env, thread};

use boardhouse_core::{Error, GivenOptions, Result, escape_controls, interrupt};
use serde_json::Value;
use ureq::http::{Response, Uri};
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use crate::Usage;

const USUAL_KEY_VARIABLE: &str = "OPENAI_API_KEY";
/// A shorter key is a placeholder such as `x`, and hiding that would change moves.
const SHORTEST_SECRET: usize = 8;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// How often a wait asks whether to stop.
const POLL: Duration = Duration::from_millis(50);
const SHOWN_CHARS: usize = 300;

pub(super) struct Endpoint {
    client: ureq::Agent,
    url: String,
    key_variable: Option<String>,
    /// For one request, and for all the pauses that the endpoint asks of it.
    timeout: Duration,
    attempts: u32,
}

pub(super) struct Completion {
    pub text: String,
    pub is_cut_off: bool,
    pub tokens: Usage,
}

/// Why a request gave no completion.
enum Fault {
    /// Asking again would not help.
    Lasting(String),
    Passing(String),
    /// With the pause that the endpoint asks for, if it names one.
    Busy(String, Option<Duration>),
}

impl Endpoint {
    pub fn new(url: &str, options: &mut GivenOptions<'_>) -> Result<Endpoint> {
        // The address is part of the agent's name, which records and pickles keep.
        let is_usable = |uri: &Uri| {
            matches!(uri.scheme_str(), Some("http" | "https"))
                && uri.authority().is_some_and(|it| !it.as_str().contains('@'))
        };
        let uri = url.parse().ok().filter(is_usable).ok_or_else(|| {
            Error::Argument(
                "option url must be an http or https address without a password, such as \
                 http://127.0.0.1:8000/v1"
                    .into(),
            )
        })?;
        let (base, query) = url.split_at(url.find('?').unwrap_or(url.len()));
        let base = base.trim_end_matches('/').trim_end_matches("/chat/completions");
        let key_variable = options.read("key_variable", "a name", Some)?.map(str::to_owned);
        let is_name = |name: &String| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !key_variable.iter().all(is_name) {
            return Err(Error::Argument(
                "option key_variable must be the name of an environment variable, not a key".into(),
            ));
        }
        let timeout = options.number("timeout", 0.01..=86_400.0)?.unwrap_or(600.0);
        let timeout = Duration::from_secs_f64(timeout);
        let config = ureq::Agent::config_builder()
            .tls_config(tls(&uri))
            .timeout_global(Some(timeout))
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .http_status_as_error(false)
            // The key goes to the address that was given, and to no other.
            .max_redirects(0)
            // A kept connection would be shared with a forked process, and saves little beside
            // the time that a model takes.
            .max_idle_connections(0)
            .max_idle_connections_per_host(0);
        Ok(Endpoint {
            client: config.build().into(),
            url: format!("{base}/chat/completions{query}"),
            key_variable,
            timeout,
            attempts: options.number("attempts", 1..=100)?.unwrap_or(6),
        })
    }

    /// It is read for each request, so that no copy of an agent holds it.
    pub fn key(&self) -> Result<Option<String>> {
        let name = self.key_variable.as_deref().unwrap_or(USUAL_KEY_VARIABLE);
        let key = env::var(name).ok().map(|it| it.trim().to_owned()).filter(|it| !it.is_empty());
        match key {
            None if self.key_variable.is_some() => Err(Error::Argument(
                "the environment variable that key_variable names is not set".into(),
            )),
            Some(key) if !key.bytes().all(|byte| byte.is_ascii_graphic()) => {
                Err(Error::Argument(format!("{name} holds characters that no key has")))
            }
            key => Ok(key),
        }
    }

    pub fn complete(&self, request: &Value) -> Result<Completion> {
        let key = self.key()?;
        let secret = key.as_deref().filter(|key| key.len() >= SHORTEST_SECRET);
        // An endpoint may quote the key, above all when it refuses it.
        let hide = |text: String| secret.map_or(text.clone(), |key| text.replace(key, "[key]"));
        let (mut failures, mut backoff, mut waited) = (0, FIRST_PAUSE, Duration::ZERO);
        let cause = loop {
            let response = self.post(request.to_string(), key.clone())?;
            let response = response.map_err(|error| Fault::Passing(error.to_string()));
            // Games that failed together must not all ask again together.
            let jittered =
                backoff.mul_f64(1.0 + (RandomState::new().hash_one(0) % 256) as f64 / 512.0);
            let pause = match response.and_then(|it| read(&it)) {
                Ok(reply) => return Ok(Completion { text: hide(reply.text), ..reply }),
                Err(Fault::Lasting(cause)) => break cause,
                Err(Fault::Passing(cause)) => {
                    failures += 1;
                    if failures == self.attempts {
                        break format!("at attempt {failures}, {cause}");
                    }
                    jittered
                }
                Err(Fault::Busy(cause, asked)) => {
                    let pause = asked.unwrap_or_default().max(jittered);
                    waited = waited.saturating_add(pause);
                    if waited > self.timeout {
                        break format!("it is busy for longer than the timeout: {cause}");
                    }
                    pause
                }
            };
            sleep(pause)?;
            backoff = LONGEST_PAUSE.min(2 * backoff);
        };
        let cause: String = hide(cause).chars().take(SHOWN_CHARS).collect();
        let (url, cause) = (hide(self.url.clone()), escape_controls(&cause));
        Err(Error::Endpoint(format!("the endpoint {url} failed: {cause}")))
    }

    /// The request has a thread of its own, which is left to finish if the caller is interrupted.
    fn post(
        &self,
        body: String,
        key: Option<String>,
    ) -> Result<Result<Response<Vec<u8>>, ureq::Error>> {
        interrupt::check()?;
        let mut request = self.client.post(&self.url).content_type("application/json");
        if let Some(key) = key {
            request = request.header("Authorization", format!("Bearer {key}"));
        }
        let exchange = move || {
            let (head, mut body) = request.send(body)?.into_parts();
            Ok(Response::from_parts(head, body.read_to_vec()?))
        };
        let (sender, receiver) = mpsc::channel();
        let refuse = |cause| Error::Limit(format!("cannot start a thread for a request: {cause}"));
        thread::Builder::new().spawn(move || _ = sender.send(exchange())).map_err(refuse)?;
        loop {
            match receiver.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) => interrupt::check()?,
                ended => return ended.map_err(|_| Error::Endpoint("a request was lost".into())),
            }
        }
    }
}

/// With the system's roots, which are slow to load and so are left out for plain HTTP.
#[expect(deprecated, reason = "the server has ring already, and aws-lc is slow to build")]
fn tls(uri: &Uri) -> TlsConfig {
    let is_secure = uri.scheme_str() == Some("https");
    let roots = if is_secure { rustls_native_certs::load_native_certs().certs } else { Vec::new() };
    TlsConfig::builder()
        .root_certs(RootCerts::from(roots.iter().map(|it| Certificate::from_der(it).to_owned())))
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()))
        .build()
}

fn read(response: &Response<Vec<u8>>) -> Result<Completion, Fault> {
    let (status, json) = (response.status(), serde_json::from_slice::<Value>(response.body()));
    if !status.is_success() {
        let json = json.unwrap_or_default();
        let body = String::from_utf8_lossy(response.body());
        let cause = format!("{status}: {}", json["error"]["message"].as_str().unwrap_or(&body));
        return Err(match (status.as_u16(), retry_after(response)) {
            // OpenAI gives 429 for an empty account too.
            _ if json["error"]["code"] == "insufficient_quota" => Fault::Lasting(cause),
            (429, asked) | (503, asked @ Some(_)) => Fault::Busy(cause, asked),
            (408 | 409 | 500.., _) => Fault::Passing(cause),
            _ => Fault::Lasting(cause),
        });
    }
    let json = json.map_err(|cause| Fault::Passing(format!("its answer is not JSON: {cause}")))?;
    let (choice, usage) = (&json["choices"][0], &json["usage"]);
    let text = match &choice["message"]["content"] {
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        content => content.as_str().unwrap_or_default().to_owned(),
    };
    let is_cut_off = choice["finish_reason"] == "length";
    // Unless the model ran out of tokens, an empty or broken-off reply is not known to be its fault.
    let has_failed =
        ["error", "abort", "content_filter"].iter().any(|it| choice["finish_reason"] == *it);
    if has_failed || text.trim().is_empty() && !is_cut_off {
        return Err(Fault::Passing(format!("its answer has no whole reply: {json}")));
    }
    let count = |name| usage[name].as_u64().unwrap_or(0);
    let (prompt_tokens, completion_tokens) = (count("prompt_tokens"), count("completion_tokens"));
    Ok(Completion {
        text,
        is_cut_off,
        tokens: Usage { prompt_tokens, completion_tokens, ..Usage::default() },
    })
}

/// The header holds seconds or a date.
fn retry_after<T>(response: &Response<T>) -> Option<Duration> {
    let text = response.headers().get("Retry-After")?.to_str().ok()?.trim();
    match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => httpdate::parse_http_date(text).ok()?.duration_since(SystemTime::now()).ok(),
    }
}

fn sleep(pause: Duration) -> Result<()> {
    let began = Instant::now();
    while let Some(left) = pause.checked_sub(began.elapsed()) {
        interrupt::check()?;
        thread::sleep(left.min(POLL));
    }
    Ok(())
}
