//! A scenario's steps from set-up to the final score, for players who referee it themselves.

use serde::de::DeserializeOwned;

use crate::{
    Edition, Module, Scenario, Section, Terms,
    battle::turns::Length,
    house::{
        Needs,
        fog_bank::Facing,
        fourth::{Level, Mission},
    },
    kr, sixth, words,
};

/// What to do in a game, in order, with the numbers of its house rules.
#[derive(Clone, Debug)]
pub struct Checklist<'a> {
    pub set_up: Vec<Task>,
    pub deployment: Vec<Task>,
    pub battle: Vec<Task>,
    pub scoring: Vec<Task>,
    pub length: Length<'a>,
}

/// One step of a [`Checklist`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    pub name: &'static str,
    pub text: String,
    pub rule: &'static str,
}

/// A task, whose text is a format string.
macro_rules! task {
    ($name:literal, $rule:literal, $($text:tt)+) => {
        Task { name: $name, text: format!($($text)+), rule: $rule }
    };
}

impl<'a> Checklist<'a> {
    /// The steps of a game on these terms, for the missions that its `briefing` names. In 4th
    /// edition they are Alpha's until it names a level.
    pub fn new(terms: &'a Terms, briefing: &[Section]) -> Self {
        let mut list = match terms.scenario() {
            Scenario::Engagement => engagement(terms, may_bombard(briefing)),
            Scenario::FogBank => fog_bank(terms),
            Scenario::Own => own_mission(terms),
            Scenario::Straight => straight_fight(terms),
            Scenario::Standard => {
                let mut items = briefing.iter().flat_map(|section| &section.items);
                let level = items.find_map(|item| named(&item.label)).unwrap_or(Level::Alpha);
                standard(terms, briefing.iter().find_map(|section| named(&section.title)), level)
            }
        };
        if terms.has(Module::MasterRoster) {
            list.add_master_roster(terms);
        }
        list
    }

    /// Each stage under its title.
    pub fn stages(&self) -> [(&'static str, &[Task]); 4] {
        [
            ("Set-up", &self.set_up),
            ("Deployment", &self.deployment),
            ("The battle", &self.battle),
            ("Final scoring", &self.scoring),
        ]
    }

    #[rustfmt::skip]
    fn add_master_roster(&mut self, terms: &Terms) {
        let house = &terms.house.master_roster;
        let ranking = words::list(&house.ranking);
        let (looking, swapping) = (house.intelligence_minutes, house.substitution_minutes);
        self.set_up.extend([
            task!("Cards down", "MR-12", "Lay each Main Force face down. Roll a D6 per point of \
                Strategy Rating and keep the best: the loser starts the next two steps."),
            task!("Intelligence", "MR-13", "Roll a D6 and one per Scouts card, and keep the best. \
                Turn over that many enemy cards, never more of a slot than of one before it that \
                has any left: {ranking}. Allow {looking} min."),
            task!("Substitution", "MR-16", "Bring in Auxiliaries, up to your Strategy Rating, at \
                one Tactical Reroll each, and stay legal. Show one for each face-up card that \
                left. Allow {swapping} min."),
        ]);
        self.battle.insert(0, task!("Tactical Rerolls", "MR-6", "Each army has {}, less its swaps. \
            One rerolls all of a unit's dice to hit, wound or penetrate.", house.tactical_rerolls));
    }
}

#[rustfmt::skip]
fn engagement(terms: &Terms, barrage: bool) -> Checklist<'_> {
    let (house, sixth) = (&terms.house.engagement, &terms.house.sixth);
    let native = terms.edition == Edition::Sixth;
    let (gap, spacing) = (house.marker_edge_gap.inches(), house.marker_spacing.inches());
    let (night, length) = (on(sixth.night), sixth::length(terms));
    let has_night = terms.edition != Edition::Kr;
    let waiting = if terms.edition == Edition::Kr { "Up to half the cards" } else { "Any units" };
    let set_up = vec![
        terrain("RE-2"),
        task!("Zones", "RE-4", "The winner of a roll-off picks one, and is first to place a \
            marker, to deploy and to play."),
        task!("Markers", "RE-5", "Take turns to place two each, one in your zone and one in No \
            Man's Land: over {gap} from the edges and at least {spacing} apart."),
        task!("Scatter", "RE-6", "Each marker stays on a Hit, or moves D6\" along the arrow. None \
            leaves the table."),
    ];
    let deployment = [
        Some(task!("Warlords", "RE-21", "Name yours{}.",
            if native { ", pick a table of traits and roll a D6 on it" } else { "" })),
        has_night.then(|| task!("Night Fighting", "6E-10", "Turn 1 is at night {night}.")),
        Some(task!("Deploy", "RE-21", "One whole army, then the other. {waiting} may wait in \
            reserve.")),
        barrage.then(|| task!("Barrage", "RE-22", "For Bombardment, each enemy non-vehicle unit on \
            the table is hit {}. It takes D6 wounds, with no cover, and passes a Leadership test \
            or is pinned.", on(house.barrage_hits))),
        Some(task!("Seize", "RE-21", "After Scout moves, the second player may take the first \
            turn {}.", on(sixth.seize))),
    ];
    let battle = [
        Some(reserves(terms)),
        native.then(|| mysteries(terms)),
        has_night.then(|| task!("Nightfall", "6E-10", "If turn 1 was by day, roll at the start of \
            each turn from turn {}: night falls for good {night}.", sixth.nightfall_turn)),
        Some(last_turn(length, "RE-23")),
    ];
    let scoring = [
        Some(task!("Missions", "RE-20", "Judge who controls each marker now{}. A kill, a \
            demolition or a rescue stays done.",
            if native { ": a scoring model within 3\", and no enemy that denies" } else { "" })),
        native.then(|| task!("Secondaries", "RE-24", "Add {} VP for each. Linebreaker needs a \
            scoring or denial model in the enemy zone.", sixth.secondary_vp)),
        Some(task!("Result", "RE-24", "Most VP wins, and equal VP is a draw. Ending any game turn \
            with no model on the table loses.")),
    ];
    let (deployment, battle, scoring) = (those(deployment), those(battle), those(scoring));
    Checklist { set_up, deployment, battle, scoring, length }
}

#[rustfmt::skip]
fn fog_bank(terms: &Terms) -> Checklist<'_> {
    let house = &terms.house.fog_bank;
    let length = crate::fog_bank::length(terms);
    let hit = if house.hit_stays { "unless it is a Hit" } else { "even on a Hit" };
    let hour = if house.facing == Facing::D12 { "a D12" } else { "2D6" };
    let order = match house.random_turn_order {
        true => "Roll off for it at the start of every round",
        false => "It is the order of deployment",
    };
    let set_up = vec![
        terrain("FB-1"),
        task!("Objectives", "FB-2", "Place one each within {} of the centre. Then scatter each as \
            a unit would.", house.objective_radius.inches()),
    ];
    let deployment = vec![
        task!("Drops", "FB-3", "Roll off for the order. Take turns to place one unit anywhere, in \
            rings round one model. There are no Reserves."),
        task!("No room", "FB-9", "If the spot can't hold the unit, the opponents roll off and the \
            winner picks one that can."),
        task!("Scatter", "FB-4", "Roll the scatter die and move the unit 2D6\", {hit}. Stop short \
            of the edge, impassable terrain and other units, and {} from enemies.",
            house.enemy_gap.inches()),
        task!("Facing", "FB-7", "A vehicle rolls the scatter die and {hour}. On a Hit its owner \
            picks; otherwise it faces the hour rolled."),
        task!("Early moves", "FB-10", "Infiltrators set up again, over {} from enemies, or {} if \
            seen. Then Scouts move, at most {}. Roll off for any dispute.",
            house.infiltrate_gap.inches(), house.infiltrate_gap_in_sight.inches(),
            house.scout_move.inches()),
    ];
    let battle = vec![
        task!("Turn order", "FB-11", "{order}. Skip a player who is wiped out."),
        last_turn(length, "FB-12"),
    ];
    let scoring = vec![
        task!("Objectives", "FB-12", "Each is {} VP to the only side with a scoring model within \
            {}.", house.objective_vp, house.objective_reach.inches()),
        task!("Result", "FB-12", "Most VP wins, and a tie is shared."),
    ];
    Checklist { set_up, deployment, battle, scoring, length }
}

#[rustfmt::skip]
fn standard(terms: &Terms, mission: Option<Mission>, level: Level) -> Checklist<'_> {
    let house = &terms.house.fourth;
    let (advanced, omega) = (level != Level::Alpha, level == Level::Omega);
    let length = level.length(&terms.house);
    let first = match mission.map(Mission::winner_places_first) {
        Some(true) => "winner",
        Some(false) => "loser",
        None => "winner or loser, by the mission,",
    };
    let zone = mission.map(|mission| mission.zone_size(&terms.house));
    let apart = zone.filter(|zone| zone.apart.get() > 0);
    let apart = apart.map(|zone| format!(" Stay {} from the enemy.", zone.apart.inches()));
    let dawn = match house.night_on_first_turn.get() {
        0 => "never".to_owned(),
        1 => "on a 1".to_owned(),
        most => format!("on {most} or less"),
    };
    let set_up = [
        Some(terrain("4E-1")),
        (mission == Some(Mission::SecureAndControl)).then(|| task!("Loot", "4E-4", "Take turns to \
            place D3+{} counters, 12\" from the edges and each other, and not in impassable \
            terrain. A scoring unit holds one within 6\", if no enemy one does.", house.extra_loot)),
    ];
    let deployment = [
        Some(task!("Zones", "4E-4", "The winner of a roll-off picks one, and the opponent takes \
            the opposite.")),
        Some(task!("Deploy", "4E-4", "That roll-off's {first} starts. Take turns: Heavy Support, \
            Troops, Elites, HQ, then Fast Attack.{}", apart.unwrap_or_default())),
        omega.then(|| task!("Escalation", "4E-5", "Only infantry with no transport deploy. The \
            rest wait in reserve.")),
        advanced.then(|| task!("Infiltrators", "4E-5", "They go last: over 12\" from enemies, or \
            18\" if seen. Deep Strikers start in reserve.")),
        advanced.then(|| task!("Dusk & Dawn", "4E-5", "Roll a D6. Turn 1 is at night {dawn}. Night \
            falls from turn {} {}.", house.turns, on(house.night_on_last_turn))),
        Some(first_turn()),
    ];
    let battle = [
        omega.then(|| task!("Concealment", "4E-5", "In turn 1, shooting at a non-vehicle unit that \
            has not yet acted needs a Night Fight roll.")),
        advanced.then(|| reserves(terms)),
        Some(last_turn(length, "4E-4")),
    ];
    let scoring = [
        Some(task!("The aim", "4E-6", "Only squads at half strength or more and mobile vehicles \
            score. Dedicated transports and independent characters never do.")),
        advanced.then(|| task!("Casualties", "4E-6", "Score the cost of each enemy unit destroyed \
            or falling back, and {}% for one below half, immobilised or a wounded character.",
            house.weakened_percent)),
        Some(match advanced {
            true => task!("Result", "4E-6", "Add the mission's bonus. Most VP wins, but a lead \
                under {} is a draw.", house.draw_percent.of(terms.points)),
            false => task!("Result", "4E-3", "The aim alone decides."),
        }),
    ];
    let (set_up, deployment) = (those(set_up), those(deployment));
    Checklist { set_up, deployment, battle: those(battle), scoring: those(scoring), length }
}

#[rustfmt::skip]
fn own_mission(terms: &Terms) -> Checklist<'_> {
    let length = sixth::length(terms);
    Checklist {
        set_up: vec![
            task!("Mission", "6E-8", "Agree the zones, the objectives and what each is worth."),
            terrain("RE-2"),
        ],
        deployment: vec![
            task!("Deploy", "6E-10", "Up to half the units may wait in reserve."),
            first_turn(),
        ],
        battle: vec![reserves(terms), last_turn(length, "RE-23")],
        scoring: vec![task!("Result", "6E-8", "Most VP wins, and equal VP is a draw. Ending any \
            game turn with no model on the table loses.")],
        length,
    }
}

fn straight_fight(terms: &Terms) -> Checklist<'_> {
    let (length, house) = (kr::length(terms), &terms.house.kr);
    let (apart, points) = (house.armies_apart.inches(), house.points_per_vp);
    Checklist {
        set_up: vec![terrain("RE-2")],
        deployment: vec![
            task!(
                "Deploy",
                "KR-60",
                "The lower Strategy Rating deploys first, {apart} from the enemy."
            ),
            task!(
                "First turn",
                "KR-60",
                "Each adds a D6 to their Strategy Rating. The higher starts."
            ),
        ],
        battle: vec![reserves(terms), last_turn(length, "KR-60")],
        scoring: vec![task!(
            "Result",
            "KR-60",
            "A destroyed unit is 1 VP for each {points} points \
            or part. Half strength, Broken or disabled is half that. Most VP wins."
        )],
        length,
    }
}

/// Whether a player's mission is Bombardment, or none is known yet.
fn may_bombard(briefing: &[Section]) -> bool {
    let mut missions = briefing.iter().filter(|section| section.seat.is_some()).peekable();
    let rule = Some(crate::house::engagement::Mission::Bombardment.rule());
    missions.peek().is_none() || missions.any(|mission| mission.rule.as_deref() == rule)
}

fn terrain(rule: &'static str) -> Task {
    let text = "Agree which way is 12 o'clock, and cover about a quarter of the table.".into();
    Task { name: "Terrain", text, rule }
}

fn first_turn() -> Task {
    task!("First turn", "4E-4", "The winner of a roll-off goes first or second.")
}

fn reserves(terms: &Terms) -> Task {
    let (needs, rule) = match terms.edition {
        Edition::Fourth => (terms.house.fourth.reserves, "4E-5"),
        Edition::Sixth | Edition::Kr => (terms.house.sixth.reserves, "6E-10"),
    };
    let [second, third, later] = needs.map(on);
    let text = format!("They arrive in turn 2 {second}, in turn 3 {third}, and later {later}.");
    Task { name: "Reserves", text, rule }
}

fn mysteries(terms: &Terms) -> Task {
    let rows = (1..).zip(terms.house.sixth.mysteries);
    let rows = rows
        .map(|(score, row)| format!("{score}\u{a0}{}", row.wording().0.trim_start_matches("a ")));
    let rows = rows.collect::<Vec<_>>().join(", ");
    task!("Mysterious Objectives", "6E-8", "Roll for each marker when first reached: {rows}.")
}

fn last_turn(length: Length<'_>, rule: &'static str) -> Task {
    let extra = (usize::from(length.turns)..).zip(length.goes_on);
    let extra = extra.map(|(turn, needs)| format!("after turn {turn} {}", on(*needs)));
    let last = usize::from(length.turns) + length.goes_on.len();
    let text = match length.goes_on.len() {
        0 => format!("The game ends after turn {last}."),
        1..=4 => format!("Play on {}. Turn {last} is the last.", words::list(extra)),
        _ => format!("From the end of turn {}, roll to play on, up to turn {last}.", length.turns),
    };
    Task { name: "Length", text, rule }
}

/// When a D6 passes: "on a 4+".
fn on(needs: Needs) -> String {
    match needs.get() {
        1 => "without a roll".into(),
        6 => "on a 6".into(),
        7 => "on no roll".into(),
        needs => format!("on a {needs}+"),
    }
}

fn those<const N: usize>(tasks: [Option<Task>; N]) -> Vec<Task> {
    tasks.into_iter().flatten().collect()
}

/// The mission or level that has this name.
fn named<T: DeserializeOwned>(name: &str) -> Option<T> {
    serde_json::from_value(words::slug(name).into()).ok()
}
