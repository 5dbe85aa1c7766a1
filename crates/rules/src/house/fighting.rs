//! The tables and switches for attacks and challenges.

use super::{
    Inch, Needs, Percent, Within,
    schema::{choices, settings},
};

settings! {
    pub struct Attacks {
        pub to_hit: [Needs; 5] = [6, 5, 4, 3, 2] => "4E-9", "Rolls to hit for BS 1 to 5";
        pub to_hit_in_melee: [Needs; 3] = [3, 4, 5] => "", "Rolls to hit in melee",
            "with the higher WS, usually, and against more than double";
        pub to_wound: [Needs; 7] = [7, 6, 6, 5, 4, 3, 2]
            => "", "Rolls to wound", "for S less T, from -4 to +2";
        pub instant_death: Within<1, 10> = 2 => "", "Multiple of Toughness for Instant Death";
        pub casualty_percent: Percent = 25 => "4E-11", "Losses in a phase for a Morale check";
        pub fourth: FourthAttacks => "", "4th edition";
        pub sixth: SixthAttacks => "", "6th edition";
    } resolved {
        pub special_rules: [effects::SpecialRules; 2],
    }

    pub struct FourthAttacks {
        pub glancing: [Damage; 6] = [
            "shaken", "shaken", "stunned", "weapon-lost", "immobilised", "destroyed",
        ] => "4E-10", "Glancing hits";
        pub penetrating: [Damage; 6] = [
            "stunned", "weapon-lost", "immobilised", "destroyed", "destroyed", "explodes",
        ] => "4E-10", "Penetrating hits";
        pub ordnance: [Damage; 6] = [
            "stunned", "weapon-lost", "immobilised", "destroyed", "explodes", "annihilated",
        ] => "4E-10", "Penetrating hits by ordnance";
        pub obscured: Needs = 4 => "4E-10", "Roll for an obscured vehicle to make a hit glance";
        pub feel_no_pain: Within<2, 6, '+'> = 4 => "4E-11", "roll for Feel No Pain", "unconfirmed";
        pub to_hit_a_vehicle: [Needs; 3] = [1, 4, 6] => "4E-11", "Rolls to hit a vehicle in melee",
            "unconfirmed; if it stood still, moved up to 6, or moved farther";
        pub grenade_on_a_walker: Needs = 6 => "4E-11", "Roll to hit a walker with a grenade",
            "unconfirmed; if it is neither stunned nor immobilised";
        pub outnumbered: [Within<0, 10>; 4] = [1, 2, 3, 4]
            => "4E-11", "Leadership lost if outnumbered",
            "unconfirmed; at all, 2 to 1, 3 to 1 and 4 to 1";
        pub no_retreat: [Within<0, 10>; 4] = [1, 2, 3, 4]
            => "4E-11", "Wounds for a loser that will not run", "unconfirmed; at the same odds";
        pub below_half: Within<0, 10> = 1 => "4E-11", "Leadership lost below half", "unconfirmed";
        pub consolidation: Inch = 3
            => "4E-11", "Consolidation if the enemy got away", "unconfirmed";
        pub regroup_percent: Percent = 50 => "4E-11", "least strength to regroup", "unconfirmed";
    }

    pub struct SixthAttacks {
        pub to_hit_again: [Needs; 5] = [6, 5, 4, 3, 2] => "6E-3", "Rerolls to hit for BS 6 to 10";
        pub feel_no_pain: Within<2, 6, '+'> = 5 => "6E-3", "roll for Feel No Pain";
        pub damage: [Damage; 6] = [
            "shaken", "shaken", "stunned", "weapon-lost", "immobilised", "explodes",
        ] => "6E-7", "vehicle damage";
        pub regroup_percent: Percent = 25 => "6E-5", "least strength to regroup without a double 1";
    }

    pub struct Challenges {
        pub tally_winner_demoralized: bool = true
            => "CH-11", "The tally's winner can be Demoralized";
        pub both_slain: BothSlain = "both-test" => "CH-13", "If both Champions fall";
        pub onlookers_per_reroll: Within<1, 50> = 5 => "CH-7", "Onlookers for each reroll";
        pub champion_multiplier: Within<0, 10> = 2 => "CH-8", "Multiplier for the Champions' tally";
        pub duel_vp: Within<0, 20> = 1 => "CH-17", "VP for a Duel";
        pub last_stand_vp: Within<0, 20> = 2 => "CH-20", "VP for a Last Stand";
        pub dog_pile_round: Within<1, 20> = 2 => "CH-18", "First round of a Duel for a Dog Pile";
    }
}

choices! {
    /// A result on a damage table.
    pub enum Damage {
        Shaken = "shaken", "Shaken";
        Stunned = "stunned", "Stunned";
        WeaponLost = "weapon-lost", "Weapon Lost";
        Immobilised = "immobilised", "Immobilised";
        Destroyed = "destroyed", "Destroyed";
        Explodes = "explodes", "Explodes";
        Annihilated = "annihilated", "Annihilated";
    }

    pub enum BothSlain {
        BothTest = "both-test", "Each side checks";
        Cancel = "cancel", "The tally decides";
    }
}
