//! `view` and `play` with no browser: what they serve, and to whom. `.ci/view` tests the page itself.

use crate::Sandbox;
use hulltrace_tests::data::{fixture, own_map};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

/// A viewer that is running on a loopback port that the system chose.
struct Served {
    child: Child,
    host: String,
    secret: String,
}

impl Served {
    fn start(sandbox: &Sandbox, line: &str) -> Self {
        let mut child = sandbox.command(line).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut url).unwrap();
        let mut parts = url.strip_prefix("http://").expect("the address comes first").split('/').map(String::from);
        Self { child, host: parts.next().unwrap(), secret: parts.next().unwrap() }
    }

    /// The status and the body of the answer to a request.
    fn send(&self, line: &str, headers: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(format!("{line} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn get(&self, name: &str) -> (u16, String) {
        self.send(&format!("GET /{}/{name}", self.secret), &format!("Host: {}", self.host))
    }

    /// Opens the page's WebSocket, and returns what asks over it.
    fn socket(&self) -> impl FnMut(Value) -> Value + use<> {
        let url = format!("ws://{}/{}/socket", self.host, self.secret);
        let (mut socket, _) = tungstenite::client(url, TcpStream::connect(&self.host).unwrap()).unwrap();
        move |request| {
            socket.send(request.to_string().into()).unwrap();
            serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap()
        }
    }

    fn data(&self, name: &str) -> Value {
        serde_json::from_str(&self.get(&format!("data/{name}")).1).unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = (self.child.kill(), self.child.wait());
    }
}

#[test]
fn only_its_own_page_with_the_secret_is_served() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, "view");
    let Served { host, secret, .. } = &served;
    let port = host.rsplit(':').next().unwrap();
    let page = format!("GET /{secret}/");
    let socket = format!("GET /{secret}/socket");
    let own = format!("Host: {host}");
    let cases = [
        (&*page, own.clone(), 200),
        (&page, format!("host: localhost:{port}\r\nOrigin: http://localhost:{port}"), 200),
        (&page, format!("Host: elsewhere.invalid:{port}"), 403),
        (&page, "Accept: */*".into(), 403),
        (&page, format!("{own}\r\nOrigin: null"), 403),
        (&socket, format!("{own}\r\nOrigin: http://elsewhere.invalid\r\nSec-WebSocket-Key: a2V5"), 403),
        ("GET /", own.clone(), 403),
        ("GET //main.mjs", own.clone(), 403),
        (&format!("GET /{}/", "0".repeat(secret.len())), own.clone(), 403),
        (&format!("POST /{secret}/"), own.clone(), 405),
        ("not a request", own.clone(), 400),
    ];
    for (line, headers, status) in cases {
        assert_eq!(served.send(line, &headers).0, status, "{line} {headers}");
    }
    for name in ["course.bsp", "../course.bsp", "data/../course.bsp", "data/geometry-4", "data/recording"] {
        assert_eq!(served.get(name).0, 404, "{name}");
    }
    assert_eq!(served.data("seams").as_array().unwrap().iter().filter(|seam| seam["holds"] == true).count(), 3);
    assert_ne!(&Served::start(&sandbox, "view").secret, secret);
}

#[test]
fn bad_input_is_refused_before_anything_is_served() {
    let sandbox = Sandbox::new();
    sandbox.write("cut.bsp", &own_map("course")[..500]);
    sandbox.write("yard.wad", hulltrace_maps::builtin::YARD);
    sandbox.write("match.rec", std::fs::read(fixture("server/course.v2.rec")).unwrap());
    let cases = [
        ("view cut.bsp", "cut.bsp"),
        ("view --listen 192.0.2.1:0", "only on loopback"),
        ("view course.bsp --compare yard.wad", "yard.wad"),
        ("view --recording course.bsp", "not a recording"),
        ("view yard.wad --recording match.rec", "the match is in"),
        ("view --recording match.rec --profile robust", "--profile"),
        ("view course.bsp -o course.bsp", "would replace an input"),
        ("play cut.bsp", "cut.bsp"),
    ];
    for (line, cause) in cases {
        assert_eq!(sandbox.run(line, "").refusal(&[cause]), "");
    }
}

#[test]
fn a_page_that_is_loaded_again_shows_the_file_as_it_is_now() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, "view course.bsp");
    let before = (served.data("level"), served.data("geometry-1"));
    sandbox.write("course.bsp", &own_map("course")[..500]);
    assert!(served.data("level")["error"].as_str().unwrap().starts_with("course.bsp: "));
    sandbox.write("course.bsp", own_map("pixelwalk"));
    assert_ne!(served.data("level")["bounds"], before.0["bounds"]);
    assert_ne!(served.data("geometry-1"), before.1);
}

#[test]
fn a_page_that_is_loaded_again_shows_a_change_to_a_tileset() {
    let sandbox = Sandbox::new();
    let tileset = |class| {
        format!(
            r#"<tileset name="ground" tilewidth="16" tileheight="16" tilecount="1"><tile id="0" type="{class}"/></tileset>"#
        )
    };
    sandbox.write("ground.tsx", tileset("solid"));
    sandbox.write(
        "level.tmx",
        r#"<map orientation="orthogonal" width="1" height="2" tilewidth="16" tileheight="16">
           <tileset firstgid="1" source="ground.tsx"/>
           <layer name="Tiles" width="1" height="2"><data encoding="csv">0,1</data></layer></map>"#,
    );
    let served = Served::start(&sandbox, "view level.tmx");
    let load = || (served.data("level")["error"].clone(), served.data("geometry-0"));
    let (_, solid) = load();
    sandbox.write("ground.tsx", tileset("one_way"));
    let (error, one_way) = load();
    assert_eq!(error, Value::Null);
    assert_ne!(one_way, solid);
}

#[test]
fn a_walk_starts_above_a_spawn_point_that_is_sunk_in_the_floor() {
    let sandbox = Sandbox::new();
    let mut map = own_map("pixelwalk");
    let origin = b"-224 -64 137";
    let at = map.windows(origin.len()).position(|bytes| bytes == origin).unwrap();
    map[at..at + origin.len()].copy_from_slice(b"-224 -64 120");
    sandbox.write("sunk.bsp", map);
    let start = Served::start(&sandbox, "view sunk.bsp").socket()(json!({"ask": "walk", "spawn": 0, "choices": []}));
    let height = start["walker"]["origin"][2].as_f64().unwrap_or_else(|| panic!("{start}"));
    assert!((136.0..=137.0).contains(&height), "{start}");
}

#[test]
fn a_comparison_tells_which_seams_came_and_went() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bsp", own_map("pixelwalk"));
    sandbox.write("b.bsp", own_map("pixelwalk_swapped"));
    let changes = |line| {
        let seams = Served::start(&sandbox, line).data("seams");
        ["came", "went"].map(|change| seams.as_array().unwrap().iter().filter(|seam| seam["change"] == change).count())
    };
    let [came, went] = changes("view a.bsp --compare b.bsp");
    assert!(came + went > 0);
    assert_eq!(changes("view b.bsp --compare a.bsp"), [went, came]);
    assert_eq!(changes("view a.bsp --compare a.bsp"), [0, 0]);
}

#[test]
fn a_recording_has_its_players_doors_and_crushes_and_a_cut_one_says_so() {
    let sandbox = Sandbox::new();
    let bytes = std::fs::read(fixture("server/works-played.v1.f32.rec")).unwrap();
    sandbox.write("works.bsp", own_map("works"));
    sandbox.write("whole.rec", &bytes);
    sandbox.write("cut.rec", &bytes[..bytes.len() / 2]);
    let whole = Served::start(&sandbox, "view works.bsp --recording whole.rec").data("recording");
    let replayed: Value =
        serde_json::from_str(&sandbox.run("replay whole.rec works.bsp --json", "").success()).unwrap();
    assert_eq!(whole["ticks"], replayed["ticks"]);
    assert!(whole["players"][0].is_object() && whole["bodies"][0].is_array());
    assert_eq!(whole["events"][0], json!({"tick": 210, "player": 7, "text": "is crushed"}));
    let cut = Served::start(&sandbox, "view works.bsp --recording cut.rec").data("recording");
    assert!(cut["notes"][0].as_str().unwrap().contains("cut short"));
}

#[test]
fn a_level_runs_during_a_walk_and_a_bad_request_ends_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("factory.bsp", own_map("factory"));
    let served = Served::start(&sandbox, "view factory.bsp");
    let mut ask = served.socket();
    let keys =
        json!({"moves": [0, 0, 0], "pitch": 0, "yaw": 0, "jump": false, "duck": false, "using": false, "fire": false});
    let advance = json!({"ask": "advance", "msec": 200, "controls": keys});
    let refusals = [
        (advance.clone(), "no walk"),
        (json!({"ask": "dance"}), "dance"),
        (json!({"ask": "walk", "spawn": 0, "choices": [["maphead", "course.bsp"]]}), "not the page's to choose"),
        (json!({"ask": "trace", "hull": 1, "start": [1e9, 0, 0], "end": [0, 0, 0]}), "range"),
    ];
    for (request, cause) in refusals {
        let answer = ask(request);
        assert!(answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
    let start = ask(json!({"ask": "walk", "spawn": 0, "choices": []}));
    let moved = (0..10).find_map(|_| ask(advance.clone())["poses"].get(0).cloned()).expect("a mechanism moves");
    assert_ne!(moved, start["poses"][moved[0].as_u64().unwrap() as usize]);
}
