//! The tolerances and work limits that decide how contacts are treated, each with its reason.
//!
//! Nothing here assumes a scale. Lengths are in radii (of the smaller ball, for a pair) and
//! speeds in radii per tick. Limits count operations, never time, so results repeat exactly.

// Rounding

/// A gap this small is contact. Far below what the known answers need, yet above rounding.
pub const SKIN: f64 = 1e-13;
/// The relative error that a few operations leave in a coordinate or a velocity.
pub const ROUNDING: f64 = 4.0 * f64::EPSILON;
/// An approach this slow is rounding left over from an inelastic impact, not a new impact.
pub const NOISE_SPEED: f64 = 1e-12;
/// Impacts whose gaps are within this happen at the same instant. It forgives coordinates that
/// were typed with ten digits.
pub const SAME_INSTANT: f64 = 1e-8;
/// How deep a ball that skims a surface may get before it is noticed. Without some allowance
/// the search for the moment of contact would advance in vanishing steps.
pub const SKIM_DEPTH: f64 = 1e-6;

// From bouncing to resting

/// A pressed contact whose hops are lower than this rests. It is a hundredth of a pixel on a
/// ball 200 pixels wide.
pub const REST_HEIGHT: f64 = 1e-4;
/// A hop this low holds no energy worth keeping, even at bounce 1.
pub const NEGLIGIBLE_HEIGHT: f64 = 1e-11;
/// A bounce too slow to lift a ball this high against gravity happens, but is not counted.
pub const TREMBLE_HEIGHT: f64 = 1e-6;
/// A resting contact that finds itself opening or closing faster than this has been jolted, by
/// a line that starts or stops, and goes back to exact flight.
pub const JOLT_SPEED: f64 = 1e-2;
/// Impacts with less flight than this between them are a sign of inelastic collapse.
pub const TIGHT_FLIGHT: f64 = 1e-3;
/// So many tight impacts on one ball in a tick are a collapse. Chains that resolve take fewer.
pub const COLLAPSE_IMPACTS: u32 = 32;
/// A step between two lines that is lower than this is a joint that a ball slides over.
pub const JOINT_STEP: f64 = 1e-3;

/// A corner that is this far past the end of a side still bears on it, as those of stacked boxes do.
pub const OVERHANG: f64 = 1e-5;
/// A contact that closes at less than this share of its sliding speed only grazes. Following a
/// curve leaves about a tenth of that.
pub const GRAZE: f64 = 1e-4;
/// A body that closes more slowly than this is at rest. The solve of a large stack leaves a tenth
/// of it.
pub const LEAST_BLOW: f64 = 1e-7;

// Supports

/// Radians that a contact's normal may turn under one constant force. The errors go with the
/// square of it.
pub const SUPPORT_TURN: f64 = 0.01;
/// An impact that cuts the turn short leaves the ball with the work of that force so far. So the
/// turn is less where that would show in the energy: in a small world, and at bounce 1.
pub const FINE_SUPPORT_TURN: f64 = 0.003;
pub const LOSSLESS_SUPPORT_TURN: f64 = 0.002;
/// A group may spend this many operations in a tick on being followed closely: about a tenth of
/// real time.
pub const GROUP_ALLOWANCE: f64 = 40_000.0;
/// Past that, a normal may turn by the first of these, and by the second on average, weighted by
/// energy.
pub const HURRIED_TURN: f64 = 0.5;
pub const MEAN_TURN: f64 = 0.03;
/// Radians of the swing of a pendulum or a spring under one constant force. The period is then right
/// to 1e-4.
pub const SWING: f64 = 0.03;
/// A world in which no more than so many things move is an *experiment*, whose numbers are read to six
/// digits. It is followed more closely, as far as that is cheap.
pub const EXPERIMENT_MOVERS: usize = 10;
/// Its swings and its turns under one constant force. Periods and forces are then right to 2e-7.
pub const EXPERIMENT_SWING: f64 = 0.0014;
pub const EXPERIMENT_TURN: f64 = 0.001;
/// What is cheap: the steps of a tick, times the things that move.
pub const EXPERIMENT_WORK: f64 = 256.0;
/// The share of a tick over which the forces of an instant are found. In that time nothing turns far
/// enough to show in them. The second is for a world with moving lines, where rounding would.
pub const GLIMPSE: [f64; 2] = [3e-6, 1e-4];
/// Ticks that support forces are planned for, at least. Over less, rounding would rule them.
pub const SHORTEST_HORIZON: f64 = 1.0 / 4096.0;
/// A group's impulses are solved when they would change its speeds by less than this share.
pub const SOLVED: f64 = 1e-12;
/// The same for a group that has to save work.
pub const NEARLY_SOLVED: f64 = 1e-6;
/// A group is never hurried for so few solves in a slice, however large it is.
pub const FEW_UPSETS: u32 = 3;
/// Ticks for which it then stays hurried, before it is followed closely again.
pub const HURRIED_TICKS: u64 = 16;
/// More loose balls than this, jostling each other, cost many times less as a pile.
pub const LARGEST_GROUP: usize = 16;
/// The same where some are over `UNEVEN_MASSES` times as heavy as others, or there are rods or ropes.
pub const LARGEST_UNEVEN_GROUP: usize = 32;
pub const UNEVEN_MASSES: f64 = 30.0;
/// The same at bounce 1, where a pile would be plainly less right.
pub const LARGEST_LOSSLESS_GROUP: usize = 128;
/// The same for balls that lie still against each other. One solve of more would take a whole tick.
pub const LARGEST_STRUCTURE: usize = 1_000;
/// Balls within this of each other are close together.
pub const CROWD_GAP: f64 = 0.25;
/// In a world of more balls than this, so are those within `CROWD_REACH` of one. Rigid groups that
/// keep forming and breaking up in a jostling crowd cost several times what a pile does.
pub const SMALL_WORLD: usize = 200;
pub const CROWD_REACH: f64 = 8.0;
/// A group that sinks into its supports this often in a tick is better off as a pile.
pub const MOST_SINKINGS: u32 = 32;

// Lines that pin balls

/// A ball with less room than this is pinned. Closing the last of the room would speed an
/// elastic ball up without limit.
pub const PINCH_GAP: f64 = 0.05;
/// A ball that could only escape at this many times the line's speed is pinned. It is a wedge
/// of about 5°.
pub const ESCAPE_RATIO: f64 = 12.0;
/// A line stalls when it has squeezed a grain this deep into anything.
pub const CRUSH_DEPTH: f64 = 0.3;

// Piles

/// A ball joins a pile when it meets it with a hop lower than this, about the pile's own give.
pub const PILE_REST_HEIGHT: f64 = 0.02;
/// A ball also joins when it has hit grains this often in a slice.
pub const RATTLE_IMPACTS: u32 = 4;
/// A grain leaves after bearing no load for this many slices, even if it all but touches others.
/// One that rolls about under an arch would keep the whole pile awake.
pub const IDLE_SLICES: u32 = 15;
/// Grains within this of touching, beyond what their speeds close, are solved as a contact.
pub const GRAIN_MARGIN: f64 = 0.1;
/// The worst overlap under load that the number of sub-steps is chosen for.
pub const WORST_SAG: f64 = 0.18;
/// The mean overlap under load that it is chosen for.
pub const MEAN_SAG: f64 = 0.035;
/// Grains that were pressed together by anything but their load part at no more than this many
/// √(g r), which would lift one by half a percent of its radius.
pub const EASE_SPEED: f64 = 0.1;
/// The least of that speed, for where there is no gravity.
pub const WEIGHTLESS_EASE: f64 = 0.001;
/// Links ease at this share of it and may sag this many times less than contacts, because their
/// stretch adds up along a chain.
pub const LINK_EASE: f32 = 1.0 / 16.0;
pub const LINK_FIRMNESS: f32 = 4.0;
/// A tick is cut into slices in which a grain falls no farther than this, since contact normals
/// stay fixed through a slice.
pub const SLICE_FALL: f64 = 0.05;
/// A taut link swings sideways like a string. It may get through this many radians of that in a
/// slice; at about twice as many it would shake itself apart.
pub const LINK_TWANG: f64 = 0.5;
/// Slices and sub-steps in a tick, at most. Past these a pile gets softer instead of slower.
pub const MOST_PILE_SLICES: f64 = 32.0;
pub const MOST_SUBSTEPS: f64 = 256.0;
/// How much deeper a knocked grain may press into the next before the knock is passed on.
pub const GRAIN_GIVE: f64 = 0.1;
/// The share of that by which the knock may come early.
pub const KNOCK_LEEWAY: f64 = 0.05;
/// A grain's acceleration is no steady load if it is this many radii a slice squared. Gravity's is a
/// tenth of that at most.
pub const VIOLENT_SWERVE: f64 = 1.0;
/// The most bounce that a knock has. Each lets a grain sink a little, so they have to die away.
pub const LIVELIEST_KNOCK: f64 = 0.5;
/// No grain gets deeper than this into a line, so its centre never crosses.
pub const DEEPEST_IN_LINE: f64 = 0.6;
/// A grain that something firm has stopped this often in a slice is braced against it, for blows
/// that come within 45° of that side. Fewer would turn ordinary knocks into stops.
pub const BRACING_STOPS: u32 = 3;
pub const BRACED_WITHIN: f64 = 0.7;
/// A grain that is stopped by lines this often in a slice is wedged, and is held still.
pub const MOST_GUARD_STOPS: u32 = 64;

// Overlap

/// Balls that overlap by more than this are moved apart. Exact flight never gets there.
pub const TANGLE_DEPTH: f64 = 1e-3;
/// The same for grains, whose lesser overlaps carry the pile's weight.
pub const GRAIN_TANGLE_DEPTH: f64 = 0.35;
/// The farthest that one nudge moves a ball: too little to carry it across a line.
pub const LONGEST_NUDGE: f64 = 0.5;
/// Rounds of nudges in a slice. A pair parts at once; a knot of hundreds takes a moment.
pub const UNTANGLE_ROUNDS: usize = 6;
/// Operations that those rounds may take, and one more for each ball.
pub const UNTANGLE_WORK: usize = 500_000;

// Sleep

/// A supported ball is at rest, but for rounding, below this many √(g r) and this many g. Neither
/// goes by the tick, or a short one would put a ball to sleep on a slope.
pub const STILL: f64 = 1e-8;
/// A pile that moves as a whole at this many √(g r) stays awake: a radius in three hours, for one
/// of 10 cm on Earth. The rounding of `f32` leaves about a tenth of that.
pub const DRIFT_SPEED: f64 = 1e-5;
/// A grain is calm below this many √(g r): 15 mm/s for a radius of 10 cm on Earth.
pub const CALM_SPEED: f64 = 0.015;
/// A pile sleeps once it has been calm for this many √(r / g): half a second for the same.
pub const CALM_TIME: f64 = 5.0;
/// Ticks between looks for what can sleep. Looking every tick would cost more than it saves.
pub const SLEEP_CHECK_TICKS: u64 = 8;

// Bounded work

/// Slices in a tick for springs and close passes, and as many again for the impacts of
/// balls that either pulls on.
pub const MOST_SLICES: f64 = 256.0;
/// Ticks in the slice that such an impact falls in. Its error goes with the square of this.
pub const SHORTEST_SLICE: f64 = 1.0 / 8192.0;
/// Steps of one search for a contact, after which it pauses and lets earlier events happen.
pub const MOST_SEARCH_STEPS: u32 = 64;
/// Impacts in a row with no flight at all, after which an elastic ball counts as jammed.
pub const JAM_IMPACTS: u32 = 10_000;
/// Operations that a tick may spend on exactness: enough for three million impacts.
pub const PATIENCE: u64 = 30_000_000;
/// And this many more for each ball, so that a large world is not a runaway one.
pub const PATIENCE_PER_BALL: u64 = 1_000;
/// After a tick that had to give up, the next one has a 128th of the patience, which then doubles
/// with every tick that gets by.
pub const HALVINGS_AFTER_GIVING_UP: u32 = 7;
/// When patience has run out, balls with this many impacts in the tick stop bouncing.
pub const BUSY_IMPACTS: u32 = 100;
/// Above this speed an `f64` cannot time an impact to a ten-thousandth of a radius, so the
/// balls are stopped instead.
pub const TOP_IMPACT_SPEED: f64 = 1e12;
/// Bumpers add nothing above this speed, or a ball between two would overflow within seconds.
pub const TOP_BUMPER_SPEED: f64 = 1_000.0;
