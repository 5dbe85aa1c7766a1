//! The editions.

use std::str::FromStr;

crate::choices! {
    #[derive(derive_more::Display, schemars::JsonSchema)]
    #[display("{}", self.name())]
    pub enum Edition {
        Fourth = "4th", "4th edition";
        Sixth = "6th", "6th edition";
        Kr = "41kr", "41kR";
    }
}

pub(crate) const EVERY: &[Edition] = &Edition::ALL;
pub(crate) const LATER: &[Edition] = &[Edition::Fourth, Edition::Sixth];
pub(crate) const FOURTH: &[Edition] = &[Edition::Fourth];
pub(crate) const SIXTH: &[Edition] = &[Edition::Sixth];
pub(crate) const KR: &[Edition] = &[Edition::Kr];

impl FromStr for Edition {
    type Err = String;

    fn from_str(key: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|edition| edition.key().eq_ignore_ascii_case(key));
        found.ok_or_else(|| format!("There is no edition “{key}”. Use 4th, 6th or 41kr."))
    }
}
