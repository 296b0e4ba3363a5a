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
#[cfg(not(target_family = "wasm"))]
mod mp4;
pub mod page;
mod plan;
mod raster;
mod svg;
pub mod tables;
mod wav;

use std::cell::RefCell;
use std::io::{self, Write};

use glam::UVec2;
use tiny_skia::Pixmap;

use crate::host::files::{Draft, SaveError};
use crate::picture::{Picture, Sheet};
use crate::timeline::Replay;
use ahead::Pages;
use camera::Camera;
pub use length::{Outlook, seek_end};
pub use plan::{Format, Plan, SIDES, TOP_FPS};

/// Plays `replay` from its start into `out`, a frame at a time. `go_on` hears which tick it has
/// reached, and may call it off.
pub async fn render(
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
    let write = async {
        let still_wanted = || check_wanted(None);
        let is_film = matches!(plan.format, Format::Gif | Format::Mp4);
        camera.wind_towards(if is_film { plan.start } else { plan.end }).await?;
        match plan.format {
            Format::Svg => svg::write(&mut out, &camera.shoot(plan.last_moment())?.draw())?,
            Format::Png => {
                out.write_all(&camera.shoot(plan.last_moment())?.paint().encode_png()?)?;
            }
            Format::Wav => wav::write(&mut out, camera.finish()?, still_wanted).await?,
            Format::Gif => {
                gif::write(&mut out, plan, pages(plan, &mut camera)).await?;
                camera.finish()?;
            }
            #[cfg(not(target_family = "wasm"))]
            Format::Mp4 => {
                mp4::write(&out, plan, pages(plan, &mut camera), still_wanted)?;
                let track = camera.finish()?;
                plan.is_heard().then(|| mp4::add_sound(&out, track, still_wanted)).transpose()?;
            }
            #[cfg(target_family = "wasm")]
            Format::Mp4 => plan.check().map_err(io::Error::other)?,
        }
        still_wanted()
    };
    write.await.map_err(SaveError::at(out.path()))?;
    out.finish()
}

fn pages(
    plan: &Plan,
    camera: &mut Camera<impl FnMut(u64) -> io::Result<()>>,
) -> impl Iterator<Item = io::Result<Pixmap>> {
    Pages::of(plan.moments().map(|moment| camera.shoot(moment)), plan.size)
}

/// A PNG of just the `area` of a picture, at so many `pixels_per_point`.
pub fn screenshot(picture: &Picture, sheet: Sheet, pixels_per_point: f64) -> io::Result<Vec<u8>> {
    let size = (sheet.area.size() / sheet.point * pixels_per_point).round().as_uvec2();
    let size = size.clamp(UVec2::splat(*SIDES.start()), UVec2::splat(*SIDES.end()));
    Ok(raster::paint(&drawing::Drawing::on(picture, sheet, size)).encode_png()?)
}

/// The pixels of a plan's last moment, as red, green, blue and alpha. It has no words, which would
/// be too small to read.
pub async fn thumbnail(replay: &mut Replay, plan: &Plan) -> io::Result<Vec<u8>> {
    let mut camera = Camera::new(replay, plan, |_| Ok(()));
    camera.wind_towards(plan.end).await?;
    let mut drawing = camera.shoot(plan.last_moment())?.without_scores().draw();
    drawing.marks.retain(|mark| !matches!(mark.form, drawing::Form::Text { .. }));
    Ok(raster::paint(&drawing).take())
}
