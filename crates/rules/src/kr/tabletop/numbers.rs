//! What a card says there is to roll.

use army::Amount;
use army::second::Reach;
use effects::Ability;
use engine::ToRoll;
use itertools::Itertools;

use crate::kr::play::{Casualty, Hit, Salvo};
use crate::kr::{Aim, Area, Sight, Skirmish, Who, armour_roll};
use crate::words;

/// What a card has in place of a roll that can't be made.
const NONE: &str = "–";

/// The rolls that follow a hit on one model.
#[derive(Clone, PartialEq)]
pub(super) struct Harm {
    pub(super) wound: String,
    pub(super) save: String,
    pub(super) reason: String,
    /// The Damage of an unsaved wound, if the model has more than one Wound to lose.
    pub(super) damage: Option<Amount>,
}

impl<'a> Skirmish<'a> {
    pub(super) fn harm(self, hit: Hit<'_>, Who(unit, model): Who) -> Option<Harm> {
        let body = self.kr.unit(unit).filter(|it| !it.is_vehicle())?.body(model, hit.attack);
        let blow = hit.blow.against_bonus(hit.bonus);
        let wound = match blow.to_wound(self.rules(), body.toughness) {
            ..=1 => "auto".to_owned(),
            7.. => NONE.to_owned(),
            needs => format!("{needs}+"),
        };
        let armour = blow.save_modifier.and_then(|modifier| {
            let (pool, needs) = armour_roll(body.armour_or_none(), modifier);
            (needs <= 6 * pool.dice())
                .then(|| format!("{needs}+{}", if pool.dice() > 1 { " on 2D6" } else { "" }))
        });
        let save =
            armour.into_iter().chain(body.invulnerable.map(|it| format!("{it}+"))).join(", then ");
        let worn = body.armour.map_or("No armour".into(), |it| format!("{it} armour"));
        let reasons = [
            Some(format!("S{} against T{}.", blow.strength, body.toughness)),
            Some(match hit.blow.save_modifier {
                None => "It allows no armour save.".into(),
                Some(0) => format!("{worn}."),
                Some(by) => format!("{worn}, with a save modifier of {by:+}."),
            }),
            (hit.bonus > 0).then(|| format!("Cover or a Reaction adds {} to the save.", hit.bonus)),
            body.invulnerable.map(|it| format!("Nothing modifies its {it}+ save.")),
        ];
        Some(Harm {
            wound: if blow.rerolls { format!("{wound}, rerolled") } else { wound },
            save: if save.is_empty() { NONE.into() } else { save },
            reason: reasons.into_iter().flatten().join(" "),
            damage: Some(blow.damage).filter(|it| body.wounds > 1 && *it != Amount::Fixed(1)),
        })
    }

    /// A line for each salvo.
    pub(super) fn volley_lines(self, aim: Aim<'a>, sight: &Sight) -> Vec<ToRoll> {
        let kinds = self.kr.units.sorts(Casualty::new(self, aim.target).in_line(None));
        let line = |salvo: &Salvo<'_>| {
            let (shots, hit) = (salvo.shots(), self.hit(aim, sight, salvo));
            let to_hit = match shots.needs {
                _ if shots.area == Some(Area::Template) => "auto".to_owned(),
                Some(needs) => needs.to_string(),
                None => NONE.to_owned(),
            };
            let line = ToRoll::new(format!("{} × {}", shots.weapons, salvo.arm.name))
                .number("Dice", shots.weapons * u16::from(shots.each))
                .number("Hit", to_hit)
                .notes(self.shot_notes(aim, salvo))
                .reasons([format!("{}.", salvo.caption())]);
            let mut harms =
                kinds.iter().filter_map(|kind| Some((kind[0], self.harm(hit, kind[0])?)));
            let Some((_, usual)) = harms.next() else { return line };
            let others = harms.filter(|(_, it)| {
                (&it.wound, &it.save, it.damage) != (&usual.wound, &usual.save, usual.damage)
            });
            let others: Vec<_> = others
                .map(|(who, it)| {
                    let damage = it.damage.map(|it| format!(", Damage {it}")).unwrap_or_default();
                    format!(
                        "{}: wound {}, save {}{damage}.",
                        self.model(who).unwrap_or_default(),
                        it.wound,
                        it.save
                    )
                })
                .unique()
                .collect();
            let line = line.number("Wound", usual.wound).number("Save", usual.save);
            usual
                .damage
                .into_iter()
                .fold(line, |line, it| line.number("Damage", it))
                .notes(others)
                .reasons([usual.reason])
        };
        self.salvoes(aim, sight).iter().map(line).collect()
    }

    fn shot_notes(self, aim: Aim<'_>, salvo: &Salvo<'_>) -> impl Iterator<Item = String> {
        let (rules, shots, arm) = (self.rules(), salvo.shots(), salvo.arm);
        let partly = aim.target.defence().partly_covered.unwrap_or(rules.partly_covered.get());
        let burn = self.harm(
            Hit::plain(aim.shooter.owner(), self.blow(salvo.firer(), arm).overheated()),
            salvo.firer(),
        );
        let notes = [
            (shots.sustained > 0).then(|| {
                format!("Each hit rolls {} of sustained fire.", words::dice(shots.sustained))
            }),
            shots.linked.then(|| "Each hit counts twice.".into()),
            arm.blast.filter(|_| arm.reach != Reach::Template).map(|tenths| {
                format!(
                    "A {}\" radius blast, which scatters if it misses.",
                    f64::from(tenths) / 10.0
                )
            }),
            shots.area.map(|_| match (shots.area, aim.trigger) {
                (Some(Area::Template), crate::kr::Trigger::Charged) => {
                    format!("Each model under it is hit on {partly}+.")
                }
                _ => format!("A model that is partly covered is hit on {partly}+."),
            }),
            (shots.picks && shots.area.is_none())
                .then(|| "Each 6 hits a model of your choice.".into()),
            shots.gets_hot.then(|| {
                let rolls = burn.map(|it| format!(": wound {}, save {}", it.wound, it.save));
                format!("A 1 to hit Gets Hot!, and hits its firer{}.", rolls.unwrap_or_default())
            }),
            arm.is(Ability::SetsAlight)
                .then(|| format!("A survivor catches fire on {}+.", rules.catches_fire.get())),
        ];
        notes.into_iter().flatten()
    }
}
