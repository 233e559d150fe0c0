//! Writes numbered moves, comments and variations as PGN's export format has them.

const MAX_COLUMNS: usize = 79;

/// Movetext being written.
#[derive(Debug)]
pub struct Movetext {
    text: String,
    column: usize,
    /// Opening parentheses that wait to be joined to the next word.
    opened: usize,
    /// Where the line stands before its last move and after it.
    counts: [Count; 2],
    /// The counts of the lines that open variations have interrupted.
    outer: Vec<[Count; 2]>,
    /// Whether the last thing written was the first side's move, so that a reply needs no number.
    follows_move: bool,
}

#[derive(Clone, Copy, Debug)]
struct Count {
    number: u64,
    first_side_has_moved: bool,
}

impl Movetext {
    /// Movetext whose first move has this number.
    pub fn new(number: u32) -> Movetext {
        let counts = [Count { number: number.into(), first_side_has_moved: false }; 2];
        let (text, outer) = (String::new(), Vec::new());
        Movetext { text, column: 0, opened: 0, counts, outer, follows_move: false }
    }

    /// Adds a move. When one side moves twice running, the count goes on as if the other had passed.
    pub fn add_move(&mut self, text: &str, by_first_side: bool) {
        let before = self.counts[1];
        let number = before.number + u64::from(by_first_side && before.first_side_has_moved);
        match (by_first_side, self.follows_move) {
            (true, _) => self.add_word(&format!("{number}. {text}")),
            (false, true) => self.add_word(text),
            (false, false) => self.add_word(&format!("{number}... {text}")),
        }
        let number = number + u64::from(!by_first_side);
        self.counts = [before, Count { number, first_side_has_moved: by_first_side }];
        self.follows_move = by_first_side;
    }

    /// Adds a numeric annotation glyph.
    pub fn add_nag(&mut self, nag: u16) {
        self.add_word(&format!("${nag}"));
    }

    /// Adds a comment, with its own line breaks.
    pub fn add_comment(&mut self, text: &str) {
        if text.contains('}') {
            // Braces have no escape, but a comment to the end of the line may hold them.
            for line in text.lines() {
                self.add_word(&format!("; {line}\n"));
            }
        } else {
            self.add_word(&format!("{{ {text} }}"));
        }
        self.follows_move = false;
    }

    /// Begins an alternative to the last move.
    pub fn open_variation(&mut self) {
        self.outer.push(self.counts);
        self.counts[1] = self.counts[0];
        self.opened += 1;
        self.follows_move = false;
    }

    /// Returns to the line that the variation interrupted.
    pub fn close_variation(&mut self) {
        self.counts = self.outer.pop().unwrap_or(self.counts);
        if self.opened > 0 || self.column >= MAX_COLUMNS {
            self.add_word(")");
        } else {
            self.text.push(')');
            self.column += 1;
        }
        self.follows_move = false;
    }

    /// The text, ended by `result` and a line break.
    pub fn finish(mut self, result: &str) -> String {
        self.add_word(result);
        self.text + "\n"
    }

    fn add_word(&mut self, word: &str) {
        let word = "(".repeat(std::mem::take(&mut self.opened)) + word;
        let first_line = word.lines().next().unwrap_or_default();
        if self.column > 0 {
            let fits = self.column + 1 + first_line.len() <= MAX_COLUMNS;
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.text.push_str(&word);
        self.column = word.rfind('\n').map_or(self.column + word.len(), |at| word.len() - at - 1);
    }
}
