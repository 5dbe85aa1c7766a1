//! Questions, edits, and what shows of a card.
use army::{Force, MoveRiderError, Points, Roster};
use serde_json::{Value, json};

const LINE: &str = "WS4 BS4 S4 T4 W1 I4 A1 Ld8 Sv3+";

fn roster(cards: Value) -> Roster {
    serde_json::from_value(json!({ "cards": cards })).unwrap()
}

fn questions(stats: &str, weapon: Value) -> Vec<String> {
    let unit = json!({ "name": "Squad", "models": [{ "name": "Warden", "stats": stats }], "weapons": [weapon] });
    let roster =
        roster(json!([{ "name": "Squad", "category": "troops", "points": 50, "units": [unit] }]));
    roster.questions().into_iter().map(|question| question.text).collect()
}

fn with_guide(other_points: Option<u32>) -> Roster {
    let guide = json!({ "name": "Guide", "points": 30, "units": [{ "name": "Guide", "rules": ["Scouts"] }] });
    roster(
        json!([{ "name": "Marshal", "points": 130, "riders": [guide] }, { "name": "Squad", "points": other_points }]),
    )
}

#[test]
fn a_card_of_only_a_name_is_asked_for_its_cost_and_slot() {
    let questions =
        roster(json!([{ "name": "A", "category": "hq", "points": 0 }, { "name": "B" }]))
            .questions();
    assert_eq!(questions.iter().map(|question| question.card).collect::<Vec<_>>(), [1, 1]);
}

#[test]
fn an_unreadable_or_missing_value_is_asked_about_with_its_text() {
    let rifle = json!({ "name": "Rifle", "range": "far", "ap": "?", "type": "Loud" });
    let asked = questions("WS4 BS4 S4 T=\"\" W1 I4 A=X Sv45", rifle);
    let about = [
        "Toughness",
        "\"X\"",
        "Leadership",
        "\"45\"",
        "\"far\"",
        "Strength of Rifle",
        "\"?\"",
        "\"Loud\"",
    ];
    assert_eq!(asked.len(), about.len(), "{asked:#?}");
    assert!(
        asked.iter().zip(about).all(|(question, topic)| question.contains(topic)),
        "{asked:#?}"
    );
}

#[test]
fn values_that_a_player_can_use_as_written_raise_no_question() {
    let combination = json!({ "name": "Gun", "range": "24\" (shot) / Template", "strength": "X", "ap": "3/2*", "type": "Rapid Fire / Assault 1" });
    assert_eq!(questions("WS4 BS- S4(8) T4(5) W1 I4/1 A=D6+1 Ld8 Sv3+/4++", combination), [""; 0]);
    assert_eq!(questions(LINE, json!({ "name": "Knife", "type": "Melee" })), [""; 0]);
}

#[test]
fn a_weapon_with_no_values_or_with_a_carrier_that_the_unit_lacks_is_asked_about() {
    assert_eq!(
        questions(LINE, json!({ "name": "Siege gun" })),
        ["What is the profile of Siege gun? The list gives none."]
    );
    let knife = |carrier| json!({ "name": "Knife", "type": "Melee", "carried_by": carrier });
    assert_eq!(questions(LINE, knife("Warden")), [""; 0]);
    assert_eq!(
        questions(LINE, knife("Cook")),
        ["Who carries Knife? Squad has no model called \"Cook\"."]
    );
}

#[test]
fn naming_a_carrier_does_not_make_a_later_list_a_second_edition_one() {
    let with = |stats: String| {
        let unit = json!({
            "name": "Squad",
            "models": [{ "name": "Warden", "stats": stats }],
            "weapons": [{ "name": "Knife", "carried_by": "Warden" }],
        });
        roster(json!([{ "name": "Squad", "units": [unit] }]))
    };
    assert!(!with(LINE.into()).is_second_edition());
    assert!(with(format!("M4 {LINE}")).is_second_edition());
}

/// MR-3, MR-4
#[test]
fn a_rider_takes_its_points_and_its_scouts_mark_to_another_card() {
    let mut roster = with_guide(Some(50));
    assert!(roster.cards[0].scouts);
    roster.move_rider(0, 0, 1).unwrap();
    let cards: Vec<_> =
        roster.cards.iter().map(|card| (card.points, card.scouts, card.riders.len())).collect();
    assert_eq!(cards, [(Some(Points::whole(100)), false, 0), (Some(Points::whole(80)), true, 1)]);
}

#[test]
fn a_rider_stays_put_if_its_points_would_be_lost_or_there_is_no_such_move() {
    let mut roster = with_guide(None);
    assert_eq!(roster.move_rider(0, 0, 1), Err(MoveRiderError::CostUnknown("Squad".into())));
    assert_eq!(roster.move_rider(0, 0, 2), Err(MoveRiderError::NoSuchCard));
    assert_eq!(roster.move_rider(1, 0, 0), Err(MoveRiderError::NoSuchRider));
    assert_eq!(roster.move_rider(0, 0, 0), Ok(()));
    assert_eq!(roster, with_guide(None));
}

#[test]
fn every_card_of_an_added_list_becomes_an_auxiliary() {
    let mut roster = with_guide(Some(50));
    roster.add_auxiliaries(with_guide(Some(70)));
    assert_eq!(
        [Force::Main, Force::Auxiliary].map(|force| roster.total(force)),
        [180, 200].map(Points::whole)
    );
}

/// MR-19
#[test]
fn only_a_closed_transport_shows_while_its_passengers_are_hidden() {
    let card = |role| {
        let mule =
            json!({ "name": "Mule", "role": role, "gear": ["Plough", "Banner of the Wardens"] });
        let units = json!([{ "name": "Wardens", "models": [{ "name": "Warden" }] }, mule]);
        let card = json!({ "name": "First Watch", "category": "troops", "points": 99, "notes": "Secret", "units": units, "riders": [{ "name": "Drill" }] });
        roster(json!([card])).cards.remove(0)
    };
    let mule = json!({ "name": "Mule", "role": "transport", "gear": ["Plough"] });
    let shown =
        roster(json!([{ "name": "Mule", "category": "troops", "units": [mule] }])).cards.pop();
    assert_eq!(card("transport").transport_only(), shown);
    assert_eq!(card("open_transport").transport_only(), None);
}
