//! Asking who is in contact, in one tap unless there is more to say.

use engine::{Ask, Choice, Fields, Input, Refusal, Table};

use super::Tabletop;
use crate::kr::{Pairing, Unit, Who};

impl<T: Table> Tabletop<'_, T> {
    pub(super) fn ask_contact(&mut self, units: [&Unit; 2]) -> Result<Vec<Pairing>, T::Wait> {
        let form = self.contact_fields(units).submit("Fight");
        let seat = self.skirmish.battle.turns.active.unwrap_or(units[0].owner());
        let text = format!("{} fights {}", units[0].name(), units[1].name());
        let reminders =
            units.into_iter().flat_map(|unit| self.reminders(unit, effects::Bearing::Melee));
        let ask = Ask::seat(seat, "contact", text).reminding(reminders);
        self.table.ask(ask.rule("2E-5").with(form))
    }

    /// KR-39: characters and leaders meet each other, and those who outnumber spread themselves evenly.
    pub(super) fn contact_fields<'f>(&self, units: [&Unit; 2]) -> Fields<'f, Vec<Pairing>> {
        let [first, second] = units.map(|unit| self.fighters(unit));
        let form = first.and(second).and(self.ground(units));

        form.and_then(|((first, second), (higher, obstacle))| {
            Refusal::unless(
                !first.is_empty() && !second.is_empty(),
                "Each side needs a model in contact.",
            )?;
            let pair = |n: usize| Pairing {
                fighters: [first[n % first.len()], second[n % second.len()]],
                higher,
                obstacle,
            };
            Ok((0..first.len().max(second.len())).map(pair).collect())
        })
    }

    /// Those of a unit who fight: its characters, its leader, and then the rank and file.
    fn fighters<'f>(&self, unit: &Unit) -> Fields<'f, Vec<Who>> {
        let (all, key) = (unit.survivors().collect::<Vec<_>>(), unit.id.0.to_string());
        let characters = self.skirmish.characters(unit);
        let (least, most) = (u8::from(characters.clone().next().is_none()), all.len() as u8);
        let count = match least < most {
            true => Input::number(least..=most, most).field(&key, "Models in contact"),
            false => Fields::known(most),
        };
        let trooper = |who: Option<&Who>| who.map(|who| &unit.sheet.models[who.1]);
        let leader = match trooper(all.first()).filter(|first| Some(*first) != trooper(all.last()))
        {
            Some(leader) => Input::toggle(true)
                .field(format!("leader-{key}"), format!("{} is one of them", leader.name)),
            None => Fields::known(false),
        };
        let characters = characters.map(|character| {
            let models: Vec<_> = character.survivors().collect();
            Input::toggle(true)
                .field(
                    character.id.0.to_string(),
                    format!("{} is in contact too", character.name()),
                )
                .map(move |fights| if fights { models.clone() } else { Vec::new() })
        });
        let form = count.and(leader).and(Fields::all(characters)).under(unit.name());
        form.map(move |((count, leader), characters)| {
            let (leader, others) = all.split_at(leader.into());
            let own = leader.iter().chain(others.iter().rev()).copied().take(count.into());
            characters.into_iter().flatten().chain(own).collect()
        })
    }

    /// 2E-5: who is on higher ground, and whether the charge was over an obstacle.
    fn ground<'f>(&self, units: [&Unit; 2]) -> Fields<'f, (Option<usize>, bool)> {
        let sides =
            (0..2).map(|side| (Some(side), Choice::new(units[side].id.0, units[side].name())));
        let higher =
            Input::one([(None, Choice::new("neither", "Neither"))].into_iter().chain(sides));
        let mut melees = self.skirmish.kr.melees.iter();
        let obstacle =
            match melees.any(|it| it.first_round && it.units == units.map(|unit| unit.id)) {
                true => Input::toggle(false).field("obstacle", "The charge was over an obstacle"),
                false => Fields::known(false),
            };
        higher.field("higher", "On higher ground").and(obstacle).under("The ground")
    }
}
