//! The impulses and the lasting forces between balls that touch or are linked.

// Each module imports only from those above it.
mod cling;
mod demand;

mod interior;

mod rigid;

mod group;

mod gather;

mod blow;
mod cost;
mod give;
mod grains;
mod keep;
mod pinning;
mod shift;

mod horizon;
mod hurry;
mod spread;
mod stretch;

mod support;

mod rest;
mod untangle;

pub use blow::{bounce_pair, deal_blow, report, report_group, work_out_blow};
pub use cling::{Cling, is_creep};
pub use cost::is_crowded;
pub use demand::{Demand, Hold, Law, Problem};
pub use gather::{Members, flood, gather, scatter, supported_group};
pub use grains::make_grains;
pub use group::Group;
pub use pinning::{first_pinning, is_crushing, is_pinning, jamming_drive, stall_if_pinning};
pub use rest::{come_to_rest, hop, is_collapsing};
pub use shift::Crossed;
pub use support::{after_jolt, carry_each, plan_supported_paths, review, shore_up};
pub use untangle::untangle;
