//! Writes numbered moves, comments and variations as PGN's export format has them.

const MAX_COLUMNS: usize = 79;

#[derive(Default)]
pub struct MovetextWriter {
    /// Each is kept on one line.
    words: Vec<String>,
    /// Opening parentheses that wait to be joined to the next word.
    opened: usize,
    /// The plies before the line's last move and after it, counted from the first side's move 0.
    plies: [u64; 2],
    /// The same for the lines that open variations have interrupted.
    outer: Vec<[u64; 2]>,
    /// Whether the last thing written was the first side's move, so that a reply needs no number.
    follows_move: bool,
}

impl MovetextWriter {
    /// Movetext whose first move has this number.
    pub fn new(number: u32) -> MovetextWriter {
        MovetextWriter { plies: [2 * u64::from(number); 2], ..MovetextWriter::default() }
    }

    /// Adds a move. When one side moves twice running, the count goes on as if the other had passed.
    pub fn add_move(&mut self, text: &str, by_first_side: bool) {
        let before = self.plies[1];
        let ply = before + u64::from(before.is_multiple_of(2) != by_first_side);
        match (by_first_side, self.follows_move) {
            (true, _) => self.add_word(&format!("{}. {text}", ply / 2)),
            (false, true) => self.add_word(text),
            (false, false) => self.add_word(&format!("{}... {text}", ply / 2)),
        }
        (self.plies, self.follows_move) = ([before, ply + 1], by_first_side);
    }

    /// Adds a comment, with its own line breaks.
    pub fn add_comment(&mut self, text: &str) {
        if text.contains('}') {
            // Braces have no escape, but a comment to the end of the line may hold them.
            text.lines().for_each(|line| self.add_word(&format!("; {line}\n")));
        } else {
            self.add_word(&format!("{{ {text} }}"));
        }
        self.follows_move = false;
    }

    /// Begins an alternative to the last move.
    pub fn open_variation(&mut self) {
        self.outer.push(self.plies);
        (self.plies[1], self.opened, self.follows_move) = (self.plies[0], self.opened + 1, false);
    }

    /// Returns to the line that the variation interrupted.
    pub fn close_variation(&mut self) {
        (self.plies, self.follows_move) = (self.outer.pop().unwrap_or(self.plies), false);
        match self.words.last_mut().filter(|last| self.opened == 0 && last.len() < MAX_COLUMNS) {
            Some(last) => last.push(')'),
            None => self.add_word(")"),
        }
    }

    pub fn add_word(&mut self, word: &str) {
        self.words.push("(".repeat(std::mem::take(&mut self.opened)) + word);
    }

    /// Appends the words, as many to a line as fit.
    pub fn write(&self, out: &mut String) {
        let mut column = 0;
        for word in &self.words {
            if column > 0 {
                let fits = column + 1 + word.find('\n').unwrap_or(word.len()) <= MAX_COLUMNS;
                out.push(if fits { ' ' } else { '\n' });
                column = if fits { column + 1 } else { 0 };
            }
            out.push_str(word);
            column = word.rfind('\n').map_or(column + word.len(), |at| word.len() - at - 1);
        }
        out.push('\n');
    }
}
