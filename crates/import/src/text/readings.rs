//! The few things that a line could be, each with how unlikely the line alone makes it.

use army::{Category, Force, Points};

use super::{
    line::Line,
    prices::{Price, prices},
    words::{self, mentions},
};
use crate::{slots, spelling};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Title,
    Detachment,
    Force(Force),
    Slot,
    /// It starts a card.
    Unit,
    /// Models or gear of the unit above. Its cost is `added` to the unit's, or is in that already.
    Part {
        added: bool,
    },
    Transport {
        added: bool,
    },
    /// The cost of the unit above, or if it is `added`, that of the unit's last part.
    Cost {
        added: bool,
    },
    /// The rules or profiles of the unit above.
    Detail,
    /// What the units under one heading come to.
    Subtotal,
    Total,
    /// It heads the rules and notes that a list builder prints after the list.
    Appendix,
    /// It is no part of the list.
    Note,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Reading {
    pub(super) role: Role,
    /// Its `doubt` is that of the whole reading.
    pub(super) price: Price,
}

/// There is always at least one. The line with the list's last cost may be its total in any words.
pub(super) fn readings(line: &Line<'_>, is_exported: bool, has_last_cost: bool) -> Vec<Reading> {
    let (phrase, plain) = (&line.phrase, &line.plain);
    // "Total: 1498/1500" gives the cost and then the limit.
    let stated = match &phrase.figures[..] {
        [cost, _] if plain.text.contains('/') || mentions(&plain.text, "of") => Some(cost.points),
        _ => phrase.largest().filter(|_| line.is_priced() || line.heading.is_none()),
    };
    // "Troops (2/6)" counts choices.
    let stated = stated.filter(|cost| line.heading.is_none() || *cost > Points::whole(12));
    let only = |role, doubt| Reading { role, price: Price { cost: stated, doubt, ..Price::NONE } };
    let says_total = mentions(&plain.text, words::TOTAL) && stated.is_some();
    let is_all_total = says_total && mentions(&phrase.name, words::TOTAL);
    let is_only_cost = stated.is_some()
        && !line.is_chat
        && phrase.items.is_empty()
        && spelling::words(&phrase.name).iter().all(|word| {
            words::is_in(words::POINTS, word)
                || words::is_in("cost unit squad kosten used spent", word)
        });

    if words::is_in(words::APPENDIX, &spelling::key(&plain.text)) {
        return vec![only(Role::Appendix, 0)];
    }
    if line.detail.is_some() {
        return vec![only(Role::Detail, 0)];
    }
    if is_all_total && !line.is_chat || is_only_cost {
        let of_what = spelling::words(&phrase.name)
            .into_iter()
            .filter(|it| !words::is_in(words::TOTAL, it) && !words::is_in(words::POINTS, it));
        let of_section = slots::named(&of_what.collect::<Vec<_>>().join(" ")).is_some()
            || mentions(&phrase.name, "sub subtotal zwischensumme");
        let [cost, subtotal, total] = match () {
            () if of_section => [5, 0, 20],
            () if mentions(&phrase.name, "grand army list roster gesamtpunkte used spent")
                || plain.pluses > 0 =>
            {
                [20, 20, 0]
            }
            () if mentions(&phrase.name, "unit squad") => [0, 6, 20],
            () if says_total => [2, if has_last_cost { 4 } else { 1 }, 0],
            () => [0, 2, 2],
        };
        let mut readings = vec![
            only(Role::Total, total),
            only(Role::Subtotal, subtotal),
            only(Role::Cost { added: false }, cost),
        ];
        if !says_total {
            let sums =
                prices(phrase).into_iter().filter(|it| it.cost.is_some() && it.cost != stated);
            readings.extend(sums.map(|price| Reading { role: Role::Cost { added: false }, price }));
            readings.extend([only(Role::Cost { added: true }, 2), only(Role::Note, 14)]);
        }
        return readings;
    }
    if let Some(role) = marked_heading(line, is_exported) {
        return vec![only(role, 0)];
    }

    let mut readings = Vec::new();
    if line.heading.is_some() || line.own_slot.is_some() && says_total && phrase.name.is_empty() {
        readings.push(only(Role::Slot, 0));
    } else if line.own_slot.is_none() && !line.is_chat && (plain.is_framed || plain.hashes > 0) {
        readings.push(only(Role::Slot, if line.is_priced() { 9 } else { 3 }));
    }
    if line.own_slot.is_none() && line.heading.is_none() {
        let says_list = mentions(&plain.text, words::LIST) || stated >= Some(Points::whole(500));
        let as_title = match () {
            () if line.is_chat => 6,
            () if says_list || plain.hashes == 1 || is_exported => -1,
            () if stated.is_none() && phrase.counts.is_empty() => 0,
            () => 8,
        };
        readings.push(only(Role::Title, as_title));
    }
    if says_total {
        readings.extend([
            only(Role::Subtotal, 3),
            only(Role::Total, if line.is_chat { -1 } else { 3 }),
        ]);
    } else if has_last_cost && phrase.counts.is_empty() && stated >= Some(Points::whole(300)) {
        readings.push(only(Role::Total, 5));
    }
    readings.push(only(Role::Note, 0));
    if !phrase.name.is_empty() && line.source.len() <= super::line::LONGEST {
        readings.extend(selections(line, is_exported));
    }
    readings
}

/// The heading that the line is beyond doubt.
fn marked_heading(line: &Line<'_>, is_exported: bool) -> Option<Role> {
    let (name, plain) = (&line.phrase.name, &line.plain);
    let force = name.parse().ok().filter(|_| name.len() > 2 && line.phrase.items.is_empty());
    let is_detachment = !is_exported
        && !line.is_chat
        && line.own_slot.is_none()
        && (mentions(name, "detachment kontingent")
            || words::is_in("allies allied ally alliierte", &name.to_lowercase())
            || mentions(name, "allies allied")
                && line.phrase.figures.is_empty()
                && line.phrase.counts.is_empty()
                && line.follows_gap);
    match plain.pluses {
        1 if is_exported => Some(Role::Slot),
        _ if force.is_some() => force.map(Role::Force),
        _ if line.heading.is_some() && !is_exported => None,
        3.. => Some(Role::Title),
        2 => Some(Role::Detachment),
        1 => Some(Role::Slot),
        0 if is_exported && plain.hashes > 1 => Some(Role::Slot),
        0 => is_detachment.then_some(Role::Detachment),
    }
}

/// The line as a unit, as part of one and as a transport, at each of its prices.
fn selections(line: &Line<'_>, is_exported: bool) -> Vec<Reading> {
    let traits = line.traits;
    let is_builders = is_exported && (line.plain.look.indent > 0 || line.is_priced());
    let unlikely = match &line.heading {
        _ if line.is_chat && !is_builders => 12,
        // A unit may carry a Standard, or have a Bodyguard.
        Some(slot)
            if !Category::STANDARD.contains(slot) || mentions(&line.phrase.name, "standard") =>
        {
            8
        }
        Some(_) => return Vec::new(),
        None => 0,
    };
    let mut readings = Vec::new();
    for price in prices(&line.phrase) {
        let mut offer = |role, doubt: i32| {
            let doubt = price.doubt + unlikely + doubt;
            readings.push(Reading { role, price: Price { doubt, ..price } });
        };
        let is_one = price.choices == 1;
        if is_one || !is_exported {
            offer(Role::Unit, 0);
        }
        if line.own_slot.as_ref().is_some_and(|slot| !slots::is_slotless(slot)) {
            continue;
        }
        let may_be_vehicle = price.cost >= Some(Points::whole(30))
            && price.count.is_none_or(|count| count <= 3 && line.phrase.has_times || count == 1)
            && !(traits.is_many && price.count.is_none()
                || traits.is_squad
                || traits.is_gear
                || traits.is_leader);
        for added in [true, false].into_iter().take(if price.cost.is_some() { 2 } else { 1 }) {
            let despite_plus = if line.plain.is_extra && !added { 6 } else { 0 };
            if is_one && (line.says_transport || may_be_vehicle) {
                offer(Role::Transport { added }, despite_plus);
            }
            if !line.says_transport && (is_one || price.count.is_some() || traits.is_squad) {
                offer(Role::Part { added }, despite_plus);
            }
        }
    }
    readings
}
