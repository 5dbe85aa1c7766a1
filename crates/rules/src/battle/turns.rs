//! Whose turn it is, and when the game stops.

use dice::{Dice, Purpose, Roll, Seat};
use engine::{Ask, Input, Line, Table};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Battle, RollOff, WipeOut};
use crate::{Outcome, Played, Stage, house::Needs, words};

#[derive(Clone, Debug, Default)]
pub struct Turns {
    deploying: bool,
    over: bool,
    /// The game turn, from 1. It is 0 until the first.
    pub round: u8,
    /// The order in which players take their turns.
    pub order: Vec<Seat>,
    pub active: Option<Seat>,
    pub time_called: bool,
    first_night: bool,
    /// The turn from which it is night for good.
    nightfall: Option<u8>,
    conceded: Vec<Seat>,
    wiped_out: Vec<Seat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Setup,
    Battle,
    Finished,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    BeginDeployment,
    /// The winner of a roll-off takes the first turn or the second.
    FirstTurn,
    /// A player's turn, which lasts until they end it.
    Play(Seat),
    CallTime(Seat),
    Concede(Seat),
    /// An action: a player says that they have no models on the table, or that they have again.
    WipeOut(Seat),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    DeploymentBegan,
    Order(Vec<Seat>),
    RoundBegan,
    TurnBegan(Seat),
    LastRoundEnded,
    FirstTurnAtNight,
    NightFrom(u8),
    TimeCalled(Seat),
    Conceded(Seat),
    WipedOut { seat: Seat, wiped_out: bool },
}

/// How long a game lasts: some turns, and then a roll for each one more.
#[derive(Clone, Copy, Debug)]
pub struct Length<'a> {
    pub turns: u8,
    pub goes_on: &'a [Needs],
}

impl Length<'_> {
    /// Whether there is another turn after `round` (RE-23).
    pub fn goes_on<D: Dice>(self, dice: &mut D, round: u8, roller: Seat) -> Result<bool, D::Wait> {
        const GO_ON: Purpose =
            Purpose::new("go-on", "Another turn?").verdicts("it goes on", "it ends");
        let Some(extra) = round.checked_sub(self.turns) else { return Ok(true) };
        match self.goes_on.get(usize::from(extra)).filter(|_| round < u8::MAX) {
            Some(needs) => Ok(dice.roll(Roll::d6(&GO_ON, roller).at_least(needs.get()))?.passed()),
            None => Ok(false),
        }
    }

    pub fn describe(self) -> String {
        let rolls = self.goes_on.iter().map(|needs| format!("{needs}+")).collect::<Vec<_>>();
        match rolls.as_slice() {
            [] => words::count(self.turns, "turn"),
            _ => format!(
                "{}, then one more on a {}",
                words::count(self.turns, "turn"),
                rolls.join(", and another on a ")
            ),
        }
    }
}

impl Turns {
    pub fn is_night(&self) -> bool {
        (self.round == 1 && self.first_night)
            || self.nightfall.is_some_and(|turn| self.round >= turn)
    }

    /// Whether night has come already, on the first turn or for good.
    pub(crate) fn has_had_night(&self) -> bool {
        self.first_night || self.nightfall.is_some()
    }

    /// What reserves need now, from a table for turn 2, turn 3 and after. None comes on sooner.
    pub(crate) fn reserves_need(&self, table: &[Needs; 3]) -> Option<u8> {
        Some(table[usize::from(self.round).checked_sub(2)?.min(2)].get())
    }

    pub fn has_conceded(&self, seat: Seat) -> bool {
        self.conceded.contains(&seat)
    }

    /// Whether a player's turn is under way.
    pub fn is_fighting(&self) -> bool {
        self.active.is_some()
    }

    /// Whether the last turn has ended.
    pub(crate) fn are_over(&self) -> bool {
        self.over
    }

    pub fn apply(&mut self, fact: &Fact) {
        match fact {
            Fact::DeploymentBegan => self.deploying = true,
            Fact::Order(order) => self.order.clone_from(order),
            Fact::RoundBegan => self.round = self.round.saturating_add(1),
            Fact::TurnBegan(seat) => self.active = Some(*seat),
            Fact::LastRoundEnded => (self.active, self.over) = (None, true),
            Fact::FirstTurnAtNight => self.first_night = true,
            Fact::NightFrom(turn) => self.nightfall = Some(*turn),
            Fact::TimeCalled(_) => self.time_called = true,
            Fact::Conceded(seat) => self.conceded.push(*seat),
            Fact::WipedOut { seat, wiped_out: true } => self.wiped_out.push(*seat),
            Fact::WipedOut { seat, .. } => self.wiped_out.retain(|other| other != seat),
        }
    }
}

impl Battle {
    pub fn phase(&self) -> Phase {
        match (&self.score.verdict, self.turns.deploying || self.turns.round > 0) {
            (Some(_), _) => Phase::Finished,
            (None, true) => Phase::Battle,
            (None, false) => Phase::Setup,
        }
    }

    /// Whether a player has no models on the table, by their word or by their cards.
    pub fn is_wiped_out(&self, seat: Seat) -> bool {
        let mut cards = self.forces.fielded(seat).peekable();
        let by_cards =
            cards.peek().is_some() && cards.all(|c| c.status.is_some() && !c.is_on_table());
        by_cards || self.turns.wiped_out.contains(&seat)
    }

    /// How many of its own turns a seat is sure of, counting one that is under way.
    pub fn turns_left(&self, parts: &crate::Parts, seat: Seat) -> u8 {
        let turns = &self.turns;
        let place = |seat| turns.order.iter().position(|other| Some(*other) == seat);
        let is_done = place(turns.active) > place(Some(seat));
        let last = self.terms.scenario.length(&self.terms, parts).turns.max(turns.round);
        last + 1 - turns.round.max(1) - u8::from(is_done)
    }

    /// Whether the enemy has a turn to come after a seat's present one, for sure.
    pub fn is_answered(&self, parts: &crate::Parts, seat: Seat) -> bool {
        self.turns_left(parts, seat) > 1 || self.turns.order.last() != Some(&seat)
    }

    /// Whether a player still has turns.
    pub fn takes_turns(&self, seat: Seat) -> bool {
        let skipped = self.conventions().wipe_out == WipeOut::Skipped && self.is_wiped_out(seat);
        !skipped && !self.turns.has_conceded(seat)
    }

    /// Whether being wiped out at the end of a game turn loses the game (RE-24, 6E-8).
    pub fn wipe_out_loses(&self) -> bool {
        self.conventions().wipe_out == WipeOut::Loses
    }
}

pub fn run<T: Table>(battle: &Battle, step: &Step, table: &mut T) -> Played<T> {
    match *step {
        Step::BeginDeployment => Ok(Outcome::of(Fact::DeploymentBegan)),
        Step::FirstTurn => first_turn(battle, table),
        Step::Play(seat) => play(battle, seat, table),
        Step::CallTime(seat) => {
            let ask = Ask::seat(seat, "time", "Time called")
                .help("The game ends at the close of this game turn.");
            table.ask(ask.with(Input::confirm("Time is called")))?;
            Ok(Outcome::of(Fact::TimeCalled(seat)))
        }
        Step::Concede(seat) => {
            let ask = Ask::seat(seat, "concede", "Concede")
                .help("You lose, whatever the score.")
                .rule("RE-24");
            table.ask(ask.with(Input::confirm("I concede")))?;
            let still_in = |side: &Seat| {
                battle.team(*side).any(|s| s != seat && !battle.turns.has_conceded(s))
            };
            let over = battle.sides().filter(still_in).count() < 2;
            Ok(Outcome::of(Fact::Conceded(seat)).then_all(over.then_some(Stage::Forfeit)))
        }
        Step::WipeOut(seat) => {
            let wiped_out = !battle.turns.wiped_out.contains(&seat);
            let text = if wiped_out {
                "I have no models on the table"
            } else {
                "I have models on the table again"
            };
            let (help, rule) = match battle.wipe_out_loses() {
                true => ("If so at the end of a game turn, you lose.", "RE-24"),
                false => ("A wiped-out player is skipped.", "FB-13"),
            };
            let ask = Ask::seat(seat, "wipe-out", text).help(help).rule(rule);
            table.ask(ask.with(Input::confirm("That's so")))?;
            Ok(Outcome::of(Fact::WipedOut { seat, wiped_out }))
        }
    }
}

fn first_turn<T: Table>(battle: &Battle, table: &mut T) -> Played<T> {
    const FIRST_TURN: Purpose = Purpose::new("first-turn", "Roll off for the first turn");
    let winner = RollOff::new(battle, &FIRST_TURN, Seat::BOTH).winner(table)?;
    let options = [words::named(winner, "Go first"), words::named(winner.opponent(), "Go second")];
    let ask = Ask::seat(winner, "first-turn", "You won the roll-off. First turn or second?");
    let first = table.ask(ask.with(Input::one(options)))?;
    Ok(Outcome::of(Fact::Order(vec![first, first.opponent()])))
}

fn play<T: Table>(battle: &Battle, seat: Seat, table: &mut T) -> Played<T> {
    if battle.takes_turns(seat) {
        let night = battle.turns.is_night().then_some("It is night.");
        let time =
            battle.turns.time_called.then_some("Time has been called: this is the last game turn.");
        let text = format!("{}'s turn {}", battle.name(seat), battle.turns.round);
        let ask = Ask::seat(seat, "turn", text).help_all(night).help_all(time);
        table.ask(ask.with(Input::confirm("End my turn")))?;
    }
    Ok(Outcome::nothing())
}

pub fn actions(battle: &Battle, seat: Seat) -> impl Iterator<Item = Step> {
    let turns = &battle.turns;
    let wipe_out_matters = battle.conventions().wipe_out != WipeOut::Ignored;
    let may_concede = battle.terms.players.len() == 2 || turns.is_fighting();
    [
        (!turns.time_called && !turns.over).then_some(Step::CallTime(seat)),
        (turns.is_fighting() && wipe_out_matters).then_some(Step::WipeOut(seat)),
        (may_concede && !turns.has_conceded(seat)).then_some(Step::Concede(seat)),
    ]
    .into_iter()
    .flatten()
}

pub fn tell(battle: &Battle, fact: &Fact) -> Line {
    match fact {
        Fact::DeploymentBegan => Line::heading("Deployment"),
        Fact::Order(order) => {
            let names: Vec<_> = order.iter().map(|seat| battle.name(*seat)).collect();
            Line::new(format!("The order is {}.", names.join(", then ")))
        }
        Fact::RoundBegan => Line::heading(format!("Turn {}", battle.turns.round.saturating_add(1))),
        Fact::TurnBegan(seat) => Line::new(format!("{}'s turn begins.", battle.name(*seat))),
        Fact::LastRoundEnded => Line::heading("The reckoning"),
        Fact::FirstTurnAtNight => Line::new("The first turn is fought at night."),
        Fact::NightFrom(turn) => Line::new(format!("It is night from turn {turn} on.")),
        Fact::TimeCalled(seat) => Line::new(format!(
            "{} calls time. The game ends at the close of turn {}.",
            battle.name(*seat),
            battle.turns.round.max(1)
        )),
        Fact::Conceded(seat) => {
            Line::new(format!("{} concedes.", battle.name(*seat))).rule("RE-24")
        }
        Fact::WipedOut { seat, wiped_out } => {
            let models =
                if *wiped_out { "no models on the table" } else { "models on the table again" };
            Line::new(format!("{} has {models}.", battle.name(*seat)))
        }
    }
}
