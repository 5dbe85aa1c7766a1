//! 2E-5 and KR-43: what a model brings to hand-to-hand.

use army::{
    Amount,
    second::{Arm, Reach, Sheet, Stats},
};
use effects::Ability;

use super::{Blow, Fighter};
use crate::house::Kr;

/// The longest range at which a blast is taken to be a grenade.
const THROWN: u8 = 12;

/// One of a sheet's models as it fights with its best weapon, its blow, and that weapon.
pub fn armed<'a>(
    rules: &Kr,
    sheet: &'a Sheet,
    model: usize,
    stats: Stats,
) -> (Fighter, Blow, Option<&'a Arm>) {
    let carried = sheet.models[model].weapons.iter().map(|arm| &sheet.weapons[*arm]);
    let in_hand = carried.clone().filter(|arm| is_in_hand(arm));
    let fists = Blow { strength: stats.s, save_modifier: Some(0), damage: Amount::Fixed(1) }
        .stronger(sheet.specials.strength[1]);
    let blows = in_hand
        .clone()
        .map(|arm| (Blow::plain(arm, stats.s).stronger(arm.marks.strength[1]), Some(arm)));
    let worth = |(blow, _): &(Blow, _)| (blow.strength, -blow.save_modifier.unwrap_or(-10));
    let (mut blow, arm) =
        [(fists, None)].into_iter().chain(blows).max_by_key(worth).unwrap_or((fists, None));
    if sheet.is_monstrous() {
        let brawn = rules.strength_modifiers[usize::from(stats.s.clamp(1, 10)) - 1].get();
        blow.save_modifier = blow.save_modifier.map(|own| own.min(-(brawn as i8)));
    }
    // Two profiles of one weapon fill one hand, and grenades take up none.
    let hands =
        in_hand.filter(|arm| arm.instead_of.is_none_or(|first| !is_in_hand(&sheet.weapons[first])));
    let larger = carried.clone().any(|arm| !is_in_hand(arm) && !is_thrown(arm));
    let paired = stats.a > 0 && hands.clone().count() >= 2 && !larger;
    let fighter = Fighter {
        ws: stats.ws,
        initiative: stats.i,
        attacks: stats.a.saturating_add(paired.into()),
        bonus: -i8::from(
            sheet.vehicle.is_none() && carried.clone().any(|arm| arm.is(Ability::Heavy)),
        ),
        strength: stats.s,
        blow_strength: blow.strength,
        parries: hands.filter(|arm| arm.is(Ability::Parries)).count() as u8,
        ..Fighter::default()
    };
    (fighter, blow, arm)
}

fn is_in_hand(arm: &Arm) -> bool {
    arm.reach == Reach::HandToHand || arm.is(Ability::Pistol)
}

fn is_thrown(arm: &Arm) -> bool {
    arm.blast.is_some() && matches!(arm.reach, Reach::Bands { long: ..=THROWN, .. })
}
