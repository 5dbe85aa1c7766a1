//! Asking what a unit or a weapon is, when no list says.

use dice::Seat;
use engine::{Ask, Fields, Input, Table};

use super::{
    Fact, Umpire, UnitId,
    learn::number,
    sheet::{Firearm, Group, Sheet},
};
use crate::{
    Outcome, Played,
    attack::{Ability, Key, Stats},
    words::named,
};

const LONGEST_NAME: usize = 40;

#[derive(Clone, Copy)]
enum Kind {
    /// With so many characters in it.
    Squad(u16),
    Single(&'static [Ability]),
}

fn name_or<'a>(usual: String) -> Fields<'a, String> {
    let input = Input::text(LONGEST_NAME).suggest(usual.clone());
    input.field("name", "Name").map(move |name| if name.is_empty() { usual.clone() } else { name })
}

impl Umpire<'_> {
    /// Asks only for a unit's make-up. Its numbers wait until a rule needs them.
    pub(super) fn describe<T: Table>(
        self,
        seat: Seat,
        name: Option<&str>,
        moves: bool,
        table: &mut T,
    ) -> Result<Sheet, T::Wait> {
        use Ability::{Character, Vehicle, Walker};
        let kinds = [
            named(Kind::Squad(1), "Squad with a leader"),
            named(Kind::Squad(2), "Squad with two characters"),
            named(Kind::Squad(0), "Squad"),
            named(Kind::Single(&[Character]), "Lone character"),
            named(Kind::Single(&[Vehicle, Walker]), "Walker"),
        ];
        let kinds =
            kinds.into_iter().chain((!moves).then(|| named(Kind::Single(&[Vehicle]), "Vehicle")));
        let nerves = [
            named("", "Ordinary"),
            named("stubborn", "Stubborn"),
            named("fearless", "Fearless"),
            named("no-fear", "Knows no fear"),
        ];
        let own = self.state.unit_ids().filter(|id| self.owner(*id) == seat).count();
        let unnamed = || name_or(format!("Unit {}", own + 1));
        let form = name
            .map_or_else(unnamed, |name| Fields::known(name.to_owned()))
            .and(Input::one(kinds).field("kind", "Kind"))
            .and(Input::number(1..=100_u16, 10).field("models", "Models, if it is a squad"))
            .and(Input::one(nerves).field("morale", "Morale"));
        let ask = Ask::seat(seat, "describe", format!("Describe {}", name.unwrap_or("your unit")));
        let (((name, kind), models), nerve) =
            table.ask(ask.with(form.submit("That's the unit")))?;

        let nerve = Stats::default().with_rules(self.charts.special_rules().set(nerve));
        let groups = match kind {
            Kind::Single(abilities) => {
                let mut stats = nerve.with_rules(abilities.iter().copied().collect());
                if stats.has(Vehicle) {
                    let hull_points = self.charts.is_fourth().then_some(1);
                    stats = stats.with(Key::Sv, 0).with(Key::Inv, 0).with(Key::W, hull_points);
                }
                vec![Group::new(&name, stats, 1)]
            }
            Kind::Squad(characters) => {
                let titles = ["leader", "second"].into_iter().take(characters.min(models).into());
                let character = |title| {
                    Group::new(format!("{name} {title}"), nerve.with_if(true, Character), 1)
                };
                let others =
                    (models > characters).then(|| Group::new(&name, nerve, models - characters));
                titles.map(character).chain(others).collect()
            }
        };
        Ok(Sheet::new(seat, name, groups))
    }

    pub(super) fn arm<T: Table>(self, unit: UnitId, table: &mut T) -> Played<T> {
        let armed = self.state.unit(unit);
        let types = [
            ("rapid-fire", "Rapid Fire"),
            ("", "Assault or Pistol"),
            ("heavy", "Heavy"),
            ("melta", "Melta"),
            ("template", "Template"),
            ("heavy blast", "Blast"),
            ("ordnance blast", "Ordnance"),
        ];
        let numbers = [Key::S, Key::Ap, Key::Shots].map(|key| {
            number(key).field(key.label().to_lowercase(), key.name()).map(move |value| (key, value))
        });
        let models = self.state.models(unit).clamp(1, 100) as u16;
        let form = name_or(format!("Weapon {}", armed.guns.len() + 1))
            .and(Input::number(1..=100, models).field("count", "How many"))
            .and(Fields::all(numbers))
            .and(Input::one(types.map(|(words, name)| named(words, name))).field("type", "Type"))
            .and(Input::toggle(false).field("twin-linked", "Twin-linked"));
        let ask = Ask::seat(armed.owner(), "weapon", format!("A weapon for {}", armed.name))
            .help("It is remembered for the rest of the game.");
        let ((((name, count), numbers), words), twin) =
            table.ask(ask.with(form.submit("Add the weapon")))?;
        let words = format!("{words} {}", if twin { "twin-linked" } else { "" });
        let typed = Stats::read(self.charts.special_rules(), &words).unwrap_or_default();
        let stats = self
            .line(numbers.into_iter().fold(typed, |stats, (key, value)| stats.with(key, value)));
        Ok(Outcome::of(Fact::Armed(unit, Firearm { name, count, stats, ..Firearm::default() })))
    }
}
