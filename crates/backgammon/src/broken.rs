//! The rules that a move can break. Programs rely on their names.

use boardhouse_core::BrokenRule;

pub const BAR_FIRST: BrokenRule = BrokenRule::new(
    "bar_must_be_entered_first",
    "a checker on the bar must enter before any other moves",
);
pub const NO_CHECKER: BrokenRule =
    BrokenRule::new("no_checker_there", "the mover has no checker to move from there");
pub const BACKWARD: BrokenRule = BrokenRule::new(
    "checkers_move_forward",
    "checkers move from higher points to lower ones, counted from the mover's side",
);
pub const POINT_BLOCKED: BrokenRule =
    BrokenRule::new("point_is_blocked", "a checker cannot land on two or more of the opponent's");
pub const POINT_FULL: BrokenRule =
    BrokenRule::new("point_is_full", "a checker cannot land on a point that is full");
pub const NOT_ALL_HOME: BrokenRule = BrokenRule::new(
    "all_checkers_must_be_home",
    "bearing off needs all of the mover's checkers in the home board",
);
pub const HIGHER_CHECKER: BrokenRule = BrokenRule::new(
    "higher_checker_must_move",
    "a die bears off from a lower point only when no checker stands higher",
);
pub const WRONG_DICE: BrokenRule =
    BrokenRule::new("move_does_not_fit_dice", "the move does not fit the dice");
pub const BOTH_DICE: BrokenRule =
    BrokenRule::new("both_dice_must_be_played", "both dice must be played if any order allows it");
pub const HIGHER_DIE: BrokenRule = BrokenRule::new(
    "higher_die_must_be_played",
    "the higher die must be played when only one of the two can be",
);
pub const WHOLE_DOUBLE: BrokenRule = BrokenRule::new(
    "all_dice_must_be_played",
    "as many of a double's four dice as possible must be played",
);
pub const MUST_MOVE: BrokenRule =
    BrokenRule::new("move_is_compulsory", "the dice can be played, so they must be");
pub const NOT_ROLLED: BrokenRule =
    BrokenRule::new("dice_must_be_rolled", "the dice are not rolled yet: roll or double");
pub const ALREADY_ROLLED: BrokenRule =
    BrokenRule::new("dice_already_rolled", "the dice are rolled and must be played");
pub const DOUBLE_TOO_LATE: BrokenRule =
    BrokenRule::new("double_comes_before_roll", "a double is offered before rolling");
pub const ANSWER_DUE: BrokenRule =
    BrokenRule::new("double_must_be_answered", "the double must be taken or dropped");
pub const NO_DOUBLE: BrokenRule = BrokenRule::new("no_double_on_offer", "no double is on offer");
pub const NO_CUBE: BrokenRule =
    BrokenRule::new("cube_not_in_use", "this game is played without the cube");
pub const CRAWFORD_GAME: BrokenRule =
    BrokenRule::new("no_double_in_crawford_game", "nobody may double in the Crawford game");
pub const OPPONENT_OWNS_CUBE: BrokenRule =
    BrokenRule::new("opponent_owns_cube", "only the owner of the cube may redouble");
pub const CUBE_AT_LIMIT: BrokenRule =
    BrokenRule::new("cube_at_limit", "the cube cannot go above max_cube");
pub const DEAD_CUBE: BrokenRule = BrokenRule::new(
    "cube_is_dead",
    "a seat that would win the match at the present stake cannot double",
);
pub const NO_BEAVERS: BrokenRule =
    BrokenRule::new("beavers_not_allowed", "this game is played without beavers");
pub const NO_RACCOONS: BrokenRule = BrokenRule::new(
    "beaver_cannot_be_redoubled",
    "without raccoons, a beaver must be taken or dropped",
);
