//! The `chat` agent: a language model behind an endpoint with OpenAI's interface.

mod endpoint;

use std::sync::Arc;

use boardhouse_catalog::Game;
use boardhouse_core::{Error, GivenOptions, Result, excerpt};
use boardhouse_search::Limits;
use serde_json::{Value, json};

use self::endpoint::Endpoint;
use crate::built_in::StrategyMaker;
use crate::remarks::MAX_RETRIES;
use crate::{Remarks, Strategy, text};

pub(crate) const NAME: &str = "chat";

struct ChatSettings {
    endpoint: Endpoint,
    /// A request without its messages.
    request: Value,
    retries: u32,
    shows_legal_moves: bool,
}

pub(crate) fn maker(options: &mut GivenOptions<'_>) -> Result<StrategyMaker> {
    let missing = || {
        Error::Argument(
            "chat needs a url and a model, as in chat:url=http://127.0.0.1:8000/v1,model=NAME"
                .into(),
        )
    };
    let url = options.read("url", "an address", Some)?.ok_or_else(missing)?;
    let model = options.read("model", "a name", Some)?.ok_or_else(missing)?;
    let mut request = json!({ "model": model });
    // Endpoints differ in which of these they accept, so only those that are given are sent.
    let given = [
        ("temperature", json!(options.number("temperature", 0.0..=100.0)?)),
        ("max_tokens", json!(options.number("max_tokens", 1..=u32::MAX)?)),
        ("max_completion_tokens", json!(options.number("max_completion_tokens", 1..=u32::MAX)?)),
        ("reasoning_effort", json!(options.read("reasoning_effort", "a word", Some)?)),
    ];
    for (name, value) in given.into_iter().filter(|(_, value)| !value.is_null()) {
        request[name] = value;
    }
    let settings = Arc::new(ChatSettings {
        request,
        retries: options.number("retries", 0..=MAX_RETRIES)?.unwrap_or(2),
        shows_legal_moves: options.flag("legal_moves")?.unwrap_or(false),
        endpoint: Endpoint::new(url, options)?,
    });
    Ok(Box::new(move |_| {
        settings.endpoint.key()?;
        Ok(Box::new(Chat { settings: Arc::clone(&settings), remarks: Remarks::default() }))
    }))
}

struct Chat {
    settings: Arc<ChatSettings>,
    /// Of the last choice.
    remarks: Remarks,
}

impl Strategy for Chat {
    /// Each move is a new conversation, which grows only by refused replies and their feedback.
    fn choose(&mut self, game: &Game, _: &Limits, _: u64) -> Result<String> {
        let ChatSettings { endpoint, request, retries, shows_legal_moves } = &*self.settings;
        let message = |role, content| json!({ "role": role, "content": content });
        let mut messages = vec![message("user", text::prompt(game, *shows_legal_moves)?)];
        let mut request = request.clone();
        self.remarks = Remarks::default();
        loop {
            request["messages"] = json!(messages);
            let reply = endpoint.complete(&request)?;
            self.remarks.usage += reply.tokens;
            let chosen = match reply.is_cut_off {
                // What looks like its answer may be half of one, or a step of its reasoning.
                true => {
                    Err(Error::IllegalAction("the reply was cut off at its token limit".into()))
                }
                false => text::read_reply(game, &reply.text),
            };
            let refusal = match chosen {
                Err(error) if text::is_refusal(&error) => error.to_string(),
                chosen => return chosen.inspect(|_| self.remarks.accept(&reply.text)),
            };
            self.remarks.refuse(&reply.text, &refusal);
            let tries = self.remarks.usage.answers;
            if tries > u64::from(*retries) {
                let model = excerpt(request["model"].as_str().unwrap_or_default());
                let cause = format!("{model} gave no legal move in {tries} tries: {refusal}");
                return Err(Error::Forfeit(cause));
            }
            // Some endpoints refuse an empty message.
            let said = if reply.text.trim().is_empty() { "...".into() } else { reply.text };
            let told = format!("{}\n\n{}", text::feedback(&refusal), text::HOW_TO_ANSWER);
            messages.extend([message("assistant", said), message("user", told)]);
        }
    }

    fn take_remarks(&mut self) -> Remarks {
        std::mem::take(&mut self.remarks)
    }
}
