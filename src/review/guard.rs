//! What every request must pass, and what every response carries.

use std::sync::Arc;

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{Method, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};

use crate::types::digest;

const MOST_BODY_BYTES: usize = 256 << 10;
/// Of the address and the headers together.
const MOST_HEAD_BYTES: usize = 64 << 10;
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const HEADERS: [(&str, &str); 6] = [
    ("content-security-policy", POLICY),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
];

/// The secret is the first step of every path. A cookie would also be sent to the machine's other ports.
pub struct Gate {
    port: u16,
    secret: String,
}

impl Gate {
    pub fn new(port: u16) -> Result<Gate> {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes).map_err(anyhow::Error::msg).context("cannot draw a secret")?;
        Ok(Gate { port, secret: digest([&bytes[..]]) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret)
    }

    /// The request with the secret taken off its path, or the answer that it gets instead.
    fn admit(&self, mut request: Request) -> Result<Request, Box<Response>> {
        let refuse = |status: StatusCode, why: &'static str| Box::new((status, why).into_response());
        let headers = request.headers();
        let head: usize = headers.iter().map(|(name, value)| name.as_str().len() + value.len()).sum();
        if head + request.uri().path_and_query().map_or(0, |path| path.as_str().len()) > MOST_HEAD_BYTES {
            return Err(refuse(StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE, "This request is too large."));
        }
        let text = |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
        // Another site can point a name of its own at this machine, but the browser then sends that name.
        let host = text(header::HOST).unwrap_or_default();
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        if !["127.0.0.1", "localhost"].contains(&name) || port != self.port.to_string() {
            return Err(refuse(StatusCode::FORBIDDEN, "This server answers only to 127.0.0.1 and localhost."));
        }
        let only_reads = matches!(*request.method(), Method::GET | Method::HEAD);
        if !text(header::ORIGIN).map_or(only_reads, |origin| origin.strip_prefix("http://") == Some(host)) {
            return Err(refuse(StatusCode::FORBIDDEN, "This request did not come from the marking page."));
        }
        let path = request.uri().path_and_query().map_or("", |path| path.as_str()).trim_start_matches('/');
        let (given, rest) = path.split_at(path.find(['/', '?']).unwrap_or(path.len()));
        // How long two digests take to compare says nothing of the secret.
        if digest([given.as_bytes()]) != digest([self.secret.as_bytes()]) {
            let why = "Open the whole address that `mazegrade review` printed. It is new each time that it starts.";
            return Err(refuse(StatusCode::FORBIDDEN, why));
        }
        if text(header::CONTENT_LENGTH)
            .is_some_and(|length| length.parse().is_ok_and(|bytes: usize| bytes > MOST_BODY_BYTES))
        {
            return Err(refuse(StatusCode::PAYLOAD_TOO_LARGE, "This request is too large."));
        }
        match rest.parse().ok().filter(|_| rest.starts_with('/')) {
            Some(uri) => *request.uri_mut() = uri,
            None => return Err(Box::new(Redirect::to(&format!("/{}/", self.secret)).into_response())),
        }
        Ok(request)
    }
}

pub fn around(routes: Router, gate: Gate) -> Router {
    // Behind a fallback, the routes see the path only after the gate has changed it.
    let routes = routes.layer(DefaultBodyLimit::max(MOST_BODY_BYTES));
    Router::new().fallback_service(routes).layer(middleware::from_fn_with_state(Arc::new(gate), pass))
}

async fn pass(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    let mut response = match gate.admit(request) {
        Ok(request) => next.run(request).await,
        Err(refusal) => *refusal,
    };
    let headers = HEADERS.map(|(name, value)| (HeaderName::from_static(name), HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}
