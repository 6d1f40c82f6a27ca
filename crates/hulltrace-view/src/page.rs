//! The page's own files, which are built into the program.

use data_encoding::BASE64;
use serde_json::{Map, Value, json};
use std::fmt::Write;

const HTML: &str = include_str!("../page/index.html");
const STYLE: &str = include_str!("../page/style.css");

/// What stands in [`HTML`] for the style and for the modules.
const STYLE_TAG: &str = r#"<link rel="stylesheet" href="style.css">"#;
const SCRIPT_TAG: &str = r#"<script type="module" src="main.mjs"></script>"#;

/// A page that stands alone runs only what is in it, and reaches nothing.
const STANDALONE_POLICY: &str =
    "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:";

macro_rules! modules {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../page/", $name)))),*] };
}

const MODULES: &[(&str, &str)] = modules![
    "camera.mjs",
    "comparison.mjs",
    "dom.mjs",
    "fly.mjs",
    "geometry.mjs",
    "gpu.mjs",
    "input.mjs",
    "layers.mjs",
    "link.mjs",
    "main.mjs",
    "marks.mjs",
    "math.mjs",
    "paints.mjs",
    "pick.mjs",
    "renderer.mjs",
    "scene.mjs",
    "seams.mjs",
    "shaders.mjs",
    "timeline.mjs",
    "trace.mjs",
    "walk.mjs",
];

/// The type and the text of one of the page's files. The page itself has no name.
pub(crate) fn file(name: &str) -> Option<(&'static str, &'static str)> {
    match name {
        "" => Some(("text/html", HTML)),
        "style.css" => Some(("text/css", STYLE)),
        _ => MODULES.iter().find(|module| module.0 == name).map(|module| ("text/javascript", module.1)),
    }
}

/// The page in one file, with the data that it would load.
pub(crate) fn standalone(data: &[(String, Value)]) -> String {
    let mut scripts = String::new();
    for (name, value) in data {
        // With no `<` in it, no text from a map can end the element.
        let text = value.to_string().replace('<', "\\u003c");
        let _ = writeln!(scripts, r#"<script type="application/json" id="data-{name}">{text}</script>"#);
    }
    // A module at a `data:` address has no folder, so they find each other through an import map.
    let imports = Map::from_iter(MODULES.iter().map(|(name, text)| {
        let text = text.replace(r#" from "./"#, r#" from "page/"#);
        (format!("page/{name}"), format!("data:text/javascript;base64,{}", BASE64.encode(text.as_bytes())).into())
    }));
    let _ = writeln!(scripts, r#"<script type="importmap">{}</script>"#, json!({"imports": imports}));
    scripts += r#"<script type="module">import "page/main.mjs";</script>"#;
    let head =
        format!(r#"<meta http-equiv="Content-Security-Policy" content="{STANDALONE_POLICY}"><style>{STYLE}</style>"#);
    HTML.replacen(STYLE_TAG, &head, 1).replacen(SCRIPT_TAG, &scripts, 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_module_that_is_imported_is_built_in() {
        let imports = MODULES.iter().flat_map(|(_, text)| text.lines()).filter(|line| !line.contains("@import"));
        let names = Vec::from_iter(imports.filter_map(|line| line.split_once(r#" from "./"#)?.1.strip_suffix(r#"";"#)));
        assert!(names.len() > MODULES.len());
        for name in names {
            assert!(file(name).is_some(), "{name}");
        }
    }

    #[test]
    fn text_in_the_data_cannot_end_its_element() {
        let page = standalone(&[("level".into(), json!("</script><!-- <script>"))]);
        assert!(page.contains(r#"id="data-level">"\u003c/script>\u003c!-- \u003cscript>"</script>"#));
        assert!(!page.contains(STYLE_TAG) && !page.contains(SCRIPT_TAG));
    }
}
