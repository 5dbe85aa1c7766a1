//! Sharing a card's cost among its units.

use crate::{Card, Points, Unit};

impl Card {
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
    let mut costs: Vec<_> = units.iter().map(|unit| unit.points).collect();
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
