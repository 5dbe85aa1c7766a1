//! The settings of the Fog Bank.

use super::{
    Inch, Within,
    schema::{choices, settings},
};

settings! {
    pub struct FogBank {
        pub hit_stays: bool = true => "FB-4", "In the fog, a Hit means no scatter";
        pub facing: Facing = "2d6" => "FB-7", "Roll for a vehicle's facing in the fog";
        pub random_turn_order: bool = false => "FB-11", "Roll for the order of turns each round";
        pub objective_radius: Inch = 24 => "FB-2", "Farthest a fog objective goes from the centre";
        pub enemy_gap: Inch = 1 => "FB-6", "Gap from a landing unit to the enemy";
        pub infiltrate_gap: Inch = 12 => "FB-10", "Gap for unseen Infiltrators in the fog";
        pub infiltrate_gap_in_sight: Inch = 18 => "FB-10", "Gap for seen Infiltrators in the fog";
        pub scout_move: Inch = 12 => "FB-10", "Longest Scout move in the fog";
        pub objective_vp: Within<1, 20> = 3 => "FB-12", "VP for a fog objective";
        pub objective_reach: Inch = 3 => "FB-12", "Reach for holding a fog objective";
    }
}

choices! {
    pub enum Facing {
        TwoD6 = "2d6", "2D6";
        D12 = "d12", "D12";
    }
}
