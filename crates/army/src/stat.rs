//! The columns of a stat line.

effects::choices! {
    /// A characteristic, in the order that stat lines print them.
    #[derive(schemars::JsonSchema)]
    pub enum Stat {
        M = "M", "Movement";
        WS = "WS", "Weapon Skill";
        BS = "BS", "Ballistic Skill";
        S = "S", "Strength";
        T = "T", "Toughness";
        W = "W", "Wounds";
        Front = "Front", "front armour";
        Side = "Side", "side armour";
        Rear = "Rear", "rear armour";
        I = "I", "Initiative";
        A = "A", "Attacks";
        HP = "HP", "Hull Points";
        Ld = "Ld", "Leadership";
        Sv = "Sv", "save";
        Inv = "Inv", "invulnerable save";
    }
}

impl Stat {
    /// The characteristic with this label, in any letter case. "Save" also names `Sv`.
    pub fn named(name: &str) -> Option<Self> {
        Self::spellings().find(|(label, _)| label.eq_ignore_ascii_case(name)).map(|(_, stat)| stat)
    }

    pub(crate) fn spellings() -> impl Iterator<Item = (&'static str, Self)> {
        Self::ALL.into_iter().map(|stat| (stat.label(), stat)).chain([("Save", Self::Sv)])
    }

    /// The heading of its column.
    pub fn label(self) -> &'static str {
        self.key()
    }
}
