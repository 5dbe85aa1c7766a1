//! A device at a tournament, and what its pages have in common.

use std::hash::{DefaultHasher, Hash, Hasher};

use axum::{
    extract::FromRequestParts,
    http::{StatusCode, request::Parts},
    response::Response,
};
use host::Roles;
use maud::{Markup, html};
use tournament::{Command, Role, View};

use super::{Page, Subject};
use crate::{
    Address, App, Fault,
    guard::{Device, Posted, id_in_path},
    pages::{
        controls::Controls,
        layout::{page_after, problems},
    },
};

pub(super) struct Visit {
    pub(super) device: Device,
    pub(super) id: String,
    pub(super) roles: Roles,
    /// The form that was sent, which is shown again if it is refused. It is empty if none was.
    pub(super) posted: Posted,
    pub(super) fault: Option<Fault>,
}

/// A visit that only the organiser may make.
pub(super) struct Organiser(pub(super) Visit);

impl FromRequestParts<App> for Visit {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Fault> {
        let (id, device) =
            (id_in_path(parts).await?, Device::from_request_parts(parts, app).await?);
        app.host.tournament(&id, Role::Visitor, |_| ())?;
        let roles = app.host.roles(&id, &device.secret)?;
        let posted = parts.extensions.remove().unwrap_or_default();
        Ok(Self { device, id, roles, posted, fault: None })
    }
}

impl FromRequestParts<App> for Organiser {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Fault> {
        let reason = "This page is the organiser's. If that is you, open your private link first.";
        let visit = Some(Visit::from_request_parts(parts, app).await?);
        Ok(Self(visit.filter(|it| it.roles.organiser).ok_or(host::Error::Forbidden(reason))?))
    }
}

/// Changes whenever what a device may see does.
pub(super) fn version(id: &str, device: &Device) -> Result<String, Fault> {
    let host = &device.host;
    let (roles, mut version) = (host.roles(id, &device.secret)?, DefaultHasher::new());
    let revision = host.tournament(id, roles.highest(), |view| view.revision)?;
    (revision, roles.organiser, roles.player, host.players_with_phones(id)?).hash(&mut version);
    Ok(format!("{:x}", version.finish()))
}

impl Visit {
    pub(super) fn link(&self, page: Page) -> Address {
        page.of(&self.id)
    }

    pub(super) fn file(&self, name: &str) -> Address {
        self.link(Page::Public).join("files").join(name)
    }

    pub(super) fn look<T>(&self, role: Role, look: impl FnOnce(View<'_>) -> T) -> Result<T, Fault> {
        Ok(self.device.host.tournament(&self.id, role, look)?)
    }

    pub(super) fn command(&self, role: Role, command: Command) -> Result<(), Fault> {
        Ok(self.device.host.command(&self.id, role, command)?)
    }

    /// Does what a form asks, unless its subject has changed since its page was shown.
    pub(super) fn command_on(
        &self,
        subject: Subject,
        role: Role,
        command: Command,
    ) -> Result<(), Fault> {
        let is_current = |view: View<'_>| self.posted.is_current(subject.state(view));
        match self.device.host.command_if(&self.id, role, command, is_current) {
            Err(host::Error::Stale) => Err(Fault::late()),
            done => Ok(done?),
        }
    }

    /// Goes on to the `next` page once a form is taken, or else shows the form again.
    pub(super) fn conclude(
        self,
        taken: Result<(), Fault>,
        next: Page,
        show: impl FnOnce(Self) -> Result<Response, Fault>,
    ) -> Result<Response, Fault> {
        match taken {
            Ok(()) => Ok(self.link(next).redirect()),
            // The page must show things as they are now, and not as the late form had them.
            Err(fault) if fault.status == StatusCode::CONFLICT => {
                show(Self { posted: Posted::default(), fault: Some(fault), ..self })
            }
            Err(fault) => show(Self { fault: Some(fault), ..self }),
        }
    }

    pub(super) fn page(&self, title: &str, content: Markup) -> Response {
        page_after(self.fault.as_ref(), title, html! { div.tournament { (content) } })
    }

    /// A page that keeps itself up to date.
    pub(super) fn live_page(
        &self,
        role: Role,
        page: Page,
        content: impl FnOnce(View<'_>) -> Markup,
    ) -> Result<Response, Fault> {
        // Taken first, so that a change in between is fetched again and not missed.
        let version = version(&self.id, &self.device)?;
        let (title, content) =
            self.look(role, |view| (view.settings.name.clone(), content(view)))?;
        let events = self.link(page).join("events");
        Ok(self
            .page(&title, html! { div data-events=(events) data-version=(version) { (content) } }))
    }

    /// A form that is sent to a page, and leaves the visitor there.
    pub(super) fn form(&self, page: Page, id: &str, controls: Markup) -> Markup {
        html! { form id=(id) method="post" action=(self.link(page)) data-swap { (self.device.key_field()) (controls) } }
    }

    /// The same, about a subject.
    pub(super) fn form_on(
        &self,
        subject: Subject,
        view: View<'_>,
        page: Page,
        id: &str,
        controls: Markup,
    ) -> Markup {
        self.form(page, id, html! { (subject.field(view)) (controls) })
    }

    pub(super) fn controls(&self) -> Controls<'_> {
        Controls(&self.posted)
    }

    /// Whether the form was sent to do this.
    pub(super) fn tried(&self, what: &str) -> bool {
        self.posted.text("do") == what
    }

    pub(super) fn problems(&self) -> Markup {
        problems(self.fault.as_ref())
    }

    pub(super) fn back_to_desk(&self) -> Markup {
        html! { p.back-link { a href=(self.link(Page::Desk)) { "← Back to the desk" } } }
    }
}

/// The tournament's name, its terms, and how far it has got.
pub(super) fn heading(view: View<'_>) -> Markup {
    let terms = view.terms;
    html! {
        header.event {
            h1 { (view.settings.name) }
            p.phase {
                (view.stage()) " · " (terms.title()) " · "
                @if !terms.modules.is_empty() { (terms.edition) ", " } (terms.points) " points"
            }
        }
    }
}
