//! Challenges: the Brink Method, in place of 6th edition's own. [`crate::combat`] fights both.

use crate::{
    Edition,
    attack::Method,
    battle::{About, System},
};

#[derive(Debug)]
pub(crate) struct Rules;

impl System for Rules {
    fn about(&self) -> &'static About {
        &About {
            key: "challenges",
            name: "Challenges",
            blurb: "Champions whose fate sways the fight, and Duels for a VP.",
            challenges: Some(Method::Brink),
            ..About::USUAL
        }
    }

    fn refusal(&self, edition: Edition) -> Option<&'static str> {
        match edition {
            Edition::Fourth => Some(
                "Challenges can't be played in 4th edition, which has no challenges for them to change.",
            ),
            Edition::Sixth => None,
            Edition::Kr => {
                Some("Challenges can't be played in 41kR, because it has no Initiative steps.")
            }
        }
    }
}
