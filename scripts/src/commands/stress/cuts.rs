//! Ways to make an input of unknown format smaller.

use itertools::Itertools;

/// The words of each line.
pub type Text = Vec<Vec<String>>;

/// Of the places in one word that are cut or painted over, so that a long word is no long wait.
const MOST_WORD_CUTS: usize = 64;
/// Of the numbers before a cut that might have counted what was cut.
const MOST_COUNTS: usize = 4;

pub fn parse(input: &str) -> Text {
    input.lines().map(|line| line.split_whitespace().map(str::to_owned).collect()).collect()
}

pub fn write(text: &Text) -> String {
    text.iter().map(|line| line.join(" ") + "\n").collect()
}

/// Inputs with less in them, the boldest cuts first.
pub fn smaller(text: &Text) -> impl Iterator<Item = Text> + '_ {
    itertools::chain!(
        fewer_lines(text),
        fewer_columns(text),
        fewer_words(text),
        plainer_words(text)
    )
}

fn fewer_lines(text: &Text) -> impl Iterator<Item = Text> + '_ {
    runs(text.len()).flat_map(|run| {
        let mut cut = text.clone();
        cut.drain(run.clone());
        with_count_lowered(cut, (run.start, 0), run.len(), text.len())
    })
}

/// Cuts the same cells from each line of a grid: a stretch of lines with as many words, or of
/// single words with as many characters.
fn fewer_columns(text: &Text) -> impl Iterator<Item = Text> + '_ {
    let cells = |line: &Vec<String>| match &line[..] {
        [word] => word.chars().map(String::from).collect_vec(),
        _ => line.clone(),
    };
    let stretches = (0..text.len()).chunk_by(|&row| (text[row].len(), cells(&text[row]).len()));
    let grids =
        stretches.into_iter().map(|(shape, rows)| (shape, rows.collect_vec())).collect_vec();
    grids.into_iter().flat_map(move |((words, width), rows)| {
        runs(width).filter(move |run| run.len() < width).flat_map(move |run| {
            let mut cut = text.clone();
            for &row in &rows {
                let mut kept = cells(&text[row]);
                kept.drain(run.clone());
                cut[row] = if words == 1 { vec![kept.concat()] } else { kept };
            }
            with_count_lowered(cut, (rows[0], 0), run.len(), width)
        })
    })
}

fn fewer_words(text: &Text) -> impl Iterator<Item = Text> + '_ {
    text.iter().enumerate().flat_map(move |(row, line)| {
        runs(line.len()).filter(|run| run.len() < line.len()).flat_map(move |run| {
            let mut cut = text.clone();
            cut[row].drain(run.clone());
            with_count_lowered(cut, (row, run.start), run.len(), line.len())
        })
    })
}

fn plainer_words(text: &Text) -> impl Iterator<Item = Text> + '_ {
    let counts = text
        .iter()
        .flatten()
        .flat_map(|word| word.chars())
        .filter(|letter| !letter.is_ascii_digit())
        .counts();
    let background = counts
        .into_iter()
        .max_by_key(|&(letter, count)| (count, letter))
        .map_or('.', |most| most.0);
    let places = text
        .iter()
        .enumerate()
        .flat_map(|(row, line)| (0..line.len()).map(move |column| (row, column)));
    places.flat_map(move |(row, column)| {
        plainer(&text[row][column], background).into_iter().map(move |word| {
            let mut changed = text.clone();
            changed[row][column] = word;
            changed
        })
    })
}

/// Halves of `0..length`, then quarters, and so on down to single items.
fn runs(length: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let sizes = std::iter::successors(Some(length.div_ceil(2).max(1)), |&size| {
        (size > 1).then(|| size.div_ceil(2))
    });
    sizes.flat_map(move |size| {
        (0..length).step_by(size).map(move |start| start..length.min(start + size))
    })
}

/// Most formats say how many items follow. So after `removed` of `total` items were cut at `place`,
/// try lowering each of the first few numbers that could have counted them, and last none.
fn with_count_lowered(cut: Text, place: (usize, usize), removed: usize, total: usize) -> Vec<Text> {
    let words = cut.iter().enumerate().flat_map(|(row, line)| {
        line.iter().enumerate().map(move |(column, word)| ((row, column), word))
    });
    let counts = words
        .take_while(|&(at, _)| at < place)
        .filter_map(|(at, word)| Some((at, word.parse::<usize>().ok()?)));
    let lower = |((row, column), count): ((usize, usize), usize)| {
        let mut lowered = cut.clone();
        lowered[row][column] = (count - removed).to_string();
        lowered
    };
    let lowered = counts
        .filter(|&(_, count)| (removed..=total).contains(&count))
        .take(MOST_COUNTS)
        .map(lower)
        .collect_vec();
    lowered.into_iter().chain([cut]).collect()
}

/// Numbers nearer to 0, or the word with a part cut out or painted over with `background`.
fn plainer(word: &str, background: char) -> Vec<String> {
    if let Ok(number) = word.parse::<i128>() {
        let steps = std::iter::successors(Some(number), |step| Some(step / 2));
        return steps
            .take_while(|&step| step != 0)
            .map(|step| (number - step).to_string())
            .collect();
    }
    let letters = word.chars().collect_vec();
    let change = |run: std::ops::Range<usize>| {
        let before = &letters[..run.start];
        let after = &letters[run.end..];
        [0, run.len()].map(|kept| {
            [before, &vec![background; kept], after].concat().into_iter().collect::<String>()
        })
    };
    runs(letters.len())
        .take(MOST_WORD_CUTS)
        .flat_map(change)
        .filter(|new| !new.is_empty() && new != word)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_loses_rows_columns_and_walls_and_keeps_its_size_right() {
        let words = |line: &str| line.split(' ').map(str::to_owned).collect();
        let fails = |text: &Text| {
            let head = &text[0];
            let rows = text[1..].concat();
            let is_valid =
                rows.iter().all(|row| *head == [rows.len().to_string(), row.len().to_string()]);
            is_valid && rows.len() == 2 && rows[0].ends_with('T') && rows[1].starts_with("S.")
        };
        let mut text: Text = ["2 6", "#.#..T", "S....#"].map(words).to_vec();
        loop {
            let Some(next) = smaller(&text).find(|text| text.len() > 1 && fails(text)) else {
                break;
            };
            text = next;
        }
        assert_eq!(text, ["2 2", ".T", "S."].map(words).to_vec() as Text);
    }
}
