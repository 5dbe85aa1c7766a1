//! The bot that does anything legal.

use board::{Inches, Point, Rect};
use dice::{Seeded, mix};
use engine::{Request, Shape};
use rules::kr::{
    Chance, Decision, Gun, Menu, Path, Phase, Pick, Plan, Response, Unit, UnitId, Who,
    screen::{Captain, Placing, Situation},
};
use serde_json::{Value, json};

pub(crate) struct Random;

/// Choices that follow from the moment and the kind of question.
struct Picker(Seeded);

impl Picker {
    fn new(view: Situation<'_>, question: &str) -> Self {
        let moment = mix(view.moment(), view.seat.0.into());
        Self(Seeded::new(question.bytes().fold(moment, |digest, byte| mix(digest, byte.into()))))
    }

    fn toss(&mut self) -> bool {
        self.0.below(2) == 0
    }

    fn one_of<'a, T>(&mut self, things: &'a [T]) -> Option<&'a T> {
        things.get(self.0.below(things.len() as u32) as usize)
    }

    /// Nothing is as likely as any one thing.
    fn one_or_none<'a, T>(&mut self, things: &'a [T]) -> Option<&'a T> {
        things.get(self.0.below(things.len() as u32 + 1) as usize)
    }

    fn spot_in(&mut self, bounds: Rect) -> Point {
        let mut along = |side: Inches| self.0.below(side.hundredths() as u32).into();
        bounds.min() + Point::from_hundredths(along(bounds.width()), along(bounds.depth()))
    }
}

impl Captain for Random {
    fn activate(&mut self, view: Situation<'_>, _: Phase, ready: &[&Unit]) -> Option<UnitId> {
        Picker::new(view, "activate").one_or_none(ready).map(|unit| unit.id)
    }

    fn plan(&mut self, view: Situation<'_>, _: &Unit, menu: &Menu) -> Option<Plan> {
        Picker::new(view, "plan").one_or_none(&menu.plans).map(|(plan, _)| *plan)
    }

    fn place(&mut self, view: Situation<'_>, unit: &Unit, placing: Placing) -> Point {
        let bounds = match placing {
            Placing::Deploy(zone) | Placing::WalkOn(zone) => zone.bounds(view.table()),
            Placing::Move(stride) => {
                let inches = Inches::whole(stride.inches(Path::default()).into());
                board::Disc::new(view.stand(unit).middle(), inches).bounds()
            }
            Placing::GetOut(hull) => hull.bounds(),
            Placing::Infiltrate | Placing::DeepStrike | Placing::Misplace => view.table().bounds(),
        };
        Picker::new(view, "place").spot_in(bounds)
    }

    fn pick(&mut self, view: Situation<'_>, _: Pick, units: &[&Unit]) -> Option<UnitId> {
        Picker::new(view, "pick").one_of(units).map(|unit| unit.id)
    }

    fn pick_model(&mut self, view: Situation<'_>, models: &[Who]) -> Option<Who> {
        Picker::new(view, "model").one_of(models).copied()
    }

    fn hold_fire(&mut self, view: Situation<'_>, _: &Unit, guns: &[Gun]) -> Vec<Gun> {
        let mut picker = Picker::new(view, "hold");
        guns.iter().copied().filter(|_| picker.toss()).collect()
    }

    fn decides(&mut self, view: Situation<'_>, _: &Unit, _: Decision<'_>) -> bool {
        Picker::new(view, "decide").toss()
    }

    fn react(&mut self, view: Situation<'_>, responses: &[Response]) -> Option<Response> {
        Picker::new(view, "react").one_or_none(responses).copied()
    }

    fn takes(&mut self, view: Situation<'_>, _: &Unit, _: Chance) -> bool {
        Picker::new(view, "chance").toss()
    }

    fn answer(&mut self, view: Situation<'_>, request: &Request) -> Option<Value> {
        let mut picker = Picker::new(view, &request.ask.text);
        match &request.shape {
            Shape::One { options } => picker.one_of(options).map(|option| json!(option.id)),
            Shape::Many { options, .. } => Some(
                options.iter().filter(|_| picker.toss()).map(|option| json!(option.id)).collect(),
            ),
            Shape::Spot { area, .. } => {
                area.legal_spot_near(picker.spot_in(area.table().bounds())).map(|spot| json!(spot))
            }
            _ => None,
        }
    }
}
