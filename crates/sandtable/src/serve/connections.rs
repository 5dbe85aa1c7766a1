//! Taking connections, and closing those that are doing nothing.

use std::{
    net::{Ipv4Addr, SocketAddr},
    time::Duration,
};

use axum::{Router, http::Request, serve::Listener};
use hyper::{body::Incoming, server::conn::http1};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpListener,
};
use tokio_io_timeout::TimeoutStream;
use tower::ServiceExt;

/// How long a connection may take to send its next request's headers, or leave a reply unread.
const IDLE_TIMEOUT: Duration = Duration::from_secs(30);

pub(super) async fn accept(mut listener: TcpListener, site: Router) {
    loop {
        // This waits out errors, such as having too many files open.
        let (stream, mut peer) = Listener::accept(&mut listener).await;
        drop(stream.set_nodelay(true));
        // This machine may come by its address on the network, as well as by loopback.
        if stream.local_addr().is_ok_and(|own| own.ip() == peer.ip()) {
            peer.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        tokio::spawn(serve(stream, peer, site.clone()));
    }
}

async fn serve(
    stream: impl AsyncRead + AsyncWrite + Send + 'static,
    peer: SocketAddr,
    site: Router,
) {
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(IDLE_TIMEOUT));
    let site = site.map_request(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer);
        request
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(IDLE_TIMEOUT)
        .serve_connection(TokioIo::new(Box::pin(stream)), TowerToHyperService::new(site));
    // A connection that fails concerns only its own client.
    drop(connection.await);
}

#[cfg(test)]
mod tests {
    use axum::routing::get;
    use tokio::{io::AsyncWriteExt, time};

    use super::*;

    /// The clock is a pretended one, which runs on whenever everything is waiting.
    #[tokio::test(start_paused = true)]
    async fn a_silent_half_sent_idle_or_unread_connection_is_closed() {
        let site = Router::new()
            .route("/", get(async || "short"))
            .route("/long", get(async || "x".repeat(1 << 16)));
        for sent in
            ["", "GET / HTTP/1.1\r\nHo", "GET / HTTP/1.1\r\n\r\n", "GET /long HTTP/1.1\r\n\r\n"]
        {
            let (mut client, stream) = tokio::io::duplex(1 << 10);
            client.write_all(sent.as_bytes()).await.unwrap();
            let served = serve(stream, (Ipv4Addr::LOCALHOST, 1).into(), site.clone());
            assert!(time::timeout(IDLE_TIMEOUT * 2, served).await.is_ok(), "{sent}");
        }
    }
}
