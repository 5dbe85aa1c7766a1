//! From hits to lost Wounds: wounding, saves (KR-17) and Damage.

use army::{
    Amount,
    second::{Arm, Armour, Attack, Trooper},
};
use dice::{Dice, Die, Pool, Purpose, Roll, Seat};
use effects::{Number, Wounding};

use crate::house::Kr;

const TO_WOUND: Purpose =
    Purpose::new("to-wound", "To wound").rule("2E-4").verdicts("wounded", "failed");
const WOUND_AGAIN: Purpose =
    Purpose::new("to-wound-again", "Reroll to wound").rule("2E-4").verdicts("wounded", "failed");
const ARMOUR: Purpose =
    Purpose::new("save", "Armour saves").rule("KR-17").verdicts("saved", "failed");
const INVULNERABLE: Purpose =
    Purpose::new("invulnerable", "Invulnerable saves").rule("KR-17").verdicts("saved", "failed");
const DAMAGE: Purpose = Purpose::new("damage", "Damage").rule("2E-4");

/// What a model with no armour counts as needing.
const NO_ARMOUR: Armour = Armour { needs: 7, on_two_dice: false };

/// A model, as far as hurting it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Body {
    pub toughness: u8,
    pub armour: Option<Armour>,
    pub invulnerable: Option<u8>,
    /// Wounds left. With none, it is dead.
    pub wounds: u8,
}

impl Body {
    /// With no armour, it has a save that only cover can bring within reach.
    pub fn armour_or_none(self) -> Armour {
        self.armour.unwrap_or(NO_ARMOUR)
    }

    /// An unhurt model, with the saves that it has against one kind of attack.
    pub fn of(model: &Trooper, attack: Attack) -> Self {
        let (armour, invulnerable) = model.saves(attack);
        Self { toughness: model.stats.t, armour, invulnerable, wounds: model.stats.w }
    }
}

/// What one hit does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    pub strength: u8,
    /// The weapon's modifier, netted against any bonus. With none, armour is no help.
    pub save_modifier: Option<i8>,
    pub damage: Amount,
    /// What is added to its roll to wound, and what wounds at worst.
    to_wound: i8,
    wounds_on: Option<u8>,
    /// Whether a failed roll to wound is rerolled.
    pub rerolls: bool,
}

impl Blow {
    pub fn new(strength: u8, save_modifier: Option<i8>, damage: Amount) -> Self {
        Self { strength, save_modifier, damage, to_wound: 0, wounds_on: None, rerolls: false }
    }

    /// The same hit, with what special rules and drills do to it.
    pub fn with(self, by: Wounding) -> Self {
        let armour = self.save_modifier.filter(|_| !by.ignores_armour);
        Self {
            strength: Number::changed(self.strength, by.strength),
            save_modifier: armour.map(|own| own.saturating_add(by.save_modifier)),
            to_wound: self.to_wound.saturating_add(by.to_wound),
            wounds_on: self.wounds_on.into_iter().chain(by.wounds_on).min(),
            rerolls: self.rerolls || by.rerolls,
            ..self
        }
    }

    /// A shot from a weapon in the hands of a model with this Strength, on the move and under no Order.
    pub fn of(arm: &Arm, strength: u8) -> Self {
        Self::plain(arm, strength).with(arm.marks.shot[0])
    }

    /// As [`Self::of`], with no special rules.
    pub fn plain(arm: &Arm, strength: u8) -> Self {
        Self::new(arm.strength.unwrap_or(strength), arm.save_modifier, arm.damage)
    }

    /// KR-5: the hit for a failed terrain test.
    pub fn of_the_ground(rules: &Kr) -> Self {
        Self::new(rules.terrain_strength.get(), None, Amount::Fixed(1))
    }

    /// KR-19: the hit that its weapon puts on the firer when it Gets Hot!
    pub fn overheated(self) -> Self {
        Self::new(self.strength, Some(0), Amount::Fixed(1))
    }

    /// The same hit on a model whose armour save is better by `bonus`.
    pub fn against_bonus(self, bonus: u8) -> Self {
        Self {
            save_modifier: self
                .save_modifier
                .map(|modifier| modifier.saturating_add_unsigned(bonus)),
            ..self
        }
    }

    pub fn to_wound(self, rules: &Kr, toughness: u8) -> u8 {
        let lead = usize::from(self.strength.saturating_add(4).saturating_sub(toughness));
        let needs = match rules.to_wound[lead.min(6)].get() {
            needs @ 2..=6 => needs.saturating_sub_signed(self.to_wound).clamp(2, 6),
            certain => certain,
        };
        needs.min(self.wounds_on.unwrap_or(needs))
    }
}

/// The dice for an armour save, and what they need under a modifier. All 1s always fail.
pub fn armour_roll(Armour { needs, on_two_dice }: Armour, modifier: i8) -> (Pool, u8) {
    let pool = if on_two_dice { Pool::TWO_D6 } else { Pool::D6 };
    (pool, needs.saturating_add_signed(modifier.saturating_neg()).max(pool.dice() + 1))
}

/// Resolves hits on some models. They fall on the last that lives, so a wounded model takes the
/// next. `seats` are the attacker's and the defender's.
pub fn strike<D: Dice>(
    dice: &mut D,
    rules: &Kr,
    seats: [Seat; 2],
    blow: Blow,
    mut hits: u16,
    bodies: &mut [Body],
) -> Result<(), D::Wait> {
    while let Some(&front) = bodies.iter().rfind(|body| body.wounds > 0).filter(|_| hits > 0) {
        // Hits are rolled together for as long as they can fall only on like models.
        let living = bodies.iter().rev().filter(|body| body.wounds > 0);
        let alike = living
            .clone()
            .take_while(|body| Body { wounds: front.wounds, ..**body } == front)
            .count();
        let batch = if alike == living.count() { hits } else { hits.min(alike as u16) };
        hits -= batch;

        for _ in 0..unsaved(dice, rules, seats, blow, batch, front)? {
            let Some(body) = bodies.iter_mut().rfind(|body| body.wounds > 0) else { break };
            damage(dice, seats[0], blow, body)?;
        }
    }
    Ok(())
}

/// 2E-4: resolves one hit on each of some models that are just alike, as under a blast. Those who
/// are wounded are the last of them.
pub fn strike_each<D: Dice>(
    dice: &mut D,
    rules: &Kr,
    seats: [Seat; 2],
    blow: Blow,
    bodies: &mut [Body],
) -> Result<(), D::Wait> {
    let Some(&any) = bodies.first() else { return Ok(()) };
    let wounds = unsaved(dice, rules, seats, blow, bodies.len() as u16, any)?;
    let mut wounded = bodies.iter_mut().rev().take(wounds.into());
    wounded.try_for_each(|body| damage(dice, seats[0], blow, body))
}

/// How many of some hits wound a kind of model, and get past its saves.
fn unsaved<D: Dice>(
    dice: &mut D,
    rules: &Kr,
    [attacker, defender]: [Seat; 2],
    blow: Blow,
    hits: u16,
    body: Body,
) -> Result<u16, D::Wait> {
    let needs = blow.to_wound(rules, body.toughness);
    let mut wounds = dice.roll(Roll::d6(&TO_WOUND, attacker).times(hits).at_least(needs))?.passes();
    if blow.rerolls {
        wounds += dice
            .roll(Roll::d6(&WOUND_AGAIN, attacker).times(hits - wounds).at_least(needs))?
            .passes();
    }
    if let Some(modifier) = blow.save_modifier {
        let (pool, needs) = armour_roll(body.armour_or_none(), modifier);
        wounds =
            dice.roll(Roll::of(pool, &ARMOUR, defender).times(wounds).at_least(needs))?.failures();
    }
    if let Some(needs) = body.invulnerable {
        wounds =
            dice.roll(Roll::d6(&INVULNERABLE, defender).times(wounds).at_least(needs))?.failures();
    }
    Ok(wounds)
}

/// Takes one unsaved wound's Damage off a model. It is rolled only if the model could survive it.
fn damage<D: Dice>(dice: &mut D, by: Seat, blow: Blow, body: &mut Body) -> Result<(), D::Wait> {
    let damage = match least(blow.damage) >= body.wounds {
        true => body.wounds,
        false => roll_amount(dice, &DAMAGE, by, blow.damage)?,
    };
    body.wounds = body.wounds.saturating_sub(damage);
    Ok(())
}

fn least(amount: Amount) -> u8 {
    match amount {
        Amount::Fixed(number) => number,
        Amount::Rolled { dice, plus, .. } => dice.saturating_add_signed(plus),
    }
}

/// A number that may need rolling for.
pub fn roll_amount<D: Dice>(
    dice: &mut D,
    purpose: &'static Purpose,
    by: Seat,
    amount: Amount,
) -> Result<u8, D::Wait> {
    let (roll, plus) = match amount {
        Amount::Fixed(number) => return Ok(number),
        Amount::Rolled { dice: 2, sides: 6, plus } => (Roll::of(Pool::TWO_D6, purpose, by), plus),
        Amount::Rolled { dice: 3, sides: 6, plus } => (Roll::of(Pool::THREE_D6, purpose, by), plus),
        Amount::Rolled { dice: count, sides, plus } => {
            (Roll::of(Pool::one(Die::with_at_least(sides)), purpose, by).times(count.into()), plus)
        }
    };
    Ok(u8::try_from(dice.roll(roll)?.sum()).unwrap_or(u8::MAX).saturating_add_signed(plus))
}
