//! Shows a level's collision in a browser, to fly and walk in.
//!
//! A [`Viewer`] is a level with what is to be shown in it. It becomes one page that needs no server, or is served on
//! loopback by a [`Site`], which then also runs the walks and traces that the page asks for.
//!
//! ```
//! use hulltrace_maps::rules::Rules;
//! use hulltrace_view::Viewer;
//!
//! let viewer = Viewer::new(hulltrace_view::pixelwalk_map(), Rules::default())?;
//! assert!(viewer.to_page()?.starts_with("<!doctype html>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod comparison;
mod error;
mod geometry;
mod http;
mod page;
mod play;
mod protocol;
mod seams;
mod session;
mod site;
mod stage;
mod timeline;
mod viewer;
mod walk;

pub use error::Error;
pub use play::Connection;
pub use site::Site;
pub use viewer::Viewer;

use hulltrace_maps::LevelFile;

/// A small GoldSrc map of our own, with a pixelwalk on its wall.
pub fn pixelwalk_map() -> LevelFile {
    LevelFile::from_bytes("pixelwalk (built in)", include_bytes!("../assets/pixelwalk.bsp").into())
        .expect("it is a map")
}

fn widen<N: Into<f64>>(vector: [N; 3]) -> [f64; 3] {
    vector.map(Into::into)
}

/// The nearest vector of a backend.
fn narrow<S: hulltrace::Scalar>(vector: [f64; 3]) -> Result<[S; 3], Error> {
    let [x, y, z] = vector.map(|value| S::from_f64(value).ok_or_else(|| Error::refused("a number is out of range")));
    Ok([x?, y?, z?])
}
