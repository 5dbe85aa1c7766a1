//! Legal armies of every kind, made from a seed, for measuring bots on armies that nobody has tuned.
//!
//! Costs come from a rough formula, so two such armies are about even, and no more than that.

use army::Roster;
use dice::Seeded;
use rules::Edition;
use serde_json::{Value, json};

effects::choices! {
    /// How an army fights.
    pub enum Kind {
        GunLine = "gun-line", "Gun line";
        Horde = "horde", "Assault horde";
        Elite = "elite", "Elite";
        Mechanised = "mechanised", "Mechanised";
        Psykers = "psykers", "Psykers";
    }
}

/// The army that a name such as `horde:7` stands for.
pub fn named(name: &str, edition: Edition) -> Option<Roster> {
    let (kind, seed) = name.split_once(':')?;
    generate(Kind::ALL.into_iter().find(|it| it.key() == kind)?, seed.parse().ok()?, edition)
}

/// It costs up to 600 points in 41kR, and up to 1,500 in the later editions.
pub fn generate(kind: Kind, seed: u64, edition: Edition) -> Option<Roster> {
    let is_kr = edition == Edition::Kr;
    let mut smith =
        Smith { kind, is_kr, random: Seeded::new(dice::mix(seed, kind as u64)), made: 0 };
    let troop = smith.troop();
    let mut cards = vec![smith.leader(troop, true)];
    cards.extend((kind == Kind::Psykers).then(|| smith.leader(troop, false)));
    let mut left = if is_kr { 600 } else { 1500 } - cards.iter().map(|it| it.1).sum::<u32>();
    let vehicles = match (kind, is_kr) {
        (Kind::Mechanised, true) => 0,
        (Kind::Mechanised, false) => 2,
        (Kind::GunLine, _) => 1,
        _ => 0,
    };
    // Six Troops, and then the other slots in turn.
    let slots = ["troops", "troops"].into_iter().chain(
        ["troops", "heavy_support", "elites", "troops", "fast_attack"].into_iter().cycle().take(10),
    );
    for (nth, slot) in slots.enumerate() {
        let rides = kind == Kind::Mechanised && slot == "troops" && (nth == 0 || !is_kr);
        let card = match (slot, if is_kr { nth == 3 && vehicles > 0 } else { nth / 5 < vehicles }) {
            ("heavy_support", true) => smith.tank(),
            _ => smith.squad(troop, slot, rides),
        };
        if card.1 <= left {
            left -= card.1;
            cards.push(card);
        }
    }
    let cards = Value::from_iter(cards.into_iter().map(|it| it.0));
    let mut roster =
        json!({ "name": format!("{} {seed}", kind.name()), "strategy_rating": 3, "cards": cards });
    if is_kr {
        roster["edition"] = json!("2nd");
    }
    Some(import::read(roster.to_string().as_bytes(), Some("army.json")).ok()?.roster)
}

/// A model, in any edition's terms.
#[derive(Clone, Copy)]
struct Troop {
    /// WS, BS, S, T, W, I, A and Ld.
    stats: [u32; 8],
    save: u32,
    moves: u32,
}

impl Troop {
    fn cost(self) -> u32 {
        let [ws, bs, s, t, w, i, a, ld] = self.stats;
        let body = (t * t * (9 - self.save)) * w / 12;
        body + (ws + bs + s + i + ld).saturating_sub(17) / 2 + a
    }
}

/// A gun's range, Strength, AP and shots.
#[derive(Clone, Copy)]
struct Gun([u32; 4]);

impl Gun {
    fn cost(self) -> u32 {
        let Self([range, strength, ap, shots]) = self;
        (range + 24) * strength * (8 - ap) * (shots + 1) / 500
    }
}

struct Smith {
    kind: Kind,
    is_kr: bool,
    random: Seeded,
    made: u32,
}

/// A card, and what it costs.
type Card = (Value, u32);

impl Smith {
    fn between(&mut self, least: u32, most: u32) -> u32 {
        least + self.random.below(most - least + 1)
    }

    fn troop(&mut self) -> Troop {
        let (ranges, saves) = match self.kind {
            Kind::GunLine => {
                ([(2, 3), (3, 4), (3, 3), (3, 4), (1, 1), (2, 3), (1, 1), (7, 8)], (4, 5))
            }
            Kind::Horde => {
                ([(3, 4), (2, 2), (3, 4), (3, 4), (1, 1), (2, 4), (1, 2), (7, 8)], (6, 6))
            }
            Kind::Elite => {
                ([(4, 5), (4, 4), (4, 4), (4, 5), (1, 2), (4, 5), (1, 2), (9, 9)], (2, 3))
            }
            Kind::Mechanised | Kind::Psykers => {
                ([(3, 4), (3, 4), (3, 4), (3, 4), (1, 1), (3, 4), (1, 1), (8, 8)], (3, 5))
            }
        };
        let stats = ranges.map(|(least, most)| self.between(least, most));
        let moves = self.between(4, if self.kind == Kind::Horde { 6 } else { 5 });
        Troop { stats, save: self.between(saves.0, saves.1), moves }
    }

    fn model(&self, name: &str, count: u32, troop: Troop, is_character: bool) -> Value {
        let [ws, bs, s, t, w, i, a, ld] = troop.stats;
        let stats = format!(
            "WS{ws} BS{bs} S{s} T{t} W{w} I{i} A{a} Ld{ld} Sv{}+",
            troop.save.max(2 + u32::from(self.is_kr))
        );
        let kind = if is_character { "Infantry (Character)" } else { "Infantry" };
        match self.is_kr {
            true => {
                json!({ "name": name, "count": count, "stats": format!("M{} {stats}", troop.moves) })
            }
            false => json!({ "name": name, "count": count, "type": kind, "stats": stats }),
        }
    }

    /// A gun of range 12 is a pistol, and one of over 30 is heavy.
    fn gun(&self, name: &str, count: u32, Gun([range, strength, ap, shots]): Gun) -> Value {
        let (kind, special) = match range {
            ..=12 => ("Pistol".to_owned(), "Close combat".to_owned()),
            13..=30 if shots == 1 => ("Rapid Fire".into(), String::new()),
            13..=30 => (format!("Assault {shots}"), String::new()),
            _ if shots == 1 => ("Heavy 1".into(), "Move or fire".into()),
            _ => (format!("Heavy {shots}"), format!("Move or fire, Sustained fire {}", shots - 1)),
        };
        let damage = if strength > 7 { "D6" } else { "1" };
        match self.is_kr {
            true => json!({
                "name": name, "count": count, "range": format!("{}/{range}", range / 2), "strength": strength,
                "save_modifier": -i64::from(6 - ap), "damage": damage, "special": special,
            }),
            false => {
                json!({ "name": name, "count": count, "range": range, "strength": strength, "ap": ap, "type": kind })
            }
        }
    }

    fn blade(&self, count: u32, is_keen: bool) -> Value {
        match (self.is_kr, is_keen) {
            (true, _) => {
                json!({ "name": "Blade", "count": count, "range": "close combat", "strength": "+1", "save_modifier": -1 - 2 * i8::from(is_keen) })
            }
            (false, true) => {
                json!({ "name": "Blade", "count": count, "range": "Melee", "strength": "+1", "ap": 3, "type": "Melee" })
            }
            (false, false) => {
                json!({ "name": "Blade", "count": count, "range": "Melee", "strength": "User", "ap": "-", "type": "Melee" })
            }
        }
    }

    fn heavy_gun(&mut self) -> Gun {
        match self.between(0, 2) {
            0 => Gun([48, 9, 2, 1]),
            1 => Gun([48, 7, 4, 2]),
            _ => Gun([36, 5, 4, 3]),
        }
    }

    fn card(&mut self, noun: &str, slot: &str, cost: u32, mut units: Vec<Value>) -> Card {
        self.made += 1;
        let name = format!("{noun} {}", self.made);
        units[0]["name"] = json!(name);
        let category = match (self.is_kr, slot) {
            (false, _) => slot,
            (true, "hq") => "characters",
            (true, "heavy_support") => "support",
            (true, _) => "squads",
        };
        (json!({ "name": name, "category": category, "points": cost, "units": units }), cost)
    }

    fn leader(&mut self, troop: Troop, commands: bool) -> Card {
        let [ws, bs, s, t, _, i, a, _] = troop.stats;
        let hero = Troop { stats: [ws + 2, bs + 1, s, t, 3, i + 1, a + 2, 10], ..troop };
        let mut rules = vec!["Independent Character"];
        rules.extend((commands && self.is_kr).then_some("Commander"));
        let mut unit = json!({ "models": [self.model("Leader", 1, hero, true)], "weapons": [self.blade(1, true)] });
        let mut cost = hero.cost() + 30;
        if self.kind == Kind::Psykers {
            let (range, strength) = (6 * self.between(3, 4), self.between(5, 7));
            cost += 40;
            if self.is_kr {
                unit["models"][0]["mastery"] = json!(1);
                unit["powers"] = json!([{ "name": "Bolt", "range": range, "hits": "D6", "strength": strength, "save_modifier": -2 }]);
            } else {
                let bolt = json!({ "name": "Bolt", "range": range, "strength": strength, "ap": 3, "type": "Assault 4, Witchfire" });
                unit["weapons"] = json!([self.blade(1, true), bolt]);
                rules.push("Psyker (Mastery Level 2)");
            }
        }
        unit["rules"] = json!(rules);
        self.card("Leader", "hq", cost, vec![unit])
    }

    fn squad(&mut self, troop: Troop, slot: &str, rides: bool) -> Card {
        let (least, most) = match (self.kind, self.is_kr) {
            (Kind::Horde, true) => (10, 16),
            (Kind::Horde, false) => (14, 20),
            (Kind::Elite, true) => (3, 5),
            (Kind::Elite, false) => (5, 7),
            _ => (7, 10),
        };
        let (count, fights) =
            (self.between(least, most), self.kind == Kind::Horde || slot == "fast_attack");
        let rifle = match self.kind {
            _ if fights => Gun([12, self.between(3, 4), 6, 1]),
            Kind::Elite => Gun([24, self.between(4, 5), 4, 2]),
            _ => Gun([6 * self.between(4, 5), self.between(3, 4), self.between(5, 6), 1]),
        };
        let heavies = match slot {
            _ if fights => 0,
            "heavy_support" => 3,
            _ => u32::from(!rides) + u32::from(self.kind == Kind::GunLine),
        };
        let (heavy, heavies) = (self.heavy_gun(), heavies.min(count - 2));
        let is_keen = self.kind == Kind::Elite || slot == "elites";
        let mut weapons = vec![self.gun("Gun", count - heavies, rifle)];
        weapons.extend((heavies > 0).then(|| self.gun("Heavy gun", heavies, heavy)));
        weapons.extend((fights || is_keen).then(|| self.blade(count, is_keen)));
        let mut leader = troop;
        (leader.stats[6], leader.stats[7]) = (troop.stats[6] + 1, troop.stats[7] + 1);
        let models = [
            self.model("Sergeant", 1, leader, true),
            self.model("Trooper", count - 1, troop, false),
        ];
        let mut units = vec![json!({ "models": models, "weapons": weapons })];
        if self.is_kr {
            units[0]["quality"] = json!(if is_keen { "veteran" } else { "soldier" });
        }
        let each = troop.cost() + rifle.cost() + u32::from(fights) + 4 * u32::from(is_keen);
        let mut cost = count * each * (2 + u32::from(self.is_kr)) / 2 + heavies * heavy.cost() + 5;
        if rides {
            let mut wagon = self.vehicle(11, Gun([24, 4, 5, 2]), 1);
            (wagon["role"], wagon["gear"]) =
                (json!("transport"), json!(["Capacity: 12", "Fire Points: 2"]));
            wagon["name"] = json!(format!("Wagon {}", self.made + 1));
            (units, cost) = ([units, vec![wagon]].concat(), cost + 45);
        }
        self.card("Squad", slot, cost, units)
    }

    fn vehicle(&self, armour: u32, gun: Gun, guns: u32) -> Value {
        let weapons = [self.gun("Cannon", guns, gun)];
        if !self.is_kr {
            let stats = format!("BS3 Front{armour} Side11 Rear10 HP3");
            return json!({ "models": [{ "name": "Hull", "type": "Vehicle (Tank)", "stats": stats }], "weapons": weapons });
        }
        let locations = json!([
            { "name": "Tracks", "roll": "1", "front": 14 },
            { "name": "Hull", "roll": "2-6", "front": armour + 6, "side": armour + 4 },
        ]);
        let ram = json!([{ "name": "Ram", "text": "S7, Damage D12, save -5" }]);
        json!({ "models": [{ "name": "Hull", "stats": "BS3" }], "weapons": weapons, "speeds": "7/14/20", "locations": locations, "rules": ram })
    }

    fn tank(&mut self) -> Card {
        let (armour, gun) = (self.between(12, 14), self.heavy_gun());
        let tank = self.vehicle(armour, gun, 2);
        self.card("Tank", "heavy_support", (armour - 6) * 12 + 2 * gun.cost(), vec![tank])
    }
}
