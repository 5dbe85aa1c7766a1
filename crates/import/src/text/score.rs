//! How unlikely each reading of a line is, after the lines above it.
//!
//! Doubt is counted in whole steps. A step or two is a hunch, five or so goes against the list's
//! own habits, and ten is a total that does not add up. The reading of the whole list with the
//! least doubt is taken.

use army::{Category, Points};

use super::{
    habits::{Habits, Pricing},
    line::Line,
    markup::Look,
    readings::{Reading, Role},
    tally::Tally,
    words,
};
use crate::slots;

const IMPOSSIBLE: i32 = 40;
const WRONG_TOTAL: i32 = 10;
const WRONG_SUBTOTAL: i32 = 8;
const MISSING_COST: i32 = 6;
const AGAINST_HABIT: i32 = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    #[default]
    BeforeAnyHeading,
    Troops,
    Transports,
    Slotless,
    Other,
}

/// The unit that the next line may belong to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Open {
    /// The place of its first line among the lines.
    head: usize,
    tally: Tally,
    has_count: bool,
    is_squad: bool,
    has_parts: bool,
    has_transport: bool,
    /// Whether a cost on a line of its own has come after its parts.
    is_closed: bool,
    /// Whether the line above is a part without a cost.
    awaits_cost: bool,
    /// The indent of its first priced part, and the costs at that indent that are in its own.
    itemised: Option<(usize, Points)>,
    /// Whether it would be more than chance if those came to its cost exactly.
    may_be_itemised: bool,
}

/// Costs so far, and whether some unit had none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Sum {
    points: Points,
    is_partial: bool,
}

impl Sum {
    /// The doubt, out of `full`, that comes of stating this sum as `stated`.
    fn against(self, stated: Points, full: i32) -> i32 {
        match self.is_partial {
            false if self.points == stated => 0,
            true if self.points < stated => 1,
            _ => full,
        }
    }
}

/// All that the lines so far mean for those to come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    section: Section,
    open: Option<Open>,
    unit_look: Option<Look>,
    heading_look: Option<Look>,
    in_section: Sum,
    in_force: Sum,
    in_all: Sum,
    section_has_units: bool,
    /// What the section's heading says that it costs.
    subtotal: Option<Points>,
    /// A total that came before the units.
    total: Option<Points>,
    /// The size of game that the title or the opening words give.
    size: Option<Points>,
    has_title: bool,
    /// Whether some unit has had its cost on a line of its own.
    has_cost_lines: bool,
    /// Whether such a cost has come after a unit's parts, as against before them.
    closes_units: bool,
    /// Whether the rules and notes that a builder prints after the list have begun.
    is_in_appendix: bool,
    is_after_total: bool,
    is_after_note: bool,
}

/// A list, read on one view of how it gives its costs.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub(super) lines: &'a [Line<'a>],
    pub(super) habits: &'a Habits,
    pub(super) pricing: Pricing,
}

fn doubt_if(condition: bool, doubt: i32) -> i32 {
    if condition { doubt } else { 0 }
}

impl Judge<'_> {
    /// Reads the line at `place` in one way, and gives the doubt that this adds.
    pub(super) fn step(&self, state: &mut State, place: usize, reading: &Reading) -> i32 {
        let (line, cost) = (&self.lines[place], reading.price.cost);
        let against_habit =
            reading.price.adds_items.is_some_and(|adds| adds != self.pricing.adds_items);
        let doubt = match reading.role {
            Role::Title => self.title(state, place, cost),
            Role::Detachment | Role::Force(_) => {
                let doubt = self.end_section(state);
                (state.in_force, state.is_after_total, state.section) =
                    (Sum::default(), false, Section::Other);
                doubt
            }
            Role::Slot => self.heading(state, line, cost),
            Role::Unit => self.unit(state, place, reading),
            Role::Part { added } => self.part(state, place, reading, added, false),
            Role::Transport { added } => self.part(state, place, reading, added, true),
            Role::Cost { added } => Self::cost(
                state,
                cost.unwrap_or_default(),
                added,
                Some(place) == self.habits.last_cost,
            ),
            Role::Detail => 0,
            Role::Appendix => self.end_section(state),
            Role::Subtotal => {
                let doubt =
                    doubt_if(!state.section_has_units, WRONG_SUBTOTAL) + self.end_unit(state);
                state.subtotal = cost;
                let is_too_large =
                    state.in_all != state.in_section && cost >= Some(state.in_all.points);
                doubt + doubt_if(is_too_large, 5) + self.end_section(state)
            }
            Role::Total => self.total(state, cost),
            Role::Note => self.note(state, line, cost),
        };
        let doubt = match reading.role {
            Role::Note if state.is_in_appendix && line.heading.is_none() => 0,
            Role::Unit if state.is_in_appendix && line.own_slot.is_none() => doubt + 9,
            _ => doubt,
        };
        state.is_in_appendix = match reading.role {
            Role::Slot | Role::Detachment | Role::Force(_) | Role::Unit => false,
            role => state.is_in_appendix || role == Role::Appendix,
        };
        state.is_after_note = reading.role == Role::Note;
        reading.price.doubt + doubt + doubt_if(against_habit, AGAINST_HABIT)
    }

    /// The doubt that the end of the list adds.
    pub(super) fn finish(&self, mut state: State) -> i32 {
        let doubt = self.end_section(&mut state) + self.pricing.doubt();
        let sum = state.in_all;
        let misses_size = |size: Points| sum.points > size || sum.points < size.share(97, 100);
        doubt
            + state.total.map_or(0, |total| sum.against(total, WRONG_TOTAL))
            + doubt_if(state.size.is_some_and(misses_size), 6)
            + doubt_if(state.unit_look.is_none(), IMPOSSIBLE)
    }

    fn title(&self, state: &mut State, place: usize, cost: Option<Points>) -> i32 {
        let is_late = state.has_title || state.unit_look.is_some() || state.heading_look.is_some();
        state.has_title = true;
        state.size = cost.filter(|_| !is_late).or(state.size);
        let stands_apart = self.lines.get(place + 1).is_some_and(|next| {
            next.follows_gap || !next.is_selection() || next.own_slot.is_some()
        });
        let could_be_unit = cost.is_none() && !stands_apart && !self.habits.is_exported;
        doubt_if(is_late, IMPOSSIBLE)
            + doubt_if(could_be_unit, if self.habits.is_priced { 1 } else { 6 })
    }

    fn heading(&self, state: &mut State, line: &Line<'_>, cost: Option<Points>) -> i32 {
        let look = line.plain.look;
        let is_under_unit =
            state.open.is_some_and(|open| look.indent > self.lines[open.head].plain.look.indent);
        let is_odd = state.heading_look.is_some_and(|usual| usual != look);
        let is_first_and_unknown =
            line.heading.is_none() && state.heading_look.is_none() && !state.has_title;
        let doubt = self.end_section(state)
            + doubt_if(is_odd && is_under_unit, 14)
            + doubt_if(is_first_and_unknown, 2);
        state.section = line.heading.as_ref().map_or(Section::Other, section);
        (state.heading_look, state.subtotal) = (Some(look), cost);
        // A total comes at the end, so the list does not go on after one.
        doubt + doubt_if(std::mem::take(&mut state.is_after_total), WRONG_TOTAL)
    }

    fn total(&self, state: &mut State, cost: Option<Points>) -> i32 {
        if state.unit_look.is_none() {
            return doubt_if(std::mem::replace(&mut state.total, cost).is_some(), WRONG_TOTAL);
        }
        let doubt = self.end_section(state) + doubt_if(state.is_after_total, 4);
        state.is_after_total = true;
        let against = |sum: Sum| sum.against(cost.unwrap_or_default(), WRONG_TOTAL);
        doubt + against(state.in_all).min(against(state.in_force))
    }

    /// Whether the line comes before the list proper or after it.
    fn is_outside(&self, state: &State, line: &Line<'_>) -> bool {
        let is_early = self.habits.has_headings
            && state.section == Section::BeforeAnyHeading
            && state.unit_look.is_none();
        line.own_slot.is_none() && (is_early || state.is_after_total)
    }

    fn note(&self, state: &mut State, line: &Line<'_>, cost: Option<Points>) -> i32 {
        let has_unit = line.phrase.figures.iter().any(|figure| figure.has_unit);
        if state.unit_look.is_none() && has_unit && cost >= Some(Points::whole(400)) {
            state.size = state.size.or(cost);
        }
        let has_numbers = cost.is_some() || !line.phrase.counts.is_empty();
        let is_like_a_unit =
            cost.is_some_and(|cost| cost < Points::whole(700)) && line.phrase.figures.len() < 3;
        match () {
            () if line.heading.is_some() => IMPOSSIBLE,
            () if line.is_chat || line.phrase.name.is_empty() => 0,
            () if self.is_outside(state, line) && !is_like_a_unit => 0,
            () if self.is_outside(state, line) => {
                if state.is_after_total {
                    3
                } else {
                    7
                }
            }
            () if !has_numbers
                && line.traits.is_wordy
                && state.open.is_some_and(|it| it.is_closed) =>
            {
                0
            }
            () if has_numbers || line.own_slot.is_some() => 16,
            () if !state.section_has_units && state.section != Section::BeforeAnyHeading => 12,
            () if state.is_after_note => 1,
            () => 7,
        }
    }

    fn unit(&self, state: &mut State, place: usize, reading: &Reading) -> i32 {
        let (line, price, habits) = (&self.lines[place], reading.price, self.habits);
        let (look, traits) = (line.plain.look, line.traits);
        let mut doubt = doubt_if(self.is_outside(state, line), 5);
        if let Some(open) = state.open.filter(|_| line.own_slot.is_none()) {
            let head = &self.lines[open.head];
            let is_cheap = |points| price.cost.is_some_and(|cost| cost < Points::whole(points));
            doubt += match is_under(line, head) {
                true => {
                    if habits.is_exported {
                        20
                    } else {
                        9
                    }
                }
                false if habits.is_exported => {
                    doubt_if(price.cost.is_none() && state.section != Section::Slotless, 6)
                }
                false if state.section == Section::Transports => 0,
                false => {
                    doubt_if(habits.is_spaced && !line.follows_gap && !open.is_closed, 3)
                        + doubt_if(traits.is_lower_case && !head.traits.is_lower_case, 3)
                        + doubt_if(is_cheap(30), 4)
                        + doubt_if(
                            is_cheap(15) || is_cheap(60) && (traits.is_gear || traits.is_leader),
                            4,
                        )
                        + doubt_if(
                            head.traits.is_platoon && traits.is_squad,
                            if line.follows_gap { 3 } else { 5 },
                        )
                        + doubt_if(line.says_transport, 12)
                }
            };
        }
        doubt += doubt_if(line.phrase.carries_on, 9)
            + doubt_if(traits.is_wordy && price.cost.is_none() && price.count.is_none(), 5)
            + doubt_if(
                line.own_slot.is_none()
                    && !habits.is_exported
                    && state.unit_look.is_some_and(|usual| usual != look),
                1,
            )
            + doubt_if(
                price.cost >= Some(Points::whole(700 * u32::from(price.choices)))
                    && !habits.is_exported,
                4,
            );

        doubt += if line.slot_leads { self.end_section(state) } else { self.end_unit(state) };
        let is_section_spent =
            state.section_has_units && state.subtotal == Some(state.in_section.points);
        doubt += doubt_if(is_section_spent && price.cost > Some(Points::ZERO), 12);
        if let Some(slot) = &line.own_slot {
            (state.section, state.is_after_total) = (section(slot), false);
        }
        (state.unit_look, state.section_has_units) = (Some(look), true);
        let is_squad = traits.is_many || price.count > Some(2);
        state.open = Some(Open {
            head: place,
            tally: Tally::of(price.cost),
            has_count: price.count > Some(1),
            is_squad,
            ..Open::default()
        });
        doubt
    }

    fn part(
        &self,
        state: &mut State,
        place: usize,
        reading: &Reading,
        added: bool,
        is_transport: bool,
    ) -> i32 {
        let (line, price) = (&self.lines[place], reading.price);
        let Some(open) = &mut state.open else { return IMPOSSIBLE };
        let head = &self.lines[open.head];
        let (is_under, indent) = (is_under(line, head), line.plain.look.indent);
        let mut doubt = match is_transport {
            true => self.as_transport(state.section, open, line, reading),
            false => {
                self.as_part(state.section, open, line, reading) + doubt_if(state.is_after_note, 3)
            }
        };
        doubt += doubt_if(
            indent < head.plain.look.indent || line.plain.look.bold && !head.plain.look.bold,
            8,
        );

        if let Some(cost) = price.cost {
            let usual =
                if is_transport { self.pricing.adds_transports } else { self.pricing.adds_parts };
            doubt += match open.tally.own() {
                None => doubt_if(!added, IMPOSSIBLE),
                Some(_) if is_transport && !is_under && !self.habits.is_exported => {
                    doubt_if(!added, AGAINST_HABIT)
                }
                Some(_) => doubt_if(
                    added != usual,
                    if self.habits.is_exported { 20 } else { AGAINST_HABIT },
                ),
            };
            if !added {
                open.may_be_itemised |=
                    is_under || open.itemised.is_some() || price.count.is_some() && !open.has_count;
                let (first_indent, sum) = open.itemised.get_or_insert((indent, Points::ZERO));
                *sum = *sum + if indent <= *first_indent { cost } else { Points::ZERO };
                doubt += doubt_if(Some(*sum) > open.tally.own() && !self.habits.is_exported, 12);
            }
        }
        open.tally.take(reading);
        (open.has_parts, open.awaits_cost) = (true, price.cost.is_none());
        open.has_transport |= is_transport;
        open.is_squad |= price.count > Some(2);
        doubt
    }

    fn as_part(&self, section: Section, open: &Open, line: &Line<'_>, reading: &Reading) -> i32 {
        let (head, price, habits) = (&self.lines[open.head], reading.price, self.habits);
        let is_priced = open.tally.own().is_some();
        let is_dear = |points| price.cost >= Some(Points::whole(points));
        let is_second_squad = open.has_count
            && price.count >= Some(5)
            && !line.traits.is_gear
            && !line.traits.is_lower_case;
        let is_added = reading.role == Role::Part { added: true };
        if is_under(line, head) {
            let is_like_a_unit =
                is_priced && is_added && (is_dear(100) || is_second_squad && is_dear(50));
            return doubt_if(is_dear(30), 1)
                + doubt_if(is_like_a_unit && !head.traits.is_platoon, 5);
        }
        let is_list = !line.phrase.items.is_empty() && price.count.is_none();
        let sizes_its_squad =
            price.count > Some(2) && !open.has_count && !open.has_parts && head.traits.is_squad;
        let by_content = match price.cost {
            _ if line.phrase.carries_on => return 0,
            _ if section == Section::Slotless => 6,
            _ if head.traits.is_platoon && !line.traits.is_platoon => {
                doubt_if(!line.traits.is_squad, 2)
            }
            None if is_second_squad || line.traits.is_squad => 8,
            None if line.traits.is_gear || line.traits.is_leader || sizes_its_squad => 0,
            None if !habits.is_priced => 6,
            None if habits.has_gear_lines || is_list || !is_priced || line.traits.is_lower_case => {
                0
            }
            None => 2,
            Some(_) if habits.is_exported => 5,
            Some(_) if sizes_its_squad => {
                if is_priced {
                    5
                } else {
                    0
                }
            }
            Some(_)
                if !is_dear(30)
                    || !is_dear(60) && (line.traits.is_gear || line.traits.is_leader) =>
            {
                1
            }
            Some(_) if open.tally.cost().is_none() && !is_second_squad && !line.traits.is_squad => {
                1
            }
            Some(_) if !is_priced && !is_second_squad && !line.traits.is_squad => 4,
            Some(_) if !is_dear(60) => 6,
            Some(_) => 10,
        };
        let is_twin = line.stems == head.stems && (open.has_count || price.count.is_none());
        by_content
            + doubt_if(is_twin, 4)
            + doubt_if(line.follows_gap, 4)
            + doubt_if(open.is_closed, 5)
    }

    fn as_transport(
        &self,
        section: Section,
        open: &Open,
        line: &Line<'_>,
        reading: &Reading,
    ) -> i32 {
        let head = &self.lines[open.head];
        if line.says_transport {
            return 0;
        }
        let is_namesake = line.stems.iter().any(|stem| head.stems.contains(stem));
        let has_room =
            open.is_squad && !is_namesake && (!open.has_transport || head.traits.is_platoon);
        let cost = reading.price.cost.unwrap_or_default().floor();
        let by_place = match section {
            _ if is_under(line, head) => 0,
            Section::Transports => IMPOSSIBLE,
            _ if self.habits.is_exported => 5,
            Section::Troops if cost <= 130 => -1,
            Section::Troops => 2,
            _ if cost <= 70 => 1,
            _ if cost <= 100 => 4,
            _ => 6,
        };
        by_place
            + doubt_if(open.tally.cost().is_none() && !is_under(line, head), 8)
            + doubt_if(!has_room, 9)
            + doubt_if(line.follows_gap, 2)
            + doubt_if(reading.price.count > Some(1), 3)
    }

    /// A cost on a line of its own.
    fn cost(state: &mut State, cost: Points, added: bool, is_last: bool) -> i32 {
        let Some(open) = &mut state.open else { return IMPOSSIBLE };
        let doubt = match (added, open.tally.own(), open.tally.cost()) {
            (true, own, _) => doubt_if(own.is_none() || !open.awaits_cost, IMPOSSIBLE),
            (false, _, None) => 0,
            (false, _, Some(so_far)) if so_far == cost => -2,
            (false, None, Some(parts)) => doubt_if(cost < parts, 12),
            (false, Some(_), Some(so_far)) => {
                if cost > so_far && open.has_parts && !open.is_closed { 3 } else { 12 }
            }
        };
        open.tally.take_cost(cost, added);
        // Alone at the end, and larger than all the rest, it is more like the total.
        let is_new_habit = is_last && !state.has_cost_lines && state.in_all.points > Points::ZERO;
        let doubt = doubt + doubt_if(is_new_habit && doubt >= 0 && cost > state.in_all.points, 7);
        let is_habit = state.closes_units;
        (state.has_cost_lines, state.closes_units) = (true, open.has_parts || is_habit);
        (open.is_closed, open.awaits_cost) = (open.has_parts || is_habit, false);
        doubt
    }

    fn end_unit(&self, state: &mut State) -> i32 {
        let Some(open) = state.open.take() else { return 0 };
        let cost = open.tally.cost().or(self.habits.is_exported.then_some(Points::ZERO));
        let is_priced_by_heading = state.subtotal.is_some() && state.in_section == Sum::default();
        for sum in [&mut state.in_section, &mut state.in_force, &mut state.in_all] {
            sum.points = sum.points + cost.unwrap_or_default();
            sum.is_partial |= cost.is_none();
        }
        let is_itemised =
            open.may_be_itemised && open.itemised.map(|(_, sum)| sum) == open.tally.own();
        doubt_if(cost.is_none() && self.habits.is_priced && !is_priced_by_heading, MISSING_COST)
            - doubt_if(is_itemised, 7)
    }

    fn end_section(&self, state: &mut State) -> i32 {
        let doubt = self.end_unit(state);
        let sum = std::mem::take(&mut state.in_section);
        state.section_has_units = false;
        doubt + state.subtotal.take().map_or(0, |stated| sum.against(stated, WRONG_SUBTOTAL))
    }
}

/// Whether the line is set out as belonging to `head`.
fn is_under(line: &Line<'_>, head: &Line<'_>) -> bool {
    let (own, above) = (line.plain.look, head.plain.look);
    own.indent > above.indent
        || own.indent == above.indent && above.bold && !own.bold && !head.slot_leads
}

fn section(slot: &Category) -> Section {
    match slot {
        Category::Troops => Section::Troops,
        _ if words::is_transport_slot(slot) => Section::Transports,
        _ if slots::is_slotless(slot) => Section::Slotless,
        _ => Section::Other,
    }
}
