//! Adding up a card's cost, and sharing it among its units.

use itertools::Itertools;

use crate::{Card, Points, Rider, Unit, Weapon};

impl Unit {
    /// What its models, weapons and gear come to, if every model has a cost.
    pub fn added_cost(&self) -> Option<Points> {
        let times = |each: Points, count: u16| each.share(count.into(), 1);
        let models = self.models.iter().filter(|it| it.count > 0);
        let models =
            models.map(|it| Some(times(it.points?, it.count))).sum1::<Option<Points>>()??;
        // A weapon with several profiles is paid for once.
        let priced = self.weapons.iter().filter(|it| it.points.is_some());
        let (plain, profiles): (Vec<&Weapon>, Vec<_>) =
            priced.partition(|it| it.profile_of.is_empty());
        let profiles = profiles.into_iter().unique_by(|it| (&it.profile_of, &it.carried_by));
        let weapons =
            plain.into_iter().chain(profiles).filter_map(|it| Some(times(it.points?, it.count)));
        let gear = self.gear.iter().map(|item| Self::counted_gear(item));
        let gear = gear.filter_map(|(count, name)| {
            Some(times(*self.gear_points.get(name)?, count.unwrap_or(1)))
        });
        Some(models + weapons.chain(gear).sum())
    }

    fn cost(&self) -> Option<Points> {
        self.points.or_else(|| self.added_cost())
    }
}

/// What some units come to, if each has a cost and any of them has priced its models.
fn added_cost(units: &[Unit]) -> Option<Points> {
    let is_priced = units.iter().any(|unit| unit.added_cost().is_some());
    is_priced.then(|| units.iter().map(Unit::cost).sum())?
}

impl Rider {
    /// What its units come to, if their models are priced.
    pub fn added_cost(&self) -> Option<Points> {
        added_cost(&self.units)
    }
}

impl Card {
    /// What its units and riders come to, if its models are priced.
    pub fn added_cost(&self) -> Option<Points> {
        Some(added_cost(&self.units)? + self.riders.iter().map(|rider| rider.points).sum())
    }

    /// Fills in the costs that were left out, where they can be added up.
    pub fn add_up(&mut self) {
        for rider in self.riders.iter_mut().filter(|rider| rider.points == Points::ZERO) {
            rider.points = rider.added_cost().unwrap_or_default();
        }
        self.points = self.points.or_else(|| self.added_cost());
    }

    /// What each of [`Self::all_units`] costs, where the list says enough to tell.
    ///
    /// A unit with no cost of its own has what is left of its card's, or its rider's, if it is the
    /// only such unit there. Army options stay with that unit.
    ///
    /// ```
    /// # use army::{Card, Points, Unit};
    /// let transport = Unit { points: Some(Points::whole(35)), ..Unit::default() };
    /// let units = vec![Unit::default(), transport];
    /// let card = Card { points: Some(Points::whole(120)), units, ..Card::default() };
    /// assert_eq!(card.unit_costs(), [85, 35].map(|cost| Some(Points::whole(cost))));
    /// ```
    pub fn unit_costs(&self) -> Vec<Option<Points>> {
        let riders = self.riders.iter().filter(|rider| !rider.units.is_empty());
        let own = self.points.map(|all| all - riders.clone().map(|rider| rider.points).sum());
        let riding = riders.flat_map(|rider| share(Some(rider.points), &rider.units));
        share(own, &self.units).into_iter().chain(riding).collect()
    }
}

/// If every unit states a cost, the first takes up any difference from the total. Costs that come
/// to more than the total tell nothing.
fn share(total: Option<Points>, units: &[Unit]) -> Vec<Option<Points>> {
    let mut costs: Vec<_> = units.iter().map(Unit::cost).collect();
    let open = costs.iter().position(Option::is_none).unwrap_or(0);
    let others = || costs.iter().enumerate().filter(|(nth, _)| *nth != open).map(|(_, cost)| *cost);
    let left = total.map(|total| total - others().flatten().sum());
    if left.is_none_or(|left| left < Points::ZERO) {
        return vec![None; units.len()];
    }
    if others().all(|cost| cost.is_some()) {
        costs.iter_mut().skip(open).take(1).for_each(|cost| *cost = left);
    }
    costs
}
