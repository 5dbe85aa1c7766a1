//! The odds behind each decision in a challenge. They rest only on units that are in view.

use dice::Distribution;
use engine::{Advice, Outlook};

use crate::{
    attack::{Ability, Contest, Side},
    combat::{Combat, GroupId, Need, Umpire},
    odds::{self, Band, Ending, SideOdds, Unanswerable},
};

type Outlooks = Result<Vec<Outlook>, Unanswerable>;

const UNKNOWN: Unanswerable = Unanswerable::Unfit(
    "Some numbers are not known yet. Use “Give the numbers” among your other moves, and ask again.",
);

const ASSUMED: &str = "Every model is taken to be in reach, Get 'im Boss to go on the first dice \
                       that fail, and no Tactical Reroll to be spent.";
const DEMORALIZED: &str = "You end Demoralized";

/// One round, as a side sees it.
fn round(title: &str, side: Side, endings: &Distribution<Ending>) -> Outlook {
    let [ours, theirs] = [side, side.other()].map(|side| SideOdds::of(endings, side));
    let is_lost = |Ending { fates, .. }: &Ending| fates[side].falls_back || fates[side].destroyed;
    let chances = [
        ("You win the round", ours.wins),
        ("Their character dies", theirs.champion_slain),
        ("Yours dies", ours.champion_slain),
        (DEMORALIZED, ours.demoralized),
        ("You flee or are destroyed", endings.chance(is_lost)),
    ];
    Outlook::new(title, chances)
}

impl Umpire<'_> {
    /// The units of two characters.
    fn bands(self, combat: &Combat, pair: [GroupId; 2]) -> Result<[Band; 2], Unanswerable> {
        let [first, second] = pair.map(|champion| {
            let unit = self.state.host(champion);
            let queue = self.state.queue(unit);
            let band = Band {
                notes: Vec::new(),
                ranks: queue.iter().map(|group| self.fighter(combat, *group)).collect(),
                champion: queue.iter().position(|group| *group == champion),
                stance: self.stance(combat, unit),
            };
            self.gaps(queue, &[Need::Fight, Need::Check]).is_empty().then_some(band).ok_or(UNKNOWN)
        });
        Ok([first?, second?])
    }

    fn advice(self, combat: &Combat, outlooks: impl FnOnce() -> Outlooks) -> Advice {
        let outlooks = match outlooks() {
            Ok(outlooks) => outlooks,
            Err(why) => return Advice::none(why),
        };
        let mut notes = vec![ASSUMED.to_owned()];
        if combat.units().count() > 2 {
            notes.push("Only the two characters' own units are counted.".into());
        }
        let left_out: Vec<_> =
            self.reminders_for_blows(combat).into_iter().map(|it| it.rule).collect();
        notes.extend(
            (!left_out.is_empty())
                .then(|| format!("Not counted: {}.", crate::words::list(left_out))),
        );
        Advice { outlooks, notes }
    }

    fn duel(self, title: &str, side: Side, bands: &[Band; 2]) -> Result<Outlook, Unanswerable> {
        let odds = odds::duel(&self.battle.terms.house, bands)?;
        let wins = [odds.first_wins, odds.second_wins];
        let chances = [
            ("You win the Duel", wins[side]),
            ("You lose it", wins[side.other()]),
            ("Both fall", odds.both_fall),
        ];
        let endless = (odds.endless > 0.0).then_some(("It never ends", odds.endless));
        Ok(Outlook::new(title, chances.into_iter().chain(endless)))
    }

    /// Each option is a label, the two characters, and whether the challenged one accepts.
    pub(super) fn advise_answer<'a>(
        self,
        combat: &Combat,
        side: Side,
        options: impl Iterator<Item = (&'a str, [GroupId; 2], bool)>,
    ) -> Advice {
        let house = &self.battle.terms.house;
        let method = self.method().unwrap_or_default();
        let outlook = |(label, pair, accepts)| {
            let bands = self.bands(combat, pair)?;
            let endings = match accepts {
                true => odds::round(house, &bands, Some(method.contest()))?,
                false => odds::refusal(house, &bands, method, side)?,
            };
            let mut outlook = round(label, side, &endings);
            outlook.chances.retain(|chance| self.is_brink() || chance.label != DEMORALIZED);
            Ok(outlook)
        };
        self.advice(combat, || options.map(outlook).collect())
    }

    pub(super) fn advise_duel(self, combat: &Combat, side: Side, pair: [GroupId; 2]) -> Advice {
        self.advice(combat, || {
            let bands = self.bands(combat, pair)?;
            let challenge =
                odds::round(&self.battle.terms.house, &bands, Some(Contest::Challenge))?;
            Ok(vec![
                round("An ordinary Challenge, this round", side, &challenge),
                self.duel("A Duel, to the death", side, &bands)?,
            ])
        })
    }

    pub(super) fn advise_dog_pile(self, combat: &Combat, side: Side, pair: [GroupId; 2]) -> Advice {
        self.advice(combat, || {
            let mut bands = self.bands(combat, pair)?;
            let duel = self.duel("Let them duel", side, &bands)?;
            bands[side] = bands[side].clone().demoralized(self.charts);
            let titles = ["Dog Pile, and theirs rush in", "Dog Pile, and he stands alone"];
            Ok([vec![duel], self.replies(bands, side.other(), side, titles)?].concat())
        })
    }

    pub(super) fn advise_counter(self, combat: &Combat, side: Side, pair: [GroupId; 2]) -> Advice {
        let titles = ["Your onlookers rush in", "He stands alone"];
        self.advice(combat, || self.replies(self.bands(combat, pair)?, side, side, titles))
    }

    /// The next round after each answer that `hero` can give to a Dog Pile, as `viewer` sees it.
    fn replies(
        self,
        mut bands: [Band; 2],
        hero: Side,
        viewer: Side,
        [joined, alone]: [&str; 2],
    ) -> Outlooks {
        let house = &self.battle.terms.house;
        let mut outlooks = Vec::new();
        if bands[hero].ranks.len() > 1 {
            outlooks.push(round(joined, viewer, &odds::round(house, &bands, None)?));
        }
        bands[hero] = bands[hero].clone().with_champion(Ability::Inspired);
        let last_stand = odds::round(house, &bands, Some(Contest::LastStand(hero)))?;
        outlooks.push(round(alone, viewer, &last_stand));
        Ok(outlooks)
    }
}
