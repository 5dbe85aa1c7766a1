//! The built-in 41kR armies.

use army::{
    Card, Category, Force, Points, Roster,
    second::{Arm, Effect, Quality, Reach, Sheet, Trooper},
};
use effects::Ability;
use import::samples_41kr;

fn rosters() -> impl Iterator<Item = &'static Roster> {
    samples_41kr().iter().map(|sample| &sample.roster)
}

fn sheets_of(roster: &Roster) -> Vec<Sheet> {
    roster
        .cards
        .iter()
        .flat_map(Card::all_units)
        .flat_map(|unit| Sheet::read(unit, effects::SpecialRules::built_in(effects::Edition::Kr)))
        .collect()
}

fn sheets() -> Vec<Sheet> {
    rosters().flat_map(sheets_of).collect()
}

#[test]
fn all_four_load_with_no_open_questions_and_every_unit_can_fight() {
    assert_eq!(samples_41kr().len(), 4);
    for roster in rosters() {
        assert_eq!(roster.questions(), []);
        assert!(roster.strategy_rating.is_some());
        assert_eq!(sheets_of(roster).len(), roster.cards.len());
    }
}

#[test]
fn only_their_text_powers_are_left_to_the_players() {
    let reminders: Vec<_> = sheets().into_iter().flat_map(|sheet| sheet.reminders).collect();
    assert_eq!(reminders.len(), 2, "{reminders:?}");
    assert!(reminders[0].starts_with("Far Sight") && reminders[1].starts_with("Sudden Thicket"));
}

/// KR-1, KR-2
#[test]
fn each_is_legal_at_600_points_and_has_one_leader() {
    for roster in rosters() {
        let total = roster.total(Force::Main);
        assert!((Points::whole(570)..=Points::whole(600)).contains(&total));
        let [characters, squads, support] = Category::second_edition().map(|slot| {
            let cards = roster.cards.iter().filter(|card| card.category == slot);
            cards.filter_map(|card| card.points).sum::<Points>()
        });
        assert_eq!(characters + squads + support, total);
        assert!(characters <= Points::whole(285) && support <= Points::whole(285));
        assert!(squads >= Points::whole(150));
        assert!(roster.cards.iter().all(|card| card.points <= Some(Points::whole(200))));

        let sheets = sheets_of(roster);
        let leads = |it: &&Sheet| it.has(Ability::Commander) || it.has(Ability::Sergeant);
        assert_eq!(sheets.iter().filter(leads).count(), 1);
        assert!(sheets.iter().filter(|sheet| sheet.vehicle.is_some()).count() <= 1);
        let mut psykers = sheets.iter().flat_map(|it| &it.models).flat_map(|it| &it.psyker);
        assert!(psykers.all(|psyker| psyker.level == 1));
    }
}

#[test]
fn three_have_about_thirty_models_and_one_is_a_horde_of_sixty() {
    let size = |roster| sheets_of(roster).iter().map(|sheet| sheet.models.len()).sum::<usize>();
    let mut sizes: Vec<_> = rosters().map(size).collect();
    sizes.sort_unstable();
    assert_eq!(sizes.pop(), Some(60));
    assert!(sizes.iter().all(|size| (27..=33).contains(size)), "{sizes:?}");
    assert!(sheets().iter().any(|sheet| sheet.models.len() >= 20));
}

#[test]
fn between_them_they_use_everything_that_the_rules_model() {
    let sheets = sheets();
    let arms: Vec<&Arm> = sheets.iter().flat_map(|sheet| &sheet.weapons).collect();
    let models: Vec<&Trooper> = sheets.iter().flat_map(|sheet| &sheet.models).collect();
    for quality in Quality::ALL {
        assert!(sheets.iter().any(|sheet| sheet.quality == quality), "{quality}");
    }
    for ability in effects::SpecialRules::built_in(effects::Edition::Kr)
        .all()
        .filter(|rule| !["force", "hatred", "hatred-of-a-foe", "twin-linked"].contains(&&*rule.id))
        .flat_map(|rule| rule.set.abilities().iter())
    {
        assert!(
            sheets.iter().any(|it| it.has(ability)) || arms.iter().any(|it| it.is(ability)),
            "{ability:?}"
        );
    }
    assert!(arms.iter().any(|arm| arm.sustained > 0));
    assert!(arms.iter().any(|arm| arm.blast.is_some()));
    assert!(arms.iter().any(|arm| arm.reach == Reach::Template));
    assert!(models.iter().any(|model| model.armour.is_some_and(|armour| armour.on_two_dice)));
    assert!(models.iter().any(|model| model.invulnerable.is_some()));
    assert!(sheets.iter().any(|sheet| sheet.other_quality.is_some()));
    assert!(sheets.iter().any(|sheet| sheet.resists_on.is_some()));
    let walks: Vec<_> =
        sheets.iter().flat_map(|it| &it.vehicle).map(|it| it.speeds.is_none()).collect();
    assert_eq!(walks, [true, false]);
}

#[test]
fn two_have_a_psyker_with_each_kind_of_power() {
    let models = sheets().into_iter().flat_map(|sheet| sheet.models);
    let psykers: Vec<_> = models.filter_map(|model| model.psyker).collect();
    assert_eq!(psykers.iter().map(|psyker| psyker.draws).collect::<Vec<_>>(), [false, true]);
    for psyker in psykers {
        let effects: Vec<_> = psyker.powers.into_iter().map(|power| power.effect).collect();
        assert!(matches!(
            effects[..],
            [Effect::Attack { .. }, Effect::Change { .. }, Effect::Text]
        ));
    }
}
