//! HTML as html5ever's tokens, each with the bytes that it was read from.

use std::cell::RefCell;
use std::ops::Range;

use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{BufferQueue, StartTag, Token, TokenSink, TokenSinkResult, Tokenizer};

#[derive(Default)]
struct Sink(RefCell<Vec<Token>>);

impl TokenSink for Sink {
    type Handle = ();

    fn process_token(&self, token: Token, _line: u64) -> TokenSinkResult<()> {
        let result = match &token {
            Token::ParseError(_) | Token::NullCharacterToken | Token::EOFToken => {
                return TokenSinkResult::Continue;
            }
            Token::TagToken(tag) if tag.kind == StartTag && matches!(&*tag.name, "script" | "style") => {
                TokenSinkResult::RawData(RawKind::Rawtext)
            }
            _ => TokenSinkResult::Continue,
        };
        self.0.borrow_mut().push(token);
        result
    }
}

/// A tag that never ends is given as text. The range of text may take in more than its own bytes.
pub fn tokens(html: &str) -> Vec<(Token, Range<usize>)> {
    let (tokenizer, queue) = (Tokenizer::new(Sink::default(), Default::default()), BufferQueue::default());
    let mut tokens = Vec::new();
    // The tokenizer tells no positions, so it is fed pieces that end wherever a tag can start or end.
    let cuts = html.match_indices(['<', '>']).map(|(at, sign)| at + usize::from(sign == ">"));
    let (mut fed, mut last) = (0, 0);
    for end in cuts.chain([html.len()]) {
        queue.push_back(html[fed..end].into());
        let _ = tokenizer.feed(&queue);
        for token in tokenizer.sink.0.take() {
            tokens.push((token, last.min(fed)..end));
            last = end;
        }
        fed = end;
    }
    tokenizer.end();
    let mut rest = tokenizer.sink.0.take();
    if rest.is_empty() && last < html.len() {
        rest.push(Token::CharacterTokens(html[last..].into()));
    }
    tokens.extend(rest.into_iter().map(|token| (token, last..html.len())));
    tokens
}
