//! Every route, a request for something of Ann's, and what each sender gets.

use std::fmt;

use serde_json::{Value, json};

use crate::{event::list, site::two_players};

/// The status for somebody with no token or seat, Ann's opponent, a player of another game who
/// runs another tournament, and Ann.
type Statuses = [u16; 4];

/// It holds nothing, or only what a spectator may see.
const OPEN: Statuses = [200; 4];
const OPEN_TO_ALL_BUT_A_WRONG_TOKEN: Statuses = [200, 200, 401, 200];
const LEADS_ON: Statuses = [303; 4];
const MAKES_THE_SENDER_S_OWN: Statuses = [201; 4];
/// To anyone else it does not exist.
const ONLY_HER_PHONE_READS: Statuses = [404, 404, 404, 200];
const ONLY_HER_PHONE_WRITES: Statuses = [404, 404, 404, 303];
const ORGANISER_READS: Statuses = [403, 403, 403, 200];
const ORGANISER_WRITES: Statuses = [403, 403, 403, 303];

pub(super) enum Sent {
    Nothing,
    /// `{prompt}` stands for the id of Ann's prompt.
    Json(Value),
    Form(Vec<(&'static str, &'static str)>),
    /// A game file, as the body or as this field of a form.
    GameFile(Option<&'static str>),
    Text(String),
}

pub(super) struct Route {
    pub(super) pattern: &'static str,
    /// What goes in the pattern's last place, if the club does not know.
    pub(super) last: &'static str,
    pub(super) sent: Sent,
    pub(super) statuses: Statuses,
}

impl Route {
    pub(super) fn method(&self) -> &'static str {
        if matches!(self.sent, Sent::Nothing) { "GET" } else { "POST" }
    }

    pub(super) fn is_api(&self) -> bool {
        self.pattern.starts_with("/api/")
    }

    fn each(pattern: &'static str, lasts: &[&'static str], statuses: Statuses) -> Vec<Self> {
        lasts.iter().map(|last| Self { last, ..get(pattern, statuses) }).collect()
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.method(), self.pattern)
    }
}

fn get(pattern: &'static str, statuses: Statuses) -> Route {
    post(pattern, Sent::Nothing, statuses)
}

fn post(pattern: &'static str, sent: Sent, statuses: Statuses) -> Route {
    Route { pattern, last: "", sent, statuses }
}

fn form(
    pattern: &'static str,
    fields: &[(&'static str, &'static str)],
    statuses: Statuses,
) -> Route {
    post(pattern, Sent::Form(fields.to_vec()), statuses)
}

/// Ann can send them all, in this order.
pub(super) fn routes() -> Vec<Route> {
    [
        reference(),
        games(),
        game_api(),
        lists(),
        workshop(),
        playtests(),
        tournaments(),
        tournament_api(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// What belongs to nobody.
fn reference() -> Vec<Route> {
    let plain = [
        "/",
        "/rules",
        "/lab",
        "/connect",
        "/backup",
        "/assets/all.css",
        "/assets/playtest.css",
        "/house-rules",
        "/house-rules/as-written.toml",
        "/api/openapi.json",
        "/api/rosters/samples",
        "/api/rosters/schema",
    ];
    let mut routes = Vec::from(plain.map(|pattern| get(pattern, OPEN)));
    routes.extend(Route::each("/assets/{name}", &["main.js"], OPEN));
    routes.extend(Route::each("/rules/{name}", &["fog-bank"], OPEN));
    routes.extend(Route::each("/odds/{topic}", &["shoot", "intel"], OPEN));
    routes.extend([
        get("/odds", LEADS_ON),
        form("/lab", &[("unit", "veteran"), ("save", "rules")], OPEN),
        form("/house-rules", &[("preset", "club")], OPEN),
        post("/api/rosters", Sent::Text(list("Captain")), OPEN),
        form("/backup/restore", &[], [422; 4]),
        form("/backup", &[], OPEN),
        get("/me", OPEN),
        Route { last: "0000-0000-0000", ..get("/me/{code}", OPEN) },
        form("/me", &[("code", "0000-0000-0000")], [422; 4]),
        get("/passphrase", LEADS_ON),
        form("/passphrase", &[("passphrase", "a guess")], LEADS_ON),
    ]);
    routes
}

fn games() -> Vec<Route> {
    let spectated = [
        "/games/{id}",
        "/games/{id}/events",
        "/games/{id}/log",
        "/games/{id}/sight",
        "/games/{id}/last-turn",
        "/games/{id}/preview/{prompt}",
        "/games/{id}/share",
        "/games/{id}/replay",
        "/games/{id}/export",
        "/games/{id}/house-rules.pdf",
        "/games/{id}/scenario.pdf",
    ];
    let setup = [("edition", "4th"), ("points", "1500"), ("width", "72"), ("depth", "48")];
    let mut routes = Vec::from(spectated.map(|pattern| get(pattern, OPEN)));
    routes.extend(Route::each("/games/{id}/reports/{format}", &["html", "md", "bbcode"], OPEN));
    routes.extend(Route::each("/games/{id}/rules/{name}", &["fog-bank"], OPEN));
    routes.extend(Route::each("/games/{id}/cards/{card}", &["xa3"], ONLY_HER_PHONE_READS));
    routes.extend([
        get("/new", OPEN),
        get("/one-combat", OPEN),
        form("/new", &setup, LEADS_ON),
        post("/import", Sent::GameFile(Some("game")), LEADS_ON),
        get("/games/{id}/answer", LEADS_ON),
        form(
            "/games/{id}/answer",
            &[("prompt", "{prompt}"), ("answer", "done")],
            [409, 409, 409, 303],
        ),
        get("/games/{id}/advice/{prompt}", [409, 409, 409, 200]),
        // It moves only seats that the sender holds.
        form("/games/{id}/hand", &[("seat", "0")], LEADS_ON),
        form("/games/{id}/share", &[("release", "0")], ONLY_HER_PHONE_WRITES),
        // Her invitation has been used, and now only leads her to the game.
        get("/join/{code}", [404, 404, 404, 303]),
        form("/join/{code}", &[], ONLY_HER_PHONE_WRITES),
    ]);
    routes
}

fn game_api() -> Vec<Route> {
    let spectated = OPEN_TO_ALL_BUT_A_WRONG_TOKEN;
    let seated = [401, 409, 401, 200];
    let mut routes =
        Route::each("/api/games/{id}/reports/{format}", &["html", "md", "bbcode"], spectated);
    routes.extend([
        post("/api/games", Sent::Json(two_players("4th", &[])), MAKES_THE_SENDER_S_OWN),
        post("/api/imports", Sent::GameFile(None), MAKES_THE_SENDER_S_OWN),
        get("/api/games/{id}", spectated),
        get("/api/games/{id}/events", spectated),
        get("/api/games/{id}/log", spectated),
        get("/api/games/{id}/export", spectated),
        post("/api/games/{id}/releases", Sent::Json(json!({})), [401, 200, 401, 200]),
        get("/api/games/{id}/advice/{prompt}", seated),
        post(
            "/api/games/{id}/answers",
            Sent::Json(json!({ "prompt": "{prompt}", "answer": "done" })),
            seated,
        ),
    ]);
    routes
}

fn lists() -> Vec<Route> {
    let mut routes =
        Route::each("/lists/{id}/files/{format}", &["csv", "toml", "json"], ONLY_HER_PHONE_READS);
    routes.extend([
        get("/lists", OPEN),
        form("/lists", &[("sample", "lantern")], LEADS_ON),
        get("/lists/{id}", ONLY_HER_PHONE_READS),
        form("/lists/{id}", &[("do", "rename"), ("title", "Mine now")], ONLY_HER_PHONE_WRITES),
        get("/lists/{id}/cards.pdf", ONLY_HER_PHONE_READS),
        get("/lists/{id}/cards/{card}", ONLY_HER_PHONE_READS),
        form("/lists/{id}/cards/{card}", &[("delete", "on")], ONLY_HER_PHONE_WRITES),
    ]);
    routes
}

/// A rule set's address is its owner's to give out. A change by anyone else makes their own copy.
fn workshop() -> Vec<Route> {
    let shared = ["/workshop", "/workshop/rule", "/workshop/sets/{id}"];
    let files = ["rules.toml", "sheet.pdf", "reference.pdf"];
    let rule = [("name", "Steady Aim"), ("effect-1", "to_hit"), ("save", "")];
    let mut routes = Vec::from(shared.map(|pattern| get(pattern, OPEN)));
    routes.extend(Route::each("/workshop/sets/{id}/files/{file}", &files, OPEN));
    routes.extend(Route::each("/workshop/sets/{id}/rules/{name}", &["41kr"], OPEN));
    routes.extend([
        form("/workshop", &[("rules-text", "name = 'Ours'")], LEADS_ON),
        form("/workshop/rule", &rule, LEADS_ON),
        form("/workshop/muted", &[("rule", "Venom")], LEADS_ON),
        form("/workshop/sets/{id}", &[("copy", "")], LEADS_ON),
    ]);
    routes
}

/// A playtest's address is its owner's to give out.
fn playtests() -> Vec<Route> {
    let shared = [
        "/playtests",
        "/playtests/{id}",
        "/playtests/{id}/report.html",
        "/playtests/{id}/report.json",
        "/playtests/{id}/replay",
    ];
    let mut routes = Vec::from(shared.map(|pattern| get(pattern, OPEN)));
    routes.extend([
        // Only she may put her list in one.
        post("/playtests", Sent::Form(PLAYTEST.into()), [422, 422, 422, 303]),
        // Only a device that runs the site itself hands in a report.
        form("/playtests/{id}/report", &[], [404; 4]),
        form("/playtests/{id}/stop", &[], [403, 403, 403, 303]),
        form("/bin", &[("delete", "{army}")], ONLY_HER_PHONE_WRITES),
    ]);
    routes
}

/// `{army}` stands for the id of Ann's 41kR list.
pub(super) const PLAYTEST: [(&str, &str); 6] = [
    ("army-1", "{army}"),
    ("army-2", "{army}"),
    ("bot-1", "random"),
    ("bot-2", "random"),
    ("games", "1"),
    ("seed", "1"),
];

const RESULTS: &str = "round,player1,player2,vp1,vp2\n1,Ann,Bo,9,2\n";

const TOURNAMENT_FILES: [&str; 4] = ["pairings.pdf", "slips.pdf", "standings.pdf", "results.csv"];

/// Ann runs the tournament, and plays Bo in it.
fn tournaments() -> Vec<Route> {
    let public = [
        "/tournaments/new",
        "/tournaments/{id}",
        "/tournaments/{id}/events",
        "/tournaments/{id}/screen",
        "/tournaments/{id}/screen/events",
    ];
    let private = [
        "/tournaments/{id}/desk",
        "/tournaments/{id}/desk/events",
        "/tournaments/{id}/settings",
        "/tournaments/{id}/draft",
        "/tournaments/{id}/players/{player}",
        "/tournaments/{id}/players/{player}/list",
        "/tournaments/{id}/rounds/{round}/{table}",
    ];
    let draft = [
        ("player", "Ann"),
        ("opponent", "Cy"),
        ("player", "Bo"),
        ("opponent", "Di"),
        ("player", "Flo"),
        ("opponent", ""),
    ];
    let settings = [("name", "Cup"), ("rounds", "3")];
    let mut routes = Vec::from(public.map(|pattern| get(pattern, OPEN)));
    routes.extend(private.map(|pattern| get(pattern, ORGANISER_READS)));
    routes.extend(Route::each("/tournaments/{id}/files/{name}", &TOURNAMENT_FILES, OPEN));
    // Bo gets his own.
    routes.extend(Route::each(
        "/tournaments/{id}/files/{name}",
        &["cards.pdf"],
        [403, 200, 403, 200],
    ));
    routes.extend([
        form("/tournaments/new", &settings, LEADS_ON),
        // Entries are closed. Bo is in already, so for him it does nothing.
        form("/tournaments/{id}", &[("do", "join"), ("name", "Flo")], [403, 303, 403, 303]),
        form("/tournaments/{id}/desk", &[("do", "pair")], ORGANISER_WRITES),
        form("/tournaments/{id}/settings", &settings, ORGANISER_WRITES),
        form("/tournaments/{id}/draft", &draft, ORGANISER_WRITES),
        form("/tournaments/{id}/players/{player}/list", &[("sample", "lantern")], ORGANISER_WRITES),
        form(
            "/tournaments/{id}/rounds/{round}/{table}",
            &[("winner", "draw"), ("vp-1", "0"), ("vp-2", "0")],
            ORGANISER_WRITES,
        ),
        form("/tournaments/{id}/players/{player}", &[("do", "drop")], ORGANISER_WRITES),
        // Each opens their own link, which leads to nothing of hers.
        get("/pass/{link}", [404, 303, 303, 303]),
        form("/pass/{link}", &[], [404, 303, 303, 303]),
    ]);
    routes
}

fn tournament_api() -> Vec<Route> {
    let (public, files) = (OPEN_TO_ALL_BUT_A_WRONG_TOKEN, "/api/tournaments/{id}/files/{name}");
    let send = |pattern, body, statuses| post(pattern, Sent::Json(body), statuses);
    let mut routes = Route::each(files, &TOURNAMENT_FILES, public);
    routes.extend(Route::each(files, &["cards.pdf"], [403, 200, 401, 200]));
    routes.extend([
        send("/api/tournaments", json!({}), MAKES_THE_SENDER_S_OWN),
        get("/api/tournaments/{id}", public),
        get("/api/tournaments/{id}/events", public),
        get("/api/tournaments/{id}/players/{player}/roster", [401, 403, 401, 200]),
        send("/api/tournaments/{id}/players", json!({ "name": "Ed" }), [403, 403, 401, 201]),
        send("/api/tournaments/{id}/commands", json!({ "do": "pair" }), [401, 403, 401, 200]),
        // Play has begun.
        post("/api/tournaments/{id}/results", Sent::Text(RESULTS.into()), [401, 403, 401, 422]),
        send("/api/tournaments/{id}/links", json!({ "player": 1 }), [401, 403, 401, 201]),
    ]);
    routes
}
