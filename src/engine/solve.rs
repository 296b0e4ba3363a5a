//! The impulses and the lasting forces between balls that touch or are linked.

mod blow;
mod gather;
mod grains;
mod group;
mod pinning;
mod shift;
mod spread;
mod stretch;
mod support;
mod untangle;

pub use blow::{bounce_pair, deal_blow, work_out_blow};
pub use gather::{gather, is_crowded, scatter, supported_group};
pub use group::Group;
pub use pinning::{first_pinning, is_crushing, is_pinning, stall_if_pinning};
pub use shift::Crossed;
pub use support::{
    after_jolt, carry_each, come_to_rest, hop, plan_supported_paths, review, shore_up,
};
pub use untangle::untangle;
