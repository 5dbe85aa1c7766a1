//! Getting into base contact, and who is in it.

use board::{Crowd, Disc, Inches, Mover, Point};

use crate::{CONTACT, Field, Figure, Member, Party, Unit, UnitId, Who};

/// A charger keeps this far from any enemy but its target, so as to start no second fight.
const PASSING: Inches = Inches::from_hundredths(25);
/// How much farther a model will go for an opponent who has one fewer to fight.
const SPREADING: Inches = Inches::whole(2);
/// How many of the nearest opponents a model tries to reach.
const TRIES: usize = 3;

/// Two models that touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Pairing {
    pub fighters: [Who; 2],
    /// Which of them stands on higher ground.
    pub higher: Option<usize>,
    /// Whether there is an obstacle between them, for a charger to get over.
    pub obstacle: bool,
}

impl Pairing {
    /// A pair on level, open ground.
    pub fn level(fighters: [Who; 2]) -> Self {
        Self { fighters, higher: None, obstacle: false }
    }
}

impl<U: Member> Field<'_, U> {
    /// A unit after each model that `may_move`, and is not in contact, has gone for the nearest of
    /// some enemies.
    pub fn close_in(
        self,
        unit: &Unit,
        enemies: &[&U],
        allowance: Inches,
        may_move: impl Fn(Who) -> bool,
    ) -> Party {
        let members = || enemies.iter().flat_map(|enemy| self.units.company(enemy.id));
        let is_target = |id: UnitId| members().any(|member| member.id == id);
        let gap = |id| if is_target(id) { Inches::ZERO } else { PASSING };
        let crowd = self.crowd(unit, self.range_of(unit, allowance), gap);
        let bases = members().flat_map(|member| self.ground.stand(member.id).bases());
        let mut foes: Vec<_> = bases.map(|base| (base, 0)).collect();
        let mut party = self.party(unit);
        let Some(middle) = Point::mean(foes.iter().map(|(foe, _)| foe.centre)) else {
            return party;
        };
        party.facing = party.middle().hour_towards(middle);

        let nearest_first = |at: Point| at.distance_squared(middle);
        let still: Vec<_> = party
            .figures
            .iter()
            .filter(|figure| !may_move(figure.who))
            .map(|figure| figure.base)
            .collect();
        party.shuffled(crowd, allowance, nearest_first, |crowd, mover| {
            let from = mover.base.centre;
            foes.sort_by_cached_key(|&(foe, fighting)| {
                foe.centre.distance(from) + SPREADING * fighting
            });
            if let Some((_, fighting)) =
                foes.iter_mut().find(|(foe, _)| foe.is_within(CONTACT, mover.base))
            {
                *fighting += 1;
                return None;
            }
            if still.contains(&mover.base) {
                return None;
            }
            let mover = Mover { leaps: self.ground.stand(unit.id).leaps, ..mover };
            let in_reach = foes.iter_mut().filter(|(foe, _)| foe.is_within(allowance, mover.base));
            let met = in_reach.take(TRIES).find_map(|(foe, fighting)| {
                contact(crowd, mover, *foe).inspect(|_| *fighting += 1)
            });
            met.or_else(|| {
                let nearest = foes
                    .iter()
                    .map(|(foe, _)| foe.centre)
                    .min_by_key(|at| at.distance_squared(from));
                crowd.approach(mover, nearest?)
            })
        })
    }

    /// Whether any of a party touches a unit, or a character in it.
    pub fn touches(self, party: &Party, enemy: &Unit) -> bool {
        self.stands(enemy).any(|stand| party.bases().any(|base| stand.is_near(CONTACT, base)))
    }

    /// 2E-5: the pairs that fight. Each model in contact fights at least once, and against an
    /// opponent of its own if it touches one who has none.
    pub fn pairs(self, units: [&U; 2]) -> Vec<Pairing> {
        let is_high = |figure: Figure| {
            self.ground.features.at(figure.base.centre).is_some_and(|it| it.is_high())
        };
        let parties = units.map(|unit| self.party(unit).figures);
        let mut bouts = parties.each_ref().map(|figures| vec![0; figures.len()]);
        let mut pairs = Vec::new();
        for (side, other) in [(0, 1), (1, 0)] {
            for (nth, figure) in parties[side].iter().enumerate() {
                let touching = (0..parties[other].len())
                    .filter(|rival| parties[other][*rival].base.is_within(CONTACT, figure.base));
                let rival = touching.min_by_key(|rival| bouts[other][*rival]);
                if let Some(rival) = rival.filter(|_| bouts[side][nth] == 0) {
                    bouts[side][nth] += 1;
                    bouts[other][rival] += 1;
                    let pair = [*figure, parties[other][rival]];
                    let pair = [pair[side], pair[other]];
                    let higher =
                        (0..2).find(|side| is_high(pair[*side]) && !is_high(pair[1 - side]));
                    pairs.push(Pairing { higher, ..Pairing::level(pair.map(|figure| figure.who)) });
                }
            }
        }
        pairs
    }
}

/// A spot that touches a foe, as near to straight ahead as there is room for.
fn contact(crowd: &Crowd, mover: Mover, foe: Disc) -> Option<Point> {
    let Disc { centre, radius } = mover.base;
    let (apart, side) = (foe.radius + radius + CONTACT.half(), foe.centre.hour_towards(centre));
    let round = [0, 1, 11, 2, 10, 3, 9].map(|hours| foe.centre.towards(side.turned(hours), apart));
    [foe.centre.along(centre, apart)].into_iter().chain(round).find(|spot| {
        centre.is_within(mover.allowance, *spot)
            && crowd.fits(Disc::new(*spot, radius))
            && crowd.can_reach(mover, *spot)
    })
}
