//! `serve`, driven as an editor and a browser would drive it.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{Expect, Folder, book};

struct Server {
    process: Child,
    port: u16,
}

impl Server {
    fn of(book: &Folder, options: &str) -> Self {
        let mut process = book
            .command(&format!("serve {options}"))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let port = line.split("127.0.0.1:").nth(1).unwrap().split('/').next().unwrap().parse().unwrap();
        Self { process, port }
    }

    /// The whole response, headers and all.
    fn ask(&self, path: &str, host: &str) -> String {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn get(&self, path: &str) -> String {
        self.ask(path, "127.0.0.1")
    }

    fn news(&self) -> Value {
        serde_json::from_str(self.get("/.rollbook/news").split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    /// Asks until the response has `part`, and gives every response on the way.
    #[track_caller]
    fn until(&self, path: &str, part: &str) -> Vec<String> {
        let (started, mut responses) = (Instant::now(), vec![self.get(path)]);
        while !responses.last().unwrap().contains(part) {
            assert!(started.elapsed() < Duration::from_secs(60), "`{part}` never came: {responses:?}");
            std::thread::sleep(Duration::from_millis(5));
            responses.push(self.get(path));
        }
        responses
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn omens() -> Folder {
    book(&[
        ("index.md", "# Omens\n\n![[omens]]\n"),
        ("omens.yaml", "dice: d2\nrows:\n  1: Crows\n  2: Smoke\n"),
    ])
}

#[test]
fn a_book_is_saved_broken_mended_and_cut() {
    for options in ["--port 0", "--port 0 --poll"] {
        let book = omens();
        let server = Server::of(&book, options);
        server.get("/").has("200 OK").has("cache-control: no-store").has("Crows").has("<html data-preview");

        book.write("omens.yaml", "dice: d2\nrows:\n  1: Ravens\n  2: Smoke\n");
        assert!(server.until("/", "Ravens").iter().all(|response| response.contains("200 OK")));

        book.write("omens.yaml", "dice: d2\nrows:\n  1: Magpies\n");
        server.until("/.rollbook/news", "table-gap");
        let fault = &server.news()["faults"][0];
        assert_eq!((&fault["file"], &fault["line"]), (&"omens.yaml".into(), &3.into()));
        fault["hint"].as_str().unwrap().has("add a row for `2`");
        server.get("/").has("Ravens").lacks("Magpies");

        book.write("omens.yaml", "dice: d2\nrows:\n  1-2: Magpies\n");
        server.until("/", "Magpies");
        assert_eq!(server.news()["faults"], Value::Array(Vec::new()));

        book.write("lore/tides.md", "# Tides\n");
        server.until("/lore/tides.html", "200 OK");
        fs::remove_file(book.path("lore/tides.md")).unwrap();
        server.until("/lore/tides.html", "404 Not Found");
        assert!(!book.has("site"));
    }
}

#[test]
fn a_save_by_renaming_is_one_rebuild_and_scratch_files_are_none() {
    let book = omens();
    let server = Server::of(&book, "--port 0");
    book.write(".index.md.swp", "scratch");
    book.write("index.md.tmp", "# Portents\n");
    fs::rename(book.path("index.md.tmp"), book.path("index.md")).unwrap();
    server.until("/", "Portents");
    book.write("index.md~", "backup");
    std::thread::sleep(Duration::from_millis(300));
    assert_eq!(server.news()["build"], 2);
}

#[test]
fn settings_and_a_new_folder_of_templates_are_followed() {
    let book = book(&[("book.toml", "title = \"First\"\n"), ("content/index.md", "# Start\n")]);
    let server = Server::of(&book, "--port 0");
    book.write("book.toml", "title = \"Second\"\n");
    server.until("/", "Second");
    for word in ["made", "changed"] {
        book.write("templates/head.html", format!("<meta name=\"{word}\">"));
        server.until("/", &format!("name=\"{word}\""));
    }
}

#[test]
fn a_busy_port_is_passed_over() {
    let busy = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = busy.local_addr().unwrap().port();
    let book = omens();
    let server = Server::of(&book, &format!("--port {port}"));
    assert_ne!(server.port, port);
    server.get("/").has("Crows");
}

#[test]
fn nothing_but_the_site_is_served() {
    let book =
        book(&[("book/index.md", "# Start\n"), ("book/notes.txt", "unlinked"), ("private.txt", "private")]);
    let server = Server::of(&book, "book --port 0");
    for path in
        ["/notes.txt", "/index.md", "/../private.txt", "/%2e%2e/private.txt", "/static/../../private.txt"]
    {
        server.get(path).has("404 Not Found");
    }
    server.ask("/", "elsewhere.example").has("403").lacks("Start");
}

#[test]
fn a_burst_of_connections_that_stay_open_is_all_answered() {
    let book = omens();
    for _ in 0..10 {
        let server = Server::of(&book, "--port 0");
        let connect = |_| TcpStream::connect(("127.0.0.1", server.port)).unwrap();
        let streams: Vec<TcpStream> = (0..24).map(connect).collect();
        for mut stream in streams.iter().rev() {
            stream.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
            write!(stream, "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
            let mut status = String::new();
            BufReader::new(stream).read_line(&mut status).unwrap();
            status.has("200 OK");
        }
    }
}
