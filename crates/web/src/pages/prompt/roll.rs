//! The three ways to answer a roll: let the app, tap in the faces, or give the outcome.

use dice::Die;
use engine::{Marked, RollShape};
use maud::{Markup, html};

use crate::pages::story::die;

/// The most dice for which each number of passes gets a button.
const MOST_COUNT_BUTTONS: u16 = 17;

/// `by_app` says whether the app may be left to roll it.
pub(super) fn controls(roll: &RollShape, marked: Option<&Marked>, by_app: bool) -> Markup {
    let dice = usize::from(roll.times) * usize::from(roll.dice);
    // When every face of several dice matters, the faces are the outcome.
    let by_face =
        roll.times > 1 && roll.dice == 1 && roll.classes.len() == usize::from(roll.die.sides());
    html! {
        @if by_face {} @else if roll.die == Die::Scatter || dice > 1 { (outcomes(roll)) } @else { (one_die(roll, marked)) }
        div.ways {
            @if dice > 1 && roll.die != Die::Scatter { (pad(roll, marked, dice, by_face)) }
            @if by_app { button.primary name="way" value="app" { "Roll for me" } }
        }
    }
}

fn one_die(roll: &RollShape, marked: Option<&Marked>) -> Markup {
    html! {
        div.options.keys role="group" aria-label="The face that you rolled" {
            @for face in 1..=roll.die.sides() { button.bare name="face" value=(face) { (die(roll.die, face, marked)) } }
        }
        @if roll.passing_class().is_some() { (outcomes(roll)) }
    }
}

fn outcomes(roll: &RollShape) -> Markup {
    html! {
        @match (roll.times, roll.passing_class()) {
            (1, _) => {
                @let clock = roll.die == Die::Scatter && roll.classes.len() > 2;
                @let few = roll.classes.len() == 2;
                div.options.clock-face[clock].two-up[few].keys[!clock && !few] role="group" aria-label="What you rolled" {
                    @for class in &roll.classes {
                        button name="outcome" value=(class.id) aria-label=(class.label) {
                            @if clock && class.low < Die::HIT { (class.low) } @else { (class.label) }
                        }
                    }
                }
            }
            (times, Some(pass)) if times <= MOST_COUNT_BUTTONS => {
                p.caption { "How many " (pass.label) "?" }
                div.options.keys { @for count in 0..=times { button name="passes" value=(count) { (count) } } }
            }
            (_, Some(pass)) => div.counter {
                label.field { span { "How many " (pass.label) "?" } input type="number" inputmode="numeric" name="count" min="0" max=(roll.times); }
                button name="way" value="count" { "Enter" }
            },
            (_, None) => div.counts {
                @for class in &roll.classes {
                    label.field { span { (class.label) } input type="number" inputmode="numeric" name={ "count-" (class.id) } min="0" placeholder="0"; }
                }
                button name="way" value="counts" { "Enter" }
            },
        }
    }
}

/// On a marked die, what is tapped or typed is what the faces say.
fn pad(roll: &RollShape, marked: Option<&Marked>, dice: usize, open: bool) -> Markup {
    let says = |face: u8| {
        let mark = marked.and_then(|marked| marked.faces.get(usize::from(face) - 1));
        mark.cloned().unwrap_or_else(|| face.to_string())
    };
    html! {
        details.action.pad data-dice=(dice) open[open] {
            summary { "Tap in the faces" }
            div.options.keys {
                @for face in 1..=roll.die.sides() { button.bare type="button" data-face=(says(face)) { (die(roll.die, face, marked)) } }
            }
            div.counter {
                label.field { span { "The " (dice) " faces" } input type="text" inputmode=[marked.is_none().then_some("numeric")] name="faces" autocomplete="off"; }
                button type="button" data-face="" aria-label="Take the last one back" { "⌫" }
                button name="way" value="faces" { "Enter" }
            }
        }
    }
}
