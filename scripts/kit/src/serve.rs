//! A model as a program: it answers an input as a solution would, or the tools' requests.

use crate::path::{self, Path};
use crate::protocol::{self, Facts, Film, Replayed, Request, Solved, Span, Split};
use crate::random::{self, Maker};
use crate::{film, input, replay, Input, Model};
use serde::Serialize;
use std::error::Error;
use std::fs::read_to_string;
use std::io::{self, BufWriter, Write};
use std::process::exit;
use std::sync::{mpsc, LazyLock};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Answer with [`crate::bfs`] in the place of the model's own search, to check that search.
const PLAIN: &str = "--plain";

#[derive(Serialize)]
#[serde(untagged)]
enum Reply {
    Facts(Facts),
    Yes(bool),
    Text(String),
    Texts(Vec<String>),
    Case(Option<Solved>),
    Cases(Vec<Solved>),
    Split(Split),
    Replayed(Replayed),
    Film(std::result::Result<Film, String>),
}

/// The dialect in use: one of those in the `//! dialects:` line of the model's file.
pub fn dialect() -> &'static str {
    static DIALECT: LazyLock<String> =
        LazyLock::new(|| std::env::args().nth(1).unwrap_or_default());
    &DIALECT
}

pub fn main<M: Model>() {
    let has = |flag| std::env::args().any(|argument| argument == flag);
    let mut maker = Maker::new(has(protocol::AS_SENT));
    let result = match has(protocol::SERVE) {
        true => serve(&mut |request| reply::<M>(request, &mut maker)),
        false => answer_stdin::<M>(has(PLAIN)),
    };
    if let Err(error) = result {
        eprintln!("{error}");
        exit(1);
    }
}

fn answer_stdin<M: Model>(is_plain: bool) -> Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let mut output = BufWriter::new(io::stdout().lock());
    let layout = M::format().layout();
    for (number, case) in (1..).zip(input::cases::<M>(&text)) {
        let (case, _) = case?;
        let path = match is_plain {
            true => crate::bfs(&case).map(|states| Path::through(&case, states)),
            false => Path::cheapest(&case),
        };
        output.write_all(layout.heading(number).as_bytes())?;
        output.write_all(path::answer(&case, path.as_ref()).as_bytes())?;
    }
    Ok(output.flush()?)
}

fn serve(reply: &mut dyn FnMut(Request) -> Result<Reply>) -> Result<()> {
    let (sender, requests) = mpsc::channel();
    // However the tools end, an endless search ends with them.
    std::thread::spawn(move || {
        io::stdin().lines().map_while(io::Result::ok).for_each(|line| _ = sender.send(line));
        exit(0)
    });
    for line in requests {
        let reply = reply(serde_json::from_str(&line)?)?;
        writeln!(io::stdout(), "{}{}", protocol::REPLY, serde_json::to_string(&reply)?)?;
    }
    Ok(())
}

fn reply<M: Model>(request: Request, maker: &mut Maker) -> Result<Reply> {
    let read = |case: &str| Input::new::<M>(case).only_case::<M>();
    Ok(match request {
        Request::Facts => {
            let format = M::format();
            Reply::Facts(Facts {
                layout: format.layout(),
                one_case: format.one_case,
                file_size: format.file_size,
                paths_from: format.paths_from.map(str::to_owned),
            })
        }
        Request::Random { seed, first, most } => Reply::Cases(maker.some::<M>(seed, first, most)),
        Request::Coverage => Reply::Text(maker.coverage()),
        Request::Landmarks => Reply::Cases(maker.landmarks::<M>().to_vec()),
        Request::Simpler { case, seed } => Reply::Texts(random::simpler(&read(&case)?, seed)),
        Request::Solve { case } => {
            Reply::Case(read(&case).ok().and_then(|it| path::solved(&it, maker.as_sent)))
        }
        Request::IsSent { input } => {
            Reply::Yes(read_to_string(input).is_ok_and(|it| is_sent::<M>(&it)))
        }
        Request::Tidy { case } => Reply::Text(path::write(&read(&case)?)),
        Request::Split { input, expected } => {
            let expected = expected.map(read_to_string).transpose()?;
            Reply::Split(split::<M>(&read_to_string(input)?, expected.as_deref())?)
        }
        Request::Replay { input, expected, actual, leniency } => {
            let [input, expected, actual] = [input, expected, actual].map(read_to_string);
            Reply::Replayed(replay::replay::<M>(&input?, &expected?, &actual?, leniency))
        }
        Request::Draw { case, subject, all } => {
            Reply::Film(film::film(&read(&case)?, &subject, all))
        }
        Request::Typical { seed, count } => Reply::Texts(maker.typical::<M>(seed, count)),
        Request::Slowest => Reply::Text(maker.slowest::<M>()),
    })
}

pub(crate) fn split<M: Model>(input: &str, expected: Option<&str>) -> Result<Split> {
    let layout = M::format().layout();
    let whole = expected.unwrap_or_default();
    let mut answers = replay::Answers::new(whole);
    let mut spans = vec![];
    let mut has_empty_line = None;
    for (number, case) in (1..).zip(input::cases::<M>(input)) {
        let (case, mut place) = match case {
            Ok(case) => case,
            Err(error) => return Ok(Split { spans, error: Some(error) }),
        };
        if *has_empty_line.get_or_insert_with(|| case.write().ends_with("\n\n")) {
            place.end = input.len() - input[place.end..].trim_start().len();
        }
        answers.take_heading(&layout.heading(number));
        let start = whole.len() - answers.rest.len();
        if expected.is_some() {
            answers.take_expected(&case);
        }
        let end = whole.len() - answers.rest.len();
        spans.push(Span(
            place.start.try_into()?,
            place.end.try_into()?,
            start.try_into()?,
            end.try_into()?,
        ));
    }
    Ok(Split { spans, error: None })
}

pub(crate) fn is_sent<M: Model>(input: &str) -> bool {
    let Ok(cases) = input::cases::<M>(input).collect::<crate::Result<Vec<_>>>() else {
        return false;
    };
    let format = M::format();
    let texts = cases.iter().map(|case| path::write(&case.0)).collect::<Vec<_>>();
    let tidy = format.layout().input(texts.iter().map(String::as_str));
    (cases.len() == 1 || cases.len() > 1 && !format.one_case)
        && input.trim_end() == tidy.trim_end()
        && cases.iter().all(|(case, _)| case.is_sent(Path::cheapest(case).as_ref()))
}
