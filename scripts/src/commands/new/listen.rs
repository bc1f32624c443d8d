//! Waits on the loopback address for HTTP POSTs that make sense.

use crate::text;
use anyhow::{ensure, Context, Result};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

const MOST_HEAD: u64 = 16 << 10;
const MOST_BODY: u64 = 8 << 20;
/// A silent connection holds up the others for this long at most.
const PATIENCE: Duration = Duration::from_secs(3);

pub struct Listener(Receiver<std::io::Result<TcpStream>>);

impl Listener {
    pub fn on(port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = listener
            .with_context(|| format!("cannot listen on port {port}; --port picks another"))?;
        eprintln!(
            "Waiting on {}. Open the problem or contest and click Competitive Companion.",
            listener.local_addr()?
        );
        let (sender, connections) = mpsc::channel();
        std::thread::spawn(move || listener.incoming().any(|stream| sender.send(stream).is_err()));
        Ok(Self(connections))
    }

    /// A request that `parse` refuses is told why, and the wait goes on. `None` after a `timeout`.
    pub fn next_post<T>(
        &self,
        timeout: Option<Duration>,
        parse: impl Fn(&[u8]) -> Result<T>,
    ) -> Result<Option<T>> {
        while let Ok(stream) = self.0.recv_timeout(timeout.unwrap_or(Duration::MAX)) {
            let stream = stream?;
            match read_body(&stream).and_then(|body| parse(&body)) {
                Ok(parsed) => {
                    respond(&stream, "200 OK", "");
                    return Ok(Some(parsed));
                }
                Err(error) => {
                    let reason = text::printable(format!("{error:#}")) + "\n";
                    eprint!("Ignored a request: {reason}");
                    respond(&stream, "400 Bad Request", &reason);
                }
            }
        }
        Ok(None)
    }
}

fn read_body(mut stream: &TcpStream) -> Result<Vec<u8>> {
    stream.set_read_timeout(Some(PATIENCE))?;
    let mut reader = BufReader::new(stream).take(MOST_HEAD);
    let mut head = vec![];
    while !head.ends_with(b"\r\n\r\n") {
        ensure!(reader.read_until(b'\n', &mut head)? > 0, "the headers are cut short or too long");
    }
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(&head)?;
    let header = |name: &str| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| String::from_utf8_lossy(header.value))
    };
    ensure!(request.method == Some("POST"), "expected a POST");
    // Any open web page can post to this port, but the browser then says which page it was.
    ensure!(
        header("origin")
            .is_none_or(|origin| origin.contains("extension://") && !origin.starts_with("http")),
        "it came from a web page"
    );
    let length: u64 = header("content-length").context("expected a Content-Length")?.parse()?;
    ensure!(length <= MOST_BODY, "the body is over {} MiB", MOST_BODY >> 20);
    if header("expect").is_some() {
        stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
    }
    let mut body = vec![0; length as usize];
    reader.into_inner().read_exact(&mut body).context("the body is cut short")?;
    Ok(body)
}

/// The sender may have gone already, which changes nothing here.
fn respond(mut stream: &TcpStream, status: &str, body: &str) {
    let head =
        format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
    _ = stream.write_all((head + body).as_bytes());
}
