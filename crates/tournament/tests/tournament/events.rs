//! Who may do what in an event, and what each may see.

use std::sync::Arc;

use army::Points;
use tournament::{
    Brief, Clock, Denied, Event, Fact, ListPolicy, Pairing, Penalty, Place, PlayerId, Role, Score,
    Scoring, Settings, Source,
};

const ANN: PlayerId = PlayerId(1);
const BO: PlayerId = PlayerId(2);
const CY: PlayerId = PlayerId(3);
const TABLE: Place = Place { round: 1, table: 1 };

fn add(event: &mut Event, role: Role, fact: Fact) -> Result<(), Denied> {
    event.check(role, &fact)?;
    Ok(event.apply(fact)?)
}

fn refusal(event: &Event, role: Role, fact: Fact) -> String {
    event.check(role, &fact).unwrap_err().to_string()
}

fn entry(player: u32, name: &str) -> Fact {
    Fact::Entered { player: PlayerId(player), name: name.into(), club: String::new() }
}

fn list(player: PlayerId, sample: usize) -> Fact {
    Fact::Listed { player, roster: Arc::new(import::samples()[sample].roster.clone()) }
}

fn pairing() -> Pairing {
    Pairing { tables: vec![[ANN, BO]], byes: vec![CY] }
}

fn round() -> Fact {
    Fact::Published { pairing: pairing(), brief: Brief::default(), games: vec!["game".into()] }
}

fn score(first: u32, second: u32) -> Option<Score> {
    Some(Score::by_vp([first, second].map(Points::whole)))
}

fn scored(score: Option<Score>, by: Source) -> Fact {
    Fact::Scored { place: TABLE, score, by }
}

/// Ann, Bo and Cy have entered, and Ann has handed in a list.
fn entered(settings: Settings) -> Event {
    let mut event = Event::new(settings).unwrap();
    for (player, name) in (1..).zip(["Ann", "Bo", "Cy"]) {
        add(&mut event, Role::Visitor, entry(player, name)).unwrap();
    }
    add(&mut event, Role::Player(ANN), list(ANN, 0)).unwrap();
    event
}

/// Ann is playing Bo, and Cy has the bye.
fn playing(settings: Settings) -> Event {
    let mut event = entered(settings);
    add(&mut event, Role::Organiser, round()).unwrap();
    event
}

#[test]
fn a_player_can_do_nothing_that_only_the_organiser_may() {
    let event = playing(Settings::default());
    let facts = [
        Fact::Amended(Settings::default()),
        entry(4, "Di"),
        Fact::Renamed { player: ANN, name: "Anne".into(), club: String::new() },
        Fact::Rated { player: ANN, rating: Some(4) },
        list(BO, 1),
        Fact::Dropped(BO),
        Fact::Returned(ANN),
        Fact::Removed(BO),
        Fact::Penalised { player: BO, penalty: Penalty { points: 1, reason: String::new() } },
        Fact::Pardoned(ANN),
        Fact::Drafted(pairing()),
        Fact::DraftDiscarded,
        round(),
        Fact::TakenBack,
        Fact::Seated { players: [ANN, CY], game: String::new() },
        scored(score(1, 0), Source::Organiser),
        scored(score(1, 0), Source::Game),
        scored(score(1, 0), Source::Player(BO)),
        Fact::Clocked(Clock::Stopped(0)),
    ];
    for fact in facts {
        assert!(
            matches!(event.check(Role::Player(ANN), &fact), Err(Denied::Forbidden(_))),
            "{fact:?}"
        );
    }
}

#[test]
fn a_name_is_taken_in_any_letter_case() {
    let said = refusal(&entered(Settings::default()), Role::Visitor, entry(4, "ANN"));
    assert_eq!(said, "Ann has entered already. If this is another Ann, add an initial.");
}

/// MR-1
#[test]
fn a_list_is_checked_on_arrival() {
    let mut event = Event::new(Settings { points: 500, ..Settings::default() }).unwrap();
    add(&mut event, Role::Visitor, entry(1, "Ann")).unwrap();
    for role in [Role::Player(ANN), Role::Organiser] {
        assert!(refusal(&event, role, list(ANN, 0)).contains("the limit is 500"));
    }
}

#[test]
fn lists_lock_when_play_starts_but_for_one_that_is_missing() {
    let mut event = playing(Settings::default());
    assert!(refusal(&event, Role::Player(ANN), list(ANN, 1)).contains("locked"));
    add(&mut event, Role::Player(BO), list(BO, 1)).unwrap();
    add(&mut event, Role::Organiser, scored(score(1, 0), Source::Game)).unwrap();
    assert!(refusal(&event, Role::Player(BO), list(BO, 2)).contains("locked"));
    add(&mut event, Role::Organiser, list(BO, 2)).unwrap();
}

#[test]
fn in_a_league_a_list_opens_when_its_game_has_a_result() {
    let mut event =
        playing(Settings { lists: ListPolicy::OpenBetweenRounds, ..Settings::default() });
    assert!(refusal(&event, Role::Player(ANN), list(ANN, 1)).contains("locked"));
    add(&mut event, Role::Organiser, scored(score(1, 0), Source::Game)).unwrap();
    add(&mut event, Role::Player(ANN), list(ANN, 1)).unwrap();
}

#[test]
fn lists_ratings_and_the_draft_change_nothing_that_others_see() {
    let mut event = entered(Settings::default());
    let seen = |event: &Event| {
        [Role::Player(BO), Role::Visitor].map(|role| {
            let view = event.view(role);
            (
                view.revision,
                view.ledger.clone(),
                format!("{:?}", view.entry(ANN)),
                view.draft.cloned(),
                view.rosters(),
            )
        })
    };
    let before = seen(&event);
    for fact in
        [list(ANN, 1), Fact::Rated { player: ANN, rating: Some(4) }, Fact::Drafted(pairing())]
    {
        add(&mut event, Role::Organiser, fact).unwrap();
    }
    assert_eq!(seen(&event), before);
    for role in [Role::Player(ANN), Role::Organiser] {
        assert_eq!(event.view(role).entry(ANN).unwrap().rating, Some(4));
    }
}

#[test]
fn the_scoring_and_the_rules_are_fixed_by_round_one() {
    let changed =
        || Settings { scoring: Scoring { win: 5, ..Scoring::default() }, ..Settings::default() };
    add(&mut entered(Settings::default()), Role::Organiser, Fact::Amended(changed())).unwrap();
    let mut event = playing(Settings::default());
    assert!(refusal(&event, Role::Organiser, Fact::Amended(changed())).contains("fixed"));
    add(&mut event, Role::Organiser, Fact::Amended(Settings { rounds: 5, ..Settings::default() }))
        .unwrap();
}

#[test]
fn a_player_gives_a_missing_result_and_mends_only_their_own() {
    let mut event = playing(Settings::default());
    let give = |event: &mut Event, player| {
        add(event, Role::Player(player), scored(score(player.0, 0), Source::Player(player))).is_ok()
    };
    assert_eq!(
        [CY, ANN, BO, ANN].map(|player| give(&mut event, player)),
        [false, true, false, true]
    );
    add(&mut event, Role::Organiser, round()).unwrap();
    assert!(!give(&mut event, ANN));
}

#[test]
fn the_organiser_outranks_the_game_which_outranks_a_player() {
    let mut event = playing(Settings::default());
    let mut heard = |by, game: Option<Score>| {
        event.apply(scored(score(1, 0), by)).unwrap();
        event.report_of("game", game) == Some(scored(game, Source::Game))
    };
    assert!(heard(Source::Player(ANN), score(0, 2)));
    assert!(!heard(Source::Player(ANN), None));
    assert!(!heard(Source::Organiser, score(0, 2)));
    assert!(heard(Source::Game, None), "an ending that is undone withdraws the result");
}

#[test]
fn a_draft_that_a_drop_has_spoilt_is_not_published() {
    let mut event = entered(Settings::default());
    add(&mut event, Role::Player(BO), Fact::Dropped(BO)).unwrap();
    assert_eq!(
        refusal(&event, Role::Organiser, round()),
        "Bo has dropped out, and is in the round."
    );
}

#[test]
fn a_late_arrival_can_take_on_whoever_has_the_bye() {
    let mut event = playing(Settings::default());
    add(&mut event, Role::Visitor, entry(4, "Di")).unwrap();
    let seated = |players| Fact::Seated { players, game: "late".into() };
    assert_eq!(refusal(&event, Role::Organiser, seated([ANN, CY])), "Ann has a table already.");
    add(&mut event, Role::Organiser, seated([CY, PlayerId(4)])).unwrap();
    let round = &event.ledger().rounds[0];
    assert_eq!((round.tables.len(), round.byes.len()), (2, 0));
}

#[test]
fn a_clock_keeps_its_time_through_a_pause() {
    let clock = Clock::Stopped(600).started(1_000).stopped(1_100).extended(5).started(5_000);
    assert_eq!([5_000, 5_900].map(|now| clock.left(now)), [800, -100]);
}

/// Release 1 wrote these, so every later one must read them.
#[test]
fn the_stored_form_stays_readable() {
    let settings = r#"{"name":"Cup","rounds":2,"minutes":null,"lists":"locked","entries_open":true,
        "edition":"4th","modules":["master-roster"],"points":1500,"house":{},
        "scoring":{"win":3,"draw":1,"bye":3,"first_tie_break":"strength"}}"#;
    let facts = r#"[
        {"entered":{"player":1,"name":"Ann","club":""}}, {"entered":{"player":2,"name":"Bo","club":"Owls"}},
        {"rated":{"player":1,"rating":3}}, {"drafted":{"tables":[[1,2]],"byes":[]}},
        {"published":{"pairing":{"tables":[[2,1]],"byes":[]},"brief":{"mission":{"level":"gamma"},"note":""},"games":["g"]}},
        {"clocked":{"running":9000}}, {"penalised":{"player":1,"penalty":{"points":1,"reason":"Late"}}},
        {"scored":{"place":{"round":1,"table":1},"score":{"vp":[0,7.5],"winner":1},"by":{"player":2}}},
        {"dropped":2}
    ]"#;
    let mut event = Event::new(serde_json::from_str(settings).unwrap()).unwrap();
    serde_json::from_str::<Vec<Fact>>(facts)
        .unwrap()
        .into_iter()
        .for_each(|it| event.apply(it).unwrap());
    let standings = event.ledger().standings();
    let rows: Vec<_> = standings.iter().map(|row| (row.name, row.points, row.dropped)).collect();
    assert_eq!(rows, [("Ann", 2, false), ("Bo", 0, true)]);
}

#[test]
fn a_player_who_is_removed_leaves_the_draft_and_their_opponent_has_a_bye() {
    let mut event = entered(Settings::default());
    add(&mut event, Role::Organiser, Fact::Drafted(pairing())).unwrap();
    add(&mut event, Role::Organiser, Fact::Removed(BO)).unwrap();
    let draft = event.view(Role::Organiser).draft.unwrap();
    assert_eq!(draft.pairing, Pairing { tables: vec![], byes: vec![CY, ANN] });
}
