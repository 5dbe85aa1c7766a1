//! Where phones can reach the server.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use if_addrs::IfAddr;

/// How the adapters of VPNs, containers and virtual machines start their names, in lower case.
const VIRTUAL: [&str; 19] = [
    "tun",
    "tap",
    "utun",
    "wg",
    "ppp",
    "ipsec",
    "tailscale",
    "zt",
    "zerotier",
    "nordlynx",
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "lx",
];

/// The server's addresses on the network as it is now, with the likeliest for a phone first. There is always one.
pub(super) fn of(bound: SocketAddr) -> Vec<String> {
    let mut ips = vec![bound.ip()];
    if bound.ip().is_unspecified() {
        let adapters =
            if_addrs::get_if_addrs().unwrap_or_default().into_iter().filter_map(|adapter| {
                let IfAddr::V4(address) = &adapter.addr else { return None };
                (!adapter.is_loopback()).then(|| Adapter {
                    is_up: adapter.is_oper_up(),
                    ip: address.ip,
                    prefix: address.prefixlen,
                    name: adapter.name.to_lowercase(),
                })
            });
        ips = ranked(adapters.collect()).chain([Ipv4Addr::LOCALHOST]).map(IpAddr::V4).collect();
    }
    ips.into_iter().map(|ip| format!("http://{}", SocketAddr::new(ip, bound.port()))).collect()
}

struct Adapter {
    name: String,
    is_up: bool,
    ip: Ipv4Addr,
    prefix: u8,
}

fn ranked(mut adapters: Vec<Adapter>) -> impl Iterator<Item = Ipv4Addr> {
    adapters.sort_by_key(|Adapter { name, is_up, ip, prefix }| {
        // A tunnel has no room for neighbours. On Windows, VirtualBox is known only by its network.
        let is_virtual = VIRTUAL.iter().any(|start| name.starts_with(start))
            || name.contains("vpn")
            || *prefix > 30
            || matches!(ip.octets(), [192, 168, 56, _]);
        // Home routers and hotspots mostly use 192.168 or 10.
        let range = [192, 10].iter().position(|first| *first == ip.octets()[0]).unwrap_or(2);
        (is_virtual, !is_up, !ip.is_private(), range)
    });
    adapters.into_iter().map(|adapter| adapter.ip)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phone_s_hotspot_comes_before_every_tunnel_and_virtual_adapter() {
        let adapters = [
            ("utun3", true, "10.8.0.2", 24),
            ("corp", true, "192.168.200.7", 32),
            ("ethernet 2", true, "192.168.56.1", 24),
            ("vethernet (wsl)", true, "192.168.80.1", 20),
            ("virbr0", true, "192.168.122.1", 24),
            ("eth0", false, "192.168.1.9", 24),
            ("en5", true, "169.254.3.3", 16),
            ("wlan0", true, "172.20.10.3", 28),
        ];
        let adapter = |(name, is_up, ip, prefix): (&str, _, &str, _)| Adapter {
            name: name.into(),
            is_up,
            ip: ip.parse().unwrap(),
            prefix,
        };
        assert_eq!(ranked(adapters.map(adapter).into()).next(), "172.20.10.3".parse().ok());
    }
}
