//! A server whose clock, ids and dice are fixed, and clients for it.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use axum::{
    Router,
    body::Body,
    http::{HeaderMap, Request, request::Builder},
};
use dice::Seeded;
use host::{Host, RealWorld, Task, World};
use http_body_util::BodyExt;
use rayon::ThreadPool;
use rusqlite::{
    Connection,
    types::{Value as Cell, ValueRef},
};
use serde_json::{Value, json};
use tempfile::TempDir;
use tower::ServiceExt;

#[derive(Default)]
struct StillWorld(AtomicU64);

impl World for StillWorld {
    fn now(&self) -> u64 {
        1_000
    }

    fn id(&self) -> Result<[u8; 16], host::Error> {
        Ok((u128::from(self.0.fetch_add(1, Ordering::Relaxed)) + (0xabc << 100)).to_be_bytes())
    }

    fn dice(&self) -> Result<Seeded, host::Error> {
        Ok(Seeded::new(5))
    }

    fn uptime(&self) -> Duration {
        RealWorld.uptime()
    }

    fn sleep(&self, time: Duration) -> Task {
        RealWorld.sleep(time)
    }

    fn spawn(&self, task: Task) {
        RealWorld.spawn(task);
    }

    fn spawn_blocking(&self, task: Task) {
        RealWorld.spawn_blocking(task);
    }

    fn spawn_background(
        &self,
        work: Box<dyn FnOnce(&ThreadPool) + Send>,
    ) -> Result<(), host::Error> {
        RealWorld.spawn_background(work)
    }
}

pub(crate) struct Site {
    pub(crate) router: Router,
    pub(crate) data: TempDir,
    forms: AtomicU64,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) headers: HeaderMap,
    pub(crate) body: Vec<u8>,
}

impl Reply {
    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    pub(crate) fn header(&self, name: &str) -> &str {
        self.headers[name].to_str().unwrap()
    }

    /// The text between the first `before` and the next quote.
    pub(crate) fn after(&self, before: &str) -> String {
        self.text().split_once(before).unwrap().1.split('"').next().unwrap().to_owned()
    }
}

/// The hidden fields of the form on a page that has some text in it.
pub(crate) fn hidden_fields(page: &Reply, text: &str) -> Vec<(String, String)> {
    let page = page.text();
    let mut forms = page.split("<form").skip(1).filter_map(|form| form.split("</form>").next());
    let form =
        forms.find(|form| form.contains(text)).unwrap_or_else(|| panic!("no form has {text}"));
    let field = |input: &str| {
        let parts: Vec<_> = input.split('"').collect();
        (parts[0].to_owned(), parts[2].to_owned())
    };
    form.split(r#"type="hidden" name=""#).skip(1).map(field).collect()
}

/// Whoever sends a request.
#[derive(Clone, Debug, Default)]
pub(crate) struct Client {
    pub(crate) token: Option<String>,
    pub(crate) cookie: Option<String>,
    /// What its forms carry.
    pub(crate) key: String,
}

impl Client {
    pub(crate) fn request(&self, method: &str, path: &str) -> Builder {
        let token = self.token.iter().map(|token| ("authorization", format!("Bearer {token}")));
        let headers = token.chain(self.cookie.iter().map(|cookie| ("cookie", cookie.clone())));
        let request = Request::builder().method(method).uri(path).header("host", "table.test");
        headers.fold(request, |request, (name, value)| request.header(name, value.as_bytes()))
    }
}

/// A game made through the API.
pub(crate) struct Match {
    pub(crate) id: String,
    pub(crate) seats: Vec<Client>,
}

impl Site {
    pub(crate) fn new() -> Self {
        let data = TempDir::new().unwrap();
        let host = Host::open(data.path(), StillWorld::default()).unwrap();
        Self {
            router: web::router(host, || vec!["http://lan.test".into()], None),
            data,
            forms: AtomicU64::default(),
        }
    }

    /// Starts it again on the same data, with ids that are new.
    pub(crate) fn restart(&mut self, passphrase: Option<&str>) {
        let host = Host::open(self.data.path(), StillWorld(AtomicU64::new(1 << 32))).unwrap();
        self.router = web::router(host, || vec!["http://lan.test".into()], passphrase);
    }

    /// Every row of every table.
    pub(crate) fn stored(&self) -> BTreeMap<String, Vec<Vec<Cell>>> {
        let database = Connection::open(self.data.path().join("sandtable.sqlite")).unwrap();
        let rows = |table: &str| -> Vec<Vec<Cell>> {
            let mut query = database.prepare(&format!("SELECT * FROM {table}")).unwrap();
            let columns = query.column_count();
            let rows = query.query_map([], |row| (0..columns).map(|at| row.get(at)).collect());
            rows.unwrap().map(Result::unwrap).collect()
        };
        let tables = rows("sqlite_schema WHERE type = 'table'").into_iter();
        let names = tables.map(|table| ValueRef::from(&table[1]).as_str().unwrap().to_owned());
        names.map(|name| (name.clone(), rows(&name))).collect()
    }

    pub(crate) async fn open(
        &self,
        request: Builder,
        body: impl Into<Body>,
    ) -> axum::response::Response {
        self.router.clone().oneshot(request.body(body.into()).unwrap()).await.unwrap()
    }

    pub(crate) async fn send(&self, request: Builder, body: impl Into<Body>) -> Reply {
        let (parts, body) = self.open(request, body).await.into_parts();
        let body = body.collect().await.unwrap().to_bytes().into();
        Reply { status: parts.status.as_u16(), headers: parts.headers, body }
    }

    pub(crate) async fn get(&self, client: &Client, path: &str) -> Reply {
        self.send(client.request("GET", path), "").await
    }

    pub(crate) async fn post(&self, client: &Client, path: &str, body: Value) -> Reply {
        self.send(client.request("POST", path), body.to_string()).await
    }

    /// A browser that has been to the home page.
    pub(crate) async fn browser(&self) -> Client {
        self.at_home(&Client::default()).await
    }

    /// The browser that a reply was sent to, once it has gone on with the cookie in it.
    pub(crate) async fn after(&self, reply: &Reply) -> Client {
        let cookie = reply.header("set-cookie").split(';').next().map(str::to_owned);
        self.at_home(&Client { cookie, ..Client::default() }).await
    }

    async fn at_home(&self, client: &Client) -> Client {
        let home = self.get(client, "/").await;
        let cookie = home.header("set-cookie").split(';').next().map(str::to_owned);
        Client { token: None, cookie, key: home.after(r#"name="key" value=""#) }
    }

    /// A form's `once`, as a page that has just been shown would have it.
    pub(crate) fn fresh_page(&self) -> String {
        self.forms.fetch_add(1, Ordering::Relaxed).to_string()
    }

    /// Sends a form from a page that has just been shown, unless the fields have a `once` of their own.
    pub(crate) async fn submit(
        &self,
        client: &Client,
        path: &str,
        fields: &[(&str, &str)],
    ) -> Reply {
        let mut form = form_urlencoded::Serializer::new(String::new());
        for (name, value) in [("once", &self.fresh_page()), ("key", &client.key)] {
            if fields.iter().all(|(given, _)| *given != name) {
                form.append_pair(name, value);
            }
        }
        let body = form.extend_pairs(fields).finish();
        self.send(
            client
                .request("POST", path)
                .header("content-type", "application/x-www-form-urlencoded"),
            body,
        )
        .await
    }

    /// Sends a form of a page that was shown earlier, with its hidden fields and these.
    pub(crate) async fn submit_from(
        &self,
        client: &Client,
        path: &str,
        hidden: &[(String, String)],
        fields: &[(&str, &str)],
    ) -> Reply {
        let hidden = hidden.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        self.submit(client, path, &hidden.chain(fields.iter().copied()).collect::<Vec<_>>()).await
    }

    pub(crate) async fn create(&self, setup: Value) -> Match {
        let reply = self.post(&Client::default(), "/api/games", setup).await;
        assert_eq!(reply.status, 201, "{}", reply.text());
        let created = reply.json();
        let seat = |seat: &Value| Client {
            token: seat["token"].as_str().map(str::to_owned),
            ..Client::default()
        };
        Match {
            id: created["id"].as_str().unwrap().into(),
            seats: created["seats"].as_array().unwrap().iter().map(seat).collect(),
        }
    }

    pub(crate) async fn view(&self, game: &Match, seat: usize) -> Value {
        self.get(&game.seats[seat], &format!("/api/games/{}", game.id)).await.json()
    }

    pub(crate) async fn answer(
        &self,
        game: &Match,
        seat: usize,
        id: &Value,
        answer: &Value,
    ) -> Reply {
        let path = format!("/api/games/{}/answers", game.id);
        self.post(&game.seats[seat], &path, json!({ "prompt": id, "answer": answer })).await
    }

    /// The first seat that holds a prompt, with the prompt. There is none once the game is over.
    pub(crate) async fn next_prompt(&self, game: &Match) -> Option<(usize, Value)> {
        for seat in 0..game.seats.len() {
            let prompt = self.view(game, seat).await["prompt"].take();
            if !prompt.is_null() {
                return Some((seat, prompt));
            }
        }
        None
    }

    pub(crate) async fn finish(&self, game: &Match) {
        while let Some((seat, prompt)) = self.next_prompt(game).await {
            assert_eq!(
                self.answer(game, seat, &prompt["id"], &prompt["suggestion"]).await.status,
                200
            );
        }
    }
}

/// Two players, with these modules and no lists.
pub(crate) fn two_players(edition: &str, modules: &[&str]) -> Value {
    json!({ "edition": edition, "modules": modules, "points": 1500, "players": [{ "name": "Ann" }, { "name": "Bo" }] })
}
