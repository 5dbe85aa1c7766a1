//! A rule as its form has it: from a definition to the fields, and from the fields to a definition.

use effects::{Aim, Circumstance, Cost, DrillTest, Need, Occasion, RuleId, Trial, Word};
use rules::house::Sort;
use rules::{Edition, HouseRules};
use serde_json::{Value, json};

use super::effects::{Menu, Row};
use crate::Fault;
use crate::guard::Posted;

pub(super) const MOST_OBJECTIVES: usize = 6;
/// The keys of a limit on armies that take a number, with their labels.
pub(super) const LIMITS: [(&str, &str); 6] = [
    ("points", "Points, at most"),
    ("most_wounds", "A model's Wounds, at most"),
    ("most_models", "Models in a unit, at most"),
    ("most_armour", "Front, side and rear armour, at most"),
    ("best_save", "Best armour save"),
    ("best_invulnerable", "Best invulnerable save"),
];
pub(super) const SLOTS: [&str; 5] = ["hq", "troops", "elites", "fast_attack", "heavy_support"];

/// What an author has chosen so far, within some rules.
pub(super) struct Draft<'a> {
    pub(super) posted: &'a Posted,
    pub(super) base: &'a HouseRules,
    pub(super) sort: Sort,
}

/// A draft that the rules take.
pub(super) struct Taken {
    pub(super) id: RuleId,
    pub(super) definition: Value,
    /// The rules with it in them.
    pub(super) rules: HouseRules,
}

impl<'a> Draft<'a> {
    pub(super) fn new(posted: &'a Posted, base: &'a HouseRules) -> Self {
        let sort = Sort::ALL.into_iter().find(|it| it.key() == posted.text("sort"));
        Self { posted, base, sort: sort.unwrap_or(Sort::Order) }
    }

    /// The definition that it changes, and not one that it only began as a copy of.
    pub(super) fn changed(&self) -> Option<RuleId> {
        self.posted.parsed("id").filter(|id| self.base.defines(self.sort, *id))
    }

    /// A special rule's or a limit's. With none, it is for every edition.
    pub(super) fn edition(&self) -> Option<Edition> {
        self.posted.parsed("edition")
    }

    pub(super) fn occasions(&self) -> impl Iterator<Item = Occasion> + use<> {
        let is_reaction = self.sort == Sort::Reaction;
        Occasion::ALL.into_iter().filter(move |it| it.is_reaction() == is_reaction)
    }

    pub(super) fn when(&self) -> Occasion {
        let usual = if self.sort == Sort::Reaction {
            Occasion::EnemyShoots
        } else {
            Occasion::BeforeFiring
        };
        self.occasions().find(|it| it.key() == self.posted.text("when")).unwrap_or(usual)
    }

    /// What its `needs` and its `test` can be.
    pub(super) fn gates(&self) -> (Vec<Word>, &'static [Word]) {
        match self.sort {
            Sort::Order | Sort::Reaction => {
                let needs =
                    Need::ALL.into_iter().filter(|it| it.occasions().contains(&self.when()));
                (needs.map(|it| Need::WORDS[it as usize]).collect(), DrillTest::WORDS)
            }
            Sort::SpecialRule => (Circumstance::WORDS.into(), Trial::WORDS),
            _ => (Vec::new(), &[]),
        }
    }

    pub(super) fn menu(&self) -> Menu {
        match self.sort {
            Sort::Order | Sort::Reaction => Menu::of_drills(self.when()),
            Sort::SpecialRule => Menu::of_special_rules(self.base, self.edition()),
            Sort::Power | Sort::Mission | Sort::Limit => Menu::of_powers(),
        }
    }

    /// The keys of those of some words that a field has.
    pub(super) fn picked(&self, field: &str, words: &[Word]) -> Vec<&'static str> {
        words
            .iter()
            .map(|word| word.key)
            .filter(|key| self.posted.all(field).any(|it| it == *key))
            .collect()
    }

    /// A mission's aims, each with the VP that were typed for it.
    pub(super) fn objectives(&self) -> Vec<(Aim, &str)> {
        let objective = |nth| {
            let aim = Aim::all().find(|it| it.name() == self.posted.text(&format!("aim-{nth}")))?;
            Some((aim, self.posted.text(&format!("vp-{nth}"))))
        };
        (1..=MOST_OBJECTIVES).filter_map(objective).collect()
    }

    /// Whether nothing has been chosen yet for it to do.
    pub(super) fn is_blank(&self) -> bool {
        match self.sort {
            Sort::Mission => self.objectives().is_empty(),
            Sort::Limit => false,
            _ => self.menu().rows(self.posted).is_empty() && self.changed().is_none(),
        }
    }

    /// Until it has a name, it goes by a stand-in.
    pub(super) fn taken(&self) -> Result<Taken, Fault> {
        let name =
            Some(self.posted.text("name")).filter(|it| !it.is_empty()).unwrap_or("This rule");
        let id = self.changed().or_else(|| RuleId::from_name(name));
        let id = id.ok_or_else(|| {
            Fault::refused(["Its name needs a letter from a to z, by which files can know it."])
        })?;
        // What the form has no control for is kept as it was.
        let source = self
            .changed()
            .or(self.posted.parsed("source"))
            .and_then(|it| self.base.definition(self.sort, it));
        let mut definition = source.unwrap_or_else(|| json!({}));
        if let Some(copy) = definition.as_object_mut().filter(|_| self.changed().is_none()) {
            copy.retain(|key, _| !["rule", "also"].contains(&key.as_str()));
        }
        definition["name"] = json!(name);
        self.write(&mut definition);
        let mut rules = self.base.with_definition(self.sort, id, Some(definition.clone()))?;
        let place = self.posted.text("place");
        if self.sort == Sort::Mission && place != "none" && !rules.rolled_missions().contains(&id) {
            let instead_of = place.parse().ok().filter(|it| rules.rolled_missions().contains(it));
            if instead_of.is_some() || rules.wider_mission_dice().is_some() {
                rules = rules.rolling(id, instead_of)?;
            }
        }
        Ok(Taken { id, definition, rules })
    }

    fn write(&self, definition: &mut Value) {
        let posted = self.posted;
        let number = |text: &str| {
            text.trim_end_matches(['+', '"']).parse::<i64>().map_or(json!(text), Value::from)
        };
        let (needs, tests) = self.gates();
        let workings = json!({
            "needs": self.picked("needs", &needs),
            "test": self.picked("test", tests).pop(),
            "effects": Value::from_iter(self.menu().rows(posted).iter().map(Row::written)),
        });
        let mut fields = match self.sort {
            Sort::Order | Sort::Reaction => {
                let costs = Cost::ALL
                    .map(Cost::term)
                    .into_iter()
                    .filter(|it| posted.all("next-turn").any(|key| key == it.key()));
                definition["when"] = json!(self.when());
                definition["next_turn"] = costs.map(|term| term.written(Value::Null)).collect();
                workings
            }
            Sort::SpecialRule => {
                match self.edition().filter(|_| definition.get("effects").is_some()) {
                    Some(edition) if definition["editions"] != json!([edition]) => {
                        json!({ edition.key(): workings })
                    }
                    _ => {
                        definition["editions"] = json!(Vec::from_iter(self.edition()));
                        definition["remind"] = json!([]);
                        Edition::ALL.iter().for_each(|it| definition[it.key()] = Value::Null);
                        workings
                    }
                }
            }
            Sort::Power => json!({
                "level": posted.parsed::<u8>("level").unwrap_or(1),
                "range": number(Some(posted.text("range")).filter(|it| !it.is_empty()).unwrap_or("0")),
                "effects": workings["effects"],
            }),
            Sort::Mission => {
                let objective = |(aim, vp): (Aim, &str)| {
                    let mut written = aim.written();
                    (!vp.is_empty()).then(|| written["vp"] = number(vp));
                    written
                };
                json!({ "objectives": Value::from_iter(self.objectives().into_iter().map(objective)), "barrage": posted.has("barrage") })
            }
            Sort::Limit => {
                let typed =
                    |field: &str| Some(posted.text(field)).filter(|it| !it.is_empty()).map(number);
                LIMITS.iter().for_each(|(key, _)| definition[key] = json!(typed(key)));
                let mut slots = definition["slots"].as_object().cloned().unwrap_or_default();
                for slot in SLOTS {
                    let [least, most] =
                        ["least", "most"].map(|end| typed(&format!("{slot}-{end}")));
                    slots.remove(slot);
                    if least.is_some() || most.is_some() {
                        slots.insert(
                            slot.into(),
                            json!([least.unwrap_or(json!(0)), most.unwrap_or(json!(20))]),
                        );
                    }
                }
                let ban: Vec<_> = posted
                    .text("ban")
                    .split(',')
                    .map(str::trim)
                    .filter(|it| !it.is_empty())
                    .collect();
                json!({ "editions": Vec::from_iter(self.edition()), "slots": slots, "ban": ban })
            }
        };
        if !matches!(self.sort, Sort::Mission | Sort::Limit) {
            fields["text"] = json!(posted.text("text"));
        }
        fields
            .as_object()
            .into_iter()
            .flatten()
            .for_each(|(key, value)| definition[key] = value.clone());
        definition
            .as_object_mut()
            .into_iter()
            .for_each(|all| all.retain(|_, value| !value.is_null()));
    }
}

/// Fills in a form from the definition that it is asked to `change` or to `copy`, if it is.
pub(super) fn fill(posted: &mut Posted, base: &HouseRules) {
    let sort = Draft::new(posted, base).sort;
    let (changed, copied) = (posted.parsed::<RuleId>("change"), posted.parsed::<RuleId>("copy"));
    let Some((id, mut it)) =
        changed.or(copied).and_then(|id| Some((id, base.definition(sort, id)?)))
    else {
        return;
    };
    let text = |value: &Value| {
        value.as_str().map_or_else(
            || value.as_i64().map(|it| it.to_string()).unwrap_or_default(),
            str::to_owned,
        )
    };
    let each = |value: &Value| value.as_array().cloned().unwrap_or_default();
    posted.set(if changed.is_some() { "id" } else { "source" }, id);
    posted.set(
        "name",
        if changed.is_some() { text(&it["name"]) } else { format!("My {}", text(&it["name"])) },
    );
    // The words of a built-in rule would soon be out of date.
    posted.set(
        "text",
        if HouseRules::default().definition(sort, id).is_some_and(|old| old["text"] == it["text"]) {
            String::new()
        } else {
            text(&it["text"])
        },
    );

    let is_for = |edition: &Edition| {
        each(&it["editions"]).is_empty() || each(&it["editions"]).contains(&json!(edition))
    };
    let differs = !each(&it["editions"]).is_empty()
        || Edition::ALL.iter().any(|edition| it.get(edition.key()).is_some());
    let editions =
        posted.parsed("edition").into_iter().chain([Edition::Sixth, Edition::Fourth, Edition::Kr]);
    let edition = editions.filter(|_| differs).find(is_for);
    posted.set_optional("edition", edition.map(Edition::key));
    if let Some(own) = edition.and_then(|edition| it.get(edition.key()).cloned()) {
        ["needs", "test", "effects"].into_iter().for_each(|key| it[key] = own[key].clone());
    }
    for key in ["when", "test", "level", "range"].into_iter().chain(LIMITS.map(|(key, _)| key)) {
        posted.set(key, text(&it[key]));
    }
    each(&it["needs"]).iter().for_each(|need| posted.add("needs".into(), text(need)));
    for term in Cost::ALL.map(Cost::term) {
        let is_it = |cost: &Value| {
            cost[term.verb] == term.written(Value::Null)[term.verb]
                && !each(&cost["if"]).contains(&json!(false))
        };
        each(&it["next_turn"])
            .iter()
            .filter(|cost| is_it(cost))
            .for_each(|_| posted.add("next-turn".into(), term.key()));
    }
    for (nth, objective) in (1..).zip(
        base.missions
            .get(id)
            .filter(|_| sort == Sort::Mission)
            .iter()
            .flat_map(|it| &it.objectives),
    ) {
        posted.set(format!("aim-{nth}"), objective.aim.name());
        posted.set(format!("vp-{nth}"), text(&it["objectives"][nth - 1]["vp"]));
    }
    (it["barrage"] == true).then(|| posted.set("barrage", "on"));
    posted.set("ban", Vec::from_iter(each(&it["ban"]).iter().map(text)).join(", "));
    for (slot, (end, nth)) in
        SLOTS.into_iter().flat_map(|slot| [(slot, ("least", 0)), (slot, ("most", 1))])
    {
        posted.set(format!("{slot}-{end}"), text(&it["slots"][slot][nth]));
    }
    Draft::new(posted, base).menu().fill(posted, &it["effects"]);
}
