//! Puts flags and photos on balls.

use std::path::Path;

use super::selection::{Item, Items};
use super::{Editor, names, wardrobe};
use crate::host::read_at_most;
use crate::scene::{BallEntry, FLAG_PREFIX, PartEntry, PictureData, PictureEntry, SceneFile};

pub const PHOTO_ENDINGS: [&str; 3] = ["png", "jpg", "jpeg"];
/// In bytes. No camera makes a JPEG as large.
const LARGEST_PHOTO: u64 = 64 << 20;

pub fn is_photo(path: &Path) -> bool {
    path.extension().is_some_and(|it| PHOTO_ENDINGS.iter().any(|end| it.eq_ignore_ascii_case(end)))
}

/// What each of the `items` that can wear a picture wears.
pub fn worn_by<'a>(file: &'a SceneFile, items: &Items) -> impl Iterator<Item = Option<&'a str>> {
    let ball = |item: &Item| match *item {
        Item::Ball(place) => Some(&file.balls[place]),
        Item::Grid(place) => Some(&file.grids[place].ball),
        Item::Ring(place) => Some(&file.rings[place].ball),
        Item::Part(place) => match &file.parts[place] {
            PartEntry::Emitter(emitter) => Some(&emitter.ball),
            _ => None,
        },
        _ => None,
    };
    items.iter().filter_map(ball).map(|ball| ball.picture.as_deref())
}

fn ball_mut(file: &mut SceneFile, item: Item) -> Option<&mut BallEntry> {
    match item {
        Item::Ball(place) => Some(&mut file.balls[place]),
        Item::Grid(place) => Some(&mut file.grids[place].ball),
        Item::Ring(place) => Some(&mut file.rings[place].ball),
        Item::Part(place) => match &mut file.parts[place] {
            PartEntry::Emitter(emitter) => Some(&mut emitter.ball),
            _ => None,
        },
        _ => None,
    }
}

/// Gives the balls among `items` the flag or the stored picture of this name, or none.
pub fn wear(editor: &mut Editor, items: &Items, name: Option<&str>) -> Result<(), String> {
    dress(editor, items, name, None)
}

/// Stores the middle of a photo in the scene, and puts it on the balls among `items`.
pub fn wear_photo(editor: &mut Editor, items: &Items, path: &Path) -> Result<(), String> {
    if worn_by(editor.file(), items).next().is_none() {
        return Err("select the ball that is to wear it first".into());
    }
    let bytes = read_at_most(path, LARGEST_PHOTO)
        .map_err(|error| format!("cannot read the file: {error}"))?
        .ok_or_else(|| format!("the file is larger than {} MiB", LARGEST_PHOTO >> 20))?;
    let (data, stored) = (PictureData::of_photo(&bytes)?, &editor.file().pictures);
    if let Some(same) = stored.iter().find(|it| it.data == data).map(|it| it.name.clone()) {
        return wear(editor, items, Some(&same));
    }
    let taken = stored.iter().map(|it| it.name.clone()).collect();
    let stem = path.file_stem().map(|it| it.to_string_lossy().into_owned());
    let name = stem.filter(|it| !it.starts_with(FLAG_PREFIX)).unwrap_or("photo".into());
    let name =
        if stored.iter().any(|it| it.name == name) { names::unused(&name, &taken) } else { name };
    dress(editor, items, Some(&name.clone()), Some(PictureEntry { name, data }))
}

fn dress(
    editor: &mut Editor,
    items: &Items,
    name: Option<&str>,
    new: Option<PictureEntry>,
) -> Result<(), String> {
    editor.finish();
    let outcome = editor.revise("changing a picture", |file| {
        for &item in items {
            if let Some(ball) = ball_mut(file, item) {
                ball.picture = name.map(str::to_owned);
            }
        }
        file.pictures.extend(new);
        wardrobe::drop_unworn(file);
    });
    editor.finish();
    outcome
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use image::codecs::jpeg::JpegEncoder;
    use image::{ImageEncoder, Rgb, RgbImage};

    use super::*;
    use crate::editor::tools::Models;
    use crate::scene::{Scene, Square};

    /// Exif that says "turn a quarter clockwise", as that of a phone held upright does.
    const SIDEWAYS: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";

    #[test]
    fn a_photo_is_cropped_turned_upright_stored_once_and_dropped_when_no_ball_wears_it() {
        // Green ends that a square leaves out, around a red left and a blue right.
        let bands = [[0, 255, 0], [255, 0, 0], [0, 0, 255], [0, 255, 0]];
        let photo = RgbImage::from_fn(160, 80, |x, _| Rgb(bands[x as usize / 40]));
        let (folder, mut bytes) = (tempfile::TempDir::new().unwrap(), Vec::new());
        let mut encoder = JpegEncoder::new(&mut bytes);
        encoder.set_exif_metadata(SIDEWAYS.to_vec()).unwrap();
        encoder.encode_image(&photo).unwrap();
        let path = folder.path().join("Ada.JPG");
        std::fs::write(&path, bytes).unwrap();

        let scene = Scene::parse("(balls: [(pos: (0, 0)), (pos: (2, 0))])").unwrap();
        let editor = &mut Editor::new(Arc::new(scene), Models::suiting(0.1, 1.0));
        let balls = [0, 1].map(|place| Items::from([Item::Ball(place)]));
        balls.iter().for_each(|ball| wear_photo(editor, ball, &path).unwrap());
        let [stored] = &editor.file().pictures[..] else { panic!("it is stored once") };
        let pixels = stored.data.square().unwrap().of_at_least(Square::SIDE);
        let strongest = |y| (0..3).max_by_key(|&channel| pixels.get_pixel(128, y)[channel]);
        assert_eq!((&*stored.name, strongest(20), strongest(235)), ("Ada", Some(0), Some(2)));

        wear(editor, &balls[0], Some("flag:BR")).unwrap();
        assert_eq!(editor.file().pictures.len(), 1);
        wear(editor, &balls[1], None).unwrap();
        assert_eq!(editor.file().pictures, []);
        editor.undo();
        assert_eq!(worn_by(editor.file(), &balls[1]).collect::<Vec<_>>(), [Some("Ada")]);
        assert!(wear_photo(editor, &Items::new(), &path).unwrap_err().contains("select"));
    }
}
