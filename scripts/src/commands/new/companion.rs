//! Reads a problem as the Competitive Companion browser extension sends it.

use super::draft::Statement;
use crate::cases::Sample;
use crate::header;
use anyhow::{Context, Result};
use serde::Deserialize;

pub struct Post {
    pub title: String,
    pub statement: Statement,
    pub is_interactive: bool,
    /// The problems of one click share this.
    pub batch: String,
    pub batch_size: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Sent {
    name: String,
    url: Option<String>,
    /// In ms and MB. A page that states no limit gives none, or 0.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    interactive: Option<bool>,
    input: Option<Stream>,
    output: Option<Stream>,
    batch: Option<Batch>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    r#type: String,
    file_name: Option<String>,
}

#[derive(Deserialize)]
struct Batch {
    id: String,
    size: usize,
}

pub fn parse(body: &[u8]) -> Result<Post> {
    let sent: Sent = serde_json::from_slice(body).context("the body is not a problem in JSON")?;
    let mut statement = Statement::titled(&sent.name, &sent.url.unwrap_or_default());
    if let Some(time) = sent.time_limit.filter(|&time| time != 0.0) {
        statement.time = Some(header::seconds(&format!("{time} ms")).context("timeLimit")?);
    }
    if let Some(memory) = sent.memory_limit.filter(|&memory| memory != 0.0) {
        statement.memory_kib = Some(header::mebibytes(&memory.to_string()).context("memoryLimit")?);
    }

    // Such an input is downloaded, and the output uploaded, so the program may use its streams.
    let is_downloaded = sent.input.as_ref().is_some_and(|input| input.r#type == "regex");
    let file = |stream: Option<Stream>| {
        stream.filter(|it| it.r#type == "file").and_then(|it| it.file_name)
    };
    let input = file(sent.input);
    let output = file(sent.output);
    let is_interactive = sent.interactive == Some(true);
    if (input.is_some() || output.is_some()) && !is_interactive && !is_downloaded {
        let names =
            [input.as_deref().unwrap_or("stdin"), output.as_deref().unwrap_or("stdout")].join(" ");
        header::Files::parse(&names).context("fileName")?;
        statement.lines.push(format!("files: {names}"));
    }
    // The samples of an interactive problem are dialogues, which a program that hangs would pass.
    let tests = sent.tests.into_iter().filter(|_| !is_interactive);
    statement.samples = tests.map(|Test { input, output }| Sample { input, output }).collect();
    let Batch { id, size } = sent.batch.unwrap_or(Batch { id: String::new(), size: 1 });
    Ok(Post { title: sent.name, statement, is_interactive, batch: id, batch_size: size })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn an_output_that_is_uploaded_is_no_file_of_the_judges() {
        let last_line = |input| {
            let output = json!({ "type": "file", "fileName": "out.txt" });
            let sent = json!({ "name": "A", "tests": [], "input": input, "output": output });
            super::parse(sent.to_string().as_bytes()).unwrap().statement.lines.pop().unwrap()
        };
        assert_eq!(last_line(json!({ "type": "stdin" })), "files: stdin out.txt");
        assert_eq!(last_line(json!({ "type": "regex", "pattern": "a_.*input[.]txt" })), "");
    }
}
