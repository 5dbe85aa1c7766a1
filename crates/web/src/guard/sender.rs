//! Who a request counts against.

use std::{
    convert::Infallible,
    net::{IpAddr, SocketAddr},
};

use axum::{
    extract::FromRequestParts,
    http::{Extensions, HeaderMap, request::Parts},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sender {
    /// A program on the server's own machine.
    Local,
    /// One phone on the network.
    Direct(IpAddr),
    /// The address that a proxy on this machine speaks for. A whole hall may share it.
    Proxied(IpAddr),
}

impl Sender {
    /// The server gives each request its peer's address.
    /// `X-Forwarded-For` is trusted only from this machine, and only its last address.
    pub(crate) fn of(headers: &HeaderMap, extensions: &Extensions) -> Self {
        let peer = extensions.get::<SocketAddr>().map(|peer| peer.ip().to_canonical());
        if let Some(peer) = peer.filter(|peer| !peer.is_loopback()) {
            return Self::Direct(peer);
        }
        let forwarded = || {
            let line = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
            line.rsplit(',').next()?.trim().parse().ok()
        };
        forwarded().map_or(Self::Local, |address| Self::Proxied(subscriber(address)))
    }
}

impl<S: Sync> FromRequestParts<S> for Sender {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self::of(&parts.headers, &parts.extensions))
    }
}

/// On the internet, one subscriber has a whole /64 of IPv6 addresses.
fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
        address => address,
    }
}
