use super::*;
use crate::picture::{Look, Notes, Region, Sheet};
use crate::scene::Scene;
use crate::world::World;

const AREA: Region = Region { min: DVec2::splat(-4.0), max: DVec2::splat(4.0) };

fn notes(scene: &str, overlays: &[Overlay], arrow_scale: f64) -> Notes {
    let world = World::new(&Scene::parse(scene).unwrap());
    let (mut picture, mut look) = (Picture::of(&world), Look::plain(&world));
    (look.view.show, look.view.arrow_scale) = (overlays.to_vec(), arrow_scale);
    picture.traces.suit(&look.view);
    picture.traces = picture.traces.for_picture(&world, None);
    Notes::of(&picture, Sheet { look: &look, area: AREA, point: 0.01 })
}

fn numbers(scene: &str, overlays: &[Overlay]) -> Vec<String> {
    notes(scene, overlays, 1.0).texts.into_iter().map(|it| it.text).collect()
}

fn arm(fields: &str) -> String {
    format!(
        "(world: (gravity: (0, -10)),
          lines: [(from: (0, 0), to: (2, 0), mass: 3, hinged: true, pivot: (0, 0), {fields})])"
    )
}

#[test]
fn a_hinged_rod_has_its_torques_about_the_hinge() {
    // As it starts to fall, its hinge bears a quarter of its weight.
    let falling = ["weight 30.0 N, -30.0 N m", "joint 7.50 N", "net torque -30.0 N m"];
    assert_eq!(numbers(&arm(""), &[Overlay::Forces]), falling);
    let held = numbers(&arm("motor: (speed: 0, most: 99)"), &[Overlay::Forces]);
    assert_eq!(held[1..], ["joint 30.0 N", "motor 30.0 N m"]);
}

#[test]
fn a_body_has_the_velocity_of_its_centre_of_mass() {
    assert_eq!(numbers(&arm("spin: 90"), &[Overlay::Velocity]), ["v 1.57 m/s"]);
}

#[test]
fn the_net_force_runs_down_a_slope_and_is_zero_on_the_level() {
    let on = |line: &str, pos: &str| {
        let scene = format!(
            "(world: (gravity: (0, -10)), balls: [(pos: {pos}, radius: 0.5, mass: 2)],
              lines: [({line})])"
        );
        numbers(&scene, &[Overlay::NetForce, Overlay::Components])
    };
    // The sine of this slope is 0.6.
    let parts = ["net force 12.0 N", "net force x 9.60 N", "net force y -7.20 N"];
    assert_eq!(on("from: (-4, 3), to: (4, -3)", "(0.3, 0.4)"), parts);
    assert_eq!(on("from: (-4, 0), to: (4, 0)", "(0, 0.5)"), ["net force 0 N"]);
}

#[test]
fn components_by_themselves_are_those_of_the_velocity() {
    let parts = numbers("(balls: [(pos: (0, 0), vel: (-3, 4))])", &[Overlay::Components]);
    assert_eq!(parts, ["v 5.00 m/s", "vx -3.00 m/s", "vy 4.00 m/s"]);
}

#[test]
fn arrows_that_are_too_long_stay_on_the_sheet_with_their_numbers() {
    let scene = "(world: (gravity: (0, -10)), balls: [(pos: (-2, 1), vel: (-3, 4))],
                  lines: [(from: (1, 0), to: (2, 0), mass: 3, vel: (7, 0))])";
    let overlays = [Overlay::Velocity, Overlay::Forces, Overlay::Components];
    let long = notes(scene, &overlays, 1000.0);
    for shape in &long.over {
        let reach = shape.axis * shape.half_size.x;
        assert!(AREA.contains(shape.center - reach) && AREA.contains(shape.center + reach));
    }
    let texts: Vec<_> = long.texts.into_iter().map(|it| it.text).collect();
    assert_eq!((texts.len(), texts), (6, numbers(scene, &overlays)));
}
