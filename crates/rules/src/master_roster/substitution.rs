//! MR-16 to MR-18: swapping Auxiliaries in, in private.

use army::Card;
use dice::Seat;
use engine::{Ask, Choice, Clock, Input, Meter, Preset, Refusal, Table};

use super::{Fact, MasterRoster, layout, swaps};
use crate::{
    Outcome, Played,
    battle::{Battle, Face, Placed, Status, forces, unlaid_id},
    chart::{Limits, Slot, cost},
    words,
};

/// What one seat may swap in and out, and the limits on that.
struct SwapOffer<'a> {
    seat: Seat,
    limits: Limits<'a>,
    main: Vec<Placed<'a>>,
    /// Each with its position in the roster.
    auxiliaries: Vec<(usize, &'a Card)>,
    rating: u8,
    rerolls: u8,
}

#[derive(Clone, Copy)]
enum Move<'a> {
    Out(Placed<'a>),
    In(usize, &'a Card),
}

#[derive(Default)]
struct Swap<'a> {
    leaving: Vec<Placed<'a>>,
    coming: Vec<(usize, &'a Card)>,
}

impl MasterRoster {
    /// Everyone is asked, even with no Auxiliaries, or the opponent would learn that there are none.
    pub(super) fn substitute<T: Table>(
        &self,
        battle: &Battle,
        seat: Seat,
        table: &mut T,
    ) -> Played<T> {
        let terms = &battle.terms;
        let offer = SwapOffer {
            seat,
            limits: terms.limits(),
            main: battle.forces.fielded(seat).collect(),
            auxiliaries: battle.army(seat).unlaid().collect(),
            rating: battle.army(seat).rating.unwrap_or(1),
            rerolls: self.rerolls(battle, seat).unwrap_or(0),
        };
        let seconds = u32::from(terms.house.master_roster.substitution_minutes.get()) * 60;
        let private = |key, text: &str| {
            Ask::seat(seat, key, text)
                .private("Choosing substitutions")
                .timed(Clock { name: "substitution", seconds })
        };

        let help =
            format!("Each costs a Tactical Reroll, and you may bring in up to {}.", offer.most());
        let ask = private("substitute", "Bring in Auxiliaries?").help(help).rule("MR-16");
        let Swap { leaving, coming } = table.ask(ask.with(offer.input()))?;

        let face_up = leaving.iter().filter(|placed| placed.face == Face::Front).count();
        let shown: Vec<_> = if face_up == 0 || face_up >= coming.len() {
            coming.iter().take(face_up).map(|(index, _)| *index).collect()
        } else {
            let text = format!("Pick {} to show", words::count(face_up, "incoming card"));
            let ask =
                private("show", &text).help("One comes in face up for each that left face up.");
            table.ask(ask.rule("MR-17").with(pick_exactly(seat, face_up, &coming)))?
        };

        let cards = layout::arrange(battle, seat, coming, table)?;
        let came: Vec<_> = battle.forces.next_places(seat).take(cards.len()).collect();
        let opened = came.iter().zip(&cards).filter(|(_, index)| shown.contains(index));
        let opened: Vec<_> = opened.map(|(place, _)| *place).collect();
        let left = leaving.iter().map(|placed| placed.place).collect();
        Ok(Outcome::nothing()
            .and_all(leaving.iter().flat_map(|placed| placed.becomes(Status::Withdrawn)))
            .and_all((!cards.is_empty()).then_some(forces::Fact::Laid { seat, cards }))
            .and_all((!opened.is_empty()).then_some(forces::Fact::Shown(opened)))
            .and(Fact::Substituted { seat, left, came }))
    }
}

fn unlaid_choice(seat: Seat, index: usize, card: &Card) -> Choice {
    Choice::new(unlaid_id(seat, index), &card.name).card(unlaid_id(seat, index))
}

fn pick_exactly<'a>(seat: Seat, count: usize, cards: &[(usize, &Card)]) -> Input<'a, Vec<usize>> {
    let options = cards
        .iter()
        .map(|&(index, card)| (index, unlaid_choice(seat, index, card).adds(vec![1.0])));
    let meter = Meter { label: "Shown".into(), start: 0.0, min: count as f64, max: count as f64 };
    Input::many(options, "Show these")
        .guided(vec![meter], Vec::new())
        .suggest(
            cards.iter().take(count).map(|(index, _)| unlaid_id(seat, *index)).collect::<Vec<_>>(),
        )
        .and_then(move |picked| {
            Refusal::unless(picked.len() == count, format!("Pick exactly {count}."))
                .map(|()| picked)
        })
}

impl<'a> SwapOffer<'a> {
    fn most(&self) -> u8 {
        self.rating.min(self.rerolls)
    }

    fn force(&self) -> Vec<&'a Card> {
        self.main.iter().map(|placed| placed.card).collect()
    }

    fn spares(&self) -> Vec<&'a Card> {
        self.auxiliaries.iter().map(|(_, card)| *card).collect()
    }

    fn input(&self) -> Input<'_, Swap<'a>> {
        let slots: Vec<_> =
            self.limits.slots(&[self.force(), self.spares()].concat()).into_iter().collect();
        let option = |choice: Choice, card: &Card, sign: f64| {
            let own = self.limits.slot(card);
            let counts = slots.iter().map(|slot| if *slot == own { sign } else { 0.0 });
            let points = cost(&[card]);
            let adds = [sign * points.as_f64(), sign.max(0.0)].into_iter().chain(counts);
            choice.detail(format!("{own}, {points} pts")).adds(adds.collect())
        };
        let coming = self.auxiliaries.iter().map(|&(index, card)| {
            (
                Move::In(index, card),
                option(unlaid_choice(self.seat, index, card), card, 1.0).group("Bring in"),
            )
        });
        let leaving = self.main.iter().map(|placed| {
            let mut choice = option(placed.choice(), placed.card, -1.0).group("Take out");
            if placed.face == Face::Front {
                choice.detail = choice.detail.map(|detail| detail + ", seen");
            }
            (Move::Out(*placed), choice)
        });
        Input::many(coming.chain(leaving), "This is my force")
            .guided(self.meters(&slots), self.presets())
            .and_then(|moves| self.check(moves))
    }

    /// Points, Auxiliaries in, and then each slot.
    fn meters(&self, slots: &[Slot]) -> Vec<Meter> {
        let force = self.force();
        let meter = |label: &dyn ToString, start, min, max| Meter {
            label: label.to_string(),
            start,
            min,
            max,
        };
        let slots = slots.iter().map(|slot| {
            let span = self.limits.span(slot);
            let least = if slot.allied { 0 } else { span.least };
            let most = span.most * self.limits.detachments;
            meter(slot, self.limits.count(&force, slot) as f64, least as f64, most as f64)
        });
        let points = meter(&"Points", cost(&force).as_f64(), 0.0, self.limits.points.as_f64());
        [points, meter(&"Brought in", 0.0, 0.0, self.most().into())]
            .into_iter()
            .chain(slots)
            .collect()
    }

    fn presets(&self) -> Vec<Preset> {
        let spares = if self.most() == 0 { Vec::new() } else { self.spares() };
        let preset = |(spare, out): (usize, Vec<usize>)| {
            let (index, card) = self.auxiliaries[spare];
            let out = out.iter().map(|position| &self.main[*position]);
            let label = match out.len() {
                0 => format!("Add {}", card.name),
                _ => format!(
                    "{} for {}",
                    card.name,
                    words::list(out.clone().map(|placed| &placed.card.name))
                ),
            };
            let options = [unlaid_id(self.seat, index)]
                .into_iter()
                .chain(out.map(|placed| placed.place.to_string()));
            Preset { label, options: options.collect() }
        };
        swaps::suggest(self.limits, &self.force(), &spares).into_iter().map(preset).collect()
    }

    /// MR-16: the result is checked once, whole.
    fn check(&self, moves: Vec<Move<'a>>) -> Result<Swap<'a>, Refusal> {
        let mut swap = Swap::default();
        for step in moves {
            match step {
                Move::Out(placed) => swap.leaving.push(placed),
                Move::In(index, card) => swap.coming.push((index, card)),
            }
        }
        let staying = self
            .main
            .iter()
            .filter(|placed| swap.leaving.iter().all(|out| out.place != placed.place));
        let force: Vec<_> =
            staying.map(|placed| placed.card).chain(swap.coming.iter().map(|c| c.1)).collect();
        let over = |limit: u8, why: &str| {
            let coming = swap.coming.len();
            (coming > limit.into()).then(|| format!("You bring in {coming}; {why} {limit}."))
        };
        let too_many = [
            over(self.rating, "your Strategy Rating is"),
            over(self.rerolls, "your Tactical Rerolls pay for"),
        ];
        // A playtest takes lists that are off the chart, and they may stay as they are.
        let had = self.limits.faults(&self.force());
        let faults = self
            .limits
            .faults(&force)
            .into_iter()
            .filter(|fault| !had.contains(fault))
            .map(|fault| fault.to_string());
        Refusal::if_any(too_many.into_iter().flatten().chain(faults)).map(|()| swap)
    }
}
