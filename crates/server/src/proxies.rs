//! Whether a request has come through a proxy, and from whom.

use std::net::{IpAddr, SocketAddr};

use axum::extract::{ConnectInfo, Request};
use axum::http::Version;
use ipnet::IpNet;

/// The proxies whose word is taken for a client's address.
pub struct TrustedProxies(pub Vec<IpNet>);

impl TrustedProxies {
    /// Any sign will do, since a forged one only costs its sender the operator's rights.
    pub fn is_forwarded(&self, request: &Request) -> bool {
        let is_sign = |name: &str| {
            name.starts_with("x-forwarded-") || ["forwarded", "via", "x-real-ip"].contains(&name)
        };
        // By default nginx adds no header, but speaks HTTP/1.0.
        request.version() == Version::HTTP_10
            || self.contains(peer(request))
            || request.headers().keys().any(|name| is_sign(name.as_str()))
    }

    /// The last address on the request's way that is no trusted proxy. A client can forge any before it.
    pub fn client_address(&self, request: &Request) -> IpAddr {
        let lines = request.headers().get_all("x-forwarded-for").into_iter();
        let mut hops = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
        let mut address = peer(request);
        while self.contains(address)
            && let Some(earlier) = hops.next_back().and_then(read_address)
        {
            address = earlier;
        }
        address
    }

    fn contains(&self, address: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(&address.to_canonical()))
    }
}

fn peer(request: &Request) -> IpAddr {
    let peer = request.extensions().get::<ConnectInfo<SocketAddr>>();
    peer.expect("the transport put it there").ip()
}

/// Some proxies add the port.
fn read_address(text: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(text).ok()?.trim();
    text.parse().or_else(|_| text.parse().map(|address: SocketAddr| address.ip())).ok()
}
