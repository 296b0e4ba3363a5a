//! No gallery scene loses its exactness at either end of a slider.

use carom::{Scene, World};

use crate::bench::*;

/// The ends of the sliders that every scene has.
const DIALS: [&str; 6] =
    ["gravity.y=0", "gravity.y=-30", "bounce=0", "bounce=1", "friction=1", "drag=2"];
/// Balls times seconds that a case may take.
const BALL_SECONDS: f64 = 300.0;

#[test]
fn every_slider_of_every_gallery_scene_can_go_to_both_ends() {
    for name in Scene::built_in_names() {
        let scene = Scene::built_in(name).unwrap();
        let changed = |change: &dyn Fn(&mut Scene)| {
            let mut scene = scene.clone();
            change(&mut scene);
            World::new(&scene)
        };
        let ends =
            scene.sliders().enumerate().flat_map(|(index, it)| [(index, it.min), (index, it.max)]);
        let own = ends.map(|(index, end)| {
            (format!("slider {index} at {end}"), changed(&|it| it.set_slider(index, end).unwrap()))
        });
        let common = DIALS.iter().map(|dial| {
            (dial.to_string(), changed(&|it| it.set([format!("world.{dial}")]).unwrap()))
        });
        for (case, mut world) in own.chain(common) {
            let seconds = (BALL_SECONDS / world.balls().len() as f64).clamp(0.05, 4.0);
            let reasons: Vec<_> = world.run_with_fallbacks_to(seconds).fallback_reasons().collect();
            assert_eq!(reasons, [], "{name} with {case}");
        }
    }
}
