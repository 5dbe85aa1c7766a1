//! 2E-5 and KR-43: what a model brings to hand-to-hand.

use army::{
    Amount,
    second::{Arm, Reach, Sheet, Stats},
};
use effects::Ability;
use effects::{Number, Wounding};
use std::cmp::Reverse;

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
    let fists = Blow::new(stats.s, Some(0), Amount::Fixed(1)).with(sheet.specials.blow);
    let level = sheet.models[model].psyker.as_ref().map_or(0, |psyker| psyker.level);
    let mastery = |arm: &Arm| Wounding {
        strength: level as i8 * i8::from(arm.is(Ability::ChannelsMastery)),
        ..Wounding::default()
    };
    let blows = in_hand
        .clone()
        .map(|arm| (Blow::plain(arm, stats.s).with(arm.marks.blow.and(mastery(arm))), Some(arm)));
    let worth = |(blow, _): &(Blow, _)| {
        (Reverse(blow.to_wound(rules, 4)), blow.strength, -blow.save_modifier.unwrap_or(-10))
    };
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
    let by = arm.map(|arm| arm.marks.bonuses).unwrap_or_default();
    let attacks = if stats.a > 0 { stats.a.saturating_add_signed(by.attacks).max(1) } else { 0 };
    let fighter = Fighter {
        ws: Number::changed(stats.ws, by.ws),
        initiative: Number::changed(stats.i, by.initiative),
        attacks: attacks.saturating_add(paired.into()),
        hates: sheet.has(Ability::RerollsAttackDice)
            || arm.is_some_and(|arm| arm.is(Ability::RerollsAttackDice)),
        bonus: -i8::from(
            sheet.vehicle.is_none() && carried.clone().any(|arm| arm.is(Ability::Heavy)),
        ),
        strength: stats.s,
        blow_strength: blow.strength,
        parries: hands.filter(|arm| arm.is(Ability::Parries)).count() as u8
            + u8::from(sheet.has(Ability::Parries)),
        ..Fighter::default()
    };
    (fighter, blow, arm)
}

pub(crate) fn is_in_hand(arm: &Arm) -> bool {
    arm.reach == Reach::HandToHand || arm.is(Ability::Pistol)
}

fn is_thrown(arm: &Arm) -> bool {
    arm.blast.is_some() && matches!(arm.reach, Reach::Bands { long: ..=THROWN, .. })
}
