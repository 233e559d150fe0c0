//! The Hub protocol of draughts programs, from the side of the one who asks.

use boardhouse_catalog::{ByFamily, Game, Spec, spec};
use boardhouse_core::{Error, LegalMove, Result};
use boardhouse_search::{Analysis, CLEAR_LEAD, Limits, Line};

use super::hub_text::{VARIANTS, argument, read_move, write_line, write_position};
use super::parameters::{AllowedValues, Parameter, spelled};
use super::{Process, Protocol, chosen_first, legal_part, stop_at_node_limit};

/// Programs give a won game a score near 100 men, or 90 from an endgame table.
const WON: f64 = 80.0;

pub(crate) struct Hub;

/// The protocol's name for these rules. Their start may differ, since it is always sent.
fn variant_of(game: &Spec) -> Result<&'static str> {
    for (theirs, ours) in VARIANTS {
        if let (ByFamily::Draughts(one), ByFamily::Draughts(other)) =
            (game.rules(), spec(ours, &[])?.rules())
            && one.rules.plays_like(&other.rules)
        {
            return Ok(theirs);
        }
    }
    let ours = VARIANTS.map(|(_, ours)| ours).join(", ");
    Err(Error::Argument(format!(
        "hub plays only {ours}, with their usual rules and from any start"
    )))
}

fn command(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or("")
}

impl Protocol for Hub {
    fn check(&self, spec: &Spec) -> Result<()> {
        variant_of(spec).map(drop)
    }

    fn greet(
        &self,
        process: &mut Process,
        spec: &Spec,
        options: &[(String, String)],
    ) -> Result<()> {
        process.send("hub");
        let mut known = Vec::new();
        while let line = process.receive()?
            && command(&line) != "wait"
        {
            known.extend(read_parameter(&line));
        }
        let needed = Some(("variant", variant_of(spec)?)).filter(|&(_, name)| name != "normal");
        for (name, value) in spelled(&known, options, (spec, needed))? {
            process.send(format_args!("set-param name={name} value=\"{value}\""));
        }
        process.send("init");
        while command(&process.receive()?) != "ready" {}
        Ok(())
    }

    fn new_game(&self, process: &mut Process) -> Result<()> {
        process.send("new-game");
        Ok(())
    }

    fn think(&self, process: &mut Process, game: &Game, limits: &Limits) -> Result<Analysis> {
        // The protocol has no half-made moves, so the program is asked about the move's start.
        let mut asked = game.restart();
        let (start, moves) = (write_position(&asked), game.moves());
        let written = write_line(&asked, &moves).join(" ");
        for text in &moves {
            asked.play(text)?;
            asked.play_on();
        }
        process.send(format_args!("pos pos={start} moves=\"{written}\""));
        limits.depth.inspect(|depth| process.send(format_args!("level depth={depth}")));
        limits.nodes.inspect(|nodes| process.send(format_args!("level nodes={nodes}")));
        limits.time.inspect(|time| {
            process.send(format_args!("level move-time={:.3}", time.as_secs_f64().max(0.001)))
        });
        process.send("go think");

        let (mut analysis, mut node_limit) = (Analysis::new(Vec::new()), limits.nodes);
        let answer = loop {
            let line = process.receive()?;
            match command(&line) {
                "done" => break argument(&line, "move").unwrap_or("").to_owned(),
                "info" => read_info(&line, &mut analysis),
                _ => {}
            }
            stop_at_node_limit(process, &mut node_limit, analysis.nodes);
        };
        let chosen = read_move(&asked, &answer).map_err(|_| process.illegal(&answer))?;
        if game.is_mid_move() {
            analysis.lines.iter_mut().for_each(|line| line.moves.truncate(0));
            return Ok(chosen_first(analysis, rest_of(&chosen, game)?));
        }
        let read = |game: &Game, text: &str| Ok(read_move(game, text)?.text);
        analysis.lines.iter_mut().for_each(|line| line.moves = legal_part(game, &line.moves, read));
        Ok(chosen_first(analysis, chosen.text))
    }
}

fn read_parameter(line: &str) -> Option<Parameter> {
    let name = argument(line, "name").filter(|_| command(line) == "param")?;
    let number = |name| argument(line, name)?.parse().ok();
    let values = match (argument(line, "type"), argument(line, "values")) {
        (Some("bool"), _) => AllowedValues::flag(),
        (_, Some(all)) => AllowedValues::OneOf(all.split_whitespace().map(Into::into).collect()),
        _ => AllowedValues::between(number("min"), number("max")),
    };
    Some(Parameter { name: name.into(), values })
}

fn read_info(line: &str, analysis: &mut Analysis) {
    analysis.nodes =
        argument(line, "nodes").and_then(|it| it.parse().ok()).unwrap_or(analysis.nodes);
    analysis.depth =
        argument(line, "depth").and_then(|it| it.parse().ok()).unwrap_or(analysis.depth);
    let score =
        argument(line, "score").and_then(|it| it.parse::<f64>().ok()).filter(|it| it.is_finite());
    if let Some((score, moves)) = score.zip(argument(line, "pv")) {
        let moves = moves.split_whitespace().map(str::to_owned).collect();
        let is_won = score.abs() > WON;
        analysis.lines = vec![if is_won {
            Line::proven(moves, score.signum())
        } else {
            Line::leading_by(moves, score, CLEAR_LEAD)
        }];
    }
}

/// The way to finish a half-made move that shares most with the `whole` one that was chosen.
fn rest_of(whole: &LegalMove, game: &Game) -> Result<String> {
    let end = |legal: &LegalMove| legal.path.hops.last().map(|hop| hop.to.clone());
    let likeness = |rest: &LegalMove| {
        (
            rest.path.captures.iter().filter(|it| whole.path.captures.contains(it)).count(),
            end(rest) == end(whole),
        )
    };
    Ok(game.describe_moves(None)?.into_iter().max_by_key(likeness).expect("a seat is to act").text)
}
