//! The figures in `docs/physics.md` come from here.

use std::f64::consts::TAU;

use oorandom::Rand64;

use super::*;
use crate::math::direction;

/// Enough for three levels of cells, and for threads to share them.
const COUNT: usize = 4_000;
/// The points, from the first on, that are compared with the exact sum.
const SAMPLE: usize = 1_000;

fn sky_of(count: usize, mut point: impl FnMut(usize, &mut Rand64) -> (Vec2, f64)) -> Sky {
    let mut random = Rand64::new(1);
    let point = |index| {
        let (pos, strength) = point(index, &mut random);
        Point::source(pos, strength)
    };
    Sky { points: (0..count).map(point).collect(), softening: 0.0 }
}

fn in_disc(random: &mut Rand64) -> Vec2 {
    direction(TAU * random.rand_float()) * random.rand_float().sqrt()
}

fn disc(count: usize) -> Sky {
    sky_of(count, |_, random| (in_disc(random), 1.0))
}

/// Five dense cores, with thin halos that reach far out.
fn clusters(count: usize) -> Sky {
    sky_of(count, |index, random| {
        let (cluster, offset) = ((index % 5) as f64, in_disc(random));
        let offset = 0.02 * offset / (1.0 - offset.length_squared()).sqrt();
        (direction(2.0 * cluster) * cluster + offset, libm::pow(100.0, random.rand_float()))
    })
}

fn changed(mut sky: Sky, mut change: impl FnMut(usize, &mut Point)) -> Sky {
    sky.points.iter_mut().enumerate().for_each(|(index, point)| change(index, point));
    sky
}

/// The exact effect on one point, and the sum of the sizes of the pulls in it.
fn exact(sky: &Sky, target: usize) -> (Vec2, f64, f64) {
    let (mut pull, mut potential, mut sizes) = (Vec2::ZERO, 0.0, 0.0);
    for (_, source) in sky.points.iter().enumerate().filter(|&(index, _)| index != target) {
        let offset = source.pos - sky.points[target].pos;
        let distance = (offset.length_squared() + sky.softening * sky.softening).sqrt();
        if distance > 0.0 {
            let size = source.strength / (distance * distance);
            pull += offset / distance * size;
            potential -= source.strength / distance;
            sizes += offset.length() / distance * size.abs();
        }
    }
    (pull, potential, sizes)
}

/// The most that the median pull may be off, and the 99th percentile, as shares of themselves.
struct Bounds(f64, f64);
const USUAL: Bounds = Bounds(2e-5, 3e-4);
/// Where most of the pulls nearly cancel, or all of the errors line up.
const HARD: Bounds = Bounds(5e-5, 2e-3);

#[track_caller]
fn assert_accurate(sky: &Sky) {
    assert_within(USUAL, sky);
}

#[track_caller]
fn assert_within(bounds: Bounds, sky: &Sky) {
    let (pulls, potentials) = (pulls(sky), potentials(sky));
    assert!(pulls.iter().all(|pull| pull.is_finite()));
    let (mut errors, mut worst, mut worst_potential) = (Vec::new(), 0f64, 0f64);
    for point in 0..SAMPLE {
        let (pull, potential, sizes) = exact(sky, point);
        // In shares of the sizes, so that no square overflows.
        let error = ((pulls[point] - pull) / sizes).length();
        errors.push(error / (pull / sizes).length());
        worst = worst.max(error);
        worst_potential = worst_potential.max((potentials[point] / potential - 1.0).abs());
    }
    errors.sort_by(f64::total_cmp);
    let (median, percentile_99) = (errors[SAMPLE / 2], errors[SAMPLE * 99 / 100]);
    let figures = format!("{median:.1e}, {percentile_99:.1e}, {worst:.1e}, {worst_potential:.1e}");
    println!("{figures}");
    assert!(median < bounds.0 && percentile_99 < bounds.1, "{figures}");
    assert!(worst < 1e-3 && worst_potential < 1e-4, "{figures}");
}

#[test]
fn hundreds_of_points_are_summed_to_rounding() {
    for softening in [0.0, 0.1] {
        let sky = Sky { softening, ..clusters(SUMMED_DIRECTLY - 1) };
        for (point, found) in pulls(&sky).into_iter().zip(potentials(&sky)).enumerate() {
            let (pull, potential, sizes) = exact(&sky, point);
            assert!(found.0.distance(pull) < 1e-14 * sizes);
            assert!((found.1 / potential - 1.0).abs() < 1e-14);
        }
    }
}

#[test]
fn hundreds_of_travellers_are_summed_to_single_precision_or_not_at_all() {
    let travellers = |sky: &Sky| -> Vec<_> {
        let traveller = |(label, it): (usize, &Point)| hundreds::Traveller {
            ends: [it.pos; 2],
            strength: it.strength,
            label,
        };
        sky.points.iter().enumerate().map(traveller).collect()
    };
    for (scale, shift) in [(1.0, 0.0), (1e-20, 0.0), (1e20, 0.0), (1.0, 1e6)] {
        let sky = changed(clusters(601), |_, point| point.pos = point.pos * scale + shift);
        let found = hundreds::pulls(&travellers(&sky), 0.0, Level::new()).unwrap();
        assert_eq!(hundreds::pulls(&travellers(&sky), 0.0, Level::baseline()).unwrap(), found);
        for (point, found) in found.into_iter().enumerate() {
            let (pull, _, sizes) = exact(&sky, point);
            assert!(found.distance(pull) < 1e-6 * sizes);
        }
    }
    let stray =
        changed(disc(601), |index, point| point.pos.x += if index == 0 { 1e9 } else { 0.0 });
    assert!(hundreds::pulls(&travellers(&stray), 0.0, Level::new()).is_none());
}

#[test]
fn discs_and_clusters_of_any_number_are_accurate() {
    for count in [SAMPLE + 1, COUNT, 30_000] {
        assert_accurate(&disc(count));
        assert_accurate(&clusters(count));
    }
}

#[test]
fn strengths_of_both_signs_are_accurate() {
    let alternating = |sky| changed(sky, |index, it| it.strength *= [1.0, -1.0][index % 2]);
    let layered = changed(disc(COUNT), |_, point| point.strength = point.pos.x.signum());
    let negative = changed(disc(COUNT), |_, point| point.strength = -1.0);
    for sky in [alternating(disc(10_000)), alternating(clusters(COUNT)), layered, negative] {
        let (pulls, potentials) = (pulls(&sky), potentials(&sky));
        let unsigned = changed(sky.clone(), |_, point| point.strength = point.strength.abs());
        let mut errors = Vec::new();
        for point in 0..SAMPLE {
            let (pull, potential, sizes) = exact(&sky, point);
            errors.push(pulls[point].distance(pull) / pull.length());
            assert!(pulls[point].distance(pull) < 1e-3 * sizes);
            assert!((potentials[point] - potential).abs() < -1e-4 * exact(&unsigned, point).1);
        }
        errors.sort_by(f64::total_cmp);
        let (median, percentile_99) = (errors[SAMPLE / 2], errors[SAMPLE * 99 / 100]);
        println!("{median:.1e}, {percentile_99:.1e}");
        assert!(median < USUAL.0 && percentile_99 < USUAL.1, "{median:.1e}, {percentile_99:.1e}");
    }
}

#[test]
fn any_softening_is_accurate() {
    for softening in [1e-3, 0.03, 0.3, 10.0, 1e6] {
        assert_accurate(&Sky { softening, ..disc(COUNT) });
        assert_within(HARD, &Sky { softening, ..clusters(COUNT) });
    }
}

#[test]
fn scale_and_place_do_not_matter() {
    for (length, strength) in [(1e-50, 1e-100), (1e-50, 1e100), (1e50, 1e-100), (1e50, 1e100)] {
        assert_accurate(&changed(clusters(COUNT), |_, point| {
            point.pos *= length;
            point.strength *= strength;
        }));
    }
    assert_accurate(&changed(clusters(COUNT), |_, point| point.pos += Vec2::new(1e8, -3e7)));
}

#[test]
fn a_far_outlier_spoils_nothing() {
    for distance in [1e3, 1e9, 1e40] {
        let mut sky = disc(COUNT);
        sky.points[0].pos = Vec2::splat(distance);
        assert_accurate(&sky);
    }
}

#[test]
fn a_sun_and_a_giant_among_dust_move_as_accurately_as_it() {
    for sun in [1e6, 1e12, 1e40] {
        let mut sky = disc(COUNT);
        (sky.points[0].strength, sky.points[1].strength) = (sun, 1e-3 * sun);
        assert_accurate(&sky);
    }
}

#[test]
fn tight_clumps_keep_their_digits() {
    for members in [2, 30, 1_000] {
        let mut centre = Vec2::ZERO;
        assert_accurate(&sky_of(COUNT, |index, random| {
            if index % members == 0 {
                centre = in_disc(random);
            }
            (centre + 1e-9 * in_disc(random), 1.0)
        }));
    }
}

#[test]
fn a_line_and_a_lattice_are_accurate() {
    assert_accurate(&sky_of(COUNT, |_, random| (Vec2::new(random.rand_float(), 2.0), 1.0)));
    assert_accurate(&sky_of(COUNT, |i, _| (Vec2::new((i % 64) as f64, (i / 64) as f64), 1.0)));
}

#[test]
fn points_that_are_spaced_like_powers_of_two_end_the_tree() {
    let place = |index: usize| libm::exp2(0.6 * index as f64 - 450.0);
    assert_within(HARD, &sky_of(SAMPLE, |index, _| (Vec2::new(place(index), 0.0), 1.0)));
}

#[test]
fn points_on_one_spot_pull_each_other_nowhere() {
    for (softening, each) in [(0.0, 0.0), (1e-300, 0.0), (0.5, -2.0)] {
        let sky = Sky { softening, ..sky_of(COUNT, |_, _| (Vec2::ONE, 1.0)) };
        assert!(pulls(&sky).iter().all(|&pull| pull == Vec2::ZERO));
        let potential = each * (COUNT - 1) as f64;
        assert!(
            potentials(&sky).iter().all(|found| (found - potential).abs() <= -1e-6 * potential)
        );
    }
    assert_accurate(&changed(disc(COUNT), |index, point| {
        if index % 3 == 0 {
            point.pos = Vec2::splat(0.25);
        }
    }));
}

#[test]
fn points_without_strength_are_still_pulled() {
    assert_accurate(&changed(disc(COUNT), |index, point| point.strength = (index % 2) as f64));
    let weightless = changed(disc(COUNT), |_, point| point.strength = 0.0);
    assert!(pulls(&weightless).iter().all(|&pull| pull == Vec2::ZERO));
}

#[test]
fn every_point_gets_an_answer_whatever_the_numbers() {
    for wild in [f64::NAN, f64::INFINITY, f64::MAX, f64::MIN_POSITIVE] {
        for every in [1, 7, COUNT] {
            let sky = changed(disc(COUNT), |index, point| {
                if index % every == 0 {
                    point.pos.x *= wild;
                }
            });
            assert_eq!(pulls(&sky).len(), COUNT);
        }
    }
    assert!(pulls(&disc(0)).is_empty());
}

#[test]
fn the_bits_are_the_same_for_any_threads_and_vector_instructions() {
    fn bits<const PARTS: usize>(sky: &Sky, level: Level, threads: usize) -> Vec<u64> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let effects = pool.install(|| effects::<PARTS>(sky, level));
        effects.into_flattened().into_iter().map(f64::to_bits).collect()
    }
    let signed = changed(disc(COUNT), |index, point| point.strength = [1.0, -2.0][index % 2]);
    for sky in [disc(301), Sky { softening: 0.01, ..disc(COUNT) }, clusters(10_001), signed] {
        let all = |level, threads| {
            (bits::<PULL>(&sky, level, threads), bits::<PULL_AND_DEPTH>(&sky, level, threads))
        };
        let first = all(Level::new(), 1);
        for level in [Level::new(), Level::baseline()] {
            for threads in [1, 2, 5] {
                assert!(all(level, threads) == first, "{level:?} on {threads} threads");
            }
        }
    }
}
