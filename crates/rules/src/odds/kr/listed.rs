//! A unit from a list, as 41kR's stat lines.

use army::second::Stats;
use army::{
    Amount, Unit,
    second::{Arm, Armour, Attack, Quality, Reach, Sheet, Trooper, Vehicle},
};
use effects::{Ability, Bearing, Gate, Held, RuleSet};
use itertools::Itertools;

use super::volley::BASE;
use crate::{
    attack::{Key, counted_lines, named_line, tested},
    house::Kr,
    kr::{Blow, Fire, Stance, armed, is_in_hand, screen::base_size},
};

/// What a unit fills each kind of question in with. A line is empty if the unit has no part in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub firers: String,
    /// What it fires when it stands still with no Order.
    pub weapons: String,
    /// Its models in the order that they fall, or a vehicle's hit locations.
    pub target: String,
    /// Its leader, with his best weapon.
    pub fighter: String,
    pub psyker: String,
}

impl Listed {
    /// There is none for a unit that lacks more than its quality, which no odds depend on.
    pub fn of(rules: &Kr, unit: &Unit) -> Option<Self> {
        let unit = Unit { quality: Some(Quality::Soldier), ..unit.clone() };
        // The firers' lines name their rules. The others have what the rules come to, and name only
        // those that wait on a condition, a need or a test.
        let sheet = Sheet::as_listed(&unit, &rules.special_rules).ok()?;
        let improved = lasting(rules, &sheet);
        let bs = sheet.models.last()?.stats.bs;
        let guns = sheet.models.iter().rev().flat_map(|model| {
            let fired = fired(&sheet, model).into_iter();
            fired.map(move |(arm, fire)| {
                (arm.name.clone(), 1, gun(arm, fire, model.stats, bs) + &words(rules, &arm.marks))
            })
        });
        let bodies = improved.models.iter().rev().map(|model| {
            let base = Some(base_size(&sheet)).filter(|base| *base != BASE);
            let line = spaced([Some(body(model)), base.map(|mm| format!("Base{mm}"))]);
            (model.name.clone(), 1, line + &varying(rules, &sheet, model, Bearing::BeingShot))
        });
        let backfires = |arm: &Arm| arm.is(Ability::Overheats) || arm.blast.is_some();
        let at_risk = sheet.models.iter().rfind(|model| {
            sheet.vehicle.is_none() && fired(&sheet, model).iter().any(|(arm, _)| backfires(arm))
        });
        let firers = spaced([
            Some(format!("{}x BS{bs}{}", sheet.models.len(), words(rules, &sheet.specials))),
            at_risk.map(body),
        ]) + &tested_on(
            rules,
            sheet.rules(&rules.special_rules, |_, _| true),
            sheet.models[0].stats,
            &[Key::Ld, Key::I],
        );
        let psyker = sheet.models.iter().find(|model| model.psyker.is_some());
        Some(Self {
            firers: named_line(&sheet.name, &firers),
            weapons: counted_lines(guns),
            target: sheet.vehicle.as_ref().map_or_else(|| counted_lines(bodies), locations),
            fighter: fighter(rules, &improved)
                + &varying(rules, &sheet, &sheet.models[0], Bearing::Melee),
            psyker: psyker
                .map(|model| named_line(&model.name, &format!("Ld{}", model.stats.ld.clamp(2, 10))))
                .unwrap_or_default(),
        })
    }
}

/// A sheet with only the rules that never vary, and with those in its profiles.
fn lasting(rules: &Kr, listed: &Sheet) -> Sheet {
    let (rules, mut sheet) = (&rules.special_rules, listed.clone());
    for held in sheet.weapons.iter_mut().map(|arm| &mut arm.marks).chain([&mut sheet.specials]) {
        held.retain(|id| !rules.varies(rules.set(id)));
    }
    sheet.resolve(rules);
    sheet.improved()
}

/// The rest of a model's rules, each after a space, with the numbers that their tests are taken on.
fn varying(rules: &Kr, sheet: &Sheet, model: &Trooper, bearing: Bearing) -> String {
    let special = &rules.special_rules;
    let arms = model.weapons.iter().map(|arm| &sheet.weapons[*arm]);
    let arms = arms.filter(|arm| bearing != Bearing::Melee || is_in_hand(arm));
    let ids = arms
        .flat_map(|arm| arm.marks.ids())
        .chain(sheet.specials.ids())
        .unique_by(|id| id.to_string());
    let held: Vec<_> = ids
        .filter_map(|id| special.as_held(id))
        .filter(|it| special.varies(it.set) && super::line::counts(special, it))
        .collect();
    // A fighter's line has its Initiative already.
    let keys: &[Key] = if bearing == Bearing::Melee { &[Key::Ld] } else { &[Key::Ld, Key::I] };
    let words: String = held.iter().map(|rule| format!(" {}", rule.word)).collect();
    words + &tested_on(rules, held.iter().map(|it| it.set).collect(), model.stats, keys)
}

/// Those of some numbers that the tests of some rules are taken on, each after a space.
fn tested_on(rules: &Kr, set: RuleSet, stats: Stats, keys: &[Key]) -> String {
    let is_tested = |key: &&Key| {
        rules
            .special_rules
            .reach(set)
            .any(|rule| matches!(rule.gate, Some(Gate::Test(it)) if tested(it) == Some(**key)))
    };
    let value = |key: &Key| if *key == Key::Ld { stats.ld.clamp(2, 10) } else { stats.i.max(1) };
    keys.iter().filter(is_tested).map(|key| format!(" {}{}", key.label(), value(key))).collect()
}

/// A vehicle's every weapon, or anyone else's first that is not a pistol.
fn fired<'a>(sheet: &'a Sheet, model: &Trooper) -> Vec<(&'a Arm, Fire)> {
    let stance = Stance { rapid_fire: sheet.has(Ability::RapidFire), ..Stance::default() };
    let arms = model.weapons.iter().map(|arm| &sheet.weapons[*arm]);
    let usable = arms.filter_map(|arm| Some((arm, stance.fire(model.stats.bs, arm)?)));
    match sheet.vehicle {
        Some(_) => usable.filter(|(arm, _)| arm.instead_of.is_none()).collect(),
        None => usable.min_by_key(|(arm, _)| arm.is(Ability::Pistol)).into_iter().collect(),
    }
}

fn gun(
    arm: &Arm,
    fire: Fire,
    Stats { s: strength, bs: own_bs, .. }: Stats,
    usual_bs: u8,
) -> String {
    let Blow { strength, save_modifier, damage, .. } = Blow::plain(arm, strength);
    let template = arm.reach == Reach::Template;

    spaced([
        (own_bs != usual_bs).then(|| format!("BS{own_bs}")),
        Some(format!("S{strength}")),
        (fire.shots > 1).then(|| format!("Shots{}", fire.shots)),
        save_modifier.map_or(Some("no-save".into()), |by| (by != 0).then(|| format!("Mod{by}"))),
        (damage != Amount::Fixed(1)).then(|| format!("Dam{damage}")),
        arm.penetration.as_ref().map(|dice| format!("Pen{}", dice.iter().join("+"))),
        (fire.sustained > 0).then(|| format!("Sustained{}", fire.sustained)),
        template.then(|| "template".into()),
        template.then(|| "Covers1".into()),
        arm.blast.filter(|_| !template).map(|tenths| format!("Blast{}", f64::from(tenths) / 10.0)),
    ])
}

/// The special rules that have a bearing on a volley's odds, each after a space.
fn words(rules: &Kr, held: &Held) -> String {
    let rules = &rules.special_rules;
    let all = held.ids().iter().filter_map(|id| rules.as_held(id));
    all.filter(|rule| super::line::counts(rules, rule))
        .map(|rule| format!(" {}", rule.word))
        .collect()
}

fn body(model: &Trooper) -> String {
    let save = |Armour { needs, on_two_dice }| {
        format!("Sv{needs}+{}", if on_two_dice { "/2D6" } else { "" })
    };
    let [usual, blast] = [Attack::Shot, Attack::Blast].map(|attack| model.saves(attack));
    spaced([
        Some(format!("T{} W{}", model.stats.t, model.stats.w)),
        usual.0.map(save),
        usual.1.map(|needs| format!("Inv{needs}+")),
        blast.0.filter(|_| blast.0 != usual.0).map(|armour| format!("Blast{}", save(armour))),
        blast.1.filter(|_| blast.1 != usual.1).map(|needs| format!("BlastInv{needs}+")),
    ])
}

fn locations(vehicle: &Vehicle) -> String {
    let mut lines = vehicle.locations.iter().enumerate().filter_map(|(position, location)| {
        let roll = vehicle.rolls(|hit| *hit == position)?;
        let (part, front, side) = (location.part.key(), location.front, location.side);
        Some(named_line(&location.name, &format!("{part} Roll{roll} Front{front} Side{side}")))
    });
    lines.join("\n")
}

fn fighter(rules: &Kr, sheet: &Sheet) -> String {
    let leader = &sheet.models[0];
    let (it, ..) = armed(rules, sheet, 0, leader.stats);
    let words = spaced([
        Some(format!("WS{} S{} I{} A{}", it.ws, it.strength.max(1), it.initiative, it.attacks)),
        (it.blow_strength != it.strength).then(|| format!("Blow{}", it.blow_strength)),
        (it.parries > 0).then(|| format!("Parry{}", it.parries)),
        it.hates.then(|| "hatred".into()),
        (it.bonus != 0).then(|| format!("Score{:+}", it.bonus)),
    ]);
    named_line(&leader.name, &words)
}

fn spaced(words: impl IntoIterator<Item = Option<String>>) -> String {
    words.into_iter().flatten().join(" ")
}
