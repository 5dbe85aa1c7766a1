//! Errors: RFC 9457 problem details for programs, and a page for people.

use axum::{
    Json,
    extract::Request,
    http::{HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use engine::Refusal;
use schemars::JsonSchema;
use serde::Serialize;

use crate::pages;

/// Why a request failed, in a player's words.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) status: StatusCode,
    pub(crate) problems: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Problem {
    r#type: &'static str,
    title: &'static str,
    status: u16,
    /// All that is wrong.
    detail: String,
    /// The same, a sentence at a time.
    problems: Vec<String>,
}

impl Fault {
    pub(crate) fn new(status: StatusCode, problem: impl ToString) -> Self {
        Self { status, problems: vec![problem.to_string()] }
    }

    /// Input that was understood, but is not acceptable.
    pub(crate) fn refused(problems: impl IntoIterator<Item: ToString>) -> Self {
        let problems = problems.into_iter().map(|problem| problem.to_string()).collect();
        Self { status: StatusCode::UNPROCESSABLE_ENTITY, problems }
    }

    /// A limit that applies only for now, so the request may be tried again.
    pub(crate) fn too_many(problem: impl ToString) -> Self {
        Self::new(StatusCode::TOO_MANY_REQUESTS, problem)
    }

    /// A form from a page that no longer shows things as they are.
    pub(crate) fn late() -> Self {
        let reason = "This has changed since your page was shown, so nothing was done. Check it, and try again if you still want to.";
        Self::new(StatusCode::CONFLICT, reason)
    }

    pub(crate) fn no_advice() -> Self {
        Self::new(StatusCode::CONFLICT, "There is no advice on that, or the game has moved on.")
    }

    /// An error of the host's. If it is that something was not found, `advice` is given instead.
    pub(crate) fn advising(error: host::Error, advice: &str) -> Self {
        match error {
            host::Error::NotFound(_) => Self::new(StatusCode::NOT_FOUND, advice),
            error => error.into(),
        }
    }

    pub(crate) fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "There is nothing at this address.")
    }
}

impl From<host::Error> for Fault {
    fn from(error: host::Error) -> Self {
        let status = match error {
            host::Error::Refused(Refusal(reasons)) => return Self::refused(reasons),
            host::Error::NotFound(_) => StatusCode::NOT_FOUND,
            host::Error::WrongToken => StatusCode::UNAUTHORIZED,
            host::Error::Forbidden(_) => StatusCode::FORBIDDEN,
            host::Error::Stale => StatusCode::CONFLICT,
            host::Error::Full(_) => StatusCode::INSUFFICIENT_STORAGE,
            host::Error::Database(_) | host::Error::System(_) | host::Error::FolderInUse => {
                StatusCode::SERVICE_UNAVAILABLE
            }
            host::Error::Newer | host::Error::Damaged(_) => StatusCode::INTERNAL_SERVER_ERROR,
        };
        if status.is_server_error() {
            tracing::error!("{error}");
        }
        Self::new(status, error)
    }
}

impl From<import::Rejected> for Fault {
    fn from(rejected: import::Rejected) -> Self {
        Self::refused(rejected.problems)
    }
}

impl From<rules::house::Problems> for Fault {
    fn from(problems: rules::house::Problems) -> Self {
        Self::refused(problems.0)
    }
}

impl From<print::PrintError> for Fault {
    fn from(error: print::PrintError) -> Self {
        Self::refused([error])
    }
}

/// [`present`] gives it its body.
impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        (self.status, axum::Extension(self)).into_response()
    }
}

/// Writes every failure, the framework's included, as a page or as JSON for the API.
pub(crate) async fn present(request: Request, next: Next) -> Response {
    let for_program = request.uri().path().starts_with("/api/");
    let (mut parts, body) = next.run(request).await.into_parts();
    let is_page = parts
        .headers
        .get(header::CONTENT_TYPE)
        .is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"));
    let fault = match parts.extensions.remove::<Fault>() {
        Some(fault) => fault,
        None if parts.status.is_client_error() && !is_page => {
            let said = axum::body::to_bytes(body, 1000).await.unwrap_or_default();
            let said = String::from_utf8_lossy(&said);
            Fault::new(
                parts.status,
                if said.is_empty() { "That can't be done at this address." } else { &said },
            )
        }
        None => return Response::from_parts(parts, body),
    };
    parts.headers.remove(header::CONTENT_LENGTH);
    parts.headers.remove(header::CONTENT_TYPE);
    if fault.status == StatusCode::UNAUTHORIZED {
        parts.headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    if [StatusCode::TOO_MANY_REQUESTS, StatusCode::SERVICE_UNAVAILABLE].contains(&fault.status) {
        parts.headers.insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
    }
    if !for_program {
        return (parts, pages::fault_page(&fault)).into_response();
    }
    let problem = Problem {
        r#type: "about:blank",
        title: fault.status.canonical_reason().unwrap_or("Error"),
        status: fault.status.as_u16(),
        detail: fault.problems.join(" "),
        problems: fault.problems,
    };
    (parts, [(header::CONTENT_TYPE, "application/problem+json")], Json(problem)).into_response()
}
