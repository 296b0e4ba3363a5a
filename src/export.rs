//! Turns runs into files for other programs: tables, pictures, films and sound.
//!
//! The `camera` shoots each moment of a `plan`, which becomes a `drawing` of the shapes that the
//! window draws too. `svg` writes a drawing as it is, and `raster` turns it into pixels for the other
//! formats. For a film that is done `ahead`, on all cores.

mod ahead;
mod camera;
mod drawing;
mod gif;
pub mod graph;
mod length;
mod lettering;
mod mp4;
mod plan;
mod raster;
mod svg;
pub mod tables;
mod wav;

use std::cell::RefCell;
use std::io::{self, Write};

use glam::UVec2;

use crate::host::files::{Draft, SaveError};
use crate::picture::{Picture, Sheet};
use crate::timeline::Replay;
use ahead::Pages;
use camera::Camera;
pub use length::{Outlook, seek_end};
pub use plan::{Format, Plan, SIDES, TOP_FPS};

/// Plays `replay` from its start into `out`, a frame at a time. `go_on` hears which tick it has
/// reached, and may call it off.
pub fn render(
    replay: &mut Replay,
    plan: &Plan,
    mut out: Draft,
    go_on: impl FnMut(u64) -> bool,
) -> Result<(), SaveError> {
    let reached = RefCell::new((0, go_on));
    let check_wanted = |tick: Option<u64>| {
        let (last, go_on) = &mut *reached.borrow_mut();
        *last = tick.unwrap_or(*last);
        if go_on(*last) { Ok(()) } else { Err(io::Error::other("it was called off")) }
    };
    let mut camera = Camera::new(replay, plan, |tick| check_wanted(Some(tick)));
    let write = || -> io::Result<()> {
        let still_wanted = || check_wanted(None);
        match plan.format {
            Format::Svg => svg::write(&mut out, &camera.shoot(plan.last_moment())?.draw()),
            Format::Png => out.write_all(&camera.shoot(plan.last_moment())?.paint().encode_png()?),
            Format::Wav => wav::write(&mut out, camera.finish()?, still_wanted),
            Format::Gif | Format::Mp4 => {
                rayon::in_place_scope(|scope| {
                    let frames = plan.moments().map(|moment| camera.shoot(moment));
                    let pages = Pages::of(frames, plan.size, scope);
                    match plan.format {
                        Format::Gif => gif::write(&mut out, plan, pages),
                        _ => mp4::write(&out, plan, pages, still_wanted),
                    }
                })?;
                let track = camera.finish()?;
                if plan.is_heard() { mp4::add_sound(&out, track, still_wanted) } else { Ok(()) }
            }
        }
    };
    write().and_then(|()| check_wanted(None)).map_err(SaveError::at(out.path()))?;
    out.finish()
}

/// A PNG of just the `area` of a picture, at so many `pixels_per_point`.
pub fn screenshot(picture: &Picture, sheet: Sheet, pixels_per_point: f64) -> io::Result<Vec<u8>> {
    let size = (sheet.area.size() / sheet.point * pixels_per_point).round().as_uvec2();
    let size = size.clamp(UVec2::splat(*SIDES.start()), UVec2::splat(*SIDES.end()));
    Ok(raster::paint(&drawing::Drawing::on(picture, sheet, size)).encode_png()?)
}

/// The pixels of a plan's last moment, as red, green, blue and alpha. It has no words, which would
/// be too small to read.
pub fn thumbnail(replay: &mut Replay, plan: &Plan) -> io::Result<Vec<u8>> {
    let mut drawing = Camera::new(replay, plan, |_| Ok(())).shoot(plan.last_moment())?.draw();
    drawing.marks.retain(|mark| !matches!(mark.form, drawing::Form::Text { .. }));
    Ok(raster::paint(&drawing).take())
}
