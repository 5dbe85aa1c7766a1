//! The address by which a browser came, and keeping out what another site makes it send.

use std::net::IpAddr;

use axum::{
    extract::Request,
    http::{HeaderMap, HeaderName, StatusCode, Uri, Version, header, uri::Authority},
    middleware::Next,
    response::Response,
};

use super::{Sender, bearer, text_of};
use crate::Fault;

/// A browser names the site that a form came from, and a program need name none. No page of another
/// site can send a token, so a request to the API that has one may name any.
pub(crate) async fn refuse_other_sites(request: Request, next: Next) -> Result<Response, Fault> {
    let headers = request.headers();
    let is_own =
        !headers.contains_key(header::ORIGIN) || own_page(headers, header::ORIGIN).is_some();
    let is_program = request.uri().path().starts_with("/api/")
        && bearer(headers).is_some_and(|token| !token.reveal().is_empty());
    if request.method().is_safe() || is_own || is_program {
        return Ok(next.run(request).await);
    }
    Err(Fault::new(StatusCode::FORBIDDEN, "That form came from another site."))
}

/// The hosts that a request was addressed to, starting with the one that a proxy reports.
fn own_hosts(headers: &HeaderMap) -> impl Iterator<Item = Authority> {
    ["x-forwarded-host", "host"].into_iter().filter_map(|name| text_of(headers, name)?.parse().ok())
}

/// The host and port of the page that a header names, if it is one of ours. Some proxies drop the
/// port from `Host`, so a host without one matches any.
fn own_page(headers: &HeaderMap, name: HeaderName) -> Option<Authority> {
    let page = text_of(headers, name)?.parse::<Uri>().ok()?.into_parts().authority?;
    let is_it = |own: Authority| own == page || (own.port().is_none() && own.host() == page.host());
    own_hosts(headers).any(is_it).then_some(page)
}

fn ip_of(host: &Authority) -> Option<IpAddr> {
    host.host().trim_matches(['[', ']']).parse().ok()
}

fn is_loopback(host: &Authority) -> bool {
    host.host() == "localhost"
        || ip_of(host).is_some_and(|ip| ip.is_loopback() || ip.is_unspecified())
}

/// The host and port that the browser used, unless no other machine could use them.
pub(super) fn public_host(headers: &HeaderMap) -> Option<String> {
    let host = own_hosts(headers).next().filter(|host| !is_loopback(host))?;
    let as_browser_says = || own_page(headers, header::REFERER)?.port_u16();
    let as_proxy_says = || text_of(headers, "x-forwarded-port")?.parse().ok();
    Some(match host.port_u16().or_else(as_browser_says).or_else(as_proxy_says) {
        None | Some(80 | 443) => host.host().to_owned(),
        Some(port) => format!("{}:{port}", host.host()),
    })
}

/// Whether a browser is on the server's own machine. A proxy there has the same address, so any
/// sign of one counts against it: its headers, nginx's HTTP/1.0, or a host that goes by a name.
pub(super) fn is_own_machine(request: &Request) -> bool {
    let headers = request.headers();
    let is_a_proxy_s = |name: &HeaderName| {
        name.as_str().contains("forwarded") || ["via", "x-real-ip"].contains(&name.as_str())
    };
    Sender::of(headers, request.extensions()) == Sender::Local
        && request.version() == Version::HTTP_11
        && !headers.keys().any(is_a_proxy_s)
        && own_hosts(headers).any(|host| is_loopback(&host) || ip_of(&host).is_some())
        && (!headers.contains_key(header::REFERER) || own_page(headers, header::REFERER).is_some())
}
