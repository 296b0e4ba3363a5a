//! The event loop of one strip of a gas. It only reads the world, and keeps what it changes to
//! itself.

use super::flyer::Flyer;
use super::lanes::{Catch, Entry};
use super::outcome::{Hit, Outcome};
use super::sieve::Sieve;
use super::sketch::{Easel, Scale, Sketch};
use super::survey::Members;
use crate::engine::books::Toll;
use crate::engine::bounce;
use crate::engine::collide::{Depth, Finding, Found, Proxy, View, straight_touch};
use crate::engine::flight::borders::Band;
use crate::engine::flight::calendar::{Calendar, Dated};
use crate::engine::handle::{BallHandle, LineHandle};
use crate::engine::motion::Material;
use crate::engine::objects::{Contact, FETCH_AHEAD, Noise, Objects, Partner, Role};
use crate::engine::tolerance::*;

/// Something has come up that takes more than a plain bounce.
#[derive(Debug)]
pub struct NoGas;

#[inline(always)]
pub fn ensure(is_plain: bool) -> Result<(), NoGas> {
    if is_plain { Ok(()) } else { Err(NoGas) }
}

/// What a strip goes by.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub view: View<'a>,
    pub easel: &'a Easel,
    pub band: Band,
    pub scale: Scale,
    pub most_impacts: u64,
    /// Whether to keep a log.
    pub is_watched: bool,
}

#[derive(Clone, Copy, Debug)]
enum Other {
    Entry(Entry),
    Peg(BallHandle),
    Line(LineHandle),
}

/// An impact to come, unless either ball has another first.
#[derive(Clone, Copy, Debug)]
struct Meeting {
    time: f64,
    /// Of two balls, the one with the lower slot.
    entry: Entry,
    other: Other,
    /// How many both had had together, when it was foreseen.
    impacts: u32,
}

#[derive(Clone, Copy, Debug)]
struct Seat {
    impacts: u32,
    /// Its place among the flyers, if it has one.
    flyer: u32,
}

/// A thread uses the same one for all of its strips, so that it stays in the cache.
#[derive(Debug, Default)]
pub struct Strip {
    sieve: Sieve,
    seats: Vec<Seat>,
    flyers: Vec<Flyer>,
    calendar: Calendar<Meeting>,
    catch: Catch,
    obstacles: Obstacles,
    /// Only for the start of a slice.
    is_paired: Vec<bool>,
    listed: Vec<Entry>,
}

impl Strip {
    /// Follows some `members` to the end of the slice.
    pub fn fly(
        &mut self,
        members: &[&Members],
        setting: &Setting,
        outcome: &mut Outcome,
    ) -> Result<(), NoGas> {
        self.begin(members, setting)?;
        outcome.impacts = 0;
        outcome.log.clear();
        let (mut impacts_left, mut day) = (setting.most_impacts, 0);
        while let Some(meeting) =
            self.calendar.pop(|it| it.impacts == impacts_of(&self.seats, it.entry, it.other))
        {
            impacts_left = impacts_left.checked_sub(1).ok_or(NoGas)?;
            if std::mem::replace(&mut day, self.calendar.today()) != day {
                self.prefetch_day(day + 1);
            }
            let Meeting { time, entry, other, .. } = meeting;
            let partner = match other {
                Other::Entry(them) => self.bounce_pair([entry, them], time, setting)?,
                Other::Peg(peg) => self.bounce_off(entry, Partner::Ball(peg), time, setting)?,
                Other::Line(line) => self.bounce_off(entry, Partner::Line(line), time, setting)?,
            };
            let leader = &self.flyers[self.seats[entry as usize].flyer as usize];
            outcome.impacts += u64::from(leader.is_owned);
            if setting.is_watched && leader.is_owned {
                outcome.log.push(Hit { time, ball: leader.slot, partner });
            }
        }
        let bounced = self.flyers.iter().filter(|it| it.has_bounced());
        outcome.sum_up(bounced, setting.view.objects.balls.len());
        Ok(())
    }

    #[inline(always)]
    fn prefetch_day(&self, day: usize) {
        for &Meeting { entry, other, .. } in self.calendar.events_of(day) {
            let them = if let Other::Entry(them) = other { them } else { entry };
            self.flyers[self.seats[entry as usize].flyer as usize].prefetch();
            self.flyers[self.seats[them as usize].flyer as usize].prefetch();
        }
    }

    fn begin(&mut self, members: &[&Members], setting: &Setting) -> Result<(), NoGas> {
        let View { objects, broad, .. } = setting.view;
        self.sieve.fill(members, setting.scale);
        self.sieve.sift_all(broad.simd, &mut self.catch);
        self.copy_paired_balls(setting);
        self.calendar.open(objects.clock.span, 2 * self.catch.pairs.len());
        for place in 0..self.catch.pairs.len() {
            self.foresee_pair(self.catch.pairs[place], 0.0, setting)?;
        }
        let exposed =
            self.sieve.batches(broad.simd).filter(|it| self.obstacles.look_in(it.1, setting));
        self.listed.clear();
        self.listed.extend(exposed.flat_map(|(entries, _)| entries));
        for place in 0..self.listed.len() {
            let entry = self.listed[place];
            self.foresee_obstacles(entry, self.sieve.sketch(entry).bounds_from(0.0), setting)?;
        }
        Ok(())
    }

    /// One by one, each would keep the thread waiting for the memory.
    fn copy_paired_balls(&mut self, setting: &Setting) {
        let (balls, entries) = (&setting.view.objects.balls, self.sieve.slots.len());
        self.flyers.clear();
        self.seats.clear();
        self.seats.resize(entries, Seat { impacts: 0, flyer: u32::MAX });
        self.is_paired.clear();
        self.is_paired.resize(entries, false);
        self.catch
            .pairs
            .as_flattened()
            .iter()
            .for_each(|&entry| self.is_paired[entry as usize] = true);
        self.listed.resize(entries, 0);
        let mut count = 0;
        for (entry, &is_paired) in (0..).zip(&self.is_paired) {
            self.listed[count] = entry;
            count += usize::from(is_paired);
        }
        for place in 0..count {
            let coming = self.listed[(place + FETCH_AHEAD).min(count - 1)];
            balls[self.sieve.slots[coming as usize]].prefetch();
            self.copy_ball(self.listed[place], setting);
        }
    }

    /// The place of an entry's flyer.
    #[inline(always)]
    fn flyer_of(&mut self, entry: Entry, setting: &Setting) -> usize {
        if self.seats[entry as usize].flyer == u32::MAX {
            self.copy_ball(entry, setting);
        }
        self.seats[entry as usize].flyer as usize
    }

    fn copy_ball(&mut self, entry: Entry, Setting { view, band, .. }: &Setting) {
        let (slot, sketch) = (self.sieve.slots[entry as usize], self.sieve.sketch(entry));
        let (anchor, touches) = (sketch.middle(), band.borders_touched_by(sketch.bounds_from(0.0)));
        self.seats[entry as usize].flyer = self.flyers.len() as u32;
        self.flyers.push(Flyer::new(
            slot,
            &view.objects.balls[slot],
            anchor,
            band.owns(anchor),
            touches,
        ));
    }

    /// `now` is when the later of their paths began, so each strip works out the very same time.
    #[inline(always)]
    fn foresee_pair(
        &mut self,
        [a, b]: [Entry; 2],
        now: f64,
        setting: &Setting,
    ) -> Result<(), NoGas> {
        let (Objects { clock, laws, .. }, places) =
            (setting.view.objects, [self.flyer_of(a, setting), self.flyer_of(b, setting)]);
        let (ours, theirs) =
            (self.flyers[places[0]].ball(laws.gravity), self.flyers[places[1]].ball(laws.gravity));
        let (offset, vel) =
            (ours.pos_at(now) - theirs.pos_at(now), ours.vel_at(now) - theirs.vel_at(now));
        let (reach, size) = (ours.radius + theirs.radius, ours.radius.min(theirs.radius));
        if offset.length_squared() <= (reach + SAME_INSTANT * size).powi(2) {
            // An impact that runs on through touching balls is a wave.
            let is_shallow = offset.length() >= reach - SKIM_DEPTH * size;
            return ensure(a == b || (now == 0.0 && is_shallow && offset.dot(vel) > 0.0));
        }
        let noise = || Noise::between(&ours, &theirs, clock.tick_seconds);
        if let Some(wait) = straight_touch(offset, vel, reach, clock.span - now, noise) {
            let is_first = self.sieve.slots[a as usize] < self.sieve.slots[b as usize];
            let (entry, them) = std::hint::select_unpredictable(is_first, (a, b), (b, a));
            self.note(now + wait, entry, Other::Entry(them));
        }
        Ok(())
    }

    #[inline(always)]
    fn foresee_obstacles(
        &mut self,
        entry: Entry,
        bounds: Proxy,
        setting: &Setting,
    ) -> Result<(), NoGas> {
        if !self.obstacles.look_in(bounds, setting) {
            return Ok(());
        }
        while let Some(line) = self.obstacles.lines.pop() {
            self.foresee_obstacle(entry, (Other::Line(line), Partner::Line(line)), setting)?;
        }
        while let Some(peg) = self.obstacles.pegs.pop() {
            self.foresee_obstacle(entry, (Other::Peg(peg), Partner::Ball(peg)), setting)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn foresee_obstacle(
        &mut self,
        entry: Entry,
        (other, partner): (Other, Partner),
        setting: &Setting,
    ) -> Result<(), NoGas> {
        let (view, place) = (setting.view, self.flyer_of(entry, setting));
        let (slot, ball) =
            (self.flyers[place].slot, self.flyers[place].ball(view.objects.laws.gravity));
        let contact = view.objects.contact_of(slot, &ball, partner, ball.since);
        let is_touching = contact.gap <= SAME_INSTANT * contact.size;
        let is_leaving = contact.parting_speed() > 0.0 && contact.gap > -SKIM_DEPTH * contact.size;
        let may_settle =
            contact.gap < REST_HEIGHT * contact.size && contact.hops_less_than(REST_HEIGHT);
        ensure((is_leaving || !is_touching) && !may_settle)?;
        match view.search_for(&ball, contact, Depth::default(), ball.since, view.objects.clock.span)
        {
            Finding::Never => {}
            Finding::At(time) => self.note(time, entry, other),
            Finding::NotBefore(_) => return Err(NoGas),
        }
        Ok(())
    }

    #[inline(always)]
    fn note(&mut self, time: f64, entry: Entry, other: Other) {
        let impacts = impacts_of(&self.seats, entry, other);
        self.calendar.push(Meeting { time, entry, other, impacts });
    }

    /// Returns the second, as the partner of the first.
    #[inline(always)]
    fn bounce_pair(
        &mut self,
        entries: [Entry; 2],
        time: f64,
        setting: &Setting,
    ) -> Result<Partner, NoGas> {
        let (objects, gravity) = (setting.view.objects, setting.view.objects.laws.gravity);
        let seats = [self.count_impact(entries[0]), self.count_impact(entries[1])];
        let places = [seats[0].flyer as usize, seats[1].flyer as usize];
        let [ours, theirs] = self.flyers.get_disjoint_mut(places).map_err(|_| NoGas)?;
        let (our_ball, their_ball) = (ours.ball(gravity), theirs.ball(gravity));
        let contact = Contact::between([ours.slot, theirs.slot], [&our_ball, &their_ball], time);
        let material = Material::between(
            ours.surface(objects),
            theirs.surface(objects),
            &objects.laws,
            contact.size,
        );
        ensure(is_plain_bounce(
            objects,
            &contact,
            material,
            seats[0].impacts.min(seats[1].impacts),
        ))?;

        let before = [our_ball.motion_at(time), their_ball.motion_at(time)];
        let [mut a, mut b] = before;
        let impulse = bounce::off_ball(&mut a, &mut b, contact.normal, material);
        ours.redirect(a, time, contact.partner, gravity);
        theirs.redirect(b, time, Partner::Ball(contact.ball), gravity);
        ours.toll.add(Toll::of_blow([before, [a, b]], contact.normal, impulse, material));
        self.look_ahead(entries, places, time, setting).map(|()| contact.partner)
    }

    /// Returns the `partner`.
    #[inline(never)]
    fn bounce_off(
        &mut self,
        entry: Entry,
        partner: Partner,
        time: f64,
        setting: &Setting,
    ) -> Result<Partner, NoGas> {
        let (objects, seat) = (setting.view.objects, self.count_impact(entry));
        let flyer = &mut self.flyers[seat.flyer as usize];
        let ball = flyer.ball(objects.laws.gravity);
        let contact = objects.contact_of(flyer.slot, &ball, partner, time);
        let material = objects.material(&contact);
        let grazes = -contact.parting_speed() < GRAZE * contact.sliding_speed().abs();
        ensure(is_plain_bounce(objects, &contact, material, seat.impacts))?;
        ensure(objects.blocks(&contact, time) && !grazes)?;

        let before = [ball.motion_at(time), objects.partner_motion(&contact, time)];
        let [mut ours, mut theirs] = before;
        let impulse = match partner {
            Partner::Ball(_) => bounce::off_ball(&mut ours, &mut theirs, contact.normal, material),
            _ => bounce::off_line(&mut ours, theirs, contact.normal, material),
        };
        flyer.redirect(ours, time, partner, objects.laws.gravity);
        flyer.toll.add(Toll::of_blow([before, [ours, theirs]], contact.normal, impulse, material));
        self.look_ahead([entry], [seat.flyer as usize], time, setting).map(|()| partner)
    }

    #[inline(always)]
    fn count_impact(&mut self, entry: Entry) -> Seat {
        self.seats[entry as usize].impacts += 1;
        self.seats[entry as usize]
    }

    /// Foresees all that the balls of an impact meet on their new paths. They cannot meet each
    /// other.
    #[inline(always)]
    fn look_ahead<const N: usize>(
        &mut self,
        entries: [Entry; N],
        places: [usize; N],
        time: f64,
        setting: &Setting,
    ) -> Result<(), NoGas> {
        let View { objects, broad, .. } = setting.view;
        let (now, mut sketches) = ((time / objects.clock.span) as f32, [Sketch::default(); N]);
        for side in 0..N {
            sketches[side] =
                setting.easel.sketch(&self.flyers[places[side]].ball(objects.laws.gravity));
        }
        self.sieve.sift(broad.simd, entries, &sketches, now, &mut self.catch);
        for &[_, them] in &self.catch.pairs {
            self.flyers
                .get(self.seats[them as usize].flyer as usize)
                .inspect(|it| it.prefetch_path());
        }
        for side in 0..N {
            let (flyer, bounds) = (&mut self.flyers[places[side]], sketches[side].bounds_from(now));
            let [lower, upper] = setting.band.borders_touched_by(bounds);
            flyer.has_touched = [flyer.has_touched[0] | lower, flyer.has_touched[1] | upper];
            self.sieve.redraw(entries[side], &sketches[side], bounds, flyer.anchor);
            self.foresee_obstacles(entries[side], bounds, setting)?;
        }
        for place in 0..self.catch.pairs.len() {
            self.foresee_pair(self.catch.pairs[place], time, setting)?;
        }
        Ok(())
    }
}

#[inline(always)]
fn impacts_of(seats: &[Seat], entry: Entry, other: Other) -> u32 {
    let theirs = if let Other::Entry(them) = other { seats[them as usize].impacts } else { 0 };
    seats[entry as usize].impacts + theirs
}

#[derive(Debug, Default)]
struct Obstacles {
    lines: Found<LineHandle>,
    pegs: Found<BallHandle>,
}

impl Obstacles {
    /// Lists those that sketches within `bounds` may meet, and returns whether there are any.
    #[inline(always)]
    fn look_in(&mut self, bounds: Proxy, setting: &Setting) -> bool {
        let (View { objects, broad, .. }, area) = (setting.view, setting.easel.on_ground(bounds));
        self.lines.clear();
        self.pegs.clear();
        broad.lines.query(area, &mut self.lines);
        broad.still.query(area, &mut self.pegs);
        if !self.pegs.is_empty() {
            // Sleepers that have only just woken are still filed among them.
            self.pegs.retain(|it| objects.balls[*it].role == Role::Fixed);
        }
        !(self.lines.is_empty() && self.pegs.is_empty())
    }
}

/// Whether a contact would bounce as it is, and be counted. Both sides have had so many `impacts`.
#[inline(always)]
fn is_plain_bounce(objects: &Objects, contact: &Contact, material: Material, impacts: u32) -> bool {
    let approach = -contact.parting_speed() * objects.clock.tick_seconds;
    let (top_speed, most_impacts) = match material.is_lossless() {
        true => (TOP_IMPACT_SPEED, JAM_IMPACTS),
        false => (TOP_BUMPER_SPEED, COLLAPSE_IMPACTS),
    };
    let least_height = if material.is_elastic() { NEGLIGIBLE_HEIGHT } else { TREMBLE_HEIGHT };
    approach > 0.0
        && approach <= top_speed * contact.size
        && impacts <= most_impacts
        && !contact.hops_less_than(REST_HEIGHT)
        && !objects.is_too_slow_to_rise(contact, least_height)
}

/// Meetings at one instant have no ball in common, or they would be a wave. So their order is free.
impl Dated for Meeting {
    #[inline(always)]
    fn time(&self) -> f64 {
        self.time
    }

    #[inline(always)]
    fn is_before(&self, other: &Self) -> bool {
        self.time < other.time
    }
}
