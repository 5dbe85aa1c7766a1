//! Events in words.

use std::cmp::Ordering;

use dice::Seat;
use engine::Line;

use super::{
    Event, Fact, GroupId, Gun, Intent, Status, Umpire, UnitId,
    event::{Basis, Cause, Hindrance, Loss, Objection, Shortfall, Subject},
};
use crate::{
    attack::{Ability, Check, Lot, Side},
    words,
};

impl Umpire<'_> {
    pub fn tell(self, fact: &Fact) -> Option<Line> {
        match fact {
            Fact::Happened(event) => {
                let rule = self.rule_for(event).map(str::to_owned);
                Some(Line { rule, ..Line::new(self.words_for(event)) })
            }
            Fact::Screen(fact) => self.tell_on_screen(fact),
            Fact::Noted { text, rule } => Some(Line { rule: rule.clone(), ..Line::new(text) }),
            _ => None,
        }
    }

    fn rule_for(self, event: &Event) -> Option<&str> {
        use Event::*;
        let cites = self.charts.rolls().cites;
        Some(match *event {
            CannotFire { why, .. } | SnapFires { why, .. } => match why {
                Shortfall::NoSnapShot | Shortfall::OutOfReach | Shortfall::Moved => cites.attacks,
                Shortfall::Shaken | Shortfall::Ordnance | Shortfall::VehicleMoved => cites.vehicles,
            },
            Objected { intent: Intent::Shoot, .. } | CannotHurt { .. } | Pinned(_) => cites.attacks,
            Damaged(..) => cites.vehicles,
            Stirred { ref rule, .. } => rule,
            Uninspired(_) => "CH-2",
            NeedNotCheck { brinks: true, .. } => "CH-3",
            Challenged(_) => self.cite("CH-4"),
            Accepted { .. } | Refused(_) | KeptFace { refused: true, .. } => self.cite("CH-5"),
            Tallied { dealt: Some(_), .. } => "CH-8",
            MustCheck { lot, brinks, basis, .. } => match lot {
                Lot::Beaten(_) if brinks => "CH-9",
                Lot::Beaten(_) => cites.assault,
                _ if basis.bereft => "CH-10",
                _ => "CH-12",
            },
            DuelAgreed => "CH-14",
            DuelGoesOn | DuelIsEndless => "CH-15",
            GaveWay(_) => "CH-16",
            BothChampionsFell => "CH-17",
            DogPile(_) => "CH-18",
            RushedIn(_) => "CH-19",
            StandsAlone(_) => "CH-20",
            KeptFace { .. } | TooSlow(_) | SteppedIn { .. } => self.cite("CH-21"),
            SitsOut(_) => "6E-6",
            NoRetreat { .. } => "4E-11",
            Mauled { .. } | FellBack { .. } | Regrouped { .. } | CannotRegroup(..) => cites.morale,
            NeedNotCheck { .. } | Caught { destroyed: false, .. } => cites.morale,
            Objected { .. } | Charged { .. } | ChargeLapsed { .. } | Cornered { .. } => {
                cites.assault
            }
            Tallied { .. } | GotAway { .. } | Caught { .. } | Consolidates { .. } => cites.assault,
            _ => return None,
        })
    }

    fn words_for(self, event: &Event) -> String {
        use Event::*;
        let (state, name, name_of) = (self.state, |id| self.name(id), |id| self.name_of(id));
        match *event {
            PhaseBegan(seat, phase) => format!("{}'s {phase} phase.", self.battle.name(seat)),
            StatusLapsed(unit, Status::Afflicted { rule, group, .. }) => {
                format!(
                    "{}: no longer {}.",
                    group.map_or_else(|| name(unit), name_of),
                    self.rule_name(rule)
                )
            }
            StatusLapsed(unit, status) => {
                format!("{}: no longer {}.", name(unit), adjective(status))
            }
            Objected { unit, intent, objection, allowed } => {
                let (unit, verb, why) = (name(unit), intent.verb(), self.explain(objection));
                match allowed {
                    true => format!("By agreement, {unit} may {verb}. {why}"),
                    false => format!("{unit} may not {verb}. {why}"),
                }
            }
            CannotFire { ref gun, why } => format!("{gun} can't fire, because {}.", why.words()),
            SnapFires { ref gun, why } => {
                format!("{gun} fires snap shots, because {}.", why.words())
            }
            Unseen { firer, target } => {
                format!("{} can't see {}, and loses its shot.", name(firer), name(target))
            }
            Applies(unit, rule) => format!("{}: {}.", name(unit), self.rule_name(rule)),
            Afflicted { unit, group, rule, lasts, is_tracked } => {
                let (who, rule) = (group.map_or_else(|| name(unit), name_of), self.rule_name(rule));
                match is_tracked {
                    true => format!("{who}: {rule} {}.", lasts.name()),
                    false => format!(
                        "{who}: those wounded are {rule} {}. Apply that yourselves.",
                        lasts.name()
                    ),
                }
            }
            Repaired(unit) => format!("{} can move again.", name(unit)),
            AttacksChanged(unit) => format!("The attacks of {} were changed by hand.", name(unit)),
            CannotHurt { ref attacks, ref target } => format!("{attacks} cannot hurt {target}."),
            Lost { cause, unit, ref losses } => self.tell_losses(cause, unit, losses),
            Damaged(unit, ref results) => {
                let effects: Vec<_> = results.iter().map(|it| self.charts.effect(*it)).collect();
                format!("{}: {}", name(unit), effects.join(" "))
            }
            WeaponLost(unit, gun) => {
                let gun = gun.map_or("a close combat weapon", |at| &state.gun(Gun(unit, at)).name);
                format!("{}: the weapon lost is {gun}.", name(unit))
            }
            Pinned(unit) => {
                let means = match self.charts.is_fourth() {
                    true => "It can't move, shoot or charge.",
                    false => {
                        "It has gone to ground: better cover, snap shots, and no move or charge."
                    }
                };
                format!("{}: pinned until the end of its next turn. {means}", name(unit))
            }
            Mauled { unit, phase, lost, of } => format!(
                "{} must take a Morale check at the end of the {phase} phase, having lost {lost} \
                 of {of}.",
                name(unit)
            ),
            FellBack { unit, inches } => format!(
                "{} must fall back {inches}\", and will be lost on reaching the table's edge.",
                name(unit)
            ),
            Regrouped { unit, hampered } => {
                let then = match (self.charts.is_fourth(), hampered) {
                    (true, _) => "It may consolidate, and counts as moved.",
                    (false, false) => "It acts as usual.",
                    (false, true) => "It may move 3\", fires snap shots, and can't charge.",
                };
                format!("{} regrouped. {then}", name(unit))
            }
            CannotRegroup(unit, hindrance) => {
                let why = match hindrance {
                    Hindrance::BelowHalf => "it is below half strength",
                    Hindrance::EnemyNear => "an enemy is within 6\"",
                    Hindrance::OutOfCoherency => "it is out of coherency",
                };
                format!("{} can't regroup: {why}.", name(unit))
            }
            Stirred { who, spirit, until, .. } => match who {
                Subject::Unit(unit) => format!("{}: {}.", name(unit), spirit.describe(until)),
                Subject::Character(him) => format!("{}: {}.", name_of(him), spirit.describe(until)),
            },
            Uninspired(unit) => format!("{}: no longer Inspired.", name(unit)),
            Charged { combat, charger, target } => {
                format!("{combat}: a charge by {} on {}.", name(charger), name(target))
            }
            ChargeLapsed { charger, target } => {
                format!("{} can no longer charge {}.", name(charger), name(target))
            }
            Cornered { charger, target, stood } => {
                let end = if stood { "turned to fight" } else { "destroyed" };
                let (target, charger) = (name(target), name(charger));
                format!("{target}: charged by {charger} while falling back, and {end}.")
            }
            RoundBegan { combat, round, ref sides } => {
                format!("{combat}, round {round}: {}.", self.title(sides))
            }
            Wields(group, ref weapon) => format!("{} will strike with {weapon}.", name_of(group)),
            Tallied { seats, tally, winner, dealt } => self.tell_tally(seats, tally, winner, dealt),
            MustCheck { unit, needs, basis, lot, .. } => {
                let (on, because) = (basis.words(), why_check(lot, basis.bereft));
                format!("{} must check on {needs} ({on}), because {because}.", name(unit))
            }
            NeedNotCheck { unit, fearless, .. } => {
                let rules = state.groups(unit).map(|it| state.group(it).stats.rules).collect();
                let rule = self
                    .charts
                    .special_rules()
                    .of(rules)
                    .find(|it| it.set.has(Ability::PassesMorale));
                let why = rule.filter(|_| !fearless).map_or("Fearless", |rule| rule.name());
                format!("No check for {}: {why}.", name(unit))
            }
            Held(unit) => format!("{} held.", name(unit)),
            NoRetreat { unit, wounds, odds } => {
                let (unit, wounds) = (name(unit), words::count(wounds, "wound"));
                format!("No Retreat! {unit} takes {wounds} for being {}.", outnumbered(odds))
            }
            GaveWay(unit) => format!(
                "With its Champion dead, {} must give way: no check, and no sweep.",
                name(unit)
            ),
            GotAway { unit, speed, chasing } => {
                format!("{} got away, by {speed} to {chasing}.", name(unit))
            }
            Caught { unit, speed, chasing, destroyed } => {
                let end =
                    if destroyed { "and destroyed" } else { "but knowing no fear, still locked" };
                format!("{}: caught by {chasing} to {speed}, {end}.", name(unit))
            }
            Consolidates { unit, inches } => format!("{} may consolidate {inches}\".", name(unit)),
            CombatEnded(combat) => format!("{combat} is over."),
            Challenged(by) => format!("{} issues a challenge.", name_of(by)),
            Accepted { character, had_to: true } => {
                format!("{} is alone, and so must accept.", name_of(character))
            }
            Accepted { character, .. } => format!("{} accepts.", name_of(character)),
            Refused(him) if self.is_brink() => format!("{} refuses.", name_of(him)),
            Refused(him) => format!("{} refuses.", self.battle.name(self.seat_of(him))),
            SitsOut(him) => {
                format!("{} makes no attacks and lends no Leadership in this round.", name_of(him))
            }
            KeptFace { character, fearless, .. } => {
                let why = if fearless { "is Fearless, and " } else { "" };
                format!("{} {why}loses no face.", name_of(character))
            }
            TooSlow(him) => format!("{} is too slow to step in.", name_of(him)),
            SteppedIn { newcomer, replaced } => {
                format!("{} takes the place of {}.", name_of(newcomer), state.group(replaced).name)
            }
            DuelAgreed => "Both agree to a Duel.".into(),
            DuelGoesOn => "Both Champions stand, and the Duel goes on.".into(),
            DuelIsEndless => "Neither Champion can hurt the other: the Duel is endless.".into(),
            BothChampionsFell => "Both Champions fall, so nobody scores.".into(),
            DogPile(unit) => format!("A Dog Pile by {}.", name(unit)),
            RushedIn(unit) => {
                format!("{} rushed in too. It is an ordinary combat now.", name(unit))
            }
            StandsAlone(hero) => format!("{} stands alone against them all.", name_of(hero)),
            Joined { character, unit } => {
                format!("{} joined {}.", name(character), state.unit(unit).name)
            }
            Boarded { unit, transport } => format!("{} boarded {}.", name(unit), name(transport)),
            GotOut { unit, transport, wrecked } => {
                let wreck = if wrecked { ", which is destroyed" } else { "" };
                format!("{} got out of {}{wreck}.", name(unit), name(transport))
            }
            Parted { character, unit } => {
                format!("{} left {}.", name(character), state.unit(unit).name)
            }
            Restated { unit, name: ref what, ref stats } => {
                format!("{}: {what} is now {stats}.", name(unit))
            }
            SpiritAgreed(unit, spirit, until) => {
                format!("By agreement, {}: {}.", name(unit), spirit.describe_change(until))
            }
            Withdrew(unit) => format!("{} left the Combat.", name(unit)),
            Fled(unit) => format!("{} must fall back.", name(unit)),
            StoodFirm(unit) => format!("{} stood firm.", name(unit)),
            Suffered(unit, status) => format!("{} is {}.", name(unit), adjective(status)),
            Recovered(unit, status) => {
                format!("{} is no longer {}.", name(unit), adjective(status))
            }
            Gone(unit) => format!("{} left the table for good.", name(unit)),
        }
    }

    pub(super) fn rule_name(self, id: effects::RuleId) -> String {
        self.charts.special_rules().as_held(&id).map_or(id.to_string(), |rule| rule.full_name())
    }

    pub(super) fn explain(self, objection: Objection) -> String {
        match objection {
            Objection::HasShot => "It has already shot in this turn.".into(),
            Objection::PhaseIsOver => "The Shooting phase is over.".into(),
            Objection::NoOverwatch => {
                "It is not its turn, and 4th edition has no overwatch.".into()
            }
            Objection::Pinned => "It is pinned.".into(),
            Objection::Shaken => "Its crew is shaken or stunned.".into(),
            Objection::FallingBack => "It can't overwatch while falling back.".into(),
            Objection::NotAWalker => "Of vehicles, only walkers overwatch.".into(),
            Objection::NotItsTurn => "It is not its turn.".into(),
            Objection::Disembarked => {
                "It has just left a transport that is neither open-topped nor an assault vehicle."
                    .into()
            }
            Objection::CannotReact => "One of its rules keeps it from firing overwatch.".into(),
            Objection::Aboard => "It must get out of its transport first.".into(),
            Objection::NoFirePoint => "Its transport has no fire point.".into(),
            Objection::NoRoom(0) => "That transport has another unit in it.".into(),
            Objection::NoRoom(seats) => format!("That transport holds {seats}."),
            Objection::Halted => "It is stunned or immobilised.".into(),
            Objection::Regrouped => "It regrouped in this turn.".into(),
            Objection::Fired(gun) => {
                format!("It fired {}, which it can't charge after.", self.state.gun(gun).name)
            }
            Objection::ShotAt(unit) => {
                format!("It shot at {}, and may charge no other unit.", self.state.unit(unit).name)
            }
        }
    }

    fn tell_losses(self, cause: Cause, unit: UnitId, losses: &[(GroupId, Loss)]) -> String {
        let cause = match cause {
            Cause::Shooting(firer) => format!("Shooting by {}", self.name(firer)),
            Cause::Initiative(step) => format!("Initiative {step}"),
            Cause::NoRetreat => "No Retreat!".into(),
            Cause::Barrage => "The barrage".into(),
            Cause::Overheating => "Gets Hot".into(),
            Cause::Explosion => "The explosion".into(),
            Cause::DangerousTerrain => "Dangerous terrain".into(),
            Cause::Warp => "Perils of the Warp".into(),
            Cause::Regained => "The end of the turn".into(),
            Cause::Entered => "Entered".into(),
        };
        let told = losses.iter().map(|&(id, loss)| {
            let group = self.state.group(id);
            let (name, is_vehicle) = (&group.name, group.stats.has(Ability::Vehicle));
            let (wound, dead) =
                if is_vehicle { ("Hull Point", "destroyed") } else { ("wound", "slain") };
            match loss {
                Loss::Restored => format!("{name} restored"),
                Loss::Wounds(lost) => format!("{} off {name}", words::count(lost, wound)),
                Loss::Models(_) if group.size == 1 => format!("{name} {dead}"),
                Loss::Models(models) => format!("{models} × {name} removed"),
            }
        });
        let told = if losses.is_empty() { "no losses".into() } else { words::list(told) };
        format!("{cause} · {}: {told}.", self.name(unit))
    }

    fn tell_tally(
        self,
        seats: [Option<Seat>; 2],
        [ours, theirs]: [u32; 2],
        winner: Option<Side>,
        dealt: Option<[[u32; 2]; 2]>,
    ) -> String {
        let names = seats.map(|seat| seat.map_or("", |seat| self.battle.name(seat)));
        let [attacker, defender] = names;
        let standing = match ours.cmp(&theirs) {
            Ordering::Greater => format!("{ours}-{theirs} to {attacker}"),
            Ordering::Less => format!("{theirs}-{ours} to {defender}"),
            Ordering::Equal => format!("level at {ours}"),
        };
        let wounds = dealt.map(|[champions, squads]| {
            format!(
                "Wounds dealt by {attacker} and {defender}: Champions {}-{}, squads {}-{}. ",
                champions[0], champions[1], squads[0], squads[1]
            )
        });
        let winner = winner.map_or("Nobody", |side| names[side]);
        format!("{}The tally is {standing}. {winner} wins the round.", wounds.unwrap_or_default())
    }
}

impl Intent {
    /// Only a shot or a charge can be objected to.
    pub(super) fn verb(self) -> &'static str {
        match self {
            Self::Shoot => "shoot",
            Self::Carry(_) => "board",
            _ => "charge",
        }
    }
}

impl Shortfall {
    fn words(self) -> &'static str {
        match self {
            Self::NoSnapShot => "it makes no snap shot",
            Self::OutOfReach => "after a move it reaches only 12\"",
            Self::Moved => "the firers moved",
            Self::Shaken => "the crew is shaken or stunned",
            Self::Ordnance => "the vehicle fired Ordnance",
            Self::VehicleMoved => "of the vehicle's move and what else it fired",
        }
    }
}

impl Basis {
    /// "Ld 9 less 2".
    pub(super) fn words(self) -> String {
        let halved = if self.halved { " as halved" } else { "" };
        let leadership = format!("Ld {}{halved}", self.leadership);
        let parts = [
            (self.penalty.margin, String::new()),
            (self.penalty.outnumbered.into(), format!(" for being {}", outnumbered(self.odds))),
            (self.penalty.below_half.into(), " for being below half strength".into()),
        ];
        let parts = parts
            .into_iter()
            .filter(|(less, _)| *less > 0)
            .map(|(less, why)| format!("{less}{why}"));
        match self.check {
            Check::Half => "half Leadership".into(),
            Check::Unmodified if self.bereft => format!("{leadership}, as if Stubborn"),
            Check::Less(1..) if self.stubborn => format!("{leadership}, Stubborn"),
            Check::Less(1..) => format!("{leadership} less {}", words::list(parts)),
            Check::Less(0) | Check::Unmodified => leadership,
        }
    }
}

fn why_check(lot: Lot, bereft: bool) -> String {
    let whose = if bereft { "its" } else { "its side's" };
    match lot {
        Lot::BereftAhead { .. } => format!("{whose} Champion is slain, though it leads the tally"),
        Lot::BereftBehind(0) => format!("{whose} Champion is slain and the tally is level"),
        Lot::BereftBehind(_) => format!("{whose} Champion is slain and it trails in the tally"),
        Lot::Beaten(margin) => format!("it lost by {margin}"),
        _ => "it lost".into(),
    }
}

fn outnumbered(odds: Option<usize>) -> String {
    match odds {
        Some(odds @ 2..) => format!("outnumbered {odds} to 1"),
        _ => "outnumbered".into(),
    }
}

pub(super) fn adjective(status: Status) -> String {
    Umpire::describe_status(status).unwrap_or_default().to_lowercase()
}
