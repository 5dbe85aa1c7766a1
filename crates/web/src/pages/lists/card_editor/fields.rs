//! Units as the fields of a form, and back.

use std::{collections::BTreeMap, fmt::Display, str::FromStr};

use army::{
    HitLocation, Model, Points, Profile, PsychicPower, Rider, Role, Roster, SpecialRule, Unit,
    Weapon,
    second::{OtherQuality, Part, Quality},
};

use crate::{
    guard::Posted,
    pages::lists::stock::{Shelf, Stock},
};

/// Each role, with its value in the form and its label.
pub(super) const ROLES: [(Role, &str, &str); 3] = [
    (Role::Unit, "unit", "A unit"),
    (Role::Transport, "transport", "A closed transport"),
    (Role::OpenTransport, "open", "An open transport"),
];

/// The prefix of each entry of a list that the form has, blank ones too.
pub(super) fn entries(posted: &Posted, list: &str) -> Vec<String> {
    (0..)
        .map(|number| format!("{list}{number}."))
        .take_while(|entry| posted.has(&format!("{entry}name")))
        .collect()
}

/// How the name of an entry's tick for removal ends.
pub(super) const REMOVE: &str = ".remove";

/// Whether anything has been typed in an entry, or in one within it. Some fields are never blank.
pub(super) fn has_content(posted: &Posted, entry: &str) -> bool {
    let is_preset = |field: &str, text: &str| match field.rsplit('.').next() {
        Some("role" | "quality" | "saved-name" | "on") => true,
        Some("count" | "level") => text == "1",
        _ => false,
    };
    posted
        .under(entry)
        .any(|(field, text)| !text.trim().is_empty() && !is_preset(field, text.trim()))
}

/// What is wrong with a form, and where.
#[derive(Default)]
pub(super) struct Faults {
    pub(super) problems: Vec<String>,
    /// The prefix of each entry that is at fault.
    pub(super) entries: Vec<String>,
}

impl Faults {
    fn add(&mut self, entry: &Entry<'_>, problem: impl Display) {
        self.problems.push(match entry.text("name").as_str() {
            "" => problem.to_string(),
            name => format!("{name}: {problem}"),
        });
        self.entries.push(entry.prefix.clone());
    }
}

/// Something whose text values are fields of the form just as they are.
trait Texts: Clone + Default {
    /// Each value, with the name of its field.
    fn texts(&mut self) -> Vec<(&'static str, &mut String)>;
}

impl Texts for Unit {
    fn texts(&mut self) -> Vec<(&'static str, &mut String)> {
        vec![("name", &mut self.name), ("speeds", &mut self.speeds)]
    }
}

impl Texts for Rider {
    fn texts(&mut self) -> Vec<(&'static str, &mut String)> {
        vec![("name", &mut self.name)]
    }
}

impl Texts for Model {
    fn texts(&mut self) -> Vec<(&'static str, &mut String)> {
        vec![("name", &mut self.name), ("type", &mut self.kind)]
    }
}

impl Texts for Weapon {
    fn texts(&mut self) -> Vec<(&'static str, &mut String)> {
        vec![
            ("name", &mut self.name),
            ("range", &mut self.range),
            ("strength", &mut self.strength),
            ("ap", &mut self.ap),
            ("type", &mut self.kind),
            ("to-hit", &mut self.to_hit),
            ("damage", &mut self.damage),
            ("save", &mut self.save_modifier),
            ("penetration", &mut self.penetration),
            ("special", &mut self.special),
            ("carrier", &mut self.carried_by),
            ("profile-of", &mut self.profile_of),
        ]
    }
}

impl Texts for SpecialRule {
    fn texts(&mut self) -> Vec<(&'static str, &mut String)> {
        vec![("name", &mut self.name), ("text", &mut self.text)]
    }
}

impl Texts for HitLocation {
    fn texts(&mut self) -> Vec<(&'static str, &mut String)> {
        let Self { name, roll, front, side, damage, .. } = self;
        vec![("name", name), ("roll", roll), ("front", front), ("side", side), ("damage", damage)]
    }
}

impl Texts for PsychicPower {
    fn texts(&mut self) -> Vec<(&'static str, &mut String)> {
        vec![
            ("name", &mut self.name),
            ("range", &mut self.range),
            ("hits", &mut self.hits),
            ("strength", &mut self.strength),
            ("damage", &mut self.damage),
            ("save", &mut self.save_modifier),
            ("special", &mut self.special),
            ("change", &mut self.change),
            ("text", &mut self.text),
        ]
    }
}

/// The posted fields that share a prefix.
struct Entry<'a> {
    posted: &'a Posted,
    stock: &'a Stock,
    prefix: String,
}

impl<'a> Entry<'a> {
    fn text(&self, field: &str) -> String {
        self.posted.text(&format!("{}{field}", self.prefix)).replace("\r\n", "\n")
    }

    fn texts<T: Texts>(&self) -> T {
        self.over(T::default())
    }

    /// Something with whatever has been typed here in place of its own texts.
    fn over<T: Texts>(&self, mut base: T) -> T {
        let typed = base.texts().into_iter().map(|(field, value)| (self.text(field), value));
        typed.filter(|(text, _)| !text.is_empty()).for_each(|(text, value)| *value = text);
        base
    }

    /// What was picked for it from the device's lists, or else something blank.
    fn picked<T: Clone + Default + PartialEq>(&self, shelf: &Shelf<T>, faults: &mut Faults) -> T {
        let label = self.text("pick");
        shelf.get(&label).unwrap_or_else(|| {
            if !label.is_empty() {
                faults.add(self, format!("“{label}” is no longer in your lists."));
            }
            T::default()
        })
    }

    /// A whole number, which is `blank` if it was left out or is at fault.
    fn number<N: FromStr>(&self, field: &str, blank: N, faults: &mut Faults) -> N {
        let text = self.text(field);
        text.parse().unwrap_or_else(|_| {
            if !text.is_empty() {
                faults.add(self, format!("“{text}” is not a whole number."));
            }
            blank
        })
    }

    fn cost(&self, faults: &mut Faults) -> Option<Points> {
        let cost = Some(self.text("points")).filter(|cost| !cost.is_empty())?;
        cost.parse().inspect_err(|_| faults.add(self, format!("“{cost}” is not a cost."))).ok()
    }

    /// The entries of one of its lists that are neither empty nor to be removed.
    fn kept(&self, list: &str) -> impl Iterator<Item = Self> + use<'a> {
        let (posted, prefixes) =
            (self.posted, entries(self.posted, &format!("{}{list}", self.prefix)));
        let stock = self.stock;
        let all = prefixes.into_iter().map(move |prefix| Self { posted, stock, prefix });
        all.filter(|entry| {
            has_content(entry.posted, &entry.prefix) && entry.text("remove").is_empty()
        })
    }

    /// The same, where each must have a name.
    fn named(
        &self,
        list: &str,
        noun: &str,
        faults: &mut Faults,
    ) -> impl Iterator<Item = Self> + use<'a> {
        for nameless in
            self.kept(list).filter(|it| it.text("name").is_empty() && it.text("pick").is_empty())
        {
            let problem = format!("A {noun} has no name. Give it one, or tick to remove it.");
            faults.add(&nameless, problem);
        }
        self.kept(list)
    }

    fn units(&self, faults: &mut Faults) -> Vec<Unit> {
        self.kept("u").map(|unit| read_unit(self, &unit, faults)).collect()
    }
}

/// The card's own units.
pub(super) fn read_units(posted: &Posted, stock: &Stock, faults: &mut Faults) -> Vec<Unit> {
    Entry { posted, stock, prefix: String::new() }.units(faults)
}

/// The card's riders, each with the id of the card that it is to move to, if any.
pub(super) fn read_riders(
    posted: &Posted,
    stock: &Stock,
    faults: &mut Faults,
) -> Vec<(Rider, Option<u32>)> {
    let riders = Entry { posted, stock, prefix: String::new() }.named("r", "rider", faults);
    let read = |rider: Entry<'_>| {
        let (points, units) = (rider.cost(faults).unwrap_or_default(), rider.units(faults));
        (Rider { points, units, ..rider.texts() }, rider.text("on").parse().ok())
    };
    riders.map(read).collect()
}

/// A unit with no name of its own goes by its owner's.
fn read_unit(owner: &Entry<'_>, unit: &Entry<'_>, faults: &mut Faults) -> Unit {
    let role = ROLES.iter().find(|role| role.1 == unit.text("role"));
    let other = |quality| OtherQuality { quality, when: unit.text("other-when") };
    let other_quality = Quality::named(&unit.text("other-quality")).map(other);
    if other_quality.as_ref().is_some_and(|other| other.when.is_empty()) {
        faults.add(unit, "say when it has its other quality.");
    }
    let location = |entry: Entry<'_>| HitLocation {
        part: Part::ALL.into_iter().find(|part| part.key() == entry.text("part")),
        ..entry.texts()
    };
    let stock = unit.stock;
    // What is typed beside a unit that was picked is added to it.
    let mut read = unit.over(unit.picked(&stock.units, faults));
    if read.name.is_empty() {
        read.name = owner.text("name");
    }
    read.points = unit.cost(faults).or(read.points);
    read.role = role.map(|role| role.0).filter(|role| *role != Role::Unit).unwrap_or(read.role);
    read.quality = read.quality.or(Quality::named(&unit.text("quality")));
    read.other_quality = other_quality.or(read.other_quality);
    read.random_powers |= !unit.text("random").is_empty();
    read.models.extend(unit.named("m", "model", faults).map(|it| read_model(&it, faults)));
    read.weapons
        .extend(unit.named("w", "weapon", faults).flat_map(|it| read_weapon(unit, &it, faults)));
    read.rules
        .extend(unit.named("s", "rule", faults).map(|it| it.over(it.picked(&stock.rules, faults))));
    read.locations.extend(unit.named("l", "location", faults).map(location));
    read.powers.extend(unit.named("p", "power", faults).map(|it| {
        let (base, level) = (it.picked(&stock.powers, faults), it.number("level", 1, faults));
        PsychicPower { level: if level == 1 { base.level.max(1) } else { level }, ..it.over(base) }
    }));
    let (gear, costs) = read_gear(&unit.text("gear"));
    read.gear.extend(gear);
    read.gear_points.extend(costs);
    read
}

/// The items of gear on some lines, and the costs of those that end in one, as "Scanner @ 5" does.
fn read_gear(lines: &str) -> (Vec<String>, BTreeMap<String, Points>) {
    let (mut gear, mut costs) = (Vec::new(), BTreeMap::new());
    for line in lines.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let priced =
            line.rsplit_once('@').and_then(|(item, cost)| Some((item.trim(), cost.parse().ok()?)));
        costs.extend(priced.map(|(item, cost)| (Unit::counted_gear(item).1.to_owned(), cost)));
        gear.push(priced.map_or(line, |(item, _)| item).to_owned());
    }
    (gear, costs)
}

/// A weapon that was picked brings all its profiles.
fn read_weapon(unit: &Entry<'_>, weapon: &Entry<'_>, faults: &mut Faults) -> Vec<Weapon> {
    let mut profiles = weapon.picked(&unit.stock.weapons, faults);
    profiles.resize_with(profiles.len().max(1), Weapon::default);
    let (count, points) = (weapon.number("count", 1, faults), weapon.cost(faults));
    let read = |base: Weapon| Weapon {
        count,
        points: points.or(base.points),
        carried_by: carrier(unit, weapon.text("carrier")),
        ..weapon.over(base)
    };
    profiles.into_iter().map(read).collect()
}

/// A weapon stays with its carrier when that model is renamed.
fn carrier(unit: &Entry<'_>, name: String) -> String {
    let called = |field| unit.kept("m").find(|model| !name.is_empty() && model.text(field) == name);
    called("name").or_else(|| called("saved-name")).map_or(name.clone(), |model| model.text("name"))
}

fn read_model(model: &Entry<'_>, faults: &mut Faults) -> Model {
    let base = model.picked(&model.stock.models, faults);
    let is_still_a_guess =
        model.text("stats") == model.text("guessed-stats") && model.text("confirmed").is_empty();
    Model {
        guessed_from: if is_still_a_guess {
            model.text("guessed-from") + &base.guessed_from
        } else {
            String::new()
        },
        points: model.cost(faults).or(base.points),
        count: model.number("count", 1, faults),
        mastery: model.number("mastery", base.mastery, faults),
        stats: match model.text("stats").as_str() {
            "" => base.stats.clone(),
            line => line.parse().unwrap_or_else(|error| {
                faults.add(model, error);
                Profile::default()
            }),
        },
        ..model.over(base)
    }
}

/// Sets the fields of each unit, and of a blank one.
pub(super) fn fill_units(form: &mut Posted, roster: &Roster, owner: &str, units: &[Unit]) {
    let asks_quality = roster.is_second_edition();
    fill_list(form, &format!("{owner}u"), units, Unit::default(), |form, at, unit| {
        let role = ROLES.iter().find(|role| role.0 == unit.role).map_or("", |role| role.1);
        form.set(format!("{at}role"), role);
        form.set_optional(format!("{at}points"), unit.points);
        let priced = |item: &String| {
            let cost = unit.gear_points.get(Unit::counted_gear(item).1);
            cost.map_or(item.clone(), |points| format!("{item} @ {points}"))
        };
        form.set(format!("{at}gear"), unit.gear.iter().map(priced).collect::<Vec<_>>().join("\n"));
        let suggested = (asks_quality && unit.lacks_quality())
            .then(|| Quality::suggested(unit, roster.faction.as_deref()));
        form.set(format!("{at}quality"), unit.quality.or(suggested).map_or("", Quality::key));
        if let Some(OtherQuality { quality, when }) = &unit.other_quality {
            form.set(format!("{at}other-quality"), quality.key());
            form.set(format!("{at}other-when"), when);
        }
        if unit.random_powers {
            form.set(format!("{at}random"), "on");
        }
        fill_lists(form, at, unit);
    });
}

/// Sets the fields of each rider, and of a blank one.
pub(super) fn fill_riders(form: &mut Posted, roster: &Roster, riders: &[Rider]) {
    fill_list(form, "r", riders, Rider::default(), |form, at, rider| {
        if !rider.name.is_empty() && Some(rider.points) != rider.added_cost() {
            form.set(format!("{at}points"), rider.points);
        }
        fill_units(form, roster, at, &rider.units);
    });
}

fn fill_lists(form: &mut Posted, at: &str, unit: &Unit) {
    let blank = Model { count: 1, ..Model::default() };
    fill_list(form, &format!("{at}m"), &unit.models, blank, |form, at, model| {
        form.set(format!("{at}count"), model.count);
        form.set_optional(format!("{at}points"), model.points);
        form.set(format!("{at}stats"), &model.stats);
        form.set(format!("{at}saved-name"), &model.name);
        if !model.guessed_from.is_empty() {
            form.set(format!("{at}guessed-from"), &model.guessed_from);
            form.set(format!("{at}guessed-stats"), &model.stats);
        }
        if model.mastery > 0 {
            form.set(format!("{at}mastery"), model.mastery);
        }
    });
    let blank = Weapon { count: 1, ..Weapon::default() };
    fill_list(form, &format!("{at}w"), &unit.weapons, blank, |form, at, weapon| {
        form.set(format!("{at}count"), weapon.count);
        form.set_optional(format!("{at}points"), weapon.points);
    });
    fill_list(form, &format!("{at}s"), &unit.rules, SpecialRule::default(), |_, _, _| {});
    fill_list(form, &format!("{at}l"), &unit.locations, HitLocation::default(), |form, at, it| {
        form.set(format!("{at}part"), it.part.map_or("", Part::key));
    });
    let blank = PsychicPower { level: 1, ..PsychicPower::default() };
    fill_list(form, &format!("{at}p"), &unit.powers, blank, |form, at, power| {
        form.set(format!("{at}level"), power.level);
    });
}

/// Sets the texts of each item and of `blank`. `rest` is given each one's prefix for its other fields.
fn fill_list<T: Texts>(
    form: &mut Posted,
    list: &str,
    items: &[T],
    blank: T,
    rest: impl Fn(&mut Posted, &str, &T),
) {
    for (number, mut item) in items.iter().cloned().chain([blank]).enumerate() {
        let prefix = format!("{list}{number}.");
        item.texts()
            .into_iter()
            .for_each(|(field, value)| form.set(format!("{prefix}{field}"), value));
        rest(form, &prefix, &item);
    }
}
