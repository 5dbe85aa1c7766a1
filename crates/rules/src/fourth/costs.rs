//! What each unit on a card costs: by the list, or else by its owner's word.

use army::Points;
use dice::Seat;
use engine::{Ask, Fields, Input, Refusal, Table};

use super::{Fact, Fourth};
use crate::{
    battle::{Battle, Fate, Place, Placed, Status},
    house::fourth::Mission,
};

impl Fourth {
    /// One for each of a card's separate units.
    pub(super) fn costs(&self, placed: &Placed<'_>) -> Vec<Option<Points>> {
        match self.costs.get(&placed.place) {
            Some(stated) => stated.iter().copied().map(Some).collect(),
            None => placed.card.unit_costs(),
        }
    }

    /// Whether the score may depend on how a card's cost is shared. This is no secret.
    fn share_matters(&self, placed: &Placed<'_>) -> bool {
        let may_score = placed.is_on_table() && placed.whole_fate() == Fate::Intact;
        !placed.harm().is_empty()
            || (may_score && self.mission.is_some_and(Mission::scores_own_units))
    }

    /// The facts of the costs that a player has to give, or none if there is nothing to ask.
    /// Whoever has hidden passengers is asked regardless, since not being asked would tell of them.
    pub(super) fn ask_costs<T: Table>(
        &self,
        battle: &Battle,
        seat: Seat,
        table: &mut T,
    ) -> Result<Option<Fact>, T::Wait> {
        let cards = battle.forces.fielded(seat).filter(|placed| self.share_matters(placed));
        let unknown: Vec<_> = cards.clone().filter_map(cost_fields).collect();
        let hides = cards.clone().any(|it| it.is_hidden() && it.status == Some(Status::Embarked));
        if !self.is_advanced() || self.costed.contains(&seat) || (unknown.is_empty() && !hides) {
            return Ok(None);
        }
        let ask = Ask::seat(seat, "unit-costs", "What does each unit cost?");
        let ask = match unknown.is_empty() {
            true => ask.help("Your list gives every cost that the score needs."),
            false => ask
                .help("Each unit scores apart, and your list gives these only their card's total.")
                .help("The figures below are only an even split: put them right."),
        };
        let ask = ask.rule("4E-6").private_if(battle.forces.has_secrets(seat), "Counting costs");
        let cards = table.ask(ask.with(Fields::all(unknown).submit("That's right")))?;
        Ok(Some(Fact::Costs { seat, cards }))
    }
}

/// A field for each cost that the list lacks, bar the first, which is whatever is left.
fn cost_fields(placed: Placed<'_>) -> Option<Fields<'_, (Place, Vec<Points>)>> {
    let (units, costs) = (placed.separate_units(), placed.card.unit_costs());
    let (total, first) = (placed.card.points?, costs.iter().position(Option::is_none)?);
    let rest = units.get(first)?;
    let left = total - costs.iter().flatten().copied().sum();
    let even = left.share(1, costs.iter().filter(|cost| cost.is_none()).count() as u32);
    let [most, even] = [left, even].map(|cost| u16::try_from(cost.floor()).unwrap_or(u16::MAX));
    let field = |(position, (unit, cost)): (usize, (&&army::Unit, &Option<Points>))| match cost {
        None if position != first => Input::number(0..=most, even)
            .map(|cost| Points::whole(cost.into()))
            .field(placed.unit_id(position), &unit.name),
        known => Fields::known(known.unwrap_or_default()),
    };
    let heading = format!("{}, {total} points: the rest is {}", placed.card.name, rest.name);
    let fields = Fields::all(units.iter().zip(&costs).enumerate().map(field)).under(heading);
    Some(fields.and_then(move |mut costs| {
        let others: Points = costs.iter().copied().sum();
        let too_much = format!("{}: that makes {others}, and it costs {total}.", placed.card.name);
        Refusal::unless(others <= total.max(Points::ZERO), too_much)?;
        costs[first] = total - others;
        Ok((placed.place, costs))
    }))
}
