//! The files that BattleScribe and New Recruit save.
//!
//! XML and JSON hold the same tree. Its layout changed between versions, so each value is looked
//! for wherever any version keeps it.

mod json;
mod xml;

use army::{Points, SpecialRule};
use itertools::Itertools;
pub(crate) use json::read as read_json;
pub(crate) use xml::read as read_xml;

use crate::{
    Problem, Rejected,
    limits::{self, MAX_DEPTH, MAX_DETACHMENTS, MAX_ENTRIES},
    listing::{Group, Kind, Listing, RawProfile, Selection, is_allied},
    spelling,
};

/// An element of the tree, in either syntax.
trait Node: Copy {
    fn attribute(self, name: &str) -> Option<String>;

    /// Its own text.
    fn text(self) -> Option<String>;

    /// The text of the child element `name`.
    fn child_text(self, name: &str) -> Option<String>;

    /// The members of its list `name`, which may be absent.
    fn list(self, name: &str) -> Vec<Self>;

    fn line(self) -> Option<usize>;

    /// The first of these attributes that it has, on one line, or else nothing.
    fn word(self, names: &[&str]) -> String {
        let text = names.iter().find_map(|name| self.attribute(name)).unwrap_or_default();
        spelling::tidy(&text).replace(" ,", ",")
    }

    fn flag(self, name: &str) -> bool {
        self.word(&[name]).eq_ignore_ascii_case("true")
    }

    fn visible(self, list: &str) -> impl Iterator<Item = Self> {
        self.list(list).into_iter().filter(|member| !member.flag("hidden"))
    }
}

fn data_file() -> Rejected {
    Rejected::because(
        "This is a catalogue or game system file, which holds the rules for building lists. \
         Use a list that was saved from it (.rosz or .ros).",
    )
}

fn read<N: Node>(roster: N) -> Result<Listing, Rejected> {
    let mut reader = Reader::default();
    reader.forces(roster, roster, false, 0)?;
    let mut listing = reader.listing;
    if let Some(first) = listing.groups.first_mut() {
        first.rules.extend(roster.visible("rules").map(|rule| rule.word(&["name"])));
    }
    let stated = |attribute, list| points(roster, attribute, list).ok().flatten();
    Ok(Listing {
        name: roster.word(&["name"]),
        game_id: roster.word(&["gameSystemId"]),
        game_name: roster.word(&["gameSystemName"]),
        has_later_costs: roster
            .list("costs")
            .iter()
            .any(|cost| matches!(cost.word(&["name"]).as_str(), "PL" | "CP")),
        total: stated("points", "costs"),
        limit: stated("pointsLimit", "costLimits"),
        ..listing
    })
}

#[derive(Default)]
struct Reader {
    listing: Listing,
    entries: usize,
}

impl Reader {
    fn admit(&mut self, entries: usize, depth: usize) -> Result<(), Rejected> {
        self.entries += entries;
        if depth > MAX_DEPTH {
            return Err(limits::too_deep());
        }
        limits::at_most(MAX_ENTRIES, "entries", self.entries)
    }

    fn forces<N: Node>(
        &mut self,
        roster: N,
        parent: N,
        allied: bool,
        depth: usize,
    ) -> Result<(), Rejected> {
        for force in [parent.list("forces"), parent.list("catalogueLinks")].concat() {
            self.admit(1, depth)?;
            limits::at_most(MAX_DETACHMENTS, "detachments", self.listing.groups.len() + 1)?;
            let allied = allied || is_allied(&force.word(&["forceTypeName", "name"]));
            let mut selections = Vec::new();
            for (selection, slot) in top_selections(roster, force) {
                let selection = self.selection(selection, depth + 1)?;
                selections.push(Selection { slot: slot.unwrap_or(selection.slot), ..selection });
            }
            self.listing.groups.push(Group {
                custom_name: force.word(&["customName"]),
                faction: force.word(&["catalogueName"]),
                allied,
                rules: force.visible("rules").map(|rule| rule.word(&["name"])).collect(),
                selections,
                ..Group::default()
            });
            self.forces(roster, force, allied, depth + 1)?;
        }
        Ok(())
    }

    fn selection<N: Node>(&mut self, node: N, depth: usize) -> Result<Selection, Rejected> {
        let profiles: Vec<_> = node.visible("profiles").map(profile).collect();
        let rules: Vec<_> = node.visible("rules").map(rule).collect();
        self.admit(1 + profiles.len() + rules.len(), depth)?;
        limits::check_profiles(profiles.len())?;

        let name = Some(node.word(&["name"]))
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| "Unnamed".to_owned());
        let mut doubt = |what: String| {
            self.listing.warnings.push(Problem::at(node.line(), format!("{name}: {what}.")));
        };
        let cost =
            points(node, "points", "costs").map(Option::unwrap_or_default).map_err(&mut doubt).ok();
        let number = number(node).map_err(doubt).unwrap_or(1);
        let notes = ["customNotes", "customDescription"]
            .into_iter()
            .find_map(|name| node.child_text(name).or_else(|| node.attribute(name)));
        let (slots, keywords): (Vec<_>, Vec<_>) =
            node.list("categories").into_iter().partition(|category| category.flag("primary"));
        let children =
            node.list("selections").into_iter().map(|child| self.selection(child, depth + 1));
        Ok(Selection {
            name,
            custom_name: node.word(&["customName"]),
            notes: notes.unwrap_or_default().trim().to_owned(),
            number,
            kind: match node.word(&["type"]).to_lowercase().as_str() {
                "unit" => Kind::Unit,
                "model" => Kind::Model,
                _ => Kind::Upgrade,
            },
            cost,
            slot: slots.first().map(|slot| slot.word(&["name"])).unwrap_or_default(),
            keywords: keywords.iter().map(|keyword| keyword.word(&["name"])).collect(),
            profiles,
            rules,
            children: children.collect::<Result<_, _>>()?,
            ..Selection::default()
        })
    }
}

/// A force's selections, each with its slot if that is not written on the selection itself.
fn top_selections<N: Node>(roster: N, force: N) -> Vec<(N, Option<String>)> {
    let categories = force.list("categories");
    let name = |category: &N| category.word(&["name"]);
    let own = force.list("selections").into_iter().map(|selection| (selection, None));
    let filed = categories.iter().flat_map(|category| {
        category.list("selections").into_iter().map(move |it| (it, Some(name(category))))
    });
    let slot_of = |selection: N| {
        let id = selection.attribute("categoryId");
        categories.iter().find(|category| category.attribute("categoryId") == id).map(name)
    };
    let is_linked = |it: &N| it.attribute("catalogueLinkId") == force.attribute("id");
    let linked =
        roster.list("selections").into_iter().filter(is_linked).map(|it| (it, slot_of(it)));
    own.chain(filed).chain(linked).collect()
}

/// The points in `attribute`, or else among the costs in `list`. Other kinds of cost are ignored.
fn points<N: Node>(node: N, attribute: &str, list: &str) -> Result<Option<Points>, String> {
    let is_points = |cost: &N| {
        matches!(
            spelling::key(&cost.word(&["name"])).as_str(),
            "pts" | "pt" | "points" | "point" | "puntos" | "ptos" | "punkte"
        )
    };
    // A cost that is listed with no value is unknown, and not free.
    let listed = || {
        Some(node.list(list).into_iter().find(is_points)?.attribute("value").unwrap_or_default())
    };
    let parse = |text: String| match text.trim().parse::<f64>() {
        Ok(number) if number.is_finite() => Points::try_from(number),
        _ => Err(format!("its cost, \"{text}\", is not a number")),
    };
    node.attribute(attribute).or_else(listed).map(parse).transpose()
}

fn number<N: Node>(node: N) -> Result<u16, String> {
    let Some(text) = node.attribute("number") else { return Ok(1) };
    text.trim()
        .trim_end_matches(".0")
        .parse()
        .map_err(|_| format!("its number, \"{text}\", could not be read and was taken as 1"))
}

fn profile<N: Node>(node: N) -> RawProfile {
    let column = |column: N| {
        let value = column.attribute("value").or_else(|| column.text()).unwrap_or_default();
        RawProfile::column(&column.word(&["name"]), &value)
    };
    RawProfile {
        name: node.word(&["name"]),
        kind: node.word(&["typeName", "profileTypeName", "type"]),
        columns: node.list("characteristics").into_iter().map(column).collect(),
    }
}

fn rule<N: Node>(node: N) -> SpecialRule {
    let text = node.child_text("description").unwrap_or_default();
    SpecialRule { name: node.word(&["name"]), text: spelling::tidy_lines(&text).join("\n") }
}
