//! What a card says there is to roll for a batch.

use engine::ToRoll;

use super::batch::Bite;
use super::test::{Handful, Piercing};
use super::{Again, Batch, Charts, Key, Stats, Target, Test};

/// "4+", with what stands in its place if there is no roll.
fn needing(needs: u8) -> String {
    match needs {
        ..=1 => "auto".into(),
        Test::NEVER.. => "–".into(),
        needs => format!("{needs}+"),
    }
}

fn rerolls(test: Test, roll: &str) -> impl Iterator<Item = String> {
    let again = match test.again {
        Again::Never => None,
        Again::Ones => Some(format!("Reroll 1s {roll}.")),
        Again::Failures => Some(format!("Reroll failures {roll}.")),
        Again::Needing(needs) => Some(format!("Reroll failures {roll}, needing {needs}+.")),
        Again::Glances => Some(format!("Reroll failures and glances {roll}.")),
    };
    again
        .into_iter()
        .chain(test.one_more.then(|| format!("Each model rerolls one failure {roll}.")))
}

impl Charts<'_> {
    /// `names` are those of the target's ranks.
    pub fn to_roll(
        self,
        what: String,
        batch: &Batch,
        target: Target<'_>,
        names: &[&str],
    ) -> ToRoll {
        let (attack, [usual, of_a_six]) = (&batch.attack, batch.hits);
        let dice = match attack.rolled_dice {
            None => attack.dice.to_string(),
            Some((rolled, 1)) if attack.dice == 0 => rolled.to_string(),
            Some((rolled, times)) if attack.dice == 0 => format!("{times} × {rolled}"),
            Some((rolled, times)) => format!("{} + {times} × {rolled}", attack.dice),
        };
        let ap = attack.ap.map_or("no AP".into(), |ap| format!("AP{ap}"));
        let mut line =
            ToRoll::new(what).number("Dice", dice).number("Hit", needing(attack.hit.needs));
        line = line.notes(rerolls(attack.hit, "to hit")).notes(extras(batch));
        let Some(front) = target.front().map(|it| it.stats) else { return line };
        if let Some(rolled) = attack.rolled_strength {
            return line.notes([format!(
                "Its Strength is {rolled}. Go die by die for the numbers after that."
            )]);
        }
        if batch.armour {
            let reason = format!(
                "S{}, {ap}, against armour {}.",
                attack.strength,
                front.get(attack.facing.armour())
            );
            return with_penetration(line, usual.test)
                .notes(rerolls(usual.test, "to penetrate"))
                .reasons([reason]);
        }

        let saves = |model: &Stats, bite: Bite| self.saves(model, batch, bite);
        let usual_saves = saves(&front, usual.bites[0]);
        let on_a_six = |roll: &str, test: Test, bite| {
            let wound =
                (test.needs != usual.test.needs).then(|| format!("wound {}", needing(test.needs)));
            let save = Some(saves(&front, bite))
                .filter(|it| *it != usual_saves)
                .map(|it| format!("save {it}"));
            let changes: Vec<_> = wound.into_iter().chain(save).collect();
            (!changes.is_empty()).then(|| format!("A 6 to {roll}: {}.", changes.join(", ")))
        };
        let others =
            target.standing().zip(names).filter(|(rank, _)| rank.health.models > 0).filter_map(
                |(rank, name)| {
                    let own = saves(&rank.stats, usual.bites[0]);
                    (own != usual_saves).then(|| format!("{name}: save {own}."))
                },
            );
        let toughness = self.toughness(target, attack.now);
        let cover = attack
            .cover
            .filter(|it| *it < Test::NEVER)
            .map(|it| format!(", and has a {it}+ cover save"));
        let armour = front.optional(Key::Sv).map_or("no".into(), |it| format!("a {it}+"));
        line.number("Wound", needing(usual.test.needs))
            .number("Save", &usual_saves)
            .notes(rerolls(usual.test, "to wound"))
            .notes(on_a_six("hit", of_a_six.test, of_a_six.bites[0]))
            .notes(on_a_six("wound", usual.test, usual.bites[1]))
            .notes(others)
            .reasons([
                format!("S{}, {ap}, against T{toughness}.", attack.strength),
                format!("The target wears {armour} armour save{}.", cover.unwrap_or_default()),
            ])
    }

    /// "3+", "5+, then Feel No Pain 5+" or "–, Instant Death".
    fn saves(self, model: &Stats, batch: &Batch, bite: Bite) -> String {
        let guard = self.guard(model, &batch.attack, bite);
        let parts = [
            Some(needing(guard.save)),
            (guard.feel_no_pain < Test::NEVER)
                .then(|| format!("Feel No Pain {}+", guard.feel_no_pain)),
            guard.outright.then(|| "Instant Death".into()),
            guard.doubled.then(|| "wounds count twice".into()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

/// What follows from a batch's dice besides its wounds.
fn extras(batch: &Batch) -> impl Iterator<Item = String> {
    let after =
        ["Each hit", "Each 6 to hit", "Each unsaved wound"].into_iter().zip(batch.more_hits);
    let more = after
        .filter(|(_, hits)| *hits > 0)
        .map(|(what, hits)| format!("{what} adds {}.", crate::words::count(hits, "hit")));
    let heat = batch.attack.heat.map(|heat| {
        let roll = match batch.attack.hit.overheats_on {
            _ if batch.attack.hit.needs <= 1 => "A 1 on a die rolled first".to_owned(),
            ..=1 => "A 1 to hit".to_owned(),
            most => format!("A {most} or less to hit"),
        };
        format!("{roll} Gets Hot, and wounds its firer: save {}.", needing(heat.save))
    });
    more.chain(heat)
}

fn with_penetration(line: ToRoll, test: Test) -> ToRoll {
    let Some(Piercing { handful, solid, rend, faces }) = test.piercing else {
        return line.number("Immobilise", needing(test.needs));
    };
    let (most, dice) = match handful {
        Handful::One => (6, None),
        Handful::BestOfTwo => (6, Some("Roll two dice to penetrate, and keep the higher.")),
        Handful::SumOfTwo => (12, Some("Add two dice to penetrate.")),
    };
    let most = most + rend.map_or(0, |die| die.sides() * (most / 6));
    let score = |score: u8, face: u8| match (score, face) {
        (_, ..Test::NEVER) if handful != Handful::SumOfTwo => {
            format!("{}+", score.min(face).max(1))
        }
        (_, ..Test::NEVER) => format!("{score}+, or a die of {face}+"),
        _ if score <= most => format!("{}+", score.max(1)),
        _ => "–".into(),
    };
    line.number("Glance", score(test.needs, faces[0].min(faces[1])))
        .number("Penetrate", score(solid, faces[1]))
        .notes(dice.map(String::from))
        .notes(rend.map(|die| format!("Each 6 adds a D{}.", die.sides())))
}
