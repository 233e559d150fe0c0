//! libpq's two ways to write a connection: a URL, and `key=value` pairs.

use anyhow::{Context, Result, bail};
use percent_encoding::percent_decode_str;

type Pairs = Vec<(String, String)>;

/// Whether the text is meant for PostgreSQL, and not as the name of a file.
pub fn is_connection_string(text: &str) -> bool {
    let is_key = |word: &str| word.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    after_scheme(text).is_some() || text.split_once('=').is_some_and(|(key, _)| is_key(key.trim()))
}

/// Each key and its value, in order.
pub fn read(text: &str) -> Result<Pairs> {
    after_scheme(text).map_or_else(|| read_pairs(text), read_url)
}

fn after_scheme(text: &str) -> Option<&str> {
    ["postgres://", "postgresql://"].iter().find_map(|scheme| text.trim().strip_prefix(scheme))
}

fn read_url(url: &str) -> Result<Pairs> {
    // A `?` before the `@` is part of a password, unless the `@` is in the value of a key.
    let credentials = url.find(['@', '/']).filter(|&end| url[end..].starts_with('@'));
    let has_no_query = |&end: &usize| {
        !url[..end].split_once('?').is_some_and(|(_, query)| {
            ["user=", "password=", "dbname="].iter().any(|key| query.contains(key))
        })
    };
    let hosts_from = credentials.filter(has_no_query).unwrap_or(0);
    let (rest, query) = match url[hosts_from..].find('?') {
        Some(offset) => (&url[..hosts_from + offset], &url[hosts_from + offset + 1..]),
        None => (url, ""),
    };
    let (authority, dbname) = rest.split_once('/').unwrap_or((rest, ""));
    let (credentials, places) = authority.rsplit_once('@').unwrap_or(("", authority));
    let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
    let (hosts, ports): (Vec<_>, Vec<_>) = places.split(',').map(host_and_port).unzip();
    let (host, port) = (&*hosts.join(","), &*ports.join(","));

    let parts = [
        ("user", user),
        ("password", password),
        ("host", host),
        ("port", port),
        ("dbname", dbname),
    ];
    let given = query.split('&').filter(|pair| !pair.is_empty()).map(|pair| {
        pair.split_once('=')
            .context("a key has no value; in a password, write / as %2F and & as %26")
    });
    let decode = |text| percent_decode_str(text).decode_utf8().context("a part is not UTF-8");
    let decode_pair = |pair: Result<_>| {
        let (key, value) = pair?;
        Ok((decode(key)?.into_owned(), decode(value)?.into_owned()))
    };
    parts.into_iter().map(Ok).chain(given).map(decode_pair).collect()
}

/// Either may be empty. An IPv6 address stands in brackets.
fn host_and_port(place: &str) -> (&str, &str) {
    let (host, port) =
        place.rsplit_once(':').filter(|_| !place.ends_with(']')).unwrap_or((place, ""));
    (host.trim_start_matches('[').trim_end_matches(']'), port)
}

fn read_pairs(mut text: &str) -> Result<Pairs> {
    let mut pairs = Vec::new();
    while !text.trim().is_empty() {
        let pair = text.split_once('=').map(|(key, rest)| (key.trim(), rest.trim_start()));
        let (key, rest) = (pair.filter(|(key, _)| !key.contains(char::is_whitespace)))
            .context("a key has no value; write a value with spaces in single quotes")?;
        let is_quoted = rest.starts_with('\'');
        let (mut letters, mut value) = (rest[usize::from(is_quoted)..].chars(), String::new());
        loop {
            match letters.next() {
                Some('\\') => value.extend(letters.next()),
                Some('\'') if is_quoted => break,
                Some(letter) if is_quoted || !letter.is_ascii_whitespace() => value.push(letter),
                None if is_quoted => bail!("a quoted value has no end"),
                _ => break,
            }
        }
        pairs.push((key.to_owned(), value));
        text = letters.as_str();
    }
    Ok(pairs)
}
