//! Asking for a shot's range band and cover, in two taps unless there is more to say.

use army::second::Reach;
use board::Inches;
use effects::Ability;
use effects::Bearing;
use engine::{Ask, Choice, Fields, Input, Table};

use super::{Tabletop, space::SPEEDS};
use crate::kr::{Aim, Cover, Sight, State, Trigger, Unit, Who, play::reach};

/// The far end of a range band.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Band {
    limit: Inches,
    /// Whether the limit itself is in the band.
    inclusive: bool,
}

impl Band {
    fn farthest(self) -> Inches {
        Inches::from_hundredths(self.limit.hundredths() - i64::from(!self.inclusive))
    }

    /// It is worded as one of `bands`.
    fn choice(self, bands: &[Self]) -> Choice {
        let (id, words) = match self.inclusive {
            true if bands.contains(&Self { inclusive: false, ..self }) => ("to", "Exactly"),
            true => ("to", "Up to"),
            false => ("under", "Under"),
        };
        Choice::new(format!("{id}-{}", self.limit.as_f64()), format!("{words} {}", self.limit))
    }
}

impl<T: Table> Tabletop<'_, T> {
    pub(super) fn ask_sight(&mut self, aim: Aim<'_>) -> Result<Option<Sight>, T::Wait> {
        let Aim { shooter, target, .. } = aim;
        let ask = |key, text: &str| {
            Ask::seat(
                shooter.owner(),
                key,
                format!("{} at {}: {text}", shooter.name(), target.name()),
            )
        };
        let bands = self.range_input(aim);
        let help = "No model shoots through another, unless it is clearly taller or in a turret.";
        let reminders = [
            self.reminders(shooter, Bearing::Shooting),
            self.reminders(target, Bearing::BeingShot),
        ];
        let how_far = ask("range", "how far?").help(help).reminding(reminders.concat());
        let Some(distance) = self.table.ask(how_far.rule("KR-12").with(bands))? else {
            return Ok(None);
        };

        let known = Sight { distance, ..self.known_sight(aim) };
        let covers = covers();
        let quick = covers.iter().map(|(cover, choice)| (Some(*cover), choice.clone()));
        let quick = Input::one(quick.chain([(None, Choice::new("more", "Something else"))]));
        let help =
            "Something else: models that can't see, or a Dispersed, fast or fleeting target.";
        let mut sight = match self
            .table
            .ask(ask("cover", "what cover?").help(help).rule("KR-13").with(quick))?
        {
            Some(cover) => Sight { cover, ..known },
            None => {
                let form = Input::one(covers).field("cover", "Cover").and(self.rare_fields(aim));
                let (cover, sight) = self
                    .table
                    .ask(ask("sight", "how is it seen?").rule("KR-18").with(form.submit("Fire")))?;
                Sight { cover, distance, ..sight }
            }
        };
        if has_a_weak_side(target) {
            sight.flank = !self.table.ask(
                ask("facing", "which side?")
                    .rule("2E-7")
                    .with(Input::either("The front", "Side or rear")),
            )?;
        }
        Ok(Some(sight))
    }

    /// The range, as the far end of its band, or none if the target can't be hit.
    pub(super) fn range_input<'f>(&self, aim: Aim<'_>) -> Input<'f, Option<Inches>> {
        let all = self.bands(aim);
        let bands = all.iter().map(|band| (Some(band.farthest()), band.choice(&all)));
        Input::one(bands.chain([(None, Choice::new("out", "Out of range or sight"))]))
    }

    /// The id of the farthest band in which as many weapons fire as ever do.
    pub(super) fn usual_band(&self, aim: Aim<'_>) -> String {
        let all = self.bands(aim);
        let firing = |band: &&Band| {
            let sight = Sight { distance: band.farthest(), ..Sight::default() };
            self.skirmish
                .salvoes(aim, &sight)
                .iter()
                .filter(|it| it.arm.reach != Reach::Template)
                .map(|it| it.models.len())
                .sum::<usize>()
        };
        all.iter().max_by_key(firing).map_or("out".into(), |band| band.choice(&all).id)
    }

    /// All that the app knows of how a target is seen.
    fn known_sight(&self, Aim { shooter, target, .. }: Aim<'_>) -> Sight {
        Sight {
            dispersed: target.is(State::Dispersed),
            moved: target.inches_moved,
            fleeting: self.skirmish.kr.charging == Some([target.id, shooter.id]),
            ..Sight::default()
        }
    }

    /// Asks about all but the range, the cover and the facing.
    pub(super) fn rare_fields<'f>(&self, aim: Aim<'_>) -> Fields<'f, Sight> {
        let (known, trigger) = (self.known_sight(aim), aim.trigger);
        let firers = self.skirmish.firers(aim.shooter, trigger).flat_map(|unit| {
            let yet_to_fire = move |who: &Who| {
                trigger != Trigger::Turn || unit.model_states[who.1].fired.is_empty()
            };
            unit.survivors().filter(yet_to_fire)
        });
        let firers: Vec<_> = firers.collect();
        let models = u8::try_from(firers.len().max(1)).unwrap_or(u8::MAX);
        let speed = SPEEDS.iter().rfind(|(least, _)| *least <= known.moved);
        let speeds = Input::one(SPEEDS.map(|(least, label)| (least, Choice::new(least, label))));
        let fleeting = match trigger {
            Trigger::Overwatch => Input::toggle(known.fleeting)
                .field("fleeting", "It is charging the firer, or dashing between cover"),
            _ => Fields::known(false),
        };
        Input::number(1..=models, models)
            .field("seeing", "Models that can see it")
            .and(
                speeds
                    .suggest(speed.map_or(0, |speed| speed.0).to_string())
                    .field("moved", "It moved"),
            )
            .and(
                Input::toggle(known.dispersed)
                    .field("dispersed", "It is Dispersed, with every model 3\" from the next"),
            )
            .and(fleeting)
            .map(move |(((seeing, moved), dispersed), fleeting)| {
                let blocked = firers.iter().copied().skip(seeing.into()).collect();
                Sight { blocked, dispersed, moved, fleeting, ..Sight::default() }
            })
    }

    /// The range bands that make a difference to this shot, nearest first.
    fn bands(&self, aim: Aim<'_>) -> Vec<Band> {
        let whole = |inches: u8, inclusive| Band { limit: Inches::whole(inches.into()), inclusive };
        let mut bands: Vec<_> = self
            .skirmish
            .company(aim.shooter)
            .flat_map(|unit| &unit.sheet.weapons)
            .flat_map(|arm| {
                let short = match arm.reach {
                    Reach::Bands { short, .. } if arm.is(Ability::OwnShortRange) => {
                        Some(whole(short, true))
                    }
                    Reach::Bands { long, .. } => {
                        Some(Band { limit: Inches::whole(long.into()).half(), inclusive: false })
                    }
                    Reach::Template | Reach::HandToHand => None,
                };
                short.into_iter().chain([whole(reach(arm), true)])
            })
            .collect();
        // Against a vehicle, each full 24" takes 1 off penetration.
        let step = if aim.target.is_vehicle() { 2400 } else { i64::MAX };
        bands.extend([24, 48, 72].map(|inches| whole(inches, false)));
        bands.sort_unstable();
        bands.reverse();
        let effect = |band: &Band| {
            let sight = Sight { distance: band.farthest(), ..Sight::default() };
            (self.skirmish.salvoes(aim, &sight), band.farthest().hundredths() / step)
        };
        bands.retain(|band| band.limit > Inches::ZERO && !effect(band).0.is_empty());
        bands.dedup_by(|nearer, farther| effect(nearer) == effect(farther));
        bands.reverse();
        bands
    }
}

pub(super) fn covers() -> [(Cover, Choice); Cover::ALL.len()] {
    Cover::ALL.map(|cover| crate::words::named(cover, &format!("{cover:?}")))
}

/// 2E-7: whether it matters which side of a unit is hit.
pub(super) fn has_a_weak_side(unit: &Unit) -> bool {
    let mut locations = unit.sheet.vehicle.iter().flat_map(|vehicle| &vehicle.locations);
    locations.any(|location| location.front != location.side)
}
