//! The four steps of an impact that a body takes part in.

use glam::DVec2;

use super::{DIGITS, INDICES, Line, number_and_time, totals};
use crate::app::ui::dock::impacts::top_speed;
use crate::format;
use crate::timeline::NamedImpact;
use crate::world::Collision;

/// The plain law is shown if it gives the engine's impulse to this share.
const AGREEMENT: f64 = 1e-7;

/// An impact, with the sizes that its numbers are rounded by.
struct Working<'a> {
    it: &'a Collision,
    speed: f64,
    /// The longer of the arms from a centre to the point of contact.
    arm: f64,
    /// 1 if x′ runs along the normal, and -1 if against it.
    side: f64,
}

pub fn steps(NamedImpact { collision: it, names }: &NamedImpact) -> [(String, Vec<Line>); 4] {
    let working = Working::of(it);
    let mut before = Vec::new();
    for (party, name) in names.iter().enumerate() {
        before.push((working.introduce(party, name), Some(party)));
        before.extend(working.motion(party, 0));
    }
    before.push(number_and_time(it));
    let movers = (0..2).filter(|&party| it.parties[party].mass.is_some());
    let after = movers.flat_map(|party| working.motion(party, 1)).chain(totals(it));
    [
        ("Just before", before),
        ("Levers and effective masses", working.levers()),
        ("Momentum traded along x′", working.exchange()),
        ("Pushed and turned", after.collect()),
    ]
    .map(|(heading, lines)| (heading.to_owned(), lines))
}

impl<'a> Working<'a> {
    fn of(it: &'a Collision) -> Self {
        let point_speeds = [0, 1].map(|party| it.point_speed(party));
        Self {
            it,
            speed: point_speeds.as_flattened().iter().fold(top_speed(it), |a, b| a.max(b.abs())),
            arm: it.parties.iter().map(|party| party.pos.distance(it.point)).fold(0.0, f64::max),
            side: it.normal.dot(it.x_axis()).signum(),
        }
    }

    /// The speed u of a party's point of contact along x′, before and after.
    fn point_speed(&self, party: usize) -> [f64; 2] {
        self.it.point_speed(party).map(|speed| speed * self.side)
    }

    fn as_speed(&self, value: f64) -> String {
        format::beside(value, self.speed, DIGITS)
    }

    fn introduce(&self, party: usize, name: &str) -> String {
        let party = self.it.parties[party];
        let mass = party.mass.map(|it| format!(", {} kg", format::setting(it)));
        let inertia = party.inertia.map(|it| format!(", I = {} kg m²", measured(it)));
        [Some(name.to_owned()), mass, inertia].into_iter().flatten().collect()
    }

    /// Nothing for what is fixed and stands still.
    fn motion(&self, party: usize, when: usize) -> impl Iterator<Item = Line> + use<> {
        let (it, index) = (self.it.parties[party], INDICES[party]);
        let vel = (it.mass.is_some() || it.vel[0] != DVec2::ZERO).then(|| {
            format!("v{index} = {} m/s", format::vector(it.vel[when], self.speed, DIGITS))
        });
        let spin = it.inertia.map(|_| {
            let scale = it.spin[0].abs().max(it.spin[1].abs()).max(self.speed / self.arm);
            format!("ω{index} = {} rad/s", format::beside(it.spin[when], scale, DIGITS))
        });
        vel.into_iter().chain(spin).map(move |text| (text, Some(party)))
    }

    fn levers(&self) -> Vec<Line> {
        let angle = format::beside(self.it.x_axis().to_angle().to_degrees(), 100.0, 5);
        let mut lines = vec![
            (format!("x′ is the line of the push, at {angle}°."), None),
            ("u = vx′ + ω d, and 1/m* = 1/m + d²/I".to_owned(), None),
        ];
        for (party, index) in INDICES.into_iter().enumerate() {
            let speed = format!("u{index} = {} m/s", self.as_speed(self.point_speed(party)[0]));
            if self.it.parties[party].inertia.is_some() {
                let lever = format::beside(self.it.lever(party) * self.side, self.arm, DIGITS);
                lines.push((format!("d{index} = {lever} m"), Some(party)));
            }
            let mass = self.it.effective_mass(party);
            let mass = mass.map(|it| format!(", m{index}* = {} kg", measured(it)));
            lines.push((speed + &mass.unwrap_or_default(), Some(party)));
        }
        lines
    }

    /// The law of two balls, with the effective masses in the place of the true ones.
    fn exchange(&self) -> Vec<Line> {
        let it = self.it;
        // Momentum along x′ passes from the one on the left to the one on the right.
        let [left, right] = if self.side < 0.0 { [0, 1] } else { [1, 0] };
        let closing = self.point_speed(left)[0] - self.point_speed(right)[0];
        let masses: Vec<_> =
            (0..2).filter_map(|party| Some((party, it.effective_mass(party)?))).collect();
        let gives: f64 = masses.iter().map(|(_, mass)| mass.recip()).sum();
        let is_plain = ((1.0 + it.bounce) * closing / gives - it.push).abs() <= AGREEMENT * it.push;
        let passes = format!("{} N s passes from {} to {}", measured(it.push), left + 1, right + 1);
        let mut lines = if is_plain {
            let law: Vec<_> = masses.iter().map(|it| format!("1/m{}*", INDICES[it.0])).collect();
            let terms: Vec<_> = masses.iter().map(|it| format!("1/{}", measured(it.1))).collect();
            let (factor, closing) = (format::setting(1.0 + it.bounce), self.as_speed(closing));
            vec![
                format!(
                    "J = (1 + e)(u{} − u{}) / ({})",
                    INDICES[left],
                    INDICES[right],
                    law.join(" + ")
                ),
                format!("= {factor} × {closing} / ({})", terms.join(" + ")),
                format!("= {passes}"),
            ]
        } else if it.shared {
            let why = "Joints or other contacts push too, so m* alone does not give J.";
            vec![why.to_owned(), format!("J = {passes}")]
        } else {
            let why = "Friction changes u too, so m* alone does not give J.";
            vec![why.to_owned(), format!("J = {passes}")]
        };
        if it.friction != 0.0 {
            lines.push(format!("Friction passes {} N s sideways.", measured(it.friction.abs())));
        } else if !it.shared {
            lines.push("vx′ changes by J/m, and ω by J d/I.".to_owned());
        }
        let after = masses.iter().map(|&(party, _)| {
            let speed = self.as_speed(self.point_speed(party)[1]);
            (format!("u{} = {speed} m/s", INDICES[party]), Some(party))
        });
        lines.into_iter().map(|line| (line, None)).chain(after).collect()
    }
}

fn measured(value: f64) -> String {
    format::measurement(value, DIGITS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::sandbox::tests::{sandbox, step};

    /// The text of the steps when a ball hits a stick at 3 m/s, half a metre above its middle.
    fn text(stick: &str) -> String {
        let mut sandbox = sandbox(&format!(
            r#"(world: (gravity: (0, 0), bounce: 1, friction: 0), view: (panel: Steps),
                balls: [(name: "red", pos: (-1, 0.5), vel: (3, 0))],
                lines: [(from: (0, -1), to: (0, 1), mass: 3, {stick})])"#
        ));
        step(&mut sandbox, 20);
        let lines = steps(&sandbox.snapshot().impacts[0]).into_iter().flat_map(|step| step.1);
        lines.map(|line| line.0 + "\n").collect()
    }

    #[test]
    fn a_stick_that_is_hit_off_centre_shows_its_lever_and_its_effective_mass() {
        // I = 1, m* = 1 / (1/3 + 1/4) = 12/7, and J = 6 / (1 + 7/12) = 72/19.
        let text = text("");
        for line in [
            "body 1, 3 kg, I = 1.000 kg m²",
            "d₂ = -0.5000 m",
            "u₂ = 0.000 m/s, m₂* = 1.714 kg",
            "= 2 × 3.000 / (1/1.000 + 1/1.714)",
            "= 3.789 N s passes from 1 to 2",
            "v₂ = (1.263, 0.000) m/s",
            "ω₂ = -1.895 rad/s",
        ] {
            assert!(text.lines().any(|it| it == line), "{line} in\n{text}");
        }
    }

    #[test]
    fn a_hinge_takes_part_so_the_plain_law_is_not_claimed() {
        // About the hinge m* = 4 / 1.5², and J = 6 / (1 + 9/16).
        let text = text("hinged: true, pivot: (0, -1)");
        assert!(text.contains("J = 3.840 N s") && !text.contains("(1 + e)"), "{text}");
    }
}
