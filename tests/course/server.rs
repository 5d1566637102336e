//! A running `mazegrade review`, spoken to without a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::desk::Desk;

pub struct Server {
    pub process: Child,
    pub host: String,
    pub secret: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Server {
    pub fn start(desk: &Desk, arguments: &str) -> Server {
        Server::searching(desk, &format!("{arguments} --no-fixes"))
    }

    pub fn searching(desk: &Desk, arguments: &str) -> Server {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mazegrade"));
        command.args(format!("review {arguments} --out out --no-open").split_whitespace());
        Server::of(desk, command)
    }

    pub fn of(desk: &Desk, mut command: Command) -> Server {
        let mut process =
            command.current_dir(desk.path("")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let ["http:", "", host, secret, "\n"] = address.split('/').collect::<Vec<_>>()[..] else {
            let _ = (process.kill(), process.wait());
            panic!("no address: {address}")
        };
        Server { process, host: host.into(), secret: secret.into() }
    }

    /// The status, and the whole response. `head` has HOST and SECRET in place of the real ones.
    pub fn send(&self, head: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = head.replace("HOST", &self.host).replace("SECRET", &self.secret).replace('\n', "\r\n");
        write!(stream, "{head}\r\nConnection: close\r\n\r\n{body}").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    pub fn post(&self, path: &str, sent: Value) -> (u16, String) {
        let body = sent.to_string();
        let head =
            format!("POST /SECRET/{path} HTTP/1.1\nHost: HOST\nOrigin: http://HOST\nContent-Type: application/json");
        self.send(&format!("{head}\nContent-Length: {}", body.len()), &body)
    }

    pub fn decide(&self, decision: Value) -> (u16, String) {
        self.post("decide", json!({"decision": decision}))
    }

    pub fn get(&self, path: &str) -> Value {
        let (_, response) = self.send(&format!("GET /SECRET/{path} HTTP/1.1\nHost: HOST"), "");
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    /// The queue, and then each student's screen.
    pub fn screens(&self) -> Vec<Value> {
        let class = self.get("class");
        let sheet = |row: &Value| self.get(&format!("students/{}", row["student"]));
        let sheets = class["students"].as_array().unwrap().iter().map(sheet);
        ["students", "mistakes", "bank"].map(|key| class[key].clone()).into_iter().chain(sheets).collect()
    }
}

pub fn names(student: usize, score: &str, was: Option<&str>) -> Value {
    json!({"do": "set", "student": student, "question": "score:D:names", "answer": score, "was": was})
}
