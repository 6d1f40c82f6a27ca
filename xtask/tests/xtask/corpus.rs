//! `cargo xtask corpus`, against a server on loopback.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::{fs, thread};
use xtask::corpus::List;

/// The SHA-256 of `abc`, from the standard's own example.
const ABC: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

/// A list of files that should each hold `abc`.
fn list(names: &[&str]) -> List {
    let files: Vec<_> =
        names.iter().map(|name| format!("{{ name = 'maps/{name}', path = 'in/{name}', sha256 = '{ABC}' }}")).collect();
    let source = "[[source]]\nrepository = 'our/maps'\ncommit = '123'\nlicence = 'MIT'";
    toml::from_str(&format!("{source}\nfiles = [{}]", files.join(", "))).unwrap()
}

/// Starts a server that answers this many requests and then stops, and returns its address.
fn serve(requests: usize) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().take(requests).map(Result::unwrap) {
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let (status, body) = match request[0].split(' ').nth(1).unwrap() {
                "/our/maps/123/in/good" => ("200 OK", "abc"),
                "/our/maps/123/in/changed" => ("200 OK", "abd"),
                "/our/maps/123/in/cut" => ("200 OK", "ab"),
                _ => ("404 Not Found", "abc"),
            };
            write!(stream, "HTTP/1.1 {status}\r\nContent-Length: 3\r\nConnection: close\r\n\r\n{body}").unwrap();
        }
    });
    address
}

#[test]
#[ignore = "needs curl"]
fn only_a_file_with_the_right_hash_is_kept_and_it_is_fetched_once() {
    let folder = tempfile::tempdir().unwrap();
    let error = list(&["changed", "cut", "gone", "good"]).fetch(&serve(4), folder.path()).unwrap_err().to_string();
    for fault in ["maps/changed: cannot get", "its SHA-256 is a52d159f", "maps/cut: ", "maps/gone: ", "404"] {
        assert!(error.contains(fault), "{error}");
    }
    assert_eq!(fs::read_dir(folder.path().join("maps")).unwrap().count(), 1);
    assert_eq!(fs::read(folder.path().join("maps/good")).unwrap(), b"abc");
    assert_eq!(list(&["good"]).fetch(&serve(0), folder.path()).unwrap(), 0);
}

#[test]
fn a_file_that_was_changed_is_named_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("maps/good");
    xtask::folders::replace(&path, "edited").unwrap();
    let error = list(&["good"]).fetch(&serve(0), folder.path()).unwrap_err().to_string();
    assert!(error.contains("maps/good: delete it"), "{error}");
    assert_eq!(fs::read(path).unwrap(), b"edited");
}

#[test]
fn every_file_is_pinned_to_a_commit_and_a_hash() {
    let is_hash = |text: &str, digits| text.len() == digits && text.bytes().all(|digit| digit.is_ascii_hexdigit());
    let mut names = BTreeSet::new();
    for source in List::pinned().unwrap().sources {
        assert!(is_hash(&source.commit, 40), "{}", source.repository);
        for file in source.files {
            assert!(is_hash(&file.sha256, 64), "{}", file.name);
            assert!(names.insert(file.name), "{} is listed twice", file.path);
        }
    }
    assert!(names.contains("bsp/maps/lq_dm2.bsp"));
}

#[test]
#[ignore = "needs HULLTRACE_CORPUS"]
fn the_pinned_hashes_are_those_of_the_maps_that_the_tests_read() {
    assert_eq!(List::pinned().unwrap().fetch(&serve(0), &xtask::folders::corpus()).unwrap(), 0);
}
