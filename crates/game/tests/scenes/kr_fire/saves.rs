//! Saves that hold against some attacks only.

use super::*;

fn wearing(save: &str) -> Squad {
    let stats = TROOPER.replace("Sv5+", &format!("Sv=\"{save}\""));
    squad("Mob", 1).unit("models", json!([{ "name": "Trooper", "stats": stats }]))
}

/// What Bo's model needs on its first save against a shot, a blast and a blow.
fn needs(save: &str) -> [String; 3] {
    let first_save = |field: &mut Field| {
        field.roll(ANN, "to-wound", &[6]);
        let key = ["save", "invulnerable"].into_iter().find(|key| field.offers(BO, key));
        key.map_or("none".into(), |key| field.dice(BO, key).needs().unwrap())
    };
    let shot = |special| {
        let mut field = facing(squad("Pikes", 1).special(special), wearing(save));
        first_save(field.fire(LONG, "open").roll(ANN, "to-hit", &[6]))
    };
    let mut fight = facing(squad("Pikes", 1), wearing(save));
    fight.moves(ANN, "Pikes", "charge").say(ANN, "plan", "charge").on_to(ANN, "attack-dice");
    fight.roll(ANN, "attack-dice", &[5]).roll(BO, "attack-dice", &[2]);
    [shot(""), shot("Blast 2\""), first_save(&mut fight)]
}

/// 2E-4
#[test]
fn flak_armour_is_better_against_blasts_however_it_is_written() {
    for save in ["6+/5+", "6+ (5+ against blast/template)", "6+, 5+ vs blasts"] {
        assert_eq!(needs(save), ["6+", "5+", "6+"], "{save}");
    }
}

/// 2E-4
#[test]
fn a_save_may_hold_only_in_hand_to_hand_or_only_out_of_it() {
    assert_eq!(needs("5+ (3+ in close combat)"), ["5+", "5+", "3+"]);
    assert_eq!(needs("2++ (not in hand-to-hand)"), ["2+", "2+", "none"]);
    assert_eq!(needs("5+/4+ against shooting"), ["4+", "4+", "5+"]);
}

/// 2E-4
#[test]
fn a_save_against_something_that_the_app_cannot_tell_is_left_to_the_players() {
    assert_eq!(needs("5+/3+ against poison"), ["5+", "5+", "5+"]);
    let mut field = facing(wearing("5+/3+ against poison"), pikes());
    says(&field.pick(ANN, "movement", "Mob").request(ANN, "plan").ask.help.concat(), "poison");
}
