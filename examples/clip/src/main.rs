//! Plays a clip file, and again whenever it is saved. Give it a path, or edit `examples/clip/bounce.json`.

use std::error::Error;
use std::path::{Path, PathBuf};

use macroquad::prelude::*;
use twixt::prelude::*;
use twixt::{Degrees, Registry};

struct Tile {
    pos: [f32; 2],
    size: f32,
    angle: f32,
    tint: [f32; 4],
}

const FRESH: Tile = Tile { pos: [0.0; 2], size: 60.0, angle: 0.0, tint: [1.0, 0.6, 0.25, 1.0] };

fn load(path: &Path) -> Result<Anim<Tile>, Box<dyn Error>> {
    let registry = Registry::new()
        .prop("pos", prop!(Tile.pos))
        .prop("size", prop!(Tile.size))
        .prop("angle", prop!(Tile.angle as Degrees))
        .prop("tint", prop!(Tile.tint));
    // Some editors begin a file with a byte order mark.
    let clip = serde_json::from_str(std::fs::read_to_string(path)?.trim_start_matches('\u{feff}'))?;
    Ok(registry.build(&clip)?)
}

#[macroquad::main("Clip")]
async fn main() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/bounce.json");
    let path = std::env::args_os().nth(1).map_or(sample.into(), PathBuf::from);
    let (mut tile, mut anim, mut seen, mut error) = (FRESH, Animator::new(), None, String::new());
    loop {
        let saved = Some(path.metadata().and_then(|file| file.modified()).ok());
        if std::mem::replace(&mut seen, saved) != saved {
            match load(&path) {
                Ok(animation) => {
                    (tile, anim, error) = (FRESH, Animator::new(), String::new());
                    anim.play(animation);
                }
                Err(mistake) => error = mistake.to_string(), // and the last good clip plays on
            }
        }
        anim.update(&mut tile, secs(get_frame_time()));

        clear_background(Color::from_hex(0x14151f));
        let at = vec2(screen_width(), screen_height()) / 2.0 + Vec2::from(tile.pos);
        let look = DrawRectangleParams {
            offset: Vec2::splat(0.5),
            rotation: tile.angle.to_radians(),
            color: tile.tint.into(),
        };
        draw_rectangle_ex(at.x, at.y, tile.size, tile.size, look);
        draw_text(format!("Edit and save {}", path.display()), 16.0, 28.0, 16.0, GRAY);
        for (row, line) in
            error.chars().collect::<Vec<char>>().chunks(screen_width().max(99.0) as usize / 8).enumerate()
        {
            draw_text(String::from_iter(line), 16.0, 56.0 + 20.0 * row as f32, 16.0, PINK);
        }
        next_frame().await;
    }
}
