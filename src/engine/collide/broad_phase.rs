//! Who is near whom: the proxies or tracks of all solid balls, and the proxies of the lines.

use std::sync::{Mutex, PoisonError};

use fearless_simd::Level;

use super::index::{Found, Index, Roll};
use super::proxy::{Chart, Proxy};
use super::reach::{Leg, whole_path};
use super::swift::Swift;
use crate::engine::handle::{BallHandle, GateHandle, LineHandle};
use crate::engine::objects::{Ball, Objects};
use crate::engine::scratch::Scratch;
use crate::engine::shared::Shared;
use crate::math::{Rect, Vec2};

/// A swift ball with more than this beside its path would look at them all after each impact.
const MOST_BYSTANDERS: usize = 32;

/// Which index a ball is in. One whose role changes, or that wakes, may stay in its old one for
/// the rest of the slice.
#[derive(Clone, Copy, PartialEq)]
pub enum Shelf {
    Exact,
    Grains,
    /// The fixed balls and the sleepers, which cost nothing while they stay so.
    Still,
}

/// The balls and lines whose proxies reach into an area.
#[derive(Clone, Debug, Default)]
pub struct Nearby {
    pub area: Proxy,
    pub balls: Found<BallHandle>,
    pub lines: Found<LineHandle>,
}

#[derive(Clone, Debug)]
pub struct BroadPhase {
    pub chart: Chart,
    pub exact: Index<BallHandle>,
    pub grains: Index<BallHandle>,
    pub still: Index<BallHandle>,
    /// The balls that are in none of those. Only while the piles are planned are its grains also
    /// in their index.
    pub swift: Swift,
    pub lines: Shared<Index<LineHandle>>,
    pub gates: Index<GateHandle>,
    /// The vector instructions to use. All give the same bits.
    pub simd: Level,
    /// Sleepers that have woken, and may still be filed as such.
    pub roused: Vec<BallHandle>,
    /// Whether the balls that are awake have no proxies. A gas does without, until something asks.
    pub has_forgotten: bool,
    /// A proxy around all the places where balls have been looked for, if anyone wants to know.
    trail: Scratch<Option<Mutex<Proxy>>>,
}

impl BroadPhase {
    pub fn new(chart: Chart, objects: &Objects) -> Self {
        let (exact, grains, still, swift, lines, gates, roused) = Default::default();
        let (simd, has_forgotten, trail) = (Level::new(), false, Scratch::default());
        let mut broad = Self {
            chart,
            exact,
            grains,
            still,
            swift,
            lines,
            gates,
            simd,
            roused,
            has_forgotten,
            trail,
        };
        broad.index_lines(objects);
        broad.index_gates(objects);
        broad
    }

    fn index_lines(&mut self, objects: &Objects) {
        let lines = objects.lines.entries().filter(|(_, line)| !line.model.gone);
        let proxies = lines.map(|(id, line)| (id, self.chart.proxy(line.sweep(0.0))));
        self.lines = Index::of(&proxies.collect::<Vec<_>>()).into();
    }

    pub fn index_gates(&mut self, objects: &Objects) {
        let proxy = |[from, to]: [Vec2; 2]| self.chart.proxy(Rect::spanning(from, to));
        let proxies = objects.gates.entries().map(|(id, gate)| (id, proxy(gate.model.ends)));
        self.gates = Index::of(&proxies.collect::<Vec<_>>());
    }

    /// The solid balls that may be in `area` at any time in the slice.
    #[inline]
    pub fn balls_in(&self, area: Rect) -> Found<BallHandle> {
        self.find_balls(area, None)
    }

    /// The solid balls that may be in `area` at `time`.
    #[inline]
    pub fn balls_at(&self, area: Rect, time: f64) -> Found<BallHandle> {
        self.find_balls(area, Some(time))
    }

    #[inline(always)]
    fn find_balls(&self, area: Rect, time: Option<f64>) -> Found<BallHandle> {
        let mut found = Found::new();
        self.query_balls(self.chart.proxy(area), &mut found);
        if !self.swift.is_empty() {
            let mut swift = Found::new();
            self.swift.query(area, time, &mut swift);
            found.extend(swift.into_iter().filter(|&slot| !self.grains.holds(slot)));
        }
        found.sort_unstable();
        found
    }

    /// The swift balls have no proxies, so this leaves them out, and so does the next. Their order goes by
    /// all that has happened anywhere, so no result may go by that.
    #[inline(always)]
    pub fn query_balls(&self, area: Proxy, found: &mut Found<BallHandle>) {
        debug_assert!(!self.has_forgotten, "the balls have to be filed again first");
        self.exact.query(area, found);
        self.grains.query(area, found);
        self.still.query(area, found);
        self.extend_trail(area);
    }

    #[inline(always)]
    fn extend_trail(&self, area: Proxy) {
        if let Some(trail) = &*self.trail {
            let mut trail = trail.lock().unwrap_or_else(PoisonError::into_inner);
            *trail = trail.including(area);
        }
    }

    /// Starts a new trail, and returns the last.
    pub fn take_trail(&mut self) -> Proxy {
        let last = self.trail.replace(Mutex::default());
        last.and_then(|it| it.into_inner().ok()).unwrap_or_default()
    }

    pub fn proxy_of(&self, slot: BallHandle) -> Option<Proxy> {
        let filed =
            [&self.exact, &self.grains, &self.still].into_iter().find_map(|it| it.proxy_of(slot));
        filed.or_else(|| Some(self.chart.proxy(self.swift.sweep_of(slot)?)))
    }

    #[inline(always)]
    pub fn look_around(&self, area: Proxy, nearby: &mut Nearby) {
        nearby.area = area;
        nearby.balls.clear();
        nearby.lines.clear();
        self.query_balls(area, &mut nearby.balls);
        self.lines.query(area, &mut nearby.lines);
    }

    /// Adds the swift balls that may touch a disc at `time`.
    #[inline(always)]
    pub fn add_swift_touching(&self, (pos, radius): (Vec2, f64), time: f64, nearby: &mut Nearby) {
        self.swift.query(Rect::spanning(pos, pos).grown(radius), Some(time), &mut nearby.balls);
    }

    /// How many proxies of any kind reach into `area`.
    pub fn count_in(&self, area: Proxy) -> usize {
        let (mut nearby, mut gates) = (Nearby::default(), Found::new());
        self.look_around(area, &mut nearby);
        self.gates.query(area, &mut gates);
        nearby.balls.len() + nearby.lines.len() + gates.len()
    }

    /// Gives tracks to the swift among the `wary`, once all paths are planned. Leaves in the list
    /// those that still need forecasts of their own.
    pub fn launch_swift<S>(
        &mut self,
        objects: &Objects,
        wary: &mut Vec<(BallHandle, S)>,
        awake: usize,
    ) {
        self.swift.launch(objects, wary.iter().map(|it| it.0), awake);
        if !self.swift.is_empty() {
            wary.retain(|&(slot, _)| {
                if self.swift.holds(slot) {
                    self.exact.remove(slot);
                    self.grains.remove(slot);
                }
                !self.swift.holds(slot) || objects.balls[slot].bonds.is_some()
            });
        }
    }

    /// Lets a swift ball stay so on its new path from `now`, unless a proxy would serve it better.
    #[inline(never)]
    pub fn keep_swift(
        &mut self,
        slot: BallHandle,
        ball: &Ball,
        now: f64,
        span: f64,
    ) -> Option<Leg> {
        let proxy = self.chart.proxy(whole_path(ball, now, span));
        let stays = self.swift.follow(slot, ball) && self.count_in(proxy) <= MOST_BYSTANDERS;
        stays.then_some(Leg { slot, proxy, now, until: span })
    }

    /// The balls in `area` that are fixed, asleep or only just woken.
    #[inline]
    pub fn still_balls_in(&self, area: Rect) -> Found<BallHandle> {
        let (area, mut found) = (self.chart.proxy(area), Found::new());
        self.still.query(area, &mut found);
        self.extend_trail(area);
        found.sort_unstable();
        found
    }

    /// The lines and walls whose proxies reach into `area`.
    #[inline]
    pub fn lines_in(&self, area: Rect) -> Found<LineHandle> {
        let mut found = Found::new();
        self.lines.query(self.chart.proxy(area), &mut found);
        found
    }

    /// The gates whose proxies reach into `area`.
    pub fn gates_in(&self, area: Rect) -> Found<GateHandle> {
        let mut found = Found::new();
        self.gates.query(self.chart.proxy(area), &mut found);
        found
    }

    /// Gives all of the balls that are awake new proxies.
    pub fn move_all(&mut self, exact: &mut [Roll], grains: &mut [Roll]) {
        self.roused.drain(..).for_each(|slot| self.still.remove(slot));
        self.exact.rebuild(exact);
        self.grains.rebuild(grains);
        self.has_forgotten = false;
    }

    pub fn forget_awake_balls(&mut self) {
        if !self.has_forgotten {
            self.move_all(&mut [], &mut []);
            (self.swift, self.has_forgotten) = (Swift::default(), true);
        }
    }

    /// Files a ball on `shelf`. Call [`BroadPhase::tidy`] after one or many of these, or the next.
    pub fn shelve(&mut self, slot: BallHandle, proxy: Proxy, shelf: Shelf) {
        if !self.index_of(shelf).change(slot, proxy) {
            self.remove_ball(slot);
            self.index_of(shelf).add(slot, proxy);
        }
    }

    /// Changes the proxy of a ball that is awake.
    #[inline]
    pub fn move_ball(&mut self, slot: BallHandle, proxy: Proxy) {
        if !(self.exact.change(slot, proxy) || self.grains.change(slot, proxy)) {
            self.shelve(slot, proxy, Shelf::Exact);
        }
    }

    fn index_of(&mut self, shelf: Shelf) -> &mut Index<BallHandle> {
        match shelf {
            Shelf::Exact => &mut self.exact,
            Shelf::Grains => &mut self.grains,
            Shelf::Still => &mut self.still,
        }
    }

    pub fn remove_ball(&mut self, slot: BallHandle) {
        for index in [&mut self.exact, &mut self.grains, &mut self.still] {
            index.remove(slot);
        }
        self.swift.remove(slot);
    }

    #[inline]
    pub fn tidy(&mut self) {
        self.exact.tidy();
        self.grains.tidy();
        self.still.tidy();
    }

    /// Adds, moves or removes a line. The index of lines has to be tidied afterwards.
    pub fn file_line(&mut self, index: LineHandle, area: Option<Rect>) {
        match area.map(|area| self.chart.proxy(area)) {
            Some(proxy) if self.lines.change(index, proxy) => {}
            Some(proxy) => self.lines.add(index, proxy),
            None => self.lines.remove(index),
        }
    }

    pub fn move_gate(&mut self, gate: GateHandle, [from, to]: [Vec2; 2]) {
        self.gates.change(gate, self.chart.proxy(Rect::spanning(from, to)));
        self.gates.tidy();
    }

    /// Gives a line a new proxy, and returns the balls that are now its neighbours.
    pub fn move_line(&mut self, index: LineHandle, proxy: Rect) -> Found<BallHandle> {
        self.lines.change(index, self.chart.proxy(proxy));
        self.lines.tidy();
        self.balls_in(proxy)
    }
}
