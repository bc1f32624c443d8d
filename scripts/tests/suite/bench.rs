//! `scripts/bench`: what it reports and refuses. No figure is asserted.

use crate::support::{binary, feed, tool};

#[test]
fn reports_three_inputs_beside_the_peer() {
    let peer = shlex::try_quote(binary("lights_out").get_program().to_str().unwrap())
        .unwrap()
        .into_owned();
    let ran = feed(&mut tool(&["bench", "lights_out", "--seed=5", "--against", &peer]), "");
    let ran = ran.expect(0, &["seed 5", "worst case", " 200 cases", " 2000 cases"]);
    assert_eq!(ran.stdout.lines().filter(|line| line.ends_with('x')).count(), 3);
}

#[test]
fn a_peer_that_disagrees_or_fails_is_an_error() {
    feed(&mut tool(&["bench", "magic_board", "--against", "echo 21"]), "")
        .expect(1, &["WA", "worst case"]);
    feed(&mut tool(&["bench", "magic_board", "--against", "false"]), "")
        .expect(1, &["the peer ended"]);
    feed(&mut tool(&["bench", "--against", "true"]), "").expect(2, &["exactly one"]);
}

#[test]
fn the_default_peer_answers_as_the_statement_does() {
    feed(&mut tool(&["model", "magic_board"]), "2 6 8 4 5 7 3 1").expect(0, &["7\nBCABCCB\n"]);
}
