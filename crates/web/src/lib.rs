//! routes, pages and the live stream
