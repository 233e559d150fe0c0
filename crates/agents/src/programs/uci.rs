//! The Universal Chess Interface, from the side of the one who asks.

use std::collections::BTreeMap;

use boardhouse_catalog::{Game, Spec};
use boardhouse_core::{Error, Result};
use boardhouse_search::{Analysis, CLEAR_LEAD, Limits, Line, MAX_DEPTH};

use super::parameters::{AllowedValues, Parameter, spelled};
use super::{Process, Protocol, chosen_first, legal_part, stop_at_node_limit};

pub(crate) struct Uci;

impl Protocol for Uci {
    fn check(&self, spec: &Spec) -> Result<()> {
        match spec.variant().uci_name() {
            Some(_) => Ok(()),
            None => Err(Error::Argument("uci plays only chess and its variants".into())),
        }
    }

    fn greet(
        &self,
        process: &mut Process,
        spec: &Spec,
        options: &[(String, String)],
    ) -> Result<()> {
        process.send("uci");
        let mut known = Vec::new();
        while let line = process.receive()?
            && line != "uciok"
        {
            known.extend(read_parameter(&line));
        }
        let needed = match spec.variant().id() {
            "chess960" => Some(("UCI_Chess960", "true")),
            _ => own_name(spec).map(|name| ("UCI_Variant", name)),
        };
        for (name, value) in spelled(&known, options, (spec, needed))? {
            process.send(format_args!("setoption name {name} value {value}"));
        }
        self.new_game(process)
    }

    fn new_game(&self, process: &mut Process) -> Result<()> {
        process.send("ucinewgame\nisready");
        while process.receive()? != "readyok" {}
        Ok(())
    }

    fn think(&self, process: &mut Process, game: &Game, limits: &Limits) -> Result<Analysis> {
        let (moves, wanted) = (game.moves(), limits.lines.min(game.legal_actions().len()));
        // Fairy-Stockfish 11 misreads Lichess's count of checks.
        let notation = if own_name(game.spec()).is_some() { "winboard" } else { "fen" };
        let fen = |game: &Game| game.position_in(notation);
        // The protocol has no null moves.
        process.send(match moves.is_empty() || moves.iter().any(|text| text == "--") {
            true => format!("position fen {}", fen(game)?),
            false => format!("position fen {} moves {}", fen(&game.restart())?, moves.join(" ")),
        });
        if wanted > 1 {
            process.send(format_args!("setoption name MultiPV value {wanted}"));
        }
        let time = limits.time.map(|time| format!(" movetime {}", time.as_millis().max(1)));
        let nodes = limits.nodes.map(|nodes| format!(" nodes {nodes}"));
        // Given only a limit that it does not know, Ethereal stops after one ply.
        let depth = limits.depth.or(time.is_none().then_some(MAX_DEPTH));
        let depth = depth.map(|depth| format!(" depth {depth}"));
        process.send(format_args!(
            "go{}",
            [time, nodes, depth].into_iter().flatten().collect::<String>()
        ));

        let (mut analysis, mut lines) = (Analysis::new(Vec::new()), BTreeMap::new());
        let mut node_limit = limits.nodes;
        let answer = loop {
            let line = process.receive()?;
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["bestmove", ref rest @ ..] => {
                    break rest.first().copied().unwrap_or("").to_owned();
                }
                ["info", "string", ..] => {}
                ["info", ref words @ ..] => {
                    analysis.nodes = number(words, "nodes").unwrap_or(analysis.nodes);
                    stop_at_node_limit(process, &mut node_limit, analysis.nodes);
                    analysis.depth = number(words, "depth").unwrap_or(analysis.depth);
                    let place = number(words, "multipv").unwrap_or(1);
                    lines.extend(
                        read_line(words)
                            .filter(|_| (1..=wanted).contains(&place))
                            .map(|it| (place, it)),
                    );
                }
                _ => {}
            }
        };
        if wanted > 1 {
            process.send("setoption name MultiPV value 1");
        }
        let read = |game: &Game, text: &str| Ok(game.describe_move(text)?.text);
        analysis.lines = lines.into_values().collect();
        analysis.lines.iter_mut().for_each(|line| line.moves = legal_part(game, &line.moves, read));
        Ok(chosen_first(analysis, read(game, &answer).map_err(|_| process.illegal(&answer))?))
    }
}

/// The value of `UCI_Variant`, unless that is the one with which every program starts.
fn own_name(spec: &Spec) -> Option<&'static str> {
    spec.variant().uci_name().filter(|&name| name != "chess")
}

fn read_parameter(line: &str) -> Option<Parameter> {
    let (name, rest) = line.strip_prefix("option name ")?.split_once(" type ")?;
    let words: Vec<_> = rest.split_whitespace().collect();
    let values = match *words.first()? {
        "check" => AllowedValues::flag(),
        "combo" => {
            AllowedValues::OneOf(rest.split(" var ").skip(1).map(|it| it.trim().into()).collect())
        }
        "spin" => AllowedValues::between(number(&words, "min"), number(&words, "max")),
        _ => AllowedValues::Any,
    };
    Some(Parameter { name: name.into(), values })
}

fn number<T: std::str::FromStr>(words: &[&str], name: &str) -> Option<T> {
    words.iter().skip_while(|&&word| word != name).nth(1)?.parse().ok()
}

fn read_line(words: &[&str]) -> Option<Line> {
    let first = words.iter().position(|&word| word == "pv")? + 1;
    let moves = words[first..].iter().map(|&text| text.to_owned()).collect();
    Some(match number::<i32>(words, "mate") {
        Some(mate) => {
            let mut line = Line::proven(moves, if mate > 0 { 1.0 } else { -1.0 });
            // The protocol counts only the winner's moves.
            line.moves_to_end = Some(mate.unsigned_abs().saturating_mul(2) - u32::from(mate > 0));
            line
        }
        None => Line::leading_by(moves, f64::from(number::<i32>(words, "cp")?) / 100.0, CLEAR_LEAD),
    })
}
