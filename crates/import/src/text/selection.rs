//! Makes an entry into a tree of selections, and tells its models from its gear.

use army::{Change, Guess};

use super::{
    details::Detail,
    entries::{Entry, Read},
    label,
    readings::Role,
    size::{self, Size},
    words,
};
use crate::{
    Rejected,
    limits::{self, MAX_DEPTH},
    listing::{Kind, RawProfile, Selection, is_group, resemblance},
    slots, spelling,
};

pub(super) const TRANSPORT_SLOT: &str = "Dedicated Transport";

/// A line or an item on one, with those beneath it.
#[derive(Clone, Default)]
struct Node {
    selection: Selection,
    count: Option<u16>,
    /// How many more there are of the same, as in "3x Warden Squad (10)".
    copies: usize,
    indent: usize,
    is_line: bool,
    is_transport: bool,
    follows_plus: bool,
    beneath: Vec<Node>,
}

impl Read<'_> {
    /// One of the entry's choices, without its lines, and with only the guesses about its size.
    pub(super) fn selection(&self, entry: &Entry) -> Result<Selection, Rejected> {
        // The nodes that a later line may still go beneath, outermost first.
        let mut path = vec![self.node(entry.head())];
        for place in entry.places.clone().skip(1) {
            let line = &self.lines[place];
            let (indent, role) = (line.plain.look.indent, self.readings[place].role);
            if !matches!(role, Role::Part { .. } | Role::Transport { .. } | Role::Detail) {
                continue;
            }
            let is_transport = matches!(role, Role::Transport { .. });
            let goes_beneath = |node: &Node| match role {
                Role::Detail => node.indent < indent || node.indent == indent && node.is_transport,
                _ => node.indent < indent && !(is_transport && node.is_transport),
            };
            while path.len() > 1 && !path.last().is_some_and(goes_beneath) {
                close(&mut path);
            }
            let last = path.len() - 1;
            match &line.detail {
                Some(Detail::Rules(rules)) => path[last].selection.rules.extend_from_slice(rules),
                Some(Detail::Profile(it)) => path[last].selection.profiles.push(it.clone()),
                Some(Detail::Label) => {}
                None if path.len() > MAX_DEPTH => return Err(limits::too_deep()),
                None => path.push(self.node(place)),
            }
            limits::check_profiles(path[last].selection.profiles.len())?;
        }
        while path.len() > 1 {
            close(&mut path);
        }
        let mut selection = path.remove(0).into_unit(self.is_exported);
        hand_down_profiles(&mut selection);
        // The entry's cost has its transports' in it.
        let of_transports = selection.total().unwrap_or_default();
        let cost = entry.cost_of_each().map(|cost| cost - of_transports);
        Ok(Selection { cost, slot: entry.slot.key().to_owned(), ..selection })
    }

    fn node(&self, place: usize) -> Node {
        let (line, reading) = (&self.lines[place], self.readings[place]);
        let named = |name: &str, count, is_transport| Node {
            selection: Selection::free(name, 0, Kind::Upgrade),
            count,
            is_transport,
            ..Node::default()
        };
        let has_passengers = line.traits.is_many || reading.price.count > Some(2);
        let is_kept = |name| words::chat_words(name) < 2 || self.is_exported;
        let items = line.phrase.items.iter().filter(|item| is_kept(&item.name));
        let mut beneath: Vec<_> = items
            .map(|it| Node {
                follows_plus: it.follows_plus,
                ..named(&it.name, it.count, it.is_transport && has_passengers)
            })
            .collect();
        let is_transport = matches!(reading.role, Role::Transport { .. });
        let mut node = named(&line.phrase.name, reading.price.count, is_transport);
        // "Transport: Mule, Searchlight" is a Mule with a searchlight.
        if is_transport && slots::named(&line.phrase.name).is_some() && !beneath.is_empty() {
            node.selection.name = beneath.remove(0).selection.name;
        }
        if is_transport {
            node.selection.cost = reading.price.cost.or(node.selection.cost);
        }
        let copies = usize::from(reading.price.choices.saturating_sub(1));
        Node { copies, indent: line.plain.look.indent, is_line: true, beneath, ..node }
    }
}

/// Moves the innermost node beneath its parent.
fn close(path: &mut Vec<Node>) {
    if let (Some(node), Some(parent)) = (path.pop(), path.last_mut()) {
        parent.beneath.push(node);
    }
}

impl Node {
    fn name(&self) -> &str {
        &self.selection.name
    }

    fn into_unit(mut self, is_exported: bool) -> Selection {
        // Army Builder puts a squad's leader beneath its troopers.
        let is_leader = |node: &mut Node| node.is_line && words::is_leader(node.name());
        let troopers = self.beneath.iter_mut().filter(|node| node.count > Some(1));
        let leaders: Vec<_> =
            troopers.flat_map(|node| node.beneath.extract_if(.., is_leader)).collect();
        self.beneath.extend(leaders);
        let is_platoon =
            words::mentions(self.name(), words::PLATOON) && !words::is_squad(self.name());
        let is_unit = |node: &Node| {
            node.is_line
                && !node.is_transport
                && words::is_squad(node.name())
                && (is_platoon || resemblance(node.name(), self.name()) == 0)
        };
        let are_units: Vec<_> = self.beneath.iter().map(is_unit).collect();
        let are_models = self.models(&are_units, is_exported);
        let number = match (is_exported, are_models.contains(&true)) {
            (false, false) => self.settle_size(),
            (false, true) => {
                self.count_leader_among_troopers(&are_models);
                1
            }
            (true, _) => self.count.unwrap_or(1),
        };
        let has_company =
            are_units.contains(&true) || self.beneath.iter().any(|node| node.is_transport);
        let mut children = Vec::new();
        if !are_models.contains(&true)
            && (has_company || self.count.is_some())
            && !(is_platoon && are_units.contains(&true))
        {
            children.push(Selection::free(self.name(), number, Kind::Model));
        }
        for (index, node) in std::mem::take(&mut self.beneath).into_iter().enumerate() {
            match () {
                () if are_units[index] => {
                    let all = node.copies + 1;
                    let mut unit = node.into_unit(is_exported);
                    self.selection.guesses.append(&mut unit.guesses);
                    children.extend(std::iter::repeat_n(unit, all));
                }
                () if are_models[index] => children.extend(node.into_parts(Kind::Model)),
                () => children.extend(node.into_parts(Kind::Upgrade)),
            }
        }
        let number =
            if children.iter().any(|child| child.kind == Kind::Model) { 1 } else { number };
        Selection { kind: Kind::Unit, number, children, ..self.selection }
    }

    /// Its count, with any leader or extra models that are on top of that.
    fn settle_size(&mut self) -> u16 {
        let Some(count) = self.count.filter(|count| *count > 2) else {
            return self.count.unwrap_or(1);
        };
        let is_more = |node: &&Node| {
            words::mentions(node.name(), words::MORE)
                && !words::is_gear(node.name())
                && (resemblance(node.name(), self.name()) > 0 || words::is_many(node.name()))
        };
        let more = self.beneath.iter().filter(is_more).find_map(|node| node.count);
        let leader = self.beneath.iter().find(|node| words::is_leader(node.name()));
        let size = match (more, leader) {
            (Some(more), _) => Size::with_more(count, more),
            // The size that follows "Warden Squad" is that of the whole squad.
            (None, Some(leader)) if !words::is_squad(self.name()) => {
                Size::with_leader(count, leader.follows_plus)
            }
            _ => Size::of(count),
        };
        if let Some(other) = size.other {
            self.doubt_size(size.taken, other, self.name().to_owned(), other);
        }
        size.taken
    }

    /// A leader without a count, beneath ten troopers, is more likely one of them than an eleventh.
    fn count_leader_among_troopers(&mut self, are_models: &[bool]) {
        let models = self.beneath.iter_mut().zip(are_models).filter(|(_, is_model)| **is_model);
        let mut models: Vec<_> = models.map(|(node, _)| node).collect();
        if let [troopers, leader] = &mut models[..]
            && let Some(count) = troopers.count.filter(|count| *count > 0 && size::is_round(*count))
            && words::is_leader(leader.name())
            && leader.count.or(self.count).is_none()
        {
            troopers.count = Some(count - 1);
            let model = troopers.name().to_owned();
            self.doubt_size(count, count.saturating_add(1), model, count);
        }
    }

    /// Asks whether it has `other` models in all, of which `count` would be called `model`.
    fn doubt_size(&mut self, taken: u16, other: u16, model: String, count: u16) {
        let unit = self.name().to_owned();
        let guess = Guess::new(format!("How many models are in {unit}?"), taken.to_string());
        let change = Change::Models { unit, model, count };
        self.selection.guesses.push(guess.or(other.to_string(), [change]));
    }

    /// Which of the nodes beneath it are its models. If it has a count, they must come to that.
    fn models(&self, are_units: &[bool], is_exported: bool) -> Vec<bool> {
        let is_candidate = |(index, node): &(usize, &Node)| {
            let is_extra = words::mentions(node.name(), words::MORE)
                || words::mentions(node.name(), "upgrade");
            !(are_units[*index] || node.is_transport || is_extra || is_group(node.name()))
        };
        let candidates = || self.beneath.iter().enumerate().filter(is_candidate);
        let is_namesake = |node: &Node| {
            resemblance(node.name(), self.name()) > 0
                && (!words::is_gear(node.name())
                    || node.count.is_some() && words::is_gear(self.name()))
        };
        let has_namesakes = candidates().any(|(_, node)| is_namesake(node) && node.count.is_some());
        let is_body = is_exported || words::is_many(self.name()) || self.count > Some(1);
        let largest = candidates().filter(|(_, node)| {
            (is_body || node.is_line && node.indent == self.indent)
                && !words::is_gear(node.name())
                && node.count > Some(2)
                && (node.is_line || !is_exported)
        });
        let largest = largest
            .min_by_key(|(_, node)| std::cmp::Reverse(node.count))
            .filter(|_| !has_namesakes);
        let has_troops = has_namesakes || largest.is_some();

        let is_squadron = words::mentions(self.name(), "squadron");
        let mut are_models = vec![false; self.beneath.len()];
        for (index, node) in candidates() {
            let is_equipped =
                node.is_line && !node.beneath.is_empty() && !words::is_gear(node.name());
            are_models[index] = is_namesake(node)
                && (node.count.is_some()
                    || node.is_line && (has_troops || is_exported || is_squadron))
                || largest.is_some_and(|(largest, _)| largest == index)
                || has_troops && words::is_leader(node.name())
                || is_equipped
                    && (has_troops || words::is_many(self.name()))
                    && (is_exported || has_troops && node.count.is_some());
        }
        let models = self.beneath.iter().zip(&are_models).filter(|(_, is_model)| **is_model);
        let counted: u32 = models.map(|(node, _)| u32::from(node.count.unwrap_or(1))).sum();
        let is_carried =
            |node: &Node| node.is_transport || node.beneath.iter().any(|it| it.is_transport);
        let with_transport = counted + u32::from(self.beneath.iter().any(is_carried));
        if self.count.is_some_and(|count| ![counted, with_transport].contains(&count.into())) {
            are_models.fill(false);
        }
        are_models
    }

    /// A model or an upgrade, or several upgrades if a builder listed them on one line.
    fn into_parts(self, kind: Kind) -> Vec<Selection> {
        let (kind, slot) =
            if self.is_transport { (Kind::Model, TRANSPORT_SLOT) } else { (kind, "") };
        let is_heading = is_group(self.name());
        let listed = label::items(self.name());
        let mut children: Vec<_> =
            self.beneath.into_iter().flat_map(|node| node.into_parts(Kind::Upgrade)).collect();
        let number = self.count.unwrap_or(1);
        let own = Selection { number, kind, slot: slot.to_owned(), ..self.selection };
        match kind {
            Kind::Upgrade
                if listed.len() > 1 && own.rules.is_empty() && own.profiles.is_empty() =>
            {
                [listed, children].concat()
            }
            Kind::Upgrade if !is_heading => {
                children.insert(0, own);
                children
            }
            _ => vec![Selection { children, ..own }],
        }
    }
}

/// Gives each profile to the selections beneath that have its name, if there are any.
fn hand_down_profiles(selection: &mut Selection) {
    fn offer(selection: &mut Selection, profile: &RawProfile, key: &str) -> bool {
        let is_its = spelling::key(&selection.name).trim_end_matches('s') == key;
        if is_its && !selection.profiles.contains(profile) {
            selection.profiles.push(profile.clone());
        }
        offer_beneath(selection, profile, key) | is_its
    }
    fn offer_beneath(parent: &mut Selection, profile: &RawProfile, key: &str) -> bool {
        parent.children.iter_mut().fold(false, |taken, child| offer(child, profile, key) | taken)
    }
    selection.children.iter_mut().for_each(hand_down_profiles);
    for mut profile in std::mem::take(&mut selection.profiles) {
        if profile.name.is_empty() {
            profile.name.clone_from(&selection.name);
        }
        let key = spelling::key(&profile.name);
        if !offer_beneath(selection, &profile, key.trim_end_matches('s')) {
            selection.profiles.push(profile);
        }
    }
}
