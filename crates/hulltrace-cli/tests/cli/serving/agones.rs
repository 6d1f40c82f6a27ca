//! Against a mock of the sidecar, written from <https://agones.dev/site/docs/guides/client-sdks/rest/>.

use super::{Served, json};
use crate::Sandbox;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

const PORT_VARIABLE: &str = "AGONES_SDK_HTTP_PORT";

/// It fails the first call to each of these, as a sidecar that is still starting would.
const FAIL_ONCE: [&str; 2] = ["GET /gameserver", "POST /ready"];

struct Mock {
    port: u16,
    calls: mpsc::Receiver<String>,
    /// The `status` of the GameServer.
    status: Arc<Mutex<Value>>,
    is_over: Arc<AtomicBool>,
}

impl Mock {
    fn start() -> Self {
        let (listener, (sender, calls)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
        let status =
            json!({"state": "Scheduled", "address": "127.0.0.1", "ports": [{"name": "default", "port": 7654}]});
        let status = Arc::new(Mutex::new(status));
        let port = listener.local_addr().unwrap().port();
        let mock = Self { port, calls, status: status.clone(), is_over: Arc::default() };
        let (is_over, mut failing) = (mock.is_over.clone(), Vec::from(FAIL_ONCE));
        std::thread::spawn(move || {
            for stream in listener.incoming().take_while(|_| !is_over.load(Ordering::Relaxed)) {
                answer(stream.unwrap(), &status, &mut failing, &sender);
            }
        });
        mock
    }

    fn next(&self) -> String {
        self.calls.recv_timeout(Duration::from_secs(20)).unwrap()
    }

    fn serve(&self, sandbox: &Sandbox, line: &str) -> Served {
        let mut command = sandbox.command(line);
        command.env(PORT_VARIABLE, self.port.to_string());
        Served::start(command)
    }
}

impl Drop for Mock {
    fn drop(&mut self) {
        self.is_over.store(true, Ordering::Relaxed);
        _ = TcpStream::connect(("127.0.0.1", self.port));
    }
}

fn answer(mut stream: TcpStream, status: &Mutex<Value>, failing: &mut Vec<&str>, calls: &mpsc::Sender<String>) {
    let mut reader = BufReader::new(&stream);
    let head: Vec<_> = reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let call = head[0].strip_suffix(" HTTP/1.1").unwrap();
    if call.starts_with("POST") {
        let mut body = [0; 2];
        reader.read_exact(&mut body).unwrap();
        let has = |header: &str| head.iter().any(|line| line.eq_ignore_ascii_case(header));
        assert!(&body == b"{}" && has("content-type: application/json") && has("content-length: 2"));
    }
    let game_server = json!({"object_meta": {"name": "a"}, "status": *status.lock().unwrap()}).to_string();
    let (status, body) = match call {
        _ if failing.extract_if(.., |path| *path == call).count() > 0 => ("503 Service Unavailable", "{}"),
        "GET /gameserver" => ("200 OK", &*game_server),
        "POST /ready" | "POST /health" | "POST /shutdown" => ("200 OK", "{}"),
        _ => ("404 Not Found", "{}"),
    };
    _ = calls.send(call.into());
    write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
}

#[test]
fn a_server_learns_its_address_and_is_ready_healthy_and_shut_down() {
    let (mock, sandbox) = (Mock::start(), Sandbox::new());
    let mut server = mock.serve(&sandbox, "serve --agones");
    assert_eq!(server.wait_for("public="), "127.0.0.1:7654");
    let expected = ["GET /gameserver", "GET /gameserver", "POST /ready", "POST /ready", "POST /health", "POST /health"];
    assert_eq!(expected.map(|_| mock.next()), expected);
    assert!(json(server.terminate())["ticks"].as_u64().unwrap() > 0);
    assert_eq!(mock.calls.try_iter().last().unwrap(), "POST /shutdown");
}

#[test]
fn the_sidecar_is_called_only_when_asked_for_and_an_empty_match_ends() {
    let (mock, sandbox) = (Mock::start(), Sandbox::new());
    let mut server = mock.serve(&sandbox, "serve --empty-seconds 0");
    sandbox.run(&format!("bots --server {} --count 1 --seconds 1", server.address()), "").success();
    assert!(json(server.finish())["ticks"].as_u64().unwrap() < 3000);
    assert_eq!(mock.calls.try_iter().count(), 0);

    let mut command = sandbox.command("serve --agones");
    command.env_remove(PORT_VARIABLE);
    Served::start(command).finish().refusal(&["agones: AGONES_SDK_HTTP_PORT"]);
}

#[test]
fn a_server_that_nobody_joins_ends_once_it_has_been_allocated() {
    let (mock, sandbox) = (Mock::start(), Sandbox::new());
    let server = mock.serve(&sandbox, "serve --agones --empty-seconds 1 --tick-rate 20");
    // While it is only ready, it outlasts its time for being empty.
    for _ in 0..3 {
        while mock.next() != "POST /health" {}
    }
    mock.status.lock().unwrap()["state"] = "Allocated".into();
    let run = server.finish();
    assert!(run.err.contains("allocated in Agones"));
    assert!(json(run)["ticks"].as_u64().unwrap() < 30 * 20);
    assert_eq!(mock.calls.try_iter().last().unwrap(), "POST /shutdown");
}

#[test]
fn a_token_may_name_any_number_of_a_node_that_has_a_name() {
    let (mock, sandbox) = (Mock::start(), Sandbox::new());
    let address = std::net::UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    *mock.status.lock().unwrap() = json!({
        "address": "127.0.0.2",
        "addresses": [
            {"type": "Hostname", "address": "node-1"},
            {"type": "InternalIP", "address": "127.0.0.2"},
            {"type": "ExternalIP", "address": "127.0.0.1"},
        ],
        "ports": [{"name": "default", "port": address.port()}],
    });
    sandbox.run("key -o server.key", "").success();
    let mut command = sandbox.command(&format!(
        "serve --agones --key-file server.key --used-tokens used --listen {address} --seconds 60 --tick-rate 20"
    ));
    command.env(PORT_VARIABLE, mock.port.to_string());
    let mut server = Served::spawn(command);
    assert_eq!(server.wait_for("public="), format!("127.0.0.2:{}", address.port()));
    sandbox.run(&format!("bots --server {address} --key-file server.key --count 1 --seconds 2"), "").success();
}

#[test]
fn the_fleet_declares_the_ports_that_the_image_listens_on() {
    let [image, fleet] = ["Dockerfile", "fleet.yaml"]
        .map(|name| std::fs::read_to_string(format!("{}/../../deploy/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap());
    let ports = Vec::from_iter(image.split("\"0.0.0.0:").skip(1).map(|rest| rest.split('"').next().unwrap()));
    assert_eq!(ports.len(), 2);
    assert!(ports.iter().all(|port| fleet.contains(&format!("containerPort: {port}\n"))));
}
