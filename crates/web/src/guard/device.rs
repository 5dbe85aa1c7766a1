//! Knowing a browser again, by one cookie that holds all of its seats and lists.

use std::sync::Arc;

use axum::{
    extract::{FromRequestParts, Request, State},
    http::{HeaderMap, HeaderValue, header, request::Parts},
    middleware::Next,
    response::Response,
};
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};
use host::{Host, Secret};
use maud::{Markup, html};

use super::{origin, text_of};
use crate::{Address, App, Fault, address::is_on_device};

const COOKIE: &str = "sandtable";
/// The longest that browsers keep a cookie. Each visit renews it.
const LIFETIME: time::Duration = time::Duration::days(400);

/// The browser that sent a request.
#[derive(Clone)]
pub(crate) struct Device {
    /// Where its seats and lists are kept.
    pub(crate) host: Arc<Host>,
    pub(crate) secret: Secret,
    /// The scheme and host by which other phones can reach the server.
    pub(crate) origin: String,
    /// Whether it is on the server's own machine.
    pub(crate) is_server: bool,
    /// Whether it came by HTTPS, through a proxy.
    secure: bool,
    forms_sent: u32,
}

/// In a response, it makes the browser this device from now on.
#[derive(Clone, Debug)]
pub(crate) struct BecomeDevice(pub(crate) Secret);

impl Device {
    /// What its forms must carry, which another site has no way to know.
    pub(super) fn form_key(&self) -> Secret {
        self.secret.derive("form")
    }

    /// The hidden fields that every form needs. `once` tells a form that is sent twice from the
    /// same thing done again on a later page.
    pub(crate) fn key_field(&self) -> Markup {
        html! {
            input type="hidden" name="key" value=(self.form_key().reveal());
            input type="hidden" name="once" value=(self.forms_sent);
        }
    }

    /// A header that gives it a cookie, which neither scripts nor other sites' forms can use.
    pub(super) fn cookie(&self, name: &str, value: &Secret) -> Option<HeaderValue> {
        let cookie = Cookie::build((name, value.reveal())).path(Address::HOME.to_string());
        let cookie = cookie.max_age(LIFETIME).http_only(true).same_site(SameSite::Lax);
        cookie.secure(self.secure).to_string().try_into().ok()
    }
}

pub(super) fn cookie_named(headers: &HeaderMap, name: &str) -> Option<Secret> {
    CookieJar::from_headers(headers).get(name).map(|cookie| Secret::presented(cookie.value()))
}

/// Gives each request its [`Device`], and each response the cookie.
pub(crate) async fn identify_device(
    State(app): State<App>,
    mut request: Request,
    next: Next,
) -> Result<Response, Fault> {
    let headers = request.headers();
    let is_ours = |cookie: &Secret| {
        cookie.reveal().len() == 32 && cookie.reveal().bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let known = match is_on_device() {
        // A service worker is shown no cookies, and serves only one browser.
        true => Some(app.host.own_secret()?.derive("device")),
        false => cookie_named(headers, COOKIE).filter(is_ours),
    };
    // A form from another site comes without the cookie, and must not replace it.
    let may_set = known.is_some() || request.method().is_safe();
    let secret = known.map_or_else(|| app.host.new_secret(), Ok)?;

    let secure = text_of(headers, "x-forwarded-proto") == Some("https");
    let origin = match origin::public_host(headers).filter(|_| !is_on_device()) {
        Some(host) => format!("{}://{host}", if secure { "https" } else { "http" }),
        None => (app.origins)().into_iter().next().unwrap_or_default(),
    };
    let (is_server, forms_sent) =
        (origin::is_own_machine(&request) && !is_on_device(), app.host.forms_sent(&secret)?);
    let device = Device { host: app.host, secret, origin, is_server, secure, forms_sent };

    request.extensions_mut().insert(device.clone());
    let mut response = next.run(request).await;
    let secret = response.extensions().get().map_or(&device.secret, |BecomeDevice(other)| other);
    let cookie = device.cookie(COOKIE, secret).filter(|_| may_set && !is_on_device());
    response.headers_mut().extend(cookie.map(|cookie| (header::SET_COOKIE, cookie)));
    Ok(response)
}

impl<S: Sync> FromRequestParts<S> for Device {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Fault> {
        parts.extensions.get().cloned().ok_or_else(Fault::not_found)
    }
}
