//! Knowing a browser again, by one cookie that holds all of its seats and lists.

use axum::{
    extract::{FromRequestParts, Request, State},
    http::{HeaderMap, HeaderValue, header, request::Parts},
    middleware::Next,
    response::Response,
};
use host::Secret;
use maud::{Markup, html};

use crate::{App, Fault};

const COOKIE: &str = "sandtable";
/// The longest that browsers keep a cookie, in seconds. Each visit renews it.
const LIFETIME: u32 = 400 * 24 * 60 * 60;

/// The browser that sent a request.
#[derive(Clone, Debug)]
pub(crate) struct Device {
    pub(crate) secret: Secret,
    /// The scheme and host by which other phones can reach the server.
    pub(crate) origin: String,
    /// Whether it came by HTTPS, through a proxy.
    secure: bool,
}

impl Device {
    /// What its forms must carry, which another site has no way to know.
    pub(super) fn form_key(&self) -> Secret {
        self.secret.derive("form")
    }

    /// The hidden field that every form needs.
    pub(crate) fn key_field(&self) -> Markup {
        html! { input type="hidden" name="key" value=(self.form_key().reveal()); }
    }

    /// A header that gives it a cookie, which neither scripts nor other sites' forms can use.
    pub(super) fn cookie(&self, name: &str, value: &Secret) -> Option<HeaderValue> {
        let (value, flags) = (value.reveal(), if self.secure { "; Secure" } else { "" });
        let cookie =
            format!("{name}={value}; Max-Age={LIFETIME}; Path=/; HttpOnly; SameSite=Lax{flags}");
        cookie.try_into().ok()
    }
}

pub(super) fn cookies_named<'a>(
    headers: &'a HeaderMap,
    name: &'a str,
) -> impl Iterator<Item = &'a str> {
    let lines = headers.get_all(header::COOKIE).iter().filter_map(|line| line.to_str().ok());
    let cookies = lines.flat_map(|line| line.split(';'));
    cookies.filter_map(move |cookie| cookie.trim().strip_prefix(name)?.strip_prefix('='))
}

pub(super) fn text_of(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

/// Gives each request its [`Device`], and each response the cookie.
pub(crate) async fn know_device(
    State(app): State<App>,
    mut request: Request,
    next: Next,
) -> Result<Response, Fault> {
    let headers = request.headers();
    let ours =
        |value: &&str| value.len() == 32 && value.bytes().all(|byte| byte.is_ascii_hexdigit());
    let known = cookies_named(headers, COOKIE).find(ours);
    // A form from another site comes without the cookie, and must not replace it.
    let may_set = known.is_some() || request.method().is_safe();
    let secret =
        known.map_or_else(|| app.host.new_secret(), |known| Ok(Secret::presented(known)))?;

    let secure = text_of(headers, "x-forwarded-proto") == Some("https");
    let is_local = |host: &&str| {
        ["localhost", "127.", "[::1]", "0.0.0.0"].iter().any(|local| host.starts_with(local))
    };
    let origin = match text_of(headers, header::HOST).filter(|host| !is_local(host)) {
        Some(host) => format!("{}://{host}", if secure { "https" } else { "http" }),
        None => app.address.to_string(),
    };
    let device = Device { secret, origin, secure };
    let cookie = device.cookie(COOKIE, &device.secret).filter(|_| may_set);

    request.extensions_mut().insert(device);
    let mut response = next.run(request).await;
    response.headers_mut().extend(cookie.map(|cookie| (header::SET_COOKIE, cookie)));
    Ok(response)
}

impl<S: Sync> FromRequestParts<S> for Device {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Fault> {
        parts.extensions.get().cloned().ok_or_else(Fault::not_found)
    }
}
