//! The one builder of the site's own addresses, and the base path that they are served under.
//!
//! Routes and handlers know only paths within the site. The base path belongs to the request that
//! is being handled, and is put in front when an [`Address`] is written out.

use std::{borrow::Cow, fmt, sync::Arc};

use axum::{
    Router,
    extract::Request,
    http::Uri,
    middleware::{self, Next},
    response::{IntoResponse, Redirect, Response},
};
use form_urlencoded::{Serializer, byte_serialize};

tokio::task_local! {
    static MOUNT: Mount;
}

/// Where the site is served.
#[derive(Clone, Default)]
struct Mount {
    /// Such as `/club/sandtable`, with no slash at its end.
    base: Arc<str>,
    is_on_device: bool,
}

/// Serves a site under the path of `base`. A request for anything outside it leads to the home page.
pub fn mount(site: Router, base: &Uri) -> Router {
    mount_as(site, base, false)
}

pub(crate) fn mount_on_device(site: Router, base: &Uri) -> Router {
    mount_as(site, base, true)
}

fn mount_as(site: Router, base: &Uri, is_on_device: bool) -> Router {
    let mount = Mount { base: base.path().trim_end_matches('/').into(), is_on_device };
    let enter = move |request, next| MOUNT.scope(mount.clone(), strip_base(request, next));
    // `Router::nest` would put the base in each `MatchedPath`, by which the guards know a route.
    Router::new().fallback_service(site).layer(middleware::from_fn(enter))
}

async fn strip_base(mut request: Request, next: Next) -> Response {
    let asked = request.uri().path_and_query().map_or("", |asked| asked.as_str());
    let within = asked.strip_prefix(&*base()).filter(|rest| rest.starts_with('/'));
    let Some(Ok(within)) = within.map(str::parse) else { return Address::HOME.redirect() };
    *request.uri_mut() = within;
    next.run(request).await
}

/// The base path of the request that is being handled. It is empty unless the site is [`mount`]ed.
pub(crate) fn base() -> Arc<str> {
    MOUNT.try_with(|it| Arc::clone(&it.base)).unwrap_or_default()
}

/// Whether the browser runs the site itself, so that no other device can reach it.
pub(crate) fn is_on_device() -> bool {
    MOUNT.try_with(|it| it.is_on_device).unwrap_or_default()
}

/// Lets part of a request run as another task, with the same base path.
pub(crate) fn keep_base<F: Future>(work: F) -> impl Future<Output = F::Output> {
    MOUNT.scope(MOUNT.try_with(Mount::clone).unwrap_or_default(), work)
}

/// An address within the site. It is displayed with the base path in front.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Address {
    path: Cow<'static, str>,
    /// The query and the fragment, each with its mark.
    tail: String,
}

impl Address {
    pub(crate) const HOME: Self = Self::new("/");
    pub(crate) const API: Self = Self::new("/api");
    pub(crate) const ASSETS: Self = Self::new("/assets");
    pub(crate) const BACKUP: Self = Self::new("/backup");
    pub(crate) const BIN: Self = Self::new("/bin");
    pub(crate) const GAMES: Self = Self::new("/games");
    pub(crate) const HOUSE_RULES: Self = Self::new("/house-rules");
    pub(crate) const IMPORT: Self = Self::new("/import");
    pub(crate) const INVITATIONS: Self = Self::new("/join");
    pub(crate) const LAB: Self = Self::new("/lab");
    pub(crate) const LISTS: Self = Self::new("/lists");
    pub(crate) const NEW_GAME: Self = Self::new("/new");
    pub(crate) const ODDS: Self = Self::new("/odds");
    pub(crate) const ONE_COMBAT: Self = Self::new("/one-combat");
    pub(crate) const PASSPHRASE: Self = Self::new("/passphrase");
    pub(crate) const PERSONAL_CODE: Self = Self::new("/me");
    pub(crate) const PLAYTESTS: Self = Self::new("/playtests");
    pub(crate) const PRIVATE_LINKS: Self = Self::new("/pass");
    pub(crate) const RULES: Self = Self::new("/rules");
    pub(crate) const WORKSHOP: Self = Self::new("/workshop");
    pub(crate) const TOURNAMENTS: Self = Self::new("/tournaments");

    const fn new(path: &'static str) -> Self {
        Self { path: Cow::Borrowed(path), tail: String::new() }
    }

    /// Adds one segment to the path. It is escaped, so it may come from a request.
    pub(crate) fn join(&self, segment: impl ToString) -> Self {
        let segment: String = byte_serialize(segment.to_string().as_bytes()).collect();
        Self { path: format!("{}/{segment}", self.path).into(), tail: self.tail.clone() }
    }

    /// Adds one field to the query.
    pub(crate) fn with(&self, name: &str, value: impl ToString) -> Self {
        self.with_all([(name, value.to_string().as_str())])
    }

    /// Adds fields to the query. With no fields it still has a query, which is empty.
    pub(crate) fn with_all<'a>(
        &self,
        fields: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Self {
        let mark = if self.tail.is_empty() { '?' } else { '&' };
        let fields = Serializer::new(String::new()).extend_pairs(fields).finish();
        Self { path: self.path.clone(), tail: format!("{}{mark}{fields}", self.tail) }
    }

    /// Ends it with the id of an element on the page.
    pub(crate) fn at(self, id: &str) -> Self {
        Self { tail: format!("{}#{id}", self.tail), ..self }
    }

    /// Its path within the site, without the base path.
    pub(crate) fn path(&self) -> &str {
        &self.path
    }

    /// The whole of it, for anyone to follow. A static host serves only the home page, whose script
    /// then follows what comes after the `#`.
    pub(crate) fn in_full(&self, origin: &str) -> String {
        let first_page = if is_on_device() { "/#" } else { "" };
        format!("{origin}{}{first_page}{}{}", base(), self.path, self.tail)
    }

    pub(crate) fn redirect(&self) -> Response {
        Redirect::to(&self.to_string()).into_response()
    }
}

/// The path and query of a request that the site has been given.
impl From<Uri> for Address {
    fn from(uri: Uri) -> Self {
        let tail = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
        Self { path: uri.path().to_owned().into(), tail }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", base(), self.path, self.tail)
    }
}
