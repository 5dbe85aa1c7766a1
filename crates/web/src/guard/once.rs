//! The one way in for every form: it must be from our own page, and it is acted on only once.
//!
//! A form that is taken leads to another page, and a receipt is kept of where. The same form sent
//! again, at any time, leads there too and does nothing. A form that is sent for the first time but
//! late is caught by [`Posted::is_current`].

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError, Weak},
};

use axum::{
    body::Body,
    extract::{Request, State},
    http::{StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};
use host::Secret;
use tokio::sync::{Mutex as Lock, OwnedMutexGuard};

use super::{BecomeDevice, Device, Posted, text_of};
use crate::{App, Fault};

/// Each device's forms are taken one at a time, so the second of a double tap finds the first's receipt.
#[derive(Clone, Default)]
pub(crate) struct FormLocks(Arc<Mutex<LocksByDevice>>);

type LocksByDevice = BTreeMap<[u8; 32], Weak<Lock<()>>>;

impl FormLocks {
    fn of(&self, device: &Secret) -> impl Future<Output = OwnedMutexGuard<()>> + use<> {
        let mut locks = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        locks.retain(|_, lock| lock.strong_count() > 0);
        let lock = locks.get(&device.hash()).and_then(Weak::upgrade).unwrap_or_default();
        locks.insert(device.hash(), Arc::downgrade(&lock));
        lock.lock_owned()
    }
}

pub(crate) async fn take_form_once(
    State(app): State<App>,
    device: Device,
    request: Request,
    next: Next,
) -> Result<Response, Fault> {
    if request.method() != "POST" {
        return Ok(next.run(request).await);
    }
    let not_ours = || {
        let reason = "That form did not come from this site, or cookies are off. Reload the page, and try again.";
        Fault::new(StatusCode::FORBIDDEN, reason)
    };
    let (mut parts, body) = request.into_parts();
    let posted =
        Posted::read(Request::from_parts(parts.clone(), body)).await.ok_or_else(not_ours)?;
    let form = posted.digest(&parts.uri.to_string());

    let _lock = app.form_locks.of(&device.secret).await;
    // This comes before the key, since a form that changed the cookie has the old cookie's key.
    if let Some(location) = app.host.receipt(&device.secret, &form)? {
        return Ok(Redirect::to(&location).into_response());
    }
    if device.form_key() != Secret::presented(posted.text("key")) {
        return Err(not_ours());
    }
    parts.extensions.insert(posted);
    let response = next.run(Request::from_parts(parts, Body::empty())).await;

    // A receipt holds no cookie, so a form that sets one gets no receipt.
    let gives_cookie = response.headers().contains_key(header::SET_COOKIE);
    if let Some(location) = text_of(response.headers(), header::LOCATION).filter(|_| !gives_cookie)
    {
        let sender =
            response.extensions().get().map_or(&device.secret, |BecomeDevice(other)| other);
        // The form has been acted on, so its sender must not be told that it failed.
        if let Err(error) = app.host.keep_receipt(sender, &form, location) {
            tracing::warn!("A form was taken without a receipt. {error}");
        }
    }
    Ok(response)
}
